//! Counts with variance μ + μ²/θ, on the log link, and the estimate of θ (Lawless, 1987).

use statrs::function::gamma::digamma;

use super::{Derivatives, Law, Observed};
use crate::linalg::exp;
use crate::stats::distribution::root_between;

#[derive(Clone, Copy)]
pub(super) struct NegativeBinomial {
    pub theta: f64,
}

impl Law for NegativeBinomial {
    fn deviance(self, y: f64, link: f64) -> f64 {
        let theta = self.theta;
        let mean = link.exp();
        if y == 0.0 {
            return 2.0 * theta * (mean / theta).ln_1p();
        }
        let of_count = ln_ratio(
            1.0 + theta / mean,
            1.0 + theta / y,
            theta / mean - theta / y,
        );
        2.0 * (y * of_count - theta * ln_ratio(y + theta, mean + theta, y - mean))
    }

    #[inline(always)]
    fn derivatives(self, y: f64, link: f64) -> Derivatives {
        let mean = exp(link);
        let shrink = self.theta / (mean + self.theta);
        Derivatives {
            score: (y - mean) * shrink,
            curvature: mean * shrink * (y + self.theta) / (mean + self.theta),
        }
    }

    fn information(self, link: f64) -> f64 {
        self.theta / (1.0 + self.theta * (-link).exp())
    }
}

/// ln(a/b), given a − b, which keeps its digits whether the two are close or far apart.
fn ln_ratio(a: f64, b: f64, difference: f64) -> f64 {
    (difference.abs() / a.min(b)).ln_1p().copysign(difference)
}

/// ψ(x) − ln x, by its series where the two would cancel.
fn digamma_excess(x: f64) -> f64 {
    if x < 20.0 {
        return digamma(x) - x.ln();
    }
    let square = (x * x).recip();
    let series = 1.0 / 12.0 - square * (1.0 / 120.0 - square * (1.0 / 252.0 - square / 240.0));
    -0.5 / x - square * series
}

/// The θ of greatest likelihood at these links, sought from `near`. It is infinite if the counts
/// vary no more than the Poisson's.
pub fn likeliest_theta(observed: Observed, links: &[f64], near: Option<f64>) -> f64 {
    /// Beyond so many times the largest count, θ makes no difference.
    const AS_GOOD_AS_INFINITE: f64 = 1e8;
    let means = Vec::from_iter(links.iter().map(|link| link.exp()));
    let score = |ln_theta: f64| -> f64 {
        let theta = ln_theta.exp();
        let at_theta = digamma_excess(theta);
        let rows = observed.values.iter().zip(observed.weights).zip(&means);
        let of_row = |((&y, weight), &mean): ((&f64, &f64), &f64)| {
            let of_mean = ln_ratio(y + theta, mean + theta, y - mean) - (y - mean) / (mean + theta);
            weight * (digamma_excess(y + theta) - at_theta + of_mean)
        };
        theta * rows.map(of_row).sum::<f64>()
    };
    let largest = observed.values.iter().copied().fold(1.0, f64::max);
    let highest = (AS_GOOD_AS_INFINITE * largest).ln();
    let near = near.filter(|theta| theta.is_finite());
    let mut inner = near.map_or(0.0, f64::ln);
    let mut stride = if near.is_some() { 0.01f64 } else { 1.0 }.copysign(score(inner));
    while score(inner + stride) * stride > 0.0 && inner > -highest {
        inner += stride;
        stride = (2.0 * stride).clamp(-3.0, 3.0);
        if inner > highest {
            return f64::INFINITY;
        }
    }
    root_between(score, inner, inner + stride, 1e-12).exp()
}
