//! Functions of categories, dates and file names.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDateTime;
use indexmap::IndexSet;

use super::elementwise::{numbers, shaped};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::message::{listed, msg};
use crate::table::{Column, Text};
use crate::value::Value;

/// Categories in the order of `levels`, with `reference` first.
pub fn factor(value: &Value, reference: Option<&Value>, levels: Option<&Value>) -> Result<Value> {
    let text = value.column()?.as_factor();
    let present: Vec<&str> = text.tally().into_iter().map(|(level, _)| level).collect();
    if let Some(stranger) = level_names(reference)?
        .iter()
        .find(|wanted| !present.contains(&wanted.as_str()))
    {
        return Err(Diagnostic::unknown(msg!(noun_level), stranger, &present));
    }
    let named = level_names(levels)?;
    let unnamed: Vec<&str> = present
        .into_iter()
        .filter(|level| levels.is_some() && !named.contains(*level))
        .collect();
    if !unnamed.is_empty() {
        bail!(levels_leaves_out, unnamed = listed(&unnamed));
    }
    led_by(value, reference, levels)
}

/// Categories with `reference` first and then `levels`, as far as those are among them.
pub fn led_by(value: &Value, reference: Option<&Value>, levels: Option<&Value>) -> Result<Value> {
    let text = value.column()?.as_factor();
    if reference.or(levels).is_none() {
        return Ok(Column::Text(text).into());
    }
    let mut leaders = level_names(reference)?;
    leaders.extend(level_names(levels)?);
    let mut order: Vec<&str> = text.tally().into_iter().map(|(level, _)| level).collect();
    order.sort_by_key(|level| leaders.get_index_of(*level).unwrap_or(usize::MAX));
    Ok(Column::Text(text.in_order(&order)).into())
}

fn level_names(value: Option<&Value>) -> Result<IndexSet<String>> {
    let Some(column) = value.map(Value::column).transpose()? else {
        return Ok(IndexSet::new());
    };
    Ok((0..column.len())
        .map(|row| column.text_at(row).unwrap_or_default().into_owned())
        .collect())
}

/// Levels such as (10,20], in order. A value outside them all is missing.
pub fn cut(value: &Value, breaks: &Value) -> Result<Value> {
    let breaks = numbers(breaks)?;
    if breaks.len() < 2 || !breaks.is_sorted_by(|a, b| a < b) {
        bail!(breaks_two_more_rising);
    }
    let end = |end: f64| crate::document::Style::terminal(15).short(end);
    let levels = breaks
        .windows(2)
        .map(|ends| format!("({},{}]", end(ends[0]), end(ends[1])));
    let code = |value: &f64| match breaks.partition_point(|end| end < value) {
        above if above == 0 || above == breaks.len() => Text::MISSING,
        above => above as u32 - 1,
    };
    let text = Text {
        codes: Arc::new(numbers(value)?.iter().map(code).collect()),
        levels: Arc::new(levels.collect()),
        ordered: true,
        doubt: None,
    };
    Ok(shaped(Column::Text(text), &[value]))
}

pub fn number(value: &Value) -> Result<Value> {
    match value.column()? {
        Column::Text(text) => Ok(shaped(
            crate::table::read::numbers_in(&text)?.into(),
            &[value],
        )),
        _ => Ok(shaped(Column::Numbers(numbers(value)?), &[value])),
    }
}

pub fn contains(value: &Value, part: &str) -> Result<Value> {
    let truths = value
        .column()?
        .as_factor()
        .map_to_numbers(|level| f64::from(u8::from(level.contains(part))));
    Ok(shaped(Column::Logical(Arc::new(truths)), &[value]))
}

pub fn days(value: &Value) -> Result<Value> {
    from_dates(value, |moment| {
        moment.and_utc().timestamp_micros() as f64 / 86_400e6
    })
}

/// The distinct values, sorted.
pub fn levels(value: &Value) -> Result<Value> {
    let column = value.column()?;
    let read = |(level, _): (&str, usize)| match &column {
        Column::Numbers(_) => Value::Number(level.parse().unwrap_or(f64::NAN)),
        Column::Logical(_) => Value::Bool(level == "TRUE"),
        _ => level.into(),
    };
    Ok(Value::list(
        column.as_factor().tally().into_iter().map(read),
    ))
}

/// The levels with at least `least` rows.
pub fn common_levels(value: &Value, least: usize) -> Result<Value> {
    Ok(Value::list(
        value
            .column()?
            .as_factor()
            .tally()
            .into_iter()
            .filter(|&(_, count)| count >= least)
            .map(|(level, _)| level),
    ))
}

pub fn lump(value: &Value, keep: &Value, other: &str) -> Result<Value> {
    let keep = keep.column()?;
    let keep: HashSet<_> = (0..keep.len())
        .filter_map(|row| keep.text_at(row))
        .collect();
    let lumped = value.column()?.as_factor().rename_levels(|_, level| {
        Some(if keep.contains(level) { level } else { other }.to_string())
    });
    Ok(Column::Text(lumped).into())
}

pub fn map_text(value: &Value, change: impl Fn(&str) -> String) -> Result<Value> {
    let text = Text {
        ordered: false,
        ..value
            .column()?
            .as_factor()
            .rename_levels(|_, level| Some(change(level)).filter(|text| !text.is_empty()))
    };
    Ok(shaped(Column::Text(text), &[value]))
}

pub fn from_dates(value: &Value, part: impl Fn(NaiveDateTime) -> f64) -> Result<Value> {
    let read = |level: &str| crate::table::read::moment(level).map(&part);
    match value.column()? {
        blank if blank.is_blank() => Ok(shaped(Column::missing(blank.len()), &[value])),
        Column::Dates(text) | Column::Text(text)
            if text.levels.iter().all(|level| read(level).is_some()) =>
        {
            Ok(shaped(
                text.map_to_numbers(|level| read(level).unwrap_or(f64::NAN))
                    .into(),
                &[value],
            ))
        }
        _ => bail!(expected_dates_such_found, found = value.described()),
    }
}

/// Matching files in order, named as the script would name them.
pub fn files(pattern: &str, folder: &Path) -> Result<Value> {
    let full = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: false,
        require_literal_separator: true,
    };
    let found = glob::glob_with(&full.to_string_lossy(), options)
        .map_err(|cause| error!(not_file_pattern, cause = cause.msg))?;
    let found = found
        .collect::<std::result::Result<Vec<_>, _>>()
        .map_err(|cause| error!(folder_cannot_read, cause = cause.to_string()))?;
    // glob drops a leading "./".
    let base = folder.strip_prefix(".").unwrap_or(folder);
    let named = |path: &std::path::PathBuf| match Path::new(pattern).is_absolute() {
        true => path.to_string_lossy().into_owned(),
        false => path
            .strip_prefix(base)
            .unwrap_or(path)
            .to_string_lossy()
            .into_owned(),
    };
    let names: Vec<String> = found
        .iter()
        .filter(|path| path.is_file())
        .map(named)
        .collect();
    if names.is_empty() {
        bail!(no_file_matches, pattern, full = full.display());
    }
    Ok(Value::list(names))
}
