//! A chart laid out as shapes, in pixels from the top left.

use unicode_width::UnicodeWidthStr;

use super::frame::Frame;
use super::scale::Scale;
use crate::document::{Chart, Mark, Panels, Tone};
use crate::render::PALETTE;

const WIDTH: f64 = 560.0;
const RIGHT: f64 = WIDTH - 18.0;
const PLOT_HEIGHT: f64 = 280.0;
const PANEL_HEIGHT: f64 = 130.0;
pub(super) const TEXT: f64 = 13.0;
pub(super) const SMALL_TEXT: f64 = 11.0;
/// The longest that a tick's text may be.
pub(super) const TICK_ROOM: f64 = 160.0;
const GREY: [u8; 3] = [140; 3];
/// For series past the palette's end.
const MORE_COLORS: [[u8; 3]; Chart::MOST_SERIES - PALETTE.len()] = [
    [117, 60, 170],
    [140, 86, 75],
    [150, 170, 30],
    [200, 20, 70],
    [110, 125, 140],
];

pub(super) type Point = (f64, f64);

/// One thing to draw.
pub enum Shape {
    Line {
        points: Vec<Point>,
        color: [u8; 3],
        width: f64,
        is_dashed: bool,
    },
    Area {
        points: Vec<Point>,
        color: [u8; 3],
        opacity: f64,
    },
    Dots {
        points: Vec<Point>,
        color: [u8; 3],
        radius: f64,
    },
    /// `at` is on the baseline.
    Text {
        at: Point,
        text: String,
        size: f64,
        anchor: Anchor,
    },
}

/// Which part of a text stands at its place.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
    Upwards,
}

/// Shapes in the order of their drawing.
pub struct Scene {
    pub title: String,
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

/// About how long a text is at the usual size.
pub(super) fn length(text: &str) -> f64 {
    text.width() as f64 * 0.56 * TEXT
}

pub(super) fn clipped(text: &str, room: f64) -> String {
    let mut kept: String = text.chars().take(200).collect();
    while length(&kept) > room && kept.pop().is_some() {}
    if kept.len() < text.len() {
        kept + "…"
    } else {
        kept
    }
}

pub(super) fn color(tone: Tone) -> [u8; 3] {
    let mut colors = PALETTE.into_iter().chain(MORE_COLORS);
    match tone {
        Tone::Series(series) => colors.nth(series % Chart::MOST_SERIES).unwrap_or(GREY),
        Tone::Muted => GREY,
    }
}

pub(super) fn rectangle((left, top): Point, (right, bottom): Point) -> Vec<Point> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

/// The room that the ticks' texts need to the left of a chart.
fn tick_margin(chart: &Chart, wanted: usize) -> f64 {
    let (_, y) = Scale::pair(chart, (wanted, wanted), 1.7);
    y.ticks
        .iter()
        .map(|(_, text)| length(text).min(TICK_ROOM))
        .fold(0.0, f64::max)
}

impl Scene {
    /// In a report the title is the caption; a picture on its own has it inside.
    pub fn new(chart: &Chart, has_title: bool) -> Scene {
        let title = chart.title.clone();
        let mut scene = Scene {
            title,
            width: WIDTH,
            height: 0.0,
            shapes: Vec::new(),
        };
        if has_title {
            let title = clipped(&chart.title, 0.9 * WIDTH);
            scene.text((WIDTH / 2.0, 23.0), title, 15.0, Anchor::Middle);
        }
        let top = if has_title { 38.0 } else { 10.0 };
        let left = if chart.y.label.is_empty() { 18.0 } else { 38.0 };
        let whole = match &*chart.panels {
            Panels::None => scene.add_plot(chart, left, top),
            Panels::Series(panels) => scene.add_series(panels, left, top),
            Panels::Matrix(rows) => scene.add_matrix(rows, left, top),
        };
        let (across, up) = whole.at(0.5, 0.5);
        let y_name = clipped(&chart.y.label, whole.height() + 20.0);
        scene.text((16.0, up), y_name, TEXT, Anchor::Upwards);
        let x_name = clipped(&chart.x.caption(), 480.0);
        let bottom = whole.bottom + if x_name.is_empty() { 28.0 } else { 48.0 };
        scene.text((across, whole.bottom + 38.0), x_name, TEXT, Anchor::Middle);
        scene.height = scene.add_legend(chart, bottom).ceil();
        scene
    }

    pub(super) fn text(&mut self, at: Point, text: String, size: f64, anchor: Anchor) {
        if !text.trim().is_empty() {
            self.shapes.push(Shape::Text {
                at,
                text,
                size,
                anchor,
            });
        }
    }

    /// This and the next two give the frame around all that they plotted.
    fn add_plot(&mut self, chart: &Chart, left: f64, top: f64) -> Frame {
        let rows = chart.y.categories.len() as f64;
        let bars = chart
            .layers
            .iter()
            .filter(|layer| layer.mark == Mark::Bars)
            .count();
        let height = match chart.y.categories.len() {
            0 if chart.is_square => 1.6 * PLOT_HEIGHT,
            0 => PLOT_HEIGHT,
            _ if bars > 0 => PLOT_HEIGHT.max(rows * (8.0 + 9.0 * bars as f64)),
            _ => (40.0 * rows).clamp(120.0, PLOT_HEIGHT).max(14.0 * rows),
        };
        let frame = Frame {
            left: left + tick_margin(chart, 5),
            right: RIGHT,
            top,
            bottom: top + height,
        };
        let wanted = if chart.x.is_time { 5 } else { 6 };
        let (x, y) = Scale::pair(chart, (wanted, 5), frame.width() / height);
        self.add_axes(chart, &frame, &x, &y);
        self.add_layers(chart, &frame, &x, &y);
        frame
    }

    /// In one column, so that the horizontal axes line up, or in two if they are many.
    fn add_series(&mut self, panels: &[Chart], left: f64, top: f64) -> Frame {
        const HEADING: f64 = 20.0;
        const FOOT: f64 = 26.0;
        let columns = if panels.len() > 4 { 2 } else { 1 };
        let height = if panels.len() > 2 * columns {
            0.7 * PANEL_HEIGHT
        } else {
            PANEL_HEIGHT
        };
        let margin = panels
            .iter()
            .map(|panel| tick_margin(panel, 3))
            .fold(0.0, f64::max);
        let stride = (RIGHT - left + 24.0) / columns as f64;
        let mut bottom = top;
        for (at, panel) in panels.iter().enumerate() {
            let start = left + (at % columns) as f64 * stride;
            let top = top + HEADING + (at / columns) as f64 * (HEADING + height + FOOT);
            bottom = top + height;
            let frame = Frame {
                left: start + margin,
                right: start + stride - 24.0,
                top,
                bottom,
            };
            let (middle, _) = frame.at(0.5, 0.0);
            let title = clipped(&panel.title, frame.width());
            self.text((middle, top - 6.0), title, TEXT, Anchor::Middle);
            let (x, y) = Scale::pair(panel, (7 - 2 * columns, 3), 1.0);
            self.add_axes(panel, &frame, &x, &y);
            self.add_layers(panel, &frame, &x, &y);
        }
        Frame {
            left: left + margin,
            right: RIGHT,
            top,
            bottom,
        }
    }

    /// The names are on the diagonal, and the ticks along the left and the bottom.
    fn add_matrix(&mut self, rows: &[Vec<Chart>], left: f64, top: f64) -> Frame {
        const GAP: f64 = 4.0;
        let count = rows.len();
        let wanted = if count > 4 { 2 } else { 3 };
        let beside = |at: usize| usize::from(at == 0);
        let margin = (0..count).map(|row| tick_margin(&rows[row][beside(row)], wanted));
        let left = left + margin.fold(0.0, f64::max) - 8.0;
        let side = (RIGHT - left + GAP) / count as f64;
        let frame_at = |row: usize, column: usize| Frame {
            left: left + column as f64 * side,
            right: left + (column + 1) as f64 * side - GAP,
            top: top + row as f64 * side,
            bottom: top + (row + 1) as f64 * side - GAP,
        };
        for (row, panels) in rows.iter().enumerate() {
            for (column, panel) in panels.iter().enumerate() {
                let frame = frame_at(row, column);
                self.add_border(&frame);
                if row == column {
                    self.add_name(&panel.title, &frame);
                    continue;
                }
                let (x, y) = Scale::pair(panel, (wanted, wanted), 1.0);
                self.add_layers(panel, &frame, &x, &y);
                if column == beside(row) {
                    self.add_small_y_ticks(&frame_at(row, 0), &y);
                }
                if row == beside(column) {
                    self.add_small_x_ticks(&frame_at(count - 1, column), &x);
                }
            }
        }
        Frame {
            left,
            top,
            ..frame_at(count - 1, count - 1)
        }
    }

    /// In the middle of a frame, on as many lines as it takes and the frame holds.
    fn add_name(&mut self, name: &str, frame: &Frame) {
        let size = if length(name) < frame.width() {
            TEXT
        } else {
            SMALL_TEXT - 1.0
        };
        let letters = (frame.width() / (0.56 * size)) as usize;
        let mut lines = textwrap::wrap(name, letters.max(2));
        lines.truncate((frame.height() / size) as usize);
        let (x, y) = frame.at(0.5, 0.5);
        for (at, line) in lines.iter().enumerate() {
            let baseline = y + (at as f64 + 0.85 - lines.len() as f64 / 2.0) * size;
            self.text((x, baseline), line.to_string(), size, Anchor::Middle);
        }
    }

    /// Under the plot, in as many rows as it takes. Gives the bottom edge.
    fn add_legend(&mut self, chart: &Chart, top: f64) -> f64 {
        let mut x = f64::INFINITY;
        let mut bottom = top;
        for layer in chart.legend() {
            let name = clipped(&layer.name, 300.0);
            let color = color(layer.tone);
            if x + 30.0 + length(&name) > WIDTH {
                x = 30.0;
                bottom += 20.0;
            }
            let y = bottom - 9.0;
            let patch = |opacity| Shape::Area {
                points: rectangle((x, y - 5.0), (x + 22.0, y + 5.0)),
                color,
                opacity,
            };
            let line = |width, is_dashed| Shape::Line {
                points: vec![(x, y), (x + 22.0, y)],
                color,
                width,
                is_dashed,
            };
            self.shapes.push(match layer.mark {
                Mark::Area => patch(0.2),
                Mark::Bars | Mark::Columns | Mark::Boxes => patch(0.9),
                Mark::Points | Mark::Label => Shape::Dots {
                    points: vec![(x + 16.0, y)],
                    color,
                    radius: 4.0,
                },
                Mark::Line | Mark::Strokes => line(2.2, false),
                Mark::Dashed | Mark::Level | Mark::Upright => line(1.1, true),
            });
            self.text((x + 28.0, y + 4.5), name.clone(), TEXT, Anchor::Start);
            x += 42.0 + length(&name);
        }
        bottom + 2.0
    }
}
