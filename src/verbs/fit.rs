//! `fit`.

use std::sync::Arc;

use super::spec::{Clause, Kind, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::Result;
use crate::formula::bind;
use crate::model::{Candidates, MethodName, Model};
use crate::stats::least_squares::covariance::Errors;
use crate::stats::recipe::Recipe;

pub static FIT: Verb = Verb {
    spec: Spec {
        name: "fit",
        usage: "fit RESPONSE ~ TERMS [with …] [as NAME]",
        summary: "Fits least squares, and declares the candidates for `select`.",
        details: "`help formula` explains the terms. Rows with a missing value are dropped once and counted; every `select` from this fit uses the same rows.\n\
            A column that is a linear function of earlier ones is aliased and gets no estimate. With more columns than rows there are no estimates, but `select` still works. Without an intercept, R² is uncentred.\n\
            Weights are precision weights, as in R's lm. Rows of weight zero don't count in n.",
        options: &[
            option(
                "weights",
                "none",
                "An expression for each row's weight: one over its variance.",
            )
            .of(Kind::Column),
            option(
                "se",
                "classical",
                "Robust standard errors, which govern every test and interval.",
            )
            .of(Kind::Word(&["classical", "HC0", "HC1", "HC2", "HC3"])),
            LEVEL,
        ],
        example: "load mtcars\nfit mpg ~ wt * factor(cyl) + log(hp)",
    },
    subject: Subject::Items(1, 1),
    clauses: &[Clause::From, Clause::As],
    run: fit,
};

fn fit(call: &mut Call) -> Result<Outcome> {
    let (table, options) = (call.table()?, call.options()?);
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
