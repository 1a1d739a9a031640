//! The verbs that test and examine: `anova`, `test`, `diagnose` and `boxcox`.

use super::spec::{Clause, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome, named_tests};
use crate::diagnostic::{Result, bail, error};
use crate::limits;
use crate::message::{key, msg};
use crate::model::restriction::{self, Restriction};
use crate::model::{Model, hypothesis};
use crate::present::deviance::Deviances;
use crate::present::diagnosis::{Diagnosis, Power, Standing};
use crate::present::hypothesis::{Anova, Basis, Question, Tested};
use crate::stats::diagnosis::{self, Diagnostics};
use crate::stats::least_squares::{Solution, boxcox};
use crate::syntax::Op;

/// The most lags of the Breusch–Godfrey test.
const MOST_LAGS: usize = 1000;

pub static ANOVA: Verb = Verb {
    spec: Spec {
        name: "anova",
        usage: "anova [MODEL] | anova SMALL, FULL",
        text: key!(help_anova),
        options: &[LEVEL],
        example: "load cement\n\
                  fit y ~ x1 + x2 as small\n\
                  anova\n\
                  fit y ~ . as full\n\
                  anova small, full",
    },
    subject: Subject::Items(0, 2),
    clauses: &[Clause::From, Clause::As],
    run: anova,
};

pub static TEST: Verb = Verb {
    spec: Spec {
        name: "test",
        usage: "test RESTRICTION, … | test chow(CONDITION) | test goldfeld_quandt(X)",
        text: key!(help_test),
        options: &[LEVEL],
        example: "load cement\nfit y ~ .\ntest x3 = 0, x1 = 2*x2",
    },
    subject: Subject::Either,
    clauses: &[Clause::From, Clause::As],
    run: test,
};

pub static DIAGNOSE: Verb = Verb {
    spec: Spec {
        name: "diagnose",
        usage: "diagnose [MODEL]",
        text: key!(help_diagnose),
        options: &[option("lags", key!(option_lags_diagnose)), LEVEL],
        example: "load swiss\nfit Fertility ~ .\ndiagnose",
    },
    subject: Subject::Items(0, 1),
    clauses: &[Clause::From, Clause::As],
    run: diagnose,
};

pub static BOXCOX: Verb = Verb {
    spec: Spec {
        name: "boxcox",
        usage: "boxcox [MODEL]",
        text: key!(help_boxcox),
        options: &[LEVEL],
        example: "load airquality\nfit Ozone ~ Solar.R + Wind + Temp\nboxcox",
    },
    subject: Subject::Items(0, 1),
    clauses: &[Clause::From, Clause::As],
    run: |call| {
        let (_, model) = call.models()?.remove(0);
        Outcome::of(power(call, &model)?)
    },
};

fn anova(call: &mut Call) -> Result<Outcome> {
    let mut models = call.models()?;
    let (_, first) = &models[0];
    let level = call.level(first)?;
    models.sort_by_key(|(_, model)| {
        model
            .estimates
            .as_ref()
            .map(|estimates| estimates.summary.parameters as usize)
    });
    match models.as_slice() {
        [(_, model)] if !model.family().is_gaussian() => Outcome::of(Deviances {
            terms: hypothesis::term_tests(model)?,
            model: model.clone(),
            level,
        }),
        [(_, model)] => Outcome::of(Anova {
            terms: hypothesis::term_tests(model)?,
            model: model.clone(),
            level,
        }),
        [(small, small_model), (large, large_model)] => Outcome::of(Tested {
            question: Question::Nested {
                small: small.clone(),
                large: large.clone(),
            },
            test: hypothesis::nested(small_model, large_model)?,
            basis: Basis::of(large_model),
            ignores_search: small_model.method.is_selection() || large_model.method.is_selection(),
            is_least_squares: large_model.family().is_gaussian(),
            level,
        }),
        _ => bail!(anova_takes_model_two),
    }
}

fn test(call: &mut Call) -> Result<Outcome> {
    let (_, model) = call.model()?;
    call.required_subject()?;
    for item in &call.command.subject {
        match named_tests::called(&item.value) {
            Some(spec) if call.command.subject.len() > 1 || item.left.is_some() => {
                return Err(error!(named_test_stands_alone, usage = spec.usage).at(item.value.span));
            }
            Some(spec) => return named_tests::run(call, model, spec, &item.value),
            None => {}
        }
    }
    let restrictions = call.command.subject.iter().map(|item| {
        let (left, right) = match (&item.left, item.value.as_binary(Op::Equal)) {
            (Some(left), _) => (left, Some(&item.value)),
            (None, Some((left, right))) => (left, Some(right)),
            (None, None) => (&item.value, None),
        };
        Restriction { left, right }
    });
    let restrictions: Vec<Restriction> = restrictions.collect();
    Outcome::of(Tested {
        question: Question::Restrictions(restrictions.iter().map(ToString::to_string).collect()),
        test: restriction::restrictions(&model, &restrictions, &call.scope())?,
        basis: Basis::of(&model),
        ignores_search: model.tests_ignore_search(),
        is_least_squares: model.family().is_gaussian(),
        level: call.level(&model)?,
    })
}

/// How a model stands to the current model and table.
pub(super) fn standing(call: &Call, model: &Model) -> Standing {
    let current = &call.state.current;
    let tables = model.origin.as_ref().zip(current.table.as_ref());
    let has_current_rows = tables.is_some_and(|(origin, table)| {
        let fitted = &origin.candidates.table;
        fitted.provenance.is_same(&table.provenance)
            && fitted.rows == table.rows
            && (0..table.rows).all(|row| fitted.row_number(row) == table.row_number(row))
    });
    Standing {
        is_current_model: (current.model.iter()).any(|(_, known)| std::ptr::eq(&**known, model)),
        has_current_rows,
    }
}

/// The lags of the Breusch–Godfrey test. They may be given only where it can be run.
fn lags(call: &Call, model: &Model) -> Result<usize> {
    let options = call.options()?;
    let Some(lags) = options.count("lags", 1, MOST_LAGS)? else {
        return Ok(1);
    };
    if !model.family().is_gaussian() {
        let family = model.family().name();
        return Err(options.blame("lags", error!(lags_need_least_squares, family)));
    }
    let (candidates, solution) = model.unpenalised("diagnose")?;
    let df = model.n - solution.parameters();
    if candidates.problem.data.is_grouped() {
        return Err(options.blame("lags", error!(lags_need_one_series)));
    } else if lags >= df {
        return Err(options.blame("lags", error!(lags_use_up_df, lags, df)));
    }
    limits::check_matrix(model.n, lags, msg!(memory_lags), msg!(memory_lags_way_out))?;
    Ok(lags)
}

pub(super) fn needs_residuals(model: &Model, solution: &Solution) -> Result<()> {
    if solution.is_exact || solution.parameters() == model.n {
        bail!(model_fits_exactly_no);
    }
    Ok(())
}

fn diagnose(call: &mut Call) -> Result<Outcome> {
    let (_, model) = call.models()?.remove(0);
    let forecasts = model
        .family()
        .is_binomial()
        .then(|| model.forecasts())
        .transpose()?;
    let only_classifies = forecasts.is_some() && !model.is_unpenalised();
    let options = call.options()?;
    if only_classifies && options.has("level") {
        return Err(options.blame("level", error!(diagnose_level_unused)));
    }
    let lags = lags(call, &model)?;
    Outcome::of(Diagnosis {
        standing: standing(call, &model),
        level: call.level(&model)?,
        found: (!only_classifies)
            .then(|| diagnostics(&model, lags))
            .transpose()?,
        classification: forecasts.map(|forecasts| forecasts.classification()),
        model,
    })
}

fn diagnostics(model: &Model, lags: usize) -> Result<Diagnostics> {
    model.refuse_absorbed("diagnose")?;
    let (candidates, solution) = model.unpenalised("diagnose")?;
    needs_residuals(model, solution)?;
    diagnosis::diagnose(
        &candidates.problem,
        &model.terms,
        &model.main_effects(),
        solution,
        candidates.errors,
        lags,
    )
}

/// The Box–Cox profile of a model's response.
pub fn power(call: &Call, model: &Model) -> Result<Power> {
    let (candidates, solution) = model.least_squares("boxcox")?;
    let response = model.formula.response.name.clone();
    let data = &candidates.problem.data;
    needs_residuals(model, solution)?;
    if !model.formula.offsets.is_empty() {
        bail!(box_cox_takes_no_offset);
    } else if candidates.transformation.is_some() {
        bail!(box_cox_has_no_ar);
    } else if let Some(row) = data.response().iter().position(|&value| value <= 0.0) {
        let row = candidates.table.row_namer()(data.table_row(row));
        bail!(box_cox_needs_positive, response, row);
    } else if !model.formula.intercept {
        bail!(box_cox_needs_model);
    }
    let level = call.level(model)?;
    Ok(Power {
        found: boxcox::profile(solution, data, level)?,
        response,
        level,
    })
}
