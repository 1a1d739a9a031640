//! What one fit's residuals say of each row: leverage h, the externally studentised residual, and
//! Cook's (1977) distance e²h/(kσ²(1 − h)²). With weights, the residuals are √w·e.

use super::Solution;
use crate::stats::data::Data;

/// A test's statistic and p-value, which are missing where it is not defined.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub statistic: f64,
    pub p: f64,
}

/// One value for each row.
pub struct Influence {
    pub fitted: Vec<f64>,
    pub residuals: Vec<f64>,
    pub leverage: Vec<f64>,
    pub studentized: Vec<f64>,
    pub cook: Vec<f64>,
}

impl Influence {
    /// Measures every row of a fit.
    pub fn of(solution: &Solution, data: &Data) -> Influence {
        let fitted = solution.line.predict(data);
        let leverage = solution.leverages(data);
        let residuals: Vec<f64> = data
            .response()
            .iter()
            .zip(&fitted)
            .zip(data.root_weights())
            .map(|((y, fitted), root)| (y - fitted) * root)
            .collect();
        let k = solution.parameters() as f64;
        let df = (data.n - solution.parameters()) as f64;
        let measures = residuals.iter().zip(&leverage).map(|(&e, &h)| {
            let share = if h < 1.0 { e * e / (1.0 - h) } else { f64::NAN };
            let without_row = if df > 1.0 {
                (solution.deviance - share).max(0.0) / (df - 1.0)
            } else {
                f64::NAN
            };
            (
                (share / without_row).sqrt().copysign(e),
                share * h / (1.0 - h) / (k * solution.deviance / df),
            )
        });
        let (studentized, cook) = measures.unzip();
        Influence {
            fitted,
            residuals,
            leverage,
            studentized,
            cook,
        }
    }
}
