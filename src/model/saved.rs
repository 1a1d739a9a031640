//! A model as versioned JSON: all that `predict` needs, and none of the rows.
//!
//! Every released version of this format must keep opening. `tests/fixtures` holds a file of each, so a change to
//! any type that is written here fails a test until it has a new version and a migration.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Estimates, Model, Summary};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::formula::{Basis, Formula};
use crate::limits;
use crate::linalg::Matrix;
use crate::stats::least_squares::Alias;
use crate::stats::least_squares::inference::{Covariance, Errors};
use crate::stats::linear::Linear;

const FORMAT: &str = "regfit model";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    method: String,
    n: usize,
    level: f64,
    notes: Vec<String>,
    formula: Arc<Formula>,
    terms: Vec<usize>,
    line: Linear,
    intercept: Option<f64>,
    standardised: Vec<f64>,
    aliases: Vec<Alias>,
    least_squares: bool,
    errors: Errors,
    /// The rows of a root of the covariance of the level and the slopes.
    spread: Option<Vec<Vec<f64>>>,
    intercept_se: Option<f64>,
    summary: Summary,
    #[serde(serialize_with = "crate::value::serialize_number", deserialize_with = "super::summary::number")]
    press: f64,
}

pub fn to_json(model: &Model) -> Result<Vec<u8>> {
    let estimates = model.estimates()?;
    let covariance = estimates.covariance.as_ref();
    let file = File {
        format: FORMAT.to_string(),
        version: VERSION,
        method: model.method.clone(),
        n: model.n,
        level: model.level,
        notes: model.notes.clone(),
        formula: model.formula.clone(),
        terms: model.terms.clone(),
        line: estimates.line.clone(),
        intercept: estimates.intercept,
        standardised: estimates.standardised.clone(),
        aliases: estimates.aliases.clone(),
        least_squares: estimates.is_least_squares,
        errors: estimates.errors,
        spread: covariance
            .map(|covariance| covariance.spread.row_iter().map(|row| row.iter().copied().collect()).collect()),
        intercept_se: covariance.map(|covariance| covariance.intercept_se),
        summary: estimates.summary,
        press: model.press()?,
    };
    let json = serde_json::to_vec(&file).map_err(|cause| error!("the model can't be written: {cause}"))?;
    // What could not be opened again must not be saved.
    from_json(&json).map_err(|cause| error!("this model can't be saved: {}", cause.message))?;
    Ok([json, vec![b'\n']].concat())
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    error!("this saved model is damaged: {cause}"; "save it again from the script that made it")
}

pub fn from_json(bytes: &[u8]) -> Result<Model> {
    let text = crate::table::read::decode(bytes, encoding_rs::UTF_8)?;
    match serde_json::from_str::<Header>(&text) {
        Ok(Header { format, version: VERSION }) if format == FORMAT => {}
        Ok(Header { format, version }) if format == FORMAT => {
            bail!("this model is in format {version}, and this regfit reads format {VERSION}"; "upgrade regfit")
        }
        Err(cause) if text.contains(FORMAT) => return Err(damaged(cause)),
        _ => {
            bail!("this is not a model saved by regfit"; "a .json file is read as a model; save tables as .csv or .xlsx")
        }
    }
    let file: File = serde_json::from_str(&text).map_err(damaged)?;
    file.check().map_err(damaged)?;
    let File {
        method, n, level, notes, formula, terms, line, intercept, standardised, aliases, errors, summary, ..
    } = file;
    let covariance = file.spread.map(|rows| Covariance {
        spread: Matrix::from_row_iterator(rows.len(), rows.len(), rows.into_iter().flatten()),
        intercept_se: file.intercept_se.unwrap_or(f64::NAN),
    });
    let (is_least_squares, press) = (file.least_squares, file.press.into());
    let estimates =
        Estimates { line, intercept, standardised, aliases, is_least_squares, errors, covariance, summary, press };
    let has_own_level = level != super::DEFAULT_LEVEL;
    Ok(Model { formula, method, terms, n, level, has_own_level, notes, estimates: Some(estimates), origin: None })
}

impl File {
    /// Everything that later code takes for granted.
    fn check(&self) -> std::result::Result<(), &'static str> {
        let (formula, slopes) = (&self.formula, self.line.slopes.len());
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let is_sound = |basis: &Basis| match basis {
            Basis::Powers { from, to } => 1 <= *from && from <= to && *to <= limits::POLY_DEGREE,
            Basis::Orthogonal { centres, norms, .. } => {
                (1..=limits::POLY_DEGREE).contains(&centres.len()) && norms.len() == centres.len() + 1
            }
            Basis::Levels(levels) => !levels.is_empty(),
        };
        require(formula.variables.iter().all(|variable| is_sound(&variable.basis)), "a variable has no valid basis")?;
        let mut end = 0;
        for term in &formula.terms {
            let is_known = (1..=limits::NESTING).contains(&term.factors.len())
                && term.factors.iter().all(|factor| factor.variable < formula.variables.len());
            require(is_known, "a term names no known variable")?;
            let width = term.factors.iter().fold(1usize, |width, &factor| width.saturating_mul(formula.width(factor)));
            require(
                width > 0 && term.columns == (end..end.saturating_add(width)),
                "a term's columns don't match its variables",
            )?;
            end = term.columns.end;
        }
        require(end == formula.columns.len(), "the columns don't match the terms")?;
        let is_ascending = |values: &[usize], end: usize| {
            values.is_sorted_by(|a, b| a < b) && values.last().is_none_or(|&last| last < end)
        };
        require(is_ascending(&self.terms, formula.terms.len()), "it holds an unknown term")?;
        let is_held = |&column: &usize| {
            self.terms.binary_search(&formula.terms.partition_point(|term| term.columns.end <= column)).is_ok()
        };
        let is_line = |line: &Linear| {
            let mut columns = line.columns.iter();
            is_ascending(&line.columns, end)
                && columns.all(is_held)
                && [&line.centres, &line.slopes].iter().all(|values| values.len() == line.columns.len())
        };
        require(is_line(&self.line) && self.standardised.len() == slopes, "its coefficients don't match its terms")?;
        require(
            self.aliases.iter().all(|alias| is_held(&alias.column) && is_line(&alias.line)),
            "an aliased column is unknown",
        )?;
        let is_square =
            |rows: &Vec<Vec<f64>>| rows.len() == slopes + 1 && rows.iter().all(|row| row.len() == slopes + 1);
        require(self.spread.as_ref().is_none_or(is_square), "its covariance doesn't match its coefficients")?;
        require(
            self.level > 0.0 && self.level < 1.0 && self.intercept.is_some() == formula.intercept,
            "its level or intercept is not valid",
        )
    }
}
