//! The derivative of a frozen expression in each row, by the chain rule.

use std::collections::HashMap;
use std::f64::consts::{E, LN_2, LN_10, TAU};

use super::{numbers, operators, stretched};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::stats::distribution::NORMAL;
use crate::syntax::{Frozen, Op};
use crate::table::Table;
use crate::value::Value;

/// A derivative in each row, or `None` for what doesn't move.
pub type Slope = Option<Vec<f64>>;

/// A function's derivative by its argument at a position, given all the arguments.
type Partial = fn(&[f64], usize) -> f64;

/// Rows in which some columns move.
pub struct Moving<'a> {
    /// What moves them, for errors.
    pub cause: &'a str,
    pub table: &'a Table,
    pub slopes: HashMap<&'a str, &'a [f64]>,
}

impl Moving<'_> {
    /// An error if the expression jumps as the columns move. At a corner it is the mean of the
    /// slopes on the two sides.
    pub fn slope(&self, expr: &Frozen) -> Result<Slope> {
        match expr {
            Frozen::Column(name) => Ok(self.slopes.get(name.as_str()).map(|slope| slope.to_vec())),
            Frozen::Prefix(op, operand) => match (op, self.slope(operand)?) {
                (Op::Minus, Some(slope)) => Ok(Some(slope.iter().map(|slope| -slope).collect())),
                (Op::Not, Some(_)) => Err(self.refusal(op.symbol())),
                (_, slope) => Ok(slope),
            },
            Frozen::Chain(first, rest) => self.of_chain(first, rest),
            Frozen::Call(name, arguments) if name != "is_na" => self.of_call(name, arguments),
            _ => Ok(None),
        }
    }

    fn refusal(&self, operation: &str) -> Diagnostic {
        error!(column_has_no_slope, name = self.cause, operation)
    }

    fn of_chain(&self, first: &Frozen, rest: &[(Op, Frozen)]) -> Result<Slope> {
        let mut left = first.evaluate(self.table)?;
        let mut slope = self.slope(first)?;
        for (op, operand) in rest {
            let right = operand.evaluate(self.table)?;
            let next = operators::binary(*op, &left, &right)?;
            let slopes = [slope.take(), self.slope(operand)?];
            if slopes.iter().any(Option::is_some) {
                let partial = of_operator(*op).ok_or_else(|| self.refusal(op.symbol()))?;
                slope = Some(self.chained(partial, &[left, right], &slopes)?);
            }
            left = next;
        }
        Ok(slope)
    }

    fn of_call(&self, name: &str, arguments: &[Option<Frozen>]) -> Result<Slope> {
        let slope = |slot: &Option<Frozen>| slot.as_ref().map_or(Ok(None), |part| self.slope(part));
        let slopes = arguments.iter().map(slope).collect::<Result<Vec<_>>>()?;
        if slopes.iter().all(Option::is_none) {
            return Ok(None);
        }
        let partial = of_function(name)
            .filter(|_| name != "ifelse" || slopes[0].is_none())
            .ok_or_else(|| self.refusal(name))?;
        let defaults: &[f64] = match name {
            "log" => &[f64::NAN, E],
            "pnorm" | "qnorm" => &[f64::NAN, 0.0, 1.0],
            _ => &[],
        };
        let value = |at: usize| match arguments.get(at) {
            Some(Some(argument)) => argument.evaluate(self.table),
            _ => Ok(Value::Number(defaults.get(at).copied().unwrap_or(f64::NAN))),
        };
        let values = (0..arguments.len().max(defaults.len())).map(value);
        self.chained(partial, &values.collect::<Result<Vec<_>>>()?, &slopes)
            .map(Some)
    }

    fn chained(&self, partial: Partial, values: &[Value], slopes: &[Slope]) -> Result<Vec<f64>> {
        let column = |value| numbers(&stretched(value, self.table.rows)?.into());
        let columns = values.iter().map(column).collect::<Result<Vec<_>>>()?;
        let mut arguments = Vec::new();
        let in_row = |row: usize| {
            arguments.clear();
            arguments.extend(columns.iter().map(|column| column[row]));
            let part = |(at, slope): (usize, &Slope)| {
                let inner = slope.as_ref()?[row];
                let outer = partial(&arguments, at);
                // What stands still, or isn't chosen, adds nothing even where it is undefined.
                (inner != 0.0 && outer != 0.0).then_some(inner * outer)
            };
            slopes.iter().enumerate().filter_map(part).sum()
        };
        Ok((0..self.table.rows).map(in_row).collect())
    }
}

fn of_operator(op: Op) -> Option<Partial> {
    Some(match op {
        Op::Plus => |_, _| 1.0,
        Op::Minus => |_, at| [1.0, -1.0][at],
        Op::Times => |x, at| x[1 - at],
        Op::Divide => |x, at| [1.0, -x[0] / x[1]][at] / x[1],
        Op::Power => |x, at| match at {
            _ if x[1 - at] == 0.0 => 0.0,
            0 => x[1] * x[0].powf(x[1] - 1.0),
            _ => x[0].powf(x[1]) * x[0].ln(),
        },
        _ => return None,
    })
}

fn of_function(name: &str) -> Option<Partial> {
    Some(match name {
        "number" => |_, _| 1.0,
        "log" => |x, at| [1.0, -x[0].log(x[1])][at] / (x[at] * x[1].ln()),
        "log2" => |x, _| 1.0 / (x[0] * LN_2),
        "log10" => |x, _| 1.0 / (x[0] * LN_10),
        "exp" => |x, _| x[0].exp(),
        "sqrt" => |x, _| 0.5 / x[0].sqrt(),
        "abs" => |x, _| f64::from(x[0] > 0.0) - f64::from(x[0] < 0.0),
        "sin" => |x, _| x[0].cos(),
        "cos" => |x, _| -x[0].sin(),
        "min" => |x, at| share_of_extreme(x, at, f64::min),
        "max" => |x, at| share_of_extreme(x, at, f64::max),
        "ifelse" => |x, at| f64::from((x[0] != 0.0) == (at == 1)),
        "fill" | Frozen::IMPUTE => |x, at| f64::from(x[0].is_nan() == (at == 1)),
        "pnorm" => |x, at| {
            let z = (x[0] - x[1]) / x[2];
            [1.0, -1.0, -z][at] * density(z) / x[2]
        },
        "qnorm" => |x, at| {
            let z = NORMAL.quantile(x[0]);
            [x[2] / density(z), 1.0, z][at]
        },
        _ => return None,
    })
}

fn density(z: f64) -> f64 {
    (-z * z / 2.0).exp() / TAU.sqrt()
}

fn share_of_extreme(values: &[f64], at: usize, pick: fn(f64, f64) -> f64) -> f64 {
    let extreme = values.iter().copied().fold(f64::NAN, pick);
    let ties = values.iter().filter(|&&value| value == extreme).count();
    f64::from(values[at] == extreme) / ties as f64
}
