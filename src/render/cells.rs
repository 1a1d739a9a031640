//! How a table's cells are set, in every format.

use crate::document::{Cell, Grid};

/// Where a column's text stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Centre,
    Right,
}

/// What holds for all the cells of a column.
pub struct Layout {
    pub side: Side,
    /// For each row, the digit widths that follow its cell to line up the decimal points.
    pub paddings: Vec<usize>,
}

/// A cell's text with true minus signs, and apart from it the stars that are raised after it.
pub struct Typeset<'a> {
    pub text: String,
    pub stars: &'a str,
}

impl Layout {
    /// One for each column.
    pub fn of(grid: &Grid) -> Vec<Self> {
        let layout = |column| {
            if grid.is_journal && column > 0 {
                return Self {
                    side: Side::Centre,
                    paddings: vec![0; grid.rows.len()],
                };
            }
            let is_numeric = grid.is_numeric(column);
            Self {
                side: if is_numeric { Side::Right } else { Side::Left },
                paddings: grid.paddings(column),
            }
        };
        (0..grid.header.len()).map(layout).collect()
    }

    pub fn typeset<'a>(&self, cell: &'a Cell) -> Typeset<'a> {
        let is_estimate = self.side == Side::Centre && is_figures(&cell.text);
        let bare = if is_estimate {
            cell.text.trim_end_matches('*')
        } else {
            &cell.text
        };
        let text = if is_estimate || cell.number.is_some() {
            bare.replace('-', "−")
        } else {
            bare.to_string()
        };
        Typeset {
            text,
            stars: &cell.text[bare.len()..],
        }
    }
}

/// Whether it is such as `-1.2***`, `(0.3)` or `[-1e-5, 2]`.
fn is_figures(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_digit() || "+-.e<>()[], *†".contains(c);
    text.contains(|c: char| c.is_ascii_digit()) && text.chars().all(is_allowed)
}

/// Whether the row belongs to the one above, as a standard error does to its estimate.
pub fn is_continuation(grid: &Grid, row: usize) -> bool {
    let first = grid.rows.get(row).and_then(|cells| cells.first());
    grid.is_journal && first.is_some_and(|cell| cell.text.is_empty())
}
