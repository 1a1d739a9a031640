//! What a result looks like, as plain data. Every output format renders this.

mod chart;
mod number;

pub use chart::{Axis, Chart, Layer, Mark, Panels, Tone};
pub use number::Style;

use crate::message::Message;

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub blocks: Vec<Block>,
}

/// All text is plain, except in `Prose`.
#[derive(Clone, Debug)]
pub enum Block {
    /// A result's title.
    Heading(String),
    /// The author's Markdown.
    Prose(String),
    /// Statements as they were written.
    Source(String),
    Paragraph(String),
    /// Something done to the data, or a caution.
    Note(String),
    /// Text whose line breaks and spacing matter.
    Verbatim(String),
    Error(String),
    Equation(Equation),
    Grid(Grid),
    Chart(Chart),
}

#[derive(Clone, Debug)]
pub struct Equation {
    pub response: String,
    pub terms: Vec<Summand>,
}

#[derive(Clone, Debug)]
pub struct Summand {
    pub is_negative: bool,
    pub size: String,
    /// Empty for the intercept.
    pub name: String,
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The row that was chosen.
    pub marked: Option<usize>,
    /// Rows from here on summarise those above.
    pub footer_from: Option<usize>,
    /// Whether backticks in its cells mark code, as in help. Otherwise the cells are data.
    pub has_code: bool,
    /// Whether it is the table that `save` writes for its result. Otherwise the largest is.
    pub is_main: bool,
    /// Whether its caption says how to read it, and so must stay under a title of the user's.
    pub is_caption_needed: bool,
    /// Whether it is laid out as a journal's: its columns are centred, and a row with no first cell
    /// belongs to the row above.
    pub is_journal: bool,
    /// What a reader needs to read it, in small print under it.
    pub footnote: String,
}

/// A number keeps its full value beside its text, for spreadsheets.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    pub number: Option<f64>,
}

impl Document {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    pub fn notes(&mut self, notes: &[Message]) {
        self.blocks
            .extend(notes.iter().map(String::from).map(Block::Note));
    }

    pub fn grid(&mut self, grid: Grid) {
        self.blocks.push(Block::Grid(grid));
    }

    /// Which block is the chief table: the one marked so, or else the first of the largest.
    pub fn main_grid(&self) -> Option<usize> {
        let rank = |block: &Block| match block {
            Block::Grid(grid) => Some((grid.is_main, grid.rows.len() * grid.header.len())),
            _ => None,
        };
        let best = self.blocks.iter().filter_map(rank).max()?;
        self.blocks
            .iter()
            .position(|block| rank(block) == Some(best))
    }

    pub fn chart(&mut self, chart: Chart) {
        self.blocks.push(Block::Chart(chart));
    }
}

impl Equation {
    /// Each summand with the sign that joins it to the one before.
    pub fn signed(&self) -> impl Iterator<Item = (&'static str, &Summand)> {
        self.terms.iter().enumerate().map(|(at, term)| {
            (
                if term.is_negative {
                    "-"
                } else if at > 0 {
                    "+"
                } else {
                    ""
                },
                term,
            )
        })
    }
}

impl Grid {
    pub fn new<S: ToString>(
        caption: impl Into<String>,
        header: impl IntoIterator<Item = S>,
    ) -> Self {
        Self {
            caption: caption.into(),
            header: header.into_iter().map(|name| name.to_string()).collect(),
            ..Self::default()
        }
    }

    /// Adds a row; cells that it lacks are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.resize(self.header.len(), Cell::default());
        self.rows.push(cells);
    }

    /// One row of named figures.
    pub fn of_figures<'a>(
        caption: &str,
        figures: impl IntoIterator<Item = (&'a str, Cell)>,
    ) -> Self {
        let (header, cells): (Vec<&str>, Vec<Cell>) = figures.into_iter().unzip();
        Self {
            rows: vec![cells],
            ..Self::new(caption, header)
        }
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].number.is_some())
    }

    /// For each cell of a column, how many digit widths must follow it to line up the decimal
    /// points.
    pub fn paddings(&self, column: usize) -> Vec<usize> {
        let tail = |cell: &Cell| {
            cell.text
                .find(['.', 'e'])
                .filter(|_| cell.number.is_some())
                .map_or(0, |at| cell.text.len() - at)
        };
        let longest = self
            .rows
            .iter()
            .map(|row| tail(&row[column]))
            .max()
            .unwrap_or(0);
        self.rows
            .iter()
            .map(|row| {
                if row[column].number.is_some() {
                    longest - tail(&row[column])
                } else {
                    0
                }
            })
            .collect()
    }
}

impl<S: AsRef<str>> From<S> for Cell {
    fn from(text: S) -> Self {
        Cell {
            text: text.as_ref().to_string(),
            number: None,
        }
    }
}

impl From<Message> for Cell {
    fn from(message: Message) -> Self {
        Cell {
            text: message.to_string(),
            number: None,
        }
    }
}

impl Cell {
    pub fn count(count: usize) -> Cell {
        Cell {
            text: count.to_string(),
            number: Some(count as f64),
        }
    }
}

/// Splits columns of these widths into runs that fit in `room`. Each run repeats the first column.
pub fn panels(widths: &[usize], room: usize) -> Vec<Vec<usize>> {
    let mut panels = Vec::from_iter((!widths.is_empty()).then(|| vec![0]));
    for (at, width) in widths.iter().enumerate().skip(1) {
        match panels.last_mut().filter(|panel| {
            panel.len() == 1
                || panel.iter().map(|&column| widths[column]).sum::<usize>() + width <= room
        }) {
            Some(panel) => panel.push(at),
            None => panels.push(vec![0, at]),
        }
    }
    panels
}

/// Text with its control characters made visible, so that no format or terminal obeys them.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\n' | '\r' | '\t' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + c as u32).unwrap_or(c),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(visible).collect()
}
