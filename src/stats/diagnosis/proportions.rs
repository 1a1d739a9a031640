//! Belsley's variance proportions: how each coefficient's variance divides among the principal
//! directions of the uncentred design with columns of length 1.

use super::collinearity::HIGH_CONDITION;
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, eigen};

/// The customary limit of a proportion.
pub const HIGH_PROPORTION: f64 = 0.5;
/// The table grows with the square of the coefficients, so larger models have none.
pub const MOST_COEFFICIENTS: usize = 500;

/// One principal direction.
pub struct Dimension {
    pub eigenvalue: f64,
    pub condition_index: f64,
    /// For each coefficient, the intercept first, the share of its variance that lies here.
    pub proportions: Vec<f64>,
}

impl Dimension {
    /// The coefficients that a near dependency ties together, if this direction is one.
    pub fn entangled(&self) -> Option<Vec<usize>> {
        let all = 0..self.proportions.len();
        let high = Vec::from_iter(all.filter(|&at| self.proportions[at] > HIGH_PROPORTION));
        (self.condition_index > HIGH_CONDITION && high.len() > 1).then_some(high)
    }
}

/// From the scaled cross-products and their inverse, the largest eigenvalue first.
pub fn dimensions(cross: &Matrix, inverse: &Matrix) -> Result<Vec<Dimension>> {
    let size = cross.nrows();
    if size == 0 || size > MOST_COEFFICIENTS {
        return Ok(Vec::new());
    }
    let (values, vectors) = eigen(cross)?;
    let (inverse_values, inverse_vectors) = eigen(inverse)?;
    let largest = values[size - 1];
    // The small eigenvalues are the inverse's large ones, and are accurate only there.
    let small = (largest / inverse_values[size - 1]).sqrt().min(1e-4);
    let dimension = |at: usize| {
        let (eigenvalue, vector) = match values[size - 1 - at] {
            value if value > small.max(1e-12) => (value, vectors.col(size - 1 - at)),
            _ => (1.0 / inverse_values[at], inverse_vectors.col(at)),
        };
        let share = |(at, part): (usize, &f64)| part * part / eigenvalue / inverse[(at, at)];
        Dimension {
            eigenvalue,
            condition_index: (largest / eigenvalue).sqrt(),
            proportions: vector.iter().enumerate().map(share).collect(),
        }
    };
    Ok((0..size).map(dimension).collect())
}
