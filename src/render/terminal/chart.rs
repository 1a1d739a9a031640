//! A chart in Braille dots, two across and four down to a character.

use super::{Terminal, pad, width, wrap};
use crate::document::{Chart, Layer, Mark, Tone, printable};
use crate::render::chart::scale::Scale;

const ROWS: usize = 17;
const MOST_COLUMNS: usize = 70;
const COLORS: [&str; 7] = ["34", "31", "32", "35", "33", "36", "39"];

fn color(tone: Tone) -> &'static str {
    if let Tone::Series(series) = tone {
        COLORS[series % COLORS.len()]
    } else {
        "2"
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    dots: u8,
    letter: Option<char>,
    color: &'static str,
}

struct Canvas {
    cells: Vec<Vec<Cell>>,
}

impl Canvas {
    /// The dot at shares of the width and the height.
    fn place(&self, (x, y): (f64, f64)) -> Option<(usize, usize)> {
        let dot = |share: f64, count: usize| {
            (-1e-9..=1.0 + 1e-9)
                .contains(&share)
                .then(|| (share * (count - 1) as f64).round() as usize)
        };
        dot(x, 2 * self.cells[0].len()).zip(dot(1.0 - y, 4 * ROWS))
    }

    fn dot(&mut self, point: (f64, f64), tone: Tone) {
        const BITS: [[u8; 4]; 2] = [[1, 2, 4, 64], [8, 16, 32, 128]];
        if let Some((x, y)) = self.place(point) {
            let cell = &mut self.cells[y / 4][x / 2];
            cell.dots |= BITS[x % 2][y % 4];
            cell.color = if cell.letter.is_some() {
                cell.color
            } else {
                color(tone)
            };
        }
    }

    fn letter(&mut self, point: (f64, f64), letter: char, tone: Tone) {
        if let Some((x, y)) = self.place(point) {
            self.cells[y / 4][x / 2] = Cell {
                dots: 0,
                letter: Some(letter),
                color: color(tone),
            };
        }
    }

    /// Every `gap`-th dot of a line through the points.
    fn line(&mut self, points: &[(f64, f64)], gap: usize, tone: Tone) {
        let mut last = (usize::MAX, usize::MAX);
        let mut count = 0;
        for pair in points.windows(2) {
            let (dx, dy) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let steps = (dx.abs().max(dy.abs()) * 300.0).min(1000.0) as usize + 1;
            for point in (0..=steps)
                .map(|step| step as f64 / steps as f64)
                .map(|share| (pair[0].0 + share * dx, pair[0].1 + share * dy))
            {
                if let Some(dot) = self.place(point).filter(|&dot| dot != last) {
                    (last, count) = (dot, count + 1);
                    if count % gap == 0 {
                        self.dot(point, tone);
                    }
                }
            }
        }
    }
}

pub fn render(chart: &Chart, terminal: &Terminal) -> Vec<String> {
    let mut lines: Vec<String> = wrap(&chart.title, terminal.width, "", "")
        .iter()
        .map(|line| terminal.paint("1", line))
        .collect();
    if chart.layers.iter().any(|layer| layer.mark == Mark::Bars) {
        lines.extend(bars(chart, terminal));
        return lines;
    }
    let columns = terminal.width.saturating_sub(14).clamp(16, MOST_COLUMNS);
    let (x, y) = Scale::pair(
        chart,
        (columns / 12 + 1, 4),
        columns as f64 / (2 * ROWS) as f64,
    );
    let mut canvas = Canvas {
        cells: vec![vec![Cell::default(); columns]; ROWS],
    };
    // Letters tell the lines apart where colour can't.
    let is_keyed = |layer: &&Layer| {
        !layer.name.is_empty()
            && (layer.mark == Mark::Label
                || (layer.mark == Mark::Line && layer.tone != Tone::Muted))
    };
    let needs_keys = chart.layers.iter().filter(is_keyed).count() > 1;
    let (mut legend, mut keys) = (Vec::new(), 'a'..='z');
    for layer in &chart.layers {
        let points: Vec<(f64, f64)> = layer
            .points
            .iter()
            .map(|point| (x.share(point.0), y.share(point.1)))
            .collect();
        match layer.mark {
            Mark::Points if points.len() <= 200 => points
                .iter()
                .for_each(|&point| canvas.letter(point, '•', layer.tone)),
            Mark::Points => points
                .iter()
                .for_each(|&point| canvas.dot(point, layer.tone)),
            Mark::Line => canvas.line(&points, 1, layer.tone),
            Mark::Area => canvas.line(&points, 2, layer.tone),
            Mark::Dashed => canvas.line(&points, 4, layer.tone),
            Mark::Level => points
                .iter()
                .for_each(|point| canvas.line(&[(0.0, point.1), (1.0, point.1)], 4, layer.tone)),
            Mark::Upright => points
                .iter()
                .for_each(|point| canvas.line(&[(point.0, 0.0), (point.0, 1.0)], 2, layer.tone)),
            Mark::Label | Mark::Bars => {}
        }
        let sample = match layer.mark {
            _ if layer.name.is_empty() => continue,
            _ if is_keyed(&layer) && (needs_keys || layer.mark == Mark::Label) => {
                let key = keys.next().unwrap_or('+');
                let visible: Vec<_> = points
                    .into_iter()
                    .filter(|&point| canvas.place(point).is_some())
                    .collect();
                let offset = 3 * (key as usize % 7);
                for at in [
                    offset * visible.len() / 100,
                    (99 - offset) * visible.len() / 100,
                ]
                .into_iter()
                .filter(|&at| at < visible.len())
                {
                    canvas.letter(visible[at], key, layer.tone);
                }
                key.to_string()
            }
            Mark::Line => "⠒⠒".to_string(),
            Mark::Area => "⠂⠂".to_string(),
            Mark::Upright => "⠅".to_string(),
            _ => "⠂⠀⠂".to_string(),
        };
        legend.push((
            terminal.paint(color(layer.tone), &sample),
            width(&sample),
            printable(&layer.name),
        ));
    }

    let row_of = |share: f64| ((1.0 - share) * (4 * ROWS - 1) as f64).round() as usize / 4;
    let short = |text: &str| {
        textwrap::wrap(&printable(text), 10)
            .first()
            .map(|line| line.to_string())
            .unwrap_or_default()
    };
    let margin = y
        .ticks
        .iter()
        .map(|(_, text)| width(&short(text)))
        .max()
        .unwrap_or(0)
        + 1;
    lines.extend(wrap(&chart.y.label, terminal.width, " ", " "));
    for (row, cells) in canvas.cells.iter().enumerate() {
        let tick = y.ticks.iter().find(|(share, _)| row_of(*share) == row);
        let glyph = |cell: &Cell| {
            cell.letter
                .or(char::from_u32(0x2800 + u32::from(cell.dots)).filter(|_| cell.dots > 0))
                .unwrap_or(' ')
        };
        let runs = cells
            .chunk_by(|a, b| a.color == b.color)
            .map(|run| (run[0].color, run.iter().map(glyph).collect::<String>()));
        let drawn: String = runs
            .map(|(color, text)| {
                if color.is_empty() {
                    text
                } else {
                    terminal.paint(color, &text)
                }
            })
            .collect();
        lines.push(format!(
            "{} {}{drawn}",
            pad(
                &tick.map(|(_, text)| short(text)).unwrap_or_default(),
                margin,
                true
            ),
            if tick.is_some() { '┤' } else { '│' }
        ));
    }
    let (mut axis, mut labels) = (vec!['─'; columns], String::new());
    for (share, text) in &x.ticks {
        let (at, text) = (
            ((share * (2 * columns - 1) as f64).round() as usize / 2).min(columns - 1),
            short(text),
        );
        let start = (margin + 2 + at).saturating_sub(width(&text) / 2);
        if start > width(&labels) && start + width(&text) <= terminal.width {
            (axis[at], labels) = ('┬', pad(&labels, start, false) + &text);
        }
    }
    lines.extend([
        format!("{} └{}", " ".repeat(margin), String::from_iter(axis)),
        labels,
    ]);
    let name = printable(&chart.x.label) + if chart.x.is_log { " (log scale)" } else { "" };
    lines.push(pad(&name, margin + 2 + (columns + width(&name)) / 2, true));
    let mut used = usize::MAX / 2;
    for (sample, sample_width, name) in legend {
        let length = sample_width + width(&name) + 3;
        if used + length > terminal.width {
            lines.push(String::new());
            used = 0;
        }
        used += length;
        lines
            .last_mut()
            .into_iter()
            .for_each(|line| *line += &format!("  {sample} {name}"));
    }
    lines
}

fn bars(chart: &Chart, terminal: &Terminal) -> Vec<String> {
    let widest = |texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|text| width(&printable(text))).max().unwrap_or(0)
    };
    let (names, series) = (
        widest(&mut chart.y.categories.iter()),
        widest(&mut chart.layers.iter().map(|layer| &layer.name)),
    );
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
