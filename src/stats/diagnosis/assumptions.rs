//! Tests of the errors' equal variance, normality and independence, and of the fit's form (Ramsey,
//! 1969). With weights, the residuals are √w·e.

use std::sync::Arc;

use super::serial::Serial;
use super::variance::{White, breusch_pagan, white};
use crate::diagnostic::Result;
use crate::stats::data::Data;
use crate::stats::distribution::scaled_chi_square;
use crate::stats::least_squares::covariance::{Errors, test_of_last};
use crate::stats::least_squares::diagnostics::{Influence, Test};

use crate::stats::least_squares::{Solution, shapiro_wilk};
use crate::stats::problem::Problem;
use crate::stats::summary::{mean, sd, unit_vector};

/// A test that the fit doesn't have.
pub const UNDEFINED: Test = Test {
    statistic: f64::NAN,
    p: f64::NAN,
};

/// The tests of one fit.
pub struct Assumptions {
    pub breusch_pagan: Test,
    pub white: White,
    pub jarque_bera: Test,
    pub shapiro_wilk: Test,
    /// Shapiro–Wilk takes evenly spaced rows when there are too many for it.
    pub shapiro_wilk_rows: usize,
    pub reset: Test,
    pub serial: Option<Serial>,
}

/// What a test says of its assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Stands,
    Rejected,
    Undefined,
}

impl Verdict {
    /// At a confidence level such as 0.95.
    pub fn of(test: Test, level: f64) -> Verdict {
        if test.p.is_nan() {
            Verdict::Undefined
        } else if test.p < 1.0 - level {
            Verdict::Rejected
        } else {
            Verdict::Stands
        }
    }
}

impl Assumptions {
    /// Runs every test. Robust `errors` make RESET a Wald test.
    pub fn of(
        solution: &Solution,
        data: &Data,
        influence: &Influence,
        errors: Errors,
        lags: usize,
    ) -> Result<Self> {
        let kept = data.take_columns(&solution.line.columns);
        let residuals = &influence.residuals;
        let count = data.n.min(shapiro_wilk::MOST_VALUES);
        let spaced = (0..count).map(|at| residuals[at * data.n / count]);
        let (statistic, p) = shapiro_wilk::test(spaced.collect());
        Ok(Assumptions {
            serial: Serial::of(solution, data, residuals, lags)?,
            white: white(&kept, &influence.fitted, residuals)?,
            jarque_bera: jarque_bera(residuals),
            breusch_pagan: breusch_pagan(&kept, residuals)?,
            shapiro_wilk: Test { statistic, p },
            shapiro_wilk_rows: count,
            reset: reset(&kept, solution, &influence.fitted, errors)?,
        })
    }
}

pub(super) fn auxiliary(data: Data) -> Result<Arc<Solution>> {
    Problem::new(data, Arc::default(), false)
        .least_squares()
        .cloned()
}

pub(super) fn chi_square_test(statistic: f64, df: usize) -> Test {
    if df == 0 || !statistic.is_finite() {
        return UNDEFINED;
    }
    let statistic = statistic.max(0.0);
    Test {
        statistic,
        p: scaled_chi_square(df as f64).p(statistic / df as f64),
    }
}

/// Jarque and Bera's (1980) test of the skewness and the kurtosis.
fn jarque_bera(residuals: &[f64]) -> Test {
    let n = residuals.len() as f64;
    let unit = unit_vector(residuals);
    let sum = |power: i32| unit.iter().map(|value| value.powi(power)).sum::<f64>();
    let skewness = n.sqrt() * sum(3);
    let excess = n * sum(4) - 3.0;
    chi_square_test(n / 6.0 * (skewness.powi(2) + excess.powi(2) / 4.0), 2)
}

/// Ramsey's test of the squares and cubes of the fit.
fn reset(data: &Data, solution: &Solution, fitted: &[f64], errors: Errors) -> Result<Test> {
    let centre = if data.intercept { mean(fitted) } else { 0.0 };
    let scale = sd(fitted);
    if scale <= 1e-12 * centre.abs() || data.p() + 3 >= data.n {
        return Ok(UNDEFINED);
    }
    let powers = [2, 3].map(|power| {
        fitted
            .iter()
            .map(|value| ((value - centre) / scale).powi(power))
            .collect()
    });
    let larger = data.with_more_columns(powers.into());
    let test = test_of_last(
        &*auxiliary(larger.clone())?,
        &larger,
        errors,
        data.p(),
        solution.deviance,
    )?;
    Ok(Test {
        statistic: test.f,
        p: test.p(),
    })
}
