//! What a bootstrap draws when rows depend on each other: whole clusters, or circular blocks of
//! neighbouring periods (Politis and Romano, 1992).

use std::iter::repeat_n;

use rand::RngExt;

use crate::stats::data::Data;
use crate::stats::dependence::Groups;
use crate::stats::random::{self, Random};

/// The sets of rows that are drawn whole.
pub enum Units {
    Clusters(Groups),
    /// Of these rows, which are in time order.
    Blocks(Vec<u32>),
}

/// The periods in a block, for a series of n: ∛n, rounded up.
pub fn block_length(n: usize) -> usize {
    ((n as f64).cbrt() - 1e-9).ceil() as usize
}

fn below(end: usize, random: &mut Random) -> usize {
    random.random_range(0..end as u32) as usize
}

/// Rows from random runs of `length`, `count` in all. The last period is followed by the first, so
/// that the ends are drawn as often as the rest.
fn runs(order: &[u32], length: usize, count: usize, random: &mut Random) -> Vec<u32> {
    let starts = std::iter::repeat_with(|| below(order.len(), random));
    let places = starts.flat_map(|start| start..start + length).take(count);
    places.map(|place| order[place % order.len()]).collect()
}

/// Each row as many times as its cluster was drawn.
fn rows_of(clusters: &Groups, drawn: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut copies = vec![0; clusters.count];
    drawn.for_each(|cluster| copies[cluster] += 1);
    let rows = (0..).zip(&clusters.of_rows);
    rows.flat_map(|(row, &cluster)| repeat_n(row, copies[cluster as usize]))
        .collect()
}

fn ascending(mut rows: Vec<u32>) -> Vec<u32> {
    rows.sort_unstable();
    rows
}

impl Units {
    /// `None` if the rows are independent.
    pub fn of(data: &Data) -> Option<Units> {
        match data.keys.times {
            Some(_) => Some(Units::Blocks(data.time_order())),
            None => data.clusters().into_iter().next().map(Units::Clusters),
        }
    }

    /// The rows of as many units as there are, ascending.
    pub fn with_replacement(&self, random: &mut Random) -> Vec<u32> {
        match self {
            Units::Clusters(clusters) => {
                let drawn = (0..clusters.count).map(|_| below(clusters.count, random));
                rows_of(clusters, drawn)
            }
            Units::Blocks(order) => {
                ascending(runs(order, block_length(order.len()), order.len(), random))
            }
        }
    }

    /// The rows of half the clusters, or of one run of half the periods, ascending.
    pub fn half(&self, random: &mut Random) -> Vec<u32> {
        match self {
            Units::Clusters(clusters) => {
                let (half, _) = random::partition(clusters.count, clusters.count / 2, random);
                rows_of(clusters, half.into_iter().map(|cluster| cluster as usize))
            }
            Units::Blocks(order) => {
                let half = (order.len() / 2).max(1);
                ascending(runs(order, half, half, random))
            }
        }
    }

    /// New errors that depend on each other as the residuals do: each cluster's with a random sign
    /// (Cameron, Gelbach and Miller, 2008), or blocks of them laid end to end.
    pub fn errors(&self, residuals: &[f64], random: &mut Random) -> Vec<f64> {
        match self {
            Units::Clusters(clusters) => {
                let signs = (0..clusters.count).map(|_| [-1.0, 1.0][below(2, random)]);
                let signs = Vec::from_iter(signs);
                let rows = residuals.iter().zip(&clusters.of_rows);
                rows.map(|(residual, &cluster)| residual * signs[cluster as usize])
                    .collect()
            }
            Units::Blocks(order) => {
                let drawn = runs(order, block_length(order.len()), order.len(), random);
                let mut errors = vec![0.0; order.len()];
                for (&row, source) in order.iter().zip(drawn) {
                    errors[row as usize] = residuals[source as usize];
                }
                errors
            }
        }
    }
}
