//! Double selection (Belloni, Chernozhukov and Hansen, 2014): a control is kept if it predicts the
//! response or the column of interest.

use std::collections::BTreeSet;

use crate::diagnostic::{Diagnostic, Result, bail};
use crate::formula::{Formula, position_of};
use crate::message::msg;
use crate::model::Fitted;
use crate::model::estimated::Estimated;
use crate::stats::distribution::Student;
use crate::stats::least_squares::covariance::{Covariance, Errors};
use crate::stats::recipe::Recipe;

/// One column's coefficient, beside the controls of two selections.
pub struct Double {
    pub estimated: Estimated,
    pub student: Student,
    pub errors: Errors,
    /// The terms that were chosen for the response.
    pub for_response: Vec<usize>,
    /// The terms that were chosen for the column.
    pub for_column: Vec<usize>,
    /// Both sets, with any parts of the column's term, ascending.
    pub controls: Vec<usize>,
}

/// The term that `name` or its column's name stands for, if it alone carries its variable's effect.
fn target(formula: &Formula, name: &str) -> Result<usize> {
    let terms = &formula.terms;
    let names = || terms.iter().map(|term| term.name.as_str());
    let by_column = || {
        let column = position_of(name, formula.columns.iter().map(String::as_str))?;
        terms.iter().position(|term| term.columns.contains(&column))
    };
    let Some(target) = position_of(name, names()).or_else(by_column) else {
        return Err(Diagnostic::unknown(
            msg!(noun_candidate_term),
            name,
            names(),
        ));
    };
    let name = &terms[target].name;
    if terms[target].columns.len() != 1 {
        bail!(double_needs_one_column, name);
    }
    let inputs = formula.inputs(&[target]);
    let holds_it = |&other: &usize| {
        let theirs = formula.inputs(&[other]);
        other != target && inputs.iter().all(|input| theirs.contains(input))
    };
    match (0..terms.len()).find(holds_it) {
        Some(other) => bail!(double_term_in_another, name, other = terms[other].name),
        None => Ok(target),
    }
}

/// The same recipe, once a term is no longer a candidate and `columns` are left.
fn without(recipe: &Recipe, term: usize, columns: usize) -> Recipe {
    let mut recipe = recipe.clone();
    if let Some(bounds) = recipe.bounds_mut() {
        bounds.keep.retain(|&kept| kept != term);
        for kept in &mut bounds.keep {
            *kept -= usize::from(*kept > term);
        }
        bounds.size = bounds.size.map(|size| size.min(columns));
    }
    recipe
}

/// Estimates the coefficient of the term of this name.
pub fn run(fitted: Fitted, name: &str) -> Result<Double> {
    let candidates = fitted.candidates;
    let problem = candidates.source();
    let data = &problem.data;
    if !data.family.is_gaussian() {
        bail!(double_needs_least_squares, family = data.family.name());
    } else if candidates.transformation.is_some() {
        bail!(double_with_ar);
    } else if matches!(fitted.recipe, Recipe::Knockoff(_)) {
        bail!(double_with_knockoff);
    }
    let target = target(&candidates.formula, name)?;
    let column = problem.terms[target].columns.start;
    let name = &candidates.formula.columns[column];
    if problem.scales()?.lengths[column] == 0.0 {
        bail!(double_column_aliased, name);
    }

    let others = Vec::from_iter((0..problem.terms.len()).filter(|&term| term != target));
    let rest = problem.take_terms(&others);
    let recipe = without(fitted.recipe, target, rest.data.p());
    let choose = |response: Vec<f64>| -> Result<Vec<usize>> {
        if others.is_empty() {
            return Ok(Vec::new());
        }
        let rows = rest.data.with_response(response).swept_afresh()?;
        let chosen = recipe.run(&rest.on(rows))?.terms;
        Ok(chosen.into_iter().map(|term| others[term]).collect())
    };
    let for_response = choose(data.response())?;
    let for_column = choose(data.column(column))?;
    let mut controls = BTreeSet::from_iter(for_response.iter().chain(&for_column).copied());
    let mut parts = problem.terms[target].parts.clone();
    while let Some(part) = parts.pop() {
        controls.insert(part);
        parts.extend(&problem.terms[part].parts);
    }
    let controls = Vec::from_iter(controls);

    // Last, so that it is the one without an estimate if the controls span it.
    let last = problem.take_terms(&[&controls[..], &[target]].concat());
    let solution = last.least_squares()?;
    let line = &solution.line;
    if line.columns.last() != Some(&(last.data.p() - 1)) {
        bail!(double_column_aliased, name);
    }
    let errors = match candidates.errors {
        Errors::Classical if data.absorbed().is_some() => bail!(double_absorbed_needs_errors),
        Errors::Classical => Errors::HC3,
        robust => robust,
    };
    let at = line.columns.len() - 1;
    let se = Covariance::of(solution, &last.data, errors)?
        .map(|covariance| covariance.slope_errors()[at])
        .filter(|se| se.is_finite() && !solution.is_exact);
    let Some(se) = se else {
        bail!(double_has_no_error, name);
    };
    Ok(Double {
        estimated: Estimated {
            name: name.clone(),
            value: line.slopes[at],
            se,
        },
        student: Student(errors.test_df(&last.data, solution.scale(&last.data).df)),
        errors,
        for_response,
        for_column,
        controls,
    })
}
