//! The order of a long table of coefficients: the named variables, then the factors' levels.

use super::{EXCERPT_ROWS, rows_shown};
use crate::document::Style;
use crate::formula::INTERCEPT;
use crate::model::Coefficient;

/// What places a row.
pub struct Standing {
    /// As for a `Coefficient`.
    pub levels: usize,
    pub strength: f64,
}

/// The size of some measure of a coefficient. The intercept comes before all.
pub fn strength(coefficient: &Coefficient, measure: f64) -> f64 {
    match coefficient.name {
        INTERCEPT => f64::INFINITY,
        _ => measure.abs().max(0.0),
    }
}

/// Orders the rows, and cuts them if there are too many. What must be cut keeps its strongest.
pub fn arrange<T>(rows: &mut Vec<T>, style: &Style, standing: impl Fn(&T) -> Standing) {
    if rows.len() <= EXCERPT_ROWS {
        return;
    }
    rows.sort_by_key(|row| standing(row).levels);
    let named = rows.partition_point(|row| standing(row).levels == 0);
    let whole = if named <= style.rows { named } else { 0 };
    let shown = rows_shown(rows.len(), style).max(whole);
    if shown < rows.len() {
        rows[whole..].sort_by(|a, b| {
            let [a, b] = [a, b].map(&standing);
            a.levels
                .cmp(&b.levels)
                .then(b.strength.total_cmp(&a.strength))
        });
        rows.truncate(shown);
    }
}
