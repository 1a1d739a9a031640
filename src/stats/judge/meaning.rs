//! Which coefficients mean something else in a resample.
//!
//! A level's coefficient is its difference from the reference level. In a resample that lacks
//! either, the number in its place estimates another thing, and so do those of any columns that
//! have become aliased.

use std::sync::Arc;

use crate::diagnostic::Result;
use crate::stats::data::Data;
use crate::stats::problem::Problem;
use crate::stats::recipe::Choice;

/// What the coefficients rest on in the whole sample.
pub struct Meanings<'a> {
    whole: &'a Problem,
    factors: Vec<Factor>,
    /// The columns that have no estimate there.
    aliased: Vec<usize>,
}

struct Factor {
    codes: Arc<Vec<u32>>,
    /// Each design column that indicates one of its levels, with that level.
    columns: Vec<(usize, u32)>,
}

impl<'a> Meanings<'a> {
    pub fn of(whole: &'a Problem) -> Result<Self> {
        let mut factors: Vec<Factor> = Vec::new();
        for column in 0..whole.data.p() {
            for (codes, level) in whole.data.levels_of(column) {
                match factors
                    .iter_mut()
                    .rfind(|factor| Arc::ptr_eq(&factor.codes, codes))
                {
                    Some(factor) => factor.columns.push((column, *level)),
                    None => factors.push(Factor {
                        codes: codes.clone(),
                        columns: vec![(column, *level)],
                    }),
                }
            }
        }
        let aliased = match whole.is_wide() {
            true => Vec::new(),
            false => whole
                .least_squares()?
                .aliases
                .iter()
                .map(|alias| alias.column)
                .collect(),
        };
        Ok(Self {
            whole,
            factors,
            aliased,
        })
    }

    /// The columns, ascending, whose coefficients in `choice` are not those of the whole. The
    /// intercept is column p.
    pub fn lost(&self, resample: &Problem, choice: &Choice) -> Result<Vec<usize>> {
        let intercept = resample.data.p();
        let mut lost: Vec<usize> = self
            .factors
            .iter()
            .flat_map(|factor| factor.lost(&resample.data, choice))
            .collect();
        let before = self.whole.scales()?;
        let now = resample.scales()?;
        lost.extend(
            (0..intercept)
                .filter(|&column| now.lengths[column] == 0.0 && before.lengths[column] > 0.0),
        );
        for alias in choice
            .solution
            .iter()
            .flat_map(|solution| &solution.aliases)
        {
            lost.push(alias.column);
            if self.aliased.binary_search(&alias.column).is_err() {
                lost.extend(&alias.line.columns);
                lost.extend((alias.line.intercept().abs() > alias.slack).then_some(intercept));
            }
        }
        lost.sort_unstable();
        lost.dedup();
        Ok(lost)
    }
}

impl Factor {
    fn lost(&self, resample: &Data, choice: &Choice) -> Vec<usize> {
        let count = self
            .columns
            .iter()
            .map(|&(_, level)| level as usize + 1)
            .max()
            .unwrap_or(0);
        let mut is_present = vec![false; count];
        (0..resample.n)
            .for_each(|row| is_present[self.codes[resample.table_row(row)] as usize] = true);
        let has_reference = self.columns.iter().all(|&(_, level)| level > 0);
        let lacks_reference = has_reference && !is_present[0];
        let is_chosen = || {
            self.columns
                .iter()
                .any(|(column, _)| choice.line.columns.contains(column))
        };
        let lost = self
            .columns
            .iter()
            .filter(|&&(_, level)| lacks_reference || !is_present[level as usize]);
        lost.map(|&(column, _)| column)
            .chain((lacks_reference && is_chosen()).then_some(resample.p()))
            .collect()
    }
}
