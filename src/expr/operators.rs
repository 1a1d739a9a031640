//! The operators.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;

use super::elementwise::{arithmetic, combine, common_length, numbers, shaped, truths};
use super::sequences;
use crate::diagnostic::{Result, bail};
use crate::message::msg;
use crate::syntax::Op;
use crate::table::Column;
use crate::value::Value;

fn truth(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

pub fn prefix(op: Op, operand: &Value) -> Result<Value> {
    match op {
        Op::Not => Ok(shaped(
            Column::Logical(combine([&truths(operand)?], |[x]| 1.0 - x)?),
            &[operand],
        )),
        Op::Minus => arithmetic([operand], |[x]| -x),
        _ => arithmetic([operand], |[x]| x),
    }
}

pub fn binary(op: Op, left: &Value, right: &Value) -> Result<Value> {
    let sides = [left, right];
    match op {
        Op::Plus => arithmetic(sides, |[a, b]| a + b),
        Op::Minus => arithmetic(sides, |[a, b]| a - b),
        Op::Times => arithmetic(sides, |[a, b]| a * b),
        Op::Divide => arithmetic(sides, |[a, b]| a / b),
        // The result has the divisor's sign, as in R.
        Op::Remainder => arithmetic(
            sides,
            |[a, b]| if (a % b) * b < 0.0 { a % b + b } else { a % b },
        ),
        Op::Power => arithmetic(sides, |[a, b]| if b == 2.0 { a * a } else { a.powf(b) }),
        Op::Colon => sequences::seq(left.number()?, right.number()?, None),
        Op::And => logic(left, right, 0.0),
        Op::Or => logic(left, right, 1.0),
        Op::In => membership(left, right),
        Op::NotIn => prefix(Op::Not, &membership(left, right)?),
        Op::Equal
        | Op::NotEqual
        | Op::Less
        | Op::LessOrEqual
        | Op::Greater
        | Op::GreaterOrEqual => {
            let is_list = op == Op::Equal && matches!(right, Value::Column(list) if list.len() > 1);
            compare(op, left, right).map_err(|error| {
                if is_list {
                    error.hint(msg!(any_several_values_write))
                } else {
                    error
                }
            })
        }
        Op::Tilde | Op::Not => bail!(does_not_join_two, symbol = op.symbol()),
    }
}

/// One side that is `decisive` settles the answer, even if the other is missing.
fn logic(left: &Value, right: &Value, decisive: f64) -> Result<Value> {
    let a = truths(left)?;
    let b = truths(right)?;
    let mut result = Arc::unwrap_or_clone(combine([&a, &b], |_| 1.0 - decisive)?);
    for (row, result) in result.iter_mut().enumerate() {
        if [&a, &b]
            .iter()
            .any(|side| side[row.min(side.len() - 1)] == decisive)
        {
            *result = decisive;
        }
    }
    Ok(shaped(Column::Logical(Arc::new(result)), &[left, right]))
}

fn compare(op: Op, left: &Value, right: &Value) -> Result<Value> {
    let holds = |order: Ordering| {
        truth(match op {
            Op::Equal => order.is_eq(),
            Op::NotEqual => order.is_ne(),
            Op::Less => order.is_lt(),
            Op::LessOrEqual => order.is_le(),
            Op::Greater => order.is_gt(),
            _ => order.is_ge(),
        })
    };
    let by_value =
        |a: &[f64], b: &[f64]| combine([a, b], |[a, b]| a.partial_cmp(&b).map_or(f64::NAN, holds));
    let result = match (left.column()?, right.column()?) {
        _ if left.is_missing() && !right.is_single() || right.is_missing() && !left.is_single() => {
            bail!(comparison_na_always_missing)
        }
        (Column::Text(a) | Column::Dates(a), Column::Text(b) | Column::Dates(b)) => {
            let a_last = a.codes.len().saturating_sub(1);
            let b_last = b.codes.len().saturating_sub(1);
            let row = |row: usize| {
                a.get(row.min(a_last))
                    .zip(b.get(row.min(b_last)))
                    .map_or(f64::NAN, |(a, b)| holds(a.cmp(b)))
            };
            Arc::new(
                (0..common_length([a.codes.len(), b.codes.len()])?)
                    .map(row)
                    .collect(),
            )
        }
        (Column::Text(_), Column::Logical(_)) | (Column::Logical(_), Column::Text(_)) => {
            by_value(&truths(left)?, &truths(right)?)?
        }
        (Column::Text(_) | Column::Dates(_), _) | (_, Column::Text(_) | Column::Dates(_)) => bail!(
            cannot_be_compared,
            left = left.described(),
            right = right.described()
        ),
        _ => by_value(&numbers(left)?, &numbers(right)?)?,
    };
    Ok(shaped(Column::Logical(result), &[left, right]))
}

fn membership(item: &Value, list: &Value) -> Result<Value> {
    let result = match (item.column()?, list.column()?) {
        (Column::Text(text) | Column::Dates(text), Column::Text(known) | Column::Dates(known)) => {
            let known: HashSet<&str> = known.tally().into_iter().map(|(level, _)| level).collect();
            Arc::new(text.map_to_numbers(|level| truth(known.contains(level))))
        }
        (column, known) if known.is_empty() => Arc::new(vec![0.0; column.len()]),
        (Column::Text(_) | Column::Dates(_), _) | (_, Column::Text(_) | Column::Dates(_)) => {
            bail!(needs_text_both_sides)
        }
        _ => {
            let known: HashSet<u64> = numbers(list)?
                .iter()
                .map(|value| (value + 0.0).to_bits())
                .collect();
            combine([&numbers(item)?], |[value]| {
                truth(known.contains(&(value + 0.0).to_bits()))
            })?
        }
    };
    Ok(shaped(Column::Logical(result), &[item]))
}
