//! One parallel pass over the data rows.
//!
//! Each chunk guesses that a record starts after its first line end. A line end inside quotes makes that guess
//! wrong; it shows when the chunk before ends elsewhere, and the chunk is then read again from the right place.

use std::borrow::Cow;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::layout::{Layout, shortened};
use super::number::{self, Signs};
use super::record::{Cursor, Separator, next_line};
use super::{Options, Source};
use crate::diagnostic::{Diagnostic, Result, counted, error};
use crate::table::Text;
use crate::watch::Task;

const CHUNK_BYTES: usize = 1 << 18;
/// Parsed before they are moved into the columns: few enough to stay in the cache.
const WAVE_BYTES: usize = 1 << 23;
/// Columns moved together from rows to columns: one cache line of doubles.
const COLUMN_GROUP: usize = 8;

type Levels<'a> = IndexSet<Cow<'a, [u8]>, foldhash::fast::FixedState>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// With this decimal mark, where a cell reads both ways.
    Numbers(u8),
    Text,
    Skip,
}

/// The cells of a number column that were not plain numbers.
#[derive(Clone, Default)]
pub struct Oddities {
    pub missing: usize,
    pub percents: usize,
    pub currencies: Vec<char>,
    pub words: usize,
    /// The first cell that is no number, and where it starts.
    pub first_word: Option<(usize, String)>,
}

#[derive(Default)]
pub struct Scanned<'a> {
    pub numbers: Vec<f64>,
    pub codes: Vec<u32>,
    pub levels: Levels<'a>,
    pub signs: Signs,
    pub oddities: Oddities,
}

#[derive(Default)]
pub struct Scan<'a> {
    pub columns: Vec<Scanned<'a>>,
    pub rows: usize,
    pub empty_rows: usize,
    pub cells_aside: usize,
}

enum Fault {
    Ragged { start: usize, cells: usize },
    Unclosed(usize),
}

#[derive(Default)]
struct Extras<'a> {
    levels: Levels<'a>,
    oddities: Oddities,
}

#[derive(Default)]
struct Chunk<'a> {
    start: usize,
    end: usize,
    /// Row after row. A text cell holds its index in the chunk's levels.
    cells: Vec<f64>,
    signs: Vec<Signs>,
    extras: Vec<Option<Box<Extras<'a>>>>,
    empty_rows: usize,
    cells_aside: usize,
    fault: Option<Fault>,
}

pub struct Scanner<'a> {
    pub source: &'a Source,
    pub layout: &'a Layout,
    pub options: &'a Options,
}

impl<'a> Scanner<'a> {
    pub fn run(&self, plans: &[Plan]) -> Result<Scan<'a>> {
        let (body, width) = (&self.layout.body, plans.len());
        let step = self.options.chunk_bytes.unwrap_or(CHUNK_BYTES.max(64 * width));
        let mut scan = Scan { columns: plans.iter().map(|_| Scanned::default()).collect(), ..Scan::default() };
        let chunks_per_wave = (WAVE_BYTES.min(body.len() / 8) / step).clamp(8, 64);
        let task = Task::start("reading", body.len().div_ceil(step * chunks_per_wave));
        let mut at = body.start;
        while at < body.end {
            let wave_start = at;
            let cuts: Vec<usize> = (at..body.end).step_by(step).take(chunks_per_wave).collect();
            let stop = |cut: usize| body.end.min(cut + step);
            let guess = |&cut: &usize| {
                let start = if cut == wave_start {
                    cut
                } else {
                    next_line(&self.source[..body.end.min(stop(cut) + 1)], cut - 1)
                };
                self.chunk(start, stop(cut), plans)
            };
            let mut chunks: Vec<Chunk> = cuts.par_iter().map(guess).collect();
            for (chunk, &cut) in chunks.iter_mut().zip(&cuts) {
                if chunk.start != at {
                    *chunk = self.chunk(at, stop(cut), plans);
                }
                if let Some(fault) = &chunk.fault {
                    return Err(self.explain(fault, scan.rows + chunk.cells.len() / width));
                }
                at = chunk.end;
                scan.rows += chunk.cells.len() / width;
                scan.empty_rows += chunk.empty_rows;
                scan.cells_aside += chunk.cells_aside;
            }
            let rows_to_come = (scan.rows as f64 * (body.end - at) as f64 / (at - body.start) as f64 * 1.01) as usize;
            let groups = scan.columns.par_chunks_mut(COLUMN_GROUP).enumerate().with_min_len(if chunks.len() > 1 {
                1
            } else {
                width
            });
            groups.for_each(|(group, columns)| {
                for chunk in &chunks {
                    for (column, index) in columns.iter_mut().zip(group * COLUMN_GROUP..) {
                        column.append(chunk, index, plans, scan.rows, rows_to_come);
                    }
                }
            });
            // The system maps pages in runs, so some before the wave may have come back.
            self.source.release(wave_start.saturating_sub(step * chunks_per_wave)..at);
            task.step()?;
        }
        Ok(scan)
    }

    /// Reads the records that start before `stop`.
    fn chunk(&self, start: usize, stop: usize, plans: &[Plan]) -> Chunk<'a> {
        let width = plans.len();
        let mut chunk =
            Chunk { start, signs: vec![0; width], extras: plans.iter().map(|_| None).collect(), ..Chunk::default() };
        chunk.cells.reserve(stop.saturating_sub(start) / 8 + width);
        let mut cursor = Cursor::new(&self.source[..self.layout.body.end], start, self.layout.separator);
        while cursor.at < stop && chunk.fault.is_none() {
            let (record_start, row_start) = (cursor.at, chunk.cells.len());
            if self.skips_empty_row(&mut cursor, &mut chunk) {
                continue;
            }
            chunk.cells.resize(row_start + width, f64::NAN);
            let (mut count, mut goes_on) = (0, true);
            while goes_on && count < width {
                let (row, signs) = (&mut chunk.cells[row_start..], &mut chunk.signs);
                count = match cursor.bytes.get(cursor.at) {
                    Some(b'"') => self.plain_run::<true>(&mut cursor, plans, count, row, signs),
                    _ => self.plain_run::<false>(&mut cursor, plans, count, row, signs),
                };
                (chunk.cells[row_start + count], goes_on) = self.any_cell(&mut cursor, plans[count], count, &mut chunk);
                count += 1;
            }
            let (filled_beyond, beyond) = rest_of_record(&mut cursor, goes_on);
            chunk.cells_aside += filled_beyond;
            if let Some(at) = cursor.unclosed {
                chunk.fault = Some(Fault::Unclosed(at));
            } else if count < self.layout.fewest_cells || (filled_beyond > 0 && !self.layout.has_aside) {
                chunk.cells.truncate(row_start);
                chunk.fault = Some(Fault::Ragged { start: record_start, cells: count + beyond });
            }
        }
        chunk.end = cursor.at;
        chunk
    }

    /// Steps over a record that has nothing in the table's columns.
    fn skips_empty_row(&self, cursor: &mut Cursor<'a>, chunk: &mut Chunk) -> bool {
        if matches!(cursor.bytes[cursor.at], b'-'..=b'9' | b'A'..=b'z')
            && self.layout.separator == Separator::Byte(b',')
        {
            return false;
        }
        let (mut ahead, mut goes_on) = (*cursor, true);
        for _ in &self.layout.names {
            let (cell, more) = ahead.cell();
            goes_on = more;
            if !cell.is_empty() {
                return false;
            } else if !more {
                break;
            }
        }
        let (filled_beyond, _) = rest_of_record(&mut ahead, goes_on);
        if filled_beyond > 0 && !self.layout.has_aside {
            return false;
        }
        chunk.cells_aside += filled_beyond;
        chunk.empty_rows += 1;
        *cursor = ahead;
        true
    }

    /// The hot loop: plain numbers, each followed at once by the separator. Returns the first column it left.
    #[inline(never)]
    fn plain_run<const IS_QUOTED: bool>(
        &self,
        cursor: &mut Cursor,
        plans: &[Plan],
        from: usize,
        row: &mut [f64],
        signs: &mut [Signs],
    ) -> usize {
        let (Separator::Byte(separator), true) = (self.layout.separator, self.options.missing.is_empty()) else {
            return from;
        };
        let (bytes, mut at, last) = (cursor.bytes, cursor.at, plans.len() - 1);
        let (mut column, forbidden) = (from, self.forbidden());
        for ((plan, cell), seen) in plans[from..last].iter().zip(&mut row[from..]).zip(&mut signs[from..]) {
            let Plan::Numbers(mark) = *plan else { break };
            if IS_QUOTED && bytes.get(at) != Some(&b'"') {
                break;
            }
            // A comma that separates cells can be a decimal mark only inside quotes.
            let mark = if mark == separator && !IS_QUOTED { b'.' } else { mark };
            let Some(((value, sign), end)) = number::plain(bytes, at + usize::from(IS_QUOTED), mark) else { break };
            let after = end + usize::from(IS_QUOTED);
            if bytes.get(after) != Some(&separator) || (IS_QUOTED && bytes[end] != b'"') || sign & forbidden != 0 {
                break;
            }
            (*cell, at) = (value, after + 1);
            *seen |= sign;
            column += 1;
        }
        cursor.at = at;
        column
    }

    /// A spelling that contradicts the decimal mark the user named is not a number.
    fn forbidden(&self) -> Signs {
        self.options.decimal.map_or(0, |mark| if mark == b'.' { number::COMMA } else { number::POINT })
    }

    fn any_cell(&self, cursor: &mut Cursor<'a>, plan: Plan, column: usize, chunk: &mut Chunk<'a>) -> (f64, bool) {
        if let Plan::Numbers(mark) = plan
            && self.options.missing.is_empty()
            && self.layout.separator != Separator::Byte(mark)
            && let Some(((value, signs), goes_on)) = cursor.try_cell(|bytes, at| number::plain(bytes, at, mark))
        {
            chunk.signs[column] |= signs;
            return (value, goes_on);
        }
        let start = cursor.at;
        let (cell, goes_on) = cursor.cell();
        if plan == Plan::Skip {
            return (f64::NAN, goes_on);
        }
        let Extras { levels, oddities } = &mut **chunk.extras[column].get_or_insert_default();
        let is_missing =
            number::is_always_missing(&cell) || self.options.missing.iter().any(|word| word.as_bytes() == &*cell);
        let (value, signs) = match plan {
            _ if is_missing => (f64::NAN, 0),
            Plan::Numbers(_) if let Some(signs) = number::missing_word(&cell) => (f64::NAN, signs),
            Plan::Numbers(mark) => {
                match number::written(&cell, mark).filter(|&(_, signs)| signs & self.forbidden() == 0) {
                    Some((value, signs)) => {
                        oddities.percents += usize::from(signs & number::PERCENT != 0);
                        if signs & number::CURRENCY != 0 {
                            oddities.note_currencies(
                                String::from_utf8_lossy(&cell).chars().filter(|c| number::CURRENCIES.contains(c)),
                            );
                        }
                        (value, signs)
                    }
                    None => {
                        oddities.words += 1;
                        oddities.first_word.get_or_insert_with(|| (start, shortened(&String::from_utf8_lossy(&cell))));
                        return (f64::NAN, goes_on);
                    }
                }
            }
            _ => (levels.insert_full(cell).0 as f64, 0),
        };
        oddities.missing += usize::from(value.is_nan());
        chunk.signs[column] |= signs;
        (value, goes_on)
    }

    fn explain(&self, fault: &Fault, rows_before: usize) -> Diagnostic {
        match *fault {
            Fault::Unclosed(at) => error!(
                "a quote opens on line {} and is never closed", self.source.line_at(at);
                "close it in the file; a quote inside quoted text is written twice"
            ),
            Fault::Ragged { start, cells } => {
                let line = String::from_utf8_lossy(self.source[start..next_line(self.source, start)].trim_ascii());
                error!(
                    "line {} has {}, but the table has {}: \"{}\"",
                    self.source.line_at(start), counted(cells, "cell"), counted(self.layout.fewest_cells, "column"), shortened(&line);
                    "the file was read as {}; mend that line (text that holds a separator goes in quotes), or name another `sep`",
                    self.layout.separator;
                    "if the table ends above that line: {}", self.options.with("rows", &rows_before.to_string())
                )
            }
        }
    }
}

/// Reads to the end of the record; counts the cells that hold something, and all of them.
fn rest_of_record(cursor: &mut Cursor, mut goes_on: bool) -> (usize, usize) {
    let (mut filled, mut all) = (0, 0);
    while goes_on {
        let (cell, more) = cursor.cell();
        (filled, all, goes_on) = (filled + usize::from(!cell.is_empty()), all + 1, more);
    }
    (filled, all)
}

impl Oddities {
    fn note_currencies(&mut self, symbols: impl Iterator<Item = char>) {
        for symbol in symbols {
            if !self.currencies.contains(&symbol) {
                self.currencies.push(symbol);
            }
        }
    }

    fn add(&mut self, later: &Oddities) {
        self.missing += later.missing;
        self.percents += later.percents;
        self.words += later.words;
        self.note_currencies(later.currencies.iter().copied());
        self.first_word = self.first_word.take().or_else(|| later.first_word.clone());
    }
}

impl<'a> Scanned<'a> {
    fn append(&mut self, chunk: &Chunk<'a>, index: usize, plans: &[Plan], rows: usize, rows_to_come: usize) {
        fn make_room<T>(values: &mut Vec<T>, rows: usize, rows_to_come: usize) {
            if values.capacity() < rows {
                values.reserve(rows + rows_to_come - values.len());
            }
        }
        let cells = chunk.cells.chunks_exact(plans.len()).map(|row| row[index]);
        let extras = chunk.extras[index].as_deref();
        self.signs |= chunk.signs[index];
        if let Some(extras) = extras {
            self.oddities.add(&extras.oddities);
        }
        match plans[index] {
            Plan::Skip => {}
            Plan::Numbers(_) => {
                make_room(&mut self.numbers, rows, rows_to_come);
                self.numbers.extend(cells);
            }
            Plan::Text => {
                make_room(&mut self.codes, rows, rows_to_come);
                let levels = extras.into_iter().flat_map(|extras| &extras.levels);
                // A first chunk in which no text repeats foretells as many levels as rows.
                if self.levels.is_empty() && cells.len() > 1000 && levels.clone().count() == cells.len() {
                    self.levels.reserve(rows + rows_to_come);
                }
                let codes: Vec<u32> = levels.map(|level| self.levels.insert_full(level.clone()).0 as u32).collect();
                self.codes.extend(cells.map(|cell| if cell.is_nan() { Text::MISSING } else { codes[cell as usize] }));
            }
        }
    }
}
