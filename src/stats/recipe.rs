//! A recipe maps rows to a model. Whatever reruns a selection does so through here.

use std::sync::Arc;

use super::average::{self, Average};
use super::choice;
use super::components::{self, Components};
use super::criterion::Criterion;
use super::cv::{Cv, Folds};
use super::family::Family;
use super::knockoff::{self, Knockoff};
use super::likelihood::firth;
use super::mixture::Mixtures;
use super::penalty::{self, Penalised};
use super::problem::Problem;
use super::search::stepwise::{self, Stepwise};
use super::search::subsets::{self, Subsets};
use super::serial::Serial;
use crate::diagnostic::Result;
use crate::message::msg;

pub use super::choice::Bounds;

/// A method with all its settings.
#[derive(Clone, Debug)]
pub enum Recipe {
    /// The plain fit on every candidate.
    Full,
    /// Firth's logit on every candidate.
    Firth,
    Stepwise(Stepwise),
    Subsets(Subsets),
    Components(Components),
    Knockoff(Knockoff),
    Mixtures(Mixtures),
    Penalised(Penalised),
    Average(Average<Recipe>),
}

/// A recipe's result.
pub type Choice = choice::Choice<Trace>;

/// How the choice was reached.
pub enum Trace {
    None,
    Knockoff(knockoff::Trace),
    Steps(stepwise::Trace),
    Subsets(subsets::Trace),
    Components(components::Trace),
    Path(penalty::Trace),
    Weights(average::Trace),
}

impl Recipe {
    /// What tunes it.
    pub fn criterion(&self) -> Option<&Criterion> {
        match self {
            Recipe::Full | Recipe::Firth => None,
            Recipe::Stepwise(search) => search.by.as_ref(),
            Recipe::Knockoff(_) => None,
            Recipe::Mixtures(mixtures) => mixtures.shared.by.as_ref(),
            Recipe::Subsets(search) => Some(&search.by),
            Recipe::Components(method) => method.by.as_ref(),
            Recipe::Penalised(method) => method.by.as_ref(),
            Recipe::Average(average) => Some(&average.by),
        }
    }

    /// What the user asked of its result, if it can be asked anything.
    pub fn bounds_mut(&mut self) -> Option<&mut Bounds> {
        match self {
            Recipe::Full | Recipe::Firth | Recipe::Average(_) => None,
            Recipe::Components(_) | Recipe::Knockoff(_) => None,
            Recipe::Mixtures(mixtures) => Some(&mut mixtures.shared.bounds),
            Recipe::Stepwise(search) => Some(&mut search.bounds),
            Recipe::Subsets(search) => Some(&mut search.bounds),
            Recipe::Penalised(method) => Some(&mut method.bounds),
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

    /// Chooses and fits a model on these rows.
    pub fn run(&self, problem: &Problem) -> Result<Choice> {
        if let Serial::Correlated(ar) = problem.data.serial {
            let choice = self.choose(&ar.settle(problem)?.problem)?;
            return ar.refit(problem, choice).map(|(choice, _)| choice);
        }
        if matches!(self, Recipe::Full) || problem.data.family != Family::NegativeBinomial(None) {
            return self.choose(problem);
        }
        // Deviances compare only at one θ. A plain fit of what is chosen then gets its own.
        let choice = self.choose(&problem.with_family(problem.settled_family()?))?;
        match choice.solution {
            Some(_) => Choice::fit(problem, choice.terms, choice.trace),
            None => Ok(choice),
        }
    }

    fn choose(&self, problem: &Problem) -> Result<Choice> {
        match self {
            Recipe::Full => {
                if problem.is_wide() {
                    problem.full_residuals(msg!(method_fit), msg!(full_fit_way_out))?;
                }
                Choice::fit(problem, (0..problem.terms.len()).collect(), Trace::None)
            }
            Recipe::Firth => Ok(Choice::of(
                Arc::new(firth::solve(problem)?),
                (0..problem.terms.len()).collect(),
                Trace::None,
            )),
            Recipe::Knockoff(filter) => Ok(filter.run(problem)?.map_trace(Trace::Knockoff)),
            Recipe::Mixtures(mixtures) => Ok(mixtures.run(problem)?.map_trace(Trace::Path)),
            Recipe::Stepwise(search) => Ok(search.run(problem)?.map_trace(Trace::Steps)),
            Recipe::Subsets(search) => Ok(search.run(problem)?.map_trace(Trace::Subsets)),
            Recipe::Components(method) => Ok(method.run(problem)?.map_trace(Trace::Components)),
            Recipe::Penalised(method) => Ok(method.run(problem)?.map_trace(Trace::Path)),
            Recipe::Average(average) => {
                Ok(average.run(problem, Recipe::run)?.map_trace(Trace::Weights))
            }
        }
    }
}
