//! Cells and records of delimited or space-aligned text.

use std::borrow::Cow;

use crate::message::{Message, msg};

/// What stands between the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
    /// The whole line is one cell.
    Line,
}

impl Separator {
    /// As a saved model records it.
    pub fn code(self) -> String {
        match self {
            Separator::Byte(b',') => "comma-separated".into(),
            Separator::Byte(b';') => "semicolon-separated".into(),
            Separator::Byte(b'\t') => "tab-separated".into(),
            Separator::Byte(b'|') => "bar-separated".into(),
            Separator::Byte(byte) => format!("separated by {:?}", byte as char),
            Separator::Spaces => "space-separated".into(),
            Separator::Line => "one value a line".into(),
        }
    }

    /// For a message.
    pub fn described(self) -> Message {
        match self {
            Separator::Byte(b',') => msg!(form_commas),
            Separator::Byte(b';') => msg!(form_semicolons),
            Separator::Byte(b'\t') => msg!(form_tabs),
            Separator::Byte(b'|') => msg!(form_bars),
            Separator::Byte(byte) => msg!(form_separated_by, mark = format!("{:?}", byte as char)),
            Separator::Spaces => msg!(form_spaces),
            Separator::Line => msg!(form_lines),
        }
    }
}

/// A place in the text. It is always at the start of a cell, or at the end.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    pub separator: Separator,
    /// Where a quote opened that nothing closes.
    pub unclosed: Option<usize>,
}

/// One row's cells, and its place in the grid.
pub struct Record<'a> {
    pub start: usize,
    pub end: usize,
    pub cells: Vec<Cow<'a, [u8]>>,
}

impl Record<'_> {
    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn text(&self, at: usize) -> Cow<'_, str> {
        self.cells
            .get(at)
            .map_or(Cow::Borrowed(""), |cell| String::from_utf8_lossy(cell))
    }
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], at: usize, separator: Separator) -> Self {
        Self {
            bytes,
            at,
            separator,
            unclosed: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.bytes.len()
    }

    fn peek(&self) -> u8 {
        self.bytes.get(self.at).copied().unwrap_or(b'\n')
    }

    fn skip_padding(&mut self) {
        while matches!(self.peek(), b' ' | b'\t') && self.separator != Separator::Byte(self.peek())
        {
            self.at += 1;
        }
    }

    /// Steps over what ends a cell, and says whether the record goes on. `None` if the cell goes
    /// on.
    fn end_cell(&mut self) -> Option<bool> {
        let start = self.at;
        self.skip_padding();
        match self.peek() {
            end @ (b'\n' | b'\r') => {
                self.at += 1;
                self.at += usize::from(end == b'\r' && self.peek() == b'\n');
                self.at = self.at.min(self.bytes.len());
                Some(false)
            }
            byte if self.separator == Separator::Byte(byte) => {
                self.at += 1;
                Some(true)
            }
            _ => (self.separator == Separator::Spaces && self.at > start).then_some(true),
        }
    }

    /// Reads a cell, padded or quoted, that `parse` takes whole. Otherwise stays where it is.
    pub fn try_cell<T>(
        &mut self,
        parse: impl Fn(&[u8], usize) -> Option<(T, usize)>,
    ) -> Option<(T, bool)> {
        let mut ahead = *self;
        ahead.skip_padding();
        let is_quoted = ahead.peek() == b'"';
        let (value, end) = parse(self.bytes, ahead.at + usize::from(is_quoted))?;
        if is_quoted && self.bytes.get(end) != Some(&b'"') {
            return None;
        }
        ahead.at = end + usize::from(is_quoted);
        let goes_on = ahead.end_cell()?;
        self.at = ahead.at;
        Some((value, goes_on))
    }

    /// The next cell without its padding and quotes, and whether the record goes on.
    pub fn cell(&mut self) -> (Cow<'a, [u8]>, bool) {
        self.skip_padding();
        let start = self.at;
        if self.peek() == b'"'
            && let Some(cell) = self.quoted_cell()
        {
            return cell;
        }
        let (first, second) = match self.separator {
            Separator::Byte(byte) => (byte, byte),
            Separator::Spaces => (b' ', b'\t'),
            Separator::Line => (b'\n', b'\n'),
        };
        let rest = &self.bytes[start..];
        let length = rest
            .iter()
            .position(|&b| b == first || b == second || b == b'\n' || b == b'\r')
            .unwrap_or(rest.len());
        self.at = start + length;
        (
            Cow::Borrowed(rest[..length].trim_ascii()),
            self.end_cell().unwrap_or(false),
        )
    }

    /// `None` if text follows the closing quote: then the quotes are part of a plain cell.
    fn quoted_cell(&mut self) -> Option<(Cow<'a, [u8]>, bool)> {
        let start = self.at + 1;
        let mut is_escaped = false;
        let mut from = start;
        let end = loop {
            let Some(found) = memchr::memchr(b'"', &self.bytes[from..]) else {
                self.unclosed.get_or_insert(self.at);
                return None;
            };
            if self.bytes.get(from + found + 1) != Some(&b'"') {
                break from + found;
            }
            (from, is_escaped) = (from + found + 2, true);
        };
        self.at = end + 1;
        let goes_on = self.end_cell()?;
        let inside = self.bytes[start..end].trim_ascii();
        if !is_escaped {
            return Some((Cow::Borrowed(inside), goes_on));
        }
        let mut is_second = true;
        let is_kept = |&byte: &u8| {
            is_second ^= byte == b'"';
            byte != b'"' || is_second
        };
        Some((inside.iter().copied().filter(is_kept).collect(), goes_on))
    }

    /// The records from here on that hold something.
    pub fn records(mut self) -> impl Iterator<Item = Record<'a>> {
        let record = move || {
            let start = self.at;
            let mut cells = Vec::new();
            let mut goes_on = !self.is_done();
            while goes_on {
                let (cell, more) = self.cell();
                cells.push(cell);
                goes_on = more;
            }
            (!cells.is_empty()).then_some(Record {
                start,
                end: self.at,
                cells,
            })
        };
        std::iter::from_fn(record).filter(|record| record.filled() > 0)
    }
}

/// The start of the line after the one that holds `at`.
pub fn next_line(bytes: &[u8], at: usize) -> usize {
    match memchr::memchr2(b'\n', b'\r', &bytes[at..]) {
        Some(found) if bytes[at + found..].starts_with(b"\r\n") => at + found + 2,
        Some(found) => at + found + 1,
        None => bytes.len(),
    }
}
