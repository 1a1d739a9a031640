//! The verbs that describe and reshape a table.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::derive::evaluate_by_groups;

use super::spec::{ANY, Clause, Spec, Subject, Verb};
use super::{Call, Outcome, options};
use crate::diagnostic::{At, Result, bail, error};
use crate::message::{Noun, counted, grouped, key, listed_up_to, msg};

use crate::expr::truths;
use crate::present::description::Description;
use crate::present::table::shape;

use crate::syntax::{Expr, ExprKind, Frozen, Op, quoted};
use crate::table::Table;
use crate::table::history::{Role, Use};

/// A verb that can work within groups.
pub const fn grouping_verb(
    spec: Spec,
    subject: Subject,
    run: fn(&mut Call) -> Result<Outcome>,
) -> Verb {
    Verb {
        spec,
        subject,
        clauses: &[Clause::ByGroups, Clause::From, Clause::As],
        run,
    }
}

/// A verb that makes a table from a table.
pub const fn table_verb(
    spec: Spec,
    subject: Subject,
    run: fn(&mut Call) -> Result<Outcome>,
) -> Verb {
    Verb {
        spec,
        subject,
        clauses: &[Clause::From, Clause::As],
        run,
    }
}

pub static DESCRIBE: Verb = grouping_verb(
    Spec {
        name: "describe",
        usage: "describe [COLUMN, …] [by COLUMN]",
        text: key!(help_describe),
        options: &[],
        example: "load airquality\ndescribe",
    },
    Subject::Items(0, ANY),
    describe,
);

pub static FILTER: Verb = grouping_verb(
    Spec {
        name: "filter",
        usage: "filter CONDITION, … [by COLUMN]",
        text: key!(help_filter),
        options: &[],
        example: "load mtcars\nfilter cyl in [4, 6] and wt < 3.3",
    },
    Subject::Items(1, ANY),
    filter,
);

pub static KEEP: Verb = table_verb(
    Spec {
        name: "keep",
        usage: "keep COLUMN, …",
        text: key!(help_keep),
        options: &[],
        example: "load mtcars\nkeep mpg, wt, hp",
    },
    Subject::Items(1, ANY),
    |call| pick(call, true),
);

pub static DROP: Verb = table_verb(
    Spec {
        name: "drop",
        usage: "drop COLUMN, …",
        text: key!(help_drop),
        options: &[],
        example: "load airquality\ndrop Month, Day",
    },
    Subject::Items(1, ANY),
    |call| pick(call, false),
);

pub static RENAME: Verb = table_verb(
    Spec {
        name: "rename",
        usage: "rename NEW = OLD, …",
        text: key!(help_rename),
        options: &[],
        example: "load sales\nrename 销售额 = y, income = x1",
    },
    Subject::Equations,
    rename,
);

/// The columns that some expressions name.
pub fn columns<'a>(
    call: &Call,
    table: &Table,
    exprs: impl IntoIterator<Item = &'a Expr>,
) -> Result<Vec<String>> {
    let position = |name: &str, expr: &Expr| {
        table
            .columns
            .position(name)
            .ok_or_else(|| table.unknown_column(name).at(expr.span))
    };
    let mut all = IndexSet::new();
    for expr in exprs {
        if let ExprKind::List(items) = &expr.bare().kind {
            all.extend(columns(call, table, items)?);
        } else if let Some((first, last)) = expr.as_binary(Op::Colon) {
            let place = |end: &Expr| -> Result<usize> {
                let name = columns(call, table, [end])?.concat();
                Ok(table.columns.position(&name).unwrap_or(0))
            };
            let first = place(first)?;
            let last = place(last)?;
            let range = (0..=first.abs_diff(last)).map(|step| {
                if first < last {
                    first + step
                } else {
                    first - step
                }
            });
            all.extend(range.map(|at| table.columns.name(at).clone()));
        } else {
            let names = match expr.kind {
                ExprKind::Number(_) => vec![expr.to_string()],
                _ => options::names(
                    expr,
                    &crate::expr::Scope {
                        table: Some(table),
                        ..call.scope()
                    },
                )?,
            };
            names
                .iter()
                .try_for_each(|name| position(name, expr).map(drop))?;
            all.extend(names);
        }
    }
    Ok(Vec::from_iter(all))
}

/// The name that an expression gives to a new column.
pub fn new_name(call: &Call, expr: &Expr) -> Result<String> {
    let name = match (expr.as_name(), &expr.kind) {
        (Some(name), _) => name.to_string(),
        (_, ExprKind::Text(_) | ExprKind::Hole(_)) => call
            .scope()
            .evaluate(expr)?
            .text()
            .at(expr.span)?
            .to_string(),
        _ => {
            return Err(error!(not_name_column, expr).at(expr.span));
        }
    };
    if name.trim().is_empty() || name.contains(['`', '\n']) {
        return Err(error!(column_name_cannot_empty).at(expr.span));
    }
    Ok(name)
}

fn describe(call: &mut Call) -> Result<Outcome> {
    let named_table = call
        .subject()
        .and_then(|subject| call.scope().evaluate(subject).ok())
        .and_then(|value| super::as_table(&value).ok());
    let skipped = usize::from(named_table.is_some());
    let table = named_table.map_or_else(|| call.table(), Ok)?;
    let names = columns(call, &table, call.subjects().skip(skipped))?;
    let grouping = call.grouping(&table)?;
    let others = table
        .columns
        .keys()
        .filter(|name| !grouping.keys.columns.contains_key(name));
    let names = if names.is_empty() {
        others.cloned().collect()
    } else {
        names
    };
    Outcome::of(Description::of(&table, &names, &grouping)?)
}

fn filter(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    let scope = call.scope().over(&table);
    let grouping = call.grouping(&table)?;
    let condition = |expr: &Expr| {
        let (_, column) = evaluate_by_groups(expr, &scope, &table, &grouping)?;
        truths(&column.into()).at(expr.span)
    };
    let conditions = call.subjects().map(condition).collect::<Result<Vec<_>>>()?;
    let possible = (0..table.rows as u32)
        .filter(|&row| conditions.iter().all(|holds| holds[row as usize] != 0.0));
    let (kept, unknown): (Vec<u32>, Vec<u32>) =
        possible.partition(|&row| conditions.iter().all(|holds| holds[row as usize] == 1.0));
    let notes = (!unknown.is_empty()).then(|| {
        msg!(
            those_dropped_condition_missing,
            rows = counted(unknown.len(), Noun::Row)
        )
    });
    let headline = msg!(
        kept_rows,
        kept = grouped(kept.len()),
        rows = counted(table.rows, Noun::Row)
    );
    let left_out = Vec::from_iter(notes);
    Ok(Outcome {
        left_out: left_out.clone(),
        ..call.change_table(table.take(&kept), headline, left_out)?
    })
}

fn pick(call: &mut Call, keeps: bool) -> Result<Outcome> {
    let old = call.table()?;
    let names = columns(call, &old, call.subjects())?;
    let mut table = Table::clone(&old);
    if keeps {
        table.columns = names
            .iter()
            .map(|name| (name.clone(), old.columns[name.as_str()].clone()))
            .collect();
    } else {
        let gone: HashSet<&String> = names.iter().collect();
        let kept = old.columns.iter().filter(|(name, _)| !gone.contains(name));
        table.columns = kept
            .map(|(name, column)| (name.clone(), column.clone()))
            .collect();
    }
    old.columns
        .keys()
        .filter(|name| !table.columns.contains_key(name))
        .for_each(|name| table.history.forget(name));
    if table.columns.is_empty() {
        bail!(no_columns_left);
    }
    let names = listed_up_to(&names, 8);
    let headline = if keeps {
        msg!(kept_columns, names, shape = shape(&table))
    } else {
        msg!(dropped_named_columns, names, shape = shape(&table))
    };
    call.change_table(table, headline, Vec::new())
}

fn rename(call: &mut Call) -> Result<Outcome> {
    let old = call.table()?;
    let mut names: Vec<String> = old.columns.keys().cloned().collect();
    let mut changes = Vec::new();
    for item in &call.command.subject {
        let new = new_name(call, item.left.as_ref().unwrap_or(&item.value))?;
        let source = columns(call, &old, [&item.value]).map_err(|error| {
            match old.columns.contains_key(&new) {
                true => error.hint(msg!(
                    new_name_comes_first,
                    value = format!("{:#}", item.value),
                    new = quoted(&new)
                )),
                false => error,
            }
        })?;
        let Some(at) = source.first().and_then(|name| old.columns.position(name)) else {
            continue;
        };
        changes.push(msg!(column_renamed, old = source[0], new));
        names[at] = new;
    }
    let mut seen = HashSet::new();
    if let Some(twice) = names.iter().find(|name| !seen.insert(*name)) {
        bail!(renamed_name_is_taken, twice);
    }
    let renamed = |name: &String| old.columns.position(name).map(|at| names[at].clone());
    let mut table = Table {
        row_names: old.row_names.as_ref().and_then(renamed),
        truth: None,
        ..Table::clone(&old)
    };
    // All are drafted on the old history, since two columns may swap their names.
    let moved = |(name, value): (&String, _)| Some((renamed(name)?, value));
    table.unfilled = old
        .unfilled
        .iter()
        .map(|(name, column)| (name, column.clone()))
        .filter_map(moved)
        .collect();
    table.labels = old
        .labels
        .iter()
        .filter_map(|(name, label)| Some((renamed(name)?, label.clone())))
        .collect();
    let moves = || {
        names
            .iter()
            .zip(old.columns.keys())
            .filter(|(new, old)| new != old)
    };
    moves().for_each(|(_, before)| table.history.forget(before));
    for (new, before) in moves() {
        let code = format!("rename {} = {}", quoted(new), quoted(before));
        let uses = [Use {
            column: before.clone(),
            role: Role::Value,
        }];
        let rule = Some(Frozen::Column(before.clone()));
        table.history.push(old.history.draft(
            new,
            code,
            rule,
            &uses,
            old.columns.contains_key(new),
        ));
    }
    table.columns = names
        .into_iter()
        .zip(old.columns.values().cloned())
        .collect();
    call.change_table(
        table,
        msg!(renamed_columns, changes = listed_up_to(&changes, 8)),
        Vec::new(),
    )
}
