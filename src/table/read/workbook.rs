//! The sheet of a workbook that holds the table, as typed cells.

mod merges;
mod times;

use std::io::{Cursor, Read};

use calamine::{Data, Dimensions, Range, Reader, SheetVisible, open_workbook_auto_from_rs};

use super::Options;
use super::sheet::{Cell, Sheet};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::limits::{WORKBOOK_BYTES, WORKBOOK_FREE_BYTES, WORKBOOK_RATIO};
use crate::message::{Message, listed, msg};

/// The sheet to read, and notes on the choice.
pub struct Chosen {
    pub name: String,
    pub sheet: Sheet,
    pub notes: Vec<Message>,
}

fn unreadable(cause: impl std::fmt::Display) -> Diagnostic {
    error!(file_cannot_read_workbook, cause = cause.to_string())
}

/// The sheet that the options name, or else the first that holds a table.
pub fn open(bytes: &[u8], options: &Options) -> Result<Chosen> {
    if bytes.is_empty() {
        bail!(empty_file);
    }
    check_unpacked_size(bytes)?;
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    let shown = workbook
        .sheets_metadata()
        .iter()
        .map(|sheet| sheet.visible == SheetVisible::Visible);
    let shown: Vec<&String> = names
        .iter()
        .zip(shown)
        .filter(|(_, is_shown)| *is_shown)
        .map(|(name, _)| name)
        .collect();
    let candidates = match &options.sheet {
        None if shown.is_empty() => names.iter().collect(),
        None => shown,
        Some(wanted) => {
            let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            let found = names.iter().find(|name| *name == wanted).or_else(by_number);
            vec![found.ok_or_else(|| Diagnostic::unknown(msg!(noun_sheet), wanted, &names))?]
        }
    };
    // The first sheet that holds a table: a cover sheet has no row with a number in it.
    let mut chosen = None;
    for name in candidates {
        let cells = workbook.worksheet_range(name).map_err(unreadable)?;
        let is_table = cells
            .rows()
            .filter(|row| row.iter().any(holds_number))
            .nth(1)
            .is_some();
        if is_table
            || chosen
                .as_ref()
                .is_none_or(|(_, first): &(_, Range<Data>)| first.is_empty())
        {
            chosen = Some((name.clone(), cells));
        }
        if is_table {
            break;
        }
    }
    let (name, cells) = chosen.ok_or_else(|| {
        error!(
            file_cannot_read_workbook,
            cause = msg!(workbook_has_no_sheet)
        )
    })?;
    let others: Vec<&String> = names
        .iter()
        .filter(|other| **other != name && options.sheet.is_none())
        .collect();
    let notes = (!others.is_empty()).then(|| msg!(other_sheets, others = listed(&others)));
    let area = area(&cells, options.range.as_deref())?;
    let mut sheet = typed(&cells, area);
    // Both take another pass over the file, and only an empty cell can be either.
    if sheet.cells.contains(&Cell::Empty) {
        let formulas = workbook.worksheet_formula(&name).unwrap_or_default();
        mark_uncomputed(&mut sheet, area, &cells, &formulas);
        let index = names.iter().position(|other| *other == name).unwrap_or(0);
        mark_merged(
            &mut sheet,
            area,
            &merges::find(&mut workbook, bytes, index)?,
        );
    }
    Ok(Chosen {
        sheet,
        name,
        notes: notes.into_iter().collect(),
    })
}

fn holds_number(cell: &Data) -> bool {
    matches!(cell, Data::Int(_) | Data::Float(_))
        || matches!(cell, Data::String(text) if super::number::is_number(text.as_bytes()))
}

/// Counts what really comes out, since an archive can understate its sizes.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(());
    };
    let limit = (bytes.len() as u64 * WORKBOOK_RATIO).clamp(WORKBOOK_FREE_BYTES, WORKBOOK_BYTES);
    let mut left = limit;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        left -= std::io::copy(&mut entry.take(left), &mut std::io::sink()).map_err(unreadable)?;
        if left == 0 {
            bail!(
                workbook_too_large,
                size = bytes.len() / 1000,
                limit = limit / 1_000_000
            );
        }
    }
    Ok(())
}

/// `B3` as (row, column), from zero. `B` alone has no row.
fn corner(reference: &str) -> Option<(Option<u32>, u32)> {
    let reference = reference.trim().replace('$', "").to_ascii_uppercase();
    let (letters, digits) = reference.split_at(
        reference
            .find(|c: char| !c.is_ascii_uppercase())
            .unwrap_or(reference.len()),
    );
    let column = letters.bytes().try_fold(0u32, |column, letter| {
        column
            .checked_mul(26)?
            .checked_add(u32::from(letter - b'A') + 1)
    })?;
    let row = if digits.is_empty() {
        None
    } else {
        Some(digits.parse::<u32>().ok()?.checked_sub(1)?)
    };
    Some((row, column.checked_sub(1)?))
}

/// The cells to read.
fn area(cells: &Range<Data>, range: Option<&str>) -> Result<Dimensions> {
    let (Some((mut top, mut left)), Some((mut bottom, mut right))) = (cells.start(), cells.end())
    else {
        bail!(empty_sheet);
    };
    if let Some(range) = range {
        let corners = range
            .split_once(':')
            .and_then(|(from, to)| corner(from).zip(corner(to)));
        let Some(((from_row, from_column), (to_row, to_column))) = corners else {
            bail!(not_range_cells, range)
        };
        top = top.max(from_row.unwrap_or(0));
        left = left.max(from_column);
        bottom = bottom.min(to_row.unwrap_or(u32::MAX));
        right = right.min(to_column);
        if top > bottom || left > right {
            bail!(empty_range, range);
        }
    }
    Ok(Dimensions::new((top, left), (bottom, right)))
}

fn typed(cells: &Range<Data>, area: Dimensions) -> Sheet {
    let text = |text: &str| match text.trim_ascii() {
        "" => Cell::Empty,
        text => Cell::Text(text.replace(['\n', '\r'], " ").into()),
    };
    let cell = |place| match cells.get_value(place).unwrap_or(&Data::Empty) {
        Data::Empty => Cell::Empty,
        Data::Int(number) => Cell::Number(*number as f64),
        Data::Float(number) if number.is_finite() => Cell::Number(*number),
        Data::Float(_) | Data::Error(_) => Cell::Error,
        Data::Bool(truth) => text(if *truth { "TRUE" } else { "FALSE" }),
        Data::DateTime(moment) => times::stored(moment).map_or(Cell::Error, |moment| text(&moment)),
        Data::DurationIso(period) => text(times::period(period).as_ref().unwrap_or(period)),
        Data::String(written) | Data::DateTimeIso(written) => text(written),
    };
    let Dimensions {
        start: (top, left),
        end: (bottom, right),
    } = area;
    let places = (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)));
    Sheet {
        top: top as usize,
        width: (right - left) as usize + 1,
        cells: places.map(cell).collect(),
    }
}

/// Where a cell of the workbook is among those of the area.
fn index_in(area: Dimensions, (row, column): (u32, u32)) -> Option<usize> {
    let Dimensions {
        start: (top, left),
        end: (_, right),
    } = area;
    area.contains(row, column)
        .then(|| (row - top) as usize * ((right - left) as usize + 1) + (column - left) as usize)
}

fn mark_uncomputed(
    sheet: &mut Sheet,
    area: Dimensions,
    cells: &Range<Data>,
    formulas: &Range<String>,
) {
    let (top, left) = formulas.start().unwrap_or_default();
    for (row, column, _) in formulas.used_cells() {
        let place = (top + row as u32, left + column as u32);
        if let (Some(index), Some(Data::Empty)) = (index_in(area, place), cells.get_value(place)) {
            sheet.cells[index] = Cell::Uncomputed;
        }
    }
}

fn mark_merged(sheet: &mut Sheet, area: Dimensions, merges: &[Dimensions]) {
    let (last_row, last_column) = area.end;
    for &Dimensions {
        start: (top, left),
        end: (bottom, right),
    } in merges
    {
        let Some(shown) =
            index_in(area, (top, left)).filter(|&shown| !sheet.cells[shown].is_blank())
        else {
            continue;
        };
        let places = (top..=bottom.min(last_row))
            .flat_map(|row| (left..=right.min(last_column)).map(move |at| (row, at)));
        for index in places.skip(1).filter_map(|place| index_in(area, place)) {
            // Merges overlap only in a damaged file.
            if matches!(sheet.cells[index], Cell::Merged(_)) {
                break;
            }
            sheet.cells[index] = Cell::Merged(shown);
        }
    }
}
