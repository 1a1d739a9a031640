//! The first estimates that weigh the adaptive lasso's penalty (Zou, 2006).

use super::ridge::Spectrum;
use super::{GRID_VALUES, Method, Prepared, arrow, log_grid, measure};
use crate::diagnostic::Result;
use crate::linalg::Columns;
use crate::stats::family::Family;
use crate::stats::first_least;
use crate::stats::problem::Problem;

/// The adaptive lasso's standardised estimates: the full fit's, or ridge's where that isn't unique
/// and finite.
pub(super) fn first_estimates(problem: &Problem) -> Result<Vec<f64>> {
    let data = &problem.data;
    let scales = problem.scales()?;
    let line = if has_unique_estimates(problem)? {
        problem.fit(&Vec::from_iter(0..data.p()))?.line.clone()
    } else if data.family.is_gaussian() {
        return Ok(ridge_by_gcv(problem)?.estimates);
    } else {
        // GCV tunes the least-squares problem that stands in for the loss at the null fit.
        let null = &problem.fit(&[])?.line;
        let scores = measure::scores(data, null).into_iter().zip(data.weights());
        let response = scores.map(|(score, weight)| score / weight).collect();
        let squares = problem.on(data.with_family(Family::Gaussian).with_response(response));
        let lambda = ridge_by_gcv(&squares)?.lambda * measure::curvature(data, null);
        let mut ridge = Prepared::new(problem, Method::Ridge, &[], None)?;
        let grid = ridge.default_grid()?;
        ridge
            .path(&ridge.approach(&grid, lambda), &[lambda])?
            .fits
            .line(0)
    };
    let slopes = line.dense(data.p()).into_iter().enumerate();
    Ok(slopes
        .map(|(column, slope)| slope * scales.sd(column))
        .collect())
}

/// A least-squares ridge fit on every column.
struct RidgeFit {
    lambda: f64,
    /// Standardised.
    estimates: Vec<f64>,
}

/// The one with the best GCV.
fn ridge_by_gcv(problem: &Problem) -> Result<RidgeFit> {
    let Some(table) = arrow::table_for(problem, Method::Ridge)? else {
        let spectrum = Spectrum::new(problem, &[])?;
        let error = |lambda| Ok(spectrum.unexplained(lambda));
        let lambda = least_gcv(
            problem,
            spectrum.range(),
            |lambda| spectrum.df(lambda),
            error,
        )?;
        let estimates = spectrum.path(&[lambda])?.col(0).to_vec();
        return Ok(RidgeFit { lambda, estimates });
    };
    let all = Vec::from_iter(0..problem.data.p());
    let df = |lambda| table.curvature(&all, &[], lambda).df();
    let error = |lambda| arrow::ridge(problem, &table, lambda).map(|(_, error)| error);
    let lambda = least_gcv(problem, table.ridge_range(&[])?, df, error)?;
    let (estimates, _) = arrow::ridge(problem, &table, lambda)?;
    Ok(RidgeFit { lambda, estimates })
}

/// The best λ in a range. `error` is in proportion to SSE.
fn least_gcv(
    problem: &Problem,
    (largest, smallest): (f64, f64),
    df: impl Fn(f64) -> f64,
    error: impl Fn(f64) -> Result<f64>,
) -> Result<f64> {
    let n = problem.data.residual_df(0) as f64;
    let mut grid = log_grid(largest, smallest, GRID_VALUES);
    let most = crate::stats::criterion::most_parameters(problem);
    grid.truncate(
        grid.partition_point(|&lambda| 1.0 + df(lambda) <= most)
            .max(1),
    );
    let gcv = |&lambda: &f64| Ok(error(lambda)? / (n - 1.0 - df(lambda)).powi(2));
    let best = first_least(grid.iter().map(gcv).collect::<Result<Vec<f64>>>()?);
    Ok(grid[best.unwrap_or(0)])
}

/// Constant columns don't count against it: they get 0 either way.
pub fn has_unique_estimates(problem: &Problem) -> Result<bool> {
    Ok(!problem.is_wide()
        && problem
            .least_squares()?
            .aliases
            .iter()
            .all(|alias| alias.line.columns.is_empty())
        && problem.full_fit()?.is_some())
}
