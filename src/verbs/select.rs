//! `select` and `average`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::criteria::criterion;
use super::methods::{METHODS, Request, recipe};
use super::options::{self, Options};
use super::spec::{ANY, Clause, Kind, Spec, Subject, Verb, option};
use super::{Call, Outcome, as_model};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::formula::position_of;
use crate::message::{Noun, counted, key, msg};
use crate::model::{Candidates, GroupModels, MethodName, Model};
use crate::stats::average::Average;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::recipe::{Bounds, Recipe};
use crate::value::Value;

pub static SELECT: Verb = Verb {
    spec: Spec {
        name: "select",
        usage: "select METHOD(…) [by CRITERION] [with …] [from MODEL] [as NAME]",
        text: key!(help_select),
        options: &[
            option("keep", key!(option_keep)).of(Kind::Names),
            option("max_terms", key!(option_max_terms)),
            option("size", key!(option_size)),
            option("refit", key!(option_refit)),
        ],
        example: "load cement\n\
                  fit y ~ .\n\
                  select stepwise by AIC\n\
                  select lasso by BIC with keep=[x1]",
    },
    subject: Subject::Form {
        of: METHODS,
        noun: key!(noun_method),
        or_formula: false,
    },
    clauses: &[Clause::ByCriterion, Clause::From, Clause::As],
    run: select,
};

pub static AVERAGE: Verb = Verb {
    spec: Spec {
        name: "average",
        usage: "average [MODEL, …] [by Cp | PRESS | AIC | BIC] [as NAME]",
        text: key!(help_average),
        options: &[],
        example: "load cement\nfit y ~ .\naverage by Cp",
    },
    subject: Subject::Items(0, ANY),
    clauses: &[Clause::ByCriterion, Clause::From, Clause::As],
    run: average,
};

/// Those of the model after `from`, or else of the last `fit`.
fn candidates(call: &Call) -> Result<Arc<Candidates>> {
    let candidates = match call.source()? {
        Some(value) => as_model(&value)?.origin()?.candidates.clone(),
        None if call.state.current.groups.is_some() => bail!(needs_one_model),
        None => call.state.current.candidates.clone().ok_or_else(|| {
            let response = call.state.current.table.as_ref().and_then(|table| {
                table
                    .columns
                    .keys()
                    .find(|name| *name == "y")
                    .or(table.columns.keys().last())
            });
            let name = call.verb.spec.name;
            match response.map(|column| crate::syntax::quoted(column)) {
                Some(response) => error!(no_candidates_yet, name, response),
                None => error!(no_candidates_or_table_yet, name),
            }
        })?,
    };
    candidates.check_selectable().map(|()| candidates)
}

fn by(call: &Call, candidates: &Candidates) -> Result<Option<Criterion>> {
    call.command
        .by
        .as_ref()
        .map(|by| criterion(by, candidates, call.scope(), call.state.seed))
        .transpose()
}

fn bounds(options: &Options, candidates: &Candidates) -> Result<Bounds> {
    let formula = &candidates.formula;
    let problem = &candidates.problem;
    let position = |name: &String| {
        let found = position_of(name, formula.terms.iter().map(|term| term.name.as_str()));
        found.ok_or_else(|| {
            options.blame(
                "keep",
                Diagnostic::unknown(
                    msg!(noun_candidate_term),
                    name,
                    formula.terms.iter().map(|term| &term.name),
                ),
            )
        })
    };
    let named = options.names("keep")?;
    let mut pending = named.iter().map(position).collect::<Result<Vec<_>>>()?;
    let mut keep = BTreeSet::new();
    while let Some(term) = pending.pop() {
        if keep.insert(term) {
            pending.extend(&problem.terms[term].parts);
        }
    }
    let count = |name| options.count(name, 0, u32::MAX as usize);
    let bounds = Bounds {
        keep: keep.into_iter().collect(),
        most: count("max_terms")?,
        size: count("size")?,
    };
    let kept = problem.columns_of(&bounds.keep).len();
    match bounds {
        _ if kept > bounds.largest() => {
            bail!(keep_alone_more_size, columns = counted(kept, Noun::Column))
        }
        _ if kept > 0 && problem.data.residual_df(kept + 1) == 0 => {
            bail!(
                keep_too_many,
                columns = counted(kept, Noun::Column),
                rows = counted(problem.data.n, Noun::Row)
            )
        }
        Bounds {
            size: Some(size), ..
        } if size > problem.data.p() => {
            bail!(
                size_candidates_only,
                size,
                columns = counted(problem.data.p(), Noun::Column)
            )
        }
        Bounds {
            size: Some(size),
            most: Some(most),
            ..
        } if size > most => {
            bail!(size_above_max_terms)
        }
        _ => Ok(bounds),
    }
}

fn select(call: &mut Call) -> Result<Outcome> {
    let groups = match call.source()? {
        Some(value) => value.downcast::<GroupModels>(),
        None => call.state.current.groups.clone(),
    };
    let Some(groups) = groups else {
        let model = choose(call, candidates(call)?)?;
        return Ok(call.make_current(model));
    };
    let chosen = groups.map(|model| {
        let candidates = &model.origin()?.candidates;
        candidates.check_selectable()?;
        choose(call, candidates.clone())
    })?;
    Ok(call.show_groups(Arc::new(chosen)))
}

fn choose(call: &Call, candidates: Arc<Candidates>) -> Result<Model> {
    let options = call.options()?;
    let (name, method_options) = options::form(
        call.required_subject()?,
        METHODS,
        key!(noun_method),
        call.scope(),
    )?;
    let refit = options.get("refit", Value::truth)?.unwrap_or(false);
    let request = Request {
        candidates: &candidates,
        by: by(call, &candidates)?,
        bounds: bounds(&options, &candidates)?,
        refit,
        seed: call.state.seed,
    };
    let recipe = recipe(name, &method_options, request)?;
    let used = recipe.criterion();
    if matches!(used, Some(Criterion::Cv(_))) {
        candidates.check_resamplable()?;
    }
    let method = MethodName::new(name, used.map(Criterion::name));
    Model::new(&candidates, recipe, method, call.state.level)
}

fn average(call: &mut Call) -> Result<Outcome> {
    let models: Vec<Arc<Model>> = if call.subject().is_some() {
        call.models()?.into_iter().map(|(_, model)| model).collect()
    } else {
        Vec::new()
    };
    let (candidates, places) = if models.is_empty() {
        (candidates(call)?, Vec::new())
    } else {
        Candidates::union(&models)?
    };
    let data = &candidates.problem.data;
    if data.lacks_likelihood() {
        bail!(average_needs_likelihood);
    }
    let is_least_squares = data.family.is_gaussian();
    let usual = if is_least_squares {
        Formula::Cp
    } else {
        Formula::Aic
    };
    let by = by(call, &candidates)?.unwrap_or(Criterion::Formula(usual));
    if !is_least_squares && !by.needs_likelihood() {
        bail!(gives_no_weights_in_family, name = by.name());
    }
    if matches!(
        by,
        Criterion::Cv(_) | Criterion::Formula(Formula::AdjustedR2 | Formula::Sigma2 | Formula::Gcv)
    ) {
        bail!(gives_no_weights, name = by.name());
    }
    let members = places
        .into_iter()
        .zip(&models)
        .map(|(terms, model)| Ok((terms, model.fitted()?.recipe.clone())))
        .collect::<Result<_>>()?;
    let method = MethodName::new("average", Some(by.name()));
    let model = Model::new(
        &candidates,
        Recipe::Average(Average { members, by }),
        method,
        call.state.level,
    )?;
    Ok(call.make_current(model))
}
