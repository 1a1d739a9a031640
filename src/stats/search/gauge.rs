//! What a model's deviance is, and what a move would make it: all that differs by family in a step.

use super::refit::Refits;
use super::state::{Move, State};
use crate::diagnostic::Result;
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;

/// Measures the models that a search meets.
pub struct Gauge<'a> {
    /// `None` for least squares, whose state knows it all.
    pub refits: Option<Refits<'a>>,
    /// Every exact fit has this deviance, so that the smallest of them wins.
    pub exact_deviance: f64,
}

impl<'a> Gauge<'a> {
    /// For a search from `start`. It is an error if that model separates.
    pub fn new(problem: &'a Problem, start: &State) -> Result<Self> {
        if problem.data.family.is_gaussian() {
            return Ok(Gauge {
                refits: None,
                exact_deviance: start.exact_sse(),
            });
        }
        let refits = Refits::new(problem, start)?;
        Ok(Gauge {
            exact_deviance: refits.fitter.exact_deviance,
            refits: Some(refits),
        })
    }

    pub fn is_exact(&self, deviance: f64) -> bool {
        deviance <= self.exact_deviance
    }

    pub fn deviance(&self, state: &State) -> f64 {
        match &self.refits {
            Some(refits) => refits.fit_of(&state.members()).deviance,
            None => state.sse(),
        }
    }

    pub fn line(&self, state: &State) -> Linear {
        match &self.refits {
            Some(refits) => refits.fit_of(&state.members()).line.clone(),
            None => state.line(),
        }
    }

    /// The moves that don't separate, with their deviances. If `only_least`, those that can't have
    /// the least deviance for their df may be left out too.
    pub fn measure(
        &mut self,
        state: &State,
        moves: Vec<Move>,
        only_least: bool,
    ) -> Result<Vec<Move>> {
        match &mut self.refits {
            Some(refits) => refits.measure(state, moves, only_least),
            None => Ok(moves),
        }
    }

    /// Makes the full model, less any term that would make it separate.
    pub fn fill(&mut self, state: &mut State) -> Result<()> {
        match &mut self.refits {
            Some(refits) => refits.fill(state),
            None => state.offer_all(),
        }
    }

    /// The terms whose entry was skipped because the model would separate, ascending.
    pub fn separated(&self) -> Vec<usize> {
        self.refits.as_ref().map_or(Vec::new(), Refits::separated)
    }
}
