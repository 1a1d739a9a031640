//! Aligned tables. One that is too wide wraps its text columns, and then goes on in further panels.

use super::{Terminal, pad, width, wrap};
use crate::document::{Grid, panels, printable};

const GAP: usize = 2;
const NARROWEST_TEXT: usize = 16;

struct Column {
    /// The header first.
    cells: Vec<String>,
    is_numeric: bool,
    width: usize,
}

pub fn render(grid: &Grid, terminal: &Terminal) -> Vec<String> {
    let column = |at: usize| {
        let body = grid
            .rows
            .iter()
            .zip(grid.paddings(at))
            .map(|(row, padding)| printable(&row[at].text) + &" ".repeat(padding));
        let cells: Vec<String> = std::iter::once(printable(&grid.header[at]))
            .chain(body)
            .collect();
        Column {
            width: cells.iter().map(|cell| width(cell)).max().unwrap_or(0),
            is_numeric: grid.is_numeric(at),
            cells,
        }
    };
    let mut columns: Vec<Column> = (0..grid.header.len()).map(column).collect();
    let mut excess = columns
        .iter()
        .map(|column| column.width + GAP)
        .sum::<usize>()
        .saturating_sub(terminal.width);
    while let Some(widest) = columns
        .iter_mut()
        .filter(|column| excess > 0 && !column.is_numeric && column.width > NARROWEST_TEXT)
        .max_by_key(|column| column.width)
    {
        (widest.width, excess) = (widest.width - 1, excess - 1);
    }
    let mut lines: Vec<String> = if grid.caption.is_empty() {
        Vec::new()
    } else {
        wrap(&grid.caption, terminal.width, "  ", "  ")
    };
    let widths: Vec<usize> = columns.iter().map(|column| column.width + GAP).collect();
    for (at, own) in panels(&widths, terminal.width).iter().enumerate() {
        lines.extend((at > 0).then(String::new));
        panel(
            grid,
            &own.iter()
                .map(|&column| &columns[column])
                .collect::<Vec<_>>(),
            terminal,
            &mut lines,
        );
    }
    lines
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
            let texts = columns.iter().zip(&cells).map(|(column, cell)| {
                pad(
                    cell.get(part).map_or("", String::as_str),
                    column.width,
                    column.is_numeric,
                )
            });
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
}
