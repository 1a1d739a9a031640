//! The best subsets of each size, exactly, and the choice among them.
//!
//! For each number of columns, minimise SSE over the sets of terms that hold their interactions'
//! parts. `branch` does so from the full fit, and `enumerate` without it.

use super::branch::{MOST_TERMS, Tree};
use super::leaders::Leaders;
use super::state::{Move, State};
use super::{enumerate, forecast};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::linalg::{Double, Real, parallel};
use crate::message::{Noun, counted, grouped, key};
use crate::stats::choice::{Bounds, Choice};
use crate::stats::criterion::{Criterion, Scorer, most_parameters};
use crate::stats::cv::Curve;
use crate::stats::linear::Fits;
use crate::stats::problem::Problem;
use crate::stats::tuner::{self, Standings};
use crate::{limits, watch};

/// With fewer free terms than this, even a tree with no pruning is within the limit.
const FORECAST_FROM: usize = 31;

/// The settings of an exact search.
#[derive(Clone, Debug)]
pub struct Subsets {
    /// How many of each size; `None` lists all.
    pub best: Option<usize>,
    pub by: Criterion,
    pub bounds: Bounds,
}

/// Some terms, and how well they fit.
#[derive(Clone, Debug)]
pub struct Subset {
    pub terms: Vec<usize>,
    /// The rank of its columns.
    pub size: usize,
    pub sse: f64,
}

/// The subsets that were listed, and which of them was chosen.
pub struct Trace {
    /// By size and then SSE.
    pub subsets: Vec<Subset>,
    /// For each subset. Under CV, only the best of a size has one.
    pub scores: Vec<f64>,
    pub chosen: usize,
    /// By size, from 0.
    pub cv: Option<Curve>,
}

impl Subset {
    pub(super) fn of(state: &State) -> Subset {
        Subset {
            terms: state.members(),
            size: state.size(),
            sse: state.projection.sse(),
        }
    }
}

impl Subsets {
    /// Lists the best subsets, and chooses among them.
    pub fn run(&self, problem: &Problem) -> Result<Choice<Trace>> {
        let scorer = Scorer::new(problem, Some(&self.by))?;
        let subsets = search(problem, self.best, &self.bounds)?;
        let allowed: Vec<usize> = (0..subsets.len())
            .filter(|&at| self.bounds.size.is_none_or(|size| subsets[at].size == size))
            .collect();
        let Some(&first) = allowed.first() else {
            let mut sizes: Vec<String> = subsets
                .iter()
                .map(|subset| subset.size.to_string())
                .collect();
            sizes.dedup();
            bail!(
                no_subset_of_size,
                columns = counted(self.bounds.largest(), Noun::Column),
                sizes = crate::message::listed(&sizes)
            );
        };
        let (scores, cv) = self.scores(problem, &scorer, &subsets)?;
        let standings = Standings {
            scores: &scores,
            curve: cv.as_ref(),
        };
        let chosen = match cv {
            // The folds judge sizes, of which the first subset is the best.
            Some(_) => {
                let sizes = Vec::from_iter(allowed.iter().map(|&at| subsets[at].size));
                let size = tuner::choose(&self.by, standings, &sizes);
                subsets.iter().position(|subset| Some(subset.size) == size)
            }
            None => tuner::choose(&self.by, standings, &allowed),
        };
        let chosen = chosen.unwrap_or(first);
        Choice::fit(
            problem,
            subsets[chosen].terms.clone(),
            Trace {
                subsets,
                scores,
                chosen,
                cv,
            },
        )
    }

    /// Each subset's score. Cross-validation scores only the best of each size, and adds its curve.
    fn scores(
        &self,
        problem: &Problem,
        scorer: &Scorer,
        subsets: &[Subset],
    ) -> Result<(Vec<f64>, Option<Curve>)> {
        match &self.by {
            Criterion::Formula(formula) => {
                let score =
                    |subset: &Subset| scorer.score(*formula, subset.sse, (subset.size + 1) as f64);
                Ok((subsets.iter().map(score).collect(), None))
            }
            Criterion::Press => {
                let press = |at: usize| {
                    watch::check()?;
                    let fit = problem.fit(&problem.columns_of(&subsets[at].terms))?;
                    Ok(fit.press(&problem.data).max(subsets[at].sse))
                };
                let work = problem.data.n * problem.data.p();
                Ok((parallel::try_map(subsets.len(), work, press)?, None))
            }
            Criterion::Cv(cv) => {
                let largest = subsets[subsets.len() - 1].size;
                let curve = cv.curve(problem, |train| self.best_of_each_size(train, largest))?;
                let score = |at: usize| {
                    let is_best_of_size = at == 0 || subsets[at - 1].size < subsets[at].size;
                    if is_best_of_size {
                        curve.mean[subsets[at].size]
                    } else {
                        f64::NAN
                    }
                };
                Ok(((0..subsets.len()).map(score).collect(), Some(curve)))
            }
        }
    }

    /// A size that these rows lack takes the next smaller.
    fn best_of_each_size(&self, problem: &Problem, largest: usize) -> Result<Fits> {
        let subsets = search(problem, Some(1), &self.bounds)?;
        let line = |size: usize| {
            let best = &subsets[subsets
                .partition_point(|subset| subset.size <= size)
                .saturating_sub(1)];
            Ok(problem.fit(&problem.columns_of(&best.terms))?.line.clone())
        };
        Ok(Fits::gather(
            &(0..=largest).map(line).collect::<Result<Vec<_>>>()?,
            problem.data.p(),
        ))
    }
}

/// The `best` subsets of each size, by size and then SSE.
pub fn search(problem: &Problem, best: Option<usize>, bounds: &Bounds) -> Result<Vec<Subset>> {
    let start = State::new(problem, &bounds.keep)?;
    let rank = if problem.is_wide() {
        problem.data.p()
    } else {
        problem.least_squares()?.line.columns.len()
    };
    let largest = bounds
        .largest()
        .min(most_parameters(problem) as usize - 1)
        .min(rank)
        .max(start.size());
    let counts = enumerate::counts(&start, largest);
    let listed: f64 = counts
        .iter()
        .map(|count| count.min(best.map_or(f64::INFINITY, |best| best as f64)))
        .sum();
    if listed > limits::LISTED_SUBSETS as f64 {
        bail!(
            too_many_subsets_to_list,
            listed = format!("{listed:.3e}"),
            limit = grouped(limits::LISTED_SUBSETS)
        );
    }
    let is_possible: Vec<bool> = (0..=largest)
        .map(|size| {
            counts[size] > 0.0
                || (size > start.size() && (problem.is_wide() || rank < problem.data.p()))
        })
        .collect();
    let leaders = Leaders::new(best, &is_possible, start.projection.sse_of(0.0));
    leaders.record(Subset::of(&start));
    let plain_work = enumerate::work(&start, largest);
    let can_branch =
        best.is_some() && !problem.is_wide() && start.terms.len() <= MOST_TERMS && plain_work > 0.0;
    let is_done = can_branch && {
        let tree = Tree::new(&start, &leaders, rank);
        if start.terms.len() >= FORECAST_FROM / 2 {
            seed_greedily(&start, &leaders);
        }
        match tree.is_deficient() || problem.least_squares()?.is_delicate {
            true => branch::<Double>(&tree, plain_work, 10.0),
            false => branch::<f64>(&tree, plain_work, 1.0),
        }
    };
    if !is_done {
        if plain_work > limits::SEARCH_WORK {
            return Err(too_long(&start, largest));
        }
        enumerate::search(&start, &leaders)?;
    }
    watch::check()?;
    Ok(leaders.into_subsets())
}

/// Searches the tree, unless that is forecast to be past the limit or more work than trying every
/// subset.
fn branch<R: Real>(tree: &Tree, plain_work: f64, cost_per_operation: f64) -> bool {
    let Some(root) = tree.root::<R>() else {
        return true;
    };
    if root.free_terms() >= FORECAST_FROM
        && cost_per_operation * forecast::work(tree, &root) > plain_work.min(limits::SEARCH_WORK)
    {
        return false;
    }
    let _task = watch::Task::start(key!(task_searching_subsets), 0);
    tree.explore(&root);
    true
}

/// Forward selection and then backward elimination give the first bounds.
fn seed_greedily(start: &State, leaders: &Leaders) {
    let mut state = start.clone();
    let least = |moves: Vec<Move>| {
        moves
            .into_iter()
            .min_by(|a, b| a.effect.sse.total_cmp(&b.effect.sse))
    };
    for adds in [true, false] {
        while let Some(next) = least(if adds {
            state.additions(usize::MAX)
        } else {
            state.removals()
        }) {
            state.toggle(next.term);
            if state.size()
                == state
                    .members()
                    .iter()
                    .map(|&term| state.terms[term].columns.len())
                    .sum::<usize>()
            {
                leaders.record(Subset::of(&state));
            }
        }
    }
}

fn too_long(start: &State, largest: usize) -> Diagnostic {
    let is_quick = |&size: &usize| enumerate::work(start, size) < limits::SEARCH_WORK / 50.0;
    let quick_size = (start.size() + 1..largest)
        .take_while(is_quick)
        .last()
        .unwrap_or(start.size() + 1);
    error!(
        exact_search_too_long,
        terms = counted(start.terms.len(), Noun::Term),
        quick_size
    )
}
