//! Finding, for each row of one table, the row of another that has the same keys.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::groups::whole_range;
use super::{Column, Text};
use crate::linalg::parallel;

/// In place of a row, where there is none.
pub const NO_ROW: u32 = u32::MAX;

/// For each row of both sides, the first row on the right with its keys, or `NO_ROW`.
pub struct Matches {
    pub left: Vec<u32>,
    pub right: Vec<u32>,
}

/// What a missing key matches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MissingKeys {
    MatchNothing,
    MatchEachOther,
}

/// `keys` are pairs of a left and a right column. Numbers meet text by their spelling.
pub fn find<'a>(
    keys: impl IntoIterator<Item = (&'a Column, &'a Column)>,
    missing: MissingKeys,
) -> Option<Matches> {
    keys.into_iter()
        .map(|(left, right)| by_column(left, right, missing))
        .reduce(by_both)
}

fn by_column(left: &Column, right: &Column, missing: MissingKeys) -> Matches {
    let first_missing = (missing == MissingKeys::MatchEachOther)
        .then(|| (0..right.len()).find(|&row| right.is_missing(row)));
    let of_missing = first_missing.flatten().map_or(NO_ROW, |row| row as u32);
    match (left, right) {
        (Column::Numbers(left), Column::Numbers(right)) => by_numbers(left, right, of_missing),
        _ => by_text(&left.as_factor(), &right.as_factor(), of_missing),
    }
}

/// `job` for each row, in parallel.
fn each_row(rows: usize, job: impl Fn(usize) -> u32 + Sync) -> Vec<u32> {
    const PIECE: usize = 1 << 15;
    let mut found = vec![0; rows];
    parallel::for_pieces(&mut found, PIECE, 4 * PIECE, |piece, found| {
        found
            .iter_mut()
            .zip(piece * PIECE..)
            .for_each(|(found, row)| *found = job(row));
    });
    found
}

fn by_numbers(left: &[f64], right: &[f64], of_missing: u32) -> Matches {
    fn look_up(
        left: &[f64],
        right: &[f64],
        of_missing: u32,
        first_row: impl Fn(f64) -> Option<u32> + Sync,
    ) -> Matches {
        let side = |values: &[f64]| {
            each_row(values.len(), |row| {
                if values[row].is_nan() {
                    of_missing
                } else {
                    first_row(values[row]).unwrap_or(NO_ROW)
                }
            })
        };
        Matches {
            left: side(left),
            right: side(right),
        }
    }
    let last_to_first = right
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, value)| !value.is_nan());
    if let Some((least, span)) = whole_range(right) {
        let mut firsts = vec![NO_ROW; span];
        last_to_first.for_each(|(row, value)| firsts[(value - least) as usize] = row as u32);
        return look_up(left, right, of_missing, |value| {
            let offset = (value - least) as i64;
            firsts
                .get(offset as usize)
                .copied()
                .filter(|_| offset as f64 + least == value)
        });
    }
    let key = |value: f64| (value + 0.0).to_bits();
    let firsts: HashMap<u64, u32, FixedState> = last_to_first
        .map(|(row, &value)| (key(value), row as u32))
        .collect();
    look_up(left, right, of_missing, |value| {
        firsts.get(&key(value)).copied()
    })
}

fn by_text(left: &Text, right: &Text, of_missing: u32) -> Matches {
    let mut firsts = vec![NO_ROW; right.levels.len()];
    for (row, &code) in right
        .codes
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, code)| **code != Text::MISSING)
    {
        firsts[code as usize] = row as u32;
    }
    let by_level: HashMap<&String, u32, FixedState> =
        right.levels.iter().zip(firsts.iter().copied()).collect();
    let of_left: Vec<u32> = left
        .levels
        .iter()
        .map(|level| by_level.get(level).copied().unwrap_or(NO_ROW))
        .collect();
    let side = |text: &Text, firsts: &[u32]| {
        each_row(text.codes.len(), |row| {
            firsts
                .get(text.codes[row] as usize)
                .copied()
                .unwrap_or(of_missing)
        })
    };
    Matches {
        left: side(left, &of_left),
        right: side(right, &firsts),
    }
}

fn by_both(first: Matches, second: Matches) -> Matches {
    let pairs = first.right.iter().zip(&second.right).enumerate().rev();
    let pairs = pairs.filter(|(_, (a, b))| **a != NO_ROW && **b != NO_ROW);
    let firsts: HashMap<(u32, u32), u32, FixedState> =
        pairs.map(|(row, (&a, &b))| ((a, b), row as u32)).collect();
    let side = |a: &[u32], b: &[u32]| {
        each_row(a.len(), |row| {
            firsts.get(&(a[row], b[row])).copied().unwrap_or(NO_ROW)
        })
    };
    Matches {
        left: side(&first.left, &second.left),
        right: side(&first.right, &second.right),
    }
}
