//! A table as the bytes of a CSV file or a workbook.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

use super::{Column, Table};
use crate::diagnostic::{Result, bail, error, grouped};
use crate::stats::data::pieces;
use crate::watch;

const CELLS_PER_PIECE: usize = 1 << 14;
/// Made side by side, and then written.
const PIECES_PER_WAVE: usize = 32;
const SHEET_ROWS: usize = 1_048_575;
const SHEET_COLUMNS: usize = 16_384;

/// Text that a spreadsheet would run as a formula when it opens a CSV file.
pub fn is_formula_like(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.len() > 1
}

fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula_like(text) { format!("'{text}").into() } else { text.into() }
}

pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula_like(rest)).unwrap_or(text)
}

fn usable_columns(table: &Table) -> Result<Vec<&Column>> {
    table.columns.keys().map(|name| table.column(name)).collect()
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
        Ok(Self { names: table.columns.keys().cloned().collect(), columns, rows: table.rows })
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        let levels =
            self.columns.iter().flat_map(|column| if let Column::Text(text) = column { &text.levels[..] } else { &[] });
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
        let mut ready = vec![header.into_inner().map_err(|failure| failure.into_error())?];
        let length = CELLS_PER_PIECE.div_ceil(self.columns.len().max(1));
        for wave in pieces(0..self.rows, length).collect::<Vec<_>>().chunks(PIECES_PER_WAVE) {
            watch::check().map_err(io::Error::other)?;
            let mut next = Ok(Vec::new());
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| next = wave.par_iter().map(|rows| self.piece(rows.clone())).collect());
                ready.iter().try_for_each(|piece| out.write_all(piece))
            })?;
            ready = next?;
        }
        ready.iter().try_for_each(|piece| out.write_all(piece))
    }

    fn piece(&self, rows: Range<usize>) -> io::Result<Vec<u8>> {
        let (mut writer, mut digits) = (csv::Writer::from_writer(Vec::new()), zmij::Buffer::new());
        for row in rows {
            for column in &self.columns {
                match column {
                    Column::Numbers(values) if values[row].is_finite() => {
                        let text = digits.format_finite(values[row]);
                        writer.write_field(text.strip_suffix(".0").unwrap_or(text))
                    }
                    Column::Text(text) => writer.write_field(text.get(row).map_or("NA".into(), guarded).as_bytes()),
                    _ => writer.write_field(column.text_at(row).unwrap_or("NA".into()).as_bytes()),
                }?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.into_inner().map_err(|failure| failure.into_error())
    }
}

pub fn xlsx(table: &Table) -> Result<Vec<u8>> {
    if table.rows > SHEET_ROWS || table.columns.len() > SHEET_COLUMNS {
        bail!(
            "a sheet holds {} rows and {} columns, and this table is larger", grouped(SHEET_ROWS), grouped(SHEET_COLUMNS);
            "save it as .csv"
        );
    }
    workbook(table, &usable_columns(table)?).map_err(|error| error!("the workbook could not be made: {error}"))
}

fn workbook(table: &Table, columns: &[&Column]) -> std::result::Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let bold = Format::new().set_bold();
    let [day, moment] = ["yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"].map(|pattern| Format::new().set_num_format(pattern));
    for (at, name) in table.columns.keys().enumerate() {
        sheet.write_string_with_format(0, at as u16, name, &bold)?.set_column_width(at as u16, 14)?;
    }
    for row in 0..table.rows {
        for (at, column) in columns.iter().enumerate().filter(|(_, column)| !column.is_missing(row)) {
            let (line, at) = (row as u32 + 1, at as u16);
            let text = || column.text_at(row).unwrap_or_default();
            match column {
                Column::Numbers(values) => sheet.write_number(line, at, values[row]),
                Column::Logical(values) => sheet.write_boolean(line, at, values[row] != 0.0),
                Column::Dates(_) if let Ok(date) = ExcelDateTime::parse_from_str(&text()) => {
                    sheet.write_datetime_with_format(line, at, date, if text().contains(':') { &moment } else { &day })
                }
                _ => sheet.write_string(line, at, text()),
            }?;
        }
    }
    sheet.set_freeze_panes(1, 0)?;
    workbook.save_to_buffer()
}
