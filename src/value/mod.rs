//! The values of the language, and their fields.

mod json;

use std::any::Any;
use std::sync::Arc;

use indexmap::IndexMap;

pub use json::serialize_number;

use crate::diagnostic::{Diagnostic, Result, bail};
use crate::document::{Document, Style};
use crate::message::{Message, msg};
use crate::table::{Column, Table, Text};

/// A missing value is a NaN `Number`.
#[derive(Clone)]
pub enum Value {
    Number(f64),
    Bool(bool),
    Text(String),
    /// Values of one type.
    Column(Column),
    /// Values of any types.
    List(Arc<Vec<Value>>),
    Record(Arc<IndexMap<String, Value>>),
    Table(Arc<Table>),
    Object(Arc<dyn Object>),
}

pub const MISSING: Value = Value::Number(f64::NAN);
pub(crate) static MISSING_VALUE: Value = MISSING;

/// A verb's result.
pub trait Object: Any + Send + Sync {
    fn kind(&self) -> &'static str;
    /// What `$` and JSON give.
    fn fields(&self) -> Vec<Field<'_>>;
    fn document(&self, style: &Style) -> Result<Document>;

    /// What `save` writes, if that is not the chief table of its document.
    fn table(&self) -> Option<Table> {
        None
    }

    /// For a field with a value for each row of a table: which table.
    fn rows_of(&self, _field: &str) -> Option<FittedRows<'_>> {
        None
    }
}

/// The table that a model was fitted on, and the columns of its response.
pub struct FittedRows<'a> {
    pub table: &'a Table,
    pub response: Vec<&'a str>,
}

/// Worked out only when it is asked for.
pub struct Field<'a> {
    pub name: &'static str,
    pub get: Box<dyn Fn() -> Result<Value> + 'a>,
}

/// `fields! { "n" => self.n, … }`. An expression may use `?`.
macro_rules! fields {
    ($($name:literal => $value:expr),* $(,)?) => {
        vec![$($crate::value::Field {
            name: $name,
            get: Box::new(move || Ok($crate::value::Value::from($value))),
        }),*]
    };
}

/// `record! { "f" => 1.0, … }`
macro_rules! record {
    ($($name:literal => $value:expr),* $(,)?) => {
        $crate::value::Value::record([$(($name, $crate::value::Value::from($value))),*])
    };
}

pub(crate) use {fields, record};

impl Value {
    pub fn record<S: ToString, V: Into<Value>>(entries: impl IntoIterator<Item = (S, V)>) -> Value {
        Value::Record(Arc::new(
            entries
                .into_iter()
                .map(|(name, value)| (name.to_string(), value.into()))
                .collect(),
        ))
    }

    /// A column if the items are single values of one type, else a list.
    pub fn list<V: Into<Value>>(items: impl IntoIterator<Item = V>) -> Value {
        let items: Vec<Value> = items.into_iter().map(Into::into).collect();
        let all = |is_of_type: fn(&Value) -> bool| {
            items
                .iter()
                .all(|item| is_of_type(item) || item.is_missing())
        };
        let numbers = || {
            Arc::new(
                items
                    .iter()
                    .map(|item| item.as_number().unwrap_or(f64::NAN))
                    .collect(),
            )
        };
        match () {
            _ if all(|item| matches!(item, Value::Number(_))) => {
                Value::Column(Column::Numbers(numbers()))
            }
            _ if all(|item| matches!(item, Value::Bool(_))) => {
                Value::Column(Column::Logical(numbers()))
            }
            _ if all(|item| matches!(item, Value::Text(_))) => {
                Value::Column(Column::Text(Text::new(items.iter().map(Value::as_text))))
            }
            _ => Value::List(Arc::new(items)),
        }
    }

    pub fn object(object: impl Object) -> Value {
        Value::Object(Arc::new(object))
    }

    pub fn cell(column: &Column, row: usize) -> Value {
        match column {
            Column::Numbers(values) | Column::Flawed(values, _) => Value::Number(values[row]),
            Column::Logical(values) if values[row].is_nan() => Value::Number(values[row]),
            Column::Logical(values) => Value::Bool(values[row] != 0.0),
            Column::Text(text) | Column::Dates(text) => text.get(row).map_or(MISSING, Value::from),
        }
    }

    /// With its article, for messages.
    pub fn described(&self) -> Message {
        match self {
            Value::Number(number) if number.is_nan() => msg!(value_is_missing),
            Value::Number(_) => msg!(value_is_number),
            Value::Bool(_) => msg!(value_is_truth),
            Value::Text(_) => msg!(value_is_text),
            Value::Column(column) => msg!(value_is_column, kind = column.type_in_words()),
            Value::List(_) => msg!(value_is_list),
            Value::Record(_) => msg!(value_is_record),
            Value::Table(_) => msg!(value_is_table),
            Value::Object(object) if object.kind() == "model" => msg!(value_is_model),
            Value::Object(object) => msg!(value_is_result, kind = object.kind()),
        }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Value::Number(number) if number.is_nan())
    }

    /// Whether it is one number, truth value or text.
    pub fn is_single(&self) -> bool {
        matches!(self, Value::Number(_) | Value::Bool(_) | Value::Text(_))
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Number(number) => Some(number),
            Value::Bool(truth) => Some(f64::from(u8::from(truth))),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// The verb's result that it holds, if that is a `T`.
    pub fn downcast<T: Object>(&self) -> Option<Arc<T>> {
        let Value::Object(object) = self else {
            return None;
        };
        (object.clone() as Arc<dyn Any + Send + Sync>)
            .downcast()
            .ok()
    }

    /// A finite number, or an error.
    pub fn number(&self) -> Result<f64> {
        match *self {
            Value::Number(number) if number.is_finite() => Ok(number),
            Value::Number(number) if number.is_infinite() => bail!(expected_finite_number),
            _ => bail!(expected_number_found, found = self.described()),
        }
    }

    /// A whole number from `least` to `most`.
    pub fn count(&self, least: usize, most: usize) -> Result<usize> {
        use crate::message::grouped;
        match self.number()? {
            number if number > most as f64 => {
                bail!(
                    past_limit,
                    number = crate::syntax::number_text(number),
                    most = grouped(most)
                )
            }
            number if number.fract() == 0.0 && number >= least as f64 => Ok(number as usize),
            number => {
                bail!(
                    expected_whole_number_least,
                    least,
                    number = crate::syntax::number_text(number)
                )
            }
        }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| {
            Diagnostic::new(msg!(expected_text_quotes_found, found = self.described()))
        })
    }

    pub fn truth(&self) -> Result<bool> {
        match *self {
            Value::Bool(truth) => Ok(truth),
            _ => bail!(expected_truth_value, found = self.described()),
        }
    }

    /// A single value becomes a column of one.
    pub fn column(&self) -> Result<Column> {
        match self {
            Value::Number(number) => Ok(vec![*number].into()),
            Value::Bool(truth) => Ok(Column::Logical(Arc::new(vec![f64::from(u8::from(*truth))]))),
            Value::Text(text) => Ok(Column::Text(Text::new([Some(text)]))),
            Value::Column(column) => Ok(column.clone()),
            Value::Record(record)
                if let Value::Column(column) = Value::list(record.values().cloned()) =>
            {
                Ok(column)
            }
            _ => bail!(expected_value_column_values, found = self.described()),
        }
    }

    /// What a loop runs over. A single value is a list of one.
    pub fn items(&self) -> Vec<Value> {
        match self {
            Value::Column(column) => (0..column.len())
                .map(|row| Value::cell(column, row))
                .collect(),
            Value::List(items) => items.to_vec(),
            Value::Record(record) => record.values().cloned().collect(),
            single => vec![single.clone()],
        }
    }

    pub fn field_names(&self) -> Vec<String> {
        match self {
            Value::Record(record) => record.keys().cloned().collect(),
            Value::Table(table) => table.columns.keys().cloned().collect(),
            Value::Object(object) => object
                .fields()
                .iter()
                .map(|field| field.name.to_string())
                .collect(),
            Value::List(items) => items.first().map(Value::field_names).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// `value$name`. On a list, the field of each item.
    pub fn field(&self, name: &str) -> Result<Value> {
        let found = match self {
            Value::Record(record) => record.get(name).cloned(),
            Value::Table(table) => Some(match name {
                _ if table.columns.contains_key(name) => Value::Column(table.column(name)?.clone()),
                "rows" => self.clone(),
                "n" => table.rows.into(),
                "columns" => Value::list(table.columns.keys()),
                "notes" => Value::list(table.notes.iter()),
                _ => return Err(table.unknown_column(name)),
            }),
            Value::Object(object) if name == "kind" => Some(object.kind().into()),
            Value::Object(object) => object
                .fields()
                .iter()
                .find(|field| field.name == name)
                .map(|field| (field.get)())
                .transpose()?,
            Value::List(items) => Some(Value::list(
                items
                    .iter()
                    .map(|item| item.field(name))
                    .collect::<Result<Vec<_>>>()?,
            )),
            Value::Column(column) if column.is_empty() => Some(self.clone()),
            _ => bail!(value_has_no_fields, found = self.described()),
        };
        found.ok_or_else(|| Diagnostic::unknown(msg!(noun_field), name, self.field_names()))
    }

    /// As it reads in a sentence. Results and tables have documents instead.
    pub fn inline(&self, style: &Style) -> String {
        const MOST_ITEMS: usize = 200;
        let join = |count: usize, item: &dyn Fn(usize) -> String| {
            let shown: Vec<String> = (0..count.min(MOST_ITEMS)).map(item).collect();
            match count > MOST_ITEMS {
                true => msg!(values_cut_short, shown = shown.join(", "), count).to_string(),
                false => shown.join(", "),
            }
        };
        match self {
            Value::Number(number) => style.datum(*number).text,
            Value::Bool(truth) => truth.to_string(),
            Value::Text(text) => text.clone(),
            Value::Column(column) => {
                join(column.len(), &|row| Value::cell(column, row).inline(style))
            }
            Value::List(items) => join(items.len(), &|at| match &items[at] {
                single if single.is_single() => single.inline(style),
                nested => format!("[{}]", nested.inline(style)),
            }),
            Value::Record(record) => join(record.len(), &|at| {
                format!("{} = {}", record.keys()[at], record[at].inline(style))
            }),
            Value::Table(_) | Value::Object(_) => self.described().to_string(),
        }
    }
}

macro_rules! convert {
    ($($from:ty => |$value:ident| $into:expr),* $(,)?) => {
        $(impl From<$from> for Value {
            fn from($value: $from) -> Value {
                $into
            }
        })*
    };
}

convert! {
    f64 => |number| Value::Number(number),
    usize => |count| Value::Number(count as f64),
    bool => |truth| Value::Bool(truth),
    &str => |text| Value::Text(text.to_string()),
    &String => |text| Value::Text(text.clone()),
    String => |text| Value::Text(text),
    Message => |message| Value::Text(message.to_string()),
    &Message => |message| Value::Text(message.to_string()),
    Column => |column| Value::Column(column),
    Vec<f64> => |numbers| Value::Column(numbers.into()),
    Table => |table| Value::Table(Arc::new(table)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(MISSING, Into::into)
    }
}
