//! How a search or an average came to its model.

pub mod steps;
pub mod subsets;
pub mod weights;

use crate::document::{Cell, Style};
use crate::stats::criterion::{Criterion, Formula};

/// Mean squares keep their digits, and other criteria their decimals.
pub fn score_cell(by: &Criterion, score: f64, style: &Style) -> Cell {
    match by {
        Criterion::Formula(Formula::Sigma2 | Formula::Gcv)
        | Criterion::Press
        | Criterion::Cv(_) => style.number(score),
        _ => style.fixed(by.shown(score)),
    }
}
