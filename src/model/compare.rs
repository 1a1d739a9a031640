//! Models side by side, and their errors on test rows.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Model;
use super::replay::{self, Readiness};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::formula::{Inverse, Unseen};
use crate::message::{Message, Noun, counted, grouped, msg};
use crate::table::Table;

/// A model, and what the script calls it.
pub type Entry = (String, Arc<Model>);

pub struct Comparison {
    pub models: Vec<Entry>,
    /// Whether each explains the same values as the first, so that their criteria can be compared.
    pub is_like_first: Vec<bool>,
    pub test_errors: Option<Vec<f64>>,
    pub left_out: Vec<Message>,
    pub notes: Vec<Message>,
}

/// Held-out rows, and how to score them.
pub struct Test<'a> {
    pub table: &'a Table,
    pub readiness: Readiness,
    pub on_original_scale: bool,
}

fn explain_the_same(ours: &Model, theirs: &Model) -> Result<bool> {
    let ratio = ours.estimates()?.summary.null_deviance / theirs.estimates()?.summary.null_deviance;
    Ok(match (&ours.origin, &theirs.origin) {
        (Some(ours), Some(theirs)) => ours.candidates.has_same_rows(&theirs.candidates),
        // A saved model has no rows to go by.
        _ => {
            ours.n == theirs.n
                && ours.formula.response == theirs.formula.response
                && (ratio - 1.0).abs() < 1e-9
        }
    })
}

/// There must be at least one model.
pub fn compare(models: Vec<Entry>, test: Option<Test>) -> Result<Comparison> {
    let (_, first) = &models[0];
    let is_like_first = models
        .iter()
        .map(|(_, model)| explain_the_same(first, model));
    let mut comparison = Comparison {
        is_like_first: is_like_first.collect::<Result<_>>()?,
        models,
        test_errors: None,
        left_out: Vec::new(),
        notes: Vec::new(),
    };
    if let Some(test) = test {
        comparison.add_test_errors(&test)?;
    }
    Ok(comparison)
}

/// For each model, the way back to a scale that they all share.
pub fn common_scale(models: &[Entry], on_original_scale: bool) -> Result<Vec<Inverse>> {
    let inverses = models
        .iter()
        .map(|(_, model)| model.inverse(on_original_scale))
        .collect::<Result<Vec<_>>>()?;
    let name = |at: usize| &inverses[at].scale.name;
    let making = |at: usize| models[at].1.history.making_of(&inverses[at].scale);
    for other in 1..models.len() {
        if name(other) != name(0) {
            bail!(errors_cannot_compared, name = name(0), other = name(other));
        } else if making(other) != making(0) {
            bail!(
                changed_between_fits_their,
                name = name(0),
                first = models[0].0,
                second = models[other].0
            );
        }
    }
    Ok(inverses)
}

/// A test is fair only if nothing of its rows' responses went into the model.
fn check_fair(name: &str, model: &Model, test: &Table) -> Result<()> {
    let Some(origin) = &model.origin else {
        return Ok(());
    };
    let candidates = &origin.candidates;
    let seen = candidates.table.rows_shared(
        (0..model.n).map(|row| candidates.problem.data.table_row(row)),
        test,
    );
    if seen > 0 {
        bail!(fitted_test_rows_error, name, seen = grouped(seen));
    }
    match &candidates.summary_of_response {
        Some(predictor) if test.history.version(predictor).step.is_some() => {
            bail!(summarises_response_test_rows, predictor, name)
        }
        _ => Ok(()),
    }
}

impl Comparison {
    /// Whether all the models' criteria can be compared.
    pub fn are_comparable(&self) -> bool {
        self.is_like_first.iter().all(|&is_like| is_like)
    }

    /// The coefficients that a name stands for, in any of the models.
    pub fn columns_named(&self, name: &str) -> Result<Vec<&str>> {
        let models = || self.models.iter().map(|(_, model)| model);
        let columns = Vec::from_iter(models().flat_map(|model| model.columns_named(name)));
        if columns.is_empty() {
            let known = models()
                .flat_map(|model| &model.formula.terms)
                .map(|term| &term.name);
            return Err(Diagnostic::unknown(
                msg!(noun_compared_term),
                name,
                IndexSet::<_>::from_iter(known),
            ));
        }
        Ok(columns)
    }

    fn add_test_errors(&mut self, test: &Test) -> Result<()> {
        let inverses = common_scale(&self.models, test.on_original_scale)?;
        let mut preparation = IndexSet::new();
        let mut errors: Vec<Vec<f64>> = Vec::new();
        for ((name, model), inverse) in self.models.iter().zip(&inverses) {
            check_fair(name, model, test.table)?;
            let scored = model.score(test.table, test.readiness, Unseen::Missing)?;
            if !scored.rows.has_response {
                bail!(test_rows_do_not, name = model.formula.response.name);
            }
            self.left_out
                .extend(scored.left_out.iter().map(|note| msg!(said_of, name, note)));
            preparation.extend(scored.replayed.applied);
            let pairs = scored.rows.data.response().into_iter().zip(scored.fit);
            errors.push(
                pairs
                    .map(|(y, fit)| inverse.apply(y) - inverse.apply(fit))
                    .collect(),
            );
        }
        let rows: Vec<usize> = (0..test.table.rows)
            .filter(|&row| errors.iter().all(|errors| errors[row].is_finite()))
            .collect();
        if rows.is_empty() {
            let error = error!(no_test_row_response);
            return Err(self
                .left_out
                .iter()
                .fold(error, |error, hint| error.hint(hint.clone())));
        }
        let scale = &inverses[0].scale.name;
        self.notes.push(msg!(
            test_errors,
            scale,
            rows = counted(rows.len(), Noun::Row)
        ));
        self.notes.extend(replay::note(&preparation));
        if rows.len() < test.table.rows {
            let lost = counted(test.table.rows - rows.len(), Noun::TestRow);
            self.left_out.insert(0, msg!(left_out_some_model, lost));
        }
        let mean_square = |errors: &Vec<f64>| {
            rows.iter().map(|&row| errors[row].powi(2)).sum::<f64>() / rows.len() as f64
        };
        self.test_errors = Some(errors.iter().map(mean_square).collect());
        Ok(())
    }
}
