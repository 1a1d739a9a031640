//! A recipe maps rows to a model. Whatever reruns a selection does so through here.

use std::sync::Arc;

use super::average::{self, Average};
use super::criterion::Criterion;
use super::cv::{Cv, Folds};
use super::least_squares::Solution;
use super::linear::Linear;
use super::penalty::{self, Penalised};
use super::problem::Problem;
use super::search::stepwise::{self, Stepwise};
use super::search::subsets::{self, Subsets};
use crate::diagnostic::Result;
use crate::message::msg;

#[derive(Clone, Debug)]
pub enum Recipe {
    /// Least squares on every candidate.
    Full,
    Stepwise(Stepwise),
    Subsets(Subsets),
    Penalised(Penalised),
    Average(Average),
}

/// What the user asks of a selection's result. Sizes count columns.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// Terms that are forced in, with their parts, ascending.
    pub keep: Vec<usize>,
    pub most: Option<usize>,
    pub size: Option<usize>,
}

impl Bounds {
    pub fn largest(&self) -> usize {
        self.size.or(self.most).unwrap_or(usize::MAX)
    }

    pub fn allows(&self, size: usize) -> bool {
        self.size
            .map_or(size <= self.largest(), |wanted| size == wanted)
    }
}

pub struct Choice {
    pub terms: Vec<usize>,
    pub line: Linear,
    pub sse: f64,
    /// k: the number of coefficients, or the effective number.
    pub parameters: f64,
    /// Where the estimates are least squares.
    pub solution: Option<Arc<Solution>>,
    pub trace: Trace,
}

/// How the choice was reached.
pub enum Trace {
    None,
    Steps(stepwise::Trace),
    Subsets(subsets::Trace),
    Path(penalty::Trace),
    Weights(average::Trace),
}

impl Choice {
    /// Least squares on some terms, given in ascending order.
    pub fn fit(problem: &Problem, terms: Vec<usize>, trace: Trace) -> Result<Choice> {
        let solution = problem.fit(&problem.columns_of(&terms))?;
        let line = solution.line.clone();
        let sse = solution.sse;
        let parameters = solution.parameters() as f64;
        Ok(Choice {
            terms,
            line,
            sse,
            parameters,
            solution: Some(solution),
            trace,
        })
    }
}

impl Recipe {
    /// What tunes it.
    pub fn criterion(&self) -> Option<&Criterion> {
        match self {
            Recipe::Full => None,
            Recipe::Stepwise(search) => search.by.as_ref(),
            Recipe::Subsets(search) => Some(&search.by),
            Recipe::Penalised(method) => method.by.as_ref(),
            Recipe::Average(average) => Some(&average.by),
        }
    }

    /// The fold of each row of the table, if the user gave them.
    pub fn given_folds(&self) -> Option<&Arc<Vec<u32>>> {
        match (self, self.criterion()) {
            (Recipe::Average(average), _) => average
                .members
                .iter()
                .find_map(|(_, recipe)| recipe.given_folds()),
            (
                _,
                Some(Criterion::Cv(Cv {
                    folds: Folds::Given(labels),
                    ..
                })),
            ) => Some(labels),
            _ => None,
        }
    }

    pub fn run(&self, problem: &Problem) -> Result<Choice> {
        match self {
            Recipe::Full => {
                if problem.is_wide() {
                    problem.full_residuals(msg!(method_fit), msg!(choose_among_terms_select))?;
                }
                Choice::fit(problem, (0..problem.terms.len()).collect(), Trace::None)
            }
            Recipe::Stepwise(search) => search.run(problem),
            Recipe::Subsets(search) => search.run(problem),
            Recipe::Penalised(method) => method.run(problem),
            Recipe::Average(average) => average.run(problem),
        }
    }
}
