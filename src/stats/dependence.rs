//! Which rows of a view depend on each other: those of a cluster, or of neighbouring periods.

use super::data::Data;
use super::indicators::Levels;
use crate::diagnostic::{Result, bail};

/// A number for each row of a view, below `count`.
pub struct Groups {
    pub of_rows: Vec<u32>,
    pub count: usize,
}

impl Groups {
    /// Numbers the distinct keys, which are below `end`, as they appear.
    fn numbered(keys: impl Iterator<Item = usize>, end: usize) -> Groups {
        let mut numbers = vec![u32::MAX; end];
        let mut count = 0;
        let number = |key: usize| {
            if numbers[key] == u32::MAX {
                numbers[key] = count as u32;
                count += 1;
            }
            numbers[key]
        };
        let of_rows = keys.map(number).collect();
        Groups { of_rows, count }
    }

    /// The groups of rows that are together in both.
    pub fn crossed(&self, other: &Groups) -> Groups {
        let pairs = self.of_rows.iter().zip(&other.of_rows);
        let cells = self.count * other.count;
        if cells <= 4 * self.of_rows.len() {
            let cell = |(&a, &b): (&u32, &u32)| a as usize * other.count + b as usize;
            return Groups::numbered(pairs.map(cell), cells);
        }
        let mut seen = indexmap::IndexSet::<_, foldhash::fast::FixedState>::default();
        let of_rows = Vec::from_iter(pairs.map(|(&a, &b)| seen.insert_full((a, b)).0 as u32));
        Groups {
            of_rows,
            count: seen.len(),
        }
    }
}

impl Data {
    /// For each row, how many copies of it come before it in a resample.
    fn copy_numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.n).scan(0, |copy, row| {
            let is_copy = row > 0 && self.table_row(row) == self.table_row(row - 1);
            *copy = if is_copy { *copy + 1 } else { 0 };
            Some(*copy)
        })
    }

    /// The clusters of each way. Resamples draw those of the first, whose copies count as different
    /// clusters.
    pub fn clusters(&self) -> Vec<Groups> {
        let of_way = |(way, levels): (usize, &Levels)| {
            if way > 0 {
                return Groups::numbered(levels.of(self), levels.count);
            }
            let copies = self.copy_numbers().max().unwrap_or(0) + 1;
            let keys = levels.of(self).zip(self.copy_numbers());
            let keys = keys.map(|(level, copy)| copy * levels.count + level);
            Groups::numbered(keys, copies * levels.count)
        };
        self.keys.clusters.iter().enumerate().map(of_way).collect()
    }

    fn period(&self, row: usize) -> u32 {
        let row = self.table_row(row);
        let times = self.keys.times.as_ref();
        times.map_or(row as u32, |times| times[row])
    }

    /// Whether the rows fall into groups, so that their order is no one series.
    pub fn is_grouped(&self) -> bool {
        !(self.keys.clusters.is_empty() && self.keys.effects.is_empty())
    }

    /// The rows from the earliest to the latest.
    pub fn time_order(&self) -> Vec<u32> {
        let mut rows = Vec::from_iter(0..self.n as u32);
        rows.sort_by_key(|&row| self.period(row as usize));
        rows
    }

    /// Each row's place on a line where rows up to `lags` periods apart keep their distance, and
    /// others are further. A resample's kth copies are a series of their own.
    pub fn timeline(&self, lags: usize) -> Groups {
        let copies = Vec::from_iter(self.copy_numbers());
        let mut rows = self.time_order();
        rows.sort_by_key(|&row| copies[row as usize]);
        let mut of_rows = vec![0; self.n];
        let mut place = 0;
        for pair in rows.windows(2) {
            let [before, row] = [pair[0] as usize, pair[1] as usize];
            place += match copies[before] == copies[row] {
                true => (lags + 1).min((self.period(row) - self.period(before)) as usize),
                false => lags + 1,
            };
            of_rows[row] = place as u32;
        }
        Groups {
            of_rows,
            count: place + 1,
        }
    }

    /// With the clusters and periods of `other`, which has the same rows, perhaps of another table.
    pub fn with_dependence_of(&self, other: &Data) -> Data {
        let moved = |theirs: &[u32]| {
            let mut ours = vec![0; self.table_row(self.n - 1) + 1];
            (0..self.n).for_each(|row| ours[self.table_row(row)] = theirs[other.table_row(row)]);
            ours.into()
        };
        let clusters = other.keys.clusters.iter().map(|levels| Levels {
            codes: moved(&levels.codes),
            count: levels.count,
        });
        let mut data = self.clone();
        let keys = std::sync::Arc::make_mut(&mut data.keys);
        keys.clusters = clusters.collect();
        keys.times = other.keys.times.as_ref().map(|times| moved(times));
        data
    }

    /// A row that is left out alone would be predicted from the rows that it depends on.
    pub fn check_leave_one_out(&self) -> Result<()> {
        if !self.keys.clusters.is_empty() {
            bail!(leave_one_out_of_clusters);
        } else if self.keys.times.is_some() {
            bail!(leave_one_out_of_series);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::stats::data::Keys;

    fn view(keys: Keys, rows: &[u32]) -> Data {
        let mut data = Data::new(Vec::new(), Arc::new(vec![0.0; 6]), None, true);
        data.keys = keys.into();
        data.take_rows(rows.to_vec())
    }

    #[test]
    fn copies_of_a_first_cluster_are_different_clusters() {
        let levels = |codes: [u32; 6]| Levels {
            codes: Arc::new(codes.to_vec()),
            count: 3,
        };
        let keys = Keys {
            clusters: vec![levels([0, 0, 1, 1, 2, 2]), levels([0, 1, 0, 1, 0, 1])],
            ..Keys::default()
        };
        let ways = view(keys, &[0, 0, 1, 1, 4, 5]).clusters();
        assert_eq!(ways[0].of_rows, [0, 1, 0, 1, 2, 2]);
        assert_eq!(ways[1].of_rows, [0, 0, 1, 1, 0, 1]);
    }

    #[test]
    fn gaps_and_copies_are_not_neighbours() {
        let keys = Keys {
            times: Some(Arc::new(vec![5, 4, 3, 2, 1, 0])),
            ..Keys::default()
        };
        let line = view(keys, &[0, 4, 4, 5, 5]).timeline(1);
        assert_eq!(line.of_rows, [3, 1, 6, 0, 5]);
    }
}
