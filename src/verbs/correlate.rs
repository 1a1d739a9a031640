//! `correlate`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::options::names;
use super::spec::{ANY, Clause, Kind, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail};
use crate::expr::{Scope, numbers};
use crate::formula::resolve_holes;
use crate::message::{Noun, counted, grouped, key, msg};
use crate::present::correlation::Correlations;
use crate::stats::correlation::{Method, RTest, UnitColumns};
use crate::stats::data::Feature;
use crate::syntax::{Expr, ExprKind};
use crate::table::{Column, Table};

pub static CORRELATE: Verb = Verb {
    spec: Spec {
        name: "correlate",
        usage: "correlate [X, Y, …]",
        text: key!(help_correlate),
        options: &[
            option("method", key!(option_method)).of(Kind::Word(&["pearson", "spearman"])),
            option("given", key!(option_given)).of(Kind::Column),
            LEVEL,
        ],
        example: "load sales\ncorrelate x1, y\ncorrelate x1, y with given=[x2]",
    },
    subject: Subject::Items(0, ANY),
    clauses: &[Clause::From, Clause::As],
    run: correlate,
};

/// A column to correlate.
struct Variable {
    name: String,
    values: Arc<Vec<f64>>,
}

/// A column to hold fixed.
struct Control {
    name: String,
    column: Column,
}

/// What `given` lists: columns, expressions, or text that names columns.
fn controls(given: &Expr, scope: &Scope, table: &Table) -> Result<Vec<Control>> {
    match &given.bare().kind {
        ExprKind::List(items) => {
            let mut all = Vec::new();
            for item in items {
                all.extend(controls(item, scope, table)?);
            }
            Ok(all)
        }
        ExprKind::Name(_) | ExprKind::Hole(_) | ExprKind::Text(_) => {
            let named = |name: String| {
                let column = table.column(&name).at(given.span)?.clone();
                match column.doubt() {
                    Some(doubt) => Err(doubt.clone()),
                    None => Ok(Control { name, column }),
                }
            };
            names(given, scope)?.into_iter().map(named).collect()
        }
        _ => {
            let expr = resolve_holes(given, scope, table, true)?;
            Ok(vec![Control {
                name: expr.to_string(),
                column: scope.evaluate_column(&expr)?,
            }])
        }
    }
}

impl Control {
    /// Its numbers or their ranks on some rows, or a factor's dummies.
    fn features(&self, rows: &[usize], method: Method) -> Result<Vec<Feature>> {
        if let Column::Text(text) = &self.column {
            let codes = Arc::new(Vec::from_iter(rows.iter().map(|&row| text.codes[row])));
            let levels = BTreeSet::from_iter(codes.iter().copied());
            let dummy = |level| Feature {
                numbers: Vec::new(),
                levels: vec![(codes.clone(), level)],
            };
            return Ok(levels.into_iter().skip(1).map(dummy).collect());
        }
        let values = numbers(&self.column.clone().into())?;
        let unit = UnitColumns::of(&[&values], rows, method)?;
        if unit.first_undefined().is_some() {
            bail!(constant_infinite_rows_no, columns = self.name);
        }
        Ok(vec![unit.feature(0)])
    }
}

/// The expressions that were given, or else every column of numbers but the controls.
fn variables(call: &Call, table: &Arc<Table>, controls: &[Control]) -> Result<Vec<Variable>> {
    if call.subject().is_none() {
        let numeric = table
            .columns
            .iter()
            .filter(|(name, _)| controls.iter().all(|control| control.name != **name))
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
        let expr = resolve_holes(expr, &scope, table, true)?;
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
    let controls = match options.expr("given") {
        Some(given) => controls(given, &call.scope().over(&table), &table)?,
        None => Vec::new(),
    };
    let variables = variables(call, &table, &controls)?;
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
        .filter(|&row| controls.iter().all(|given| !given.column.is_missing(row)))
        .collect();
    if rows.len() < 3 {
        bail!(correlate_too_few_rows, count = rows.len());
    }
    let method = match options.word("method")? {
        Some("spearman") => Method::Spearman,
        _ => Method::Pearson,
    };
    let mut units = UnitColumns::of(&columns, &rows, method)?;
    if let Some(at) = units.first_undefined() {
        bail!(constant_infinite_rows_no, columns = variables[at].name);
    }
    let mut given = Vec::new();
    for control in &controls {
        given.extend(control.features(&rows, method)?);
    }
    let rank = match given.len() {
        0 => 0,
        count if count >= rows.len() => count,
        _ => units.partial_out(&given)?,
    };
    if rank + 3 > rows.len() {
        bail!(
            partial_too_few_rows,
            given = rank,
            needed = rank + 3,
            count = rows.len()
        );
    } else if let Some(at) = units.first_undefined() {
        bail!(partial_determined, name = variables[at].name);
    }
    let aliased = (rank < given.len()).then(|| msg!(partial_aliased, rank, count = given.len()));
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
        given: controls.into_iter().map(|control| control.name).collect(),
        test: RTest::on(rows.len(), rank),
        level: options.share("level")?.unwrap_or(call.state.level),
        method,
        notes: dropped.iter().cloned().chain(aliased).collect(),
        matrix: units.correlations(),
    })?;
    Ok(Outcome {
        left_out: dropped.into_iter().collect(),
        ..outcome
    })
}
