//! What a fit with absorbed effects needs of its formula and its rows.

use super::outcome::Outcome;
use crate::diagnostic::{Result, error};
use crate::message::{Message, Noun, counted, msg};
use crate::stats::absorb::rows::{drop_singletons, drop_zero_levels};
use crate::stats::family::Family;
use crate::stats::indicators::Levels;
use crate::table::Column;

impl Outcome {
    /// Leaves out of `used` the rows that say nothing of the slopes, and refuses what can't have
    /// absorbed effects.
    pub(super) fn check_absorbed(
        &self,
        effects: &[Levels],
        has_intercept: bool,
        used: &mut Vec<u32>,
        notes: &mut Vec<Message>,
    ) -> Result<()> {
        let Some(first) = self.keys.effects.first() else {
            return Ok(());
        };
        if !matches!(self.family, Family::Gaussian | Family::Poisson) {
            let error = error!(
                absorbed_family,
                family = self.family.name(),
                name = first.name
            );
            return Err(error.at(first.span));
        } else if !has_intercept {
            return Err(error!(absorbed_holds_intercept).at(first.span));
        }
        let mut zeros = 0;
        let mut singletons = 0;
        loop {
            let before = used.len();
            if let (Family::Poisson, Column::Numbers(counts)) = (self.family, &self.response.column)
            {
                drop_zero_levels(effects, counts, used);
            }
            let between = used.len();
            drop_singletons(effects, used);
            zeros += before - between;
            singletons += between - used.len();
            if used.len() == between || self.family.is_gaussian() {
                break;
            }
        }
        if used.is_empty() {
            return Err(error!(absorbed_leaves_no_rows).at(first.span));
        }
        let name = &self.response.name;
        let rows = |count| counted(count, Noun::Row);
        notes.extend((zeros > 0).then(|| msg!(absorbed_zero_levels, rows = rows(zeros), name)));
        notes.extend((singletons > 0).then(|| msg!(absorbed_singletons, rows = rows(singletons))));
        Ok(())
    }
}
