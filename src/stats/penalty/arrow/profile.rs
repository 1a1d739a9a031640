//! Given the dense coefficients, each level's has a closed form. What is left is a small problem,
//! quadratic between knots, for Newton steps through the usual solver.
//!
//! A step that doesn't gain is damped towards the Hessian with the levels held still, which bounds
//! the true one and so always gains.

use super::table::{Point, Table};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Cholesky, Columns, Matrix, axpy, dot, vectorised};
use crate::stats::penalty::shape::Shape;
use crate::stats::penalty::solver::{Correlations, Solver};
use crate::watch;

const MOST_STEPS: usize = 5_000;
/// Keeps a step finite along columns that the levels explain.
const LEAST_DAMPING: f64 = 1e-11;
/// The damping after a first step that doesn't gain, and the factor by which it then changes.
const FIRST_DAMPING: f64 = 1e-6;
const DAMPING_PACE: f64 = 8.0;

struct Quadratic {
    hessian: Matrix,
    gradients: Vec<f64>,
}

impl Correlations for Quadratic {
    fn between(&self, a: usize, b: usize) -> f64 {
        self.hessian[(a, b)]
    }

    fn gradient(&self, column: usize) -> f64 {
        self.gradients[column]
    }

    fn shift(&mut self, column: usize, change: f64) {
        axpy(-change, self.hessian.col(column), &mut self.gradients);
    }

    fn curvature(&self, column: usize) -> f64 {
        self.hessian[(column, column)].max(1e-100)
    }

    fn usual_curvature(&self) -> f64 {
        self.curvature(0)
    }
}

/// Dense coefficients with the levels' at their best.
struct Profile {
    point: Point,
    /// The loss's negative gradient in the dense coefficients, and its part within the levels.
    gradient: Vec<f64>,
    gradient_within: Vec<f64>,
    /// The objective, less the loss within the levels.
    cost: f64,
}

/// The minimiser, whose Hessian carries over from one λ to the next.
pub struct Profiler<'a> {
    table: &'a Table,
    /// Multiples of λ, as in `Setting`.
    dense_factors: Vec<f64>,
    level_factors: Vec<f64>,
    tolerance: f64,
    /// The Hessian with the levels held still.
    bound: Matrix,
    hessian: Matrix,
    /// For each level, the share of a change in its mean that its coefficient doesn't take up.
    shares: Vec<f64>,
}

impl<'a> Profiler<'a> {
    /// `factors` are by column.
    pub fn new(table: &'a Table, factors: &[f64], tolerance: f64) -> Self {
        let dense_factor = |at: usize| match at.checked_sub(1) {
            None => 0.0,
            Some(place) if table.varies(at) => factors[table.design.dense[place]],
            Some(_) => f64::INFINITY,
        };
        let level_factor = |at: usize| match table.design.column_of(at) {
            Some(column) if table.levels[at].curvature() > 0.0 => factors[column],
            _ => f64::INFINITY,
        };
        let bound = table.within() + table.between(|_, level| level.weight);
        Self {
            table,
            dense_factors: (0..table.width()).map(dense_factor).collect(),
            level_factors: (0..table.levels.len()).map(level_factor).collect(),
            tolerance,
            hessian: bound.clone(),
            bound,
            shares: vec![1.0; table.levels.len()],
        }
    }

    /// Goes from these dense coefficients to a stationary point under `shape`.
    pub fn solve(&mut self, start: Vec<f64>, shape: Shape) -> Result<Point> {
        let mut here = self.profile(start, shape);
        let mut damping = LEAST_DAMPING;
        for _ in 0..MOST_STEPS {
            watch::check()?;
            if self.is_dense_stationary(&here.point, &here.gradient, shape) {
                return Ok(here.point);
            }
            self.renew_hessian(&here.point, shape);
            let next = self.profile(self.step(&here, shape, damping)?, shape);
            if damping == 1.0 || self.gains(&here, &next) {
                here = next;
                damping = (damping / DAMPING_PACE).max(LEAST_DAMPING);
            } else {
                damping = (damping * DAMPING_PACE).clamp(FIRST_DAMPING, 1.0);
            }
        }
        let threshold = format!("{:.4e}", shape.threshold().max(shape.ridge()));
        bail!(solver_did_not_converge, threshold)
    }

    /// Whether any point is stationary, in the levels' coefficients too.
    pub fn is_stationary(&self, point: &Point, shape: Shape) -> bool {
        let mut gradient = self.table.gradient_within(&point.dense);
        for (at, level) in self.table.levels.iter().enumerate() {
            let pull = level.weight * self.table.gap(point, at);
            let penalty = shape.times(self.level_factors[at]);
            if self.level_factors[at].is_finite()
                && penalty.violation(point.levels[at], pull * level.scale) > self.tolerance
            {
                return false;
            }
            axpy(pull, self.table.means.col(at), &mut gradient);
        }
        self.is_dense_stationary(point, &gradient, shape)
    }

    /// Σ P(|b|)
    pub fn penalty(&self, point: &Point, shape: Shape) -> f64 {
        penalty(&point.dense, &self.dense_factors, shape)
            + penalty(&point.levels, &self.level_factors, shape)
    }

    fn candidates(&self) -> impl Iterator<Item = usize> {
        (0..self.table.width()).filter(|&at| self.dense_factors[at].is_finite())
    }

    fn is_dense_stationary(&self, point: &Point, gradient: &[f64], shape: Shape) -> bool {
        self.candidates().all(|at| {
            let penalty = shape.times(self.dense_factors[at]);
            penalty.violation(point.dense[at], gradient[at]) <= self.tolerance
        })
    }

    fn profile(&self, dense: Vec<f64>, shape: Shape) -> Profile {
        let table = self.table;
        let gradient_within = table.gradient_within(&dense);
        let mut gradient = gradient_within.clone();
        let mut levels = vec![0.0; table.levels.len()];
        let mut loss = 0.0;
        vectorised!(for (at, level) in table.levels.iter().enumerate() {
            let means = table.means.col(at);
            let mut gap = level.response - dot(means, &dense);
            if self.level_factors[at].is_finite() {
                let penalty = shape.times(self.level_factors[at]);
                levels[at] =
                    penalty.descend(0.0, level.weight * level.scale * gap, level.curvature());
                gap -= level.scale * levels[at];
            }
            loss += level.weight * gap * gap / 2.0;
            axpy(level.weight * gap, means, &mut gradient);
        });
        let point = Point { dense, levels };
        Profile {
            cost: loss + self.penalty(&point, shape),
            point,
            gradient,
            gradient_within,
        }
    }

    /// Only the levels that have changed their piece of the penalty cost anything.
    fn renew_hessian(&mut self, point: &Point, shape: Shape) {
        let share = |at: usize| {
            let penalty = shape.times(self.level_factors[at]);
            let is_held = point.levels[at] == 0.0 && penalty.threshold() > 0.0;
            if is_held || self.level_factors[at].is_infinite() {
                return 1.0;
            }
            let bend = penalty.piece(point.levels[at].abs()).curvature;
            bend / (self.table.levels[at].curvature() + bend)
        };
        let shares = Vec::from_iter((0..self.shares.len()).map(share));
        self.hessian +=
            (self.table).between(|at, level| level.weight * (shares[at] - self.shares[at]));
        self.shares = shares;
    }

    /// The dense coefficients at which the quadratic about `here` is stationary.
    fn step(&self, here: &Profile, shape: Shape, damping: f64) -> Result<Vec<f64>> {
        let start = &here.point.dense;
        let mut hessian = &self.hessian * (1.0 - damping) + &self.bound * damping;
        if shape.concavity() > 0.0 {
            self.bend_upwards(&mut hessian, start);
        }
        let loss = Quadratic {
            hessian,
            gradients: here.gradient.clone(),
        };
        let mut solver = Solver::new(loss, &self.dense_factors, self.tolerance / 8.0, start.len());
        solver.candidates = self.candidates().collect();
        solver.place(start, shape);
        solver.advance(shape, 200 + 2 * start.len())?;
        Ok(solver.beta)
    }

    /// Levels on a concave piece may leave the Hessian indefinite. This adds to its diagonal until
    /// it isn't, sparing the coefficients that are in use if it can.
    fn bend_upwards(&self, hessian: &mut Matrix, dense: &[f64]) {
        let mut order = Vec::from_iter(self.candidates());
        order.sort_by_key(|&at| at > 0 && dense[at] == 0.0);
        let mut additions = vec![0.0; dense.len()];
        let pivot = |at: usize, square: f64| {
            let pivot = square.abs().max(LEAST_DAMPING * self.bound[(at, at)]);
            additions[at] = pivot - square;
            Some(pivot)
        };
        Cholesky::default().extend(&mut Vec::new(), &order, |a, b| hessian[(a, b)], pivot);
        for (at, addition) in additions.into_iter().enumerate() {
            hessian[(at, at)] += addition;
        }
    }

    /// Whether the objective is no higher at `next`, rounding aside.
    fn gains(&self, here: &Profile, next: &Profile) -> bool {
        let mut step = next.point.dense.clone();
        axpy(-1.0, &here.point.dense, &mut step);
        let fall = (dot(&step, &here.gradient_within) + dot(&step, &next.gradient_within)) / 2.0;
        let length: f64 = step.iter().map(|change| change.abs()).sum();
        next.cost - here.cost - fall <= 1e-13 * here.cost + 0.1 * self.tolerance * length.min(1.0)
    }
}

fn penalty(slopes: &[f64], factors: &[f64], shape: Shape) -> f64 {
    let value = |(slope, &factor): (&f64, &f64)| shape.times(factor).value(slope.abs());
    slopes.iter().zip(factors).map(value).sum()
}
