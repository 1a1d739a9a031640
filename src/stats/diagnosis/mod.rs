//! Whether a fit can be trusted: its collinearity, its assumptions and its rows.

pub mod assumptions;
pub mod calibration;
pub mod classes;
pub mod collinearity;
pub mod dispersion;
mod long;
pub mod parts;
pub mod proportions;
pub mod rows;
pub mod serial;
pub mod variance;

use super::least_squares::Solution;
use super::least_squares::covariance::Errors;
use super::least_squares::diagnostics::Influence;
use super::problem::Problem;
use crate::diagnostic::Result;
use assumptions::Assumptions;
use calibration::HosmerLemeshow;
use classes::Forecasts;
use collinearity::Collinearity;
use dispersion::Dispersion;

/// What `diagnose` measures of an unpenalised fit. Each test is run only where it applies.
pub struct Diagnostics {
    pub collinearity: Collinearity,
    pub assumptions: Option<Assumptions>,
    pub dispersion: Option<Dispersion>,
    pub hosmer_lemeshow: Option<HosmerLemeshow>,
    pub influence: Influence,
}

/// `groups` are sets of terms whose collinearity is judged together. `lags` are Breusch–Godfrey's.
pub fn diagnose(
    problem: &Problem,
    terms: &[usize],
    groups: &[Vec<usize>],
    solution: &Solution,
    errors: Errors,
    lags: usize,
) -> Result<Diagnostics> {
    let data = &problem.data;
    let influence = Influence::of(solution, data);
    crate::watch::check()?;
    let is_gaussian = data.family.is_gaussian();
    // The estimates' covariance is that of least squares under the working weights.
    let working = (!is_gaussian).then(|| problem.on(solution.working(data)));
    let assumptions =
        is_gaussian.then(|| Assumptions::of(solution, data, &influence, errors, lags));
    let hosmer_lemeshow = data.family.is_binomial().then(|| {
        HosmerLemeshow::of(
            &Forecasts::of(&solution.line, data).ranked(),
            solution.parameters(),
        )
    });
    Ok(Diagnostics {
        collinearity: Collinearity::of(
            working.as_ref().unwrap_or(problem),
            terms,
            groups,
            solution,
        )?,
        assumptions: assumptions.transpose()?,
        dispersion: Dispersion::of(solution, data),
        hosmer_lemeshow,
        influence,
    })
}
