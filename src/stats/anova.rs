//! Type II tests: the fall in the deviance, or SSE, when a term joins those that don't contain it.

use super::least_squares::Solution;
use super::least_squares::covariance::Covariance;
use super::linear::Linear;
use super::problem::Problem;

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
    let columns = &problem.terms[term].columns;
    // Beside a long factor, a wide term is quicker to refit without.
    let is_wide = solution.root.bordered().is_some() && columns.len() >= super::indicators::LONG;
    if is_gaussian && is_outermost && solution.aliases.is_empty() && !is_wide {
        let first = solution
            .line
            .columns
            .partition_point(|column| *column < columns.start);
        let positions = Vec::from_iter(first..first + columns.len());
        if let Some(extra) = solution
            .root
            .standardised_square(&positions, &solution.line.slopes[first..][..columns.len()])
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

/// What a term adds to Wald's χ² of the `outer` terms, which contain it. Missing unless `df` of its
/// columns have estimates.
pub fn wald_type_two(
    problem: &Problem,
    line: &Linear,
    covariance: Option<&Covariance>,
    term: usize,
    outer: &[usize],
    df: usize,
) -> f64 {
    let positions = |terms: &[usize]| {
        let columns = problem.columns_of(terms).into_iter();
        Vec::from_iter(columns.filter_map(|column| line.columns.binary_search(&column).ok()))
    };
    let all = positions(&[outer, &[term]].concat());
    let outer = positions(outer);
    match covariance {
        Some(covariance) if all.len() - outer.len() == df => {
            covariance.wald_of_slopes(line, &all) - covariance.wald_of_slopes(line, &outer)
        }
        _ => f64::NAN,
    }
}
