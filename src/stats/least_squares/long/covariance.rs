//! Classical and HC covariances with a long factor.
//!
//! Every estimate is a function of the groups' means and the whitened dense slopes. The means are
//! independent of each other, so the root stays a diagonal with a thin border.

use super::Groups;
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, add_gram, axpy, dot, eigen, mirror_lower, zeros};
use crate::stats::data::Data;
use crate::stats::least_squares::Solution;
use crate::stats::least_squares::covariance::{CANCELLED, Covariance, Errors, NO_VARIANCE};
use crate::stats::least_squares::root::{Bordered, Root};
use crate::stats::linear::Linear;

/// A level that has one row. Robust errors know nothing of its variance.
#[derive(Clone, Copy, Debug)]
pub struct LoneLevel {
    /// Among the level and the slopes.
    pub position: usize,
    /// How far the row moves the line's level when it moves this slope by 1.
    pub share: f64,
}

/// How the groups' means and the whitened dense slopes vary.
struct Variation {
    /// Each mean's standard deviation.
    of_means: Vec<f64>,
    /// The slopes' covariances with each mean over that, a row for each group.
    shared: Matrix,
    /// A root of what is left of the slopes' covariance.
    of_slopes: Matrix,
}

impl Variation {
    fn classical(groups: &Groups, width: usize, sigma: f64) -> Variation {
        let count = groups.totals.len();
        Variation {
            of_means: Vec::from_iter((0..count).map(|at| sigma * groups.reciprocal(at).sqrt())),
            shared: zeros(count, width),
            of_slopes: Matrix::identity(width, width) * sigma,
        }
    }

    /// A score is a row's weight times its stretched residual.
    fn robust(groups: &Groups, mut whitened: Matrix, scores: &[f64]) -> Result<Variation> {
        let count = groups.totals.len();
        let width = whitened.ncols();
        let by_squares = groups
            .clone()
            .reweighted(scores.iter().map(|score| score * score).collect());
        let mut shared = zeros(count, width);
        for at in 0..width {
            let means = by_squares.sweep(whitened.col_mut(at));
            for (group, mean) in means.into_iter().enumerate() {
                shared[(group, at)] = mean * by_squares.totals[group].sqrt();
            }
            let values = whitened.col_mut(at).iter_mut().zip(scores);
            values.for_each(|(value, score)| *value *= score);
        }
        let mut meat = zeros(width, width);
        add_gram(&mut meat, &whitened);
        mirror_lower(&mut meat);
        let (values, vectors) = eigen(&meat)?;
        let variance = |group: usize| by_squares.totals[group] * groups.reciprocal(group);
        let largest = (0..count)
            .map(variance)
            .chain(values.last().copied())
            .fold(0.0, f64::max);
        let root = |variance: f64| {
            if variance > NO_VARIANCE * largest {
                variance.sqrt()
            } else {
                0.0
            }
        };
        let of_mean = |group: usize| root(variance(group)) * groups.reciprocal(group).sqrt();
        Ok(Variation {
            of_means: (0..count).map(of_mean).collect(),
            shared,
            of_slopes: vectors.map_with_location(|_, at, entry| entry * root(values[at])),
        })
    }

    /// The root for the level and the slopes. Its first column is the last group's, and its borders
    /// have a column for each dense slope, for that group's mean and for the level.
    fn spread(&self, solution: &Solution, root: &Bordered, groups: &Groups) -> Root {
        let size = root.diagonal.len() + 1;
        let width = self.of_slopes.nrows();
        let mut diagonal = vec![0.0; size];
        let mut left = zeros(size, width + 2);
        let mut right = zeros(size, width + 2);
        let places = Vec::from_iter(root.levels().into_iter().map(|at| at + 1).chain([0]));
        let dense = Vec::from_iter((1..size).filter(|at| root.diagonal[at - 1] == 0.0));
        for at in 0..width {
            left.col_mut(at)[1..].copy_from_slice(root.left.col(at));
            for (&place, &entry) in places.iter().zip(self.shared.col(at)) {
                right[(place, at)] = entry;
            }
            for (other, &place) in dense.iter().enumerate() {
                right[(place, at)] = self.of_slopes[(at, other)];
            }
        }
        for (group, (&place, &sd)) in places.iter().zip(&self.of_means).enumerate() {
            right[(place, width + 1)] = sd * groups.totals[group] * solution.level_variance();
            if group == groups.rest() {
                right[(place, width)] = sd;
                left[(place, width + 1)] = 1.0;
            } else {
                diagonal[place] = sd;
                left[(place, width)] = -1.0;
            }
        }
        Root::Bordered(Bordered {
            diagonal,
            left,
            right,
        })
    }
}

/// The covariance of a fit that has this root, for rows that are independent.
pub fn covariance(
    solution: &Solution,
    root: &Bordered,
    data: &Data,
    errors: Errors,
    df: usize,
) -> Result<Covariance> {
    let line = &solution.line;
    let working = solution.working(data);
    let groups = root.groups(line, &working);
    let mut lone_rows = Vec::new();
    let variation = if errors.is_robust() {
        let leverages = solution.leverages(&working);
        lone_rows.extend((0..data.n).filter(|&row| leverages[row] == 1.0));
        let rows = line
            .residuals(&working)
            .into_iter()
            .zip(&groups.weights)
            .zip(leverages);
        let scores = rows.map(|((residual, weight), leverage)| {
            residual * weight * errors.stretch(leverage, data.n, df)
        });
        Variation::robust(
            &groups,
            root.whitened(line, &working)?,
            &Vec::from_iter(scores),
        )?
    } else {
        let sigma = solution.scale(data).dispersion.sqrt();
        Variation::classical(&groups, root.left.ncols() - 1, sigma)
    };
    let mut covariance = Covariance {
        is_repaired: false,
        spread: variation.spread(solution, root, &groups),
        blind: Vec::new(),
        lone_levels: Vec::new(),
        intercept_se: f64::NAN,
    };
    let levels = root.levels();
    let variances = std::cell::LazyCell::new(|| solution.root.variances());
    for row in lone_rows {
        let group = groups.of_rows[row];
        match levels.get(group) {
            Some(&at) if groups.weights[row] == groups.totals[group] => {
                covariance.lone_levels.push(LoneLevel {
                    position: at + 1,
                    share: line.centres[at],
                });
            }
            _ => covariance
                .blind
                .push(pull(solution, &variances, &working, row)),
        }
    }
    covariance.lone_levels.sort_by_key(|level| level.position);
    let mut intercept = vec![0.0; line.centres.len() + 1];
    intercept[0] = 1.0;
    axpy(-1.0, &line.centres, &mut intercept[1..]);
    if !covariance.is_blind(&Matrix::from_row_slice(1, intercept.len(), &intercept)) {
        let parts = covariance.spread.transposed_times(&intercept);
        covariance.intercept_se = dot(&parts, &parts).sqrt();
    }
    Ok(covariance)
}

/// The direction in which a row moves the level and the slopes, which have these variances.
fn pull(solution: &Solution, variances: &[f64], data: &Data, row: usize) -> Vec<f64> {
    let line = &solution.line;
    let root_weight = data.weights_of(row..row + 1)[0].sqrt();
    let centred = data.block(&line.columns, &line.centres, row..row + 1) * root_weight;
    let moves = solution
        .root
        .times(&solution.root.transposed_times(centred.as_slice()));
    let moves = moves.into_iter().zip(variances).map(|(size, variance)| {
        if size.abs() > CANCELLED * variance.sqrt() {
            size
        } else {
            0.0
        }
    });
    std::iter::once(solution.level_variance() * root_weight)
        .chain(moves)
        .collect()
}

impl LoneLevel {
    /// Whether a combination of the level and the slopes rests on its row.
    pub fn is_in(&self, weight: impl Fn(usize) -> f64) -> bool {
        let of_level = weight(0) * self.share;
        let of_slope = weight(self.position);
        (of_level + of_slope).abs() > CANCELLED * (of_level.abs() + of_slope.abs())
    }
}

impl Covariance {
    /// `line_errors`, where the spread is this `root`.
    pub(in crate::stats::least_squares) fn bordered_line_errors(
        &self,
        root: &Bordered,
        line: &Linear,
        data: &Data,
    ) -> Vec<f64> {
        let mut errors = Vec::from_iter(root.row_variances(line, data).into_iter().map(f64::sqrt));
        let mut lone = vec![0.0; root.diagonal.len()];
        for level in &self.lone_levels {
            lone[0] += level.share;
            lone[level.position] = 1.0;
        }
        // No row is in two levels, so one direction stands for all the lone ones.
        let lone = (!self.lone_levels.is_empty()).then_some(&lone);
        for direction in self.blind.iter().chain(lone) {
            let through = |shape: fn(f64) -> f64| {
                let along = Linear {
                    level: shape(direction[0]),
                    slopes: direction[1..].iter().map(|&size| shape(size)).collect(),
                    ..line.clone()
                };
                along.predict_through(data, shape)
            };
            let rows = through(|value| value).into_iter().zip(through(f64::abs));
            for (error, (sum, parts)) in errors.iter_mut().zip(rows) {
                if sum.abs() > CANCELLED * parts {
                    *error = f64::NAN;
                }
            }
        }
        errors
    }
}
