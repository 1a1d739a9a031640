//! The verbs that test and examine: `anova`, `test`, `correlate`, `diagnose` and `boxcox`.

use super::spec::{ANY, Clause, Kind, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, error};
use crate::expr::numbers;
use crate::linalg::{inner, parallel, zeros};
use crate::message::{Noun, counted, grouped, key, msg};
use crate::model::hypothesis;
use crate::present::correlation::Correlations;
use crate::present::diagnosis::{Diagnosis, Power};
use crate::present::hypothesis::{Anova, Tested};
use crate::stats::least_squares::{boxcox, diagnostics};
use crate::stats::summary::{ranks, unit_vector};
use crate::table::Column;
use crate::watch;

pub static ANOVA: Verb = Verb {
    spec: Spec {
        name: "anova",
        usage: "anova [MODEL] | anova SMALL, FULL",
        text: key!(help_anova),
        options: &[LEVEL],
        example: "load cement\nfit y ~ x1 + x2 as small\nanova\nfit y ~ . as full\nanova small, full",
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
    run: |call| Outcome::of(power(call, &call.models()?[0].1)?),
};

fn anova(call: &mut Call) -> Result<Outcome> {
    let mut models = call.models()?;
    let level = call.level(&models[0].1)?;
    models.sort_by_key(|(_, model)| {
        model
            .estimates
            .as_ref()
            .map(|estimates| estimates.summary.parameters as usize)
    });
    match models.as_slice() {
        [(_, model)] => Outcome::of(Anova {
            terms: hypothesis::term_tests(model)?,
            model: model.clone(),
            level,
        }),
        [(small, small_model), (large, large_model)] => Outcome::of(Tested {
            kind: "anova",
            title: format!(
                "{} test of {small} against {large}",
                if large_model.is_robust() {
                    "Robust Wald"
                } else {
                    "F"
                }
            ),
            test: hypothesis::nested(small_model, large_model)?,
            readings: [
                msg!(fits_significantly_better, large),
                msg!(fits_no_significantly_better, large, small),
            ],
            level,
        }),
        _ => bail!(anova_takes_model_two),
    }
}

fn test(call: &mut Call) -> Result<Outcome> {
    let ((_, model), _) = (call.model()?, call.required_subject()?);
    let sides = call.command.subject.iter().map(|item| {
        match (&item.left, item.value.as_binary(crate::syntax::Op::Equal)) {
            (Some(left), _) => (left, Some(&item.value)),
            (None, Some((left, right))) => (left, Some(right)),
            (None, None) => (&item.value, None),
        }
    });
    let equations: Vec<_> = sides.collect();
    let texts: Vec<String> = equations
        .iter()
        .map(|(left, right)| {
            format!(
                "{left} = {}",
                right.map_or("0".to_string(), ToString::to_string)
            )
        })
        .collect();
    Outcome::of(Tested {
        kind: "test",
        title: format!(
            "{} of {}",
            if model.is_robust() {
                "Robust Wald test"
            } else {
                "Test"
            },
            texts.join(", ")
        ),
        test: hypothesis::restrictions(&model, &equations, &call.scope())?,
        level: call.level(&model)?,
        readings: [msg!(data_reject), msg!(data_do_not_reject)],
    })
}

fn correlate(call: &mut Call) -> Result<Outcome> {
    let (table, options) = (call.table()?, call.options()?);
    let scope = call.scope().over(&table);
    let evaluate = |expr| {
        let expr = crate::formula::resolve_holes(expr, &scope, &table, true)?;
        Ok((
            expr.to_string(),
            numbers(&scope.evaluate_column(&expr)?.into()).at(expr.span)?,
        ))
    };
    let mut columns = call.subjects().map(evaluate).collect::<Result<Vec<_>>>()?;
    for (name, column) in table.columns.iter().filter(|(_, column)| {
        call.subject().is_none() && matches!(column, Column::Numbers(_) | Column::Flawed(..))
    }) {
        columns.push((
            name.clone(),
            table
                .column(name)
                .and_then(|_| numbers(&column.clone().into()))?,
        ));
    }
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
        .filter(|&row| columns.iter().all(|(_, values)| !values[row].is_nan()))
        .collect();
    if rows.len() < 3 {
        bail!(
            correlation_needs_complete_rows,
            rows = if rows.len() == 1 {
                "is 1".to_string()
            } else {
                format!("are {}", rows.len())
            }
        );
    }
    let by_rank = options.word("method")? == Some("spearman");
    let mut units = zeros(rows.len(), columns.len());
    parallel::for_pieces(
        units.as_mut_slice(),
        rows.len(),
        20 * rows.len(),
        |at, unit| {
            if watch::is_interrupted() {
                return;
            }
            let values: Vec<f64> = rows.iter().map(|&row| columns[at].1[row]).collect();
            unit.copy_from_slice(&unit_vector(&if by_rank { ranks(&values) } else { values }));
        },
    );
    watch::check()?;
    if let Some(at) = units.row(0).iter().position(|first| first.is_nan()) {
        bail!(constant_infinite_rows_no, columns = columns[at].0);
    }
    let mut matrix = inner(&units, &units).map(|r| r.clamp(-1.0, 1.0));
    matrix.fill_diagonal(1.0);
    let dropped = (rows.len() < table.rows).then(|| {
        msg!(
            dropped_missing_values_rows,
            rows = grouped(table.rows - rows.len()),
            rows_2 = counted(table.rows, Noun::Row)
        )
    });
    let outcome = Outcome::of(Correlations {
        names: columns.into_iter().map(|(name, _)| name).collect(),
        n: rows.len(),
        level: options.share("level")?.unwrap_or(call.state.level),
        method: if by_rank { "Spearman" } else { "Pearson" },
        notes: dropped.iter().cloned().collect(),
        matrix,
    })?;
    Ok(Outcome {
        left_out: dropped.into_iter().collect(),
        ..outcome
    })
}

fn needs_residuals(solution: &crate::stats::least_squares::Solution) -> Result<()> {
    if solution.is_exact {
        Err(error!(model_fits_exactly_no))
    } else {
        Ok(())
    }
}

fn diagnose(call: &mut Call) -> Result<Outcome> {
    let model = call.models()?.remove(0).1;
    let (candidates, solution) = model.least_squares("diagnose")?;
    needs_residuals(solution)?;
    let groups = model.main_effects();
    let found = diagnostics::diagnose(
        &candidates.problem,
        &model.terms,
        &groups,
        solution,
        candidates.errors,
    )?;
    Outcome::of(Diagnosis {
        level: call.level(&model)?,
        found,
        groups,
        model,
    })
}

pub fn power(call: &Call, model: &crate::model::Model) -> Result<Power> {
    let ((candidates, solution), response) = (
        model.least_squares("boxcox")?,
        model.formula.response.name.clone(),
    );
    let data = &candidates.problem.data;
    needs_residuals(solution)?;
    if let Some(row) = data.response().iter().position(|&value| value <= 0.0) {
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
