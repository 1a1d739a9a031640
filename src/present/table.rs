//! Tables: what a verb did to one, and its rows.

use std::sync::Arc;

use super::excerpt;
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, Noun, counted, msg};
use crate::table::{Column, Table};
use crate::value::{Field, Object, Value, fields};

/// A verb that changes the table gives its rows in JSON only up to this many cells.
const JSON_CELLS: usize = 250_000;
const MOST_COLUMNS: usize = 30;

/// "32 rows, 11 columns"
pub fn shape(table: &Table) -> String {
    let rows = counted(table.rows, Noun::Row);
    let columns = counted(table.columns.len(), Noun::Column);
    msg!(table_shape, rows, columns).into()
}

/// A new current table, and a line on how it came about.
pub struct Changed {
    pub table: Arc<Table>,
    pub headline: Message,
    /// Whether the rows are the point, as a summary's are.
    pub shows_rows: bool,
}

impl Object for Changed {
    fn kind(&self) -> &'static str {
        "table"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let mut all = fields! {
            "n" => self.table.rows,
            "columns" => Value::list(self.table.columns.keys()),
            "notes" => Value::list(self.table.notes.iter()),
        };
        if self.table.rows * self.table.columns.len() <= JSON_CELLS {
            all.extend(fields! { "rows" => Value::Table(self.table.clone()) });
        }
        all
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.paragraph(&self.headline);
        if self.shows_rows {
            add_rows(
                &mut document,
                &self.table,
                "",
                &Vec::from_iter(0..self.table.columns.len()),
                style,
            );
        }
        document.notes(&self.table.notes);
        Ok(document)
    }
}

/// Adds a table's rows; `shown` are the positions of the columns.
pub fn add_rows(
    document: &mut Document,
    table: &Table,
    caption: &str,
    shown: &[usize],
    style: &Style,
) {
    let visible = &shown[..shown.len().min(MOST_COLUMNS)];
    let grid = Grid::new(
        caption,
        visible.iter().map(|&at| table.columns.name(at).clone()),
    );
    excerpt(
        document,
        style,
        grid,
        table.rows,
        msg!(rest_by_save),
        |row| {
            visible.iter().map(move |&at| match &table.columns[at] {
                Column::Numbers(values) | Column::Flawed(values, _) => style.datum(values[row]),
                other => other.text_at(row).as_deref().unwrap_or("NA").into(),
            })
        },
    );
    if visible.len() < shown.len() {
        document.note(msg!(
            showing_visible,
            visible = visible.len(),
            columns = counted(shown.len(), Noun::Column)
        ));
    }
}
