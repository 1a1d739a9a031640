//! Functions whose value in a row depends on the other rows: lags, ranks and running sums.

use std::collections::HashMap;

use super::elementwise::{arithmetic, numbers};
use super::texts;
use crate::diagnostic::{Result, bail};
use crate::stats::summary::ranks;
use crate::syntax::number_text;
use crate::table::Column;
use crate::table::matching::NO_ROW;
use crate::value::Value;

/// The value `steps` rows before, or else at a time so much earlier.
pub fn lag(value: &Value, steps: &Value, time: Option<&Value>) -> Result<Value> {
    let column = value.column()?;
    let steps = steps.count(1, u32::MAX as usize)?;
    let earlier = match time {
        Some(time) => rows_at_earlier_times(time, steps as f64, column.len())?,
        None => (0..column.len())
            .map(|row| row.checked_sub(steps).map_or(NO_ROW, |row| row as u32))
            .collect(),
    };
    Ok(column.take_or_missing(&earlier).into())
}

pub fn diff(value: &Value, steps: &Value, time: Option<&Value>) -> Result<Value> {
    arithmetic([value, &lag(value, steps, time)?], |[now, before]| {
        now - before
    })
}

fn rows_at_earlier_times(time: &Value, gap: f64, rows: usize) -> Result<Vec<u32>> {
    let times = if matches!(time, Value::Column(Column::Dates(_))) {
        numbers(&texts::days(time)?)?
    } else {
        numbers(time)?
    };
    if times.len() != rows {
        bail!(time_needs_value_each);
    }
    let key = |time: f64| (time + 0.0).to_bits();
    let mut row_at = HashMap::<u64, u32, foldhash::fast::FixedState>::default();
    for (&moment, row) in times.iter().zip(0..).filter(|(moment, _)| !moment.is_nan()) {
        if row_at.insert(key(moment), row).is_some() {
            let shown = time
                .column()?
                .text_at(row as usize)
                .map_or_else(|| number_text(moment), String::from);
            bail!(time_in_two_rows, time = shown);
        }
    }
    Ok(times
        .iter()
        .map(|moment| row_at.get(&key(moment - gap)).copied().unwrap_or(NO_ROW))
        .collect())
}

pub fn rank(value: &Value) -> Result<Value> {
    let values = numbers(value)?;
    let present: Vec<f64> = values
        .iter()
        .copied()
        .filter(|value| !value.is_nan())
        .collect();
    let mut ranks = ranks(&present).into_iter();
    Ok(Value::Column(
        values
            .iter()
            .map(|&value| {
                if value.is_nan() {
                    value
                } else {
                    ranks.next().unwrap_or(value)
                }
            })
            .collect(),
    ))
}

pub fn cumsum(value: &Value) -> Result<Value> {
    let running = |sum: &mut f64, value: &f64| {
        *sum += value;
        Some(*sum)
    };
    Ok(Value::Column(
        numbers(value)?.iter().scan(0.0, running).collect(),
    ))
}
