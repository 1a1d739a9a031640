//! Counts and lists, as each language writes them.

use super::{Argument, Form, Message, msg};

/// What can be counted.
#[derive(Clone, Copy, Debug)]
pub enum Noun {
    Cell,
    Cluster,
    Coefficient,
    Column,
    DistinctModel,
    Draw,
    EmptyColumn,
    EmptyRow,
    File,
    Group,
    Item,
    Model,
    NewCell,
    NonzeroCoefficient,
    Predictor,
    ReportBlock,
    Row,
    Step,
    SummaryRow,
    Table,
    Term,
    TestRow,
    Value,
}

/// "1 row", "2,930 rows".
pub fn counted(count: usize, noun: Noun) -> Message {
    let digits = grouped(count);
    match noun {
        Noun::Cell => msg!(count_cells, count, digits),
        Noun::Cluster => msg!(count_clusters, count, digits),
        Noun::Coefficient => msg!(count_coefficients, count, digits),
        Noun::Column => msg!(count_columns, count, digits),
        Noun::DistinctModel => msg!(count_distinct_models, count, digits),
        Noun::Draw => msg!(count_draws, count, digits),
        Noun::EmptyColumn => msg!(count_empty_columns, count, digits),
        Noun::EmptyRow => msg!(count_empty_rows, count, digits),
        Noun::File => msg!(count_files, count, digits),
        Noun::Group => msg!(count_groups, count, digits),
        Noun::Item => msg!(count_items, count, digits),
        Noun::Model => msg!(count_models, count, digits),
        Noun::NewCell => msg!(count_new_cells, count, digits),
        Noun::NonzeroCoefficient => msg!(count_nonzero_coefficients, count, digits),
        Noun::Predictor => msg!(count_predictors, count, digits),
        Noun::ReportBlock => msg!(count_report_blocks, count, digits),
        Noun::Row => msg!(count_rows, count, digits),
        Noun::Step => msg!(count_steps, count, digits),
        Noun::SummaryRow => msg!(count_summary_rows, count, digits),
        Noun::Table => msg!(count_tables, count, digits),
        Noun::Term => msg!(count_terms, count, digits),
        Noun::TestRow => msg!(count_test_rows, count, digits),
        Noun::Value => msg!(count_values, count, digits),
    }
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Names joined by commas, cut short when there are many.
pub fn listed<T: Argument>(items: &[T]) -> Message {
    listed_up_to(items, 20)
}

/// As `listed`, with at most so many shown.
pub fn listed_up_to<T: Argument>(items: &[T], most: usize) -> Message {
    let shown = Message(Form::List(
        items.iter().take(most).map(T::to_message).collect(),
    ));
    match items.len().saturating_sub(most) {
        0 => shown,
        more => msg!(list_and_more, shown, more = grouped(more)),
    }
}
