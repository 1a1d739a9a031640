//! Forward, backward and stepwise search (Efroymson, 1960), driven by partial F or
//! likelihood-ratio tests, or by a criterion.

use std::collections::HashSet;

use super::gauge::Gauge;
use super::state::State;
use super::walker::Walker;
use crate::diagnostic::{Result, bail};
use crate::message::{Noun, counted, key, msg};
use crate::stats::choice::{Bounds, Choice};
use crate::stats::criterion::{Criterion, Formula, Scorer};
use crate::stats::cv::Curve;
use crate::stats::least_squares::covariance::Errors;
use crate::stats::linear::{Fits, Linear};
use crate::stats::problem::Problem;
use crate::stats::significance::JointTest;
use crate::stats::tuner::{self, Standings};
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
    pub deviance: f64,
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
    /// The terms whose entry was skipped at some step, because the model would separate.
    pub separated: Vec<usize>,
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
                _ if !trace.separated.is_empty() => msg!(larger_models_separate),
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
        self.walk(problem, |line| lines.push(line()))?;
        lines.resize(count, lines[lines.len() - 1].clone());
        Ok(Fits::gather(&lines, problem.data.p()))
    }

    /// Runs the search, and shows `observe` how to get the line of each model on the way.
    pub fn walk(
        &self,
        problem: &Problem,
        mut observe: impl FnMut(&dyn Fn() -> Linear),
    ) -> Result<Trace> {
        let mut state = State::new(problem, &self.bounds.keep)?;
        let mut gauge = Gauge::new(problem, &state)?;
        if self.starts_full {
            problem.full_residuals(
                msg!(purpose_search_from_full),
                msg!(search_from_full_way_out),
            )?;
            gauge.fill(&mut state)?;
        }
        let aic = Criterion::Formula(Formula::Aic);
        let guide = self
            .by
            .as_ref()
            .filter(|by| !matches!(by, Criterion::Cv(_)))
            .unwrap_or(&aic);
        let mut walker = Walker {
            gauge,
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
        observe(&|| walker.gauge.line(&state));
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
            observe(&|| walker.gauge.line(&state));
            task.step()?;
        };
        Ok(Trace {
            start_terms,
            start,
            chosen: steps.len(),
            steps,
            stop,
            separated: walker.gauge.separated(),
            cv: None,
        })
    }
}
