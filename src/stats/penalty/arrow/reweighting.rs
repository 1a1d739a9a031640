//! Convex penalties in the other families: Newton steps, each a penalised least squares on the
//! working response, halved until they gain.

use super::profile::Profiler;
use super::table::{Point, Table};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, axpy, dot, zeros};
use crate::stats::family::Observed;
use crate::stats::penalty::likelihood::{Solutions, UNEXPLAINED, lets_go};
use crate::stats::penalty::shape::Shape;
use crate::stats::penalty::{End, Prepared};

const MOST_STEPS: usize = 200;
const MOST_HALVINGS: usize = 60;

/// A point, its deviance, and the least squares that stands in for the loss there.
struct Expansion {
    point: Point,
    deviance: f64,
    table: Table,
}

/// The loss on the rows.
struct Loss<'a> {
    prepared: &'a Prepared<'a>,
    /// Under the prior weights.
    table: &'a Table,
    observed: Observed<'a>,
    offsets: Vec<f64>,
}

impl Loss<'_> {
    fn links(&self, point: &Point) -> Vec<f64> {
        let mut links = self.table.predict(&self.prepared.problem.data, point);
        axpy(1.0, &self.offsets, &mut links);
        links
    }

    fn expand(&self, point: Point, links: &[f64], deviance: f64) -> Result<Expansion> {
        let problem = self.prepared.problem;
        let data = &problem.data;
        let mut scores = vec![0.0; data.n];
        let mut curvatures = vec![0.0; data.n];
        (data.family).derivatives(self.observed, links, &mut scores, &mut curvatures);
        // No level may lose all its curvature to underflow.
        let least = (1e-12 * curvatures.iter().sum::<f64>() / self.table.weight).max(1e-100);
        for (curvature, weight) in curvatures.iter_mut().zip(self.observed.weights) {
            *curvature = curvature.max(least * weight);
        }
        let response = |row: usize| links[row] - self.offsets[row] + scores[row] / curvatures[row];
        let response = (0..data.n).map(response).collect();
        let working = data.reweighted(curvatures).with_response(response);
        Ok(Expansion {
            point,
            deviance,
            table: self.table.of(&working, problem.scales()?)?,
        })
    }

    fn minimise(&self, mut here: Expansion, shape: Shape) -> Result<Expansion> {
        let setting = &self.prepared.setting;
        let family = self.prepared.problem.data.family;
        for _ in 0..MOST_STEPS {
            let mut profiler = Profiler::new(&here.table, &setting.factors, setting.tolerance);
            if profiler.is_stationary(&here.point, shape) {
                return Ok(here);
            }
            let mut next = profiler.solve(here.point.dense.clone(), shape)?;
            let objective = |point: &Point, deviance: f64| {
                deviance / (2.0 * self.table.weight) + profiler.penalty(point, shape)
            };
            let limit = objective(&here.point, here.deviance) * (1.0 + 1e-11);
            let mut links = self.links(&next);
            let mut deviance = family.deviance(self.observed, &links);
            for _ in 0..MOST_HALVINGS {
                if objective(&next, deviance) <= limit {
                    break;
                }
                let ends = next.dense.iter_mut().chain(&mut next.levels);
                let starts = here.point.dense.iter().chain(&here.point.levels);
                (ends.zip(starts)).for_each(|(end, start)| *end = (*end + start) / 2.0);
                links = self.links(&next);
                deviance = family.deviance(self.observed, &links);
            }
            here = self.expand(next, &links, deviance)?;
        }
        let threshold = format!("{:.4e}", shape.threshold().max(shape.ridge()));
        bail!(solver_did_not_converge, threshold)
    }
}

/// As `likelihood::path`.
pub fn path(
    prepared: &Prepared,
    table: &Table,
    shapes: &[Shape],
    approach: usize,
) -> Result<Solutions> {
    let problem = prepared.problem;
    let data = &problem.data;
    let p = data.p();
    let scales = problem.scales()?;
    let loss = Loss {
        prepared,
        table,
        observed: Observed {
            values: &data.response(),
            weights: &data.weights(),
        },
        offsets: data.offsets_of(0..data.n),
    };
    let start = problem.fit(&prepared.setting.free)?;
    let point = table.point(&start.line, scales);
    let links = loss.links(&point);
    let mut here = loss.expand(point, &links, data.family.deviance(loss.observed, &links))?;

    let least_deviance = UNEXPLAINED * problem.null_deviance(data.family)?;
    // What centring the dummies moves into the level.
    let lifts = Vec::from_iter(table.levels.iter().map(|level| level.weight * level.scale));
    let mut found = Solutions {
        columns: (0..p).collect(),
        slopes: zeros(p, shapes.len()),
        levels: Vec::new(),
        reached: 0,
        end: None,
    };
    for (at, &shape) in shapes.iter().enumerate() {
        if found.end.is_none() {
            if at > approach && here.deviance <= least_deviance {
                found.end = Some(End::Explained);
            } else if lets_go(shape, prepared.setting.tolerance) && problem.full_fit()?.is_none() {
                found.end = Some(End::Separated);
            } else {
                here = loss.minimise(here, shape)?;
                found.reached += 1;
            }
        }
        let point = &here.point;
        table.write(point, found.slopes.col_mut(at));
        (found.levels).push(scales.means[p] + point.dense[0] + dot(&lifts, &point.levels));
    }
    Ok(found)
}
