//! Conformal prediction intervals, for any model of a numeric response.

use super::predict::{Prediction, Request};
use super::{Fitted, Model};
use crate::diagnostic::{Result, bail};
use crate::formula::Unseen;
use crate::message::{Noun, counted, key, listed_up_to, msg};
use crate::stats::cv::Cv;
use crate::stats::judge::conformal::Conformal;

impl Model {
    fn conformal(&self, cv: &Cv, level: f64) -> Result<Conformal> {
        let Fitted {
            candidates, recipe, ..
        } = self.fitted()?;
        let data = &candidates.problem.data;
        if self.family().is_binomial() {
            bail!(conformal_needs_numbers);
        } else if data.is_grouped() || data.keys.times.is_some() || data.is_weighted() {
            bail!(conformal_needs_exchangeable_rows);
        }
        candidates.check_resamplable()?;
        Conformal::new(&candidates.problem, recipe, cv, level)
    }

    /// As `predict`, with `pi_low` and `pi_high` by CV+ on these folds.
    pub fn predict_conformally(&self, request: &Request, cv: &Cv) -> Result<Prediction> {
        let conformal = self.conformal(cv, request.level)?;
        let mut prediction = self.predict(request)?;
        let terms = conformal.terms();
        let replayed = self
            .replay(request.table, request.readiness, &terms)
            .map_err(|error| error.hint(msg!(conformal_needs_every_choice)))?;
        let rows = self.formula.on(&replayed.table, &terms, Unseen::Missing)?;
        let inverse = self.inverse(request.on_original_scale)?;
        let least = if self.family().is_gaussian() {
            f64::NEG_INFINITY
        } else {
            0.0
        };
        let fit = prediction.output("fit").unwrap_or_default();
        let ends = |(row, [low, high]): (usize, [f64; 2])| match low.max(least) {
            _ if fit[row].is_nan() || high.is_nan() || rows.is_incomplete[row] => {
                (f64::NAN, f64::NAN)
            }
            low if inverse.is_identity() => (low, high),
            low => inverse.interval(low.midpoint(high), (high - low) / 2.0),
        };
        let (lows, highs): (Vec<f64>, Vec<f64>) = conformal
            .intervals(&rows.data)
            .into_iter()
            .enumerate()
            .map(ends)
            .unzip();
        let lacking = (0..fit.len())
            .filter(|&row| !fit[row].is_nan() && lows[row].is_nan())
            .count();

        let columns = listed_up_to(&[rows.missing_in, rows.unseen_in].concat(), 5);
        let note = (lacking > 0).then(|| {
            msg!(
                no_conformal_interval,
                rows = counted(lacking, Noun::Row),
                columns
            )
        });
        prediction.left_out.extend(note);
        let outputs = &mut prediction.outputs;
        outputs.retain(|(name, _)| !name.starts_with("pi_"));
        let at = outputs
            .iter()
            .position(|(name, _)| ["link", "residual"].contains(name));
        let at = at.unwrap_or(outputs.len());
        outputs.splice(at..at, [("pi_low", lows), ("pi_high", highs)]);
        prediction
            .notes
            .retain(|note| !note.is(key!(no_prediction_intervals_robust)));
        prediction.notes.push(msg!(conformal_intervals));
        Ok(prediction)
    }
}
