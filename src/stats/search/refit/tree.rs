//! The best subsets by deviance: down from the full model by branch and bound, or up through all.
//!
//! As in `branch`, a node's i-th child drops its i-th free term and fixes those before it, and
//! dropping never lowers the deviance. A node that separates has no deviance to bound with. But
//! some few of its terms are to blame, so only the children that drop one of those are needed.

use std::cell::RefCell;

use super::expansion::Prospect;
use super::fitter::{Fit, Fitter, Outcome};
use super::moves::Refits;
use crate::diagnostic::Result;
use crate::stats::search::leaders::Leaders;
use crate::stats::search::state::{State, toggled};
use crate::stats::search::subsets::Subset;
use crate::stats::search::{enumerate, forecast};

/// Each probe of the forecast fits a model of every size, so there are few.
const PROBES: u64 = 2;

/// What all the nodes of a search share.
pub struct Tree<'a> {
    start: &'a State<'a>,
    start_fit: Fit,
    fitter: Fitter<'a>,
    leaders: &'a Leaders,
    /// How far the candidates' rank is under their number of columns.
    deficiency: usize,
    /// Sets of terms that separate, none of which can be spared.
    culprits: RefCell<Vec<Vec<usize>>>,
}

/// A model that is yet to be fitted, and the subsets that drop some of its free terms.
pub struct Node {
    terms: Vec<usize>,
    free: Vec<usize>,
    prospect: Prospect,
}

impl<'a> Tree<'a> {
    pub fn new(
        start: &'a State<'a>,
        refits: &Refits<'a>,
        leaders: &'a Leaders,
        deficiency: usize,
    ) -> Self {
        Tree {
            start,
            start_fit: refits.fit_of(&start.members()).clone(),
            fitter: refits.fitter,
            leaders,
            deficiency,
            culprits: RefCell::default(),
        }
    }

    /// The sets of terms that were found to separate when they join the kept ones.
    pub fn into_culprits(self) -> Vec<Vec<usize>> {
        let mut culprits = self.culprits.into_inner();
        for terms in &mut culprits {
            terms.retain(|&term| !self.start.is_in[term]);
        }
        culprits.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        culprits
    }

    /// The full model, with every term free that isn't kept.
    pub fn root(&self) -> Node {
        let terms = Vec::from_iter(0..self.start.terms.len());
        Node {
            free: terms
                .iter()
                .copied()
                .filter(|&term| !self.start.is_in[term])
                .collect(),
            prospect: self.guess(&terms),
            terms,
        }
    }

    /// The arithmetic of `explore`, roughly.
    pub fn work(&self) -> Result<f64> {
        let expand = |node: &Node| {
            let work = self.fitter.work(node.prospect.line.columns.len());
            Ok((work, self.children(node)?))
        };
        forecast::work(&self.root(), PROBES, |node| node.free.len(), expand)
    }

    /// The arithmetic of `enumerate` up to a size, roughly.
    pub fn plain_work(&self, largest: usize) -> f64 {
        let counts = enumerate::counts(self.start, largest)
            .into_iter()
            .enumerate();
        let work = |size: usize| match size < largest {
            true => self.fitter.work(size) + self.start.work(),
            false => self.fitter.work_of_prospect(size),
        };
        counts.map(|(size, count)| count * work(size)).sum()
    }

    /// Records every subset under a node that can lead.
    pub fn explore(&self, node: &Node) -> Result<()> {
        // The cheap drops come first: they lead to good subsets, and so to tight bounds.
        self.children(node)?
            .iter()
            .rev()
            .try_for_each(|child| self.explore(child))
    }

    /// Records every subset that can lead, with no need of the full fit.
    pub fn enumerate(&self) -> Result<()> {
        self.extend(self.start, &self.start_fit, 0)
    }

    /// The subsets that add terms from `first` on to a fitted model.
    fn extend(&self, state: &State, fit: &Fit, first: usize) -> Result<()> {
        let largest = self.leaders.largest();
        let unexplained = state.projection.unexplained();
        let additions =
            (first..state.terms.len()).filter_map(|term| state.addition(term, unexplained));
        let moves = Vec::from_iter(additions.filter(|next| state.size() + next.df <= largest));
        let models = Vec::from_iter(moves.iter().map(|next| state.basis_after(next)));
        let members = state.members();
        for (next, prospect) in moves.iter().zip(self.fitter.prospects(fit, &models, false)) {
            let size = state.size() + next.df;
            let goes_on = size < largest && next.term + 1 < state.terms.len();
            let limit = if goes_on {
                f64::INFINITY
            } else {
                self.leaders.limit(size)
            };
            let terms = toggled(&members, next.term);
            let Outcome::Fitted(fit) = self.fit(&terms, &prospect, limit)? else {
                continue;
            };
            self.leaders.record(Subset {
                terms,
                size,
                deviance: fit.deviance,
            });
            if goes_on {
                let mut larger = state.clone();
                larger.toggle(next.term);
                self.extend(&larger, &fit, next.term + 1)?;
            }
        }
        crate::watch::check()
    }

    /// Fits and records a node, and gives those of its children under which a subset can lead.
    fn children(&self, node: &Node) -> Result<Vec<Node>> {
        let Node {
            terms,
            free,
            prospect,
        } = node;
        let mut drops: Vec<(usize, Prospect)>;
        match self.fit(terms, prospect, self.reach(node))? {
            Outcome::Beaten => return Ok(Vec::new()),
            Outcome::Fitted(fit) => {
                self.record(terms, &fit);
                let model = |&term: &usize| self.basis(&self.without(terms, term));
                let models = Vec::from_iter(free.iter().map(model));
                let prospects = self.fitter.prospects(&fit, &models, true);
                drops = free.iter().copied().zip(prospects).collect();
                drops.sort_by(|(_, a), (_, b)| b.estimate.total_cmp(&a.estimate));
            }
            Outcome::Separates => {
                let blamed = self.known_culprits(terms).unwrap_or_default();
                let drop = |&term: &usize| (term, self.guess(&self.without(terms, term)));
                drops = blamed
                    .iter()
                    .filter(|term| free.contains(term))
                    .map(drop)
                    .collect();
            }
        }
        let mut children = Vec::new();
        let mut later = free.clone();
        for (term, prospect) in drops {
            let rest = self.without(terms, term);
            let is_left = |term: &usize| rest.binary_search(term).is_ok();
            let keeps_fixed = terms
                .iter()
                .all(|term| is_left(term) || later.contains(term));
            later.retain(|&other| other != term);
            let child = Node {
                free: later.iter().copied().filter(is_left).collect(),
                terms: rest,
                prospect,
            };
            if keeps_fixed && child.prospect.floor <= self.reach(&child) {
                children.push(child);
            }
        }
        Ok(children)
    }

    /// The largest deviance that a subset under a node may have and still lead.
    fn reach(&self, node: &Node) -> f64 {
        let width = |terms: &[usize]| -> usize {
            terms
                .iter()
                .map(|&term| self.start.terms[term].columns.len())
                .sum()
        };
        let least = (width(&node.terms) - width(&node.free)).saturating_sub(self.deficiency);
        let limits =
            (least..=node.prospect.line.columns.len()).map(|size| self.leaders.limit(size));
        limits.fold(f64::NEG_INFINITY, f64::max)
    }

    /// A subset competes only if each of its terms adds something to those before.
    fn record(&self, terms: &[usize], fit: &Fit) {
        if self.deficiency > 0 && self.start.with_each(terms).is_none() {
            return;
        }
        self.leaders.record(Subset {
            terms: terms.to_vec(),
            size: fit.line.columns.len(),
            deviance: fit.deviance,
        });
    }

    /// As `Fitter::fit`. If the model separates, `known_culprits` then says why.
    fn fit(&self, terms: &[usize], prospect: &Prospect, limit: f64) -> Result<Outcome> {
        if prospect.floor == f64::NEG_INFINITY && self.known_culprits(terms).is_some() {
            return Ok(Outcome::Separates);
        }
        let outcome = self.fitter.fit(prospect, limit)?;
        if matches!(outcome, Outcome::Separates) {
            let mut blamed = terms.to_vec();
            for &term in terms.iter().rev().filter(|&&term| !self.start.is_in[term]) {
                let fewer = self.without(&blamed, term);
                // Any floor at all shows that they don't separate.
                if let Outcome::Separates = self.fitter.fit(&self.guess(&fewer), f64::MIN)? {
                    blamed = fewer;
                }
            }
            self.culprits.borrow_mut().push(blamed);
        }
        Ok(outcome)
    }

    fn known_culprits(&self, terms: &[usize]) -> Option<Vec<usize>> {
        let are_in = |set: &&Vec<usize>| set.iter().all(|term| terms.binary_search(term).is_ok());
        self.culprits.borrow().iter().find(are_in).cloned()
    }

    fn guess(&self, terms: &[usize]) -> Prospect {
        self.fitter.guess(&self.start_fit, self.basis(terms))
    }

    /// Less a term, and the interactions that need it.
    fn without(&self, terms: &[usize], dropped: usize) -> Vec<usize> {
        let mut rest: Vec<usize> = Vec::with_capacity(terms.len());
        for &term in terms.iter().filter(|&&term| term != dropped) {
            if self.start.terms[term]
                .parts
                .iter()
                .all(|part| rest.contains(part))
            {
                rest.push(term);
            }
        }
        rest
    }

    /// The columns of some terms that aren't aliased.
    fn basis(&self, terms: &[usize]) -> Vec<usize> {
        if self.deficiency == 0 {
            return terms
                .iter()
                .flat_map(|&term| self.start.terms[term].columns.clone())
                .collect();
        }
        let mut state = self.start.clone();
        terms
            .iter()
            .filter(|&&term| !self.start.is_in[term])
            .for_each(|&term| state.toggle(term));
        state.basis()
    }
}
