//! One pass over the data rows, which gives each column's numbers or levels.

mod sheet;
mod text;

use std::borrow::Cow;

use indexmap::IndexSet;

use super::grid::Grid;
use super::layout::{Layout, shortened};
use super::number::{self, Signs};
use super::{Options, quantity};
use crate::diagnostic::Result;
use crate::table::Text;

type Levels<'a> = IndexSet<Cow<'a, [u8]>, foldhash::fast::FixedState>;

/// How to read a column's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// With this decimal mark, where a cell reads both ways.
    Numbers(u8),
    Text,
    Skip,
}

/// The cells of a number column that were not plain numbers.
#[derive(Clone, Default)]
pub struct Oddities {
    pub missing: usize,
    pub percents: usize,
    pub currencies: Vec<char>,
    pub words: usize,
    /// The first cell that is no number, and where it starts.
    pub first_word: Option<(usize, String)>,
    /// How many of the words are numbers with a unit or a flag.
    pub quantities: usize,
    /// The first formula with no stored value.
    pub first_uncomputed: Option<usize>,
}

/// One column's cells as they were read: numbers, or the codes of levels.
#[derive(Default)]
pub struct Scanned<'a> {
    pub numbers: Vec<f64>,
    pub codes: Vec<u32>,
    pub levels: Levels<'a>,
    pub signs: Signs,
    pub oddities: Oddities,
}

/// All the columns as they were read, and counts of what was passed over.
#[derive(Default)]
pub struct Scan<'a> {
    pub columns: Vec<Scanned<'a>>,
    pub rows: usize,
    pub empty_rows: usize,
    pub cells_aside: usize,
}

enum Fault {
    Ragged {
        start: usize,
        cells: usize,
    },
    Unclosed(usize),
    /// A quote that is closed only some rows further down.
    Stray(usize),
}

#[derive(Default)]
struct Extras<'a> {
    levels: Levels<'a>,
    oddities: Oddities,
}

#[derive(Default)]
struct Chunk<'a> {
    start: usize,
    end: usize,
    /// Row after row. A text cell holds its index in the chunk's levels.
    cells: Vec<f64>,
    signs: Vec<Signs>,
    extras: Vec<Option<Box<Extras<'a>>>>,
    empty_rows: usize,
    cells_aside: usize,
    fault: Option<Fault>,
}

impl Chunk<'_> {
    fn new(start: usize, width: usize) -> Self {
        Chunk {
            start,
            signs: vec![0; width],
            extras: (0..width).map(|_| None).collect(),
            ..Chunk::default()
        }
    }

    fn oddities(&mut self, column: usize) -> &mut Oddities {
        &mut self.extras[column].get_or_insert_default().oddities
    }
}

/// Reads the cells of a layout, each column by its plan.
pub struct Scanner<'a> {
    pub layout: &'a Layout<'a>,
    pub options: &'a Options,
    /// The columns in which `NA` is text like any other.
    pub is_verbatim: &'a [bool],
}

impl<'a> Scanner<'a> {
    pub fn run(&self, plans: &[Plan]) -> Result<Scan<'a>> {
        let mut scan = Scan {
            columns: plans.iter().map(|_| Scanned::default()).collect(),
            ..Scan::default()
        };
        match self.layout.grid {
            Grid::Sheet(sheet) => self.add_sheet(sheet, plans, &mut scan),
            Grid::Text(source, separator) => {
                let Scanner {
                    layout, options, ..
                } = *self;
                for part in layout.parts() {
                    text::Part {
                        scanner: self,
                        layout,
                        options,
                        source,
                        separator,
                        part,
                    }
                    .add_to(&mut scan, plans)?;
                }
            }
        }
        Ok(scan)
    }

    /// A spelling that contradicts the decimal mark the user named is not a number.
    fn forbidden(&self) -> Signs {
        self.options.decimal.map_or(0, |mark| {
            if mark == b'.' {
                number::COMMA
            } else {
                number::POINT
            }
        })
    }

    /// A cell of text that starts at `start`, as a number or as its index in the chunk's levels.
    #[inline]
    fn value(
        &self,
        cell: Cow<'a, [u8]>,
        start: usize,
        plan: Plan,
        column: usize,
        chunk: &mut Chunk<'a>,
    ) -> f64 {
        let Extras { levels, oddities } = &mut **chunk.extras[column].get_or_insert_default();
        let is_missing = (number::is_always_missing(&cell)
            && (cell.is_empty() || !self.is_verbatim[column]))
            || self
                .options
                .missing
                .iter()
                .any(|word| word.as_bytes() == &*cell);
        let (value, signs) = match plan {
            _ if is_missing => (f64::NAN, 0),
            Plan::Numbers(_) if let Some(signs) = number::missing_word(&cell) => (f64::NAN, signs),
            Plan::Numbers(mark) => {
                match number::written(&cell, mark)
                    .filter(|&(_, signs)| signs & self.forbidden() == 0)
                {
                    Some((value, signs)) => {
                        oddities.percents += usize::from(signs & number::PERCENT != 0);
                        if signs & number::CURRENCY != 0 {
                            oddities.note_currencies(
                                String::from_utf8_lossy(&cell)
                                    .chars()
                                    .filter(|c| number::CURRENCIES.contains(c)),
                            );
                        }
                        (value, signs)
                    }
                    None => {
                        oddities.words += 1;
                        let text = std::str::from_utf8(&cell).unwrap_or_default();
                        oddities.quantities += usize::from(quantity::parse(text, mark).is_some());
                        oddities.first_word.get_or_insert_with(|| {
                            (start, shortened(&String::from_utf8_lossy(&cell)))
                        });
                        return f64::NAN;
                    }
                }
            }
            _ => (levels.insert_full(cell).0 as f64, 0),
        };
        oddities.missing += usize::from(value.is_nan());
        chunk.signs[column] |= signs;
        value
    }
}

impl Oddities {
    fn note_currencies(&mut self, symbols: impl Iterator<Item = char>) {
        for symbol in symbols {
            if !self.currencies.contains(&symbol) {
                self.currencies.push(symbol);
            }
        }
    }

    fn add(&mut self, later: &Oddities) {
        self.missing += later.missing;
        self.percents += later.percents;
        self.words += later.words;
        self.quantities += later.quantities;
        self.first_uncomputed = self.first_uncomputed.or(later.first_uncomputed);
        self.note_currencies(later.currencies.iter().copied());
        self.first_word = self.first_word.take().or_else(|| later.first_word.clone());
    }
}

impl<'a> Scanned<'a> {
    fn append(
        &mut self,
        chunk: &Chunk<'a>,
        index: usize,
        plans: &[Plan],
        rows: usize,
        rows_to_come: usize,
    ) {
        fn make_room<T>(values: &mut Vec<T>, rows: usize, rows_to_come: usize) {
            if values.capacity() < rows {
                values.reserve(rows + rows_to_come - values.len());
            }
        }
        let cells = chunk.cells.chunks_exact(plans.len()).map(|row| row[index]);
        let extras = chunk.extras[index].as_deref();
        self.signs |= chunk.signs[index];
        if let Some(extras) = extras {
            self.oddities.add(&extras.oddities);
        }
        match plans[index] {
            Plan::Skip => {}
            Plan::Numbers(_) => {
                make_room(&mut self.numbers, rows, rows_to_come);
                self.numbers.extend(cells);
            }
            Plan::Text => {
                make_room(&mut self.codes, rows, rows_to_come);
                let levels = extras.into_iter().flat_map(|extras| &extras.levels);
                // A first chunk in which no text repeats foretells as many levels as rows.
                if self.levels.is_empty()
                    && cells.len() > 1000
                    && levels.clone().count() == cells.len()
                {
                    self.levels.reserve(rows + rows_to_come);
                }
                let codes: Vec<u32> = levels
                    .map(|level| self.levels.insert_full(level.clone()).0 as u32)
                    .collect();
                self.codes.extend(cells.map(|cell| {
                    if cell.is_nan() {
                        Text::MISSING
                    } else {
                        codes[cell as usize]
                    }
                }));
            }
        }
    }
}
