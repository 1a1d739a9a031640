//! Rows in groups that share their values in some columns.

use rayon::prelude::*;

use super::{Column, Text};

/// The groups are numbered in the order of their keys. A missing key comes last, as a value of its
/// own.
#[derive(Clone, Debug)]
pub struct Groups {
    /// Each row's group.
    pub of_row: Vec<u32>,
    pub count: usize,
}

impl Groups {
    /// With no keys, all the rows are one group.
    pub fn new<'a>(rows: usize, keys: impl IntoIterator<Item = &'a Column>) -> Groups {
        keys.into_iter()
            .map(Groups::of_column)
            .reduce(Groups::within)
            .unwrap_or_else(|| Groups {
                of_row: vec![0; rows],
                count: 1,
            })
    }

    /// By one column, from its greatest value to its least. A missing key still comes last.
    pub fn descending(column: &Column) -> Groups {
        let mut groups = Groups::of_column(column);
        let present = (groups.count - usize::from(column.missing_count() > 0)) as u32;
        groups
            .of_row
            .iter_mut()
            .filter(|group| **group < present)
            .for_each(|group| *group = present - 1 - *group);
        groups
    }

    fn of_column(column: &Column) -> Groups {
        match column {
            Column::Text(text) | Column::Dates(text) => Groups::of_text(text),
            Column::Numbers(values) | Column::Logical(values) | Column::Flawed(values, _) => {
                Groups::of_numbers(values)
            }
        }
    }

    fn of_text(text: &Text) -> Groups {
        let mut order: Vec<usize> = (0..text.levels.len()).collect();
        if !text.ordered {
            order.sort_unstable_by_key(|&code| &text.levels[code]);
        }
        let mut ranks = vec![0; order.len()];
        order
            .iter()
            .zip(0..)
            .for_each(|(&code, rank)| ranks[code] = rank);
        let last = order.len() as u32;
        Groups::close_gaps(
            text.codes
                .iter()
                .map(|&code| ranks.get(code as usize).copied().unwrap_or(last))
                .collect(),
            order.len() + 1,
        )
    }

    fn of_numbers(values: &[f64]) -> Groups {
        if let Some((least, span)) = whole_range(values) {
            let code = |value: &f64| {
                if value.is_nan() {
                    span as u32
                } else {
                    (value - least) as u32
                }
            };
            return Groups::close_gaps(values.iter().map(code).collect(), span + 1);
        }
        // These bits order as the numbers do, with the missing ones last.
        let key = |value: &f64| match (value + 0.0).to_bits() {
            _ if value.is_nan() => u64::MAX,
            bits if bits >> 63 == 0 => bits | 1 << 63,
            bits => !bits,
        };
        Groups::of_keys(values.iter().map(key))
    }

    /// Splits each group by the groups of `inner`.
    pub fn within(mut self, inner: Groups) -> Groups {
        let cells = self.count as u64 * inner.count as u64;
        if cells > table_size(self.of_row.len()) as u64 {
            let pairs = self.of_row.iter().zip(&inner.of_row);
            return Groups::of_keys(
                pairs.map(|(&outer, &inner)| u64::from(outer) << 32 | u64::from(inner)),
            );
        }
        self.of_row
            .iter_mut()
            .zip(&inner.of_row)
            .for_each(|(outer, code)| *outer = *outer * inner.count as u32 + code);
        Groups::close_gaps(self.of_row, cells as usize)
    }

    /// From codes under `bound`, not all of which need occur.
    fn close_gaps(mut codes: Vec<u32>, bound: usize) -> Groups {
        let mut ranks = vec![0u32; bound];
        codes.iter().for_each(|&code| ranks[code as usize] = 1);
        let is_packed = ranks.is_sorted_by(|a, b| a >= b);
        let mut count = 0;
        for rank in &mut ranks {
            count += std::mem::replace(rank, count);
        }
        if !is_packed {
            codes
                .iter_mut()
                .for_each(|code| *code = ranks[*code as usize]);
        }
        Groups {
            of_row: codes,
            count: count as usize,
        }
    }

    fn of_keys(keys: impl Iterator<Item = u64>) -> Groups {
        let mut sorted: Vec<(u64, u32)> = keys.zip(0..).collect();
        sorted.par_sort_unstable();
        let mut groups = Groups {
            of_row: vec![0; sorted.len()],
            count: 0,
        };
        for run in sorted.chunk_by(|a, b| a.0 == b.0) {
            run.iter()
                .for_each(|&(_, row)| groups.of_row[row as usize] = groups.count as u32);
            groups.count += 1;
        }
        groups
    }

    /// The same groups, numbered in the order in which they first appear.
    pub fn by_appearance(mut self) -> Groups {
        let mut numbers = vec![None; self.count];
        let mut next = 0..;
        for group in &mut self.of_row {
            *group =
                *numbers[*group as usize].get_or_insert_with(|| next.next().unwrap_or_default());
        }
        self
    }

    /// Each group's first row. A group of no rows has none.
    pub fn first_rows(&self) -> Vec<u32> {
        let mut firsts = vec![None; self.count];
        let mut lacking = self.count;
        for (&group, row) in self.of_row.iter().zip(0..) {
            if firsts[group as usize].is_none() {
                firsts[group as usize] = Some(row);
                lacking -= 1;
                if lacking == 0 {
                    break;
                }
            }
        }
        firsts.into_iter().flatten().collect()
    }

    /// How many rows each group has.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        self.of_row
            .iter()
            .for_each(|&group| sizes[group as usize] += 1);
        sizes
    }

    pub fn members(&self) -> Members {
        let mut starts = vec![0];
        self.sizes()
            .into_iter()
            .for_each(|size| starts.push(starts[starts.len() - 1] + size));
        let mut next = starts.clone();
        let mut rows = vec![0; self.of_row.len()];
        for (&group, row) in self.of_row.iter().zip(0..) {
            rows[next[group as usize]] = row;
            next[group as usize] += 1;
        }
        Members { rows, starts }
    }
}

/// The rows, group after group, and ascending within each.
pub struct Members {
    pub rows: Vec<u32>,
    starts: Vec<usize>,
}

impl Members {
    pub fn of(&self, group: usize) -> &[u32] {
        &self.rows[self.starts[group]..self.starts[group + 1]]
    }

    /// For each row, its position in `rows`.
    pub fn positions(&self) -> Vec<u32> {
        let mut positions = vec![0; self.rows.len()];
        self.rows
            .iter()
            .zip(0..)
            .for_each(|(&row, at)| positions[row as usize] = at);
        positions
    }
}

/// The most cells for which a plain table beats hashing.
fn table_size(rows: usize) -> usize {
    (2 * rows + 1024).min(u32::MAX as usize - 1)
}

/// The least value, and how many whole numbers lie from it to the greatest, if the values are whole
/// and close together.
pub fn whole_range(values: &[f64]) -> Option<(f64, usize)> {
    let mut least = i64::MAX;
    let mut greatest = i64::MIN;
    for value in values.iter().filter(|value| !value.is_nan()) {
        let whole = *value as i64;
        if whole as f64 != *value || value.abs() > 1e15 {
            return None;
        }
        least = least.min(whole);
        greatest = greatest.max(whole);
    }
    let span = usize::try_from(greatest.checked_sub(least)?).ok()? + 1;
    (span <= table_size(values.len())).then_some((least as f64, span))
}
