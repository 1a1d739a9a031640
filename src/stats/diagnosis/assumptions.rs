//! Tests of the errors' equal variance (Breusch and Pagan, 1979; Koenker, 1981), normality and
//! independence, and of the fit's form (Ramsey, 1969). With weights, the residuals are √w·e.

use std::sync::Arc;

use crate::diagnostic::Result;
use crate::stats::data::Data;
use crate::stats::distribution::scaled_chi_square;
use crate::stats::least_squares::covariance::{Errors, test_of_last};
use crate::stats::least_squares::diagnostics::{Influence, Test};
use crate::stats::least_squares::durbin_watson::{self, DurbinWatson};
use crate::stats::least_squares::{Solution, shapiro_wilk};
use crate::stats::problem::Problem;
use crate::stats::serial;
use crate::stats::summary::{mean, sd};

const UNDEFINED: Test = Test {
    statistic: f64::NAN,
    p: f64::NAN,
};

/// The tests of one fit.
pub struct Assumptions {
    pub breusch_pagan: Test,
    pub shapiro_wilk: Test,
    /// Shapiro–Wilk takes evenly spaced rows when there are too many for it.
    pub shapiro_wilk_rows: usize,
    pub reset: Test,
    pub durbin_watson: DurbinWatson,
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
    ) -> Result<Self> {
        let kept = data.take_columns(&solution.line.columns);
        let residuals = &influence.residuals;
        let count = data.n.min(shapiro_wilk::MOST_VALUES);
        let spaced = (0..count).map(|at| residuals[at * data.n / count]);
        let (statistic, p) = shapiro_wilk::test(spaced.collect());
        Ok(Assumptions {
            durbin_watson: durbin_watson::test(
                solution,
                &serial::sorted_by_time(data),
                &serial::in_time_order(data, residuals),
            )?,
            breusch_pagan: breusch_pagan(&kept, residuals)?,
            shapiro_wilk: Test { statistic, p },
            shapiro_wilk_rows: count,
            reset: reset(&kept, solution, &influence.fitted, errors)?,
        })
    }
}

fn auxiliary(data: Data) -> Result<Arc<Solution>> {
    Problem::new(data, Arc::default(), false)
        .least_squares()
        .cloned()
}

/// Koenker's form: n R² of the squared residuals on the predictors.
fn breusch_pagan(data: &Data, residuals: &[f64]) -> Result<Test> {
    let scale = sd(residuals);
    let mut squares = data
        .with_weights(None)
        .with_response(residuals.iter().map(|e| (e / scale).powi(2)).collect());
    squares.intercept = true;
    let fit = auxiliary(squares)?;
    let df = fit.line.columns.len() as f64;
    let statistic = data.n as f64 * (1.0 - fit.deviance / fit.sst);
    Ok(if df == 0.0 {
        UNDEFINED
    } else {
        Test {
            statistic,
            p: scaled_chi_square(df).p(statistic / df),
        }
    })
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
