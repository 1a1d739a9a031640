//! What folds, resamples and test rows do with rows that depend on each other, in words.

use std::collections::HashSet;

use super::compare::Entry;
use super::{Candidates, Model};
use crate::diagnostic::{Result, bail};
use crate::message::{Message, Noun, counted, grouped, msg};
use crate::stats::cv::Folds;
use crate::stats::judge::bootstrap::Scheme;
use crate::stats::judge::units::block_length;
use crate::table::Table;

impl Candidates {
    /// Whether both keep the same rows together.
    pub fn has_same_units(&self, other: &Candidates) -> bool {
        let is_series = |candidates: &Candidates| candidates.problem.data.keys.times.is_some();
        let ours = &self.formula.keys;
        let theirs = &other.formula.keys;
        ours.clusters.first() == theirs.clusters.first()
            && ours.time == theirs.time
            && is_series(self) == is_series(other)
    }

    /// What these folds do with the clusters or the periods, if there are any.
    pub fn describe_folds(&self, folds: &Folds) -> Option<Message> {
        let data = &self.problem.data;
        if data.keys.times.is_some() {
            return Some(match folds {
                Folds::Random(_) => msg!(folds_are_runs),
                _ => msg!(folds_given_in_series),
            });
        }
        let name = &self.formula.keys.clusters.first()?.name;
        let (Folds::Given(labels) | Folds::OfClusters(_, labels)) = folds else {
            return Some(msg!(folds_keep_clusters, name));
        };
        let clusters = &data.keys.clusters[0];
        let mut first_labels = vec![None; clusters.count];
        let is_cut = clusters.of(data).enumerate().any(|(row, cluster)| {
            let label = labels[data.table_row(row)];
            *first_labels[cluster].get_or_insert(label) != label
        });
        Some(match is_cut {
            true => msg!(folds_cut_clusters, name),
            false => msg!(folds_keep_clusters, name),
        })
    }

    /// What a bootstrap of `reps` resamples draws.
    pub fn describe_resamples(&self, scheme: Scheme, reps: usize) -> Message {
        let data = &self.problem.data;
        let reps = grouped(reps);
        let length = block_length(data.n);
        let is_series = data.keys.times.is_some();
        let clusters = self.formula.keys.clusters.first();
        match (scheme, clusters.map(|column| &column.name)) {
            (Scheme::Pairs, Some(name)) => msg!(bootstrap_of_clusters, reps, name),
            (Scheme::Residual, Some(name)) => msg!(bootstrap_wild_clusters, reps, name),
            (Scheme::Subsample, Some(name)) => msg!(bootstrap_of_half_the_clusters, reps, name),
            (Scheme::Pairs, _) if is_series => msg!(bootstrap_of_blocks, reps, length),
            (Scheme::Residual, _) if is_series => msg!(bootstrap_of_residual_blocks, reps, length),
            (Scheme::Subsample, _) if is_series => msg!(bootstrap_of_half_the_periods, reps),
            (Scheme::Pairs, _) => msg!(bootstrap_of_rows, reps),
            (Scheme::Residual, _) => msg!(bootstrap_of_residuals, reps),
            (Scheme::Subsample, _) => msg!(bootstrap_of_half_the_rows, reps),
        }
    }
}

/// Models that keep different rows together would meet different folds.
pub fn check_same_units(models: &[Entry]) -> Result<()> {
    let (first, model) = &models[0];
    let candidates = model.fitted()?.candidates;
    for (name, other) in models {
        if !other.fitted()?.candidates.has_same_units(candidates) {
            bail!(models_have_different_units, first, name);
        }
    }
    Ok(())
}

impl Model {
    /// Says how many test rows are in clusters that it was fitted to, if any are.
    pub(super) fn describe_known_clusters(&self, name: &str, test: &Table) -> Option<Message> {
        let candidates = &self.origin.as_ref()?.candidates;
        let column = self.formula.keys.clusters.first()?;
        let ours = column.source.column(&candidates.table).ok()?.as_factor();
        let theirs = column.source.column(test).ok()?.as_factor();
        let data = &candidates.problem.data;
        let known: HashSet<_> = (0..data.n)
            .filter_map(|row| ours.get(data.table_row(row)))
            .collect();
        let is_known = |row: &usize| theirs.get(*row).is_some_and(|level| known.contains(level));
        let count = (0..test.rows).filter(is_known).count();
        let rows = counted(count, Noun::TestRow);
        (count > 0).then(|| {
            msg!(
                test_rows_of_known_clusters,
                name,
                rows,
                cluster = column.name
            )
        })
    }
}
