//! What a model with AR(1) errors says of them.

use crate::document::{Document, Style};
use crate::message::{Argument, Message, msg};
use crate::model::Model;
use crate::stats::serial::Ar;
use crate::value::{Field, fields};

/// The method's name, with the errors if they are AR(1).
pub fn title(model: &Model) -> Message {
    match model.autoregression() {
        Some(_) => msg!(method_with_ar, method = model.method),
        None => model.method.to_message(),
    }
}

pub fn fields(model: &Model) -> Vec<Field<'_>> {
    let Some(errors) = model.autoregression() else {
        return Vec::new();
    };
    fields! {
        "ar" => errors.ar.name(),
        "rho" => errors.rho,
        "durbin_watson_before" => errors.durbin_watson_before,
        "durbin_watson_after" => model.durbin_watson(),
    }
}

/// ρ, and what the figures of fit are of.
pub fn add(document: &mut Document, model: &Model, style: &Style) {
    let Some(errors) = model.autoregression() else {
        return;
    };
    document.paragraph(msg!(
        ar_statement,
        method = errors.ar.label(),
        rho = style.text(errors.rho),
        before = style.fixed(errors.durbin_watson_before).text
    ));
    document.note(msg!(ar_figures_are_transformed));
    document.note(match errors.ar {
        Ar::Prais => msg!(prais_likelihood),
        Ar::Cochrane => msg!(cochrane_likelihood),
    });
    if model.method.is_selection() {
        document.note(match model.is_unpenalised() {
            true => msg!(ar_searched_at_full_rho),
            false => msg!(ar_shrunk_at_full_rho),
        });
    }
}
