//! Which rows are held out together. Every training set of a binary response has both classes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::seq::SliceRandom;

use super::Cv;
use crate::diagnostic::{Result, bail};
use crate::message::msg;
use crate::stats::data::Data;
use crate::stats::random;

/// How rows are dealt into folds.
#[derive(Clone, Debug)]
pub enum Folds {
    /// So many folds of rows, or of the data's clusters. In a time series they are runs of periods.
    Random(usize),
    /// A fold for each row of the table.
    Given(Arc<Vec<u32>>),
    /// So many folds, drawn at random from whole clusters. Each row of the table has a cluster.
    OfClusters(usize, Arc<Vec<u32>>),
}

/// Which classes some rows have. In this order, those that have either class are side by side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Classes {
    Events,
    Both,
    Others,
}

impl Classes {
    /// Of each set of rows.
    pub(super) fn of(data: &Data, sets: impl Iterator<Item = impl AsRef<[u32]>>) -> Vec<Classes> {
        let shares = data.response();
        let of_set = |rows: &[u32]| {
            let are_all = |class: f64| rows.iter().all(|&row| shares[row as usize] == class);
            match (are_all(1.0), are_all(0.0)) {
                (true, _) => Classes::Events,
                (_, true) => Classes::Others,
                _ => Classes::Both,
            }
        };
        sets.map(|rows| of_set(rows.as_ref())).collect()
    }
}

/// The rows in order of a key that each row of the table has.
fn ordered_by(data: &Data, key: impl Fn(usize) -> u32) -> Vec<u32> {
    let mut rows = Vec::from_iter(0..data.n as u32);
    rows.sort_by_key(|&row| key(data.table_row(row as usize)));
    rows
}

impl Cv {
    /// A random fold for each unit of rows, with each class of a binary response spread evenly.
    fn deal(&self, data: &Data, units: &[&[u32]], folds: usize, repeat: usize) -> Vec<u32> {
        let mut random = random::stream(self.seed, u64::MAX - repeat as u64);
        let mut labels: Vec<u32> = (0..units.len()).map(|at| (at % folds) as u32).collect();
        if !data.family.is_binomial() {
            labels.shuffle(&mut random);
            return labels;
        }
        let classes = Classes::of(data, units.iter());
        let mut order = Vec::from_iter(0..units.len());
        order.shuffle(&mut random);
        order.sort_by_key(|&unit| classes[unit]);
        for (at, unit) in order.into_iter().enumerate() {
            labels[unit] = (at % folds) as u32;
        }
        labels
    }

    /// The rows of each fold. Copies of a row stay together, so that none is predicted from itself.
    fn assign(&self, data: &Data, repeat: usize) -> Result<Vec<Vec<u32>>> {
        let keys = &data.keys;
        let clusters = keys.clusters.first().map(|levels| &levels.codes);
        let unit_of = |table_row: usize| match &self.folds {
            Folds::Random(_) => clusters
                .or(keys.times.as_ref())
                .map_or(table_row as u32, |units| units[table_row]),
            Folds::Given(labels) | Folds::OfClusters(_, labels) => labels[table_row],
        };
        let rows = ordered_by(data, unit_of);
        let unit_of = |row: &u32| unit_of(data.table_row(*row as usize));
        let units = Vec::from_iter(rows.chunk_by(|a, b| unit_of(a) == unit_of(b)));
        let labels = match &self.folds {
            Folds::Given(_) => (0..units.len() as u32).collect(),
            Folds::Random(_) if keys.times.is_some() && repeat > 0 => bail!(runs_cannot_repeat),
            Folds::Random(count) if keys.times.is_some() => (0..units.len())
                .map(|at| (at * count / units.len()) as u32)
                .collect(),
            Folds::Random(count) | Folds::OfClusters(count, _) => {
                self.deal(data, &units, *count, repeat)
            }
        };
        let mut folds = BTreeMap::<u32, Vec<u32>>::new();
        for (unit, label) in units.into_iter().zip(labels) {
            folds.entry(label).or_default().extend(unit);
        }
        if folds.len() < 2 {
            bail!(too_few_folds_in_rows, folds = folds.len());
        }
        let mut folds = Vec::from_iter(folds.into_values());
        folds.iter_mut().for_each(|rows| rows.sort_unstable());
        if data.family.is_binomial() {
            self.check_classes(data, &Classes::of(data, folds.iter()))?;
        }
        Ok(folds)
    }

    /// A class that one fold has to itself is absent from that fold's training rows.
    fn check_classes(&self, data: &Data, folds: &[Classes]) -> Result<()> {
        let having_more = |only: Classes| folds.iter().filter(|&&fold| fold != only).count();
        match self.folds {
            _ if having_more(Classes::Events) > 1 && having_more(Classes::Others) > 1 => Ok(()),
            Folds::Random(_) if data.keys.times.is_some() => bail!(class_in_one_run),
            Folds::Random(_) if !data.keys.clusters.is_empty() => bail!(class_in_one_cluster),
            Folds::Random(_) => bail!(class_too_rare_for_folds),
            _ => bail!(class_in_one_given_fold),
        }
    }

    /// The folds of every repeat, one after another.
    pub fn plan(&self, data: &Data) -> Result<Vec<Vec<u32>>> {
        crate::limits::check_matrix(
            data.n / 2,
            self.repeats,
            msg!(memory_repeats),
            msg!(memory_repeats_way_out),
        )?;
        Ok((0..self.repeats)
            .map(|repeat| self.assign(data, repeat))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }
}
