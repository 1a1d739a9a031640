//! What `predict` shows.

use std::sync::Arc;

use super::table::add_rows;
use crate::diagnostic::Result;
use crate::document::{Block, Document, Style};
use crate::message::{Message, msg};
use crate::table::Table;
use crate::value::{Field, Object, Value, fields};

/// New rows, with their predictions in the last columns.
pub struct Predictions {
    pub table: Arc<Table>,
    pub title: Message,
    pub caption: Message,
    /// The label, the inputs that the model reads, and the outputs.
    pub shown: Vec<usize>,
    /// How many outputs there are.
    pub outputs: usize,
}

/// An output's column keeps its name in every language, but its heading is a word.
fn heading(output: &str) -> Message {
    match output {
        "fit" => msg!(output_fit),
        "se" => msg!(output_se),
        "link" => msg!(output_link),
        "residual" => msg!(output_residual),
        "ci_low" => msg!(output_ci_low),
        "ci_high" => msg!(output_ci_high),
        "pi_low" => msg!(output_pi_low),
        "pi_high" => msg!(output_pi_high),
        other => Message::plain(other),
    }
}

impl Object for Predictions {
    fn kind(&self) -> &'static str {
        "predict"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! {
            "n" => self.table.rows,
            "notes" => Value::list(self.table.notes.iter()),
            "rows" => Value::Table(self.table.clone()),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(&self.title);
        add_rows(
            &mut document,
            &self.table,
            &self.caption.to_string(),
            &self.shown,
            style,
        );
        if let Some(Block::Grid(grid)) = document.main_grid().map(|at| &mut document.blocks[at]) {
            grid.is_caption_needed = ["ci_low", "pi_low"]
                .iter()
                .any(|end| self.table.columns.contains_key(end));
            for name in grid.header.iter_mut().rev().take(self.outputs) {
                *name = heading(name).into();
            }
        }
        document.notes(&self.table.notes);
        Ok(document)
    }
}
