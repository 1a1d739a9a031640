//! The columns and groups that plots of data take, and their scatters.

use super::Plot;
use crate::document::{Axis, Chart, Mark, Panels, Tone};
use crate::message::msg;
use crate::value::Value;

/// A column as positions along an axis.
pub struct Variable {
    pub axis: Axis,
    /// NaN where there is nothing to draw.
    pub values: Vec<f64>,
}

/// Rows that are drawn together. Without `by` there is one group, with no name.
pub struct Group {
    /// With its columns: "am = 1".
    pub name: String,
    /// Its values alone: "1".
    pub level: String,
    pub rows: Vec<u32>,
}

impl Variable {
    /// What it is called.
    pub fn name(&self) -> &str {
        &self.axis.label
    }

    /// Its values in a group's rows.
    pub fn within<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = f64> + 'a {
        group.rows.iter().map(|&row| self.values[row as usize])
    }
}

impl Group {
    /// For a result's fields; missing without `by`.
    pub(super) fn field(&self) -> Value {
        (!self.name.is_empty()).then_some(&self.level).into()
    }
}

/// Any two columns, with a colour for each group.
pub fn scatter(x: &Variable, y: &Variable, groups: &[Group]) -> Chart {
    let mut chart = Chart {
        title: msg!(chart_scatter, y = y.name(), x = x.name()).into(),
        x: x.axis.clone(),
        y: y.axis.clone(),
        ..Chart::default()
    };
    for (series, group) in groups.iter().enumerate() {
        let points = x.within(group).zip(y.within(group));
        chart.add(Mark::Points, Tone::Series(series), &group.name, points);
    }
    chart
}

/// The scatter of every two columns.
pub fn pairs(variables: &[Variable], groups: &[Group]) -> Plot {
    const CELLS_ACROSS: usize = 180;
    let mut rows: Vec<Vec<Chart>> = Vec::new();
    for (row, y) in variables.iter().enumerate() {
        let panel = |(column, x): (usize, &Variable)| match column {
            _ if column == row => Chart::new(y.name(), "", ""),
            _ if column < row => mirrored(rows[column][row].clone()),
            _ => {
                let mut panel = scatter(x, y, groups);
                panel.thin_to(CELLS_ACROSS / variables.len());
                panel
            }
        };
        let panels = variables.iter().enumerate().map(panel).collect();
        rows.push(panels);
    }
    let chart = Chart {
        panels: Box::new(Panels::Matrix(rows)),
        ..Chart::new(msg!(chart_pairs), "", "")
    };
    let names = Value::list(variables.iter().map(Variable::name));
    Plot::new(chart, vec![("columns", names)])
}

/// The chart with its axes exchanged.
pub(super) fn mirrored(mut chart: Chart) -> Chart {
    std::mem::swap(&mut chart.x, &mut chart.y);
    for (x, y) in chart.layers.iter_mut().flat_map(|layer| &mut layer.points) {
        std::mem::swap(x, y);
    }
    chart
}

/// Puts the panels in the chart; a single one with no title fills it.
pub(super) fn split(mut chart: Chart, mut panels: Vec<Chart>) -> Chart {
    match &mut panels[..] {
        [only] if only.title.is_empty() => {
            only.title = chart.title;
            only.x.label = chart.x.label;
            only.y.label = chart.y.label;
            panels.remove(0)
        }
        _ => {
            *chart.panels = Panels::Series(panels);
            chart
        }
    }
}
