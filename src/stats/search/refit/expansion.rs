//! The deviance to second order about a line, and floors under the models near it.
//!
//! Let a row have score s and curvature c, and let the Newton step to a model's columns change its
//! link by t. Then s − ct is at right angles to those columns, so by Fenchel's duality it gives a
//! floor under the model's deviance. If ln c changes no faster than R along the link (Bach, 2010)
//! and z = R|t| is under 1 in every row, the floor is the quadratic's minimum less
//! Σ ct²(z + 2z²)/3, and the model can't separate.

use std::ops::Range;

use nalgebra::DVector;

use crate::linalg::{
    Columns, Matrix, add_gram, axpy, dot, mirror_lower, parallel, vectorised, zeros,
};
use crate::stats::data::{Data, pieces};
use crate::stats::family::{Family, Link, Observed};
use crate::stats::linear::Linear;

const BLOCK: usize = 512;
/// With less than this share of a column's square new, doubles can't be trusted with a step.
const LEAST_PIVOT: f64 = 1e-6;

/// The deviance and its derivatives at a line, whose columns ascend.
pub struct Expansion<'a> {
    data: &'a Data,
    line: Linear,
    pub deviance: f64,
    links: Vec<f64>,
    curvatures: Vec<f64>,
    /// The negative gradient of half the deviance: for each slope, and last for the level.
    gradient: Vec<f64>,
    hessian: Matrix,
}

/// What is known of a model before it is fitted.
#[derive(Clone)]
pub struct Prospect {
    /// One Newton step's guess at its fit.
    pub line: Linear,
    /// The deviance that the step foresees.
    pub estimate: f64,
    /// Its deviance is no less than this. −∞ if nothing is known, not even that it has a fit.
    pub floor: f64,
    /// The largest z of any row.
    pub stride: f64,
}

/// Sums over the rows for one step: of ct², ct²z and ct²z², and the largest z.
#[derive(Clone, Copy, Default)]
struct Strain {
    square: f64,
    cube: f64,
    fourth: f64,
    stride: f64,
}

/// Writes each row's z, from its link and its t.
#[inline(always)]
fn strides(family: Family, links: &[f64], changes: &[f64], out: &mut [f64]) {
    /// A rate that holds only within 2|t| of the link serves while z < 0.79.
    const LOCAL: f64 = 1.27;
    let rows = out.iter_mut().zip(links).zip(changes);
    match family {
        Family::Binomial(Link::Probit) => rows
            .for_each(|((z, link), t)| *z = LOCAL * t.abs() * (1.0 + link.abs() + 2.0 * t.abs())),
        Family::Binomial(Link::Cloglog) => rows
            .for_each(|((z, link), t)| *z = LOCAL * t.abs() * (1.0 + (link + 2.0 * t.abs()).exp())),
        Family::Binomial(Link::Logit)
        | Family::Gaussian
        | Family::Poisson
        | Family::NegativeBinomial(_)
        | Family::Gamma => rows.for_each(|((z, _), t)| *z = t.abs()),
    }
}

/// A line's centred columns on some rows, and last a column of ones.
fn design(data: &Data, line: &Linear, rows: Range<usize>) -> Matrix {
    let mut design = zeros(rows.len(), line.columns.len() + 1);
    for (at, (&column, &centre)) in line.columns.iter().zip(&line.centres).enumerate() {
        data.fill(column, centre, rows.start, design.col_mut(at));
    }
    design.col_mut(line.columns.len()).fill(1.0);
    design
}

/// Adds a combination of the columns to `sums`.
#[inline(always)]
fn combine(design: &Matrix, coefficients: &[f64], sums: &mut [f64]) {
    for (at, &coefficient) in coefficients.iter().enumerate() {
        if coefficient != 0.0 {
            axpy(coefficient, design.col(at), sums);
        }
    }
}

impl<'a> Expansion<'a> {
    /// One pass over the rows.
    pub fn at(data: &'a Data, line: Linear) -> Self {
        let segments = data.segments(line.columns.len() + 1);
        let parts = parallel::map(segments.len(), usize::MAX, |at| {
            Self::on_rows(data, line.clone(), segments[at].clone())
        });
        let join = |mut whole: Self, part: Self| {
            whole.deviance += part.deviance;
            whole.links.extend(part.links);
            whole.curvatures.extend(part.curvatures);
            axpy(1.0, &part.gradient, &mut whole.gradient);
            whole.hessian += part.hessian;
            whole
        };
        let mut whole = parts
            .into_iter()
            .reduce(join)
            .expect("there is always a segment");
        mirror_lower(&mut whole.hessian);
        whole
    }

    fn on_rows(data: &'a Data, line: Linear, segment: Range<usize>) -> Self {
        let width = line.columns.len() + 1;
        let coefficients = [line.slopes.as_slice(), &[line.level]].concat();
        let mut sum = Expansion {
            data,
            line,
            deviance: 0.0,
            links: Vec::with_capacity(segment.len()),
            curvatures: Vec::with_capacity(segment.len()),
            gradient: vec![0.0; width],
            hessian: zeros(width, width),
        };
        for rows in pieces(segment, BLOCK) {
            let mut design = design(data, &sum.line, rows.clone());
            let mut links = data.offsets_of(rows.clone());
            vectorised!(combine(&design, &coefficients, &mut links));
            let observed = Observed {
                values: &data.response_of(rows.clone()),
                weights: &data.weights_of(rows),
            };
            let mut scores = vec![0.0; links.len()];
            let mut curvatures = vec![0.0; links.len()];
            data.family
                .derivatives(observed, &links, &mut scores, &mut curvatures);
            sum.deviance += data.family.deviance(observed, &links);
            sum.links.extend(links);
            sum.curvatures.extend(&curvatures);
            let mut roots = curvatures;
            vectorised!({
                roots.iter_mut().for_each(|root| *root = root.sqrt());
                for at in 0..width {
                    sum.gradient[at] += dot(design.col(at), &scores);
                    let values = design.col_mut(at).iter_mut().zip(&roots);
                    values.for_each(|(value, root)| *value *= root);
                }
            });
            add_gram(&mut sum.hessian, &design);
        }
        sum
    }

    /// For each model, given by ascending columns of the line. `None` where doubles are not enough.
    /// `are_nested` says that the line is the fit of a model that holds them all.
    pub fn prospects(&self, models: &[Vec<usize>], are_nested: bool) -> Vec<Option<Prospect>> {
        let places = Vec::from_iter(models.iter().map(|columns| self.places(columns)));
        let steps = Vec::from_iter(places.iter().map(|places| self.step(places)));
        let strains = self.strains(&steps);
        let prospect = |at: usize| {
            let step = steps[at].as_ref()?;
            let strain = strains[at];
            let fall = 2.0 * dot(&self.gradient, step);
            let slopes = &places[at][..models[at].len()];
            let line = Linear {
                level: self.line.level + step[step.len() - 1],
                columns: models[at].clone(),
                centres: slopes.iter().map(|&at| self.line.centres[at]).collect(),
                slopes: slopes
                    .iter()
                    .map(|&at| self.line.slopes[at] + step[at])
                    .collect(),
            };
            let estimate = self.deviance - fall + strain.square;
            let rounding = 1e-8 * self.deviance + 1e-6 * strain.square;
            (estimate + strain.fourth).is_finite().then(|| Prospect {
                line,
                estimate,
                floor: self.deviance + strain.least_rise(fall, are_nested) - rounding,
                stride: strain.stride,
            })
        };
        (0..models.len()).map(prospect).collect()
    }

    /// Where a model's slopes and level are in the gradient.
    fn places(&self, columns: &[usize]) -> Vec<usize> {
        let all = &self.line.columns;
        let place = |column: &usize| all.partition_point(|known| known < column);
        columns.iter().map(place).chain([all.len()]).collect()
    }

    /// The change that minimises the quadratic with every slope zero but those at `places`.
    fn step(&self, places: &[usize]) -> Option<Vec<f64>> {
        let mut step = Vec::from_iter(self.line.slopes.iter().map(|slope| -slope).chain([0.0]));
        places.iter().for_each(|&at| step[at] = 0.0);
        let size = places.len();
        let pull = |at: usize| self.gradient[at] - dot(self.hessian.col(at), &step);
        let mut changes = DVector::from_fn(size, |i, _| pull(places[i]));
        let hessian = Matrix::from_fn(size, size, |i, j| self.hessian[(places[i], places[j])]);
        let factor = hessian.cholesky()?;
        let is_sound = |(i, &at): (usize, &usize)| {
            factor.l_dirty()[(i, i)].powi(2) > LEAST_PIVOT * self.hessian[(at, at)]
        };
        places.iter().enumerate().all(is_sound).then(|| {
            factor.solve_mut(&mut changes);
            places
                .iter()
                .zip(&changes)
                .for_each(|(&at, &change)| step[at] = change);
            step
        })
    }

    /// One pass over the rows for all the steps.
    fn strains(&self, steps: &[Option<Vec<f64>>]) -> Vec<Strain> {
        let block = |rows: Range<usize>| {
            let design = design(self.data, &self.line, rows.clone());
            let links = &self.links[rows.clone()];
            let curvatures = &self.curvatures[rows];
            let [mut changes, mut z, mut parts] = [(); 3].map(|()| vec![0.0; links.len()]);
            let mut strain = |step: &Vec<f64>| {
                vectorised!({
                    changes.fill(0.0);
                    combine(&design, step, &mut changes);
                    strides(self.data.family, links, &changes, &mut z);
                    let rows = parts.iter_mut().zip(curvatures).zip(&changes);
                    rows.for_each(|((part, c), t)| *part = c * t);
                    let square = dot(&parts, &changes);
                    let rows = parts.iter_mut().zip(&changes).zip(&z);
                    rows.for_each(|((part, t), z)| *part *= t * z);
                    // Sizes order as their bits do, and integers compare several at a time.
                    let longest = z.iter().fold(0, |most, z| z.to_bits().max(most));
                    changes.fill(1.0);
                    Strain {
                        square,
                        cube: dot(&parts, &changes),
                        fourth: dot(&parts, &z),
                        stride: f64::from_bits(longest),
                    }
                })
            };
            Vec::from_iter(steps.iter().map(|step| step.as_ref().map(&mut strain)))
        };
        let mut totals = vec![Strain::default(); steps.len()];
        let work = (steps.len() + 1) * (self.gradient.len() + 8) / 8;
        for parts in self.data.map_blocks(work, block) {
            for (total, part) in totals.iter_mut().zip(parts) {
                let part = part.unwrap_or_default();
                total.square += part.square;
                total.cube += part.cube;
                total.fourth += part.fourth;
                total.stride = total.stride.max(part.stride);
            }
        }
        totals
    }
}

impl Strain {
    /// The least that the deviance can rise by, if to first order the step makes it `fall`.
    fn least_rise(&self, fall: f64, is_nested: bool) -> f64 {
        let rise = |share: f64| {
            let beyond = share * (self.cube + 2.0 * share * self.fourth) / 3.0;
            share * (2.0 * self.square - fall - share * (self.square + beyond))
        };
        // A larger model's scores are at right angles too, so any share of the step gives a floor.
        // A step towards separation has z = 1 at the least, and rounding must not hide that.
        match is_nested {
            true => rise(self.stride.recip().min(1.0)).max(0.0),
            false if self.stride < 0.99 => rise(1.0),
            false => f64::NEG_INFINITY,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_curvature_changes_faster_than_its_rate() {
        const CHANGE: f64 = 1e-3;
        let others = [
            Family::Poisson,
            Family::NegativeBinomial(Some(0.7)),
            Family::Gamma,
        ];
        for family in Link::ALL.map(Family::Binomial).into_iter().chain(others) {
            let responses = [0.0, 0.3, 1.0].into_iter();
            for y in responses.filter(|&y| y > 0.0 || family != Family::Gamma) {
                for link in (-120..60).map(|tenths| f64::from(tenths) / 10.0) {
                    let observed = Observed {
                        values: &[y; 2],
                        weights: &[1.0; 2],
                    };
                    let mut curvatures = [0.0; 2];
                    let links = [link, link + CHANGE];
                    family.derivatives(observed, &links, &mut [0.0; 2], &mut curvatures);
                    let mut z = [0.0];
                    strides(family, &[link], &[CHANGE], &mut z);
                    let room = if z[0] == CHANGE { 1.0001 } else { 0.79 };
                    let change = (curvatures[1] / curvatures[0]).ln().abs();
                    assert!(change <= room * z[0], "{family:?} at {y}, {link}");
                }
            }
        }
    }
}
