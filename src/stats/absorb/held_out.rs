//! Held-out rows whose effects the fitted rows don't give.

use super::{DETERMINED, Sweeper, Way};
use crate::diagnostic::{Result, bail};
use crate::watch;

const MOST_PASSES: usize = 100_000;

/// Sets of held-out rows, each of which shares an unknown effect.
pub struct Unknown {
    sets: Vec<Vec<usize>>,
    overlap: bool,
}

impl Unknown {
    /// The rows of each level that `fitted` lacks, and those that bridge the same sets of levels
    /// which it doesn't connect. `ways` are those of the held-out rows.
    pub fn of(fitted: &Sweeper, ways: &[Way]) -> Result<Unknown> {
        let count = ways[0].codes.len();
        let mut sets = Vec::new();
        let mut memberships = vec![0; count];
        for (way, is_present) in ways.iter().zip(fitted.presence()) {
            let level = |&row: &usize| way.codes[row] as usize;
            let mut rows = Vec::from_iter((0..count).filter(|row| !is_present[level(row)]));
            rows.iter().for_each(|&row| memberships[row] += 1);
            rows.sort_by_key(level);
            sets.extend(rows.chunk_by(|a, b| level(a) == level(b)).map(Vec::from));
        }
        if ways.len() > 1 && memberships.contains(&0) {
            let mut gaps = vec![0.0; count];
            fitted.ambiguity()?.add_to(1.0, ways, 0, &mut gaps);
            let is_open = |&row: &usize| memberships[row] == 0 && gaps[row].abs() > DETERMINED;
            let mut rows = Vec::from_iter((0..count).filter(is_open));
            rows.sort_by(|&a, &b| gaps[a].total_cmp(&gaps[b]));
            let bridges = rows.chunk_by(|&a, &b| gaps[b] - gaps[a] < DETERMINED);
            sets.extend(bridges.map(Vec::from));
        }
        Ok(Unknown {
            sets,
            overlap: memberships.iter().any(|&count| count > 1),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// Moves each set's values so that their weighted mean is `centre`.
    pub fn centre(&self, values: &mut [f64], weights: &[f64], centre: f64) -> Result<()> {
        let size = (values.iter()).fold(centre.abs(), |size, value| size.max(value.abs()));
        for _ in 0..MOST_PASSES {
            watch::check()?;
            let mut largest: f64 = 0.0;
            for rows in &self.sets {
                let gaps = rows
                    .iter()
                    .map(|&row| weights[row] * (values[row] - centre));
                let shift = gaps.sum::<f64>() / rows.iter().map(|&row| weights[row]).sum::<f64>();
                rows.iter().for_each(|&row| values[row] -= shift);
                largest = largest.max(shift.abs());
            }
            if !self.overlap || largest <= 1e-13 * size {
                return Ok(());
            }
        }
        bail!(absorbed_did_not_converge)
    }
}
