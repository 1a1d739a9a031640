//! Making, indexing and choosing between columns and lists.

use std::sync::Arc;

use super::elementwise::{common_length, numbers, shaped, truths};
use crate::diagnostic::{Result, bail};
use crate::limits::{GENERATED_ROWS, NESTING};
use crate::message::{Noun, counted, grouped};
use crate::table::{Column, Text};
use crate::value::Value;

fn check_length(length: f64) -> Result<usize> {
    if length > GENERATED_ROWS as f64 {
        bail!(
            too_many_generated_values,
            length = format!("{length:.3e}"),
            limit = grouped(GENERATED_ROWS)
        );
    }
    Ok(length as usize)
}

/// `[a, b, …]`. A loop could otherwise nest a list in itself without end.
pub fn list(items: Vec<Value>) -> Result<Value> {
    fn fits(value: &Value, depth: usize, budget: &mut usize) -> bool {
        let Value::List(items) = value else {
            return true;
        };
        *budget = budget.saturating_sub(items.len());
        depth > 0 && *budget > 0 && items.iter().all(|item| fits(item, depth - 1, budget))
    }
    let list = Value::list(items);
    if !fits(&list, NESTING, &mut { GENERATED_ROWS }) {
        bail!(
            list_too_large,
            depth = NESTING,
            limit = grouped(GENERATED_ROWS)
        );
    }
    Ok(list)
}

pub fn append(first: &Value, more: &Value) -> Result<Value> {
    check_length((len(first) + len(more)) as f64)?;
    list([first.items(), more.items()].concat())
}

pub fn seq(from: f64, to: f64, by: Option<f64>) -> Result<Value> {
    let by = by.unwrap_or(if to < from { -1.0 } else { 1.0 });
    if by == 0.0 || (to - from) / by < 0.0 {
        bail!(steps_never_lead_from, by, from, to);
    }
    let count = check_length(((to - from) / by + 1e-10).floor() + 1.0)?;
    Ok(Value::Column(
        (0..count).map(|at| from + at as f64 * by).collect(),
    ))
}

pub fn rep(value: &Value, times: usize, each: usize) -> Result<Value> {
    let column = value.column()?;
    let length = check_length(column.len() as f64 * times as f64 * each as f64)?;
    Ok(column
        .take(
            &(0..length)
                .map(|at| (at / each % column.len()) as u32)
                .collect::<Vec<_>>(),
        )
        .into())
}

pub fn len(value: &Value) -> usize {
    match value {
        Value::Column(column) => column.len(),
        Value::List(items) => items.len(),
        Value::Record(record) => record.len(),
        Value::Table(table) => table.rows,
        _ => 1,
    }
}

pub fn take(value: &Value, rows: &[u32]) -> Result<Value> {
    Ok(match value {
        Value::Table(table) => table.take(rows).into(),
        Value::List(items) => Value::list(rows.iter().map(|&at| items[at as usize].clone())),
        Value::Record(record) => Value::record(rows.iter().map(|&at| {
            (
                record.keys()[at as usize].clone(),
                record[at as usize].clone(),
            )
        })),
        _ => value.column()?.take(rows).into(),
    })
}

/// `value[index]`: by name, by position from 1, by several positions, or by a condition.
pub fn index(value: &Value, index: &Value) -> Result<Value> {
    let length = len(value);
    let position = |at: f64| match at.fract() == 0.0 && (1.0..=length as f64).contains(&at) {
        true => Ok(at as u32 - 1),
        false => bail!(
            no_item_counted_from,
            at,
            items = counted(length, Noun::Item)
        ),
    };
    match index {
        Value::Text(name) => value.field(name),
        Value::Number(at) => match take(value, &[position(*at)?])? {
            Value::Table(row) => Ok(Value::record(
                row.columns
                    .iter()
                    .map(|(name, column)| (name, Value::cell(column, 0))),
            )),
            one => Ok(one.items().remove(0)),
        },
        Value::Column(Column::Logical(wanted)) if wanted.len() == length => take(
            value,
            &(0..length as u32)
                .filter(|&at| wanted[at as usize] == 1.0)
                .collect::<Vec<_>>(),
        ),
        Value::Column(Column::Numbers(positions)) => take(
            value,
            &positions
                .iter()
                .map(|&at| position(at))
                .collect::<Result<Vec<_>>>()?,
        ),
        _ => bail!(index_name_quotes_position),
    }
}

pub fn ifelse(condition: &Value, yes: &Value, no: &Value) -> Result<Value> {
    let tests = truths(condition)?;
    let sides = [no.column()?, yes.column()?];
    let rows = 0..common_length([tests.len(), sides[0].len(), sides[1].len()])?;
    let test = |row: usize| tests[row.min(tests.len() - 1)];
    let is_text = |side: &Column| matches!(side, Column::Text(_) | Column::Dates(_));
    let column = if sides.iter().any(is_text) {
        if sides
            .iter()
            .any(|side| !is_text(side) && side.missing_count() < side.len())
        {
            bail!(choice_text_other_not);
        }
        let side = |row: usize| (!test(row).is_nan()).then(|| &sides[test(row) as usize]);
        let text = Text::new(
            rows.map(|row| side(row).and_then(|side| side.text_at(row.min(side.len() - 1)))),
        );
        if sides.iter().any(|side| matches!(side, Column::Dates(_))) {
            Column::Dates(text)
        } else {
            Column::Text(text)
        }
    } else {
        let values = [numbers(no)?, numbers(yes)?];
        let pick = |row: usize, side: &[f64]| side[row.min(side.len() - 1)];
        let chosen = Arc::new(
            rows.map(|row| {
                if test(row).is_nan() {
                    test(row)
                } else {
                    pick(row, &values[test(row) as usize])
                }
            })
            .collect(),
        );
        if sides.iter().all(|side| matches!(side, Column::Logical(_))) {
            Column::Logical(chosen)
        } else {
            Column::Numbers(chosen)
        }
    };
    Ok(shaped(column, &[condition, yes, no]))
}

pub fn fill(value: &Value, filler: &Value) -> Result<Value> {
    match (value, filler) {
        (Value::Column(Column::Text(text)), Value::Text(_)) if text.ordered => {
            impute(value, filler)
        }
        _ => ifelse(&is_na(value)?, filler, value),
    }
}

/// Fills the gaps with a number, or with a level that comes last if it is new.
pub fn impute(value: &Value, filler: &Value) -> Result<Value> {
    let column = value.column()?;
    let Value::Text(filler) = filler else {
        return ifelse(&is_na(value)?, filler, value);
    };
    if column.missing_count() == 0 {
        return Ok(value.clone());
    }
    let text = column.as_factor();
    let mut levels: indexmap::IndexSet<&str> =
        text.tally().into_iter().map(|(level, _)| level).collect();
    let (last, _) = levels.insert_full(filler);
    let doubt = column.as_text().and_then(|text| text.doubt.clone());
    let mut filled = Text {
        doubt,
        ..text.in_order(&Vec::from_iter(levels))
    };
    Arc::make_mut(&mut filled.codes)
        .iter_mut()
        .filter(|code| **code == Text::MISSING)
        .for_each(|code| *code = last as u32);
    Ok(Column::Text(filled).into())
}

pub fn is_na(value: &Value) -> Result<Value> {
    let column = value.column()?;
    let flags = (0..column.len()).map(|row| f64::from(u8::from(column.is_missing(row))));
    Ok(shaped(Column::Logical(Arc::new(flags.collect())), &[value]))
}
