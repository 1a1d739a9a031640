//! `stack`.

use indexmap::IndexSet;

use super::reshape::carrying_fills;
use super::spec::{ANY, Clause, Spec, Subject, Verb};
use super::{Call, Outcome, as_table};
use crate::diagnostic::{At, Result, bail};
use crate::message::{Message, Noun, counted, key, listed_up_to, msg};
use crate::present::table::shape;
use crate::syntax::quoted;
use crate::table::descent::{Link, Parent};
use crate::table::history::History;
use crate::table::{Column, Table, Text};

pub static STACK: Verb = Verb {
    spec: Spec {
        name: "stack",
        usage: "stack TABLE, TABLE, …",
        text: key!(help_stack),
        options: &[],
        example: "load mtcars as cars\n\
                  filter am == 0 as automatic\n\
                  filter am == 1 from cars as manual\n\
                  stack automatic, manual\n\
                  fit mpg ~ source",
    },
    subject: Subject::Items(2, ANY),
    clauses: &[Clause::As],
    run: stack,
};

fn stack(call: &mut Call) -> Result<Outcome> {
    let tables = call
        .subjects()
        .map(|expr| as_table(&call.scope().evaluate(expr)?).at(expr.span))
        .collect::<Result<Vec<_>>>()?;
    let names: Vec<String> = call.subjects().map(ToString::to_string).collect();
    let (table, notes) = stacked(&names, &Vec::from_iter(tables.iter().map(|table| &**table)))?;
    let headline = msg!(
        stacked_tables,
        tables = counted(tables.len(), Noun::Table),
        shape = shape(&table)
    );
    call.change_table(table, headline, notes)
}

/// The tables one under another, with a column of their names; and what there is to say about it.
pub fn stacked(names: &[String], tables: &[&Table]) -> Result<(Table, Vec<Message>)> {
    let rows: usize = tables.iter().map(|table| table.rows).sum();
    let columns: IndexSet<&String> = tables
        .iter()
        .flat_map(|table| table.columns.keys())
        .collect();
    crate::limits::check_table(rows, columns.len())?;
    let mut table = carrying_fills(tables, |tables| {
        let column = |name: &&String| Ok((name.to_string(), stacked_column(name, names, tables)?));
        Ok(Table::new(
            rows,
            columns.iter().map(column).collect::<Result<Vec<_>>>()?,
        ))
    })?;
    table.history = History::of_stack(&Vec::from_iter(tables.iter().map(|table| &table.history)));
    table.labels = tables
        .iter()
        .flat_map(|table| table.labels.iter())
        .map(|(name, label)| (name.clone(), label.clone()))
        .collect();
    table.row_names = tables.iter().find_map(|table| table.row_names.clone());
    let partial: Vec<&String> = columns
        .iter()
        .copied()
        .filter(|name| !tables.iter().all(|table| table.columns.contains_key(name)))
        .collect();
    let mut notes = Vec::from_iter(
        (!partial.is_empty())
            .then(|| msg!(not_every_table_others, partial = listed_up_to(&partial, 8))),
    );
    let mut numbered =
        std::iter::once("source".to_string()).chain((2..).map(|count| format!("source_{count}")));
    let source = numbered
        .find(|name| !table.columns.contains_key(name))
        .unwrap_or_default();
    notes.extend((source != "source").then(|| msg!(column_source_already_tables, source)));
    let of_row: Vec<u32> = tables
        .iter()
        .zip(0..)
        .flat_map(|(table, at)| std::iter::repeat_n(at, table.rows))
        .collect();
    table.columns.insert(
        source,
        Column::Text(Text::new(names.iter().map(Some))).take(&of_row),
    );
    let parents = tables.iter().scan(0, |start, table| {
        Some(Parent::new(
            table,
            Link::From(std::mem::replace(start, *start + table.rows)),
        ))
    });
    Ok((table.descended_from(parents.collect(), Vec::new()), notes))
}

fn stacked_column(name: &str, names: &[String], tables: &[&Table]) -> Result<Column> {
    let as_read = |has: fn(&Table) -> &[String]| {
        tables.iter().position(|table| {
            table.history.version(name).step.is_none()
                && has(table).iter().any(|known| known == name)
        })
    };
    if let Some(with) = as_read(|table| &table.provenance.habits.percent)
        && let Some(without) = as_read(|table| &table.provenance.habits.plain)
    {
        bail!(
            stack_mixes_percents,
            name,
            with = names[with],
            without = names[without]
        );
    }
    let parts: Vec<Column> = tables
        .iter()
        .map(|table| {
            table
                .columns
                .get(name)
                .cloned()
                .unwrap_or_else(|| Column::missing(table.rows))
        })
        .collect();
    match Column::concat(&parts) {
        Ok(column) => Ok(column),
        Err(clash) => bail!(
            stack_mixes_types,
            name,
            numbers = names[clash.numbers],
            text = names[clash.text],
            code = quoted(name)
        ),
    }
}
