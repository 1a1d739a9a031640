//! Freezing an expression on the rows at hand, and evaluating it on any rows.

use std::path::Path;

use super::grouped::{Grouping, Within};
use super::{Names, Scope, functions, numbers, operators, sequences, stretched, texts};
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::syntax::{Argument, Expr, ExprKind, Frozen, Name, Op};
use crate::table::history::{Role, Use};
use crate::table::matching::{self, MissingKeys};
use crate::table::{Column, Table};
use crate::value::{MISSING, Value};

/// Functions whose value in a row depends on that row alone.
const ROW_BY_ROW: [&str; 34] = [
    "trim", "replace", "contains", "number", "cut", "hour", "log", "log2", "log10", "exp", "sqrt",
    "abs", "sin", "cos", "floor", "ceiling", "round", "ifelse", "is_na", "fill", "lump", "factor",
    "lower", "year", "month", "days", "pnorm", "qnorm", "pt", "qt", "pf", "qf", "pchisq", "qchisq",
];

/// These are summaries of one argument, and go row by row over several.
const EXTREMES: [&str; 2] = ["min", "max"];

/// An expression, frozen on a table.
pub struct Freezing {
    pub frozen: Frozen,
    pub uses: Vec<Use>,
    /// The parts that a new row could not work out for itself. `frozen` reads them as columns.
    pub fixed: Vec<Fixed>,
}

/// A part such as `row()`, with its values, named by its code.
pub struct Fixed {
    pub name: String,
    pub column: Column,
    pub uses: Vec<Use>,
}

impl Freezing {
    pub fn new(expr: &Expr, scope: &Scope, table: &Table) -> Result<Freezing> {
        Freezer::new(scope, table, None, false).finish(expr)
    }

    /// With summaries, lags and ranks taken within each group.
    pub fn by_groups(
        expr: &Expr,
        scope: &Scope,
        table: &Table,
        grouping: &Grouping,
    ) -> Result<Freezing> {
        Freezer::new(
            scope,
            table,
            Some(grouping).filter(|grouping| grouping.has_keys()),
            false,
        )
        .finish(expr)
    }

    /// As one value for each group. Its values are on the groups' keys.
    pub fn for_each_group(
        expr: &Expr,
        scope: &Scope,
        table: &Table,
        grouping: &Grouping,
    ) -> Result<Freezing> {
        Freezer::new(scope, table, Some(grouping), true).finish(expr)
    }

    pub(super) fn evaluate(&self, table: &Table) -> Result<Value> {
        self.frozen.evaluate(&with_fixed(table, &self.fixed))
    }

    /// Its values on the table that it was frozen on.
    pub fn values(&self, table: &Table) -> Result<Column> {
        stretched(&self.evaluate(table)?, table.rows)
    }
}

/// The table with the fixed parts as columns.
pub fn with_fixed<'a>(table: &Table, fixed: impl IntoIterator<Item = &'a Fixed>) -> Table {
    let mut table = table.clone();
    for Fixed { name, column, uses } in fixed {
        table.make(name, column.clone(), name.clone(), None, uses);
    }
    table
}

struct Freezer<'a> {
    scope: Scope<'a>,
    table: &'a Table,
    grouping: Option<&'a Grouping>,
    /// Whether the result has one value for each group, rather than for each row.
    is_per_group: bool,
    uses: Vec<Use>,
    fixed: Vec<Fixed>,
}

impl<'a> Freezer<'a> {
    fn new(
        scope: &Scope<'a>,
        table: &'a Table,
        grouping: Option<&'a Grouping>,
        is_per_group: bool,
    ) -> Self {
        Freezer {
            scope: scope.over(table),
            table,
            grouping,
            is_per_group,
            uses: Vec::new(),
            fixed: Vec::new(),
        }
    }

    fn finish(mut self, expr: &Expr) -> Result<Freezing> {
        let frozen = self.freeze(expr)?;
        Ok(Freezing {
            frozen,
            uses: self.uses,
            fixed: self.fixed,
        })
    }

    fn freeze(&mut self, expr: &Expr) -> Result<Frozen> {
        match &expr.kind {
            ExprKind::Name(name) if self.scope.column(name).at(expr.span)?.is_some() => {
                Ok(self.read(name))
            }
            ExprKind::Group(inner) => self.freeze(inner),
            ExprKind::Prefix(op, operand) => Ok(Frozen::Prefix(*op, self.freeze(operand)?.into())),
            ExprKind::Chain(_, rest)
                if matches!(rest[0].0, Op::In | Op::NotIn) && self.varies_by_group(&rest[0].1) =>
            {
                self.whole(expr)
            }
            ExprKind::Chain(first, rest) if !matches!(rest[0].0, Op::Colon | Op::Tilde) => {
                self.chain(first, rest)
            }
            ExprKind::Call(name, arguments) => {
                let slots = functions::find(&name.text)
                    .at(name.span)?
                    .arrange(arguments)
                    .at(expr.span)?;
                self.call(expr, &name.text, &slots).at(expr.span)
            }
            _ => self.whole(expr),
        }
    }

    fn read(&mut self, column: &str) -> Frozen {
        self.uses.push(Use {
            column: column.to_string(),
            role: Role::Value,
        });
        Frozen::Column(column.to_string())
    }

    fn chain(&mut self, first: &Expr, rest: &[(Op, Expr)]) -> Result<Frozen> {
        let mut first = self.freeze(first)?;
        let mut links = Vec::new();
        for (op, operand) in rest {
            let is_short_list =
                matches!(&operand.kind, ExprKind::List(items) if items.len() != self.table.rows);
            let is_list = is_short_list || matches!(op, Op::In | Op::NotIn);
            links.push((
                *op,
                if is_list {
                    self.constant(operand)?
                } else {
                    self.freeze(operand)?
                },
            ));
        }
        // An even power of a negative number can't be undone. `abs` changes no value, and shows
        // that it can't.
        if let [(Op::Power, Frozen::Number(power))] = links[..]
            && power % 2.0 == 0.0
            && let Ok(base) = first
                .evaluate(&with_fixed(self.table, &self.fixed))
                .and_then(|base| numbers(&base))
            && base.iter().any(|&value| value < 0.0)
        {
            first = Frozen::call("abs", [first]);
        }
        Ok(Frozen::Chain(first.into(), links))
    }

    fn call(&mut self, expr: &Expr, name: &str, slots: &[Option<&Expr>]) -> Result<Frozen> {
        match (name, slots) {
            ("I", &[Some(inner)]) => self.freeze(inner),
            ("column", &[Some(name)]) => {
                let name = self.scope.evaluate(name)?;
                self.table.column(name.text()?)?;
                Ok(self.read(name.text()?))
            }
            ("scale", &[Some(inner)]) if self.grouping.is_some() => {
                let summary = |function: &str| {
                    let function = Name {
                        text: function.to_string(),
                        span: expr.span,
                    };
                    Expr {
                        kind: ExprKind::Call(
                            function,
                            vec![Argument {
                                name: None,
                                value: inner.clone(),
                            }],
                        ),
                        span: expr.span,
                    }
                };
                let links = vec![
                    (Op::Minus, self.whole(&summary("mean"))?),
                    (Op::Divide, self.whole(&summary("sd"))?),
                ];
                Ok(Frozen::Chain(self.freeze(inner)?.into(), links))
            }
            ("lump", _) if self.grouping.is_some() => self.whole(expr),
            ("cut", &[_, Some(breaks)]) if self.varies_by_group(breaks) => self.whole(expr),
            ("cut", &[Some(inner), Some(breaks)]) => Ok(Frozen::call(
                "cut",
                [self.freeze(inner)?, self.constant(breaks)?],
            )),
            ("scale", &[Some(inner)]) => {
                let (centre, spread) = functions::centre_and_spread(&self.scope.evaluate(inner)?)?;
                self.uses.extend(self.scope.uses(inner));
                let links = vec![
                    (Op::Minus, Frozen::Number(centre)),
                    (Op::Divide, Frozen::Number(spread)),
                ];
                Ok(Frozen::Chain(self.freeze(inner)?.into(), links))
            }
            ("lump", &[Some(inner), least, other, keep]) => {
                let least = least.map(|least| self.scope.evaluate(least)).transpose()?;
                let keep = match keep {
                    Some(keep) => self.constant(keep)?,
                    None => constant(&functions::kept_levels(
                        &self.scope.evaluate(inner)?,
                        least.as_ref(),
                    )?)?,
                };
                let other = other.map(|other| self.constant(other)).transpose()?;
                Ok(Frozen::Call(
                    "lump".into(),
                    vec![Some(self.freeze(inner)?), None, other, Some(keep)],
                ))
            }
            // New rows may have other levels, so those that are named are checked only here.
            ("factor", &[Some(inner), reference, levels]) if reference.or(levels).is_some() => {
                self.scope.evaluate(expr)?;
                let [reference, levels] = [reference, levels]
                    .map(|slot| slot.map(|slot| self.constant(slot)).transpose());
                Ok(Frozen::Call(
                    "factor".into(),
                    vec![Some(self.freeze(inner)?), reference?, levels?],
                ))
            }
            _ if ROW_BY_ROW.contains(&name) || (EXTREMES.contains(&name) && slots.len() > 1) => {
                let arguments = slots
                    .iter()
                    .map(|slot| slot.map(|argument| self.freeze(argument)).transpose());
                Ok(Frozen::Call(name.into(), arguments.collect::<Result<_>>()?))
            }
            _ => self.whole(expr),
        }
    }

    fn constant(&mut self, expr: &Expr) -> Result<Frozen> {
        self.uses.extend(self.scope.uses(expr));
        constant(&self.scope.evaluate(expr)?).at(expr.span)
    }

    /// What isn't worked out row by row: a summary, a variable, or a column that depends on the
    /// rows' order.
    fn whole(&mut self, expr: &Expr) -> Result<Frozen> {
        let uses = self.scope.uses(expr);
        self.uses.extend(uses.iter().cloned());
        let Some(grouping) = self.grouping.filter(|_| self.varies_by_group(expr)) else {
            return match self.scope.evaluate(expr)? {
                Value::Column(one) if one.len() == 1 && self.table.rows != 1 => {
                    constant(&Value::cell(&one, 0))
                }
                value if value.is_single() => constant(&value),
                value => self.fix_rows(
                    expr,
                    stretched(&value, self.table.rows).at(expr.span)?,
                    uses,
                ),
            };
        };
        let keys = grouping.keys.columns.keys().map(|key| Use {
            column: key.clone(),
            role: Role::Key,
        });
        self.uses.extend(keys);
        let columns: Vec<&str> = uses.iter().map(|used| used.column.as_str()).collect();
        match grouping
            .evaluate(expr, &columns, &self.scope, self.table)
            .at(expr.span)?
        {
            Within::PerRow(column) => self.fix_rows(expr, column, uses),
            Within::PerGroup(column) if self.is_per_group => Ok(self.fix(expr, column, uses)),
            Within::PerGroup(column) => {
                let mut arguments = vec![constant(&column.into())?];
                for (name, key) in grouping.keys.columns.iter() {
                    arguments
                        .extend([Frozen::Column(name.clone()), constant(&key.clone().into())?]);
                }
                Ok(Frozen::call(Frozen::BY_GROUP, arguments))
            }
        }
    }

    fn fix_rows(&mut self, expr: &Expr, column: Column, uses: Vec<Use>) -> Result<Frozen> {
        if self.is_per_group {
            return Err(needs_summary(&format!("{expr:#}")).at(expr.span));
        }
        Ok(self.fix(expr, column, uses))
    }

    fn fix(&mut self, expr: &Expr, column: Column, uses: Vec<Use>) -> Frozen {
        self.fixed.push(Fixed {
            name: expr.to_string(),
            column,
            uses,
        });
        Frozen::Column(expr.to_string())
    }

    /// Whether there are groups, and the expression depends on their rows. What is in braces is
    /// about the whole table.
    fn varies_by_group(&self, expr: &Expr) -> bool {
        match &expr.kind {
            _ if self.grouping.is_none() => false,
            ExprKind::Hole(_) | ExprKind::Text(_) | ExprKind::Field(..) => false,
            ExprKind::Name(name) => matches!(self.scope.column(name), Ok(Some(_))),
            ExprKind::Call(name, arguments) => {
                ["row", "count", "column"].contains(&name.text.as_str())
                    || arguments.iter().any(|argument| {
                        matches!(argument.value.kind, ExprKind::Field(..))
                            || self.varies_by_group(&argument.value)
                    })
            }
            _ => expr
                .children()
                .into_iter()
                .any(|child| self.varies_by_group(child)),
        }
    }
}

/// For what has a value in each row, where one for each group is wanted.
pub fn needs_summary(code: &str) -> Diagnostic {
    error!(row_values_in_summary, code)
}

fn constant(value: &Value) -> Result<Frozen> {
    Ok(match value {
        _ if value.is_missing() => Frozen::Missing,
        Value::Number(number) => Frozen::Number(*number),
        Value::Bool(truth) => Frozen::Bool(*truth),
        Value::Text(text) => Frozen::Text(text.clone()),
        Value::Column(_) => {
            Frozen::List(value.items().iter().map(constant).collect::<Result<_>>()?)
        }
        _ => bail!(expected_value_found, found = value.described()),
    })
}

impl Frozen {
    /// One value for each row. An undefined result stays in the column, for the caller to report.
    pub fn column(&self, table: &Table) -> Result<Column> {
        stretched(&self.evaluate(table)?, table.rows)
    }

    pub fn evaluate(&self, table: &Table) -> Result<Value> {
        match self {
            Frozen::Column(name) => table.column(name).cloned().map(Value::Column),
            Frozen::Number(number) => Ok(Value::Number(*number)),
            Frozen::Text(text) => Ok(text.into()),
            Frozen::Bool(truth) => Ok(Value::Bool(*truth)),
            Frozen::Missing => Ok(MISSING),
            Frozen::List(items) => items
                .iter()
                .map(|item| item.evaluate(table))
                .collect::<Result<Vec<_>>>()
                .map(Value::list),
            Frozen::Prefix(op, operand) => operators::prefix(*op, &operand.evaluate(table)?),
            Frozen::Chain(first, rest) => rest
                .iter()
                .try_fold(first.evaluate(table)?, |left, (op, right)| {
                    operators::binary(*op, &left, &right.evaluate(table)?)
                }),
            Frozen::Call(name, arguments) => {
                let values = arguments.iter().map(|slot| {
                    slot.as_ref()
                        .map(|argument| argument.evaluate(table))
                        .transpose()
                });
                call(name, values.collect::<Result<_>>()?, table)
            }
        }
    }
}

fn call(name: &str, values: Vec<Option<Value>>, table: &Table) -> Result<Value> {
    match (name, values.as_slice()) {
        ("factor", [Some(value), reference, levels @ ..]) => texts::led_by(
            value,
            reference.as_ref(),
            levels.first().and_then(Option::as_ref),
        ),
        (Frozen::IMPUTE, [Some(value), Some(filler)]) => sequences::impute(value, filler),
        (Frozen::BY_GROUP, _) => {
            let columns = values
                .iter()
                .flatten()
                .map(Value::column)
                .collect::<Result<Vec<_>>>()?;
            let Some((summaries, keys)) = columns.split_first() else {
                bail!(cannot_part_model, name)
            };
            let pairs = keys.chunks_exact(2).map(|pair| (&pair[0], &pair[1]));
            let is_whole = pairs
                .clone()
                .all(|(rows, groups)| rows.len() == table.rows && groups.len() == summaries.len());
            match is_whole
                .then(|| matching::find(pairs, MissingKeys::MatchEachOther))
                .flatten()
            {
                Some(matches) => Ok(summaries.take_or_missing(&matches.left).into()),
                None => bail!(cannot_part_model, name),
            }
        }
        _ if ROW_BY_ROW.contains(&name) || EXTREMES.contains(&name) => {
            let names = Names::default();
            let scope = Scope {
                names: &names,
                table: Some(table),
                over_rows: true,
                folder: Path::new(""),
                digits: 4,
            };
            functions::find(name)?.call(values, &scope)
        }
        _ => bail!(cannot_part_model, name),
    }
}
