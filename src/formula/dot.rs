//! What `.` stands for, and what it leaves out.

use crate::message::{Message, listed_up_to, msg};
use crate::syntax::quoted;
use crate::table::{Column, Table};

/// Why `.` leaves a column out, if it does.
pub fn reason_to_leave_out(table: &Table, name: &str, column: &Column) -> Option<&'static str> {
    match column {
        _ if table.row_names.as_deref() == Some(name) => Some("row names"),
        _ if table.rows > 0 && (0..table.rows).all(|row| column.is_missing(row)) => {
            Some("no values")
        }
        Column::Dates(_) => Some("dates; days(…) or year(…) makes numbers of them"),
        Column::Text(_) if column.is_label() => Some("names or ids: nearly every row differs"),
        Column::Text(_) | Column::Logical(_) if column.as_factor().tally().len() == 1 => {
            Some("only one level")
        }
        _ => None,
    }
}

/// One note for each reason.
pub fn notes(left_out: &[(String, &'static str)]) -> Vec<Message> {
    let mut by_reason = indexmap::IndexMap::<&str, Vec<&String>>::new();
    left_out
        .iter()
        .for_each(|(name, reason)| by_reason.entry(reason).or_default().push(name));
    by_reason
        .iter()
        .map(|(reason, names)| {
            msg!(
                formula_dot_leaves_out,
                names = listed_up_to(names, 8),
                reason
            )
        })
        .collect()
}

/// A warning if a number column looks like an id: whole numbers that count the rows, or are distinct and named so.
pub fn id_warning(
    name: &str,
    column: &Column,
    table: &Table,
) -> Option<crate::diagnostic::Diagnostic> {
    let Column::Numbers(values) = column else {
        return None;
    };
    if values.len() < 5 || values.iter().any(|value| value.fract() != 0.0) {
        return None;
    }
    let lower = name.to_lowercase();
    let is_named_so = ["id", "no", "index", "obs", "case"].contains(&lower.trim_end_matches('.'))
        || name.ends_with("ID")
        || ["_id", ".id", " id", "编号", "序号", "学号"]
            .iter()
            .any(|ending| lower.ends_with(ending));
    let offset = |row: usize| values[row] - table.row_number(row) as f64;
    let are_years = values.iter().all(|value| (1800.0..2200.0).contains(value));
    let counts_rows = !are_years && (0..values.len()).all(|row| offset(row) == offset(0));
    let is_id = counts_rows || (is_named_so && column.as_factor().levels.len() == values.len());
    is_id.then(|| crate::diagnostic::error!(looks_like_id_counter, name, name_2 = quoted(name)))
}
