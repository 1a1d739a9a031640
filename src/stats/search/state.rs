//! A model as a set of terms, and the moves that hierarchy allows from it.

use std::ops::Range;
use std::sync::Arc;

use super::sides::{OtherSide, Sides};
use crate::diagnostic::Result;
use crate::linalg::parallel;
use crate::stats::linear::Linear;
use crate::stats::long_design::check_dense_levels;
use crate::stats::problem::{Problem, Term};
use crate::stats::projection::{Effect, Projection};

/// Where a search stands.
#[derive(Clone)]
pub struct State<'a> {
    pub terms: &'a [Term],
    /// With a long factor, that of the side that the model is on.
    pub projection: Projection<'a>,
    other_side: Option<Box<OtherSide<'a>>>,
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
        let (projection, other_side) = match Sides::of(problem)? {
            None => {
                check_dense_levels(&problem.data)?;
                (Projection::new(problem)?, None)
            }
            Some(sides) => {
                let with = OtherSide {
                    projection: Projection::new(&sides.with)?.into_owned(),
                    factor: Arc::new(sides.factor),
                };
                (
                    Projection::new(&sides.without)?.into_owned(),
                    Some(Box::new(with)),
                )
            }
        };
        let mut state = Self {
            terms: &problem.terms,
            projection,
            other_side,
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
        let side = self.other_side.as_ref();
        let with_factor = side.filter(|side| self.is_in[side.factor.term]);
        self.projection.rank() + with_factor.map_or(0, |side| side.factor.df)
    }

    /// The columns of the long factor, if one is kept out of the projection.
    pub fn long_factor(&self) -> Option<Range<usize>> {
        let side = self.other_side.as_ref()?;
        Some(self.terms[side.factor.term].columns.clone())
    }

    /// The SSE of every exact fit.
    pub fn exact_sse(&self) -> f64 {
        self.floored(self.projection.sse_of(0.0))
    }

    pub fn sse(&self) -> f64 {
        self.floored(self.projection.sse())
    }

    #[inline]
    fn floored(&self, sse: f64) -> f64 {
        (self.other_side.as_ref()).map_or(sse, |side| sse.max(side.factor.exact_sse))
    }

    /// The model's least-squares fit.
    pub fn line(&self) -> Linear {
        let line = self.projection.line();
        match &self.other_side {
            Some(side) => side.factor.line(line, self.is_in[side.factor.term]),
            None => line,
        }
    }

    /// A term's columns in the projection. The long factor has none.
    #[inline]
    fn places(&self, term: usize) -> Option<Range<usize>> {
        let columns = &self.terms[term].columns;
        match &self.other_side {
            Some(side) => (term != side.factor.term).then(|| side.factor.places(columns)),
            None => Some(columns.clone()),
        }
    }

    /// What moving the long factor would do.
    fn crossing(&self) -> Effect {
        let side = self
            .other_side
            .as_ref()
            .expect("a term with no places is its factor");
        // The factor takes over from the dense columns that it explains.
        let aliased = side.projection.rank().abs_diff(self.projection.rank());
        Effect {
            df: side.factor.df.saturating_sub(aliased),
            sse: side.projection.sse(),
        }
    }

    /// The terms that are in, ascending.
    pub fn members(&self) -> Vec<usize> {
        (0..self.terms.len())
            .filter(|&term| self.is_in[term])
            .collect()
    }

    /// The model's columns that aren't aliased, ascending. A long factor stays whole.
    pub fn basis(&self) -> Vec<usize> {
        let mut basis = self.projection.basis().to_vec();
        if let Some(side) = &self.other_side {
            basis = side.factor.columns(&basis, self.is_in[side.factor.term]);
        }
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
        if self.other_side.is_some() || basis.len().abs_diff(self.size()) != next.df {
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
        let parts = &self.terms[term].parts;
        self.is_in[term] ^= true;
        let adds = self.is_in[term];
        if adds {
            parts.iter().for_each(|&part| self.holds[part] += 1);
        } else {
            parts.iter().for_each(|&part| self.holds[part] -= 1);
        }
        let places = self.places(term);
        let other = self.other_side.as_mut().map(|side| &mut side.projection);
        match (places, other) {
            (None, Some(other)) => std::mem::swap(&mut self.projection, other),
            (None, None) => {}
            (Some(places), other) => {
                for projection in std::iter::once(&mut self.projection).chain(other) {
                    match adds {
                        true => projection.add(places.clone()),
                        false => projection.remove(places.clone()),
                    }
                }
            }
        }
    }

    /// `None` if the term is in already, lacks a part or is aliased with the model.
    pub fn addition(&self, term: usize, unexplained: f64) -> Option<Move> {
        let parts = &self.terms[term].parts;
        let is_allowed = !self.is_in[term] && parts.iter().all(|&part| self.is_in[part]);
        let effect = is_allowed.then(|| match self.places(term) {
            Some(places) => self.projection.try_adding(places, unexplained),
            None => self.crossing(),
        })?;
        (effect.df > 0).then_some(Move {
            term,
            adds: true,
            df: effect.df,
            deviance: self.floored(effect.sse),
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
            let effect = self.places(term).map_or_else(|| self.crossing(), &effect);
            moves.push(Move {
                term,
                adds: false,
                df: effect.df,
                deviance: self.floored(effect.sse),
            })
        });
        moves
    }
}
