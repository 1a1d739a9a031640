//! The tests and intervals of Firth's logit, which come from profiles and not from its errors.

use super::{Coefficient, Estimates, Inference, Model};
use crate::diagnostic::{Result, bail};
use crate::formula::INTERCEPT;
use crate::stats::data::Data;
use crate::stats::likelihood::firth::{Firth, Profile, Profiles};

impl Estimates {
    /// With the errors and the profiles of Firth's logit on these rows.
    pub(super) fn profiled(self, data: &Data, level: f64) -> Result<Estimates> {
        let firth = Firth::at(data, &self.line)?;
        Ok(Estimates {
            covariance: firth.covariance(&self.line.centres)?,
            inference: Inference::Profile(firth.profiles(level)?),
            ..self
        })
    }
}

impl Model {
    /// `None` unless it is Firth's logit.
    pub fn profiles(&self) -> Option<&Profiles> {
        match &self.estimates.as_ref()?.inference {
            Inference::Profile(profiles) => Some(profiles),
            _ => None,
        }
    }

    /// 0 for the intercept, and from 1 for the slopes.
    fn number_of(&self, coefficient: &Coefficient) -> Option<usize> {
        let columns = self.estimates.as_ref()?.line.columns.iter();
        let names = columns.map(|&column| self.formula.columns[column].as_str());
        let mut names = std::iter::once(INTERCEPT).chain(names);
        names.position(|name| name == coefficient.name)
    }

    /// A coefficient's test, and its interval at the level of the fit. `None` unless it is Firth's
    /// logit.
    pub fn profile(&self, coefficient: &Coefficient) -> Option<&Profile> {
        let profiles = &self.profiles()?.coefficients;
        let first = usize::from(!self.formula.intercept);
        profiles.get(self.number_of(coefficient)?.checked_sub(first)?)
    }

    /// `None` unless it is Firth's logit. At another level than the fit's it takes the rows.
    pub fn profile_interval(
        &self,
        coefficient: &Coefficient,
        level: f64,
    ) -> Option<Result<[f64; 2]>> {
        let fitted_level = self.profiles()?.level;
        if level == fitted_level {
            return Some(Ok(self.profile(coefficient)?.interval));
        }
        let number = self.number_of(coefficient)?;
        let anew = || {
            let Some(origin) = &self.origin else {
                bail!(firth_saved_level, level = fitted_level.to_string());
            };
            Firth::at(&origin.candidates.problem.data, &self.estimates()?.line)?
                .interval(number, level)
        };
        Some(anew())
    }
}
