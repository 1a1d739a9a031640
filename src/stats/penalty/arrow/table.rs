//! A least-squares loss as its part within the levels, and a square for each level's mean.

use std::ops::Range;

use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, add_gram, axpy, dot, mirror_lower, parallel, product, zeros};
use crate::stats::data::{Data, pieces};
use crate::stats::linear::Linear;
use crate::stats::long_design::{Groups, LongDesign};
use crate::stats::moments::Scales;
use crate::watch;

/// Rows, or levels, in one matrix product.
const TOGETHER: usize = 512;

/// Standardised coefficients. The dummies are scaled but not centred.
#[derive(Clone)]
pub struct Point {
    /// The intercept, and then each dense column's.
    pub dense: Vec<f64>,
    pub levels: Vec<f64>,
}

/// What is known of one level.
#[derive(Clone, Copy)]
pub struct Level {
    pub weight: f64,
    /// One over its dummy's standard deviation; 0 if it has no dummy that varies.
    pub scale: f64,
    /// The response's mean.
    pub response: f64,
}

impl Level {
    /// The loss's curvature in its coefficient.
    pub fn curvature(&self) -> f64 {
        self.weight * self.scale * self.scale
    }
}

/// All that a penalty needs of the rows. Weights are shares of the prior weights' sum, and the
/// dense columns are standardised and follow a column of ones.
#[derive(Clone)]
pub struct Table {
    pub(super) design: LongDesign,
    pub(super) levels: Vec<Level>,
    /// The dense columns' means, one column for each level.
    pub(super) means: Matrix,
    /// Their cross-products about those means, with the response last.
    within: Matrix,
    /// Of the dense columns, and last of the response.
    centres: Vec<f64>,
    multipliers: Vec<f64>,
    pub(super) weight: f64,
}

impl Table {
    /// The rows of `data` under their weights, with the columns standardised by `scales`.
    pub fn new(data: &Data, design: LongDesign, scales: &Scales) -> Result<Self> {
        let multiplier = |column: usize| scales.shrink(column) * scales.weight.sqrt();
        let columns = [design.dense.as_slice(), &[data.p()]].concat();
        let groups = Groups::new(data, &design.block);
        let centres = Vec::from_iter(columns.iter().map(|&column| scales.means[column]));
        let mut multipliers = Vec::from_iter(design.dense.iter().map(|&column| multiplier(column)));
        multipliers.push(1.0);
        let by_column = parallel::map(columns.len(), 4 * data.n, |at| {
            let values = data.block(&columns[at..=at], &centres[at..], 0..data.n);
            groups.means(values.col(0))
        });

        let width = columns.len();
        let segments = data.segments(width);
        let parts = parallel::try_map(segments.len(), data.n * width, |segment| {
            let mut sum = zeros(width, width);
            for rows in pieces(segments[segment].clone(), TOGETHER) {
                watch::check()?;
                let mut block = data.block(&columns, &centres, rows.clone());
                let weights = groups.weights[rows.clone()].iter();
                let roots = Vec::from_iter(weights.map(|weight| (weight / scales.weight).sqrt()));
                for (at, means) in by_column.iter().enumerate() {
                    let cells = block.col_mut(at).iter_mut().zip(&roots);
                    for ((value, root), &level) in cells.zip(&groups.levels[rows.clone()]) {
                        *value = (*value - means[level]) * root * multipliers[at];
                    }
                }
                add_gram(&mut sum, &block);
            }
            Ok(sum)
        })?;
        let mut within = (parts.into_iter()).fold(zeros(width, width), |sum, part| sum + part);
        mirror_lower(&mut within);

        let level = |(at, total): (usize, &f64)| Level {
            weight: total / scales.weight,
            scale: design.column_of(at).map_or(0.0, multiplier),
            response: by_column[width - 1][at],
        };
        let mean = |row: usize, level: usize| match row.checked_sub(1) {
            Some(at) => by_column[at][level] * multipliers[at],
            None => 1.0,
        };
        Ok(Self {
            levels: groups.totals.iter().enumerate().map(level).collect(),
            means: Matrix::from_fn(width, groups.totals.len(), mean),
            within: within.insert_row(0, 0.0).insert_column(0, 0.0),
            design,
            centres,
            multipliers,
            weight: scales.weight,
        })
    }

    /// The same columns, under other weights or with another response.
    pub fn of(&self, data: &Data, scales: &Scales) -> Result<Self> {
        Self::new(data, self.design.clone(), scales)
    }

    /// The number of dense coefficients, the intercept among them.
    pub(super) fn width(&self) -> usize {
        self.means.nrows()
    }

    /// Whether the dense coefficient at this place has a column that varies.
    pub(super) fn varies(&self, at: usize) -> bool {
        at == 0 || self.multipliers[at - 1] > 0.0
    }

    /// The Hessian of the loss within the levels.
    pub(super) fn within(&self) -> Matrix {
        let width = self.width();
        self.within.view((0, 0), (width, width)).into_owned()
    }

    /// The negative gradient of the loss within the levels.
    pub(super) fn gradient_within(&self, dense: &[f64]) -> Vec<f64> {
        let mut gradient = self.within.col(self.width())[..self.width()].to_vec();
        for (at, slope) in dense.iter().enumerate() {
            axpy(-slope, &self.within.col(at)[..dense.len()], &mut gradient);
        }
        gradient
    }

    /// Σ amount · mm' over the levels' means m. A level whose amount is 0 costs nothing.
    pub(super) fn between(&self, amount: impl Fn(usize, &Level) -> f64) -> Matrix {
        let width = self.width();
        let amounts = (self.levels.iter().enumerate()).map(|(at, level)| (at, amount(at, level)));
        let amounts = Vec::from_iter(amounts.filter(|&(_, amount)| amount != 0.0));
        let mut sum = zeros(width, width);
        for chunk in amounts.chunks(TOGETHER) {
            let means = Vec::from_iter(chunk.iter().map(|&(at, _)| self.means.col(at)));
            let mut left = Matrix::from_vec(width, chunk.len(), means.concat());
            let right = left.transpose();
            for (at, (_, amount)) in chunk.iter().enumerate() {
                (left.col_mut(at).iter_mut()).for_each(|value| *value *= amount);
            }
            sum += product(&left, &right);
        }
        sum
    }

    /// A level's mean residual.
    pub(super) fn gap(&self, point: &Point, at: usize) -> f64 {
        let level = &self.levels[at];
        level.response - dot(self.means.col(at), &point.dense) - level.scale * point.levels[at]
    }

    /// Twice the loss.
    pub(super) fn mean_square(&self, point: &Point) -> f64 {
        let response = self.within.col(self.width());
        let explained = dot(&point.dense, &response[..self.width()])
            + dot(&point.dense, &self.gradient_within(&point.dense));
        let square = |(at, level): (usize, &Level)| level.weight * self.gap(point, at).powi(2);
        let between: f64 = self.levels.iter().enumerate().map(square).sum();
        (response[self.width()] - explained).max(0.0) + between
    }

    /// Some rows of the dense columns.
    pub(super) fn rows(&self, data: &Data, rows: Range<usize>) -> Matrix {
        let mut block = data.block(&self.design.dense, &self.centres, rows);
        for (mut column, &multiplier) in block.column_iter_mut().zip(&self.multipliers) {
            column *= multiplier;
        }
        block.insert_column(0, 1.0)
    }

    /// Puts a point's slopes in the order of the design's columns.
    pub(super) fn write(&self, point: &Point, slopes: &mut [f64]) {
        let block = &self.design.block;
        slopes[block.columns.clone()].copy_from_slice(&point.levels[block.first_level..]);
        for (&column, &slope) in self.design.dense.iter().zip(&point.dense[1..]) {
            slopes[column] = slope;
        }
    }

    /// A line's standardised coefficients.
    pub(super) fn point(&self, line: &Linear, scales: &Scales) -> Point {
        let mut centres = scales.means[..scales.means.len() - 1].to_vec();
        centres[self.design.block.columns.clone()].fill(0.0);
        let line = line.about(&centres);
        let slope = |column: usize| line.slopes[column] * scales.sd(column);
        let mut dense = vec![line.level - self.centres[self.width() - 1]];
        dense.extend(self.design.dense.iter().map(|&column| slope(column)));
        let levels = (0..self.levels.len()).map(|at| self.design.column_of(at).map_or(0.0, slope));
        Point {
            dense,
            levels: levels.collect(),
        }
    }

    /// Each row's value at a point, without any offset.
    pub(super) fn predict(&self, data: &Data, point: &Point) -> Vec<f64> {
        let count = self.design.dense.len();
        let slopes = point.dense[1..].iter().zip(&self.multipliers);
        let dense = Linear {
            level: self.centres[count] + point.dense[0],
            columns: self.design.dense.clone(),
            centres: self.centres[..count].to_vec(),
            slopes: slopes.map(|(slope, by)| slope * by).collect(),
        };
        let mut values = dense.predict(data);
        for (value, level) in values.iter_mut().zip(self.design.block.levels.of(data)) {
            *value += self.levels[level].scale * point.levels[level];
        }
        values
    }
}
