//! Expressions over single values and whole columns.

mod elementwise;
pub mod frozen;
pub mod functions;
pub mod grouped;
mod operators;
mod sequences;
pub mod slope;
mod texts;
mod uses;
mod windows;

use std::path::Path;

pub use elementwise::{is_undefined, numbers, truths};

use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::document::Style;
use crate::message::{Noun, counted, msg};
use crate::named::NamedList;
use crate::syntax::{Expr, ExprKind, Op, Piece};
use crate::table::history::Use;
use crate::table::{Column, Table};
use crate::value::{MISSING, Value};

/// What a script's name stands for.
#[derive(Clone)]
pub struct Binding {
    pub value: Value,
    /// Made by `let`, `param` or a loop, rather than by `as`.
    pub is_variable: bool,
    /// The columns that a variable was worked out from.
    pub uses: Vec<Use>,
}

pub type Names = NamedList<Binding>;

/// What names can mean.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub names: &'a Names,
    pub table: Option<&'a Table>,
    /// Whether the expression is about the table's rows. Elsewhere a name is a column only if it is
    /// nothing else.
    pub over_rows: bool,
    /// What relative paths start from.
    pub folder: &'a Path,
    pub digits: usize,
}

impl<'a> Scope<'a> {
    /// The scope of an expression about this table's rows.
    pub fn over(self, table: &'a Table) -> Scope<'a> {
        Scope {
            table: Some(table),
            over_rows: true,
            ..self
        }
    }

    fn outside_rows(self) -> Scope<'a> {
        Scope {
            over_rows: false,
            ..self
        }
    }

    /// The column that `name` means here, if it means one.
    pub fn column(&self, name: &str) -> Result<Option<&'a Column>> {
        let Some(table) = self.table.filter(|table| table.columns.contains_key(name)) else {
            return Ok(None);
        };
        match self.names.get(name) {
            Some(_) if !self.over_rows => Ok(None),
            Some(Binding {
                is_variable: true, ..
            }) => bail!(both_column_variable, name),
            _ => table.column(name).map(Some),
        }
    }

    fn lookup(&self, name: &str) -> Result<Value> {
        match (self.column(name)?, self.names.get(name), self.table) {
            (Some(column), ..) => Ok(Value::Column(column.clone())),
            (None, Some(binding), _) => Ok(binding.value.clone()),
            _ if name == "pi" => Ok(std::f64::consts::PI.into()),
            _ if name == "Inf" => Ok(f64::INFINITY.into()),
            (.., Some(table))
                if self.over_rows
                    && crate::diagnostic::nearest(name, &Vec::from_iter(self.names.keys()))
                        .is_none() =>
            {
                let is_level = |column: &Column| match column {
                    Column::Text(text) => text.levels.iter().any(|level| level == name),
                    _ => false,
                };
                Err(match table.columns.values().any(is_level) {
                    true => error!(no_column, name),
                    false => table.unknown_column(name),
                })
            }
            (.., table) => {
                let columns = table.into_iter().flat_map(|table| table.columns.keys());
                Err(Diagnostic::unknown(
                    msg!(noun_name),
                    name,
                    self.names.keys().chain(columns),
                ))
            }
        }
    }

    /// The value of an expression. An undefined result, such as `log(-1)`, is an error.
    pub fn evaluate(&self, expr: &Expr) -> Result<Value> {
        let value = self.eval(expr)?;
        self.check_defined(expr, &value).map(|()| value)
    }

    /// An error if some part of `value`, which `expr` gave, is undefined.
    pub fn check_defined(&self, expr: &Expr, value: &Value) -> Result<()> {
        let name = || expr.to_string();
        let error = match value {
            Value::Number(number) if is_undefined(*number) => {
                error!(undefined_value, name = name())
            }
            Value::Column(Column::Numbers(values) | Column::Logical(values))
                if let Some(at) = values.iter().position(|&value| is_undefined(value)) =>
            {
                match self.table.filter(|table| table.rows == values.len()) {
                    Some(table) => not_finite(&name(), values[at], table, at),
                    None => error!(undefined_for_item, name = name(), item = at + 1),
                }
            }
            _ => return Ok(()),
        };
        Err(error.at(expr.span))
    }

    /// One value for each row of the table.
    pub fn evaluate_column(&self, expr: &Expr) -> Result<Column> {
        stretched(
            &self.evaluate(expr)?,
            self.table.map_or(0, |table| table.rows),
        )
        .at(expr.span)
    }

    /// Text with its holes filled; `escape` is applied to what goes into them.
    pub fn interpolate(&self, pieces: &[Piece], escape: impl Fn(&str) -> String) -> Result<String> {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => Ok(text.clone()),
            Piece::Hole(expr) => Ok(escape(
                &self
                    .outside_rows()
                    .evaluate(expr)?
                    .inline(&Style::terminal(self.digits)),
            )),
        };
        let text = pieces.iter().map(piece).collect::<Result<String>>()?;
        if text.len() > crate::limits::TEXT_BYTES {
            bail!(
                text_longer_limit_mb,
                limit = crate::limits::TEXT_BYTES / 1_000_000
            );
        }
        Ok(text)
    }

    fn eval(&self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Number(number) => Ok(Value::Number(*number)),
            ExprKind::Bool(truth) => Ok(Value::Bool(*truth)),
            ExprKind::Missing => Ok(MISSING),
            ExprKind::Text(pieces) => self.interpolate(pieces, str::to_string).map(Value::Text),
            ExprKind::RawText(text) => Ok(text.into()),
            ExprKind::Name(name) => self.lookup(name),
            ExprKind::Dot => Err(error!(dot_outside_formula)),
            ExprKind::Hole(inner) => self.outside_rows().eval(inner),
            ExprKind::Group(inner) => self.eval(inner),
            ExprKind::List(items) => items
                .iter()
                .map(|item| self.eval(item))
                .collect::<Result<Vec<_>>>()
                .and_then(sequences::list),
            ExprKind::Call(name, arguments) => {
                let function = functions::find(&name.text).at(name.span)?;
                let argument = |(slot, argument): (usize, Option<&Expr>)| match self
                    .table
                    .filter(|_| function.is_key(slot))
                {
                    Some(table) => argument
                        .map(|expr| {
                            Scope {
                                table: Some(&table.without_fills()),
                                ..*self
                            }
                            .eval(expr)
                        })
                        .transpose(),
                    None => argument.map(|expr| self.eval(expr)).transpose(),
                };
                let values = function
                    .arrange(arguments)?
                    .into_iter()
                    .enumerate()
                    .map(argument);
                function.call(values.collect::<Result<_>>()?, self)
            }
            ExprKind::Field(target, name) => self
                .field(&self.outside_rows().eval(target)?, &name.text)
                .at(name.span),
            ExprKind::Index(target, index) => {
                sequences::index(&self.eval(target)?, &self.eval(index)?).at(index.span)
            }
            ExprKind::Prefix(op, operand) => operators::prefix(*op, &self.eval(operand)?),
            ExprKind::Chain(_, rest) if rest[0].0 == Op::Tilde => {
                Err(error!(formula_needs_verb, expr = format!("{expr:#}")))
            }
            ExprKind::Chain(first, rest) => self.eval(first).and_then(|first| {
                rest.iter()
                    .try_fold(first, |left, (op, right)| match (op, &left) {
                        (Op::And, Value::Bool(false)) | (Op::Or, Value::Bool(true))
                            if !self.over_rows =>
                        {
                            Ok(left)
                        }
                        _ => self.binary(*op, &left, &self.eval(right)?),
                    })
            }),
        }
        .at(expr.span)
    }

    /// A model's values for its rows follow those rows, though the table has been filtered or
    /// sorted since.
    fn field(&self, target: &Value, name: &str) -> Result<Value> {
        let value = target.field(name)?;
        if let (Value::Object(result), Some(table), true) = (target, self.table, self.over_rows)
            && let Some(fitted) = result.rows_of(name)
        {
            let Some(places) = table.places_in(fitted.table) else {
                bail!(model_fitted_another_table, name);
            };
            let values = numbers(&value)?;
            return Ok(Value::Column(
                places
                    .iter()
                    .map(|place| place.map_or(f64::NAN, |at| values[at as usize]))
                    .collect(),
            ));
        }
        Ok(value)
    }

    fn binary(&self, op: Op, left: &Value, right: &Value) -> Result<Value> {
        let is_arithmetic = matches!(
            op,
            Op::Plus | Op::Minus | Op::Times | Op::Divide | Op::Remainder | Op::Power
        );
        let has_no_rows = self.over_rows && self.table.is_some_and(|table| table.rows == 0);
        if is_arithmetic
            && !has_no_rows
            && (sequences::len(left) == 0) != (sequences::len(right) == 0)
        {
            bail!(arithmetic_empty_list_would);
        }
        operators::binary(op, left, right)
    }

    /// Refuses a variable that holds a column's name where that column's values were probably
    /// meant.
    pub fn check_named_columns(&self, expr: &Expr) -> Result<()> {
        let is_variable = |name: &str| {
            self.names
                .get(name)
                .is_some_and(|binding| binding.is_variable)
        };
        let variable = match &expr.kind {
            ExprKind::Hole(inner) => inner,
            ExprKind::Name(name) if is_variable(name) => expr,
            ExprKind::Text(_) | ExprKind::Field(..) => return Ok(()),
            ExprKind::Index(target, _) if target.as_name().is_some_and(is_variable) => expr,
            ExprKind::Index(target, _) => return self.check_named_columns(target),
            ExprKind::Call(function, _) if function.text == "column" => return Ok(()),
            ExprKind::Chain(_, rest)
                if matches!(rest[0].0, Op::Equal | Op::NotEqual | Op::In | Op::NotIn) =>
            {
                let is_value = |side: &Expr| {
                    matches!(
                        side.bare().kind,
                        ExprKind::Hole(_) | ExprKind::Name(_) | ExprKind::List(_)
                    )
                };
                return expr
                    .children()
                    .into_iter()
                    .filter(|side| !is_value(side))
                    .try_for_each(|side| self.check_named_columns(side));
            }
            _ => {
                return expr
                    .children()
                    .into_iter()
                    .try_for_each(|child| self.check_named_columns(child));
            }
        };
        match self.outside_rows().eval(variable) {
            Ok(Value::Text(text))
                if self
                    .table
                    .is_some_and(|table| table.columns.contains_key(&text)) =>
            {
                Err(error!(
                    text_not_column_name,
                    expr = format!("{expr:#}"),
                    text,
                    variable = format!("{variable:#}")
                )
                .at(expr.span))
            }
            _ => Ok(()),
        }
    }
}

/// The error for an infinite or undefined value in a table: "`log(x)` is infinite in row 3".
pub fn not_finite(name: &str, value: f64, table: &Table, row: usize) -> Diagnostic {
    let row = table.row_name(row);
    let error = match value.is_nan() {
        true => error!(undefined_in_row, name, row),
        false => error!(infinite_in_row, name, row),
    };
    error.hint(msg!(leave_such_rows_out))
}

/// A column of `rows` values; a single value is repeated.
pub fn stretched(value: &Value, rows: usize) -> Result<Column> {
    match value.column()? {
        column if column.len() == rows => Ok(column),
        column if column.len() == 1 => Ok(column.take(&vec![0; rows])),
        column => bail!(
            wrong_length_for_table,
            values = counted(column.len(), Noun::Value),
            rows = counted(rows, Noun::Row)
        ),
    }
}
