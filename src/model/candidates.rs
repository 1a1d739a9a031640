//! What a `fit` declares: the rows, and the terms that a selection chooses among.

use std::sync::{Arc, OnceLock};

use super::serial::Transformation;
use super::{Model, Separation};
use crate::diagnostic::{Result, bail};
use crate::formula::{Bound, Factor, Formula, Term, Unseen};
use crate::message::Message;
use crate::stats::least_squares::covariance::Errors;
use crate::stats::problem::Problem;
use crate::table::Table;
use crate::table::history::History;

pub struct Candidates {
    pub formula: Arc<Formula>,
    pub table: Arc<Table>,
    /// The steps that the formula's columns came from.
    pub history: History,
    /// A predictor that holds the response's values in other rows.
    pub summary_of_response: Option<String>,
    pub problem: Problem,
    /// How `ar` made the problem.
    pub transformation: Option<Transformation>,
    pub errors: Errors,
    /// The fit's own, if it was given one.
    pub level: Option<f64>,
    pub notes: Vec<Message>,
    /// A family that would suit the response better.
    pub advice: Option<Message>,
    /// Whether they were declared for Firth's logit.
    pub is_firth: bool,
    pub(super) separation: OnceLock<Separation>,
    /// An interaction, and a part of it that is not a candidate.
    lacking: Option<(String, String)>,
}

impl Candidates {
    pub fn new(bound: Bound, errors: Errors, level: Option<f64>) -> Result<Self> {
        let Bound {
            formula,
            data,
            table,
            summary_of_response,
            notes,
            advice,
            ..
        } = bound;
        let (terms, lacking) = formula.hierarchy();
        let data = match data.absorbed() {
            Some(_) => data,
            None => data.swept()?,
        };
        let problem = Problem::new(data, Arc::new(terms), true);
        super::absorbed::check_problem(&problem, &formula.response.name)?;
        // Equal counts over different exposures are different rates.
        let is_rate = !formula.offsets.is_empty() && formula.family.link_name() == "log";
        if problem.scales()?.sst() == 0.0 && !(is_rate && problem.data.response()[0] > 0.0) {
            bail!(same_value_every_row, name = formula.response.name);
        }
        let history = table
            .history
            .leading_to([formula.inputs(&formula.all_terms()), formula.other_inputs()].concat());
        Ok(Self {
            formula: Arc::new(formula),
            table: Arc::new(table),
            history,
            summary_of_response,
            problem,
            transformation: None,
            errors,
            level,
            notes,
            advice,
            is_firth: false,
            separation: OnceLock::new(),
            lacking,
        })
    }

    /// The same declaration, on transformed rows.
    pub(super) fn transformed(&self, problem: Problem, transformation: Transformation) -> Self {
        Self {
            formula: self.formula.clone(),
            table: self.table.clone(),
            history: self.history.clone(),
            summary_of_response: self.summary_of_response.clone(),
            problem,
            transformation: Some(transformation),
            notes: self.notes.clone(),
            advice: self.advice.clone(),
            separation: OnceLock::new(),
            lacking: self.lacking.clone(),
            ..*self
        }
    }

    /// Summaries stay frozen in folds and resamples, so one of the response would give away the
    /// held-out rows.
    pub fn check_resamplable(&self) -> Result<()> {
        if let Some(predictor) = &self.summary_of_response {
            bail!(summarises_response_held_out, predictor);
        }
        Ok(())
    }

    /// A selection needs an intercept, and each interaction's parts.
    pub fn check_selectable(&self) -> Result<()> {
        match &self.lacking {
            _ if self.is_firth => bail!(firth_no_selection),
            _ if !self.formula.intercept => {
                bail!(selection_needs_intercept)
            }
            _ if self.formula.terms.is_empty() => {
                bail!(fit_no_terms_choose)
            }
            Some((term, part)) => {
                bail!(interaction_needs_part_among, term, part)
            }
            None => Ok(()),
        }
    }

    /// Whether two fits explain the same values, with the same weights, in the same way.
    pub fn has_same_outcome(&self, other: &Candidates) -> bool {
        let ours = &self.problem.data;
        let theirs = &other.problem.data;
        self.has_same_rows(other)
            && self.formula.keys.effects == other.formula.keys.effects
            && ours.family == theirs.family
            && ours.is_quasi == theirs.is_quasi
            && ours.offsets() == theirs.offsets()
    }

    /// Whether two fits explain the same values, with the same weights.
    pub fn has_same_rows(&self, other: &Candidates) -> bool {
        let ours = &self.problem.data;
        let theirs = &other.problem.data;
        std::ptr::eq(self, other)
            || (ours.n == theirs.n
                && ours.response() == theirs.response()
                && ours.weights() == theirs.weights())
    }

    /// Candidates that hold those of all the models, and where each model's terms are among them.
    pub fn union(models: &[Arc<Model>]) -> Result<(Arc<Candidates>, Vec<Vec<usize>>)> {
        let all = models
            .iter()
            .map(|model| Ok(model.fitted()?.candidates))
            .collect::<Result<Vec<_>>>()?;
        let first = all[0];
        if all.iter().any(|other| other.transformation.is_some())
            && !all.iter().all(|other| Arc::ptr_eq(other, first))
        {
            bail!(average_of_ar_fits);
        }
        if !all
            .iter()
            .all(|other| other.formula.intercept && other.has_same_outcome(first))
        {
            bail!(models_must_share_their_response);
        } else if !all.iter().all(|other| other.has_same_units(first)) {
            bail!(averaged_units_differ);
        } else if all.iter().all(|other| Arc::ptr_eq(other, first)) {
            return Ok((
                first.clone(),
                vec![(0..first.formula.terms.len()).collect(); all.len()],
            ));
        }
        let mut formula = Formula {
            variables: Vec::new(),
            terms: Vec::new(),
            columns: Vec::new(),
            ..Formula::clone(&first.formula)
        };
        let places = all.iter().map(|other| {
            other
                .formula
                .terms
                .iter()
                .map(|term| merge(&mut formula, &other.formula, term))
                .collect()
        });
        let places = places.collect::<Result<Vec<Vec<usize>>>>()?;
        let every: Vec<usize> = (0..formula.terms.len()).collect();
        // The newest table that has every column, since one model may use a column derived after
        // another was fitted.
        let usable = |other: &&Arc<Candidates>| {
            Some((
                formula.on(&other.table, &every, Unseen::Missing).ok()?,
                Arc::clone(other),
            ))
        };
        let Some((rows, host)) = all.iter().rev().find_map(usable) else {
            bail!(no_table_columns_all)
        };
        let weights = formula
            .weights
            .as_ref()
            .and_then(|weights| weights.values(&host.table));
        let mut data = rows
            .data
            .with_weights(weights)
            .take_rows(host.problem.data.table_rows())
            .with_dependence_of(&host.problem.data);
        formula.keys.clusters = host.formula.keys.clusters.clone();
        Arc::make_mut(&mut data.keys).effects = host.problem.data.keys.effects.clone();
        let data = data.swept()?;
        let is_as_fitted = |(other, places): (&&Arc<Candidates>, &Vec<usize>)| {
            let columns = places
                .iter()
                .flat_map(|&term| formula.terms[term].columns.clone());
            columns
                .enumerate()
                .all(|(theirs, merged)| other.problem.data.column(theirs) == data.column(merged))
        };
        if !all.iter().zip(&places).all(is_as_fitted) {
            bail!(column_changed_between_fits);
        }
        let bound = Bound {
            formula,
            data,
            table: Table::clone(&host.table),
            summary_of_response: all
                .iter()
                .find_map(|other| other.summary_of_response.clone()),
            notes: host.notes.clone(),
            clock: None,
            advice: None,
            warnings: Vec::new(),
        };
        Ok((
            Arc::new(Candidates::new(bound, host.errors, host.level)?),
            places,
        ))
    }
}

/// The position in `merged` of a term of `source`, which is added if it is new.
fn merge(merged: &mut Formula, source: &Formula, term: &Term) -> Result<usize> {
    let mut place = |factor: &Factor| {
        let variable = &source.variables[factor.variable];
        let at = merged
            .variables
            .iter()
            .position(|known| known == variable)
            .unwrap_or(merged.variables.len());
        merged
            .variables
            .extend((at == merged.variables.len()).then(|| variable.clone()));
        Factor {
            variable: at,
            ..*factor
        }
    };
    let factors: Vec<Factor> = term.factors.iter().map(&mut place).collect();
    let names = &source.columns[term.columns.clone()];
    if let Some(at) = merged
        .terms
        .iter()
        .position(|known| known.factors == factors)
    {
        return Ok(at);
    } else if merged.terms.iter().any(|known| known.name == term.name)
        || names.iter().any(|name| merged.columns.contains(name))
    {
        bail!(models_code_different_ways, name = term.name);
    }
    merged.terms.push(Term {
        name: term.name.clone(),
        factors,
        columns: merged.columns.len()..merged.columns.len() + names.len(),
    });
    merged.columns.extend_from_slice(names);
    Ok(merged.terms.len() - 1)
}
