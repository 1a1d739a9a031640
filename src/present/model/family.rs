//! What a model says of its family: what it models, and what its coefficients mean.

use crate::document::{Cell, Document, Style};
use crate::message::{Message, msg};
use crate::model::{Model, Summary};
use crate::stats::family::{Family, Link};

/// Names the family, where the heading doesn't, and the event.
pub fn add_statement(document: &mut Document, model: &Model) {
    let formula = &model.formula;
    let family = formula.family;
    let name = &formula.response.name;
    let sentence = match (&formula.classes, &formula.trials) {
        (Some([other, event]), _) => Some(msg!(event_is_level, name, event, other)),
        (_, Some(trials)) => Some(msg!(events_of_trials, name, trials = trials.name)),
        _ => family.is_binomial().then(|| msg!(event_is_one, name)),
    };
    let is_unnamed = model.method.is_selection() && !family.is_gaussian();
    let sentences = is_unnamed
        .then(|| msg!(family_of_selection, family))
        .into_iter()
        .chain(sentence);
    if let Some(text) = sentences.reduce(|first, second| msg!(two_sentences, first, second)) {
        document.paragraph(text);
    }
}

/// The left side of the equation.
pub fn linked_mean(model: &Model) -> String {
    let formula = &model.formula;
    match formula.family {
        Family::Gaussian => formula.response.name.clone(),
        Family::Binomial(link) => format!("{} {}", link.name(), formula.probability()),
        _ => format!("log E({})", formula.response.name),
    }
}

/// What e to the power of a coefficient is, if it is anything.
pub fn ratio_label(family: Family) -> Option<Message> {
    match family {
        Family::Gaussian | Family::Binomial(Link::Probit) => None,
        Family::Binomial(Link::Logit) => Some(msg!(label_odds_ratio)),
        Family::Binomial(Link::Cloglog) => Some(msg!(label_hazard_ratio)),
        Family::Poisson | Family::NegativeBinomial(_) => Some(msg!(label_rate_ratio)),
        Family::Gamma => Some(msg!(label_mean_ratio)),
    }
}

/// The figures that take the place of SSE and R².
pub fn figures(family: Family, summary: &Summary, style: &Style) -> Vec<(Message, Cell)> {
    let mut figures = vec![
        (msg!(label_fit_deviance), style.number(summary.deviance)),
        (
            msg!(label_null_deviance),
            style.number(summary.null_deviance),
        ),
    ];
    figures.extend(
        family
            .theta()
            .map(|theta| (Message::plain("θ"), style.number(theta))),
    );
    if !summary.mcfadden().is_nan() {
        figures.push((msg!(label_fit_mcfadden), style.fixed(summary.mcfadden())));
    } else {
        let dispersion = Some(summary.scale.dispersion)
            .filter(|value| !value.is_nan() && summary.scale.df.is_finite());
        figures.extend(dispersion.map(|value| (msg!(label_fit_dispersion), style.number(value))));
        figures.push((msg!(label_deviance_explained), style.fixed(summary.r2())));
    }
    figures
}
