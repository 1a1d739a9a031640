//! How a search or an average came to its model.

pub mod steps;
pub mod subsets;
pub mod weights;

use crate::diagnostic::Result;
use crate::document::{Cell, Document, Style};
use crate::message::{listed_up_to, msg};
use crate::model::Fitted;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::family::Family;
use crate::value::{Field, Value, fields};

fn is_least_squares(fitted: Fitted) -> bool {
    fitted.candidates.problem.data.family.is_gaussian()
}

/// The terms that separation kept out of some model. Least squares has no such field.
fn separated_field<'a>(fitted: Fitted<'a>, mut terms: Vec<usize>) -> Vec<Field<'a>> {
    if is_least_squares(fitted) {
        return Vec::new();
    }
    terms.sort_unstable();
    terms.dedup();
    fields! { "separated" => Value::list(fitted.candidates.formula.term_names(&terms)) }
}

fn note_separated_subsets(document: &mut Document, fitted: Fitted, sets: &[Vec<usize>]) {
    let name = |terms: &Vec<usize>| fitted.candidates.formula.term_names(terms).join(" + ");
    if !sets.is_empty() {
        let sets = listed_up_to(&Vec::from_iter(sets.iter().map(name)), 8);
        document.note(msg!(subsets_left_out_separate, sets));
    }
}

/// Says at which θ a negative binomial's models were compared.
fn note_held_theta(document: &mut Document, fitted: Fitted, style: &Style) -> Result<()> {
    let problem = &fitted.candidates.problem;
    if problem.data.family != Family::NegativeBinomial(None) {
        return Ok(());
    }
    let theta = style.text(problem.settled_family()?.theta().unwrap_or(f64::INFINITY));
    let has_full_fit = problem.data.p() + 1 < problem.data.n && problem.full_fit()?.is_some();
    document.note(match has_full_fit {
        true => msg!(search_holds_full_theta, theta),
        false => msg!(search_holds_null_theta, theta),
    });
    Ok(())
}

/// Mean squares keep their digits, and other criteria their decimals.
pub fn score_cell(by: &Criterion, score: f64, style: &Style) -> Cell {
    match by {
        Criterion::Formula(Formula::Sigma2 | Formula::Gcv)
        | Criterion::Press
        | Criterion::Cv(_) => style.number(score),
        _ => style.fixed(by.shown(score)),
    }
}
