//! The best subsets of each size found so far, shared by the threads of a search.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::subsets::Subset;
use crate::stats::is_less;

/// A subset this much worse than the last leader is still looked at, so that every tie is seen.
pub const SLACK: f64 = 1.0 + 1e-9;

/// A list for each size.
pub struct Leaders {
    /// How many to keep of each size; `None` keeps all.
    wanted: Option<usize>,
    exact_deviance: f64,
    lists: Vec<Mutex<Vec<Subset>>>,
    /// For each size, the deviance above which a subset is of no interest.
    limits: Vec<AtomicU64>,
}

fn comes_before(a: &Subset, b: &Subset) -> bool {
    is_less(a.deviance, b.deviance)
        || (!is_less(b.deviance, a.deviance)
            && (a.terms.len(), &a.terms) < (b.terms.len(), &b.terms))
}

impl Leaders {
    /// `is_possible` has an entry for each size.
    pub fn new(wanted: Option<usize>, is_possible: &[bool], exact_deviance: f64) -> Self {
        let limit = |&possible: &bool| {
            AtomicU64::new(
                if possible {
                    f64::INFINITY
                } else {
                    f64::NEG_INFINITY
                }
                .to_bits(),
            )
        };
        Self {
            wanted,
            exact_deviance,
            lists: is_possible.iter().map(|_| Mutex::default()).collect(),
            limits: is_possible.iter().map(limit).collect(),
        }
    }

    /// The largest size that is sought.
    pub fn largest(&self) -> usize {
        self.limits.len() - 1
    }

    /// The deviance above which a subset of this size is of no interest.
    #[inline(always)]
    pub fn limit(&self, size: usize) -> f64 {
        self.limits.get(size).map_or(f64::NEG_INFINITY, |limit| {
            f64::from_bits(limit.load(Relaxed))
        })
    }

    fn lower(&self, size: usize, limit: f64) {
        let _ = self.limits[size].fetch_update(Relaxed, Relaxed, |old| {
            (limit < f64::from_bits(old)).then_some(limit.to_bits())
        });
    }

    /// Keeps a subset if it is among the best of its size.
    pub fn record(&self, subset: Subset) {
        let size = subset.size;
        let deviance = subset.deviance;
        if deviance > self.limit(size) {
            return;
        }
        let Ok(mut list) = self.lists[size].lock() else {
            return;
        };
        let Some(wanted) = self.wanted else {
            return list.push(subset);
        };
        if !list.iter().any(|known| known.terms == subset.terms) {
            let at = list.partition_point(|known| comes_before(known, &subset));
            list.insert(at, subset);
            list.truncate(wanted);
        }
        if let Some(last) = list.get(wanted - 1) {
            self.lower(size, last.deviance * SLACK);
        }
        if deviance <= self.exact_deviance {
            (size + 1..self.limits.len()).for_each(|larger| self.lower(larger, f64::NEG_INFINITY));
        }
    }

    /// By size and then deviance, up to the first size that fits exactly.
    pub fn into_subsets(self) -> Vec<Subset> {
        let mut subsets: Vec<Subset> = Vec::new();
        for mut list in self
            .lists
            .into_iter()
            .filter_map(|list| list.into_inner().ok())
        {
            list.sort_by(|a, b| a.deviance.total_cmp(&b.deviance));
            for tied in list.chunk_by_mut(|a, b| !is_less(a.deviance, b.deviance)) {
                tied.sort_by(|a, b| (a.terms.len(), &a.terms).cmp(&(b.terms.len(), &b.terms)));
            }
            let is_exact = list
                .first()
                .is_some_and(|best| best.deviance <= self.exact_deviance);
            subsets.extend(list);
            if is_exact && self.wanted.is_some() {
                break;
            }
        }
        subsets
    }
}
