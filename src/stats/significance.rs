//! Tests of several restrictions at once, from deviances or from Wald's statistic.
//!
//! Each is an F test. Where the dispersion is known its denominator has infinite degrees of
//! freedom, and it is shown as χ².

use crate::linalg::{Matrix, dot, orthogonalise};
use crate::stats::distribution::Fisher;

/// What a change in deviance is measured against.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// For least squares, σ².
    pub dispersion: f64,
    /// Of its estimate; infinite if it is known.
    pub df: f64,
}

impl Scale {
    pub const KNOWN: Scale = Scale {
        dispersion: 1.0,
        df: f64::INFINITY,
    };

    /// From a sum of squared residuals.
    pub fn estimated(squares: f64, df: usize) -> Scale {
        Scale {
            dispersion: if df == 0 {
                f64::NAN
            } else {
                squares / df as f64
            },
            df: df as f64,
        }
    }
}

/// `f` is missing where there is no test.
#[derive(Clone, Copy, Debug)]
pub struct JointTest {
    pub f: f64,
    pub df1: usize,
    pub df2: f64,
}

impl JointTest {
    /// From the deviance that `df1` restrictions add.
    pub fn partial(extra: f64, df1: usize, scale: Scale) -> Self {
        Self::wald(extra.max(0.0) / scale.dispersion, df1, scale.df)
    }

    /// From Wald's χ² for `df1` restrictions.
    pub fn wald(square: f64, df1: usize, df2: f64) -> Self {
        Self {
            f: if df1 == 0 || df2 == 0.0 {
                f64::NAN
            } else {
                square / df1 as f64
            },
            df1,
            df2,
        }
    }

    pub fn is_chi_square(&self) -> bool {
        self.df2.is_infinite()
    }

    pub fn chi_square(&self) -> f64 {
        self.f * self.df1 as f64
    }

    /// χ² or F, as the test is shown.
    pub fn statistic(&self) -> f64 {
        self.as_shown(self.f)
    }

    /// The statistic that has this p-value.
    pub fn critical(&self, alpha: f64) -> f64 {
        self.as_shown(self.distribution().critical(alpha))
    }

    fn as_shown(&self, f: f64) -> f64 {
        if self.is_chi_square() {
            f * self.df1 as f64
        } else {
            f
        }
    }

    /// Of F under the null hypothesis.
    pub fn distribution(&self) -> Fisher {
        Fisher(self.df1 as f64, self.df2)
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
