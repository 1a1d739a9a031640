//! Rows, terms and what has already been worked out about them. Every method starts from a
//! `Problem`.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::data::Data;
use super::least_squares::{self, Solution};
use super::linear::Fits;
use super::moments::{Moments, Scales};
use crate::diagnostic::{Result, bail};
use crate::message::{Message, Noun, counted};

/// Columns that enter and leave a model together.
#[derive(Clone, Debug)]
pub struct Term {
    pub columns: Range<usize>,
    /// Earlier terms that must be in any model with this one.
    pub parts: Vec<usize>,
}

/// Rows and terms. Its moments, scales and full fit are worked out once, when first needed.
pub struct Problem {
    pub data: Data,
    pub terms: Arc<Vec<Term>>,
    /// Whether a user will see these numbers, rather than a summary over many such problems.
    pub is_reported: bool,
    moments: OnceLock<Moments>,
    scales: OnceLock<Scales>,
    solution: OnceLock<Arc<Solution>>,
}

/// Unlike `get_or_init`, this holds no lock while it works, so the work may use the thread pool.
pub fn cached<T>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => work().map(|value| cell.get_or_init(|| value)),
    }
}

impl Problem {
    pub fn new(data: Data, terms: Arc<Vec<Term>>, is_reported: bool) -> Self {
        Self {
            data,
            terms,
            is_reported,
            moments: OnceLock::new(),
            scales: OnceLock::new(),
            solution: OnceLock::new(),
        }
    }

    /// The same terms on other rows, or with another response.
    pub fn on(&self, data: Data) -> Problem {
        Problem::new(data, self.terms.clone(), false)
    }

    /// Whether there are more coefficients than rows.
    pub fn is_wide(&self) -> bool {
        self.data.p() + usize::from(self.data.intercept) > self.data.n
    }

    /// The centred cross-products.
    pub fn moments(&self) -> Result<&Moments> {
        cached(&self.moments, || Moments::of(&self.data))
    }

    /// The columns' means and lengths, which a wide problem gets without the cross-products.
    pub fn scales(&self) -> Result<&Scales> {
        cached(&self.scales, || {
            Ok(if self.is_wide() {
                Scales::of(&self.data)
            } else {
                self.moments()?.scales()
            })
        })
    }

    /// Least squares on every column.
    pub fn solution(&self) -> Result<&Arc<Solution>> {
        cached(&self.solution, || {
            least_squares::solve(&self.data, self.moments()?, self.is_reported).map(Arc::new)
        })
    }

    /// The full fit's SSE and residual degrees of freedom. `purpose` says what needs them.
    pub fn full_residuals(&self, purpose: Message, way_out: Message) -> Result<(f64, usize)> {
        let df = if self.is_wide() {
            0
        } else {
            self.data.n - self.solution()?.parameters()
        };
        if df == 0 {
            bail!(
                full_fit_has_no_df,
                purpose,
                columns = counted(self.data.p(), Noun::Column),
                rows = counted(self.data.n, Noun::Row),
                way_out
            );
        }
        Ok((self.solution()?.sse, df))
    }

    /// These terms' columns, in the terms' order.
    pub fn columns_of(&self, terms: &[usize]) -> Vec<usize> {
        terms
            .iter()
            .flat_map(|&term| self.terms[term].columns.clone())
            .collect()
    }

    /// The terms that own any of these columns, in order.
    pub fn terms_of(&self, columns: &[usize]) -> Vec<usize> {
        let mut terms: Vec<usize> = columns
            .iter()
            .map(|&column| {
                self.terms
                    .partition_point(|term| term.columns.end <= column)
            })
            .collect();
        terms.sort_unstable();
        terms.dedup();
        terms
    }

    /// A problem of some columns, with no terms.
    pub fn take_columns(&self, columns: &[usize]) -> Problem {
        let part = Problem::new(
            self.data.take_columns(columns),
            Arc::default(),
            self.is_reported,
        );
        if let Some(moments) = self.moments.get() {
            part.moments.get_or_init(|| moments.take_columns(columns));
        }
        part
    }

    /// A problem of some terms, in the given order.
    pub fn take_terms(&self, terms: &[usize]) -> Problem {
        let mut end = 0;
        let renumbered = terms.iter().map(|&term| {
            let Term { columns, parts } = &self.terms[term];
            end += columns.len();
            let parts = parts
                .iter()
                .filter_map(|part| terms.iter().position(|known| known == part));
            Term {
                columns: end - columns.len()..end,
                parts: parts.collect(),
            }
        });
        Problem {
            terms: Arc::new(renumbered.collect()),
            ..self.take_columns(&self.columns_of(terms))
        }
    }

    /// Least squares on some columns, given in ascending order.
    pub fn fit(&self, columns: &[usize]) -> Result<Arc<Solution>> {
        if columns.len() == self.data.p() {
            return self.solution().cloned();
        }
        let part = self.take_columns(columns);
        Ok(Arc::new(
            least_squares::solve(&part.data, part.moments()?, self.is_reported)?
                .renumbered(columns),
        ))
    }

    /// The training and the test problem when these ascending rows are held out.
    pub fn hold_out(&self, held: &[u32]) -> Result<(Problem, Problem)> {
        let mut to_skip = held.iter().peekable();
        let rest = (0..self.data.n as u32).filter(|row| to_skip.next_if_eq(&row).is_none());
        let train = self.on(self.data.take_rows(rest.collect()));
        let test = self.on(self.data.take_rows(held.to_vec()));
        if !train.is_wide() {
            let whole = self.moments()?;
            let part = cached(&test.moments, || whole.of_part(&test.data))?;
            cached(&train.moments, || whole.without(part, &train.data))?;
        }
        Ok((train, test))
    }

    /// Σ w e² for each fit, by whichever of the rows and the cross-products is less work.
    pub fn sse(&self, fits: &Fits) -> Vec<f64> {
        let moments = self
            .moments
            .get()
            .filter(|_| self.data.n > fits.columns.len());
        let is_accurate = |sse: &Vec<f64>| {
            let response = self.data.p();
            moments.is_some_and(|moments| {
                sse.iter()
                    .all(|&sse| sse > 1e-6 * moments.cross[(response, response)])
            })
        };
        moments
            .map(|moments| moments.sse(fits))
            .filter(is_accurate)
            .unwrap_or_else(|| fits.sse(&self.data))
    }
}
