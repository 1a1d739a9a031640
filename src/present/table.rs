//! Tables: what a verb did to one, its rows, and its description.

use std::sync::Arc;

use super::excerpt;
use crate::diagnostic::{Result, counted, listed_up_to};
use crate::document::{Cell, Document, Grid, Style};
use crate::linalg::parallel;
use crate::stats::summary::{mean, quantile, sd};
use crate::table::{Column, Table};
use crate::value::{Field, Object, Value, fields, record};

/// A verb that changes the table gives its rows in JSON only up to this many cells.
const JSON_CELLS: usize = 250_000;
const MOST_COLUMNS: usize = 30;

pub fn shape(table: &Table) -> String {
    format!("{}, {}", counted(table.rows, "row"), counted(table.columns.len(), "column"))
}

/// A new current table, and a line on how it came about.
pub struct Changed {
    pub table: Arc<Table>,
    pub headline: String,
}

impl Object for Changed {
    fn kind(&self) -> &'static str {
        "table"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let mut all = fields! { "n" => self.table.rows, "columns" => Value::list(self.table.columns.keys()), "notes" => Value::list(self.table.notes.iter()) };
        if self.table.rows * self.table.columns.len() <= JSON_CELLS {
            all.extend(fields! { "rows" => Value::Table(self.table.clone()) });
        }
        all
    }

    fn document(&self, _: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.paragraph(&self.headline);
        document.notes(&self.table.notes);
        Ok(document)
    }
}

/// Adds a table's rows; `shown` are the positions of the columns.
pub fn add_rows(document: &mut Document, table: &Table, caption: &str, shown: &[usize], style: &Style) {
    let visible = &shown[..shown.len().min(MOST_COLUMNS)];
    let grid = Grid::new(caption, visible.iter().map(|&at| table.columns.name(at).clone()));
    excerpt(document, style, grid, table.rows, "`save` writes them all", |row| {
        visible.iter().map(move |&at| match &table.columns[at] {
            Column::Numbers(values) | Column::Flawed(values, _) => style.datum(values[row]),
            other => other.text_at(row).as_deref().unwrap_or("NA").into(),
        })
    });
    if visible.len() < shown.len() {
        document.note(format!("Showing {} of {}.", visible.len(), counted(shown.len(), "column")));
    }
}

pub struct Predictions {
    pub table: Arc<Table>,
    pub title: String,
    pub caption: String,
    /// The label, the inputs that the model reads, and the outputs.
    pub shown: Vec<usize>,
}

impl Object for Predictions {
    fn kind(&self) -> &'static str {
        "predict"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! { "n" => self.table.rows, "notes" => Value::list(self.table.notes.iter()), "rows" => Value::Table(self.table.clone()) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(&self.title);
        add_rows(&mut document, &self.table, &self.caption, &self.shown, style);
        document.notes(&self.table.notes);
        Ok(document)
    }
}

pub struct Description {
    rows: usize,
    columns: Vec<Described>,
}

struct Described {
    name: String,
    column: Column,
    missing: usize,
    /// Mean, sd, minimum, quartiles and maximum.
    figures: Option<[f64; 7]>,
    /// The commonest first.
    levels: Vec<(String, usize)>,
}

impl Description {
    pub fn of(table: &Table, names: &[String]) -> Result<Self> {
        let describe = |at: usize| {
            crate::watch::check()?;
            let (name, column) = (names[at].clone(), table.columns[names[at].as_str()].clone());
            let (mut figures, mut levels) = (None, Vec::new());
            if let Column::Numbers(values) | Column::Flawed(values, _) = &column {
                let mut present: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
                let (mean, sd) = (mean(&present), sd(&present));
                let [least, lower, median, upper, most] =
                    [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(&mut present, share));
                figures = Some([mean, sd, least, lower, median, upper, most]);
            } else {
                levels =
                    column.as_factor().tally().into_iter().map(|(level, count)| (level.to_string(), count)).collect();
                levels.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            }
            Ok(Described { name, missing: column.missing_count(), column, figures, levels })
        };
        Ok(Self { rows: table.rows, columns: parallel::try_map(names.len(), 20 * table.rows, describe)? })
    }
}

impl Object for Description {
    fn kind(&self) -> &'static str {
        "describe"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |own: &Described| {
            let figure = |at: usize| own.figures.map(|figures| figures[at]);
            record! {
                "name" => &own.name, "type" => own.column.type_name(), "missing" => own.missing,
                "mean" => figure(0), "sd" => figure(1), "min" => figure(2), "q1" => figure(3),
                "median" => figure(4), "q3" => figure(5), "max" => figure(6),
                "distinct" => own.figures.is_none().then_some(own.levels.len()),
                "levels" => Value::record(own.levels.iter().take(100).map(|(level, count)| (level, *count))),
            }
        };
        fields! { "n" => self.rows, "columns" => Value::list(self.columns.iter().map(row)) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (mut document, style) = (Document::default(), &Style { rows: style.rows.max(200), ..*style });
        document.heading(format!(
            "The table: {}, {}",
            counted(self.rows, "row"),
            counted(self.columns.len(), "column")
        ));
        let (numbers, others): (Vec<&Described>, Vec<&Described>) =
            self.columns.iter().partition(|own| own.figures.is_some());
        let rest = "`describe a, b` picks columns";
        if !numbers.is_empty() {
            let grid = Grid::new("Numbers", ["Column", "Missing", "Mean", "SD", "Min", "Q1", "Median", "Q3", "Max"]);
            excerpt(&mut document, style, grid, numbers.len(), rest, |at| {
                let figures = numbers[at]
                    .figures
                    .into_iter()
                    .flatten()
                    .enumerate()
                    .map(|(at, value)| if at < 2 { style.number(value) } else { style.datum(value) });
                [(&numbers[at].name).into(), Cell::count(numbers[at].missing)].into_iter().chain(figures)
            });
        }
        if !others.is_empty() {
            let grid =
                Grid::new("Categories and dates", ["Column", "Type", "Missing", "Levels", "Commonest, or range"]);
            excerpt(&mut document, style, grid, others.len(), rest, |at| {
                let Described { name, column, missing, levels, .. } = others[at];
                let names = || levels.iter().map(|(level, _)| level);
                let detail = match (column, names().min().zip(names().max())) {
                    (Column::Dates(_), Some((first, last))) => format!("{first} to {last}"),
                    _ => listed_up_to(
                        &levels.iter().take(4).map(|(level, count)| format!("{level} ({count})")).collect::<Vec<_>>(),
                        4,
                    ),
                };
                [
                    name.into(),
                    column.type_name().into(),
                    Cell::count(*missing),
                    Cell::count(levels.len()),
                    detail.into(),
                ]
            });
        }
        for own in numbers.iter().take(style.rows) {
            if let Column::Flawed(_, flaw) = &own.column {
                document.note(format!("{}.", super::capitalised(&flaw.to_string())));
            }
        }
        Ok(document)
    }
}
