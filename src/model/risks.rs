//! Binomial models' probabilities, on their own rows or on test rows.

use indexmap::IndexSet;

use super::Model;
use super::compare::{Entry, Test};
use super::contest::common_scale;
use super::replay::{self, Readiness};
use crate::diagnostic::{Result, bail, error};

use crate::message::{Message, Noun, counted, msg};
use crate::stats::data::Data;
use crate::stats::diagnosis::classes::Forecasts;
use crate::table::Table;

/// The forecasts of models of one response.
pub struct Risks {
    /// Each with its model's name.
    pub models: Vec<(String, Forecasts)>,
    pub is_held_out: bool,
    pub left_out: Vec<Message>,
    pub notes: Vec<Message>,
}

impl Model {
    /// Of a binomial model, on the rows that it was fitted on.
    pub fn forecasts(&self) -> Result<Forecasts> {
        let fitted = self.fitted()?;
        Ok(Forecasts::of(
            &fitted.choice.line,
            &fitted.candidates.problem.data,
        ))
    }
}

fn check_one_response(models: &[Entry]) -> Result<()> {
    let mut names = models.iter().map(|(_, model)| &model.formula.response.name);
    if let Some(name) = names.next()
        && let Some(other) = names.find(|&other| other != name)
    {
        bail!(risks_of_other_responses, name, other);
    }
    // A column may also have changed between the fits.
    common_scale(models, false).map(drop)
}

impl Risks {
    /// Of one model with no name, on its own rows.
    pub fn of_model(model: &Model) -> Result<Risks> {
        Ok(Risks {
            models: vec![(String::new(), model.forecasts()?)],
            is_held_out: false,
            left_out: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// Each model on its own rows.
    pub fn fitted(models: &[Entry]) -> Result<Risks> {
        check_one_response(models)?;
        let first = models[0].1.fitted()?.candidates;
        let mut forecasts = Vec::new();
        let mut are_alike = true;
        for (name, model) in models {
            forecasts.push((name.clone(), model.forecasts()?));
            are_alike &= model.fitted()?.candidates.has_same_rows(first);
        }
        Ok(Risks {
            models: forecasts,
            is_held_out: false,
            left_out: Vec::new(),
            notes: Vec::from_iter((!are_alike).then(|| msg!(risks_on_other_rows))),
        })
    }

    /// On the test rows that have a response and that every model can score.
    pub fn held_out(models: &[Entry], table: &Table, readiness: Readiness) -> Result<Risks> {
        check_one_response(models)?;
        let test = Test {
            table,
            readiness,
            on_original_scale: false,
        };
        let mut left_out = Vec::new();
        let mut preparation = IndexSet::new();
        let mut rows = Vec::from_iter(0..table.rows as u32);
        let mut designs = Vec::new();
        for (name, model) in models {
            let (scored, is_foreign) = test.score(name, model, &mut left_out)?;
            let shares = scored.rows.data.response();
            let is_usable =
                |row: usize| !is_foreign[row] && (scored.fit[row] + shares[row]).is_finite();
            rows.retain(|&row| is_usable(row as usize));
            preparation.extend(scored.replayed.applied);
            designs.push(scored.rows.data);
        }
        if rows.is_empty() {
            let error = error!(no_test_row_response);
            return Err(left_out
                .into_iter()
                .fold(error, |error, hint| error.hint(hint)));
        } else if rows.len() < table.rows {
            let lost = counted(table.rows - rows.len(), Noun::TestRow);
            left_out.insert(0, msg!(left_out_some_model, lost));
        }
        let forecast = |((name, model), data): (&Entry, &Data)| {
            let line = &model.estimates()?.line;
            Ok((
                name.clone(),
                Forecasts::of(line, &data.take_rows(rows.clone())),
            ))
        };
        let is_weighted = models
            .iter()
            .any(|(_, model)| model.formula.weights.is_some());
        let unweighted = is_weighted.then(|| msg!(risks_test_unweighted));
        Ok(Risks {
            models: models
                .iter()
                .zip(&designs)
                .map(forecast)
                .collect::<Result<_>>()?,
            is_held_out: true,
            left_out,
            notes: replay::note(&preparation)
                .into_iter()
                .chain(unweighted)
                .collect(),
        })
    }
}
