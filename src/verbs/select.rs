//! `select` and `average`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::criteria::criterion;
use super::methods::{METHODS, Request, recipe};
use super::options::{self, Options};
use super::spec::{ANY, Clause, Kind, Spec, Subject, Verb, option};
use super::{Call, Outcome, as_model};
use crate::diagnostic::{Diagnostic, Result, bail, counted, error};
use crate::formula::position_of;
use crate::model::{Candidates, MethodName, Model};
use crate::stats::average::Average;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::recipe::{Bounds, Recipe};
use crate::value::Value;

pub static SELECT: Verb = Verb {
    spec: Spec {
        name: "select",
        usage: "select METHOD(…) [by CRITERION] [with …] [from MODEL] [as NAME]",
        summary: "Chooses among the terms of the last `fit`, by a search or a penalty.",
        details: "The result is a model like any other. Two selects in a row both start from the same fit.\n\
            In a search, a factor or `poly` moves as one term, an interaction is in the model only with its parts, and ties go to the earlier term. A penalty treats each column on its own. Sizes count columns.\n\
            When p ≥ n, only models with k ≤ n/2 compete, except under CV with a penalty.",
        options: &[
            option(
                "keep",
                "[]",
                "Terms that are forced in, unpenalised, with their parts.",
            )
            .of(Kind::Names),
            option("max_terms", "no limit", "The largest size allowed."),
            option(
                "size",
                "chosen",
                "Asks for the method's model of this size.",
            ),
            option(
                "refit",
                "false",
                "Refits a penalty's chosen terms by least squares.",
            ),
        ],
        example: "load cement\nfit y ~ .\nselect stepwise by AIC\nselect lasso by BIC with keep=[x1]",
    },
    subject: Subject::Form {
        of: METHODS,
        noun: "method",
        or_formula: false,
    },
    clauses: &[Clause::ByCriterion, Clause::From, Clause::As],
    run: select,
};

pub static AVERAGE: Verb = Verb {
    spec: Spec {
        name: "average",
        usage: "average [MODEL, …] [by Cp | PRESS | AIC | BIC] [as NAME]",
        summary: "A model whose coefficients are a weighted mean of others'.",
        details: "A term counts as zero where it is absent. With no list, the models are all subsets of the candidates up to 12 terms, or else the best of each size.\n\
            Cp, the default, gives Mallows weights, which minimise ‖Σwe‖² + 2s²Σwk. PRESS gives jackknife weights. AIC, BIC, AICc and EBIC give weights in proportion to exp(-IC/2).",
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
        None => call.state.current.candidates.clone().ok_or_else(|| {
            let response = call.state.current.table.as_ref().and_then(|table| table.columns.keys().find(|name| *name == "y").or(table.columns.keys().last()));
            let first = if response.is_some() { "" } else { "load a table, and " };
            error!(
                "`{}` chooses among the terms of a `fit`, and there is none yet", call.verb.spec.name;
                "{first}fit the candidates first: fit {} ~ .", response.map_or("y".to_string(), |name| crate::syntax::quoted(name))
            )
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
    let (formula, problem) = (&candidates.formula, &candidates.problem);
    let position = |name: &String| {
        let found = position_of(name, formula.terms.iter().map(|term| term.name.as_str()));
        found.ok_or_else(|| {
            options.blame(
                "keep",
                Diagnostic::unknown(
                    "candidate term",
                    name,
                    formula.terms.iter().map(|term| &term.name),
                ),
            )
        })
    };
    let (mut pending, mut keep) = (
        options
            .names("keep")?
            .iter()
            .map(position)
            .collect::<Result<Vec<_>>>()?,
        BTreeSet::new(),
    );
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
            bail!(
                "`keep` alone has {}, more than the size asked for",
                counted(kept, "column")
            )
        }
        _ if kept > 0 && kept + 1 >= problem.data.n => {
            bail!(
                "`keep` has {}, too many for {}",
                counted(kept, "column"),
                counted(problem.data.n, "row")
            )
        }
        Bounds {
            size: Some(size), ..
        } if size > problem.data.p() => {
            bail!(
                "`size` is {size}, but the candidates have only {}",
                counted(problem.data.p(), "column")
            )
        }
        Bounds {
            size: Some(size),
            most: Some(most),
            ..
        } if size > most => {
            bail!("`size` is above `max_terms`"; "give one of the two")
        }
        _ => Ok(bounds),
    }
}

fn select(call: &mut Call) -> Result<Outcome> {
    let (candidates, options) = (candidates(call)?, call.options()?);
    let (name, own_options) =
        options::form(call.required_subject()?, METHODS, "method", call.scope())?;
    let refit = options.get("refit", Value::truth)?.unwrap_or(false);
    let request = Request {
        candidates: &candidates,
        by: by(call, &candidates)?,
        bounds: bounds(&options, &candidates)?,
        refit,
        seed: call.state.seed,
    };
    let recipe = recipe(name, &own_options, request)?;
    let used = recipe.criterion();
    if matches!(used, Some(Criterion::Cv(_))) {
        candidates.check_resamplable()?;
    }
    let method = MethodName::new(name, used.map(Criterion::name));
    let model = Model::new(&candidates, recipe, method, call.state.level)?;
    Ok(call.make_current(model))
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
    let by = by(call, &candidates)?.unwrap_or(Criterion::Formula(Formula::Cp));
    if matches!(
        by,
        Criterion::Cv(_) | Criterion::Formula(Formula::AdjustedR2 | Formula::Sigma2 | Formula::Gcv)
    ) {
        bail!("{} gives no weights", by.name(); "average by Cp, PRESS, AIC, AICc, BIC or EBIC");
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
