//! Fixed effects that are in every model and are no columns of the design.
//!
//! By Frisch, Waugh and Lovell, least squares on columns that are swept of the effects has the
//! slopes and residuals of the fit with their dummies. `sweep` takes the effects out, by solving on
//! the `cells` of their levels, and `poisson` does so at each of Newton's steps. `rows` finds the
//! rows that say nothing of the slopes, and `held_out` serves those that were not fitted.

mod cells;
mod gradients;
pub mod held_out;
pub mod poisson;
mod rank;
pub mod rows;
mod sweep;

use std::sync::Arc;

pub use rank::is_nested;
pub use sweep::{Sweeper, Swept};

use crate::linalg::axpy;

/// A row's effects are determined if `Sweeper::ambiguity` sums to less than this in it.
pub const DETERMINED: f64 = 1e-6;

/// One absorbed factor, with a level for each row of a view.
pub struct Way {
    pub codes: Arc<Vec<u32>>,
    pub count: usize,
}

/// A number for each level of each way.
#[derive(Clone, Debug)]
pub struct Effects {
    pub by_way: Vec<Vec<f64>>,
}

impl Effects {
    /// Adds a multiple of other effects.
    pub fn add(&mut self, times: f64, other: &Effects) {
        for (ours, theirs) in self.by_way.iter_mut().zip(&other.by_way) {
            axpy(times, theirs, ours);
        }
    }

    /// Adds a multiple of each row's effects to the values of the rows from `start` on.
    pub fn add_to(&self, times: f64, ways: &[Way], start: usize, values: &mut [f64]) {
        for (way, effects) in ways.iter().zip(&self.by_way) {
            for (value, &level) in values.iter_mut().zip(&way.codes[start..]) {
                *value += times * effects[level as usize];
            }
        }
    }
}
