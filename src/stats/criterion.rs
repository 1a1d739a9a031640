//! The criteria that compare models, as functions of the deviance and the number of coefficients k.
//!
//! AIC (Akaike, 1974), AICc (Hurvich and Tsai, 1989), BIC (Schwarz, 1978) and EBIC (Chen and Chen,
//! 2008) are −2 log L plus a penalty that counts σ² or θ too. The rest are for least squares,
//! whose deviance is SSE. Cp (Mallows, 1973) takes σ² from the full fit.
//! GCV (Craven and Wahba, 1979) is n·SSE/(n − k)².

use super::cv::Cv;
use super::distribution::ln_choose;
use super::family::{Family, Loglik};
use super::metric::Metric;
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

/// A criterion that needs only the deviance and k.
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
            Criterion::Cv(cv) => match cv.metric {
                Metric::Deviance | Metric::Mse | Metric::Mae => "CV",
                Metric::Auc => "CV(metric=auc)",
                Metric::Brier => "CV(metric=brier)",
            },
        }
    }

    /// Whether it is defined for least squares alone.
    pub fn needs_squares(&self) -> bool {
        !matches!(self, Criterion::Cv(_)) && !self.needs_likelihood()
    }

    /// Whether it is an information criterion.
    pub fn needs_likelihood(&self) -> bool {
        use Formula::{Aic, Aicc, Bic, Ebic};
        matches!(self, Criterion::Formula(Aic | Aicc | Bic | Ebic))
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
    /// The absorbed effects' parameters, which every model has beside its k.
    absorbed: f64,
    loglik: Loglik,
    sst: f64,
    /// The full fit's error variance; NaN if it has none, or if it wasn't asked for.
    variance: f64,
}

impl Scorer {
    /// For every criterion; Cp is missing where the full fit leaves no error.
    pub fn of(problem: &Problem) -> Result<Scorer> {
        Self::under(problem, problem.settled_family()?)
    }

    /// As `of`, for a model that has its own θ.
    pub fn under(problem: &Problem, family: Family) -> Result<Scorer> {
        let scorer = Self::plain(problem, family)?;
        if !family.is_gaussian() {
            return Ok(scorer);
        }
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
        let mut scorer = Self::plain(problem, problem.settled_family()?)?;
        if matches!(criterion, Some(Criterion::Formula(Formula::Cp))) {
            let (sse, df) = problem.full_residuals(msg!(purpose_cp), msg!(cp_way_out))?;
            scorer.variance = sse.max(super::projection::EXACT * scorer.sst) / df as f64;
        }
        Ok(scorer)
    }

    fn plain(problem: &Problem, family: Family) -> Result<Scorer> {
        let data = &problem.data;
        Ok(Scorer {
            n: data.n as f64,
            p: data.p() as f64,
            intercept: data.intercept,
            absorbed: data.absorbed_parameters() as f64,
            loglik: Loglik::new(family, data),
            sst: if family.is_gaussian() {
                problem.total_squares()?
            } else {
                f64::NAN
            },
            variance: f64::NAN,
        })
    }

    /// Missing for a quasi-likelihood.
    pub fn loglik(&self, deviance: f64) -> f64 {
        self.loglik.at(deviance)
    }

    /// The criterion's own value.
    pub fn value(&self, formula: Formula, deviance: f64, k: f64) -> f64 {
        Criterion::Formula(formula).shown(self.score(formula, deviance, k))
    }

    /// The least score wins. What needs an SSE is missing in other families.
    pub fn score(&self, formula: Formula, deviance: f64, k: f64) -> f64 {
        let n = self.n;
        let fixed = f64::from(u8::from(self.intercept));
        let counted = k + self.absorbed;
        let df = if n > counted { n - counted } else { f64::NAN };
        let all = counted + self.loglik.nuisance_parameters();
        let sse = if self.sst.is_nan() {
            f64::NAN
        } else {
            deviance
        };
        match formula {
            Formula::Aic => -2.0 * self.loglik(deviance) + 2.0 * all,
            Formula::Aicc if n <= all + 1.0 => f64::INFINITY,
            Formula::Aicc => {
                self.score(Formula::Aic, deviance, k) + 2.0 * all * (all + 1.0) / (n - all - 1.0)
            }
            Formula::Bic => -2.0 * self.loglik(deviance) + all * n.ln(),
            Formula::Ebic => {
                self.score(Formula::Bic, deviance, k)
                    + 2.0 * ln_choose(self.p, (k - fixed).clamp(0.0, self.p))
            }
            Formula::Cp => sse / self.variance - n + 2.0 * counted,
            Formula::AdjustedR2 => sse / df / (self.sst / (n - fixed)),
            Formula::Sigma2 => sse / df,
            Formula::Gcv => n * sse / (df * df),
        }
    }
}

/// The largest k that may compete: n/2 when p ≥ n, and otherwise any that leaves a residual.
pub fn most_parameters(problem: &Problem) -> f64 {
    let n = problem.data.residual_df(0) as f64;
    if problem.is_wide() { n / 2.0 } else { n - 1.0 }.max(1.0)
}
