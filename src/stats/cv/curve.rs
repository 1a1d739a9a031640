//! From the folds' predictions to a metric's value for each fit.
//!
//! It is the weighted mean over folds, with that mean's standard error. A fold of one class has no
//! AUC, so if there is one, the rows of all folds are ranked together.

use super::folds::Classes;
use crate::diagnostic::Result;
use crate::stats::data::Data;
use crate::stats::linear::{Fits, Linear};
use crate::stats::metric::{Metric, Predictions, auc_error};
use crate::stats::problem::Problem;
use crate::stats::serial::Serial;

/// A metric's own value for each fit on held-out rows, and its standard error.
#[derive(Clone, Debug)]
pub struct Curve {
    pub metric: Metric,
    pub mean: Vec<f64>,
    pub se: Vec<f64>,
    pub folds: usize,
}

/// What one fold says of some fits.
pub struct Marks {
    weight: f64,
    /// The metric for each fit, unless the folds are pooled.
    values: Vec<f64>,
    /// Each fit's ranking of the rows, if they are.
    rankings: Vec<Predictions>,
}

/// Applies a metric to the folds of a problem.
pub struct Marker<'a> {
    pub metric: Metric,
    /// The whole sample's column means, if the folds are pooled.
    pooled_about: Option<&'a [f64]>,
}

impl Marks {
    /// From each fit's value on rows of this total weight.
    pub fn new(weight: f64, values: Vec<f64>) -> Self {
        Self {
            weight,
            values,
            rankings: Vec::new(),
        }
    }
}

impl<'a> Marker<'a> {
    pub fn new(metric: Metric, problem: &'a Problem, folds: &[Vec<u32>]) -> Result<Self> {
        let lacks_a_class = || {
            let classes = Classes::of(&problem.data, folds.iter());
            classes.into_iter().any(|fold| fold != Classes::Both)
        };
        let means = problem.scales()?.means.as_slice();
        Ok(Self {
            metric,
            pooled_about: (metric == Metric::Auc && lacks_a_class()).then_some(means),
        })
    }

    /// The marks of some fits on held-out rows.
    pub fn mark(&self, test: &Problem, fits: &Fits) -> Marks {
        let data = &test.data;
        let weight: f64 = match data.serial {
            // These weights only undo the scale at which the rows are kept.
            Serial::Transformed { .. } => data.n as f64,
            _ => data.weights().iter().sum(),
        };
        let lines = (0..fits.count()).map(|at| fits.line(at));
        if let Some(means) = self.pooled_about {
            return Marks {
                rankings: lines.map(|line| ranking(line, means, data)).collect(),
                ..Marks::new(weight, Vec::new())
            };
        }
        let values = if self.metric == Metric::Deviance {
            // All the fits at once, and for least squares from the cross-products.
            let deviances = test.deviances(fits).into_iter();
            deviances.map(|deviance| deviance / weight).collect()
        } else {
            let predictions = |line: Linear| Predictions::new(data, data.family, line.links(data));
            lines
                .map(|line| self.metric.of(&predictions(line)))
                .collect()
        };
        Marks::new(weight, values)
    }

    /// The mean of the repeats' curves.
    pub fn curve(&self, repeats: &[&[Marks]]) -> Curve {
        let repeats = Vec::from_iter(repeats.iter().map(|folds| match self.pooled_about {
            Some(_) => pooled(folds),
            None => averaged(self.metric, folds),
        }));
        let mean_of = |part: fn(&Curve) -> &Vec<f64>| -> Vec<f64> {
            let at_each = |at: usize| {
                repeats.iter().map(|curve| part(curve)[at]).sum::<f64>() / repeats.len() as f64
            };
            (0..repeats[0].mean.len()).map(at_each).collect()
        };
        Curve {
            mean: mean_of(|curve| &curve.mean),
            se: mean_of(|curve| &curve.se),
            ..repeats[0]
        }
    }
}

/// The rows' links without the line's level. That is lower when an event is held out, so with it
/// the events would rank last among the other folds' rows.
fn ranking(mut line: Linear, means: &[f64], data: &Data) -> Predictions {
    line.level = 0.0;
    line.centres = line.columns.iter().map(|&column| means[column]).collect();
    Predictions::new(data, data.family, line.links(data))
}

/// The AUC of all the folds' rows.
fn pooled(folds: &[Marks]) -> Curve {
    let of_fit = |at: usize| {
        let mut all = folds[0].rankings[at].clone();
        for part in folds[1..].iter().map(|fold| &fold.rankings[at]) {
            all.values.extend(&part.values);
            all.weights.extend(&part.weights);
            all.links.extend(&part.links);
        }
        let auc = Metric::Auc.of(&all);
        (auc, auc_error(all.observed(), auc))
    };
    let (mean, se) = (0..folds[0].rankings.len()).map(of_fit).unzip();
    Curve {
        metric: Metric::Auc,
        mean,
        se,
        folds: folds.len(),
    }
}

/// The mean over folds, each counted by its weight.
fn averaged(metric: Metric, folds: &[Marks]) -> Curve {
    let total: f64 = folds.iter().map(|fold| fold.weight).sum();
    let weighted = |value: &dyn Fn(f64) -> f64, at: usize| {
        folds
            .iter()
            .map(|fold| fold.weight / total * value(fold.values[at]))
            .sum::<f64>()
    };
    let mean: Vec<f64> = (0..folds[0].values.len())
        .map(|at| weighted(&|error| error, at))
        .collect();
    // Relative errors, so that squaring can't overflow.
    let spread = |at: usize| {
        if mean[at] > 0.0 {
            weighted(&|error| (error / mean[at] - 1.0).powi(2), at)
        } else {
            0.0
        }
    };
    let se = (0..mean.len())
        .map(|at| mean[at] * (spread(at) / (folds.len() as f64 - 1.0)).sqrt())
        .collect();
    Curve {
        metric,
        mean,
        se,
        folds: folds.len(),
    }
}
