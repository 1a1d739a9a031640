//! The data rows of delimited text, read in parallel.
//!
//! Each chunk guesses that a record starts after its first line end. A line end inside quotes makes
//! that guess wrong; it shows when the chunk before ends elsewhere, and the chunk is then read
//! again from the right place.

use std::ops::Range;

use rayon::prelude::*;

use super::{Chunk, Fault, Plan, Scan, Scanner};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::message::{Noun, counted, key};
use crate::table::read::layout::{Layout, shortened};
use crate::table::read::number::{self, Signs};
use crate::table::read::record::{Cursor, Separator, next_line};
use crate::table::read::{Options, Source};
use crate::watch::Task;

const CHUNK_BYTES: usize = 1 << 18;
/// Parsed before they are moved into the columns: few enough to stay in the cache.
const WAVE_BYTES: usize = 1 << 23;
/// Columns moved together from rows to columns: one cache line of doubles.
const COLUMN_GROUP: usize = 8;

/// An unbroken run of rows.
pub struct Part<'s, 'a> {
    pub scanner: &'s Scanner<'a>,
    pub layout: &'a Layout<'a>,
    pub options: &'a Options,
    pub source: &'a Source,
    pub separator: Separator,
    pub part: Range<usize>,
}

impl<'a> Part<'_, 'a> {
    pub fn add_to(&self, scan: &mut Scan<'a>, plans: &[Plan]) -> Result<()> {
        let body = &self.part;
        let width = plans.len();
        let rows_before = scan.rows;
        let step = self
            .options
            .chunk_bytes
            .unwrap_or(CHUNK_BYTES.max(64 * width));
        let chunks_per_wave = (WAVE_BYTES.min(body.len() / 8) / step).clamp(8, 64);
        let task = Task::start(
            key!(task_reading),
            body.len().div_ceil(step * chunks_per_wave),
        );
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
            let rows_to_come = ((scan.rows - rows_before) as f64 * (body.end - at) as f64
                / (at - body.start) as f64
                * 1.01) as usize;
            let groups = scan
                .columns
                .par_chunks_mut(COLUMN_GROUP)
                .enumerate()
                .with_min_len(if chunks.len() > 1 { 1 } else { width });
            groups.for_each(|(group, columns)| {
                for chunk in &chunks {
                    for (column, index) in columns.iter_mut().zip(group * COLUMN_GROUP..) {
                        column.append(chunk, index, plans, scan.rows, rows_to_come);
                    }
                }
            });
            // The system maps pages in runs, so some before the wave may have come back.
            self.source
                .release(wave_start.saturating_sub(step * chunks_per_wave)..at);
            task.step()?;
        }
        Ok(())
    }

    /// Reads the records that start before `stop`.
    fn chunk(&self, start: usize, stop: usize, plans: &[Plan]) -> Chunk<'a> {
        let width = plans.len();
        let mut chunk = Chunk::new(start, width);
        chunk.cells.reserve(stop.saturating_sub(start) / 8 + width);
        let mut cursor = Cursor::new(&self.source[..self.part.end], start, self.separator);
        while cursor.at < stop && chunk.fault.is_none() {
            let record_start = cursor.at;
            let row_start = chunk.cells.len();
            if self.skips_empty_row(&mut cursor, &mut chunk) {
                continue;
            }
            chunk.cells.resize(row_start + width, f64::NAN);
            let mut count = 0;
            let mut goes_on = true;
            while goes_on && count < width {
                let row = &mut chunk.cells[row_start..];
                let signs = &mut chunk.signs;
                count = match cursor.bytes.get(cursor.at) {
                    Some(b'"') => self.plain_run::<true>(&mut cursor, plans, count, row, signs),
                    _ => self.plain_run::<false>(&mut cursor, plans, count, row, signs),
                };
                (chunk.cells[row_start + count], goes_on) =
                    self.any_cell(&mut cursor, plans, count, &mut chunk);
                count += 1;
            }
            let (filled_beyond, beyond) = rest_of_record(&mut cursor, goes_on);
            chunk.cells_aside += filled_beyond;
            if let Some(at) = cursor.unclosed {
                chunk.fault = Some(Fault::Unclosed(at));
            } else if count < self.layout.fewest_cells
                || (filled_beyond > 0 && !self.layout.has_aside)
            {
                chunk.cells.truncate(row_start);
                chunk.fault = Some(Fault::Ragged {
                    start: record_start,
                    cells: count + beyond,
                });
            }
        }
        chunk.end = cursor.at;
        chunk
    }

    /// Steps over a record that has nothing in the table's columns.
    fn skips_empty_row(&self, cursor: &mut Cursor<'a>, chunk: &mut Chunk) -> bool {
        if matches!(cursor.bytes[cursor.at], b'-'..=b'9' | b'A'..=b'z')
            && self.separator == Separator::Byte(b',')
        {
            return false;
        }
        let mut ahead = *cursor;
        let mut goes_on = true;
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

    /// The hot loop: plain numbers, each followed at once by the separator. Returns the first
    /// column it left.
    #[inline(never)]
    fn plain_run<const IS_QUOTED: bool>(
        &self,
        cursor: &mut Cursor,
        plans: &[Plan],
        from: usize,
        row: &mut [f64],
        signs: &mut [Signs],
    ) -> usize {
        let (Separator::Byte(separator), true) = (self.separator, self.options.missing.is_empty())
        else {
            return from;
        };
        let bytes = cursor.bytes;
        let mut at = cursor.at;
        let last = plans.len() - 1;
        let mut column = from;
        let forbidden = self.scanner.forbidden();
        for ((plan, cell), seen) in plans[from..last]
            .iter()
            .zip(&mut row[from..])
            .zip(&mut signs[from..])
        {
            let Plan::Numbers(mark) = *plan else { break };
            if IS_QUOTED && bytes.get(at) != Some(&b'"') {
                break;
            }
            // A comma that separates cells can be a decimal mark only inside quotes.
            let mark = if mark == separator && !IS_QUOTED {
                b'.'
            } else {
                mark
            };
            let Some(((value, sign), end)) =
                number::plain(bytes, at + usize::from(IS_QUOTED), mark)
            else {
                break;
            };
            let after = end + usize::from(IS_QUOTED);
            if bytes.get(after) != Some(&separator)
                || (IS_QUOTED && bytes[end] != b'"')
                || sign & forbidden != 0
            {
                break;
            }
            (*cell, at) = (value, after + 1);
            *seen |= sign;
            column += 1;
        }
        cursor.at = at;
        column
    }

    fn any_cell(
        &self,
        cursor: &mut Cursor<'a>,
        plans: &[Plan],
        column: usize,
        chunk: &mut Chunk<'a>,
    ) -> (f64, bool) {
        let plan = plans[column];
        if let Plan::Numbers(mark) = plan
            && self.options.missing.is_empty()
            && self.separator != Separator::Byte(mark)
            && let Some(((value, signs), goes_on)) =
                cursor.try_cell(|bytes, at| number::plain(bytes, at, mark))
        {
            chunk.signs[column] |= signs;
            return (value, goes_on);
        }
        let start = cursor.at;
        let (cell, goes_on) = cursor.cell();
        if plan == Plan::Skip {
            return (f64::NAN, goes_on);
        }
        if cursor.bytes.get(start) == Some(&b'"') && self.swallows_rows(&cell, column, plans) {
            chunk.fault = Some(Fault::Stray(start));
        }
        (
            self.scanner.value(cell, start, plan, column, chunk),
            goes_on,
        )
    }

    /// Whether the lines of a quoted cell would be whole rows, numbers and all, without the quotes.
    fn swallows_rows(&self, cell: &[u8], column: usize, plans: &[Plan]) -> bool {
        if memchr::memchr2(b'\n', b'\r', cell).is_none() || cell.contains(&b'"') {
            return false;
        }
        let lines: Vec<_> = Cursor::new(cell, 0, self.separator).records().collect();
        let mut numbers = 0;
        for (at, line) in lines.iter().enumerate() {
            let from = if at == 0 { column } else { 0 };
            let to = if at + 1 == lines.len() {
                column + 1
            } else {
                plans.len()
            };
            if from + line.cells.len() != to {
                return false;
            }
            let in_number_columns = line
                .cells
                .iter()
                .zip(&plans[from..])
                .filter(|(_, plan)| matches!(plan, Plan::Numbers(_)));
            numbers += in_number_columns
                .filter(|(cell, _)| number::is_number(cell))
                .count();
        }
        lines.len() > 1 && numbers > 0
    }

    fn explain(&self, fault: &Fault, rows_before: usize) -> Diagnostic {
        match *fault {
            Fault::Unclosed(at) => error!(quote_opens_line_never, line = self.source.line_at(at)),
            Fault::Stray(at) => error!(quote_opens_line_swallows, line = self.source.line_at(at)),
            Fault::Ragged { start, cells } => {
                let line = String::from_utf8_lossy(
                    self.source[start..next_line(self.source, start)].trim_ascii(),
                );
                error!(
                    ragged_line,
                    line = self.source.line_at(start),
                    cells = counted(cells, Noun::Cell),
                    columns = counted(self.layout.fewest_cells, Noun::Column),
                    text = shortened(&line),
                    separator = self.separator.described(),
                    fix = self.options.with("rows", &rows_before.to_string())
                )
            }
        }
    }
}

/// Reads to the end of the record; counts the cells that hold something, and all of them.
fn rest_of_record(cursor: &mut Cursor, mut goes_on: bool) -> (usize, usize) {
    let mut filled = 0;
    let mut all = 0;
    while goes_on {
        let (cell, more) = cursor.cell();
        (filled, all, goes_on) = (filled + usize::from(!cell.is_empty()), all + 1, more);
    }
    (filled, all)
}
