//! Three-line tables. A wide one wraps its text, then takes smaller type, and only then goes on in
//! further panels, so that no number wraps. Lengths are in twentieths of a point.

use unicode_width::UnicodeWidthStr;

use super::text::{KEEP_NEXT, Look, paragraph, sentence};
use crate::document::{Grid, panels};
use crate::message::msg;
use crate::render::cells::{Layout, Side, is_continuation};

/// A4, less the margins.
const TEXT_WIDTH: usize = 9300;
/// The margins of a cell, together.
const CELL_MARGINS: usize = 120;
/// Sizes of type in half points, from the one that is preferred.
const SIZES: [usize; 4] = [20, 18, 16, 14];
/// Rows past which a table may break across pages.
const LONG_TABLE: usize = 40;

/// A column's width in characters.
struct Span {
    /// With nothing wrapped but long sentences.
    natural: usize,
    least: usize,
}

impl Span {
    fn of(grid: &Grid, at: usize, layout: &Layout) -> Self {
        let cells = grid.rows.iter().zip(&layout.paddings);
        let body = cells
            .map(|(row, padding)| row[at].text.width() + padding)
            .max()
            .unwrap_or(0);
        let header = grid.header[at].width();
        let (natural, least) = match layout.side {
            Side::Left => (body.min(40), body.min(16)),
            Side::Centre => (body, body.min(22)),
            // A font that stands in for the one named may have wider digits, and a number mustn't wrap.
            Side::Right => (body + body.div_ceil(6), body + body.div_ceil(6)),
        };
        Self {
            natural: natural.max(header),
            least: least.max(header.min(7)),
        }
    }
}

fn length(characters: usize, size: usize) -> usize {
    characters * size * 11 / 2 + CELL_MARGINS
}

struct Table<'a> {
    grid: &'a Grid,
    layouts: Vec<Layout>,
    spans: Vec<Span>,
    size: usize,
    /// The runs of each cell, the header's first, if they aren't just the grid's text.
    contents: Option<&'a [Vec<String>]>,
}

/// A result's table, with its small print.
pub fn of_result(grid: &Grid) -> String {
    Table::new(grid, None).write()
}

/// An author's table. `grid` has its plain text, and `contents` the runs of its cells.
pub fn of_prose(grid: &Grid, contents: &[Vec<String>]) -> String {
    Table::new(grid, Some(contents)).write()
}

impl<'a> Table<'a> {
    fn new(grid: &'a Grid, contents: Option<&'a [Vec<String>]>) -> Self {
        let layouts = Layout::of(grid);
        let spans = layouts
            .iter()
            .enumerate()
            .map(|(at, layout)| Span::of(grid, at, layout));
        let spans = Vec::from_iter(spans);
        let fits = |&size: &usize| {
            let needed = |span: &Span| {
                if size == SIZES[0] {
                    span.natural
                } else {
                    span.least
                }
            };
            spans
                .iter()
                .map(|span| length(needed(span), size))
                .sum::<usize>()
                <= TEXT_WIDTH
        };
        let size = SIZES.into_iter().find(fits).unwrap_or(SIZES[1]);
        Self {
            grid,
            layouts,
            spans,
            size,
            contents,
        }
    }

    fn write(&self) -> String {
        let least = Vec::from_iter(self.spans.iter().map(|span| length(span.least, self.size)));
        let panels = panels(&least, TEXT_WIDTH);
        let continued = Look::PLAIN.run(&msg!(table_continued).to_string());
        let tables = Vec::from_iter(panels.iter().map(|columns| self.panel(columns)));
        let mut out = tables.join(&paragraph("Caption", KEEP_NEXT, &continued));
        for line in self.grid.footnote.lines() {
            out += &paragraph("TableNote", "", &sentence(line));
        }
        // Word has no space after a table, and would join two that touch.
        out + &paragraph("AfterTable", "", "")
    }

    /// Widths that fill the line. Spare room goes first to the columns that would wrap.
    fn widths(&self, columns: &[usize]) -> Vec<usize> {
        let spans = || columns.iter().map(|&at| &self.spans[at]);
        let least = |span: &Span| length(span.least, self.size);
        let wanted = |span: &Span| length(span.natural, self.size) - least(span);
        let spare = TEXT_WIDTH.saturating_sub(spans().map(least).sum());
        let all_wanted: usize = spans().map(wanted).sum();
        let granted = spare.min(all_wanted);
        let share = (spare - granted) / columns.len();
        spans()
            .map(|span| least(span) + wanted(span) * granted / all_wanted.max(1) + share)
            .collect()
    }

    fn panel(&self, columns: &[usize]) -> String {
        let widths = self.widths(columns);
        let row = |row: Option<usize>| {
            let cells = columns.iter().zip(&widths);
            let cells: String = cells
                .map(|(&at, &width)| self.cell(row, at, width))
                .collect();
            let repeats = if row.is_none() { "<w:tblHeader/>" } else { "" };
            format!("<w:tr><w:trPr><w:cantSplit/>{repeats}</w:trPr>{cells}</w:tr>")
        };
        let column = |width| format!("<w:gridCol w:w=\"{width}\"/>");
        format!(
            include_str!("parts/table.xml"),
            width = widths.iter().sum::<usize>(),
            margin = CELL_MARGINS / 2,
            columns = String::from_iter(widths.iter().map(column)),
            header = row(None),
            rows = String::from_iter((0..self.grid.rows.len()).map(Some).map(row)),
        )
    }

    /// The header has no `row`.
    fn cell(&self, row: Option<usize>, column: usize, width: usize) -> String {
        let grid = self.grid;
        let rule =
            |side| format!(r#"<w:tcBorders><w:{side} w:val="single" w:sz="6"/></w:tcBorders>"#);
        let borders = match row {
            None => rule("bottom") + r#"<w:vAlign w:val="center"/>"#,
            _ if row == grid.footer_from => rule("top"),
            _ => String::new(),
        };
        let next = row.map_or(0, |row| row + 1);
        let stays = if next == grid.rows.len() {
            !grid.footnote.is_empty()
        } else {
            grid.rows.len() < LONG_TABLE || next == 0 || is_continuation(grid, next)
        };
        let side = match self.layouts[column].side {
            Side::Left => "left",
            Side::Centre => "center",
            Side::Right => "right",
        };
        let properties = format!(
            "{}<w:jc w:val=\"{side}\"/>",
            if stays { KEEP_NEXT } else { "" }
        );
        let runs = match self.contents {
            Some(contents) => contents[next].get(column).cloned().unwrap_or_default(),
            None => self.runs(row, column),
        };
        format!(
            "<w:tc><w:tcPr><w:tcW w:w=\"{width}\" w:type=\"dxa\"/>{borders}</w:tcPr>{}</w:tc>",
            paragraph("TableText", &properties, &runs)
        )
    }

    fn runs(&self, row: Option<usize>, column: usize) -> String {
        let look = Look {
            is_bold: row.is_none() || row == self.grid.marked,
            size: Some(self.size).filter(|&size| size != SIZES[0]),
            ..Look::PLAIN
        };
        let Some(row) = row else {
            return look.run(&self.grid.header[column]);
        };
        let layout = &self.layouts[column];
        let set = layout.typeset(&self.grid.rows[row][column]);
        let padding = "\u{2007}".repeat(layout.paddings[row]);
        look.run(&(set.text + &padding))
            + &Look {
                is_raised: true,
                ..look
            }
            .run(set.stars)
    }
}
