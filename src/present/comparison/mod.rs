//! What `compare` shows: models side by side, plainly or as a journal prints them.

mod journal;
mod rows;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use journal::{Journal, Under};

use self::rows::{Row, Rows};
use super::column_label;
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, Noun, counted, msg};
use crate::model::compare::{Comparison, Likeness};
use crate::model::{Coefficient, Model, Summary};
use crate::stats::metric::Metric;
use crate::table::{Column, Table, Text};
use crate::value::{Field, Object, Value, fields, record};

/// A comparison, and how it is laid out.
pub struct Compared {
    pub comparison: Comparison,
    /// The columns of the designs that have a row, in order. Otherwise they all have.
    pub picked: Option<Vec<String>>,
    pub journal: Option<Journal>,
}

/// Marks a figure that can't be compared with the first model's.
const UNLIKE: char = '†';

type Figure = fn(&Summary) -> f64;

/// Which models have a figure.
type Test = fn(&Model) -> bool;

fn is_gaussian(model: &Model) -> bool {
    model.family().is_gaussian()
}

/// With the link, where the family has a choice of them.
fn family_name(model: &Model) -> String {
    match model.family() {
        family if family.is_binomial() => format!("{} ({})", family.name(), family.link_name()),
        family => family.name().to_string(),
    }
}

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
        self.journal.is_some() || self.comparison.shared() >= Likeness::Likelihood
    }

    /// What the mark means, for each reason that some model has it.
    fn marks(&self) -> Vec<Message> {
        let (first, _) = &self.comparison.models[0];
        let reasons = BTreeSet::from_iter(&self.comparison.likeness);
        let mark = UNLIKE;
        let explained = reasons.into_iter().filter_map(|likeness| match likeness {
            Likeness::Nothing => Some(msg!(journal_unlike, mark, first)),
            Likeness::Rows => Some(msg!(unlike_in_likelihood, mark, first)),
            Likeness::Likelihood if self.models().any(|model| model.autoregression().is_some()) => {
                Some(msg!(unlike_in_rho, mark, first))
            }
            Likeness::Likelihood => Some(msg!(unlike_in_family, mark, first)),
            Likeness::Family => Some(msg!(unlike_in_offset, mark, first)),
            Likeness::Baseline => None,
        });
        explained.collect()
    }

    fn notes(&self) -> Vec<Message> {
        let unlike = match self.comparison.shared() {
            _ if self.journal.is_some() => Vec::new(),
            Likeness::Nothing => vec![msg!(models_differ_their_rows)],
            Likeness::Rows => vec![msg!(models_differ_in_likelihood)],
            _ => self.marks(),
        };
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

    /// Each model's family, θ, event and offset, where some model has one.
    fn add_families(&self, grid: &mut Grid, style: &Style) {
        if self.models().any(|model| model.autoregression().is_some()) {
            self.add_row(grid, msg!(label_ar_row), |_, model| {
                Some(model.autoregression()?.ar.label().into())
            });
            self.add_row(grid, "ρ", |_, model| {
                Some(style.fixed(model.autoregression()?.rho))
            });
        }
        if !self.models().all(|model| is_gaussian(model)) {
            self.add_row(grid, msg!(compared_family), |_, model| {
                Some(family_name(model).into())
            });
        }
        if self.models().any(|model| model.family().theta().is_some()) {
            self.add_row(grid, Message::plain("θ"), |_, model| {
                Some(style.number(model.family().theta()?))
            });
        }
        if self.models().any(|model| model.formula.classes.is_some()) {
            self.add_row(grid, msg!(compared_event), |_, model| {
                let [_, event] = model.formula.classes.as_ref()?;
                Some(event.into())
            });
        }
        if self.models().any(|model| !model.formula.offsets.is_empty()) {
            self.add_row(grid, msg!(compared_offset), |_, model| {
                let names = model
                    .formula
                    .offsets
                    .iter()
                    .map(|offset| offset.name.as_str());
                Some(Vec::from_iter(names).join(" + ").into())
            });
        }
    }

    /// A row for each figure that some model has, marked where it isn't like the first model's.
    fn add_criteria(&self, grid: &mut Grid, style: &Style) {
        let mut add = |label: Message, needs: Likeness, has_it: Test, criterion: Figure| {
            let value = |model: &Model| {
                let is_defined = |value: &f64| is_gaussian(model) || !value.is_nan();
                figure(model, criterion).filter(|value| has_it(model) && is_defined(value))
            };
            if self.models().any(|model| value(model).is_some()) {
                self.add_row(grid, label, |at, model| {
                    let mut cell = style.fixed(value(model)?);
                    if self.comparison.likeness[at] < needs {
                        cell.text.push(UNLIKE);
                        cell.number = None;
                    }
                    Some(cell)
                });
            }
        };
        let adjusted: Figure = |summary| summary.adj_r2;
        // Without an intercept R² is measured from zero, not from the mean, so it has rows apart.
        let centred: Test = |model| is_gaussian(model) && model.formula.intercept;
        let uncentred: Test = |model| is_gaussian(model) && !model.formula.intercept;
        let other: Test = |model| !is_gaussian(model);
        let any: Test = |_| true;
        add(
            Message::plain("R²"),
            Likeness::Baseline,
            centred,
            Summary::r2,
        );
        add(
            msg!(label_adjusted_r2),
            Likeness::Baseline,
            centred,
            adjusted,
        );
        add(
            msg!(label_within_r2),
            Likeness::Baseline,
            |model| is_gaussian(model) && model.absorbs(),
            Summary::within_r2,
        );
        add(
            msg!(label_uncentred_r2),
            Likeness::Baseline,
            uncentred,
            Summary::r2,
        );
        add(
            msg!(label_uncentred_adjusted_r2),
            Likeness::Baseline,
            uncentred,
            adjusted,
        );
        add(
            msg!(compared_mcfadden),
            Likeness::Baseline,
            other,
            Summary::mcfadden,
        );
        add(
            msg!(compared_deviance),
            Likeness::Family,
            other,
            |summary| summary.deviance,
        );
        if self.models().any(|model| other(model)) {
            add(
                msg!(compared_loglik),
                Likeness::Likelihood,
                any,
                |summary| summary.loglik,
            );
        }
        add(
            Message::plain("AIC"),
            Likeness::Likelihood,
            any,
            |summary| summary.aic,
        );
        add(
            Message::plain("BIC"),
            Likeness::Likelihood,
            any,
            |summary| summary.bic,
        );
    }

    fn add_test_errors(&self, grid: &mut Grid, style: &Style) {
        for &metric in &self.comparison.test_metrics {
            self.add_row(grid, metric.test_label(), |at, _| {
                Some(style.number(self.comparison.test_error(at, metric)?))
            });
            if metric == Metric::Mse {
                self.add_row(grid, msg!(metric_test_rmse), |at, _| {
                    Some(style.number(self.comparison.test_error(at, metric)?.sqrt()))
                });
            }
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
        self.add_families(&mut grid, style);
        self.add_row(&mut grid, msg!(label_rows_used), |_, model| {
            Some(Cell::count(model.n))
        });
        self.add_row(&mut grid, msg!(label_model_size), |_, model| {
            Some(Cell::count(size(model)))
        });
        if self.has_criteria() {
            self.add_criteria(&mut grid, style);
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
            let of_squares = |figure| criterion(figure).filter(|_| is_gaussian(model));
            let tested = |metric| self.comparison.test_error(at, metric);
            record! {
                "name" => name,
                "family" => model.family().name(),
                "terms" => Value::list(model.formula.term_names(&model.terms)),
                "coef" => by_column(&|column| column.estimate),
                "se" => by_column(&|column| column.se),
                "p" => by_column(&|column| model.p_value(column)),
                "n" => model.n,
                "size" => size(model),
                "centred" => model.formula.intercept,
                "comparable" => self.comparison.likeness[at] >= Likeness::Likelihood,
                "comparable_deviance" => self.comparison.likeness[at] >= Likeness::Family,
                "r2" => of_squares(Summary::r2),
                "adj_r2" => of_squares(|summary| summary.adj_r2),
                "mcfadden" => criterion(Summary::mcfadden),
                "deviance" => criterion(|summary| summary.deviance),
                "loglik" => criterion(|summary| summary.loglik),
                "aic" => criterion(|summary| summary.aic),
                "bic" => criterion(|summary| summary.bic),
                "test_mse" => tested(Metric::Mse),
                "test_rmse" => tested(Metric::Mse).map(f64::sqrt),
            "test_mae" => tested(Metric::Mae),
            "test_deviance" => tested(Metric::Deviance),
                "test_auc" => tested(Metric::Auc),
                "test_brier" => tested(Metric::Brier),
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
            Some(journal) => journal.grid(self, &rows, style)?,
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
