//! The tests and intervals of Firth's logit, which come from profiles and not from its errors.

use std::collections::HashMap;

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
    pub(super) fn profile(&self, coefficient: &Coefficient) -> Option<&Profile> {
        let profiles = &self.profiles()?.coefficients;
        let first = usize::from(!self.formula.intercept);
        profiles.get(self.number_of(coefficient)?.checked_sub(first)?)
    }

    /// By name; none unless it is Firth's logit. At another level than the fit's it takes the rows.
    pub(super) fn profile_intervals(&self, level: f64) -> Result<HashMap<&str, [f64; 2]>> {
        let Some(profiles) = self.profiles() else {
            return Ok(HashMap::new());
        };
        let names = self
            .coefficients()
            .into_iter()
            .map(|coefficient| coefficient.name);
        if level == profiles.level {
            let intervals = profiles.coefficients.iter().map(|profile| profile.interval);
            return Ok(names.zip(intervals).collect());
        }
        let Some(origin) = &self.origin else {
            bail!(firth_saved_level, level = profiles.level.to_string());
        };
        let firth = Firth::at(&origin.candidates.problem.data, &self.estimates()?.line)?;
        let numbered = names.zip(usize::from(!self.formula.intercept)..);
        numbered
            .map(|(name, number)| Ok((name, firth.interval(number, level)?)))
            .collect()
    }
}
