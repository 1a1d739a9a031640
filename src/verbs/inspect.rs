//! The verbs that test and examine: `anova`, `test`, `correlate`, `diagnose` and `boxcox`.

use std::sync::Arc;

use super::spec::{ANY, Clause, Kind, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, error};
use crate::expr::numbers;
use crate::message::{Noun, counted, grouped, key, msg};
use crate::model::Model;
use crate::model::hypothesis;
use crate::model::restriction::{self, Restriction};
use crate::present::correlation::Correlations;
use crate::present::deviance::Deviances;
use crate::present::diagnosis::{Diagnosis, Power};
use crate::present::hypothesis::{Anova, Basis, Question, Tested};
use crate::stats::correlation::{Method, UnitColumns};
use crate::stats::diagnosis::{self, Diagnostics};
use crate::stats::least_squares::{Solution, boxcox};
use crate::syntax::Op;
use crate::table::{Column, Table};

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
        usage: "test RESTRICTION, …",
        text: key!(help_test),
        options: &[LEVEL],
        example: "load cement\nfit y ~ .\ntest x3 = 0, x1 = 2*x2",
    },
    subject: Subject::Either,
    clauses: &[Clause::From, Clause::As],
    run: test,
};

pub static CORRELATE: Verb = Verb {
    spec: Spec {
        name: "correlate",
        usage: "correlate [X, Y, …]",
        text: key!(help_correlate),
        options: &[
            option("method", key!(option_method)).of(Kind::Word(&["pearson", "spearman"])),
            LEVEL,
        ],
        example: "load sales\ncorrelate x1, y",
    },
    subject: Subject::Items(0, ANY),
    clauses: &[Clause::From, Clause::As],
    run: correlate,
};

pub static DIAGNOSE: Verb = Verb {
    spec: Spec {
        name: "diagnose",
        usage: "diagnose [MODEL]",
        text: key!(help_diagnose),
        options: &[LEVEL],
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
            is_least_squares: large_model.family().is_gaussian(),
            level,
        }),
        _ => bail!(anova_takes_model_two),
    }
}

fn test(call: &mut Call) -> Result<Outcome> {
    let (_, model) = call.model()?;
    call.required_subject()?;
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
        is_least_squares: model.family().is_gaussian(),
        level: call.level(&model)?,
    })
}

/// A column to correlate.
struct Variable {
    name: String,
    values: Arc<Vec<f64>>,
}

/// The expressions that were given, or else every column of numbers.
fn variables(call: &Call, table: &Arc<Table>) -> Result<Vec<Variable>> {
    if call.subject().is_none() {
        let numeric = table
            .columns
            .iter()
            .filter(|(_, column)| matches!(column, Column::Numbers(_) | Column::Flawed(..)));
        let read = |(name, column): (&String, &Column)| {
            // A flawed column is refused here, with the cell that spoils it.
            table.column(name)?;
            Ok(Variable {
                name: name.clone(),
                values: numbers(&column.clone().into())?,
            })
        };
        return numeric.map(read).collect();
    }
    let scope = call.scope().over(table);
    let evaluate = |expr| {
        let expr = crate::formula::resolve_holes(expr, &scope, table, true)?;
        Ok(Variable {
            name: expr.to_string(),
            values: numbers(&scope.evaluate_column(&expr)?.into()).at(expr.span)?,
        })
    };
    call.subjects().map(evaluate).collect()
}

fn correlate(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    let options = call.options()?;
    let variables = variables(call, &table)?;
    let columns: Vec<&[f64]> = variables
        .iter()
        .map(|variable| &variable.values[..])
        .collect();
    if columns.len() < 2 {
        bail!(correlation_needs_two_number);
    }
    crate::limits::check_matrix(
        columns.len(),
        64 * columns.len(),
        msg!(matrix_correlations),
        msg!(name_columns_you_want),
    )?;
    let rows: Vec<usize> = (0..table.rows)
        .filter(|&row| columns.iter().all(|values| !values[row].is_nan()))
        .collect();
    if rows.len() < 3 {
        bail!(correlate_too_few_rows, count = rows.len());
    }
    let method = match options.word("method")? {
        Some("spearman") => Method::Spearman,
        _ => Method::Pearson,
    };
    let units = UnitColumns::of(&columns, &rows, method)?;
    if let Some(at) = units.first_undefined() {
        bail!(constant_infinite_rows_no, columns = variables[at].name);
    }
    let dropped = (rows.len() < table.rows).then(|| {
        msg!(
            dropped_missing_values_rows,
            rows = grouped(table.rows - rows.len()),
            rows_2 = counted(table.rows, Noun::Row)
        )
    });
    let outcome = Outcome::of(Correlations {
        names: variables
            .into_iter()
            .map(|variable| variable.name)
            .collect(),
        n: rows.len(),
        level: options.share("level")?.unwrap_or(call.state.level),
        method,
        notes: dropped.iter().cloned().collect(),
        matrix: units.correlations(),
    })?;
    Ok(Outcome {
        left_out: dropped.into_iter().collect(),
        ..outcome
    })
}

fn needs_residuals(model: &Model, solution: &Solution) -> Result<()> {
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
    Outcome::of(Diagnosis {
        level: call.level(&model)?,
        found: (!only_classifies)
            .then(|| diagnostics(&model))
            .transpose()?,
        classification: forecasts.map(|forecasts| forecasts.classification()),
        model,
    })
}

fn diagnostics(model: &Model) -> Result<Diagnostics> {
    let (candidates, solution) = model.unpenalised("diagnose")?;
    needs_residuals(model, solution)?;
    diagnosis::diagnose(
        &candidates.problem,
        &model.terms,
        &model.main_effects(),
        solution,
        candidates.errors,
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
