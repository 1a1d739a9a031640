//! Weighted means over the rows, of predictions or of their slopes, in one pass for all questions.

use std::ops::Range;

use super::part::Design;
use super::plan::{Moved, Plan};
use super::wiring::Wiring;
use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::linalg::{Columns, Matrix, axpy, dot, parallel};
use crate::message::grouped;
use crate::model::Estimates;
use crate::model::estimated::Smooth;
use crate::stats::data::{Data, pieces};
use crate::stats::family::Family;
use crate::stats::indicators::LONG;
use crate::stats::least_squares::Alias;
use crate::stats::least_squares::long;
use crate::table::Column;

/// A block's design stays in the cache while every question reads it.
const BLOCK_CELLS: usize = 100_000;

/// What is asked about some levers.
pub struct Query<'a> {
    pub plan: Plan<'a>,
    pub ask: Ask,
}

pub enum Ask {
    /// The mean slope. `range` is a move that is large for the lever.
    Slope { range: f64 },
    /// The mean prediction at each of these: a value for each lever.
    At(Vec<Vec<Column>>),
}

/// One answer. Its value is not finite if the model is undefined in some row.
#[derive(Clone)]
pub struct Average {
    pub mean: Smooth,
    /// Whether the move breaks a dependency among the columns, so that the data can't tell.
    pub is_aliased: bool,
}

impl Average {
    /// Adds a multiple of another.
    pub fn add(&mut self, times: f64, other: &Average) {
        self.mean.value += times * other.mean.value;
        axpy(times, &other.mean.gradient, &mut self.mean.gradient);
        self.is_aliased |= other.is_aliased;
    }

    /// With a missing value if there is none to give.
    pub fn known(mut self) -> Smooth {
        if self.is_aliased || !self.mean.value.is_finite() {
            self.mean.value = f64::NAN;
            self.mean.gradient.fill(0.0);
        }
        self.mean
    }
}

/// Refuses to set so many of a factor's columns, so many times, in each of so many rows.
pub fn check_work(columns: usize, settings: usize, rows: usize) -> Result<()> {
    if columns >= LONG && columns as f64 * settings as f64 * rows as f64 > limits::EFFECT_WORK {
        bail!(
            effects_of_too_many_levels,
            count = grouped(columns),
            rows = grouped(rows)
        );
    }
    Ok(())
}

/// Each query's answers, over `data`: the fitted rows, or some of them.
pub fn averages(wiring: &Wiring, data: &Data, queries: &[Query]) -> Result<Vec<Vec<Average>>> {
    let estimates = wiring.estimates;
    for query in queries {
        if let Ask::At(settings) = &query.ask {
            check_work(query.plan.part.columns.len(), settings.len(), data.n)?;
        }
    }
    let width = estimates.line.columns.len() + 1;
    let zero = Average {
        mean: Smooth {
            value: 0.0,
            gradient: vec![0.0; estimates.covariance.as_ref().map_or(0, |_| width)],
        },
        is_aliased: false,
    };
    let zeros = || {
        Vec::from_iter(queries.iter().map(|query| match &query.ask {
            Ask::Slope { .. } => vec![zero.clone()],
            Ask::At(settings) => vec![zero.clone(); settings.len()],
        }))
    };
    let weight: f64 = data.weights().iter().sum();
    let segments = data.segments(width);
    let parts = parallel::try_map(segments.len(), usize::MAX, |segment| {
        let mut sums = zeros();
        for rows in pieces(
            segments[segment].clone(),
            (BLOCK_CELLS / width).clamp(512, 4096),
        ) {
            let block = Block::new(estimates, data, rows, weight);
            for (query, sums) in queries.iter().zip(&mut sums) {
                crate::watch::check()?;
                match &query.ask {
                    Ask::Slope { range } => block.add_slope(&query.plan, *range, &mut sums[0])?,
                    Ask::At(settings) => block.add_means(&query.plan, settings, sums)?,
                }
            }
        }
        Ok(sums)
    })?;
    let mut totals = zeros();
    for part in &parts {
        let pairs = totals.iter_mut().flatten().zip(part.iter().flatten());
        pairs.for_each(|(total, part)| total.add(1.0, part));
    }
    Ok(totals)
}

/// The line's columns in some rows, less their centres.
enum Centred {
    Dense(Matrix),
    /// With a long factor, they are looked up in these rows.
    Rows(Data),
}

/// Some rows as they were fitted.
struct Block<'a> {
    estimates: &'a Estimates,
    data: &'a Data,
    range: Range<usize>,
    /// Their places in the table.
    rows: Vec<u32>,
    /// Each one's share of all the weight.
    shares: Vec<f64>,
    centred: Centred,
    links: Vec<f64>,
    /// The shares, times the mean's first and second derivatives by the link.
    rises: Vec<f64>,
    bends: Vec<f64>,
}

impl<'a> Block<'a> {
    fn new(estimates: &'a Estimates, data: &'a Data, range: Range<usize>, weight: f64) -> Self {
        let Estimates { line, family, .. } = estimates;
        let mut links = data.offsets_of(range.clone());
        let centred = if long::indicators(data).is_some() {
            let rows = data.take_rows(range.clone().map(|row| row as u32).collect());
            axpy(1.0, &line.predict(&rows), &mut links);
            Centred::Rows(rows)
        } else {
            let centred = data.block(&line.columns, &line.centres, range.clone());
            for (at, &slope) in line.slopes.iter().enumerate() {
                axpy(slope, centred.col(at), &mut links);
            }
            links.iter_mut().for_each(|link| *link += line.level);
            Centred::Dense(centred)
        };
        let shares = Vec::from_iter(data.weights_of(range.clone()).iter().map(|w| w / weight));
        Block {
            estimates,
            data,
            rows: range
                .clone()
                .map(|row| data.table_row(row) as u32)
                .collect(),
            range,
            rises: weighted(&shares, &links, |link| family.mean_slope(link)),
            bends: weighted(&shares, &links, |link| mean_bend(*family, link)),
            shares,
            centred,
            links,
        }
    }

    /// Each centred column's product with these values.
    fn products(&self, values: &[f64]) -> Vec<f64> {
        match &self.centred {
            Centred::Dense(block) => {
                Vec::from_iter((0..block.ncols()).map(|at| dot(values, block.col(at))))
            }
            Centred::Rows(rows) => self.estimates.line.products(rows, values),
        }
    }

    /// A column's place in the line.
    fn place(&self, column: usize) -> Option<usize> {
        self.estimates.line.columns.binary_search(&column).ok()
    }

    /// What the moving columns and offsets add to each row's link.
    fn contribution(&self, moved: &Moved) -> Vec<f64> {
        let mut sums = moved.offsets.clone();
        for (&column, values) in &moved.design {
            if let Some(at) = self.place(column) {
                axpy(self.estimates.line.slopes[at], values, &mut sums);
            }
        }
        sums
    }

    /// What these columns add to each row's distance from an alias's dependency.
    fn departures(&self, alias: &Alias, design: &Design) -> Vec<f64> {
        let mut sums = vec![0.0; self.rows.len()];
        let sources = alias.line.columns.iter().zip(&alias.line.slopes);
        for (column, slope) in sources.chain([(&alias.column, &-1.0)]) {
            if let Some(values) = design.get(column) {
                axpy(*slope, values, &mut sums);
            }
        }
        sums
    }

    fn add_slope(&self, plan: &Plan, range: f64, sum: &mut Average) -> Result<()> {
        let Some(moved) = plan.slopes(&self.rows)? else {
            sum.mean.value = f64::NAN;
            return Ok(());
        };
        let slopes = self.contribution(&moved);
        sum.mean.value += dot(&self.rises, &slopes);
        sum.is_aliased |= self.estimates.aliases.iter().any(|alias| {
            let departures = self.departures(alias, &moved.design);
            departures
                .iter()
                .any(|rate| rate.abs() * range > alias.slack)
        });
        let Some((by_level, by_slopes)) = sum.mean.gradient.split_first_mut() else {
            return Ok(());
        };
        for (&column, values) in &moved.design {
            if let Some(at) = self.place(column) {
                by_slopes[at] += dot(&self.rises, values);
            }
        }
        // On a curved link every coefficient matters, by where it puts the row on the curve.
        if !self.estimates.family.is_gaussian() {
            let pulls = weighted(&self.bends, &slopes, |slope| slope);
            *by_level += pulls.iter().sum::<f64>();
            axpy(1.0, &self.products(&pulls), by_slopes);
        }
        Ok(())
    }

    fn add_means(&self, plan: &Plan, settings: &[Vec<Column>], sums: &mut [Average]) -> Result<()> {
        let Estimates {
            line,
            family,
            aliases,
            ..
        } = self.estimates;
        let moving = &plan.part.columns;
        let as_fitted = |&column: &usize| {
            let mut values = vec![0.0; self.rows.len()];
            self.data.fill(column, 0.0, self.range.start, &mut values);
            (column, values)
        };
        let fitted = Moved {
            design: moving.iter().map(as_fitted).collect(),
            offsets: plan.fitted_offsets(&self.rows)?,
        };
        let before = self.contribution(&fitted);
        let departed = Vec::from_iter(
            aliases
                .iter()
                .map(|alias| self.departures(alias, &fitted.design)),
        );
        for (values, sum) in settings.iter().zip(sums) {
            crate::watch::check()?;
            let Some(moved) = plan.at(&self.rows, values)? else {
                sum.mean.value = f64::NAN;
                continue;
            };
            let mut links = self.contribution(&moved);
            axpy(-1.0, &before, &mut links);
            axpy(1.0, &self.links, &mut links);
            let mean = |link: f64| {
                if link.is_finite() {
                    family.mean(link)
                } else {
                    f64::NAN
                }
            };
            sum.mean.value += weighted(&self.shares, &links, mean).iter().sum::<f64>();
            sum.is_aliased |= aliases.iter().zip(&departed).any(|(alias, before)| {
                let mut pairs = self
                    .departures(alias, &moved.design)
                    .into_iter()
                    .zip(before);
                pairs.any(|(after, before)| (after - before).abs() > alias.slack)
            });
            let Some((by_level, by_slopes)) = sum.mean.gradient.split_first_mut() else {
                continue;
            };
            let rises = weighted(&self.shares, &links, |link| family.mean_slope(link));
            let rise: f64 = rises.iter().sum();
            *by_level += rise;
            let products = self.products(&rises);
            for (at, column) in line.columns.iter().enumerate() {
                by_slopes[at] += match moved.design.get(column) {
                    Some(values) => dot(&rises, values) - rise * line.centres[at],
                    None if moving.binary_search(column).is_ok() => -rise * line.centres[at],
                    None => products[at],
                };
            }
        }
        Ok(())
    }
}

fn weighted(weights: &[f64], values: &[f64], function: impl Fn(f64) -> f64) -> Vec<f64> {
    let pairs = weights.iter().zip(values);
    pairs
        .map(|(weight, &value)| weight * function(value))
        .collect()
}

/// The mean's second derivative, to ten digits: a curved link has no unit, so one step suits all.
fn mean_bend(family: Family, link: f64) -> f64 {
    const STEP: f64 = 1e-5;
    (family.mean_slope(link + STEP) - family.mean_slope(link - STEP)) / (2.0 * STEP)
}
