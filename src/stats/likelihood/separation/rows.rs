//! The rows as walls of a cone, in coordinates where the columns are orthonormal.

use crate::diagnostic::Result;
use crate::linalg::{Columns, dot};
use crate::stats::data::Data;
use crate::stats::least_squares::{self, Solution};
use crate::stats::linear::Linear;
use crate::stats::moments::{Moments, ROUNDING};

/// A row's length has no bearing on separation, so each is shrunk until no outlier sets the scale.
pub struct Rows<'a> {
    data: &'a Data,
    sides: Vec<f64>,
    shrinks: Vec<f64>,
    factor: Solution,
}

/// 1/(1 + d²), for each row's distance d from a typical row, in typical distances.
fn taming_weights(data: &Data) -> Vec<f64> {
    const SAMPLE: usize = 255;
    let median = |mut values: Vec<f64>| {
        values.sort_unstable_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let step = data.n.div_ceil(SAMPLE).max(1);
    let sample = data.take_rows((0..data.n as u32).step_by(step).collect());
    let mut squares = vec![1.0; data.n];
    let mut gaps = vec![0.0; data.n];
    for column in 0..data.p() {
        let values = sample.column(column);
        let centre = median(values.clone()).filter(|_| data.intercept);
        let centre = centre.unwrap_or(0.0);
        let distances = values.iter().map(|value| (value - centre).abs());
        let distances = distances.filter(|&distance| distance > ROUNDING * centre.abs());
        if let Some(spread) = median(distances.collect()) {
            data.fill(column, centre, 0, &mut gaps);
            for (square, gap) in squares.iter_mut().zip(&gaps) {
                *square += (gap / spread).powi(2);
            }
        }
    }
    squares.into_iter().map(f64::recip).collect()
}

impl<'a> Rows<'a> {
    /// `sides` has each row's `Family::side`.
    pub fn new(data: &'a Data, sides: Vec<f64>) -> Result<Self> {
        let tamed = data.reweighted(taming_weights(data));
        Ok(Rows {
            factor: least_squares::solve(&tamed, &Moments::of(&tamed)?, false)?,
            shrinks: tamed.root_weights(),
            data,
            sides,
        })
    }

    pub fn has_aliases(&self) -> bool {
        !self.factor.aliases.is_empty()
    }

    /// How far the rounding of the columns can turn a wall.
    pub fn noise(&self) -> f64 {
        let Solution {
            line, root, weight, ..
        } = &self.factor;
        let sizes = line.columns.iter().map(|&column| {
            let values = self.data.column(column).into_iter().zip(&self.shrinks);
            let squares = values.map(|(value, shrink)| (value * shrink).powi(2));
            squares.sum::<f64>()
        });
        let inflations = dot(&Vec::from_iter(sizes), &root.variances());
        ROUNDING * (weight * self.factor.level_variance() + inflations).sqrt()
    }

    /// The sum of the rows, each turned to its side.
    pub fn total(&self) -> Vec<f64> {
        let Solution { line, root, .. } = &self.factor;
        let signed = Vec::from_iter(self.sides.iter().zip(&self.shrinks).map(|(a, b)| a * b));
        let mut values = vec![0.0; self.data.n];
        let sums = line
            .columns
            .iter()
            .zip(&line.centres)
            .map(|(&at, &centre)| {
                self.data.fill(at, centre, 0, &mut values);
                dot(&values, &signed)
            });
        let sums = Vec::from_iter(sums);
        let level = signed.iter().sum::<f64>() * self.factor.level_variance().sqrt();
        let slopes = root.transposed_times(&sums);
        std::iter::once(level).chain(slopes).collect()
    }

    /// A point as a function of the columns.
    pub fn line(&self, point: &[f64]) -> Linear {
        let mut line = self.factor.line.clone();
        line.level = point[0] * self.factor.level_variance().sqrt();
        line.slopes = self.factor.root.times(&point[1..]);
        line
    }

    /// The unit normals of the rows that a point has furthest on their wrong side.
    pub fn most_crossed(&self, point: &[f64]) -> Vec<Vec<f64>> {
        let links = self.line(point).predict(self.data);
        // A row without a side is a wall both ways.
        let facing = |row: usize| match self.sides[row] {
            0.0 => -links[row].signum(),
            side => side,
        };
        let margin = |row: usize| facing(row) * links[row] * self.shrinks[row];
        let margins = (0..self.data.n).map(|row| (margin(row), row as u32));
        let mut crossed = Vec::from_iter(margins.filter(|&(margin, _)| margin < 0.0));
        crossed.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
        // Copies of one row would crowd out the others.
        crossed.dedup_by_key(|(margin, _)| *margin);
        let worst = crossed.into_iter().take(2 * point.len() + 64);
        let mut worst = Vec::from_iter(worst.map(|(_, row)| row));
        worst.sort_unstable();
        if worst.is_empty() {
            return Vec::new();
        }
        let Solution { line, root, .. } = &self.factor;
        let taken = self.data.take_rows(worst.clone());
        let centred = taken.block(&line.columns, &line.centres, 0..taken.n);
        let whitened = root
            .after(&centred)
            .insert_column(0, self.factor.level_variance().sqrt())
            .transpose();
        let normal = |(at, &row): (usize, &u32)| {
            let values = whitened.col(at);
            let scale = facing(row as usize) / dot(values, values).sqrt();
            values.iter().map(|value| value * scale).collect()
        };
        worst.iter().enumerate().map(normal).collect()
    }
}
