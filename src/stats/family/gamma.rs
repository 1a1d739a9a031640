//! Positive values whose standard deviation is in proportion to their mean, on the log link.

use super::{Derivatives, Law};
use crate::linalg::exp;

#[derive(Clone, Copy)]
pub struct Gamma;

impl Law for Gamma {
    fn deviance(self, y: f64, link: f64) -> f64 {
        let gap = y.ln() - link;
        2.0 * (gap.exp_m1() - gap)
    }

    #[inline(always)]
    fn derivatives(self, y: f64, link: f64) -> Derivatives {
        let ratio = y * exp(-link);
        Derivatives {
            score: ratio - 1.0,
            curvature: ratio,
        }
    }

    fn information(self, _: f64) -> f64 {
        1.0
    }
}
