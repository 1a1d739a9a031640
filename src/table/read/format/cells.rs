//! Stored values as text and as dates, each distinct one worked out once.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::Arc;

use chrono::{Datelike, NaiveDateTime, NaiveTime};
use indexmap::IndexSet;

use crate::table::{Column, Text};

/// Numbers the distinct values of a column as they come.
pub struct Distinct<K>(IndexSet<K, foldhash::fast::FixedState>);

impl<K: Hash + Eq> Distinct<K> {
    pub fn new() -> Self {
        Self(IndexSet::default())
    }

    pub fn code<Q: Hash + Eq + ToOwned<Owned = K> + ?Sized>(&mut self, value: &Q) -> u32
    where
        K: Borrow<Q>,
    {
        self.0
            .get_index_of(value)
            .unwrap_or_else(|| self.0.insert_full(value.to_owned()).0) as u32
    }

    /// The cells with these codes. Values that are spelt alike become one level.
    pub fn spelt<E>(
        self,
        codes: Vec<u32>,
        spell: impl FnMut(K) -> Result<String, E>,
    ) -> Result<Text, E> {
        let levels = self.0.into_iter().map(spell).collect::<Result<_, E>>()?;
        let text = Text {
            codes: Arc::new(codes),
            levels: Arc::new(levels),
            ordered: false,
            doubt: None,
        };
        Ok(text.rename_levels(|_, level| Some(level.to_string())))
    }
}

/// Each number as text, unless one has no spelling.
pub fn spelt(numbers: &[f64], spell: impl Fn(f64) -> Option<String>) -> Option<Text> {
    let mut distinct = Distinct::new();
    let code = |number: &f64| {
        if number.is_nan() {
            Text::MISSING
        } else {
            distinct.code(&number.to_bits())
        }
    };
    let codes = numbers.iter().map(code).collect();
    distinct
        .spelt(codes, |bits| spell(f64::from_bits(bits)).ok_or(()))
        .ok()
}

/// Counts of days or shorter units as dates, unless one is outside the calendar.
pub fn dates(counts: &[f64], moment: impl Fn(f64) -> Option<NaiveDateTime>) -> Option<Column> {
    spelt(counts, |count| iso(moment(count)?)).map(Column::Dates)
}

/// A level of a column of dates. Only years of four digits sort as text.
pub fn iso(moment: NaiveDateTime) -> Option<String> {
    let text = if moment.time() == NaiveTime::MIN {
        moment.date().to_string()
    } else {
        moment.to_string()
    };
    (0..=9999).contains(&moment.year()).then_some(text)
}

/// A time of day, or a length of time, as `08:30:00`.
pub fn clock(nanoseconds: i128) -> String {
    let sign = if nanoseconds < 0 { "-" } else { "" };
    let seconds = nanoseconds.abs() / 1_000_000_000;
    let fraction = format!(".{:09}", nanoseconds.abs() % 1_000_000_000);
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!(
        "{sign}{:02}:{:02}:{:02}{fraction}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}
