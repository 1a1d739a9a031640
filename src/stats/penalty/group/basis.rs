//! Orthonormal coordinates for each term. A column that adds nothing to its term's earlier ones is
//! left out, so a term has as many coordinates as its rank.

use std::ops::Range;

use super::{length, violation};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Cholesky, Columns, Matrix, axpy, dot, zeros};
use crate::message::msg;
use crate::stats::linear::Linear;
use crate::stats::long_design::check_dense_levels;
use crate::stats::moments::Scales;
use crate::stats::penalty::shape::Shape;
use crate::stats::problem::Problem;
use crate::{limits, watch};

/// Cross-products lose too many digits of a column with less than this share of its length new.
const DELICATE: f64 = 1e-2;

/// One term.
pub(super) struct Group {
    /// Its independent columns.
    pub columns: Vec<usize>,
    /// Its place among all the coordinates.
    pub range: Range<usize>,
    /// Its multiple of λ: √rank, or 0 if it is kept.
    pub factor: f64,
    /// Upper triangular, from coordinates to the slopes of `columns`.
    pub to_slopes: Matrix,
    /// The columns of the design that the solver reads for it.
    pub working: Vec<usize>,
    /// As `to_slopes`, for those.
    to_working: Matrix,
}

/// Every term that varies.
pub struct Basis {
    pub(super) groups: Vec<Group>,
    /// If a term is delicate, the problem with that term's orthonormal columns added.
    extended: Option<Problem>,
}

/// The loss's curvature in some groups with the level eliminated, which centres them on `means`.
pub(super) struct Hessian {
    pub cross: Matrix,
    pub means: Vec<f64>,
    /// The level's curvature.
    pub weight: f64,
}

/// The mixtures of a term's columns, each of length 1, that are orthonormal.
struct Mixtures {
    columns: Vec<usize>,
    shares: Matrix,
    /// The mixed columns, weighted, if the term is delicate.
    mixed: Option<Vec<Vec<f64>>>,
}

impl Mixtures {
    /// `None` if only the rows can tell a delicate column from an aliased one.
    fn from_moments(problem: &Problem, columns: &[usize]) -> Result<Option<Mixtures>> {
        let cross = &problem.moments()?.cross;
        let scales = problem.scales()?;
        // Counts leave no doubt, and a fold may well lack a factor's baseline.
        let data = &problem.data;
        let is_counted = !data.is_weighted()
            && columns
                .iter()
                .all(|&column| data.indicated(column).is_some());
        let least = if is_counted {
            1e-9
        } else {
            DELICATE * DELICATE
        };
        let mut factor = Cholesky::default();
        let mut members = Vec::new();
        factor.extend(
            &mut members,
            columns,
            |i, j| cross[(i, j)] * scales.shrink(i) * scales.shrink(j),
            |_, square| (square > least).then_some(square),
        );
        if members.len() < columns.len() && !is_counted {
            return Ok(None);
        }
        let mut shares = Matrix::identity(members.len(), members.len());
        (0..members.len()).for_each(|at| factor.backward(&mut shares.col_mut(at)[..=at]));
        Ok(Some(Mixtures {
            columns: members,
            shares,
            mixed: None,
        }))
    }

    /// By Gram–Schmidt, twice over.
    fn from_rows(problem: &Problem, candidates: &[usize], roots: &[f64]) -> Result<Mixtures> {
        let data = &problem.data;
        let scales = problem.scales()?;
        limits::check_matrix(
            data.n,
            candidates.len(),
            msg!(memory_least_squares),
            msg!(memory_least_squares_way_out),
        )?;
        let mut columns = Vec::new();
        let mut mixed: Vec<Vec<f64>> = Vec::new();
        let mut shares: Vec<Vec<f64>> = Vec::new();
        let mut is_delicate = false;
        for &column in candidates {
            watch::check()?;
            let mut values = vec![0.0; data.n];
            scales.fill_unit(data, column, roots, &mut values);
            let mut share = vec![0.0; columns.len()];
            share.push(1.0);
            for _ in 0..2 {
                for (earlier, its_share) in mixed.iter().zip(&shares) {
                    let overlap = dot(earlier, &values);
                    axpy(-overlap, earlier, &mut values);
                    axpy(-overlap, its_share, &mut share[..its_share.len()]);
                }
            }
            let new = length(&values);
            let parts = columns.iter().chain([&column]).zip(&share);
            let rounding = parts.map(|(&part, share)| scales.rounding(part) * share.abs());
            if new > data.aliased_share().max(rounding.sum()) {
                is_delicate |= new < DELICATE;
                (values.iter_mut().chain(&mut share)).for_each(|value| *value /= new);
                columns.push(column);
                mixed.push(values);
                shares.push(share);
            }
        }
        let share = |row: usize, at: usize| shares[at].get(row).copied().unwrap_or(0.0);
        Ok(Mixtures {
            shares: Matrix::from_fn(columns.len(), columns.len(), share),
            columns,
            mixed: is_delicate.then_some(mixed),
        })
    }
}

/// An upper triangular matrix times a vector.
pub(super) fn triangular_times(matrix: &Matrix, values: &[f64]) -> Vec<f64> {
    let mut image = vec![0.0; values.len()];
    for (at, &value) in values.iter().enumerate() {
        axpy(value, &matrix.col(at)[..=at], &mut image[..=at]);
    }
    image
}

impl Group {
    /// Its own penalty, given that of one column.
    pub fn shape(&self, shape: Shape) -> Shape {
        match shape.times(self.factor) {
            Shape::Scad { lambda, a } => Shape::Scad {
                lambda: lambda * self.factor,
                a,
            },
            Shape::Mcp { lambda, gamma } => Shape::Mcp {
                lambda: lambda * self.factor,
                gamma,
            },
            elastic => elastic,
        }
    }

    /// The length of its part of all the coordinates.
    pub fn size(&self, values: &[f64]) -> f64 {
        length(&values[self.range.clone()])
    }

    pub fn violation(&self, shape: Shape, values: &[f64], gradient: &[f64]) -> f64 {
        let range = || self.range.clone();
        violation(self.shape(shape), &values[range()], &gradient[range()])
    }

    /// Its orthonormal columns' products with something, from its working columns'.
    pub fn gradient(&self, products: &[f64]) -> impl Iterator<Item = f64> {
        (0..products.len()).map(move |at| dot(self.to_working.col(at), products))
    }
}

impl Basis {
    /// The terms in `keep`, which ascend, are free.
    pub fn new(problem: &Problem, keep: &[usize]) -> Result<Basis> {
        let data = &problem.data;
        if data.profiles_effects() {
            bail!(group_penalty_with_poisson_effects);
        }
        check_dense_levels(data)?;
        let scales = problem.scales()?;
        let roots = data.root_weights();
        let mut groups: Vec<Group> = Vec::new();
        let mut added: Vec<Vec<f64>> = Vec::new();
        for (at, term) in problem.terms.iter().enumerate() {
            let varies = |&column: &usize| scales.lengths[column] > 0.0;
            let varying = Vec::from_iter(term.columns.clone().filter(varies));
            let quick = (!problem.is_wide()).then(|| Mixtures::from_moments(problem, &varying));
            let mixtures = match quick.transpose()?.flatten() {
                Some(mixtures) => mixtures,
                None => Mixtures::from_rows(problem, &varying, &roots)?,
            };
            let columns = mixtures.columns;
            let rank = columns.len();
            if rank == 0 {
                continue;
            }
            let to_slopes = Matrix::from_fn(rank, rank, |row, at| {
                mixtures.shares[(row, at)] / scales.sd(columns[row])
            });
            let first = groups.last().map_or(0, |group| group.range.end);
            let is_kept = keep.binary_search(&at).is_ok();
            let mut group = Group {
                range: first..first + rank,
                factor: if is_kept { 0.0 } else { (rank as f64).sqrt() },
                working: columns.clone(),
                to_working: to_slopes.clone(),
                columns,
                to_slopes,
            };
            if let Some(mixed) = mixtures.mixed {
                group.working = (data.p() + added.len()..).take(rank).collect();
                group.to_working = Matrix::identity(rank, rank) * scales.weight.sqrt();
                for column in mixed {
                    added.push(
                        column
                            .iter()
                            .zip(&roots)
                            .map(|(x, root)| x / root)
                            .collect(),
                    );
                }
            }
            groups.push(group);
        }
        let extended = (!added.is_empty()).then(|| problem.on(data.with_more_columns(added)));
        Ok(Basis { groups, extended })
    }

    /// The problem that holds the working columns.
    pub(super) fn design<'a>(&'a self, problem: &'a Problem) -> &'a Problem {
        self.extended.as_ref().unwrap_or(problem)
    }

    /// The number of coordinates.
    pub(super) fn width(&self) -> usize {
        self.groups.last().map_or(0, |group| group.range.end)
    }

    /// The coordinates of a line of the problem.
    pub(super) fn values_of(&self, problem: &Problem, line: &Linear) -> Vec<f64> {
        let slopes = line.dense(problem.data.p());
        let mut values = Vec::new();
        for group in &self.groups {
            let mut part = Vec::from_iter(group.columns.iter().map(|&column| slopes[column]));
            for at in (0..part.len()).rev() {
                part[at] /= group.to_slopes[(at, at)];
                axpy(-part[at], &group.to_slopes.col(at)[..at], &mut part[..at]);
            }
            values.extend(part);
        }
        values
    }

    /// The line of the design, which has these scales, at some coordinates.
    pub(super) fn line(&self, scales: &Scales, level: f64, values: &[f64]) -> Linear {
        let mut line = Linear {
            level,
            ..Linear::default()
        };
        for group in self.groups.iter().filter(|group| group.size(values) > 0.0) {
            let slopes = triangular_times(&group.to_working, &values[group.range.clone()]);
            line.slopes.extend(slopes);
            line.columns.extend(&group.working);
        }
        line.centres = Vec::from_iter(line.columns.iter().map(|&column| scales.means[column]));
        line
    }

    /// Under the rows' curvatures, which for least squares are the prior weights and not given.
    pub(super) fn hessian(
        &self,
        problem: &Problem,
        groups: &[&Group],
        curvatures: Option<Vec<f64>>,
    ) -> Result<Hessian> {
        let design = self.design(problem);
        let scales = design.scales()?;
        let columns = Vec::from_iter(groups.iter().flat_map(|group| &group.working).copied());
        let mut part = design.take_columns(&columns);
        if let Some(curvatures) = curvatures {
            part = part.on(part.data.reweighted(curvatures));
        }
        let moments = part.moments()?;
        let count = columns.len();
        let mixed = |matrix: &Matrix, height: usize, scale: f64| {
            let mut image = zeros(height, count);
            let mut first = 0;
            for group in groups {
                for at in 0..group.range.len() {
                    for (row, share) in group.to_working.col(at)[..=at].iter().enumerate() {
                        let column = &matrix.col(first + row)[..height];
                        axpy(scale * share, column, image.col_mut(first + at));
                    }
                }
                first += group.range.len();
            }
            image
        };
        let half = mixed(&moments.cross, count, 1.0 / scales.weight).transpose();
        let gaps = Matrix::from_fn(1, count, |_, at| {
            moments.mean(at) - scales.means[columns[at]]
        });
        Ok(Hessian {
            cross: mixed(&half, count, 1.0),
            means: mixed(&gaps, 1, 1.0).as_slice().to_vec(),
            weight: moments.weight / scales.weight,
        })
    }
}
