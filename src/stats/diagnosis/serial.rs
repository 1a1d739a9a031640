//! Tests that each error is independent of those before it: Durbin and Watson's, and Breusch's
//! (1978) and Godfrey's (1978).

use std::iter::repeat_n;

use super::assumptions::{UNDEFINED, auxiliary, chi_square_test};
use crate::diagnostic::Result;
use crate::linalg::dot;
use crate::stats::data::Data;
use crate::stats::least_squares::Solution;
use crate::stats::least_squares::diagnostics::Test;
use crate::stats::least_squares::durbin_watson::{self, DurbinWatson};
use crate::stats::serial::{in_time_order, sorted_by_time};

pub struct Serial {
    pub durbin_watson: DurbinWatson,
    pub breusch_godfrey: Test,
    pub lags: usize,
}

impl Serial {
    /// In the order of the times, or else of the rows. `None` for grouped rows.
    pub fn of(
        solution: &Solution,
        data: &Data,
        residuals: &[f64],
        lags: usize,
    ) -> Result<Option<Serial>> {
        if data.is_grouped() {
            return Ok(None);
        }
        let residuals = &in_time_order(data, residuals);
        let data = &sorted_by_time(data);
        Ok(Some(Serial {
            durbin_watson: durbin_watson::test(solution, data, residuals)?,
            breusch_godfrey: breusch_godfrey(solution, data, residuals, lags)?,
            lags,
        }))
    }
}

/// n R² of the residuals on the columns and their own lags, which are 0 before the first row.
fn breusch_godfrey(
    solution: &Solution,
    data: &Data,
    residuals: &[f64],
    lags: usize,
) -> Result<Test> {
    if solution.parameters() + lags >= data.n {
        return Ok(UNDEFINED);
    }
    // The residuals hold √w, which the fit will apply again.
    let roots = data.root_weights();
    let lagged = |lag: usize| {
        let values = repeat_n(&0.0, lag).chain(residuals).zip(&roots);
        Vec::from_iter(values.map(|(residual, root)| residual / root))
    };
    let fit = auxiliary(
        data.take_columns(&solution.line.columns)
            .with_more_columns((1..=lags).map(lagged).collect())
            .with_response(lagged(0)),
    )?;
    let explained = 1.0 - fit.deviance / dot(residuals, residuals);
    Ok(chi_square_test(data.n as f64 * explained, lags))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::stats::data::Keys;

    /// A weighted series of 40 periods, whose row i holds period `step · i` modulo 40.
    fn tests_of(step: u32) -> Serial {
        let times = Vec::from_iter((0..40).map(|row| row * step % 40));
        let column =
            |of: fn(f64) -> f64| Arc::new(Vec::from_iter(times.iter().map(|&t| of(t.into()))));
        let mut data = Data::new(
            vec![column(f64::sqrt).into()],
            column(|t| (t / 2.0).sin() + (t * t).cos()),
            Some(column(|t| 1.0 + t % 3.0)),
            true,
        );
        data.keys = Arc::new(Keys {
            times: Some(Arc::new(times)),
            ..Keys::default()
        });
        let fit = auxiliary(data.clone()).unwrap();
        let residuals = fit.pearson_residuals(&data);
        Serial::of(&fit, &data, &residuals, 2).unwrap().unwrap()
    }

    #[test]
    fn shuffled_rows_are_tested_in_time_order() {
        let sorted = tests_of(1);
        let shuffled = tests_of(17);
        assert!((sorted.durbin_watson.test.p / shuffled.durbin_watson.test.p - 1.0).abs() < 1e-8);
        assert!((sorted.breusch_godfrey.p / shuffled.breusch_godfrey.p - 1.0).abs() < 1e-8);
    }
}
