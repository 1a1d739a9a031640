//! The best subsets of each size, exactly, and the choice among them.
//!
//! For each number of columns, minimise the deviance over the sets of terms that hold their
//! interactions' parts. For least squares, `branch` does so from the full fit, and `enumerate`
//! without it. `refit` does both for the other families.

use super::branch::{MOST_TERMS, Node, Tree};
use super::gauge::Gauge;
use super::leaders::Leaders;
use super::sides::{self, Sides};
use super::state::{Move, State};
use super::{enumerate, forecast, refit};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Double, Real, parallel};
use crate::message::{Noun, counted, grouped, key};
use crate::stats::choice::{Bounds, Choice};
use crate::stats::criterion::{Criterion, Scorer, most_parameters};
use crate::stats::cv::{Curve, Cv};
use crate::stats::linear::Fits;
use crate::stats::problem::Problem;
use crate::stats::tuner::{self, Standings};
use crate::{limits, watch};

/// With fewer free terms than this, even a tree with no pruning is within the limit.
const FORECAST_FROM: usize = 31;
const PROBES: u64 = 8;
/// With fewer terms, a search by refits costs little more than its forecast.
const REFITS_FORECAST_FROM: usize = 12;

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
    pub deviance: f64,
}

/// What an exact search found.
pub struct Found {
    /// By size and then deviance.
    pub subsets: Vec<Subset>,
    /// Sets of terms that separate. No subset that holds one competes.
    pub separated: Vec<Vec<usize>>,
}

/// The subsets that were listed, and which of them was chosen.
pub struct Trace {
    /// By size and then deviance.
    pub subsets: Vec<Subset>,
    /// As in `Found`.
    pub separated: Vec<Vec<usize>>,
    /// For each subset. Under CV, only the best of a size has one.
    pub scores: Vec<f64>,
    pub chosen: usize,
    /// By size, from 0.
    pub cv: Option<Curve>,
}

impl Subset {
    pub(super) fn of(state: &State, deviance: f64) -> Subset {
        Subset {
            terms: state.members(),
            size: state.size(),
            deviance,
        }
    }
}

impl Subsets {
    /// Lists the best subsets, and chooses among them.
    pub fn run(&self, problem: &Problem) -> Result<Choice<Trace>> {
        let scorer = Scorer::new(problem, Some(&self.by))?;
        let Found { subsets, separated } = search(problem, self.best, &self.bounds)?;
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
                separated,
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
                let score = |subset: &Subset| {
                    scorer.score(*formula, subset.deviance, (subset.size + 1) as f64)
                };
                Ok((subsets.iter().map(score).collect(), None))
            }
            Criterion::Press => {
                let press = |at: usize| {
                    watch::check()?;
                    let fit = problem.fit(&problem.columns_of(&subsets[at].terms))?;
                    Ok(fit.press(&problem.data).max(subsets[at].deviance))
                };
                let work = problem.data.n * problem.data.p();
                Ok((parallel::try_map(subsets.len(), work, press)?, None))
            }
            Criterion::Cv(cv) => {
                let curve = self.curve(cv, problem, subsets)?;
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

    /// The cross-validation of each size from 0.
    fn curve(&self, cv: &Cv, problem: &Problem, subsets: &[Subset]) -> Result<Curve> {
        let every_size = 0..=subsets[subsets.len() - 1].size;
        let Some(df) = sides::factor_df(problem) else {
            return cv.curve(problem, |train| {
                self.best_of_each_size(train, every_size.clone())
            });
        };
        // A long factor leaves most sizes without a subset, and is shorter in a fold that lacks
        // some of its levels.
        let mut sizes = Vec::from_iter(subsets.iter().map(|subset| subset.size));
        sizes.dedup();
        let curve = cv.curve(problem, |train| {
            let lost = df - sides::factor_df(train).unwrap_or(df);
            let in_fold = |&size: &usize| if size >= df { size - lost } else { size };
            self.best_of_each_size(train, sizes.iter().map(in_fold))
        })?;
        let place = |size| {
            sizes
                .partition_point(|&known| known <= size)
                .saturating_sub(1)
        };
        let spread = |values: &[f64]| every_size.clone().map(|size| values[place(size)]).collect();
        Ok(Curve {
            mean: spread(&curve.mean),
            se: spread(&curve.se),
            ..curve
        })
    }

    /// A size that these rows lack takes the next smaller.
    fn best_of_each_size(
        &self,
        problem: &Problem,
        sizes: impl Iterator<Item = usize>,
    ) -> Result<Fits> {
        let subsets = search(problem, Some(1), &self.bounds)?.subsets;
        let line = |size: usize| {
            let best = &subsets[subsets
                .partition_point(|subset| subset.size <= size)
                .saturating_sub(1)];
            Ok(problem.fit(&problem.columns_of(&best.terms))?.line.clone())
        };
        Ok(Fits::gather(
            &sizes.map(line).collect::<Result<Vec<_>>>()?,
            problem.data.p(),
        ))
    }
}

/// The `best` subsets of each size, by size and then deviance.
pub fn search(problem: &Problem, best: Option<usize>, bounds: &Bounds) -> Result<Found> {
    if problem.data.family.is_gaussian()
        && let Some(sides) = Sides::of(problem)?
    {
        return sides.search(problem, best, bounds);
    }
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
    let mut gauge = Gauge::new(problem, &start)?;
    let leaders = Leaders::new(best, &is_possible, gauge.exact_deviance);
    leaders.record(Subset::of(&start, gauge.deviance(&start)));
    let can_branch = best.is_some() && !problem.is_wide() && start.terms.len() <= MOST_TERMS;
    let mut separated = Vec::new();
    if let Some(refits) = &gauge.refits {
        // A wide problem's rank isn't known, so any of its subsets may be aliased.
        let deficiency = problem.data.p() - if problem.is_wide() { 0 } else { rank };
        let tree = refit::Tree::new(&start, refits, &leaders, deficiency);
        by_refits(&tree, &start, &mut gauge, &leaders, can_branch)?;
        separated = tree.into_culprits();
    } else {
        let plain_work = enumerate::work(&start, largest);
        let is_done = can_branch && plain_work > 0.0 && {
            let tree = Tree::new(&start, &leaders, rank);
            if start.terms.len() >= FORECAST_FROM / 2 {
                seed_greedily(&start, &mut gauge, &leaders)?;
            }
            match tree.is_deficient() || problem.least_squares()?.is_delicate {
                true => branch::<Double>(&tree, plain_work, 10.0)?,
                false => branch::<f64>(&tree, plain_work, 1.0)?,
            }
        };
        if !is_done {
            check_work(&start, largest, |size| enumerate::work(&start, size))?;
            enumerate::search(&start, &leaders)?;
        }
    }
    watch::check()?;
    Ok(Found {
        subsets: leaders.into_subsets(),
        separated,
    })
}

/// Searches the tree, unless that is forecast to be past the limit or more work than trying every
/// subset.
fn branch<R: Real>(tree: &Tree, plain_work: f64, cost_per_operation: f64) -> Result<bool> {
    let Some(root) = tree.root::<R>() else {
        return Ok(true);
    };
    let expand = |node: &Node<R>| {
        let positions = (0..node.free_terms()).rev();
        Ok((
            node.work(),
            positions.filter_map(|at| tree.child(node, at)).collect(),
        ))
    };
    if root.free_terms() >= FORECAST_FROM
        && cost_per_operation * forecast::work(&root, PROBES, Node::free_terms, expand)?
            > plain_work.min(limits::SEARCH_WORK)
    {
        return Ok(false);
    }
    let _task = watch::Task::start(key!(task_searching_subsets), 0);
    tree.explore(&root);
    Ok(true)
}

/// Searches down from the full model or up through every subset, whichever is less work.
fn by_refits(
    tree: &refit::Tree,
    start: &State,
    gauge: &mut Gauge,
    leaders: &Leaders,
    can_branch: bool,
) -> Result<()> {
    let _task = watch::Task::start(key!(task_searching_subsets), 0);
    let largest = leaders.largest();
    if (start.long_factor())
        .is_some_and(|columns| columns.len() >= limits::DENSE_LEVELS_BY_LIKELIHOOD)
    {
        // Plain fits prove no floors, so little is pruned, and even a forecast would take long.
        check_work(start, largest, |size| tree.plain_work(size))?;
    }
    if can_branch && largest > start.size() + 2 {
        let is_quicker = start.terms.len() < REFITS_FORECAST_FROM || {
            seed_greedily(start, gauge, leaders)?;
            tree.work()? <= tree.plain_work(largest).min(limits::SEARCH_WORK)
        };
        if is_quicker {
            return tree.explore(&tree.root());
        }
    }
    check_work(start, largest, |size| tree.plain_work(size))?;
    tree.enumerate()
}

/// Forward selection and then backward elimination give the first bounds.
fn seed_greedily(start: &State, gauge: &mut Gauge, leaders: &Leaders) -> Result<()> {
    let mut state = start.clone();
    let least = |moves: Vec<Move>| {
        moves
            .into_iter()
            .min_by(|a, b| a.deviance.total_cmp(&b.deviance))
    };
    for adds in [true, false] {
        let moves = |state: &State| match adds {
            true => state.additions(usize::MAX),
            false => state.removals(),
        };
        while let Some(next) = least(gauge.measure(&state, moves(&state), true)?) {
            state.toggle(next.term);
            if state.size()
                == state
                    .members()
                    .iter()
                    .map(|&term| state.terms[term].columns.len())
                    .sum::<usize>()
            {
                leaders.record(Subset::of(&state, gauge.deviance(&state)));
            }
        }
    }
    Ok(())
}

/// Refuses to try every subset if the `work` of that, up to a size, is past the limit.
fn check_work(start: &State, largest: usize, work: impl Fn(usize) -> f64) -> Result<()> {
    if work(largest) <= limits::SEARCH_WORK {
        return Ok(());
    }
    let is_quick = |&size: &usize| work(size) < limits::SEARCH_WORK / 50.0;
    // No subset has a size between the dense columns' and a long factor's.
    let sizes = start.long_factor().map_or(usize::MAX, |dummies| {
        let columns: usize = start.terms.iter().map(|term| term.columns.len()).sum();
        columns - dummies.len()
    });
    let quick_size = (start.size() + 1..largest)
        .take(sizes)
        .take_while(is_quick)
        .last()
        .unwrap_or(start.size() + 1);
    bail!(
        exact_search_too_long,
        terms = counted(start.terms.len(), Noun::Term),
        quick_size
    )
}
