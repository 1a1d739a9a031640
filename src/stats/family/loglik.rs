//! The log-likelihood as a function of the deviance, with the constants that R's `logLik` has.

use std::f64::consts::TAU;

use super::Family;
use crate::stats::data::Data;
use crate::stats::serial::Serial;

/// What turns any deviance on some rows into a log-likelihood.
#[derive(Clone, Copy, Debug)]
pub struct Loglik {
    family: Family,
    /// How many rows the dispersion is an average over.
    count: f64,
    /// The part that no fit changes. Missing for a quasi-likelihood.
    constant: f64,
    has_rho: bool,
}

/// ln x! − x ln x + x, by Stirling's series where the terms would cancel.
fn factorial_excess(x: f64) -> f64 {
    match x {
        0.0 => 0.0,
        ..20.0 => libm::lgamma(x + 1.0) - x * x.ln() + x,
        _ => {
            let square = (x * x).recip();
            let series =
                1.0 / 12.0 - square * (1.0 / 360.0 - square * (1.0 / 1260.0 - square / 1680.0));
            (TAU * x).ln() / 2.0 + series / x
        }
    }
}

impl Loglik {
    /// Of these rows under `family`, whose θ is known if it has one.
    pub fn new(family: Family, data: &Data) -> Loglik {
        let weighted_sum = |of_row: &dyn Fn(usize, f64) -> f64| -> f64 {
            let rows = data.response().into_iter().zip(data.weights()).enumerate();
            rows.map(|(row, (y, weight))| weight * of_row(row, y)).sum()
        };
        let constant = match family {
            _ if data.lacks_likelihood() => f64::NAN,
            Family::Gaussian => data.log_weights() / 2.0,
            Family::Binomial(_) => data.trials().map_or(0.0, |trials| {
                weighted_sum(&|row, share| {
                    let count = trials[row];
                    let events = (share * count).round();
                    let of_parts = factorial_excess(events) + factorial_excess(count - events);
                    (factorial_excess(count) - of_parts) / count
                })
            }),
            Family::NegativeBinomial(Some(theta)) if theta.is_finite() => {
                let of_theta = factorial_excess(theta);
                weighted_sum(&|_, y| {
                    factorial_excess(y + theta)
                        - of_theta
                        - factorial_excess(y)
                        - (y / theta).ln_1p()
                })
            }
            Family::Poisson | Family::NegativeBinomial(_) => {
                -weighted_sum(&|_, y| factorial_excess(y))
            }
            Family::Gamma => -weighted_sum(&|_, y| y.ln()),
        };
        let count = match family {
            Family::Gamma => data.weights().iter().sum(),
            _ => data.n as f64,
        };
        Loglik {
            family,
            count,
            constant,
            has_rho: data.serial != Serial::Independent,
        }
    }

    /// A dispersion is taken as the mean deviance.
    pub fn at(&self, deviance: f64) -> f64 {
        let count = self.count;
        self.constant
            + match self.family {
                Family::Gaussian => -0.5 * count * ((TAU * deviance / count).ln() + 1.0),
                Family::Gamma => {
                    let shape = count / deviance;
                    count * (shape.ln() - factorial_excess(shape) - 0.5)
                }
                _ => -deviance / 2.0,
            }
    }

    /// The parameters beside the coefficients: a dispersion or θ, and ρ.
    pub fn nuisance_parameters(&self) -> f64 {
        match self.family {
            Family::Binomial(_) | Family::Poisson => 0.0,
            _ if self.has_rho => 2.0,
            _ => 1.0,
        }
    }
}
