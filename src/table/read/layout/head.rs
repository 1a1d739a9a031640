//! The first records, and which of them hold the names.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{excerpt, is_in_table, is_rule};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::message::{Message, Noun, counted, msg};
use crate::table::read::grid::Grid;
use crate::table::read::number::{is_number, missing_word};
use crate::table::read::record::Record;
use crate::table::read::{Options, separator};

const YEARS: Range<i64> = 1800..2200;
/// What stands for a missing number in print. It makes a row data, not names.
const GAPS: [&str; 10] = ["-", "--", "–", "—", "——", "…", "..", "...", "?", "n.a."];

/// The first records, and which of their columns hold numbers.
pub struct Head<'a> {
    pub grid: Grid<'a>,
    pub options: &'a Options,
    pub records: Vec<Record<'a>>,
    pub width: usize,
    pub is_numeric: Vec<bool>,
    /// Whether other output was cut off the right of the records.
    pub has_aside: bool,
    /// How many cells a row usually fills.
    filled: usize,
}

/// A record's cells in the number columns.
pub struct Tally {
    /// With the words for "missing".
    pub numbers: usize,
    pub words: usize,
}

impl<'a> Head<'a> {
    pub fn new(grid: Grid<'a>, start: usize, options: &'a Options) -> Result<Self> {
        let mut records = grid.sample(start..grid.end());
        let Some(last) = records.last() else {
            match options.skip {
                Some(_) => bail!(empty_after_skipped_lines),
                None => bail!(empty_file),
            }
        };
        if let Grid::Text(source, _) = grid
            && (std::str::from_utf8(&source[start..last.end]).is_err()
                || source[start..records[0].end]
                    .iter()
                    .filter(|&&byte| byte == 0)
                    .count()
                    > 1)
        {
            return Err(options.not_utf8());
        }
        if let (Some(_), Some(rows)) = (options.skip, options.rows) {
            let above = options
                .start
                .unwrap_or(0)
                .max(options.header.unwrap_or(0))
                .max(2);
            records.truncate(rows.saturating_add(above));
        }
        let edge = edge_of_table(&records, separator::usual_width(&records));
        if let Some(edge) = edge {
            records.retain(|record| is_in_table(record, edge));
            records
                .iter_mut()
                .for_each(|record| record.cells.truncate(edge));
        }
        let width = separator::usual_width(&records);
        let regular: Vec<&Record> = records
            .iter()
            .filter(|record| record.cells.len() == width)
            .collect();
        let lower_half = &regular[regular.len() / 2..];
        let is_numeric = (0..width).map(|at| {
            let cells = || {
                lower_half
                    .iter()
                    .map(|record| &record.cells[at])
                    .filter(|cell| missing_word(cell).is_none())
            };
            2 * cells().filter(|cell| is_number(cell)).count() > cells().count()
        });
        let mut fills: Vec<usize> = regular.iter().map(|record| record.filled()).collect();
        fills.sort_unstable();
        let filled = fills.get(fills.len() / 2).copied().unwrap_or(1);
        Ok(Self {
            grid,
            options,
            is_numeric: is_numeric.collect(),
            has_aside: edge.is_some(),
            filled,
            width,
            records,
        })
    }

    pub fn numbers_and_words(&self, record: &Record) -> Tally {
        let cells = record
            .cells
            .iter()
            .zip(&self.is_numeric)
            .filter(|&(cell, &numeric)| numeric && !cell.is_empty());
        let numbers = cells
            .clone()
            .filter(|(cell, _)| is_number(cell) || is_gap(cell, self.options))
            .count();
        Tally {
            numbers,
            words: cells.count() - numbers,
        }
    }

    fn is_full(&self, record: &Record) -> bool {
        let fits = record.cells.len() + 1 >= self.width && record.filled() <= self.width;
        fits && (2 * record.filled() > self.filled
            || (record.cells[0].is_empty() && self.width == 2))
    }

    /// Whether it has more numbers than words in the number columns.
    pub fn is_data(&self, record: &Record) -> bool {
        let Tally { numbers, words } = self.numbers_and_words(record);
        numbers > words
    }

    /// The records that hold the names. An empty range marks where the data start.
    pub fn header(&self, notes: &mut Vec<Message>) -> Result<Range<usize>> {
        let options = self.options;
        let first_full = self
            .records
            .iter()
            .position(|record| self.is_full(record))
            .unwrap_or(0);
        let top = if options.skip.is_some() {
            0
        } else {
            first_full
        };
        if options.start.is_some() {
            return Ok(top..top
                .saturating_add(options.header.unwrap_or(1))
                .min(self.records.len()));
        }
        let starts_data =
            |at: usize| self.is_full(&self.records[at]) && self.is_data(&self.records[at]);
        let mut first_data = (top..self.records.len()).find(|&at| starts_data(at));
        let numbered = first_data
            .filter(|&at| at > top && (self.numbers_the_columns(at) || self.is_row_of_years(at)));
        first_data = numbered.map(|at| at + 1).or(first_data);

        let holds_names = |record: &Record| {
            self.is_full(record) && !is_rule(record, 1) && self.numbers_and_words(record).words > 0
        };
        let lowest =
            numbered.or_else(|| (top..first_data?).rfind(|&at| holds_names(&self.records[at])));
        // A header may leave half of its names empty.
        let is_sparse_header = |at: &usize| {
            let record = &self.records[*at];
            record.cells.len() == self.width
                && record.filled() > 1
                && record.end == self.records[at + 1].start
                && self.numbers_and_words(record).numbers == 0
        };
        let lowest = lowest.or_else(|| first_data?.checked_sub(1).filter(is_sparse_header));
        let line = |at: usize| self.grid.line_at(self.records[at].start);
        // Rows with a name and no values don't make a header of the words that follow them.
        let is_over_data = |at: &usize, lowest: usize| {
            let lines = &self.records[*at..=lowest];
            holds_names(&lines[0])
                && lines[0].filled() >= self.records[lowest].filled()
                && lines.windows(2).all(|pair| {
                    pair[0].end == pair[1].start && pair[0].cells.len() == pair[1].cells.len()
                })
                && lines[1..lines.len() - 1]
                    .iter()
                    .any(|record| self.has_no_values(record))
        };
        let lowest = lowest.map(|lowest| {
            (top..lowest)
                .rfind(|at| is_over_data(at, lowest))
                .unwrap_or(lowest)
        });
        match (options.header, lowest) {
            (Some(count), _) => {
                let start = lowest
                    .filter(|_| count > 1 && options.skip.is_none())
                    .map_or(top, |at| (at + 1).saturating_sub(count));
                Ok(start..start.saturating_add(count).min(self.records.len()))
            }
            (None, Some(at)) if self.has_header_above(at) => Err(self.several_headers(top, at)),
            (None, Some(at)) if options.skip.is_none() => Ok(at..at + 1),
            _ if first_data == Some(1) && top == 1 && self.may_be_one_column() => bail!(
                one_name_over_commas,
                line = line(0),
                text = String::from_utf8_lossy(self.grid.spelling(&self.records[1])),
                as_decimal = options.with("decimal", "\",\""),
                as_title = options.with("skip", &line(0).to_string())
            ),
            _ if first_data == Some(top) && !self.names_are_numbers(top) => {
                notes.push(msg!(line_holds_numbers_not, line = line(top)));
                Ok(top..top)
            }
            _ => {
                if first_data == Some(top) {
                    notes.push(msg!(took_line_names_though, line = line(top)));
                }
                Ok(top..top + 1)
            }
        }
    }

    fn has_no_values(&self, record: &Record) -> bool {
        matches!(
            self.numbers_and_words(record),
            Tally {
                numbers: 0,
                words: 0
            }
        ) && !record.cells[0].is_empty()
    }

    /// The error for the lines of names that end at `last`, with each way to read them.
    fn several_headers(&self, top: usize, last: usize) -> Diagnostic {
        let options = self.options;
        let line = |at: usize| self.grid.line_at(self.records[at].start);
        let first = (0..last)
            .rfind(|&at| !self.has_header_above(at))
            .unwrap_or(0);
        let start = self
            .records
            .get(last + 1)
            .map_or(line(last) + 1, |next| self.grid.line_at(next.start));
        let count = last + 1 - first;
        let names_from = |at: usize| {
            let skip = (at != top).then(|| ("skip", line(at) - 1));
            let below = [("header", 1), ("start", start)]
                .into_iter()
                .filter(|_| at < last);
            msg!(
                names_from_line_alone,
                line = line(at),
                fix = options.with_counts(skip.into_iter().chain(below))
            )
        };
        let upper = excerpt(&self.records[first]);
        let lower = excerpt(&self.records[last]);
        let mut error = match count {
            2 => error!(
                two_headers,
                first = line(first),
                last = line(last),
                upper,
                lower
            ),
            _ => {
                error!(
                    several_headers,
                    first = line(first),
                    last = line(last),
                    upper,
                    lower
                )
            }
        };
        error.hints.extend((first..=last).take(4).map(names_from));
        if count <= 10 {
            let skip = options.skip.map(|_| ("skip", line(first) - 1));
            let joined = options.with_counts(skip.into_iter().chain([("header", count)]));
            error = error.hint(msg!(join_them_into_name, joined));
        }
        match count == 2 && first == top {
            true => error.hint(msg!(
                if_line_data,
                line = line(last),
                fix = options.with("header", "true")
            )),
            false => error,
        }
    }

    /// Evenly spaced years after a label, over rows that hold no years.
    fn is_row_of_years(&self, at: usize) -> bool {
        let years = years_in(&self.records[at]);
        let is_even = years
            .windows(3)
            .all(|three| three[1] - three[0] == three[2] - three[1]);
        let stands_apart = self.records[at - 1].end < self.records[at].start;
        (years.len() > 2 || (years.len() == 2 && stands_apart))
            && is_even
            && self.has_only_years(at)
    }

    /// Whether the record starts with a label, and few of the cells under its years could be years
    /// too.
    fn has_only_years(&self, at: usize) -> bool {
        let record = &self.records[at];
        let columns = (0..record.cells.len()).filter(|&column| year(record, column).is_some());
        let below = columns.flat_map(|column| {
            self.records[at + 1..]
                .iter()
                .map(move |row| year(row, column))
        });
        !is_number(&record.cells[0]) && 4 * below.clone().flatten().count() < below.count()
    }

    /// A second header of years with no label beside them, or a yearbook's (1), (2), ….
    fn numbers_the_columns(&self, at: usize) -> bool {
        let [record, next, ..] = &self.records[at..] else {
            return false;
        };
        let cells = || (1..record.cells.len()).map(|at| record.text(at));
        let are_years = cells().all(|cell| cell.parse().is_ok_and(|year| YEARS.contains(&year)));
        let counts_up = cells()
            .zip(1..)
            .all(|(cell, at)| cell.nfkc().eq(format!("({at})").chars()));
        record.cells.len() > 2
            && (counts_up || (are_years && record.cells[0].is_empty() && !next.cells[0].is_empty()))
    }

    /// Whether every row under the first is also one number, with a comma in it.
    fn may_be_one_column(&self) -> bool {
        let is_number = |record: &Record| is_number(self.grid.spelling(record));
        self.width == 2
            && self.grid.spelling(&self.records[1]).contains(&b',')
            && self.records[1..].iter().all(is_number)
    }

    /// Group names above the names, or names above their units.
    fn has_header_above(&self, at: usize) -> bool {
        let [.., upper, lower] = &self.records[..=at] else {
            return false;
        };
        let looks_like_names = match upper.end == lower.start {
            true => {
                self.is_full(upper)
                    || (upper.cells[0].is_empty() && upper.filled() > 1)
                    || upper.filled() > 2
            }
            false => {
                self.width > 2
                    && upper.filled() == self.width
                    && self.numbers_and_words(upper).numbers == 0
            }
        };
        upper.cells.len() == lower.cells.len() && looks_like_names && !is_rule(upper, 1)
    }

    /// A header such as `region,2019,2020` or `octane,900,902,904`.
    fn names_are_numbers(&self, at: usize) -> bool {
        let record = &self.records[at];
        let are_years = match years_in(record).len() {
            0 => false,
            1 => self.has_only_years(at),
            _ => true,
        };
        let counts_from_zero = record.cells[0].is_empty()
            && (1..record.cells.len()).all(|column| record.text(column).parse() == Ok(column - 1));
        self.numbers_and_words(record).words > 0 || are_years || counts_from_zero
    }

    /// A header one cell short is R's way to write row names, if the first cells can be such.
    pub fn check_row_names(&self, data: &[Record]) -> Result<()> {
        let mut firsts: Vec<_> = data.iter().map(|record| record.text(0)).collect();
        let is_quoted = self.grid.spelling(&data[0]).starts_with(b"\"");
        let counts_up = firsts
            .iter()
            .zip(1..)
            .all(|(first, row)| first.parse() == Ok(row));
        firsts.sort_unstable();
        if firsts.windows(2).any(|pair| pair[0] == pair[1])
            || !(is_quoted || counts_up || !self.is_numeric[0])
        {
            bail!(
                header_one_short,
                line = self.grid.line_at(data[0].start),
                cells = counted(self.width, Noun::Cell),
                width = self.width - 1,
                fix = self.options.with("decimal", "\",\"")
            );
        }
        Ok(())
    }
}

/// Whether a cell is empty or stands for a missing number.
pub fn is_gap(cell: &[u8], options: &Options) -> bool {
    let text = String::from_utf8_lossy(cell);
    missing_word(cell).is_some()
        || options.missing.iter().any(|word| *word == text)
        || GAPS.contains(&text.to_lowercase().trim_matches(['$', ' ']))
}

/// The record's numbers, if they are all years, in rising or falling order.
pub fn years_in(record: &Record) -> Vec<i64> {
    let numbers = (0..record.cells.len()).filter(|&at| is_number(&record.cells[at]));
    let years: Option<Vec<i64>> = numbers.map(|at| year(record, at)).collect();
    years
        .filter(|years| years.is_sorted_by(|a, b| a < b) || years.is_sorted_by(|a, b| a > b))
        .unwrap_or_default()
}

fn year(record: &Record, at: usize) -> Option<i64> {
    record
        .text(at)
        .parse()
        .ok()
        .filter(|year| YEARS.contains(year))
}

/// An empty column with other output beyond it, such as the Analysis ToolPak's: that has columns
/// without a name, and doesn't keep to the table's rows.
fn edge_of_table(records: &[Record], width: usize) -> Option<usize> {
    let is_blank = |records: &[Record], at| records.iter().all(|record| record.text(at).is_empty());
    let first = (0..width).find(|&at| !is_blank(records, at))?;
    let edge = (first..width).find(|&at| is_blank(records, at))?;
    let first_data = records
        .iter()
        .position(|record| record.cells.iter().take(edge).any(|cell| is_number(cell)))?;
    let (above, data) = records.split_at(first_data.max(1));
    let has_unnamed = (edge..width).any(|at| is_blank(above, at) && !is_blank(data, at));
    let has_aside = |record: &Record| record.cells.iter().skip(edge).any(|cell| !cell.is_empty());
    let is_out_of_step = data
        .iter()
        .any(|record| is_in_table(record, edge) != has_aside(record));
    (edge > first + 1 && has_unnamed && is_out_of_step).then_some(edge)
}
