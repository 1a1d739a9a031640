//! The verbs that describe and reshape a table.

use std::collections::HashSet;

use super::spec::{ANY, Clause, Spec, Subject, Verb};
use super::{Call, Outcome, options};
use crate::diagnostic::{At, Result, bail, counted, error, grouped, listed_up_to};
use crate::expr::frozen::Freezing;
use crate::expr::{truths, undefined};
use crate::present::table::{Description, shape};

use crate::syntax::{Expr, Frozen, quoted};
use crate::table::history::{Role, Use};
use crate::table::{Column, Table};

const fn table_verb(spec: Spec, subject: Subject, run: fn(&mut Call) -> Result<Outcome>) -> Verb {
    Verb { spec, subject, clauses: &[Clause::From, Clause::As], run }
}

pub static DESCRIBE: Verb = table_verb(
    Spec {
        name: "describe",
        usage: "describe [COLUMN, …]",
        summary: "Each column's type, missing values, and quartiles or levels.",
        details: "",
        options: &[],
        example: "load airquality\ndescribe",
    },
    Subject::Items(0, ANY),
    describe,
);

pub static FILTER: Verb = table_verb(
    Spec {
        name: "filter",
        usage: "filter CONDITION, …",
        summary: "Keeps the rows where a condition holds.",
        details: "Rows where the condition is missing are dropped too, and counted. Write {name} for a variable that has a column's name.",
        options: &[],
        example: "load mtcars\nfilter cyl in [4, 6] and wt < 3.3",
    },
    Subject::Items(1, ANY),
    filter,
);

pub static DERIVE: Verb = table_verb(
    Spec {
        name: "derive",
        usage: "derive NAME = EXPRESSION, …",
        summary: "Adds or replaces columns.",
        details: "Each expression can use the columns before it. `fill` replaces missing values, and `lump` merges rare levels. A result that is infinite or undefined is an error that names the row.\n\
        A model keeps the steps that its columns came from, with their summaries frozen, and takes them on new rows. So `split` goes first.",
        options: &[],
        example: "load airquality\nderive Solar.R = fill(Solar.R, median(Solar.R)), celsius = (Temp - 32) / 1.8",
    },
    Subject::Equations,
    derive,
);

pub static KEEP: Verb = table_verb(
    Spec {
        name: "keep",
        usage: "keep COLUMN, …",
        summary: "Keeps only these columns, in this order.",
        details: "",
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
        summary: "Removes these columns.",
        details: "",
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
        summary: "Renames columns.",
        details: "",
        options: &[],
        example: "load sales\nrename 销售额 = y, income = x1",
    },
    Subject::Equations,
    rename,
);

/// The columns that some expressions name.
pub fn columns<'a>(call: &Call, table: &Table, exprs: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<String>> {
    let named = |expr: &Expr| {
        let names = options::names(expr, &crate::expr::Scope { table: Some(table), ..call.scope() })?;
        names
            .iter()
            .find(|name| !table.columns.contains_key(name))
            .map_or(Ok(names.clone()), |name| Err(table.unknown_column(name).at(expr.span)))
    };
    Ok(exprs.into_iter().map(named).collect::<Result<Vec<_>>>()?.concat())
}

pub fn new_name(call: &Call, expr: &Expr) -> Result<String> {
    let name =
        match (expr.as_name(), &expr.kind) {
            (Some(name), _) => name.to_string(),
            (_, crate::syntax::ExprKind::Text(_) | crate::syntax::ExprKind::Hole(_)) => {
                call.scope().evaluate(expr)?.text().at(expr.span)?.to_string()
            }
            _ => return Err(
                error!("this is not a name for a column"; "a name with spaces or signs goes in backticks: `{expr}`")
                    .at(expr.span),
            ),
        };
    if name.trim().is_empty() || name.contains(['`', '\n']) {
        return Err(error!("a column's name can't be empty, or hold a backtick or a line end").at(expr.span));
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
    Outcome::of(Description::of(
        &table,
        &if names.is_empty() { table.columns.keys().cloned().collect() } else { names },
    )?)
}

fn filter(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    let scope = call.scope().over(&table);
    let condition = |expr: &Expr| {
        scope.check_named_columns(expr)?;
        truths(&scope.evaluate_column(expr)?.into()).at(expr.span)
    };
    let conditions = call.subjects().map(condition).collect::<Result<Vec<_>>>()?;
    let possible = (0..table.rows as u32).filter(|&row| conditions.iter().all(|holds| holds[row as usize] != 0.0));
    let (kept, unknown): (Vec<u32>, Vec<u32>) =
        possible.partition(|&row| conditions.iter().all(|holds| holds[row as usize] == 1.0));
    let notes = (!unknown.is_empty())
        .then(|| format!("Of those dropped, the condition was missing for {}.", counted(unknown.len(), "row")));
    let headline = format!("Kept {} of {}.", grouped(kept.len()), counted(table.rows, "row"));
    let left_out = Vec::from_iter(notes);
    Ok(Outcome { left_out: left_out.clone(), ..call.change_table(table.take(&kept), headline, left_out)? })
}

fn derive(call: &mut Call) -> Result<Outcome> {
    let (mut table, mut made, mut notes) = (Table::clone(&*call.table()?), Vec::new(), Vec::new());
    for item in &call.command.subject {
        let name = new_name(call, item.left.as_ref().unwrap_or(&item.value))?;
        let scope = call.scope().over(&table);
        scope.check_named_columns(&item.value)?;
        let freezing = Freezing::new(&item.value, &scope, &table)?;
        let column = freezing.values(&table).at(item.value.span)?;
        scope.check_defined(&item.value, &column.clone().into())?;
        if let Column::Numbers(values) = &column
            && let Some(row) = values.iter().position(|value| value.is_infinite())
        {
            return Err(undefined(&item.value.to_string(), "infinite", &format!(" in {}", table.row_namer()(row)))
                .at(item.value.span));
        }
        let missing = column.missing_count();
        notes.extend((missing > 0).then(|| format!("{name} is missing in {}.", counted(missing, "row"))));
        let is_replaced = table.columns.insert(name.clone(), column).is_some();
        // A simulated table no longer follows its truth once one of its columns has changed.
        table.truth.take_if(|_| is_replaced);
        let code = format!("derive {} = {:#}", quoted(&name), item.value);
        let rule = freezing.fixed.is_empty().then_some(freezing.frozen);
        table.history.push(table.history.draft(&name, code, rule, &freezing.uses, is_replaced));
        made.push(if is_replaced { format!("{name} (replaced)") } else { name });
    }
    call.change_table(table, format!("Derived {}.", listed_up_to(&made, 12)), notes)
}

fn pick(call: &mut Call, keeps: bool) -> Result<Outcome> {
    let old = call.table()?;
    let (names, mut table) = (columns(call, &old, call.subjects())?, Table::clone(&old));
    if keeps {
        table.columns = names.iter().map(|name| (name.clone(), old.columns[name.as_str()].clone())).collect();
    } else {
        let gone: HashSet<&String> = names.iter().collect();
        let kept = old.columns.iter().filter(|(name, _)| !gone.contains(name));
        table.columns = kept.map(|(name, column)| (name.clone(), column.clone())).collect();
    }
    old.columns.keys().filter(|name| !table.columns.contains_key(name)).for_each(|name| table.history.forget(name));
    if table.columns.is_empty() {
        bail!("this would leave the table with no columns");
    }
    let headline = format!(
        "{} {}; the table has {}.",
        if keeps { "Kept" } else { "Dropped" },
        listed_up_to(&names, 8),
        shape(&table)
    );
    call.change_table(table, headline, Vec::new())
}

fn rename(call: &mut Call) -> Result<Outcome> {
    let old = call.table()?;
    let (mut names, mut changes): (Vec<String>, _) = (old.columns.keys().cloned().collect(), Vec::new());
    for item in &call.command.subject {
        let new = new_name(call, item.left.as_ref().unwrap_or(&item.value))?;
        let source = columns(call, &old, [&item.value]).map_err(|error| match old.columns.contains_key(&new) {
            true => error.hint(format!("the new name comes first: rename {:#} = {}", item.value, quoted(&new))),
            false => error,
        })?;
        let Some(at) = source.first().and_then(|name| old.columns.position(name)) else { continue };
        changes.push(format!("{} to {new}", source[0]));
        names[at] = new;
    }
    let mut seen = HashSet::new();
    if let Some(twice) = names.iter().find(|name| !seen.insert(*name)) {
        bail!("two columns would be called `{twice}`"; "`drop` the old one first");
    }
    let renamed = |name: &String| old.columns.position(name).map(|at| names[at].clone());
    let mut table = Table { row_names: old.row_names.as_ref().and_then(renamed), truth: None, ..Table::clone(&old) };
    // All are drafted on the old history, since two columns may swap their names.
    let moves = || names.iter().zip(old.columns.keys()).filter(|(new, old)| new != old);
    moves().for_each(|(_, before)| table.history.forget(before));
    for (new, before) in moves() {
        let code = format!("rename {} = {}", quoted(new), quoted(before));
        let uses = [Use { column: before.clone(), role: Role::Value }];
        let rule = Some(Frozen::Column(before.clone()));
        table.history.push(old.history.draft(new, code, rule, &uses, old.columns.contains_key(new)));
    }
    table.columns = names.into_iter().zip(old.columns.values().cloned()).collect();
    call.change_table(table, format!("Renamed {}.", listed_up_to(&changes, 8)), Vec::new())
}
