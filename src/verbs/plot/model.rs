//! Plots of a model, or of a result that was worked out from one.

use std::sync::Arc;

use super::Request;
use crate::diagnostic::{At, Result, error};
use crate::document::{Chart, Mark};
use crate::message::msg;
use crate::model::Model;
use crate::present::charts::fit as fits;
use crate::present::charts::{Plot, estimates};
use crate::present::diagnosis::Power;
use crate::present::resampling::Bootstraps;
use crate::verbs::{inspect, options};

impl Request<'_> {
    /// The model after `from`, or else the current one.
    pub(super) fn model(&self) -> Result<Arc<Model>> {
        self.call.model().map(|(_, model)| model)
    }

    /// The bootstrap after `from`, or else the last one.
    pub(super) fn bootstrap(&self) -> Result<Arc<Bootstraps>> {
        let found = match self.call.source()? {
            Some(value) => value.downcast(),
            None => self.call.state.current.bootstrap.clone(),
        };
        found.ok_or_else(|| error!(plot_needs_bootstrap))
    }

    /// Refuses `level` for a plot that turns out to have no use for it.
    pub(super) fn refuse_level_unless(&self, is_used: bool) -> Result<()> {
        match self.options.has("level") && !is_used {
            true => Err(self.options.blame("level", error!(plot_level_unused))),
            false => Ok(()),
        }
    }
}

pub fn fit(request: &Request) -> Result<Plot> {
    let model = request.model()?;
    let chart = fits::fit(&model, request.call.level(&model)?, &request.style)?;
    request.refuse_level_unless(chart.layers.iter().any(|layer| layer.mark == Mark::Area))?;
    let legend = crate::value::Value::list(chart.legend().into_iter().map(|layer| &layer.name));
    Ok(Plot {
        fields: vec![("legend", legend)],
        ..chart.into()
    })
}

/// A chart of the residuals, with a warning where their shape says nothing.
pub fn of_residuals(request: &Request, draw: fn(&Model) -> Result<Chart>) -> Result<Plot> {
    let model = request.model()?;
    let is_single_trials = model.fitted()?.candidates.problem.data.is_single_trials();
    Ok(Plot {
        notes: Vec::from_iter(is_single_trials.then(|| msg!(plot_binary_residuals))),
        ..draw(&model)?.into()
    })
}

pub fn coefficients(request: &Request) -> Result<Plot> {
    let model = request.model()?;
    request.refuse_level_unless(model.estimates()?.covariance.is_some())?;
    let terms = request.options.names("terms")?;
    estimates::coefficients(&model, &terms, request.call.level(&model)?, &request.style)
        .map_err(|error| request.options.blame("terms", error))
}

pub fn added(request: &Request) -> Result<Plot> {
    let term = request.required("x")?;
    let model = request.model()?;
    match &options::names(term, &request.call.scope())?[..] {
        [name] => estimates::added(&model, name, &request.style).at(term.span),
        _ => Err(error!(plot_added_one_term).at(term.span)),
    }
}

pub fn boxcox(request: &Request) -> Result<Plot> {
    let power = match request
        .call
        .source()?
        .and_then(|value| value.downcast::<Power>())
    {
        Some(power) => request.refuse_level_unless(false).map(|()| power)?,
        None => Arc::new(inspect::power(request.call, &*request.model()?)?),
    };
    Ok(fits::boxcox(&*power, &request.style).into())
}
