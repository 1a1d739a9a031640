//! Centred, weighted cross-products of [X y]: all that least squares needs to know about the rows.

use std::sync::Arc;

use super::data::{Data, pieces};
use super::linear::Fits;
use super::lookup::Split;
use super::tabulation::Tabulation;
use crate::diagnostic::Result;
use crate::linalg::{
    Columns, Matrix, add_gram, axpy, dot, mirror_lower, parallel, product, vectorised, zeros,
};
use crate::message::{key, msg};
use crate::{limits, watch};

/// A sum of squares that falls to this share of what it was subtracted from has lost too many
/// digits.
const CANCELLED: f64 = 1e-4;
/// A spread under this share of a column's size is the rounding of its values.
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// Without an intercept nothing is centred, and the means are zero.
#[derive(Clone, Debug)]
pub struct Moments {
    pub weight: f64,
    /// Each mean is a shift, which the subsets of these rows share, plus a small offset.
    shifts: Arc<Vec<f64>>,
    offsets: Vec<f64>,
    pub cross: Matrix,
}

impl Moments {
    /// One pass over the rows.
    pub fn of(data: &Data) -> Result<Moments> {
        const SAMPLE: usize = 32;
        let width = data.p() + 1;
        limits::check_matrix(
            width,
            4 * width,
            msg!(memory_least_squares),
            msg!(memory_least_squares_way_out),
        )?;
        let sample = data.take_rows(
            (0..data.n as u32)
                .step_by(data.n.div_ceil(SAMPLE).max(1))
                .collect(),
        );
        // An indicator that is left unshifted can be counted.
        let Split { dense, .. } = Split::of(data, 0..width);
        let is_dense = |column: usize| dense.binary_search(&column).is_ok();
        let shift = |column| {
            if data.intercept && is_dense(column) {
                super::summary::mean(&sample.column(column))
            } else {
                0.0
            }
        };
        let rough = Self::about(data, Arc::new((0..width).map(shift).collect()))?;
        let is_centred =
            |j: usize| rough.cross[(j, j)] >= 0.01 * rough.weight * rough.offsets[j].powi(2);
        let better_shift = |j: usize| {
            if is_dense(j) || !is_centred(j) {
                rough.mean(j)
            } else {
                0.0
            }
        };
        match (0..width).all(is_centred) {
            true => Ok(rough),
            false => Self::about(data, Arc::new((0..width).map(better_shift).collect())),
        }
    }

    /// The moments of some of the rows that made `self`, in the form that `without` takes.
    pub fn of_part(&self, part: &Data) -> Result<Moments> {
        Self::about(part, self.shifts.clone())
    }

    fn about(data: &Data, shifts: Arc<Vec<f64>>) -> Result<Moments> {
        let width = shifts.len();
        let tabulation = Tabulation::new(data, &shifts);
        let dense = tabulation.dense.len();
        let block_rows = (30_000 / dense).clamp(256, 1024) & !7;
        let segments = data.segments(width);
        let task = watch::Task::start(key!(task_fitting), data.n.div_ceil(block_rows));
        let sums = parallel::try_map(segments.len(), usize::MAX, |segment| {
            // A last column of √w makes the same product give the weighted sums.
            let mut sum = zeros(dense + 1, dense + 1);
            let mut counts = tabulation.empty();
            let mut block = zeros(0, 0);
            for rows in pieces(segments[segment].clone(), block_rows) {
                if block.nrows() != rows.len() {
                    block = zeros(rows.len(), dense + 1);
                }
                let roots: Vec<f64> = data
                    .weights_of(rows.clone())
                    .into_iter()
                    .map(f64::sqrt)
                    .collect();
                for (at, &column) in tabulation.dense.iter().enumerate() {
                    data.fill(column, shifts[column], rows.start, block.col_mut(at));
                    if data.is_weighted() {
                        block
                            .col_mut(at)
                            .iter_mut()
                            .zip(&roots)
                            .for_each(|(value, root)| *value *= root);
                    }
                }
                block.col_mut(dense).copy_from_slice(&roots);
                add_gram(&mut sum, &block);
                tabulation.add(&mut counts, data, rows, &block);
                task.step()?;
            }
            Ok(tabulation.joined(sum, &counts))
        })?;
        let sum = sums
            .into_iter()
            .reduce(|total, part| total + part)
            .expect("there is always a segment");
        let weight = sum[(width, width)];
        let offsets: Vec<f64> = (0..width)
            .map(|j| {
                if data.intercept {
                    sum[(width, j)] / weight
                } else {
                    0.0
                }
            })
            .collect();
        let mut cross = zeros(width, width);
        for j in 0..width {
            cross.col_mut(j)[j..].copy_from_slice(&sum.col(j)[j..width]);
            axpy(
                -weight * offsets[j],
                &offsets[j..],
                &mut cross.col_mut(j)[j..],
            );
        }
        mirror_lower(&mut cross);
        Ok(Moments {
            weight,
            shifts,
            offsets,
            cross,
        })
    }

    /// The moments of `rest`, the rows that remain without `part`, by subtraction where that is
    /// accurate.
    pub fn without(&self, part: &Moments, rest: &Data) -> Result<Moments> {
        let weight = self.weight - part.weight;
        let width = self.offsets.len();
        let gaps: Vec<f64> = part
            .offsets
            .iter()
            .zip(&self.offsets)
            .map(|(part, whole)| part - whole)
            .collect();
        let offsets = self
            .offsets
            .iter()
            .zip(&gaps)
            .map(|(whole, gap)| whole - gap * part.weight / weight)
            .collect();
        let mut left = Moments {
            weight,
            shifts: self.shifts.clone(),
            offsets,
            cross: &self.cross - &part.cross,
        };
        for (j, gap) in gaps.iter().enumerate() {
            axpy(
                -gap * part.weight * self.weight / weight,
                &gaps,
                left.cross.col_mut(j),
            );
        }
        for j in (0..width).filter(|&j| self.cross[(j, j)] > 0.0) {
            if left.cross[(j, j)] < CANCELLED * self.cross[(j, j)]
                || weight < CANCELLED * self.weight
            {
                let values = rest.column(j);
                if values
                    .iter()
                    .any(|&value| value != if rest.intercept { values[0] } else { 0.0 })
                {
                    return Moments::of(rest);
                }
                left.offsets[j] = values[0] - left.shifts[j];
                left.cross.fill_column(j, 0.0);
                left.cross.fill_row(j, 0.0);
            }
        }
        Ok(left)
    }

    /// The moments of some predictors and the response.
    pub fn take_columns(&self, columns: &[usize]) -> Moments {
        let taken: Vec<usize> = columns
            .iter()
            .copied()
            .chain([self.offsets.len() - 1])
            .collect();
        let pick = |values: &[f64]| {
            taken
                .iter()
                .map(|&column| values[column])
                .collect::<Vec<f64>>()
        };
        let mut cross = zeros(taken.len(), taken.len());
        for (at, &column) in taken.iter().enumerate() {
            let from = self.cross.col(column);
            cross
                .col_mut(at)
                .iter_mut()
                .zip(&taken)
                .for_each(|(value, &row)| *value = from[row]);
        }
        Moments {
            weight: self.weight,
            shifts: Arc::new(pick(&self.shifts)),
            offsets: pick(&self.offsets),
            cross,
        }
    }

    pub fn mean(&self, column: usize) -> f64 {
        self.shifts[column] + self.offsets[column]
    }

    /// Each column's mean and length.
    pub fn scales(&self) -> Scales {
        let columns = 0..self.offsets.len();
        Scales::new(
            self.weight,
            columns.map(|j| (self.mean(j), self.cross[(j, j)])),
        )
    }

    /// Σ w e² for each fit, at a cost that doesn't depend on the rows.
    pub fn sse(&self, fits: &Fits) -> Vec<f64> {
        let used = self.take_columns(&fits.columns);
        let count = fits.columns.len();
        let contrasts = fits.slopes.clone().insert_row(count, -1.0);
        let gap = |j: usize, centre: f64| used.shifts[j] - centre + used.offsets[j];
        let gaps = Vec::from_iter((0..count).map(|j| gap(j, fits.centres[j])));
        let bias = |fit: usize| dot(&gaps, contrasts.col(fit)) - gap(count, fits.levels[fit]);
        let images = product(&used.cross, &contrasts);
        let sse = |fit| {
            dot(contrasts.col(fit), images.col(fit)).max(0.0) + self.weight * bias(fit).powi(2)
        };
        (0..fits.count()).map(sse).collect()
    }
}

/// Each column's mean and centred length √Σw(x − x̄)², the response last. A constant column has
/// length 0.
#[derive(Clone, Debug)]
pub struct Scales {
    pub weight: f64,
    pub means: Vec<f64>,
    pub lengths: Vec<f64>,
}

impl Scales {
    fn new(weight: f64, means_and_squares: impl Iterator<Item = (f64, f64)>) -> Self {
        let length = |mean: f64, squares: f64| {
            if squares > weight * (ROUNDING * mean).powi(2) {
                squares.sqrt()
            } else {
                0.0
            }
        };
        let (means, lengths) = means_and_squares
            .map(|(mean, squares)| (mean, length(mean, squares)))
            .unzip();
        Self {
            weight,
            means,
            lengths,
        }
    }

    /// From the rows, with no p × p work.
    pub fn of(data: &Data) -> Scales {
        const TOGETHER: usize = 64;
        let weights = data.weights();
        let weight: f64 = weights.iter().sum();
        let summary = |column: usize, values: &mut [f64]| {
            data.fill(column, 0.0, 0, values);
            let first = if data.intercept { values[0] } else { 0.0 };
            vectorised!({
                values.iter_mut().for_each(|value| *value -= first);
                let offset = if data.intercept {
                    dot(values, &weights) / weight
                } else {
                    0.0
                };
                values
                    .iter_mut()
                    .for_each(|value| *value = (*value - offset) * (*value - offset));
                (first + offset, dot(values, &weights))
            })
        };
        let Split { runs, dense } = Split::of(data, 0..=data.p());
        let mut of_dense = vec![(0.0, 0.0); dense.len()];
        parallel::for_pieces(
            &mut of_dense,
            TOGETHER,
            8 * TOGETHER * data.n,
            |piece, summaries| {
                let columns = dense[piece * TOGETHER..].iter().copied();
                let mut values = vec![0.0; data.n];
                summaries
                    .iter_mut()
                    .zip(columns)
                    .for_each(|(out, column)| *out = summary(column, &mut values));
            },
        );
        let mut summaries = vec![(0.0, 0.0); data.p() + 1];
        for (column, summary) in dense.into_iter().zip(of_dense) {
            summaries[column] = summary;
        }
        for run in runs {
            let sums = run.sums(data, &weights);
            let total: f64 = sums.iter().sum();
            for (column, sum) in run.positions.zip(sums) {
                let mean = if data.intercept { sum / total } else { 0.0 };
                summaries[column] = (mean, sum * (1.0 - mean));
            }
        }
        Self::new(weight, summaries.into_iter())
    }

    /// One over the length; 0 for a constant column.
    pub fn shrink(&self, column: usize) -> f64 {
        if self.lengths[column] > 0.0 {
            1.0 / self.lengths[column]
        } else {
            0.0
        }
    }

    /// How much of a column, scaled to length 1, may be the rounding of its values.
    pub fn rounding(&self, column: usize) -> f64 {
        ROUNDING * (1.0 + self.means[column].abs() * self.weight.sqrt() * self.shrink(column))
    }

    /// The standard deviation with divisor n.
    pub fn sd(&self, column: usize) -> f64 {
        self.lengths[column] / self.weight.sqrt()
    }

    /// The response's sum of squares.
    pub fn sst(&self) -> f64 {
        self.lengths[self.lengths.len() - 1].powi(2)
    }

    /// Writes a column weighted, centred and of length 1. `roots` are the square roots of the
    /// weights.
    pub fn fill_unit(&self, data: &Data, column: usize, roots: &[f64], out: &mut [f64]) {
        let shrink = self.shrink(column);
        data.fill(column, self.means[column], 0, out);
        out.iter_mut()
            .zip(roots)
            .for_each(|(value, root)| *value *= root * shrink);
    }

    /// A line from slopes between columns and a response that all have length 1.
    pub fn line(
        &self,
        unit_slopes: impl IntoIterator<Item = (usize, f64)>,
    ) -> super::linear::Linear {
        let response = self.means.len() - 1;
        let in_units = |(column, slope): (usize, f64)| {
            (column, slope * self.lengths[response] * self.shrink(column))
        };
        let (columns, slopes): (Vec<usize>, Vec<f64>) =
            unit_slopes.into_iter().map(in_units).unzip();
        let centres = columns.iter().map(|&column| self.means[column]).collect();
        super::linear::Linear {
            level: self.means[response],
            columns,
            centres,
            slopes,
        }
    }
}
