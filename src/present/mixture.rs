//! How an elastic net's α was chosen.

use super::search::score_cell;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Fitted;
use crate::stats::criterion::Criterion;
use crate::stats::mixture::Contest;
use crate::stats::penalty::{Method, Penalised, Trace};
use crate::stats::recipe::Recipe;
use crate::value::{Field, fields};

/// The settings that gave this path.
pub fn settings<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Option<&'a Penalised> {
    match fitted.recipe {
        Recipe::Penalised(settings) => Some(settings),
        _ => trace.contest.as_ref().map(|contest| &contest.winner),
    }
}

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    match settings(fitted, trace).map(|settings| &settings.method) {
        Some(&Method::Enet { alpha }) => fields! { "alpha" => alpha },
        _ => Vec::new(),
    }
}

pub fn add(document: &mut Document, trace: &Trace, style: &Style) {
    let Some(Contest { standings, winner }) = trace.contest.as_deref() else {
        return;
    };
    let (&Method::Enet { alpha }, Some(by)) = (&winner.method, &winner.by) else {
        return;
    };
    let measure = match &trace.cv {
        Some(curve) => curve.label(),
        None => Message::plain(by.name()),
    };
    let header = [Message::plain("α"), Message::plain("λ"), measure];
    let mut grid = Grid::new(msg!(caption_mixtures), header);
    for standing in standings {
        grid.row([
            style.short(standing.alpha).into(),
            style.number(standing.lambda),
            score_cell(by, standing.score, style),
        ]);
    }
    document.grid(grid);
    let alpha = style.short(alpha);
    document.paragraph(match by {
        Criterion::Cv(_) => msg!(mixture_won_by_cv, alpha),
        _ => msg!(mixture_won, alpha, criterion = by.name()),
    });
}
