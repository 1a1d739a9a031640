//! The rules that choose a search's next step, in any family.

use super::gauge::Gauge;
use super::shortlist::{Measure, shortlist, weakest};
use super::state::{Move, State};
use super::stepwise::{Direction, Step, Stepwise, Stop, Thresholds, Visit};
use crate::diagnostic::Result;
use crate::linalg::parallel;
use crate::stats::criterion::{Criterion, Scorer, most_parameters};
use crate::stats::least_squares::covariance::test_of_last;
use crate::stats::problem::Problem;
use crate::stats::significance::{JointTest, Scale};
use crate::stats::{first_least, is_less};

/// A search's settings, with what it needs to judge a move.
pub struct Walker<'a> {
    pub search: &'a Stepwise,
    pub problem: &'a Problem,
    pub guide: &'a Criterion,
    pub scorer: Scorer,
    pub gauge: Gauge<'a>,
}

impl Walker<'_> {
    /// The next step, or why there is none.
    pub fn next(
        &mut self,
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
        let is_exact = self.gauge.is_exact(here.deviance);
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
                self.gauge.is_exact(step.after.deviance) && last.is_none_or(|last| !last.adds)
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

    /// Those of some moves that may be the best, with their deviances.
    fn contenders(
        &mut self,
        state: &State,
        mut moves: Vec<Move>,
        by_rows: Option<Measure>,
    ) -> Result<Vec<Move>> {
        let data = &self.problem.data;
        let adds = moves.iter().any(|next| next.adds);
        // Outside least squares, each larger model has a Pearson dispersion of its own.
        let has_many_scales = adds && data.has_dispersion() && !data.family.is_gaussian();
        match by_rows {
            // The shortcuts below need the model's columns side by side.
            Some(_) if state.long_factor().is_some() => self.gauge.measure(state, moves, false),
            // The shortlist sums over single rows.
            Some(measure) if data.family.is_gaussian() && !self.search.errors.is_correlated() => {
                shortlist(self.problem, state, moves, measure)
            }
            Some(_) => {
                if !adds && moves.len() > 1 {
                    moves = weakest(self.problem, state, moves, self.search.errors)?;
                }
                self.gauge.measure(state, moves, false)
            }
            None if has_many_scales && self.search.thresholds.is_some() => {
                self.gauge.measure(state, moves, false)
            }
            None => Ok(least_of_each_df(self.gauge.measure(state, moves, true)?)),
        }
    }

    /// The best of moves that all add, or all remove.
    fn best(&mut self, state: &State, here: &Visit, moves: Vec<Move>) -> Result<Option<Step>> {
        let errors = self.search.errors;
        // An exact fit has no robust test. Only least squares knows of one before it measures.
        let may_be_exact = || match self.gauge.refits {
            Some(_) => self.gauge.is_exact(here.deviance),
            None => moves.iter().any(|next| self.gauge.is_exact(next.deviance)),
        };
        let by_rows = match self.search.thresholds {
            Some(_) if errors.is_robust() && !may_be_exact() => Some(Measure::Wald(errors)),
            None if matches!(self.guide, Criterion::Press) => Some(Measure::Press),
            _ => None,
        };
        let moves = self.contenders(state, moves, by_rows)?;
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
        let error = if self.gauge.is_exact(large.deviance) && small.deviance > large.deviance {
            0.0
        } else {
            large.deviance
        };
        let scale = match &self.gauge.refits {
            Some(refits) => refits.scale(state, next),
            None => Scale::estimated(error, self.problem.data.residual_df(large.size + 1)),
        };
        let mut test = JointTest::partial(small.deviance - large.deviance, next.df, scale);
        if self.search.errors.is_robust() && test.df1 > 0 && !self.gauge.is_exact(large.deviance) {
            test.f = self.wald(state, next.term, small.deviance)?;
            test.df2 = self.search.errors.test_df(&self.problem.data, test.df2);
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
    fn wald(&self, state: &State, term: usize, deviance_without: f64) -> Result<f64> {
        crate::watch::check()?;
        let mut others = state.members();
        others.retain(|&other| other != term);
        let first = self.problem.columns_of(&others).len();
        let larger = self
            .problem
            .take_columns(&self.problem.columns_of(&[others, vec![term]].concat()));
        let Some(fit) = larger.full_fit()? else {
            return Ok(f64::NAN);
        };
        Ok(test_of_last(
            fit,
            &larger.data,
            self.search.errors,
            first,
            deviance_without,
        )?
        .f)
    }

    /// The present model, or the one after a move.
    pub fn visit(&self, state: &State, next: Option<&Move>) -> Result<Visit> {
        let (size, deviance) = match next {
            None => (state.size(), self.gauge.deviance(state)),
            Some(next) if next.adds => (state.size() + next.df, next.deviance),
            Some(next) => (state.size() - next.df, next.deviance),
        };
        let score = match self.guide {
            Criterion::Formula(formula) => self.scorer.score(*formula, deviance, (size + 1) as f64),
            _ => {
                let is_moved = |term: usize| next.is_some_and(|next| next.term == term);
                let terms: Vec<usize> = (0..state.terms.len())
                    .filter(|&term| state.is_in[term] != is_moved(term))
                    .collect();
                crate::watch::check()?;
                self.problem
                    .fit(&self.problem.columns_of(&terms))?
                    .press(&self.problem.data)
                    .max(deviance)
            }
        };
        Ok(Visit {
            size,
            deviance,
            score,
        })
    }
}

/// Among moves of equal df, p-values on one scale and formulas all rank as the deviance does.
fn least_of_each_df(moves: Vec<Move>) -> Vec<Move> {
    let mut leaders: Vec<Move> = Vec::new();
    for next in moves {
        match leaders.iter_mut().find(|leader| leader.df == next.df) {
            Some(leader) if is_less(next.deviance, leader.deviance) => *leader = next,
            Some(_) => {}
            None => leaders.push(next),
        }
    }
    leaders.sort_by_key(|leader| leader.term);
    leaders
}
