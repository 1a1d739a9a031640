//! A factor's indicator columns, handled by tabulation: at the cost of the rows, whatever the
//! number of levels.

use std::ops::Range;
use std::sync::Arc;

use super::data::Data;

/// From so many columns on, a factor is worth handling apart from the dense columns.
pub const LONG: usize = 200;

/// A level for each row of the table. Some levels may have no row in a view.
#[derive(Clone, Debug)]
pub struct Levels {
    pub codes: Arc<Vec<u32>>,
    pub count: usize,
}

impl Levels {
    /// The level of each of a view's rows.
    pub fn of<'a>(&'a self, data: &'a Data) -> impl Iterator<Item = usize> + 'a {
        (0..data.n).map(|row| self.codes[data.table_row(row)] as usize)
    }

    /// Each level's sum of `values`, which are given for the view's rows.
    pub fn sums(&self, data: &Data, values: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.count];
        self.of(data)
            .zip(values)
            .for_each(|(level, value)| sums[level] += value);
        sums
    }
}

/// Neighbouring columns of a design that indicate successive levels of one factor.
#[derive(Clone, Debug)]
pub struct Block {
    pub levels: Levels,
    pub columns: Range<usize>,
    /// The level of the first column: 1 after a reference level.
    pub first_level: usize,
}

impl Data {
    /// The longest block that has a column for each level but the reference, if it is `LONG`.
    pub fn long_factor(&self) -> Option<Block> {
        let mut blocks: Vec<Block> = Vec::new();
        for column in 0..self.p() {
            let Some((codes, level)) = self.indicated(column) else {
                continue;
            };
            match blocks.last_mut() {
                Some(block)
                    if block.columns.end == column
                        && block.levels.count == level
                        && Arc::ptr_eq(&block.levels.codes, codes) =>
                {
                    block.columns.end += 1;
                    block.levels.count += 1;
                }
                _ => blocks.push(Block {
                    levels: Levels {
                        codes: codes.clone(),
                        count: level + 1,
                    },
                    columns: column..column + 1,
                    first_level: level,
                }),
            }
        }
        let is_whole = |block: &Block| {
            block.first_level <= 1
                && block
                    .levels
                    .of(self)
                    .all(|level| level < block.levels.count)
        };
        let long = blocks
            .into_iter()
            .filter(|block| block.columns.len() >= LONG);
        long.filter(is_whole)
            .max_by_key(|block| block.columns.len())
    }
}
