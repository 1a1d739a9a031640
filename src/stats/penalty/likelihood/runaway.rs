//! SCAD and MCP let go of large coefficients, as any penalty does at λ = 0. If those columns
//! separate, there is no finite solution.

use super::descent::{Descent, Track};
use crate::diagnostic::Result;
use crate::stats::penalty::shape::Shape;
use crate::stats::problem::Problem;

/// Whether the penalty's pull on a large coefficient is within the tolerance of nothing.
pub fn lets_go(shape: Shape, tolerance: f64) -> bool {
    let far = shape.piece(f64::MAX);
    far.slope + far.curvature <= tolerance
}

/// What is known of separation in a problem.
#[derive(Default)]
pub struct Lookout {
    /// Columns that don't separate, ascending.
    harmless: Vec<usize>,
}

impl Lookout {
    /// Whether the columns that the penalty has let go of separate. The rows have these scores.
    pub fn sees_separation(
        &mut self,
        problem: &Problem,
        descent: &Descent,
        track: &Track,
        scores: &[f64],
    ) -> Result<bool> {
        let data = &problem.data;
        let is_certain = |(score, y): (&f64, f64)| {
            score.abs() < 100.0 * descent.setting.tolerance && data.family.side(y) != 0.0
        };
        if self.harmless.len() == data.p() || !scores.iter().zip(data.response()).any(is_certain) {
            return Ok(false);
        }
        let is_loose = |&(at, penalty): &(usize, Shape)| {
            penalty.piece(track.point.values[at].abs()).to == f64::INFINITY
        };
        let loose = descent.penalties(track.shape).filter(is_loose);
        let mut columns = Vec::from_iter(loose.map(|(at, _)| descent.members[at - 1]));
        columns.sort_unstable();
        if columns
            .iter()
            .all(|column| self.harmless.binary_search(column).is_ok())
        {
            return Ok(false);
        }
        // On a long table, one fit is likely to clear every column for good.
        if self.harmless.is_empty() && data.n >= 20 * data.p() && problem.full_fit()?.is_some() {
            columns = (0..data.p()).collect();
        } else if problem.try_fit(&columns)?.is_none() {
            return Ok(true);
        }
        self.harmless = columns;
        Ok(false)
    }
}
