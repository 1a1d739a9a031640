//! Counts whose variance is their mean, on the log link.

use super::{Derivatives, Law};
use crate::linalg::exp;

#[derive(Clone, Copy)]
pub struct Poisson;

impl Law for Poisson {
    fn deviance(self, y: f64, link: f64) -> f64 {
        if y == 0.0 {
            return 2.0 * link.exp();
        }
        // In terms of ln(μ/y), so that huge counts cancel nothing.
        let gap = link - y.ln();
        2.0 * y * (gap.exp_m1() - gap)
    }

    #[inline(always)]
    fn derivatives(self, y: f64, link: f64) -> Derivatives {
        let mean = exp(link);
        Derivatives {
            score: y - mean,
            curvature: mean,
        }
    }

    fn information(self, link: f64) -> f64 {
        link.exp()
    }
}
