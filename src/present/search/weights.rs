//! The models in an average, and their weights.

use super::{is_least_squares, note_held_theta, note_separated_subsets, separated_field};
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Noun, counted, msg};
use crate::model::Fitted;
use crate::present::terms_text;
use crate::stats::average::{Member, Trace};
use crate::value::{Field, Value, fields, record};

const MOST_SHOWN: usize = 12;

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let row = move |member: &Member| {
        record! {
            "terms" => Value::list(fitted.candidates.formula.term_names(&member.terms)),
            "weight" => member.weight,
        }
    };
    let mut all = fields! { "weights" => Value::list(trace.members.iter().map(row)) };
    all.extend(separated_field(fitted, trace.separated.concat()));
    all
}

pub fn add(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) -> Result<()> {
    let mut shown = Vec::from_iter(&trace.members);
    if shown.len() > MOST_SHOWN {
        shown.retain(|member| member.weight > 0.0);
        shown.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        shown.truncate(MOST_SHOWN);
    }
    let models = counted(trace.members.len(), Noun::Model);
    let header = [msg!(label_terms_held), msg!(label_weight_of_model)];
    let mut grid = Grid::new(msg!(caption_weights, models), header);
    for member in &shown {
        let terms = terms_text(&fitted.candidates.formula.term_names(&member.terms));
        grid.row([terms.into(), style.fixed(member.weight)]);
    }
    let count = trace.members.len() - shown.len();
    if count > 0 {
        let rest = 1.0 - shown.iter().map(|member| member.weight).sum::<f64>();
        grid.footer_from = Some(shown.len());
        grid.row([msg!(the_other_models, count).into(), style.fixed(rest)]);
    }
    document.grid(grid);
    if !is_least_squares(fitted) {
        let link = fitted.candidates.problem.data.family.link_name();
        document.note(msg!(averaged_on_link, link));
    }
    note_separated_subsets(document, fitted, &trace.separated);
    note_held_theta(document, fitted, style)
}
