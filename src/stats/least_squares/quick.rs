//! Least squares in doubles, for the problems where they are enough.
//!
//! With every column at length 1 the normal equations are Cb = r, in correlations. A Cholesky
//! factor of C solves them, and the share of SST that is left is 1 − r'C⁻¹r.

use super::{Alias, Solution, is_delicate, noise};
use crate::linalg::{Cholesky, Columns, dot, zeros};
use crate::stats::data::Data;
use crate::stats::family::Family;
use crate::stats::moments::{Moments, Scales};
use crate::watch;

/// A squared pivot this small may be rounding. The rows then decide whether the column is aliased.
const DOUBTFUL_PIVOT: f64 = 1e-9;

/// `None` if too many digits would be lost, or after Ctrl-C.
pub fn solve(data: &Data, moments: &Moments, scales: &Scales) -> Option<Solution> {
    solve_with(data, moments, scales, |alias| {
        departure_squares(alias, data)
    })
}

/// `unexplained_by` gives the sum of squares that an alias leaves in the rows.
pub fn solve_with(
    data: &Data,
    moments: &Moments,
    scales: &Scales,
    unexplained_by: impl Fn(&Alias) -> f64,
) -> Option<Solution> {
    let p = data.p();
    let shrinks: Vec<f64> = (0..=p).map(|column| scales.shrink(column)).collect();
    let correlation = |i: usize, j: usize| moments.cross[(i, j)] * shrinks[i] * shrinks[j];
    let mut factor = Cholesky::with_capacity(p);
    let mut kept = Vec::with_capacity(p);
    for columns in Vec::from_iter(0..p).chunks(256) {
        watch::check().ok()?;
        factor.extend(&mut kept, columns, correlation, |_, square| {
            (square > DOUBTFUL_PIVOT).then_some(square)
        });
    }
    let rank = kept.len();

    let mut compressed = zeros(rank + 1, p + 1);
    let mut aliases = Vec::new();
    let mut slopes = Vec::new();
    for (column, &shrink) in shrinks.iter().enumerate() {
        let earlier = kept.partition_point(|&other| other < column);
        let coordinates = compressed.col_mut(column);
        if kept.get(earlier) == Some(&column) {
            (0..=earlier).for_each(|at| coordinates[at] = factor.entry(earlier, at));
            continue;
        }
        slopes = kept
            .iter()
            .map(|&other| correlation(other, column))
            .collect();
        factor.forward(&mut slopes);
        slopes.truncate(earlier);
        coordinates[..earlier].copy_from_slice(&slopes);
        factor.backward(&mut slopes);
        if column < p {
            let alias = Alias::new(scales, column, &kept, &slopes);
            let left = || unexplained_by(&alias);
            if shrink > 0.0
                && left().sqrt() * shrink
                    > data
                        .aliased_share()
                        .max(noise(scales, column, &kept, &slopes))
            {
                return None;
            }
            aliases.push(alias);
        }
    }
    let unexplained = 1.0 - dot(compressed.col(p), compressed.col(p));
    compressed[(rank, p)] = unexplained.sqrt();

    let mut inverse = factor.into_inverse().ok()?;
    let largest_inflation = (0..rank)
        .map(|at| dot(inverse.col(at), inverse.col(at)))
        .fold(1.0, f64::max);
    if is_delicate(largest_inflation, &slopes, unexplained) || shrinks[p] == 0.0 {
        return None;
    }
    for (at, &column) in kept.iter().enumerate() {
        inverse
            .col_mut(at)
            .iter_mut()
            .for_each(|value| *value *= shrinks[column]);
    }
    let root = inverse.transpose();
    let line = scales.line(kept.into_iter().zip(slopes));
    Some(Solution {
        intercept: data.intercept.then(|| line.intercept()),
        mean_root: (0..rank)
            .map(|at| dot(&line.centres, root.col(at)))
            .collect(),
        family: Family::Gaussian,
        deviance: unexplained * scales.sst(),
        sst: scales.sst(),
        weight: scales.weight,
        line,
        aliases,
        root: root.into(),
        compressed,
        is_delicate: false,
        is_exact: false,
    })
}

/// The weighted sum of squares that an alias leaves unexplained, from the rows themselves.
fn departure_squares(alias: &Alias, data: &Data) -> f64 {
    let gaps = alias.departures(data).into_iter().zip(data.weights());
    gaps.map(|(gap, weight)| weight * gap * gap).sum()
}
