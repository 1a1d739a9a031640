//! The criteria that compare models, as functions of SSE and the number of coefficients k.
//!
//! AIC (Akaike, 1974), AICc (Hurvich and Tsai, 1989), BIC (Schwarz, 1978) and EBIC (Chen and Chen,
//! 2008) are −2 log L plus a penalty that counts σ² too. Cp (Mallows, 1973) takes σ² from the full
//! fit. GCV (Craven and Wahba, 1979) is n·SSE/(n − k)².

use super::cv::Cv;
use super::distribution::ln_choose;
use super::problem::Problem;
use crate::diagnostic::Result;
use crate::message::msg;

/// What chooses among models.
#[derive(Clone, Debug)]
pub enum Criterion {
    Formula(Formula),
    Press,
    Cv(Cv),
}

/// A criterion that needs only SSE and k.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    Aic,
    Aicc,
    Bic,
    Ebic,
    Cp,
    AdjustedR2,
    Sigma2,
    Gcv,
}

impl Criterion {
    /// As a script writes it.
    pub fn name(&self) -> &'static str {
        match self {
            Criterion::Formula(Formula::Aic) => "AIC",
            Criterion::Formula(Formula::Aicc) => "AICc",
            Criterion::Formula(Formula::Bic) => "BIC",
            Criterion::Formula(Formula::Ebic) => "EBIC",
            Criterion::Formula(Formula::Cp) => "Cp",
            Criterion::Formula(Formula::AdjustedR2) => "adjR2",
            Criterion::Formula(Formula::Sigma2) => "sigma2",
            Criterion::Formula(Formula::Gcv) => "GCV",
            Criterion::Press => "PRESS",
            Criterion::Cv(_) => "CV",
        }
    }

    /// Turns a score, of which the least wins, into the criterion's value.
    pub fn shown(&self, score: f64) -> f64 {
        if matches!(self, Criterion::Formula(Formula::AdjustedR2)) {
            1.0 - score
        } else {
            score
        }
    }
}

/// What the criteria need to know about the candidates.
#[derive(Clone, Copy, Debug)]
pub struct Scorer {
    n: f64,
    p: f64,
    intercept: bool,
    log_weights: f64,
    sst: f64,
    /// The full fit's error variance; NaN if it has none, or if it wasn't asked for.
    variance: f64,
}

impl Scorer {
    /// For every criterion; Cp is missing where the full fit leaves no error.
    pub fn of(problem: &Problem) -> Result<Scorer> {
        let scorer = Self::new(problem, None)?;
        let full = problem
            .full_residuals(msg!(purpose_cp), msg!(cp_way_out))
            .ok();
        Ok(Scorer {
            variance: full.map_or(f64::NAN, |(sse, df)| sse / df as f64),
            ..scorer
        })
    }

    /// For choosing by `criterion`.
    pub fn new(problem: &Problem, criterion: Option<&Criterion>) -> Result<Scorer> {
        let data = &problem.data;
        let sst = problem.scales()?.sst();
        let variance = match criterion {
            Some(Criterion::Formula(Formula::Cp)) => {
                let (sse, df) = problem.full_residuals(msg!(purpose_cp), msg!(cp_way_out))?;
                sse.max(super::projection::EXACT * sst) / df as f64
            }
            _ => f64::NAN,
        };
        Ok(Scorer {
            n: data.n as f64,
            p: data.p() as f64,
            intercept: data.intercept,
            log_weights: data.log_weights(),
            sst,
            variance,
        })
    }

    /// The normal log-likelihood, at the error variance SSE/n.
    pub fn loglik(&self, sse: f64) -> f64 {
        0.5 * (self.log_weights - self.n * ((std::f64::consts::TAU * sse / self.n).ln() + 1.0))
    }

    /// The criterion's own value.
    pub fn value(&self, formula: Formula, sse: f64, k: f64) -> f64 {
        Criterion::Formula(formula).shown(self.score(formula, sse, k))
    }

    /// The least score wins.
    pub fn score(&self, formula: Formula, sse: f64, k: f64) -> f64 {
        let n = self.n;
        let fixed = f64::from(u8::from(self.intercept));
        let df = if n > k { n - k } else { f64::NAN };
        match formula {
            Formula::Aic => -2.0 * self.loglik(sse) + 2.0 * (k + 1.0),
            Formula::Aicc if n <= k + 2.0 => f64::INFINITY,
            Formula::Aicc => {
                self.score(Formula::Aic, sse, k) + 2.0 * (k + 1.0) * (k + 2.0) / (n - k - 2.0)
            }
            Formula::Bic => -2.0 * self.loglik(sse) + (k + 1.0) * n.ln(),
            Formula::Ebic => {
                self.score(Formula::Bic, sse, k)
                    + 2.0 * ln_choose(self.p, (k - fixed).clamp(0.0, self.p))
            }
            Formula::Cp => sse / self.variance - n + 2.0 * k,
            Formula::AdjustedR2 => sse / df / (self.sst / (n - fixed)),
            Formula::Sigma2 => sse / df,
            Formula::Gcv => n * sse / (df * df),
        }
    }
}

/// The largest k that may compete: n/2 when p ≥ n, and otherwise any that leaves a residual.
pub fn most_parameters(problem: &Problem) -> f64 {
    let n = problem.data.n as f64;
    if problem.is_wide() { n / 2.0 } else { n - 1.0 }.max(1.0)
}
