//! Models side by side, and their errors on test rows.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Model;
use super::replay::{self, Readiness};
use crate::diagnostic::{Result, bail, error};
use crate::formula::{Inverse, Unseen};
use crate::message::{Message, Noun, counted, grouped, msg};
use crate::table::Table;

/// A model, and what the script calls it.
pub type Entry = (String, Arc<Model>);

pub struct Comparison {
    pub models: Vec<Entry>,
    /// Whether they explain the same values, so that their criteria can be compared.
    pub are_comparable: bool,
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

pub fn compare(models: Vec<Entry>, test: Option<Test>) -> Result<Comparison> {
    let first = &models[0].1;
    let mut are_comparable = true;
    for (_, model) in &models {
        let totals =
            [first.estimates()?, model.estimates()?].map(|estimates| estimates.summary.sst);
        are_comparable &= match (&first.origin, &model.origin) {
            (Some(ours), Some(theirs)) => ours.candidates.has_same_rows(&theirs.candidates),
            _ => {
                first.n == model.n
                    && first.formula.response == model.formula.response
                    && (totals[0] / totals[1] - 1.0).abs() < 1e-9
            }
        };
    }
    let mut comparison = Comparison {
        models,
        are_comparable,
        test_errors: None,
        left_out: Vec::new(),
        notes: Vec::new(),
    };
    if !are_comparable {
        comparison.notes.push(msg!(models_differ_their_rows));
    }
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
                models = models[0].0,
                models_2 = models[other].0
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
