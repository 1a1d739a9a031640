//! Correlations: one with its test, or a matrix.

use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::linalg::Matrix;
use crate::message::{Message, Noun, counted, msg};
use crate::stats::distribution::Student;
use crate::value::{Field, Object, Value, fields};

const MOST_SHOWN: usize = 30;

pub struct Correlations {
    pub names: Vec<String>,
    pub matrix: Matrix,
    pub n: usize,
    pub level: f64,
    pub method: &'static str,
    pub notes: Vec<Message>,
}

impl Correlations {
    fn student(&self) -> Student {
        Student(self.n as f64 - 2.0)
    }

    fn t(&self, r: f64) -> f64 {
        r * (self.student().0 / (1.0 - r * r)).sqrt()
    }

    fn critical(&self) -> f64 {
        let t = self.student().critical(self.level);
        t / (t * t + self.student().0).sqrt()
    }

    /// One number for a pair; otherwise by name and name.
    fn each(&self, figure: impl Fn(f64) -> f64) -> Value {
        let row = |i: usize| {
            Value::record(
                self.names
                    .iter()
                    .enumerate()
                    .map(|(j, name)| (name, figure(self.matrix[(i, j)]))),
            )
        };
        if self.names.len() == 2 {
            figure(self.matrix[(1, 0)]).into()
        } else {
            Value::record(
                self.names
                    .iter()
                    .enumerate()
                    .map(|(i, name)| (name, row(i))),
            )
        }
    }
}

impl Object for Correlations {
    fn kind(&self) -> &'static str {
        "correlate"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! {
            "r" => self.each(|r| r),
            "t" => self.each(|r| self.t(r)),
            "p" => self.each(|r| self.student().p(self.t(r))),
            "r_critical" => self.critical(),
            "n" => self.n,
            "notes" => Value::list(&self.notes),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (mut document, critical, alpha) = (
            Document::default(),
            self.critical(),
            style.percent(1.0 - self.level),
        );
        if let [x, y] = self.names.as_slice() {
            let r = self.matrix[(1, 0)];
            document.heading(format!("{} correlation of {x} and {y}", self.method));
            let test = [
                ("t", style.fixed(self.t(r))),
                ("p", style.p(self.student().p(self.t(r)))),
                ("n", Cell::count(self.n)),
            ];
            document.grid(Grid::of_figures(
                "The r test",
                [
                    ("r", style.number(r)),
                    ("Critical r", style.number(critical)),
                ]
                .into_iter()
                .chain(test),
            ));
            let verdict = if r.abs() > critical {
                "is above its critical value: significant"
            } else {
                "is not above its critical value: not significant"
            };
            document.paragraph(msg!(size_r, verdict, alpha));
        } else {
            let shown = &self.names[..self.names.len().min(MOST_SHOWN.max(style.rows / 20))];
            document.heading(format!("{} correlations", self.method));
            let caption = format!(
                "On {}; a size above {} is significant at {alpha}",
                counted(self.n, Noun::Row),
                style.fixed(critical).text
            );
            let mut grid = Grid::new(
                caption,
                std::iter::once("").chain(shown.iter().map(String::as_str)),
            );
            shown.iter().enumerate().for_each(|(i, name)| {
                grid.row(
                    std::iter::once(name.into())
                        .chain((0..=i).map(|j| style.fixed(self.matrix[(i, j)]))),
                )
            });
            document.grid(grid);
            if shown.len() < self.names.len() {
                document.note(msg!(
                    showing_r_json_them,
                    shown = shown.len(),
                    columns = counted(self.names.len(), Noun::Column)
                ));
            }
        }
        document.notes(&self.notes);
        Ok(document)
    }
}
