//! The figures that describe a fit as a whole.

use crate::diagnostic::Result;
use crate::stats::criterion::{Formula, Scorer};
use crate::stats::problem::Problem;
use crate::stats::recipe::Choice;
use crate::stats::significance::{JointTest, Scale};

/// A figure that the family doesn't have is missing.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// k: the number of coefficients, or the effective number.
    pub parameters: f64,
    /// n − k
    pub df: f64,
    /// For least squares, SSE.
    pub deviance: f64,
    /// For least squares, SST.
    pub null_deviance: f64,
    /// Of the model with no slopes but with any absorbed effects.
    pub base_deviance: f64,
    pub scale: Scale,
    pub adj_r2: f64,
    pub loglik: f64,
    pub null_loglik: f64,
    pub aic: f64,
    pub aicc: f64,
    pub bic: f64,
    pub ebic: f64,
    pub cp: f64,
    pub gcv: f64,
}

impl Summary {
    pub fn new(problem: &Problem, choice: &Choice) -> Result<Summary> {
        let data = &problem.data;
        let scorer = Scorer::under(problem, choice.family)?;
        let deviance = choice.deviance;
        let k = choice.parameters;
        let df = data.residual_df(0) as f64 - k;
        let value = |formula| scorer.value(formula, deviance, k);
        let base_deviance = match &choice.solution {
            Some(solution) if data.family.is_gaussian() => solution.sst,
            _ => problem.null_deviance(choice.family)?,
        };
        let null_deviance = match data.absorbed() {
            Some(_) if data.family.is_gaussian() => problem.total_squares()?,
            Some(_) => (problem.on(data.unswept().clone())).null_deviance(choice.family)?,
            None => base_deviance,
        };
        let scale = match &choice.solution {
            Some(solution) => solution.scale(data),
            None if data.family.is_gaussian() && df > 0.0 => Scale {
                dispersion: deviance / df,
                df,
            },
            None if data.has_dispersion() => Scale {
                dispersion: f64::NAN,
                df,
            },
            None => Scale::KNOWN,
        };
        Ok(Summary {
            parameters: k + data.absorbed_parameters() as f64,
            df,
            deviance,
            null_deviance,
            base_deviance,
            scale,
            adj_r2: value(Formula::AdjustedR2),
            loglik: scorer.loglik(deviance),
            null_loglik: scorer.loglik(null_deviance),
            aic: value(Formula::Aic),
            aicc: value(Formula::Aicc),
            bic: value(Formula::Bic),
            ebic: value(Formula::Ebic),
            cp: value(Formula::Cp),
            gcv: value(Formula::Gcv),
        })
    }

    pub fn sigma(&self) -> f64 {
        self.scale.dispersion.sqrt()
    }

    /// The share of the null deviance that is explained.
    pub fn r2(&self) -> f64 {
        1.0 - self.deviance / self.null_deviance
    }

    /// The share that is explained of the deviance that the absorbed effects leave.
    pub fn within_r2(&self) -> f64 {
        1.0 - self.deviance / self.base_deviance
    }

    /// McFadden's R², which means something only where the likelihood is a probability.
    pub fn mcfadden(&self) -> f64 {
        if self.scale.df.is_infinite() {
            1.0 - self.loglik / self.null_loglik
        } else {
            f64::NAN
        }
    }

    /// The test that all `slopes` are zero.
    pub fn overall(&self, slopes: usize) -> JointTest {
        JointTest::partial(self.base_deviance - self.deviance, slopes, self.scale)
    }
}
