//! Charts of a fit and of its residuals.

use super::{band, points, spaced};
use crate::diagnostic::Result;
use crate::document::{Chart, Mark, Style, Tone};
use crate::formula::{Basis, Unseen};
use crate::message::msg;
use crate::model::Model;
use crate::model::predict::{Prediction, Request};
use crate::model::replay::Readiness;
use crate::stats::distribution::normal_score;
use crate::stats::least_squares::boxcox::BoxCox;
use crate::stats::least_squares::diagnostics::Influence;
use crate::stats::shape::extent;
use crate::stats::summary::sd;
use crate::table::groups::Groups;
use crate::table::{Column, Table};

pub(super) const LABELLED_ROWS: usize = 3;
const CURVE_POINTS: usize = 120;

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
    let inputs = model.formula.inputs(&model.terms);
    if inputs.len() <= 2 {
        let rows = data.table_rows();
        let input = |name| {
            Ok(Input {
                name,
                column: candidates.table.column(name)?.take(&rows),
            })
        };
        let inputs = inputs.into_iter().map(input).collect::<Result<Vec<_>>>()?;
        let curves = Curves {
            model,
            observed: &observed,
            level,
            style,
        };
        let chart = match &inputs[..] {
            [x] => curves.single(x),
            [a, b] => curves.by_group(a, b).or_else(|| curves.by_group(b, a)),
            _ => None,
        };
        if let Some(chart) = chart {
            return Ok(chart);
        }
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

/// A table column that the model reads, in the rows that it was fitted on.
struct Input<'a> {
    name: &'a str,
    column: Column,
}

/// Draws a model as curves. Its methods give `None` if the model can't be drawn so.
struct Curves<'a> {
    model: &'a Model,
    observed: &'a [f64],
    level: f64,
    style: &'a Style,
}

/// Predictions at even steps of one input.
struct Curve {
    x: Vec<f64>,
    prediction: Prediction,
}

impl Curve {
    fn output(&self, name: &str) -> Option<&[f64]> {
        let is_whole = |values: &&[f64]| values.iter().all(|value| value.is_finite());
        self.prediction.output(name).filter(is_whole)
    }

    fn confidence_band(&self) -> Option<Vec<(f64, f64)>> {
        Some(band(
            &self.x,
            self.output("ci_low")?,
            self.output("ci_high")?,
        ))
    }

    fn line(&self) -> impl Iterator<Item = (f64, f64)> {
        points(&self.x, self.prediction.output("fit").unwrap_or_default())
    }
}

impl Curves<'_> {
    /// Over the extent of `values`, with the other input, if any, `held` at one value.
    fn curve(&self, name: &str, values: &[f64], held: Option<(String, Column)>) -> Option<Curve> {
        let (low, high) = extent(values.iter().copied());
        let x: Vec<f64> = spaced(low, high, CURVE_POINTS).collect();
        let columns = held
            .into_iter()
            .chain([(name.to_string(), x.clone().into())]);
        let request = Request {
            table: &Table::new(CURVE_POINTS, columns),
            readiness: Readiness::Prepared,
            level: self.level,
            unseen: Unseen::Refuse,
            on_original_scale: false,
        };
        Some(Curve {
            x,
            prediction: self.model.predict(&request).ok()?,
        })
    }

    fn single(&self, x: &Input) -> Option<Chart> {
        let Column::Numbers(values) = &x.column else {
            return None;
        };
        let curve = self.curve(x.name, values, None)?;
        let response = &self.model.formula.response.name;
        let mut chart = Chart::new(msg!(chart_fit, response, x = x.name), x.name, response);
        let level = self.style.percent(self.level);
        if let Some(outline) = curve.confidence_band() {
            chart.add(
                Mark::Area,
                Tone::Series(1),
                msg!(chart_confidence, level),
                outline,
            );
        }
        if let Some((low, high)) = curve.output("pi_low").zip(curve.output("pi_high")) {
            let edges = points(&curve.x, low)
                .chain([Chart::GAP])
                .chain(points(&curve.x, high));
            chart.add(
                Mark::Dashed,
                Tone::Muted,
                msg!(chart_prediction, level),
                edges,
            );
        }
        chart.add(
            Mark::Points,
            Tone::Series(0),
            "",
            points(values, self.observed),
        );
        chart.add(
            Mark::Line,
            Tone::Series(1),
            msg!(chart_fit_line),
            curve.line(),
        );
        Some(chart)
    }

    fn by_group(&self, x: &Input, by: &Input) -> Option<Chart> {
        let Column::Numbers(values) = &x.column else {
            return None;
        };
        let groups = Groups::new(values.len(), [&by.column]);
        if !self.is_factor(by, groups.count) || groups.count > Chart::MOST_SERIES {
            return None;
        }
        let response = &self.model.formula.response.name;
        let title = msg!(chart_fit_by, response, x = x.name, group = by.name);
        let mut chart = Chart::new(title, x.name, response);
        for (series, first) in groups.first_rows().into_iter().enumerate() {
            let rows = (0..values.len()).filter(|&row| groups.of_row[row] as usize == series);
            let (across, up): (Vec<f64>, Vec<f64>) =
                rows.map(|row| (values[row], self.observed[row])).unzip();
            let held = (by.name.to_string(), by.column.take(&[first; CURVE_POINTS]));
            let curve = self.curve(x.name, &across, Some(held))?;
            let level = by.column.text_at(first as usize).unwrap_or("NA".into());
            let tone = Tone::Series(series);
            if let Some(outline) = curve.confidence_band() {
                chart.add(Mark::Area, tone, "", outline);
            }
            chart.add(Mark::Line, tone, "", curve.line());
            chart.add(
                Mark::Points,
                tone,
                format!("{} = {level}", by.name),
                points(&across, &up),
            );
        }
        // The bands go under everything else.
        chart.layers.sort_by_key(|layer| layer.mark != Mark::Area);
        if chart.layers[0].mark == Mark::Area {
            let level = self.style.percent(self.level);
            chart.add(Mark::Area, Tone::Muted, msg!(chart_confidence, level), []);
        }
        Some(chart)
    }

    /// Whether the formula takes an input as levels, or it has only two values, as a dummy has.
    fn is_factor(&self, input: &Input, distinct: usize) -> bool {
        let mut variables = self.model.formula.variables.iter();
        distinct == 2
            || variables.any(|variable| {
                matches!(variable.basis, Basis::Levels(_))
                    && variable
                        .source
                        .columns()
                        .into_iter()
                        .any(|name| name == input.name)
            })
    }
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
