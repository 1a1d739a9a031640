//! One rectangle of a scene: its axes, and the layers inside it.

use super::scale::Scale;
use super::scene::{
    Anchor, Point, SMALL_TEXT, Scene, Shape, TEXT, TICK_ROOM, clipped, color, length, rectangle,
};
use crate::document::{Chart, Layer, Mark, Tone};

const INK: [u8; 3] = [60; 3];
const GRID: [u8; 3] = [235; 3];

/// The edges, in pixels.
pub(super) struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

/// Where a row's name was written.
struct Written {
    start: f64,
    end: f64,
    baseline: f64,
}

impl Frame {
    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// The point at shares of the width and the height.
    pub fn at(&self, across: f64, up: f64) -> Point {
        (
            self.left + across * self.width(),
            self.bottom - up * self.height(),
        )
    }

    fn holds_both(&self, ends: &[Point; 2]) -> bool {
        ends.iter().all(|end| self.holds(end))
    }

    fn holds(&self, &(x, y): &Point) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&x)
            && (self.top - 0.5..=self.bottom + 0.5).contains(&y)
    }
}

impl Scene {
    fn rule(&mut self, points: Vec<Point>, color: [u8; 3]) {
        self.shapes.push(Shape::Line {
            points,
            color,
            width: 1.0,
            is_dashed: false,
        });
    }

    fn outline(&mut self, mut corners: Vec<Point>, color: [u8; 3]) {
        corners.push(corners[0]);
        self.rule(corners, color);
    }

    pub(super) fn add_border(&mut self, frame: &Frame) {
        self.outline(rectangle(frame.at(0.0, 1.0), frame.at(1.0, 0.0)), [170; 3]);
    }

    /// The grid, the two axes and the ticks' texts.
    pub(super) fn add_axes(&mut self, chart: &Chart, frame: &Frame, x: &Scale, y: &Scale) {
        let room = (frame.width() / x.ticks.len().max(1) as f64).max(20.0);
        let has_names = !chart.x.categories.is_empty();
        let mut free_from = f64::NEG_INFINITY;
        for (share, text) in &x.ticks {
            let (at, _) = frame.at(*share, 0.0);
            self.rule(vec![(at, frame.top), (at, frame.bottom)], GRID);
            let text = if has_names {
                clipped(text, room)
            } else {
                text.clone()
            };
            let half = length(&text) / 2.0;
            if has_names || (at - half > free_from && at + half < self.width - 1.0) {
                free_from = at + half;
                self.text((at, frame.bottom + 17.0), text, TEXT, Anchor::Middle);
            }
        }
        for (share, text) in &y.ticks {
            let (_, at) = frame.at(0.0, *share);
            self.rule(vec![(frame.left, at), (frame.right, at)], GRID);
            self.text(
                (frame.left - 7.0, at + 4.5),
                clipped(text, TICK_ROOM),
                TEXT,
                Anchor::End,
            );
        }
        self.rule(
            vec![frame.at(0.0, 1.0), frame.at(0.0, 0.0), frame.at(1.0, 0.0)],
            INK,
        );
    }

    /// Those that keep clear of each other and of the next panel's.
    pub(super) fn add_small_x_ticks(&mut self, frame: &Frame, scale: &Scale) {
        let mut free_from = frame.left;
        for (share, text) in &scale.ticks {
            let (at, _) = frame.at(*share, 0.0);
            let half = length(text) * SMALL_TEXT / TEXT / 2.0;
            if at - half >= free_from && at + half <= frame.right {
                free_from = at + half + 3.0;
                self.rule(vec![(at, frame.bottom), (at, frame.bottom + 3.0)], INK);
                self.text(
                    (at, frame.bottom + 15.0),
                    text.clone(),
                    SMALL_TEXT,
                    Anchor::Middle,
                );
            }
        }
    }

    /// Those that keep clear of each other and of the next panel's.
    pub(super) fn add_small_y_ticks(&mut self, frame: &Frame, scale: &Scale) {
        let mut free_from = frame.bottom - 3.0;
        for (share, text) in &scale.ticks {
            let (_, at) = frame.at(0.0, *share);
            if (frame.top + 3.0..=free_from).contains(&at) {
                free_from = at - SMALL_TEXT;
                self.rule(vec![(frame.left - 3.0, at), (frame.left, at)], INK);
                self.text(
                    (frame.left - 5.0, at + 4.0),
                    text.clone(),
                    SMALL_TEXT,
                    Anchor::End,
                );
            }
        }
    }

    pub(super) fn add_layers(&mut self, chart: &Chart, frame: &Frame, x: &Scale, y: &Scale) {
        let scattered = chart
            .layers
            .iter()
            .filter(|layer| layer.mark == Mark::Points);
        let dots: usize = scattered.map(|layer| layer.points.len()).sum();
        let radius =
            if dots > 300 { 2.0 } else { 3.2 } * (frame.width() / 300.0).sqrt().clamp(0.4, 1.0);
        let mut labels = Vec::new();
        for (at, layer) in chart.layers.iter().enumerate() {
            let place = |&(across, up): &Point| frame.at(x.share(across), y.share(up));
            let points: Vec<Point> = layer.points.iter().map(place).collect();
            let inside: Vec<Point> = points
                .iter()
                .copied()
                .filter(|point| frame.holds(point))
                .collect();
            let color = color(layer.tone);
            match layer.mark {
                Mark::Points | Mark::Area if inside.is_empty() => {}
                Mark::Points => self.shapes.push(Shape::Dots {
                    points: inside,
                    color,
                    radius,
                }),
                Mark::Area => self.shapes.push(Shape::Area {
                    points: inside,
                    color,
                    opacity: 0.2,
                }),
                Mark::Line | Mark::Dashed => {
                    for run in points.split(|point| !frame.holds(point)) {
                        self.add_line(layer, run);
                    }
                }
                Mark::Strokes => {
                    let (strokes, _) = points.as_chunks();
                    for ends in strokes.iter().filter(|ends| frame.holds_both(ends)) {
                        self.add_line(layer, ends);
                    }
                }
                Mark::Level => {
                    for (_, y) in points {
                        self.add_line(layer, &[(frame.left, y), (frame.right, y)]);
                    }
                }
                Mark::Upright => {
                    for (x, _) in points.into_iter().filter(|(x, _)| x.is_finite()) {
                        self.add_line(layer, &[(x, frame.top), (x, frame.bottom)]);
                    }
                }
                Mark::Columns | Mark::Boxes => {
                    let opacity = if layer.mark == Mark::Boxes { 0.2 } else { 0.45 };
                    let (corners, _) = points.as_chunks();
                    for &[from, to] in corners.iter().filter(|ends| frame.holds_both(ends)) {
                        self.shapes.push(Shape::Area {
                            points: rectangle(from, to),
                            color,
                            opacity,
                        });
                        self.outline(rectangle(from, to), color);
                    }
                }
                Mark::Bars => {
                    let count = chart.layers.len() as f64;
                    let slot = 0.75 * frame.height() / chart.y.categories.len() as f64 / count;
                    for (end, middle) in points {
                        let top = middle + (at as f64 - count / 2.0) * slot;
                        let points = rectangle((frame.left, top), (end, top + slot));
                        self.shapes.push(Shape::Area {
                            points,
                            color,
                            opacity: 0.9,
                        });
                    }
                }
                Mark::Label => {
                    for point in inside {
                        self.add_label(&layer.name, point, frame, &mut labels);
                    }
                }
            }
        }
    }

    fn add_line(&mut self, layer: &Layer, points: &[Point]) {
        let is_dashed = !matches!(layer.mark, Mark::Line | Mark::Strokes);
        let is_thin = is_dashed || layer.tone == Tone::Muted || points.len() > 400;
        if points.len() > 1 {
            self.shapes.push(Shape::Line {
                points: points.to_vec(),
                color: color(layer.tone),
                width: if is_thin { 1.1 } else { 1.9 },
                is_dashed,
            });
        }
    }

    /// Beside its point, on the side with room, and under any label that is in the way.
    fn add_label(&mut self, name: &str, (x, y): Point, frame: &Frame, taken: &mut Vec<Written>) {
        let text = clipped(name, 170.0);
        let room = length(&text) * SMALL_TEXT / TEXT;
        let is_free = |start: f64, baseline: f64| {
            !taken.iter().any(|other| {
                let is_level = (baseline - other.baseline).abs() < TEXT - 1.0;
                is_level && start < other.end && other.start < start + room
            })
        };
        let prefers_left = !is_free(x + 7.0, y + 4.0) && x - 7.0 - room > frame.left;
        let fits_right = x + 7.0 + room < frame.right && !prefers_left;
        let start = if fits_right { x + 7.0 } else { x - 7.0 - room };
        let end = start + room;
        let shift = if y > (frame.top + frame.bottom) / 2.0 {
            -TEXT / 2.0
        } else {
            TEXT / 2.0
        };
        let mut baseline = y + 4.0;
        while !is_free(start, baseline) {
            baseline += shift;
        }
        taken.push(Written {
            start,
            end,
            baseline,
        });
        match fits_right {
            true => self.text((start, baseline), text, SMALL_TEXT, Anchor::Start),
            false => self.text((end, baseline), text, SMALL_TEXT, Anchor::End),
        }
    }
}
