//! Average marginal effects: a number's mean slope, and each level against the reference.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::average::{Ask, Query, averages};
use super::lever::{Lever, Setting};
use super::plan::Plan;
use super::wiring::Wiring;
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::message::{Message, listed_up_to, msg};
use crate::model::Model;
use crate::model::estimated::Estimated;
use crate::stats::shape::extent;

/// The effects, and what their reader should know.
pub struct Margins {
    pub effects: Vec<Estimated>,
    /// The level that each factor's others are set against, as `race[white]`.
    pub references: Vec<String>,
    /// Why some of the model's columns have no effect to show.
    pub left_out: Vec<Message>,
    pub notes: Vec<Message>,
}

/// One lever's query, with the names of its answers: its own, or its levels'.
struct Question<'a> {
    query: Query<'a>,
    names: Vec<String>,
}

/// The effects of the columns that are named, or else of all that the model has.
pub fn margins(model: &Model, names: &[String]) -> Result<Margins> {
    let wiring = &Wiring::new(model)?;
    let mut refusals = IndexMap::new();
    let questions = match names {
        [] => of_every_column(model, wiring, &mut refusals)?,
        _ => IndexSet::<&String>::from_iter(names)
            .into_iter()
            .map(|name| question(wiring, Lever::named(wiring, name)?))
            .collect::<Result<_>>()?,
    };
    let (queries, labels): (Vec<Query>, Vec<Vec<String>>) = questions
        .into_iter()
        .map(|question| (question.query, question.names))
        .unzip();
    let answers = averages(wiring, wiring.data, &queries)?;
    let mut effects = Vec::new();
    let mut references = Vec::new();
    let mut aliased = Vec::new();
    let mut notes = Vec::new();
    for ((query, mut labels), mut answers) in queries.iter().zip(labels).zip(answers) {
        let name = &query.plan.levers[0].name;
        if answers.iter().any(|answer| !answer.mean.value.is_finite()) {
            let refusal = match query.ask {
                Ask::Slope { .. } => error!(slope_is_infinite, name),
                Ask::At(_) => error!(level_has_no_prediction, name),
            };
            refusals.insert(name.clone(), refusal);
            continue;
        }
        if let Ask::At(_) = query.ask {
            let reference = answers.remove(0);
            answers
                .iter_mut()
                .for_each(|answer| answer.add(-1.0, &reference));
            references.push(labels.remove(0));
        }
        for (label, answer) in labels.into_iter().zip(answers) {
            aliased.extend(answer.is_aliased.then(|| label.clone()));
            effects.push((label, answer.known()));
        }
        notes.extend(query.plan.notes());
    }
    if let Some((_, refusal)) = refusals
        .first()
        .filter(|_| !names.is_empty() || effects.is_empty())
    {
        return Err(refusal.clone());
    } else if effects.is_empty() {
        bail!(margins_of_no_columns);
    }
    if !aliased.is_empty() {
        notes.push(msg!(effects_aliased, names = listed_up_to(&aliased, 8)));
    }
    let left_out = |(name, refusal): (String, Diagnostic)| {
        msg!(effect_left_out, name, cause = refusal.message)
    };
    Ok(Margins {
        effects: wiring.estimates.with_errors(effects),
        references,
        left_out: refusals.into_iter().map(left_out).collect(),
        notes,
    })
}

fn question<'a>(wiring: &'a Wiring, lever: Lever) -> Result<Question<'a>> {
    let plan = Plan::new(wiring, vec![lever.clone()])?;
    let name = &lever.name;
    let levels = match lever.levels(wiring)? {
        Some(levels) if levels.len() < 2 => bail!(column_not_in_model, name),
        Some(levels) => levels,
        // Whether there is a slope depends on the formula alone, so one row shows it.
        None => match plan.slopes(&[wiring.data.table_row(0) as u32]) {
            Ok(_) => {
                let ask = Ask::Slope {
                    range: range(wiring, &lever),
                };
                return Ok(Question {
                    query: Query { plan, ask },
                    names: vec![name.clone()],
                });
            }
            Err(_) if lever.has_two_values(wiring) => lever.distinct(wiring),
            Err(error) => return Err(error),
        },
    };
    super::average::check_work(plan.part.columns.len(), levels.len(), wiring.data.n)?;
    let named = |level: &Setting| format!("{name}[{}]", level.label);
    let names = levels.iter().map(named).collect();
    let ask = Ask::At(levels.into_iter().map(|level| vec![level.value]).collect());
    Ok(Question {
        query: Query { plan, ask },
        names,
    })
}

/// Only aliases need it. A constant has no range, so any move is a large one.
fn range(wiring: &Wiring, lever: &Lever) -> f64 {
    let values = lever
        .numbers(wiring)
        .filter(|_| !wiring.estimates.aliases.is_empty());
    match values.map(extent) {
        Some((low, high)) if low < high => high - low,
        _ => f64::MAX,
    }
}

/// A column that can't move alone gives way to its source, and one that has no slope to the
/// variables that are made of it.
fn of_every_column<'a>(
    model: &Model,
    wiring: &'a Wiring,
    refusals: &mut IndexMap<String, Diagnostic>,
) -> Result<Vec<Question<'a>>> {
    let mut questions = IndexMap::<String, Question>::new();
    let mut stranded = Vec::new();
    for input in wiring.formula.inputs(&model.terms) {
        crate::watch::check()?;
        let mut lever = Lever::column(wiring, input)?;
        while let Some(source) = lever.tie(wiring).filter(|source| wiring.is_present(source)) {
            lever = Lever::column(wiring, &source.name)?;
        }
        if questions.contains_key(&lever.name) {
            continue;
        }
        let refusal = match lever.tie(wiring) {
            Some(lost) => {
                stranded.push((lever.name.clone(), lost));
                lever.tied_to(wiring, lost)
            }
            None => match question(wiring, lever.clone()) {
                Ok(question) => {
                    questions.insert(lever.name, question);
                    continue;
                }
                Err(refusal) => refusal,
            },
        };
        for at in lever.reach(wiring).variables {
            let variable = &wiring.formula.variables[at];
            let is_column = wiring.table.columns.contains_key(&variable.name);
            if !is_column
                && !wiring.terms[at].is_empty()
                && let Ok(lever) = Lever::variable(wiring, at)
                && let Ok(question) = question(wiring, lever)
            {
                questions.insert(variable.name.clone(), question);
            }
        }
        refusals.insert(lever.name, refusal);
    }
    // A source that was only renamed or filled is in the list as it is now.
    let levers = questions
        .values()
        .flat_map(|question| &question.query.plan.levers);
    let moved: HashSet<_> = levers.flat_map(|lever| &lever.versions).collect();
    for (name, _) in stranded.iter().filter(|(_, source)| moved.contains(source)) {
        refusals.shift_remove(name);
    }
    // A column that is made of others in the list is already in their effects.
    let listed: HashSet<String> = questions.keys().cloned().collect();
    questions.retain(|name, _| {
        let roots = wiring.table.history.roots(name);
        roots.is_empty()
            || !roots
                .iter()
                .all(|root| root != name && listed.contains(root))
    });
    Ok(questions.into_values().collect())
}
