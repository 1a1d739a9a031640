//! The rows to look at: outliers by Bonferroni's rule, and rows that sway or decide the fit.

use crate::stats::distribution::Student;
use crate::stats::least_squares::diagnostics::Influence;

/// The customary limit of Cook's distance.
pub const HIGH_COOK: f64 = 0.5;

/// The rows that stand out from a fit.
pub struct Suspects {
    /// The size of a studentised residual that makes an outlier.
    pub outlier_bound: f64,
    /// The worst first.
    pub outliers: Vec<usize>,
    /// With Cook's distance above `HIGH_COOK`, the worst first.
    pub influential: Vec<usize>,
    /// With leverage 1, so that each alone decides a coefficient.
    pub decisive: Vec<usize>,
}

impl Suspects {
    /// For a fit whose dispersion has `df` degrees of freedom, at a confidence level such as 0.95.
    pub fn of(influence: &Influence, df: f64, level: f64) -> Suspects {
        let n = influence.leverage.len();
        let outlier_bound = Student(df - 1.0).critical(1.0 - (1.0 - level) / n as f64);
        Suspects {
            outlier_bound,
            outliers: rows_beyond(&influence.studentized, outlier_bound),
            influential: rows_beyond(&influence.cook, HIGH_COOK),
            decisive: Vec::from_iter((0..n).filter(|&row| influence.leverage[row] == 1.0)),
        }
    }
}

fn rows_beyond(values: &[f64], bound: f64) -> Vec<usize> {
    let mut rows = Vec::from_iter((0..values.len()).filter(|&row| values[row].abs() > bound));
    rows.sort_by(|&a, &b| values[b].abs().total_cmp(&values[a].abs()));
    rows
}
