//! Values as JSON.

use serde::ser::{Error, Serialize, SerializeMap, Serializer};

use super::Value;
use crate::diagnostic::Result;
use crate::table::Table;

/// These hold a value for each row, and are given only through `$`.
const NOT_IN_JSON: [&str; 2] = ["fitted", "residuals"];

/// A number in JSON: `null` if it is missing, and text if it is infinite.
pub fn serialize_number<S: Serializer>(
    number: &f64,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    match *number {
        f64::INFINITY => serializer.serialize_str("Infinity"),
        f64::NEG_INFINITY => serializer.serialize_str("-Infinity"),
        whole if whole.abs() < 9e15 && whole as i64 as f64 == whole => {
            serializer.serialize_i64(whole as i64)
        }
        other => serializer.serialize_f64(other),
    }
}

struct Row<'a> {
    table: &'a Table,
    row: usize,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.table
                .columns
                .iter()
                .map(|(name, column)| (name, Value::cell(column, self.row))),
        )
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Value::Number(number) => serialize_number(number, serializer),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::Text(text) => serializer.serialize_str(text),
            Value::Column(column) => {
                serializer.collect_seq((0..column.len()).map(|row| Value::cell(column, row)))
            }
            Value::List(items) => serializer.collect_seq(items.iter()),
            Value::Record(record) => serializer.collect_map(record.iter()),
            Value::Table(table) => {
                serializer.collect_seq((0..table.rows).map(|row| Row { table, row }))
            }
            Value::Object(object) => {
                // All are worked out first, so that a failure leaves no half of a line.
                let fields = object
                    .fields()
                    .into_iter()
                    .filter(|field| !NOT_IN_JSON.contains(&field.name));
                let values = fields
                    .map(|field| Ok((field.name, (field.get)()?)))
                    .collect::<Result<Vec<_>>>()
                    .map_err(S::Error::custom)?;
                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry("kind", object.kind())?;
                values
                    .iter()
                    .try_for_each(|(name, value)| map.serialize_entry(name, value))?;
                map.end()
            }
        }
    }
}
