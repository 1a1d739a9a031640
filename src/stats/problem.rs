//! Rows, terms and what has already been worked out about them. Every method starts from a
//! `Problem`.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::data::Data;
use super::family::Family;
use super::least_squares::{self, Solution};
use super::likelihood;
use super::linear::Fits;
use super::moments::{Moments, Scales};
use crate::diagnostic::{Result, bail, error};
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
    least_squares: OnceLock<Arc<Solution>>,
    full_fit: OnceLock<Option<Arc<Solution>>>,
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
            least_squares: OnceLock::new(),
            full_fit: OnceLock::new(),
        }
    }

    /// The same terms on other rows, or with another response.
    pub fn on(&self, data: Data) -> Problem {
        Problem::new(data, self.terms.clone(), false)
    }

    /// Whether there are more coefficients than rows.
    pub fn is_wide(&self) -> bool {
        self.data.p() + usize::from(self.data.intercept) > self.data.residual_df(0)
    }

    /// The columns of a long factor, whose fits and scales need no cross-products.
    fn long_indicators(&self) -> Option<Range<usize>> {
        least_squares::long::indicators(&self.data)
    }

    /// Least squares on every column.
    fn solve(&self) -> Result<Solution> {
        match self.long_indicators() {
            Some(indicators) => least_squares::long::solve(&self.data, self.scales()?, indicators),
            None => least_squares::solve(&self.data, self.moments()?, self.is_reported),
        }
    }

    /// The centred cross-products.
    pub fn moments(&self) -> Result<&Moments> {
        cached(&self.moments, || Moments::of(&self.data))
    }

    /// The columns' means and lengths, which a wide problem gets without the cross-products.
    pub fn scales(&self) -> Result<&Scales> {
        cached(&self.scales, || {
            Ok(if self.is_wide() || self.long_indicators().is_some() {
                Scales::of(&self.data)
            } else {
                self.moments()?.scales()
            })
        })
    }

    /// Least squares on every column, whatever the family. It knows the design's rank and aliases.
    pub fn least_squares(&self) -> Result<&Arc<Solution>> {
        cached(&self.least_squares, || self.solve().map(Arc::new))
    }

    /// The family's fit on every column. `None` if they separate.
    pub fn full_fit(&self) -> Result<Option<&Arc<Solution>>> {
        let design = self.least_squares()?;
        if self.data.family.is_gaussian() {
            return Ok(Some(design));
        }
        let fit = || Ok(likelihood::solve(&self.data, design)?.map(Arc::new));
        Ok(cached(&self.full_fit, fit)?.as_ref())
    }

    /// The family with θ held at the full fit's; where there is none, at the intercept's alone.
    pub fn settled_family(&self) -> Result<Family> {
        if self.data.family != Family::NegativeBinomial(None) {
            return Ok(self.data.family);
        }
        let has_room = self.data.p() + 1 < self.data.n;
        match has_room.then(|| self.full_fit()).transpose()?.flatten() {
            Some(full) => Ok(full.family),
            None => Ok(self.fit(&[])?.family),
        }
    }

    /// The same rows and terms under another family.
    pub fn with_family(&self, family: Family) -> Problem {
        Problem {
            data: self.data.with_family(family),
            terms: self.terms.clone(),
            is_reported: self.is_reported,
            moments: self.moments.clone(),
            scales: self.scales.clone(),
            least_squares: self.least_squares.clone(),
            full_fit: OnceLock::new(),
        }
    }

    /// The deviance of the model with no slopes, under a family whose θ is known.
    pub fn null_deviance(&self, family: Family) -> Result<f64> {
        if family.is_gaussian() {
            return Ok(self.scales()?.sst());
        }
        let flat = self.data.take_columns(&[]).with_family(family);
        Ok(likelihood::maximise(&flat, None)?.deviance)
    }

    /// SST, with what any absorbed effects explain.
    pub fn total_squares(&self) -> Result<f64> {
        match self.data.absorbed() {
            Some(absorbed) => Ok(absorbed.total_squares),
            None => Ok(self.scales()?.sst()),
        }
    }

    /// The full least-squares fit's SSE and residual degrees of freedom. `purpose` says what needs them.
    pub fn full_residuals(&self, purpose: Message, way_out: Message) -> Result<(f64, usize)> {
        let df = if self.is_wide() {
            0
        } else {
            self.data.residual_df(self.least_squares()?.parameters())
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
        Ok((self.least_squares()?.deviance, df))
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

    /// The family's fit on some columns, given in ascending order. `None` if they separate.
    pub fn try_fit(&self, columns: &[usize]) -> Result<Option<Arc<Solution>>> {
        if columns.len() == self.data.p() {
            return Ok(self.full_fit()?.cloned());
        }
        let part = self.take_columns(columns);
        let design = part.solve()?;
        let fit = match self.data.family {
            Family::Gaussian => Some(design),
            _ => likelihood::solve(&part.data, &design)?,
        };
        Ok(fit.map(|fit| Arc::new(fit.renumbered(columns))))
    }

    /// As `try_fit`, with separation as an error.
    pub fn fit(&self, columns: &[usize]) -> Result<Arc<Solution>> {
        self.try_fit(columns)?
            .ok_or_else(|| error!(columns_separate))
    }

    /// The training and the test problem when these ascending rows are held out.
    pub fn hold_out(&self, held: &[u32]) -> Result<(Problem, Problem)> {
        let mut to_skip = held.iter().peekable();
        let rest = (0..self.data.n as u32).filter(|row| to_skip.next_if_eq(&row).is_none());
        let train = self.on(self.data.take_rows(rest.collect()));
        let test = self.on(self.data.take_rows(held.to_vec()));
        if self.data.absorbed().is_some() {
            let (train, test) = train.data.swept_with(&test.data)?;
            return Ok((self.on(train), self.on(test)));
        }
        if !train.is_wide() && self.long_indicators().is_none() {
            let whole = self.moments()?;
            let part = cached(&test.moments, || whole.of_part(&test.data))?;
            cached(&train.moments, || whole.without(part, &train.data))?;
        }
        Ok((train, test))
    }

    /// Each fit's deviance. Least squares takes the cross-products, if that is less work.
    pub fn deviances(&self, fits: &Fits) -> Vec<f64> {
        let moments = self
            .moments
            .get()
            .filter(|_| self.data.family.is_gaussian() && self.data.n > fits.columns.len());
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
            .unwrap_or_else(|| fits.deviances(&self.data))
    }
}
