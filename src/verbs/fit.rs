//! `fit`.

use std::sync::Arc;

use super::spec::{Clause, Kind, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::Result;
use crate::formula::bind;
use crate::message::key;
use crate::model::{Candidates, MethodName, Model};
use crate::stats::least_squares::covariance::Errors;
use crate::stats::recipe::Recipe;

pub static FIT: Verb = Verb {
    spec: Spec {
        name: "fit",
        usage: "fit RESPONSE ~ TERMS [with …] [as NAME]",
        text: key!(help_fit),
        options: &[
            option("weights", key!(option_weights)).of(Kind::Column),
            option("se", key!(option_se_fit)).of(Kind::Word(&[
                "classical",
                "HC0",
                "HC1",
                "HC2",
                "HC3",
            ])),
            LEVEL,
        ],
        example: "load mtcars\nfit mpg ~ wt * factor(cyl) + log(hp)",
    },
    subject: Subject::Items(1, 1),
    clauses: &[Clause::From, Clause::As],
    run: fit,
};

fn fit(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    let options = call.options()?;
    let errors = match options.word("se")? {
        Some("HC0") => Errors::HC0,
        Some("HC1") => Errors::HC1,
        Some("HC2") => Errors::HC2,
        Some("HC3") => Errors::HC3,
        _ => Errors::Classical,
    };
    let level = options.share("level")?;
    let mut bound = bind(
        call.required_subject()?,
        options.expr("weights"),
        &call.scope(),
        &table,
    )?;
    let warnings = std::mem::take(&mut bound.warnings);
    let candidates = Arc::new(Candidates::new(bound, errors, level)?);
    let model = Model::new(
        &candidates,
        Recipe::Full,
        MethodName::new("fit", None),
        call.state.level,
    )?;
    call.state.current.candidates = Some(candidates);
    Ok(Outcome {
        warnings,
        left_out: model.left_out(),
        ..call.make_current(model)
    })
}
