//! The tests that `test` knows by name: `chow` and `goldfeld_quandt`.

use std::sync::Arc;

use super::inspect::{needs_residuals, standing};
use super::options::{self, Options};
use super::spec::{Forms, Kind, Spec, forms, named, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, error};
use crate::expr::{numbers, truths};
use crate::formula::resolve_holes;
use crate::message::{grouped, key, msg};
use crate::model::{Candidates, Model};
use crate::present::diagnosis::parts::{Contrasted, Parts};
use crate::stats::diagnosis::parts::{Chow, GoldfeldQuandt};
use crate::stats::significance::JointTest;
use crate::syntax::Expr;
use crate::table::Table;
use crate::value::Value;

const DEFAULT_DROP: f64 = 0.25;

/// Runs a test on its first argument.
type Run = fn(&Call, &Model, &Expr, &Options) -> Result<(Parts, JointTest)>;

const FORMS: Forms<Run> = forms![
    (
        Spec {
            name: "chow",
            usage: "test chow(CONDITION)",
            text: key!(help_chow),
            options: &[option("condition", key!(option_chow_condition)).of(Kind::Column)],
            example: "load longley\nfit Employed ~ GNP\ntest chow(Year >= 1955)",
        },
        chow,
    ),
    (
        Spec {
            name: "goldfeld_quandt",
            usage: "test goldfeld_quandt(X, drop=0.25)",
            text: key!(help_goldfeld_quandt),
            options: &[
                option("x", key!(option_goldfeld_x)).of(Kind::Column),
                option("drop", key!(option_goldfeld_drop)),
            ],
            example: "load mtcars\nfit mpg ~ disp\ntest goldfeld_quandt(disp)",
        },
        goldfeld_quandt,
    ),
];

pub static TESTS: &[Spec] = FORMS.specs;

/// The test that an expression calls. A bare name is a coefficient's.
pub fn called(expr: &Expr) -> Option<&'static Spec> {
    named(TESTS, expr.as_call()?.0)
}

/// Runs the test that `expr` calls.
pub fn run(call: &Call, model: Arc<Model>, spec: &Spec, expr: &Expr) -> Result<Outcome> {
    let (name, options) = options::form(expr, TESTS, key!(noun_test), call.scope())?;
    let Some(argument) = options.expr(spec.options[0].name) else {
        return Err(error!(verb_usage, usage = spec.usage).at(expr.span));
    };
    if !model.formula.keys.effects.is_empty() {
        bail!(parts_with_absorb, name);
    } else if model.origin()?.candidates.transformation.is_some() {
        bail!(parts_with_ar, name);
    }
    let (parts, test) = FORMS.constructor(name)(call, &model, argument, &options)?;
    Outcome::of(Contrasted {
        parts,
        test,
        level: call.level(&model)?,
        standing: standing(call, &model),
        model,
    })
}

/// The fit's table, with the columns of an expression that were derived since.
fn table_for(call: &Call, candidates: &Candidates, expr: &Expr) -> Table {
    let mut table = Table::clone(&candidates.table);
    let Some(current) = &call.state.current.table else {
        return table;
    };
    let places = table.places_in(current);
    if let Some(places) = places.and_then(|places| places.into_iter().collect::<Option<Vec<_>>>()) {
        for (name, column) in current.columns.iter() {
            if expr.mentions(name) && !table.columns.contains_key(name) {
                table.columns.insert(name.clone(), column.take(&places));
            }
        }
    }
    table
}

/// An expression's value in each row of a fit. Each must have one, and they must differ.
fn row_values(
    call: &Call,
    candidates: &Candidates,
    expr: &Expr,
    read: fn(&Value) -> Result<Arc<Vec<f64>>>,
) -> Result<Vec<f64>> {
    let table = table_for(call, candidates, expr);
    let scope = call.scope().over(&table);
    let column = scope.evaluate_column(&resolve_holes(expr, &scope, &table, false)?)?;
    let all = read(&column.into()).at(expr.span)?;
    let data = &candidates.problem.data;
    let values = Vec::from_iter((0..data.n).map(|row| all[data.table_row(row)]));
    if let Some(first) = values.iter().position(|value| value.is_nan()) {
        let count = grouped(values.iter().filter(|value| value.is_nan()).count());
        let row = table.row_name(data.table_row(first));
        return Err(error!(parts_missing, expr, count, row).at(expr.span));
    } else if values.iter().all(|&value| value == values[0]) {
        return Err(error!(parts_all_alike, expr).at(expr.span));
    }
    Ok(values)
}

fn chow(call: &Call, model: &Model, condition: &Expr, _: &Options) -> Result<(Parts, JointTest)> {
    let (candidates, solution) = model.unpenalised("test chow")?;
    needs_residuals(model, solution)?;
    let inside = row_values(call, candidates, condition, truths)?;
    let chow = Chow::new(solution, &candidates.problem.data, &inside)?;
    let test = match candidates.is_firth {
        true => chow.penalised_test()?,
        false => chow.test(&candidates.problem, candidates.errors)?,
    };
    let parts = Parts::Chow {
        condition: format!("{condition:#}"),
        inside: inside.iter().filter(|&&holds| holds == 1.0).count(),
    };
    Ok((parts, test))
}

fn goldfeld_quandt(
    call: &Call,
    model: &Model,
    key: &Expr,
    options: &Options,
) -> Result<(Parts, JointTest)> {
    let (candidates, solution) = model.least_squares("test goldfeld_quandt")?;
    needs_residuals(model, solution)?;
    let drop = options.number("drop", msg!(rule_zero_to_under_one), |share| {
        (0.0..1.0).contains(&share)
    })?;
    let found = GoldfeldQuandt::of(
        solution,
        &candidates.problem.data,
        &row_values(call, candidates, key, numbers)?,
        drop.unwrap_or(DEFAULT_DROP),
    )?;
    let parts = Parts::GoldfeldQuandt {
        key: format!("{key:#}"),
        rows: found.rows,
        cuts_ties: found.cuts_ties,
    };
    Ok((parts, found.test))
}
