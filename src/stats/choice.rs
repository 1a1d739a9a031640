//! What every method of selection is given, and what it gives back.

use std::sync::Arc;

use super::family::Family;
use super::least_squares::Solution;
use super::linear::Linear;
use super::problem::Problem;
use crate::diagnostic::Result;

/// What the user asks of a selection's result. Sizes count columns.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// Terms that are forced in, with their parts, ascending.
    pub keep: Vec<usize>,
    pub most: Option<usize>,
    pub size: Option<usize>,
}

impl Bounds {
    /// The most columns that a model may have.
    pub fn largest(&self) -> usize {
        self.size.or(self.most).unwrap_or(usize::MAX)
    }

    /// Whether a model of this size may be the result.
    pub fn allows(&self, size: usize) -> bool {
        self.size
            .map_or(size <= self.largest(), |wanted| size == wanted)
    }
}

/// A chosen model, with its method's record `T` of how it was reached.
pub struct Choice<T> {
    pub terms: Vec<usize>,
    pub line: Linear,
    /// For least squares, SSE.
    pub deviance: f64,
    /// With θ, if it has one.
    pub family: Family,
    /// k: the number of coefficients, or the effective number.
    pub parameters: f64,
    /// Where the estimates are neither penalised nor averaged.
    pub solution: Option<Arc<Solution>>,
    pub trace: T,
}

impl<T> Choice<T> {
    /// The plain fit on some terms, given in ascending order.
    pub fn fit(problem: &Problem, terms: Vec<usize>, trace: T) -> Result<Self> {
        let solution = problem.fit(&problem.columns_of(&terms))?;
        Ok(Choice::of(solution, terms, trace))
    }

    /// From the fit on these terms.
    pub fn of(solution: Arc<Solution>, terms: Vec<usize>, trace: T) -> Self {
        Choice {
            terms,
            line: solution.line.clone(),
            deviance: solution.deviance,
            family: solution.family,
            parameters: solution.parameters() as f64,
            solution: Some(solution),
            trace,
        }
    }

    /// The same model, with its record changed.
    pub fn map_trace<U>(self, change: impl FnOnce(T) -> U) -> Choice<U> {
        Choice {
            terms: self.terms,
            line: self.line,
            deviance: self.deviance,
            family: self.family,
            parameters: self.parameters,
            solution: self.solution,
            trace: change(self.trace),
        }
    }
}
