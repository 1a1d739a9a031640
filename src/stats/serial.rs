//! Errors that follow an AR(1), uₜ = ρuₜ₋₁ + εₜ (Cochrane and Orcutt, 1949; Prais and Winsten,
//! 1954).
//!
//! The row zₜ − ρzₜ₋₁ is kept as (zₜ − ρzₜ₋₁)/(1 − ρ) with weight (1 − ρ)², and the first row as it
//! is with weight 1 − ρ². The intercept's column then stays 1, so the result is a plain weighted
//! problem, and its line is also the line of the rows that it was made from.

use super::choice::Choice;
use super::data::Data;
use super::least_squares::durbin_watson;
use super::linear::Linear;
use super::problem::Problem;
use crate::diagnostic::{Result, bail};
use crate::message::{Noun, counted, msg};

const MOST_ITERATIONS: usize = 2000;
/// A change in ρ that is no change.
const SETTLED: f64 = 1e-11;
/// A change in ρ that is rounding, once it has stopped shrinking.
const ROUNDING: f64 = 1e-7;

/// What becomes of a row that has none before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ar {
    /// It is weighted by its larger variance.
    Prais,
    /// It is dropped.
    Cochrane,
}

/// Whether some rows have AR(1) errors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Serial {
    #[default]
    Independent,
    /// They have, and a recipe must transform them first.
    Correlated(Ar),
    /// They had. The likelihood takes this in place of Σ log w.
    Transformed { log_weights: f64 },
}

/// A series transformed at the ρ that its residuals give.
pub struct Settled {
    pub problem: Problem,
    pub rho: f64,
}

/// Values for a view's rows, in the order of time.
pub fn in_time_order(data: &Data, values: &[f64]) -> Vec<f64> {
    let rows = data.time_order().into_iter();
    rows.map(|row| values[row as usize]).collect()
}

/// A least-squares problem with its rows in the order of time. It is a copy only if they move.
pub fn sorted_by_time(data: &Data) -> Data {
    let order = data.time_order();
    if order.is_sorted() {
        return data.clone();
    }
    let sorted = |values: Vec<f64>| Vec::from_iter(order.iter().map(|&row| values[row as usize]));
    let weights = data.is_weighted().then(|| sorted(data.weights()).into());
    let columns = (0..data.p()).map(|column| sorted(data.column(column)));
    let response = sorted(data.response()).into();
    Data::new(Vec::new(), response, weights, data.intercept).with_more_columns(columns.collect())
}

/// For each row of a view, the row of the period before. A fold or a resample may lack it.
fn predecessors(data: &Data) -> Vec<Option<usize>> {
    let times = data.keys.times.as_ref().expect("`ar` makes a series");
    let period = |row: usize| times[data.table_row(row)] as usize;
    let mut row_at = vec![None; times.len()];
    (0..data.n).for_each(|row| row_at[period(row)] = Some(row));
    let before = |row: usize| row_at[period(row).checked_sub(1)?];
    (0..data.n).map(before).collect()
}

impl Ar {
    /// As a script writes it.
    pub fn name(self) -> &'static str {
        match self {
            Ar::Prais => "prais",
            Ar::Cochrane => "cochrane",
        }
    }

    pub fn named(name: &str) -> Option<Ar> {
        let all = [Ar::Prais, Ar::Cochrane];
        all.into_iter().find(|known| known.name() == name)
    }

    /// The rows of a view that its transformation has.
    pub fn kept_rows(self, data: &Data) -> Vec<u32> {
        let rows = predecessors(data).into_iter().zip(0..);
        let kept = rows.filter(|(before, _)| self == Ar::Prais || before.is_some());
        kept.map(|(_, row)| row).collect()
    }

    /// Rows whose errors are independent, if `data`'s have this ρ.
    fn transform(self, data: &Data, rho: f64) -> Data {
        let before = predecessors(data);
        let kept = self.kept_rows(data);
        let rows = || kept.iter().map(|&row| (row as usize, before[row as usize]));
        let gain = rho / (1.0 - rho);
        let column = |column: usize| -> Vec<f64> {
            let values = data.column(column);
            let transformed = rows().map(|(row, before)| {
                values[row] + gain * (values[row] - values[before.unwrap_or(row)])
            });
            transformed.collect()
        };
        let first_weight = (1.0 - rho) * (1.0 + rho);
        let weights = rows().map(|(_, before)| match before {
            Some(_) => (1.0 - rho).powi(2),
            None => first_weight,
        });
        let firsts = rows().filter(|(_, before)| before.is_none()).count();
        let mut transformed = data
            .take_rows(kept.clone())
            .take_columns(&[])
            .with_more_columns((0..data.p()).map(column).collect())
            .with_response(column(data.p()))
            .reweighted(weights.collect());
        transformed.serial = Serial::Transformed {
            log_weights: firsts as f64 * first_weight.ln(),
        };
        transformed
    }

    /// The same terms on the rows transformed at `rho`.
    pub fn at(self, series: &Problem, rho: f64) -> Problem {
        let data = self.transform(&series.data, rho);
        Problem::new(data, series.terms.clone(), series.is_reported)
    }

    /// Fits some columns and estimates ρ from the residuals in turn, until ρ stays.
    fn estimate(self, series: &Problem, columns: &[usize]) -> Result<f64> {
        let plain = series.take_columns(columns);
        let data = &plain.data;
        let before = predecessors(data);
        let pairs = before.iter().flatten().count();
        if pairs <= data.p() + usize::from(data.intercept) {
            bail!(
                ar_needs_more_rows,
                rows = counted(data.n, Noun::Row),
                columns = counted(data.p(), Noun::Column)
            );
        }
        let mut fit = plain.least_squares()?.clone();
        if fit.is_exact {
            bail!(ar_of_exact_fit);
        }
        let mut rho = 0.0;
        let mut last_change = f64::INFINITY;
        for _ in 0..MOST_ITERATIONS {
            crate::watch::check()?;
            let next = lag_slope(&fit.line.residuals(data), &before);
            if next.is_nan() {
                bail!(ar_of_exact_fit);
            } else if next.abs() > 1.0 - ROUNDING {
                bail!(ar_not_stationary, rho = format!("{next:.4}"));
            }
            let change = (next - rho).abs();
            rho = next;
            if change < SETTLED || (last_change..ROUNDING).contains(&change) {
                return Ok(rho);
            }
            last_change = change;
            fit = plain.on(self.transform(data, rho)).least_squares()?.clone();
        }
        bail!(
            ar_did_not_converge,
            iterations = MOST_ITERATIONS,
            rho = format!("{rho:.4}")
        )
    }

    /// At the ρ of the fit on every column.
    pub fn settle(self, series: &Problem) -> Result<Settled> {
        let data = &series.data;
        crate::limits::check_matrix(
            data.n,
            2 * data.p(),
            msg!(memory_transformed_rows),
            msg!(memory_transformed_rows_way_out),
        )?;
        let rho = self.estimate(series, &Vec::from_iter(0..data.p()))?;
        let problem = self.at(series, rho);
        Ok(Settled { problem, rho })
    }

    /// Sums of squares compare only at one ρ, so a choice is made at the full fit's. A plain fit of
    /// fewer terms is then redone at its own, which this gives.
    pub fn refit<T>(
        self,
        series: &Problem,
        choice: Choice<T>,
    ) -> Result<(Choice<T>, Option<Settled>)> {
        if choice.solution.is_none() || choice.terms.len() == series.terms.len() {
            return Ok((choice, None));
        }
        let rho = self.estimate(series, &series.columns_of(&choice.terms))?;
        let problem = self.at(series, rho);
        let choice = Choice::fit(&problem, choice.terms, choice.trace)?;
        Ok((choice, Some(Settled { problem, rho })))
    }
}

/// Σeₜeₜ₋₁/Σe²ₜ₋₁
fn lag_slope(residuals: &[f64], before: &[Option<usize>]) -> f64 {
    let mut products = 0.0;
    let mut squares = 0.0;
    for (residual, before) in residuals.iter().zip(before) {
        let earlier = before.map_or(0.0, |row| residuals[row]);
        products += residual * earlier;
        squares += earlier * earlier;
    }
    products / squares
}

/// The statistic of a line's weighted residuals, in `time_order`.
pub fn durbin_watson_of(line: &Linear, data: &Data) -> f64 {
    let residuals = line.residuals(data).into_iter().zip(data.root_weights());
    let weighted = Vec::from_iter(residuals.map(|(residual, root)| residual * root));
    match data.keys.times {
        Some(_) => durbin_watson::statistic(&in_time_order(data, &weighted)),
        None => durbin_watson::statistic(&weighted),
    }
}
