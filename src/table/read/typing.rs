//! Each column's type and decimal mark. The first rows give a guess; the whole column decides, and a column
//! that was guessed wrongly is read again.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::layout::Layout;
use super::number::{self, COMMA, POINT, Signs, UNSURE_COMMA, UNSURE_POINT};
use super::record::{Cursor, Separator};
use super::scan::{Plan, Scanned, Scanner};
use super::{Options, Source, dates, names, separator};
use crate::diagnostic::{Diagnostic, Result, counted, error, listed_up_to};
use crate::syntax::quoted;
use crate::table::write::unguarded;
use crate::table::{Column, Table, Text};

const LOOKALIKE_LEVELS: usize = 2000;

/// Things done to columns, each with the columns it was done to.
type Changes = BTreeMap<&'static str, Vec<String>>;

pub fn read_columns(source: &Source, layout: &Layout, options: &Options, notes: &mut Vec<String>) -> Result<Table> {
    let scanner = Scanner { source, layout, options };
    let mut name_notes = Vec::new();
    let names = names::distinct(&layout.names, &mut name_notes);
    if let Some(stranger) = options.text.iter().find(|name| !names.contains(name)) {
        return Err(Diagnostic::unknown("column", stranger, &names));
    }
    let is_forced: Vec<bool> = names.iter().map(|name| options.text.contains(name)).collect();
    let mut plans = guess(&scanner, &is_forced);
    let mut scan = scanner.run(&plans)?;
    let mut changes = Changes::new();
    let retyped =
        plans.iter().zip(&scan.columns).zip(&names).zip(&is_forced).map(|(((&plan, column), name), &forced)| {
            if forced { plan } else { whole_column_type(plan, column, name, options, &mut changes) }
        });
    let retyped = retyped.collect();
    revise(&scanner, &mut plans, retyped, &mut scan.columns)?;
    let marked = settle_marks(&scanner, &plans, &scan.columns, &names)?;
    revise(&scanner, &mut plans, marked, &mut scan.columns)?;

    let is_spare = |at: usize| {
        layout.names[at].is_empty()
            && scan.columns[at].numbers.iter().all(|value| value.is_nan())
            && plans[at] != Plan::Text
            && scan.columns[at].oddities.words == 0
    };
    let spare: Vec<bool> = (0..names.len()).map(is_spare).collect();
    let given: Vec<String> =
        layout.names.iter().zip(&spare).filter(|(_, spare)| !**spare).map(|(name, _)| name.clone()).collect();
    if given.len() < names.len() {
        notes.push(format!("Skipped {}.", counted(names.len() - given.len(), "empty column")));
    }
    if scan.empty_rows > 0 {
        notes.push(format!("Skipped {}.", counted(scan.empty_rows, "empty row")));
    }
    if scan.cells_aside > 0 {
        notes.push(format!(
            "Left out {} to the right of the table, beyond an empty column.",
            counted(scan.cells_aside, "cell")
        ));
    }
    let lines = lines_of_first_words(source, &scan.columns);
    let mut table = Table::new(scan.rows, []);
    let kept = scan.columns.into_iter().zip(plans).zip(spare).filter(|(_, spare)| !spare);
    for (((scanned, plan), _), name) in kept.zip(names::distinct(&given, notes)) {
        let column = match plan {
            Plan::Numbers(mark) => number_column(scanned, mark, &name, &lines, options, &mut changes, notes),
            _ => text_column(scanned, &name, options, &mut changes, notes)?,
        };
        table.columns.insert(name, column);
    }
    notes.extend(changes.iter().map(|(change, columns)| format!("{change}: {}.", listed_up_to(columns, 5))));
    table.row_names = table.columns.keys().next().filter(|_| names::starts_with_row_names(&given)).cloned();
    Ok(table)
}

fn guess(scanner: &Scanner, is_forced: &[bool]) -> Vec<Plan> {
    let Scanner { source, layout, options } = scanner;
    let records = separator::sample(&source[..layout.body.end], layout.body.start, layout.separator);
    let mut seen: Signs = 0;
    let mut is_numeric = |at: usize| {
        let cells = records
            .iter()
            .filter_map(|record| record.cells.get(at))
            .filter(|cell| number::missing_word(cell).is_none());
        let readings = cells.map(|cell| number::written(cell, b'.').inspect(|(_, signs)| seen |= signs));
        readings.map(|reading| if reading.is_some() { 1 } else { -1 }).sum::<i64>() >= 0
    };
    let numeric: Vec<bool> = is_forced.iter().enumerate().map(|(at, forced)| !forced && is_numeric(at)).collect();
    let mark = options.decimal.unwrap_or(if seen & (POINT | COMMA) == COMMA { b',' } else { b'.' });
    numeric.into_iter().map(|numeric| if numeric { Plan::Numbers(mark) } else { Plan::Text }).collect()
}

/// A column is numbers when most of its cells are.
fn whole_column_type(plan: Plan, column: &Scanned, name: &str, options: &Options, changes: &mut Changes) -> Plan {
    if plan == Plan::Text {
        let vote = |level: &[u8]| {
            if number::missing_word(level).is_some() {
                0
            } else if number::is_number(level) {
                1
            } else {
                -1
            }
        };
        let votes: Vec<i64> = column.levels.iter().map(|level| vote(level)).collect();
        let lead: i64 = column.codes.iter().filter_map(|&code| votes.get(code as usize)).sum();
        return if lead > 0 { Plan::Numbers(options.decimal.unwrap_or(b'.')) } else { plan };
    }
    let odd = &column.oddities;
    if column.signs & number::TOO_LONG != 0 && column.signs & (POINT | COMMA | number::GROUPED) == 0 {
        changes.entry("Kept as text, with more digits than a number holds").or_default().push(name.to_string());
        return Plan::Text;
    }
    if odd.words > 0 && 2 * odd.words + odd.missing >= column.numbers.len() { Plan::Text } else { plan }
}

/// Reads again the columns whose plan has changed.
fn revise<'a>(
    scanner: &Scanner<'a>,
    plans: &mut Vec<Plan>,
    revised: Vec<Plan>,
    columns: &mut [Scanned<'a>],
) -> Result<()> {
    if *plans != revised {
        let changed: Vec<Plan> =
            plans.iter().zip(&revised).map(|(old, &new)| if *old == new { Plan::Skip } else { new }).collect();
        for ((column, again), plan) in columns.iter_mut().zip(scanner.run(&changed)?.columns).zip(changed) {
            if plan != Plan::Skip {
                *column = again;
            }
        }
        *plans = revised;
    }
    Ok(())
}

/// A cell such as `1,234` follows the rest of its column, else the rest of the file.
fn settle_marks(scanner: &Scanner, plans: &[Plan], columns: &[Scanned], names: &[String]) -> Result<Vec<Plan>> {
    let in_file = columns.iter().fold(0, |signs, column| signs | column.signs) & (POINT | COMMA);
    let is_european = scanner.layout.separator == Separator::Byte(b';');
    let settle = |(at, (&plan, column)): (usize, (&Plan, &Scanned))| {
        let (own, unsure) = (column.signs & (POINT | COMMA), column.signs & (UNSURE_POINT | UNSURE_COMMA));
        match if own == 0 { in_file } else { own } {
            _ if scanner.options.decimal.is_some() => Ok(plan),
            _ if own == POINT | COMMA => {
                Err(unsettled(scanner, at, &names[at], COMMA, "has both decimal points and decimal commas"))
            }
            _ if unsure == 0 => Ok(plan),
            POINT => Ok(Plan::Numbers(b'.')),
            // In a file that commas separate, a decimal comma elsewhere is too odd to lean on.
            COMMA if own != 0 || scanner.layout.separator != Separator::Byte(b',') => Ok(Plan::Numbers(b',')),
            _ if unsure == UNSURE_POINT && !is_european => Ok(Plan::Numbers(b'.')),
            _ => Err(unsettled(
                scanner,
                at,
                &names[at],
                unsure,
                "can be read two ways, with a decimal mark or a thousands separator",
            )),
        }
    };
    plans.iter().zip(columns).enumerate().map(settle).collect()
}

fn unsettled(scanner: &Scanner, column: usize, name: &str, sign: Signs, problem: &str) -> Diagnostic {
    let Scanner { source, layout, options } = scanner;
    let shows_it = |cell: &[u8]| number::written(cell, b'.').is_some_and(|(_, signs)| signs & sign != 0);
    let mut records = Cursor::new(source, layout.body.start, layout.separator).records();
    let example = records.find(|record| record.cells.get(column).is_some_and(|cell| shows_it(cell)));
    let place = example
        .as_ref()
        .map(|record| format!(": \"{}\" on line {}", record.text(column), source.line_at(record.start)));
    let reading = |mark: char| {
        let cell = example.as_ref().filter(|_| sign != COMMA).map(|record| record.text(column));
        let meaning = cell.and_then(|cell| {
            let size = if number::written(cell.as_bytes(), mark as u8)?.0.abs() < 1000.0 { "under" } else { "over" };
            Some(format!("{cell} is {size} a thousand"))
        });
        let meaning = meaning.unwrap_or_else(|| format!("one and a half is written 1{mark}5"));
        format!("if {meaning}: {}", options.with("decimal", &format!("\"{mark}\"")))
    };
    error!("column `{name}` {problem}{}", place.unwrap_or_default()).hint(reading('.')).hint(reading(','))
}

/// Line numbers by offset, counted in one pass however many columns need one.
fn lines_of_first_words(source: &Source, columns: &[Scanned]) -> BTreeMap<usize, usize> {
    let mut lines: BTreeMap<usize, usize> =
        columns.iter().filter_map(|column| Some((column.oddities.first_word.as_ref()?.0, 0))).collect();
    let (mut at, mut line) = (0, 1);
    for (&offset, entry) in &mut lines {
        line += source.line_ends(at..offset);
        (at, *entry) = (offset, line);
    }
    lines
}

fn number_column(
    scanned: Scanned,
    mark: u8,
    name: &str,
    lines: &BTreeMap<usize, usize>,
    options: &Options,
    changes: &mut Changes,
    notes: &mut Vec<String>,
) -> Column {
    let Scanned { numbers, signs, oddities, .. } = scanned;
    let (as_decimal, as_grouping) = if mark == b',' { (UNSURE_COMMA, UNSURE_POINT) } else { (0, UNSURE_COMMA) };
    let said = [
        (COMMA | as_decimal, "Read commas as decimal marks"),
        (number::GROUPED | as_grouping, "Dropped thousands separators"),
        (number::PERCENT, "Dropped percent signs, so 5% is 5"),
        (number::CURRENCY, "Dropped currency signs"),
        (number::BRACKETED, "Read (5) as -5"),
        (number::ZERO_PADDED, "Dropped leading zeros (`text=[…]` keeps them)"),
        (number::MISSING_WORD, "Read N/A, NaN, null and . as missing"),
        (number::ERROR_CELL, "Read spreadsheet errors such as #DIV/0! as missing"),
    ];
    for (_, change) in said.into_iter().filter(|(sign, _)| signs & sign != 0) {
        changes.entry(change).or_default().push(name.to_string());
    }
    let as_text = format!("if it holds categories: {}", options.with("text", &format!("[{}]", quoted(name))));
    let is_part_percent = || numbers.iter().filter(|value| value.abs() > 0.0).count() > oddities.percents;
    if oddities.percents > 0 && is_part_percent() {
        notes.push(format!(
            "Only {} of {name} had a percent sign; check that the rest are on the same scale.",
            counted(oddities.percents, "cell")
        ));
    }
    let flaw = match (oddities.first_word, oddities.currencies.as_slice()) {
        (Some((offset, cell)), _) => {
            let others =
                if oddities.words > 1 { format!(" (and {} more such)", oddities.words - 1) } else { String::new() };
            error!(
                "column `{name}` is mostly numbers, but line {} holds \"{cell}\"{others}", lines[&offset];
                "correct the file, or read that cell as missing: {}", options.with("na", &format!("[\"{cell}\"]"));
                "{as_text}"
            )
        }
        (None, [first, second, ..]) => {
            error!("column `{name}` mixes the currencies {first} and {second}"; "convert them to one in the file")
        }
        _ => return numbers.into(),
    };
    changes
        .entry("Not usable yet, with cells that are not numbers (`describe` shows them)")
        .or_default()
        .push(name.to_string());
    Column::Flawed(Arc::new(numbers), Arc::new(flaw))
}

fn text_column(
    scanned: Scanned,
    name: &str,
    options: &Options,
    changes: &mut Changes,
    notes: &mut Vec<String>,
) -> Result<Column> {
    let levels =
        scanned.levels.into_iter().map(|level| String::from_utf8(level.into_owned()).map_err(|_| options.not_utf8()));
    let mut text =
        Text { codes: Arc::new(scanned.codes), levels: Arc::new(levels.collect::<Result<_>>()?), ordered: false };
    let is_padding = |c: char| c.is_whitespace() || c == '\0';
    let is_tidy = |level: &String| level.trim_matches(is_padding) == level && (level.is_ascii() || is_nfc(level));
    if !text.levels.iter().all(is_tidy) {
        text = text.rename_levels(|_, level| {
            Some(level.trim_matches(is_padding).nfc().collect()).filter(|tidy: &String| !tidy.is_empty())
        });
    }
    if text.levels.iter().any(|level| unguarded(level) != level) {
        text = text.rename_levels(|_, level| Some(unguarded(level).to_string()));
        changes
            .entry("Dropped the apostrophe that guards =, +, - or @ from spreadsheets")
            .or_default()
            .push(name.to_string());
    }
    let is_forced = options.text.iter().any(|forced| forced == name);
    if !is_forced && is_partly_numbers(&text) {
        changes
            .entry(
                "Kept as text, though many cells are numbers (`describe` shows the rest, and `na=` makes them missing)",
            )
            .or_default()
            .push(name.to_string());
    }
    match dates::recognise(&text, options.dates).filter(|_| !is_forced) {
        Some(dates::Reading::Dates(dates)) => {
            changes.entry("Read as dates").or_default().push(name.to_string());
            return Ok(Column::Dates(dates));
        }
        Some(dates::Reading::EitherOrder(example)) => notes.push(format!(
            "Kept {name} as text: \"{example}\" could be day first or month first; `dates=dmy` or `dates=mdy` settles it."
        )),
        None => notes.extend(lookalikes(&text).map(|(first, second)| {
            format!("{name} holds both \"{first}\" and \"{second}\", which stay different levels; `lower({})` merges letter cases.", quoted(name))
        })),
    }
    Ok(Column::Text(text))
}

/// Whether at least a fifth of the cells are numbers.
fn is_partly_numbers(text: &Text) -> bool {
    let is_number = |level: &str| level.ends_with(|last: char| last.is_ascii_digit()) && level.parse::<f64>().is_ok();
    let counts = text.counts();
    let numbers: usize =
        text.levels.iter().zip(&counts).filter(|(level, _)| is_number(level)).map(|(_, count)| count).sum();
    numbers > 0 && 5 * numbers >= counts.iter().sum()
}

/// Two levels that differ only in letter case, width or a final stop.
fn lookalikes(text: &Text) -> Option<(&str, &str)> {
    let mut seen = HashMap::new();
    let levels = text.levels.iter().filter(|_| text.levels.len() <= LOOKALIKE_LEVELS);
    levels.into_iter().find_map(|level| {
        let folded = level.trim_end_matches(['.', '。']).nfkc().collect::<String>().to_lowercase();
        seen.insert(folded, level.as_str()).map(|earlier| (earlier, level.as_str()))
    })
}
