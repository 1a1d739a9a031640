//! Penalties on whole terms (Yuan and Lin, 2006). Each term's columns are centred and
//! orthonormalised, and the penalty falls on the length of its coefficients there, at λ√rank.
//!
//! `basis` orthonormalises, `quadratic` minimises the penalty with a quadratic, and `follower`
//! goes from one λ to the next. The measures of a fit here go through neither of the last two.

mod basis;
mod follower;
mod quadratic;

pub use basis::Basis;
pub(super) use follower::path;

use super::measure;
use super::shape::Shape;
use crate::diagnostic::Result;
use crate::linalg::{Cholesky, dot};
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;

/// The penalty on a group's length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grouped {
    Lasso,
    Scad { a: f64 },
    Mcp { gamma: f64 },
}

impl Grouped {
    pub(super) fn shape(self, lambda: f64) -> Shape {
        match self {
            Grouped::Lasso => Shape::Elastic {
                l1: lambda,
                l2: 0.0,
            },
            Grouped::Scad { a } => Shape::Scad { lambda, a },
            Grouped::Mcp { gamma } => Shape::Mcp { lambda, gamma },
        }
    }
}

fn length(values: &[f64]) -> f64 {
    dot(values, values).sqrt()
}

/// A group's distance from stationarity, given the loss's negative gradient.
fn violation(shape: Shape, values: &[f64], gradient: &[f64]) -> f64 {
    let size = length(values);
    if size == 0.0 {
        return shape.violation(0.0, length(gradient));
    }
    let piece = shape.piece(size);
    let pull = piece.slope / size + piece.curvature;
    let gaps = gradient.iter().zip(values).map(|(g, b)| g - pull * b);
    gaps.map(|gap| gap * gap).sum::<f64>().sqrt()
}

impl Basis {
    /// The loss's negative gradient at `line`, in the orthonormal coordinates.
    fn gradient_at(&self, problem: &Problem, line: &Linear) -> Result<Vec<f64>> {
        let design = self.design(problem);
        let scales = design.scales()?;
        let level = line.about(&scales.means[..problem.data.p()]).level;
        let line = self.line(scales, level, &self.values_of(problem, line));
        let standardised = measure::gradients(design, &line)?;
        let mut gradient = Vec::new();
        for group in &self.groups {
            let product = |&column: &usize| standardised[column] * scales.sd(column);
            gradient.extend(group.gradient(&Vec::from_iter(group.working.iter().map(product))));
        }
        Ok(gradient)
    }

    /// The least λ at which `start`, the fit of the kept terms, is a solution.
    pub fn entry(&self, problem: &Problem, start: &Linear) -> Result<f64> {
        let gradient = self.gradient_at(problem, start)?;
        let penalised = self.groups.iter().filter(|group| group.factor > 0.0);
        let entries = penalised.map(|group| length(&gradient[group.range.clone()]) / group.factor);
        Ok(entries.fold(0.0, f64::max))
    }

    /// Whether every group is within `allowed` of stationarity.
    pub fn is_stationary(
        &self,
        problem: &Problem,
        line: &Linear,
        shape: Shape,
        allowed: f64,
    ) -> Result<bool> {
        let gradient = self.gradient_at(problem, line)?;
        let values = self.values_of(problem, line);
        Ok((self.groups.iter()).all(|group| group.violation(shape, &values, &gradient) <= allowed))
    }

    /// Whether the loss's curvature in the fit's groups outweighs the penalty's concavity.
    pub fn is_locally_convex(
        &self,
        problem: &Problem,
        line: &Linear,
        concavity: f64,
    ) -> Result<bool> {
        if concavity == 0.0 {
            return Ok(true);
        }
        let data = &problem.data;
        let values = self.values_of(problem, line);
        let active = Vec::from_iter(self.groups.iter().filter(|group| group.size(&values) > 0.0));
        let weights = (!data.family.is_gaussian()).then(|| measure::working_weights(data, line));
        let mut cross = self.hessian(problem, &active, weights)?.cross;
        let factors = (active.iter()).flat_map(|group| group.range.clone().map(|_| group.factor));
        for (at, _) in factors.enumerate().filter(|&(_, factor)| factor > 0.0) {
            cross[(at, at)] -= concavity;
        }
        let all = Vec::from_iter(0..cross.nrows());
        let mut members = Vec::new();
        Cholesky::default().extend(
            &mut members,
            &all,
            |i, j| cross[(i, j)],
            |_, square| (square > 1e-12).then_some(square),
        );
        Ok(members.len() == all.len())
    }
}
