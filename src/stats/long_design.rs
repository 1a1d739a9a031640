//! A design as a long factor beside a few dense columns, which is how selections take it.

use super::data::Data;
use super::indicators::Block;
use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::message::grouped;

/// The factor, and the other columns.
#[derive(Clone, Debug)]
pub struct LongDesign {
    pub block: Block,
    /// Ascending.
    pub dense: Vec<usize>,
}

impl LongDesign {
    /// `None` without a long factor, or if the rest is too much to be worth keeping apart.
    pub fn of(data: &Data) -> Option<LongDesign> {
        let block = data.long_factor()?;
        let dense = Vec::from_iter((0..block.columns.start).chain(block.columns.end..data.p()));
        let are_few = dense.len() <= limits::COLUMNS_BESIDE_LEVELS && dense.len() < data.n;
        (are_few && data.intercept && data.keys.effects.is_empty())
            .then_some(LongDesign { block, dense })
    }

    /// The column that indicates a level. The reference has none.
    pub fn column_of(&self, level: usize) -> Option<usize> {
        let place = level.checked_sub(self.block.first_level)?;
        Some(self.block.columns.start + place)
    }

    /// The level that a column indicates, if it is the factor's.
    pub fn level_of(&self, column: usize) -> Option<usize> {
        let Block {
            columns,
            first_level,
            ..
        } = &self.block;
        (columns.contains(&column)).then(|| column - columns.start + first_level)
    }

    /// Where a column that isn't the factor's stands among the dense ones.
    pub fn place_of(&self, column: usize) -> usize {
        self.dense.partition_point(|&other| other < column)
    }
}

/// A view's rows, grouped by level.
pub struct Groups {
    /// By row.
    pub levels: Vec<usize>,
    pub weights: Vec<f64>,
    /// Each level's weight.
    pub totals: Vec<f64>,
}

impl Groups {
    pub fn new(data: &Data, block: &Block) -> Self {
        let weights = data.weights();
        Self {
            levels: block.levels.of(data).collect(),
            totals: block.levels.sums(data, &weights),
            weights,
        }
    }

    /// Each level's mean of `values`; 0 for one that has no row.
    pub fn means(&self, values: &[f64]) -> Vec<f64> {
        let mut means = vec![0.0; self.totals.len()];
        for ((&level, weight), value) in self.levels.iter().zip(&self.weights).zip(values) {
            means[level] += weight * value;
        }
        for (mean, &total) in means.iter_mut().zip(&self.totals) {
            *mean = if total > 0.0 { *mean / total } else { 0.0 };
        }
        means
    }
}

/// Refuses a factor that is too long to be taken as so many dense columns.
pub fn check_dense_levels(data: &Data) -> Result<()> {
    let limit = match data.family.is_gaussian() {
        true => limits::DENSE_LEVELS,
        false => limits::DENSE_LEVELS_BY_LIKELIHOOD,
    };
    match data.long_factor() {
        Some(block) if block.levels.count > limit => bail!(
            factor_too_long_for_method,
            levels = grouped(block.levels.count),
            limit = grouped(limit),
            columns = grouped(limits::COLUMNS_BESIDE_LEVELS)
        ),
        _ => Ok(()),
    }
}
