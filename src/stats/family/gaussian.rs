//! A constant variance, and the mean itself as the line. The deviance is the squared error.

use super::{Derivatives, Law};

#[derive(Clone, Copy)]
pub struct Gaussian;

impl Law for Gaussian {
    fn mean(self, link: f64) -> f64 {
        link
    }

    fn mean_slope(self, _: f64) -> f64 {
        1.0
    }

    fn link(self, mean: f64) -> f64 {
        mean
    }

    fn deviance(self, y: f64, link: f64) -> f64 {
        (y - link).powi(2)
    }

    fn derivatives(self, y: f64, link: f64) -> Derivatives {
        Derivatives {
            score: y - link,
            curvature: 1.0,
        }
    }

    fn information(self, _: f64) -> f64 {
        1.0
    }
}
