//! Rows in groups that share their values in some columns.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{Column, Text};

/// The groups are numbered in the order of their keys. A missing key comes last, as a value of its own.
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
            .unwrap_or_else(|| Groups { of_row: vec![0; rows], count: 1 })
    }

    fn of_column(column: &Column) -> Groups {
        match column {
            Column::Text(text) | Column::Dates(text) => Groups::of_text(text),
            Column::Numbers(values) | Column::Logical(values) | Column::Flawed(values, _) => Groups::of_numbers(values),
        }
    }

    fn of_text(text: &Text) -> Groups {
        let mut order: Vec<usize> = (0..text.levels.len()).collect();
        if !text.ordered {
            order.sort_unstable_by_key(|&code| &text.levels[code]);
        }
        let mut ranks = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&code, rank)| ranks[code] = rank);
        let last = order.len() as u32;
        Groups::close_gaps(
            text.codes.iter().map(|&code| ranks.get(code as usize).copied().unwrap_or(last)).collect(),
            order.len() + 1,
        )
    }

    fn of_numbers(values: &[f64]) -> Groups {
        if let Some((least, span)) = whole_range(values) {
            let code = |value: &f64| if value.is_nan() { span as u32 } else { (value - least) as u32 };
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
            return Groups::of_keys(pairs.map(|(&outer, &inner)| u64::from(outer) << 32 | u64::from(inner)));
        }
        self.of_row.iter_mut().zip(&inner.of_row).for_each(|(outer, code)| *outer = *outer * inner.count as u32 + code);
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
            codes.iter_mut().for_each(|code| *code = ranks[*code as usize]);
        }
        Groups { of_row: codes, count: count as usize }
    }

    fn of_keys(keys: impl Iterator<Item = u64>) -> Groups {
        let mut arrivals = HashMap::<u64, u32, FixedState>::default();
        let arrival = |key: u64| {
            let next = arrivals.len() as u32;
            *arrivals.entry(key).or_insert(next)
        };
        let mut of_row: Vec<u32> = keys.map(arrival).collect();
        let mut sorted = Vec::from_iter(arrivals);
        sorted.sort_unstable();
        let mut ranks = vec![0; sorted.len()];
        sorted.iter().zip(0..).for_each(|(&(_, arrival), rank)| ranks[arrival as usize] = rank);
        of_row.iter_mut().for_each(|code| *code = ranks[*code as usize]);
        Groups { of_row, count: sorted.len() }
    }

    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        self.of_row.iter().for_each(|&group| sizes[group as usize] += 1);
        sizes
    }

    /// Each group's rows, ascending.
    pub fn members(&self) -> Vec<Vec<u32>> {
        let mut members: Vec<Vec<u32>> = self.sizes().into_iter().map(Vec::with_capacity).collect();
        self.of_row.iter().zip(0..).for_each(|(&group, row)| members[group as usize].push(row));
        members
    }
}

/// The most cells for which a plain table beats hashing.
fn table_size(rows: usize) -> usize {
    (2 * rows + 1024).min(u32::MAX as usize - 1)
}

/// The least value, and how many whole numbers lie from it to the greatest, if the values are whole and close together.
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
