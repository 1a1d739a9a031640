//! What `compare` shows: models side by side, plainly or as a journal prints them.

mod journal;
mod rows;

use std::sync::Arc;

pub use journal::{Journal, Under};

use self::rows::{Row, Rows};
use super::column_label;
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, Noun, counted, msg};
use crate::model::compare::Comparison;
use crate::model::{Coefficient, Model, Summary};
use crate::table::{Column, Table, Text};
use crate::value::{Field, Object, Value, fields, record};

/// A comparison, and how it is laid out.
pub struct Compared {
    pub comparison: Comparison,
    /// The columns of the designs that have a row, in order. Otherwise they all have.
    pub picked: Option<Vec<String>>,
    pub journal: Option<Journal>,
}

type Figure = fn(&Summary) -> f64;

fn size(model: &Model) -> usize {
    let estimates = model.estimates.as_ref();
    estimates.map_or(0, |estimates| estimates.line.columns.len())
}

fn figure(model: &Model, figure: Figure) -> Option<f64> {
    Some(figure(&model.estimates.as_ref()?.summary))
}

impl Compared {
    fn models(&self) -> impl Iterator<Item = &Arc<Model>> + Clone {
        self.comparison.models.iter().map(|(_, model)| model)
    }

    /// A journal's table marks the criteria that can't be compared. The plain one has none then.
    fn has_criteria(&self) -> bool {
        self.journal.is_some() || self.comparison.are_comparable()
    }

    fn notes(&self) -> Vec<Message> {
        let unlike = (!self.has_criteria()).then(|| msg!(models_differ_their_rows));
        let notes = self
            .comparison
            .notes
            .iter()
            .chain(&self.comparison.left_out);
        unlike.into_iter().chain(notes.cloned()).collect()
    }

    /// A table with a column for each model.
    fn empty_grid(&self, caption: Message) -> Grid {
        let names = self
            .comparison
            .models
            .iter()
            .map(|(name, _)| Message::plain(name));
        Grid::new(caption, std::iter::once(msg!(label_variable)).chain(names))
    }

    /// Adds a row, with a cell for each model that has one.
    fn add_row(
        &self,
        grid: &mut Grid,
        label: impl Into<Cell>,
        cell: impl Fn(usize, &Model) -> Option<Cell>,
    ) {
        let cells = self
            .models()
            .enumerate()
            .map(|(at, model)| cell(at, model).unwrap_or_default());
        grid.row(std::iter::once(label.into()).chain(cells));
    }

    /// `cell` writes a figure of the model at some position.
    fn add_criteria(&self, grid: &mut Grid, cell: impl Fn(usize, f64) -> Cell) {
        let adjusted: Figure = |summary| summary.adj_r2;
        // Without an intercept R² is measured from zero, not from the mean, so it has rows apart.
        let criteria: [(Message, Option<bool>, Figure); 6] = [
            (Message::plain("R²"), Some(true), Summary::r2),
            (msg!(label_adjusted_r2), Some(true), adjusted),
            (msg!(label_uncentred_r2), Some(false), Summary::r2),
            (msg!(label_uncentred_adjusted_r2), Some(false), adjusted),
            (Message::plain("AIC"), None, |summary| summary.aic),
            (Message::plain("BIC"), None, |summary| summary.bic),
        ];
        for (label, intercept, criterion) in criteria {
            let has_it = |model: &Model| intercept.is_none_or(|has| has == model.formula.intercept);
            if self.models().any(|model| has_it(model)) {
                self.add_row(grid, label, |at, model| {
                    let value = figure(model, criterion).filter(|_| has_it(model))?;
                    Some(cell(at, value))
                });
            }
        }
    }

    fn add_test_errors(&self, grid: &mut Grid, style: &Style) {
        if let Some(errors) = &self.comparison.test_errors {
            self.add_row(grid, msg!(label_test_error), |at, _| {
                Some(style.number(errors[at]))
            });
        }
    }

    fn plain_grid(&self, rows: &Rows, style: &Style) -> Grid {
        let mut grid = self.empty_grid(msg!(comparison_caption));
        for Row { name, coefficients } in rows.shown.values() {
            self.add_row(&mut grid, column_label(name), |at, _| {
                Some(style.number(coefficients[at]?.estimate))
            });
        }
        grid.footer_from = Some(grid.rows.len());
        self.add_row(&mut grid, msg!(label_rows_used), |_, model| {
            Some(Cell::count(model.n))
        });
        self.add_row(&mut grid, msg!(label_model_size), |_, model| {
            Some(Cell::count(size(model)))
        });
        if self.has_criteria() {
            self.add_criteria(&mut grid, |_, value| style.fixed(value));
        }
        self.add_test_errors(&mut grid, style);
        grid
    }
}

impl Object for Compared {
    fn kind(&self) -> &'static str {
        "compare"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |at: usize| {
            let (name, model) = &self.comparison.models[at];
            let coefficients = model.coefficients();
            let by_column = |value: &dyn Fn(&Coefficient) -> f64| {
                Value::record(
                    coefficients
                        .iter()
                        .map(|column| (column.name, value(column))),
                )
            };
            let criterion = |criterion| figure(model, criterion).filter(|_| self.has_criteria());
            record! {
                "name" => name,
                "terms" => Value::list(model.formula.term_names(&model.terms)),
                "coef" => by_column(&|column| column.estimate),
                "se" => by_column(&|column| column.se),
                "p" => by_column(&|column| model.p_value(column)),
                "n" => model.n,
                "size" => size(model),
                "centred" => model.formula.intercept,
                "comparable" => self.comparison.is_like_first[at],
                "r2" => criterion(Summary::r2),
                "adj_r2" => criterion(|summary| summary.adj_r2),
                "aic" => criterion(|summary| summary.aic),
                "bic" => criterion(|summary| summary.bic),
                "test_mse" => self.comparison.test_errors.as_ref().map(|errors| errors[at]),
            }
        };
        fields! {
            "models" => Value::list((0..self.comparison.models.len()).map(row)),
            "notes" => Value::list(self.notes()),
        }
    }

    /// A journal's cells are text, so its numbers are saved with a row for each estimate.
    fn table(&self) -> Option<Table> {
        self.journal.as_ref()?;
        let rows = Rows::of(self, &Style::whole());
        let mut labels = Vec::new();
        let mut figures = Vec::new();
        for (at, (name, model)) in self.comparison.models.iter().enumerate() {
            for column in rows.shown.values().filter_map(|row| row.coefficients[at]) {
                labels.push([name.as_str(), column.name]);
                figures.push([
                    column.estimate,
                    column.se,
                    column.t(),
                    model.p_value(&column),
                ]);
            }
        }
        let texts =
            (0..2).map(|at| Column::Text(Text::new(labels.iter().map(|row| Some(row[at])))));
        let numbers = (0..4).map(|at| figures.iter().map(|row| row[at]).collect());
        let names = ["model", "term", "estimate", "se", "t", "p"].map(String::from);
        Some(Table::new(
            labels.len(),
            names.into_iter().zip(texts.chain(numbers)),
        ))
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        let models = counted(self.comparison.models.len(), Noun::Model);
        document.heading(msg!(comparison_heading, models));
        let rows = Rows::of(self, style);
        document.grid(match &self.journal {
            Some(journal) => journal.grid(self, &rows, style),
            None => self.plain_grid(&rows, style),
        });
        if rows.shown.len() < rows.count {
            let coefficients = counted(rows.count, Noun::Coefficient);
            document.note(msg!(
                showing_some_coefficients,
                shown = rows.shown.len(),
                coefficients
            ));
        }
        document.notes(&self.notes());
        Ok(document)
    }
}
