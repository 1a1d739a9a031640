//! The terms on which several models' predictions are set side by side.

use super::Model;
use super::compare::Entry;
use crate::diagnostic::{Result, bail};
use crate::formula::Inverse;
use crate::message::{Message, msg};
use crate::stats::family::Family;
use crate::stats::judge::validate::Yardstick;
use crate::stats::metric::Metric;

/// A scale and the metrics that some models share.
pub struct Contest {
    /// For each model, the way to the scale.
    inverses: Vec<Inverse>,
    /// For each model, with one θ for all.
    families: Vec<Family>,
    /// The metrics that can be compared, the chief one first.
    pub shared: Vec<Metric>,
    pub notes: Vec<Message>,
}

impl Contest {
    /// There must be at least one model.
    pub fn new(models: &[Entry], on_original_scale: bool) -> Result<Contest> {
        let inverses = common_scale(models, on_original_scale)?;
        let mut families = Vec::from_iter(models.iter().map(|(_, model)| model.family()));
        let mut notes = Vec::new();
        if let Some(first) = families.iter().position(|family| family.theta().is_some()) {
            let held = families[first];
            let differs = |family: &Family| family.theta().is_some() && *family != held;
            if families.iter().any(differs) {
                notes.push(msg!(deviances_at_one_theta, name = models[first].0));
            }
            families
                .iter_mut()
                .filter(|family| differs(family))
                .for_each(|family| *family = held);
        }
        let is_rescaled = inverses.iter().any(|inverse| !inverse.is_identity());
        let is_mixed = families
            .iter()
            .any(|family| family.name() != families[0].name());
        let is_binary = families.iter().any(|family| family.is_binomial())
            && models.iter().all(|(_, model)| has_two_classes(model));
        if is_mixed {
            notes.push(msg!(deviances_of_families_differ));
        }
        let has_ar = |(_, model): &Entry| model.autoregression().is_some();
        if models.iter().any(has_ar) {
            notes.push(msg!(held_out_without_residual));
        }
        let shared = match (is_binary, is_mixed) {
            _ if is_rescaled => vec![Metric::Mse, Metric::Mae],
            (true, true) => vec![Metric::Brier, Metric::Auc],
            (true, false) => vec![Metric::Deviance, Metric::Auc, Metric::Brier],
            _ if is_mixed || families[0].is_gaussian() => vec![Metric::Mse, Metric::Mae],
            _ => vec![Metric::Deviance],
        };
        Ok(Contest {
            inverses,
            families,
            shared,
            notes,
        })
    }

    /// The response in which errors are measured.
    pub fn scale(&self) -> &str {
        &self.inverses[0].scale.name
    }

    /// How the model at this position is judged: by all the metrics that it has, shared or not.
    pub fn yardstick(&self, at: usize) -> Yardstick<'_> {
        let inverse = &self.inverses[at];
        let family = self.families[at];
        let mut metrics = vec![Metric::Mse, Metric::Mae];
        metrics.extend((inverse.is_identity() || family.is_gaussian()).then_some(Metric::Deviance));
        metrics.extend(self.shared.iter().filter(|metric| metric.needs_classes()));
        Yardstick {
            family,
            metrics,
            rescale: match inverse.is_identity() {
                true => None,
                false => Some(Box::new(|value| inverse.apply(value))),
            },
        }
    }
}

/// Whether it is binomial, or its response is 0 or 1 as far as can be told.
fn has_two_classes(model: &Model) -> bool {
    model.family().is_binomial()
        || model.origin.as_ref().is_none_or(|origin| {
            let values = origin.candidates.untransformed().response();
            values.iter().all(|y| matches!(y, 0.0 | 1.0))
        })
}

/// For each model, the way back to a scale that they all share.
pub(super) fn common_scale(models: &[Entry], on_original_scale: bool) -> Result<Vec<Inverse>> {
    let inverses = models
        .iter()
        .map(|(_, model)| model.inverse(on_original_scale))
        .collect::<Result<Vec<_>>>()?;
    let name = |at: usize| &inverses[at].scale.name;
    let making = |at: usize| models[at].1.history.making_of(&inverses[at].scale);
    let trials = |at: usize| &models[at].1.formula.trials;
    for other in 1..models.len() {
        let first = &models[0].0;
        let second = &models[other].0;
        if name(other) != name(0) {
            bail!(errors_cannot_compared, name = name(0), other = name(other));
        } else if making(other) != making(0) {
            bail!(changed_between_fits_their, name = name(0), first, second);
        } else if trials(other) != trials(0) {
            bail!(trials_differ_between_models, first, second);
        }
    }
    Ok(inverses)
}
