//! Scanned cells as finished columns, with a note on each thing that was done to them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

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
const ERRORS_READ: &str = "Read spreadsheet errors such as #DIV/0! as missing";
const MERGES_READ: &str = "Gave the value of a merged cell to each cell that it covers";

/// Things done to columns, each with the columns it was done to.
pub type Changes = BTreeMap<&'static str, Vec<String>>;

/// Line numbers by offset, counted in one pass however many columns need one.
pub fn lines_of_first_words(grid: Grid, columns: &[Scanned]) -> BTreeMap<usize, usize> {
    let mut lines: BTreeMap<usize, usize> = columns
        .iter()
        .filter_map(|column| Some((column.oddities.first_word.as_ref()?.0, 0)))
        .collect();
    let (mut at, mut line) = (0, 1);
    for (&offset, entry) in &mut lines {
        line += grid.line_ends(at..offset);
        (at, *entry) = (offset, line);
    }
    lines
}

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
    let said = [
        (COMMA | as_decimal, "Read commas as decimal marks"),
        (
            number::GROUPED | as_grouping,
            "Dropped thousands separators",
        ),
        (number::PERCENT, "Dropped percent signs, so 5% is 5"),
        (number::CURRENCY, "Dropped currency signs"),
        (number::BRACKETED, "Read (5) as -5"),
        (
            number::ZERO_PADDED,
            "Dropped leading zeros (`text=[…]` keeps them)",
        ),
        (number::MISSING_WORD, "Read N/A, NaN, null and . as missing"),
        (number::MISSING_MARK, "Read .. and : as missing"),
        (number::ERROR_CELL, ERRORS_READ),
        (number::MERGED, MERGES_READ),
        (
            number::SHARE,
            "Read a typed 5% as 0.05, as the sheet stores its neighbours",
        ),
    ];
    for (_, change) in said.into_iter().filter(|(sign, _)| signs & sign != 0) {
        changes.entry(change).or_default().push(name.to_string());
    }
    let as_text = format!(
        "if it holds categories: {}",
        options.with("text", &format!("[{}]", quoted(name)))
    );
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
        (Some((offset, cell)), _) => {
            let others = if oddities.words > 1 {
                format!(" (and {} more such)", oddities.words - 1)
            } else {
                String::new()
            };
            error!(
                column_mostly_numbers_line,
                name,
                lines = lines[&offset],
                cell,
                others,
                fix = options.with("na", &format!("[\"{cell}\"]")),
                as_text
            )
        }
        (None, [first, second, ..]) => {
            error!(column_mixes_currencies, name, first, second)
        }
        _ if has_percents && nonzero().count() > oddities.percents => error!(
            only_percent_sign_rest,
            cells = counted(oddities.percents, Noun::Cell),
            name
        ),
        _ if differs_from_fit && nonzero().next().is_some() => {
            error!(percent_signs_only_file, name)
        }
        _ => return numbers.into(),
    };
    changes
        .entry("Not usable yet, with cells that are not numbers (`describe` shows them)")
        .or_default()
        .push(name.to_string());
    Column::Flawed(Arc::new(numbers), Arc::new(flaw))
}

/// A column in which a formula has no stored result can't be used.
pub fn without_results(column: Column, name: &str, line: usize, changes: &mut Changes) -> Column {
    let flaw = error!(column_formula_no_stored, name, line);
    changes
        .entry("Not usable, with formulas that have no stored value")
        .or_default()
        .push(name.to_string());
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
    let mut say = |change: &'static str| changes.entry(change).or_default().push(name.to_string());
    for (sign, change) in [
        (number::ERROR_CELL, ERRORS_READ),
        (number::MERGED, MERGES_READ),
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
        say("Dropped the apostrophe that guards =, +, - or @ from spreadsheets");
    }
    if text
        .levels
        .iter()
        .any(|level| !level.is_ascii() && levels::unpadded(level) != **level)
    {
        text = text.rename_levels(|_, level| Some(levels::unpadded(level).into()));
        say("Dropped the spaces that pad Chinese names");
    }
    if text
        .levels
        .iter()
        .any(|level| !level.is_ascii() && levels::narrowed(level) != **level)
    {
        text = text.rename_levels(|_, level| Some(levels::narrowed(level).into()));
        say("Read full-width letters and digits as plain ones");
    }
    let is_forced = options.keeps_as_text(name);
    let usual_order = options.habits.as_ref().and_then(|habits| habits.dates);
    let column = quoted(name);
    let doubt = match dates::recognise(&text, options.dates, usual_order) {
        _ if is_forced => None,
        Some(dates::Reading::Dates(dates, order)) => {
            habits.dates = habits.dates.or(order);
            say("Read as dates");
            return Ok(Column::Dates(dates));
        }
        Some(dates::Reading::EitherOrder(example)) => {
            say(
                "Kept as text, since the dates could be day first or month first (`dates=dmy` or `dates=mdy` settles it)",
            );
            Some(error!(
                column_holds_dates_such,
                name,
                example,
                fix = options.with("dates", "dmy"),
                fix_2 = options.with("dates", "mdy")
            ))
        }
        None if let Some(quantity::Measures { example, is_varied }) = quantity::measures(&text) => {
            if let Some(pointed) = quantity::with_points(&text, usual_mark) {
                text = pointed;
                say("Read commas as decimal marks");
            }
            (is_varied || is_partly_numbers(&text)).then(|| {
                say("Kept as text, with a unit or a flag after the numbers (`number(x)` gives them)");
                error!(column_holds_numbers_unit, name, example, column)
            })
        }
        None if is_partly_numbers(&text) => {
            say(
                "Kept as text, though many cells are numbers (`describe` shows the rest, and `na=` makes them missing)",
            );
            partly_numbers(&text, name, options)
        }
        None => None,
    };
    text.doubt = doubt.map(|doubt| Arc::new(doubt.hint(msg!(if_holds_categories_write, column))));
    notes.extend(
        lookalikes(&text)
            .map(|(first, second)| msg!(holds_both_stay_different, name, first, second, column)),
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
        column_holds_both_numbers,
        name,
        words = words.first()?,
        name_2 = quoted(name)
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
