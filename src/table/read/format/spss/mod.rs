//! SPSS's .sav and .zsav files: a header, a `dictionary` of the variables, and the `rows`.

mod dictionary;
mod input;
mod rows;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use self::dictionary::{Dictionary, Field};
use self::input::{Input, Slot, unpadded};
use self::rows::{Rows, SYSTEM_MISSING};
use super::cells::{self, Distinct};
use super::charset::Charset;
use super::variable::{Change, Variable, assemble};
use super::{check_size, incomplete};
use crate::diagnostic::Result;
use crate::message::msg;
use crate::syntax::number_text;
use crate::table::read::{Loaded, Options};
use crate::table::{Column, Text};
use crate::watch;

pub const NAME: &str = "SPSS";

/// The display formats, such as `ADATE` and `DTIME`, that make a count of seconds a date or a
/// length of time.
const DATE_FORMATS: [u8; 10] = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
const CLOCK_FORMATS: [u8; 3] = [21, 25, 40];
/// A very wide text leaves the last byte of every 32 slots unused.
const SEGMENT_SLOTS: usize = 32;

enum Packing {
    None,
    Codes,
    Zlib,
}

struct Header {
    packing: Packing,
    /// The slot, from 1, of the variable that weights the rows.
    weight: usize,
    rows: Option<usize>,
    bias: f64,
}

impl Header {
    fn read(input: &mut Input) -> Result<Self> {
        input.take(64)?;
        // A small number, whose bytes show their order.
        input.is_big_endian = input.take(4)?[0] == 0;
        input.integer()?;
        let packing = match input.integer()? {
            0 => Packing::None,
            1 => Packing::Codes,
            2 => Packing::Zlib,
            _ => return Err(incomplete(NAME)),
        };
        let weight = input.count()?;
        let rows = input.integer()?.try_into().ok();
        let bias = input.array().map(|slot| input.number_in(slot))?;
        input.take(84)?;
        Ok(Self {
            packing,
            weight,
            rows,
            bias,
        })
    }
}

pub fn read(bytes: &[u8], options: &Options) -> Result<Loaded> {
    let mut input = Input {
        rest: bytes,
        is_big_endian: false,
    };
    let header = Header::read(&mut input)?;
    let dictionary = Dictionary::read(&mut input)?;
    let inflated;
    let mut stored = match header.packing {
        Packing::None => Rows::new(input, None),
        Packing::Codes => Rows::new(input, Some(header.bias)),
        Packing::Zlib => {
            inflated = rows::inflate(input)?;
            Rows::new(
                Input {
                    rest: &inflated,
                    ..input
                },
                Some(header.bias),
            )
        }
    };
    let wanted = header
        .rows
        .unwrap_or(usize::MAX)
        .min(options.rows.unwrap_or(usize::MAX));
    let mut gathered: Vec<Gathered> = dictionary
        .fields
        .iter()
        .map(|field| Gathered::new(field, &input))
        .collect();
    let mut row = vec![Slot::default(); dictionary.slots_per_row];
    let mut rows = 0;
    while rows < wanted && stored.read(&mut row)? {
        rows += 1;
        watch::check()?;
        check_size(rows, gathered.len(), bytes.len())?;
        gathered.iter_mut().for_each(|cells| cells.push(&row));
    }
    if header.rows.is_some() && rows < wanted {
        return Err(incomplete(NAME));
    }
    let charset = Charset::new(dictionary.encoding, options);
    let variables = gathered
        .into_iter()
        .map(|cells| cells.finish(&dictionary, &charset))
        .collect::<Result<_>>()?;
    let mut loaded = assemble(NAME, rows, variables, options)?;
    if let Some(at) = dictionary
        .fields
        .iter()
        .position(|field| field.slots.start + 1 == header.weight)
    {
        let weight = loaded.table.columns.name(at);
        loaded.notes.push(msg!(spss_weights_rows_fit, weight));
    }
    Ok(loaded)
}

/// One variable's cells, gathered row by row: numbers, or the codes of texts.
struct Gathered<'a> {
    field: &'a Field<'a>,
    input: &'a Input<'a>,
    missing_numbers: Vec<f64>,
    declared_missing: usize,
    numbers: Vec<f64>,
    codes: Vec<u32>,
    texts: Distinct<Vec<u8>>,
}

fn number_in(value: &[u8], input: &Input) -> f64 {
    value
        .try_into()
        .map_or(f64::NAN, |slot| input.number_in(slot))
}

impl<'a> Gathered<'a> {
    fn new(field: &'a Field, input: &'a Input) -> Self {
        Self {
            field,
            input,
            missing_numbers: field
                .missing
                .iter()
                .map(|value| number_in(value, input))
                .collect(),
            declared_missing: 0,
            numbers: Vec::new(),
            codes: Vec::new(),
            texts: Distinct::new(),
        }
    }

    fn push(&mut self, row: &[Slot]) {
        let slots = &row[self.field.slots.clone()];
        if self.field.width == 0 {
            return self.push_number(self.input.number_in(slots[0]));
        }
        let segments = slots
            .chunks(SEGMENT_SLOTS)
            .flat_map(|segment| segment.as_flattened().iter().take(255));
        let padded: Vec<u8> = segments.take(self.field.width).copied().collect();
        let text = unpadded(&padded);
        let is_declared = self
            .field
            .missing
            .iter()
            .any(|value| unpadded(value) == text);
        self.declared_missing += usize::from(is_declared);
        self.codes.push(if is_declared {
            Text::MISSING
        } else {
            self.texts.code(text)
        });
    }

    fn push_number(&mut self, number: f64) {
        let is_declared = match self.missing_numbers.as_slice() {
            _ if number == SYSTEM_MISSING => return self.numbers.push(f64::NAN),
            [low, high, others @ ..] if self.field.has_missing_range => {
                (*low..=*high).contains(&number) || others.contains(&number)
            }
            values => values.contains(&number),
        };
        self.declared_missing += usize::from(is_declared);
        self.numbers
            .push(if is_declared { f64::NAN } else { number });
    }

    fn finish(self, dictionary: &Dictionary, charset: &Charset) -> Result<Variable> {
        let field = self.field;
        let mut changes = Vec::new();
        let column = match field.width {
            0 => in_format(self.numbers, field.display_format, &mut changes),
            _ => Column::Text(self.texts.spelt(self.codes, |text| charset.decode(&text))?),
        };
        let mut variable = Variable {
            label: charset.decode(field.label)?,
            declared_missing: self.declared_missing,
            changes,
            ..Variable::new(charset.decode(field.name)?, column)
        };
        for entry in field
            .label_set
            .iter()
            .flat_map(|&set| &dictionary.label_sets[set])
        {
            let code = match field.width {
                0 => number_text(number_in(entry.value, self.input)),
                _ => charset.decode(unpadded(entry.value))?,
            };
            variable
                .value_labels
                .insert(code, charset.decode(entry.label)?);
        }
        Ok(variable)
    }
}

/// Only its display format tells that a number is a date or a time.
fn in_format(numbers: Vec<f64>, format: u8, changes: &mut Vec<Change>) -> Column {
    let converted = if DATE_FORMATS.contains(&format) {
        cells::dates(&numbers, moment)
    } else if CLOCK_FORMATS.contains(&format) {
        let clock = |seconds: f64| {
            Some(cells::clock(
                i128::from((seconds * 1e6).round() as i64) * 1000,
            ))
        };
        cells::spelt(&numbers, clock).map(Column::Text)
    } else {
        return numbers.into();
    };
    changes.extend(converted.is_none().then_some(Change::NotDates));
    converted.unwrap_or_else(|| numbers.into())
}

/// SPSS counts from the start of the Gregorian calendar, so that a double holds little finer than
/// milliseconds.
fn moment(seconds: f64) -> Option<NaiveDateTime> {
    let epoch = NaiveDate::from_ymd_opt(1582, 10, 14)?.and_time(NaiveTime::MIN);
    epoch.checked_add_signed(TimeDelta::try_milliseconds((seconds * 1e3).round() as i64)?)
}
