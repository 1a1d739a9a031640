//! `join`.

use std::sync::Arc;

use super::load::read_table;
use super::prepare::{columns, grouping_verb};
use super::reading::{self, READING, and_reading};
use super::reshape::carrying_fills;
use super::spec::{Kind, Param, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{Result, bail, error};
use crate::message::{Message, Noun, counted, grouped, key, listed_up_to, msg};
use crate::syntax::quoted;
use crate::table::descent::{Link, Parent};
use crate::table::history::{Role, Use};
use crate::table::matching::{self, Matches, MissingKeys, NO_ROW};
use crate::table::read::Loaded;
use crate::table::{Column, Table};
use crate::value::Value;

const HOW: Param = option("how", key!(option_how)).of(Kind::Word(&["left", "inner", "full"]));
const OPTIONS: [Param; 1 + READING.len()] = and_reading(&[HOW]);

pub static JOIN: Verb = grouping_verb(
    Spec {
        name: "join",
        usage: "join TABLE | \"FILE\" by KEY [with how=left]",
        text: key!(help_join),
        options: &OPTIONS,
        example: "load mtcars as cars\n\
                  summarize usual = mean(wt) by cyl as weights\n\
                  join weights by cyl from cars",
    },
    Subject::Items(1, 1),
    join,
);

fn join(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    let subject = call.required_subject()?;
    let (other, name, mut left_out, mut notes) = match call.scope().evaluate(subject) {
        Ok(Value::Table(other)) => reading::refuse_unused(call).map(|()| {
            (
                other,
                Message::plain(subject.to_string()),
                Vec::new(),
                Vec::new(),
            )
        })?,
        Err(error)
            if subject.as_name().is_none_or(|name| {
                crate::table::bundled::TABLES
                    .iter()
                    .all(|table| table.name != name)
            }) =>
        {
            return Err(error);
        }
        _ => {
            let (
                Loaded {
                    table,
                    left_out,
                    notes,
                    ..
                },
                name,
            ) = read_table(call, subject, None)?;
            (Arc::new(table), name, left_out, notes)
        }
    };
    let keys = keys(call, &table, &other, &name)?;
    let matches = find_matches(&table, &other, &keys, &name)?;
    let unmatched: Vec<u32> = (0..table.rows as u32)
        .filter(|&row| matches.left[row as usize] == NO_ROW)
        .collect();
    let how = call.options()?.word("how")?;
    let code = call.text.to_string();
    let joined = match how {
        Some("inner") => {
            let (rows, found): (Vec<u32>, Vec<u32>) = (0..)
                .zip(matches.left)
                .filter(|&(_, found)| found != NO_ROW)
                .unzip();
            beside(&table.take(&rows), &other, &keys, &found, &code)?
        }
        Some("full") => {
            let (longer, found) = with_unmatched(&table, &other, &keys, matches.left)?;
            notes.push(msg!(
                added_found_no_match,
                rows = counted(longer.rows - table.rows, Noun::Row),
                name
            ));
            beside(&longer, &other, &keys, &found, &code)?
        }
        _ => beside(&table, &other, &keys, &matches.left, &code)?,
    };
    if !unmatched.is_empty() {
        let observed = table.without_fills();
        let examples: indexmap::IndexSet<String> = unmatched
            .iter()
            .take(1000)
            .map(|&row| observed.describe_row(row as usize, &keys))
            .collect();
        let examples = examples.into_iter().take(3).collect::<Vec<_>>().join("; ");
        let rows = counted(unmatched.len(), Noun::Row);
        left_out.push(match how {
            Some("inner") => msg!(dropped_found_no_match, rows, examples),
            _ => msg!(join_left_unmatched, rows, examples),
        });
    }
    let added: Vec<&String> = other
        .columns
        .keys()
        .filter(|column| !keys.contains(column))
        .collect();
    let matched = grouped(table.rows - unmatched.len());
    let headline = msg!(
        joined_matched_new_columns,
        name,
        matched,
        rows = counted(table.rows, Noun::Row),
        added = listed_up_to(&added, 8)
    );
    let outcome = call.change_table(joined, headline, [left_out.as_slice(), &notes].concat())?;
    Ok(Outcome {
        left_out,
        ..outcome
    })
}

/// The columns to match on. No other may be in both tables.
fn keys(call: &Call, table: &Table, other: &Table, name: &Message) -> Result<Vec<String>> {
    let shared: Vec<&String> = other
        .columns
        .keys()
        .filter(|column| table.columns.contains_key(column))
        .collect();
    let quoted_list = |names: &[&String]| {
        names
            .iter()
            .map(|name| quoted(name))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let keys = columns(call, table, &call.command.by)?;
    let Some(by) = call.command.by.as_ref().filter(|_| !keys.is_empty()) else {
        let example = if shared.is_empty() {
            "id".to_string()
        } else {
            format!("[{}]", quoted_list(&shared))
        };
        bail!(join_needs_columns_match, example);
    };
    if let Some(absent) = keys.iter().find(|key| !other.columns.contains_key(key)) {
        let error = error!(join_key_absent, name, absent).at(by.span);
        return Err(other
            .unknown_column(absent)
            .hints
            .into_iter()
            .fold(error, |error, hint| error.hint(hint))
            .hint(msg!(rename_gives_keys_name)));
    }
    let twice: Vec<&String> = shared
        .into_iter()
        .filter(|column| !keys.contains(column))
        .collect();
    if !twice.is_empty() {
        bail!(join_columns_in_both, twice = listed_up_to(&twice, 8));
    }
    Ok(keys)
}

fn find_matches(table: &Table, other: &Table, keys: &[String], name: &Message) -> Result<Matches> {
    let table = table.without_fills();
    let other = other.without_fills();
    let mut pairs = Vec::new();
    for key in keys {
        let ours = table.column(key)?;
        let theirs = other.column(key)?;
        if ours.as_text().is_some() != theirs.as_text().is_some()
            && !ours.is_blank()
            && !theirs.is_blank()
        {
            bail!(
                join_key_types_differ,
                key,
                ours = ours.type_in_words(),
                theirs = theirs.type_in_words(),
                name,
                code = quoted(key)
            );
        }
        pairs.push((ours, theirs));
    }
    let matches = matching::find(pairs, MissingKeys::MatchNothing).expect("there is a key");
    if let Some((&first, again)) = matches
        .right
        .iter()
        .zip(0..)
        .find(|&(&first, row)| first != row && first != NO_ROW)
    {
        bail!(
            join_is_ambiguous,
            name,
            keys = other.describe_row(first as usize, keys),
            first = other.row_number(first as usize),
            again = other.row_number(again as usize)
        );
    }
    Ok(matches)
}

/// The table with a row added for each of `other` that nothing matched, and the matches of all its
/// rows.
fn with_unmatched(
    table: &Table,
    other: &Table,
    keys: &[String],
    mut found: Vec<u32>,
) -> Result<(Table, Vec<u32>)> {
    let mut is_matched = vec![false; other.rows];
    found
        .iter()
        .filter(|&&row| row != NO_ROW)
        .for_each(|&row| is_matched[row as usize] = true);
    let extra: Vec<u32> = (0..other.rows as u32)
        .filter(|&row| !is_matched[row as usize])
        .collect();
    let strangers = other.take(&extra);
    let longer = carrying_fills(&[table, &strangers], |parts| {
        let lengthened = |(name, column): (&String, &Column)| {
            let rest = if keys.contains(name) {
                parts[1].columns[name.as_str()].clone()
            } else {
                Column::missing(extra.len())
            };
            (
                name.clone(),
                Column::concat(&[column.clone(), rest])
                    .ok()
                    .expect("the keys' types were checked"),
            )
        };
        Ok(Table {
            columns: parts[0].columns.iter().map(lengthened).collect(),
            rows: table.rows + extra.len(),
            truth: None,
            ..table.clone()
        })
    })?;
    found.extend(extra);
    let parents = vec![
        Parent::new(table, Link::From(0)),
        Parent::new(&strangers, Link::From(table.rows)),
    ];
    Ok((longer.descended_from(parents, Vec::new()), found))
}

/// The table with the other's columns, from the rows that were `found`.
fn beside(
    table: &Table,
    other: &Table,
    keys: &[String],
    found: &[u32],
    code: &str,
) -> Result<Table> {
    let mut joined = table.clone();
    for (name, column) in other
        .columns
        .iter()
        .filter(|(name, _)| !keys.contains(name))
    {
        // A summary of this table's own columns stays one, so that a summary of the response is
        // known for what it is.
        let roots = other.history.roots(name);
        let summaries = other
            .provenance
            .summaries
            .iter()
            .filter(|(summary, _)| roots.contains(summary));
        let sources = summaries
            .flat_map(|(_, sources)| sources)
            .filter(|source| table.columns.contains_key(source));
        let mut uses: Vec<Use> = sources
            .map(|source| Use {
                column: source.clone(),
                role: Role::Summary,
            })
            .collect();
        let relatives = roots.iter().filter(|root| {
            *root != name && joined.columns.contains_key(root) && other.columns.contains_key(root)
        });
        uses.extend(relatives.map(|root| Use {
            column: root.clone(),
            role: Role::Value,
        }));
        joined.make(
            name,
            column.take_or_missing(found),
            code.to_string(),
            None,
            &uses,
        );
        joined.unfilled.extend(
            other
                .unfilled
                .get(name)
                .map(|column| (name.clone(), column.take_or_missing(found))),
        );
        joined.labels.extend(
            other
                .labels
                .get(name)
                .map(|label| (name.clone(), label.clone())),
        );
    }
    Ok(joined)
}
