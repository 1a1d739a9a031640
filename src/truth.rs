//! The known model behind a simulated table. `stats::simulate` draws from it.

use crate::linalg::Matrix;
use crate::stats::family::Family;

#[derive(Clone, Debug)]
pub enum Covariance {
    /// ρ^|i − j|; the identity at ρ = 0.
    Ar1(f64),
    Equal(f64),
    /// The Cholesky factor of any matrix.
    Root(Matrix),
}

#[derive(Clone, Debug)]
pub struct Truth {
    /// With θ, if it has one.
    pub family: Family,
    pub intercept: f64,
    pub beta: Vec<f64>,
    /// The standard deviation of normal errors.
    pub sigma: f64,
    /// The shape of a gamma response.
    pub shape: f64,
    pub covariance: Covariance,
    /// A coefficient smaller than this counts as unimportant.
    pub negligible: f64,
}
