//! Columns put end to end, or taken with gaps.

use std::sync::Arc;

use indexmap::IndexSet;

use super::{Column, Text};
use crate::linalg::parallel;

/// Two parts that can't share a column, by their positions.
pub struct Clash {
    pub numbers: usize,
    pub text: usize,
}

fn take_or<T: Copy + Default + Send + Sync>(values: &[T], rows: &[u32], gap: T) -> Arc<Vec<T>> {
    const PIECE: usize = 1 << 15;
    let mut taken = vec![T::default(); rows.len()];
    parallel::for_pieces(&mut taken, PIECE, 4 * PIECE, |piece, taken| {
        let cells = taken.iter_mut().zip(&rows[piece * PIECE..]);
        cells.for_each(|(cell, &row)| *cell = values.get(row as usize).copied().unwrap_or(gap));
    });
    Arc::new(taken)
}

impl Column {
    pub fn missing(rows: usize) -> Column {
        vec![f64::NAN; rows].into()
    }

    /// As `take`, with a missing value for each row that is past the end.
    pub fn take_or_missing(&self, rows: &[u32]) -> Column {
        let text = |text: &Text| Text {
            codes: take_or(&text.codes, rows, Text::MISSING),
            ..text.clone()
        };
        match self {
            Column::Numbers(values) => Column::Numbers(take_or(values, rows, f64::NAN)),
            Column::Logical(values) => Column::Logical(take_or(values, rows, f64::NAN)),
            Column::Flawed(values, flaw) => {
                Column::Flawed(take_or(values, rows, f64::NAN), flaw.clone())
            }
            Column::Text(levels) => Column::Text(text(levels)),
            Column::Dates(levels) => Column::Dates(text(levels)),
        }
    }

    pub fn as_text(&self) -> Option<&Text> {
        if let Column::Text(text) | Column::Dates(text) = self {
            Some(text)
        } else {
            None
        }
    }

    fn as_numbers(&self) -> Option<&[f64]> {
        if let Column::Numbers(values) | Column::Logical(values) | Column::Flawed(values, _) = self
        {
            Some(values)
        } else {
            None
        }
    }

    pub fn is_blank(&self) -> bool {
        (0..self.len()).all(|row| self.is_missing(row))
    }

    /// The parts one under another. One with no values takes the others' type.
    pub fn concat(parts: &[Column]) -> Result<Column, Clash> {
        let filled = || {
            parts
                .iter()
                .enumerate()
                .filter(|(_, part)| !part.is_blank())
        };
        let first = |is_text: bool| {
            filled()
                .find(|(_, part)| part.as_text().is_some() == is_text)
                .map(|(at, _)| at)
        };
        match (first(false), first(true)) {
            (Some(numbers), Some(text)) => Err(Clash { numbers, text }),
            (None, Some(_)) if filled().all(|(_, part)| matches!(part, Column::Dates(_))) => {
                Ok(Column::Dates(concat_text(parts)))
            }
            (None, Some(_)) => Ok(Column::Text(concat_text(parts))),
            _ => {
                let mut values = Vec::with_capacity(parts.iter().map(Column::len).sum());
                for part in parts {
                    match part.as_numbers() {
                        Some(numbers) => values.extend_from_slice(numbers),
                        None => values.resize(values.len() + part.len(), f64::NAN),
                    }
                }
                let flaw = parts.iter().find_map(|part| {
                    if let Column::Flawed(_, flaw) = part {
                        Some(flaw.clone())
                    } else {
                        None
                    }
                });
                let is_logical = first(false).is_some()
                    && filled().all(|(_, part)| matches!(part, Column::Logical(_)));
                Ok(match flaw {
                    Some(flaw) => Column::Flawed(Arc::new(values), flaw),
                    None if is_logical => Column::Logical(Arc::new(values)),
                    None => values.into(),
                })
            }
        }
    }
}

/// The levels keep their order if every part has one.
fn concat_text(parts: &[Column]) -> Text {
    let mut levels = IndexSet::<&str, foldhash::fast::FixedState>::default();
    let mut codes = Vec::with_capacity(parts.iter().map(Column::len).sum());
    let mut recoded: Vec<u32> = Vec::new();
    let mut last: Option<&Text> = None;
    for part in parts {
        let Some(text) = part.as_text() else {
            codes.resize(codes.len() + part.len(), Text::MISSING);
            continue;
        };
        // The pieces of one column share their levels, which need recoding only once.
        if !last
            .replace(text)
            .is_some_and(|last| Arc::ptr_eq(&last.levels, &text.levels))
        {
            recoded = text
                .levels
                .iter()
                .map(|level| levels.insert_full(level).0 as u32)
                .collect();
        }
        codes.extend(
            text.codes
                .iter()
                .map(|&code| recoded.get(code as usize).copied().unwrap_or(Text::MISSING)),
        );
    }
    let doubt = parts
        .iter()
        .filter_map(Column::as_text)
        .find_map(|text| text.doubt.clone());
    let ordered = parts
        .iter()
        .filter_map(Column::as_text)
        .all(|text| text.ordered);
    Text {
        codes: Arc::new(codes),
        levels: Arc::new(levels.into_iter().map(String::from).collect()),
        ordered,
        doubt,
    }
}
