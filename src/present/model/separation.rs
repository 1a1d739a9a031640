//! A fit whose columns separate: the cause, and the ways on.

use crate::document::Document;
use crate::message::{listed_up_to, msg};
use crate::model::{Model, Separation};
use crate::value::{Field, Value, fields};

const MOST_NAMES: usize = 12;

/// `separated`, which is empty for a fit that has estimates.
pub fn fields(model: &Model) -> Vec<Field<'_>> {
    let has_maximum = model.is_unpenalised() && model.profiles().is_none();
    let is_plain = !model.family().is_gaussian() && !model.method.is_selection();
    if !is_plain || !(model.is_separated() || has_maximum) {
        return Vec::new();
    }
    let names = move |separation: &Separation| model.formula.term_names(&separation.terms);
    fields! {
        "separated" => Value::list(model.separation()?.map(names).unwrap_or_default()),
    }
}

pub fn add(document: &mut Document, model: &Model, separation: &Separation) {
    let formula = &model.formula;
    let response = &formula.response.name;
    let names = formula.term_names(&separation.terms);
    let terms = listed_up_to(&names, MOST_NAMES);
    document.paragraph(match names.len() {
        1 => msg!(separation_by_term, terms, response),
        _ => msg!(separation_by_terms, terms, response),
    });
    let Separation {
        levels_without_events,
        levels_of_events,
        ..
    } = separation;
    for (levels, is_event) in [(levels_without_events, false), (levels_of_events, true)] {
        if levels.is_empty() {
            continue;
        }
        let levels = listed_up_to(levels, MOST_NAMES);
        document.paragraph(match (model.family().is_binomial(), is_event) {
            (true, true) => msg!(separation_only_events, terms, levels),
            (true, false) => msg!(separation_no_events, terms, levels),
            (false, _) => msg!(separation_only_zeros, terms, levels, response),
        });
    }
    if !(levels_without_events.is_empty() && levels_of_events.is_empty()) {
        document.paragraph(msg!(separation_merge_level));
    }
    let origin = model.origin.as_ref();
    if origin.is_some_and(|origin| origin.candidates.check_selectable().is_ok()) {
        document.paragraph(msg!(separation_penalties));
    }
    if model.suits_firth() {
        document.paragraph(msg!(separation_firth));
    }
}
