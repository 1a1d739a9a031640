//! A chart, in the data's own units.

use crate::message::msg;
use crate::stats::shape::extent;

/// Scatters with more points than this keep one for each cell of a grid.
const THINNED_FROM: usize = 3000;
const GRID_COLUMNS: usize = 130;
const GRID_ROWS: usize = 80;

/// A title, two axes, and what is drawn between them.

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub layers: Vec<Layer>,
    /// Whether a unit is as long on both axes.
    pub is_square: bool,
    /// Small charts that take the place of the layers. The title and the axes' labels stay here.
    pub panels: Box<Panels>,
}

/// How a chart is split.
#[derive(Clone, Debug, Default)]
pub enum Panels {
    #[default]
    None,
    /// One after another, each under its title.
    Series(Vec<Chart>),
    /// The rows of a square. Those on the diagonal hold only a title.
    Matrix(Vec<Vec<Chart>>),
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub is_log: bool,
    /// The values are days since 1970, or else the categories are periods in order.
    pub is_time: bool,
    /// Otherwise the axis spans the data.
    pub range: Option<(f64, f64)>,
    /// Names for the positions 0, 1, 2, …
    pub categories: Box<[String]>,
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub mark: Mark,
    pub points: Vec<(f64, f64)>,
    pub tone: Tone,
    /// For the legend; for `Mark::Label`, the text itself.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Points,
    /// Broken where a point is missing.
    Line,
    Dashed,
    /// A filled outline.
    Area,
    /// From x = 0 to each point.
    Bars,
    /// Solid rectangles, each given by two opposite corners.
    Columns,
    /// As `Columns`, but in outline.
    Boxes,
    /// Straight lines, each given by its two ends.
    Strokes,
    /// Across the chart at each point's y.
    Level,
    /// Up the chart at each point's x.
    Upright,
    Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// An index into the palette.
    Series(usize),
    Muted,
}

impl Axis {
    /// The label, which also says if the scale is logarithmic.
    pub fn caption(&self) -> String {
        match self.is_log {
            true => msg!(chart_log_scale, label = self.label).into(),
            false => self.label.clone(),
        }
    }
}

impl Chart {
    /// How many series can be told apart by colour.
    pub const MOST_SERIES: usize = 12;
    /// Breaks a line.
    pub const GAP: (f64, f64) = (f64::NAN, f64::NAN);

    pub fn new(title: impl Into<String>, x: impl Into<String>, y: impl Into<String>) -> Self {
        let axis = |label: String| Axis {
            label,
            ..Axis::default()
        };
        Self {
            title: title.into(),
            x: axis(x.into()),
            y: axis(y.into()),
            ..Self::default()
        }
    }

    /// Adds a layer over the others. Without a name it is not in the legend.
    pub fn add(
        &mut self,
        mark: Mark,
        tone: Tone,
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) {
        let mut points: Vec<(f64, f64)> = points.into_iter().collect();
        if mark == Mark::Points {
            points.retain(|(x, y)| x.is_finite() && y.is_finite());
            if points.len() > THINNED_FROM {
                thin(&mut points, GRID_COLUMNS, GRID_ROWS);
            }
        }
        self.layers.push(Layer {
            mark,
            points,
            tone,
            name: name.into(),
        });
    }

    /// The layers of the chart and of its panels that the legend explains, each name once.
    pub fn legend(&self) -> Vec<&Layer> {
        let panels: Vec<&Chart> = match &*self.panels {
            Panels::None => vec![self],
            Panels::Series(panels) => panels.iter().collect(),
            Panels::Matrix(rows) => rows.iter().flatten().collect(),
        };
        let mut named: Vec<&Layer> = Vec::new();
        for layer in panels.into_iter().flat_map(|panel| &panel.layers) {
            let is_same = |known: &&Layer| known.name == layer.name && known.tone == layer.tone;
            if !layer.name.is_empty() && layer.mark != Mark::Label && !named.iter().any(is_same) {
                named.push(layer);
            }
        }
        named
    }

    /// Thins large scatters further, for a small square of so many cells a side.
    pub fn thin_to(&mut self, cells: usize) {
        for layer in &mut self.layers {
            if layer.mark == Mark::Points && layer.points.len() > cells * cells / 2 {
                thin(&mut layer.points, cells, cells);
            }
        }
    }

    /// Adds a line across the chart.
    pub fn level(&mut self, name: impl Into<String>, y: f64) {
        self.add(Mark::Level, Tone::Muted, name, [(f64::NAN, y)]);
    }

    /// Adds a line up the chart.
    pub fn upright(&mut self, name: impl Into<String>, x: f64) {
        self.add(Mark::Upright, Tone::Series(1), name, [(x, f64::NAN)]);
    }
}

/// Drops points that others would hide. A point on its own, as an outlier is, always stays.
fn thin(points: &mut Vec<(f64, f64)>, columns: usize, rows: usize) {
    let (left, right) = extent(points.iter().map(|&(x, _)| x));
    let (bottom, top) = extent(points.iter().map(|&(_, y)| y));
    let cell = |share: f64, cells: usize| ((share * cells as f64) as usize).min(cells);
    let mut is_taken = vec![false; (columns + 1) * (rows + 1)];
    points.retain(|&(x, y)| {
        let column = cell((x - left) / (right - left), columns);
        let row = cell((y - bottom) / (top - bottom), rows);
        !std::mem::replace(&mut is_taken[row * (columns + 1) + column], true)
    });
    points.shrink_to_fit();
}
