//! A table as a Parquet file.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use chrono::{NaiveDateTime, NaiveTime, Timelike};
use indexmap::IndexMap;
use parquet::basic::{Compression, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::data_type::{
    BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type,
};
use parquet::errors::{ParquetError, Result as Written};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::{ColumnPath, Type};
use serde::{Deserialize, Serialize};

use super::{row_blocks, usable_columns};
use crate::diagnostic::Result;
use crate::table::read::moment;
use crate::table::{Column, Table, Text};
use crate::watch;

const GROUP_ROWS: usize = 1 << 18;
/// Where a file's metadata holds its `Extras`, as JSON.
pub(crate) const EXTRAS_KEY: &str = "regfit";

/// What Parquet has no place for, by column. Other programs pass over it.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Extras {
    pub labels: IndexMap<String, String>,
    /// For text whose levels have an order of their own.
    pub levels: IndexMap<String, Vec<String>>,
}

/// A column in the type that the file gives it: the rows' codes, and the stored value of each
/// level.
enum Typed {
    Doubles(Arc<Vec<f64>>),
    Booleans(Arc<Vec<f64>>),
    Strings(Arc<Vec<u32>>, Vec<ByteArray>),
    Days(Arc<Vec<u32>>, Vec<i32>),
    Moments(Arc<Vec<u32>>, Vec<i64>, TimeUnit),
}

impl Typed {
    fn new(column: &Column) -> Self {
        match column {
            Column::Numbers(values) | Column::Flawed(values, _) => Typed::Doubles(values.clone()),
            Column::Logical(values) => Typed::Booleans(values.clone()),
            Column::Dates(text) if let Some(dates) = Self::dates(text) => dates,
            Column::Text(text) | Column::Dates(text) => Typed::Strings(
                text.codes.clone(),
                text.levels
                    .iter()
                    .map(|level| level.as_str().into())
                    .collect(),
            ),
        }
    }

    /// In the coarsest unit that loses nothing.
    fn dates(text: &Text) -> Option<Self> {
        let moments: Vec<NaiveDateTime> = text
            .levels
            .iter()
            .map(|level| moment(level))
            .collect::<Option<_>>()?;
        let codes = text.codes.clone();
        let instants = moments.iter().map(NaiveDateTime::and_utc);
        Some(
            if moments.iter().all(|moment| moment.time() == NaiveTime::MIN) {
                Typed::Days(
                    codes,
                    instants
                        .map(|instant| (instant.timestamp() / 86_400) as i32)
                        .collect(),
                )
            } else if moments.iter().all(|moment| moment.nanosecond() % 1000 == 0) {
                Typed::Moments(
                    codes,
                    instants.map(|instant| instant.timestamp_micros()).collect(),
                    TimeUnit::MICROS,
                )
            } else {
                let counts = instants
                    .map(|instant| instant.timestamp_nanos_opt())
                    .collect::<Option<_>>()?;
                Typed::Moments(codes, counts, TimeUnit::NANOS)
            },
        )
    }

    fn field(&self, name: &str) -> Written<Arc<Type>> {
        let (physical, logical) = match self {
            Typed::Doubles(_) => (Physical::DOUBLE, None),
            Typed::Booleans(_) => (Physical::BOOLEAN, None),
            Typed::Strings(..) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Typed::Days(..) => (Physical::INT32, Some(LogicalType::Date)),
            Typed::Moments(.., unit) => {
                (Physical::INT64, Some(LogicalType::timestamp(false, *unit)))
            }
        };
        let field =
            Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
        field.with_logical_type(logical).build().map(Arc::new)
    }

    fn write(&self, rows: Range<usize>, out: &mut SerializedColumnWriter) -> Written<()> {
        let present = |&value: &f64| (!value.is_nan()).then_some(value);
        match self {
            Typed::Doubles(values) => {
                write_cells::<DoubleType>(values[rows].iter().map(present), out)
            }
            Typed::Booleans(values) => write_cells::<BoolType>(
                values[rows]
                    .iter()
                    .map(|value| Some(present(value)? != 0.0)),
                out,
            ),
            Typed::Strings(codes, levels) => {
                write_coded::<ByteArrayType>(&codes[rows], levels, out)
            }
            Typed::Days(codes, levels) => write_coded::<Int32Type>(&codes[rows], levels, out),
            Typed::Moments(codes, levels, _) => write_coded::<Int64Type>(&codes[rows], levels, out),
        }
    }
}

fn write_coded<T: DataType>(
    codes: &[u32],
    levels: &[T::T],
    out: &mut SerializedColumnWriter,
) -> Written<()> {
    write_cells::<T>(
        codes.iter().map(|&code| levels.get(code as usize).cloned()),
        out,
    )
}

fn write_cells<T: DataType>(
    cells: impl Iterator<Item = Option<T::T>>,
    out: &mut SerializedColumnWriter,
) -> Written<()> {
    let mut is_present = Vec::new();
    let values: Vec<T::T> = cells
        .inspect(|cell| is_present.push(cell.is_some().into()))
        .flatten()
        .collect();
    out.typed::<T>()
        .write_batch(&values, Some(&is_present), None)
        .map(drop)
}

/// A table that can be written as Parquet, with its types, labels and orders of levels.
pub struct Parquet {
    columns: IndexMap<String, Typed>,
    rows: usize,
    extras: Extras,
}

impl Parquet {
    pub fn new(table: &Table) -> Result<Self> {
        let mut extras = Extras::default();
        let mut columns = IndexMap::new();
        for (name, column) in table.columns.keys().zip(usable_columns(table)?) {
            extras.labels.extend(
                table
                    .labels
                    .get(name)
                    .map(|label| (name.clone(), label.clone())),
            );
            if let Column::Text(text) = column
                && text.ordered
            {
                extras.levels.insert(name.clone(), text.levels.to_vec());
            }
            columns.insert(name.clone(), Typed::new(column));
        }
        Ok(Self {
            columns,
            rows: table.rows,
            extras,
        })
    }

    pub fn write_to(&self, out: impl Write + Send) -> io::Result<()> {
        self.stream(out).map_err(|failure| match failure {
            ParquetError::External(cause) => cause
                .downcast()
                .map_or_else(io::Error::other, |cause| *cause),
            other => io::Error::other(other),
        })
    }

    fn stream(&self, out: impl Write + Send) -> Written<()> {
        let fields = self
            .columns
            .iter()
            .map(|(name, column)| column.field(name))
            .collect::<Written<_>>()?;
        let schema = Type::group_type_builder("schema")
            .with_fields(fields)
            .build()?;
        let extras = serde_json::to_string(&self.extras).map_err(io::Error::other)?;
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_key_value_metadata(Some(vec![KeyValue::new(EXTRAS_KEY.to_string(), extras)]));
        // Measurements seldom repeat, so a dictionary of them would only cost time.
        for (name, _) in self
            .columns
            .iter()
            .filter(|(_, column)| matches!(column, Typed::Doubles(_)))
        {
            properties = properties
                .set_column_dictionary_enabled(ColumnPath::new(vec![name.clone()]), false);
        }
        let mut file =
            SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties.build()))?;
        for rows in row_blocks(self.rows, GROUP_ROWS) {
            let mut group = file.next_row_group()?;
            let mut columns = self.columns.values();
            while let Some((mut out, column)) = group.next_column()?.zip(columns.next()) {
                watch::check().map_err(io::Error::other)?;
                column.write(rows.clone(), &mut out)?;
                out.close()?;
            }
            group.close()?;
        }
        file.close().map(drop)
    }
}
