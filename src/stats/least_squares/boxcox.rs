//! The power λ for which (y^λ − 1)/λ is best fitted, by profile likelihood (Box and Cox, 1964).
//!
//! With y over its geometric mean the Jacobian is 1, and the profile is −n/2 · log SSE(λ).

use std::ops::Range;

use super::Solution;
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, dot, parallel, vectorised};
use crate::stats::data::Data;
use crate::stats::distribution::{root_between, scaled_chi_square};
use crate::stats::linear::add_up;
use crate::stats::summary::mean;
use crate::watch;

/// λ is sought from −`REACH` to `REACH`.
pub const REACH: f64 = 5.0;
const GRID_STEPS: usize = 20;
const CURVE_POINTS: usize = 41;

/// The best power, with its interval and the profile around it.
pub struct BoxCox {
    pub lambda: f64,
    /// An end is missing when the interval runs past ±`REACH`.
    pub interval: (f64, f64),
    /// The log-likelihood at the interval's ends, with the maximum at 0.
    pub cutoff: f64,
    /// Values of λ, each with its log-likelihood.
    pub curve: Vec<(f64, f64)>,
}

/// The powers that are easy to interpret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsualPower {
    Identity,
    Log,
    Root,
    Reciprocal,
    Square,
}

impl UsualPower {
    /// Its exponent; the logarithm is the limit at 0.
    pub fn lambda(self) -> f64 {
        match self {
            Self::Identity => 1.0,
            Self::Log => 0.0,
            Self::Root => 0.5,
            Self::Reciprocal => -1.0,
            Self::Square => 2.0,
        }
    }
}

impl BoxCox {
    /// The plainest of the usual powers in the interval.
    pub fn usual_power(&self) -> Option<UsualPower> {
        use UsualPower::{Identity, Log, Reciprocal, Root, Square};
        let (low, high) = self.interval;
        let interval = low.max(-REACH)..=high.min(REACH);
        [Identity, Log, Root, Reciprocal, Square]
            .into_iter()
            .find(|power| interval.contains(&power.lambda()))
    }
}

/// A point of the profile.
struct Point {
    lambda: f64,
    loglik: f64,
}

/// The response must be positive.
pub fn profile(solution: &Solution, data: &Data, level: f64) -> Result<BoxCox> {
    let logs: Vec<f64> = data.response().iter().map(|y| y.ln()).collect();
    let centre = mean(&logs);
    let logliks = |lambdas: &[f64]| {
        let powers = |rows: Range<usize>, which: Range<usize>| {
            let power = |log: f64, lambda: f64| {
                if lambda == 0.0 {
                    log
                } else {
                    (lambda * log).exp_m1() / lambda
                }
            };
            Matrix::from_fn(rows.len(), which.len(), |row, at| {
                power(logs[rows.start + row] - centre, lambdas[which.start + at])
            })
        };
        let squares = residual_squares(solution, data, lambdas.len(), powers);
        lambdas
            .iter()
            .zip(squares)
            .map(|(&lambda, sse)| Point {
                lambda,
                loglik: -0.5 * data.n as f64 * sse.ln(),
            })
            .collect::<Vec<_>>()
    };
    let loglik = |lambda: f64| logliks(&[lambda])[0].loglik;
    let step = 2.0 * REACH / GRID_STEPS as f64;
    let grid = logliks(&Vec::from_iter(
        (0..=GRID_STEPS).map(|at| at as f64 * step - REACH),
    ));
    let best = grid
        .iter()
        .filter(|point| !point.loglik.is_nan())
        .max_by(|a, b| a.loglik.total_cmp(&b.loglik))
        .map_or(1.0, |best| best.lambda);
    let slope = |lambda: f64| {
        let sides = logliks(&[lambda - 1e-4, lambda + 1e-4]);
        sides[1].loglik - sides[0].loglik
    };
    let left = (best - step).max(-REACH);
    let right = (best + step).min(REACH);
    let lambda = if slope(left) > 0.0 && slope(right) < 0.0 {
        root_between(slope, left, right, 1e-8)
    } else {
        best
    };
    let peak = loglik(lambda);
    let cutoff = -scaled_chi_square(1.0).quantile(level) / 2.0;
    let end = |outside: Option<&Point>| {
        outside.map_or(f64::NAN, |point| {
            root_between(|x| loglik(x) - peak - cutoff, point.lambda, lambda, 1e-9)
        })
    };
    let outside = || grid.iter().filter(|point| point.loglik - peak < cutoff);
    let low = end(outside().rfind(|point| point.lambda < lambda));
    let high = end(outside().find(|point| point.lambda > lambda));
    let from = (3.0 * low - 2.0 * lambda).max(-REACH);
    let to = (3.0 * high - 2.0 * lambda).min(REACH);
    let curve =
        (0..CURVE_POINTS).map(|at| from + (to - from) * at as f64 / (CURVE_POINTS - 1) as f64);
    let curve = logliks(&Vec::from_iter(curve))
        .into_iter()
        .map(|point| (point.lambda, point.loglik - peak))
        .collect();
    watch::check()?;
    Ok(BoxCox {
        lambda,
        interval: (low, high),
        cutoff,
        curve,
    })
}

/// The SSE of `count` other responses on the same columns, in one pass.
fn residual_squares(
    solution: &Solution,
    data: &Data,
    count: usize,
    responses: impl Fn(Range<usize>, Range<usize>) -> Matrix + Sync + Send,
) -> Vec<f64> {
    let line = &solution.line;
    let rank = solution.line.columns.len();
    let whole = |at: usize| {
        let mut weighted = data.weights();
        let values = responses(0..data.n, at..at + 1);
        weighted
            .iter_mut()
            .zip(&values)
            .for_each(|(weight, value)| *weight *= value);
        let totals = vec![weighted.iter().sum(), dot(&weighted, values.col(0))];
        [line.products(data, &weighted), totals].concat()
    };
    let block = |rows: Range<usize>| {
        if watch::is_interrupted() {
            return Vec::new();
        }
        let responses = responses(rows.clone(), 0..count);
        let weights = data.weights_of(rows.clone());
        let centred = data.block(&line.columns, &line.centres, rows);
        let mut sums = Vec::new();
        for values in (0..count).map(|at| responses.col(at)) {
            let weighted: Vec<f64> = values
                .iter()
                .zip(&weights)
                .map(|(value, weight)| value * weight)
                .collect();
            vectorised!(for at in 0..rank {
                sums.push(dot(centred.col(at), &weighted));
            });
            sums.extend([dot(values, &weights), dot(&weighted, values)]);
        }
        sums
    };
    let sse = |sums: &[f64]| {
        let along = solution.root.transposed_times(&sums[..rank]);
        let explained: f64 = along.iter().map(|part| part.powi(2)).sum();
        (sums[rank + 1] - sums[rank].powi(2) * solution.level_variance() - explained)
            .max(1e-16 * sums[rank + 1])
    };
    if solution.root.bordered().is_some() {
        return parallel::map(count, 40 * data.n, |at| sse(&whole(at)));
    }
    add_up(
        data.map_blocks(count * (4 * rank + 40), block),
        count * (rank + 2),
    )
    .chunks(rank + 2)
    .map(sse)
    .collect()
}
