//! Columns of dates, in their common spellings.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime};

use crate::table::Text;

/// Whether the day or the month is written first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What a text column of dates turned out to be.
pub enum Reading {
    /// With the order of day and month, if the cells showed it.
    Dates(Text, Option<DateOrder>),
    /// Both orders fit every cell; this one reads differently in each.
    EitherOrder(String),
}

const PLAIN: [&str; 7] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y年%m月%d日",
    "%d %B %Y",
    "%d-%B-%Y",
    "%B %d, %Y",
];
const DAY_FIRST: [&str; 3] = ["%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"];
const MONTH_FIRST: [&str; 2] = ["%m/%d/%Y", "%m-%d-%Y"];

/// `None` unless every level is a date. `usual` settles cells that read both ways.
pub fn recognise(
    text: &Text,
    order: Option<DateOrder>,
    usual: Option<DateOrder>,
) -> Option<Reading> {
    let read_all = |tried: DateOrder, patterns: &[&str]| -> Option<Vec<String>> {
        let levels = text.levels.iter().map(|level| iso(level, patterns));
        (order.is_none_or(|named| named == tried) && !text.levels.is_empty())
            .then(|| levels.collect())?
    };
    let (dates, shown) = match (
        read_all(DateOrder::DayFirst, &DAY_FIRST),
        read_all(DateOrder::MonthFirst, &MONTH_FIRST),
    ) {
        (Some(day), Some(month)) => match (day.iter().zip(&month).position(|(a, b)| a != b), usual)
        {
            (Some(at), None) => return Some(Reading::EitherOrder(text.levels[at].clone())),
            (_, Some(DateOrder::MonthFirst)) => (month, None),
            _ => (day, None),
        },
        (Some(day), None) => (day, Some(DateOrder::DayFirst)),
        (None, month) => (month?, Some(DateOrder::MonthFirst)),
    };
    Some(Reading::Dates(
        text.rename_levels(|code, _| Some(dates[code].clone())),
        shown,
    ))
}

/// A date, and any time of day, in a spelling that reads only one way.
pub fn moment(cell: &str) -> Option<NaiveDateTime> {
    parse(cell, &[])
}

fn iso(cell: &str, patterns: &[&str]) -> Option<String> {
    let moment = parse(cell, patterns)?;
    Some(if moment.time() == NaiveTime::MIN {
        moment.date().to_string()
    } else {
        moment.to_string()
    })
}

fn parse(cell: &str, patterns: &[&str]) -> Option<NaiveDateTime> {
    let parse = |pattern: &&str| {
        NaiveDate::parse_and_remainder(cell, pattern)
            .ok()
            .filter(|(date, _)| (1000..=9999).contains(&date.year()))
    };
    let (date, rest) = PLAIN.iter().chain(patterns).find_map(parse)?;
    let time = match rest.trim_start_matches([' ', 'T']).trim_end_matches('Z') {
        "" => NaiveTime::MIN,
        time => ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"]
            .iter()
            .find_map(|pattern| NaiveTime::parse_from_str(time, pattern).ok())?,
    };
    Some(date.and_time(time))
}
