//! Arithmetic on whole columns.
//!
//! A missing input gives a missing result. A result that is undefined, such as `log(-1)`, is a NaN
//! of its own kind: `ifelse` can still discard it, and anywhere else it ends in an error that names
//! the row.

use std::sync::Arc;

use crate::diagnostic::{Result, bail};
use crate::message::{Noun, counted};
use crate::table::Column;
use crate::value::Value;

const UNDEFINED: f64 = f64::from_bits(0x7ff8_0000_0000_0bad);

/// Whether it is the result of such as `log(-1)`, as opposed to a missing value.
pub fn is_undefined(value: f64) -> bool {
    value.to_bits() == UNDEFINED.to_bits()
}

pub fn numbers(value: &Value) -> Result<Arc<Vec<f64>>> {
    match value.column()? {
        Column::Numbers(values) | Column::Logical(values) => Ok(values),
        Column::Dates(_) => bail!(expected_numbers_found_dates),
        _ => bail!(expected_numbers_found, found = value.described()),
    }
}

/// 1, 0 or missing. Text that spells true and false counts.
pub fn truths(value: &Value) -> Result<Arc<Vec<f64>>> {
    let read = |level: &str| {
        ["false", "true"]
            .iter()
            .position(|word| level.eq_ignore_ascii_case(word))
    };
    match value.column()? {
        Column::Logical(values) => Ok(values),
        Column::Numbers(values) if values.iter().all(|value| value.is_nan()) => Ok(values),
        Column::Text(text) if text.levels.iter().all(|level| read(level).is_some()) => {
            Ok(Arc::new(text.map_to_numbers(|level| {
                read(level).map_or(f64::NAN, |truth| truth as f64)
            })))
        }
        _ => {
            bail!(expected_condition, found = value.described())
        }
    }
}

/// The length that columns share; one of a single value goes with any.
pub fn common_length(lengths: impl IntoIterator<Item = usize>) -> Result<usize> {
    lengths
        .into_iter()
        .try_fold(1, |common, length| match (common, length) {
            (1, other) | (other, 1) => Ok(other),
            _ if common == length => Ok(common),
            _ => bail!(
                sides_differ_in_length,
                values = counted(common, Noun::Value),
                length
            ),
        })
}

/// A single value if the inputs all were.
pub fn shaped(column: Column, inputs: &[&Value]) -> Value {
    if inputs.iter().all(|input| input.is_single()) {
        Value::cell(&column, 0)
    } else {
        Value::Column(column)
    }
}

pub fn combine<const N: usize>(
    inputs: [&[f64]; N],
    operation: impl Fn([f64; N]) -> f64,
) -> Result<Arc<Vec<f64>>> {
    let length = common_length(inputs.iter().map(|input| input.len()))?;
    let row = |row: usize| {
        let values = inputs.map(|input| input[row.min(input.len() - 1)]);
        match values.iter().any(|value| value.is_nan()) {
            true if values
                .iter()
                .any(|&value| value.is_nan() && !is_undefined(value)) =>
            {
                f64::NAN
            }
            true => UNDEFINED,
            false => Some(operation(values))
                .filter(|result| !result.is_nan())
                .unwrap_or(UNDEFINED),
        }
    };
    Ok(Arc::new((0..length).map(row).collect()))
}

/// A function of numbers, row by row.
pub fn arithmetic<const N: usize>(
    inputs: [&Value; N],
    operation: impl Fn([f64; N]) -> f64,
) -> Result<Value> {
    let columns = inputs
        .iter()
        .map(|input| numbers(input))
        .collect::<Result<Vec<_>>>()?;
    Ok(shaped(
        Column::Numbers(combine(
            std::array::from_fn(|at| columns[at].as_slice()),
            operation,
        )?),
        &inputs,
    ))
}

/// A function of the values that aren't missing.
pub fn summary(input: &Value, summarise: impl FnOnce(&mut [f64]) -> f64) -> Result<Value> {
    let values = numbers(input)?;
    let mut present: Vec<f64> = values
        .iter()
        .copied()
        .filter(|value| !value.is_nan())
        .collect();
    Ok(Value::Number(
        if values.iter().any(|&value| is_undefined(value)) {
            UNDEFINED
        } else {
            summarise(&mut present)
        },
    ))
}
