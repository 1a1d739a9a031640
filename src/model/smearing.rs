//! Duan's (1983) smearing: the mean on the original scale, as the mean over the residuals of what
//! the fit plus each would be there.

use super::Model;
use crate::diagnostic::{Result, bail};
use crate::formula::Inverse;
use crate::limits;
use crate::linalg::parallel;
use crate::message::grouped;
use crate::stats::shape::extent;

pub struct Smearing<'a> {
    inverse: &'a Inverse,
    residuals: Vec<f64>,
    /// The middle of the residuals' range, and half its width.
    middle: f64,
    reach: f64,
}

impl Model {
    pub(super) fn smearing<'a>(&self, inverse: &'a Inverse) -> Result<Smearing<'a>> {
        let fitted = self.fitted()?;
        let data = &fitted.candidates.problem.data;
        if data.is_weighted() || self.autoregression().is_some() {
            bail!(smearing_needs_like_residuals);
        }
        let residuals = fitted.choice.line.residuals(data);
        let (least, most) = extent(residuals.iter().copied());
        Ok(Smearing {
            inverse,
            residuals,
            middle: least.midpoint(most),
            reach: (most - least) / 2.0,
        })
    }
}

impl Smearing<'_> {
    /// Missing if some residual takes the fit past a pole, as 0 is for 1/y.
    fn at(&self, fit: f64) -> f64 {
        let (low, high) = self.inverse.interval(fit + self.middle, self.reach);
        if !(high - low).is_finite() {
            return f64::NAN;
        }
        let values = self
            .residuals
            .iter()
            .map(|residual| self.inverse.apply(fit + residual));
        values.sum::<f64>() / self.residuals.len() as f64
    }

    /// The means' errors and intervals, from those of the fits.
    pub fn intervals(
        &self,
        fits: &[f64],
        errors: &[f64],
        critical: f64,
    ) -> Result<[(&'static str, Vec<f64>); 3]> {
        const STEP: f64 = 1e-3;
        let ends = |reach: f64| -> Result<Vec<[f64; 2]>> {
            let [a, b] = [-reach, reach].map(|reach| {
                self.means(&Vec::from_iter(
                    fits.iter().zip(errors).map(|(fit, se)| fit + reach * se),
                ))
            });
            Ok(a?
                .into_iter()
                .zip(b?)
                .map(|(a, b)| if b < a { [b, a] } else { [a, b] })
                .collect())
        };
        let interval = ends(critical)?;
        Ok([
            (
                "se",
                ends(STEP)?
                    .iter()
                    .map(|[low, high]| (high - low) / (2.0 * STEP))
                    .collect(),
            ),
            ("ci_low", interval.iter().map(|&[low, _]| low).collect()),
            ("ci_high", interval.iter().map(|&[_, high]| high).collect()),
        ])
    }

    /// The mean at each fit.
    pub fn means(&self, fits: &[f64]) -> Result<Vec<f64>> {
        let inverse = self.inverse;
        if inverse.is_exponential() {
            // Then the mean is a linear function of the median, which two points fix.
            let (least, most) = extent(fits.iter().copied().filter(|fit| fit.is_finite()));
            let [median, mean] = [inverse.apply(least), self.at(least)];
            let factor = (self.at(most + 1.0) - mean) / (inverse.apply(most + 1.0) - median);
            if factor.is_finite() {
                return Ok(fits
                    .iter()
                    .map(|&fit| mean + factor * (inverse.apply(fit) - median))
                    .collect());
            }
        }
        if fits.len().saturating_mul(self.residuals.len()) > limits::SMEARED_PAIRS {
            bail!(smearing_too_large, limit = grouped(limits::SMEARED_PAIRS));
        }
        parallel::try_map(fits.len(), 20 * self.residuals.len(), |row| {
            crate::watch::check().map(|()| self.at(fits[row]))
        })
    }
}
