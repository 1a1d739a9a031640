//! Minimise the deviance by Newton's method, with steps halved until they gain.
//!
//! The Hessian is the cross-products under each row's curvature, so least squares factors it, in
//! double-doubles where the columns call for that. A factor serves while its steps converge fast,
//! and only a fresh one can end the search.

use super::separation;
use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, axpy, dot, vectorised};
use crate::stats::data::Data;
use crate::stats::family::{Family, Observed};
use crate::stats::least_squares::{self, Solution};
use crate::stats::linear::{Linear, add_up};
use crate::stats::lookup::Split;
use crate::stats::moments::Scales;
use crate::stats::summary::mean;
use crate::watch;

const MOST_STEPS: usize = 300;
const MOST_HALVINGS: usize = 80;
/// The mean square of a step's change to the links at which the search ends.
const SETTLED: f64 = 1e-20;
/// Under this, a step that is no shorter than the last is rounding.
const STALLED: f64 = 1e-11;
/// A variance this many times what the rows would give at the mean response may be on its way to
/// infinity.
const DOUBTFUL: f64 = 1e6;
/// A share of the total weight.
const FAINT: f64 = 1e-12;
/// A long table starts from the fit on one row in so many.
const THINNING: usize = 16;

/// Where the deviance is least.
pub struct Maximum {
    pub line: Linear,
    pub deviance: f64,
    pub family: Family,
    /// If not, the columns separate. The line is then on its way to infinity, and the deviance is
    /// somewhat above its limit.
    pub is_attained: bool,
    hessian: Option<Solution>,
}

/// A line, and the loss there.
struct Point {
    line: Linear,
    deviance: f64,
    /// The negative gradient: for each slope, and last for the level.
    gradient: Vec<f64>,
    curvatures: Vec<f64>,
}

/// A change to a line.
struct Step {
    level: f64,
    slopes: Vec<f64>,
    /// The fall in the deviance that the Hessian foresees.
    gain: f64,
}

/// Fits every column of `data`, none of them aliased. `start` is a line on some of them.
pub fn maximise(data: &Data, start: Option<Linear>) -> Result<Maximum> {
    if data.profiles_effects() {
        return crate::stats::absorb::poisson::fit(data).map(|fit| Maximum {
            line: fit.line,
            deviance: fit.deviance,
            family: data.family,
            is_attained: fit.hessian.is_some(),
            hessian: fit.hessian,
        });
    }
    let scales = Scales::of(data);
    let family = data.family;
    let start = match start {
        Some(start) => start,
        None => first_guess(data)?,
    };
    let centres = &scales.means[..data.p()];
    let mut point = Point::at(data, start.about(centres));
    if !point.deviance.is_finite() {
        point = Point::at(data, flat_line(data).about(centres));
    }
    let end = |point: Point, hessian: Option<Solution>| Maximum {
        line: point.line,
        deviance: point.deviance,
        family,
        is_attained: hessian.is_some(),
        hessian,
    };
    let usual_information = family.information(&[1.0], &[family.link(mean_response(data))])[0];
    // A row of so little weight could end the search long before its variance grew.
    let has_faint_rows = data.is_weighted()
        && data
            .weights()
            .iter()
            .any(|&weight| weight < FAINT * scales.weight);
    let mut is_known_finite = false;
    let mut last_gain = f64::INFINITY;
    for _ in 0..MOST_STEPS {
        let hessian = factor(data, std::mem::take(&mut point.curvatures))?;
        if !is_known_finite && (has_faint_rows || is_doubtful(&hessian, &scales, usual_information))
        {
            if separation::separates(data)? {
                return Ok(end(point, None));
            }
            is_known_finite = true;
        }
        let step = Step::new(&hessian, &point);
        let size = step.gain / hessian.weight;
        if size <= SETTLED || (size <= STALLED && step.gain > last_gain / 2.0) {
            if !hessian.aliases.is_empty() {
                break;
            }
            point.line = step.taken(&point.line, 1.0);
            return Ok(end(point, Some(hessian)));
        }
        last_gain = step.gain;
        match descend(data, &hessian, &point, step)? {
            Some(lower) => point = lower,
            None => break,
        }
    }
    if !is_known_finite && separation::separates(data)? {
        return Ok(end(point, None));
    }
    bail!(likelihood_did_not_converge)
}

/// Takes steps with one Hessian while each gains far less than the last. `None` if the first step
/// gains nothing.
fn descend(data: &Data, hessian: &Solution, from: &Point, mut step: Step) -> Result<Option<Point>> {
    // The more columns, the dearer a new Hessian is beside a step.
    let slowest = (1e-6 * (data.p() as f64).powi(2)).clamp(1e-4, 0.1);
    let mut reached: Option<Point> = None;
    while let Some(lower) = reached.as_ref().unwrap_or(from).along(data, &step)? {
        let next = Step::new(hessian, &lower);
        reached = Some(lower);
        if next.gain <= SETTLED * hessian.weight || next.gain >= slowest * step.gain {
            break;
        }
        step = next;
    }
    Ok(reached)
}

fn mean_response(data: &Data) -> f64 {
    let weights = data.weights();
    dot(&weights, &data.response()) / weights.iter().sum::<f64>()
}

/// No slopes, and about the mean response.
fn flat_line(data: &Data) -> Linear {
    let level = data.family.link(mean_response(data)).clamp(-700.0, 700.0);
    let offset = data.offsets().map_or(0.0, |offsets| mean(&offsets));
    Linear {
        level: if data.intercept { level - offset } else { 0.0 },
        ..Linear::default()
    }
}

fn first_guess(data: &Data) -> Result<Linear> {
    if data.p() > 0 && data.n / THINNING > (100 * data.p()).max(2000) {
        let sample = data.take_rows((0..data.n as u32).step_by(THINNING).collect());
        if let Ok(Maximum {
            line,
            is_attained: true,
            ..
        }) = maximise(&sample, None)
        {
            return Ok(line);
        }
    }
    watch::check().map(|()| flat_line(data))
}

/// The factor of the cross-products under these weights.
fn factor(data: &Data, weights: Vec<f64>) -> Result<Solution> {
    least_squares::solve_rows(&data.reweighted(weights))
}

fn is_doubtful(hessian: &Solution, scales: &Scales, usual_information: f64) -> bool {
    let variances = hessian.root.variances().into_iter().zip(&scales.lengths);
    let mut inflations = variances
        .map(|(variance, length)| variance * length * length)
        .chain([scales.weight / hessian.weight]);
    let is_usual = usual_information > 1e-100
        && inflations.all(|inflation| inflation * usual_information < DOUBTFUL);
    !is_usual || !hessian.aliases.is_empty()
}

impl Point {
    /// One pass over the rows.
    fn at(data: &Data, line: Linear) -> Point {
        if !Split::of(data, 0..data.p()).runs.is_empty() {
            return Point::by_lookup(data, line);
        }
        let block = |rows: std::ops::Range<usize>| {
            let design = data.block(&line.columns, &line.centres, rows.clone());
            let mut links = data.offsets_of(rows.clone());
            vectorised!({
                for (at, &slope) in line.slopes.iter().enumerate() {
                    axpy(slope, design.col(at), &mut links);
                }
                links.iter_mut().for_each(|link| *link += line.level);
            });
            let values = data.response_of(rows.clone());
            let weights = data.weights_of(rows);
            let observed = Observed {
                values: &values,
                weights: &weights,
            };
            let mut scores = vec![0.0; links.len()];
            let mut curvatures = vec![0.0; links.len()];
            data.family
                .derivatives(observed, &links, &mut scores, &mut curvatures);
            let mut sums = Vec::with_capacity(design.ncols() + 2);
            vectorised!(for at in 0..design.ncols() {
                sums.push(dot(design.col(at), &scores));
            });
            sums.extend([scores.iter().sum(), data.family.deviance(observed, &links)]);
            (sums, curvatures)
        };
        let (sums, curvatures): (Vec<_>, Vec<_>) = data
            .map_blocks(4 * data.p() + 100, block)
            .into_iter()
            .unzip();
        let mut gradient = add_up(sums, data.p() + 2);
        Point {
            deviance: gradient.pop().unwrap_or(f64::NAN),
            gradient,
            curvatures: curvatures.concat(),
            line,
        }
    }

    /// The same without a block of the design, which a factor's indicators would fill with zeros.
    fn by_lookup(data: &Data, line: Linear) -> Point {
        let links = line.links(data);
        let block = |rows: std::ops::Range<usize>| {
            let links = &links[rows.clone()];
            let observed = Observed {
                values: &data.response_of(rows.clone()),
                weights: &data.weights_of(rows),
            };
            let mut scores = vec![0.0; links.len()];
            let mut curvatures = vec![0.0; links.len()];
            data.family
                .derivatives(observed, links, &mut scores, &mut curvatures);
            (data.family.deviance(observed, links), scores, curvatures)
        };
        let (deviances, scores, curvatures): (Vec<_>, Vec<_>, Vec<_>) =
            data.map_blocks(100, block).into_iter().collect();
        let scores = scores.concat();
        let mut gradient = line.products(data, &scores);
        gradient.push(scores.iter().sum());
        Point {
            deviance: deviances.iter().sum(),
            gradient,
            curvatures: curvatures.concat(),
            line,
        }
    }

    /// The first of the step, its half, its quarter and so on that is no worse, rounding aside.
    fn along(&self, data: &Data, step: &Step) -> Result<Option<Point>> {
        let rounding = 1e-11 * self.deviance + STALLED * STALLED;
        let mut length = 1.0;
        for _ in 0..MOST_HALVINGS {
            watch::check()?;
            let next = Point::at(data, step.taken(&self.line, length));
            // The loss is convex, so it has fallen all the way to where it still falls.
            let still_falls = dot(&step.slopes, &next.gradient)
                + step.level * next.gradient[step.slopes.len()]
                > -0.1 * step.gain;
            let is_close = still_falls && next.deviance <= self.deviance + step.gain.max(1e-6);
            if next.deviance <= self.deviance + rounding || is_close {
                return Ok(Some(next));
            }
            length /= 2.0;
        }
        Ok(None)
    }
}

impl Step {
    /// The Hessian is about its weighted means, where the level and the slopes are independent.
    fn new(hessian: &Solution, point: &Point) -> Step {
        let Linear {
            columns,
            centres: means,
            ..
        } = &hessian.line;
        let of_level = point.gradient[point.line.slopes.len()];
        let shift = |at: usize| means[at] - point.line.centres[columns[at]];
        let gradient = Vec::from_iter(
            (0..columns.len()).map(|at| point.gradient[columns[at]] - shift(at) * of_level),
        );
        let mut level = of_level * hessian.level_variance();
        let mut gain = of_level * level;
        let along = hessian.root.transposed_times(&gradient);
        let changes = hessian.root.times(&along);
        along.iter().for_each(|part| gain += part * part);
        let mut slopes = vec![0.0; point.line.slopes.len()];
        for (at, change) in changes.into_iter().enumerate() {
            slopes[columns[at]] = change;
            level -= shift(at) * change;
        }
        Step {
            level,
            slopes,
            gain,
        }
    }

    fn taken(&self, from: &Linear, length: f64) -> Linear {
        let mut line = from.clone();
        line.level += length * self.level;
        axpy(length, &self.slopes, &mut line.slopes);
        line
    }
}

impl Maximum {
    /// With the factor of the expected information, which is what R's standard errors come from.
    pub fn into_solution(self, data: &Data) -> Result<Solution> {
        let information = match self.hessian {
            Some(hessian) if self.family.is_canonical() => hessian,
            _ => factor(
                data,
                self.family
                    .information(&data.weights(), &self.line.links(data)),
            )?,
        };
        if !information.aliases.is_empty() {
            bail!(likelihood_did_not_converge);
        }
        let line = self.line.about(&information.line.centres);
        let is_exact = data.residual_df(information.parameters()) == 0
            || self.deviance <= STALLED * STALLED * information.weight;
        Ok(Solution {
            intercept: data.intercept.then(|| line.intercept()),
            line,
            deviance: if is_exact { 0.0 } else { self.deviance },
            family: self.family,
            is_exact,
            ..information
        })
    }
}
