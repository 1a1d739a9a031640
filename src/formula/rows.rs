//! Which rows a formula can use, and values that it can't.

use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::expr::{is_undefined, undefined};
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

pub fn check_size(name: &str, size: f64, largest: f64) -> Result<()> {
    if size > largest || (size > 0.0 && size < 1.0 / largest) {
        bail!(
            values_size_too_square,
            name,
            size = format!("{size:.0e}"),
            size_2 = if size > 1.0 { "large" } else { "small" },
            largest = format!("{:e}", 1.0 / largest),
            largest_2 = format!("{largest:e}")
        );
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
            let state = if values[row].is_nan() {
                "undefined"
            } else {
                "infinite"
            };
            return Err(undefined(
                name,
                state,
                &format!(" in {}", table.row_namer()(row)),
            ));
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    Ok(counts)
}

fn by_column(counts: &[(&str, usize)]) -> Message {
    listed_up_to(
        &counts
            .iter()
            .map(|(name, count)| format!("{name} {}", grouped(*count)))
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

pub fn too_few(
    left: usize,
    of: usize,
    counts: &[(&str, usize)],
    is_text: impl Fn(&str) -> bool,
) -> Diagnostic {
    let Some(&(worst, _)) = counts.first() else {
        return error!(
            fit_needs_least_rows_left,
            left = if left == 1 { "is 1" } else { "are none" }
        );
    };
    let sparse = counts
        .iter()
        .filter(|&&(name, count)| name == worst || count * 10 > of)
        .take(8);
    let minus: String = sparse
        .map(|(name, _)| format!(" - {}", crate::syntax::quoted(name)))
        .collect();
    let (name, filler) = (crate::syntax::quoted(worst), is_text(worst));
    error!(
        complete_missing_values_column,
        left = if left == 0 { "none" } else { "only one" },
        rows = counted(of, Noun::Row),
        counts = by_column(counts),
        minus,
        name,
        filler = if filler {
            "\"none\"".to_string()
        } else {
            format!("median({name})")
        }
    )
}
