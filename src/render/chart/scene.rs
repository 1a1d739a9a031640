//! A chart laid out as shapes, in pixels from the top left.

use unicode_width::UnicodeWidthStr;

use super::scale::Scale;
use crate::document::{Chart, Layer, Mark, Tone};
use crate::render::PALETTE;

const WIDTH: f64 = 560.0;
const PLOT_HEIGHT: f64 = 280.0;
const TEXT: f64 = 13.0;
const GREY: [u8; 3] = [140; 3];

type Point = (f64, f64);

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

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
    Upwards,
}

pub struct Scene {
    pub title: String,
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

fn length(text: &str) -> f64 {
    text.width() as f64 * 0.56 * TEXT
}

fn clipped(text: &str, room: f64) -> String {
    let mut kept: String = text.chars().take(200).collect();
    while length(&kept) > room && kept.pop().is_some() {}
    if kept.len() < text.len() {
        kept + "…"
    } else {
        kept
    }
}

fn color(tone: Tone) -> [u8; 3] {
    if let Tone::Series(series) = tone {
        PALETTE[series % PALETTE.len()]
    } else {
        GREY
    }
}

fn rectangle((left, top): Point, (right, bottom): Point) -> Vec<Point> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

impl Scene {
    /// In a report the title is the caption; a picture on its own has it inside.
    pub fn new(chart: &Chart, has_title: bool) -> Scene {
        let mut scene = Scene {
            title: chart.title.clone(),
            width: WIDTH,
            height: 0.0,
            shapes: Vec::new(),
        };
        let plot_height = (PLOT_HEIGHT * if chart.is_square { 1.6 } else { 1.0 })
            .max(chart.y.categories.len() as f64 * (8.0 + 9.0 * chart.layers.len() as f64));
        let margin = |y: &Scale| {
            y.ticks
                .iter()
                .map(|(_, text)| length(text).min(160.0))
                .fold(0.0, f64::max)
                + if chart.y.label.is_empty() { 18.0 } else { 38.0 }
        };
        let (top, left) = (
            if has_title { 38.0 } else { 10.0 },
            margin(&Scale::pair(chart, (6, 5), 1.7).1),
        );
        let frame = Frame {
            left,
            right: WIDTH - 18.0,
            top,
            bottom: top + plot_height,
        };
        let (x, y) = Scale::pair(chart, (6, 5), (frame.right - left) / plot_height);
        if has_title {
            scene.shapes.push(Shape::Text {
                at: (WIDTH / 2.0, 23.0),
                text: clipped(&chart.title, 0.9 * WIDTH),
                size: 15.0,
                anchor: Anchor::Middle,
            });
        }
        scene.add_axes(chart, &frame, &x, &y);
        let mut label_places = Vec::new();
        for (at, layer) in chart.layers.iter().enumerate() {
            let points: Vec<Point> = layer
                .points
                .iter()
                .map(|point| frame.at(x.share(point.0), y.share(point.1)))
                .collect();
            match layer.mark {
                Mark::Bars => {
                    let slot = 0.75 * plot_height
                        / (chart.y.categories.len() as f64 + 0.2)
                        / chart.layers.len() as f64;
                    let offset = (at as f64 - chart.layers.len() as f64 / 2.0) * slot;
                    let bar = |&(end, middle): &Point| {
                        rectangle((frame.left, middle + offset), (end, middle + offset + slot))
                    };
                    scene.shapes.extend(points.iter().map(|point| Shape::Area {
                        points: bar(point),
                        color: color(layer.tone),
                        opacity: 0.9,
                    }));
                }
                Mark::Label => {
                    points
                        .iter()
                        .filter(|point| frame.holds(point))
                        .for_each(|&point| {
                            scene.add_label(&layer.name, point, &frame, &mut label_places)
                        })
                }
                _ => scene.add_marks(layer, points, &frame),
            }
        }
        scene.height = scene.add_legend(chart, frame.bottom + 48.0).ceil();
        scene
    }

    fn text(&mut self, at: Point, text: String, anchor: Anchor) {
        self.shapes.push(Shape::Text {
            at,
            text,
            size: TEXT,
            anchor,
        });
    }

    fn add_axes(&mut self, chart: &Chart, frame: &Frame, x: &Scale, y: &Scale) {
        let line = |points, color| Shape::Line {
            points,
            color,
            width: 1.0,
            is_dashed: false,
        };
        let room = (frame.right - frame.left) / x.ticks.len().max(1) as f64;
        for (share, text) in &x.ticks {
            let (at, _) = frame.at(*share, 0.0);
            self.shapes
                .push(line(vec![(at, frame.top), (at, frame.bottom)], [235; 3]));
            self.text(
                (at, frame.bottom + 17.0),
                if chart.x.categories.is_empty() {
                    text.clone()
                } else {
                    clipped(text, room.max(20.0))
                },
                Anchor::Middle,
            );
        }
        for (share, text) in &y.ticks {
            let (_, at) = frame.at(0.0, *share);
            self.shapes
                .push(line(vec![(frame.left, at), (frame.right, at)], [235; 3]));
            self.text(
                (frame.left - 7.0, at + 4.5),
                clipped(text, 160.0),
                Anchor::End,
            );
        }
        self.shapes.push(line(
            vec![
                (frame.left, frame.top),
                (frame.left, frame.bottom),
                (frame.right, frame.bottom),
            ],
            [60; 3],
        ));
        let name =
            clipped(&chart.x.label, 400.0) + if chart.x.is_log { " (log scale)" } else { "" };
        self.text(
            ((frame.left + frame.right) / 2.0, frame.bottom + 38.0),
            name,
            Anchor::Middle,
        );
        self.text(
            (16.0, (frame.top + frame.bottom) / 2.0),
            clipped(&chart.y.label, PLOT_HEIGHT + 20.0),
            Anchor::Upwards,
        );
    }

    fn add_marks(&mut self, layer: &Layer, mut points: Vec<Point>, frame: &Frame) {
        let (color, is_dashed) = (color(layer.tone), layer.mark != Mark::Line);
        let line = |points: Vec<Point>| Shape::Line {
            points,
            color,
            width: if is_dashed || layer.tone == Tone::Muted {
                1.1
            } else {
                1.9
            },
            is_dashed,
        };
        match layer.mark {
            Mark::Level => self.shapes.extend(
                points
                    .iter()
                    .map(|&(_, y)| line(vec![(frame.left, y), (frame.right, y)])),
            ),
            Mark::Upright => self.shapes.extend(
                points
                    .iter()
                    .filter(|(x, _)| x.is_finite())
                    .map(|&(x, _)| line(vec![(x, frame.top), (x, frame.bottom)])),
            ),
            Mark::Line | Mark::Dashed => self.shapes.extend(
                points
                    .split(|point| !frame.holds(point))
                    .filter(|run| run.len() > 1)
                    .map(|run| line(run.to_vec())),
            ),
            _ => {
                points.retain(|point| frame.holds(point));
                let radius = if points.len() > 300 { 2.0 } else { 3.2 };
                let shape = if layer.mark == Mark::Area {
                    Shape::Area {
                        points: points.clone(),
                        color,
                        opacity: 0.2,
                    }
                } else {
                    Shape::Dots {
                        points: points.clone(),
                        color,
                        radius,
                    }
                };
                self.shapes.extend((!points.is_empty()).then_some(shape));
            }
        }
    }

    /// Beside its point, on the side with room, and under any label that is in the way.
    fn add_label(
        &mut self,
        name: &str,
        (x, y): Point,
        frame: &Frame,
        taken: &mut Vec<(f64, f64, f64)>,
    ) {
        let text = clipped(name, 170.0);
        let (fits_right, room) = (x + 7.0 + length(&text) < frame.right, length(&text));
        let (start, mut baseline) = (if fits_right { x + 7.0 } else { x - 7.0 - room }, y + 4.0);
        while taken.iter().any(|&(from, to, other)| {
            start < to && from < start + room && (baseline - other).abs() < TEXT - 1.0
        }) {
            baseline += if y > (frame.top + frame.bottom) / 2.0 {
                -TEXT / 2.0
            } else {
                TEXT / 2.0
            };
        }
        taken.push((start, start + room, baseline));
        self.shapes.push(Shape::Text {
            at: (if fits_right { x + 7.0 } else { x - 7.0 }, baseline),
            text,
            size: TEXT - 2.0,
            anchor: if fits_right {
                Anchor::Start
            } else {
                Anchor::End
            },
        });
    }

    /// Under the plot, in as many rows as it takes. Gives the bottom edge.
    fn add_legend(&mut self, chart: &Chart, top: f64) -> f64 {
        let (mut x, mut bottom) = (f64::INFINITY, top);
        for layer in chart
            .layers
            .iter()
            .filter(|layer| !layer.name.is_empty() && layer.mark != Mark::Label)
        {
            let (name, color) = (clipped(&layer.name, 300.0), color(layer.tone));
            if x + 30.0 + length(&name) > WIDTH {
                (x, bottom) = (30.0, bottom + 20.0);
            }
            let y = bottom - 9.0;
            self.shapes.push(match layer.mark {
                Mark::Area | Mark::Bars => Shape::Area {
                    points: rectangle((x, y - 5.0), (x + 22.0, y + 5.0)),
                    color,
                    opacity: if layer.mark == Mark::Area { 0.2 } else { 0.9 },
                },
                mark => Shape::Line {
                    points: vec![(x, y), (x + 22.0, y)],
                    color,
                    width: if mark == Mark::Line { 2.2 } else { 1.1 },
                    is_dashed: mark != Mark::Line,
                },
            });
            self.text((x + 28.0, y + 4.5), name.clone(), Anchor::Start);
            x += 42.0 + length(&name);
        }
        bottom + 2.0
    }
}

impl Frame {
    fn at(&self, across: f64, up: f64) -> Point {
        (
            self.left + across * (self.right - self.left),
            self.bottom - up * (self.bottom - self.top),
        )
    }

    fn holds(&self, &(x, y): &Point) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&x)
            && (self.top - 0.5..=self.bottom + 0.5).contains(&y)
    }
}
