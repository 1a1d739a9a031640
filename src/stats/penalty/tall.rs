//! Paths from the correlation matrix, for more rows than columns. No step costs anything in n.
//!
//! The columns have variance 1, so the gradient is c − Gb in correlations: the covariance updates
//! of Friedman, Hastie and Tibshirani (2010).

use super::Setting;
use super::shape::Shape;
use super::solver::{Correlations, Solver};
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, axpy, dot, vectorised, zeros};
use crate::stats::problem::Problem;

struct Gram {
    correlations: Matrix,
    /// Each column's covariance with the response.
    targets: Vec<f64>,
    gradients: Vec<f64>,
}

impl Correlations for Gram {
    #[inline(always)]
    fn between(&self, a: usize, b: usize) -> f64 {
        self.correlations.as_slice()[b * self.targets.len() + a]
    }

    #[inline(always)]
    fn gradient(&self, column: usize) -> f64 {
        self.gradients[column]
    }

    fn shift(&mut self, column: usize, change: f64) {
        vectorised!(axpy(
            -change,
            self.correlations.col(column),
            &mut self.gradients
        ));
    }

    /// Reads the columns of whichever is fewer, the active or the rest.
    fn shift_all(&mut self, columns: &[usize], changes: &[f64], images: &[f64], beta: &[f64]) {
        vectorised!(if 2 * columns.len() <= beta.len() {
            for (&column, change) in columns.iter().zip(changes) {
                axpy(-change, self.correlations.col(column), &mut self.gradients);
            }
        } else {
            for (&column, image) in columns.iter().zip(images) {
                self.gradients[column] -= image;
            }
            for column in 0..beta.len() {
                if beta[column] == 0.0 {
                    self.gradients[column] =
                        self.targets[column] - dot(self.correlations.col(column), beta);
                }
            }
        })
    }
}

/// The standardised coefficients of every column, one column of the result for each shape.
pub fn path(
    problem: &Problem,
    setting: &Setting,
    shapes: &[Shape],
) -> Result<(Vec<usize>, Matrix)> {
    let p = problem.data.p();
    let cross = &problem.moments()?.cross;
    let scales = problem.scales()?;
    let shrinks: Vec<f64> = (0..p).map(|column| scales.shrink(column)).collect();
    let mut correlations = zeros(p, p);
    for (column, column_shrink) in shrinks.iter().enumerate() {
        let entries = cross.col(column).iter().zip(&shrinks);
        correlations
            .col_mut(column)
            .iter_mut()
            .zip(entries)
            .for_each(|(out, (cross, other))| *out = cross * other * column_shrink);
    }
    let targets: Vec<f64> = cross
        .col(p)
        .iter()
        .zip(&shrinks)
        .map(|(cross, shrink)| cross * shrink / scales.weight.sqrt())
        .collect();
    let mut solver = Solver::new(
        Gram {
            correlations,
            gradients: targets.clone(),
            targets,
        },
        &setting.factors,
        setting.tolerance,
        p,
    );
    solver.candidates = (0..p)
        .filter(|&column| setting.factors[column].is_finite())
        .collect();
    let mut coefficients = zeros(p, shapes.len());
    for (at, &shape) in shapes.iter().enumerate() {
        solver.solve(shape)?;
        coefficients.col_mut(at).copy_from_slice(&solver.beta);
    }
    Ok(((0..p).collect(), coefficients))
}
