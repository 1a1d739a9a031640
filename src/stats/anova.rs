//! Type II tests: the fall in the deviance, or SSE, when a term joins those that don't contain it.

use super::least_squares::Solution;
use super::problem::Problem;
use super::significance::standardised_square;
use crate::diagnostic::Result;

/// The deviance that a term takes from the `others`, which don't contain it, and its degrees of
/// freedom.
pub fn type_two(
    problem: &Problem,
    solution: &Solution,
    term: usize,
    others: &[usize],
    is_outermost: bool,
) -> Result<(f64, usize)> {
    let is_gaussian = solution.family.is_gaussian();
    if is_gaussian && is_outermost && solution.aliases.is_empty() {
        let columns = &problem.terms[term].columns;
        let first = solution
            .line
            .columns
            .partition_point(|column| *column < columns.start);
        let roots = solution.root.rows(first, columns.len()).transpose();
        if let Some(extra) =
            standardised_square(roots, &solution.line.slopes[first..][..columns.len()])
        {
            return Ok((extra, columns.len()));
        }
    }
    let mut with_term = [others, &[term]].concat();
    with_term.sort_unstable();
    let small = problem.fit(&problem.columns_of(others))?;
    let refit = (is_gaussian || !is_outermost)
        .then(|| problem.fit(&problem.columns_of(&with_term)))
        .transpose()?;
    let large = refit.as_deref().unwrap_or(solution);
    let df = large.parameters().saturating_sub(small.parameters());
    Ok((
        if df == 0 {
            0.0
        } else {
            (small.deviance - large.deviance).max(0.0)
        },
        df,
    ))
}
