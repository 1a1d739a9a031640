//! Rows that sum up others, and would swamp a fit. The numbers decide, wherever the row stands.

mod labelled;
mod labels;

use std::collections::BTreeSet;

use indexmap::IndexMap;

use self::labelled::{Labelled, borne_out};
pub use self::labels::claim;
use super::layout::{Layout, excerpt};
use crate::message::{Message, Noun, counted, listed_up_to, msg};
use crate::table::{Column, Table};

/// The fewest rows that a row without a label must be the sum of.
const FEWEST_PARTS: f64 = 4.0;
/// Longer tables are not made by hand, so less is tried on them.
const MOST_ROWS: usize = 100_000;
const MOST_LABELS: usize = 10_000;
const LONGEST_GROUP: usize = 2000;
/// Labels and keys stand in the first columns.
const LEADING_COLUMNS: usize = 5;

/// The rows that are totals, and a note on one that may be.
#[derive(Default)]
pub struct Totals {
    pub rows: BTreeSet<usize>,
    pub doubt: Option<Message>,
}

/// The rows that only sum up others.
pub fn find(table: &Table, layout: &Layout) -> Totals {
    let numbers = table.columns.values().filter_map(|column| match column {
        Column::Numbers(values) | Column::Flawed(values, _) => Some(values.as_slice()),
        _ => None,
    });
    let numbers: Vec<&[f64]> = numbers.collect();
    let mut totals = Totals::default();
    if numbers.is_empty() {
        return totals;
    }
    for column in table.columns.values().take(LEADING_COLUMNS) {
        if let Column::Text(text) = column
            && text.levels.len() <= MOST_LABELS
        {
            for nation in labels::nation_among_provinces(text) {
                totals
                    .rows
                    .extend((0..table.rows).filter(|&row| text.codes[row] == nation));
            }
        }
    }
    let mut labelled = labelled_rows(table, layout);
    let keys: Vec<&Column> = table
        .columns
        .values()
        .take(if table.rows > MOST_ROWS { 0 } else { 3 })
        .collect();
    // Formulas with no stored value leave a total with no number to try.
    if layout.grid.is_sheet() {
        let sums = labelled
            .iter()
            .filter(|label| label.claim == labels::Claim::Sum)
            .flat_map(|label| &label.rows);
        totals
            .rows
            .extend(sums.filter(|&&row| numbers.iter().all(|values| values[row].is_nan())));
    }
    if !labelled.is_empty() {
        totals
            .rows
            .extend(borne_out(&labelled, &numbers, &keys, &totals.rows));
    }
    if numbers.len() > 1 {
        add_subtotals(0..table.rows, &numbers, &mut totals.rows);
        add_subtotals((0..table.rows).rev(), &numbers, &mut totals.rows);
    }
    add_whole(&numbers, &mut totals);
    // A company named Total is one of the rows that the last row sums up.
    labelled
        .iter_mut()
        .for_each(|label| label.rows.retain(|row| !totals.rows.contains(row)));
    let open: Vec<(&Labelled, usize)> = labelled
        .iter()
        .flat_map(|label| label.rows.iter().map(move |&row| (label, row)))
        .collect();
    if let Some(&(Labelled { label, claim, .. }, row)) = open.iter().max_by_key(|(_, row)| row)
        && row + 1 == table.rows
        && *claim == labels::Claim::Sum
    {
        let last = Labelled {
            label: label.clone(),
            claim: *claim,
            rows: vec![row],
        };
        totals
            .rows
            .extend(borne_out(&[last], &numbers, &[], &totals.rows));
    }
    totals
}

/// Takes the rows out of the layout, and says which they were.
pub fn leave_out(rows: &BTreeSet<usize>, layout: &mut Layout) -> Message {
    let records = layout
        .rows()
        .take(rows.last().map_or(0, |last| last + 1))
        .enumerate();
    let records: Vec<_> = records
        .filter(|(row, _)| rows.contains(row))
        .map(|(_, record)| record)
        .collect();
    let named = records.iter().enumerate().map(|(at, record)| match at {
        0..6 => msg!(
            line_with_text,
            line = layout.grid.line_at(record.start),
            text = excerpt(record)
        ),
        _ => Message::plain(""),
    });
    let note = msg!(
        left_out_summary_rows,
        summary_rows = counted(rows.len(), Noun::SummaryRow),
        named = listed_up_to(&named.collect::<Vec<_>>(), 6)
    );
    layout
        .holes
        .extend(records.iter().map(|record| record.start..record.end));
    layout.holes.sort_by_key(|hole| hole.start);
    note
}

fn labelled_rows(table: &Table, layout: &Layout) -> Vec<Labelled> {
    let mut found = IndexMap::<String, Labelled>::new();
    let mut add = |label: &str, claim, row| {
        let new = || Labelled {
            label: label.to_string(),
            claim,
            rows: Vec::new(),
        };
        found
            .entry(label.to_string())
            .or_insert_with(new)
            .rows
            .push(row);
    };
    for column in table.columns.values().take(LEADING_COLUMNS) {
        let Column::Text(text) = column else { continue };
        // Among a great many names, only the last rows are looked at.
        if text.levels.len() > MOST_LABELS {
            for (row, label) in
                (table.rows - 10..table.rows).filter_map(|row| Some((row, text.get(row)?)))
            {
                claim(label)
                    .into_iter()
                    .for_each(|claim| add(label, claim, row));
            }
            continue;
        }
        let claims: Vec<_> = text.levels.iter().map(|level| claim(level)).collect();
        if claims.iter().any(Option::is_some) {
            for (row, &code) in text.codes.iter().enumerate() {
                if let Some(&Some(claim)) = claims.get(code as usize) {
                    add(&text.levels[code as usize], claim, row);
                }
            }
        }
    }
    // A label under a column of years or numbers is in no level.
    if table
        .columns
        .values()
        .take(2)
        .any(|column| matches!(column, Column::Flawed(..)))
    {
        for (row, record) in layout.rows().enumerate().take(table.rows) {
            let label = (0..2)
                .map(|at| record.text(at))
                .find_map(|cell| Some((claim(&cell)?, cell)));
            label
                .into_iter()
                .for_each(|(claim, label)| add(&label, claim, row));
        }
    }
    for label in found.values_mut() {
        label.rows.sort_unstable();
        label.rows.dedup();
    }
    found.into_values().collect()
}

/// The size of the last decimal that `value` is written with.
fn last_place(value: f64) -> f64 {
    let is_last =
        |place: &f64| ((value / place).round() * place - value).abs() <= 1e-12 * value.abs();
    (0..12)
        .map(|decimals| 0.1f64.powi(decimals))
        .find(is_last)
        .unwrap_or(0.0)
}

/// Whether `value` is the sum of `count` rounded numbers, which is never further off than the share
/// `most`.
fn is_sum(value: f64, sum: f64, count: f64, most: f64) -> bool {
    let gap = (sum - value).abs();
    gap < most * value.abs() && gap <= (last_place(value) * count.sqrt()).max(1e-9 * value.abs())
}

/// The rows of a group in one column.
#[derive(Clone, Copy, Default)]
struct Parts {
    sum: f64,
    positive: f64,
    has_negative: bool,
}

impl Parts {
    fn and(self, value: f64) -> Self {
        match value {
            _ if value > 0.0 => Self {
                sum: self.sum + value,
                positive: self.positive + 1.0,
                ..self
            },
            _ => Self {
                has_negative: self.has_negative || value < 0.0,
                ..self
            },
        }
    }

    fn add_up_to(self, value: f64) -> bool {
        self.positive >= FEWEST_PARTS
            && !self.has_negative
            && is_sum(value, self.sum, self.positive, 2e-3)
    }
}

/// Whether the row is the sum of its parts in every column in which it has a number, two at least.
fn sums_up(row: usize, numbers: &[&[f64]], parts: impl Fn(usize) -> Parts) -> bool {
    let filled = || {
        numbers
            .iter()
            .enumerate()
            .filter(|(_, values)| !values[row].is_nan())
    };
    filled().all(|(at, values)| parts(at).add_up_to(values[row])) && filled().count() > 1
}

/// Rows that are the sum of all since the last total. A run that started anywhere would fit too
/// often by chance.
fn add_subtotals(
    order: impl Iterator<Item = usize>,
    numbers: &[&[f64]],
    totals: &mut BTreeSet<usize>,
) {
    let mut parts = vec![Parts::default(); numbers.len()];
    let mut length = 0;
    for row in order {
        if totals.contains(&row) || sums_up(row, numbers, |at| parts[at]) {
            totals.insert(row);
            parts.fill(Parts::default());
            length = 0;
            continue;
        }
        parts
            .iter_mut()
            .zip(numbers)
            .for_each(|(parts, values)| *parts = parts.and(values[row]));
        length += 1;
        if length > LONGEST_GROUP
            || (totals.is_empty() && parts.iter().all(|parts| parts.has_negative))
        {
            break;
        }
    }
}

/// A row that is the sum of all the others is the largest in its columns.
fn add_whole(numbers: &[&[f64]], totals: &mut Totals) {
    let known = &totals.rows;
    let others = |values: &[f64], row: usize| {
        let rest = (0..values.len()).filter(|other| *other != row && !known.contains(other));
        rest.fold(Parts::default(), |parts, other| parts.and(values[other]))
    };
    let candidate = |values: &&[f64]| {
        let mut largest = 0.0;
        let mut place = None;
        let mut sum = 0.0;
        for (row, &value) in values.iter().enumerate() {
            if value < 0.0 {
                return None;
            } else if value > 0.0 && (known.is_empty() || !known.contains(&row)) {
                sum += value;
                if value > largest {
                    largest = value;
                    place = Some(row);
                }
            }
        }
        place.filter(|_| (sum - 2.0 * largest).abs() < 0.01 * largest)
    };
    let tried = &numbers[..numbers.len().min(if numbers[0].len() > MOST_ROWS {
        1
    } else {
        LEADING_COLUMNS
    })];
    let candidates: BTreeSet<usize> = tried.iter().filter_map(candidate).collect();
    let is_mostly_sum = |&&row: &&usize| {
        2 * tried
            .iter()
            .filter(|values| others(values, row).add_up_to(values[row]))
            .count()
            > tried.len()
    };
    if let Some(&row) = candidates
        .iter()
        .find(|&&row| sums_up(row, numbers, |at| others(numbers[at], row)))
    {
        totals.rows.insert(row);
    } else if let Some(&row) = candidates.iter().find(is_mostly_sum) {
        let row = row + 1 - known.range(..row).count();
        totals.doubt = Some(msg!(row_sum_other_rows, row));
    }
}
