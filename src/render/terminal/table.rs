//! Aligned tables. One that is too wide wraps its text columns, and then goes on in further panels.

use super::{Terminal, pad, width, wrap};
use crate::document::{Grid, panels, printable};
use crate::render::cells::{Layout, Side};

const GAP: usize = 2;
const NARROWEST_TEXT: usize = 16;

struct Column {
    /// The header first.
    cells: Vec<String>,
    side: Side,
    width: usize,
}

pub fn render(grid: &Grid, terminal: &Terminal) -> Vec<String> {
    let column = |(at, layout): (usize, Layout)| {
        let body = grid
            .rows
            .iter()
            .zip(layout.paddings)
            .map(|(row, padding)| printable(&row[at].text) + &" ".repeat(padding));
        let cells: Vec<String> = std::iter::once(printable(&grid.header[at]))
            .chain(body)
            .collect();
        Column {
            width: cells.iter().map(|cell| width(cell)).max().unwrap_or(0),
            side: layout.side,
            cells,
        }
    };
    let mut columns: Vec<Column> = Layout::of(grid)
        .into_iter()
        .enumerate()
        .map(column)
        .collect();
    let mut excess = columns
        .iter()
        .map(|column| column.width + GAP)
        .sum::<usize>()
        .saturating_sub(terminal.width);
    while let Some(widest) = columns
        .iter_mut()
        .filter(|column| excess > 0 && column.side != Side::Right && column.width > NARROWEST_TEXT)
        .max_by_key(|column| column.width)
    {
        widest.width -= 1;
        excess -= 1;
    }
    let mut lines: Vec<String> = if grid.caption.is_empty() {
        Vec::new()
    } else {
        wrap(&grid.caption, terminal.width, "  ", "  ")
    };
    let widths: Vec<usize> = columns.iter().map(|column| column.width + GAP).collect();
    for (at, shown) in panels(&widths, terminal.width).iter().enumerate() {
        lines.extend((at > 0).then(String::new));
        panel(
            grid,
            &shown
                .iter()
                .map(|&column| &columns[column])
                .collect::<Vec<_>>(),
            terminal,
            &mut lines,
        );
    }
    for line in grid.footnote.lines() {
        let small_print = wrap(line, terminal.width, "  ", "  ");
        lines.extend(small_print.iter().map(|line| terminal.paint("2", line)));
    }
    lines
}

impl Column {
    /// The text at the column's width.
    fn fill(&self, text: &str) -> String {
        let indent = match self.side {
            Side::Centre => self.width.saturating_sub(width(text)).div_ceil(2),
            _ => 0,
        };
        pad(
            &(" ".repeat(indent) + text),
            self.width,
            self.side == Side::Right,
        )
    }
}

fn panel(grid: &Grid, columns: &[&Column], terminal: &Terminal, lines: &mut Vec<String>) {
    let rule = terminal.paint(
        "2",
        &format!(
            "  {}",
            "─".repeat(
                columns
                    .iter()
                    .map(|column| column.width + GAP)
                    .sum::<usize>()
                    - GAP
            )
        ),
    );
    for row in 0..=grid.rows.len() {
        if row == 1 || (row > 1 && grid.footer_from == Some(row - 1)) {
            lines.push(rule.clone());
        }
        let is_marked = row > 0 && grid.marked == Some(row - 1);
        let cells: Vec<Vec<String>> = columns
            .iter()
            .map(|column| wrap(&column.cells[row], column.width.max(1), "", ""))
            .collect();
        for part in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let texts = columns
                .iter()
                .zip(&cells)
                .map(|(column, cell)| column.fill(cell.get(part).map_or("", String::as_str)));
            let line = format!(
                "{} {}",
                if is_marked && part == 0 { ">" } else { " " },
                texts.collect::<Vec<_>>().join("  ")
            );
            lines.push(if is_marked {
                terminal.paint("1;32", line.trim_end())
            } else {
                line
            });
        }
    }
    lines.extend((!grid.footnote.is_empty()).then_some(rule));
}
