//! A model as a set of terms, and the moves that hierarchy allows from it.

use crate::diagnostic::Result;
use crate::linalg::parallel;
use crate::stats::problem::{Problem, Term};
use crate::stats::projection::Projection;

/// Where a search stands.
#[derive(Clone)]
pub struct State<'a> {
    pub terms: &'a [Term],
    pub projection: Projection<'a>,
    pub is_in: Vec<bool>,
    /// For each term, how many things hold it in the model: `keep`, and interactions that it is
    /// part of.
    holds: Vec<u32>,
}

/// Adding or removing a term, and what that would do.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub term: usize,
    pub adds: bool,
    /// The change in rank.
    pub df: usize,
    /// The one that it leads to. A state gives least squares', which `Gauge::measure` corrects.
    pub deviance: f64,
}

/// Ascending terms, with this one added if it is out and removed if it is in.
pub fn toggled(terms: &[usize], term: usize) -> Vec<usize> {
    let mut terms = terms.to_vec();
    match terms.binary_search(&term) {
        Ok(at) => drop(terms.remove(at)),
        Err(at) => terms.insert(at, term),
    }
    terms
}

impl<'a> State<'a> {
    /// The model of the kept terms.
    pub fn new(problem: &'a Problem, keep: &[usize]) -> Result<Self> {
        let count = problem.terms.len();
        let mut state = Self {
            terms: &problem.terms,
            projection: Projection::new(problem)?,
            is_in: vec![false; count],
            holds: vec![0; count],
        };
        for &term in keep {
            state.toggle(term);
            state.holds[term] += 1;
        }
        Ok(state)
    }

    /// The number of independent columns.
    pub fn size(&self) -> usize {
        self.projection.rank()
    }

    /// The terms that are in, ascending.
    pub fn members(&self) -> Vec<usize> {
        (0..self.terms.len())
            .filter(|&term| self.is_in[term])
            .collect()
    }

    /// The model's columns that aren't aliased, ascending.
    pub fn basis(&self) -> Vec<usize> {
        let mut basis = self.projection.basis().to_vec();
        basis.sort_unstable();
        basis
    }

    /// What `basis` would be after a move.
    pub fn basis_after(&self, next: &Move) -> Vec<usize> {
        let columns = self.terms[next.term].columns.clone();
        let mut basis = self.projection.basis().to_vec();
        match next.adds {
            true => basis.extend(columns),
            false => basis.retain(|column| !columns.contains(column)),
        }
        if basis.len().abs_diff(self.size()) != next.df {
            let mut after = self.clone();
            after.toggle(next.term);
            return after.basis();
        }
        basis.sort_unstable();
        basis
    }

    /// The arithmetic of copying it and making a move, roughly.
    pub fn work(&self) -> f64 {
        (self.projection.response() * self.projection.tail(0).len()) as f64
    }

    /// With these terms too, offered in order. `None` if any is refused.
    pub fn with_each(&self, terms: &[usize]) -> Option<Self> {
        let mut state = self.clone();
        let are_taken = terms
            .iter()
            .all(|&term| self.is_in[term] || state.offer(term));
        are_taken.then_some(state)
    }

    /// Adds the term if it is out, and removes it if it is in.
    pub fn toggle(&mut self, term: usize) {
        let Term { columns, parts } = &self.terms[term];
        self.is_in[term] ^= true;
        if self.is_in[term] {
            self.projection.add(columns.clone());
            parts.iter().for_each(|&part| self.holds[part] += 1);
        } else {
            self.projection.remove(columns.clone());
            parts.iter().for_each(|&part| self.holds[part] -= 1);
        }
    }

    /// `None` if the term is in already, lacks a part or is aliased with the model.
    pub fn addition(&self, term: usize, unexplained: f64) -> Option<Move> {
        let Term { columns, parts } = &self.terms[term];
        let is_allowed = !self.is_in[term] && parts.iter().all(|&part| self.is_in[part]);
        let effect =
            is_allowed.then(|| self.projection.try_adding(columns.clone(), unexplained))?;
        (effect.df > 0).then_some(Move {
            term,
            adds: true,
            df: effect.df,
            deviance: effect.sse,
        })
    }

    /// Adds the term unless `addition` refuses it.
    pub fn offer(&mut self, term: usize) -> bool {
        let is_taken = self.addition(term, self.projection.unexplained()).is_some();
        if is_taken {
            self.toggle(term);
        }
        is_taken
    }

    /// Offers each term in order, which makes the full model.
    pub fn offer_all(&mut self) -> Result<()> {
        for term in 0..self.terms.len() {
            crate::watch::check()?;
            self.offer(term);
        }
        Ok(())
    }

    /// The additions that stay within `largest` columns.
    pub fn additions(&self, largest: usize) -> Vec<Move> {
        let unexplained = self.projection.unexplained();
        let length = self.projection.tail(0).len();
        let moves = parallel::map(self.terms.len(), 2 * length, |term| {
            self.addition(term, unexplained)
        });
        moves
            .into_iter()
            .flatten()
            .filter(|next| self.size() + next.df <= largest)
            .collect()
    }

    /// The removals of the terms that nothing holds in.
    pub fn removals(&self) -> Vec<Move> {
        let free = (0..self.terms.len()).filter(|&term| self.is_in[term] && self.holds[term] == 0);
        let effect = self.projection.try_removing();
        let mut moves = Vec::with_capacity(self.size());
        free.for_each(|term| {
            let effect = effect(self.terms[term].columns.clone());
            moves.push(Move {
                term,
                adds: false,
                df: effect.df,
                deviance: effect.sse,
            })
        });
        moves
    }
}
