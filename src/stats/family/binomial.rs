//! Shares of trials, on three links.
//!
//! Each link gives both ln μ and ln(1 − μ), so that neither tail rounds to 0 or 1.

use std::f64::consts::{SQRT_2, TAU};

use super::{Derivatives, Law, Observed};
use crate::linalg::{dot, exp, ln_1p_exp, vectorised};
use crate::stats::distribution::NORMAL;

#[derive(Clone, Copy)]
pub struct Logit;

#[derive(Clone, Copy)]
pub struct Probit;

#[derive(Clone, Copy)]
pub struct Cloglog;

/// From ln μ and ln(1 − μ), each worked out only if the row needs it.
#[inline(always)]
fn deviance(y: f64, ln_event: impl Fn() -> f64, ln_other: impl Fn() -> f64) -> f64 {
    2.0 * match y {
        0.0 => -ln_other(),
        1.0 => -ln_event(),
        _ => y * (y.ln() - ln_event()) + (1.0 - y) * ((-y).ln_1p() - ln_other()),
    }
}

impl Logit {
    /// The weighted sum of the deviances, in a loop with no branch, if every row is 0 or 1.
    pub fn binary_deviance(observed: Observed, links: &[f64]) -> Option<f64> {
        const RUN: usize = 256;
        let mut halves = [0.0; RUN];
        let mut total = 0.0;
        let runs = observed.values.chunks(RUN).zip(links.chunks(RUN));
        vectorised!({
            for ((values, links), weights) in runs.zip(observed.weights.chunks(RUN)) {
                let mut has_share = false;
                for ((half, &y), &link) in halves.iter_mut().zip(values).zip(links) {
                    has_share |= y * (1.0 - y) != 0.0;
                    *half = ln_1p_exp((1.0 - 2.0 * y) * link);
                }
                if has_share {
                    return None;
                }
                total += dot(weights, &halves);
            }
            Some(2.0 * total)
        })
    }
}

impl Law for Logit {
    fn mean(self, link: f64) -> f64 {
        1.0 / (1.0 + (-link).exp())
    }

    fn mean_slope(self, link: f64) -> f64 {
        self.information(link)
    }

    fn link(self, mean: f64) -> f64 {
        (mean / (1.0 - mean)).ln()
    }

    #[inline(always)]
    fn deviance(self, y: f64, link: f64) -> f64 {
        let shared = (-link.abs()).exp().ln_1p();
        deviance(y, || link.min(0.0) - shared, || -link.max(0.0) - shared)
    }

    #[inline(always)]
    fn derivatives(self, y: f64, link: f64) -> Derivatives {
        let odds = exp(-link.abs());
        let likelier = 1.0 / (1.0 + odds);
        let rarer = odds * likelier;
        Derivatives {
            score: if link < 0.0 {
                y - rarer
            } else {
                rarer - (1.0 - y)
            },
            curvature: rarer * likelier,
        }
    }

    fn information(self, link: f64) -> f64 {
        self.derivatives(0.0, link).curvature
    }
}

/// Below this, Φ is near underflow, and its series is exact to rounding.
const FAR_TAIL: f64 = -30.0;

fn ln_density(z: f64) -> f64 {
    -(z * z + TAU.ln()) / 2.0
}

/// φ(z)/Φ(z)
fn hazard(z: f64) -> f64 {
    if z < FAR_TAIL {
        // Laplace's continued fraction.
        (1..=12)
            .rev()
            .fold(-z, |tail, depth| f64::from(depth) / tail - z)
    } else {
        ln_density(z).exp() / Probit.mean(z)
    }
}

fn ln_normal_cdf(z: f64) -> f64 {
    match z {
        ..FAR_TAIL => ln_density(z) - hazard(z).ln(),
        ..0.0 => Probit.mean(z).ln(),
        _ => (-Probit.mean(-z)).ln_1p(),
    }
}

impl Law for Probit {
    fn mean(self, link: f64) -> f64 {
        libm::erfc(-link / SQRT_2) / 2.0
    }

    fn mean_slope(self, link: f64) -> f64 {
        ln_density(link).exp()
    }

    fn link(self, mean: f64) -> f64 {
        NORMAL.quantile(mean)
    }

    fn deviance(self, y: f64, link: f64) -> f64 {
        deviance(y, || ln_normal_cdf(link), || ln_normal_cdf(-link))
    }

    fn derivatives(self, y: f64, link: f64) -> Derivatives {
        let up = if y > 0.0 { hazard(link) } else { 0.0 };
        let down = if y < 1.0 { hazard(-link) } else { 0.0 };
        Derivatives {
            score: y * up - (1.0 - y) * down,
            curvature: y * up * (up + link) + (1.0 - y) * down * (down - link),
        }
    }

    fn information(self, link: f64) -> f64 {
        hazard(link) * hazard(-link)
    }
}

/// −ln(1 − μ), kept finite and above zero.
fn rate(link: f64) -> f64 {
    link.clamp(-700.0, 300.0).exp()
}

impl Law for Cloglog {
    fn mean(self, link: f64) -> f64 {
        -(-link.exp()).exp_m1()
    }

    fn mean_slope(self, link: f64) -> f64 {
        (link - link.exp()).exp()
    }

    fn link(self, mean: f64) -> f64 {
        (-(-mean).ln_1p()).ln()
    }

    fn deviance(self, y: f64, link: f64) -> f64 {
        let ln_event = || match link {
            ..-700.0 => link,
            ..0.0 => self.mean(link).ln(),
            _ => (-(-rate(link)).exp()).ln_1p(),
        };
        deviance(y, ln_event, || -link.exp())
    }

    fn derivatives(self, y: f64, link: f64) -> Derivatives {
        let down = rate(link);
        let up = down / down.exp_m1();
        Derivatives {
            score: y * up - (1.0 - y) * down,
            curvature: y * up * (up + down - 1.0).max(0.0) + (1.0 - y) * down,
        }
    }

    fn information(self, link: f64) -> f64 {
        let down = rate(link);
        down / down.exp_m1() * down
    }
}
