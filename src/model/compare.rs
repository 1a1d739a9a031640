//! Models side by side, and their errors on test rows.

use std::sync::Arc;

use indexmap::IndexSet;

use super::{Candidates, Model};
use crate::diagnostic::{Result, bail, counted, error, grouped};
use crate::formula::{Inverse, Unseen};
use crate::table::Table;

/// A model, and what the script calls it.
pub type Entry = (String, Arc<Model>);

pub struct Comparison {
    pub models: Vec<Entry>,
    /// Whether they explain the same values, so that their criteria can be compared.
    pub are_comparable: bool,
    pub test_errors: Option<Vec<f64>>,
    pub notes: Vec<String>,
}

pub fn compare(models: Vec<Entry>, test: Option<&Table>, on_original_scale: bool) -> Result<Comparison> {
    let first = &models[0].1;
    let mut are_comparable = true;
    for (_, model) in &models {
        let totals = [first.estimates()?, model.estimates()?].map(|estimates| estimates.summary.sst);
        are_comparable &= match (&first.origin, &model.origin) {
            (Some(ours), Some(theirs)) => ours.candidates.has_same_rows(&theirs.candidates),
            _ => {
                first.n == model.n
                    && first.formula.response == model.formula.response
                    && (totals[0] / totals[1] - 1.0).abs() < 1e-9
            }
        };
    }
    let mut notes = Vec::new();
    if !are_comparable {
        notes.push(
            "These models differ in their rows, response or weights, so their criteria are not compared.".to_string(),
        );
    }
    let test_errors = test.map(|test| test_errors(&models, test, on_original_scale, &mut notes)).transpose()?;
    Ok(Comparison { models, are_comparable, test_errors, notes })
}

/// The way back to a scale that all the models share, and that scale's name.
pub fn common_scale(models: &[Entry], on_original_scale: bool) -> Result<(Vec<Inverse>, String)> {
    let inverse = |(_, model): &Entry| {
        if on_original_scale { Inverse::of(&model.formula.response) } else { Ok(Inverse::default()) }
    };
    let inverses = models.iter().map(inverse).collect::<Result<Vec<_>>>()?;
    let scale = |at: usize| if on_original_scale { &inverses[at].column } else { &models[at].1.formula.response.name };
    if let Some(other) = (1..models.len()).find(|&at| scale(at) != scale(0)) {
        bail!(
            "errors in `{}` and in `{}` can't be compared", scale(0), scale(other);
            "if one is a transform of the other, add `with scale=original`"
        );
    }
    let name = scale(0).clone();
    Ok((inverses, name))
}

/// What to say if a model was fitted on some of the test rows.
fn leak(name: &str, model: &Model, test: &Table) -> Option<String> {
    let Candidates { table, problem, .. } = &*model.origin.as_ref()?.candidates;
    if !table.lineage.is_shared_with(&test.lineage) {
        return None;
    }
    let fitted: Vec<usize> = (0..model.n).map(|row| table.row_number(problem.data.table_row(row))).collect();
    let seen = (0..test.rows).filter(|&row| fitted.binary_search(&test.row_number(row)).is_ok()).count();
    (seen > 0).then(|| {
        format!(
            "{name} was fitted on {} of the test rows, so its error looks too good: put `split` before `fit`",
            grouped(seen)
        )
    })
}

fn test_errors(models: &[Entry], test: &Table, on_original_scale: bool, notes: &mut Vec<String>) -> Result<Vec<f64>> {
    let (inverses, scale) = common_scale(models, on_original_scale)?;
    let (mut reasons, mut warnings) = (IndexSet::new(), IndexSet::new());
    let errors_of = |((name, model), inverse): (&Entry, &Inverse)| {
        let scored = model.score(test, Unseen::Missing)?;
        reasons.extend(scored.notes.iter().map(|note| format!("{name}: {note}")));
        warnings.extend(scored.warning.into_iter().chain(leak(name, model, test)));
        if !scored.rows.has_response {
            bail!("the test rows don't give the response, `{}`", model.formula.response.name);
        }
        Ok(scored
            .rows
            .data
            .response()
            .into_iter()
            .zip(scored.fit)
            .map(|(y, fit)| inverse.apply(y) - inverse.apply(fit))
            .collect())
    };
    let errors = models.iter().zip(&inverses).map(errors_of).collect::<Result<Vec<Vec<f64>>>>()?;
    let rows: Vec<usize> = (0..test.rows).filter(|&row| errors.iter().all(|errors| errors[row].is_finite())).collect();
    if rows.is_empty() {
        let error = error!("no test row has its response and can be scored by all of these models");
        return Err(reasons.into_iter().chain(warnings).fold(error, |error, hint| error.hint(hint)));
    }
    notes.push(match test.rows - rows.len() {
        0 => format!("Test errors are in {scale}, on {}.", counted(rows.len(), "row")),
        lost => format!(
            "Test errors are in {scale}, on {}; left out {} that some model can't score.",
            counted(rows.len(), "row"),
            grouped(lost)
        ),
    });
    notes.extend(reasons.into_iter().chain(warnings.iter().map(|warning| format!("Warning: {warning}."))));
    Ok(errors
        .iter()
        .map(|errors| rows.iter().map(|&row| errors[row].powi(2)).sum::<f64>() / rows.len() as f64)
        .collect())
}
