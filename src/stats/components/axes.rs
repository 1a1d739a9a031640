//! The standardised columns on their principal axes, where both methods have a diagonal problem.

use super::Kind;
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, Svd, axpy, dot, orthogonalise, product, svd, zeros};
use crate::stats::least_squares::ALIASED;
use crate::stats::linear::Fits;
use crate::stats::problem::Problem;
use crate::stats::projection::compress;
use crate::watch;

/// A covariance of unit vectors under this is rounding.
const NO_COVARIANCE: f64 = 1e-15;
/// Loadings this close in size are tied, so that rounding doesn't decide a sign.
const TIED: f64 = 1e-8;

/// X = U S V', for the columns that vary, each of length 1.
pub struct Axes<'a> {
    problem: &'a Problem,
    pub columns: Vec<usize>,
    /// S, descending, as far as the rank.
    spreads: Vec<f64>,
    /// V, with each axis's largest entry positive.
    directions: Matrix,
    /// U'y, for y of length 1.
    response: Vec<f64>,
    /// The share of SST that least squares leaves.
    beyond: f64,
}

/// The first components, in the coordinates of the axes.
pub struct Sequence {
    /// A column for each number of components, from 0.
    slopes: Matrix,
    loadings: Matrix,
    /// Each component's share of the columns' variance.
    pub explained: Vec<f64>,
    /// The share of SST that each number of components leaves, from 0.
    pub unexplained: Vec<f64>,
}

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

fn unit(mut vector: Vec<f64>) -> Vec<f64> {
    let shrink = 1.0 / length(&vector);
    vector.iter_mut().for_each(|value| *value *= shrink);
    vector
}

/// The sign of the first of the largest entries.
fn leading_sign(vector: &[f64]) -> f64 {
    let largest = vector.iter().map(|value| value.abs()).fold(0.0, f64::max);
    let leader = vector.iter().find(|value| value.abs() >= largest - TIED);
    leader.map_or(1.0, |value| value.signum())
}

impl<'a> Axes<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self> {
        let data = &problem.data;
        let scales = problem.scales()?;
        let columns = Vec::from_iter((0..data.p()).filter(|&column| scales.lengths[column] > 0.0));
        let units = compress(problem)?;
        let Svd {
            left,
            mut values,
            mut right,
        } = svd(&units.select_columns(&columns))?;
        let is_real = |&axis: &usize| {
            let parts = right.col(axis).iter().zip(&columns);
            let rounding = parts.map(|(part, &column)| (part * scales.rounding(column)).powi(2));
            values[axis] > ALIASED.max(rounding.sum::<f64>().sqrt())
        };
        let room = data.residual_df(usize::from(data.intercept));
        let rank = (0..values.len().min(room)).take_while(is_real).count();
        values.truncate(rank);
        let mut rest = units.col(data.p()).to_vec();
        let mut response = Vec::with_capacity(rank);
        for axis in 0..rank {
            let along = dot(left.col(axis), &rest);
            axpy(-along, left.col(axis), &mut rest);
            let sign = leading_sign(right.col(axis));
            right
                .col_mut(axis)
                .iter_mut()
                .for_each(|part| *part *= sign);
            response.push(sign * along);
        }
        Ok(Axes {
            problem,
            columns,
            spreads: values,
            directions: right.columns(0, rank).into_owned(),
            response,
            beyond: dot(&rest, &rest),
        })
    }

    /// The most components that there are.
    pub fn rank(&self) -> usize {
        self.spreads.len()
    }

    /// S times a vector.
    fn stretched(&self, vector: &[f64]) -> Vec<f64> {
        let pairs = vector.iter().zip(&self.spreads);
        pairs.map(|(value, spread)| value * spread).collect()
    }

    /// The unit weights of the component after those in `earlier`, which lie end to end.
    fn next_weights(&self, kind: Kind, earlier: &[f64], residuals: &[f64]) -> Vec<f64> {
        let rank = self.rank();
        let mut weights = vec![0.0; rank];
        if kind == Kind::Principal {
            weights[earlier.len() / rank] = 1.0;
            return weights;
        }
        let mut covariances = self.stretched(residuals);
        orthogonalise(earlier, &mut covariances);
        if length(&covariances) > NO_COVARIANCE {
            return unit(covariances);
        }
        // The fit is least squares already and stays so. The axis that is least used goes next.
        let used = |axis: usize| -> f64 {
            let parts = earlier.chunks(rank).map(|weights| weights[axis].powi(2));
            parts.sum()
        };
        weights[crate::stats::first_least((0..rank).map(used)).unwrap_or(0)] = 1.0;
        orthogonalise(earlier, &mut weights);
        unit(weights)
    }

    /// The first `count` components, or all if there are fewer.
    pub fn sequence(&self, kind: Kind, count: usize) -> Result<Sequence> {
        let rank = self.rank();
        let count = count.min(rank);
        let mut residuals = self.response.clone();
        let mut sequence = Sequence {
            slopes: zeros(rank, count + 1),
            loadings: zeros(rank, count),
            explained: Vec::new(),
            unexplained: vec![self.beyond + dot(&residuals, &residuals)],
        };
        let mut all_weights = Vec::new();
        let mut all_scores = Vec::new();
        let mut fitted = vec![0.0; rank];
        for at in 0..count {
            watch::check()?;
            let weights = self.next_weights(kind, &all_weights, &residuals);
            let mut scores = self.stretched(&weights);
            if kind == Kind::Partial {
                orthogonalise(&all_scores, &mut scores);
            }
            let size = length(&scores);
            let scores = unit(scores);
            let along = dot(&scores, &residuals);
            axpy(-along, &scores, &mut residuals);
            axpy(along, &scores, &mut fitted);
            for (axis, spread) in self.spreads.iter().enumerate() {
                sequence.slopes[(axis, at + 1)] = fitted[axis] / spread;
            }
            let shared = self.stretched(&scores);
            axpy(1.0 / size, &shared, sequence.loadings.col_mut(at));
            let explained = dot(&shared, &shared) / self.columns.len() as f64;
            sequence.explained.push(explained);
            let unexplained = self.beyond + dot(&residuals, &residuals);
            sequence.unexplained.push(unexplained);
            all_weights.extend(weights);
            all_scores.extend(scores);
        }
        Ok(sequence)
    }

    /// The fits with these numbers of components. Past the sequence's end, its last fit stands.
    pub fn fits(&self, sequence: &Sequence, counts: &[usize]) -> Result<Fits> {
        let scales = self.problem.scales()?;
        let response = self.problem.data.p();
        let last = sequence.explained.len();
        let counts = Vec::from_iter(counts.iter().map(|&count| count.min(last)));
        let mut slopes = self.on_columns(&sequence.slopes.select_columns(&counts));
        for fit in 0..counts.len() {
            for (slope, &column) in slopes.col_mut(fit).iter_mut().zip(&self.columns) {
                *slope *= scales.lengths[response] * scales.shrink(column);
            }
        }
        Ok(Fits {
            levels: vec![scales.means[response]; counts.len()],
            columns: self.columns.clone(),
            centres: self.columns.iter().map(|&at| scales.means[at]).collect(),
            slopes,
        })
    }

    /// The first `count` components' loadings, with a row for each column that varies.
    pub fn loadings(&self, sequence: &Sequence, count: usize) -> Matrix {
        self.on_columns(&sequence.loadings.columns(0, count).into_owned())
    }

    fn on_columns(&self, on_axes: &Matrix) -> Matrix {
        match on_axes.is_empty() {
            true => zeros(self.columns.len(), on_axes.ncols()),
            false => product(&self.directions, on_axes),
        }
    }
}
