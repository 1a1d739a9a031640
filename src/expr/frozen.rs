//! Freezing an expression on the rows at hand, and evaluating it on any rows.

use std::path::Path;

use super::{Names, Scope, functions, numbers, operators, stretched, texts};
use crate::diagnostic::{At, Result, bail};
use crate::syntax::{Expr, ExprKind, Frozen, Op};
use crate::table::history::{Role, Use};
use crate::table::{Column, Table};
use crate::value::{MISSING, Value};

/// Functions whose value in a row depends on that row alone.
const ROW_BY_ROW: [&str; 28] = [
    "log", "log2", "log10", "exp", "sqrt", "abs", "sin", "cos", "floor", "ceiling", "round", "ifelse", "is_na", "fill",
    "lump", "factor", "lower", "year", "month", "days", "pnorm", "qnorm", "pt", "qt", "pf", "qf", "pchisq", "qchisq",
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
        let mut freezer = Freezer { scope: scope.over(table), table, uses: Vec::new(), fixed: Vec::new() };
        let frozen = freezer.freeze(expr)?;
        Ok(Freezing { frozen, uses: freezer.uses, fixed: freezer.fixed })
    }

    /// Its values on the table that it was frozen on.
    pub fn values(&self, table: &Table) -> Result<Column> {
        self.frozen.column(&with_fixed(table, &self.fixed))
    }
}

/// The table with the fixed parts as columns.
pub fn with_fixed<'a>(table: &Table, fixed: impl IntoIterator<Item = &'a Fixed>) -> Table {
    let mut table = table.clone();
    for Fixed { name, column, uses } in fixed {
        if table.columns.insert(name.clone(), column.clone()).is_none() {
            table.history.push(table.history.draft(name, name.clone(), None, uses, false));
        }
    }
    table
}

struct Freezer<'a> {
    scope: Scope<'a>,
    table: &'a Table,
    uses: Vec<Use>,
    fixed: Vec<Fixed>,
}

impl Freezer<'_> {
    fn freeze(&mut self, expr: &Expr) -> Result<Frozen> {
        match &expr.kind {
            ExprKind::Name(name) if self.scope.column(name).at(expr.span)?.is_some() => Ok(self.read(name)),
            ExprKind::Group(inner) => self.freeze(inner),
            ExprKind::Prefix(op, operand) => Ok(Frozen::Prefix(*op, self.freeze(operand)?.into())),
            ExprKind::Chain(first, rest) if !matches!(rest[0].0, Op::Colon | Op::Tilde) => self.chain(first, rest),
            ExprKind::Call(name, arguments) => {
                let slots = functions::find(&name.text).at(name.span)?.arrange(arguments).at(expr.span)?;
                self.call(expr, &name.text, &slots).at(expr.span)
            }
            _ => self.whole(expr),
        }
    }

    fn read(&mut self, column: &str) -> Frozen {
        self.uses.push(Use { column: column.to_string(), role: Role::Value });
        Frozen::Column(column.to_string())
    }

    fn chain(&mut self, first: &Expr, rest: &[(Op, Expr)]) -> Result<Frozen> {
        let mut first = self.freeze(first)?;
        let mut links = Vec::new();
        for (op, operand) in rest {
            let is_list = matches!(op, Op::In | Op::NotIn);
            links.push((*op, if is_list { self.constant(operand)? } else { self.freeze(operand)? }));
        }
        // An even power of a negative number can't be undone. `abs` changes no value, and shows that it can't.
        if let [(Op::Power, Frozen::Number(power))] = links[..]
            && power % 2.0 == 0.0
            && let Ok(base) = first.evaluate(&with_fixed(self.table, &self.fixed)).and_then(|base| numbers(&base))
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
            ("scale", &[Some(inner)]) => {
                let (centre, spread) = functions::centre_and_spread(&self.scope.evaluate(inner)?)?;
                self.uses.extend(self.uses_of(inner, Role::Summary));
                let links = vec![(Op::Minus, Frozen::Number(centre)), (Op::Divide, Frozen::Number(spread))];
                Ok(Frozen::Chain(self.freeze(inner)?.into(), links))
            }
            ("lump", &[Some(inner), least, other, keep]) => {
                let least = least.map(|least| self.scope.evaluate(least)).transpose()?;
                let keep = match keep {
                    Some(keep) => self.constant(keep)?,
                    None => constant(&functions::kept_levels(&self.scope.evaluate(inner)?, least.as_ref())?)?,
                };
                let other = other.map(|other| self.constant(other)).transpose()?;
                Ok(Frozen::Call("lump".into(), vec![Some(self.freeze(inner)?), None, other, Some(keep)]))
            }
            // New rows may lack the reference level, so it is looked for only here.
            ("factor", &[Some(inner), Some(reference)]) => {
                self.scope.evaluate(expr)?;
                Ok(Frozen::call("factor", [self.freeze(inner)?, self.constant(reference)?]))
            }
            _ if ROW_BY_ROW.contains(&name) || (EXTREMES.contains(&name) && slots.len() > 1) => {
                let arguments = slots.iter().map(|slot| slot.map(|argument| self.freeze(argument)).transpose());
                Ok(Frozen::Call(name.into(), arguments.collect::<Result<_>>()?))
            }
            _ => self.whole(expr),
        }
    }

    fn constant(&mut self, expr: &Expr) -> Result<Frozen> {
        self.uses.extend(self.uses_of(expr, Role::Summary));
        constant(&self.scope.evaluate(expr)?).at(expr.span)
    }

    /// What isn't worked out row by row: a summary, a variable, or a column that depends on the rows' order.
    fn whole(&mut self, expr: &Expr) -> Result<Frozen> {
        let uses = self.uses_of(expr, Role::Summary);
        self.uses.extend(uses.iter().cloned());
        match self.scope.evaluate(expr)? {
            Value::Column(one) if one.len() == 1 && self.table.rows != 1 => constant(&Value::cell(&one, 0)),
            value if value.is_single() => constant(&value),
            value => {
                let column = stretched(&value, self.table.rows).at(expr.span)?;
                self.fixed.push(Fixed { name: expr.to_string(), column, uses });
                Ok(Frozen::Column(expr.to_string()))
            }
        }
    }

    fn uses_of(&self, expr: &Expr, role: Role) -> Vec<Use> {
        let used = |column: &str| Use { column: column.to_string(), role };
        match &expr.kind {
            ExprKind::Name(name) => Vec::from_iter(matches!(self.scope.column(name), Ok(Some(_))).then(|| used(name))),
            ExprKind::Call(function, arguments) if function.text == "column" => {
                let names = arguments.iter().filter_map(|argument| self.scope.evaluate(&argument.value).ok());
                names.filter_map(|name| name.as_text().map(used)).collect()
            }
            // Fitted values and residuals carry their model's response.
            ExprKind::Field(target, field) => match self.scope.outside_rows().eval(target) {
                Ok(Value::Object(result)) => {
                    result.rows_of(&field.text).into_iter().flat_map(|rows| rows.response).map(used).collect()
                }
                _ => Vec::new(),
            },
            _ => expr.children().into_iter().flat_map(|child| self.uses_of(child, role)).collect(),
        }
    }
}

fn constant(value: &Value) -> Result<Frozen> {
    Ok(match value {
        _ if value.is_missing() => Frozen::Missing,
        Value::Number(number) => Frozen::Number(*number),
        Value::Bool(truth) => Frozen::Bool(*truth),
        Value::Text(text) => Frozen::Text(text.clone()),
        Value::Column(_) => Frozen::List(value.items().iter().map(constant).collect::<Result<_>>()?),
        _ => bail!("expected a value, found {}", value.described()),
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
            Frozen::List(items) => {
                items.iter().map(|item| item.evaluate(table)).collect::<Result<Vec<_>>>().map(Value::list)
            }
            Frozen::Prefix(op, operand) => operators::prefix(*op, &operand.evaluate(table)?),
            Frozen::Chain(first, rest) => rest.iter().try_fold(first.evaluate(table)?, |left, (op, right)| {
                operators::binary(*op, &left, &right.evaluate(table)?)
            }),
            Frozen::Call(name, arguments) => {
                let values =
                    arguments.iter().map(|slot| slot.as_ref().map(|argument| argument.evaluate(table)).transpose());
                call(name, values.collect::<Result<_>>()?, table)
            }
        }
    }
}

fn call(name: &str, values: Vec<Option<Value>>, table: &Table) -> Result<Value> {
    match (name, values.as_slice()) {
        ("factor", [Some(value), Some(reference)]) => texts::led_by(value, reference),
        _ if ROW_BY_ROW.contains(&name) || EXTREMES.contains(&name) => {
            let names = Names::default();
            let scope = Scope { names: &names, table: Some(table), over_rows: true, folder: Path::new(""), digits: 4 };
            functions::find(name)?.call(values, &scope)
        }
        _ => bail!("`{name}` can't be part of a model"),
    }
}
