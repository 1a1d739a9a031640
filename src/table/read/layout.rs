//! Where the table is: under any title, above any notes, beside any other output.

mod foot;
mod head;

use std::ops::Range;

use self::head::Head;
use super::grid::Grid;
use super::record::{Record, Separator, next_line};
use super::{Options, Source, names, separator};
use crate::diagnostic::{Result, bail};
use crate::message::{Message, msg};

/// Where the table lies in a grid, and what its columns are called.
pub struct Layout<'a> {
    pub grid: Grid<'a>,
    /// The data rows.
    pub body: Range<usize>,
    /// The lines of the body that are no data, in order.
    pub holes: Vec<Range<usize>>,
    /// One for each column; empty where the file gives none.
    pub names: Vec<String>,
    /// What the lines between the names and `start` say of each column.
    pub labels: Vec<String>,
    /// The fewest cells that make a whole row.
    pub fewest_cells: usize,
    /// Whether cells beyond the named columns belong to something else.
    pub has_aside: bool,
    /// Whether the rows are new ones to predict, or the user counted them all.
    pub keeps_every_row: bool,
}

impl<'a> Layout<'a> {
    /// The body without its holes.
    pub fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [self.body.start]
            .into_iter()
            .chain(self.holes.iter().map(|hole| hole.end));
        starts
            .zip(
                self.holes
                    .iter()
                    .map(|hole| hole.start)
                    .chain([self.body.end]),
            )
            .map(|(start, end)| start..end.max(start))
    }

    /// One record for each row of the table.
    pub fn rows(&self) -> impl Iterator<Item = Record<'a>> {
        self.parts()
            .flat_map(|part| self.grid.records(part))
            .filter(|record| is_in_table(record, self.names.len()))
    }
}

fn is_in_table(record: &Record, width: usize) -> bool {
    record.cells.iter().take(width).any(|cell| !cell.is_empty())
}

/// The text's separator, and where to start looking in it.
pub fn delimited(source: &Source, options: &Options) -> (Separator, usize) {
    let (start, declared) = preamble(source, options);
    let separator =
        options
            .separator
            .or(declared)
            .unwrap_or_else(|| match separator::detect(source, start) {
                Separator::Byte(byte) if options.decimal == Some(byte) => Separator::Line,
                detected => detected,
            });
    (separator, start)
}

/// Finds the table at or after `start`. `left_out` is told of the lines around it.
pub fn find<'a>(
    grid: Grid<'a>,
    start: usize,
    options: &'a Options,
    left_out: &mut Vec<Message>,
) -> Result<Layout<'a>> {
    let head = Head::new(grid, start, options)?;
    let header = head.header(left_out)?;
    let first = &head.records[header.start];
    let data = &head.records[header.end..];
    if header.start > 0 {
        let skipped = grid.lines(&head.records[0], &head.records[header.start - 1]);
        left_out.push(msg!(
            skipped_above_table,
            skipped,
            text = excerpt(&head.records[0])
        ));
    }
    let mut names = names::joined(&head.records[header.clone()], head.width);
    let rows_end_in_separator = data
        .iter()
        .all(|record| record.cells.last().is_some_and(|cell| cell.is_empty()));
    let is_one_short = first.cells.len() + 1 == head.width
        && data
            .first()
            .is_some_and(|row| row.cells.len() != first.cells.len());
    if !header.is_empty() && !rows_end_in_separator && is_one_short {
        head.check_row_names(data)?;
        names.rotate_right(1);
    }
    let named = names
        .iter()
        .rposition(|name| !name.is_empty())
        .map_or(names.len(), |last| last + 1);
    let is_blank = |at: usize| {
        data.iter()
            .all(|record| record.cells.get(at).is_none_or(|cell| cell.is_empty()))
    };
    let gap = (named..names.len())
        .find(|&at| is_blank(at))
        .filter(|&gap| !(gap..names.len()).all(is_blank));
    names.truncate(gap.unwrap_or(names.len()));

    let mut body_start = if header.is_empty() {
        first.start
    } else {
        head.records[header.end - 1].end
    };
    let mut labels = Vec::new();
    if let Some(line) = options.start {
        let start = grid.start_of_line(line);
        if start >= grid.end() {
            bail!(start_past_end_of_file, line);
        } else if line < grid.line_at(body_start) {
            bail!(start_above_data, line, earliest = grid.line_at(body_start));
        }
        let between = grid.sample(body_start..start.max(body_start));
        if let (Some(first), Some(last)) = (between.first(), between.last()) {
            left_out.push(msg!(took_labels_columns, lines = grid.lines(first, last)));
        }
        labels = names::labels(
            between.iter().filter(|record| !is_rule(record, 1)),
            names.len(),
        );
        body_start = start.max(body_start);
    } else if let [next, _, ..] = data
        && is_rule(next, if options.habits.is_some() { 3 } else { 1 })
    {
        left_out.push(msg!(
            skipped_line_rule_under,
            line = grid.line_at(next.start)
        ));
        body_start = next.end;
    }
    let mut keeps_every_row = options.habits.is_some();
    let mut holes = Vec::new();
    let body_end = if let Some(rows) = options.rows {
        let records = grid
            .records(body_start..grid.end())
            .filter(|record| is_in_table(record, names.len()));
        let end = records
            .take(rows)
            .last()
            .map_or(body_start, |last| last.end);
        let end_of_data = head
            .end_of_data(body_start, names.len(), &mut Vec::new())
            .max(end);
        keeps_every_row |= !grid
            .records(end..end_of_data)
            .any(|record| is_in_table(&record, names.len()));
        end
    } else {
        let end = head.end_of_data(body_start, names.len(), left_out);
        holes = head.closing_rules(body_start..end, left_out);
        end
    };
    let has_aside = head.has_aside || gap.is_some();
    Ok(Layout {
        grid,
        body: body_start..body_end,
        holes,
        names,
        labels,
        fewest_cells: named,
        has_aside,
        keeps_every_row,
    })
}

/// Steps over a byte-order mark, Excel's `sep=` line and the lines the user skips.
fn preamble(bytes: &[u8], options: &Options) -> (usize, Option<Separator>) {
    let start = if bytes.starts_with("\u{feff}".as_bytes()) {
        3
    } else {
        0
    };
    let second_line = next_line(bytes, start);
    let declared = match bytes[start..second_line].trim_ascii_start() {
        [b's', b'e', b'p', b'=', byte, b'\r' | b'\n', ..]
        | [b'"', b's', b'e', b'p', b'=', byte, b'"', ..] => Some(Separator::Byte(*byte)),
        _ => None,
    };
    let skipped = options
        .skip
        .unwrap_or(0)
        .max(usize::from(declared.is_some()))
        .min(bytes.len());
    (
        (0..skipped).fold(start, |at, _| next_line(bytes, at)),
        declared,
    )
}

/// A line of dashes, as under Markdown's names, with at least `shortest` of them in some cell.
fn is_rule(record: &Record, shortest: usize) -> bool {
    let cells = || (0..record.cells.len()).map(|at| record.text(at));
    cells().all(|cell| cell.chars().all(|c| "-=:+_ –—─－".contains(c)))
        && cells().any(|cell| cell.chars().count() >= shortest && cell != ":")
}

/// The start of a record, for a message.
pub fn excerpt(record: &Record) -> String {
    let cells: Vec<_> = (0..record.cells.len().min(20))
        .map(|at| record.text(at))
        .filter(|text| !text.is_empty())
        .collect();
    shortened(&cells.join(" "))
}

/// The start of a text, for a message.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_string(),
    }
}
