//! The charts of each kind of plot.

pub mod fit;
pub mod selection;
pub mod teaching;

use crate::diagnostic::Result;
use crate::document::{Chart, Style};
use crate::model::Model;
use crate::stats::recipe::Trace;

/// What a model brings to a report without being asked.
pub fn suited_to(model: &Model, style: &Style) -> Result<Vec<Chart>> {
    Ok(match &model.fitted()?.choice.trace {
        Trace::Steps(_) | Trace::Subsets(_) => vec![selection::criteria(model, style)?],
        Trace::Path(trace) if trace.cv.is_some() && trace.lambdas.len() > 1 => {
            vec![selection::path(model, style)?, selection::cv(model, style)?]
        }
        Trace::Path(trace) if trace.lambdas.len() > 1 => {
            vec![
                selection::path(model, style)?,
                selection::criteria(model, style)?,
            ]
        }
        _ => vec![fit::fit(model, model.level, style)?, fit::residuals(model)?],
    })
}

/// `count` evenly spaced values.
fn spaced(from: f64, to: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |at| from + (to - from) * at as f64 / (count - 1) as f64)
}

/// The outline of the area between two curves.
fn band(x: &[f64], low: &[f64], high: &[f64]) -> Vec<(f64, f64)> {
    let curve = |y: &[f64]| x.iter().copied().zip(y.to_vec()).collect::<Vec<_>>();
    curve(low)
        .into_iter()
        .chain(curve(high).into_iter().rev())
        .collect()
}
