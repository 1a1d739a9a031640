//! The figures that describe a fit as a whole.

use crate::diagnostic::Result;
use crate::stats::criterion::{Formula, Scorer};
use crate::stats::least_squares::inference::FTest;
use crate::stats::problem::Problem;
use crate::stats::recipe::Choice;

#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// k: the number of coefficients, or the effective number.
    pub parameters: f64,
    /// n − k
    pub df: f64,
    pub sse: f64,
    pub sst: f64,
    pub adj_r2: f64,
    pub loglik: f64,
    pub aic: f64,
    pub aicc: f64,
    pub bic: f64,
    pub ebic: f64,
    pub cp: f64,
    pub gcv: f64,
}

impl Summary {
    pub fn new(problem: &Problem, choice: &Choice) -> Result<Summary> {
        let scorer = Scorer::of(problem)?;
        let sse = choice.sse;
        let k = choice.parameters;
        let value = |formula| scorer.value(formula, sse, k);
        Ok(Summary {
            parameters: k,
            df: problem.data.n as f64 - k,
            sse,
            sst: choice
                .solution
                .as_ref()
                .map_or(problem.scales()?.sst(), |solution| solution.sst),
            adj_r2: value(Formula::AdjustedR2),
            loglik: scorer.loglik(sse),
            aic: value(Formula::Aic),
            aicc: value(Formula::Aicc),
            bic: value(Formula::Bic),
            ebic: value(Formula::Ebic),
            cp: value(Formula::Cp),
            gcv: value(Formula::Gcv),
        })
    }

    pub fn sigma(&self) -> f64 {
        if self.df > 0.0 {
            (self.sse / self.df).sqrt()
        } else {
            f64::NAN
        }
    }

    pub fn r2(&self) -> f64 {
        1.0 - self.sse / self.sst
    }

    /// The test that all `slopes` are zero.
    pub fn overall(&self, slopes: usize) -> FTest {
        FTest::partial(self.sst - self.sse, slopes, self.sse, self.df as usize)
    }
}
