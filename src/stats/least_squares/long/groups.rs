//! The rows, in a group for each of a long factor's indicators and a last group for all others.

use crate::stats::data::Data;
use crate::stats::lookup::Lookup;

/// Weighted rows in groups.
#[derive(Clone)]
pub struct Groups {
    /// The group of each row.
    pub of_rows: Vec<usize>,
    pub weights: Vec<f64>,
    /// Each group's weight.
    pub totals: Vec<f64>,
    /// Whether the last group has a mean of its own, which is the intercept.
    intercept: bool,
}

impl Groups {
    /// `columns` indicate ascending levels of one factor.
    pub fn new(data: &Data, columns: &[usize]) -> Groups {
        let indicated = || columns.iter().filter_map(|&column| data.indicated(column));
        let levels = Vec::from_iter(indicated().map(|(_, level)| level));
        let of_rows = match indicated().next() {
            Some((codes, _)) => Lookup::new(codes, &levels).slots(data, 0..data.n).collect(),
            None => vec![0; data.n],
        };
        let groups = Groups {
            of_rows,
            weights: Vec::new(),
            totals: vec![0.0; columns.len() + 1],
            intercept: data.intercept,
        };
        groups.reweighted(data.weights())
    }

    pub fn reweighted(mut self, weights: Vec<f64>) -> Groups {
        self.totals.fill(0.0);
        for (&group, weight) in self.of_rows.iter().zip(&weights) {
            self.totals[group] += weight;
        }
        Groups { weights, ..self }
    }

    /// The group of the rows that have no indicator.
    pub fn rest(&self) -> usize {
        self.totals.len() - 1
    }

    /// One over a group's weight; 0 if it has no mean.
    pub fn reciprocal(&self, group: usize) -> f64 {
        if self.totals[group] > 0.0 && (self.intercept || group < self.rest()) {
            1.0 / self.totals[group]
        } else {
            0.0
        }
    }

    /// Takes each group's mean out of its values, and returns the means. A second round takes out
    /// what rounding left in the first.
    pub fn sweep(&self, values: &mut [f64]) -> Vec<f64> {
        let mut means = vec![0.0; self.totals.len()];
        for _ in 0..2 {
            let mut parts = vec![0.0; means.len()];
            for ((&group, weight), value) in self.of_rows.iter().zip(&self.weights).zip(&*values) {
                parts[group] += weight * value;
            }
            for (group, part) in parts.iter_mut().enumerate() {
                *part *= self.reciprocal(group);
                means[group] += *part;
            }
            for (&group, value) in self.of_rows.iter().zip(values.iter_mut()) {
                *value -= parts[group];
            }
        }
        means
    }

    /// Σ w v²
    pub fn squares(&self, values: &[f64]) -> f64 {
        let rows = values.iter().zip(&self.weights);
        rows.map(|(value, weight)| weight * value * value).sum()
    }
}
