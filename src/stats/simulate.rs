//! Tables drawn from a known linear model with normal predictors, in any family.

use rand::RngExt;
use rand_distr::{Distribution, Gamma, Poisson, StandardNormal};

use super::family::Family;
use super::random::{self, Random};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Matrix, axpy, parallel};
pub use crate::truth::{Covariance, Truth};

/// Counts stay whole numbers up to here, and so do their sums over many rows.
const LARGEST_COUNT: f64 = 1e15;
/// A gamma response stays where it can be squared.
const LARGEST_GAMMA: f64 = 1e90;

/// One simulated sample.
pub struct Draw {
    pub predictors: Vec<Vec<f64>>,
    /// The true line: the link of each row's mean.
    pub signal: Vec<f64>,
    pub response: Vec<f64>,
}

impl Covariance {
    /// Refuses a matrix that is not symmetric and positive definite.
    pub fn from_matrix(matrix: Matrix) -> Result<Self> {
        let is_symmetric = (&matrix - matrix.transpose()).amax() <= 1e-10 * matrix.amax();
        match matrix.cholesky().filter(|_| is_symmetric) {
            Some(factor) => Ok(Covariance::Root(factor.l())),
            None => bail!(covariance_not_positive_definite),
        }
    }
}

impl Truth {
    pub fn is_important(&self, predictor: usize) -> bool {
        self.beta[predictor] != 0.0 && self.beta[predictor].abs() >= self.negligible
    }

    /// The response's variance about this mean.
    pub fn variance(&self, mean: f64) -> f64 {
        match self.family {
            Family::Gaussian => self.sigma.powi(2),
            Family::Binomial(_) => mean * (1.0 - mean),
            Family::Gamma => mean * mean / self.shape,
            counts => mean + mean * mean / counts.theta().unwrap_or(f64::INFINITY),
        }
    }

    /// One row's response. `None` if its mean is out of range.
    fn respond(&self, link: f64, random: &mut Random) -> Option<f64> {
        let mean = self.family.mean(link);
        let mut spread =
            |shape: f64| Some(mean * Gamma::new(shape, 1.0 / shape).ok()?.sample(random));
        let rate = match self.family {
            Family::Gaussian => {
                return Some(mean + self.sigma * random.sample::<f64, _>(StandardNormal));
            }
            Family::Binomial(_) => return Some(f64::from(u8::from(random.random::<f64>() < mean))),
            Family::Gamma => return spread(self.shape).filter(|y| *y > 0.0 && *y < LARGEST_GAMMA),
            Family::NegativeBinomial(Some(theta)) => spread(theta)?,
            Family::Poisson | Family::NegativeBinomial(None) => mean,
        };
        match rate {
            0.0 => Some(0.0),
            ..LARGEST_COUNT => Some(Poisson::new(rate).ok()?.sample(random)),
            _ => None,
        }
    }

    /// The response has the seed's first stream, and each predictor one of its own.
    pub fn draw(&self, n: usize, seed: u64) -> Result<Draw> {
        let p = self.beta.len();
        let normals = |column: usize| {
            StandardNormal
                .sample_iter(random::stream(seed, column as u64 + 1))
                .take(n)
                .collect()
        };
        let mut x: Vec<Vec<f64>> = parallel::map(p, 20 * n, normals);
        let scale = |values: &mut [f64], by: f64| values.iter_mut().for_each(|value| *value *= by);
        match &self.covariance {
            Covariance::Ar1(rho) => (1..p).for_each(|column| {
                let (earlier, rest) = x.split_at_mut(column);
                scale(&mut rest[0], (1.0 - rho * rho).sqrt());
                axpy(*rho, &earlier[column - 1], &mut rest[0]);
            }),
            Covariance::Equal(rho) => {
                let separate = (1.0 - rho).sqrt();
                let mut sum = vec![0.0; n];
                let shared = ((1.0 + (p - 1) as f64 * rho).sqrt() - separate) / p as f64;
                x.iter().for_each(|column| axpy(1.0, column, &mut sum));
                for column in &mut x {
                    scale(column, separate);
                    axpy(shared, &sum, column);
                }
            }
            Covariance::Root(root) => (0..p).rev().for_each(|column| {
                let (earlier, rest) = x.split_at_mut(column);
                scale(&mut rest[0], root[(column, column)]);
                earlier
                    .iter()
                    .enumerate()
                    .for_each(|(other, values)| axpy(root[(column, other)], values, &mut rest[0]));
            }),
        }
        let mut signal = vec![self.intercept; n];
        x.iter()
            .zip(&self.beta)
            .filter(|(_, beta)| **beta != 0.0)
            .for_each(|(column, &beta)| axpy(beta, column, &mut signal));
        let mut random = random::stream(seed, 0);
        let responses = signal.iter().map(|&link| self.respond(link, &mut random));
        let Some(response) = responses.collect() else {
            bail!(simulated_mean_out_of_range);
        };
        Ok(Draw {
            predictors: x,
            signal,
            response,
        })
    }
}

/// How well a choice of `size` terms, `hits` of them right, finds the `important` ones.
#[derive(Clone, Copy, Debug)]
pub struct Recovery {
    pub hits: usize,
    pub size: usize,
    pub important: usize,
}

impl Recovery {
    fn share(part: usize, whole: usize) -> f64 {
        if whole == 0 {
            1.0
        } else {
            part as f64 / whole as f64
        }
    }

    /// The share of the chosen terms that are important.
    pub fn precision(self) -> f64 {
        Self::share(self.hits, self.size)
    }

    /// The share of the important terms that are chosen.
    pub fn recall(self) -> f64 {
        Self::share(self.hits, self.important)
    }

    /// The harmonic mean of precision and recall.
    pub fn f_measure(self) -> f64 {
        Self::share(2 * self.hits, self.size + self.important)
    }

    /// The geometric mean of precision and recall.
    pub fn g_measure(self) -> f64 {
        (self.precision() * self.recall()).sqrt()
    }

    /// Whether the choice is the important terms and no others.
    pub fn is_exact(self) -> bool {
        self.hits == self.size && self.hits == self.important
    }
}
