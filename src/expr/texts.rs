//! Functions of categories, dates and file names.

use std::collections::HashSet;
use std::path::Path;

use chrono::NaiveDateTime;

use super::elementwise::shaped;
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::table::{Column, Text};
use crate::value::Value;

/// Categories, with `reference` first if it is given.
pub fn factor(value: &Value, reference: Option<&Value>) -> Result<Value> {
    let text = value.column()?.as_factor();
    let Some(reference) = reference else { return Ok(Column::Text(text).into()) };
    let levels: Vec<&str> = text.tally().into_iter().map(|(level, _)| level).collect();
    let wanted = level_name(reference)?;
    if !levels.contains(&wanted.as_str()) {
        return Err(Diagnostic::unknown("level", &wanted, &levels));
    }
    led_by(value, reference)
}

/// Categories with `reference` first, if it is among them.
pub fn led_by(value: &Value, reference: &Value) -> Result<Value> {
    let text = value.column()?.as_factor();
    let wanted = level_name(reference)?;
    let mut levels: Vec<&str> = text.tally().into_iter().map(|(level, _)| level).collect();
    levels.sort_by_key(|level| *level != wanted);
    Ok(Column::Text(text.in_order(&levels)).into())
}

fn level_name(value: &Value) -> Result<String> {
    let column = value.column()?;
    Ok((column.len() == 1).then(|| column.text_at(0)).flatten().unwrap_or_default().into_owned())
}

/// The distinct values, sorted.
pub fn levels(value: &Value) -> Result<Value> {
    let column = value.column()?;
    let read = |(level, _): (&str, usize)| match &column {
        Column::Numbers(_) => Value::Number(level.parse().unwrap_or(f64::NAN)),
        Column::Logical(_) => Value::Bool(level == "TRUE"),
        _ => level.into(),
    };
    Ok(Value::list(column.as_factor().tally().into_iter().map(read)))
}

/// The levels with at least `least` rows.
pub fn common_levels(value: &Value, least: usize) -> Result<Value> {
    Ok(Value::list(
        value.column()?.as_factor().tally().into_iter().filter(|&(_, count)| count >= least).map(|(level, _)| level),
    ))
}

pub fn lump(value: &Value, keep: &Value, other: &str) -> Result<Value> {
    let keep = keep.column()?;
    let keep: HashSet<_> = (0..keep.len()).filter_map(|row| keep.text_at(row)).collect();
    let lumped = value
        .column()?
        .as_factor()
        .rename_levels(|_, level| Some(if keep.contains(level) { level } else { other }.to_string()));
    Ok(Column::Text(lumped).into())
}

pub fn map_text(value: &Value, change: impl Fn(&str) -> String) -> Result<Value> {
    let text = Text { ordered: false, ..value.column()?.as_factor().rename_levels(|_, level| Some(change(level))) };
    Ok(shaped(Column::Text(text), &[value]))
}

pub fn from_dates(value: &Value, part: impl Fn(NaiveDateTime) -> f64) -> Result<Value> {
    let read = |level: &str| crate::table::read::moment(level).map(&part);
    match value.column()? {
        Column::Dates(text) | Column::Text(text) if text.levels.iter().all(|level| read(level).is_some()) => {
            Ok(shaped(text.map_to_numbers(|level| read(level).unwrap_or(f64::NAN)).into(), &[value]))
        }
        _ => bail!("expected dates such as \"2020-01-31\", found {}", value.described()),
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
        .map_err(|cause| error!("this is not a file pattern: {}", cause.msg))?;
    let found =
        found.collect::<std::result::Result<Vec<_>, _>>().map_err(|cause| error!("a folder can't be read: {cause}"))?;
    // glob drops a leading "./".
    let base = folder.strip_prefix(".").unwrap_or(folder);
    let named = |path: &std::path::PathBuf| match Path::new(pattern).is_absolute() {
        true => path.to_string_lossy().into_owned(),
        false => path.strip_prefix(base).unwrap_or(path).to_string_lossy().into_owned(),
    };
    let names: Vec<String> = found.iter().filter(|path| path.is_file()).map(named).collect();
    if names.is_empty() {
        bail!("no file matches \"{pattern}\""; "it was looked for as {}", full.display());
    }
    Ok(Value::list(names))
}
