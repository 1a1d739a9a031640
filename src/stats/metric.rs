//! How well predictions meet the responses.

use super::data::Data;
use super::family::{Family, Observed};

/// A figure for the worth of some predictions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// The mean deviance, which for least squares is `Mse`.
    Deviance,
    /// The mean squared error on the response's scale, which every family has.
    Mse,
    /// The mean absolute error on the response's scale.
    Mae,
    Auc,
    Brier,
}

/// Some rows' responses, and what was predicted for them.
#[derive(Clone)]
pub struct Predictions {
    /// With θ, if it has one.
    pub family: Family,
    pub values: Vec<f64>,
    pub weights: Vec<f64>,
    /// Offsets included.
    pub links: Vec<f64>,
}

impl Metric {
    /// As a script writes it.
    pub fn name(self) -> &'static str {
        match self {
            Metric::Deviance => "deviance",
            Metric::Mse => "mse",
            Metric::Mae => "mae",
            Metric::Auc => "auc",
            Metric::Brier => "brier",
        }
    }

    /// Whether it is for a binary response alone.
    pub fn needs_classes(self) -> bool {
        matches!(self, Metric::Auc | Metric::Brier)
    }

    /// Turns a value into one of which the least is best.
    pub fn as_loss(self, value: f64) -> f64 {
        if self == Metric::Auc { -value } else { value }
    }

    /// Its value for these predictions.
    pub fn of(self, predictions: &Predictions) -> f64 {
        let observed = predictions.observed();
        let mean_deviance =
            |family: Family, links: &[f64]| family.deviance(observed, links) / predictions.weight();
        match self {
            Metric::Deviance => mean_deviance(predictions.family, &predictions.links),
            Metric::Mse => mean_deviance(Family::Gaussian, &predictions.means()),
            Metric::Mae => {
                let pairs = predictions.means().into_iter().zip(observed.values);
                let misses = Vec::from_iter(pairs.map(|(mean, y)| (y - mean).abs()));
                crate::linalg::dot(&misses, observed.weights) / predictions.weight()
            }
            Metric::Auc => auc(observed, &predictions.links),
            Metric::Brier => brier(observed, &predictions.means()),
        }
    }
}

impl Predictions {
    /// With a link for each of `data`'s rows.
    pub fn new(data: &Data, family: Family, links: Vec<f64>) -> Self {
        Self {
            family,
            values: data.observed(),
            weights: data.weights(),
            links,
        }
    }

    pub fn observed(&self) -> Observed<'_> {
        Observed {
            values: &self.values,
            weights: &self.weights,
        }
    }

    /// The rows' total weight.
    pub fn weight(&self) -> f64 {
        self.weights.iter().sum()
    }

    fn means(&self) -> Vec<f64> {
        Vec::from_iter(self.links.iter().map(|&link| self.family.mean(link)))
    }

    /// The responses and the means on another scale, where only their differences count.
    pub fn rescaled(self, rescale: impl Fn(f64) -> f64) -> Self {
        Self {
            family: Family::Gaussian,
            links: self.means().into_iter().map(&rescale).collect(),
            values: self.values.into_iter().map(&rescale).collect(),
            weights: self.weights,
        }
    }

    /// Some of the rows.
    pub fn take(&self, rows: &[usize]) -> Self {
        let taken = |values: &[f64]| rows.iter().map(|&row| values[row]).collect();
        Self {
            family: self.family,
            values: taken(&self.values),
            weights: taken(&self.weights),
            links: taken(&self.links),
        }
    }
}

/// The chance that an event scores above a non-event, a tie counting half (Hanley and McNeil,
/// 1982). A share of trials is so many of each. Missing unless there are both.
pub fn auc(observed: Observed, scores: &[f64]) -> f64 {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_unstable_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    let total: f64 = observed.weights.iter().sum();
    let mut events = 0.0;
    let mut others = 0.0;
    let mut wins = 0.0;
    for tied in order.chunk_by(|&a, &b| scores[a] == scores[b]) {
        let mut tied_events = 0.0;
        let mut tied_others = 0.0;
        for &row in tied {
            let weight = observed.weights[row] / total;
            tied_events += weight * observed.values[row];
            tied_others += weight * (1.0 - observed.values[row]);
        }
        wins += tied_events * (others + tied_others / 2.0);
        events += tied_events;
        others += tied_others;
    }
    (wins / (events * others)).clamp(0.0, 1.0)
}

/// Hanley and McNeil's standard error of an AUC, with each class's size the effective one.
pub fn auc_error(observed: Observed, auc: f64) -> f64 {
    let size = |share: fn(f64) -> f64| {
        let rows = observed.values.iter().zip(observed.weights);
        let weights = Vec::from_iter(rows.map(|(&y, weight)| weight * share(y)));
        weights.iter().sum::<f64>().powi(2) / crate::linalg::dot(&weights, &weights)
    };
    let events = size(|y| y);
    let others = size(|y| 1.0 - y);
    let spread =
        1.0 + (events - 1.0) * (1.0 - auc) / (2.0 - auc) + (others - 1.0) * auc / (1.0 + auc);
    (auc * (1.0 - auc) * spread / (events * others)).sqrt()
}

/// The mean squared gap between each trial's outcome and its probability (Brier, 1950).
pub fn brier(observed: Observed, means: &[f64]) -> f64 {
    let rows = observed.values.iter().zip(observed.weights).zip(means);
    let squares = rows.map(|((y, weight), mean)| weight * ((y - mean).powi(2) + y * (1.0 - y)));
    squares.sum::<f64>() / observed.weights.iter().sum::<f64>()
}
