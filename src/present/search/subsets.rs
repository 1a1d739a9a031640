//! The subsets that were tried, and their criteria.

use super::{
    is_least_squares, note_held_theta, note_separated_subsets, score_cell, separated_field,
};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, Noun, counted, msg};
use crate::model::Fitted;
use crate::present::{excerpt, terms_text};
use crate::stats::criterion::{Criterion, Formula, Scorer};
use crate::stats::recipe::Recipe;
use crate::stats::search::subsets::{Subset, Trace};
use crate::value::{Field, Value, fields, record};

/// A larger subset reads best as a change to the one above.
const MOST_TERMS_SPELT_OUT: usize = 5;

/// The criteria that the table always has, with their headings.
fn shown(fitted: Fitted) -> Vec<(Formula, Message)> {
    let mut shown = Vec::new();
    if is_least_squares(fitted) {
        shown.extend([
            (Formula::AdjustedR2, msg!(label_adjusted_r2)),
            (Formula::Sigma2, Message::plain("σ̂²")),
            (Formula::Cp, Message::plain("Cp")),
        ]);
    }
    if !fitted.candidates.problem.data.lacks_likelihood() {
        shown.extend([
            (Formula::Aic, Message::plain("AIC")),
            (Formula::Bic, Message::plain("BIC")),
        ]);
    }
    shown
}

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let subsets = move || -> Result<Value> {
        let scorer = Scorer::of(&fitted.candidates.problem)?;
        let sst = fitted.candidates.problem.total_squares()?;
        let row = |subset: &Subset| {
            let value = |formula| scorer.value(formula, subset.deviance, (subset.size + 1) as f64);
            let terms = Value::list(fitted.candidates.formula.term_names(&subset.terms));
            let cv = trace.cv.as_ref().map(|curve| curve.mean[subset.size]);
            if !is_least_squares(fitted) {
                return record! {
                    "terms" => terms,
                    "size" => subset.size,
                    "deviance" => subset.deviance,
                    "aic" => value(Formula::Aic),
                    "aicc" => value(Formula::Aicc),
                    "bic" => value(Formula::Bic),
                    "ebic" => value(Formula::Ebic),
                    "cv" => cv,
                };
            }
            record! {
                "terms" => terms,
                "size" => subset.size,
                "sse" => subset.deviance,
                "r2" => 1.0 - subset.deviance / sst,
                "adj_r2" => value(Formula::AdjustedR2),
                "sigma2" => value(Formula::Sigma2),
                "cp" => value(Formula::Cp),
                "aic" => value(Formula::Aic),
                "aicc" => value(Formula::Aicc),
                "bic" => value(Formula::Bic),
                "ebic" => value(Formula::Ebic),
                "gcv" => value(Formula::Gcv),
                "cv" => cv,
            }
        };
        Ok(Value::list(trace.subsets.iter().map(row)))
    };
    let mut all = fields! { "subsets" => subsets()? };
    all.extend(separated_field(fitted, trace.separated.concat()));
    all
}

pub fn add(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) -> Result<()> {
    let Recipe::Subsets(search) = fitted.recipe else {
        return Ok(());
    };
    let scorer = Scorer::of(&fitted.candidates.problem)?;
    let sst = fitted.candidates.problem.total_squares()?;
    let (formulas, headings): (Vec<Formula>, Vec<Message>) = shown(fitted).into_iter().unzip();
    let is_among_shown =
        matches!(search.by, Criterion::Formula(formula) if formulas.contains(&formula));
    let caption = match search.best {
        None => msg!(caption_all_subsets),
        Some(1) => msg!(caption_best_subset),
        Some(best) => msg!(caption_best_subsets, best),
    };
    let mut header = vec![msg!(label_terms_held), msg!(label_model_size)];
    match is_least_squares(fitted) {
        true => header.extend(["SSE", "R²"].map(Message::plain)),
        false => header.push(msg!(label_fit_deviance)),
    }
    header.extend(headings);
    header.extend((!is_among_shown).then(|| Message::plain(search.by.name())));

    let count = trace.subsets.len();
    let row = |at: usize| {
        let Subset {
            terms,
            size,
            deviance,
        } = &trace.subsets[at];
        let follows_its_neighbour = at > 0 && (at < style.rows / 3 || count <= style.rows);
        let name = if search.best == Some(1)
            && terms.len() > MOST_TERMS_SPELT_OUT
            && follows_its_neighbour
        {
            change(fitted, &trace.subsets[at - 1].terms, terms)
        } else {
            terms_text(&fitted.candidates.formula.term_names(terms))
        };
        let mut cells = vec![name.into(), Cell::count(*size), style.number(*deviance)];
        cells.extend(is_least_squares(fitted).then(|| style.fixed(1.0 - deviance / sst)));
        cells.extend(formulas.iter().map(|&formula| {
            let score = scorer.score(formula, *deviance, (size + 1) as f64);
            score_cell(&Criterion::Formula(formula), score, style)
        }));
        if !is_among_shown && !trace.scores[at].is_nan() {
            cells.push(score_cell(&search.by, trace.scores[at], style));
        }
        cells
    };
    let grid = Grid {
        marked: Some(trace.chosen),
        ..Grid::new(caption, header)
    };
    excerpt(document, style, grid, count, msg!(rest_in_subsets), row);
    document.paragraph(msg!(
        chooses_marked_subset,
        name = search.by.name(),
        columns = counted(trace.subsets[trace.chosen].size, Noun::Column),
        score = score_cell(&search.by, trace.scores[trace.chosen], style).text
    ));
    note_separated_subsets(document, fitted, &trace.separated);
    note_held_theta(document, fitted, style)
}

/// "above + x3 - x1"
fn change(fitted: Fitted, before: &[usize], after: &[usize]) -> Message {
    let only_in = |terms: &[usize], others: &[usize], sign: char| -> String {
        let only = terms.iter().filter(|term| !others.contains(term));
        only.map(|&term| format!(" {sign} {}", fitted.candidates.formula.terms[term].name))
            .collect()
    };
    let changes = only_in(after, before, '+') + &only_in(before, after, '-');
    msg!(subset_above_changed, changes)
}
