//! A chart as lines of text.

mod canvas;

use indexmap::IndexMap;

use self::canvas::{Canvas, Point, color, symbol};
use super::{Terminal, pad, width, wrap};
use crate::document::{Chart, Layer, Mark, Panels, Style, Tone, printable};
use crate::message::msg;
use crate::render::chart::scale::Scale;
use crate::stats::shape::extent;

const ROWS: usize = 17;
const PANEL_ROWS: usize = 8;
const MOST_COLUMNS: usize = 70;
/// The widest that a tick's text may be.
const TICK_ROOM: usize = 20;

/// The entries under a chart: each name with its sample and its tone.
type Legend = IndexMap<(String, String), Tone>;

/// The title, the plot and the legend.
pub fn render(chart: &Chart, terminal: &Terminal) -> Vec<String> {
    let title = wrap(&chart.title, terminal.width, "", "");
    let mut lines: Vec<String> = title.iter().map(|line| terminal.paint("1", line)).collect();
    if !chart.y.label.is_empty() {
        lines.extend(wrap(&chart.y.label, terminal.width, " ", " "));
    }
    let mut legend = Legend::new();
    let plot = match &*chart.panels {
        Panels::None if chart.layers.iter().any(|layer| layer.mark == Mark::Bars) => {
            lines.extend(bars(chart, terminal));
            lines.extend(wrap(&chart.x.label, terminal.width, "  ", "  "));
            return lines;
        }
        Panels::None => plots(std::slice::from_ref(chart), false, terminal, &mut legend),
        Panels::Series(panels) => plots(panels, true, terminal, &mut legend),
        Panels::Matrix(rows) => matrix(rows, terminal, &mut legend),
    };
    lines.extend(plot.lines);
    let name = clipped(&chart.x.caption(), terminal.width);
    if !name.is_empty() {
        lines.push(pad(
            &name,
            (plot.middle + width(&name) / 2).min(terminal.width),
            true,
        ));
    }
    let mut used = usize::MAX / 2;
    for ((name, sample), tone) in legend {
        let length = width(&sample) + width(&name) + 3;
        if used + length > terminal.width {
            lines.push(String::new());
            used = 0;
        }
        used += length;
        if let Some(line) = lines.last_mut() {
            *line += &format!("  {} {name}", terminal.paint(color(tone), &sample));
        }
    }
    lines
}

/// What stands between the two axes' names.
struct Drawn {
    lines: Vec<String>,
    /// The column to centre the horizontal axis's name on.
    middle: usize,
}

fn clipped(text: &str, room: usize) -> String {
    let mut kept: String = printable(text).chars().take(4 * room + 1).collect();
    if width(&kept) > room {
        while width(&kept) >= room && kept.pop().is_some() {}
        kept.push('…');
    }
    kept
}

/// One under another, with their axes in line.
fn plots(charts: &[Chart], are_panels: bool, terminal: &Terminal, legend: &mut Legend) -> Drawn {
    let y_ticks = if are_panels { 3 } else { 4 };
    let tick_text = |text: &str| clipped(text, TICK_ROOM.min(terminal.width / 3));
    let widest = |chart: &Chart| {
        let (_, y) = Scale::pair(chart, (1, y_ticks), 2.0);
        y.ticks
            .iter()
            .map(|(_, text)| width(&tick_text(text)))
            .max()
    };
    let margin = charts.iter().filter_map(widest).max().unwrap_or(0) + 1;
    let columns = terminal
        .width
        .saturating_sub(14.max(margin + 3))
        .clamp(16, MOST_COLUMNS);
    let mut lines = Vec::new();
    for chart in charts {
        let boxes = chart
            .layers
            .iter()
            .filter(|layer| layer.mark == Mark::Boxes)
            .count();
        let rows = match chart.y.categories.len() {
            0 if are_panels => PANEL_ROWS,
            0 => ROWS,
            count if boxes > 0 => count * (2 * boxes.div_ceil(count) + usize::from(count <= 15)),
            count => count,
        };
        let x_ticks = columns / if chart.x.is_time { 16 } else { 12 } + 1;
        let (x, y) = Scale::pair(
            chart,
            (x_ticks, y_ticks),
            columns as f64 / (2 * rows) as f64,
        );
        let mut canvas = Canvas::new(columns, rows);
        draw(chart, &mut canvas, (&x, &y), terminal, legend);
        if are_panels {
            let title = clipped(&chart.title, columns);
            lines.push(pad(
                &title,
                margin + 2 + (columns + width(&title)) / 2,
                true,
            ));
        }
        let row_of = |share: f64| canvas.place((0.0, share)).map(|(_, dot)| dot / 4);
        for (row, drawn) in canvas.rows(terminal).iter().enumerate() {
            lines.push(
                match y
                    .ticks
                    .iter()
                    .find(|(share, _)| row_of(*share) == Some(row))
                {
                    Some((_, text)) => format!("{} ┤{drawn}", pad(&tick_text(text), margin, true)),
                    None => format!("{} │{drawn}", " ".repeat(margin)),
                },
            );
        }
        let room = match chart.x.categories.len() {
            count @ 1.. if !chart.x.is_time => (columns / count).saturating_sub(1).max(2),
            _ => TICK_ROOM,
        };
        let mut axis = vec!['─'; columns];
        let mut labels = String::new();
        for (share, text) in &x.ticks {
            let at = canvas.place((*share, 0.0)).map_or(0, |(dot, _)| dot / 2);
            let text = clipped(text, room);
            let start = (margin + 2 + at).saturating_sub(width(&text) / 2);
            if start > width(&labels) && start + width(&text) <= terminal.width {
                axis[at] = '┬';
                labels = pad(&labels, start, false) + &text;
            }
        }
        lines.push(format!(
            "{} └{}",
            " ".repeat(margin),
            String::from_iter(axis)
        ));
        lines.push(labels);
    }
    Drawn {
        lines,
        middle: margin + 2 + columns / 2,
    }
}

/// Draws the layers, and adds those with names to the legend.
fn draw(
    chart: &Chart,
    canvas: &mut Canvas,
    (x, y): (&Scale, &Scale),
    terminal: &Terminal,
    legend: &mut Legend,
) {
    // Letters tell the lines apart where colour can't.
    let is_keyed = |layer: &Layer| {
        let is_line = layer.mark == Mark::Line && layer.tone != Tone::Muted;
        !layer.name.is_empty() && (is_line || layer.mark == Mark::Label)
    };
    let is_keyed_line = |layer: &&Layer| is_keyed(layer) && layer.mark == Mark::Line;
    let needs_keys = chart.layers.iter().filter(is_keyed_line).count() > 1;
    let mut keys = 'a'..='z';
    for layer in &chart.layers {
        let points = canvas.draw(layer, x, y, terminal.has_color);
        let sample = match layer.mark {
            _ if layer.name.is_empty() => continue,
            _ if is_keyed(layer) && (needs_keys || layer.mark == Mark::Label) => {
                let key = keys.next().unwrap_or('+');
                mark_with(canvas, points, key, layer.tone);
                key.to_string()
            }
            Mark::Boxes => {
                if let [(left, low), (right, high)] = points[..] {
                    canvas.letter((left.min(right), low.max(high)), symbol(layer), layer.tone);
                }
                symbol(layer).to_string()
            }
            Mark::Points => symbol(layer).to_string(),
            Mark::Line | Mark::Strokes => "⠒⠒".to_string(),
            Mark::Area => "⠂⠂".to_string(),
            Mark::Upright => "⠅".to_string(),
            Mark::Columns | Mark::Bars => "⣿".to_string(),
            Mark::Dashed | Mark::Level | Mark::Label => "⠂⠀⠂".to_string(),
        };
        legend.insert((printable(&layer.name), sample), layer.tone);
    }
}

/// Puts a key near each end of a line, at a place of its own so that it hides no other key.
fn mark_with(canvas: &mut Canvas, mut points: Vec<Point>, key: char, tone: Tone) {
    points.retain(|&point| canvas.place(point).is_some());
    let offset = 3 * (key as usize % 7);
    for percent in [offset, 99 - offset] {
        if let Some(&point) = points.get(percent * points.len() / 100) {
            canvas.letter(point, key, tone);
        }
    }
}

/// A ruled square of small scatters. They have no room for ticks, so the ranges follow it.
fn matrix(rows: &[Vec<Chart>], terminal: &Terminal, legend: &mut Legend) -> Drawn {
    let count = rows.len();
    let columns = (terminal.width.min(100).saturating_sub(1) / count).clamp(3, 24) - 1;
    let height = (columns * 2 / 5).clamp(3, 8);
    let rule = |left: &str, joint: &str, right: &str| {
        format!(
            "{left}{}{right}",
            vec!["─".repeat(columns); count].join(joint)
        )
    };
    let mut lines = Vec::new();
    for (row, panels) in rows.iter().enumerate() {
        lines.push(if row == 0 {
            rule("┌", "┬", "┐")
        } else {
            rule("├", "┼", "┤")
        });
        let mut band = vec!["│".to_string(); height];
        for (column, panel) in panels.iter().enumerate() {
            let mut canvas = Canvas::new(columns, height);
            let (x, y) = Scale::pair(panel, (1, 1), 1.0);
            draw(panel, &mut canvas, (&x, &y), terminal, legend);
            let mut drawn = canvas.rows(terminal);
            if row == column {
                let name = clipped(&panel.title, columns);
                let indented = pad(&name, (columns + width(&name)) / 2, true);
                drawn[(height - 1) / 2] = pad(&indented, columns, false);
            }
            band.iter_mut()
                .zip(drawn)
                .for_each(|(line, part)| *line += &(part + "│"));
        }
        lines.extend(band);
    }
    lines.push(rule("└", "┴", "┘"));
    let style = Style::terminal(3);
    for (row, panels) in rows.iter().enumerate() {
        let points = panels
            .iter()
            .flat_map(|panel| &panel.layers)
            .flat_map(|layer| &layer.points);
        let (low, high) = extent(points.map(|&(_, y)| y));
        let name = &panels[row].title;
        let range = msg!(
            chart_range,
            name,
            low = style.short(low),
            high = style.short(high)
        );
        lines.extend(wrap(&range.to_string(), terminal.width, "  ", "    "));
    }
    Drawn {
        lines,
        middle: count * (columns + 1) / 2,
    }
}

fn bars(chart: &Chart, terminal: &Terminal) -> Vec<String> {
    let widest = |texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|text| width(&printable(text))).max().unwrap_or(0)
    };
    let names = widest(&mut chart.y.categories.iter());
    let series = widest(&mut chart.layers.iter().map(|layer| &layer.name));
    let room = terminal
        .width
        .saturating_sub(names + series + 12)
        .clamp(5, 50);
    let mut lines = Vec::new();
    for (at, category) in chart.y.categories.iter().enumerate().rev() {
        for (position, layer) in chart.layers.iter().enumerate() {
            let share = layer
                .points
                .iter()
                .find(|point| point.1 == at as f64)
                .map_or(0.0, |point| point.0);
            let bar = terminal.paint(
                color(layer.tone),
                &"█".repeat((share * room as f64).round() as usize),
            );
            let name = if position == 0 {
                printable(category)
            } else {
                String::new()
            };
            lines.push(format!(
                "  {} {} │{bar} {share:.2}",
                pad(&name, names, true),
                pad(&printable(&layer.name), series, false)
            ));
        }
    }
    lines
}
