//! One sheet of a workbook as CSV text, a line for each row, so that it is read like any other table.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Range, Reader, open_workbook_auto_from_rs};

use super::Options;
use crate::diagnostic::{Diagnostic, Result, bail, error, listed};
use crate::limits::{WORKBOOK_BYTES, WORKBOOK_FREE_BYTES, WORKBOOK_RATIO};

pub struct Sheet {
    pub name: String,
    pub text: Vec<u8>,
    pub notes: Vec<String>,
}

fn unreadable(cause: impl std::fmt::Display) -> Diagnostic {
    error!("this file can't be read as a workbook: {cause}"; "open it in a spreadsheet program and save it again, as .xlsx or .csv")
}

pub fn to_text(bytes: &[u8], options: &Options) -> Result<Sheet> {
    if bytes.is_empty() {
        bail!("there is no table here: the file is empty");
    }
    check_unpacked_size(bytes)?;
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    let candidates = match &options.sheet {
        None => names.iter().collect(),
        Some(wanted) => {
            let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            let found = names.iter().find(|name| *name == wanted).or_else(by_number);
            vec![found.ok_or_else(|| Diagnostic::unknown("sheet", wanted, &names))?]
        }
    };
    // The first sheet that holds a table: a cover sheet has no row with a number in it.
    let mut chosen = None;
    for name in candidates {
        let cells = workbook.worksheet_range(name).map_err(unreadable)?;
        let is_table = cells.rows().filter(|row| row.iter().any(holds_number)).nth(1).is_some();
        if is_table || chosen.as_ref().is_none_or(|(_, first): &(_, Range<Data>)| first.is_empty()) {
            chosen = Some((name.clone(), cells));
        }
        if is_table {
            break;
        }
    }
    let (name, cells) = chosen.ok_or_else(|| unreadable("it has no sheet"))?;
    let others: Vec<&String> = names.iter().filter(|other| **other != name && options.sheet.is_none()).collect();
    let notes = (!others.is_empty()).then(|| format!("Other sheets, for `sheet=`: {}.", listed(&others)));
    Ok(Sheet { text: csv(&cells, options.range.as_deref())?, name, notes: notes.into_iter().collect() })
}

fn holds_number(cell: &Data) -> bool {
    matches!(cell, Data::Int(_) | Data::Float(_))
        || matches!(cell, Data::String(text) if super::number::is_number(text.as_bytes()))
}

/// Counts what really comes out, since an archive can understate its sizes.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let limit = (bytes.len() as u64 * WORKBOOK_RATIO).clamp(WORKBOOK_FREE_BYTES, WORKBOOK_BYTES);
    let mut left = limit;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        left -= std::io::copy(&mut entry.take(left), &mut std::io::sink()).map_err(unreadable)?;
        if left == 0 {
            bail!(
                "this workbook of {} kB unpacks to more than {} MB", bytes.len() / 1000, limit / 1_000_000;
                "if the table really is that large, save the sheet as .csv"
            );
        }
    }
    Ok(())
}

/// `B3` as (row, column), from zero. `B` alone has no row.
fn corner(reference: &str) -> Option<(Option<u32>, u32)> {
    let reference = reference.trim().replace('$', "").to_ascii_uppercase();
    let (letters, digits) =
        reference.split_at(reference.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(reference.len()));
    let column = letters
        .bytes()
        .try_fold(0u32, |column, letter| column.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1))?;
    let row = if digits.is_empty() { None } else { Some(digits.parse::<u32>().ok()?.checked_sub(1)?) };
    Some((row, column.checked_sub(1)?))
}

fn csv(cells: &Range<Data>, range: Option<&str>) -> Result<Vec<u8>> {
    let (Some((mut top, mut left)), Some((mut bottom, mut right))) = (cells.start(), cells.end()) else {
        bail!("there is no table here: the sheet is empty");
    };
    if let Some(range) = range {
        let corners = range.split_once(':').and_then(|(from, to)| corner(from).zip(corner(to)));
        let Some((from, to)) = corners else {
            bail!("\"{range}\" is not a range of cells"; "write it like: range=\"A1:F26\"")
        };
        (top, left) = (top.max(from.0.unwrap_or(0)), left.max(from.1));
        (bottom, right) = (bottom.min(to.0.unwrap_or(u32::MAX)), right.min(to.1));
        if top > bottom || left > right {
            bail!("the sheet has nothing in {range}");
        }
    }
    let is_stored_as_number = |column: u32| {
        (top..=bottom).any(|row| matches!(cells.get_value((row, column)), Some(Data::Int(_) | Data::Float(_))))
    };
    let has_stored_numbers: Vec<bool> = (left..=right).map(is_stored_as_number).collect();
    let (mut text, mut digits) = (vec![b'\n'; top.min(1 << 21) as usize], zmij::Buffer::new());
    for row in top..=bottom {
        for column in left..=right {
            // Writing to memory cannot fail.
            let _ = match cells.get_value((row, column)).unwrap_or(&Data::Empty) {
                Data::Empty => Ok(()),
                Data::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                    write!(text, "{}", *number as i64)
                }
                // The exponent shows that the point is a decimal mark, whatever cells stored as text use.
                Data::Float(number)
                    if digits.format(*number).rsplit('.').next().is_some_and(|tail| tail.len() == 3) =>
                {
                    write!(text, "{number:e}")
                }
                Data::Float(number) => text.write_all(digits.format(*number).as_bytes()),
                // A sheet stores 3% as 0.03, so one that was typed as text must match its neighbours.
                Data::String(typed)
                    if has_stored_numbers[(column - left) as usize]
                        && let Some(Ok(percent)) =
                            typed.trim().strip_suffix('%').map(|digits| digits.trim().parse::<f64>()) =>
                {
                    write!(text, "{:e}", percent / 100.0)
                }
                Data::Bool(truth) => write!(text, "{}", if *truth { "TRUE" } else { "FALSE" }),
                Data::DateTime(moment) => match (moment.as_datetime(), moment.as_duration()) {
                    (Some(moment), _)
                        if moment.date() < chrono::NaiveDate::from_ymd_opt(1900, 1, 1).unwrap_or_default() =>
                    {
                        write!(text, "{}", moment.time())
                    }
                    (_, Some(span)) if moment.is_duration() => {
                        write!(
                            text,
                            "{}:{:02}:{:02}",
                            span.num_hours(),
                            span.num_minutes() % 60,
                            span.num_seconds() % 60
                        )
                    }
                    (Some(moment), _) => write!(text, "{moment}"),
                    _ => write!(text, "#NUM!"),
                },
                other => write!(text, "\"{}\"", other.to_string().replace('"', "\"\"").replace(['\n', '\r'], " ")),
            };
            text.push(if column == right { b'\n' } else { b',' });
        }
    }
    Ok(text)
}
