//! Minimise Σ w (y − a − x'b)², by a Cholesky factor of the cross-products scaled to correlations.
//!
//! That squares the condition number, and SSE by subtraction cancels in a close fit. `quick` works
//! in doubles and measures both losses; where they are too large, `precise` does the same work in
//! double-doubles.

pub mod boxcox;
pub mod correlated;
pub mod covariance;
pub mod diagnostics;
pub mod durbin_watson;
pub mod long;
mod precise;
mod quick;
pub mod root;
pub(super) mod shapiro_wilk;

use std::ops::Range;

use super::data::Data;
use super::family::{Family, Observed};
use super::linear::Linear;
use super::moments::{Moments, Scales};
use super::significance::Scale;
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, axpy, dot, zeros};
use root::Root;

/// A column is aliased when less than this share of its length is new.
pub const ALIASED: f64 = 1e-10;
/// The factor by which doubles may magnify their rounding: about eleven digits remain.
const TOLERATED_LOSS: f64 = 1e5;
/// Reported fits with fewer products than this get every digit, since that takes no time to speak
/// of.
const ALWAYS_PRECISE: usize = 200_000;
/// A leverage this close to 1 is 1.
pub const FULL_LEVERAGE: f64 = 1.0 - 1e-10;

/// A column that is a linear function of earlier ones.
#[derive(Clone, Debug)]
pub struct Alias {
    pub column: usize,
    pub line: Linear,
    /// A row further than this from the line breaks the dependency.
    pub slack: f64,
}

/// A fit, with what inference and searches need of its factor. In another family than the Gaussian,
/// the factor is that of least squares under the working weights.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Over the columns that are not aliased.
    pub line: Linear,
    pub intercept: Option<f64>,
    pub aliases: Vec<Alias>,
    /// For least squares, SSE.
    pub deviance: f64,
    /// With θ, if it has one.
    pub family: Family,
    /// The response's sum of squares under the factor's weights.
    pub sst: f64,
    pub weight: f64,
    /// R⁻¹, where R'R is the centred X'WX: the slopes have covariance σ² R⁻¹R⁻ᵀ.
    pub root: Root,
    /// x̄'R⁻¹, which the intercept's variance needs.
    pub mean_root: Vec<f64>,
    /// Every column and the response, scaled to length 1, in rank + 1 orthonormal coordinates.
    /// Empty if a long factor was eliminated.
    pub compressed: Matrix,
    /// Whether doubles would lose too many digits on the cross-products.
    pub is_delicate: bool,
    /// Whether the residuals are no more than the rounding of the data.
    pub is_exact: bool,
}

/// Least squares on every column, in doubles where they are enough.
pub fn solve(data: &Data, moments: &Moments, is_reported: bool) -> Result<Solution> {
    let scales = moments.scales();
    let is_small = data.n * (data.p() + 1).pow(2) < ALWAYS_PRECISE;
    match (!(is_reported && is_small))
        .then(|| quick::solve(data, moments, &scales))
        .flatten()
    {
        Some(solution) => Ok(solution),
        None => crate::watch::check().and_then(|()| precise::solve(data, &scales)),
    }
}

/// Least squares on rows of which nothing is known yet.
pub fn solve_rows(data: &Data) -> Result<Solution> {
    match long::indicators(data) {
        Some(indicators) => long::solve(data, &Scales::of(data), indicators),
        None => solve(data, &Moments::of(data)?, false),
    }
}

/// Judges by the largest variance inflation factor, and by how much of SST cancels in SSE.
fn is_delicate(largest_inflation: f64, unit_slopes: &[f64], unexplained: f64) -> bool {
    !(largest_inflation <= TOLERATED_LOSS
        && 1.0 + dot(unit_slopes, unit_slopes) <= TOLERATED_LOSS * unexplained)
}

/// How much of a unit column rounding alone can leave unexplained by these unit slopes.
fn noise(scales: &Scales, column: usize, on: &[usize], unit_slopes: &[f64]) -> f64 {
    let inherited = on
        .iter()
        .zip(unit_slopes)
        .map(|(&other, slope)| (slope * scales.rounding(other)).powi(2));
    (scales.rounding(column).powi(2) + inherited.sum::<f64>()).sqrt()
}

impl Alias {
    fn new(scales: &Scales, column: usize, on: &[usize], unit_slopes: &[f64]) -> Alias {
        let tolerance = ALIASED.max(noise(scales, column, on, unit_slopes));
        let used = on
            .iter()
            .zip(unit_slopes)
            .filter(|(_, slope)| slope.abs() > tolerance.min(1e-6) / 10.0);
        let (columns, slopes): (Vec<usize>, Vec<f64>) = used
            .map(|(&other, slope)| (other, slope * scales.lengths[column] * scales.shrink(other)))
            .unzip();
        let centres = columns.iter().map(|&other| scales.means[other]).collect();
        let slack = 1e-6 * scales.sd(column) + 1e-12 * scales.means[column].abs();
        Alias {
            column,
            line: Linear {
                level: scales.means[column],
                columns,
                centres,
                slopes,
            },
            slack,
        }
    }

    /// How far each row is from the dependency.
    pub fn departures(&self, data: &Data) -> Vec<f64> {
        data.column(self.column)
            .iter()
            .zip(self.line.predict(data))
            .map(|(value, implied)| value - implied)
            .collect()
    }
}

impl Solution {
    /// k: the estimated coefficients, the intercept among them.
    pub fn parameters(&self) -> usize {
        self.line.columns.len() + usize::from(self.intercept.is_some())
    }

    /// The same fit, with column j called `numbers[j]`.
    pub fn renumbered(mut self, numbers: &[usize]) -> Solution {
        self.line = self.line.renumbered(numbers);
        for alias in &mut self.aliases {
            alias.column = numbers[alias.column];
            alias.line = std::mem::take(&mut alias.line).renumbered(numbers);
        }
        self
    }

    /// The variance of the level over σ².
    pub fn level_variance(&self) -> f64 {
        if self.intercept.is_some() {
            1.0 / self.weight
        } else {
            0.0
        }
    }

    /// Some rows in coordinates where the weighted columns are orthonormal, the intercept's first.
    fn whitened(&self, data: &Data, rows: Range<usize>) -> Matrix {
        let centred = data.block(&self.line.columns, &self.line.centres, rows.clone());
        let slopes = self.root.after(&centred);
        let mut whitened = zeros(rows.len(), slopes.ncols() + 1);
        whitened.col_mut(0).fill(self.level_variance().sqrt());
        whitened.as_mut_slice()[rows.len()..].copy_from_slice(slopes.as_slice());
        whitened
    }

    /// The least-squares problem that has this fit: the working response and weights.
    pub fn working(&self, data: &Data) -> Data {
        if data.family.is_gaussian() {
            return data.clone();
        }
        let links = self.line.links(data);
        let weights = data.weights();
        let observed = Observed {
            values: &data.response(),
            weights: &weights,
        };
        let mut scores = vec![0.0; data.n];
        self.family
            .derivatives(observed, &links, &mut scores, &mut vec![0.0; data.n]);
        let working = data.reweighted(self.family.information(&weights, &links));
        let rows = self
            .line
            .predict(data)
            .into_iter()
            .zip(scores)
            .zip(working.weights());
        working
            .with_response(
                rows.map(|((fit, score), weight)| fit + score / weight)
                    .collect(),
            )
            .swept_again()
    }

    /// Each row's Pearson residual, times the root of its weight.
    pub fn pearson_residuals(&self, data: &Data) -> Vec<f64> {
        let rows = data
            .observed()
            .into_iter()
            .zip(self.line.links(data))
            .zip(data.root_weights());
        rows.map(|((y, link), root)| root * self.family.pearson_residual(y, link))
            .collect()
    }

    /// The dispersion that its tests rest on: σ², Pearson's estimate, or 1.
    pub fn scale(&self, data: &Data) -> Scale {
        let df = data.residual_df(self.parameters());
        if data.family.is_gaussian() {
            Scale::estimated(self.deviance, df)
        } else if data.has_dispersion() {
            let residuals = self.pearson_residuals(data);
            Scale::estimated(dot(&residuals, &residuals), df)
        } else {
            Scale::KNOWN
        }
    }

    /// The diagonal of the hat matrix.
    pub fn leverages(&self, data: &Data) -> Vec<f64> {
        let data = &self.working(data);
        let of_slopes = self
            .root
            .bordered()
            .map(|root| root.row_variances(&self.line, data));
        let block = |rows: Range<usize>| {
            let squares = match &of_slopes {
                Some(squares) => Vec::from_iter(
                    squares[rows.clone()]
                        .iter()
                        .map(|square| square + self.level_variance()),
                ),
                None => row_squares(&self.whitened(data, rows.clone())),
            };
            let leverages = squares
                .iter()
                .zip(data.weights_of(rows))
                .map(|(square, weight)| square * weight);
            leverages
                .map(|leverage| {
                    if leverage > FULL_LEVERAGE {
                        1.0
                    } else {
                        leverage
                    }
                })
                .collect::<Vec<f64>>()
        };
        data.map_blocks(self.root.cells() / 4 + 8, block).concat()
    }

    /// The sum of squared leave-one-out errors.
    pub fn press(&self, data: &Data) -> f64 {
        press(
            &self.line.residuals(data),
            &self.leverages(data),
            &data.weights(),
        )
    }
}

/// Σ w (e/(1 − h))²
pub fn press(residuals: &[f64], leverages: &[f64], weights: &[f64]) -> f64 {
    let term = |((e, &h), w): ((&f64, &f64), &f64)| {
        if h > FULL_LEVERAGE {
            f64::INFINITY
        } else {
            w * (e / (1.0 - h)).powi(2)
        }
    };
    residuals.iter().zip(leverages).zip(weights).map(term).sum()
}

/// The squared length of each row.
pub fn row_squares(matrix: &Matrix) -> Vec<f64> {
    let mut sums = vec![0.0; matrix.nrows()];
    let mut squares = vec![0.0; matrix.nrows()];
    for column in 0..matrix.ncols() {
        squares
            .iter_mut()
            .zip(matrix.col(column))
            .for_each(|(square, value)| *square = value * value);
        axpy(1.0, &squares, &mut sums);
    }
    sums
}
