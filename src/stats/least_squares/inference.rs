//! F tests, from sums of squares or from Wald's statistic.

use crate::linalg::{Matrix, dot, orthogonalise};
use crate::stats::distribution::Fisher;

/// `f` is missing where there is no test.
#[derive(Clone, Copy, Debug)]
pub struct FTest {
    pub f: f64,
    pub df1: usize,
    pub df2: usize,
}

impl FTest {
    /// From the sum of squares that `df1` restrictions add to `sse`.
    pub fn partial(extra: f64, df1: usize, sse: f64, df2: usize) -> Self {
        let f = if df1 == 0 || df2 == 0 {
            f64::NAN
        } else {
            (extra.max(0.0) / df1 as f64) / (sse / df2 as f64)
        };
        Self { f, df1, df2 }
    }

    /// From Wald's χ² for `df1` restrictions.
    pub fn wald(square: f64, df1: usize, df2: usize) -> Self {
        Self {
            f: if df1 == 0 || df2 == 0 {
                f64::NAN
            } else {
                square / df1 as f64
            },
            df1,
            df2,
        }
    }

    /// Of F under the null hypothesis.
    pub fn distribution(&self) -> Fisher {
        Fisher(self.df1 as f64, self.df2 as f64)
    }

    /// The p-value.
    pub fn p(&self) -> f64 {
        self.distribution().p(self.f)
    }
}

/// g'(A'A)⁻¹g, by a QR factorisation of A. `None` if A's columns are dependent.
pub(crate) fn standardised_square(mut roots: Matrix, gaps: &[f64]) -> Option<f64> {
    let length = roots.nrows();
    let mut solved = Vec::new();
    for (at, gap) in gaps.iter().enumerate() {
        let (earlier, rest) = roots.as_mut_slice().split_at_mut(at * length);
        let column = &mut rest[..length];
        let size = dot(column, column).sqrt();
        let along = orthogonalise(earlier, column);
        let new = dot(column, column).sqrt();
        if new <= 1e-13 * size {
            return None;
        }
        column.iter_mut().for_each(|value| *value /= new);
        solved.push((gap - dot(&along, &solved)) / new);
    }
    Some(dot(&solved, &solved))
}
