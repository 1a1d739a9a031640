//! How well fitted probabilities tell events from non-events. A row counts as its weight times its
//! trials.

use crate::stats::data::Data;
use crate::stats::family::{Family, Observed};
use crate::stats::linear::Linear;
use crate::stats::metric;

/// A probability above this predicts the event.
pub const CUT: f64 = 0.5;

/// A binomial model's view of some rows, beside what happened in them.
pub struct Forecasts {
    family: Family,
    shares: Vec<f64>,
    weights: Vec<f64>,
    /// They still rank rows whose probabilities round to 0 or 1.
    links: Vec<f64>,
}

/// The sums over some rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub events: f64,
    pub others: f64,
    /// The events that the model expects.
    pub expected: f64,
}

/// The figures of a model as a classifier.
pub struct Classification {
    pub auc: f64,
    pub brier: f64,
    /// The rows that are predicted to be events.
    pub above: Tally,
    pub below: Tally,
}

impl Tally {
    pub fn total(&self) -> f64 {
        self.events + self.others
    }

    /// The sums over both sets of rows.
    pub fn plus(self, more: Tally) -> Tally {
        Tally {
            events: self.events + more.events,
            others: self.others + more.others,
            expected: self.expected + more.expected,
        }
    }
}

impl Forecasts {
    pub fn of(line: &Linear, data: &Data) -> Forecasts {
        Forecasts {
            family: data.family,
            shares: data.response(),
            weights: data.weights(),
            links: line.links(data),
        }
    }

    pub fn rows(&self) -> usize {
        self.links.len()
    }

    pub fn has_both_classes(&self) -> bool {
        self.shares.iter().any(|&share| share > 0.0) && self.shares.iter().any(|&share| share < 1.0)
    }

    fn observed(&self) -> Observed<'_> {
        Observed {
            values: &self.shares,
            weights: &self.weights,
        }
    }

    pub fn auc(&self) -> f64 {
        metric::auc(self.observed(), &self.links)
    }

    fn tally(&self, rows: impl IntoIterator<Item = usize>) -> Tally {
        let of_row = |row: usize| {
            let weight = self.weights[row];
            // A share of whole trials stands for whole events.
            let events = weight * self.shares[row];
            let is_whole = (events - events.round()).abs() <= 4.0 * f64::EPSILON * events;
            let events = if is_whole { events.round() } else { events };
            Tally {
                events,
                others: (weight - events).max(0.0),
                expected: weight * self.family.mean(self.links[row]),
            }
        };
        rows.into_iter()
            .map(of_row)
            .fold(Tally::default(), Tally::plus)
    }

    /// One tally for each distinct probability, the lowest first.
    pub fn ranked(&self) -> Vec<Tally> {
        let mut order = Vec::from_iter(self.links.iter().copied().zip(0..));
        order.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
        let ties = order.chunk_by(|(a, _), (b, _)| a == b);
        ties.map(|tied| self.tally(tied.iter().map(|&(_, row)| row)))
            .collect()
    }

    /// 1 − specificity and sensitivity, as the cut falls from 1 to 0. A corner is left out if the
    /// next is still within `grain` of the last one kept.
    pub fn roc(&self, grain: f64) -> Vec<(f64, f64)> {
        let all = self.tally(0..self.rows());
        let mut passed = Tally::default();
        let mut corners = vec![(0.0, 0.0)];
        for tied in self.ranked().into_iter().rev() {
            passed = passed.plus(tied);
            let x = passed.others / all.others;
            let y = passed.events / all.events;
            if matches!(corners[..], [.., (left, low), _] if x - left + y - low < grain) {
                corners.pop();
            }
            corners.push((x, y));
        }
        corners
    }

    pub fn classification(&self) -> Classification {
        let means = Vec::from_iter(self.links.iter().map(|&link| self.family.mean(link)));
        let rows = 0..self.rows();
        Classification {
            auc: self.auc(),
            brier: metric::brier(self.observed(), &means),
            above: self.tally(rows.clone().filter(|&row| means[row] > CUT)),
            below: self.tally(rows.filter(|&row| means[row] <= CUT)),
        }
    }
}

impl Classification {
    /// The share of the events that are predicted.
    pub fn sensitivity(&self) -> f64 {
        self.above.events / (self.above.events + self.below.events)
    }

    /// The share of the non-events that are predicted.
    pub fn specificity(&self) -> f64 {
        self.below.others / (self.above.others + self.below.others)
    }

    pub fn accuracy(&self) -> f64 {
        (self.above.events + self.below.others) / (self.above.total() + self.below.total())
    }
}
