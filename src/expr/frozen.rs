//! An expression over columns with everything else fixed at the fit: variables, means, kept levels.
//! It gives the same function on new rows, and it is what a saved model holds.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Names, Scope, functions, operators};
use crate::diagnostic::{At, Result, bail, error};
use crate::syntax::{Expr, ExprKind, Op};
use crate::table::Table;
use crate::value::{MISSING, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Frozen {
    Column(String),
    Number(f64),
    Text(String),
    Bool(bool),
    Missing,
    List(Vec<Frozen>),
    Prefix(String, Box<Frozen>),
    Chain(Box<Frozen>, Vec<(String, Frozen)>),
    Call(String, Vec<Option<Frozen>>),
}

/// Functions whose value in a row depends on that row alone.
const ROW_BY_ROW: [&str; 28] = [
    "log", "log2", "log10", "exp", "sqrt", "abs", "sin", "cos", "floor", "ceiling", "round", "ifelse", "is_na", "fill",
    "lump", "factor", "lower", "year", "month", "days", "pnorm", "qnorm", "pt", "qt", "pf", "qf", "pchisq", "qchisq",
];

impl Frozen {
    pub fn new(expr: &Expr, scope: &Scope) -> Result<Frozen> {
        let freeze = |expr: &Expr| Frozen::new(expr, scope);
        let constant = |expr: &Expr| Frozen::constant(&scope.evaluate(expr)?).at(expr.span);
        match &expr.kind {
            ExprKind::Name(name) if scope.column(name).at(expr.span)?.is_some() => Ok(Frozen::Column(name.clone())),
            ExprKind::Group(inner) => freeze(inner),
            ExprKind::Prefix(op, operand) => Ok(Frozen::Prefix(op.symbol().into(), freeze(operand)?.into())),
            ExprKind::Chain(first, rest) if rest[0].0 != Op::Colon => {
                let link = |(op, operand): &(Op, Expr)| {
                    Ok((
                        op.symbol().into(),
                        if matches!(op, Op::In | Op::NotIn) { constant(operand)? } else { freeze(operand)? },
                    ))
                };
                Ok(Frozen::Chain(freeze(first)?.into(), rest.iter().map(link).collect::<Result<_>>()?))
            }
            ExprKind::Call(name, arguments) => {
                let slots = functions::find(&name.text).at(name.span)?.arrange(arguments).at(expr.span)?;
                let subject = slots.first().copied().flatten();
                match (name.text.as_str(), subject) {
                    ("I", Some(inner)) => freeze(inner),
                    ("scale", Some(inner)) => {
                        let (centre, spread) = functions::centre_and_spread(&scope.evaluate(inner)?).at(expr.span)?;
                        Ok(Frozen::Chain(
                            freeze(inner)?.into(),
                            vec![("-".into(), Frozen::Number(centre)), ("/".into(), Frozen::Number(spread))],
                        ))
                    }
                    ("lump", Some(inner)) => {
                        let least = slots[1].map(|least| scope.evaluate(least)).transpose()?;
                        let keep = slots[3].map_or_else(
                            || Frozen::constant(&functions::kept_levels(&scope.evaluate(inner)?, least.as_ref())?),
                            constant,
                        );
                        Ok(Frozen::Call(
                            "lump".into(),
                            vec![
                                Some(freeze(inner)?),
                                None,
                                slots[2].map(constant).transpose()?,
                                Some(keep.at(expr.span)?),
                            ],
                        ))
                    }
                    (name, _) if ROW_BY_ROW.contains(&name) || (["min", "max"].contains(&name) && slots.len() > 1) => {
                        Ok(Frozen::Call(
                            name.into(),
                            slots.into_iter().map(|slot| slot.map(freeze).transpose()).collect::<Result<_>>()?,
                        ))
                    }
                    _ => Frozen::single(expr, scope),
                }
            }
            _ => Frozen::single(expr, scope),
        }
    }

    fn single(expr: &Expr, scope: &Scope) -> Result<Frozen> {
        match scope.evaluate(expr)? {
            value if value.is_single() => Frozen::constant(&value).at(expr.span),
            _ => Err(error!(
                "`{expr}` is not worked out from each row, so new rows could not have it";
                "make it a column first: derive z = {expr:#}"
            )
            .at(expr.span)),
        }
    }

    fn constant(value: &Value) -> Result<Frozen> {
        Ok(match value {
            _ if value.is_missing() => Frozen::Missing,
            Value::Number(_) => Frozen::Number(value.number()?),
            Value::Bool(truth) => Frozen::Bool(*truth),
            Value::Text(text) => Frozen::Text(text.clone()),
            Value::Column(_) => Frozen::List(value.items().iter().map(Frozen::constant).collect::<Result<_>>()?),
            _ => bail!("expected a value, found {}", value.described()),
        })
    }

    /// The columns that it reads, with repeats.
    pub fn columns(&self) -> Vec<&str> {
        match self {
            Frozen::Column(name) => vec![name],
            Frozen::Prefix(_, operand) => operand.columns(),
            Frozen::Chain(first, rest) => rest.iter().fold(first.columns(), |mut all, (_, operand)| {
                all.extend(operand.columns());
                all
            }),
            Frozen::Call(_, arguments) => arguments.iter().flatten().flat_map(Frozen::columns).collect(),
            _ => Vec::new(),
        }
    }

    /// An undefined result stays in the column, for the caller to report.
    pub fn evaluate(&self, table: &Table) -> Result<Value> {
        let operator = |symbol: &str| Op::from_symbol(symbol).ok_or_else(|| error!("there is no operator `{symbol}`"));
        match self {
            Frozen::Column(name) => table.column(name).cloned().map(Value::Column),
            Frozen::Number(number) => Ok(Value::Number(*number)),
            Frozen::Text(text) => Ok(text.into()),
            Frozen::Bool(truth) => Ok(Value::Bool(*truth)),
            Frozen::Missing => Ok(MISSING),
            Frozen::List(items) => {
                items.iter().map(|item| item.evaluate(table)).collect::<Result<Vec<_>>>().map(Value::list)
            }
            Frozen::Prefix(op, operand) => operators::prefix(operator(op)?, &operand.evaluate(table)?),
            Frozen::Chain(first, rest) => rest.iter().try_fold(first.evaluate(table)?, |left, (op, right)| {
                operators::binary(operator(op)?, &left, &right.evaluate(table)?)
            }),
            Frozen::Call(name, _)
                if !ROW_BY_ROW.contains(&name.as_str()) && !["min", "max"].contains(&name.as_str()) =>
            {
                bail!("`{name}` can't be part of a model")
            }
            Frozen::Call(name, arguments) => {
                let values = arguments
                    .iter()
                    .map(|argument| argument.as_ref().map(|argument| argument.evaluate(table)).transpose());
                let scope = Scope {
                    names: &Names::default(),
                    table: Some(table),
                    over_rows: true,
                    folder: Path::new(""),
                    digits: 4,
                };
                functions::find(name)?.call(values.collect::<Result<_>>()?, &scope)
            }
        }
    }
}
