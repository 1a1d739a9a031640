//! Pearson's correlation, and Spearman's (1904), which is Pearson's of the ranks.
//!
//! Each column is centred and scaled to length 1, so the matrix is one product. The test of ρ = 0
//! is t = r√((n − 2)/(1 − r²)) on n − 2 degrees of freedom. A partial correlation is that of the
//! residuals on the given columns, each of which takes one more.

use std::sync::Arc;

use super::data::{Data, Feature};
use super::distribution::Student;
use super::least_squares::ALIASED;
use super::problem::Problem;
use super::summary::{ranks, unit_vector};
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, inner, parallel, zeros};
use crate::watch;

/// Whose correlation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Pearson,
    Spearman,
}

/// Columns, or their ranks, centred and of length 1.
pub struct UnitColumns(Matrix);

impl UnitColumns {
    /// On some rows, of which there is at least one, and in which no value is missing.
    pub fn of(columns: &[&[f64]], rows: &[usize], method: Method) -> Result<Self> {
        let n = rows.len();
        let mut units = zeros(n, columns.len());
        parallel::for_pieces(units.as_mut_slice(), n, 20 * n, |at, unit| {
            if watch::is_interrupted() {
                return;
            }
            let values: Vec<f64> = rows.iter().map(|&row| columns[at][row]).collect();
            unit.copy_from_slice(&match method {
                Method::Pearson => unit_vector(&values),
                Method::Spearman => unit_vector(&ranks(&values)),
            });
        });
        watch::check()?;
        Ok(Self(units))
    }

    /// The column at a position.
    pub fn feature(&self, at: usize) -> Feature {
        Arc::new(self.0.col(at).to_vec()).into()
    }

    /// Keeps what the `given` columns and a constant leave of each column, and returns how many of
    /// them are not aliased. A column of which they leave nothing becomes undefined.
    pub fn partial_out(&mut self, given: &[Feature]) -> Result<usize> {
        let mut rank = 0;
        for at in 0..self.0.ncols() {
            watch::check()?;
            let unit = self.0.col_mut(at);
            let data = Data::new(given.to_vec(), Arc::new(unit.to_vec()), None, true);
            let problem = Problem::new(data, Arc::default(), true);
            let fit = problem.least_squares()?;
            rank = fit.line.columns.len();
            if fit.is_exact || fit.deviance.sqrt() < ALIASED {
                unit.fill(f64::NAN);
            } else {
                unit.copy_from_slice(&unit_vector(&fit.line.residuals(&problem.data)));
            }
        }
        Ok(rank)
    }

    /// The first column that has no correlation, being constant or infinite.
    pub fn first_undefined(&self) -> Option<usize> {
        self.0.row(0).iter().position(|first| first.is_nan())
    }

    /// The correlation of each column with each.
    pub fn correlations(&self) -> Matrix {
        let mut matrix = inner(&self.0, &self.0).map(|r| r.clamp(-1.0, 1.0));
        matrix.fill_diagonal(1.0);
        matrix
    }
}

/// The two-sided test that a correlation is zero.
#[derive(Clone, Copy, Debug)]
pub struct RTest {
    pub df: f64,
}

impl RTest {
    /// For correlations on `n` rows, with so many columns held fixed.
    pub fn on(n: usize, given: usize) -> Self {
        Self {
            df: n as f64 - 2.0 - given as f64,
        }
    }

    /// The t statistic of `r`.
    pub fn t(self, r: f64) -> f64 {
        r * (self.df / (1.0 - r * r)).sqrt()
    }

    /// The p-value of `r`.
    pub fn p(self, r: f64) -> f64 {
        Student(self.df).p(self.t(r))
    }

    /// The size of r above which it is significant, at a confidence level such as 0.95.
    pub fn critical(self, level: f64) -> f64 {
        let t = Student(self.df).critical(level);
        t / (t * t + self.df).sqrt()
    }
}
