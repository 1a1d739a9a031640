//! The raw cross-products of indicators with each other and with the dense columns, by counting.

use std::ops::Range;

use super::data::Data;
use super::lookup::{Lookup, Split};
use crate::linalg::{Columns, Matrix, zeros};

/// Which columns of a sum of cross-products are counted, and which are multiplied out.
pub struct Tabulation {
    /// The columns to multiply out.
    pub dense: Vec<usize>,
    /// The columns that are counted, factor after factor.
    counted: Vec<usize>,
    /// Each factor, and its place in `counted`.
    factors: Vec<(Lookup, Range<usize>)>,
}

/// Sums over some rows, with a row for each counted column.
pub struct Counts {
    /// With the counted columns; the lower triangle.
    among: Matrix,
    /// With the dense columns, and last with 1.
    with_dense: Matrix,
}

impl Tabulation {
    /// Only an indicator that isn't shifted can be counted.
    pub fn new(data: &Data, shifts: &[f64]) -> Tabulation {
        let response = data.p();
        let unshifted = |column: usize| {
            if shifts[column] == 0.0 {
                column
            } else {
                response
            }
        };
        let Split { runs, dense } = Split::of(data, (0..=response).map(unshifted));
        let mut counted = Vec::new();
        let mut factors = Vec::new();
        for run in runs {
            let first = counted.len();
            counted.extend(run.positions.clone());
            factors.push((run.lookup(), first..counted.len()));
        }
        Tabulation {
            dense,
            counted,
            factors,
        }
    }

    /// The sums over no rows.
    pub fn empty(&self) -> Counts {
        Counts {
            among: zeros(self.counted.len(), self.counted.len()),
            with_dense: zeros(self.counted.len(), self.dense.len() + 1),
        }
    }

    /// Adds some rows. `block` has their dense columns times √w, and last √w.
    pub fn add(&self, counts: &mut Counts, data: &Data, rows: Range<usize>, block: &Matrix) {
        let roots = block.col(self.dense.len());
        let slots = |(lookup, _): &(Lookup, _)| Vec::from_iter(lookup.slots(data, rows.clone()));
        let slots = Vec::from_iter(self.factors.iter().map(slots));
        let size = self.counted.len();
        for (at, (_, places)) in self.factors.iter().enumerate() {
            for column in 0..block.ncols() {
                let sums = &mut counts.with_dense.col_mut(column)[places.clone()];
                for ((&slot, value), root) in slots[at].iter().zip(block.col(column)).zip(roots) {
                    if let Some(sum) = sums.get_mut(slot) {
                        *sum += value * root;
                    }
                }
            }
            let among = &mut counts.among.as_mut_slice()[places.start * size..places.end * size];
            for ((_, later), later_slots) in self.factors.iter().zip(&slots).skip(at) {
                for ((&slot, &other), root) in slots[at].iter().zip(later_slots).zip(roots) {
                    if slot < places.len() && other < later.len() {
                        among[slot * size + later.start + other] += root * root;
                    }
                }
            }
        }
    }

    /// The lower triangle over every column and last 1, from the counts and the dense columns' own.
    pub fn joined(&self, dense: Matrix, counts: &Counts) -> Matrix {
        if self.counted.is_empty() {
            return dense;
        }
        let width = self.dense.len() + self.counted.len();
        let others = [&self.dense[..], &[width]].concat();
        let mut sum = zeros(width + 1, width + 1);
        let mut place = |part: &Matrix, rows: &[usize], columns: &[usize], is_lower: bool| {
            for (at, &column) in columns.iter().enumerate() {
                let cells = rows.iter().zip(part.col(at));
                for (&row, &value) in cells.skip(if is_lower { at } else { 0 }) {
                    sum[(row.max(column), row.min(column))] = value;
                }
            }
        };
        place(&dense, &others, &others, true);
        place(&counts.among, &self.counted, &self.counted, true);
        place(&counts.with_dense, &self.counted, &others, false);
        sum
    }
}
