//! A chart, in the data's own units.

use std::collections::HashSet;

/// Scatters with more points than this keep one for each cell of a grid.
const THINNED_FROM: usize = 3000;
const GRID: (f64, f64) = (130.0, 80.0);

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub layers: Vec<Layer>,
    /// Whether a unit is as long on both axes.
    pub is_square: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub is_log: bool,
    /// Otherwise the axis spans the data.
    pub range: Option<(f64, f64)>,
    /// Names for the positions 0, 1, 2, …
    pub categories: Vec<String>,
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

impl Chart {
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
            thin(&mut points);
        }
        self.layers.push(Layer {
            mark,
            points,
            tone,
            name: name.into(),
        });
    }

    pub fn level(&mut self, name: impl Into<String>, y: f64) {
        self.add(Mark::Level, Tone::Muted, name, [(f64::NAN, y)]);
    }

    pub fn upright(&mut self, name: impl Into<String>, x: f64) {
        self.add(Mark::Upright, Tone::Series(1), name, [(x, f64::NAN)]);
    }
}

/// Drops points that others would hide. A point on its own, as an outlier is, always stays.
fn thin(points: &mut Vec<(f64, f64)>) {
    if points.len() > THINNED_FROM {
        let span = |of: fn(&(f64, f64)) -> f64| {
            points
                .iter()
                .map(of)
                .fold((f64::MAX, f64::MIN), |(low, high), v| {
                    (low.min(v), high.max(v))
                })
        };
        let (x, y) = (span(|point| point.0), span(|point| point.1));
        let cell = |value: f64, (low, high): (f64, f64), cells: f64| {
            ((value - low) / (high - low) * cells) as u16
        };
        let mut taken = HashSet::<_, foldhash::fast::FixedState>::default();
        points.retain(|point| taken.insert((cell(point.0, x, GRID.0), cell(point.1, y, GRID.1))));
    }
}
