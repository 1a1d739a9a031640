//! Scanned cells as finished columns, with a note on each thing that was done to them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::changes::{Change, Changes};
use super::grid::Grid;
use super::number::{self, COMMA, UNSURE_COMMA, UNSURE_POINT};
use super::scan::Scanned;
use super::{Habits, Loaded, Options, dates, levels, quantity};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::message::{Noun, counted, msg};
use crate::syntax::quoted;
use crate::table::write::unguarded;
use crate::table::{Column, Text};

const LOOKALIKE_LEVELS: usize = 2000;

/// Line numbers by offset, counted in one pass however many columns need one.
pub fn lines_of_first_words(grid: Grid, columns: &[Scanned]) -> BTreeMap<usize, usize> {
    let mut lines: BTreeMap<usize, usize> = columns
        .iter()
        .filter_map(|column| column.oddities.first_word.as_ref())
        .map(|&(offset, _)| (offset, 0))
        .collect();
    let mut at = 0;
    let mut line = 1;
    for (&offset, entry) in &mut lines {
        line += grid.line_ends(at..offset);
        at = offset;
        *entry = line;
    }
    lines
}

/// A column of numbers; a flawed one if some cell, currency or percent sign doesn't fit the rest.
pub fn number_column(
    scanned: Scanned,
    mark: u8,
    name: &str,
    lines: &BTreeMap<usize, usize>,
    options: &Options,
    changes: &mut Changes,
    habits: &mut Habits,
) -> Column {
    let Scanned {
        numbers,
        signs,
        oddities,
        ..
    } = scanned;
    let (as_decimal, as_grouping) = if mark == b',' {
        (UNSURE_COMMA, UNSURE_POINT)
    } else {
        (0, UNSURE_COMMA)
    };
    let shown_by = [
        (COMMA | as_decimal, Change::DecimalCommas),
        (number::GROUPED | as_grouping, Change::ThousandsSeparators),
        (number::PERCENT, Change::PercentSigns),
        (number::CURRENCY, Change::CurrencySigns),
        (number::BRACKETED, Change::Brackets),
        (number::ZERO_PADDED, Change::LeadingZeros),
        (number::MISSING_WORD, Change::MissingWords),
        (number::MISSING_MARK, Change::MissingMarks),
        (number::ERROR_CELL, Change::ErrorCells),
        (number::MERGED, Change::MergedCells),
        (number::SHARE, Change::TypedShares),
    ];
    for (_, change) in shown_by.into_iter().filter(|(sign, _)| signs & sign != 0) {
        changes.add(change, name);
    }
    let has_percents = oddities.percents > 0;
    let nonzero = || numbers.iter().filter(|value| value.abs() > 0.0);
    let is_in = |names: fn(&Habits) -> &Vec<String>| {
        options
            .habits
            .iter()
            .flat_map(names)
            .any(|known| known == name)
    };
    let differs_from_fit = if has_percents {
        is_in(|habits| &habits.plain)
    } else {
        is_in(|habits| &habits.percent)
    };
    if nonzero().next().is_some() {
        if has_percents {
            &mut habits.percent
        } else {
            &mut habits.plain
        }
        .push(name.to_string());
    }
    let flaw = match (oddities.first_word, oddities.currencies.as_slice()) {
        (Some((offset, cell)), _) => error!(
            column_mostly_numbers,
            name,
            line = lines[&offset],
            cell,
            others = oddities.words.saturating_sub(1),
            as_missing = options.with("na", &format!("[\"{cell}\"]")),
            as_text = options.with("text", &format!("[{}]", quoted(name)))
        ),
        (None, [first, second, ..]) => {
            error!(column_mixes_currencies, name, first, second)
        }
        _ if has_percents && nonzero().count() > oddities.percents => error!(
            only_some_percent_signs,
            cells = counted(oddities.percents, Noun::Cell),
            name
        ),
        _ if differs_from_fit && nonzero().next().is_some() => {
            error!(percent_signs_differ_from_fit, name)
        }
        _ => return numbers.into(),
    };
    changes.add(Change::Flawed, name);
    Column::Flawed(Arc::new(numbers), Arc::new(flaw))
}

/// A column in which a formula has no stored result can't be used.
pub fn without_results(column: Column, name: &str, line: usize, changes: &mut Changes) -> Column {
    let flaw = error!(column_formula_no_stored, name, line);
    changes.add(Change::Uncomputed, name);
    match column {
        Column::Numbers(values) | Column::Flawed(values, _) => {
            Column::Flawed(values, Arc::new(flaw))
        }
        other => Column::Flawed(Arc::new(vec![f64::NAN; other.len()]), Arc::new(flaw)),
    }
}

/// `usual_mark` is the decimal mark of the rest of the file.
pub fn text_column(
    scanned: Scanned,
    usual_mark: u8,
    name: &str,
    options: &Options,
    changes: &mut Changes,
    loaded: &mut Loaded,
) -> Result<Column> {
    let Loaded { notes, habits, .. } = loaded;
    let levels = scanned
        .levels
        .into_iter()
        .map(|level| String::from_utf8(level.into_owned()).map_err(|_| options.not_utf8()));
    let mut text = Text {
        codes: Arc::new(scanned.codes),
        levels: Arc::new(levels.collect::<Result<_>>()?),
        ordered: false,
        doubt: None,
    };
    let mut say = |change| changes.add(change, name);
    for (sign, change) in [
        (number::ERROR_CELL, Change::ErrorCells),
        (number::MERGED, Change::MergedCells),
    ] {
        if scanned.signs & sign != 0 {
            say(change);
        }
    }
    let is_padding = |c: char| c.is_whitespace() || c == '\0';
    let is_tidy = |level: &String| {
        level.trim_matches(is_padding) == level && (level.is_ascii() || is_nfc(level))
    };
    if !text.levels.iter().all(is_tidy) {
        text = text.rename_levels(|_, level| {
            Some(level.trim_matches(is_padding).nfc().collect())
                .filter(|tidy: &String| !tidy.is_empty())
        });
    }
    if text.levels.iter().any(|level| unguarded(level) != level) {
        text = text.rename_levels(|_, level| Some(unguarded(level).to_string()));
        say(Change::Apostrophes);
    }
    if text
        .levels
        .iter()
        .any(|level| !level.is_ascii() && levels::unpadded(level) != **level)
    {
        text = text.rename_levels(|_, level| Some(levels::unpadded(level).into()));
        say(Change::PaddedNames);
    }
    if text
        .levels
        .iter()
        .any(|level| !level.is_ascii() && levels::narrowed(level) != **level)
    {
        text = text.rename_levels(|_, level| Some(levels::narrowed(level).into()));
        say(Change::FullWidth);
    }
    let is_forced = options.keeps_as_text(name);
    let usual_order = options.habits.as_ref().and_then(|habits| habits.dates);
    let column = quoted(name);
    let doubt = match dates::recognise(&text, options.dates, usual_order) {
        _ if is_forced => None,
        Some(dates::Reading::Dates(dates, order)) => {
            habits.dates = habits.dates.or(order);
            say(Change::Dates);
            return Ok(Column::Dates(dates));
        }
        Some(dates::Reading::EitherOrder(example)) => {
            say(Change::DatesInEitherOrder);
            Some(error!(
                dates_in_either_order,
                name,
                example,
                day_first = options.with("dates", "dmy"),
                month_first = options.with("dates", "mdy")
            ))
        }
        None if let Some(quantity::Measures { example, is_varied }) = quantity::measures(&text) => {
            if let Some(pointed) = quantity::with_points(&text, usual_mark) {
                text = pointed;
                say(Change::DecimalCommas);
            }
            (is_varied || is_partly_numbers(&text)).then(|| {
                say(Change::Units);
                error!(column_holds_numbers_unit, name, example, column)
            })
        }
        None if is_partly_numbers(&text) => {
            say(Change::PartlyNumbers);
            partly_numbers(&text, name, options)
        }
        None => None,
    };
    text.doubt = doubt.map(|doubt| Arc::new(doubt.hint(msg!(if_holds_categories_write, column))));
    notes.extend(
        lookalikes(&text)
            .map(|(first, second)| msg!(levels_look_alike, name, first, second, column)),
    );
    Ok(Column::Text(text))
}

/// The error for using a column of numbers and words. Long ids have no words, and no error.
fn partly_numbers(text: &Text, name: &str, options: &Options) -> Option<Diagnostic> {
    let is_word = |level: &&String| {
        !number::is_number(level.as_bytes()) && number::missing_word(level.as_bytes()).is_none()
    };
    let words: Vec<String> = text
        .levels
        .iter()
        .filter(is_word)
        .take(6)
        .map(|word| format!("\"{word}\""))
        .collect();
    let error = error!(
        column_holds_numbers_and_text,
        name,
        word = words.first()?,
        column = quoted(name)
    );
    Some(match words.len() {
        6 => error,
        _ => error.hint(msg!(
            read_rest_missing,
            fix = options.with("na", &format!("[{}]", words.join(", ")))
        )),
    })
}

/// Whether at least a fifth of the cells are numbers.
fn is_partly_numbers(text: &Text) -> bool {
    let is_number = |level: &str| {
        level.ends_with(|last: char| last.is_ascii_digit()) && level.parse::<f64>().is_ok()
    };
    let counts = text.counts();
    let numbers: usize = text
        .levels
        .iter()
        .zip(&counts)
        .filter(|(level, _)| is_number(level))
        .map(|(_, count)| count)
        .sum();
    numbers > 0 && 5 * numbers >= counts.iter().sum()
}

/// Two levels that differ only in letter case, width or a final stop.
fn lookalikes(text: &Text) -> Option<(&str, &str)> {
    let mut seen = HashMap::new();
    let levels = text
        .levels
        .iter()
        .filter(|_| text.levels.len() <= LOOKALIKE_LEVELS);
    levels.into_iter().find_map(|level| {
        let folded = level
            .trim_end_matches(['.', '。'])
            .nfkc()
            .collect::<String>()
            .to_lowercase();
        seen.insert(folded, level.as_str())
            .map(|earlier| (earlier, level.as_str()))
    })
}
