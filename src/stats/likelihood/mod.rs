//! Maximum likelihood for the families other than least squares.
//!
//! `newton` finds the maximum, and `separation` decides whether there is one. `firth` has
//! one regardless.

pub mod firth;
mod newton;
pub mod separation;

pub use newton::{Maximum, maximise};

use super::data::Data;
use super::family::{Family, Observed, negative_binomial};
use super::least_squares::{Alias, Solution};
use super::linear::Linear;
use crate::diagnostic::{Result, bail};

/// The fit on `design`'s columns, which are those of `data` that aren't aliased. `None` if they
/// separate.
pub fn solve(data: &Data, design: &Solution) -> Result<Option<Solution>> {
    let columns = &design.line.columns;
    let kept = data.take_columns(columns);
    let mut maximum = maximise(&kept, None)?;
    if maximum.is_attained && data.family == Family::NegativeBinomial(None) {
        maximum = with_likeliest_theta(&kept, maximum)?;
    }
    if !maximum.is_attained {
        return Ok(None);
    }
    let aliases: Vec<Alias> = design.aliases.clone();
    let solution = maximum.into_solution(&kept)?.renumbered(columns);
    Ok(Some(Solution {
        aliases,
        ..solution
    }))
}

/// Fits θ and the line in turn. They are nearly independent, so a few rounds settle both.
fn with_likeliest_theta(data: &Data, mut maximum: Maximum) -> Result<Maximum> {
    let values = data.response();
    let weights = data.weights();
    let observed = Observed {
        values: &values,
        weights: &weights,
    };
    for _ in 0..200 {
        let before = maximum.family.theta();
        let theta = negative_binomial::likeliest_theta(observed, &maximum.line.links(data), before);
        // A huge θ is hardly determined, and hardly matters.
        let is_settled = |before: f64| {
            before == theta || (before.recip() - theta.recip()).abs() <= 1e-10 / theta + 1e-16
        };
        if before.is_some_and(is_settled) {
            return Ok(maximum);
        }
        let start: Linear = maximum.line;
        maximum = maximise(
            &data.with_family(Family::NegativeBinomial(Some(theta))),
            Some(start),
        )?;
    }
    bail!(likelihood_did_not_converge)
}
