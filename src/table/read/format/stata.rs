//! Stata's .dta files.

use std::io::Cursor;

use chrono::{Days, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use dta::stata::dta::dta_error::DtaError;
use dta::stata::dta::dta_reader::DtaReader;
use dta::stata::dta::long_string_ref::LongStringRef;
use dta::stata::dta::long_string_table::LongStringTable;
use dta::stata::dta::release::Release;
use dta::stata::dta::value::Value;
use dta::stata::dta::value_label_table::ValueLabelTable;
use dta::stata::dta::variable::Variable as Description;
use dta::stata::dta::variable_type::VariableType;
use dta::stata::missing_value::MissingValue;
use dta::stata::stata_double::StataDouble;
use dta::stata::temporal::TemporalKind;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::cells::{self, Distinct};
use super::charset::Charset;
use super::variable::{Change, Variable, assemble};
use super::{damaged, incomplete};
use crate::diagnostic::{Diagnostic, Result};
use crate::table::Column;
use crate::table::read::{Loaded, Options};
use crate::watch;

pub const NAME: &str = "Stata";

/// The library reads text in this encoding, which keeps every byte, since it would refuse a label
/// that Stata cut short.
const CARRIER: &Encoding = WINDOWS_1252;

fn decode(charset: &Charset, carried: &str) -> Result<String> {
    charset.decode(&CARRIER.encode(carried).0)
}

fn fault(cause: DtaError) -> Diagnostic {
    damaged(NAME, cause)
}

/// One variable's cells, gathered row by row. Its type decides which fields fill.
struct Gathered {
    numbers: Vec<f64>,
    /// Cells that are `.a` to `.z`.
    lettered: usize,
    codes: Vec<u32>,
    strings: Distinct<String>,
    long_strings: Distinct<LongStringRef>,
}

impl Gathered {
    fn new() -> Self {
        Self {
            numbers: Vec::new(),
            lettered: 0,
            codes: Vec::new(),
            strings: Distinct::new(),
            long_strings: Distinct::new(),
        }
    }

    fn push(&mut self, value: &Value) {
        let number = match *value {
            Value::Byte(number) => number.into(),
            Value::Int(number) => number.into(),
            Value::Long(number) => number.into(),
            Value::Float(number) => number.into(),
            Value::Double(number) => number,
            Value::String(ref text) => return self.codes.push(self.strings.code::<str>(text)),
            Value::LongStringRef(ref place) => {
                return self.codes.push(self.long_strings.code(place));
            }
        };
        self.lettered += usize::from(
            matches!(number, StataDouble::Missing(kind) if kind != MissingValue::System),
        );
        self.numbers.push(number.present().unwrap_or(f64::NAN));
    }

    fn finish(
        self,
        description: &Description,
        long_strings: &LongStringTable,
        charset: &Charset,
    ) -> Result<Variable> {
        let long_string = |place: LongStringRef| match long_strings.get(&place) {
            Some(stored) => charset.decode(stored.data()),
            None if place.observation() == 0 => Ok(String::new()),
            None => Err(incomplete(NAME)),
        };
        let mut changes = Vec::new();
        let column = match description.variable_type() {
            VariableType::FixedString(_) => Column::Text(
                self.strings
                    .spelt(self.codes, |text| decode(charset, &text))?,
            ),
            VariableType::LongString => {
                Column::Text(self.long_strings.spelt(self.codes, long_string)?)
            }
            _ => in_format(self.numbers, description.format(), &mut changes),
        };
        Ok(Variable {
            label: decode(charset, description.label())?,
            declared_missing: self.lettered,
            changes,
            ..Variable::new(decode(charset, description.name())?, column)
        })
    }
}

pub fn read(bytes: &[u8], options: &Options) -> Result<Loaded> {
    let opened = DtaReader::new()
        .encoding(CARRIER)
        .from_reader(Cursor::new(bytes))
        .read_header()
        .map_err(fault)?;
    let header = opened.header().clone();
    let is_cut =
        header.release() >= Release::V117 && !bytes.trim_ascii_end().ends_with(b"</stata_dta>");
    let cells = header
        .observation_count()
        .max(1)
        .saturating_mul(header.variable_count().max(1).into());
    if is_cut || cells > bytes.len() as u64 {
        return Err(incomplete(NAME));
    }
    let mut characteristics = opened.read_schema().map_err(fault)?;
    characteristics.skip_to_end().map_err(fault)?;
    let mut records = characteristics.into_record_reader().map_err(fault)?;
    let schema = records.schema().clone();
    let rows = (header.observation_count() as usize).min(options.rows.unwrap_or(usize::MAX));
    let mut gathered: Vec<Gathered> = schema.variables().iter().map(|_| Gathered::new()).collect();
    for _ in 0..rows {
        watch::check()?;
        let record = records
            .read_record()
            .map_err(fault)?
            .ok_or_else(|| incomplete(NAME))?;
        gathered
            .iter_mut()
            .zip(record.values())
            .for_each(|(cells, value)| cells.push(value));
    }
    records.skip_to_end().map_err(fault)?;
    let mut long_strings = LongStringTable::for_reading();
    let mut rest = records.into_long_string_reader().map_err(fault)?;
    rest.read_remaining_into(&mut long_strings).map_err(fault)?;
    let mut label_sets = ValueLabelTable::new();
    rest.into_value_label_reader()
        .and_then(|mut rest| rest.read_remaining_into(&mut label_sets))
        .map_err(fault)?;

    let charset = Charset::new(
        (header.release() >= Release::V118).then_some(UTF_8),
        options,
    );
    let finish = |(cells, description): (Gathered, &Description)| {
        let mut variable = cells.finish(description, &long_strings, &charset)?;
        for entry in label_sets
            .get(description.value_label_name())
            .into_iter()
            .flat_map(|set| set.entries())
        {
            variable
                .value_labels
                .insert(entry.value().to_string(), decode(&charset, entry.label())?);
        }
        Ok(variable)
    };
    assemble(
        NAME,
        rows,
        gathered
            .into_iter()
            .zip(schema.variables())
            .map(finish)
            .collect::<Result<_>>()?,
        options,
    )
}

/// Only its display format tells that a number is a date.
fn in_format(numbers: Vec<f64>, format: &str, changes: &mut Vec<Change>) -> Column {
    let kind = TemporalKind::from_format(&format.replacen("%-", "%", 1))
        .filter(|&kind| kind != TemporalKind::Year);
    let Some(kind) = kind else {
        return numbers.into();
    };
    let Some(dates) = cells::dates(&numbers, |count| moment(count, kind)) else {
        changes.push(Change::NotDates);
        return numbers.into();
    };
    if !matches!(kind, TemporalKind::Date | TemporalKind::DateTime) {
        changes.push(Change::Periods);
    }
    dates
}

/// Stata counts from the start of 1960, with 52 weeks to every year.
fn moment(count: f64, kind: TemporalKind) -> Option<NaiveDateTime> {
    let epoch = NaiveDate::from_ymd_opt(1960, 1, 1)?.and_time(NaiveTime::MIN);
    let whole = count.floor() as i64;
    let months_on = |months: i64| {
        let span = Months::new(months.unsigned_abs().try_into().ok()?);
        if months < 0 {
            epoch.checked_sub_months(span)
        } else {
            epoch.checked_add_months(span)
        }
    };
    match kind {
        TemporalKind::DateTime => {
            epoch.checked_add_signed(TimeDelta::try_milliseconds(count.round() as i64)?)
        }
        TemporalKind::Date => epoch.checked_add_signed(TimeDelta::try_days(whole)?),
        TemporalKind::Week => months_on(whole.div_euclid(52) * 12)?
            .checked_add_days(Days::new(7 * whole.rem_euclid(52) as u64)),
        TemporalKind::Month => months_on(whole),
        TemporalKind::Quarter => months_on(whole.checked_mul(3)?),
        TemporalKind::HalfYear => months_on(whole.checked_mul(6)?),
        _ => None,
    }
}
