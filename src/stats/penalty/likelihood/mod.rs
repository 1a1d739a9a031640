//! Paths for the families other than least squares, by Newton steps around the same solver.
//!
//! `rows` is the loss, `model` its penalised quadratic, `descent` and `mixing` take the steps, and
//! `follower` goes from one λ to the next, unless `runaway` finds separation.

mod absorbed;
mod descent;
mod follower;
mod mixing;
mod model;
mod rows;
mod runaway;

pub use follower::UNEXPLAINED;
pub use runaway::lets_go;

use self::follower::Follower;
use self::rows::Rows;
use super::ridge::Spectrum;
use super::screen::Screen;
use super::shape::Shape;
use super::sifting::{self, Sparse, WorkingSet};
use super::{End, Prepared, Setting};
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, product};
use crate::stats::problem::Problem;

/// Standardised fits for every shape. Past the path's end they stay at the last.
pub struct Solutions {
    pub columns: Vec<usize>,
    pub slopes: Matrix,
    pub levels: Vec<f64>,
    /// How many are solutions.
    pub reached: usize,
    pub end: Option<End>,
}

impl Solutions {
    /// `count` fits, from those that were reached after `start`. `end` is why any are lacking.
    fn padded(mut solutions: Vec<Sparse>, start: Sparse, count: usize, end: Option<End>) -> Self {
        let reached = solutions.len();
        let last = solutions.last().cloned().unwrap_or(start);
        solutions.resize(count, last);
        let (columns, slopes) = sifting::dense(&solutions);
        Solutions {
            columns,
            slopes,
            levels: solutions.iter().map(|solution| solution.level).collect(),
            reached,
            end: end.filter(|_| reached < count),
        }
    }
}

/// The first `approach` shapes only lead up to the path.
pub fn path(prepared: &Prepared, shapes: &[Shape], approach: usize) -> Result<Solutions> {
    let problem = prepared.problem;
    let scales = problem.scales()?;
    let p = problem.data.p();
    let line = &problem.fit(&prepared.setting.free)?.line;
    let slopes = line.columns.iter().zip(&line.slopes);
    let start = Sparse {
        level: line.about(&scales.means[..p]).level,
        slopes: slopes
            .map(|(&column, slope)| (column, slope * scales.sd(column)))
            .collect(),
    };
    let multipliers = (0..p)
        .map(|column| scales.shrink(column) * scales.weight.sqrt())
        .collect();
    let course = Course {
        shapes,
        approach,
        start,
        centres: scales.means[..p].to_vec(),
        multipliers,
    };
    match &prepared.spectrum {
        _ if problem.data.profiles_effects() => course.with_effects(problem, &prepared.setting),
        Some(spectrum) if problem.is_wide() => course.rotated(problem, &prepared.setting, spectrum),
        _ => course.follow(problem, &prepared.setting, prepared.screen.as_deref()),
    }
}

/// Where a path starts and goes, and how its columns are standardised.
struct Course<'a> {
    shapes: &'a [Shape],
    approach: usize,
    start: Sparse,
    centres: Vec<f64>,
    multipliers: Vec<f64>,
}

impl Course<'_> {
    fn follow(
        self,
        problem: &Problem,
        setting: &Setting,
        screen: Option<&Screen>,
    ) -> Result<Solutions> {
        let rows = Rows::new(&problem.data, self.centres, self.multipliers);
        let mut follower =
            Follower::new(problem, rows, setting, self.start.clone(), self.approach)?;
        let mut solutions = Vec::new();
        if let Some(screen) = screen {
            solutions = sifting::path(&mut follower, &screen.part(problem)?, setting, self.shapes)?;
        } else {
            let is_new = |column: &usize| {
                setting.factors[*column].is_finite()
                    && follower.candidates().binary_search(column).is_err()
            };
            follower.widen((0..problem.data.p()).filter(is_new).collect());
            follower.follow(self.shapes, &mut solutions, |_| ())?;
        }
        Ok(Solutions::padded(
            solutions,
            self.start,
            self.shapes.len(),
            follower.end,
        ))
    }

    /// Ridge's slopes lie in the span of the rows, and a rotation doesn't change its penalty. So
    /// a wide design gives way to its principal components, after the free columns.
    fn rotated(
        self,
        problem: &Problem,
        setting: &Setting,
        spectrum: &Spectrum,
    ) -> Result<Solutions> {
        let data = &problem.data;
        let all = Vec::from_iter(0..data.p());
        let free = Vec::from_iter(self.start.slopes.iter().map(|&(column, _)| column));
        let axes = spectrum.axes();
        let mut design = data.block(&all, &self.centres, 0..data.n);
        for (mut column, &multiplier) in design.column_iter_mut().zip(&self.multipliers) {
            column *= multiplier;
        }
        let components = product(&design, &axes);
        let columns = free.iter().map(|&column| design.col(column).to_vec());
        let columns = columns.chain((0..axes.ncols()).map(|at| components.col(at).to_vec()));
        let narrow = problem.on(data.take_columns(&[]).with_more_columns(columns.collect()));
        drop(design);

        let count = narrow.data.p();
        let slopes = self.start.slopes.iter().map(|&(_, slope)| slope);
        let course = Course {
            start: Sparse {
                level: self.start.level,
                slopes: slopes.enumerate().collect(),
            },
            centres: vec![0.0; count],
            multipliers: vec![1.0; count],
            ..self
        };
        let on_axes = Setting {
            factors: (0..count)
                .map(|at| if at < free.len() { 0.0 } else { 1.0 })
                .collect(),
            free: (0..free.len()).collect(),
            // A column's violation may gather those of all the components.
            tolerance: setting.tolerance / 4.0,
            ..*setting
        };
        let found = course.follow(&narrow, &on_axes, None)?;
        let back = Matrix::from_fn(data.p(), found.columns.len(), |column, at| {
            match found.columns[at].checked_sub(free.len()) {
                Some(axis) => axes[(column, axis)],
                None => f64::from(u8::from(free[found.columns[at]] == column)),
            }
        });
        Ok(Solutions {
            columns: all,
            slopes: product(&back, &found.slopes),
            ..found
        })
    }
}
