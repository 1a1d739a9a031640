//! One symbol of a formula: its values, and the basis that they call for.

use super::Basis;
use super::design;
use super::spline::Placement;
use crate::diagnostic::{At, Diagnostic, Result, Span, bail, error};
use crate::expr::frozen::{Fixed, Freezing};
use crate::expr::{Scope, functions, stretched};
use crate::limits;
use crate::message::{Key, msg};
use crate::syntax::{Expr, ExprKind, Frozen, Op};
use crate::table::history::Use;
use crate::table::{Column, Table};
use crate::value::Value;

/// The columns that the formula asks of a symbol.
pub enum Wanted {
    /// Numbers or categories, as the values are.
    AsItIs,
    Powers {
        from: usize,
        to: usize,
    },
    Orthogonal(usize),
    Spline(Placement),
    Levels(Option<Value>),
}

/// A symbol with its values, before the rows are known.
pub struct Evaluated {
    pub name: String,
    /// What is raised to the powers.
    pub base: String,
    pub source: Frozen,
    pub uses: Vec<Use>,
    pub fixed: Vec<Fixed>,
    pub wanted: Wanted,
    pub column: Column,
    pub span: Span,
    pub is_named: bool,
}

/// An expression's values, whatever their type.
pub fn plain(expr: &Expr, scope: &Scope, table: &Table) -> Result<Evaluated> {
    values_of(expr, expr.to_string(), Wanted::AsItIs, scope, table)
}

/// The weights, the trials or an offset, as `role` says, which must be numbers.
pub fn numeric(expr: &Expr, role: Key, scope: &Scope, table: &Table) -> Result<Evaluated> {
    plain(expr, scope, table)?.into_numbers(role)
}

impl Evaluated {
    /// True and false become 1 and 0.
    pub fn into_numbers(self, role: Key) -> Result<Evaluated> {
        match self.column {
            Column::Numbers(values) | Column::Logical(values) => Ok(Evaluated {
                column: Column::Numbers(values),
                ..self
            }),
            other => {
                let kind = other.type_in_words();
                Err(error!(
                    role_needs_numbers,
                    role = role.message(),
                    expr = self.name,
                    kind
                )
                .at(self.span))
            }
        }
    }
}

fn values_of(
    expr: &Expr,
    name: String,
    wanted: Wanted,
    scope: &Scope,
    table: &Table,
) -> Result<Evaluated> {
    let freezing = Freezing::new(expr, scope, table)?;
    let column = freezing.values(table).at(expr.span)?;
    let Freezing {
        frozen: source,
        uses,
        fixed,
    } = freezing;
    Ok(Evaluated {
        name,
        base: expr.to_string(),
        source,
        uses,
        fixed,
        wanted,
        column,
        span: expr.span,
        is_named: true,
    })
}

/// Works out a symbol of the right side.
pub fn evaluate(expr: &Expr, scope: &Scope, table: &Table) -> Result<Evaluated> {
    let call = match &expr.kind {
        ExprKind::Call(name, arguments) => Some((
            name.text.as_str(),
            functions::find(&name.text)
                .at(name.span)?
                .arrange(arguments)
                .at(expr.span)?,
        )),
        _ => None,
    };
    let value = |expr: Option<&Expr>| expr.map(|expr| scope.evaluate(expr)).transpose();
    let evaluated = match call.as_ref().map(|(name, slots)| (*name, slots.as_slice())) {
        Some(("factor", &[Some(inner), _, Some(_)])) => {
            values_of(expr, inner.to_string(), Wanted::Levels(None), scope, table)
        }
        Some(("factor", &[Some(inner), reference, None])) => values_of(
            inner,
            inner.to_string(),
            Wanted::Levels(value(reference)?),
            scope,
            table,
        ),
        Some(("poly", &[Some(inner), Some(degree), raw])) => {
            let degree = scope
                .evaluate(degree)?
                .count(1, limits::POLY_DEGREE)
                .map_err(|error| Diagnostic {
                    message: msg!(in_the_degree, problem = error.message),
                    ..error
                })
                .at(degree.span)?;
            let is_raw = value(raw)?
                .map_or(Ok(true), |raw| raw.truth())
                .at(expr.span)?;
            let wanted = if is_raw {
                Wanted::Powers {
                    from: 1,
                    to: degree,
                }
            } else {
                Wanted::Orthogonal(degree)
            };
            values_of(
                inner,
                format!("poly({inner}, {degree})"),
                wanted,
                scope,
                table,
            )
        }
        Some(("spline", &[Some(inner), df, knots])) => {
            let placement = Placement::new(df, knots, scope)?;
            let name = placement.name(expr, inner, df.or(knots));
            values_of(inner, name, Wanted::Spline(placement), scope, table)
        }
        inside => {
            let arithmetic = if let Some(("I", &[Some(inner)])) = inside {
                inner
            } else {
                expr
            };
            // A whole power is kept as a product, so that the precise path can have it unrounded.
            match arithmetic
                .as_binary(Op::Power)
                .map(|(base, power)| (base, &power.kind))
            {
                Some((base, &ExprKind::Number(power)))
                    if power.fract() == 0.0
                        && (2.0..=limits::POLY_DEGREE as f64).contains(&power) =>
                {
                    values_of(
                        base,
                        expr.to_string(),
                        Wanted::Powers {
                            from: power as usize,
                            to: power as usize,
                        },
                        scope,
                        table,
                    )
                }
                _ => values_of(expr, expr.to_string(), Wanted::AsItIs, scope, table),
            }
        }
    }?;
    if evaluated.source.columns().is_empty() {
        return Err(error!(term_is_one_value, expr).at(expr.span));
    }
    Ok(evaluated)
}

/// The powers, polynomials, knots or levels of a variable, given the rows that are used.
pub fn basis(variable: &Evaluated, used: &[u32]) -> Result<Basis> {
    let Evaluated {
        name, base, column, ..
    } = variable;
    let reference = match (&variable.wanted, column) {
        (Wanted::AsItIs, Column::Numbers(_)) => return Ok(Basis::Powers { from: 1, to: 1 }),
        (&Wanted::Powers { from, to }, Column::Numbers(_)) => {
            return Ok(Basis::Powers { from, to });
        }
        (&Wanted::Orthogonal(degree), Column::Numbers(values)) => {
            return design::orthogonal_basis(values, degree);
        }
        (Wanted::Spline(placement), _) => {
            let knots = placement.knots(base, column)?;
            return Ok(Basis::Spline { knots });
        }
        (Wanted::Powers { .. } | Wanted::Orthogonal(_), _) => {
            bail!(
                only_numbers_powers_column,
                base,
                kind = column.type_in_words()
            )
        }
        (Wanted::AsItIs, Column::Dates(_)) => {
            bail!(holds_dates, name)
        }
        (Wanted::AsItIs, _) if let Some(doubt) = column.doubt() => return Err(doubt.clone()),
        (Wanted::AsItIs, _) => None,
        (Wanted::Levels(reference), _) => reference.as_ref(),
    };
    let factor = if used.len() < column.len() {
        column.take(used)
    } else {
        column.clone()
    }
    .as_factor();
    let mut levels: Vec<String> = factor
        .tally()
        .into_iter()
        .map(|(level, _)| level.to_string())
        .collect();
    if let Some(reference) = reference.filter(|_| levels.len() > 1) {
        let reference = stretched(reference, 1)?;
        let wanted = reference.text_at(0).unwrap_or_default();
        let at = levels
            .iter()
            .position(|level| *level == wanted)
            .ok_or_else(|| Diagnostic::unknown(msg!(noun_level), &wanted, &levels))?;
        levels[..=at].rotate_right(1);
    }
    Ok(Basis::Levels(levels))
}
