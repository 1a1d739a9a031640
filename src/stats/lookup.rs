//! Sums over a design's columns in which a factor's indicators cost one lookup for each row.

use std::ops::Range;
use std::sync::Arc;

use super::data::Data;
use super::linear::Linear;
use crate::linalg::{axpy, dot, vectorised};

/// Fewer indicators than this are as quick to treat as numbers.
const FEW: usize = 8;

/// Neighbours in a list of columns that indicate ascending levels of one factor.
pub struct Run {
    /// In the list.
    pub positions: Range<usize>,
    codes: Arc<Vec<u32>>,
    levels: Vec<usize>,
}

/// A list of columns, sorted into runs of indicators and the positions of the rest.
pub struct Split {
    pub runs: Vec<Run>,
    pub dense: Vec<usize>,
}

/// Finds the indicator that is 1 in a row.
pub struct Lookup {
    codes: Arc<Vec<u32>>,
    /// For each level, and last for all higher ones.
    slots: Vec<u32>,
}

impl Lookup {
    /// `levels` ascend.
    pub fn new(codes: &Arc<Vec<u32>>, levels: &[usize]) -> Lookup {
        let mut slots = vec![levels.len() as u32; levels.last().map_or(1, |last| last + 2)];
        for (slot, &level) in levels.iter().enumerate() {
            slots[level] = slot as u32;
        }
        Lookup {
            codes: codes.clone(),
            slots,
        }
    }

    /// Which of the levels each row has; their number, if it has none of them.
    pub fn slots<'a>(
        &'a self,
        data: &'a Data,
        rows: Range<usize>,
    ) -> impl Iterator<Item = usize> + 'a {
        let last = self.slots.len() - 1;
        rows.map(move |row| self.slots[last.min(self.codes[data.table_row(row)] as usize)] as usize)
    }
}

impl Run {
    pub fn lookup(&self) -> Lookup {
        Lookup::new(&self.codes, &self.levels)
    }

    /// Each indicator's sum of `values`, and last that of the other rows.
    pub fn sums(&self, data: &Data, values: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.levels.len() + 1];
        for (slot, value) in self.lookup().slots(data, 0..data.n).zip(values) {
            sums[slot] += value;
        }
        sums
    }
}

impl Split {
    pub fn of(data: &Data, columns: impl IntoIterator<Item = usize>) -> Split {
        let mut runs: Vec<Run> = Vec::new();
        let mut dense = Vec::new();
        for (at, column) in columns.into_iter().enumerate() {
            match (data.indicated(column), runs.last_mut()) {
                (None, _) => dense.push(at),
                (Some((codes, level)), Some(run))
                    if run.positions.end == at
                        && Arc::ptr_eq(&run.codes, codes)
                        && run.levels.last() < Some(&level) =>
                {
                    run.positions.end += 1;
                    run.levels.push(level);
                }
                (Some((codes, level)), _) => runs.push(Run {
                    positions: at..at + 1,
                    codes: codes.clone(),
                    levels: vec![level],
                }),
            }
        }
        let short = runs.extract_if(.., |run| run.levels.len() < FEW);
        dense.extend(short.flat_map(|run| run.positions));
        dense.sort_unstable();
        Split { runs, dense }
    }
}

impl Linear {
    /// `level + Σ slope · shape(x − centre)` for each row.
    pub fn predict_through(&self, data: &Data, shape: impl Fn(f64) -> f64 + Sync) -> Vec<f64> {
        let Split { runs, dense } = Split::of(data, self.columns.iter().copied());
        let table = |run: &Run| {
            let part = |at: usize, x: f64| self.slopes[at] * shape(x - self.centres[at]);
            let base: f64 = run.positions.clone().map(|at| part(at, 0.0)).sum();
            let positions = run.positions.clone();
            let values = positions.map(|at| base - part(at, 0.0) + part(at, 1.0));
            (run.lookup(), Vec::from_iter(values.chain([base])))
        };
        let tables = Vec::from_iter(runs.iter().map(table));
        let block = |rows: Range<usize>| {
            let mut sums = vec![0.0; rows.len()];
            let mut values = vec![0.0; rows.len()];
            for &at in &dense {
                data.fill(self.columns[at], self.centres[at], rows.start, &mut values);
                values.iter_mut().for_each(|value| *value = shape(*value));
                axpy(self.slopes[at], &values, &mut sums);
            }
            for (lookup, table) in &tables {
                for (sum, slot) in sums.iter_mut().zip(lookup.slots(data, rows.clone())) {
                    *sum += table[slot];
                }
            }
            sums.iter_mut().for_each(|sum| *sum += self.level);
            sums
        };
        let work = 2 * dense.len() + 8 * runs.len();
        data.map_blocks(work, block).concat()
    }

    /// Σ value · (x − centre) over the rows, for each of its columns.
    pub fn products(&self, data: &Data, values: &[f64]) -> Vec<f64> {
        let Split { runs, dense } = Split::of(data, self.columns.iter().copied());
        let mut products = vec![0.0; self.columns.len()];
        let mut centred = vec![0.0; data.n];
        for at in dense {
            data.fill(self.columns[at], self.centres[at], 0, &mut centred);
            products[at] = vectorised!(dot(&centred, values));
        }
        for run in runs {
            let sums = run.sums(data, values);
            let total: f64 = sums.iter().sum();
            for (at, sum) in run.positions.zip(sums) {
                products[at] = sum - self.centres[at] * total;
            }
        }
        products
    }
}
