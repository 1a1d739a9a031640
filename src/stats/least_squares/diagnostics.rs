//! Collinearity, the assumption tests and influence. With weights, the residuals are √w·e.

use std::sync::Arc;

use super::covariance::{Errors, test_of_last};
use super::durbin_watson::{self, DurbinWatson};
use super::{Solution, shapiro_wilk};
use crate::diagnostic::Result;
use crate::linalg::{Matrix, eigenvalues, gram};
use crate::stats::data::Data;
use crate::stats::distribution::scaled_chi_square;
use crate::stats::problem::Problem;
use crate::stats::summary::{mean, sd};

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub statistic: f64,
    pub p: f64,
}

const UNDEFINED: Test = Test {
    statistic: f64::NAN,
    p: f64::NAN,
};

/// One value for each row.
pub struct Influence {
    pub fitted: Vec<f64>,
    pub residuals: Vec<f64>,
    pub leverage: Vec<f64>,
    pub studentized: Vec<f64>,
    pub cook: Vec<f64>,
}

pub struct Diagnostics {
    /// For each term: the inflation factor, generalised (Fox and Monette, 1992), and its number of
    /// columns.
    pub vif: Vec<(f64, usize)>,
    /// For each of the groups that were asked for, its generalised VIF for each column, among those
    /// groups alone.
    pub group_vif: Vec<f64>,
    pub condition_number: f64,
    pub durbin_watson: DurbinWatson,
    pub breusch_pagan: Test,
    pub shapiro_wilk: Test,
    /// Shapiro–Wilk takes evenly spaced rows when there are too many for it.
    pub shapiro_wilk_rows: usize,
    pub reset: Test,
    pub influence: Influence,
}

impl Influence {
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
                (solution.sse - share).max(0.0) / (df - 1.0)
            } else {
                f64::NAN
            };
            (
                (share / without_row).sqrt().copysign(e),
                share * h / (1.0 - h) / (k * solution.sse / df),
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

/// `groups` are sets of terms whose collinearity is judged together.
pub fn diagnose(
    problem: &Problem,
    terms: &[usize],
    groups: &[Vec<usize>],
    solution: &Solution,
    errors: Errors,
) -> Result<Diagnostics> {
    let data = &problem.data;
    let kept = problem.take_columns(&solution.line.columns);
    let influence = Influence::of(solution, data);
    crate::watch::check()?;
    let residuals = &influence.residuals;
    let count = data.n.min(shapiro_wilk::MOST_VALUES);
    let (statistic, p) = shapiro_wilk::test(
        (0..count)
            .map(|at| residuals[at * data.n / count])
            .collect(),
    );
    let singles: Vec<Vec<usize>> = terms.iter().map(|&term| vec![term]).collect();
    let mut grouped = groups.concat();
    grouped.sort_unstable();
    let among_groups = if grouped == terms {
        None
    } else {
        Some(problem.fit(&problem.columns_of(&grouped))?)
    };
    let group_vif = inflations(problem, among_groups.as_deref().unwrap_or(solution), groups)?;
    Ok(Diagnostics {
        vif: inflations(problem, solution, &singles)?,
        group_vif: group_vif
            .into_iter()
            .map(|(vif, df)| vif.powf(1.0 / df as f64))
            .collect(),
        condition_number: condition_number(solution, &kept.moments()?.cross)?,
        durbin_watson: durbin_watson::test(solution, data, residuals)?,
        breusch_pagan: breusch_pagan(&kept.data, residuals)?,
        shapiro_wilk: Test { statistic, p },
        shapiro_wilk_rows: count,
        reset: reset(&kept.data, solution, &influence.fitted, errors)?,
        influence,
    })
}

/// For each group of terms: its inflation factor in a fit, and its number of columns there.
fn inflations(
    problem: &Problem,
    solution: &Solution,
    groups: &[Vec<usize>],
) -> Result<Vec<(f64, usize)>> {
    let kept = problem.take_columns(&solution.line.columns);
    let cross = &kept.moments()?.cross;
    let of_group = |terms: &Vec<usize>| {
        let columns = problem.columns_of(terms);
        let positions: Vec<usize> = columns
            .iter()
            .filter_map(|column| solution.line.columns.binary_search(column).ok())
            .collect();
        let within = Matrix::from_fn(positions.len(), positions.len(), |i, j| {
            cross[(positions[i], positions[j])]
        });
        Ok((
            inflation(within, gram(&solution.root.select_rows(&positions))?),
            positions.len(),
        ))
    };
    groups.iter().map(of_group).collect()
}

/// det(C) · det((C⁻¹) for the same columns), by logarithms.
fn inflation(cross: Matrix, inverse: Matrix) -> f64 {
    let ln_determinant = |matrix: Matrix| {
        matrix
            .cholesky()
            .map_or(f64::NAN, |factor| factor.ln_determinant())
    };
    if cross.is_empty() {
        f64::NAN
    } else {
        (ln_determinant(cross) + ln_determinant(inverse)).exp()
    }
}

/// Belsley's: the ratio of the extreme singular values of the uncentred design with columns of
/// length 1. The smallest comes from the inverse, where it is the largest and so is accurate.
fn condition_number(solution: &Solution, cross: &Matrix) -> Result<f64> {
    let size = solution.parameters();
    let first = usize::from(solution.intercept.is_some());
    let mean = |at: usize| {
        if at < first {
            1.0
        } else {
            solution.line.centres[at - first]
        }
    };
    let uncentred = Matrix::from_fn(size, size, |i, j| {
        solution.weight * mean(i) * mean(j)
            + if i.min(j) < first {
                0.0
            } else {
                cross[(i - first, j - first)]
            }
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
    let largest = |matrix: &Matrix| {
        eigenvalues(matrix).map(|values| values.last().copied().unwrap_or(f64::NAN))
    };
    Ok(
        (largest(&uncentred.map_with_location(|i, j, value| value / length(i) / length(j)))?
            * largest(&gram(&root)?)?)
        .sqrt(),
    )
}

fn auxiliary(data: Data) -> Result<Arc<Solution>> {
    Problem::new(data, Arc::default(), false)
        .solution()
        .cloned()
}

/// Koenker's form: n R² of the squared residuals on the predictors.
fn breusch_pagan(data: &Data, residuals: &[f64]) -> Result<Test> {
    let scale = sd(residuals);
    let mut squares = data
        .with_weights(None)
        .with_response(residuals.iter().map(|e| (e / scale).powi(2)).collect());
    squares.intercept = true;
    let fit = auxiliary(squares)?;
    let df = fit.line.columns.len() as f64;
    let statistic = data.n as f64 * (1.0 - fit.sse / fit.sst);
    Ok(if df == 0.0 {
        UNDEFINED
    } else {
        Test {
            statistic,
            p: scaled_chi_square(df).p(statistic / df),
        }
    })
}

/// Ramsey's test of the squares and cubes of the fit.
fn reset(data: &Data, solution: &Solution, fitted: &[f64], errors: Errors) -> Result<Test> {
    let centre = if data.intercept { mean(fitted) } else { 0.0 };
    let scale = sd(fitted);
    if scale <= 1e-12 * centre.abs() || data.p() + 3 >= data.n {
        return Ok(UNDEFINED);
    }
    let powers = [2, 3].map(|power| {
        fitted
            .iter()
            .map(|value| ((value - centre) / scale).powi(power))
            .collect()
    });
    let larger = data.with_more_columns(powers.into());
    let test = test_of_last(
        &*auxiliary(larger.clone())?,
        &larger,
        errors,
        data.p(),
        solution.sse,
    )?;
    Ok(Test {
        statistic: test.f,
        p: test.p(),
    })
}
