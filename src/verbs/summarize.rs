//! `summarize`.

use std::sync::Arc;

use super::derive::check_finite;
use super::prepare::{grouping_verb, new_name};
use super::spec::{Spec, Subject, Verb};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, error};
use crate::expr::frozen::{Freezing, needs_summary};
use crate::message::{Noun, counted, key, msg};
use crate::present::table::Changed;
use crate::syntax::quoted;
use crate::table::descent::{Link, Parent};
use crate::table::history::Role;

pub static SUMMARIZE: Verb = grouping_verb(
    Spec {
        name: "summarize",
        usage: "summarize NAME = SUMMARY, … [by COLUMN]",
        text: key!(help_summarize),
        options: &[],
        example: "load mtcars\n\
                  summarize mean = mean(mpg), n = count(), se = sd(mpg) / sqrt(n) by [cyl, am]",
    },
    Subject::Equations,
    summarize,
);

fn summarize(call: &mut Call) -> Result<Outcome> {
    let source = call.table()?;
    let grouping = call.grouping(&source)?;
    let mut table = grouping.keys.clone();
    // Earlier summaries are in scope as columns, unless the table has a column of that name.
    let mut rows = crate::table::Table::clone(&source);
    let mut summaries = Vec::new();
    for (at, item) in call.command.subject.iter().enumerate() {
        let left = item.left.as_ref().unwrap_or(&item.value);
        let name = new_name(call, left)?;
        if table.columns.contains_key(&name) {
            return Err(error!(summary_name_is_taken, name).at(left.span));
        }
        let scope = call.scope().over(&rows);
        scope.check_named_columns(&item.value)?;
        let freezing = Freezing::for_each_group(&item.value, &scope, &rows, &grouping)?;
        let is_per_row = |column: &str| {
            source.columns.contains_key(column) && !grouping.keys.columns.contains_key(column)
        };
        if let Some(used) = freezing
            .uses
            .iter()
            .find(|used| used.role == Role::Value && is_per_row(&used.column))
        {
            return Err(needs_summary(&quoted(&used.column)).at(item.value.span));
        }
        let column = freezing.values(&table).at(item.value.span)?;
        scope
            .over(&table)
            .check_defined(&item.value, &column.clone().into())?;
        check_finite(&item.value, &column, &table)?;
        let is_wanted = call.command.subject[at + 1..]
            .iter()
            .any(|later| later.value.mentions(&name));
        if is_wanted && !source.columns.contains_key(&name) {
            rows.columns
                .insert(name.clone(), column.take(&grouping.groups.of_row));
        }
        let summed_up = freezing
            .uses
            .into_iter()
            .filter(|used| used.role != Role::Key)
            .map(|used| used.column);
        summaries.push((name.clone(), summed_up.collect()));
        table.columns.insert(name, column);
    }
    let headline = msg!(
        summarised,
        rows = counted(source.rows, Noun::Row),
        groups = counted(table.rows, Noun::Group)
    );
    let parent = Parent::new(&source, Link::Merged(Arc::new(grouping.groups.of_row)));
    call.show_table(
        table.descended_from(vec![parent], summaries),
        Vec::new(),
        |table| Changed {
            table,
            headline,
            shows_rows: true,
        },
    )
}
