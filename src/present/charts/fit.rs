//! Charts of a fit and of its residuals.

use super::{curves, points};
use crate::diagnostic::Result;
use crate::document::{Chart, Mark, Style, Tone};
use crate::message::msg;
use crate::model::Model;
use crate::stats::distribution::normal_score;
use crate::stats::least_squares::boxcox::BoxCox;
use crate::stats::least_squares::diagnostics::Influence;
use crate::stats::shape::extent;
use crate::stats::summary::sd;

pub(super) const LABELLED_ROWS: usize = 3;

/// The positions of the `count` values of largest size, the largest first.
pub fn largest(values: &[f64], count: usize) -> Vec<usize> {
    let mut top: Vec<usize> = Vec::new();
    for (at, value) in values
        .iter()
        .enumerate()
        .filter(|(_, value)| !value.is_nan())
    {
        if top.len() < count || value.abs() > values[top[count - 1]].abs() {
            top.insert(
                top.partition_point(|&known| values[known].abs() >= value.abs()),
                at,
            );
            top.truncate(count);
        }
    }
    top
}

/// Names some of the model's rows, each at its `place`.
pub(super) fn label_rows(
    chart: &mut Chart,
    model: &Model,
    rows: Vec<usize>,
    place: impl Fn(usize) -> (f64, f64),
) -> Result<()> {
    let candidates = &model.origin()?.candidates;
    let labels = candidates.table.label_column();
    for row in rows {
        let table_row = candidates.problem.data.table_row(row);
        let label: String = match labels.and_then(|(_, column)| column.text_at(table_row)) {
            Some(label) => label.into(),
            None => msg!(chart_row, number = candidates.table.row_number(table_row)).into(),
        };
        chart.add(Mark::Label, Tone::Muted, label, [place(row)]);
    }
    Ok(())
}

/// The curve with its bands if the model reads one number column, and a curve for each group if it
/// reads a factor too; else observed against fitted.
pub fn fit(model: &Model, level: f64, style: &Style) -> Result<Chart> {
    let candidates = model.fitted()?.candidates;
    let data = &candidates.problem.data;
    let observed = data.response();
    if let Some(chart) = curves::chart(model, &observed, level, style)? {
        return Ok(chart);
    }
    let response = &model.formula.response.name;
    let fitted = model.estimates()?.line.predict(data);
    let mut chart = Chart::new(
        msg!(chart_observed_fitted),
        msg!(chart_fitted, response),
        msg!(chart_observed, response),
    );
    let (low, high) = extent(fitted.iter().copied());
    chart.add(
        Mark::Dashed,
        Tone::Muted,
        msg!(chart_diagonal),
        [(low, low), (high, high)],
    );
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        points(&fitted, &observed),
    );
    Ok(chart)
}

/// A model's value and its miss in each row.
pub(super) struct Residuals {
    fitted: Vec<f64>,
    /// At weight 1.
    pub residuals: Vec<f64>,
}

pub(super) fn weighted_residuals(model: &Model) -> Result<Residuals> {
    let data = &model.fitted()?.candidates.problem.data;
    let fitted = model.estimates()?.line.predict(data);
    let residuals = points(&data.response(), &fitted)
        .zip(data.root_weights())
        .map(|((y, fit), root)| (y - fit) * root)
        .collect();
    Ok(Residuals { fitted, residuals })
}

/// Residuals against fitted values, with the largest named.
pub fn residuals(model: &Model) -> Result<Chart> {
    let Residuals { fitted, residuals } = weighted_residuals(model)?;
    let name = match model.formula.weights {
        Some(_) => msg!(chart_weighted_residual),
        None => msg!(chart_residual),
    };
    let response = &model.formula.response.name;
    let mut chart = Chart::new(msg!(chart_residuals), msg!(chart_fitted, response), name);
    chart.level("", 0.0);
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        points(&fitted, &residuals),
    );
    let furthest = largest(&residuals, LABELLED_ROWS);
    label_rows(&mut chart, model, furthest, |row| {
        (fitted[row], residuals[row])
    })?;
    Ok(chart)
}

/// The residuals against normal quantiles.
pub fn qq(model: &Model) -> Result<Chart> {
    let mut residuals = weighted_residuals(model)?.residuals;
    residuals.sort_unstable_by(f64::total_cmp);
    let n = residuals.len();
    let spread = sd(&residuals).max(f64::MIN_POSITIVE);
    let mut chart = Chart::new(
        msg!(chart_qq),
        msg!(chart_normal_quantile),
        msg!(chart_scaled_residual),
    );
    chart.add(
        Mark::Dashed,
        Tone::Muted,
        msg!(chart_if_normal),
        [0, n - 1].map(|rank| (normal_score(rank, n), normal_score(rank, n))),
    );
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        residuals
            .iter()
            .enumerate()
            .map(|(rank, residual)| (normal_score(rank, n), residual / spread)),
    );
    Ok(chart)
}

/// Studentised residuals against leverage.
pub fn influence(model: &Model) -> Result<Chart> {
    let (candidates, solution) = model.least_squares("plot influence")?;
    let Influence {
        leverage,
        studentized,
        cook,
        ..
    } = Influence::of(solution, &candidates.problem.data);
    let mut chart = Chart::new(
        msg!(chart_influence),
        msg!(chart_leverage),
        msg!(chart_studentised),
    );
    chart.add(
        Mark::Level,
        Tone::Muted,
        "±2",
        [(f64::NAN, -2.0), (f64::NAN, 2.0)],
    );
    chart.upright(
        msg!(chart_twice_leverage),
        2.0 * solution.parameters() as f64 / model.n as f64,
    );
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        points(&leverage, &studentized),
    );
    label_rows(&mut chart, model, largest(&cook, LABELLED_ROWS), |row| {
        (leverage[row], studentized[row])
    })?;
    Ok(chart)
}

/// A Box–Cox profile likelihood, with the level of its interval.
pub struct Profile<'a> {
    pub response: &'a str,
    pub found: &'a BoxCox,
    pub level: f64,
}

/// The profile likelihood, with its maximum and its cut-off.
pub fn boxcox<'a>(power: impl Into<Profile<'a>>, style: &Style) -> Chart {
    let power = power.into();
    let mut chart = Chart::new(
        msg!(chart_boxcox, response = power.response),
        "λ",
        msg!(chart_log_likelihood),
    );
    chart.add(
        Mark::Line,
        Tone::Series(0),
        "",
        power.found.curve.iter().copied(),
    );
    chart.level(
        msg!(chart_cutoff, level = style.percent(power.level)),
        power.found.cutoff,
    );
    chart.upright(
        format!("λ = {}", style.fixed(power.found.lambda).text),
        power.found.lambda,
    );
    chart
}
