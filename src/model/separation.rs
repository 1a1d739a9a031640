//! Why a fit whose columns separate has no estimates.

use super::{Candidates, Model};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::formula::Basis;
use crate::message::{listed_up_to, msg};
use crate::stats::family::{Family, Link};
use crate::stats::likelihood::firth::has_too_many_levels;
use crate::stats::likelihood::separation::{culprits, one_sided_levels};
use crate::stats::problem::cached;

/// The cause of a separation.
pub struct Separation {
    /// Terms that separate, none of which can be spared.
    pub terms: Vec<usize>,
    /// If that is one factor, its levels whose response is always 0.
    pub levels_without_events: Vec<String>,
    /// And those that have nothing but events.
    pub levels_of_events: Vec<String>,
}

impl Separation {
    fn of(candidates: &Candidates) -> Result<Separation> {
        let terms = culprits(&candidates.problem)?;
        let levels = |side| match terms[..] {
            [term] => levels_on_side(candidates, term, side).unwrap_or_default(),
            _ => Vec::new(),
        };
        Ok(Separation {
            levels_without_events: levels(-1.0),
            levels_of_events: levels(1.0),
            terms,
        })
    }
}

/// `None` unless the term is a factor.
fn levels_on_side(candidates: &Candidates, term: usize, side: f64) -> Option<Vec<String>> {
    let data = &candidates.problem.data;
    let term = &candidates.formula.terms[term];
    let ([factor], [(codes, _)]) = (&term.factors[..], data.levels_of(term.columns.start)) else {
        return None;
    };
    let Basis::Levels(names) = &candidates.formula.variables[factor.variable].basis else {
        return None;
    };
    let levels = one_sided_levels(data, codes, side).into_iter();
    levels.map(|level| names.get(level).cloned()).collect()
}

impl Model {
    /// `None` unless it only declares candidates that separate. It is worked out on demand.
    pub fn separation(&self) -> Result<Option<&Separation>> {
        let origin = self.origin.as_ref().filter(|_| self.is_separated());
        let candidates = origin.map(|origin| &origin.candidates);
        candidates
            .map(|candidates| cached(&candidates.separation, || Separation::of(candidates)))
            .transpose()
    }

    /// Whether it has no estimates because its columns separate.
    pub fn is_separated(&self) -> bool {
        let origin = self.origin.as_ref();
        self.estimates.is_none()
            && origin.is_some_and(|origin| !origin.candidates.problem.is_wide())
    }

    /// Whether adding `firth=true` to its fit would give estimates.
    pub fn suits_firth(&self) -> bool {
        let origin = self.origin.as_ref();
        self.formula.family == Family::Binomial(Link::Logit)
            && !self.formula.is_quasi
            && origin.is_some_and(|origin| !has_too_many_levels(&origin.candidates.problem.data))
            && origin.is_some_and(|origin| !origin.candidates.errors.is_robust())
    }

    /// The error for what needs the estimates that it lacks.
    pub(super) fn lack_of_estimates(&self) -> Diagnostic {
        let terms = match self.separation() {
            Ok(Some(separation)) => listed_up_to(&self.formula.term_names(&separation.terms), 8),
            Ok(None) => return error!(fit_more_columns_rows),
            Err(error) => return error,
        };
        let error = error!(fit_separates, terms);
        match self.suits_firth() {
            true => error.hint(msg!(fit_separates_firth)),
            false => error,
        }
    }
}
