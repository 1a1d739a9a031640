//! Fits the models of a search, each from a neighbour's fit, and gives up on one that can't win.
//!
//! Plain Newton steps in doubles do for most. Whatever they don't settle goes to
//! `likelihood::maximise`, which alone may say that a model separates.

use super::expansion::{Expansion, Prospect};
use crate::diagnostic::Result;
use crate::linalg::{dot, parallel};
use crate::stats::data::Data;
use crate::stats::likelihood::maximise;
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;
use crate::stats::significance::Scale;
use crate::watch;

const MOST_STEPS: usize = 10;
/// After a step that moves no link by more than this, the error is about its square.
const LAST_STRIDE: f64 = 1e-4;
/// Larger models that share one pass over the rows.
const TOGETHER: usize = 32;

/// A model's fit. Its columns ascend, and are centred at their means.
#[derive(Clone)]
pub struct Fit {
    pub line: Linear,
    pub deviance: f64,
}

/// What came of fitting a model.
pub enum Outcome {
    Fitted(Fit),
    /// It has a fit, whose deviance is above the limit.
    Beaten,
    Separates,
}

/// Fits models on the same rows. A model is given by ascending columns, none of them aliased.
#[derive(Clone, Copy)]
pub struct Fitter<'a> {
    problem: &'a Problem,
    data: &'a Data,
    /// The first column of a long factor, and how many it has. Models with it get plain fits.
    first_dummy: Option<usize>,
    dummies: usize,
    means: &'a [f64],
    /// A deviance under this is rounding.
    pub exact_deviance: f64,
}

impl<'a> Fitter<'a> {
    pub fn new(problem: &'a Problem, long_factor: Option<std::ops::Range<usize>>) -> Result<Self> {
        let data = &problem.data;
        let scales = problem.scales()?;
        let link = data
            .family
            .link(scales.means[data.p()])
            .clamp(-700.0, 700.0);
        let information = data.family.information(&[1.0], &[link])[0];
        Ok(Fitter {
            problem,
            first_dummy: long_factor.as_ref().map(|columns| columns.start),
            dummies: long_factor.map_or(0, |columns| columns.len()),
            data,
            means: &scales.means,
            exact_deviance: scales.weight * (1e-14 * information).min(1e-14 + 1e-26 * information),
        })
    }

    fn has_long_factor(&self, columns: &[usize]) -> bool {
        (self.first_dummy).is_some_and(|first| columns.binary_search(&first).is_ok())
    }

    /// The arithmetic of a plain fit, if so many columns must hold the long factor.
    fn work_with_long_factor(&self, size: usize) -> Option<f64> {
        let dense = self.data.p() - self.dummies;
        (size > dense).then(|| (10 * self.data.n * (dense * dense + 20 * dense + 300)) as f64)
    }

    /// The arithmetic of one fit with so many columns, roughly.
    pub fn work(&self, size: usize) -> f64 {
        if let Some(work) = self.work_with_long_factor(size) {
            return work;
        }
        (self.data.n * (size * size + 20 * size + 300) + size.pow(4) / 4 + 20_000) as f64
    }

    /// The arithmetic of one prospect with so many columns, roughly.
    pub fn work_of_prospect(&self, size: usize) -> f64 {
        let plain = self.work_with_long_factor(size);
        plain.unwrap_or_else(|| (self.data.n * (size + 20) + size.pow(3) + 4000) as f64)
    }

    /// The same slopes on these columns, with zeros for new ones.
    fn over(&self, line: &Linear, columns: Vec<usize>) -> Linear {
        let slope = |column| {
            line.columns
                .binary_search(column)
                .map_or(0.0, |at| line.slopes[at])
        };
        Linear {
            level: line.level,
            centres: columns.iter().map(|&column| self.means[column]).collect(),
            slopes: columns.iter().map(slope).collect(),
            columns,
        }
    }

    /// What a fit says of models that add columns to it, or else of models nested in it.
    pub fn prospects(&self, fit: &Fit, models: &[Vec<usize>], are_nested: bool) -> Vec<Prospect> {
        // An expansion holds the effects still, so its floors would be too high.
        if self.data.profiles_effects() {
            return Vec::from_iter(models.iter().map(|model| self.guess(fit, model.clone())));
        }
        let groups = Vec::from_iter(models.chunks(if are_nested { usize::MAX } else { TOGETHER }));
        let of_group = |at: usize| {
            let mut columns = [groups[at].concat(), fit.line.columns.clone()].concat();
            columns.sort_unstable();
            columns.dedup();
            if self.has_long_factor(&columns) {
                return groups[at].iter().map(|_| None).collect();
            }
            Expansion::at(self.data, self.over(&fit.line, columns))
                .prospects(groups[at], are_nested)
        };
        let unknown = |columns: &Vec<usize>| self.guess(fit, columns.clone());
        let found = parallel::map(groups.len(), self.data.n * 2 * TOGETHER, of_group);
        let found = found.into_iter().flatten().zip(models);
        found
            .map(|(prospect, columns)| prospect.unwrap_or_else(|| unknown(columns)))
            .collect()
    }

    /// A model of which nothing is known but a place to start from.
    pub fn guess(&self, near: &Fit, columns: Vec<usize>) -> Prospect {
        Prospect {
            line: self.over(&near.line, columns),
            estimate: near.deviance,
            floor: f64::NEG_INFINITY,
            stride: f64::INFINITY,
        }
    }

    /// Fits a model, unless its deviance proves to be above `limit`.
    pub fn fit(&self, prospect: &Prospect, limit: f64) -> Result<Outcome> {
        if prospect.floor > limit {
            return Ok(Outcome::Beaten);
        }
        if self.data.profiles_effects() || self.has_long_factor(&prospect.line.columns) {
            return Ok(match self.fit_afresh(&prospect.line.columns)? {
                Outcome::Fitted(fit) if fit.deviance > limit => Outcome::Beaten,
                outcome => outcome,
            });
        }
        let model = std::slice::from_ref(&prospect.line.columns);
        let mut line = prospect.line.clone();
        let mut last = f64::INFINITY;
        for _ in 0..MOST_STEPS {
            watch::check()?;
            let here = Expansion::at(self.data, line);
            let next = here.prospects(model, false).pop().flatten();
            let Some(next) = next.filter(|_| here.deviance <= last * (1.0 + 1e-10)) else {
                break;
            };
            let error = (here.deviance - next.estimate) * next.stride;
            if next.floor > limit {
                return Ok(Outcome::Beaten);
            } else if next.stride <= LAST_STRIDE && error <= 1e-13 * next.estimate {
                return Ok(self.fitted(next.line, next.estimate));
            }
            last = here.deviance;
            line = next.line;
        }
        self.fit_afresh(&model[0])
    }

    /// Fits a model with no help from another.
    pub fn fit_afresh(&self, columns: &[usize]) -> Result<Outcome> {
        if self.has_long_factor(columns) {
            watch::check()?;
            let fit = self.problem.try_fit(columns)?;
            return Ok(fit.map_or(Outcome::Separates, |fit| {
                self.fitted(fit.line.clone(), fit.deviance)
            }));
        }
        let maximum = maximise(&self.data.take_columns(columns), None)?;
        if !maximum.is_attained {
            return Ok(Outcome::Separates);
        }
        let means = Vec::from_iter(columns.iter().map(|&column| self.means[column]));
        Ok(self.fitted(
            maximum.line.about(&means).renumbered(columns),
            maximum.deviance,
        ))
    }

    fn fitted(&self, line: Linear, deviance: f64) -> Outcome {
        Outcome::Fitted(Fit {
            line,
            deviance: deviance.max(self.exact_deviance),
        })
    }

    /// The dispersion that a fit's tests rest on: Pearson's estimate, or 1.
    pub fn scale(&self, fit: &Fit) -> Scale {
        let data = self.data;
        if !data.has_dispersion() {
            return Scale::KNOWN;
        }
        let rows = data.response().into_iter().zip(fit.line.links(data));
        let squares = rows.map(|(y, link)| data.family.pearson_residual(y, link).powi(2));
        let df = data.residual_df(fit.line.columns.len() + 1);
        Scale::estimated(dot(&Vec::from_iter(squares), &data.weights()), df)
    }
}
