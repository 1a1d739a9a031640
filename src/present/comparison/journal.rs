//! The table that every paper has: estimates with stars, and a figure in brackets under each.

use indexmap::IndexSet;

use super::Compared;
use super::rows::Rows;
use crate::document::{Cell, Grid, Style};
use crate::formula::INTERCEPT;
use crate::message::{Message, listed, msg};
use crate::model::{Coefficient, Model};
use crate::present::column_label;
use crate::stats::least_squares::covariance::Errors;

/// Marks a figure that can't be compared with the first model's.
const UNLIKE: char = '†';
/// More terms than this, of those that `terms=` hides, share one row.
const MOST_HIDDEN_ROWS: usize = 4;

/// What stands under each estimate.
#[derive(Clone, Copy)]
pub enum Under {
    StandardError,
    T,
    P,
    Interval { level: f64 },
}

/// The layout of a journal's table.
pub struct Journal {
    pub under: Under,
    /// An estimate gets a star for each of these that its p is under. The largest is first.
    pub stars: Vec<f64>,
}

impl Journal {
    pub(super) fn grid(&self, compared: &Compared, rows: &Rows, style: &Style) -> Grid {
        let mut grid = compared.empty_grid(msg!(journal_caption));
        let mut shown = Vec::from_iter(&rows.shown);
        if compared.picked.is_none() {
            shown.sort_by_key(|(name, _)| **name == INTERCEPT);
        }
        for (name, coefficients) in shown {
            compared.add_row(&mut grid, column_label(name), |at, model| {
                Some(self.starred(&coefficients[at]?, model, style).into())
            });
            if coefficients
                .iter()
                .flatten()
                .any(|coefficient| !coefficient.se.is_nan())
            {
                compared.add_row(&mut grid, "", |at, model| {
                    let coefficient =
                        coefficients[at].filter(|coefficient| !coefficient.se.is_nan())?;
                    Some(self.bracketed(&coefficient, model, style).into())
                });
            }
        }

        grid.footer_from = Some(grid.rows.len());
        add_hidden_terms(&mut grid, compared, rows);
        add_specifications(&mut grid, compared);
        compared.add_criteria(&mut grid, |at, value| {
            let mut cell = style.fixed(value);
            cell.text
                .extend((!compared.comparison.is_like_first[at]).then_some(UNLIKE));
            cell
        });
        compared.add_test_errors(&mut grid, style);

        // Stars and brackets make each column text, in a spreadsheet too.
        grid.rows
            .iter_mut()
            .flatten()
            .for_each(|cell| cell.number = None);
        let sentences = self.footnote(compared, style).into_iter();
        let footnote = sentences.reduce(|first, second| msg!(two_sentences, first, second));
        Grid {
            is_journal: true,
            footnote: footnote
                .map(|text| msg!(journal_footnote, text).into())
                .unwrap_or_default(),
            ..grid
        }
    }

    fn starred(&self, coefficient: &Coefficient, model: &Model, style: &Style) -> String {
        let p = model.student().p(coefficient.t());
        let stars = self.stars.iter().filter(|&&bound| p < bound).count();
        style.text(coefficient.estimate) + &"*".repeat(stars)
    }

    fn bracketed(&self, coefficient: &Coefficient, model: &Model, style: &Style) -> String {
        let figure = match self.under {
            Under::StandardError => style.number(coefficient.se),
            Under::T => style.fixed(coefficient.t()),
            Under::P => style.p(model.student().p(coefficient.t())),
            Under::Interval { level } => {
                let interval = coefficient.interval(model.student().critical(level));
                let [low, high] = interval.map(|end| style.text(end));
                return format!("[{low}, {high}]");
            }
        };
        format!("({})", figure.text)
    }

    fn footnote(&self, compared: &Compared, style: &Style) -> Vec<Message> {
        let mut sentences = Vec::new();
        if let Some(response) = shared_response(compared) {
            sentences.push(msg!(journal_response, response));
        }
        sentences.push(match self.under {
            Under::StandardError => msg!(journal_shows_se),
            Under::T => msg!(journal_shows_t),
            Under::P => msg!(journal_shows_p),
            Under::Interval { level } => {
                msg!(journal_shows_intervals, level = style.percent(level))
            }
        });
        if !self.stars.is_empty() {
            let key = |(at, bound): (usize, &f64)| format!("{} p < {bound}", "*".repeat(at + 1));
            let stars = Vec::from_iter(self.stars.iter().enumerate().map(key));
            sentences.push(msg!(journal_stars, stars = listed(&stars)));
        }
        let entries = &compared.comparison.models;
        if !compared.comparison.are_comparable() {
            let (first, _) = &entries[0];
            sentences.push(msg!(journal_unlike, mark = UNLIKE, first));
        }
        let names = |is_one: fn(&Model) -> bool| {
            let names = entries
                .iter()
                .filter(|(_, model)| is_one(model))
                .map(|(name, _)| name);
            Some(Vec::from_iter(names))
                .filter(|names| !names.is_empty())
                .map(|names| listed(&names))
        };
        if let Some(models) = names(|model| model.is_least_squares() && model.method.is_selection())
        {
            sentences.push(msg!(journal_selected, models));
        }
        if let Some(models) = names(|model| !model.is_least_squares()) {
            sentences.push(msg!(journal_shrunk, models));
        }
        sentences
    }
}

fn shared_response(compared: &Compared) -> Option<&str> {
    let mut responses = compared
        .models()
        .map(|model| model.formula.response.name.as_str());
    responses
        .next()
        .filter(|first| responses.all(|other| other == *first))
}

/// Says which models control for the terms that have no row.
fn add_hidden_terms(grid: &mut Grid, compared: &Compared, rows: &Rows) {
    let hidden_in = |model: &Model| -> IndexSet<String> {
        let formula = &model.formula;
        let terms = model.terms.iter().map(|&term| &formula.terms[term]);
        let has_row = |column: &String| rows.shown.contains_key(column.as_str());
        let hidden =
            terms.filter(|term| !formula.columns[term.columns.clone()].iter().any(has_row));
        hidden.map(|term| term.name.clone()).collect()
    };
    let of_models = Vec::from_iter(compared.models().map(|model| hidden_in(model)));
    let all: IndexSet<&String> = of_models.iter().flatten().collect();
    let answer = |is_held: bool| {
        Some(Cell::from(if is_held {
            msg!(journal_held)
        } else {
            msg!(journal_not_held)
        }))
    };
    if all.len() > MOST_HIDDEN_ROWS {
        compared.add_row(grid, msg!(label_other_terms), |at, _| {
            answer(!of_models[at].is_empty())
        });
    } else {
        for term in all {
            compared.add_row(grid, term, |at, _| answer(of_models[at].contains(term)));
        }
    }
}

/// What each model explains, with which weights and errors, on how many rows.
fn add_specifications(grid: &mut Grid, compared: &Compared) {
    if shared_response(compared).is_none() {
        compared.add_row(grid, msg!(label_response_row), |_, model| {
            Some((&model.formula.response.name).into())
        });
    }
    if compared
        .models()
        .any(|model| model.formula.weights.is_some())
    {
        compared.add_row(grid, msg!(label_weights_row), |_, model| {
            Some((&model.formula.weights.as_ref()?.name).into())
        });
    }
    compared.add_row(grid, msg!(label_kind_of_errors), |_, model| {
        let estimates = model
            .estimates
            .as_ref()
            .filter(|_| model.is_least_squares())?;
        Some(Cell::from(match estimates.errors {
            Errors::Classical => msg!(errors_classical),
            robust => msg!(errors_robust, kind = format!("{robust:?}")),
        }))
    });
    compared.add_row(grid, msg!(label_rows_used), |_, model| {
        Some(Cell::count(model.n))
    });
}
