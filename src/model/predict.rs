//! Predictions for any rows, with their intervals.

use super::Model;
use super::forecast::Forecast;
use super::replay::{self, Readiness, Replayed};
use crate::diagnostic::{Result, bail};
use crate::formula::{Inverse, NewRows, Unseen};
use crate::message::{Message, Noun, counted, listed_up_to, msg};
use crate::stats::family::Family;
use crate::stats::least_squares::covariance::Errors;
use crate::table::Table;

/// The rows to predict, and how.
pub struct Request<'a> {
    pub table: &'a Table,
    pub readiness: Readiness,
    pub level: f64,
    pub unseen: Unseen,
    pub on_original_scale: bool,
    /// Whether the fit there is to be the mean, and not the median.
    pub smears: bool,
    /// Whether the rows may come after a series, and inherit its last residual.
    pub is_forecast: bool,
}

/// New rows with the model's value for each.
pub struct Scored {
    /// On the link's scale, with any offset; missing where a row can't be predicted.
    pub fit: Vec<f64>,
    pub rows: NewRows,
    pub replayed: Replayed,
    /// Why some rows have no prediction.
    pub left_out: Vec<Message>,
}

/// One value for each row in each of `outputs`.
pub struct Prediction {
    /// `fit`; then `se` and the intervals, and `residual`, where there are any.
    pub outputs: Vec<(&'static str, Vec<f64>)>,
    /// What is predicted: the response, or the column that it was made from.
    pub scale: String,
    /// The columns of the new rows that went into it.
    pub read: Vec<String>,
    pub left_out: Vec<Message>,
    pub notes: Vec<Message>,
}

impl Prediction {
    pub fn output(&self, name: &str) -> Option<&[f64]> {
        self.outputs
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, values)| values.as_slice())
    }
}

impl Model {
    pub fn score(&self, table: &Table, readiness: Readiness, unseen: Unseen) -> Result<Scored> {
        let estimates = self.estimates()?;
        let mut replayed = self.replay(table, readiness, &self.terms)?;
        let mut rows = self.formula.on(&replayed.table, &self.terms, unseen)?;
        let mut fit = estimates.line.links(&rows.data);
        let shares = self.shares(&mut replayed, &mut rows, unseen)?;
        if let Some(shares) = &shares {
            crate::linalg::axpy(1.0, &shares.links, &mut fit);
        }
        let mut blank = |is_blank: &dyn Fn(usize, f64) -> bool| {
            let blanked = fit
                .iter_mut()
                .enumerate()
                .filter(|(row, fit)| is_blank(*row, **fit));
            blanked.map(|(_, fit)| *fit = f64::NAN).count()
        };
        let incomplete = blank(&|row, _| rows.is_incomplete[row]) - rows.unseen_rows;
        let too_large = blank(&|row, fit| {
            !rows.is_incomplete[row] && !(fit + estimates.family.mean(fit)).is_finite()
        });
        let mut causes = vec![
            (
                incomplete,
                msg!(
                    unscored_missing,
                    columns = listed_up_to(&rows.missing_in, 5)
                ),
            ),
            (
                rows.unseen_rows,
                msg!(
                    unscored_new_level,
                    columns = listed_up_to(&rows.unseen_in, 5)
                ),
            ),
            (too_large, msg!(unscored_too_large)),
        ];
        if let Some(shares) = &shares {
            let count = blank(&|row, fit| !fit.is_nan() && shares.is_unconnected[row]);
            causes.push((count, msg!(unscored_unconnected)));
        }
        for (at, alias) in estimates.aliases.iter().enumerate() {
            let mut departures = alias.departures(&rows.data);
            let slack = match &shares {
                Some(shares) => shares.settle(at, alias, &mut departures),
                None => alias.slack,
            };
            let cause = msg!(
                unscored_aliased,
                column = self.formula.columns[alias.column]
            );
            causes.push((
                blank(&|row, fit| !fit.is_nan() && departures[row].abs() > slack),
                cause,
            ));
        }
        let left_out = causes
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, cause)| msg!(no_prediction, rows = counted(*count, Noun::Row), cause));
        Ok(Scored {
            left_out: left_out.collect(),
            fit,
            rows,
            replayed,
        })
    }

    /// For each row, whether it has a response that the family can't have.
    pub(super) fn foreign_responses(&self, scored: &Scored) -> Result<Vec<bool>> {
        let data = &scored.rows.data;
        let values = data.response();
        if self.formula.classes.is_some() {
            let column = self
                .formula
                .response
                .source
                .column(&scored.replayed.table)?;
            let is_third_level = |row: usize| values[row].is_nan() && !column.is_missing(row);
            return Ok((0..data.n).map(is_third_level).collect());
        }
        let has_trials = self.formula.trials.is_some();
        let is_foreign = |(y, trials): (f64, f64)| match self.family() {
            Family::Gaussian => false,
            _ if y.is_nan() => false,
            Family::Binomial(_) if has_trials => trials <= 0.0 || !(0.0..=1.0).contains(&y),
            Family::Binomial(_) => y != 0.0 && y != 1.0,
            Family::Poisson | Family::NegativeBinomial(_) => y < 0.0,
            Family::Gamma => y <= 0.0,
        };
        Ok(values
            .into_iter()
            .zip(data.weights())
            .map(is_foreign)
            .collect())
    }

    /// The way from the response to the scale that is asked for.
    pub fn inverse(&self, on_original_scale: bool) -> Result<Inverse> {
        let response = &self.formula.response;
        if !on_original_scale {
            return Ok(Inverse::none(response, &self.history));
        }
        let inverse = Inverse::of(response, &self.history);
        if !self.family().is_gaussian() && !inverse.as_ref().is_ok_and(Inverse::is_identity) {
            bail!(family_has_own_scale, family = self.family().name());
        }
        inverse
    }

    pub fn predict(&self, request: &Request) -> Result<Prediction> {
        let mut scored = self.score(request.table, request.readiness, request.unseen)?;
        let mut notes = Vec::from_iter(replay::note(&scored.replayed.applied));
        let forecast = self.forecast(request, &scored, &mut notes)?;
        if let Some(forecast) = &forecast {
            forecast.carry(&mut scored.fit);
        }
        let inverse = self.inverse(request.on_original_scale)?;
        let rescaled = |values: &[f64]| {
            values
                .iter()
                .map(|&value| inverse.apply(value))
                .collect::<Vec<f64>>()
        };
        let family = self.family();
        let smearing = (request.smears && !inverse.is_identity())
            .then(|| self.smearing(&inverse))
            .transpose()?;
        let fit = match &smearing {
            Some(smearing) => smearing.means(&scored.fit)?,
            None => rescaled(&Vec::from_iter(
                scored.fit.iter().map(|&link| family.mean(link)),
            )),
        };
        if smearing.is_some() {
            let lost = fit
                .iter()
                .zip(&scored.fit)
                .filter(|(mean, fit)| mean.is_nan() && !fit.is_nan())
                .count();
            let cause = msg!(unscored_past_a_pole);
            scored.left_out.extend(
                (lost > 0).then(|| msg!(no_prediction, rows = counted(lost, Noun::Row), cause)),
            );
        }
        let mut residuals = None;
        if scored.rows.has_response {
            let is_foreign = self.foreign_responses(&scored)?;
            let observed = rescaled(&scored.rows.data.observed());
            let residual = |row: usize| {
                if is_foreign[row] {
                    f64::NAN
                } else {
                    observed[row] - fit[row]
                }
            };
            residuals = Some((0..fit.len()).map(residual).collect());
            let count = is_foreign.iter().filter(|&&is_foreign| is_foreign).count();
            let response = &self.formula.response.name;
            notes.extend((count > 0).then(|| {
                msg!(
                    no_residual_foreign_response,
                    rows = counted(count, Noun::Row),
                    response
                )
            }));
        }
        let mut outputs = vec![("fit", fit)];
        if self.absorbs() {
            notes.push(msg!(absorbed_no_intervals));
        } else if let Some(covariance) = &self.estimates()?.covariance {
            let line = &self.estimates()?.line;
            let errors = match &forecast {
                Some(forecast) => forecast.errors(covariance, line, &scored.rows.data),
                None => covariance.line_errors(line, &scored.rows.data),
            };
            if family.is_gaussian() {
                outputs.extend(self.normal_intervals(
                    &errors,
                    &scored,
                    forecast.as_ref(),
                    &inverse,
                    request.level,
                    &mut notes,
                )?);
                if let Some(smearing) = &smearing {
                    let critical = self.student().critical(request.level);
                    outputs.splice(1..4, smearing.intervals(&scored.fit, &errors, critical)?);
                }
            } else {
                outputs.extend(self.mapped_intervals(&errors, &scored.fit, request.level));
            }
        }
        outputs.extend((!family.is_gaussian()).then(|| ("link", scored.fit.clone())));
        outputs.extend(residuals.map(|residuals| ("residual", residuals)));
        if smearing.is_some() {
            notes.push(msg!(scale_fit_is_smeared, name = inverse.scale.name));
        } else if !inverse.is_identity() {
            notes.push(msg!(scale_fit_estimates_median, name = inverse.scale.name));
        }
        Ok(Prediction {
            outputs,
            scale: if family.is_binomial() {
                self.formula.probability()
            } else {
                inverse.scale.name
            },
            read: scored.replayed.read,
            left_out: scored.left_out,
            notes,
        })
    }

    /// The links' errors and intervals, carried to the response's scale.
    fn mapped_intervals(
        &self,
        errors: &[f64],
        links: &[f64],
        level: f64,
    ) -> [(&'static str, Vec<f64>); 3] {
        let family = self.family();
        let critical = self.student().critical(level);
        let rows = || links.iter().zip(errors);
        let end = |reach: f64| {
            rows()
                .map(|(link, se)| family.mean(link + reach * se))
                .collect()
        };
        [
            (
                "se",
                rows()
                    .map(|(&link, se)| family.mean_slope(link) * se)
                    .collect(),
            ),
            ("ci_low", end(-critical)),
            ("ci_high", end(critical)),
        ]
    }

    fn normal_intervals(
        &self,
        errors: &[f64],
        scored: &Scored,
        forecast: Option<&Forecast>,
        inverse: &Inverse,
        level: f64,
        notes: &mut Vec<Message>,
    ) -> Result<[(&'static str, Vec<f64>); 5]> {
        let fit = &scored.fit;
        let mut noise = self.noise(&scored.replayed.table, notes)?;
        if let Some(forecast) = forecast {
            forecast.widen(&mut noise);
        }
        let critical = self.student().critical(level);
        let interval = |spread: &dyn Fn(usize) -> f64| -> (Vec<f64>, Vec<f64>) {
            (0..fit.len())
                .map(|row| inverse.interval(fit[row], critical * spread(row)))
                .unzip()
        };
        let (ci_low, ci_high) = interval(&|row| errors[row]);
        let (pi_low, pi_high) = interval(&|row| (errors[row].powi(2) + noise[row]).sqrt());
        let by_delta_method = |(&fit, &se): (&f64, &f64)| match inverse.is_identity() {
            _ if fit.is_nan() => f64::NAN,
            true => se,
            false => (inverse.apply(fit + 1e-3 * se) - inverse.apply(fit - 1e-3 * se)).abs() / 2e-3,
        };
        let se = fit.iter().zip(errors).map(by_delta_method).collect();
        Ok([
            ("se", se),
            ("ci_low", ci_low),
            ("ci_high", ci_high),
            ("pi_low", pi_low),
            ("pi_high", pi_high),
        ])
    }

    /// The variance of each new row's error; missing where the model doesn't know it.
    fn noise(&self, table: &Table, notes: &mut Vec<Message>) -> Result<Vec<f64>> {
        let estimates = self.estimates()?;
        let variance = estimates.summary.sigma().powi(2);
        notes.push(match &self.formula.weights {
            _ if estimates.errors != Errors::Classical => {
                msg!(no_prediction_intervals_robust)
            }
            None => return Ok(vec![variance; table.rows]),
            Some(weights) if let Some(values) = weights.values(table) => {
                return Ok(values
                    .iter()
                    .map(|&weight| {
                        if weight > 0.0 {
                            variance / weight
                        } else {
                            f64::NAN
                        }
                    })
                    .collect());
            }
            Some(weights) => msg!(no_prediction_intervals_new, name = weights.name),
        });
        Ok(vec![f64::NAN; table.rows])
    }

    /// Values for the fitted rows, spread out to their places in the table. The other rows are
    /// missing.
    pub fn in_table_order(&self, values: &[f64]) -> Result<Vec<f64>> {
        let candidates = &self.origin()?.candidates;
        let mut all = vec![f64::NAN; candidates.table.rows];
        values
            .iter()
            .enumerate()
            .for_each(|(row, &value)| all[candidates.problem.data.table_row(row)] = value);
        Ok(all)
    }
}
