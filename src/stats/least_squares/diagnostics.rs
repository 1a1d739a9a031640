//! Collinearity, the assumption tests and influence. With weights, the residuals are √w·e.

use std::sync::Arc;

use super::inference::FTest;
use super::{Solution, shapiro_wilk};
use crate::diagnostic::Result;
use crate::linalg::{Matrix, dot, eigen, gram};
use crate::stats::data::Data;
use crate::stats::distribution::scaled_chi_square;
use crate::stats::problem::Problem;
use crate::stats::summary::{mean, sd};

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub statistic: f64,
    pub p: f64,
}

const UNDEFINED: Test = Test { statistic: f64::NAN, p: f64::NAN };

/// One value for each row.
pub struct Influence {
    pub fitted: Vec<f64>,
    pub residuals: Vec<f64>,
    pub leverage: Vec<f64>,
    pub studentized: Vec<f64>,
    pub cook: Vec<f64>,
}

pub struct Diagnostics {
    /// For each term: the inflation factor, generalised (Fox and Monette, 1992), and its number of columns.
    pub vif: Vec<(f64, usize)>,
    pub condition_number: f64,
    pub durbin_watson: f64,
    /// Its mean if the errors are independent, which depends on the design.
    pub durbin_watson_mean: f64,
    pub breusch_pagan: Test,
    pub shapiro_wilk: Test,
    /// Shapiro–Wilk takes evenly spaced rows when there are too many for it.
    pub shapiro_wilk_rows: usize,
    pub reset: Test,
    pub influence: Influence,
}

impl Influence {
    pub fn of(solution: &Solution, data: &Data) -> Influence {
        let (fitted, leverage) = (solution.line.predict(data), solution.leverages(data));
        let residuals: Vec<f64> = data
            .response()
            .iter()
            .zip(&fitted)
            .zip(data.root_weights())
            .map(|((y, fitted), root)| (y - fitted) * root)
            .collect();
        let (k, df) = (solution.parameters() as f64, (data.n - solution.parameters()) as f64);
        let measures = residuals.iter().zip(&leverage).map(|(&e, &h)| {
            let share = if h < 1.0 { e * e / (1.0 - h) } else { f64::NAN };
            let without_row = if df > 1.0 { (solution.sse - share).max(0.0) / (df - 1.0) } else { f64::NAN };
            ((share / without_row).sqrt().copysign(e), share * h / (1.0 - h) / (k * solution.sse / df))
        });
        let (studentized, cook) = measures.unzip();
        Influence { fitted, residuals, leverage, studentized, cook }
    }
}

pub fn diagnose(problem: &Problem, terms: &[usize], solution: &Solution) -> Result<Diagnostics> {
    let (data, kept) = (&problem.data, problem.take_columns(&solution.line.columns));
    let influence = Influence::of(solution, data);
    crate::watch::check()?;
    let residuals = &influence.residuals;
    let count = data.n.min(shapiro_wilk::MOST_VALUES);
    let (statistic, p) = shapiro_wilk::test((0..count).map(|at| residuals[at * data.n / count]).collect());
    let cross = &kept.moments()?.cross;
    let vif = |&term: &usize| {
        let position = |column: usize| solution.line.columns.partition_point(|&known| known < column);
        let (first, end) = (position(problem.terms[term].columns.start), position(problem.terms[term].columns.end));
        let own = cross.view((first, first), (end - first, end - first)).into_owned();
        Ok((inflation(own, gram(&solution.root.rows(first, end - first).into_owned())?), end - first))
    };
    Ok(Diagnostics {
        vif: terms.iter().map(vif).collect::<Result<_>>()?,
        condition_number: condition_number(solution, cross)?,
        durbin_watson: residuals.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum::<f64>()
            / dot(residuals, residuals),
        durbin_watson_mean: durbin_watson_mean(solution, data),
        breusch_pagan: breusch_pagan(&kept.data, residuals)?,
        shapiro_wilk: Test { statistic, p },
        shapiro_wilk_rows: count,
        reset: reset(&kept.data, solution, &influence.fitted)?,
        influence,
    })
}

/// (2(n − 1) − Σ‖zᵢ − zᵢ₋₁‖²)/(n − k) over the whitened rows z (Durbin and Watson, 1950).
fn durbin_watson_mean(solution: &Solution, data: &Data) -> f64 {
    let steps = |rows: std::ops::Range<usize>| {
        let rows = rows.start.saturating_sub(1)..rows.end;
        let (whitened, roots): (_, Vec<f64>) =
            (solution.whitened(data, rows.clone()), data.weights_of(rows).into_iter().map(f64::sqrt).collect());
        let squares = |column: &[f64]| {
            (1..column.len()).map(|at| (column[at] * roots[at] - column[at - 1] * roots[at - 1]).powi(2)).sum::<f64>()
        };
        whitened.as_slice().chunks(roots.len()).map(squares).sum::<f64>()
    };
    (2.0 * (data.n - 1) as f64 - data.map_blocks(solution.root.len() / 4, steps).iter().sum::<f64>())
        / (data.n - solution.parameters()) as f64
}

/// det(C) · det((C⁻¹) for the same columns), by logarithms.
fn inflation(cross: Matrix, inverse: Matrix) -> f64 {
    let ln_determinant = |matrix: Matrix| matrix.cholesky().map_or(f64::NAN, |factor| factor.ln_determinant());
    if cross.is_empty() { f64::NAN } else { (ln_determinant(cross) + ln_determinant(inverse)).exp() }
}

/// Belsley's: the ratio of the extreme singular values of the uncentred design with columns of length 1.
/// The smallest comes from the inverse, where it is the largest and so is accurate.
fn condition_number(solution: &Solution, cross: &Matrix) -> Result<f64> {
    let (size, first) = (solution.parameters(), usize::from(solution.intercept.is_some()));
    let mean = |at: usize| if at < first { 1.0 } else { solution.line.centres[at - first] };
    let uncentred = Matrix::from_fn(size, size, |i, j| {
        solution.weight * mean(i) * mean(j) + if i.min(j) < first { 0.0 } else { cross[(i - first, j - first)] }
    });
    let length = |at: usize| uncentred[(at, at)].sqrt();
    let root = Matrix::from_fn(size, size, |i, j| {
        length(i)
            * match (i < first, j < first) {
                (true, true) => solution.level_variance().sqrt(),
                (true, false) => -solution.mean_root[j - first],
                (false, true) => 0.0,
                (false, false) => solution.root[(i - first, j - first)],
            }
    });
    let largest = |matrix: &Matrix| eigen(matrix).map(|(values, _)| values.last().copied().unwrap_or(f64::NAN));
    Ok((largest(&uncentred.map_with_location(|i, j, value| value / length(i) / length(j)))? * largest(&gram(&root)?)?)
        .sqrt())
}

fn auxiliary(data: Data) -> Result<Arc<Solution>> {
    Problem::new(data, Arc::default(), false).solution().cloned()
}

/// Koenker's form: n R² of the squared residuals on the predictors.
fn breusch_pagan(data: &Data, residuals: &[f64]) -> Result<Test> {
    let scale = sd(residuals);
    let mut squares = data.with_weights(None).with_response(residuals.iter().map(|e| (e / scale).powi(2)).collect());
    squares.intercept = true;
    let fit = auxiliary(squares)?;
    let (df, statistic) = (fit.line.columns.len() as f64, data.n as f64 * (1.0 - fit.sse / fit.sst));
    Ok(if df == 0.0 { UNDEFINED } else { Test { statistic, p: scaled_chi_square(df).p(statistic / df) } })
}

/// Ramsey's test of the squares and cubes of the fit.
fn reset(data: &Data, solution: &Solution, fitted: &[f64]) -> Result<Test> {
    let (centre, scale) = (if data.intercept { mean(fitted) } else { 0.0 }, sd(fitted));
    if scale <= 1e-12 * centre.abs() || data.p() + 3 >= data.n {
        return Ok(UNDEFINED);
    }
    let powers = [2, 3].map(|power| fitted.iter().map(|value| ((value - centre) / scale).powi(power)).collect());
    let fit = auxiliary(data.with_more_columns(powers.into()))?;
    let added = fit.parameters().saturating_sub(solution.parameters());
    let test = FTest::partial(solution.sse - fit.sse, added, fit.sse, data.n - fit.parameters());
    Ok(Test { statistic: test.f, p: test.p() })
}
