//! Measures of a penalised fit that don't go through the solver: its gradients, complexity and
//! convexity.

use super::ridge::Spectrum;
use crate::diagnostic::Result;
use crate::linalg::{Cholesky, Columns, axpy, dot, parallel};
use crate::stats::least_squares::press;
use crate::stats::linear::{Fits, Linear};
use crate::stats::problem::Problem;

/// Each standardised column's covariance with the residuals of `line`.
pub fn gradients(problem: &Problem, line: &Linear) -> Result<Vec<f64>> {
    let data = &problem.data;
    let scales = problem.scales()?;
    let sums = if problem.is_wide() {
        let weighted: Vec<f64> = line
            .residuals(data)
            .iter()
            .zip(data.weights())
            .map(|(e, w)| e * w)
            .collect();
        parallel::map(data.p(), 4 * data.n, |column| {
            dot(
                data.block(&[column], &scales.means[column..], 0..data.n)
                    .col(0),
                &weighted,
            )
        })
    } else {
        let cross = &problem.moments()?.cross;
        let mut sums = cross.col(data.p()).to_vec();
        line.columns
            .iter()
            .zip(&line.slopes)
            .for_each(|(&column, slope)| axpy(-slope, cross.col(column), &mut sums));
        sums
    };
    Ok((0..data.p())
        .map(|column| sums[column] * scales.shrink(column) / scales.weight.sqrt())
        .collect())
}

/// The factor of the columns' correlations plus a diagonal, if that sum is positive definite.
fn shifted_factor(
    problem: &Problem,
    columns: &[usize],
    shift: impl Fn(usize) -> f64,
) -> Result<Option<Cholesky>> {
    let part = problem.take_columns(columns);
    let cross = &part.moments()?.cross;
    let scales = part.moments()?.scales();
    let entry = |i: usize, j: usize| {
        cross[(i, j)] * scales.shrink(i) * scales.shrink(j)
            + if i == j { shift(columns[i]) } else { 0.0 }
    };
    let mut factor = Cholesky::default();
    let mut members = Vec::new();
    factor.extend(
        &mut members,
        &(0..columns.len()).collect::<Vec<_>>(),
        entry,
        |_, square| (square > 1e-12).then_some(square),
    );
    Ok((members.len() == columns.len()).then_some(factor))
}

/// The positions in `columns` of the free ones.
fn positions(columns: &[usize], free: &[usize]) -> Vec<usize> {
    (0..columns.len())
        .filter(|&at| free.binary_search(&columns[at]).is_ok())
        .collect()
}

/// The number of nonzero slopes; with a ridge part, the trace of their hat matrix.
pub fn df(problem: &Problem, columns: &[usize], free: &[usize], ridge: f64) -> Result<f64> {
    if ridge == 0.0 || columns.is_empty() {
        return Ok(columns.len() as f64);
    }
    let ridge_of = |column: usize| {
        if free.binary_search(&column).is_ok() {
            0.0
        } else {
            ridge
        }
    };
    match (columns.len() < problem.data.n)
        .then(|| shifted_factor(problem, columns, ridge_of))
        .transpose()?
        .flatten()
    {
        Some(factor) => {
            let inverse = factor.into_inverse()?;
            Ok(columns
                .iter()
                .enumerate()
                .map(|(at, &column)| 1.0 - ridge_of(column) * dot(inverse.col(at), inverse.col(at)))
                .sum())
        }
        None => {
            Ok(Spectrum::new(&problem.take_columns(columns), &positions(columns, free))?.df(ridge))
        }
    }
}

/// PRESS with the leverages of the linear smoother on the line's own columns.
pub fn approximate_press(
    problem: &Problem,
    line: &Linear,
    free: &[usize],
    ridge: f64,
) -> Result<f64> {
    let data = &problem.data;
    if ridge == 0.0 || line.columns.is_empty() {
        return Ok(press(
            &line.residuals(data),
            &problem.fit(&line.columns)?.leverages(data),
            &data.weights(),
        ));
    }
    let part = problem.take_columns(&line.columns);
    let count = line.columns.len();
    let on_part = Linear {
        columns: (0..count).collect(),
        ..line.clone()
    };
    Ok(Spectrum::new(&part, &positions(&line.columns, free))?
        .press(&Fits::gather(&[on_part], count), &[ridge])?[0])
}

/// Whether the columns' correlations outweigh the penalty's concavity (Breheny and Huang, 2011).
pub fn is_locally_convex(
    problem: &Problem,
    columns: &[usize],
    free: &[usize],
    concavity: f64,
) -> Result<bool> {
    let shift = |column: usize| {
        if free.binary_search(&column).is_ok() {
            0.0
        } else {
            -concavity
        }
    };
    Ok(concavity == 0.0 || shifted_factor(problem, columns, shift)?.is_some())
}
