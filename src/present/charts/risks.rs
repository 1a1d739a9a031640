//! Charts of binomial models' probabilities: how they rank the rows, and whether they come true.

use super::Plot;
use crate::document::{Chart, Mark, Style, Tone};
use crate::message::msg;
use crate::model::risks::Risks;
use crate::stats::diagnosis::calibration::deciles;
use crate::stats::diagnosis::classes::Tally;
use crate::value::{Value, record};

/// An ROC curve's steps that are smaller than this can't be seen.
const GRAIN: f64 = 0.002;

/// Sensitivity against 1 − specificity, over every cut.
pub fn roc(risks: &Risks, style: &Style) -> Plot {
    let title = match risks.is_held_out {
        true => msg!(chart_roc_test),
        false => msg!(chart_roc_fitted),
    };
    let mut chart = Chart::new(title, msg!(chart_false_positives), msg!(chart_sensitivity));
    chart.x.range = Some((0.0, 1.0));
    chart.y.range = Some((0.0, 1.02));
    chart.add(
        Mark::Dashed,
        Tone::Muted,
        msg!(chart_chance),
        [(0.0, 0.0), (1.0, 1.0)],
    );
    let mut fields = Vec::new();
    for (series, (name, forecasts)) in risks.models.iter().enumerate() {
        let auc = forecasts.auc();
        let area = style.fixed(auc).text;
        let legend = match risks.models.len() {
            1 => format!("AUC = {area}"),
            _ => format!("{name}, AUC = {area}"),
        };
        chart.add(
            Mark::Line,
            Tone::Series(series),
            legend,
            forecasts.roc(GRAIN),
        );
        fields.push(("auc", auc.into()));
    }
    plot(risks, chart, fields)
}

/// The share of events against the mean probability, in ten groups. One model's shares have
/// intervals.
pub fn calibration(risks: &Risks, level: f64, style: &Style) -> Plot {
    let title = match risks.is_held_out {
        true => msg!(chart_calibration_test),
        false => msg!(chart_calibration_fitted),
    };
    let mut chart = Chart::new(
        title,
        msg!(chart_mean_probability),
        msg!(chart_share_of_events),
    );
    let mut fields = Vec::new();
    let mut highest: f64 = 0.0;
    for (series, (name, forecasts)) in risks.models.iter().enumerate() {
        let groups = deciles(&forecasts.ranked());
        let tone = Tone::Series(series);
        let points = group_points(&groups);
        highest = points
            .iter()
            .fold(highest, |highest, &(x, y)| highest.max(x).max(y));
        if risks.models.len() == 1 {
            let ends = |group: &Tally| {
                group
                    .interval(level)
                    .map(|end| (group.expected_share(), end))
            };
            let legend = msg!(chart_confidence, level = style.percent(level));
            chart.add(Mark::Strokes, tone, legend, groups.iter().flat_map(ends));
            chart.add(Mark::Points, tone, "", points);
        } else {
            chart.add(Mark::Line, tone, "", points.iter().copied());
            chart.add(Mark::Points, tone, name, points);
        }
        let row = |group: &Tally| {
            record! {
                "n" => group.total(),
                "predicted" => group.expected_share(),
                "observed" => group.observed_share(),
            }
        };
        fields.push(("groups", Value::list(groups.iter().map(row))));
    }
    let diagonal = [(0.0, 0.0), (highest, highest)];
    chart.add(Mark::Dashed, Tone::Muted, msg!(chart_calibrated), diagonal);
    chart.layers.rotate_right(1);
    plot(risks, chart, fields)
}

/// Each group's mean probability and its share of events.
pub(super) fn group_points(groups: &[Tally]) -> Vec<(f64, f64)> {
    let point = |group: &Tally| (group.expected_share(), group.observed_share());
    groups.iter().map(point).collect()
}

/// `figures` has a field for each model. Several models' stand under `models`.
fn plot(risks: &Risks, chart: Chart, figures: Vec<(&'static str, Value)>) -> Plot {
    let models = risks.models.iter().zip(figures);
    let fields = match &risks.models[..] {
        [_] => models
            .flat_map(|((_, forecasts), figure)| [("n", forecasts.rows().into()), figure])
            .collect(),
        _ => {
            let records = models.map(|((name, forecasts), figure)| {
                Value::record([
                    ("name", name.into()),
                    ("n", forecasts.rows().into()),
                    figure,
                ])
            });
            vec![("models", Value::list(records))]
        }
    };
    Plot {
        chart,
        fields,
        left_out: risks.left_out.clone(),
        notes: risks.notes.clone(),
    }
}
