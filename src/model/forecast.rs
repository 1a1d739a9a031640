//! Forecasts under AR(1) errors: h periods on, ρʰ of the last residual is still there.

use std::sync::Arc;

use super::Model;
use super::predict::{Request, Scored};
use super::serial::Autoregression;
use crate::diagnostic::{Result, bail, error};
use crate::message::{Message, Noun, counted, msg};
use crate::stats::data::Data;
use crate::stats::least_squares::covariance::Covariance;
use crate::stats::linear::Linear;
use crate::table::Table;

/// What some rows inherit from a series' last period.
pub struct Forecast<'a> {
    errors: &'a Autoregression,
    /// ρʰ for each row; 0 for one that is not after the last period.
    shares: Vec<f64>,
}

impl Model {
    /// `None` without `ar`. `notes` gets what was done.
    pub(super) fn forecast(
        &self,
        request: &Request,
        scored: &Scored,
        notes: &mut Vec<Message>,
    ) -> Result<Option<Forecast<'_>>> {
        let Some(errors) = self.autoregression() else {
            return Ok(None);
        };
        let table = &scored.replayed.table;
        let ahead = match (&errors.clock, &self.formula.keys.time) {
            _ if !request.is_forecast => vec![0.0; table.rows],
            (Some(clock), Some(time)) => {
                let name = &time.name;
                let times = time.source.column(table);
                let times = times.map_err(|_| error!(forecast_needs_time, name))?;
                let ahead = clock.periods_ahead(&times);
                let is_off = |&row: &usize| ahead[row].is_nan() && !scored.fit[row].is_nan();
                if let Some(row) = (0..ahead.len()).find(is_off) {
                    bail!(forecast_time_is_no_period, name, row = table.row_name(row));
                }
                ahead
            }
            _ => self.places_after_series(request.table).unwrap_or_else(|| {
                notes.push(msg!(forecast_goes_by_order));
                (1..=table.rows).map(|place| place as f64).collect()
            }),
        };
        let later = ahead.iter().filter(|&&periods| periods > 0.0).count();
        let earlier = ahead.iter().filter(|&&periods| periods <= 0.0).count();
        if later > 0 {
            notes.push(msg!(forecast_carries_residual));
        }
        if earlier > 0 {
            let rows = counted(earlier, Noun::Row);
            notes.push(msg!(forecast_within_series, rows));
        }
        let share = |periods: f64| match periods > 0.0 {
            true => errors.rho.powf(periods),
            false => 0.0,
        };
        Ok(Some(Forecast {
            errors,
            shares: ahead.into_iter().map(share).collect(),
        }))
    }

    /// How far each row is after the last fitted one, if all are rows of the fit's table.
    fn places_after_series(&self, rows: &Table) -> Option<Vec<f64>> {
        let candidates = &self.origin.as_ref()?.candidates;
        let data = &candidates.problem.data;
        let last = data.table_row(data.n - 1) as f64;
        let places = rows.places_in(&candidates.table)?;
        if places.iter().all(Option::is_none) {
            return None;
        }
        // Rows that were filtered out before the fit are placed as they were loaded.
        let last_loaded = candidates.table.row_number(last as usize) as f64;
        let ahead = |(row, place): (usize, Option<u32>)| match place {
            Some(place) => f64::from(place) - last,
            None => rows.row_number(row) as f64 - last_loaded,
        };
        Some(places.into_iter().enumerate().map(ahead).collect())
    }
}

impl Forecast<'_> {
    /// Adds what is left of the last residual.
    pub(super) fn carry(&self, fit: &mut [f64]) {
        crate::linalg::axpy(self.errors.last_residual, &self.shares, fit);
    }

    /// The standard errors of (x − ρʰxₜ)'b, where t is the last period, with ρ taken as known.
    pub(super) fn errors(&self, covariance: &Covariance, line: &Linear, rows: &Data) -> Vec<f64> {
        let moved = |(&column, last): (&usize, &f64)| {
            let values = rows.column(column).into_iter().zip(&self.shares);
            Vec::from_iter(values.map(|(x, share)| x + share / (1.0 - share) * (x - last)))
        };
        let columns = line.columns.iter().zip(&self.errors.last_row).map(moved);
        let moved = Data::new(Vec::new(), Arc::new(vec![0.0; rows.n]), None, true)
            .with_more_columns(columns.collect());
        let line = Linear {
            columns: (0..line.columns.len()).collect(),
            ..line.clone()
        };
        let errors = covariance.line_errors(&line, &moved).into_iter();
        let errors = errors.zip(&self.shares);
        errors.map(|(se, share)| se * (1.0 - share)).collect()
    }

    /// Turns σ² into the variance of all the shocks since the last period.
    pub(super) fn widen(&self, variances: &mut [f64]) {
        for (variance, share) in variances.iter_mut().zip(&self.shares) {
            *variance *= (1.0 - share * share) / (1.0 - self.errors.rho.powi(2));
        }
    }
}
