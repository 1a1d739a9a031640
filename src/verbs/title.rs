//! `with title="…"`, which every verb that shows something takes.

use std::sync::Arc;

use super::spec::{Param, Verb, option};
use crate::diagnostic::Result;
use crate::document::{Block, Document, Style};
use crate::message::key;
use crate::table::Table;
use crate::value::{Field, FittedRows, Object};

const TITLE: Param = option("title", key!(option_title_of_any_verb));

/// The verbs that show nothing to put a title on.
const SILENT: [&str; 3] = ["assert", "set", "use"];

impl Verb {
    /// Whether the interpreter puts the title on its result. A verb may have a `title` of its own.
    pub fn is_titled(&self) -> bool {
        let has_one = self
            .spec
            .options
            .iter()
            .any(|param| param.name == TITLE.name);
        !has_one && !self.is_silent()
    }

    /// Whether it never has a result.
    pub fn is_silent(&self) -> bool {
        SILENT.contains(&self.spec.name)
    }

    /// The options that it takes beside those of its spec.
    pub fn shared_options(&self) -> &'static [Param] {
        if self.is_titled() { &[TITLE] } else { &[] }
    }

    /// All that may follow its `with`.
    pub fn options(&self) -> impl Iterator<Item = &'static Param> + use<> {
        self.spec.options.iter().chain(self.shared_options())
    }
}

/// A result under the user's title. Only its document differs.
pub struct Titled {
    pub result: Arc<dyn Object>,
    title: String,
}

impl Titled {
    /// The result, with the title if there is one.
    pub fn wrap(result: Arc<dyn Object>, title: Option<String>) -> Arc<dyn Object> {
        match title {
            Some(title) => Arc::new(Titled { result, title }),
            None => result,
        }
    }

    /// The result itself, whose type `downcast` can find.
    pub fn unwrap(result: &Arc<dyn Object>) -> &Arc<dyn Object> {
        let any: &dyn std::any::Any = &**result;
        any.downcast_ref::<Titled>()
            .map_or(result, |titled| Self::unwrap(&titled.result))
    }
}

impl Object for Titled {
    fn kind(&self) -> &'static str {
        self.result.kind()
    }

    fn fields(&self) -> Vec<Field<'_>> {
        self.result.fields()
    }

    fn table(&self) -> Option<Table> {
        self.result.table()
    }

    fn rows_of(&self, field: &str) -> Option<FittedRows<'_>> {
        self.result.rows_of(field)
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = self.result.document(style)?;
        let title = self.title.clone();
        match main_caption(&mut document) {
            Some(caption) => *caption = title,
            None if title.is_empty() => {}
            None => document.blocks.insert(0, Block::Heading(title)),
        }
        Ok(document)
    }
}

/// The caption of the main table, else of the first plot. What it must say goes under the table.
fn main_caption(document: &mut Document) -> Option<&mut String> {
    let is_chart = |block: &Block| matches!(block, Block::Chart(_));
    let at = document
        .main_grid()
        .or_else(|| document.blocks.iter().position(is_chart))?;
    match &mut document.blocks[at] {
        Block::Grid(grid) => {
            if std::mem::take(&mut grid.is_caption_needed) {
                let lines = grid.caption.lines().chain(grid.footnote.lines());
                grid.footnote = Vec::from_iter(lines).join("\n");
            }
            Some(&mut grid.caption)
        }
        Block::Chart(chart) => Some(&mut chart.title),
        _ => None,
    }
}
