//! The figures that describe a fit as a whole.

use serde::{Deserialize, Deserializer, Serialize};

use crate::diagnostic::Result;
use crate::stats::criterion::{Formula, Scorer};
use crate::stats::least_squares::inference::FTest;
use crate::stats::problem::Problem;
use crate::stats::recipe::Choice;

macro_rules! figures {
    ($($(#[$doc:meta])* $name:ident),*) => {
        #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
        pub struct Summary {
            $($(#[$doc])* #[serde(serialize_with = "crate::value::serialize_number", deserialize_with = "number")] pub $name: f64),*
        }
    };
}

figures! {
    /// k: the number of coefficients, or the effective number.
    parameters,
    /// n − k
    df,
    sse, sst, adj_r2, loglik, aic, aicc, bic, ebic, cp, gcv
}

/// Reads what `serialize_number` writes.
pub(super) fn number<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<f64, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Null => Ok(f64::NAN),
        value if value == "Infinity" => Ok(f64::INFINITY),
        value if value == "-Infinity" => Ok(f64::NEG_INFINITY),
        value => value.as_f64().ok_or_else(|| serde::de::Error::custom("expected a number")),
    }
}

impl Summary {
    pub fn new(problem: &Problem, choice: &Choice) -> Result<Summary> {
        let (scorer, sse, k) = (Scorer::of(problem)?, choice.sse, choice.parameters);
        let value = |formula| scorer.value(formula, sse, k);
        Ok(Summary {
            parameters: k,
            df: problem.data.n as f64 - k,
            sse,
            sst: choice.solution.as_ref().map_or(problem.scales()?.sst(), |solution| solution.sst),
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
        if self.df > 0.0 { (self.sse / self.df).sqrt() } else { f64::NAN }
    }

    pub fn r2(&self) -> f64 {
        1.0 - self.sse / self.sst
    }

    /// The test that all `slopes` are zero.
    pub fn overall(&self, slopes: usize) -> FTest {
        FTest::partial(self.sst - self.sse, slopes, self.sse, self.df as usize)
    }
}
