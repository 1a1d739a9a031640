//! The verbs that make columns, in steps that a model can replay: `derive` and `impute`.

use super::prepare::{columns, grouping_verb, new_name, table_verb};
use super::spec::{ANY, Spec, Subject, Verb};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, error};
use crate::expr::Scope;
use crate::expr::frozen::Freezing;
use crate::expr::grouped::Grouping;
use crate::message::{Message, Noun, counted, grouped, key, listed_up_to, msg};
use crate::stats::summary::quantile;
use crate::syntax::{Expr, Frozen, quoted};
use crate::table::history::{Role, Use};
use crate::table::matching::NO_ROW;
use crate::table::{Column, Table};

/// It becomes data, so it is the same in every language.
const MISSING_LEVEL: &str = "(missing)";

pub static DERIVE: Verb = grouping_verb(
    Spec {
        name: "derive",
        usage: "derive NAME = EXPRESSION, … [by COLUMN]",
        text: key!(help_derive),
        options: &[],
        example: "load airquality\n\
                  derive celsius = (Temp - 32) / 1.8\n\
                  derive warmer = celsius - mean(celsius), before = lag(Ozone) by Month",
    },
    Subject::Equations,
    derive,
);

pub static IMPUTE: Verb = table_verb(
    Spec {
        name: "impute",
        usage: "impute [COLUMN, …]",
        text: key!(help_impute),
        options: &[],
        example: "load airquality\n\
                  split 0.25 as holdout\n\
                  impute\n\
                  fit Ozone ~ Solar.R + Wind as m\n\
                  compare m with test=holdout",
    },
    Subject::Items(0, ANY),
    impute,
);

/// An expression frozen within groups, and its value in each row.
pub fn evaluate_by_groups(
    expr: &Expr,
    scope: &Scope,
    table: &Table,
    grouping: &Grouping,
) -> Result<(Freezing, Column)> {
    let scope = scope.over(table);
    scope.check_named_columns(expr)?;
    let freezing = Freezing::by_groups(expr, &scope, table, grouping)?;
    // A filled key is still missing, and the groups' summaries are filed under that.
    let mut keyed = table.clone();
    let keys = grouping.keys.columns.keys();
    keyed
        .columns
        .extend(keys.filter_map(|key| Some((key.clone(), table.unfilled.get(key)?.clone()))));
    let column = freezing.values(&keyed).at(expr.span)?;
    scope.check_defined(expr, &column.clone().into())?;
    Ok((freezing, column))
}

/// Refuses a column with an infinite value.
pub fn check_finite(expr: &Expr, column: &Column, table: &Table) -> Result<()> {
    if let Column::Numbers(values) = column
        && let Some(row) = values.iter().position(|value| value.is_infinite())
    {
        let row = table.row_namer()(row);
        return Err(error!(derived_is_infinite, expr = expr.to_string(), row).at(expr.span));
    }
    Ok(())
}

fn derive(call: &mut Call) -> Result<Outcome> {
    let mut table = Table::clone(&*call.table()?);
    let grouping = call.grouping(&table)?;
    let by = call
        .command
        .by
        .as_ref()
        .map(|by| format!(" by {by:#}"))
        .unwrap_or_default();
    let mut made = Vec::new();
    let mut notes = Vec::new();
    for item in &call.command.subject {
        let name = new_name(call, item.left.as_ref().unwrap_or(&item.value))?;
        let (freezing, column) = evaluate_by_groups(&item.value, &call.scope(), &table, &grouping)?;
        check_finite(&item.value, &column, &table)?;
        let missing = column.missing_count();
        notes.extend(
            (missing > 0)
                .then(|| msg!(derived_is_missing, name, rows = counted(missing, Noun::Row))),
        );
        let draws_on_fills = freezing
            .uses
            .iter()
            .any(|used| table.unfilled.contains_key(&used.column));
        let unfilled = draws_on_fills
            .then(|| without_fills(&item.value, &column, &call.scope(), &table, &grouping))
            .transpose()?;
        let code = format!("derive {} = {:#}{by}", quoted(&name), item.value);
        let rule = freezing.fixed.is_empty().then_some(freezing.frozen);
        let is_replaced = table
            .make(&name, column, code, rule, &freezing.uses)
            .is_some();
        table
            .unfilled
            .extend(unfilled.map(|column| (name.clone(), column)));
        table.labels.remove(&name);
        // A simulated table no longer follows its truth once one of its columns has changed.
        table.truth.take_if(|_| is_replaced);
        made.push(if is_replaced {
            msg!(column_replaced, name)
        } else {
            Message::plain(name)
        });
    }
    call.change_table(
        table,
        msg!(derived_columns, columns = listed_up_to(&made, 12)),
        notes,
    )
}

/// A derived column, missing where it would be if nothing had been filled.
fn without_fills(
    expr: &Expr,
    column: &Column,
    scope: &Scope,
    table: &Table,
    grouping: &Grouping,
) -> Result<Column> {
    let bare = table.without_fills();
    let observed = Freezing::by_groups(expr, scope, &bare, grouping)?.values(&bare)?;
    let rows = (0..table.rows).map(|row| {
        if observed.is_missing(row) {
            NO_ROW
        } else {
            row as u32
        }
    });
    Ok(column.take_or_missing(&rows.collect::<Vec<_>>()))
}

fn impute(call: &mut Call) -> Result<Outcome> {
    let mut table = Table::clone(&*call.table()?);
    let named = columns(call, &table, call.subjects())?;
    let names = if named.is_empty() {
        table.columns.keys().cloned().collect()
    } else {
        named.clone()
    };
    let style = crate::document::Style::terminal(call.state.digits);
    let mut filled = Vec::new();
    let mut skipped = Vec::new();
    let mut cells = 0;
    for name in &names {
        let column = table.columns[name.as_str()].clone();
        let missing = column.missing_count();
        let (filler, shown) = match &column {
            Column::Numbers(values) if missing < table.rows => {
                let mut present: Vec<f64> = values
                    .iter()
                    .copied()
                    .filter(|value| !value.is_nan())
                    .collect();
                let median = quantile(&mut present, 0.5);
                (Frozen::Number(median), style.datum(median).text)
            }
            Column::Text(_) | Column::Logical(_) if missing < table.rows => {
                (Frozen::Text(MISSING_LEVEL.into()), MISSING_LEVEL.into())
            }
            _ if named.is_empty() => {
                skipped.extend((missing > 0).then_some(name));
                continue;
            }
            _ => {
                table.column(name)?;
                bail!(no_median_to_impute, name)
            }
        };
        let rule = Frozen::call(Frozen::IMPUTE, [Frozen::Column(name.clone()), filler]);
        let values = if missing > 0 {
            rule.column(&table)?
        } else {
            column.clone()
        };
        let unfilled = table
            .unfilled
            .get(name)
            .cloned()
            .or((missing > 0).then_some(column));
        let uses = [Role::Value, Role::Summary].map(|role| Use {
            column: name.clone(),
            role,
        });
        table.make(
            name,
            values,
            format!("impute {}", quoted(name)),
            Some(rule),
            &uses,
        );
        table
            .unfilled
            .extend(unfilled.map(|column| (name.clone(), column)));
        filled.extend(
            (missing > 0)
                .then(|| msg!(column_filled, name, cells = grouped(missing), value = shown)),
        );
        cells += missing;
    }
    let headline = match cells {
        0 => msg!(nothing_missing_new_rows),
        _ => msg!(
            filled_cells,
            cells = counted(cells, Noun::Cell),
            columns = listed_up_to(&filled, 12)
        ),
    };
    let notes = (!skipped.is_empty())
        .then(|| msg!(not_filled_having_no, skipped = listed_up_to(&skipped, 8)));
    call.change_table(table, headline, notes.into_iter().collect())
}
