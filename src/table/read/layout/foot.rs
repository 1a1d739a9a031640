//! Where the table ends: above its notes, or above a second table.

use std::ops::Range;

use super::head::{Head, is_gap, years_in};
use super::{Layout, excerpt, is_rule};
use crate::diagnostic::{Result, bail};
use crate::message::{Message, msg};
use crate::table::read::number::is_number;
use crate::table::read::record::Record;
use crate::table::read::{Options, moment, totals};

const NOTE_LINES: usize = 50;
const NOTE_WORDS: [&str; 11] = [
    "note",
    "notes",
    "source",
    "sources",
    "注",
    "注释",
    "备注",
    "说明",
    "来源",
    "数据来源",
    "资料来源",
];
/// Longer tables are not stacked by hand.
const MOST_ROWS: usize = 100_000;

impl Head<'_> {
    /// Where the data end, above any notes.
    pub(super) fn end_of_data(
        &self,
        start: usize,
        width: usize,
        notes: &mut Vec<Message>,
    ) -> usize {
        // From the last line up to the last one that is surely data.
        let mut tail = Vec::new();
        let mut first_note = None;
        let mut records = self
            .grid
            .records_upward(start..self.grid.end())
            .take(NOTE_LINES)
            .peekable();
        while let Some(mut record) = records.next() {
            let is_ragged = record.cells.len() < self.width.min(width)
                || (!self.has_aside && record.filled() > self.width);
            let follows_gap = records.peek().is_some_and(|above| above.end < record.start);
            record.cells.truncate(width);
            let is_note = record.start > start && self.is_note(&record, is_ragged, follows_gap);
            let may_be_note = record.filled() <= 2 && width > 2 || record.filled() <= 1;
            let is_data =
                !is_note && (!may_be_note || record.cells.iter().any(|cell| is_number(cell)));
            first_note = if is_note {
                Some(tail.len())
            } else {
                first_note
            };
            tail.push(record);
            if is_data {
                break;
            }
        }
        let Some(first) = first_note else {
            return tail.first().map_or(self.grid.end(), |last| last.end);
        };
        let lines = self.grid.lines(&tail[first], &tail[0]);
        notes.push(msg!(
            skipped_below_table,
            lines,
            text = excerpt(&tail[first])
        ));
        tail.get(first + 1)
            .map_or(tail[first].start, |last| last.end)
    }

    /// Rules among the last rows, as above a total.
    pub(super) fn closing_rules(
        &self,
        body: Range<usize>,
        notes: &mut Vec<Message>,
    ) -> Vec<Range<usize>> {
        let rules = self
            .grid
            .records_upward(body)
            .take(4)
            .filter(|record| is_rule(record, 3));
        let mut rules: Vec<_> = rules.map(|rule| rule.start..rule.end).collect();
        rules.reverse();
        notes.extend(
            rules
                .iter()
                .map(|rule| msg!(skipped_line_rule, line = self.grid.line_at(rule.start))),
        );
        rules
    }

    fn is_note(&self, record: &Record, is_ragged: bool, follows_gap: bool) -> bool {
        let Some(column) = record.cells.iter().position(|cell| !cell.is_empty()) else {
            return false;
        };
        let first = record.text(column);
        let first = first.trim();
        if is_number(first.as_bytes()) || is_gap(first.as_bytes(), self.options) || is_time(first) {
            return false;
        }
        let is_numeric = self.is_numeric.get(column) == Some(&true);
        let opening = first
            .split([':', '：'])
            .next()
            .unwrap_or_default()
            .trim_end_matches(|c: char| c.is_ascii_digit());
        let is_announced = NOTE_WORDS.contains(&opening.trim().to_lowercase().as_str());
        let reads_as_prose = is_announced
            || first.contains([':', '：', '。'])
            || first.starts_with(['*', '#', '`'])
            || first.split(' ').count() > 3;
        if is_ragged {
            return reads_as_prose
                || is_numeric
                || !self.is_data(record)
                || totals::claim(first).is_some();
        }
        let has_values = self.numbers_and_words(record).numbers > 0;
        let is_alone = record.filled() == 1 && record.cells.len() > 1;
        let is_out_of_place = is_numeric
            && (column == 0 || !first.starts_with(|c: char| c.is_ascii_digit() || c == '<'));
        // A row to predict may well hold nothing but its name.
        let may_be_name = self.options.habits.is_some() && !is_numeric;
        (is_announced && !has_values && (is_alone || first.contains([':', '：'])))
            || (is_alone && !may_be_name && (reads_as_prose || follows_gap || is_out_of_place))
    }
}

/// A date or a time of day, whose colon doesn't make it prose.
fn is_time(cell: &str) -> bool {
    let digits = cell.trim_end_matches(['A', 'P', 'M', 'a', 'p', 'm', 'Z']);
    let is_clock = digits.contains(':')
        && digits
            .chars()
            .all(|c| c.is_ascii_digit() || ":/-.+ T年月日".contains(c));
    is_clock || moment(cell).is_some()
}

impl Layout<'_> {
    /// Refuses names that follow an empty row and have numbers under them.
    pub fn check_for_second_table(&self, options: &Options) -> Result<()> {
        let numbers_at = |record: &Record| -> Vec<usize> {
            (0..self.names.len())
                .filter(|&at| record.cells.get(at).is_some_and(|cell| is_number(cell)))
                .collect()
        };
        let has_years = self
            .names
            .iter()
            .filter(|name| name.parse::<u16>().is_ok())
            .count()
            > 1;
        // The number columns of the last row of data, and how many rows stood above the gap that
        // followed it.
        let mut numeric = Vec::new();
        let mut rows_above_gap = None;
        let mut names: Option<Record> = None;
        let mut end = self.body.start;
        let mut touching = 0;
        for (row, record) in self.rows().take(MOST_ROWS).enumerate() {
            let is_after_hole = self
                .holes
                .binary_search_by_key(&record.start, |hole| hole.end)
                .is_ok();
            // In a file with an empty line after every row, a gap means nothing.
            if record.start > end && !is_after_hole && touching > 0 {
                rows_above_gap.get_or_insert(row);
            }
            touching += usize::from(record.start == end);
            end = record.end;
            let numbers = numbers_at(&record);
            let repeats_years =
                has_years && record.text(0) == self.names[0] && years_in(&record).len() > 1;
            if numbers.is_empty() || repeats_years {
                let is_word = |&&at: &&usize| {
                    record
                        .cells
                        .get(at)
                        .is_some_and(|cell| !is_gap(cell, options))
                };
                let words = numeric.iter().filter(is_word).count();
                if rows_above_gap.is_some()
                    && record.filled() > 1
                    && words >= numeric.len().clamp(1, 2)
                {
                    names.get_or_insert(record);
                }
            } else if let (Some(rows), Some(names)) = (rows_above_gap.take(), &names) {
                let line = self.grid.line_at(names.start);
                bail!(
                    second_table,
                    line,
                    text = excerpt(names),
                    read_first = options.with("rows", &rows.to_string()),
                    read_second = options.with_only(
                        &["header", "start", "rows"],
                        "skip",
                        &(line - 1).to_string()
                    )
                );
            } else {
                numeric = numbers;
            }
        }
        Ok(())
    }
}
