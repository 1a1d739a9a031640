//! `{expr}` in a formula.

use crate::diagnostic::{At, Result};
use crate::expr::Scope;
use crate::syntax::{Expr, ExprKind, Op};
use crate::table::{Column, Table};
use crate::value::Value;

/// Replaces each `{expr}` and `column(name)` by the column that it names, or by its value.
pub fn resolve_holes(expr: &Expr, scope: &Scope, table: &Table, is_term: bool) -> Result<Expr> {
    let inner = |expr: &Expr| resolve_holes(expr, scope, table, is_term);
    let name = |name: &str| Expr {
        kind: ExprKind::Name(name.to_string()),
        span: expr.span,
    };
    let kind = match &expr.kind {
        ExprKind::Hole(_) => match scope.evaluate(expr)? {
            Value::Text(text) if is_term || table.columns.contains_key(&text) => {
                ExprKind::Name(text)
            }
            Value::Number(number) if number >= 0.0 && number.is_finite() => {
                ExprKind::Number(number)
            }
            Value::Column(Column::Text(names)) if is_term && !names.codes.is_empty() => {
                let mut names =
                    (0..names.codes.len()).map(|row| name(names.get(row).unwrap_or("NA")));
                let first = names.next().unwrap_or(name(""));
                let rest: Vec<_> = names.map(|next| (Op::Plus, next)).collect();
                ExprKind::Group(Box::new(if rest.is_empty() {
                    first
                } else {
                    Expr {
                        kind: ExprKind::Chain(first.into(), rest),
                        span: expr.span,
                    }
                }))
            }
            Value::Column(none) if is_term && none.is_empty() => ExprKind::Number(1.0),
            _ => expr.kind.clone(),
        },
        ExprKind::Group(operand) => ExprKind::Group(inner(operand)?.into()),
        ExprKind::Prefix(op, operand) => ExprKind::Prefix(*op, inner(operand)?.into()),
        ExprKind::Chain(first, rest) => {
            let link = |(op, operand): &(Op, Expr)| {
                let is_compared = matches!(op, Op::Equal | Op::NotEqual | Op::In | Op::NotIn);
                Ok((
                    *op,
                    if is_compared {
                        operand.clone()
                    } else {
                        inner(operand)?
                    },
                ))
            };
            ExprKind::Chain(
                inner(first)?.into(),
                rest.iter().map(link).collect::<Result<_>>()?,
            )
        }
        ExprKind::Call(function, arguments)
            if function.text == "column" && arguments.len() == 1 =>
        {
            let name = &arguments[0].value;
            ExprKind::Name(scope.evaluate(name)?.text().at(name.span)?.to_string())
        }
        ExprKind::Call(function, arguments) => {
            let mut arguments = arguments.clone();
            for argument in arguments
                .iter_mut()
                .filter(|argument| argument.name.is_none())
            {
                argument.value = resolve_holes(&argument.value, scope, table, false)?;
            }
            ExprKind::Call(function.clone(), arguments)
        }
        other => other.clone(),
    };
    Ok(Expr {
        kind,
        span: expr.span,
    })
}
