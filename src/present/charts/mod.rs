//! The charts of each kind of plot.

mod curves;
pub mod data;
pub mod distribution;
pub mod effect;
pub mod estimates;
pub mod fit;
pub mod risks;
pub mod selection;
pub mod series;
pub mod teaching;

use crate::diagnostic::Result;
use crate::document::{Chart, Style};
use crate::message::Message;
use crate::model::Model;
use crate::model::risks::Risks;
use crate::stats::recipe::Trace;
use crate::value::Value;

/// A chart, with the numbers that it shows and what its reader should know.
#[derive(Default)]
pub struct Plot {
    pub chart: Chart,
    /// For `$` and JSON.
    pub fields: Vec<(&'static str, Value)>,
    /// The notes that say rows were left out.
    pub left_out: Vec<Message>,
    pub notes: Vec<Message>,
}

impl From<Chart> for Plot {
    fn from(chart: Chart) -> Plot {
        Plot::new(chart, Vec::new())
    }
}

impl Plot {
    fn new(chart: Chart, fields: Vec<(&'static str, Value)>) -> Plot {
        Plot {
            chart,
            fields,
            ..Plot::default()
        }
    }
}

/// What a model brings to a report without being asked.
pub fn suited_to(model: &Model, style: &Style) -> Result<Vec<Chart>> {
    Ok(match &model.fitted()?.choice.trace {
        Trace::Steps(_) | Trace::Subsets(_) => vec![selection::criteria(model, style)?],
        Trace::Components(_) => {
            let mut charts = vec![super::components::scree(model)?];
            if model.fitted()?.recipe.criterion().is_some() {
                charts.push(selection::criteria(model, style)?);
            }
            charts
        }
        Trace::Path(trace) if trace.cv.is_some() && trace.lambdas.len() > 1 => {
            vec![selection::path(model, style)?, selection::cv(model, style)?]
        }
        Trace::Path(trace) if trace.lambdas.len() > 1 => {
            vec![
                selection::path(model, style)?,
                selection::criteria(model, style)?,
            ]
        }
        _ if model.family().is_binomial() => {
            let risks = Risks::of_model(model)?;
            let curves = curves::chart(model, model.level, style)?;
            vec![
                curves.unwrap_or_else(|| risks::roc(&risks, style).chart),
                risks::calibration(&risks, model.level, style).chart,
            ]
        }
        _ => vec![fit::fit(model, model.level, style)?, fit::residuals(model)?],
    })
}

/// `count` evenly spaced values.
fn spaced(from: f64, to: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |at| from + (to - from) * at as f64 / (count - 1) as f64)
}

/// The points with these coordinates.
fn points<'a>(x: &'a [f64], y: &'a [f64]) -> impl Iterator<Item = (f64, f64)> + 'a {
    x.iter().copied().zip(y.iter().copied())
}

/// The outline of the area between two curves.
fn band(x: &[f64], low: &[f64], high: &[f64]) -> Vec<(f64, f64)> {
    let mut upper: Vec<(f64, f64)> = points(x, high).collect();
    upper.reverse();
    points(x, low).chain(upper).collect()
}
