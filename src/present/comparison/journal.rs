//! The table that every paper has: estimates with stars, and a figure in brackets under each.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::Compared;
use super::rows::{Row, Rows};
use crate::diagnostic::Result;
use crate::document::{Cell, Grid, Style};
use crate::formula::{INTERCEPT, identity};
use crate::message::{Message, listed, msg};
use crate::model::{Coefficient, Model};
use crate::present::column_label;
use crate::present::errors::{self, Place};
use crate::stats::least_squares::covariance::Errors;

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
    pub(super) fn grid(&self, compared: &Compared, rows: &Rows, style: &Style) -> Result<Grid> {
        let brackets = compared.models().map(|model| self.brackets(model, style));
        let brackets = brackets.collect::<Result<Vec<_>>>()?;
        let mut grid = compared.empty_grid(msg!(journal_caption));
        let mut shown = Vec::from_iter(rows.shown.values());
        if compared.picked.is_none() {
            shown.sort_by_key(|row| row.name == INTERCEPT);
        }
        for Row { name, coefficients } in shown {
            compared.add_row(&mut grid, column_label(name), |at, model| {
                Some(self.starred(&coefficients[at]?, model, style).into())
            });
            if coefficients
                .iter()
                .flatten()
                .any(|coefficient| !coefficient.se.is_nan())
            {
                compared.add_row(&mut grid, "", |at, _| {
                    let coefficient =
                        coefficients[at].filter(|coefficient| !coefficient.se.is_nan())?;
                    Some(brackets[at](&coefficient).into())
                });
            }
        }

        grid.footer_from = Some(grid.rows.len());
        add_hidden_terms(&mut grid, compared, rows);
        add_absorbed(&mut grid, compared);
        compared.add_families(&mut grid, style);
        add_specifications(&mut grid, compared);
        compared.add_criteria(&mut grid, style);
        compared.add_test_errors(&mut grid, style);

        // Stars and brackets make each column text, in a spreadsheet too.
        grid.rows
            .iter_mut()
            .flatten()
            .for_each(|cell| cell.number = None);
        let sentences = self.footnote(compared, style).into_iter();
        let footnote = sentences.reduce(|first, second| msg!(two_sentences, first, second));
        Ok(Grid {
            is_journal: true,
            footnote: footnote
                .map(|text| msg!(journal_footnote, text).into())
                .unwrap_or_default(),
            ..grid
        })
    }

    fn starred(&self, coefficient: &Coefficient, model: &Model, style: &Style) -> String {
        let p = model.p_value(coefficient);
        let stars = self.stars.iter().filter(|&&bound| p < bound).count();
        style.decimal(coefficient.estimate) + &"*".repeat(stars)
    }

    /// Gives what stands under each of a model's estimates.
    fn brackets(&self, model: &Model, style: &Style) -> Result<impl Fn(&Coefficient) -> String> {
        let interval = model.intervals(match self.under {
            Under::Interval { level } => level,
            _ => model.level,
        })?;
        Ok(move |coefficient: &Coefficient| {
            let figure = match self.under {
                Under::StandardError => style.decimal(coefficient.se).into(),
                Under::T => style.fixed(coefficient.t()),
                Under::P => style.p(model.p_value(coefficient)),
                Under::Interval { .. } => {
                    let [low, high] = interval(coefficient).map(|end| style.decimal(end));
                    return format!("[{low}, {high}]");
                }
            };
            format!("({})", figure.text)
        })
    }

    fn footnote(&self, compared: &Compared, style: &Style) -> Vec<Message> {
        let mut sentences = Vec::new();
        if let Some(response) = shared_response(compared) {
            sentences.push(msg!(journal_response, response));
        }
        if !compared.models().all(|model| model.family().is_gaussian()) {
            sentences.push(msg!(journal_on_link_scale));
        }
        sentences.push(match self.under {
            Under::StandardError => msg!(journal_shows_se),
            Under::T => {
                let dfs = compared
                    .models()
                    .flat_map(|model| &model.estimates)
                    .map(|estimates| estimates.test_df());
                match dfs.filter(|df| df.is_infinite()).count() {
                    0 => msg!(journal_shows_t),
                    count if count == compared.models().count() => msg!(journal_shows_z),
                    _ => msg!(journal_shows_t_or_z),
                }
            }
            Under::P => msg!(journal_shows_p),
            Under::Interval { level } => {
                msg!(journal_shows_intervals, level = style.percent(level))
            }
        });
        let key = |(at, bound): (usize, &f64)| format!("{} p < {bound}", "*".repeat(at + 1));
        let stars = self.stars.iter().enumerate().map(key).map(Message::plain);
        let stars = stars.reduce(|first, second| msg!(two_phrases, first, second));
        sentences.extend(stars.map(|stars| msg!(journal_stars, stars)));
        let entries = &compared.comparison.models;
        sentences.extend(compared.marks());
        let names = |is_one: fn(&Model) -> bool| {
            let names = entries
                .iter()
                .filter(|(_, model)| is_one(model))
                .map(|(name, _)| name);
            Some(Vec::from_iter(names))
                .filter(|names| !names.is_empty())
                .map(|names| listed(&names))
        };
        if let Some(models) = names(|model| model.is_unpenalised() && model.method.is_selection()) {
            sentences.push(msg!(journal_selected, models));
        }
        if let Some(models) = names(|model| !model.is_unpenalised()) {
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

/// What a model holds that has no row: its columns, but a factor's levels together. Each is known
/// by its `identity`, and has a label.
fn hidden_in(model: &Model, rows: &Rows) -> IndexMap<String, Message> {
    let coefficients = model.coefficients_in_use().into_iter();
    let mut levels_of_hidden: HashMap<&str, usize> = coefficients
        .map(|column| (column.name, column.levels))
        .collect();
    levels_of_hidden.retain(|name, _| !rows.has(name));
    let mut hidden = IndexMap::new();
    for term in &model.formula.terms {
        let columns = &model.formula.columns[term.columns.clone()];
        let mut unshown = columns
            .iter()
            .filter(|name| levels_of_hidden.contains_key(name.as_str()))
            .peekable();
        let Some(first) = unshown.peek() else {
            continue;
        };
        if levels_of_hidden[first.as_str()] == 0 {
            hidden.extend(unshown.map(|name| (identity(name), Message::plain(name))));
        } else if columns.iter().any(|level| rows.has(level)) {
            hidden.insert(
                identity(&term.name),
                msg!(label_other_levels, factor = term.name),
            );
        } else {
            hidden.insert(identity(&term.name), Message::plain(&term.name));
        }
    }
    hidden
}

/// Says which models control for what has no row.
fn add_hidden_terms(grid: &mut Grid, compared: &Compared, rows: &Rows) {
    let of_models = Vec::from_iter(compared.models().map(|model| hidden_in(model, rows)));
    let all: IndexMap<&String, &Message> = of_models.iter().flatten().collect();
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
        for (key, label) in all {
            compared.add_row(grid, label.clone(), |at, _| {
                answer(of_models[at].contains_key(key))
            });
        }
    }
}

/// Says which models absorb each effect.
fn add_absorbed(grid: &mut Grid, compared: &Compared) {
    let keys = compared
        .models()
        .flat_map(|model| &model.formula.keys.effects);
    for name in indexmap::IndexSet::<_>::from_iter(keys.map(|key| &key.name)) {
        compared.add_row(grid, msg!(journal_absorbed, name), |_, model| {
            let mut keys = model.formula.keys.effects.iter();
            Some(Cell::from(match keys.any(|key| key.name == *name) {
                true => msg!(journal_held),
                false => msg!(journal_not_held),
            }))
        });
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
            .filter(|_| model.is_unpenalised())?;
        Some(Cell::from(match estimates.errors {
            Errors::Classical if model.formula.is_quasi => msg!(compared_errors_quasi),
            Errors::Classical => msg!(errors_classical),
            robust => errors::label(robust, &model.formula, Place::Journal),
        }))
    });
    compared.add_row(grid, msg!(label_rows_used), |_, model| {
        Some(Cell::count(model.n))
    });
}
