//! What a reader of a model should know: what it does without, and what its figures can't show.

use crate::document::{Document, Style};
use crate::message::{Message, listed_up_to, msg};
use crate::model::{Estimates, Model};
use crate::stats::least_squares::{Alias, Solution};

const MOST_ALIASES: usize = 5;

impl Model {
    /// The rows and columns that it does without, and why.
    pub fn left_out(&self) -> Vec<Message> {
        [self.notes.clone(), of_aliases(self)].concat()
    }

    /// A family that would suit a plain fit better.
    pub(super) fn advice(&self) -> Option<&Message> {
        let origin = self
            .origin
            .as_ref()
            .filter(|_| !self.method.is_selection())?;
        origin.candidates.advice.as_ref()
    }
}

/// The fit on all the candidates, if the model was chosen from them.
fn full_fit(model: &Model) -> Option<&Solution> {
    let problem = &model.fitted().ok()?.candidates.problem;
    if !model.method.is_selection() || problem.is_wide() {
        return None;
    }
    problem.least_squares().ok().map(|solution| &**solution)
}

/// A selection is told of its candidates' aliases, since they decide what it could choose.
fn of_aliases(model: &Model) -> Vec<Message> {
    let full_fit = full_fit(model);
    let aliases = match (full_fit, &model.estimates) {
        (Some(solution), _) => &solution.aliases,
        (None, Some(estimates)) => &estimates.aliases,
        (None, None) => return Vec::new(),
    };
    let name = |column: &usize| model.formula.columns[*column].as_str();
    let note = |alias: &Alias| {
        let column = name(&alias.column);
        let others = listed_up_to(&Vec::from_iter(alias.line.columns.iter().map(name)), 6);
        let is_constant = alias.line.columns.is_empty();
        match full_fit {
            _ if model.absorbs() && is_constant => msg!(aliased_with_effects, column),
            _ if model.absorbs() => msg!(aliased_with_effects_and_others, column, others),
            None if is_constant => msg!(no_estimate_constant_rows, column),
            None => msg!(no_estimate_linear_function, column, others),
            Some(_) if is_constant => msg!(candidate_constant_rows_aliased, column),
            Some(_) => msg!(candidate_linear_function_rows, column, others),
        }
    };
    let (first, rest) = aliases.split_at(aliases.len().min(MOST_ALIASES));
    let rest = Vec::from_iter(rest.iter().map(|alias| name(&alias.column)));
    let rest = (!rest.is_empty()).then(|| msg!(also_aliased, rest = listed_up_to(&rest, 10)));
    first.iter().map(note).chain(rest).collect()
}

/// Names the absorbed effects.
pub fn add_absorbed(document: &mut Document, model: &Model) {
    let factors = model.absorbed_levels().into_iter().map(|(name, count)| {
        msg!(
            absorbed_factor,
            name,
            count = crate::message::grouped(count)
        )
    });
    let factors = Vec::from_iter(factors);
    let named = listed_up_to(&factors, 10);
    match factors.len() {
        0 => {}
        1 | 2 => document.paragraph(msg!(absorbed_effects, named)),
        _ => document.paragraph(msg!(absorbed_many_effects, named)),
    }
}

pub fn add_of_selection(document: &mut Document, model: &Model, style: &Style) {
    if model.tests_ignore_search() {
        document.note(msg!(p_values_optimistic_because));
    }
    if let Some(found) = model.recovery() {
        document.paragraph(msg!(
            against_simulated_truth_precision,
            precision = style.fixed(found.precision()).text,
            hits = found.hits,
            size = found.size,
            recall = style.fixed(found.recall()).text,
            important = found.important
        ));
    }
}

pub fn add_cautions(document: &mut Document, model: &Model, estimates: &Estimates) {
    if let Some(weights) = &model.formula.weights {
        document.note(msg!(weighted, name = weights.name));
    }
    document.notes(&of_aliases(model));
    document.notes(model.advice().map_or(&[], std::slice::from_ref));
    let without_error = model
        .coefficients()
        .into_iter()
        .filter(|column| column.se.is_nan());
    let without_error = Vec::from_iter(without_error.map(|column| column.name));
    if estimates.covariance.is_some() && !without_error.is_empty() {
        let without_error = listed_up_to(&without_error, 8);
        document.note(match estimates.errors.is_correlated() {
            true => msg!(no_correlated_error_each, without_error),
            false => msg!(no_robust_error_each, without_error),
        });
    }
    crate::present::errors::add_cautions(document, model, estimates);
    match model.solution() {
        Some(_) if estimates.summary.scale.df.is_infinite() && estimates.covariance.is_some() => {}
        Some(_) if estimates.summary.df == 0.0 => document.note(msg!(many_coefficients_rows_fit)),
        Some(solution) if solution.is_exact => document.note(msg!(fit_exact_up_rounding)),
        _ => {}
    }
}
