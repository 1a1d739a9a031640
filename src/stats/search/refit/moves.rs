//! The deviances after a step's moves, with a fit for only those that could be the best.

use std::collections::{BTreeMap, HashMap};

use super::fitter::{Fit, Fitter, Outcome};
use crate::diagnostic::{Result, bail};
use crate::stats::problem::Problem;
use crate::stats::search::leaders::SLACK;
use crate::stats::search::state::{Move, State, toggled};
use crate::stats::significance::Scale;

/// The fits that a search by steps has made.
pub struct Refits<'a> {
    pub(in crate::stats::search) fitter: Fitter<'a>,
    /// By their terms.
    fits: HashMap<Vec<usize>, Fit>,
    /// For a term, the last model that separated when it entered. So would any larger one.
    separating: BTreeMap<usize, Vec<usize>>,
}

impl<'a> Refits<'a> {
    /// Fits the model of the kept terms.
    pub fn new(problem: &'a Problem, start: &State) -> Result<Self> {
        let fitter = Fitter::new(problem, start.long_factor())?;
        let fit = match fitter.fit_afresh(&start.basis())? {
            Outcome::Fitted(fit) => fit,
            _ if start.size() == 0 => bail!(columns_separate),
            _ => bail!(kept_terms_separate),
        };
        Ok(Refits {
            fitter,
            fits: HashMap::from([(start.members(), fit)]),
            separating: BTreeMap::new(),
        })
    }

    /// Of the first model, or of one that `measure` or `fill` has given.
    pub(in crate::stats::search) fn fit_of(&self, terms: &[usize]) -> &Fit {
        &self.fits[terms]
    }

    /// The dispersion of the larger of the models before and after a move.
    pub fn scale(&self, state: &State, next: &Move) -> Scale {
        let larger = match next.adds {
            true => toggled(&state.members(), next.term),
            false => state.members(),
        };
        self.fitter.scale(self.fit_of(&larger))
    }

    /// As `Gauge::separated`.
    pub fn separated(&self) -> Vec<usize> {
        self.separating.keys().copied().collect()
    }

    /// As `Gauge::measure`. The moves all add, or all remove.
    pub fn measure(
        &mut self,
        state: &State,
        mut moves: Vec<Move>,
        only_least: bool,
    ) -> Result<Vec<Move>> {
        let members = state.members();
        moves.retain(|next| {
            let known = self.separating.get(&next.term).filter(|_| next.adds);
            !known.is_some_and(|others| others.iter().all(|&other| state.is_in[other]))
        });
        let models = Vec::from_iter(moves.iter().map(|next| state.basis_after(next)));
        let are_nested = moves.iter().all(|next| !next.adds);
        let prospects = self
            .fitter
            .prospects(self.fit_of(&members), &models, are_nested);
        let mut queue = Vec::from_iter(moves.into_iter().zip(prospects));
        queue.sort_by(|(_, a), (_, b)| a.estimate.total_cmp(&b.estimate));

        let mut least_by_df = BTreeMap::new();
        let mut measured = Vec::new();
        for (next, prospect) in queue {
            let least = least_by_df.entry(next.df).or_insert(f64::INFINITY);
            let terms = toggled(&members, next.term);
            let outcome = match self.fits.get(&terms) {
                Some(fit) => Outcome::Fitted(fit.clone()),
                None => self.fitter.fit(&prospect, *least * SLACK)?,
            };
            match outcome {
                Outcome::Fitted(fit) => {
                    if only_least {
                        *least = fit.deviance.min(*least);
                    }
                    measured.push(Move {
                        deviance: fit.deviance,
                        ..next
                    });
                    self.fits.insert(terms, fit);
                }
                Outcome::Separates => drop(self.separating.insert(next.term, members.clone())),
                Outcome::Beaten => {}
            }
        }
        measured.sort_by_key(|next| next.term);
        Ok(measured)
    }

    /// As `Gauge::fill`.
    pub fn fill(&mut self, state: &mut State) -> Result<()> {
        let mut full = state.clone();
        full.offer_all()?;
        if let Outcome::Fitted(fit) = self.fitter.fit_afresh(&full.basis())? {
            self.fits.insert(full.members(), fit);
            state.offer_all()?;
            return Ok(());
        }
        for term in 0..state.terms.len() {
            let offer = Vec::from_iter(state.addition(term, state.projection.unexplained()));
            if !self.measure(state, offer, false)?.is_empty() {
                state.toggle(term);
            }
        }
        Ok(())
    }
}
