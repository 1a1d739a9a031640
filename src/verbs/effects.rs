//! The verbs that say what a model's coefficients come to: `estimate` and `margins`.

use super::spec::{ANY, Clause, LEVEL, Spec, Subject, Verb};
use super::{Call, Outcome, options};
use crate::diagnostic::{Result, bail};
use crate::message::key;
use crate::model::{effects, restriction};
use crate::present::effects::{Combinations, Effects};

pub static ESTIMATE: Verb = Verb {
    spec: Spec {
        name: "estimate",
        usage: "estimate COMBINATION, …",
        text: key!(help_estimate),
        options: &[LEVEL],
        example: "load cement\nfit y ~ .\nestimate x1 + 2*x2, x3 - x4",
    },
    subject: Subject::Items(1, ANY),
    clauses: &[Clause::From, Clause::As],
    run: estimate,
};

pub static MARGINS: Verb = Verb {
    spec: Spec {
        name: "margins",
        usage: "margins [X, …]",
        text: key!(help_margins),
        options: &[LEVEL],
        example: "load mtcars\nfit mpg ~ poly(wt, 2) + factor(cyl)\nmargins",
    },
    subject: Subject::Items(0, ANY),
    clauses: &[Clause::From, Clause::As],
    run: margins,
};

fn estimate(call: &mut Call) -> Result<Outcome> {
    let (_, model) = call.model()?;
    let written = Vec::from_iter(call.subjects());
    Outcome::of(Combinations {
        found: restriction::combinations(&model, &written, &call.scope())?,
        level: call.level(&model)?,
        model,
    })
}

fn margins(call: &mut Call) -> Result<Outcome> {
    let (_, model) = call.model()?;
    let scope = call.scope();
    let mut names = Vec::new();
    for expr in call.subjects() {
        names.extend(options::names(expr, &scope)?);
    }
    if names.is_empty() && call.subject().is_some() {
        bail!(margins_of_no_columns);
    }
    let level = call.level(&model)?;
    let margins = effects::margins(&model, &names)?;
    Ok(Outcome {
        left_out: margins.left_out.clone(),
        ..Outcome::of(Effects {
            model,
            margins,
            level,
        })?
    })
}
