//! A formula in three stages: `terms` is the algebra of symbols, `bind` ties them to a table's
//! levels and bases, and `design` makes the columns, for those rows or for any others. A model
//! keeps the bound form.

mod absorbed;
mod bind;
mod clock;
mod coding;
mod design;
mod dot;
mod holes;
mod inverse;
mod keys;
mod outcome;
mod rows;
mod series;
mod spline;
mod terms;
mod variable;

use std::ops::Range;

pub use bind::{Bound, bind};
pub use clock::{Clock, Unit};
pub use design::{NewRows, Unseen};
pub use holes::resolve_holes;
pub use inverse::Inverse;
pub use keys::Keys;
pub use outcome::Request;

use crate::message::{grouped, msg};
use crate::stats::family::Family;
use crate::stats::problem;
use crate::syntax::{Frozen, number_text};

pub const INTERCEPT: &str = "(Intercept)";

/// A bound formula: all that is needed to make the design for any rows.
#[derive(Clone, Debug)]
pub struct Formula {
    pub response: Named,
    /// The two levels of a text response, the event second.
    pub classes: Option<[String; 2]>,
    /// As it was asked for, so with no θ.
    pub family: Family,
    /// Whether the dispersion is estimated, though the family would fix it.
    pub is_quasi: bool,
    pub weights: Option<Named>,
    pub trials: Option<Named>,
    pub offsets: Vec<Named>,
    pub keys: Keys,
    pub intercept: bool,
    pub variables: Vec<Variable>,
    pub terms: Vec<Term>,
    /// The design's columns, term after term, without the intercept.
    pub columns: Vec<String>,
}

/// The response, the weights, the trials or an offset.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub source: Frozen,
}

/// One symbol of the right side, and how its values become columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub source: Frozen,
    pub basis: Basis,
}

/// How a variable's values become columns.
#[derive(Clone, Debug, PartialEq)]

pub enum Basis {
    /// A plain number is its powers from 1 to 1.
    Powers { from: usize, to: usize },
    /// The three-term recurrence of R's `poly`, on x less `shift`. `norms` starts with the
    /// constant's.
    Orthogonal {
        shift: f64,
        centres: Vec<f64>,
        norms: Vec<f64>,
    },
    /// A natural cubic spline. The knots rise, and beyond the outer two it is straight.
    Spline { knots: Vec<f64> },
    /// The first is the reference.
    Levels(Vec<String>),
}

/// A product of variables, and its columns in the design.
#[derive(Clone, Debug)]
pub struct Term {
    pub name: String,
    pub factors: Vec<Factor>,
    pub columns: Range<usize>,
}

/// A variable's part in a term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub variable: usize,
    /// Whether the reference level has a column too.
    pub all_levels: bool,
}

/// What `a:b` and `b:a` have in common.
pub fn identity(name: &str) -> String {
    let mut parts = Vec::from_iter(name.split(':'));
    parts.sort_unstable();
    parts.join(":")
}

/// The position of a term's or a column's name among others. `b:a` finds `a:b`.
pub fn position_of<'a>(
    name: &str,
    mut names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    names.clone().position(|known| known == name).or_else(|| {
        names.position(|known| known.len() == name.len() && identity(known) == identity(name))
    })
}

impl Term {
    fn variables(&self) -> Vec<usize> {
        self.factors.iter().map(|factor| factor.variable).collect()
    }

    /// Whether `self` has every variable of `other`.
    pub fn contains(&self, other: &Term) -> bool {
        other.factors.iter().all(|wanted| {
            self.factors
                .iter()
                .any(|factor| factor.variable == wanted.variable)
        })
    }
}

impl Formula {
    /// The number of columns that a factor has.
    pub fn width(&self, factor: Factor) -> usize {
        match &self.variables[factor.variable].basis {
            Basis::Powers { from, to } => (to + 1).saturating_sub(*from),
            Basis::Orthogonal { centres, .. } => centres.len(),
            Basis::Spline { knots } => knots.len().saturating_sub(1),
            Basis::Levels(levels) => levels.len().saturating_sub(usize::from(!factor.all_levels)),
        }
    }

    /// The terms as the methods see them, and the name of the first part that an interaction lacks.
    pub fn hierarchy(&self) -> (Vec<problem::Term>, Option<(String, String)>) {
        let key = |mut variables: Vec<usize>| {
            variables.sort_unstable();
            variables
        };
        let is_flat = self.terms.iter().all(|term| term.factors.len() == 1);
        let positions: std::collections::HashMap<Vec<usize>, usize> = self
            .terms
            .iter()
            .filter(|_| !is_flat)
            .map(|term| key(term.variables()))
            .zip(0..)
            .collect();
        let mut lacking = None;
        let mut with_parts = |term: &Term| {
            let mut parts = Vec::new();
            for left_out in (0..term.factors.len()).filter(|_| term.factors.len() > 1) {
                let mut part = term.variables();
                part.remove(left_out);
                let name = || {
                    part.iter()
                        .map(|&variable| self.variables[variable].name.as_str())
                        .collect::<Vec<_>>()
                        .join(":")
                };
                match positions.get(&key(part.clone())) {
                    Some(&position) => parts.push(position),
                    None => drop(lacking.get_or_insert_with(|| (term.name.clone(), name()))),
                }
            }
            problem::Term {
                columns: term.columns.clone(),
                parts,
            }
        };
        (self.terms.iter().map(&mut with_parts).collect(), lacking)
    }

    pub fn term_names(&self, terms: &[usize]) -> Vec<&str> {
        terms
            .iter()
            .map(|&term| self.terms[term].name.as_str())
            .collect()
    }

    /// The table columns that some terms read, each once.
    pub fn inputs(&self, terms: &[usize]) -> Vec<&str> {
        let factors = terms.iter().flat_map(|&term| &self.terms[term].factors);
        factors
            .flat_map(|factor| self.variables[factor.variable].source.columns())
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }

    /// The table columns that the response, the weights, the trials, the offsets and the keys read.
    pub fn other_inputs(&self) -> Vec<&str> {
        self.weights
            .iter()
            .chain([&self.response])
            .chain(&self.trials)
            .chain(&self.offsets)
            .chain(self.keys.iter())
            .flat_map(|named| named.source.columns())
            .collect()
    }

    /// The table columns that the offsets read.
    pub fn offset_inputs(&self) -> impl Iterator<Item = &str> {
        self.offsets
            .iter()
            .flat_map(|offset| offset.source.columns())
    }

    /// What a binomial model's mean is: `P(type = Yes)`, or `P(low)`.
    pub fn probability(&self) -> String {
        match &self.classes {
            Some([_, event]) => format!("P({} = {event})", self.response.name),
            None => format!("P({})", self.response.name),
        }
    }

    /// Whether the intercept is among the coefficients. Absorbed effects hold it.
    pub fn shows_intercept(&self) -> bool {
        self.intercept && self.keys.effects.is_empty()
    }

    pub fn all_terms(&self) -> Vec<usize> {
        (0..self.terms.len()).collect()
    }

    /// The inputs of some terms that are text such as `01`, which a file's reader could take for
    /// numbers.
    pub fn codes(&self, terms: &[usize]) -> Vec<String> {
        let is_coded = |levels: &[String]| {
            let as_number = |level: &String| level.parse().ok().map(number_text);
            levels.iter().any(|level| as_number(level).is_some())
                && !levels
                    .iter()
                    .all(|level| as_number(level).as_ref() == Some(level))
        };
        let factors = terms.iter().flat_map(|&term| &self.terms[term].factors);
        let code = |factor: &Factor| match &self.variables[factor.variable] {
            Variable {
                source: Frozen::Column(name),
                basis: Basis::Levels(levels),
                ..
            } if is_coded(levels) => Some(name.clone()),
            _ => None,
        };
        factors.filter_map(code).collect()
    }

    /// `y ~ a + b`, for some of the terms; cut short if they are many.
    pub fn text(&self, terms: &[usize]) -> String {
        const MOST: usize = 15;
        let shown = if terms.len() > MOST {
            &terms[..5]
        } else {
            terms
        };
        let mut parts: Vec<String> = self
            .term_names(shown)
            .into_iter()
            .map(String::from)
            .collect();
        if !self.intercept || parts.is_empty() {
            parts.insert(0, u8::from(self.intercept).to_string());
        }
        if terms.len() > MOST {
            parts.push(msg!(terms_cut_short, count = grouped(terms.len())).to_string());
        }
        parts.extend(
            self.offsets
                .iter()
                .map(|offset| format!("offset({})", offset.name)),
        );
        format!("{} ~ {}", self.response.name, parts.join(" + "))
    }
}
