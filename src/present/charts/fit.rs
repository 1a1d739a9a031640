//! Charts of a fit and of its residuals.

use super::{curves, points, risks};
use crate::diagnostic::Result;
use crate::document::{Chart, Mark, Style, Tone};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::stats::diagnosis::calibration::deciles;
use crate::stats::distribution::normal_score;
use crate::stats::least_squares::boxcox::BoxCox;
use crate::stats::least_squares::diagnostics::{Influence, deviance_residuals};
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

/// What a model's mean is the mean of.
pub(super) fn response_label(model: &Model) -> Message {
    let formula = &model.formula;
    let response = &formula.response.name;
    match &formula.trials {
        Some(trials) => msg!(chart_share_of_trials, response, trials = trials.name),
        None if model.family().is_binomial() => Message::plain(formula.probability()),
        None => Message::plain(response),
    }
}

/// What a model's studentised residuals are called.
pub fn studentised_label(model: &Model) -> Message {
    match model.family().is_gaussian() {
        true => msg!(diagnose_studentised),
        false => msg!(chart_studentised_deviance),
    }
}

/// The curve with its bands if the model reads one number column, and a curve for each group if it
/// reads a factor too; else observed against fitted.
pub fn fit(model: &Model, level: f64, style: &Style) -> Result<Chart> {
    let candidates = model.fitted()?.candidates;
    let data = candidates.untransformed();
    if let Some(chart) = curves::chart(model, level, style)? {
        return Ok(chart);
    }
    let observed = data.observed();
    let response = &model.formula.response.name;
    let fitted = model.estimates()?.line.means(data);
    let title = msg!(chart_observed_fitted);
    let mut chart = match model.family().is_binomial() {
        true => Chart::new(title, response_label(model), msg!(chart_share_of_events)),
        false => Chart::new(
            title,
            msg!(chart_fitted, response),
            msg!(chart_observed, response),
        ),
    };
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
    if data.is_single_trials() {
        let groups = risks::group_points(&deciles(&model.forecasts()?.ranked()));
        chart.add(
            Mark::Points,
            Tone::Series(1),
            msg!(chart_group_means),
            groups,
        );
    }
    Ok(chart)
}

/// A model's miss in each row, at weight 1: outside least squares, the deviance residual.
pub(super) fn weighted_residuals(model: &Model) -> Result<Vec<f64>> {
    let data = &model.origin()?.as_estimated().problem.data;
    Ok(deviance_residuals(
        &model.estimates()?.line,
        model.family(),
        data,
    ))
}

/// Residuals against fitted values on the link's scale, with the largest named.
pub fn residuals(model: &Model) -> Result<Chart> {
    let residuals = weighted_residuals(model)?;
    let data = model.fitted()?.candidates.untransformed();
    let fitted = model.estimates()?.line.links(data);
    let response = &model.formula.response.name;
    let family = model.family();
    let across = match family.is_gaussian() {
        true => msg!(chart_fitted, response),
        false => msg!(chart_fitted_link, response, link = family.link_name()),
    };
    let up = match model.formula.weights {
        _ if !family.is_gaussian() => msg!(chart_deviance_residual),
        _ if model.autoregression().is_some() => msg!(chart_transformed_residual),
        Some(_) => msg!(chart_weighted_residual),
        None => msg!(chart_residual),
    };
    let mut chart = Chart::new(msg!(chart_residuals), across, up);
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
    let mut residuals = weighted_residuals(model)?;
    residuals.sort_unstable_by(f64::total_cmp);
    let n = residuals.len();
    let spread = sd(&residuals).max(f64::MIN_POSITIVE);
    let title = match model.family().is_gaussian() {
        true => msg!(chart_qq),
        false => msg!(chart_qq_deviance),
    };
    let mut chart = Chart::new(
        title,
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
    model.refuse_absorbed("plot influence")?;
    let (candidates, solution) = model.unpenalised("plot influence")?;
    let Influence {
        leverage,
        studentized,
        cook,
        ..
    } = Influence::of(solution, &candidates.problem.data);
    let mut chart = Chart::new(
        msg!(chart_influence),
        msg!(chart_leverage),
        studentised_label(model),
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
