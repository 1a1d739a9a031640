//! Penalties with a long factor. With the intercept explicit, its dummies' block of the Gram matrix
//! is diagonal, which gives the matrix the shape of an arrow.
//!
//! `table` holds what is needed of the rows, `profile` minimises over it, and `curvature` measures
//! a fit. Least squares needs one table, and the other families one for each step of `reweighting`.

mod curvature;
mod profile;
mod reweighting;
mod table;

pub use table::Table;

use self::profile::Profiler;
use super::likelihood::Solutions;
use super::shape::Shape;
use super::{Method, Prepared, Setting, TOLERANCE};
use crate::diagnostic::Result;
use crate::linalg::{Columns, zeros};
use crate::stats::long_design::{LongDesign, check_dense_levels};
use crate::stats::problem::Problem;

/// The problem's table, if it has a long factor and `method` can go by its levels. A level's own
/// problem must be convex, which under SCAD and MCP only least squares ensures.
pub fn table_for(problem: &Problem, method: Method) -> Result<Option<Table>> {
    let data = &problem.data;
    match LongDesign::of(data).filter(|_| method.is_convex() || data.family.is_gaussian()) {
        Some(design) => Table::new(data, design, problem.scales()?).map(Some),
        None => check_dense_levels(data).map(|()| None),
    }
}

/// The fit for each shape, of which the first `approach` only lead up to the path.
pub fn path(
    prepared: &Prepared,
    table: &Table,
    shapes: &[Shape],
    approach: usize,
) -> Result<Solutions> {
    let problem = prepared.problem;
    if !problem.data.family.is_gaussian() {
        return reweighting::path(prepared, table, shapes, approach);
    }
    let p = problem.data.p();
    let Setting {
        factors, tolerance, ..
    } = &prepared.setting;
    let mut profiler = Profiler::new(table, factors, *tolerance);
    let mut dense = vec![0.0; table.width()];
    let mut slopes = zeros(p, shapes.len());
    for (at, &shape) in shapes.iter().enumerate() {
        let mut point = profiler.solve(dense, shape)?;
        // A level at its threshold is a hair off zero only by rounding.
        for slope in point.levels.iter_mut() {
            if slope.abs() <= *tolerance && shape.threshold() > 0.0 {
                *slope = 0.0;
            }
        }
        table.write(&point, slopes.col_mut(at));
        dense = point.dense;
    }
    Ok(Solutions {
        columns: (0..p).collect(),
        slopes,
        levels: vec![problem.scales()?.means[p]; shapes.len()],
        reached: shapes.len(),
        end: None,
    })
}

/// The standardised estimates of least-squares ridge on every column, and its mean squared error.
pub fn ridge(problem: &Problem, table: &Table, lambda: f64) -> Result<(Vec<f64>, f64)> {
    let p = problem.data.p();
    let tolerance = 1e-3 * TOLERANCE * problem.scales()?.sd(p);
    let factors = vec![1.0; p];
    let point = Profiler::new(table, &factors, tolerance)
        .solve(vec![0.0; table.width()], Method::Ridge.shape(lambda, 1.0))?;
    let mut slopes = vec![0.0; p];
    table.write(&point, &mut slopes);
    Ok((slopes, table.mean_square(&point)))
}
