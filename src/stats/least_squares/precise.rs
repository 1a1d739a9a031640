//! Least squares in double-doubles, from columns whose powers and products are not rounded.
//!
//! It is the Cholesky factorisation of `quick`, a column at a time and unscaled. Its 31 digits bear
//! the squaring of the condition number.

use std::ops::Range;

use super::{Alias, Solution, is_delicate, noise};
use crate::diagnostic::Result;
use crate::linalg::{Columns, Double, Doubles, Matrix, dot, parallel, zeros};
use crate::message::key;
use crate::stats::data::{Data, pieces};
use crate::stats::family::Family;
use crate::stats::linear::Linear;
use crate::stats::moments::Scales;
use crate::watch;

const BLOCK_ROWS: usize = 256;

/// The lower triangle of the centred cross-products, and the means.
struct Crossed {
    rows: Vec<Doubles>,
    means: Vec<Double>,
}

/// A Cholesky factor, row by row.
#[derive(Default)]
struct Factor {
    rows: Vec<Doubles>,
    reciprocals: Vec<Double>,
    kept: Vec<usize>,
}

/// The predictors, sorted into those that are kept and those that are aliased.
struct Factored {
    factor: Factor,
    aliases: Vec<Alias>,
    /// Each column's coordinates along the kept ones.
    coordinates: Vec<Doubles>,
}

/// Takes the columns in order, so that the later of two dependent ones is the alias.
fn factorise(cross: &[Doubles], scales: &Scales, aliased: f64) -> Result<Factored> {
    let mut factor = Factor::default();
    let mut aliases = Vec::new();
    let mut coordinates = Vec::new();
    for (column, cross) in cross.iter().enumerate() {
        watch::check()?;
        let (mut row, left) = factor.reduce(cross, column);
        let new_share = left.high.max(0.0).sqrt() * scales.shrink(column);
        let slopes = if new_share < 1e-3 {
            unit(&factor.slopes(&row), &factor.kept, column, scales)
        } else {
            Vec::new()
        };
        if new_share <= aliased.max(noise(scales, column, &factor.kept, &slopes)) {
            aliases.push(Alias::new(scales, column, &factor.kept, &slopes));
        } else {
            row.push(left.sqrt());
            factor.reciprocals.push(Double::from(1.0) / left.sqrt());
            factor.rows.push(row.clone());
            factor.kept.push(column);
        }
        coordinates.push(row);
    }
    Ok(Factored {
        factor,
        aliases,
        coordinates,
    })
}

/// Least squares on every column, for a design of any condition.
pub fn solve(data: &Data, scales: &Scales) -> Result<Solution> {
    let p = data.p();
    let Crossed { rows: cross, means } = cross_products(data, scales)?;
    let Factored {
        factor,
        aliases,
        mut coordinates,
    } = factorise(&cross[..p], scales, data.aliased_share())?;
    let (mut explained, left) = factor.reduce(&cross[p], p);
    let slopes = factor.slopes(&explained);
    let rank = factor.kept.len();
    let sst = cross[p].get(p).high;
    let unit_slopes = unit(&slopes, &factor.kept, p, scales);
    let is_cancelled = left.high < 1e-14 * sst * (1.0 + dot(&unit_slopes, &unit_slopes));
    let is_saturated = data.residual_df(rank + usize::from(data.intercept)) == 0;
    let sse = match is_saturated {
        true => 0.0,
        false if is_cancelled => residual_squares(data, &factor.kept, &slopes, &means),
        false => left.high,
    };
    explained.push(sse.sqrt().into());
    coordinates.push(explained);
    let mut compressed = zeros(rank + 1, p + 1);
    for (column, row) in coordinates.iter().enumerate() {
        compressed
            .col_mut(column)
            .iter_mut()
            .zip(row.rounded())
            .for_each(|(out, value)| *out = value * scales.shrink(column));
    }

    let inverse = parallel::try_map(rank, 2 * rank * rank, |at| {
        watch::check().map(|()| factor.inverse_column(at))
    })?;
    let inflation = |(row, &column): (&Doubles, &usize)| {
        dot(row.rounded(), row.rounded()) * scales.lengths[column].powi(2)
    };
    let largest_inflation = inverse
        .iter()
        .zip(&factor.kept)
        .map(inflation)
        .fold(1.0, f64::max);
    let at_means = |value: &dyn Fn(usize) -> Double| {
        (0..rank).fold(Double::default(), |sum, at| {
            sum + value(at) * means[factor.kept[at]]
        })
    };
    let unexplained = sse * scales.shrink(p).powi(2);
    Ok(Solution {
        intercept: data
            .intercept
            .then(|| (means[p] - at_means(&|at| slopes.get(at))).high),
        mean_root: (0..rank)
            .map(|column| at_means(&|at| inverse[at].get(column)).high)
            .collect(),
        root: Matrix::from_fn(rank, rank, |row, column| inverse[row].rounded()[column]).into(),
        is_delicate: is_delicate(largest_inflation, &unit_slopes, unexplained),
        is_exact: unexplained.sqrt() <= noise(scales, p, &factor.kept, &unit_slopes).min(1e-6),
        line: Linear {
            level: means[p].high,
            centres: factor
                .kept
                .iter()
                .map(|&column| means[column].high)
                .collect(),
            slopes: slopes.rounded().to_vec(),
            columns: factor.kept,
        },
        weight: scales.weight,
        aliases,
        deviance: sse,
        family: Family::Gaussian,
        sst,
        compressed,
    })
}

/// The slopes that `column` would have on `kept` if all had length 1.
fn unit(slopes: &Doubles, kept: &[usize], column: usize, scales: &Scales) -> Vec<f64> {
    slopes
        .rounded()
        .iter()
        .zip(kept)
        .map(|(slope, &other)| slope * scales.lengths[other] * scales.shrink(column))
        .collect()
}

fn root_weights(data: &Data, rows: Range<usize>) -> Doubles {
    let mut roots = Doubles::filled(rows.len(), 1.0);
    if data.is_weighted() {
        roots.update(&data.weights_of(rows).into(), |_, weight| weight.sqrt());
    }
    roots
}

fn cross_products(data: &Data, scales: &Scales) -> Result<Crossed> {
    let width = data.p() + 1;
    let segments = data.segments(2 * width);
    let task = watch::Task::start(
        key!(task_fitting_in_high_precision),
        data.n.div_ceil(BLOCK_ROWS),
    );
    let sums = parallel::try_map(segments.len(), usize::MAX, |segment| {
        let mut sums: Vec<Doubles> = (0..=width)
            .map(|row| Doubles::filled(row + 1, 0.0))
            .collect();
        for rows in pieces(segments[segment].clone(), BLOCK_ROWS) {
            let roots = root_weights(data, rows.clone());
            let centred = |column: usize| {
                let mut values = data.exact(column, rows.clone());
                let mean = Double::from(scales.means[column]);
                values.update(&roots, |value, root| (value - mean) * root);
                values
            };
            let block: Vec<Doubles> = (0..width).map(centred).chain([roots.clone()]).collect();
            for (i, sums) in sums.iter_mut().enumerate() {
                (0..=i).for_each(|j| {
                    sums.set(j, sums.get(j) + block[i].dot(&block[j], 0..rows.len()))
                });
                watch::check()?;
            }
            task.step()?;
        }
        Ok(sums)
    })?;
    let add = |mut total: Vec<Doubles>, part: Vec<Doubles>| {
        total
            .iter_mut()
            .zip(&part)
            .for_each(|(total, part)| total.update(part, |a, b| a + b));
        total
    };
    let mut rows = sums
        .into_iter()
        .reduce(add)
        .expect("there is always a segment");
    let totals = rows.pop().expect("the last row holds the weighted sums");
    let offset = |column| {
        if data.intercept {
            totals.get(column) / totals.get(width)
        } else {
            Double::default()
        }
    };
    for (i, row) in rows.iter_mut().enumerate() {
        let offset = offset(i);
        row.update(&totals, |cross, total| cross - offset * total);
    }
    Ok(Crossed {
        rows,
        means: (0..width)
            .map(|column| offset(column) + scales.means[column].into())
            .collect(),
    })
}

fn residual_squares(data: &Data, kept: &[usize], slopes: &Doubles, means: &[Double]) -> f64 {
    let block = |rows: Range<usize>| {
        let mut residuals = data.exact(data.p(), rows.clone());
        for (at, &column) in kept.iter().enumerate() {
            let slope = slopes.get(at);
            let mean = means[column];
            residuals.update(&data.exact(column, rows.clone()), |residual, value| {
                residual - slope * (value - mean)
            });
        }
        residuals.update(&root_weights(data, rows), |residual, root| {
            (residual - means[data.p()]) * root
        });
        dot(residuals.rounded(), residuals.rounded())
    };
    data.map_blocks(20 * kept.len(), block).iter().sum()
}

impl Factor {
    /// A column's coordinates along the kept ones, and the sum of squares that they leave.
    fn reduce(&self, cross: &Doubles, column: usize) -> (Doubles, Double) {
        let mut row = Doubles::default();
        for (at, &other) in self.kept.iter().enumerate() {
            row.push((cross.get(other) - self.rows[at].dot(&row, 0..at)) * self.reciprocals[at]);
        }
        let left = cross.get(column) - row.dot(&row, 0..self.kept.len());
        (row, left)
    }

    /// Back substitution.
    fn slopes(&self, coordinates: &Doubles) -> Doubles {
        let mut slopes = coordinates.clone();
        for at in (0..self.kept.len()).rev() {
            let slope = slopes.get(at) * self.reciprocals[at];
            slopes.update(&self.rows[at], |value, entry| value - slope * entry);
            slopes.set(at, slope);
        }
        slopes
    }

    fn inverse_column(&self, column: usize) -> Doubles {
        let mut values = Doubles::filled(self.kept.len(), 0.0);
        values.set(column, self.reciprocals[column]);
        for at in column + 1..self.kept.len() {
            values.set(
                at,
                -self.rows[at].dot(&values, column..at) * self.reciprocals[at],
            );
        }
        values
    }
}
