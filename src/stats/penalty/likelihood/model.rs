//! The penalised quadratic that stands in for the objective near a point: the point's own
//! gradient, with a Hessian that may be from an earlier one.

use super::rows::{Hessian, Point, Rows};
use crate::diagnostic::Result;
use crate::linalg::{Columns, axpy, dot, vectorised};
use crate::stats::penalty::shape::Shape;
use crate::stats::penalty::solver::{Correlations, Solver};

struct Quadratic {
    hessian: Hessian,
    /// What the Hessian is multiplied by, to shorten the steps.
    damping: f64,
    gradients: Vec<f64>,
}

impl Correlations for Quadratic {
    #[inline(always)]
    fn between(&self, a: usize, b: usize) -> f64 {
        self.damping * self.hessian.cross.as_slice()[b * self.gradients.len() + a]
    }

    #[inline(always)]
    fn gradient(&self, column: usize) -> f64 {
        self.gradients[column]
    }

    fn shift(&mut self, column: usize, change: f64) {
        let cross = self.hessian.cross.col(column);
        vectorised!(axpy(-change * self.damping, cross, &mut self.gradients));
    }

    fn curvature(&self, column: usize) -> f64 {
        self.between(column, column)
            .max(1e-16 * self.usual_curvature())
    }

    fn usual_curvature(&self) -> f64 {
        self.damping * self.hessian.weight
    }

    fn shift_all(&mut self, columns: &[usize], changes: &[f64], images: &[f64], beta: &[f64]) {
        let mut step = vec![0.0; beta.len()];
        let mut known = vec![None; beta.len()];
        for ((&column, &change), &image) in columns.iter().zip(changes).zip(images) {
            step[column] = change * self.damping;
            known[column] = Some(image);
        }
        vectorised!(for (column, image) in known.into_iter().enumerate() {
            self.gradients[column] -= match image {
                Some(image) => image,
                None => dot(self.hessian.cross.col(column), &step),
            };
        })
    }
}

/// A Hessian and its factor, which serve many steps.
pub struct Model {
    solver: Solver<Quadratic>,
}

impl Model {
    /// `factors` are those of the Hessian's columns.
    pub fn new(hessian: Hessian, factors: &[f64], damping: f64) -> Self {
        let loss = Quadratic {
            hessian,
            damping,
            gradients: vec![0.0; factors.len()],
        };
        let mut solver = Solver::new(loss, factors, 0.0, factors.len());
        solver.candidates = (0..factors.len()).collect();
        Self { solver }
    }

    pub fn damping(&self) -> f64 {
        self.solver.loss.damping
    }

    /// The same, with shorter steps.
    pub fn damped(self, factors: &[f64]) -> Self {
        let Quadratic {
            hessian, damping, ..
        } = self.solver.loss;
        Self::new(hessian, factors, 4.0 * damping)
    }

    /// Brings in the last of `columns`, if they are new.
    pub fn extend(&mut self, rows: &Rows, columns: &[usize], factors: &[f64]) {
        let loss = &mut self.solver.loss;
        let known = loss.gradients.len();
        if known < columns.len() {
            rows.extend(&mut loss.hessian, columns);
            loss.gradients.resize(columns.len(), 0.0);
            self.solver.grow(factors[known..].iter().copied());
        }
    }

    /// The coefficients at which the quadratic about `from` is stationary to this tolerance.
    pub fn minimum(&mut self, from: &Point, shape: Shape, tolerance: f64) -> Result<Vec<f64>> {
        let solver = &mut self.solver;
        let Quadratic {
            hessian, gradients, ..
        } = &mut solver.loss;
        gradients.copy_from_slice(&from.gradient[1..]);
        axpy(-from.gradient[0], &hessian.means, gradients);
        solver.tolerance = tolerance;
        solver.place(&from.values[1..], shape);
        // Near separation it may be all but flat. Any way downhill then serves as a step.
        solver.advance(shape, 200 + 2 * solver.beta.len())?;
        let slopes = solver.beta.iter().zip(&from.values[1..]);
        let moves = slopes.zip(&solver.loss.hessian.means);
        let rise: f64 = moves.map(|((new, old), mean)| (new - old) * mean).sum();
        let level = from.values[0] + (from.gradient[0] / solver.loss.usual_curvature() - rise);
        Ok([&[level], solver.beta.as_slice()].concat())
    }
}
