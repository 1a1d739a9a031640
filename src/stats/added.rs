//! What one column adds to a least-squares fit.

use std::sync::Arc;

use super::data::Data;
use super::problem::Problem;
use super::shape::extent;
use crate::diagnostic::Result;

/// A column and the response, each less its fit on the model's other columns.
pub struct Added {
    pub column: Vec<f64>,
    pub response: Vec<f64>,
    /// Of the weighted line through the origin. It equals the column's coefficient.
    pub slope: f64,
}

impl Added {
    /// `columns` are those of the model, none of them aliased; `added` is one of them.
    pub fn of(data: &Data, columns: &[usize], added: usize) -> Result<Added> {
        let others: Vec<usize> = columns.iter().copied().filter(|&at| at != added).collect();
        let on_others = data.take_columns(&others);
        let residuals = |data: Data| -> Result<Vec<f64>> {
            let problem = Problem::new(data, Arc::default(), true);
            Ok(problem.least_squares()?.line.residuals(&problem.data))
        };
        let column = residuals(on_others.with_response(data.column(added)))?;
        let response = residuals(on_others)?;
        let (low, high) = extent(column.iter().copied());
        let size = low.abs().max(high.abs());
        let weights = data.weights();
        let product = |other: &[f64]| -> f64 {
            (0..data.n)
                .map(|row| weights[row] * (column[row] / size) * other[row])
                .sum()
        };
        let slope = product(&response) / product(&column);
        Ok(Added {
            column,
            response,
            slope,
        })
    }
}
