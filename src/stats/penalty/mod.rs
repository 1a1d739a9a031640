//! Minimise SSE/(2n) + Σ P(|bⱼ|) over columns centred and scaled to variance 1 (divisor n), with a
//! free intercept.
//!
//! `shape` is P, `solver` minimises, `tall` and `wide` give it the loss, `ridge` needs no solver,
//! and `tuning` chooses λ.

mod measure;
mod ridge;
mod screen;
pub mod shape;
mod solver;
mod tall;
mod tuning;
mod wide;

pub use tuning::Trace;

use std::sync::Arc;

use self::ridge::Spectrum;
use self::screen::Screen;
use self::shape::Shape;
use super::choice::Bounds;
use super::criterion::Criterion;
use super::first_least;
use super::linear::Fits;
use super::problem::Problem;
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix};

const GRID_VALUES: usize = 100;
/// The violation of stationarity that the solver allows, as a share of the largest gradient.
const TOLERANCE: f64 = 1e-9;

/// A family of penalties, one for each λ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Lasso,
    Ridge,
    /// glmnet's form.
    Enet {
        alpha: f64,
    },
    /// The textbook's form, in which λ is l1.
    EnetPair {
        l2: f64,
    },
    /// Zou (2006).
    Adaptive {
        gamma: f64,
    },
    Scad {
        a: f64,
    },
    Mcp {
        gamma: f64,
    },
}

/// The settings of a penalised fit.
#[derive(Clone, Debug)]
pub struct Penalised {
    pub method: Method,
    /// Descending. `None` is the default grid.
    pub lambdas: Option<Vec<f64>>,
    /// `None` for a single λ that needs no tuning.
    pub by: Option<Criterion>,
    pub bounds: Bounds,
    pub refit: bool,
}

/// What a method takes from the rows before it solves. Each fold has its own.
struct Setting {
    /// Each column's multiple of λ: 0 if it is kept, infinite if it can never enter.
    factors: Vec<f64>,
    free: Vec<usize>,
    response_sd: f64,
    tolerance: f64,
}

impl Method {
    fn shape(self, lambda: f64, response_sd: f64) -> Shape {
        match self {
            Method::Lasso | Method::Adaptive { .. } => Shape::Elastic {
                l1: lambda,
                l2: 0.0,
            },
            Method::Ridge => Shape::Elastic {
                l1: 0.0,
                l2: lambda,
            },
            Method::Enet { alpha } => Shape::Elastic {
                l1: lambda * alpha,
                l2: lambda * (1.0 - alpha) / response_sd,
            },
            Method::EnetPair { l2 } => Shape::Elastic { l1: lambda, l2 },
            Method::Scad { a } => Shape::Scad { lambda, a },
            Method::Mcp { gamma } => Shape::Mcp { lambda, gamma },
        }
    }

    /// Whether it can set coefficients to zero.
    pub fn is_sparse(self) -> bool {
        self.shape(1.0, 1.0).threshold() > 0.0
    }

    pub fn is_convex(self) -> bool {
        self.shape(1.0, 1.0).concavity() == 0.0
    }
}

/// Log-spaced values from `first` to `last`.
fn log_grid(first: f64, last: f64, count: usize) -> Vec<f64> {
    (0..count)
        .map(|at| first * (last / first).powf(at as f64 / (count - 1) as f64))
        .collect()
}

/// A method on one set of rows.
struct Prepared<'a> {
    problem: &'a Problem,
    method: Method,
    setting: Setting,
    /// For ridge.
    spectrum: Option<Spectrum<'a>>,
    /// For the other methods, on wide data.
    screen: Option<Arc<Screen>>,
}

impl<'a> Prepared<'a> {
    /// A fold takes its screen and its tolerance from the `whole`, whose tolerance comes with
    /// `default_grid`.
    fn new(
        problem: &'a Problem,
        method: Method,
        keep: &[usize],
        whole: Option<&Prepared>,
    ) -> Result<Self> {
        let p = problem.data.p();
        let scales = problem.scales()?;
        let free = problem.columns_of(keep);
        let mut factors = match method {
            Method::Adaptive { gamma } => first_estimates(problem)?
                .iter()
                .map(|estimate| estimate.abs().powf(-gamma))
                .collect(),
            _ => vec![1.0; p],
        };
        free.iter().for_each(|&column| factors[column] = 0.0);
        (0..p)
            .filter(|&column| scales.lengths[column] == 0.0)
            .for_each(|column| factors[column] = f64::INFINITY);
        let spectrum = if method.is_sparse() {
            None
        } else {
            Some(Spectrum::new(problem, &free)?)
        };
        let response_sd = if scales.sd(p) > 0.0 {
            scales.sd(p)
        } else {
            1.0
        };
        let screen = match whole.and_then(|whole| whole.screen.clone()) {
            None if method.is_sparse() && problem.is_wide() => {
                Some(Arc::new(Screen::new(problem)?))
            }
            shared => shared,
        };
        let tolerance = whole.map_or(0.0, |whole| whole.setting.tolerance);
        Ok(Self {
            problem,
            method,
            setting: Setting {
                factors,
                free,
                response_sd,
                tolerance,
            },
            spectrum,
            screen,
        })
    }

    fn shape(&self, lambda: f64) -> Shape {
        self.method.shape(lambda, self.setting.response_sd)
    }

    /// The default grid. Also sets the tolerance, which comes from the same gradients.
    fn default_grid(&mut self) -> Result<Vec<f64>> {
        let gradients =
            measure::gradients(self.problem, &self.problem.fit(&self.setting.free)?.line)?;
        let penalised = || {
            gradients
                .iter()
                .zip(&self.setting.factors)
                .filter(|(_, factor)| **factor > 0.0)
        };
        let floor = 1e-5 * self.setting.response_sd;
        let tolerance = TOLERANCE
            * penalised().fold(floor, |largest, (gradient, _)| largest.max(gradient.abs()));
        let entry = penalised().fold(0.0, |largest: f64, (gradient, factor)| {
            largest.max(gradient.abs() / factor)
        });
        self.setting.tolerance = tolerance;
        let unit = self.shape(1.0);
        let (first, last) = match &self.spectrum {
            Some(spectrum) => {
                let (largest, smallest) = spectrum.range();
                (largest / unit.ridge(), smallest / unit.ridge())
            }
            None => {
                let share = match (self.method.is_convex(), self.problem.is_wide()) {
                    (true, false) => 1e-4,
                    (true, true) => 1e-2,
                    (false, false) => 1e-3,
                    (false, true) => 0.05,
                };
                let first = if entry > 0.0 { entry } else { floor } / unit.threshold();
                (first, first * share)
            }
        };
        Ok(log_grid(first, last, GRID_VALUES))
    }

    /// The fits at `lambdas`, reached by way of `approach`.
    fn path(&self, approach: &[f64], lambdas: &[f64]) -> Result<Fits> {
        let problem = self.problem;
        let scales = self.problem.scales()?;
        // Kept columns settle before any other may enter, or rounding could leave one a hair off
        // zero.
        let lead = approach
            .first()
            .or(lambdas.first())
            .filter(|_| !self.setting.free.is_empty())
            .map(|first| 2.0 * first);
        let approach: Vec<f64> = lead.into_iter().chain(approach.iter().copied()).collect();
        let shapes: Vec<Shape> = approach
            .iter()
            .chain(lambdas)
            .map(|&lambda| self.shape(lambda))
            .collect();
        let (columns, standardised) = match (&self.spectrum, &self.screen) {
            (Some(spectrum), _) => (
                (0..problem.data.p()).collect(),
                spectrum.path(&shapes.iter().map(|shape| shape.ridge()).collect::<Vec<_>>())?,
            ),
            (_, Some(screen)) => wide::path(problem, screen, &self.setting, &shapes)?,
            _ => tall::path(problem, &self.setting, &shapes)?,
        };
        let mut slopes: Matrix = standardised.remove_columns(0, approach.len());
        let per_unit: Vec<f64> = columns
            .iter()
            .map(|&column| scales.shrink(column) * scales.weight.sqrt())
            .collect();
        for at in 0..lambdas.len() {
            slopes
                .col_mut(at)
                .iter_mut()
                .zip(&per_unit)
                .for_each(|(slope, per_unit)| *slope *= per_unit);
        }
        let centres = columns.iter().map(|&column| scales.means[column]).collect();
        Ok(Fits {
            levels: vec![scales.means[problem.data.p()]; lambdas.len()],
            columns,
            centres,
            slopes,
        })
    }
}

/// A method's fits down its default grid.
pub fn default_path(problem: &Problem, method: Method) -> Result<Fits> {
    let mut prepared = Prepared::new(problem, method, &[], None)?;
    let grid = prepared.default_grid()?;
    prepared.path(&[], &grid)
}

/// The adaptive lasso's standardised estimates: least squares, or ridge by GCV where that isn't
/// unique.
fn first_estimates(problem: &Problem) -> Result<Vec<f64>> {
    let n = problem.data.n as f64;
    let scales = problem.scales()?;
    if has_unique_estimates(problem)? {
        let slopes = problem.least_squares()?.line.dense(problem.data.p());
        return Ok(slopes
            .iter()
            .enumerate()
            .map(|(column, slope)| slope * scales.sd(column))
            .collect());
    }
    let spectrum = Spectrum::new(problem, &[])?;
    let (largest, smallest) = spectrum.range();
    let mut grid = log_grid(largest, smallest, GRID_VALUES);
    let most = super::criterion::most_parameters(problem);
    grid.truncate(
        grid.partition_point(|&lambda| 1.0 + spectrum.df(lambda) <= most)
            .max(1),
    );
    let best = first_least(
        grid.iter()
            .map(|&lambda| spectrum.unexplained(lambda) / (n - 1.0 - spectrum.df(lambda)).powi(2)),
    );
    Ok(spectrum.path(&[grid[best.unwrap_or(0)]])?.col(0).to_vec())
}

/// Constant columns don't count against it: they get 0 either way.
pub fn has_unique_estimates(problem: &Problem) -> Result<bool> {
    Ok(!problem.is_wide()
        && problem
            .least_squares()?
            .aliases
            .iter()
            .all(|alias| alias.line.columns.is_empty()))
}
