//! Whether a least-squares fit can be trusted: its collinearity, its assumptions and its rows.

pub mod assumptions;
pub mod collinearity;
pub mod rows;

use super::least_squares::Solution;
use super::least_squares::covariance::Errors;
use super::least_squares::diagnostics::Influence;
use super::problem::Problem;
use crate::diagnostic::Result;
use assumptions::Assumptions;
use collinearity::Collinearity;

/// All that `diagnose` measures.
pub struct Diagnostics {
    pub collinearity: Collinearity,
    pub assumptions: Assumptions,
    pub influence: Influence,
}

/// `groups` are sets of terms whose collinearity is judged together.
pub fn diagnose(
    problem: &Problem,
    terms: &[usize],
    groups: &[Vec<usize>],
    solution: &Solution,
    errors: Errors,
) -> Result<Diagnostics> {
    let influence = Influence::of(solution, &problem.data);
    crate::watch::check()?;
    Ok(Diagnostics {
        collinearity: Collinearity::of(problem, terms, groups, solution)?,
        assumptions: Assumptions::of(solution, &problem.data, &influence, errors)?,
        influence,
    })
}
