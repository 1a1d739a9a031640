//! Poisson regression with the effects profiled out.
//!
//! Each of Newton's steps is least squares on columns that are swept under the working weights.
//! Given the slopes, the effects are found in the same way, and then act as offsets.

use super::{Effects, Sweeper};
use crate::diagnostic::{Result, bail};
use crate::linalg::axpy;
use crate::stats::data::Data;
use crate::stats::family::Observed;
use crate::stats::least_squares::{self, Solution};
use crate::stats::linear::Linear;
use crate::stats::moments::{Moments, Scales};
use crate::watch;

const MOST_STEPS: usize = 200;
const MOST_HALVINGS: i32 = 60;
/// The mean square of a step's change to the links at which the search ends.
const SETTLED: f64 = 1e-18;
/// Under this, a step that is no shorter than the last is rounding.
const STALLED: f64 = 1e-12;
/// A link that moves by less than this stands still.
const STILL: f64 = 1e-6;

/// A place on the way to the least deviance.
pub struct Point {
    pub slopes: Vec<f64>,
    /// With the offsets and the effects.
    pub links: Vec<f64>,
    pub deviance: f64,
    /// Whether some means are on their way to 0, so that there is no maximum.
    pub is_endless: bool,
}

/// The fit on every column.
pub struct Fit {
    pub line: Linear,
    pub deviance: f64,
    /// `None` if there is no maximum.
    pub hessian: Option<Solution>,
}

/// Scales each level's means to its total, one way after another. For one way that is the maximum.
fn match_totals(data: &Data, observed: Observed, links: &mut [f64]) {
    for way in data.ways() {
        let levels = || way.codes.iter().map(|&level| level as usize);
        let mut tops = vec![f64::NEG_INFINITY; way.count];
        (levels().zip(&*links)).for_each(|(level, &link)| tops[level] = tops[level].max(link));
        let mut totals = vec![0.0; way.count];
        let mut expected = vec![0.0; way.count];
        for (row, level) in levels().enumerate() {
            totals[level] += observed.weights[row] * observed.values[row];
            expected[level] += observed.weights[row] * (links[row] - tops[level]).exp();
        }
        let shift = |level: usize| (totals[level] / expected[level]).ln() - tops[level];
        let shifts = Vec::from_iter((0..way.count).map(shift));
        (levels().zip(&mut *links)).for_each(|(level, link)| *link += shifts[level]);
    }
}

/// Whether a step lowers the means of some zeros, and does nothing else.
fn runs_away(counts: &[f64], moves: &[f64]) -> bool {
    let is_harmless =
        |(&count, &step): (&f64, &f64)| step < STILL && (count == 0.0 || step > -STILL);
    moves.iter().any(|&step| step < -0.5) && counts.iter().zip(moves).all(is_harmless)
}

/// Minimises the deviance plus a `cost` of the slopes, from `slopes` and their `links`. `propose`
/// gives the change to the line, from the swept working problem and the present slopes.
pub fn climb(
    data: &Data,
    mut slopes: Vec<f64>,
    mut links: Vec<f64>,
    mut propose: impl FnMut(&Data, &[f64]) -> Result<Linear>,
    cost: impl Fn(&[f64]) -> f64,
) -> Result<Point> {
    let counts = data.response();
    let weights = data.weights();
    let observed = Observed {
        values: &counts,
        weights: &weights,
    };
    match_totals(data, observed, &mut links);
    let mut deviance = data.family.deviance(observed, &links);

    let mut last_size = f64::INFINITY;
    for _ in 0..MOST_STEPS {
        watch::check()?;
        let misses = counts.iter().zip(&links);
        let mut moves = Vec::from_iter(misses.map(|(&count, link)| match count {
            0.0 => -1.0,
            _ => count * (-link).exp() - 1.0,
        }));
        let working = data
            .reweighted(data.family.information(&weights, &links))
            .with_response(moves.clone())
            .swept()?;
        let step = propose(&working, &slopes)?;
        axpy(-1.0, &step.residuals(&working), &mut moves);
        let information = working.weights();
        let squares = (moves.iter().zip(&information)).map(|(step, weight)| weight * step * step);
        let size = squares.sum::<f64>() / information.iter().sum::<f64>();
        let changes = step.dense(data.p());
        let before = deviance + cost(&slopes);
        let along = |halvings: i32| {
            let moved = |from: &[f64], by: &[f64]| {
                let mut to = from.to_vec();
                axpy(0.5_f64.powi(halvings), by, &mut to);
                to
            };
            let links = moved(&links, &moves);
            let next = moved(&slopes, &changes);
            Point {
                deviance: data.family.deviance(observed, &links),
                is_endless: runs_away(&counts, &moves) && cost(&next) <= cost(&slopes),
                slopes: next,
                links,
            }
        };
        let is_no_worse = |next: &Point| {
            next.deviance + cost(&next.slopes) <= before * (1.0 + 1e-11) || size <= STALLED
        };
        let Some(next) = (0..MOST_HALVINGS).map(along).find(is_no_worse) else {
            break;
        };
        if next.is_endless || size <= SETTLED || (size <= STALLED && size > last_size / 2.0) {
            return Ok(next);
        }
        last_size = size;
        deviance = next.deviance;
        slopes = next.slopes;
        links = next.links;
    }
    bail!(absorbed_did_not_converge)
}

/// Fits the effects and every column, none of them aliased.
pub fn fit(data: &Data) -> Result<Fit> {
    let p = data.p();
    let mut hessian = None;
    let newton = |working: &Data, _: &[f64]| {
        let step = least_squares::solve(working, &Moments::of(working)?, false)?;
        Ok(hessian.insert(step).line.clone())
    };
    let offsets = data.offsets_of(0..data.n);
    let found = climb(data, vec![0.0; p], offsets, newton, |_| 0.0)?;
    Ok(Fit {
        line: Linear {
            level: 0.0,
            columns: (0..p).collect(),
            centres: Scales::of(data).means[..p].to_vec(),
            slopes: found.slopes,
        },
        deviance: found.deviance,
        hessian: hessian.filter(|_| !found.is_endless),
    })
}

/// The fitted rows' links, with the effects that are best for `line`.
fn fitted_links(line: &Linear, data: &Data) -> Result<Vec<f64>> {
    let to_mean = |working: &Data, _: &[f64]| Ok(Scales::of(working).line([]));
    let flat = data.take_columns(&[]);
    Ok(climb(&flat, Vec::new(), line.bare_links(data), to_mean, |_| 0.0)?.links)
}

/// The effects that are best for `line`.
pub fn effects(line: &Linear, data: &Data) -> Result<Effects> {
    let mut gaps = fitted_links(line, data)?;
    axpy(-1.0, &line.bare_links(data), &mut gaps);
    Sweeper::new(&data.ways(), None).effects_of(gaps)
}

/// Each row's link, with the effects that are best for `line` on the fitted rows.
pub fn links(line: &Linear, data: &Data) -> Result<Vec<f64>> {
    let Some(fitted) = data.held_out_from() else {
        return fitted_links(line, data);
    };
    let mut links = line.bare_links(data);
    effects(line, fitted)?.add_to(1.0, &data.ways(), 0, &mut links);
    Ok(links)
}
