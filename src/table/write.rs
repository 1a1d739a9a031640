//! A table as the bytes of a CSV file or a workbook.

use std::borrow::Cow;

use rayon::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

use super::{Column, Table};
use crate::diagnostic::{Diagnostic, Result, bail, error, grouped};

const ROWS_PER_PIECE: usize = 4096;
const SHEET_ROWS: usize = 1_048_575;
const SHEET_COLUMNS: usize = 16_384;

/// Text that a spreadsheet would run as a formula when it opens a CSV file.
pub fn is_formula_like(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.len() > 1
}

fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula_like(text) { format!("'{text}").into() } else { text.into() }
}

fn usable_columns(table: &Table) -> Result<Vec<&Column>> {
    table.columns.keys().map(|name| table.column(name)).collect()
}

/// UTF-8 CSV at full precision, and whether any text had to be guarded with an apostrophe.
pub fn csv(table: &Table) -> Result<(Vec<u8>, bool)> {
    let columns = usable_columns(table)?;
    let levels =
        columns.iter().filter_map(|column| if let Column::Text(text) = column { Some(&*text.levels) } else { None });
    let texts = || table.columns.keys().chain(levels.clone().flatten());
    let failed = |error: csv::Error| error!("the table could not be written: {error}");
    let piece = |rows: std::ops::Range<usize>| {
        let (mut writer, mut digits) = (csv::Writer::from_writer(Vec::new()), zmij::Buffer::new());
        if rows.start == 0 {
            writer.write_record(table.columns.keys().map(|name| guarded(name).into_owned())).map_err(failed)?;
        }
        for row in rows {
            for column in &columns {
                match column {
                    Column::Numbers(values) if values[row].is_finite() => {
                        let text = digits.format_finite(values[row]);
                        writer.write_field(text.strip_suffix(".0").unwrap_or(text))
                    }
                    Column::Text(text) => writer.write_field(text.get(row).map_or("NA".into(), guarded).as_bytes()),
                    _ => writer.write_field(column.text_at(row).unwrap_or("NA".into()).as_bytes()),
                }
                .map_err(failed)?;
            }
            writer.write_record(None::<&[u8]>).map_err(failed)?;
        }
        writer.into_inner().map_err(|error| Diagnostic::new(error.to_string()))
    };
    let starts = (0..table.rows.max(1)).into_par_iter().step_by(ROWS_PER_PIECE);
    let mut pieces: Vec<Vec<u8>> =
        starts.map(|start| piece(start..table.rows.min(start + ROWS_PER_PIECE))).collect::<Result<_>>()?;
    // Without the mark, Excel reads anything beyond ASCII in the machine's own code page.
    if texts().any(|text| !text.is_ascii()) {
        pieces.insert(0, "\u{feff}".into());
    }
    Ok((pieces.concat(), texts().any(|text| is_formula_like(text))))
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
