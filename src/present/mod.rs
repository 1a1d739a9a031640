//! Each result's fields and its document.

pub mod charts;
pub mod comparison;
pub mod correlation;
pub mod description;
pub mod diagnosis;
pub mod hypothesis;
pub mod main_table;
mod model;
mod path;
pub mod plain;
pub mod resampling;
mod search;
pub mod table;

use crate::document::{Document, Grid, Style};
use crate::message::{Message, Noun, counted, grouped, listed_up_to, msg};
use crate::stats::judge::Failures;
use crate::stats::least_squares::inference::FTest;

/// How many rows of an overlong table are shown.
const EXCERPT_ROWS: usize = 20;

/// Adds a table of `count` rows, or else the start of it and a note on where the rest is.
fn excerpt<R: IntoIterator<Item = crate::document::Cell>>(
    document: &mut Document,
    style: &Style,
    mut grid: Grid,
    count: usize,
    where_else: &str,
    row: impl Fn(usize) -> R,
) {
    let shown = if count > style.rows {
        EXCERPT_ROWS.max(style.rows / 3)
    } else {
        count
    };
    (0..shown).for_each(|at| grid.row(row(at)));
    if let Some(marked) = grid.marked.filter(|&marked| marked >= shown) {
        grid.row(row(marked));
        grid.marked = Some(shown);
    }
    let shown = grid.rows.len();
    document.grid(grid);
    if shown < count {
        document.note(msg!(
            showing,
            shown,
            rows = counted(count, Noun::Row),
            where_else
        ));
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
fn f_sentence(test: &FTest, level: f64, style: &Style) -> String {
    let critical = test.distribution().critical(1.0 - level);
    format!(
        "F({}, {}) = {}, {} the {} critical value {}; {}",
        test.df1,
        test.df2,
        style.text(test.f),
        if test.f > critical {
            "above"
        } else {
            "not above"
        },
        style.percent(1.0 - level),
        style.text(critical),
        style.p_phrase(test.p())
    )
}

fn note_failures(document: &mut Document, name: &str, failures: &Failures, what: &str) {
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
