//! What `.` stands for, and what it leaves out.

use crate::message::{Message, listed_up_to, msg};
use crate::syntax::quoted;
use crate::table::{Column, Table};

/// Why `.` leaves a column out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reason {
    SourceOfResponse,
    DerivedFromResponse,
    Weights,
    Groups,
    Trials,
    Offset,
    Clusters,
    Absorbed,
    RowNames,
    NoValues,
    Dates,
    Labels,
    OneLevel,
}

impl Reason {
    fn note(self, names: Message) -> Message {
        match self {
            Reason::SourceOfResponse => msg!(dot_without_source, names),
            Reason::DerivedFromResponse => msg!(dot_without_derived, names),
            Reason::Weights => msg!(dot_without_weights, names),
            Reason::Groups => msg!(dot_without_groups, names),
            Reason::Trials => msg!(dot_without_trials, names),
            Reason::Offset => msg!(dot_without_offset, names),
            Reason::Clusters => msg!(dot_without_clusters, names),
            Reason::Absorbed => msg!(dot_without_absorbed, names),
            Reason::RowNames => msg!(dot_without_row_names, names),
            Reason::NoValues => msg!(dot_without_empty, names),
            Reason::Dates => msg!(dot_without_dates, names),
            Reason::Labels => msg!(dot_without_labels, names),
            Reason::OneLevel => msg!(dot_without_one_level, names),
        }
    }
}

/// Why `.` leaves a column out of any formula, if it does.
pub fn reason_to_leave_out(table: &Table, name: &str, column: &Column) -> Option<Reason> {
    match column {
        _ if table.row_names.as_deref() == Some(name) => Some(Reason::RowNames),
        _ if table.rows > 0 && (0..table.rows).all(|row| column.is_missing(row)) => {
            Some(Reason::NoValues)
        }
        Column::Dates(_) => Some(Reason::Dates),
        Column::Text(_) if column.is_label() => Some(Reason::Labels),
        Column::Text(_) | Column::Logical(_) if column.as_factor().tally().len() == 1 => {
            Some(Reason::OneLevel)
        }
        _ => None,
    }
}

/// One note for each reason.
pub fn notes(left_out: &[(String, Reason)]) -> Vec<Message> {
    let mut by_reason = indexmap::IndexMap::<Reason, Vec<&String>>::new();
    for (name, reason) in left_out {
        by_reason.entry(*reason).or_default().push(name);
    }
    by_reason
        .iter()
        .map(|(reason, names)| reason.note(listed_up_to(names, 8)))
        .collect()
}

/// A warning if a number column looks like an id: whole numbers that count the rows, or are
/// distinct and named so.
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
    is_id.then(|| crate::diagnostic::error!(looks_like_id_counter, name, column = quoted(name)))
}
