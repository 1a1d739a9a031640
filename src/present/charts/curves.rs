//! A model of one number column, and perhaps a factor, as curves through its data.

use super::fit::response_label;
use super::{band, points, spaced};
use crate::diagnostic::Result;
use crate::document::{Chart, Mark, Style, Tone};
use crate::formula::{Basis, Unseen};
use crate::message::msg;
use crate::model::Model;
use crate::model::predict::{Prediction, Request};
use crate::model::replay::Readiness;
use crate::stats::shape::extent;
use crate::table::groups::Groups;
use crate::table::{Column, Table};

const CURVE_POINTS: usize = 120;

/// `None` if the model can't be drawn so.
pub fn chart(model: &Model, level: f64, style: &Style) -> Result<Option<Chart>> {
    let candidates = model.fitted()?.candidates;
    let input = |name| -> Result<Input> {
        let column = candidates
            .table
            .column(name)?
            .take(&candidates.problem.data.table_rows());
        Ok(Input { name, column })
    };
    let curves = Curves {
        model,
        observed: &candidates.untransformed().observed(),
        level,
        style,
    };
    Ok(match model.formula.inputs(&model.terms)[..] {
        _ if model.absorbs() => None,
        [x] => curves.single(&input(x)?),
        [a, b] => {
            let a = input(a)?;
            let b = input(b)?;
            curves.by_group(&a, &b).or_else(|| curves.by_group(&b, &a))
        }
        _ => None,
    })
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
            smears: false,
            table: &Table::new(CURVE_POINTS, columns),
            readiness: Readiness::Prepared,
            level: self.level,
            unseen: Unseen::Refuse,
            on_original_scale: false,
            is_forecast: false,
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
        let mut chart = Chart::new(
            msg!(chart_fit, response, x = x.name),
            x.name,
            response_label(self.model),
        );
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
        if !self.is_factor(by) {
            return None;
        }
        let groups = Groups::new(values.len(), [&by.column]);
        if groups.count > Chart::MOST_SERIES {
            return None;
        }
        let response = &self.model.formula.response.name;
        let title = msg!(chart_fit_by, response, x = x.name, group = by.name);
        let mut chart = Chart::new(title, x.name, response_label(self.model));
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
    fn is_factor(&self, input: &Input) -> bool {
        let has_two_values = |values: &[f64]| {
            let (low, high) = extent(values.iter().copied());
            low < high && values.iter().all(|&value| value == low || value == high)
        };
        let mut variables = self.model.formula.variables.iter();
        matches!(&input.column, Column::Numbers(values) if has_two_values(values))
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
