//! A model: a bound formula, its estimates, and the recipe that made it.

mod absorbed;
pub mod bias;
mod candidates;
mod coefficient;
pub mod compare;
mod conformal;
pub mod contest;
pub mod effects;
pub mod estimated;
mod forecast;
mod groups;
pub mod hypothesis;
pub mod infer;
mod method;
pub mod predict;
mod profile;
pub mod replay;
pub mod restriction;
pub mod risks;
pub mod saved;
mod separation;
pub mod serial;
mod smearing;
pub mod study;
mod summary;
pub mod units;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

pub use candidates::Candidates;
pub use coefficient::Coefficient;
pub use groups::GroupModels;
pub use method::MethodName;
pub use separation::Separation;
pub use summary::Summary;

use crate::diagnostic::{Result, bail};
use crate::formula::Formula;
use crate::message::Message;
use crate::stats::criterion::Criterion;
use crate::stats::distribution::Student;
use crate::stats::family::Family;
use crate::stats::least_squares::covariance::{Covariance, Errors};
use crate::stats::least_squares::{Alias, Solution};
use crate::stats::likelihood::firth::Profiles;
use crate::stats::linear::Linear;
use crate::stats::problem::cached;
use crate::stats::recipe::{Choice, Recipe, Trace};
use crate::table::history::History;
use crate::table::provenance::Provenance;

pub const DEFAULT_LEVEL: f64 = 0.95;

pub struct Model {
    pub formula: Arc<Formula>,
    /// The steps that its columns came from.
    pub history: History,
    /// Where its rows were read from.
    pub provenance: Arc<Provenance>,
    pub method: MethodName,
    /// The formula's terms that it holds.
    pub terms: Vec<usize>,
    pub n: usize,
    pub level: f64,
    /// Whether `level` was asked of this model, so that a later `set` doesn't override it.
    pub has_own_level: bool,
    /// What was done to the data on the way.
    pub notes: Vec<Message>,
    /// `None` for a `fit` that only declares the candidates: they outnumber the rows, or separate.
    pub estimates: Option<Estimates>,
    /// `None` for a model that was loaded from a file.
    pub origin: Option<Origin>,
}

pub struct Estimates {
    pub line: Linear,
    pub intercept: Option<f64>,
    /// The slopes if the columns had variance 1; for least squares, the response too.
    pub standardised: Vec<f64>,
    pub aliases: Vec<Alias>,
    /// With θ, if it has one.
    pub family: Family,
    pub inference: Inference,
    pub errors: Errors,
    pub covariance: Option<Covariance>,
    pub summary: Summary,
    pub autoregression: Option<serial::Autoregression>,
    press: OnceLock<f64>,
    effects: OnceLock<absorbed::NamedEffects>,
}

/// What a model's tests and intervals rest on.
#[derive(Clone, Debug, PartialEq)]
pub enum Inference {
    /// It is penalised or averaged, and has none.
    Shrunk,
    /// The covariance of its estimates.
    Wald,
    /// The profiles of Firth's penalised likelihood.
    Profile(Profiles),
}

impl Inference {
    pub fn is_shrunk(&self) -> bool {
        *self == Inference::Shrunk
    }
}

pub struct Origin {
    pub candidates: Arc<Candidates>,
    pub recipe: Recipe,
    pub choice: Option<Choice>,
    /// The candidates at the ρ of a search's result.
    refitted: Option<Arc<Candidates>>,
}

/// A model that has its rows and estimates at hand.
#[derive(Clone, Copy)]
pub struct Fitted<'a> {
    pub candidates: &'a Arc<Candidates>,
    pub recipe: &'a Recipe,
    pub choice: &'a Choice,
    pub level: f64,
}

impl Model {
    /// Runs a recipe on the candidates. `level` is the one that is set.
    pub fn new(
        candidates: &Arc<Candidates>,
        recipe: Recipe,
        method: MethodName,
        level: f64,
    ) -> Result<Model> {
        let problem = &candidates.problem;
        let only_declares =
            matches!(recipe, Recipe::Full) && (problem.is_wide() || problem.full_fit()?.is_none());
        let choice = (!only_declares).then(|| recipe.run(problem)).transpose()?;
        let refit = choice.map(|choice| candidates.refit(choice)).transpose()?;
        let (choice, refitted) = refit.unzip();
        let refitted = refitted.flatten();
        let level = candidates.level.unwrap_or(level);
        let estimates = choice.as_ref().map(|choice| {
            let estimates = Estimates::new(refitted.as_ref().unwrap_or(candidates), choice)?;
            match recipe {
                Recipe::Firth => estimates.profiled(&problem.data, level),
                _ => Ok(estimates),
            }
        });
        Ok(Model {
            formula: candidates.formula.clone(),
            history: candidates.history.clone(),
            provenance: candidates.table.provenance.clone(),
            method: MethodName {
                family: problem.data.family,
                ..method
            },
            terms: choice.as_ref().map_or_else(
                || (0..problem.terms.len()).collect(),
                |choice| choice.terms.clone(),
            ),
            n: problem.data.n,
            level,
            has_own_level: candidates.level.is_some(),
            notes: candidates.notes.clone(),
            estimates: estimates.transpose()?,
            origin: Some(Origin {
                candidates: candidates.clone(),
                recipe,
                choice,
                refitted,
            }),
        })
    }

    pub fn estimates(&self) -> Result<&Estimates> {
        self.estimates
            .as_ref()
            .ok_or_else(|| self.lack_of_estimates())
    }

    pub fn origin(&self) -> Result<&Origin> {
        match &self.origin {
            Some(origin) => Ok(origin),
            None => {
                bail!(needs_rows_model_fitted)
            }
        }
    }

    pub fn fitted(&self) -> Result<Fitted<'_>> {
        self.estimates()?;
        let Origin {
            candidates,
            recipe,
            choice,
            ..
        } = self.origin()?;
        Ok(Fitted {
            candidates,
            recipe,
            choice: choice.as_ref().expect("estimates come from a choice"),
            level: self.level,
        })
    }

    /// With θ, once it has estimates.
    pub fn family(&self) -> Family {
        self.estimates
            .as_ref()
            .map_or(self.formula.family, |estimates| estimates.family)
    }

    /// For what only least squares has. `verb` goes into the error.
    pub fn least_squares(&self, verb: &str) -> Result<(&Candidates, &Solution)> {
        if !self.family().is_gaussian() {
            bail!(needs_gaussian_family, verb, family = self.family().name());
        }
        self.refuse_absorbed(verb)?;
        self.unpenalised(verb)
    }

    /// For what a penalised or averaged model lacks. `verb` goes into the error.
    pub fn unpenalised(&self, verb: &str) -> Result<(&Candidates, &Solution)> {
        match &self.fitted()?.choice.solution {
            Some(solution) => Ok((self.origin()?.as_estimated(), solution)),
            None => {
                bail!(needs_unpenalised_model, verb, method = self.method)
            }
        }
    }

    /// Whether it is neither penalised nor averaged.
    pub fn is_unpenalised(&self) -> bool {
        self.estimates
            .as_ref()
            .is_some_and(|estimates| !estimates.inference.is_shrunk())
    }

    /// The plain fit, if it is one and has its rows.
    pub fn solution(&self) -> Option<&Solution> {
        self.fitted().ok()?.choice.solution.as_deref()
    }

    /// In the order of time, or of the rows. It takes a pass over them, and an exact fit has none.
    pub fn durbin_watson(&self) -> Option<f64> {
        let solution = self
            .solution()
            .filter(|solution| solution.family.is_gaussian() && !solution.is_exact)?;
        let data = Some(&self.origin.as_ref()?.as_estimated().problem.data)
            .filter(|data| !data.is_grouped())?;
        Some(crate::stats::serial::durbin_watson_of(&solution.line, data))
            .filter(|statistic| statistic.is_finite())
    }

    /// Its terms in groups that come from the same columns, as x and x^2 do, less the interactions
    /// among them. Collinearity within a group, or with such an interaction, is only a matter of
    /// coding.
    pub fn main_effects(&self) -> Vec<Vec<usize>> {
        let terms = &self.formula.terms;
        let is_interaction_of_others = |term: usize| {
            terms[term].factors.len() > 1
                && self
                    .terms
                    .iter()
                    .any(|&other| other != term && terms[term].contains(&terms[other]))
        };
        let mut groups = indexmap::IndexMap::<BTreeSet<String>, Vec<usize>>::new();
        for &term in self
            .terms
            .iter()
            .filter(|&&term| !is_interaction_of_others(term))
        {
            let roots = self
                .formula
                .inputs(&[term])
                .into_iter()
                .flat_map(|input| self.history.roots(input));
            let mut key: BTreeSet<String> = roots.collect();
            if key.len() != 1 {
                key.insert(terms[term].name.clone());
            }
            groups.entry(key).or_default().push(term);
        }
        groups.into_values().collect()
    }

    /// The law of an estimate over its standard error: the normal, if the dispersion is known.
    pub fn student(&self) -> Student {
        Student(self.estimates.as_ref().map_or(f64::NAN, Estimates::test_df))
    }

    /// Takes a pass over the rows, so it is worked out on demand. A penalty has one if that chose
    /// its λ.
    pub fn press(&self) -> Result<f64> {
        let work = || {
            Ok(match self.fitted() {
                _ if !self.family().is_gaussian() || self.absorbs() => f64::NAN,
                Ok(Fitted {
                    choice:
                        Choice {
                            solution: Some(solution),
                            ..
                        },
                    ..
                }) => solution.press(&self.origin()?.as_estimated().problem.data),
                Ok(Fitted {
                    recipe,
                    choice:
                        Choice {
                            trace: Trace::Path(path),
                            ..
                        },
                    ..
                }) if matches!(recipe.criterion(), Some(Criterion::Press)) => {
                    path.scores[path.chosen]
                }
                _ => f64::NAN,
            })
        };
        cached(&self.estimates()?.press, work).copied()
    }
}

impl Estimates {
    /// The degrees of freedom of its t and F; infinite where they are z and χ².
    pub fn test_df(&self) -> f64 {
        match self.errors {
            Errors::Clustered(counts) => counts.fewest() as f64 - 1.0,
            _ => self.summary.scale.df,
        }
    }

    fn new(candidates: &Candidates, choice: &Choice) -> Result<Estimates> {
        let problem = &candidates.problem;
        let solution = choice.solution.as_deref();
        let scales = candidates.source().scales()?;
        let line = choice.line.clone();
        let standardised =
            line.columns
                .iter()
                .zip(&line.slopes)
                .map(|(&column, slope)| match choice.family {
                    Family::Gaussian => {
                        slope * scales.lengths[column] * scales.shrink(problem.data.p())
                    }
                    _ => slope * scales.sd(column),
                });
        Ok(Estimates {
            intercept: solution
                .map_or(Some(line.intercept()), |solution| solution.intercept)
                .filter(|_| problem.data.absorbed().is_none()),
            standardised: standardised.collect(),
            aliases: solution
                .map(|solution| solution.aliases.clone())
                .unwrap_or_default(),
            family: choice.family,
            inference: if solution.is_some() {
                Inference::Wald
            } else {
                Inference::Shrunk
            },
            errors: candidates.errors,
            covariance: solution
                .map(|solution| Covariance::of(solution, &problem.data, candidates.errors))
                .transpose()?
                .flatten(),
            summary: Summary::new(problem, choice)?,
            autoregression: serial::Autoregression::of(candidates, choice)?,
            press: OnceLock::new(),
            effects: OnceLock::new(),
            line,
        })
    }
}
