//! A Cholesky factor L, with L L' = A, that follows A as rows and columns are added and removed.

use faer::linalg::triangular_inverse::invert_lower_triangular;
use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::{MatMut, MatRef, Par};

use super::dense::LONG_FROM;
use super::{Matrix, axpy, dot, vectorised, zeros};
use crate::diagnostic::Result;
use crate::watch;

const BATCH: usize = 64;

/// The lower triangle L, stored with room to grow.
#[derive(Default)]
pub struct Cholesky {
    /// Column after column, `stride` apart.
    values: Vec<f64>,
    stride: usize,
    /// One over each diagonal entry.
    reciprocals: Vec<f64>,
    scratch: Vec<f64>,
}

impl Cholesky {
    pub fn with_capacity(size: usize) -> Self {
        let mut factor = Self::default();
        factor.reserve(size);
        factor
    }

    /// The order of A.
    pub fn size(&self) -> usize {
        self.reciprocals.len()
    }

    pub fn clear(&mut self) {
        self.reciprocals.clear();
    }

    pub fn entry(&self, row: usize, column: usize) -> f64 {
        self.values[column * self.stride + row]
    }

    fn reserve(&mut self, size: usize) {
        if size > self.stride {
            // An odd number of cache lines, so that a row's entries don't compete for one cache
            // set.
            let stride = size.max(2 * self.stride).next_multiple_of(16) + 8;
            let mut values = vec![0.0; stride * stride];
            for column in 0..self.size() {
                let old = &self.values[column * self.stride..][column..self.size()];
                values[column * stride..][column..self.size()].copy_from_slice(old);
            }
            self.values = values;
            self.stride = stride;
        }
    }

    fn view(&self) -> MatRef<'_, f64> {
        MatRef::from_column_major_slice_with_stride(
            &self.values,
            self.size(),
            self.size(),
            self.stride,
        )
    }

    #[inline(always)]
    fn below(&self, column: usize) -> &[f64] {
        &self.values[column * self.stride..][column + 1..self.size()]
    }

    /// `x ← L⁻¹ x`
    pub fn forward(&self, x: &mut [f64]) {
        vectorised!(for column in 0..self.size() {
            x[column] *= self.reciprocals[column];
            axpy(-x[column], self.below(column), &mut x[column + 1..]);
        })
    }

    /// `x ← L'⁻¹ x`, by the leading block of `x`'s length.
    pub fn backward(&self, x: &mut [f64]) {
        vectorised!(for column in (0..x.len()).rev() {
            x[column] =
                (x[column] - dot(&x[column + 1..], self.below(column))) * self.reciprocals[column];
        })
    }

    /// `x ← A⁻¹ x`
    pub fn solve(&self, x: &mut [f64]) {
        self.forward(x);
        self.backward(x);
    }

    /// `L⁻¹`
    pub fn into_inverse(self) -> Result<Matrix> {
        let size = self.size();
        watch::abandonable(size >= LONG_FROM, move || {
            let mut inverse = zeros(size, size);
            invert_lower_triangular(
                MatMut::from_column_major_slice_mut(inverse.as_mut_slice(), size, size),
                self.view(),
                Par::Seq,
            );
            inverse
        })
    }

    /// Offers each of `newcomers` in turn, and appends those it takes to `members`. `entry` gives
    /// A. `admit` sees a newcomer's squared pivot, and gives the one to use or else refuses the
    /// newcomer.
    pub fn extend(
        &mut self,
        members: &mut Vec<usize>,
        newcomers: &[usize],
        entry: impl Fn(usize, usize) -> f64,
        mut admit: impl FnMut(usize, f64) -> Option<f64>,
    ) {
        self.reserve(self.size() + newcomers.len());
        let mut rows = std::mem::take(&mut self.scratch);
        for batch in newcomers.chunks(BATCH) {
            let known = self.size();
            let length = self.size() + batch.len();
            rows.resize(length * batch.len(), 0.0);
            // A few members at a time, so that whatever `entry` reads for them stays in the cache.
            for (few, first) in members.chunks(8).zip((0..).step_by(8)) {
                for (row, &newcomer) in rows.chunks_mut(length).zip(batch) {
                    row[first..]
                        .iter_mut()
                        .zip(few)
                        .for_each(|(value, &member)| *value = entry(member, newcomer));
                }
            }
            if batch.len() > 2 && known > BATCH {
                let rows = MatMut::from_column_major_slice_with_stride_mut(
                    &mut rows,
                    known,
                    batch.len(),
                    length,
                );
                solve_lower_triangular_in_place(self.view(), rows, Par::Seq);
            } else {
                rows.chunks_mut(length).for_each(|row| self.forward(row));
            }
            // The rows that are taken gather at the front, where later ones of the batch find them.
            for (at, &newcomer) in batch.iter().enumerate() {
                let size = self.size();
                let (earlier, rest) = rows.split_at_mut(at * length);
                let row = &mut rest[..length];
                let square = vectorised!({
                    for (column, taken) in (known..size).zip(earlier.chunks(length)) {
                        row[column] = (entry(members[column], newcomer)
                            - dot(&row[..column], taken))
                            * self.reciprocals[column];
                    }
                    entry(newcomer, newcomer) - dot(&row[..size], row)
                });
                let Some(pivot) = admit(newcomer, square).map(f64::sqrt) else {
                    continue;
                };
                row[size] = pivot;
                row[..=size]
                    .iter()
                    .enumerate()
                    .for_each(|(column, &value)| self.values[column * self.stride + size] = value);
                rows.copy_within(at * length..(at + 1) * length, (size - known) * length);
                self.reciprocals.push(1.0 / pivot);
                members.push(newcomer);
            }
        }
        self.scratch = rows;
    }

    /// Takes row and column `gone` out of A, by rotating its column of L into the later ones.
    pub fn remove(&mut self, gone: usize) {
        let size = self.size();
        let stride = self.stride;
        self.scratch.clear();
        self.scratch
            .extend_from_slice(&self.values[gone * stride..][..size]);
        for column in self.values.chunks_mut(stride).take(gone) {
            column.copy_within(gone + 1..size, gone);
        }
        vectorised!(for column in gone + 1..size {
            let (before, after) = self.values.split_at_mut(column * stride);
            let old = &after[column..size];
            let new = &mut before[(column - 1) * stride..][column - 1..size - 1];
            let spill = &mut self.scratch[column..];
            let reciprocal = 1.0 / (old[0] * old[0] + spill[0] * spill[0]).sqrt();
            let cos = old[0] * reciprocal;
            let sin = spill[0] * reciprocal;
            for ((new, &old), spill) in new.iter_mut().zip(old).zip(spill) {
                (*new, *spill) = (cos * old + sin * *spill, cos * *spill - sin * old);
            }
            self.reciprocals[column - 1] = reciprocal;
        });
        self.reciprocals.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_the_system_of_its_members_after_additions_and_removals() {
        let entry = |i: usize, j: usize| 0.7f64.powi(i.abs_diff(j) as i32);
        let mut factor = Cholesky::default();
        let mut members = Vec::new();
        factor.extend(
            &mut members,
            &(0..150).collect::<Vec<_>>(),
            entry,
            |at, square| (at % 7 != 3).then_some(square),
        );
        for gone in [0, 40, 100] {
            factor.remove(gone);
            members.remove(gone);
        }
        factor.extend(&mut members, &[3, 10], entry, |_, square| Some(square));
        let truth: Vec<f64> = members
            .iter()
            .map(|&member| (member as f64).sin())
            .collect();
        let mut x: Vec<f64> = members
            .iter()
            .map(|&i| {
                members
                    .iter()
                    .zip(&truth)
                    .map(|(&j, t)| entry(i, j) * t)
                    .sum()
            })
            .collect();
        factor.solve(&mut x);
        assert!(
            x.iter()
                .zip(&truth)
                .all(|(x, truth)| (x - truth).abs() < 1e-12)
        );
    }
}
