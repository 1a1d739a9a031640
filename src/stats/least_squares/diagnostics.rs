//! What one fit's residuals say of each row: leverage h, the externally studentised residual, and
//! Cook's (1977) distance e²h/(kσ²(1 − h)²). With weights, the residuals are √w·e.
//!
//! In other families Cook's e is Pearson's residual, and the studentised residual is Williams's
//! (1987): about the root of the deviance that leaving the row out would save.

use super::Solution;
use crate::stats::data::Data;
use crate::stats::family::Family;
use crate::stats::linear::Linear;

/// A test's statistic and p-value, which are missing where it is not defined.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub statistic: f64,
    pub p: f64,
}

/// One value for each row.
pub struct Influence {
    /// The line's value, without any offset.
    pub fitted: Vec<f64>,
    pub residuals: Vec<f64>,
    pub leverage: Vec<f64>,
    pub studentized: Vec<f64>,
    pub cook: Vec<f64>,
}

/// The signed root of each row's deviance, which for least squares is √w·e.
pub fn deviance_residuals(line: &Linear, family: Family, data: &Data) -> Vec<f64> {
    let mut residuals = line.residuals(data);
    if !family.is_gaussian() {
        let rows = data.response().into_iter().zip(line.links(data));
        for (residual, (y, link)) in residuals.iter_mut().zip(rows) {
            *residual = family.unit_deviance(y, link).sqrt().copysign(*residual);
        }
    }
    let rows = residuals.into_iter().zip(data.root_weights());
    rows.map(|(residual, root)| residual * root).collect()
}

impl Influence {
    /// Measures every row of a fit.
    pub fn of(solution: &Solution, data: &Data) -> Influence {
        let fitted = solution.line.predict(data);
        let leverage = solution.leverages(data);
        let residuals = deviance_residuals(&solution.line, solution.family, data);
        let pearson = (!data.family.is_gaussian()).then(|| solution.pearson_residuals(data));
        let dispersion = solution.scale(data).dispersion;
        // As R's `rstudent` has it, an estimated θ counts as an estimated scale.
        let is_rescaled = data.has_dispersion() || solution.family.theta().is_some();
        let k = solution.parameters() as f64;
        let df = (data.n - solution.parameters()) as f64;
        let rows = residuals.iter().zip(pearson.as_ref().unwrap_or(&residuals));
        let measures = rows.zip(&leverage).map(|((&e, &pearson), &h)| {
            let stretch = if h < 1.0 { 1.0 / (1.0 - h) } else { f64::NAN };
            let pull = pearson * pearson * h * stretch;
            let without_row = match is_rescaled {
                false => 1.0,
                true if df > 1.0 => (solution.deviance - e * e * stretch).max(0.0) / (df - 1.0),
                true => f64::NAN,
            };
            (
                ((e * e + pull) / without_row).sqrt().copysign(e),
                pull * stretch / (k * dispersion),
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
