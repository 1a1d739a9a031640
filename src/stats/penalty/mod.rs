//! Minimise deviance/(2n) + Σ P(|bⱼ|) over columns centred and scaled to variance 1 (divisor n),
//! with a free intercept.
//!
//! `shape` is P, and `solver` minimises it with a quadratic. `tall` and `wide` give it least
//! squares, for which `ridge` needs no solver, and `likelihood` gives it the other families.
//! `sifting` and `screen` find the columns that matter among very many, `arrow` handles a factor of
//! very many levels, `group` penalises whole terms, and `tuning` chooses λ.

mod adaptive;
mod arrow;
mod group;
mod likelihood;
mod measure;
mod ridge;
mod screen;
pub mod shape;
mod sifting;
mod solver;
mod tall;
mod tuning;
mod wide;

pub use adaptive::has_unique_estimates;
pub use group::Grouped;
pub use tuning::Trace;

use std::sync::Arc;

use self::arrow::Table;
use self::group::Basis;
use self::ridge::Spectrum;
use self::screen::Screen;
use self::shape::Shape;
use super::choice::Bounds;
use super::criterion::Criterion;
use super::family::Family;
use super::linear::Fits;
use super::problem::Problem;
use crate::diagnostic::{Result, bail};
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
    /// On whole terms.
    Group(Grouped),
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

/// Why a path stops short of its grid. One of least squares never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Its last fit explains 99.9% of the deviance.
    Explained,
    /// At the next λ, columns that the penalty no longer holds back separate.
    Separated,
}

/// A fit for each λ. Past the path's end they stay at the last.
struct Path {
    fits: Fits,
    /// The least λ that has a solution, on the approach if need be.
    least: f64,
    end: Option<End>,
}

impl Path {
    /// Drops the values of λ past the end, and their fits.
    fn cut(mut self, lambdas: &mut Vec<f64>) -> Result<Path> {
        lambdas.retain(|&lambda| lambda >= self.least);
        let count = lambdas.len();
        self.fits.levels.truncate(count);
        self.fits.slopes.resize_horizontally_mut(count, 0.0);
        if count == 0 {
            bail!(
                lambda_is_past_the_path,
                least = format!("{:.4e}", 1.0001 * self.least)
            );
        }
        Ok(self)
    }
}

/// What a method takes from the rows before it solves. Each fold has its own.
struct Setting {
    /// Each column's multiple of λ: 0 if it is kept, infinite if it can never enter.
    factors: Vec<f64>,
    free: Vec<usize>,
    /// The elastic net's s.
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
            Method::Group(grouped) => grouped.shape(lambda),
        }
    }

    /// Whether it can set coefficients to zero.
    pub fn is_sparse(self) -> bool {
        self.shape(1.0, 1.0).threshold() > 0.0
    }

    /// Whether a term's columns enter and leave together.
    pub fn is_grouped(self) -> bool {
        matches!(self, Method::Group(_))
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
    /// With a long factor, in place of both.
    table: Option<Arc<Table>>,
    /// For the group methods, in place of all three.
    basis: Option<Basis>,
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
        let basis = method
            .is_grouped()
            .then(|| Basis::new(problem, keep))
            .transpose()?;
        let table = match basis {
            Some(_) => None,
            None => arrow::table_for(problem, method)?.map(Arc::new),
        };
        let scales = problem.scales()?;
        let free = problem.columns_of(keep);
        let mut factors = match method {
            Method::Adaptive { gamma } => adaptive::first_estimates(problem)?
                .iter()
                .map(|estimate| estimate.abs().powf(-gamma))
                .collect(),
            _ => vec![1.0; p],
        };
        free.iter().for_each(|&column| factors[column] = 0.0);
        (0..p)
            .filter(|&column| scales.lengths[column] == 0.0)
            .for_each(|column| factors[column] = f64::INFINITY);
        let spectrum = if method.is_sparse() || table.is_some() {
            None
        } else {
            Some(Spectrum::new(problem, &free)?)
        };
        let response_sd = if scales.sd(p) > 0.0 && problem.data.family.is_gaussian() {
            scales.sd(p)
        } else {
            1.0
        };
        // A fold that is swept of absorbed effects has columns of its own.
        let with_same_columns = whole.filter(|_| problem.data.absorbed().is_none());
        let screen = match with_same_columns.and_then(|whole| whole.screen.clone()) {
            None if basis.is_some() => None,
            None if method.is_sparse() && problem.is_wide() && table.is_none() => {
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
            table,
            basis,
        })
    }

    fn shape(&self, lambda: f64) -> Shape {
        self.method.shape(lambda, self.setting.response_sd)
    }

    /// The default grid. Also sets the tolerance, which comes from the same gradients.
    fn default_grid(&mut self) -> Result<Vec<f64>> {
        let data = &self.problem.data;
        let Some(start) = self.problem.try_fit(&self.setting.free)? else {
            bail!(kept_terms_separate);
        };
        let gradients = measure::gradients(self.problem, &start.line)?;
        let curvature = measure::curvature(data, &start.line);
        let penalised = || {
            gradients
                .iter()
                .zip(&self.setting.factors)
                .filter(|(_, factor)| **factor > 0.0)
        };
        // A gradient's rounding is in proportion to this.
        let size = match data.family {
            Family::Gaussian => self.setting.response_sd,
            _ => curvature * (4.0 + start.line.level.abs()),
        };
        let floor = 1e-5 * size;
        let tolerance = TOLERANCE
            * penalised().fold(floor, |largest, (gradient, _)| largest.max(gradient.abs()));
        let entry = match &self.basis {
            Some(basis) => basis.entry(self.problem, &start.line)?,
            None => penalised().fold(0.0, |largest: f64, (gradient, factor)| {
                largest.max(gradient.abs() / factor)
            }),
        };
        self.setting.tolerance = tolerance;
        let unit = self.shape(1.0);
        let range = match &self.table {
            Some(table) if !self.method.is_sparse() => Some(table.ridge_range(&self.setting.free)?),
            _ => self.spectrum.as_ref().map(Spectrum::range),
        };
        let (first, last) = match range {
            Some((largest, smallest)) => {
                let ridge = unit.ridge() / curvature;
                (largest / ridge, smallest / ridge)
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

    /// The values of the default `grid` that lead up to `first`. Where there may be several minima,
    /// the way to a λ decides which one is found; and Newton's method wants a start nearby.
    fn approach(&self, grid: &[f64], first: f64) -> Vec<f64> {
        let above = grid.iter().copied().filter(|&lambda| lambda > first);
        match self.problem.data.family {
            _ if !self.method.is_convex() => above.collect(),
            Family::Gaussian => Vec::new(),
            _ => above.step_by(8).collect(),
        }
    }

    /// The fits at `lambdas`, reached by way of `approach`.
    fn path(&self, approach: &[f64], lambdas: &[f64]) -> Result<Path> {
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
        let mut levels = vec![scales.means[problem.data.p()]; shapes.len()];
        let mut reached = shapes.len();
        let mut end = None;
        let (columns, standardised) = match (&self.spectrum, &self.screen) {
            _ if self.table.is_some()
                || self.basis.is_some()
                || !problem.data.family.is_gaussian() =>
            {
                let found = match (&self.basis, &self.table) {
                    (Some(basis), _) => group::path(self, basis, &shapes, approach.len())?,
                    (_, Some(table)) => arrow::path(self, table, &shapes, approach.len())?,
                    _ => likelihood::path(self, &shapes, approach.len())?,
                };
                levels = found.levels;
                reached = found.reached;
                end = found.end;
                (found.columns, found.slopes)
            }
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
        let solved = approach.iter().chain(lambdas).take(reached);
        Ok(Path {
            fits: Fits {
                levels: levels.split_off(approach.len()),
                columns,
                centres,
                slopes,
            },
            least: solved.copied().fold(f64::INFINITY, f64::min),
            end,
        })
    }
}

/// A method's fits down its default grid, as far as its path goes.
pub fn default_path(problem: &Problem, method: Method) -> Result<Fits> {
    if problem.data.family == Family::NegativeBinomial(None) {
        return default_path(&problem.with_family(problem.settled_family()?), method);
    }
    let mut prepared = Prepared::new(problem, method, &[], None)?;
    let mut grid = prepared.default_grid()?;
    Ok(prepared.path(&[], &grid)?.cut(&mut grid)?.fits)
}
