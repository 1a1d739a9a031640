//! The Shapiro–Wilk test of normality, by Royston's (1992) approximations, which hold for 3 to
//! 5,000 values.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use crate::linalg::dot;
use crate::stats::distribution::{NORMAL, normal_score};
use crate::stats::summary::correlation;

/// The approximations hold up to so many values.
pub const MOST_VALUES: usize = 5000;

/// Royston's corrections to the largest and the second largest weight, in powers of 1/√n.
const CORRECTIONS: [[f64; 6]; 2] = [
    [0.0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056],
    [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients
        .iter()
        .rev()
        .fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// W and its p-value.
pub fn test(mut values: Vec<f64>) -> (f64, f64) {
    if values.len() < 3 {
        return (f64::NAN, f64::NAN);
    }
    values.sort_unstable_by(f64::total_cmp);
    let n = values.len() as f64;
    let w = correlation(&values, &weights(values.len())).powi(2);
    let (statistic, mean, ln_sd) = match values.len() {
        3 => return (w, (6.0 / PI * (w.sqrt().asin() - PI / 3.0)).max(0.0)),
        4..=11 => (
            -(0.459 * n - 2.273 - (1.0 - w).ln()).max(0.0).ln(),
            polynomial(&[0.544, -0.39978, 0.025054, -0.0006714], n),
            polynomial(&[1.3822, -0.77857, 0.062767, -0.0020322], n),
        ),
        _ => (
            (1.0 - w).ln(),
            polynomial(&[-1.5861, -0.31082, -0.083751, 0.0038915], n.ln()),
            polynomial(&[-0.4803, -0.082676, 0.0030302], n.ln()),
        ),
    };
    (w, NORMAL.cdf((mean - statistic) / ln_sd.exp()))
}

fn weights(n: usize) -> Vec<f64> {
    if n == 3 {
        return vec![-FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    }
    let mut weights: Vec<f64> = (0..n).map(|rank| normal_score(rank, n)).collect();
    let length = dot(&weights, &weights).sqrt();
    let ends = if n > 5 { 2 } else { 1 };
    for (from_end, correction) in CORRECTIONS.iter().enumerate().take(ends) {
        let weight =
            weights[n - 1 - from_end] / length + polynomial(correction, 1.0 / (n as f64).sqrt());
        (weights[from_end], weights[n - 1 - from_end]) = (-weight, weight);
    }
    let middle = &weights[ends..n - ends];
    let stretch = ((1.0 - 2.0 * dot(&weights[..ends], &weights)) / dot(middle, middle)).sqrt();
    weights[ends..n - ends]
        .iter_mut()
        .for_each(|weight| *weight *= stretch);
    weights
}
