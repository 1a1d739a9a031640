//! Everything about a loaded model that later code takes for granted.

use crate::formula::{Basis, Formula};
use crate::limits;
use crate::model::Model;
use crate::stats::linear::Linear;

/// The error is the name of the file's field that is at fault.
pub type Checked<T> = Result<T, &'static str>;

pub fn require(holds: bool, field: &'static str) -> Checked<()> {
    if holds { Ok(()) } else { Err(field) }
}

fn is_ascending(values: &[usize], end: usize) -> bool {
    values.is_sorted_by(|a, b| a < b) && values.last().is_none_or(|&last| last < end)
}

pub fn is_sound(model: &Model) -> Checked<()> {
    let formula = &model.formula;
    let estimates = model.estimates.as_ref().ok_or("line")?;
    is_coded(formula)?;
    require(is_ascending(&model.terms, formula.terms.len()), "terms")?;
    let is_held = |&column: &usize| {
        model
            .terms
            .binary_search(
                &formula
                    .terms
                    .partition_point(|term| term.columns.end <= column),
            )
            .is_ok()
    };
    let is_line = |line: &Linear| {
        is_ascending(&line.columns, formula.columns.len())
            && line.columns.iter().all(is_held)
            && [&line.centres, &line.slopes]
                .iter()
                .all(|values| values.len() == line.columns.len())
    };
    require(is_line(&estimates.line), "line")?;
    require(
        estimates.standardised.len() == estimates.line.slopes.len(),
        "standardised",
    )?;
    require(
        estimates
            .aliases
            .iter()
            .all(|alias| is_held(&alias.column) && is_line(&alias.line)),
        "aliases",
    )?;
    let count = estimates.line.slopes.len() + usize::from(formula.intercept);
    require(
        model
            .profiles()
            .is_none_or(|profiles| profiles.coefficients.len() == count),
        "inference",
    )?;
    require(model.level > 0.0 && model.level < 1.0, "level")?;
    require(
        estimates.intercept.is_some() == formula.shows_intercept(),
        "intercept",
    )
}

fn is_coded(formula: &Formula) -> Checked<()> {
    let is_valid = |basis: &Basis| match basis {
        Basis::Powers { from, to } => 1 <= *from && from <= to && *to <= limits::POLY_DEGREE,
        Basis::Orthogonal { centres, norms, .. } => {
            (1..=limits::POLY_DEGREE).contains(&centres.len()) && norms.len() == centres.len() + 1
        }
        Basis::Spline { knots } => {
            (2..=limits::SPLINE_DF + 1).contains(&knots.len())
                && knots.is_sorted_by(|a, b| a < b)
                && (knots[knots.len() - 1] - knots[0]).is_finite()
        }
        Basis::Levels(levels) => !levels.is_empty(),
    };
    require(
        formula
            .variables
            .iter()
            .all(|variable| is_valid(&variable.basis)),
        "basis",
    )?;
    let mut end = 0;
    for term in &formula.terms {
        let is_known = (1..=limits::NESTING).contains(&term.factors.len())
            && term
                .factors
                .iter()
                .all(|factor| factor.variable < formula.variables.len());
        require(is_known, "factors")?;
        let width = term.factors.iter().fold(1usize, |width, &factor| {
            width.saturating_mul(formula.width(factor))
        });
        require(
            width > 0 && term.columns == (end..end.saturating_add(width)),
            "columns",
        )?;
        end = term.columns.end;
    }
    require(end == formula.columns.len(), "columns")
}
