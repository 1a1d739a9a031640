//! Correlations: one with its test, or a matrix.

use std::iter::once;

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::linalg::Matrix;
use crate::message::{Message, Noun, counted, grouped, listed, msg};
use crate::stats::correlation::{Method, RTest};
use crate::value::{Field, Object, Value, fields};

/// The letters of the names that fit across a page.
const MOST_IN_HEADER: usize = 70;
const MOST_SHOWN: usize = 30;

/// The result of `correlate`.
pub struct Correlations {
    pub names: Vec<String>,
    pub matrix: Matrix,
    pub n: usize,
    /// What is held fixed.
    pub given: Vec<String>,
    pub test: RTest,
    pub level: f64,
    pub method: Method,
    pub notes: Vec<Message>,
}

impl Object for Correlations {
    fn kind(&self) -> &'static str {
        "correlate"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let test = self.test;
        fields! {
            "r" => self.each(|r| r),
            "t" => self.each(|r| test.t(r)),
            "p" => self.each(|r| test.p(r)),
            "r_critical" => test.critical(self.level),
            "n" => self.n,
        "df" => test.df,
            "notes" => Value::list(&self.notes),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(match self.given.is_empty() {
            true => msg!(correlate_heading),
            false => msg!(partial_heading),
        });
        match self.names.as_slice() {
            [x, y] => self.add_pair(&mut document, style, x, y),
            _ => self.add_matrix(&mut document, style),
        }
        document.notes(&self.notes);
        Ok(document)
    }
}

impl Correlations {
    fn method_name(&self) -> &'static str {
        match self.method {
            Method::Pearson => "Pearson",
            Method::Spearman => "Spearman",
        }
    }

    /// One number for a pair; otherwise by name and name.
    fn each(&self, figure: impl Fn(f64) -> f64) -> Value {
        if self.names.len() == 2 {
            return figure(self.matrix[(1, 0)]).into();
        }
        let names = || self.names.iter().enumerate();
        let row = |i| Value::record(names().map(|(j, name)| (name, figure(self.matrix[(i, j)]))));
        Value::record(names().map(|(i, name)| (name, row(i))))
    }

    fn add_pair(&self, document: &mut Document, style: &Style, x: &str, y: &str) {
        let r = self.matrix[(1, 0)];
        let test = self.test;
        let critical = test.critical(self.level);
        let method = self.method_name();
        let caption = match &self.given[..] {
            [] => msg!(correlate_pair_caption, method, x, y),
            given => msg!(
                partial_pair_caption,
                method,
                x,
                y,
                given = listed(given),
                df = test.df
            ),
        };
        let header = [
            Message::plain("r"),
            msg!(correlate_critical_r),
            Message::plain("t"),
            msg!(test_column_p),
            Message::plain("n"),
        ];
        let mut grid = Grid {
            is_caption_needed: true,
            ..Grid::new(caption, header)
        };
        grid.row([
            style.number(r),
            style.number(critical),
            style.fixed(test.t(r)),
            style.p(test.p(r)),
            Cell::count(self.n),
        ]);
        document.grid(grid);
        let alpha = style.percent(1.0 - self.level);
        document.paragraph(if r.abs() > critical {
            msg!(correlate_significant, alpha)
        } else {
            msg!(correlate_not_significant, alpha)
        });
    }

    fn add_matrix(&self, document: &mut Document, style: &Style) {
        let shown = &self.names[..self.names.len().min(MOST_SHOWN.max(style.rows / 20))];
        let method = self.method_name();
        let n = grouped(self.n);
        let caption = match &self.given[..] {
            [] => msg!(correlate_matrix_caption, method, n),
            given => msg!(partial_matrix_caption, method, n, given = listed(given)),
        };
        // On a page, long names would crowd the numbers out, so the columns go by the rows' numbers.
        let width: usize = shown.iter().map(|name| name.width()).sum();
        let (labels, header): (Vec<String>, Vec<String>) =
            match style.charts && width > MOST_IN_HEADER {
                true => shown
                    .iter()
                    .zip(1..)
                    .map(|(name, at)| (format!("({at}) {name}"), format!("({at})")))
                    .unzip(),
                false => (shown.to_vec(), shown.to_vec()),
            };
        let mut grid = Grid {
            is_caption_needed: true,
            ..Grid::new(caption, once(String::new()).chain(header))
        };
        for (i, name) in labels.iter().enumerate() {
            let cells = (0..=i).map(|j| style.fixed(self.matrix[(i, j)]));
            grid.row(once(name.into()).chain(cells));
        }
        document.grid(grid);
        document.paragraph(msg!(
            correlate_matrix_reading,
            critical = style.fixed(self.test.critical(self.level)).text,
            alpha = style.percent(1.0 - self.level)
        ));
        if shown.len() < self.names.len() {
            document.note(msg!(
                showing_r_json_them,
                shown = shown.len(),
                columns = counted(self.names.len(), Noun::Column)
            ));
        }
    }
}
