//! The average prediction along a column, as curves with bands or as points with intervals.

use super::{Plot, band, points};
use crate::diagnostic::Result;
use crate::document::{Chart, Mark, Style, Tone};
use crate::message::msg;
use crate::model::Model;
use crate::model::effects::{self, Curve, Curves, Point, Positions};
use crate::present::effects::{predicted, why_no_errors};
use crate::value::{Value, record};

/// How much of the room between two levels their groups are spread over.
const SPREAD: f64 = 0.5;

/// The chart of `plot effect(x) by g`.
pub fn plot(model: &Model, x: &str, by: Option<&str>, level: f64, style: &Style) -> Result<Plot> {
    let Curves {
        positions,
        curves,
        mut notes,
    } = effects::curves(model, x, by, level, style)?;
    let title = match by {
        Some(group) => msg!(chart_effect_by, x, group),
        None => msg!(chart_effect, x),
    };
    let mut chart = Chart::new(title, x, predicted(model));
    for (series, curve) in curves.iter().enumerate() {
        let tone = Tone::Series(series);
        let group = by.zip(curve.group.as_ref());
        let name = group.map_or(String::new(), |(by, group)| format!("{by} = {group}"));
        match &positions {
            Positions::Numbers(x) => add_curve(&mut chart, tone, name, x, curve),
            Positions::Levels(_) => {
                let aside = SPREAD * ((series as f64 + 0.5) / curves.len() as f64 - 0.5);
                add_levels(&mut chart, tone, name, aside, curve);
            }
        }
    }
    // The bands go under everything else.
    chart.layers.sort_by_key(|layer| layer.mark != Mark::Area);
    let mut all = curves.iter().flat_map(|curve| &curve.points);
    if all.any(|point| point.low.is_finite()) {
        let mark = match positions {
            Positions::Numbers(_) => Mark::Area,
            Positions::Levels(_) => Mark::Strokes,
        };
        chart.add(
            mark,
            Tone::Muted,
            msg!(chart_confidence, level = style.percent(level)),
            [],
        );
    } else {
        notes.push(why_no_errors(model));
    }
    if let Positions::Levels(levels) = &positions {
        chart.x.categories = levels.clone().into();
        chart.x.range = Some((-0.5, levels.len() as f64 - 0.5));
    }
    Ok(Plot {
        notes,
        ..Plot::new(chart, vec![("rows", rows(&positions, &curves))])
    })
}

fn add_curve(chart: &mut Chart, tone: Tone, name: String, x: &[f64], curve: &Curve) {
    let values = |value: fn(&Point) -> f64| Vec::from_iter(curve.points.iter().map(value));
    let low = values(|point| point.low);
    let high = values(|point| point.high);
    let has_band = |at: usize| low[at].is_finite() && high[at].is_finite();
    let places = Vec::from_iter(0..x.len());
    for run in places
        .split(|&at| !has_band(at))
        .filter(|run| run.len() > 1)
    {
        let run = run[0]..run[0] + run.len();
        chart.add(
            Mark::Area,
            tone,
            "",
            band(&x[run.clone()], &low[run.clone()], &high[run]),
        );
    }
    chart.add(
        Mark::Line,
        tone,
        name,
        points(x, &values(|point| point.fit)),
    );
}

fn add_levels(chart: &mut Chart, tone: Tone, name: String, aside: f64, curve: &Curve) {
    let placed = || (0..).map(|at| f64::from(at) + aside).zip(&curve.points);
    let ends = placed()
        .filter(|(_, point)| point.low.is_finite() && point.high.is_finite())
        .flat_map(|(x, point)| [(x, point.low), (x, point.high)]);
    chart.add(Mark::Strokes, tone, "", ends);
    chart.add(
        Mark::Points,
        tone,
        name,
        placed().map(|(x, point)| (x, point.fit)),
    );
}

fn rows(positions: &Positions, curves: &[Curve]) -> Value {
    let x = |at: usize| match positions {
        Positions::Numbers(values) => Value::from(values[at]),
        Positions::Levels(levels) => Value::from(&levels[at]),
    };
    Value::list(curves.iter().flat_map(|curve| {
        curve.points.iter().enumerate().map(move |(at, point)| {
            record! {
                "x" => x(at),
                "group" => curve.group.clone(),
                "fit" => point.fit,
                "se" => point.se,
                "ci_low" => point.low,
                "ci_high" => point.high,
            }
        })
    }))
}
