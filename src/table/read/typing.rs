//! Each column's type and decimal mark. The first rows give a guess; the whole column decides, and
//! a column that was guessed wrongly is read again.

use super::changes::{Change, Changes};
use super::columns::{lines_of_first_words, number_column, text_column, without_results};
use super::layout::Layout;
use super::number::{self, COMMA, POINT, Signs, UNSURE_COMMA, UNSURE_POINT};
use super::scan::{Plan, Scanned, Scanner};
use super::{Habits, Loaded, Options, names, separator};
use crate::diagnostic::{Diagnostic, Result};
use crate::message::{Noun, counted, msg};
use crate::table::Table;

/// Reads the table that a layout describes, and settles each column's type.
pub fn read_columns(layout: &Layout, options: &Options) -> Result<Loaded> {
    let mut name_notes = Vec::new();
    let names = names::distinct(&layout.names, &mut name_notes);
    if let Some(stranger) = options.text.iter().find(|name| !names.contains(name)) {
        return Err(Diagnostic::unknown(msg!(noun_column), stranger, &names));
    }
    let is_forced: Vec<bool> = names
        .iter()
        .map(|name| options.keeps_as_text(name))
        .collect();
    let is_verbatim: Vec<bool> = names
        .iter()
        .map(|name| options.is_named_as_text(name))
        .collect();
    let scanner = Scanner {
        layout,
        options,
        is_verbatim: &is_verbatim,
    };
    let mut plans = guess(&scanner, &is_forced);
    let scan = scanner.run(&plans);
    if options.rows.is_none() && scan.as_ref().map_or(true, |scan| scan.empty_rows > 0) {
        layout.check_for_second_table(options)?;
    }
    let mut scan = scan?;
    let mut changes = Changes::default();
    let retyped = plans
        .iter()
        .zip(&scan.columns)
        .zip(&names)
        .zip(&is_forced)
        .map(|(((&plan, column), name), &forced)| {
            if forced {
                plan
            } else {
                whole_column_type(plan, column, name, options, &mut changes)
            }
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
    let given: Vec<String> = layout
        .names
        .iter()
        .zip(&spare)
        .filter(|(_, spare)| !**spare)
        .map(|(name, _)| name.clone())
        .collect();
    let mut left_out = Vec::new();
    if given.len() < names.len() {
        left_out.push(msg!(
            skipped_empty,
            count = counted(names.len() - given.len(), Noun::EmptyColumn)
        ));
    }
    if scan.empty_rows > 0 {
        left_out.push(msg!(
            skipped_empty,
            count = counted(scan.empty_rows, Noun::EmptyRow)
        ));
    }
    if scan.cells_aside > 0 {
        left_out.push(msg!(
            left_out_right_table,
            cells = counted(scan.cells_aside, Noun::Cell)
        ));
    }
    let lines = lines_of_first_words(layout.grid, &scan.columns);
    let shown_marks = scan
        .columns
        .iter()
        .fold(0, |signs, column| signs | column.signs)
        & (POINT | COMMA);
    let decimal = match shown_marks {
        POINT => Some(b'.'),
        COMMA => Some(b','),
        _ => None,
    };
    let habits = Habits {
        decimal: options.decimal.or(decimal),
        dates: options.dates,
        missing: options.missing.clone(),
        text: options.text.clone(),
        ..Habits::default()
    };
    let mut loaded = Loaded {
        table: Table::new(scan.rows, []),
        left_out,
        habits,
        ..Loaded::default()
    };
    let usual_mark = loaded
        .habits
        .decimal
        .or(options.habits.as_ref().and_then(|habits| habits.decimal));
    let usual_mark = usual_mark.unwrap_or(if layout.grid.is_separated_by(b';') {
        b','
    } else {
        b'.'
    });
    let kept = scan
        .columns
        .into_iter()
        .zip(plans)
        .enumerate()
        .filter(|(at, _)| !spare[*at]);
    for ((at, (scanned, plan)), name) in kept.zip(names::distinct(&given, &mut loaded.notes)) {
        let uncomputed = scanned
            .oddities
            .first_uncomputed
            .map(|row| layout.grid.line_at(row));
        let column = match plan {
            Plan::Numbers(mark) => number_column(
                scanned,
                mark,
                &name,
                &lines,
                options,
                &mut changes,
                &mut loaded.habits,
            ),
            _ => text_column(
                scanned,
                usual_mark,
                &name,
                options,
                &mut changes,
                &mut loaded,
            )?,
        };
        let column = match uncomputed {
            Some(line) => without_results(column, &name, line, &mut changes),
            None => column,
        };
        if let Some(label) = layout.labels.get(at).filter(|label| !label.is_empty()) {
            loaded.table.labels.insert(name.clone(), label.clone());
        }
        loaded.table.columns.insert(name, column);
    }
    loaded.notes.extend(changes.notes());
    loaded.table.row_names = loaded
        .table
        .columns
        .keys()
        .next()
        .filter(|_| names::starts_with_row_names(&given))
        .cloned();
    Ok(loaded)
}

fn guess(scanner: &Scanner, is_forced: &[bool]) -> Vec<Plan> {
    let Scanner {
        layout, options, ..
    } = scanner;
    let records = separator::first_records(layout.body.start, layout.rows());
    let mut seen: Signs = 0;
    let mut is_numeric = |at: usize| {
        let cells = records
            .iter()
            .filter_map(|record| record.cells.get(at))
            .filter(|cell| number::missing_word(cell).is_none());
        let readings =
            cells.map(|cell| number::written(cell, b'.').inspect(|(_, signs)| seen |= signs));
        readings
            .map(|reading| if reading.is_some() { 1 } else { -1 })
            .sum::<i64>()
            >= 0
    };
    let numeric: Vec<bool> = is_forced
        .iter()
        .enumerate()
        .map(|(at, forced)| !forced && is_numeric(at))
        .collect();
    let mark = options
        .decimal
        .unwrap_or(if seen & (POINT | COMMA) == COMMA {
            b','
        } else {
            b'.'
        });
    numeric
        .into_iter()
        .map(|numeric| {
            if numeric {
                Plan::Numbers(mark)
            } else {
                Plan::Text
            }
        })
        .collect()
}

/// A column is numbers when most of its cells are.
fn whole_column_type(
    plan: Plan,
    column: &Scanned,
    name: &str,
    options: &Options,
    changes: &mut Changes,
) -> Plan {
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
        let lead: i64 = column
            .codes
            .iter()
            .filter_map(|&code| votes.get(code as usize))
            .sum();
        return if lead > 0 {
            Plan::Numbers(options.decimal.unwrap_or(b'.'))
        } else {
            plan
        };
    }
    let odd = &column.oddities;
    if column.signs & number::TOO_LONG != 0 && column.signs & (POINT | COMMA | number::GROUPED) == 0
    {
        changes.add(Change::LongIntegers, name);
        return Plan::Text;
    }
    // `number` needs the text of `125 b` and `3万`; a lone `12.3a` is more likely a slip.
    let is_slip = odd.words == 1
        && odd
            .first_word
            .as_ref()
            .is_some_and(|(_, cell)| cell.is_ascii() && !cell.contains(' '));
    if odd.words > 0 && odd.quantities == odd.words && !is_slip {
        return Plan::Text;
    }
    if odd.words > 0 && 2 * odd.words + odd.missing >= column.numbers.len() {
        Plan::Text
    } else {
        plan
    }
}

/// Reads again the columns whose plan has changed.
fn revise<'a>(
    scanner: &Scanner<'a>,
    plans: &mut Vec<Plan>,
    revised: Vec<Plan>,
    columns: &mut [Scanned<'a>],
) -> Result<()> {
    if *plans != revised {
        let changed: Vec<Plan> = plans
            .iter()
            .zip(&revised)
            .map(|(old, &new)| if *old == new { Plan::Skip } else { new })
            .collect();
        for ((column, again), plan) in columns
            .iter_mut()
            .zip(scanner.run(&changed)?.columns)
            .zip(changed)
        {
            if plan != Plan::Skip {
                *column = again;
            }
        }
        *plans = revised;
    }
    Ok(())
}

/// A cell such as `1,234` follows the rest of its column, else the rest of the file, else the fit's
/// file.
fn settle_marks(
    scanner: &Scanner,
    plans: &[Plan],
    columns: &[Scanned],
    names: &[String],
) -> Result<Vec<Plan>> {
    let in_file = columns.iter().fold(0, |signs, column| signs | column.signs) & (POINT | COMMA);
    let is_european = scanner.layout.grid.is_separated_by(b';');
    let usual_mark = scanner
        .options
        .habits
        .as_ref()
        .and_then(|habits| habits.decimal);
    // Decimal commas go with semicolons, and points with commas. A file that breaks with that is
    // not like the fit's.
    let fits_separator = |mark: u8| {
        !scanner
            .layout
            .grid
            .is_separated_by(if mark == b',' { b',' } else { b';' })
    };
    let settle = |(at, (&plan, column)): (usize, (&Plan, &Scanned))| {
        let in_column = column.signs & (POINT | COMMA);
        let unsure = column.signs & (UNSURE_POINT | UNSURE_COMMA);
        match if in_column == 0 { in_file } else { in_column } {
            _ if scanner.options.decimal.is_some() => Ok(plan),
            _ if in_column == POINT | COMMA => {
                Err(unsettled(scanner, at, &names[at], Doubt::BothMarks))
            }
            _ if unsure == 0 => Ok(plan),
            POINT => Ok(Plan::Numbers(b'.')),
            // In a file that commas separate, a decimal comma elsewhere is too odd to lean on.
            COMMA if in_column != 0 || !scanner.layout.grid.is_separated_by(b',') => {
                Ok(Plan::Numbers(b','))
            }
            _ if let Some(mark) = usual_mark.filter(|&mark| fits_separator(mark)) => {
                Ok(Plan::Numbers(mark))
            }
            _ if unsure == UNSURE_POINT && !is_european && usual_mark.is_none() => {
                Ok(Plan::Numbers(b'.'))
            }
            _ => Err(unsettled(
                scanner,
                at,
                &names[at],
                Doubt::MarkOrSeparator(unsure),
            )),
        }
    };
    plans.iter().zip(columns).enumerate().map(settle).collect()
}

/// Why a column's decimal mark can't be settled.
#[derive(Clone, Copy)]
enum Doubt {
    BothMarks,
    /// Cells with these signs, such as `1,234`, can be read either way.
    MarkOrSeparator(Signs),
}

/// The error for such a column, with a cell that shows the doubt, and a hint for each mark.
fn unsettled(scanner: &Scanner, column: usize, name: &str, doubt: Doubt) -> Diagnostic {
    let Scanner {
        layout, options, ..
    } = scanner;
    let sign = match doubt {
        Doubt::BothMarks => COMMA,
        Doubt::MarkOrSeparator(signs) => signs,
    };
    let shows_it =
        |cell: &[u8]| number::written(cell, b'.').is_some_and(|(_, signs)| signs & sign != 0);
    let mut records = layout.rows();
    let example =
        records.find(|record| record.cells.get(column).is_some_and(|cell| shows_it(cell)));
    let cell = example.as_ref().map(|record| record.text(column));
    let reading = |mark: char| {
        let fix = options.with("decimal", &format!("\"{mark}\""));
        let read = |cell: &str| number::written(cell.as_bytes(), mark as u8);
        match (doubt, cell.as_deref()) {
            (Doubt::MarkOrSeparator(_), Some(cell)) if let Some((value, _)) = read(cell) => {
                match value.abs() < 1000.0 {
                    true => msg!(if_under_a_thousand, cell, fix),
                    false => msg!(if_over_a_thousand, cell, fix),
                }
            }
            _ => msg!(if_decimal_mark_is, mark, fix),
        }
    };
    let mut problem = match doubt {
        Doubt::BothMarks => msg!(column_has_both_marks, name),
        Doubt::MarkOrSeparator(_) => msg!(column_reads_two_ways, name),
    };
    if let (Some(record), Some(cell)) = (&example, &cell) {
        let line = layout.grid.line_at(record.start);
        problem = msg!(problem_shown_by_cell, problem, cell, line);
    }
    Diagnostic::new(problem)
        .hint(reading('.'))
        .hint(reading(','))
}
