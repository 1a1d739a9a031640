//! Each result's fields and its document.

mod bias;
pub mod charts;
pub mod comparison;
pub mod components;
pub mod correlation;
pub mod description;
pub mod deviance;
pub mod deviation;
pub mod diagnosis;
pub mod effects;
mod errors;
mod groups;
pub mod hypothesis;
pub mod infer;
mod knockoff;
pub mod main_table;
mod metric;
mod mixture;
mod model;
mod order;
mod path;
pub mod plain;
pub mod predictions;
pub mod resampling;
mod search;
pub mod table;
pub mod validation;

use crate::document::{Cell, Document, Grid, Style};
use crate::formula::INTERCEPT;
use crate::message::{Argument, Message, Noun, counted, grouped, listed_up_to, msg};
use crate::stats::judge::Failures;
use crate::stats::significance::JointTest;

/// The fewest rows of an overlong table that are shown.
const EXCERPT_ROWS: usize = 20;

/// How many of a table's rows are shown.
fn rows_shown(count: usize, style: &Style) -> usize {
    if count > style.rows {
        EXCERPT_ROWS.max(style.rows / 3)
    } else {
        count
    }
}

/// Adds a table of `count` rows, or else the start of it and a note on where the rest is.
fn excerpt<R: IntoIterator<Item = Cell>>(
    document: &mut Document,
    style: &Style,
    mut grid: Grid,
    count: usize,
    where_else: impl Argument,
    row: impl Fn(usize) -> R,
) {
    let first = rows_shown(count, style);
    (0..first).for_each(|at| grid.row(row(at)));
    if let Some(marked) = grid.marked.filter(|&marked| marked >= first) {
        grid.row(row(marked));
        grid.marked = Some(first);
    }
    let shown = grid.rows.len();
    document.grid(grid);
    if shown < count {
        let rows = counted(count, Noun::Row);
        document.note(msg!(showing, shown, rows, where_else));
    }
}

/// A column of the design, as a table names it.
fn column_label(name: &str) -> Cell {
    match name {
        INTERCEPT => msg!(label_intercept).into(),
        name => name.into(),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
}

fn terms_text(names: &[&str]) -> Message {
    if names.is_empty() {
        msg!(intercept_only)
    } else {
        listed_up_to(names, 15)
    }
}

/// "F(2, 10) = 229.5, above the 5% critical value 4.103; p = 4.4e-9"
fn test_sentence(test: &JointTest, level: f64, style: &Style) -> Message {
    let critical = test.critical(1.0 - level);
    let is_above = test.statistic() > critical;
    let statistic = style.text(test.statistic());
    let f = match test.is_chi_square() {
        true => format!("χ²({}) = {statistic}", test.df1),
        false => format!("F({}, {}) = {statistic}", test.df1, test.df2),
    };
    let alpha = style.percent(1.0 - level);
    let critical = style.text(critical);
    let p = style.p_phrase(test.p());
    if is_above {
        msg!(f_above_critical, f, alpha, critical, p)
    } else {
        msg!(f_not_above_critical, f, alpha, critical, p)
    }
}

fn note_failures(document: &mut Document, name: &str, failures: &Failures, what: impl Argument) {
    if let Some(first) = &failures.first {
        document.note(msg!(
            could_not_fitted_left,
            name,
            count = grouped(failures.count),
            what,
            message = first.message
        ));
    }
}
