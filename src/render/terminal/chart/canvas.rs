//! A grid of characters to draw on, in Braille dots: two across and four down to a character.

use crate::document::{Chart, Layer, Mark, Tone};
use crate::render::chart::scale::Scale;
use crate::render::terminal::Terminal;

const COLORS: [&str; Chart::MOST_SERIES] = [
    "34", "31", "32", "35", "33", "36", "39", "94", "91", "92", "95", "96",
];
const SYMBOLS: [char; Chart::MOST_SERIES] =
    ['•', 'o', 'x', '+', '*', '#', '@', '%', '&', '=', '^', '~'];
/// A scatter with more points than this has a dot for each, not a symbol.
const MOST_SYMBOLS: usize = 200;

/// Shares of the width and the height.
pub type Point = (f64, f64);

/// A tone's ANSI style.
pub fn color(tone: Tone) -> &'static str {
    match tone {
        Tone::Series(series) => COLORS[series % COLORS.len()],
        Tone::Muted => "2",
    }
}

/// Named scatters have different symbols, which tell them apart where colour can't.
pub fn symbol(layer: &Layer) -> char {
    match layer.tone {
        Tone::Series(series) if !layer.name.is_empty() => SYMBOLS[series % SYMBOLS.len()],
        _ => SYMBOLS[0],
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    dots: u8,
    letter: Option<char>,
    color: &'static str,
}

pub struct Canvas {
    cells: Vec<Vec<Cell>>,
    columns: usize,
}

impl Canvas {
    pub fn new(columns: usize, rows: usize) -> Canvas {
        Canvas {
            cells: vec![vec![Cell::default(); columns]; rows],
            columns,
        }
    }

    /// The dot's column and row, if the point is on the canvas.
    pub fn place(&self, (x, y): Point) -> Option<(usize, usize)> {
        let dot = |share: f64, count: usize| {
            let is_inside = (-1e-9..=1.0 + 1e-9).contains(&share);
            is_inside.then(|| (share * (count - 1) as f64).round() as usize)
        };
        dot(x, 2 * self.columns).zip(dot(1.0 - y, 4 * self.cells.len()))
    }

    fn set(&mut self, (x, y): (usize, usize), tone: Tone) {
        const BITS: [[u8; 4]; 2] = [[1, 2, 4, 64], [8, 16, 32, 128]];
        let cell = &mut self.cells[y / 4][x / 2];
        cell.dots |= BITS[x % 2][y % 4];
        if cell.letter.is_none() {
            cell.color = color(tone);
        }
    }

    pub fn letter(&mut self, point: Point, letter: char, tone: Tone) {
        if let Some((x, y)) = self.place(point) {
            self.cells[y / 4][x / 2] = Cell {
                dots: 0,
                letter: Some(letter),
                color: color(tone),
            };
        }
    }

    /// Every `gap`-th dot of a line through the points.
    fn line(&mut self, points: &[Point], gap: usize, tone: Tone) {
        let mut last = None;
        let mut count = 0;
        for &[(x, y), (next_x, next_y)] in points.array_windows() {
            let dx = next_x - x;
            let dy = next_y - y;
            let steps = (dx.abs().max(dy.abs()) * 300.0).min(1000.0) as usize + 1;
            for share in (0..=steps).map(|step| step as f64 / steps as f64) {
                let dot = self.place((x + share * dx, y + share * dy));
                if let Some(dot) = dot.filter(|&dot| Some(dot) != last) {
                    last = Some(dot);
                    count += 1;
                    if count % gap == 0 {
                        self.set(dot, tone);
                    }
                }
            }
        }
    }

    /// A solid column, a dot short of the next one.
    fn column(&mut self, foot: Point, head: Point, tone: Tone) {
        if let Some(((left, bottom), (right, top))) = self.place(foot).zip(self.place(head))
            && foot.1 != head.1
        {
            for x in left..right.saturating_sub(1).max(left + 1) {
                (top..=bottom).for_each(|y| self.set((x, y), tone));
            }
        }
    }

    /// Draws a layer, all but its labels. Gives where its points fall.
    pub fn draw(&mut self, layer: &Layer, x: &Scale, y: &Scale, has_color: bool) -> Vec<Point> {
        let shares = |&(across, up): &Point| (x.share(across), y.share(up));
        let points: Vec<Point> = layer.points.iter().map(shares).collect();
        let (pairs, _) = points.as_chunks::<2>();
        let tone = layer.tone;
        let has_room = points.len() <= MOST_SYMBOLS && self.columns >= 24;
        let needs_symbols = !layer.name.is_empty() && (!has_color || self.columns >= 24);
        match layer.mark {
            Mark::Points if has_room || needs_symbols => {
                points
                    .iter()
                    .for_each(|&point| self.letter(point, symbol(layer), tone));
            }
            Mark::Points => {
                for &point in &points {
                    self.place(point)
                        .into_iter()
                        .for_each(|dot| self.set(dot, tone));
                }
            }
            Mark::Line => self.line(&points, 1, tone),
            Mark::Area => self.line(&points, 2, tone),
            Mark::Dashed => self.line(&points, 4, tone),
            Mark::Strokes => pairs.iter().for_each(|ends| self.line(ends, 1, tone)),
            Mark::Columns => pairs
                .iter()
                .for_each(|&[foot, head]| self.column(foot, head, tone)),
            Mark::Boxes => {
                for &[(left, low), (right, high)] in pairs {
                    let corners = [
                        (left, low),
                        (right, low),
                        (right, high),
                        (left, high),
                        (left, low),
                    ];
                    self.line(&corners, 1, tone);
                }
            }
            Mark::Level => points
                .iter()
                .for_each(|&(_, y)| self.line(&[(0.0, y), (1.0, y)], 4, tone)),
            Mark::Upright => points
                .iter()
                .for_each(|&(x, _)| self.line(&[(x, 0.0), (x, 1.0)], 2, tone)),
            Mark::Label | Mark::Bars => {}
        }
        points
    }

    /// Each row as text.
    pub fn rows(&self, terminal: &Terminal) -> Vec<String> {
        let glyph = |cell: &Cell| {
            let dots = char::from_u32(0x2800 + u32::from(cell.dots)).filter(|_| cell.dots > 0);
            cell.letter.or(dots).unwrap_or(' ')
        };
        let painted = |run: &[Cell]| {
            let text: String = run.iter().map(glyph).collect();
            if run[0].color.is_empty() {
                text
            } else {
                terminal.paint(run[0].color, &text)
            }
        };
        let row = |cells: &Vec<Cell>| {
            cells
                .chunk_by(|a, b| a.color == b.color)
                .map(painted)
                .collect()
        };
        self.cells.iter().map(row).collect()
    }
}
