//! A table as the bytes of a CSV file, a workbook or a Parquet file.

pub(crate) mod parquet;

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc::{self, Sender};

use rayon::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

pub use self::parquet::Parquet;
use super::{Column, Table};
use crate::diagnostic::{Result, bail};
use crate::message::grouped;
use crate::watch;

const CELLS_PER_PIECE: usize = 1 << 14;
/// Made side by side, and then written.
const PIECES_PER_WAVE: usize = 32;
const SHEET_ROWS: usize = 1_048_575;
const SHEET_COLUMNS: usize = 16_384;
/// A sheet of more cells may pass 4 GB unpacked, and so needs ZIP64, which some programs can't
/// read.
const PLAIN_ZIP_CELLS: usize = 50_000_000;

/// A table's rows in blocks of at most `length`, each of which is written at once.
fn row_blocks(rows: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows)
        .step_by(length)
        .map(move |start| start..rows.min(start + length))
}

/// Text that a spreadsheet would run as a formula when it opens a CSV file.
pub fn is_formula_like(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.len() > 1
}

fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula_like(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| is_formula_like(rest))
        .unwrap_or(text)
}

fn usable_columns(table: &Table) -> Result<Vec<&Column>> {
    table
        .columns
        .keys()
        .map(|name| table.column(name))
        .collect()
}

/// A table that can be written as UTF-8 CSV at full precision.
pub struct Csv {
    names: Vec<String>,
    columns: Vec<Column>,
    rows: usize,
}

impl Csv {
    pub fn new(table: &Table) -> Result<Self> {
        let columns = usable_columns(table)?.into_iter().cloned().collect();
        Ok(Self {
            names: table.columns.keys().cloned().collect(),
            columns,
            rows: table.rows,
        })
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        let levels = self.columns.iter().flat_map(|column| {
            if let Column::Text(text) = column {
                &text.levels[..]
            } else {
                &[]
            }
        });
        self.names.iter().chain(levels)
    }

    /// Whether any text gets an apostrophe.
    pub fn is_guarded(&self) -> bool {
        self.texts().any(|text| is_formula_like(text))
    }

    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        // Without the mark, Excel reads anything beyond ASCII in the machine's own code page.
        if self.texts().any(|text| !text.is_ascii()) {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(self.names.iter().map(|name| guarded(name).into_owned()))?;
        let mut ready = vec![
            header
                .into_inner()
                .map_err(|failure| failure.into_error())?,
        ];
        let length = CELLS_PER_PIECE.div_ceil(self.columns.len().max(1));
        for wave in row_blocks(self.rows, length)
            .collect::<Vec<_>>()
            .chunks(PIECES_PER_WAVE)
        {
            watch::check().map_err(io::Error::other)?;
            let mut next = Ok(Vec::new());
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    next = wave
                        .par_iter()
                        .map(|rows| self.piece(rows.clone()))
                        .collect()
                });
                ready.iter().try_for_each(|piece| out.write_all(piece))
            })?;
            ready = next?;
        }
        ready.iter().try_for_each(|piece| out.write_all(piece))
    }

    fn piece(&self, rows: Range<usize>) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut digits = zmij::Buffer::new();
        for row in rows {
            for column in &self.columns {
                match column {
                    Column::Numbers(values) if values[row].is_finite() => {
                        let text = digits.format_finite(values[row]);
                        writer.write_field(text.strip_suffix(".0").unwrap_or(text))
                    }
                    Column::Text(text) => {
                        writer.write_field(text.get(row).map_or("NA".into(), guarded).as_bytes())
                    }
                    _ => writer.write_field(column.text_at(row).unwrap_or("NA".into()).as_bytes()),
                }?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.into_inner().map_err(|failure| failure.into_error())
    }
}

/// A table that can be written as a workbook, a row at a time.
pub struct Xlsx {
    names: Vec<String>,
    columns: Vec<Column>,
    rows: usize,
}

/// Sends a file's errors past the zip library, which would print them to stderr as it is dropped.
struct Sink<W> {
    out: W,
    failures: Sender<io::Error>,
}

impl<W: Write> Write for Sink<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(cause) = self.out.write_all(bytes).and_then(|()| self.out.flush()) {
            let _ = self.failures.send(cause);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Xlsx {
    pub fn new(table: &Table) -> Result<Self> {
        if table.rows > SHEET_ROWS || table.columns.len() > SHEET_COLUMNS {
            bail!(
                table_too_large_for_sheet,
                sheet_rows = grouped(SHEET_ROWS),
                sheet_columns = grouped(SHEET_COLUMNS)
            );
        }
        let columns = usable_columns(table)?.into_iter().cloned().collect();
        Ok(Self {
            names: table.columns.keys().cloned().collect(),
            columns,
            rows: table.rows,
        })
    }

    pub fn write_to(&self, out: impl Write + Send + 'static) -> io::Result<()> {
        let (failures, received) = mpsc::channel();
        let check = || match received.try_recv() {
            Ok(cause) => Err(cause),
            Err(_) => watch::check().map_err(io::Error::other),
        };
        match self.stream(Sink { out, failures }, check) {
            Ok(()) => check(),
            Err(XlsxError::IoError(cause)) => Err(cause),
            Err(other) => Err(io::Error::other(other.to_string())),
        }
    }

    fn stream(
        &self,
        out: impl Write + Send + 'static,
        check: impl Fn() -> io::Result<()>,
    ) -> std::result::Result<(), XlsxError> {
        let mut workbook = Workbook::new();
        workbook
            .use_zip_large_file(self.rows * self.columns.len() > PLAIN_ZIP_CELLS)
            .save_to_writer_start(out)?;
        let sheet = workbook.add_worksheet_with_streaming()?;
        // The layout must come before any cell.
        let last_column = self.columns.len().saturating_sub(1) as u16;
        sheet.set_used_range(0, 0, self.rows as u32, last_column)?;
        sheet
            .set_column_range_width(0, last_column, 14)?
            .set_freeze_panes(1, 0)?;
        let bold = Format::new().set_bold();
        let [day, moment] = ["yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"]
            .map(|pattern| Format::new().set_num_format(pattern));
        sheet.write_row_with_format(0, 0, &self.names, &bold)?;
        for row in 0..self.rows {
            check()?;
            let line = row as u32 + 1;
            for (column, at) in self
                .columns
                .iter()
                .zip(0..)
                .filter(|(column, _)| !column.is_missing(row))
            {
                let text = || column.text_at(row).unwrap_or_default();
                match column {
                    Column::Numbers(values) => sheet.write_number(line, at, values[row]),
                    Column::Logical(values) => sheet.write_boolean(line, at, values[row] != 0.0),
                    Column::Dates(_) if let Ok(date) = ExcelDateTime::parse_from_str(&text()) => {
                        sheet.write_datetime_with_format(
                            line,
                            at,
                            date,
                            if text().contains(':') { &moment } else { &day },
                        )
                    }
                    _ => sheet.write_string(line, at, text()),
                }?;
            }
        }
        workbook.save_to_writer_finish()
    }
}
