//! A path with absorbed effects: Newton's steps on the swept columns, each by coordinate descent.

use super::{Course, Solutions};
use crate::diagnostic::Result;
use crate::linalg::{Columns, axpy};
use crate::stats::absorb::poisson::climb;
use crate::stats::data::Data;
use crate::stats::linear::Linear;
use crate::stats::moments::Moments;
use crate::stats::penalty::shape::Shape;
use crate::stats::penalty::sifting::Sparse;
use crate::stats::penalty::{End, Setting};
use crate::stats::problem::Problem;
use crate::watch;

const MOST_ROUNDS: usize = 10_000;

/// The penalty at one λ, on slopes in the columns' own units.
struct Penalty<'a> {
    shape: Shape,
    setting: &'a Setting,
    /// What standardises each column.
    multipliers: &'a [f64],
    /// Of all the rows.
    weight: f64,
}

impl Penalty<'_> {
    /// The columns that may enter, each with its penalty.
    fn columns(&self) -> impl Iterator<Item = (usize, Shape)> {
        let factors = self.setting.factors.iter().enumerate();
        factors
            .filter(|(_, factor)| factor.is_finite())
            .map(|(column, &factor)| (column, self.shape.times(factor)))
    }

    /// In units of the deviance.
    fn cost(&self, slopes: &[f64]) -> f64 {
        let value = |(column, shape): (usize, Shape)| {
            shape.value((slopes[column] / self.multipliers[column]).abs())
        };
        2.0 * self.weight * self.columns().map(value).sum::<f64>()
    }

    /// The change to `slopes` that minimises the working least squares plus the penalty.
    fn step(&self, working: &Data, slopes: &[f64]) -> Result<Linear> {
        let p = slopes.len();
        let moments = Moments::of(working)?;
        let mut sums = moments.cross.col(p).to_vec();
        let mut next = slopes.to_vec();
        for _ in 0..MOST_ROUNDS {
            watch::check()?;
            let mut is_settled = true;
            for (column, shape) in self.columns() {
                let multiplier = self.multipliers[column];
                let cross = moments.cross.col(column);
                let gradient = sums[column] * multiplier / self.weight;
                let curvature = cross[column] * multiplier * multiplier / self.weight;
                let start = next[column] / multiplier;
                if shape.violation(start, gradient) > self.setting.tolerance && curvature > 0.0 {
                    let end = shape.descend(start, gradient, curvature) * multiplier;
                    axpy(next[column] - end, cross, &mut sums);
                    next[column] = end;
                    is_settled = false;
                }
            }
            if is_settled {
                break;
            }
        }
        axpy(-1.0, slopes, &mut next);
        let means = moments.scales().means;
        Ok(Linear {
            level: means[p],
            columns: (0..p).collect(),
            centres: means[..p].to_vec(),
            slopes: next,
        })
    }
}

impl Course<'_> {
    /// As `follow`. The effects take the place of the level.
    pub(super) fn with_effects(self, problem: &Problem, setting: &Setting) -> Result<Solutions> {
        let data = &problem.data;
        let first = &problem.fit(&setting.free)?.line;
        let mut slopes = first.dense(data.p());
        let mut links = first.links(data);
        let mut solutions = Vec::new();
        for &shape in self.shapes {
            let penalty = Penalty {
                shape,
                setting,
                multipliers: &self.multipliers,
                weight: problem.scales()?.weight,
            };
            let step = |working: &Data, slopes: &[f64]| penalty.step(working, slopes);
            let found = climb(data, slopes, links, step, |slopes| penalty.cost(slopes))?;
            if found.is_endless {
                break;
            }
            slopes = found.slopes;
            links = found.links;
            let used = (0..data.p()).filter(|&column| slopes[column] != 0.0);
            let standardised = |column: usize| (column, slopes[column] / self.multipliers[column]);
            solutions.push(Sparse {
                level: 0.0,
                slopes: used.map(standardised).collect(),
            });
        }
        let start = Sparse {
            level: 0.0,
            ..self.start
        };
        Ok(Solutions::padded(
            solutions,
            start,
            self.shapes.len(),
            Some(End::Separated),
        ))
    }
}
