//! Functions of a model's coefficients, with their errors by the delta method.

use super::Estimates;
use crate::linalg::Matrix;

/// A function of the coefficients, at their estimates.
#[derive(Clone)]
pub struct Smooth {
    pub value: f64,
    /// Its derivatives by the line's level and by each slope. It may be empty for a model that has
    /// no covariance.
    pub gradient: Vec<f64>,
}

/// A named quantity, and its standard error.
pub struct Estimated {
    pub name: String,
    /// Missing if the data can't tell.
    pub value: f64,
    /// Missing if it has none.
    pub se: f64,
}

impl Estimated {
    /// The estimate in standard errors.
    pub fn t(&self) -> f64 {
        self.value / self.se
    }

    /// The end of its interval that lies so many standard errors above it.
    pub fn end(&self, errors: f64) -> f64 {
        self.value + errors * self.se
    }
}

impl Estimates {
    /// Gives each function its standard error. One that no estimate moves has none.
    pub fn with_errors(&self, functions: Vec<(String, Smooth)>) -> Vec<Estimated> {
        let mut errors = vec![f64::NAN; functions.len()];
        if let Some(covariance) = &self.covariance {
            let gradients =
                Matrix::from_fn(functions.len(), covariance.spread.nrows(), |row, at| {
                    let (_, function) = &functions[row];
                    function.gradient[at]
                });
            let roots = covariance.spread.after(&gradients);
            for (row, error) in errors.iter_mut().enumerate() {
                let gradient = gradients.rows(row, 1).into_owned();
                if gradient.iter().any(|&part| part != 0.0) && !covariance.is_blind(&gradient) {
                    *error = roots
                        .row(row)
                        .iter()
                        .fold(0.0, |size, &part| part.hypot(size));
                }
            }
        }
        let estimated = |((name, Smooth { value, .. }), se): ((String, Smooth), f64)| Estimated {
            name,
            value,
            se: if value.is_nan() { f64::NAN } else { se },
        };
        functions.into_iter().zip(errors).map(estimated).collect()
    }
}
