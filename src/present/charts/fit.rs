//! Charts of the data, of a fit and of its residuals.

use super::{band, spaced};
use crate::diagnostic::Result;
use crate::document::{Chart, Mark, Style, Tone};

use crate::formula::Unseen;
use crate::model::Model;
use crate::model::predict::Request;
use crate::model::replay::Readiness;
use crate::present::diagnosis::Power;
use crate::stats::distribution::normal_score;
use crate::stats::least_squares::diagnostics::Influence;
use crate::stats::summary::sd;
use crate::table::{Column, Table};

const LABELLED_ROWS: usize = 3;
const MOST_CATEGORIES: usize = 40;

fn pairs<'a>(x: &'a [f64], y: &'a [f64]) -> impl Iterator<Item = (f64, f64)> + 'a {
    x.iter().copied().zip(y.iter().copied())
}

fn extent(values: &[f64]) -> (f64, f64) {
    values
        .iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
            (low.min(value), high.max(value))
        })
}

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

fn label_rows(
    chart: &mut Chart,
    model: &Model,
    rows: Vec<usize>,
    place: impl Fn(usize) -> (f64, f64),
) -> Result<()> {
    let candidates = &model.origin()?.candidates;
    let labels = candidates.table.label_column();
    for row in rows {
        let own = candidates.problem.data.table_row(row);
        let label = labels
            .and_then(|(_, column)| column.text_at(own))
            .map_or_else(
                || format!("row {}", candidates.table.row_number(own)),
                String::from,
            );
        chart.add(Mark::Label, Tone::Muted, label, [place(row)]);
    }
    Ok(())
}

/// Any two columns. Categories take the positions 0, 1, 2, …
pub fn scatter(x: (&str, &Column), y: (&str, &Column)) -> Result<Chart> {
    let mut chart = Chart::new(format!("{} against {}", y.0, x.0), x.0, y.0);
    let positions = |(name, column): (&str, &Column), categories: &mut Vec<String>| {
        if let Column::Numbers(values) | Column::Logical(values) = column {
            return Ok(values.to_vec());
        }
        let text = column.as_factor();
        *categories = text
            .tally()
            .into_iter()
            .map(|(level, _)| level.to_string())
            .collect();
        if categories.len() > MOST_CATEGORIES {
            crate::diagnostic::bail!(levels_too_many_axis, name, categories = categories.len());
        }
        Ok(text.map_to_numbers(|level| {
            categories
                .iter()
                .position(|known| known == level)
                .map_or(f64::NAN, |at| at as f64)
        }))
    };
    let (across, up) = (
        positions(x, &mut chart.x.categories)?,
        positions(y, &mut chart.y.categories)?,
    );
    chart.add(Mark::Points, Tone::Series(0), "", pairs(&across, &up));
    Ok(chart)
}

/// The curve with its bands if the model reads one number column; else observed against fitted.
pub fn fit(model: &Model, level: f64, style: &Style) -> Result<Chart> {
    let (candidates, response) = (model.fitted()?.candidates, &model.formula.response.name);
    let observed = candidates.problem.data.response();
    if let [input] = model.formula.inputs(&model.terms)[..]
        && let Column::Numbers(values) = candidates
            .table
            .column(input)?
            .take(&candidates.problem.data.table_rows())
        && let grid = spaced(extent(&values).0, extent(&values).1, 120).collect::<Vec<f64>>()
        && let table = Table::new(grid.len(), [(input.to_string(), grid.clone().into())])
        && let Ok(curve) = model.predict(&Request {
            table: &table,
            readiness: Readiness::Prepared,
            level,
            unseen: Unseen::Refuse,
            on_original_scale: false,
        })
    {
        let mut chart = Chart::new(format!("The fit of {response} on {input}"), input, response);
        let output = |name: &str| {
            curve
                .output(name)
                .map(<[f64]>::to_vec)
                .filter(|values| values.iter().all(|value| value.is_finite()))
        };
        let level = style.percent(level);
        if let Some((low, high)) = output("ci_low").zip(output("ci_high")) {
            chart.add(
                Mark::Area,
                Tone::Series(1),
                format!("{level} confidence"),
                band(&grid, &low, &high),
            );
        }
        if let Some((low, high)) = output("pi_low").zip(output("pi_high")) {
            chart.add(
                Mark::Dashed,
                Tone::Muted,
                format!("{level} prediction"),
                pairs(&grid, &low)
                    .chain([(f64::NAN, f64::NAN)])
                    .chain(pairs(&grid, &high)),
            );
        }
        chart.add(Mark::Points, Tone::Series(0), "", pairs(&values, &observed));
        chart.add(
            Mark::Line,
            Tone::Series(1),
            "fit",
            pairs(&grid, &output("fit").unwrap_or_default()),
        );
        return Ok(chart);
    }
    let fitted = model.estimates()?.line.predict(&candidates.problem.data);
    let (mut chart, (low, high)) = (
        Chart::new(
            "Observed against fitted",
            format!("Fitted {response}"),
            format!("Observed {response}"),
        ),
        extent(&fitted),
    );
    chart.add(
        Mark::Dashed,
        Tone::Muted,
        "observed = fitted",
        [(low, low), (high, high)],
    );
    chart.add(Mark::Points, Tone::Series(0), "", pairs(&fitted, &observed));
    Ok(chart)
}

/// The fitted values, and the residuals at weight 1.
fn weighted_residuals(model: &Model) -> Result<(Vec<f64>, Vec<f64>)> {
    let data = &model.fitted()?.candidates.problem.data;
    let fitted = model.estimates()?.line.predict(data);
    let residuals = pairs(&data.response(), &fitted)
        .zip(data.root_weights())
        .map(|((y, fit), root)| (y - fit) * root)
        .collect();
    Ok((fitted, residuals))
}

pub fn residuals(model: &Model) -> Result<Chart> {
    let (fitted, residuals) = weighted_residuals(model)?;
    let name = if model.formula.weights.is_some() {
        "Weighted residual"
    } else {
        "Residual"
    };
    let mut chart = Chart::new(
        "Residuals against fitted",
        format!("Fitted {}", model.formula.response.name),
        name,
    );
    chart.level("", 0.0);
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        pairs(&fitted, &residuals),
    );
    label_rows(
        &mut chart,
        model,
        largest(&residuals, LABELLED_ROWS),
        |row| (fitted[row], residuals[row]),
    )?;
    Ok(chart)
}

pub fn qq(model: &Model) -> Result<Chart> {
    let (_, mut residuals) = weighted_residuals(model)?;
    residuals.sort_unstable_by(f64::total_cmp);
    let (n, spread) = (residuals.len(), sd(&residuals).max(f64::MIN_POSITIVE));
    let mut chart = Chart::new(
        "Normal Q–Q plot of the residuals",
        "Normal quantile",
        "Residual over its standard deviation",
    );
    chart.add(
        Mark::Dashed,
        Tone::Muted,
        "if normal",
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

pub fn influence(model: &Model) -> Result<Chart> {
    let (candidates, solution) = model.least_squares("plot influence")?;
    let Influence {
        leverage,
        studentized,
        cook,
        ..
    } = Influence::of(solution, &candidates.problem.data);
    let mut chart = Chart::new(
        "Influence; the largest Cook's distances are named",
        "Leverage",
        "Studentised residual",
    );
    chart.add(
        Mark::Level,
        Tone::Muted,
        "±2",
        [(f64::NAN, -2.0), (f64::NAN, 2.0)],
    );
    chart.upright(
        "twice the mean leverage",
        2.0 * solution.parameters() as f64 / model.n as f64,
    );
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        pairs(&leverage, &studentized),
    );
    label_rows(&mut chart, model, largest(&cook, LABELLED_ROWS), |row| {
        (leverage[row], studentized[row])
    })?;
    Ok(chart)
}

pub fn boxcox(power: &Power, style: &Style) -> Chart {
    let mut chart = Chart::new(
        format!("Box–Cox profile of {}", power.response),
        "λ",
        "Log-likelihood, less its maximum",
    );
    chart.add(
        Mark::Line,
        Tone::Series(0),
        "",
        power.found.curve.iter().copied(),
    );
    chart.level(
        format!("{} cut-off", style.percent(power.level)),
        power.found.cutoff,
    );
    chart.upright(
        format!("λ = {}", style.fixed(power.found.lambda).text),
        power.found.lambda,
    );
    chart
}
