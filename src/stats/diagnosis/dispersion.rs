//! Pearson's χ² over its degrees of freedom: how many times the family's variance the rows show.

use crate::linalg::dot;
use crate::stats::data::Data;
use crate::stats::distribution::scaled_chi_square;
use crate::stats::least_squares::Solution;

/// A ratio this near 1 moves the standard errors by about 5% at most.
const SLIGHT: f64 = 0.1;

/// How far a fit's rows stray, by its family's measure.
pub struct Dispersion {
    pub chi_square: f64,
    pub df: usize,
    /// Two-sided, of a ratio of 1. Missing where the family has no such ratio.
    pub p: f64,
}

/// How the rows' variance compares with the family's.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    AsAssumed,
    /// It differs, but too little to matter.
    Slight,
    Over,
    Under,
}

impl Dispersion {
    /// `None` for least squares, and for single trials, whose mean fixes their variance.
    pub fn of(solution: &Solution, data: &Data) -> Option<Dispersion> {
        if data.family.is_gaussian() || data.is_single_trials() {
            return None;
        }
        let residuals = solution.pearson_residuals(data);
        let chi_square = dot(&residuals, &residuals);
        let df = data.n - solution.parameters();
        let law = scaled_chi_square(df as f64);
        let ratio = chi_square / df as f64;
        let p = match data.family.has_dispersion() {
            true => f64::NAN,
            false => 2.0 * law.p(ratio).min(law.cdf(ratio)),
        };
        Some(Dispersion { chi_square, df, p })
    }

    pub fn ratio(&self) -> f64 {
        self.chi_square / self.df as f64
    }

    /// At a confidence level such as 0.95.
    pub fn verdict(&self, level: f64) -> Verdict {
        match self.ratio() - 1.0 {
            _ if self.p >= 1.0 - level => Verdict::AsAssumed,
            excess if excess.abs() <= SLIGHT => Verdict::Slight,
            excess if excess > 0.0 => Verdict::Over,
            _ => Verdict::Under,
        }
    }
}

impl Data {
    /// Whether each row is one event or one non-event.
    pub fn is_single_trials(&self) -> bool {
        let are_ones = |trials: Vec<f64>| trials.iter().all(|&count| count == 1.0);
        self.family.is_binomial() && self.trials().is_none_or(are_ones)
    }
}
