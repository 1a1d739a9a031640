//! The covariance of the estimates, classical or robust (White, 1980; MacKinnon and White, 1985).
//!
//! The classical one is σ²(X'WX)⁻¹. A robust one is (X'WX)⁻¹ (Σ w²e² xx') (X'WX)⁻¹, with each
//! residual stretched as its kind says.

use super::{FULL_LEVERAGE, Solution, correlated, row_squares};
use crate::diagnostic::{Result, bail};
use crate::limits::CORRELATED_COLUMNS;
use crate::linalg::{
    Columns, Matrix, add_gram, axpy, dot, eigen, mirror_lower, parallel, product, zeros,
};
use crate::message::grouped;
use crate::stats::data::{Data, pieces};
use crate::stats::least_squares::long::{self, LoneLevel};
use crate::stats::least_squares::root::Root;
use crate::stats::linear::Linear;
use crate::stats::significance::{JointTest, standardised_square};

/// What is left of a sum that should cancel, as a share of its parts.
pub(super) const CANCELLED: f64 = 1e-7;
/// An eigenvalue under this share of the largest is rounding.
pub(super) const NO_VARIANCE: f64 = 1e-14;

/// The kind of standard errors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Errors {
    #[default]
    Classical,
    HC0,
    HC1,
    HC2,
    HC3,
    /// By the data's clusters, in one way or two.
    Clustered(ClusterCounts),
    /// Newey and West's.
    Hac {
        lags: usize,
    },
}

/// How many clusters all of a fit's rows have, in each way. Folds and resamples count their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClusterCounts {
    pub first: usize,
    pub second: Option<usize>,
}

impl ClusterCounts {
    pub fn fewest(self) -> usize {
        self.first.min(self.second.unwrap_or(usize::MAX))
    }
}

/// The covariance of a line's level and slopes, as a root: it is `spread · spread'`.
#[derive(Clone, Debug)]
pub struct Covariance {
    pub spread: Root,
    /// More of `blind`, for a long factor.
    pub lone_levels: Vec<LoneLevel>,
    /// The directions in which rows of leverage 1 move the estimates. Such a row's residual is
    /// always 0, so robust errors know nothing of the variance there.
    pub blind: Vec<Vec<f64>>,
    pub intercept_se: f64,
    /// Whether negative eigenvalues, which two ways of clustering can give, were set to zero.
    pub is_repaired: bool,
}

impl Errors {
    pub fn is_robust(self) -> bool {
        self != Errors::Classical
    }

    /// Whether they allow for errors that are correlated between rows.
    pub fn is_correlated(self) -> bool {
        matches!(self, Errors::Clustered(_) | Errors::Hac { .. })
    }

    /// The degrees of freedom of t and F on these rows: G − 1 for clusters, or else the `usual`.
    pub fn test_df(self, data: &Data, usual: f64) -> f64 {
        match self {
            Errors::Clustered(_) => correlated::fewest(&data.clusters()) as f64 - 1.0,
            _ => usual,
        }
    }

    /// What a row's residual is multiplied by, for the variance that the fit took out of it.
    pub fn stretch(self, leverage: f64, n: usize, df: usize) -> f64 {
        match self {
            _ if leverage > FULL_LEVERAGE => 0.0,
            Errors::Classical | Errors::HC0 | Errors::Clustered(_) | Errors::Hac { .. } => 1.0,
            Errors::HC1 => (n as f64 / df as f64).sqrt(),
            Errors::HC2 => 1.0 / (1.0 - leverage).sqrt(),
            Errors::HC3 => 1.0 / (1.0 - leverage),
        }
    }
}

impl Covariance {
    /// `None` if there are no residual degrees of freedom.
    pub fn of(solution: &Solution, data: &Data, errors: Errors) -> Result<Option<Covariance>> {
        let rank = solution.root.nrows();
        let df = data.residual_df(solution.parameters());
        if df == 0 && (data.has_dispersion() || errors.is_robust()) {
            return Ok(None);
        }
        match solution.root.bordered() {
            Some(root) if !errors.is_correlated() => {
                return long::covariance(solution, root, data, errors, df).map(Some);
            }
            Some(_) if rank > CORRELATED_COLUMNS => {
                bail!(
                    correlated_errors_of_long_factor,
                    columns = grouped(rank),
                    limit = grouped(CORRELATED_COLUMNS)
                );
            }
            _ => {}
        }
        let mut bread = zeros(rank + 1, rank + 1);
        bread[(0, 0)] = solution.level_variance().sqrt();
        bread
            .view_mut((1, 1), (rank, rank))
            .copy_from(&solution.root.to_dense());
        let intercept = Matrix::from_fn(1, rank + 1, |_, at| {
            if at == 0 {
                bread[(0, 0)]
            } else {
                -solution.mean_root[at - 1]
            }
        });
        if !errors.is_robust() {
            let sigma = solution.scale(data).dispersion.sqrt();
            return Ok(Some(Covariance {
                intercept_se: (intercept * sigma).norm(),
                spread: (bread * sigma).into(),
                lone_levels: Vec::new(),
                blind: Vec::new(),
                is_repaired: false,
            }));
        }
        let (mut covariance, lone_rows) = if errors.is_correlated() {
            let covariance =
                correlated::covariance(solution, data, errors, df, &bread, &intercept)?;
            (covariance, lone_rows(solution, data))
        } else {
            let meat = Meat::of(solution, &solution.working(data), errors, df)?;
            let covariance = Covariance {
                intercept_se: product(&intercept, &meat.root).norm(),
                spread: product(&bread, &meat.root).into(),
                lone_levels: Vec::new(),
                blind: Vec::new(),
                is_repaired: false,
            };
            (covariance, meat.lone_rows)
        };
        let lengths: Vec<f64> = row_squares(&bread).into_iter().map(f64::sqrt).collect();
        let pull = |row: &Vec<f64>| {
            let moves = &bread * nalgebra::DVector::from_column_slice(row);
            moves
                .iter()
                .zip(&lengths)
                .map(|(&size, length)| {
                    if size.abs() > CANCELLED * length {
                        size
                    } else {
                        0.0
                    }
                })
                .collect()
        };
        let moves_intercept =
            |row: &Vec<f64>| dot(intercept.as_slice(), row).abs() > CANCELLED * intercept.norm();
        if lone_rows.iter().any(moves_intercept) {
            covariance.intercept_se = f64::NAN;
        }
        covariance.blind.extend(lone_rows.iter().map(pull));
        Ok(Some(covariance))
    }

    /// Whether a combination of the level and the slopes rests on a row of leverage 1.
    fn is_blind_to(&self, weights: impl Iterator<Item = f64> + Clone) -> bool {
        self.blind.iter().any(|direction| {
            let parts = weights
                .clone()
                .zip(direction)
                .map(|(weight, size)| weight * size);
            parts.clone().sum::<f64>().abs() > CANCELLED * parts.map(f64::abs).sum::<f64>()
        })
    }

    /// Whether the estimate at a place among the level and the slopes rests on such a row.
    fn is_blind_at(&self, at: usize) -> bool {
        let lone = self
            .lone_levels
            .binary_search_by_key(&at, |level| level.position);
        lone.is_ok() || self.blind.iter().any(|direction| direction[at] != 0.0)
    }

    /// The slopes' standard errors, missing for those that rest on a row of leverage 1.
    pub fn slope_errors(&self) -> Vec<f64> {
        let is_blind = |at: usize| self.is_blind_at(at);
        let squares = self.spread.variances().into_iter().enumerate().skip(1);
        squares
            .map(|(at, square)| {
                if is_blind(at) {
                    f64::NAN
                } else {
                    square.sqrt()
                }
            })
            .collect()
    }

    /// The standard error of the line at each row.
    pub fn line_errors(&self, line: &Linear, data: &Data) -> Vec<f64> {
        if let Some(root) = self.spread.bordered() {
            return self.bordered_line_errors(root, line, data);
        }
        let block = |rows| {
            let centred = data
                .block(&line.columns, &line.centres, rows)
                .insert_column(0, 1.0);
            let error = |(row, square): (usize, f64)| {
                if self.is_blind_to((0..centred.ncols()).map(|at| centred[(row, at)])) {
                    f64::NAN
                } else {
                    square.sqrt()
                }
            };
            row_squares(&self.spread.after(&centred))
                .into_iter()
                .enumerate()
                .map(error)
                .collect::<Vec<f64>>()
        };
        data.map_blocks(self.spread.cells() / 4 + 8, block).concat()
    }

    /// Whether any restriction rests on a row of leverage 1.
    pub fn is_blind(&self, restrictions: &Matrix) -> bool {
        (0..restrictions.nrows()).any(|row| {
            let weight = |at: usize| restrictions[(row, at)];
            self.is_blind_to((0..restrictions.ncols()).map(weight))
                || self.lone_levels.iter().any(|level| level.is_in(weight))
        })
    }

    /// Wald's χ² for restrictions, each a row of weights on the level and the slopes that misses
    /// its target by a gap. `None` if their covariance is singular.
    pub fn wald(&self, restrictions: &Matrix, gaps: &[f64]) -> Option<f64> {
        standardised_square(self.spread.after(restrictions).transpose(), gaps)
    }

    /// Wald's χ² that the slopes at these positions are zero; missing if it has no covariance.
    pub fn wald_of_slopes(&self, line: &Linear, positions: &[usize]) -> f64 {
        let rows = Vec::from_iter(positions.iter().map(|at| at + 1));
        if rows.iter().any(|&at| self.is_blind_at(at)) {
            return f64::NAN;
        }
        let slopes: Vec<f64> = positions.iter().map(|&at| line.slopes[at]).collect();
        self.spread
            .standardised_square(&rows, &slopes)
            .unwrap_or(f64::NAN)
    }
}

/// The test that a fit's columns from `first` on add nothing to those before. Those
/// alone leave `deviance_without`.
pub fn test_of_last(
    solution: &Solution,
    data: &Data,
    errors: Errors,
    first: usize,
    deviance_without: f64,
) -> Result<JointTest> {
    let line = &solution.line;
    let positions =
        Vec::from_iter(line.columns.partition_point(|&column| column < first)..line.columns.len());
    let scale = solution.scale(data);
    if !errors.is_robust() {
        let extra = deviance_without - solution.deviance;
        return Ok(JointTest::partial(extra, positions.len(), scale));
    }
    let covariance = Covariance::of(solution, data, errors)?;
    Ok(JointTest::wald(
        covariance.map_or(f64::NAN, |covariance| {
            covariance.wald_of_slopes(line, &positions)
        }),
        positions.len(),
        errors.test_df(data, scale.df),
    ))
}

/// The whitened rows of leverage 1, at length 1. Only a row with no residual can be one.
fn lone_rows(solution: &Solution, data: &Data) -> Vec<Vec<f64>> {
    // A sweep spreads such a row's leverage over its levels.
    if data.absorbed().is_some() {
        return Vec::new();
    }
    let working = &solution.working(data);
    let mut residuals = solution.line.residuals(working);
    if working.is_weighted() {
        let rows = residuals.iter_mut().zip(working.root_weights());
        rows.for_each(|(residual, root)| *residual *= root);
    }
    let least = CANCELLED * (dot(&residuals, &residuals) / working.n as f64).sqrt();
    let exact = (0..working.n as u32).filter(|&row| residuals[row as usize].abs() <= least);
    let suspects = working.take_rows(exact.collect());
    if suspects.n == 0 {
        return Vec::new();
    }
    let whitened = solution.whitened(&suspects, 0..suspects.n);
    let rows = whitened.row_iter().zip(suspects.root_weights());
    rows.map(|(row, root)| Vec::from_iter(row.iter().map(|value| value * root)))
        .filter(|row| dot(row, row) > FULL_LEVERAGE)
        .collect()
}

/// The sandwich's middle, Σ ω z z', over the whitened rows z.
struct Meat {
    root: Matrix,
    /// The whitened rows of leverage 1, at length 1.
    lone_rows: Vec<Vec<f64>>,
}

impl Meat {
    fn of(solution: &Solution, data: &Data, errors: Errors, df: usize) -> Result<Meat> {
        let width = solution.root.nrows() + 1;
        let residuals = solution.line.residuals(data);
        let segments = data.segments(width);
        let parts = parallel::map(segments.len(), usize::MAX, |segment| {
            let mut sum = zeros(width, width);
            let mut lone_rows = Vec::new();
            for rows in pieces(segments[segment].clone(), 512) {
                let mut whitened = solution.whitened(data, rows.clone());
                let squares = row_squares(&whitened);
                let weights = data.weights_of(rows.clone());
                let leverage = |at: usize| squares[at] * weights[at];
                for at in (0..rows.len()).filter(|&at| leverage(at) > FULL_LEVERAGE) {
                    lone_rows.push(
                        whitened
                            .row(at)
                            .iter()
                            .map(|value| value * weights[at].sqrt())
                            .collect(),
                    );
                }
                let score = |at: usize| {
                    residuals[rows.start + at]
                        * weights[at]
                        * errors.stretch(leverage(at), data.n, df)
                };
                let scores: Vec<f64> = (0..rows.len()).map(score).collect();
                for column in 0..width {
                    whitened
                        .col_mut(column)
                        .iter_mut()
                        .zip(&scores)
                        .for_each(|(value, score)| *value *= score);
                }
                add_gram(&mut sum, &whitened);
            }
            (sum, lone_rows)
        });
        let (sums, lone_rows): (Vec<Matrix>, Vec<Vec<Vec<f64>>>) = parts.into_iter().unzip();
        let mut sum = sums
            .into_iter()
            .reduce(|total, part| total + part)
            .expect("there is always a segment");
        mirror_lower(&mut sum);
        let (values, vectors) = eigen(&sum)?;
        let mut root = zeros(width, width);
        for (at, value) in values
            .iter()
            .enumerate()
            .filter(|(_, value)| **value > NO_VARIANCE * values[width - 1])
        {
            axpy(value.sqrt(), vectors.col(at), root.col_mut(at));
        }
        Ok(Meat {
            root,
            lone_rows: lone_rows.concat(),
        })
    }
}
