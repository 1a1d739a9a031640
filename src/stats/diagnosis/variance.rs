//! Tests of equal variance: Breusch and Pagan's (1979) in Koenker's (1981) form, and White's
//! (1980). Each is n R² of the squared residuals on some columns.

use std::sync::Arc;

use super::assumptions::{UNDEFINED, auxiliary, chi_square_test};
use crate::diagnostic::Result;
use crate::linalg::dot;
use crate::stats::data::{Data, Feature};
use crate::stats::least_squares::diagnostics::Test;
use crate::stats::summary::{sd, unit_vector};

/// The most columns, squares and products that White's full form takes.
const MOST_COLUMNS: usize = 400;
/// And the most rows times the square of their number.
const MOST_WORK: usize = 1_000_000_000;

/// What White's test regresses on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The columns, their squares and their products.
    Full,
    /// The fitted values and their squares, where the full form is too large or leaves no residual.
    Fitted,
}

pub struct White {
    pub test: Test,
    pub df: usize,
    pub form: Form,
}

fn squares(residuals: &[f64]) -> Vec<f64> {
    let scale = sd(residuals);
    residuals.iter().map(|e| (e / scale).powi(2)).collect()
}

/// The test and its degrees of freedom, which leave out aliased columns.
fn explained(squares: Data) -> Result<(Test, usize)> {
    let n = squares.n;
    let fit = auxiliary(squares)?;
    let df = fit.line.columns.len();
    let test = chi_square_test(n as f64 * (1.0 - fit.deviance / fit.sst), df);
    Ok((test, df))
}

/// On the fit's columns.
pub fn breusch_pagan(data: &Data, residuals: &[f64]) -> Result<Test> {
    let mut squares = data.with_weights(None).with_response(squares(residuals));
    squares.intercept = true;
    explained(squares).map(|(test, _)| test)
}

/// In the full form where that is possible.
pub fn white(data: &Data, fitted: &[f64], residuals: &[f64]) -> Result<White> {
    let squares = Arc::new(squares(residuals));
    let on = |features, form| {
        let (test, df) = explained(Data::new(features, squares.clone(), None, true))?;
        Ok(White { test, df, form })
    };
    let leaves_residuals = |found: &White| found.df + 1 < data.n;
    let most = (MOST_WORK / data.n).isqrt().min(MOST_COLUMNS);
    let columns = (0..data.p()).map(|column| data.column(column));
    let full = (data.p() <= most).then(|| second_order(columns, most));
    if let Some(features) = full.flatten() {
        let found: Result<White> = on(features, Form::Full);
        if found.as_ref().map_or(true, leaves_residuals) {
            return found;
        }
    }
    let features = second_order([fitted.to_vec()].into_iter(), 2).unwrap_or_default();
    let mut found = on(features, Form::Fitted)?;
    if !leaves_residuals(&found) {
        found.test = UNDEFINED;
    }
    Ok(found)
}

/// A column in the coding that keeps its products furthest from aliased.
struct Coded {
    values: Arc<Vec<f64>>,
    is_dummy: bool,
}

impl Coded {
    /// `None` for a constant.
    fn of(values: Vec<f64>) -> Option<Coded> {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(low, f64::max);
        let is_dummy = values.iter().all(|&value| value == low || value == high);
        (low < high).then(|| Coded {
            values: Arc::new(match is_dummy {
                true => Vec::from_iter(values.iter().map(|&value| f64::from(value == high))),
                false => unit_vector(&values),
            }),
            is_dummy,
        })
    }
}

/// The columns, squares and products, unless there are more than `most`. Those that say nothing
/// aren't counted: a dummy's square, and the product of two that never meet.
fn second_order(columns: impl Iterator<Item = Vec<f64>>, most: usize) -> Option<Vec<Feature>> {
    let mut earlier: Vec<Coded> = Vec::new();
    let mut features = Vec::new();
    for column in columns.filter_map(Coded::of) {
        let meets = |other: &&Coded| {
            !(column.is_dummy && other.is_dummy) || dot(&column.values, &other.values) > 0.0
        };
        let itself = (!column.is_dummy).then_some(&column);
        let partners = earlier.iter().filter(meets).chain(itself);
        features.push(column.values.clone().into());
        features.extend(partners.map(|other| Feature {
            numbers: vec![column.values.clone(), other.values.clone()],
            levels: Vec::new(),
        }));
        if features.len() > most {
            return None;
        }
        earlier.push(column);
    }
    Some(features)
}
