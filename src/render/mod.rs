//! A `Document` in each output format.

mod cells;
pub mod chart;
pub mod diagnostic;
mod excel;
mod html;
mod latex;
mod lines;
pub mod markdown;
mod math;
mod outline;
mod prose;
pub mod terminal;
mod word;

use std::path::{Path, PathBuf};

use crate::diagnostic::Result;
use crate::document::{Block, Document};

use crate::message::Language;

/// A document with its title.
#[derive(Default)]
pub struct Report {
    pub title: String,
    pub blocks: Vec<Block>,
    /// That of its labels, its fonts and its layout.
    pub language: Language,
    /// Whether it is to be handed in, so that its only sections are the author's.
    pub is_paper: bool,
}

/// The colours of series: Okabe and Ito's, which colour-blind readers can tell apart.
const PALETTE: [[u8; 3]; 7] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    [0, 0, 0],
];

impl Report {
    /// The first top-level heading of the prose is the title, or else `fallback` is.
    pub fn new(document: Document, fallback: &str) -> Self {
        let mut blocks = document.blocks;
        let title = blocks.iter_mut().find_map(|block| {
            if let Block::Prose(text) = block {
                Some(prose::take_title(text))
            } else {
                None
            }
        });
        blocks.retain(|block| !matches!(block, Block::Prose(text) if text.trim().is_empty()));
        blocks.dedup_by(|later, earlier| match (later, earlier) {
            (Block::Source(later), Block::Source(earlier)) => {
                *earlier += &format!("\n{later}");
                true
            }
            _ => false,
        });
        Self {
            title: title.flatten().unwrap_or_else(|| fallback.to_string()),
            blocks,
            language: Language::current(),
            is_paper: false,
        }
    }

    /// The same report as a paper.
    pub fn into_paper(mut self) -> Self {
        outline::fold_headings(&mut self.blocks);
        self.is_paper = true;
        self
    }

    /// The report's file, in the format of its extension, after any pictures that it refers to.
    pub fn files(&self, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        self.language.during(|| self.write(path))
    }

    fn write(&self, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let bytes = match crate::verbs::Files::extension(path).as_str() {
            "md" => return Ok(markdown::files(self, path)),
            "tex" => latex::render(self).into_bytes(),
            "docx" => word::render(self)?,
            "xlsx" => excel::render(self)?,
            _ => html::render(self).into_bytes(),
        };
        Ok(vec![(path.to_path_buf(), bytes)])
    }
}

/// Text that stays text in HTML and SVG.
fn escape_markup(text: &str) -> String {
    crate::document::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The text with each byte as `%XX`, except ASCII's letters, its digits and the marks in `kept`.
fn percent_encoded(text: &str, kept: &str) -> String {
    let byte = |byte: u8| match char::from(byte) {
        c if c.is_ascii_alphanumeric() || kept.contains(c) => c.to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(byte).collect()
}

/// A sentence split at its backticks; the odd parts are code.
fn code_spans(text: &str) -> impl Iterator<Item = (bool, &str)> {
    // In a value such as O`Neil d`Arc, they are only letters.
    let opens_in_word = text
        .split('`')
        .step_by(2)
        .zip(text.matches('`').step_by(2))
        .any(|(before, _)| {
            before.ends_with(|c: char| c.is_alphanumeric() && !lines::is_chinese(c))
        });
    let pieces = if text.matches('`').count().is_multiple_of(2) && !opens_in_word {
        usize::MAX
    } else {
        1
    };
    text.splitn(pieces, '`')
        .enumerate()
        .map(|(at, part)| (at % 2 == 1, part))
}
