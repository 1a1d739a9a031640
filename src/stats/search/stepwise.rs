//! Forward, backward and stepwise search (Efroymson, 1960), driven by partial F tests or by a
//! criterion.

use std::collections::HashSet;

use super::shortlist::{Measure, shortlist};
use super::state::{Move, State};
use crate::diagnostic::{Result, bail};
use crate::linalg::parallel;
use crate::message::{Noun, counted, key, msg};
use crate::stats::choice::{Bounds, Choice};
use crate::stats::criterion::{Criterion, Formula, Scorer, most_parameters};
use crate::stats::cv::Curve;
use crate::stats::least_squares::covariance::{Errors, test_of_last};
use crate::stats::linear::{Fits, Linear};
use crate::stats::problem::Problem;
use crate::stats::significance::{JointTest, Scale};
use crate::stats::tuner::{self, Standings};
use crate::stats::{first_least, is_less};
use crate::watch::Task;

/// Whether steps add terms, remove them, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
    Both,
}

/// A term enters with a p-value under `enter`, and leaves with one above `leave`.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    pub enter: f64,
    pub leave: f64,
}

/// The settings of a search by steps.
#[derive(Clone, Debug)]
pub struct Stepwise {
    pub direction: Direction,
    pub starts_full: bool,
    /// If given, p-values drive the steps; otherwise the criterion does.
    pub thresholds: Option<Thresholds>,
    pub by: Option<Criterion>,
    /// Robust errors make each step's test Wald's.
    pub errors: Errors,
    pub bounds: Bounds,
}

/// A model on the way.
#[derive(Clone, Debug)]
pub struct Visit {
    pub size: usize,
    pub sse: f64,
    /// By the criterion, where there is one that needs no folds.
    pub score: f64,
}

/// One term's entry or removal.
#[derive(Clone, Debug)]
pub struct Step {
    pub term: usize,
    pub adds: bool,
    pub test: JointTest,
    /// Whether the step was made only to reach the size asked for.
    pub is_forced: bool,
    pub after: Visit,
}

/// Why a search ended.
#[derive(Clone, Debug)]
pub enum Stop {
    /// No move passes. Here are the nearest misses.
    Settled(Vec<Step>),
    ExactFit,
    SeenBefore,
    SizeReached,
    TooFewRows,
}

/// The steps that were taken, and how many of them were kept.
pub struct Trace {
    pub start_terms: Vec<usize>,
    pub start: Visit,
    pub steps: Vec<Step>,
    pub stop: Stop,
    /// How many steps lead to the chosen model.
    pub chosen: usize,
    /// By the number of steps.
    pub cv: Option<Curve>,
}

impl Trace {
    /// The first model, and the one after each step.
    pub fn visits(&self) -> impl Iterator<Item = &Visit> {
        std::iter::once(&self.start).chain(self.steps.iter().map(|step| &step.after))
    }

    fn terms_after(&self, steps: usize, count: usize) -> Vec<usize> {
        let mut is_in = vec![false; count];
        self.start_terms
            .iter()
            .chain(self.steps[..steps].iter().map(|step| &step.term))
            .for_each(|&term| is_in[term] ^= true);
        (0..count).filter(|&term| is_in[term]).collect()
    }
}

impl Stepwise {
    /// Searches, and chooses among the models on the way.
    pub fn run(&self, problem: &Problem) -> Result<Choice<Trace>> {
        let mut trace = self.walk(problem, |_| ())?;
        let visits: Vec<&Visit> = trace.visits().collect();

        let mut allowed: Vec<usize> = (0..visits.len())
            .filter(|&at| self.bounds.allows(visits[at].size))
            .collect();
        let Some(&last) = allowed.last() else {
            let way_out = match trace.stop {
                Stop::TooFewRows => msg!(only_half_sized_models_compete),
                _ => msg!(factor_counts_several_columns),
            };
            bail!(
                search_passes_no_model,
                columns = counted(self.bounds.largest(), Noun::Column),
                size = visits[visits.len() - 1].size,
                way_out
            );
        };
        allowed.sort_by_key(|&at| visits[at].size);
        let cv = match &self.by {
            Some(Criterion::Cv(cv)) => {
                Some(cv.curve(problem, |train| self.fits(train, visits.len()))?)
            }
            _ => None,
        };
        let standings = Standings {
            scores: &Vec::from_iter(visits.iter().map(|visit| visit.score)),
            curve: cv.as_ref(),
        };
        let chosen = self
            .by
            .as_ref()
            .and_then(|by| tuner::choose(by, standings, &allowed));
        trace.chosen = chosen.unwrap_or(last);
        trace.cv = cv;
        Choice::fit(
            problem,
            trace.terms_after(trace.chosen, problem.terms.len()),
            trace,
        )
    }

    /// The first `count` models of a search; a shorter one stays at its last.
    fn fits(&self, problem: &Problem, count: usize) -> Result<Fits> {
        let mut lines: Vec<Linear> = Vec::new();
        self.walk(problem, |state| lines.push(state.projection.line()))?;
        lines.resize(count, lines[lines.len() - 1].clone());
        Ok(Fits::gather(&lines, problem.data.p()))
    }

    /// Runs the search, and shows `observe` each model on the way.
    pub fn walk(&self, problem: &Problem, mut observe: impl FnMut(&State)) -> Result<Trace> {
        let mut state = State::new(problem, &self.bounds.keep)?;
        if self.starts_full {
            problem.full_residuals(
                msg!(purpose_search_from_full),
                msg!(search_from_full_way_out),
            )?;
            state.offer_all()?;
        }
        let aic = Criterion::Formula(Formula::Aic);
        let guide = self
            .by
            .as_ref()
            .filter(|by| !matches!(by, Criterion::Cv(_)))
            .unwrap_or(&aic);
        let walker = Walker {
            search: self,
            problem,
            guide,
            scorer: Scorer::new(problem, Some(guide))?,
        };
        let start = walker.visit(&state, None)?;
        let start_terms = state.members();
        let mut steps = Vec::<Step>::new();
        let mut seen = HashSet::new();
        let task = Task::start(key!(task_searching), 0);
        observe(&state);
        let stop = loop {
            if self.direction == Direction::Both && !seen.insert(state.members()) {
                break Stop::SeenBefore;
            }
            let here = steps.last().map_or(&start, |step| &step.after);
            match walker.next(&state, here, steps.last())? {
                Ok(step) => {
                    state.toggle(step.term);
                    steps.push(step);
                }
                Err(stop) => break stop,
            }
            observe(&state);
            task.step()?;
        };
        Ok(Trace {
            start_terms,
            start,
            chosen: steps.len(),
            steps,
            stop,
            cv: None,
        })
    }
}

struct Walker<'a> {
    search: &'a Stepwise,
    problem: &'a Problem,
    guide: &'a Criterion,
    scorer: Scorer,
}

impl Walker<'_> {
    /// The next step, or why there is none.
    fn next(
        &self,
        state: &State,
        here: &Visit,
        last: Option<&Step>,
    ) -> Result<std::result::Result<Step, Stop>> {
        let Stepwise {
            direction, bounds, ..
        } = self.search;
        let room = most_parameters(self.problem) as usize - 1;
        let forced = |step: Step| Step {
            is_forced: true,
            ..step
        };
        let removal = match direction {
            Direction::Forward => None,
            _ => self.best(state, here, state.removals())?,
        };
        let is_exact = state.projection.is_exact(here.sse);
        if here.size > bounds.largest() {
            return Ok(removal
                .map(|step| {
                    if self.passes(&step, here) {
                        step
                    } else {
                        forced(step)
                    }
                })
                .ok_or(Stop::SizeReached));
        } else if bounds.size == Some(here.size)
            && (*direction != Direction::Both || last.is_some_and(|step| step.is_forced))
        {
            return Ok(Err(Stop::SizeReached));
        } else if is_exact {
            // From the full model, terms that an exact fit doesn't need still go.
            let is_needless = |step: &Step| {
                state.projection.is_exact(step.after.sse) && last.is_none_or(|last| !last.adds)
            };
            return Ok(removal.filter(is_needless).ok_or(Stop::ExactFit));
        }
        // What was forced in to reach a size stays in.
        let removal = removal.filter(|_| !last.is_some_and(|step| step.is_forced && step.adds));
        if let Some(step) = removal
            .as_ref()
            .filter(|step| self.search.thresholds.is_some() && self.passes(step, here))
        {
            return Ok(Ok(step.clone()));
        }
        let addition = match direction {
            Direction::Backward => None,
            _ => self.best(state, here, state.additions(bounds.largest().min(room)))?,
        };
        let misses: Vec<Step> = [removal, addition].into_iter().flatten().collect();
        let passing: Vec<&Step> = misses
            .iter()
            .filter(|step| self.passes(step, here))
            .collect();
        if let Some(best) =
            first_least(passing.iter().map(|step| step.after.score)).or(passing.first().map(|_| 0))
        {
            return Ok(Ok(passing[best].clone()));
        }
        let may_grow = *direction != Direction::Backward && state.is_in.contains(&false);
        Ok(match misses.iter().find(|step| step.adds) {
            Some(step) if bounds.size.is_some() => Ok(forced(step.clone())),
            None if may_grow && here.size >= bounds.largest() => Err(Stop::SizeReached),
            None if may_grow && here.size >= room => Err(Stop::TooFewRows),
            _ => Err(Stop::Settled(misses)),
        })
    }

    fn passes(&self, step: &Step, here: &Visit) -> bool {
        match self.search.thresholds {
            _ if step.test.df1 == 0 => true,
            Some(Thresholds { enter, .. }) if step.adds => step.test.p() < enter,
            Some(Thresholds { leave, .. }) => step.test.p() > leave,
            None => is_less(step.after.score, here.score),
        }
    }

    /// The best of moves that all add, or all remove.
    fn best(&self, state: &State, here: &Visit, mut moves: Vec<Move>) -> Result<Option<Step>> {
        let errors = self.search.errors;
        let by_rows = match self.search.thresholds {
            Some(_)
                if errors.is_robust()
                    && !moves
                        .iter()
                        .any(|next| state.projection.is_exact(next.effect.sse)) =>
            {
                Some(Measure::Wald(errors))
            }
            None if matches!(self.guide, Criterion::Press) => Some(Measure::Press),
            _ => None,
        };
        if let Some(measure) = by_rows {
            moves = shortlist(self.problem, state, moves, measure)?;
        } else {
            // Among moves of equal df, p-values and formulas all rank as SSE does.
            let mut leaders: Vec<Move> = Vec::new();
            for next in moves {
                match leaders
                    .iter_mut()
                    .find(|leader| leader.effect.df == next.effect.df)
                {
                    Some(leader) if is_less(next.effect.sse, leader.effect.sse) => *leader = next,
                    Some(_) => {}
                    None => leaders.push(next),
                }
            }
            leaders.sort_by_key(|leader| leader.term);
            moves = leaders;
        }
        let work = if by_rows.is_some() {
            self.problem.data.n * (here.size + 1) * 8
        } else {
            1
        };
        let mut steps =
            parallel::try_map(moves.len(), work, |at| self.step(state, here, &moves[at]))?;
        // A term that has no p neither enters nor leaves by one.
        steps.retain(|step| {
            !matches!(by_rows, Some(Measure::Wald(_)))
                || step.test.df1 == 0
                || !step.test.f.is_nan()
        });
        let rank = |step: &Step| match self.search.thresholds {
            _ if step.test.df1 == 0 => f64::NEG_INFINITY,
            Some(_) => {
                step.test.distribution().ln_p(step.test.f) * if step.adds { 1.0 } else { -1.0 }
            }
            None => step.after.score,
        };
        let best = if steps.len() == 1 {
            Some(0)
        } else {
            first_least(steps.iter().map(rank))
        };
        Ok(best.map(|at| steps.swap_remove(at)))
    }

    fn step(&self, state: &State, here: &Visit, next: &Move) -> Result<Step> {
        let after = self.visit(state, Some(next))?;
        let (small, large) = if next.adds {
            (here, &after)
        } else {
            (&after, here)
        };
        let error = if state.projection.is_exact(large.sse) && small.sse > large.sse {
            0.0
        } else {
            large.sse
        };
        let mut test = JointTest::partial(
            small.sse - large.sse,
            next.effect.df,
            Scale::estimated(error, self.problem.data.n.saturating_sub(large.size + 1)),
        );
        if self.search.errors.is_robust() && test.df1 > 0 && !state.projection.is_exact(large.sse) {
            test.f = self.wald(state, next.term, small.sse)?;
        }
        Ok(Step {
            term: next.term,
            adds: next.adds,
            test,
            is_forced: false,
            after,
        })
    }

    /// The robust F of a term, after the model's other terms.
    fn wald(&self, state: &State, term: usize, sse_without: f64) -> Result<f64> {
        crate::watch::check()?;
        let mut others = state.members();
        others.retain(|&other| other != term);
        let first = self.problem.columns_of(&others).len();
        let larger = self
            .problem
            .take_columns(&self.problem.columns_of(&[others, vec![term]].concat()));
        Ok(test_of_last(
            larger.least_squares()?,
            &larger.data,
            self.search.errors,
            first,
            sse_without,
        )?
        .f)
    }

    /// The present model, or the one after a move.
    fn visit(&self, state: &State, next: Option<&Move>) -> Result<Visit> {
        let (size, sse) = match next {
            None => (state.size(), state.projection.sse()),
            Some(Move {
                adds: true, effect, ..
            }) => (state.size() + effect.df, effect.sse),
            Some(Move { effect, .. }) => (state.size() - effect.df, effect.sse),
        };
        let score = match self.guide {
            Criterion::Formula(formula) => self.scorer.score(*formula, sse, (size + 1) as f64),
            _ => {
                let is_moved = |term: usize| next.is_some_and(|next| next.term == term);
                let terms: Vec<usize> = (0..state.terms.len())
                    .filter(|&term| state.is_in[term] != is_moved(term))
                    .collect();
                crate::watch::check()?;
                self.problem
                    .fit(&self.problem.columns_of(&terms))?
                    .press(&self.problem.data)
                    .max(sse)
            }
        };
        Ok(Visit { size, sse, score })
    }
}
