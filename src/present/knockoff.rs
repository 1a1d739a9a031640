//! How each term fared against its knockoff.

use crate::document::{Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Fitted;
use crate::stats::knockoff::Trace;
use crate::stats::recipe::Recipe;
use crate::value::{Field, Value, fields};

const MOST_SHOWN: usize = 100;
/// Knockoffs that are more like their columns than this seldom lose to them.
const TOO_ALIKE: f64 = 0.9;

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let terms = &fitted.candidates.formula.terms;
    let names = move || terms.iter().map(|term| term.name.as_str());
    fields! {
        "w" => Value::record(names().zip(trace.statistics.iter().copied())),
        "threshold" => trace.threshold,
    }
}

pub fn add(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) {
    let Recipe::Knockoff(recipe) = fitted.recipe else {
        return;
    };
    let statistics = &trace.statistics;
    let mut order = Vec::from_iter(0..statistics.len());
    order.sort_by(|&a, &b| statistics[b].abs().total_cmp(&statistics[a].abs()));
    let header = [
        msg!(knockoff_label_term),
        Message::plain("W"),
        Message::plain(""),
    ];
    let mut grid = Grid::new(msg!(caption_knockoff), header);
    for &term in order.iter().take(MOST_SHOWN) {
        let mark = match fitted.choice.terms.contains(&term) {
            true => msg!(knockoff_label_chosen),
            false => Message::plain(""),
        };
        let name = fitted.candidates.formula.terms[term].name.clone();
        grid.row([name.into(), style.number(statistics[term]), mark.into()]);
    }
    document.grid(grid);
    let fdr = style.short(recipe.fdr);
    document.paragraph(match trace.threshold {
        Some(least) => msg!(
            knockoff_threshold,
            threshold = style.text(least),
            fdr = fdr.clone()
        ),
        None => msg!(knockoff_no_threshold, fdr = fdr.clone()),
    });
    if order.len() > MOST_SHOWN {
        document.note(msg!(knockoff_more_terms, shown = MOST_SHOWN));
    }
    if trace.threshold.is_none() {
        let fewest = style.short(recipe.fewest_discoveries());
        document.note(match recipe.fewest_discoveries() > order.len() as f64 {
            true => msg!(knockoff_too_few_candidates, fdr, fewest),
            false => msg!(knockoff_all_or_none, fdr, fewest),
        });
    }
    if trace.likeness > TOO_ALIKE {
        let correlation = style.fixed(trace.likeness).text;
        document.note(msg!(knockoff_too_alike, correlation));
    }
    document.note(msg!(knockoff_is_random));
}
