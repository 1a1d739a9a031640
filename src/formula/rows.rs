//! Which rows a formula can use, and values that it can't.

use crate::diagnostic::{Diagnostic, Result, error};
use crate::expr::{is_undefined, not_finite};
use crate::linalg::{parallel, vectorised};
use crate::message::{Message, Noun, counted, grouped, listed_up_to, msg};
use crate::table::{Column, Table};

/// Sizes whose squares, and sums of them, are far from the ends of a double's range.
pub const LARGEST: f64 = 1e100;

/// What one pass over a column finds.
#[derive(Clone, Copy)]
pub struct Survey {
    /// Whether any value is missing or not finite.
    pub has_gaps: bool,
    /// The largest finite size.
    pub size: f64,
}

pub fn survey(columns: &[&Column], rows: usize) -> Vec<Survey> {
    parallel::map(columns.len(), rows, |at| match columns[at] {
        Column::Numbers(values) => {
            // The bits of a size order as the size does, with infinity and NaN on top.
            let largest = f64::from_bits(
                vectorised!(
                    values.iter().fold(0, |top, value| value
                        .abs()
                        .to_bits()
                        .cast_signed()
                        .max(top))
                )
                .cast_unsigned(),
            );
            let finite = || {
                values
                    .iter()
                    .filter(|value| value.is_finite())
                    .fold(0.0, |top: f64, value| top.max(value.abs()))
            };
            Survey {
                has_gaps: !largest.is_finite(),
                size: if largest.is_finite() {
                    largest
                } else {
                    finite()
                },
            }
        }
        other => Survey {
            has_gaps: other.missing_count() > 0,
            size: 1.0,
        },
    })
}

/// Refuses values too large or too small to square.
pub fn check_size(name: &str, size: f64, largest: f64) -> Result<()> {
    if size > largest || (size > 0.0 && size < 1.0 / largest) {
        let is_large = size > 1.0;
        let size = format!("{size:.0e}");
        let error = match is_large {
            true => error!(values_too_large_to_square, name, size),
            false => error!(values_too_small_to_square, name, size),
        };
        return Err(error.hint(msg!(
            change_unit_to_range,
            least = format!("{:e}", 1.0 / largest),
            most = format!("{largest:e}")
        )));
    }
    Ok(())
}

/// Marks the rows in which some column is missing, and counts them by column.
/// An infinite or undefined value in any other row is an error.
pub fn mark_missing<'a>(
    table: &Table,
    columns: &[(&'a str, &Column)],
    is_out: &mut [bool],
) -> Result<Vec<(&'a str, usize)>> {
    let mut counts = Vec::new();
    for &(name, column) in columns {
        let is_missing = |row: usize| match column {
            Column::Numbers(values) | Column::Logical(values) => {
                values[row].is_nan() && !is_undefined(values[row])
            }
            _ => column.is_missing(row),
        };
        let count = (0..table.rows)
            .filter(|&row| is_missing(row))
            .inspect(|&row| is_out[row] = true)
            .count();
        counts.extend((count > 0).then_some((name, count)));
    }
    for &(name, column) in columns {
        if let Column::Numbers(values) | Column::Logical(values) = column
            && let Some(row) = (0..table.rows).find(|&row| !is_out[row] && !values[row].is_finite())
        {
            return Err(not_finite(name, values[row], table, row));
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    Ok(counts)
}

fn by_column(counts: &[(&str, usize)]) -> Message {
    listed_up_to(
        &counts
            .iter()
            .map(|(name, count)| msg!(missing_in_column, name, count = grouped(*count)))
            .collect::<Vec<_>>(),
        10,
    )
}

pub fn dropped_note(dropped: usize, of: usize, counts: &[(&str, usize)]) -> Message {
    msg!(
        dropped_missing_values,
        dropped = grouped(dropped),
        rows = counted(of, Noun::Row),
        counts = by_column(counts)
    )
}

/// The error for fewer than two complete rows. `counts` has the emptiest column first.
pub fn too_few(
    left: usize,
    of: usize,
    counts: &[(&str, usize)],
    is_text: impl Fn(&str) -> bool,
) -> Diagnostic {
    let Some(&(worst, _)) = counts.first() else {
        return error!(too_few_rows_to_fit, left);
    };
    let sparse = counts
        .iter()
        .filter(|&&(name, count)| name == worst || count * 10 > of)
        .take(8);
    let minus: String = sparse
        .map(|(name, _)| format!(" - {}", crate::syntax::quoted(name)))
        .collect();
    let name = crate::syntax::quoted(worst);
    let filler = match is_text(worst) {
        true => "\"none\"".to_string(),
        false => format!("median({name})"),
    };
    error!(
        too_few_complete_rows,
        left,
        rows = counted(of, Noun::Row),
        counts = by_column(counts),
        minus,
        name,
        filler
    )
}
