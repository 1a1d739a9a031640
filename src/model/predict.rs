//! Predictions for any rows, with their intervals.

use super::Model;
use crate::diagnostic::{Result, counted, listed_up_to};
use crate::formula::{Inverse, NewRows, Unseen};
use crate::table::{Column, Table};

pub struct Request<'a> {
    pub table: &'a Table,
    pub level: f64,
    pub unseen: Unseen,
    pub on_original_scale: bool,
}

pub struct Scored {
    /// On the fit's scale; missing where a row can't be predicted.
    pub fit: Vec<f64>,
    pub rows: NewRows,
    pub notes: Vec<String>,
    /// Why the predictions may not mean what they seem to.
    pub warning: Option<String>,
}

impl Model {
    /// What to say if the fitted rows had a `derive` that `table` missed, as one after `split` does.
    fn missed_derive(&self, table: &Table) -> Option<String> {
        let own = &self.origin.as_ref()?.candidates.table.lineage;
        let mut columns = [self.formula.inputs(&self.terms), self.formula.response.source.columns()].concat();
        columns.retain(|column| own.is_ahead_of(&table.lineage, column));
        (!columns.is_empty()).then(|| {
            format!(
                "`derive` made {} for the fitted rows but not for these: put it before `split`",
                listed_up_to(&columns, 5)
            )
        })
    }

    pub fn score(&self, table: &Table, unseen: Unseen) -> Result<Scored> {
        let (estimates, missed) = (self.estimates()?, self.missed_derive(table));
        let rows = self.formula.on(table, &self.terms, unseen);
        let rows = rows.map_err(|error| missed.iter().fold(error, |error, missed| error.hint(missed)))?;
        let mut fit = estimates.line.predict(&rows.data);
        let mut blank = |is_blank: &dyn Fn(usize, f64) -> bool| {
            let blanked = fit.iter_mut().enumerate().filter(|(row, fit)| is_blank(*row, **fit));
            blanked.map(|(_, fit)| *fit = f64::NAN).count()
        };
        let incomplete = blank(&|row, _| rows.is_incomplete[row]) - rows.unseen_rows;
        let too_large = blank(&|row, fit| !rows.is_incomplete[row] && !fit.is_finite());
        let mut causes = vec![
            (incomplete, format!("a missing value in {}", listed_up_to(&rows.missing_in, 5))),
            (rows.unseen_rows, format!("a level of {} that the fit never saw", listed_up_to(&rows.unseen_in, 5))),
            (too_large, "values too large to compute with".to_string()),
        ];
        for alias in &estimates.aliases {
            let departures = alias.departures(&rows.data);
            let cause = format!(
                "a value of {} that the fitted rows give no evidence on (it was aliased there)",
                self.formula.columns[alias.column]
            );
            causes.push((blank(&|row, fit| !fit.is_nan() && departures[row].abs() > alias.slack), cause));
        }
        let notes = causes
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, cause)| format!("No prediction for {} with {cause}.", counted(*count, "row")));
        Ok(Scored { notes: notes.collect(), warning: missed, fit, rows })
    }

    /// The inputs, and then the predictions. One row for each input row.
    pub fn predict(&self, request: &Request) -> Result<(Table, Vec<String>)> {
        let (estimates, table) = (self.estimates()?, request.table);
        let Scored { fit, rows, mut notes, warning } = self.score(table, request.unseen)?;
        notes.extend(warning.map(|warning| format!("Warning: {warning}.")));
        let inverse = if request.on_original_scale { Inverse::of(&self.formula.response)? } else { Inverse::default() };
        let rescaled = |values: &[f64]| values.iter().map(|&value| inverse.apply(value)).collect::<Vec<f64>>();
        let mut outputs = vec![("fit", rescaled(&fit))];
        if let Some(covariance) = &estimates.covariance {
            let errors = covariance.line_errors(&estimates.line, &rows.data);
            let (critical, variance) = (self.student().critical(request.level), estimates.summary.sigma().powi(2));
            let weights = self.formula.weights.as_ref().map(|weights| (weights.values(table), &weights.name));
            let noise = |row: usize| match &weights {
                None => variance,
                Some((values, _)) => values
                    .as_ref()
                    .map(|values| values[row])
                    .filter(|&weight| weight > 0.0)
                    .map_or(f64::NAN, |weight| variance / weight),
            };
            if let Some((None, name)) = &weights {
                notes.push(format!("No prediction intervals: the new rows don't give the weights, {name}."));
            }
            let interval = |spread: &dyn Fn(usize) -> f64| -> (Vec<f64>, Vec<f64>) {
                (0..fit.len()).map(|row| inverse.interval(fit[row], critical * spread(row))).unzip()
            };
            let ((ci_low, ci_high), (pi_low, pi_high)) =
                (interval(&|row| errors[row]), interval(&|row| (errors[row].powi(2) + noise(row)).sqrt()));
            let se = fit.iter().zip(&errors).map(|(&fit, &se)| match inverse.is_identity() {
                true => se + 0.0 * fit,
                false => (inverse.apply(fit + 1e-3 * se) - inverse.apply(fit - 1e-3 * se)).abs() / 2e-3,
            });
            outputs.extend([
                ("se", se.collect()),
                ("ci_low", ci_low),
                ("ci_high", ci_high),
                ("pi_low", pi_low),
                ("pi_high", pi_high),
            ]);
        }
        if rows.has_response {
            outputs.push((
                "residual",
                rescaled(&rows.data.response())
                    .iter()
                    .zip(&outputs[0].1)
                    .map(|(observed, fit)| observed - fit)
                    .collect(),
            ));
        }
        if !inverse.is_identity() {
            notes.push(format!("On the scale of {}, the fit estimates a median rather than a mean.", inverse.column));
        }
        let mut result = Table { columns: Default::default(), truth: None, ..table.clone() };
        for (name, column) in table.columns.iter() {
            let mut own = name.clone();
            while outputs.iter().any(|(output, _)| *output == own) || (own != *name && table.columns.contains_key(&own))
            {
                own += "_input";
            }
            notes.extend((own != *name).then(|| format!("The input column {name} is now {own}.")));
            result.columns.insert(own, column.clone());
        }
        result.columns.extend(outputs.into_iter().map(|(name, values)| (name.to_string(), Column::from(values))));
        Ok((result, notes))
    }
}
