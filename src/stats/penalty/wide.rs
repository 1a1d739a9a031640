//! Least-squares paths from the columns themselves, for more columns than rows.

use std::cell::Cell;

use super::Setting;
use super::screen::Screen;
use super::shape::Shape;
use super::sifting::{self, Sparse, WorkingSet};
use super::solver::{Correlations, Solver};
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, axpy, dot, vectorised, zeros};
use crate::stats::problem::Problem;

/// A gradient, and the version of the residuals that it is for.
#[derive(Clone, Copy, Default)]
struct Gradient {
    value: f64,
    version: u64,
}

struct Working {
    /// The columns of length 1 that have been in the working set; the others are empty.
    units: Vec<Box<[f64]>>,
    residuals: Vec<f64>,
    /// Counts the changes to the residuals, from 1.
    version: u64,
    /// Each column's last gradient.
    gradients: Vec<Cell<Gradient>>,
}

impl Correlations for Working {
    fn between(&self, a: usize, b: usize) -> f64 {
        vectorised!(dot(&self.units[a], &self.units[b]))
    }

    fn gradient(&self, column: usize) -> f64 {
        let known = &self.gradients[column];
        if known.get().version != self.version {
            known.set(Gradient {
                value: vectorised!(dot(&self.units[column], &self.residuals)),
                version: self.version,
            });
        }
        known.get().value
    }

    fn shift(&mut self, column: usize, change: f64) {
        vectorised!(axpy(-change, &self.units[column], &mut self.residuals));
        self.version += 1;
    }
}

struct Squares<F> {
    solver: Solver<Working>,
    /// Gives a column at length 1.
    unit: F,
}

impl<F: Fn(usize) -> Vec<f64>> WorkingSet for Squares<F> {
    fn candidates(&self) -> &[usize] {
        &self.solver.candidates
    }

    fn narrow(&mut self) {
        self.solver.narrow();
    }

    fn widen(&mut self, columns: Vec<usize>) {
        let solver = &mut self.solver;
        for column in columns {
            if solver.loss.units[column].is_empty() {
                solver.loss.units[column] = (self.unit)(column).into();
            }
            solver.candidates.push(column);
        }
        solver.candidates.sort_unstable();
    }

    fn residuals(&self) -> Matrix {
        let residuals = &self.solver.loss.residuals;
        Matrix::from_column_slice(residuals.len(), 1, residuals)
    }

    fn solve_each(&mut self, shapes: &[Shape], solutions: &mut Vec<Sparse>) -> Result<Matrix> {
        let solver = &mut self.solver;
        let mut residuals = zeros(solver.loss.residuals.len(), shapes.len());
        for (at, &shape) in shapes.iter().enumerate() {
            solver.solve(shape)?;
            residuals
                .col_mut(at)
                .copy_from_slice(&solver.loss.residuals);
            let candidates = solver.candidates.iter();
            let coefficients = candidates.map(|&column| (column, solver.beta[column]));
            solutions.push(Sparse {
                level: 0.0,
                slopes: coefficients.filter(|(_, b)| *b != 0.0).collect(),
            });
        }
        Ok(residuals)
    }

    fn restart(&mut self, from: Option<&Sparse>, shape: Shape) {
        let slope = |column| from.map_or(0.0, |from| from.slope(column));
        self.solver.restart(slope, shape);
    }
}

/// The columns that are ever nonzero, and their standardised coefficients for each shape.
pub fn path(
    problem: &Problem,
    screen: &Screen,
    setting: &Setting,
    shapes: &[Shape],
) -> Result<(Vec<usize>, Matrix)> {
    let data = &problem.data;
    let scales = problem.scales()?;
    let p = data.p();
    let roots = data.root_weights();
    let spread = scales.sd(p);
    let unit = |column: usize| {
        let mut values = vec![0.0; data.n];
        scales.fill_unit(data, column, &roots, &mut values);
        values
    };
    let working = Working {
        units: vec![Box::default(); p],
        residuals: unit(p).iter().map(|value| value * spread).collect(),
        version: 1,
        gradients: vec![Cell::default(); p],
    };
    let solver = Solver::new(working, &setting.factors, setting.tolerance, 0);
    let mut set = Squares { solver, unit };
    let solutions = sifting::path(&mut set, &screen.part(problem)?, setting, shapes)?;
    Ok(sifting::dense(&solutions))
}
