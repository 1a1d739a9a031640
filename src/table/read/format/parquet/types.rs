//! What a column's stored values mean.

use chrono::DateTime;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, FixedLenByteArrayType, FloatType, Int32Type, Int64Type,
    Int96, Int96Type,
};
use parquet::schema::types::ColumnDescriptor;

use super::pages::Stored;
use crate::diagnostic::Result;
use crate::table::read::format::cells::{self, Distinct};
use crate::table::read::format::variable::{Change, Variable};
use crate::table::{Column, Text};

/// Past this, a double can't tell neighbouring integers apart.
const EXACT_INTEGERS: u128 = 1 << 53;
/// The powers of ten that a double holds exactly.
const EXACT_SCALES: i32 = 22;
const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 86_400 * SECOND;
const JULIAN_DAY_OF_1970: i128 = 2_440_588;

/// What an integer counts. Units of time are in nanoseconds.
#[derive(Clone, Copy)]
enum Count {
    Decimal { scale: i32 },
    Since1970 { unit: i128, is_utc: bool },
    Clock { unit: i128 },
}

impl Count {
    /// Older files have only the converted type.
    fn of(column: &ColumnDescriptor) -> Self {
        let nanoseconds = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000_000,
            TimeUnit::MICROS => 1000,
            TimeUnit::NANOS => 1,
        };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(time)), _) => Count::Since1970 {
                unit: nanoseconds(&time.unit),
                is_utc: time.is_adjusted_to_u_t_c,
            },
            (Some(LogicalType::Time(time)), _) => Count::Clock {
                unit: nanoseconds(&time.unit),
            },
            (_, ConvertedType::DATE) => Count::Since1970 {
                unit: DAY,
                is_utc: false,
            },
            (_, ConvertedType::TIMESTAMP_MILLIS) => Count::Since1970 {
                unit: 1_000_000,
                is_utc: true,
            },
            (_, ConvertedType::TIMESTAMP_MICROS) => Count::Since1970 {
                unit: 1000,
                is_utc: true,
            },
            (_, ConvertedType::TIME_MILLIS) => Count::Clock { unit: 1_000_000 },
            (_, ConvertedType::TIME_MICROS) => Count::Clock { unit: 1000 },
            (_, ConvertedType::DECIMAL) => Count::Decimal {
                scale: column.type_scale(),
            },
            _ if column.physical_type() == Type::INT96 => Count::Since1970 {
                unit: 1,
                is_utc: false,
            },
            _ => Count::Decimal { scale: 0 },
        }
    }
}

/// `None` for a column of bytes that mean nothing to a table.
pub fn variable(stored: &Stored) -> Result<Option<Variable>> {
    let description = stored.description();
    let named = |column: Column| Variable::new(description.name().to_string(), column);
    let converted = description.converted_type();
    let logical = description.logical_type_ref();
    let is_decimal = converted == ConvertedType::DECIMAL && description.type_precision() <= 38;
    let is_unsigned = matches!(converted, ConvertedType::UINT_32 | ConvertedType::UINT_64);
    Ok(Some(match description.physical_type() {
        Type::DOUBLE => {
            let doubles = stored.doubles()?;
            Variable {
                is_known_finite: doubles.is_finite,
                ..named(doubles.values.into())
            }
        }
        Type::FLOAT => named(
            stored
                .cells::<FloatType, _>(f64::NAN, |&value| value.into())?
                .into(),
        ),
        Type::BOOLEAN => named(Column::Logical(
            stored
                .cells::<BoolType, _>(f64::NAN, |&value| value.into())?
                .into(),
        )),
        Type::INT32 => integers::<Int32Type>(stored, |&it| {
            if is_unsigned {
                (it as u32).into()
            } else {
                it.into()
            }
        })?,
        Type::INT64 => integers::<Int64Type>(stored, |&it| {
            if is_unsigned {
                (it as u64).into()
            } else {
                it.into()
            }
        })?,
        Type::INT96 => integers::<Int96Type>(stored, nanoseconds_since_1970)?,
        Type::BYTE_ARRAY if is_decimal => {
            integers::<ByteArrayType>(stored, |bytes| big_endian(bytes.data()))?
        }
        Type::BYTE_ARRAY if converted != ConvertedType::DECIMAL => {
            let mut distinct = Distinct::new();
            let codes = stored
                .cells::<ByteArrayType, _>(Text::MISSING, |bytes| distinct.code(bytes.data()))?;
            let Ok(text) = distinct.spelt(codes, String::from_utf8) else {
                return Ok(None);
            };
            named(Column::Text(text))
        }
        Type::FIXED_LEN_BYTE_ARRAY if is_decimal => {
            integers::<FixedLenByteArrayType>(stored, |bytes| big_endian(bytes.data()))?
        }
        Type::FIXED_LEN_BYTE_ARRAY if logical == Some(&LogicalType::Uuid) => {
            let text = spelt::<FixedLenByteArrayType>(
                stored,
                |bytes| big_endian(bytes.data()),
                |id| Some(uuid(id)),
            )?;
            return Ok(text.map(Column::Text).map(named));
        }
        Type::FIXED_LEN_BYTE_ARRAY if logical == Some(&LogicalType::Float16) => {
            let widened = |bytes: &[u8]| {
                bytes
                    .try_into()
                    .map_or(f64::NAN, |it| half::f16::from_le_bytes(it).to_f64())
            };
            named(
                stored
                    .cells::<FixedLenByteArrayType, _>(f64::NAN, |bytes| widened(bytes.data()))?
                    .into(),
            )
        }
        _ => return Ok(None),
    }))
}

/// Integers as dates, times or numbers, or as text where a number would lose digits of an id.
fn integers<T: DataType>(
    stored: &Stored,
    integer: impl Fn(&T::T) -> i128 + Copy,
) -> Result<Variable> {
    let description = stored.description();
    let mut changes = Vec::new();
    let count = Count::of(&description);
    let special = match count {
        Count::Since1970 { unit, is_utc } => {
            let dates = spelt::<T>(stored, integer, |count| moment(count * unit))?;
            changes.extend(if dates.is_some() {
                is_utc.then_some(Change::Utc)
            } else {
                Some(Change::NotDates)
            });
            dates.map(Column::Dates)
        }
        Count::Clock { unit } => {
            spelt::<T>(stored, integer, |count| Some(cells::clock(count * unit)))?.map(Column::Text)
        }
        Count::Decimal { .. } => None,
    };
    let column = match special {
        Some(column) => column,
        None => {
            let scale = if let Count::Decimal { scale } = count {
                scale
            } else {
                0
            };
            let mut is_exact = true;
            let numbers = stored.cells::<T, _>(f64::NAN, |value| {
                let digits = integer(value);
                is_exact &= digits.unsigned_abs() <= EXACT_INTEGERS;
                decimal(digits, scale)
            })?;
            let ids = if is_exact || scale != 0 {
                None
            } else {
                spelt::<T>(stored, integer, |id| Some(id.to_string()))?
            };
            changes.extend(ids.is_some().then_some(Change::LongIntegers));
            ids.map_or_else(|| numbers.into(), Column::Text)
        }
    };
    Ok(Variable {
        changes,
        is_known_finite: true,
        ..Variable::new(description.name().to_string(), column)
    })
}

/// Each integer as text, unless one has no spelling.
fn spelt<T: DataType>(
    stored: &Stored,
    integer: impl Fn(&T::T) -> i128,
    spell: impl Fn(i128) -> Option<String>,
) -> Result<Option<Text>> {
    let mut distinct = Distinct::new();
    let codes = stored.cells::<T, _>(Text::MISSING, |value| distinct.code(&integer(value)))?;
    Ok(distinct.spelt(codes, |value| spell(value).ok_or(())).ok())
}

/// The double nearest to `digits` × 10^-`scale`.
fn decimal(digits: i128, scale: i32) -> f64 {
    match scale {
        _ if digits.unsigned_abs() > EXACT_INTEGERS || scale > EXACT_SCALES => {
            format!("{digits}e{}", -scale).parse().unwrap_or(f64::NAN)
        }
        0 => digits as i64 as f64,
        _ => digits as i64 as f64 / 10u128.pow(scale as u32) as f64,
    }
}

fn big_endian(bytes: &[u8]) -> i128 {
    let sign = if bytes.first().is_some_and(|&first| first >= 0x80) {
        -1
    } else {
        0
    };
    bytes
        .iter()
        .fold(sign, |number, &byte| number << 8 | i128::from(byte))
}

/// Spark's older timestamps hold the nanoseconds of the day, and then the Julian day.
fn nanoseconds_since_1970(stamp: &Int96) -> i128 {
    let words = stamp.data();
    (i128::from(words[2]) - JULIAN_DAY_OF_1970) * DAY
        + (i128::from(words[1]) << 32)
        + i128::from(words[0])
}

fn moment(nanoseconds: i128) -> Option<String> {
    let seconds = nanoseconds.div_euclid(SECOND).try_into().ok()?;
    cells::iso(
        DateTime::from_timestamp(seconds, nanoseconds.rem_euclid(SECOND) as u32)?.naive_utc(),
    )
}

fn uuid(id: i128) -> String {
    let hex = format!("{id:032x}");
    [
        &hex[..8],
        &hex[8..12],
        &hex[12..16],
        &hex[16..20],
        &hex[20..],
    ]
    .join("-")
}
