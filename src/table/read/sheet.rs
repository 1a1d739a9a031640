//! The typed cells of one sheet.

use std::borrow::Cow;
use std::ops::Range;

use super::record::Record;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Number(f64),
    /// Also dates and times, in ISO 8601.
    Text(Box<str>),
    /// `#DIV/0!` and its like.
    Error,
    /// A formula whose result the file doesn't hold.
    Uncomputed,
    /// Part of a merged cell, whose value is at this index of the sheet's cells.
    Merged(usize),
}

pub struct Sheet {
    /// The workbook's row, from 0, that `cells` start with.
    pub top: usize,
    pub width: usize,
    /// Row after row.
    pub cells: Vec<Cell>,
}

impl Cell {
    /// The cell as a name or a level.
    pub fn text(&self) -> Cow<'_, [u8]> {
        match self {
            Cell::Empty | Cell::Merged(_) => Cow::Borrowed(b""),
            Cell::Number(number) => number.to_string().into_bytes().into(),
            Cell::Text(text) => text.as_bytes().into(),
            Cell::Error | Cell::Uncomputed => Cow::Borrowed(b"#N/A"),
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Cell::Empty | Cell::Merged(_))
    }
}

impl Sheet {
    pub fn rows(&self) -> Range<usize> {
        self.top..self.top + self.cells.len() / self.width
    }

    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[(row - self.top) * self.width..][..self.width]
    }

    /// The rows that hold something. A merged cell shows once, so that a title doesn't fill its
    /// row.
    pub fn records(&self, rows: Range<usize>) -> impl DoubleEndedIterator<Item = Record<'_>> {
        let record = |row| Record {
            start: row,
            end: row + 1,
            cells: self.row(row).iter().map(Cell::text).collect(),
        };
        (rows.start.max(self.top)..rows.end)
            .filter(|&row| !self.row(row).iter().all(Cell::is_blank))
            .map(record)
    }
}
