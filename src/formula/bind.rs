//! A formula's symbols tied to a table: frozen expressions, the rows to use, levels and bases.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::coding::add_terms;
use super::design::{self, Values};
use super::dot::Reason;
use super::holes::resolve_holes;
use super::outcome::{Outcome, Request};
use super::series::Series;
use super::terms::{self, Symbolic};
use super::variable::{Evaluated, Wanted, basis, evaluate};
use super::{Basis, Clock, Formula, Named, Variable, dot, rows};
use crate::diagnostic::{At, Diagnostic, Result, error};
use crate::expr::Scope;
use crate::expr::frozen::with_fixed;
use crate::message::{Message, listed_up_to, msg};
use crate::stats::data::Data;
use crate::syntax::{Expr, Frozen, Op};
use crate::table::history::{Kin, Role, Use};
use crate::table::{Column, Table};

/// A formula tied to a table, with the data to fit.
pub struct Bound {
    pub formula: Formula,
    pub data: Data,
    /// The table, with a column for each part of the formula that new rows can't work out, such as
    /// `row()`.
    pub table: Table,
    /// A predictor, or the weights, that holds the response's values in other rows.
    pub summary_of_response: Option<String>,
    /// How `time=` counts periods.
    pub clock: Option<Clock>,
    pub notes: Vec<Message>,
    /// A family that would suit the response better.
    pub advice: Option<Message>,
    pub warnings: Vec<Diagnostic>,
}

/// Expands a formula, works out its variables, and finds the rows that it can use.
pub fn bind(formula: &Expr, request: &Request, scope: &Scope, table: &Table) -> Result<Bound> {
    let formula = resolve_holes(formula, scope, table, true)?;
    let scope = scope.over(table);
    let Some((left, right)) = formula.as_binary(Op::Tilde) else {
        return Err(error!(expected_formula_between_response).at(formula.span));
    };
    let observed = &table.without_fills();
    let outcome = Outcome::new([left, right], request, &scope, observed)?;
    let Outcome {
        response, weights, ..
    } = &outcome;

    let in_response: Vec<&str> = response
        .uses
        .iter()
        .filter(|used| used.role != Role::Key)
        .map(|used| used.column.as_str())
        .collect();
    let kin = table.history.kin_of(&in_response);
    let mut left_out = Vec::new();
    let mut stands_for = || {
        left_out.clear();
        let is_weights = |name: &str| {
            weights.as_ref().is_some_and(
                |weights| matches!(&weights.source, Frozen::Column(column) if column == name),
            )
        };
        let is_in = |role: &[Evaluated], name: &str| {
            role.iter()
                .flat_map(|evaluated| &evaluated.uses)
                .any(|used| used.column == name)
        };
        let is_kept = |(name, column): &(&String, &Column)| {
            let reason = match kin(name) {
                Some(Kin::Source) => Some(Reason::SourceOfResponse),
                Some(Kin::Derived | Kin::Summary) => Some(Reason::DerivedFromResponse),
                None if request.by.contains(name) => Some(Reason::Groups),
                None if is_weights(name) => Some(Reason::Weights),
                None if is_in(outcome.trials.as_slice(), name) => Some(Reason::Trials),
                None if is_in(&outcome.offsets, name) => Some(Reason::Offset),
                None if is_in(&outcome.keys.effects, name) => Some(Reason::Absorbed),
                None if is_in(&outcome.keys.clusters, name) => Some(Reason::Clusters),
                None => dot::reason_to_leave_out(table, name, column),
            };
            left_out.extend(reason.map(|reason| (name.to_string(), reason)));
            reason.is_none()
        };
        observed
            .columns
            .iter()
            .filter(|(name, _)| !in_response.contains(&name.as_str()))
            .filter(is_kept)
            .map(|(name, _)| name.clone())
            .collect()
    };
    let Symbolic {
        symbols,
        mut terms,
        intercept,
    } = terms::expand(right, &mut stands_for)?;
    // What is removed by name needs no note, and what is only in an interaction still does.
    let is_only_crossed = |symbol: usize| {
        !terms.contains(&vec![symbol]) && terms.iter().any(|term| term.contains(&symbol))
    };
    left_out.retain(|(name, _)| symbols.get_index_of(name).is_none_or(is_only_crossed));

    let mut is_used = vec![false; symbols.len()];
    terms
        .iter()
        .flatten()
        .for_each(|&symbol| is_used[symbol] = true);
    let mut variables = Vec::new();
    let mut renumbered = Vec::new();
    for (symbol, is_used) in symbols.values().zip(is_used) {
        renumbered.push(variables.len());
        match symbol.expr.as_name() {
            _ if is_used => variables.push(Evaluated {
                is_named: symbol.is_named,
                ..evaluate(&symbol.expr, &scope, table)?
            }),
            Some(name) if !table.columns.contains_key(name) => {
                return Err(table.unknown_column(name).at(symbol.expr.span));
            }
            _ => {}
        }
    }
    terms
        .iter_mut()
        .flatten()
        .for_each(|symbol| *symbol = renumbered[*symbol]);
    if let Some(twin) = variables.iter().find(|variable| {
        variable.source == response.source && matches!(variable.wanted, Wanted::AsItIs)
    }) {
        return Err(error!(response_cannot_also_predictor, name = twin.name).at(twin.span));
    }

    let mut notes = Vec::new();
    let mut used =
        complete_rows(table, &outcome, &variables, &terms, &mut notes).at(formula.span)?;
    outcome.check(request, table, &mut used, &mut notes)?;
    let series = Series::new(request, &outcome.keys, table, &used)?;
    let mut keys = outcome.keys.for_data();
    outcome.check_absorbed(&keys.effects, intercept, &mut used, &mut notes)?;
    let is_linear_probability = keys.effects.is_empty()
        && request.family.is_none()
        && outcome.family.is_gaussian()
        && outcome.is_binary(&used);
    let advice =
        is_linear_probability.then(|| msg!(linear_probability_model, name = response.name));
    let bases = variables
        .iter()
        .map(|variable| basis(variable, &used).at(variable.span))
        .collect::<Result<Vec<_>>>()?;
    let is_single =
        |&variable: &usize| matches!(&bases[variable], Basis::Levels(levels) if levels.len() < 2);
    // A factor of one level is a column of ones, so `x:g` is x, and `0 + g` is the intercept.
    let mut terms: IndexSet<Vec<usize>> = terms
        .into_iter()
        .map(|term| {
            term.into_iter()
                .filter(|variable| !is_single(variable))
                .collect()
        })
        .collect();
    let intercept = terms.shift_remove(&Vec::new()) || intercept;
    let mut terms = Vec::from_iter(terms);
    terms.sort_by_key(Vec::len);
    let singles: Vec<&str> = (0..variables.len())
        .filter(is_single)
        .map(|at| variables[at].name.as_str())
        .collect();
    if !singles.is_empty() {
        notes.push(msg!(
            left_out_only_level,
            singles = listed_up_to(&singles, 8)
        ));
    }
    notes.splice(0..0, dot::notes(&left_out));
    if terms.is_empty() && !intercept {
        return Err(error!(model_is_empty).at(right.span));
    }

    let from_dot = variables.iter().filter(|variable| !variable.is_named);
    let warnings = from_dot
        .filter_map(|variable| {
            Some(dot::id_warning(&variable.name, &variable.column, table)?.at(variable.span))
        })
        .take(3)
        .collect();
    let named = |evaluated: &Evaluated| Named {
        name: evaluated.name.clone(),
        source: evaluated.source.clone(),
    };
    let mut bound = Formula {
        response: named(response),
        classes: outcome.classes.clone(),
        family: outcome.family,
        is_quasi: request.is_quasi,
        weights: weights.as_ref().map(named),
        trials: outcome.trials.as_ref().map(named),
        offsets: outcome.offsets.iter().map(named).collect(),
        keys: outcome.keys.map(named),
        intercept,
        variables: Vec::new(),
        terms: Vec::new(),
        columns: Vec::new(),
    };
    let plain: HashSet<&str> = variables
        .iter()
        .filter(|variable| matches!(variable.wanted, Wanted::AsItIs))
        .map(|variable| variable.name.as_str())
        .collect();
    for (variable, basis) in variables.iter().zip(bases) {
        let clashes =
            matches!(variable.wanted, Wanted::Levels(_)) && plain.contains(variable.name.as_str());
        let name = if clashes {
            format!("factor({})", variable.name)
        } else {
            variable.name.clone()
        };
        bound.variables.push(Variable {
            name,
            source: variable.source.clone(),
            basis,
        });
    }
    add_terms(&mut bound, &terms, &variables).at(right.span)?;

    let values: Vec<Option<Values>> = bound
        .variables
        .iter()
        .zip(&variables)
        .map(|(bound, evaluated)| Values::new(bound, &evaluated.column).ok())
        .collect();
    let numbers = |evaluated: &Evaluated| crate::expr::numbers(&evaluated.column.clone().into());
    let mut data = Data::new(
        design::features(&bound, &values),
        numbers(response)?,
        weights.as_ref().map(numbers).transpose()?,
        intercept,
    )
    .with_outcome(outcome.for_data(request.is_quasi));
    keys.times = series.as_ref().map(|series| series.times(table).into());
    data.keys = keys.into();
    if used.len() < table.rows {
        data = data.take_rows(used);
    }
    let summarises = |used: &Use| match kin(&used.column) {
        Some(Kin::Summary) => used.role != Role::Lag,
        Some(Kin::Derived) => used.role == Role::Summary,
        _ => used.role == Role::Summary && in_response.contains(&used.column.as_str()),
    };
    let summary_of_response = variables
        .iter()
        .chain(outcome.companions())
        .find(|variable| variable.uses.iter().any(summarises))
        .map(|variable| variable.name.clone());
    let all = variables
        .iter()
        .chain([response])
        .chain(outcome.companions());
    let table = with_fixed(table, all.flat_map(|evaluated| &evaluated.fixed));
    Ok(Bound {
        formula: bound,
        data,
        table,
        summary_of_response,
        clock: series.and_then(|series| series.clock),
        notes,
        advice,
        warnings,
    })
}

fn complete_rows(
    table: &Table,
    outcome: &Outcome,
    variables: &[Evaluated],
    terms: &[Vec<usize>],
    notes: &mut Vec<Message>,
) -> Result<Vec<u32>> {
    let response = &outcome.response;
    let all = Vec::from_iter(
        variables
            .iter()
            .chain([response])
            .chain(outcome.companions()),
    );
    let surveys = rows::survey(
        &all.iter()
            .map(|evaluated| &evaluated.column)
            .collect::<Vec<_>>(),
        table.rows,
    );
    let mut seen = HashSet::new();
    let with_gaps = all
        .iter()
        .zip(&surveys)
        .filter(|(evaluated, survey)| survey.has_gaps && seen.insert(&evaluated.base));
    let with_gaps: Vec<(&str, &Column)> = with_gaps
        .map(|(evaluated, _)| (evaluated.base.as_str(), &evaluated.column))
        .collect();
    let mut is_out = vec![false; table.rows];
    let counts = rows::mark_missing(table, &with_gaps, &mut is_out)?;
    let used: Vec<u32> = (0..table.rows as u32)
        .filter(|&row| !is_out[row as usize])
        .collect();
    if used.len() < 2 {
        let is_text = |name: &str| matches!(table.columns.get(name), Some(Column::Text(_)));
        return Err(rows::too_few(used.len(), table.rows, &counts, is_text));
    } else if used.len() < table.rows {
        notes.push(rows::dropped_note(
            table.rows - used.len(),
            table.rows,
            &counts,
        ));
    }
    rows::check_size(&response.name, surveys[variables.len()].size, rows::LARGEST)
        .at(response.span)?;
    for term in terms {
        let size = |&variable: &usize| match variables[variable].wanted {
            Wanted::Powers { to: power, .. } | Wanted::Orthogonal(power) => surveys[variable]
                .size
                .powi(power as i32)
                .max(if surveys[variable].size > 0.0 {
                    1e-308
                } else {
                    0.0
                }),
            Wanted::AsItIs | Wanted::Spline(_) => surveys[variable].size,
            Wanted::Levels(_) => 1.0,
        };
        let first = &variables[term[0]];
        rows::check_size(&first.name, term.iter().map(size).product(), rows::LARGEST)
            .at(first.span)?;
    }
    Ok(used)
}
