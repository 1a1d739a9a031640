//! What a table is looked for in: delimited text or a sheet. A place is a byte of the one, or a row
//! of the other.

use std::ops::Range;

use super::record::{Cursor, Record, Separator, next_line};
use super::sheet::Sheet;
use super::{Source, separator};
use crate::message::{Message, msg};

/// Cells in lines, before it is known where the table is.
#[derive(Clone, Copy)]
pub enum Grid<'a> {
    Text(&'a Source, Separator),
    Sheet(&'a Sheet),
}

impl<'a> Grid<'a> {
    pub fn end(self) -> usize {
        match self {
            Grid::Text(source, _) => source.len(),
            Grid::Sheet(sheet) => sheet.rows().end,
        }
    }

    pub fn is_sheet(self) -> bool {
        matches!(self, Grid::Sheet(_))
    }

    pub fn is_separated_by(self, byte: u8) -> bool {
        matches!(self, Grid::Text(_, separator) if separator == Separator::Byte(byte))
    }

    /// The number, from 1, of the line at `place`.
    pub fn line_at(self, place: usize) -> usize {
        1 + self.line_ends(0..place)
    }

    /// How many lines end in this range.
    pub fn line_ends(self, range: Range<usize>) -> usize {
        match self {
            Grid::Text(source, _) => source.line_ends(range),
            Grid::Sheet(_) => range.len(),
        }
    }

    /// Where the line of this number starts, or else the end.
    pub fn start_of_line(self, line: usize) -> usize {
        match self {
            Grid::Text(source, _) => {
                (1..line.min(source.len() + 1)).fold(0, |at, _| next_line(source, at))
            }
            Grid::Sheet(_) => line.saturating_sub(1).min(self.end()),
        }
    }

    /// "line 3" or "lines 3–5".
    pub fn lines(self, first: &Record, last: &Record) -> Message {
        match (self.line_at(first.start), self.line_at(last.start)) {
            (first, last) if first == last => msg!(file_line, line = first),
            (first, last) => msg!(file_lines, first, last),
        }
    }

    /// A record as the file spells it. A sheet has no spelling.
    pub fn spelling(self, record: &Record) -> &'a [u8] {
        match self {
            Grid::Text(source, _) => source[record.start..record.end].trim_ascii(),
            Grid::Sheet(_) => &[],
        }
    }

    /// The records that hold something.
    pub fn records(self, range: Range<usize>) -> Box<dyn Iterator<Item = Record<'a>> + 'a> {
        match self {
            Grid::Text(source, separator) => {
                Box::new(Cursor::new(&source[..range.end], range.start, separator).records())
            }
            Grid::Sheet(sheet) => Box::new(sheet.records(range)),
        }
    }

    /// The first records.
    pub fn sample(self, range: Range<usize>) -> Vec<Record<'a>> {
        separator::first_records(range.start, self.records(range))
    }

    /// The records from the last one up, as far as each is plainly one line.
    pub fn records_upward(self, range: Range<usize>) -> Box<dyn Iterator<Item = Record<'a>> + 'a> {
        let source = match self {
            Grid::Text(source, _) => source,
            Grid::Sheet(sheet) => return Box::new(sheet.records(range).rev()),
        };
        let mut end = range.end;
        let line_above = move || {
            let line_end = range.start + source[range.start..end].trim_ascii_end().len();
            let before = &source[range.start..line_end];
            end = memchr::memrchr2(b'\n', b'\r', before)
                .map_or(range.start, |at| range.start + at + 1);
            // An odd number of quotes means that the line is the end of a longer cell.
            let is_whole = memchr::memchr_iter(b'"', &source[end..line_end])
                .count()
                .is_multiple_of(2);
            (is_whole && !before.is_empty()).then(|| end..next_line(source, line_end))
        };
        Box::new(
            std::iter::from_fn(line_above)
                .fuse()
                .filter_map(move |line| self.records(line).next()),
        )
    }
}
