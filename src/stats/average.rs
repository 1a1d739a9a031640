//! Model averaging: Mallows weights (Hansen, 2007), jackknife weights (Hansen and Racine, 2012),
//! and smoothed AIC and BIC (Buckland, Burnham and Augustin, 1997).
//!
//! Coefficients are averaged, so in other families than least squares the mean is on the link's
//! scale.
//!
//! The first two minimise ‖Σ wₘeₘ‖² + 2σ² Σ wₘkₘ over weights that are not negative and sum to 1.
//! For the jackknife, e are the leave-one-out residuals and the second sum is left out.

use nalgebra::DVector;

use super::choice::{Bounds, Choice};
use super::criterion::{Criterion, Formula, Scorer};
use super::first_least;
use super::linear::{Fits, Linear};
use super::problem::Problem;
use super::projection::{EXACT, compress};
use super::search::subsets::{self, Subset};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, Matrix, axpy, dot, parallel};
use crate::message::msg;
use crate::{limits, watch};

/// With more terms than this, only the best subset of each size is averaged.
pub const ALL_SUBSETS_UP_TO: usize = 12;

/// An average of models, each of which is made by a recipe `R`.
#[derive(Clone, Debug)]
pub struct Average<R> {
    /// Each listed model's candidate terms and recipe. With none, the models are subsets of the
    /// candidates.
    pub members: Vec<(Vec<usize>, R)>,
    pub by: Criterion,
}

/// One of the averaged models.
pub struct Member {
    pub terms: Vec<usize>,
    pub weight: f64,
}

/// The models that were weighed.
pub struct Trace {
    pub members: Vec<Member>,
    /// Sets of terms that separate. The subsets that hold one were left out.
    pub separated: Vec<Vec<usize>>,
}

impl<R> Average<R> {
    /// Fits each member by `run_member`, and weighs them.
    pub fn run<T>(
        &self,
        problem: &Problem,
        run_member: impl Fn(&R, &Problem) -> Result<Choice<T>>,
    ) -> Result<Choice<Trace>> {
        let scorer = Scorer::new(problem, Some(&self.by))?;
        let p = problem.data.p();
        let (models, separated) = match self.members.is_empty() {
            true => {
                let best = (problem.terms.len() > ALL_SUBSETS_UP_TO).then_some(1);
                let found = subsets::search(problem, best, &Bounds::default())?;
                (fit_subsets(problem, &found.subsets)?, found.separated)
            }
            false => (self.fit_members(problem, run_member)?, Vec::new()),
        };
        let weights = match self.by {
            Criterion::Formula(Formula::Cp) => mallows(problem, &models)?,
            Criterion::Formula(formula) => {
                let least = match problem.data.family.is_gaussian() {
                    true => EXACT * problem.scales()?.sst() + f64::MIN_POSITIVE,
                    false => EXACT,
                };
                softmin(
                    &models
                        .iter()
                        .map(|model| {
                            scorer.score(formula, model.deviance.max(least), model.parameters) / 2.0
                        })
                        .collect::<Vec<_>>(),
                )
            }
            _ => jackknife(problem, &models)?,
        };
        let used = || {
            models
                .iter()
                .zip(&weights)
                .filter(|(_, weight)| **weight > 0.0)
        };
        let mut fits = Fits::gather(
            &used()
                .map(|(model, _)| model.line.clone())
                .collect::<Vec<Linear>>(),
            p,
        );
        fits.slopes = &fits.slopes
            * Matrix::from_iterator(fits.count(), 1, used().map(|(_, &weight)| weight));
        let level = used()
            .zip(&fits.levels)
            .map(|((_, weight), level)| weight * level)
            .sum();
        fits.levels = vec![level];
        let line = fits.line(0);
        let parameters = used()
            .map(|(model, weight)| weight * model.parameters)
            .sum();
        let members = models
            .into_iter()
            .zip(weights)
            .map(|(model, weight)| Member {
                terms: model.terms,
                weight,
            })
            .collect();
        let trace = Trace { members, separated };
        Ok(Choice {
            terms: problem.terms_of(&line.columns),
            deviance: problem.deviances(&fits)[0],
            family: problem.data.family,
            line,
            parameters,
            solution: None,
            trace,
        })
    }

    fn fit_members<T>(
        &self,
        problem: &Problem,
        run_member: impl Fn(&R, &Problem) -> Result<Choice<T>>,
    ) -> Result<Vec<Choice<()>>> {
        let run = |(terms, recipe): &(Vec<usize>, R)| {
            let choice = run_member(recipe, &problem.take_terms(terms))?.map_trace(drop);
            let columns = problem.columns_of(terms);
            let mut chosen: Vec<usize> = choice.terms.iter().map(|&term| terms[term]).collect();
            chosen.sort_unstable();
            let solution = choice.solution.map(|solution| {
                std::sync::Arc::unwrap_or_clone(solution)
                    .renumbered(&columns)
                    .into()
            });
            Ok(Choice {
                terms: chosen,
                line: choice.line.renumbered(&columns),
                solution,
                ..choice
            })
        };
        self.members.iter().map(run).collect()
    }
}

fn fit_subsets(problem: &Problem, subsets: &[Subset]) -> Result<Vec<Choice<()>>> {
    if let Some(block) = problem.data.long_factor() {
        // Each fit that has the factor holds a few numbers for every level and dense column.
        let dense = problem.data.p() - block.columns.len();
        limits::check_matrix(
            block.levels.count * (4 + dense) / 2,
            subsets.len(),
            msg!(memory_long_average),
            msg!(long_factor_way_out),
        )?;
    }
    let fit = |at: usize| {
        watch::check().and_then(|()| Choice::fit(problem, subsets[at].terms.clone(), ()))
    };
    parallel::try_map(subsets.len(), 5000, fit)
}

/// Weights in proportion to exp(−cost).
pub fn softmin(costs: &[f64]) -> Vec<f64> {
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
    let weights: Vec<f64> = costs.iter().map(|cost| (least - cost).exp()).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

fn mallows(problem: &Problem, models: &[Choice<()>]) -> Result<Vec<f64>> {
    let p = problem.data.p();
    let scales = problem.scales()?;
    let data = &problem.data;
    // With a long factor the rows themselves are the cheapest coordinates.
    let columns = match data.long_factor() {
        Some(_) => {
            limits::check_matrix(
                data.n,
                models.len(),
                msg!(memory_long_average),
                msg!(long_factor_way_out),
            )?;
            None
        }
        None => Some(compress(problem)?),
    };
    let (sse, df) = problem.full_residuals(msg!(purpose_cp), msg!(cp_average_way_out))?;
    let residuals = |model: &Choice<()>| {
        let Some(columns) = &columns else {
            let rows = model
                .line
                .residuals(data)
                .into_iter()
                .zip(data.root_weights());
            return rows
                .map(|(residual, root)| residual * root * scales.shrink(p))
                .collect();
        };
        let mut residuals = columns.col(p).to_vec();
        for (&column, slope) in model.line.columns.iter().zip(&model.line.slopes) {
            axpy(
                -slope * scales.lengths[column] * scales.shrink(p),
                columns.col(column),
                &mut residuals,
            );
        }
        residuals
    };
    let costs: Vec<f64> = models
        .iter()
        .map(|model| (sse * scales.shrink(p).powi(2)).max(EXACT) / df as f64 * model.parameters)
        .collect();
    minimise_on_simplex(&models.iter().map(residuals).collect::<Vec<_>>(), &costs)
}

fn jackknife(problem: &Problem, models: &[Choice<()>]) -> Result<Vec<f64>> {
    let data = &problem.data;
    let roots = problem.data.root_weights();
    limits::check_matrix(
        data.n,
        models.len(),
        msg!(memory_jackknife),
        msg!(memory_jackknife_way_out),
    )?;
    let held_out = parallel::try_map(models.len(), data.n * data.p(), |at| {
        watch::check()?;
        let Some(solution) = &models[at].solution else {
            bail!(jackknife_needs_least_squares);
        };
        let residuals = solution
            .line
            .residuals(data)
            .into_iter()
            .zip(solution.leverages(data))
            .zip(&roots);
        Ok(residuals
            .map(|((e, h), root)| root * e / (1.0 - h))
            .collect::<Vec<f64>>())
    })?;
    let is_finite: Vec<bool> = held_out
        .iter()
        .map(|residuals| dot(residuals, residuals).is_finite())
        .collect();
    let finite: Vec<Vec<f64>> = held_out
        .into_iter()
        .zip(&is_finite)
        .filter(|(_, finite)| **finite)
        .map(|(residuals, _)| residuals)
        .collect();
    let mut weights = minimise_on_simplex(&finite, &vec![0.0; finite.len()])?.into_iter();
    Ok(is_finite
        .iter()
        .map(|&finite| {
            if finite {
                weights.next().unwrap_or(0.0)
            } else {
                0.0
            }
        })
        .collect())
}

/// Minimises ‖Σ wₘ vₘ‖² + 2 Σ wₘ costₘ over weights that are not negative and sum to 1, by an
/// active set.
fn minimise_on_simplex(vectors: &[Vec<f64>], costs: &[f64]) -> Result<Vec<f64>> {
    let alone = |at: usize| dot(&vectors[at], &vectors[at]) + 2.0 * costs[at];
    let Some(first) = first_least((0..vectors.len()).map(alone)) else {
        bail!(jackknife_full_leverage);
    };
    let scale = alone(first).max(f64::MIN_POSITIVE);
    let mut support = vec![first];
    let mut weights = vec![0.0; vectors.len()];
    weights[first] = 1.0;
    for _ in 0..1000 + 10 * vectors.len() {
        watch::check()?;
        let mut mixture = vec![0.0; vectors[first].len()];
        support
            .iter()
            .for_each(|&at| axpy(weights[at], &vectors[at], &mut mixture));
        let slopes = parallel::map(vectors.len(), mixture.len(), |at| {
            (dot(&vectors[at], &mixture) + costs[at]) / scale
        });
        let steepest = (0..slopes.len())
            .min_by(|&a, &b| slopes[a].total_cmp(&slopes[b]))
            .unwrap_or(first);
        if slopes[steepest] > dot(&slopes, &weights) - 1e-11 || support.contains(&steepest) {
            return Ok(weights);
        }
        support.push(steepest);
        // Heads for the minimum on the support's plane, and drops each model whose weight reaches
        // zero on the way.
        loop {
            let size = support.len();
            let system = Matrix::from_fn(size + 1, size + 1, |i, j| {
                match (support.get(i), support.get(j)) {
                    (Some(&a), Some(&b)) => {
                        dot(&vectors[a], &vectors[b]) / scale
                            * if a == b { 1.0 + 1e-14 } else { 1.0 }
                    }
                    (None, None) => 0.0,
                    _ => 1.0,
                }
            });
            let targets = DVector::from_fn(size + 1, |i, _| {
                support.get(i).map_or(1.0, |&at| -costs[at] / scale)
            });
            let Some(goal) = system.lu().solve(&targets) else {
                return Ok(weights);
            };
            let room = |i: usize| {
                if goal[i] < 0.0 {
                    weights[support[i]] / (weights[support[i]] - goal[i])
                } else {
                    1.0
                }
            };
            let (blocker, length) = (0..size)
                .map(|i| (i, room(i)))
                .min_by(|(_, a), (_, b)| a.total_cmp(b))
                .unwrap_or((0, 1.0));
            support
                .iter()
                .zip(&goal)
                .for_each(|(&at, goal)| weights[at] += length * (goal - weights[at]));
            if length >= 1.0 {
                break;
            }
            weights[support.remove(blocker)] = 0.0;
        }
    }
    bail!(weights_did_not_converge)
}
