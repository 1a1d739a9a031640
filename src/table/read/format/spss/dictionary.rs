//! The records that come before the rows, and describe the variables.

use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::Encoding;

use super::NAME;
use super::input::{Input, unpadded};
use crate::diagnostic::Result;
use crate::table::read::format::incomplete;

// The kinds of record.
const VARIABLE: i32 = 2;
const VALUE_LABELS: i32 = 3;
const LABELLED_VARIABLES: i32 = 4;
const DOCUMENT: i32 = 6;
const EXTENSION: i32 = 7;
const END: i32 = 999;

// The kinds of extension.
const MACHINE: i32 = 3;
const LONG_NAMES: i32 = 13;
const LONG_TEXT_WIDTHS: i32 = 14;
const ENCODING: i32 = 20;
const TEXT_LABELS: i32 = 21;
const TEXT_MISSING: i32 = 22;

/// A text too wide for one variable gets one more for each of this many bytes.
const SEGMENT_BYTES: usize = 252;

/// A variable. Its texts are not yet decoded, and its values are as the rows store them.
#[derive(Default)]
pub struct Field<'a> {
    pub name: &'a [u8],
    pub label: &'a [u8],
    /// Zero for a number.
    pub width: usize,
    /// Its place in a row.
    pub slots: Range<usize>,
    pub display_format: u8,
    pub missing: Vec<&'a [u8]>,
    /// Whether the first two of `missing` are the ends of a range.
    pub has_missing_range: bool,
    /// Its place in `Dictionary::label_sets`.
    pub label_set: Option<usize>,
}

pub struct ValueLabel<'a> {
    pub value: &'a [u8],
    pub label: &'a [u8],
}

/// What an SPSS file says of its variables, ahead of the rows.
#[derive(Default)]
pub struct Dictionary<'a> {
    pub fields: Vec<Field<'a>>,
    pub label_sets: Vec<Vec<ValueLabel<'a>>>,
    pub slots_per_row: usize,
    pub encoding: Option<&'static Encoding>,
}

impl<'a> Dictionary<'a> {
    pub fn read(input: &mut Input<'a>) -> Result<Self> {
        let mut dictionary = Self::default();
        let mut extensions = HashMap::new();
        loop {
            match input.integer()? {
                VARIABLE => dictionary.variable(input)?,
                VALUE_LABELS => dictionary.value_labels(input)?,
                DOCUMENT => drop(
                    input
                        .count()
                        .and_then(|lines| input.take(lines.saturating_mul(80)))?,
                ),
                EXTENSION => {
                    let kind = input.integer()?;
                    let length = input.count()?.saturating_mul(input.count()?);
                    extensions.insert(kind, input.take(length)?);
                }
                END => break,
                _ => return Err(incomplete(NAME)),
            }
        }
        input.integer()?;
        let extension = |kind: i32| Input {
            rest: extensions.get(&kind).copied().unwrap_or_default(),
            ..*input
        };
        dictionary.join_segments(extension(LONG_TEXT_WIDTHS).rest)?;
        let long_names = pairs(extension(LONG_NAMES).rest);
        for field in &mut dictionary.fields {
            field.name = long_names.get(field.name).copied().unwrap_or(field.name);
        }
        dictionary.describe_wide_text(extension(TEXT_LABELS), extension(TEXT_MISSING))?;
        dictionary.encoding =
            Encoding::for_label(extension(ENCODING).rest).or_else(|| code_page(extension(MACHINE)));
        let is_laid_out = |field: &Field| field.slots.len() >= field.width.div_ceil(8);
        if dictionary.fields.is_empty() || !dictionary.fields.iter().all(is_laid_out) {
            return Err(incomplete(NAME));
        }
        Ok(dictionary)
    }

    /// Each slot has a record. One with a negative width goes on with the text before it.
    fn variable(&mut self, input: &mut Input<'a>) -> Result<()> {
        let width = input.integer()?;
        let has_label = input.integer()? != 0;
        let missing_count = input.integer()?;
        let [_, display_format, ..] = input.integer()?.to_be_bytes();
        input.integer()?;
        let name = unpadded(input.take(8)?);
        let label = if has_label { input.counted()? } else { &[] };
        input.take(label.len().next_multiple_of(4) - label.len())?;
        let missing = (0..missing_count.unsigned_abs())
            .map(|_| input.take(8))
            .collect::<Result<_>>()?;
        let slots = self.slots_per_row..self.slots_per_row + 1;
        self.slots_per_row = slots.end;
        match (usize::try_from(width), self.fields.last_mut()) {
            (Ok(width), _) => self.fields.push(Field {
                name,
                label,
                width,
                slots,
                display_format,
                missing,
                has_missing_range: missing_count < -1,
                label_set: None,
            }),
            (Err(_), Some(text)) if text.width > 0 => text.slots.end = slots.end,
            _ => return Err(incomplete(NAME)),
        }
        Ok(())
    }

    fn value_labels(&mut self, input: &mut Input<'a>) -> Result<()> {
        let mut set = Vec::new();
        for _ in 0..input.count()? {
            let value = input.take(8)?;
            let length = usize::from(input.take(1)?[0]);
            set.push(ValueLabel {
                value,
                label: &input.take((length + 1).next_multiple_of(8) - 1)?[..length],
            });
        }
        if input.integer()? != LABELLED_VARIABLES {
            return Err(incomplete(NAME));
        }
        for _ in 0..input.count()? {
            let slot = input.count()?;
            let at = self
                .fields
                .binary_search_by_key(&slot, |field| field.slots.start + 1);
            self.fields[at.map_err(|_| incomplete(NAME))?].label_set = Some(self.label_sets.len());
        }
        self.label_sets.push(set);
        Ok(())
    }

    /// Makes one variable of the several that hold a very wide text.
    fn join_segments(&mut self, widths: &[u8]) -> Result<()> {
        let widths = pairs(widths);
        let mut segments = std::mem::take(&mut self.fields).into_iter();
        while let Some(mut field) = segments.next() {
            if let Some(width) = widths.get(field.name) {
                field.width = String::from_utf8_lossy(width)
                    .parse()
                    .map_err(|_| incomplete(NAME))?;
                for _ in 1..field.width.div_ceil(SEGMENT_BYTES) {
                    field.slots.end = segments.next().ok_or_else(|| incomplete(NAME))?.slots.end;
                }
            }
            self.fields.push(field);
        }
        Ok(())
    }

    /// Text of more than eight bytes has its value labels and missing values in records of their
    /// own.
    fn describe_wide_text(&mut self, mut labels: Input<'a>, mut missing: Input<'a>) -> Result<()> {
        let places: HashMap<Vec<u8>, usize> = self
            .fields
            .iter()
            .map(|field| field.name.to_ascii_lowercase())
            .zip(0..)
            .collect();
        let place = |name: &[u8]| {
            places
                .get(&name.to_ascii_lowercase())
                .copied()
                .ok_or_else(|| incomplete(NAME))
        };
        while !labels.rest.is_empty() {
            self.fields[place(labels.counted()?)?].label_set = Some(self.label_sets.len());
            labels.integer()?;
            let count = labels.count()?;
            let set = (0..count).map(|_| {
                Ok(ValueLabel {
                    value: labels.counted()?,
                    label: labels.counted()?,
                })
            });
            self.label_sets.push(set.collect::<Result<_>>()?);
        }
        while !missing.rest.is_empty() {
            let field = &mut self.fields[place(missing.counted()?)?];
            let count = missing.take(1)?[0];
            let written_length = missing.rest.get(..4).unwrap_or_default();
            let length = missing.count()?;
            for _ in 0..count {
                // Some programs repeat the length before each value.
                missing.rest = missing
                    .rest
                    .strip_prefix(written_length)
                    .unwrap_or(missing.rest);
                field.missing.push(missing.take(length)?);
            }
        }
        Ok(())
    }
}

/// A record of `NAME=value`, with tabs between.
fn pairs(record: &[u8]) -> HashMap<&[u8], &[u8]> {
    let pairs = record.split(|&byte| byte == b'\t').filter_map(|pair| {
        let equals = memchr::memchr(b'=', pair)?;
        Some((unpadded(&pair[..equals]), unpadded(&pair[equals + 1..])))
    });
    pairs.collect()
}

/// The last of eight numbers. Old files put 2 there, whatever their text.
fn code_page(mut machine: Input) -> Option<&'static Encoding> {
    machine.take(28).ok()?;
    codepage::to_encoding(machine.integer().ok()?.try_into().ok()?)
}
