//! Plots of binomial models' probabilities, on their own rows or on a test table.

use super::Request;
use super::kinds::MODELS;
use crate::diagnostic::{Result, bail, error};
use crate::model::compare::Entry;
use crate::model::replay::Readiness;
use crate::model::risks::Risks;
use crate::present::charts::{Plot, risks};
use crate::verbs::as_table;
use crate::verbs::predict::readiness;

/// The models in the parentheses, or else the one after `from`, or else the current one.
fn models(request: &Request) -> Result<Vec<Entry>> {
    let kind = request.spec.name;
    let given = Vec::from_iter(
        MODELS
            .iter()
            .filter_map(|param| request.arguments.expr(param.name)),
    );
    if let Some(from) = request
        .call
        .command
        .from
        .as_ref()
        .filter(|_| !given.is_empty())
    {
        return Err(error!(plot_models_twice, kind).at(from.span));
    }
    let models = request.call.models_in(given.into_iter())?;
    if models.len() > MODELS.len() {
        bail!(
            plot_too_many_models,
            count = models.len(),
            most = MODELS.len()
        );
    }
    if let Some((_, model)) = models
        .iter()
        .find(|(_, model)| !model.family().is_binomial())
    {
        let name = &model.formula.response.name;
        bail!(
            plot_needs_binomial,
            kind,
            name,
            family = model.family().name()
        );
    }
    Ok(models)
}

fn risks_of(request: &Request, models: &[Entry]) -> Result<Risks> {
    let options = &request.options;
    match (options.get("test", as_table)?, readiness(options)?) {
        (Some(table), readiness) => {
            Risks::held_out(models, &table, readiness.unwrap_or(Readiness::Known))
                .map_err(|error| options.blame("test", error))
        }
        (None, Some(_)) => Err(options.blame(
            "prepared",
            error!(about_test_errors_no, option = "prepared"),
        )),
        (None, None) if models.iter().any(|(_, model)| model.origin.is_none()) => {
            bail!(plot_saved_needs_test, kind = request.spec.name)
        }
        (None, None) => Risks::fitted(models),
    }
}

pub fn roc(request: &Request) -> Result<Plot> {
    let risks = risks_of(request, &models(request)?)?;
    if !risks
        .models
        .iter()
        .all(|(_, forecasts)| forecasts.has_both_classes())
    {
        bail!(plot_roc_one_class);
    }
    Ok(risks::roc(&risks, &request.style))
}

pub fn calibration(request: &Request) -> Result<Plot> {
    let models = models(request)?;
    request.refuse_level_unless(models.len() == 1)?;
    let (_, first) = &models[0];
    let level = request.call.level(first)?;
    Ok(risks::calibration(
        &risks_of(request, &models)?,
        level,
        &request.style,
    ))
}
