//! The page `docs/reference.md`, which is in English whatever the language.

use super::page::{add_spec, example};
use super::{Group, groups, lists};
use crate::document::{Block, Document};
use crate::message::Language;
use crate::verbs::spec::Spec;
use crate::verbs::topics::TOPICS;

const INTRODUCTION: &str =
    "# Reference\n\nThis page is made from the specs behind `help`, by `regfit --reference`.";

/// The whole reference page.
pub fn reference() -> Document {
    Language::English.during(|| {
        let mut document = Document::default();
        prose(&mut document, INTRODUCTION);
        add_section(&mut document, "The language", TOPICS);
        for Group { title, specs } in groups() {
            add_section(&mut document, &title.message().to_string(), specs);
        }
        for (title, grid) in [
            ("Plots", lists::plots()),
            ("Functions", lists::functions()),
            ("Bundled tables", lists::tables()),
        ] {
            prose(&mut document, format!("## {title}"));
            document.grid(grid);
        }
        document
    })
}

fn add_section<'a>(
    document: &mut Document,
    title: &str,
    specs: impl IntoIterator<Item = &'a Spec>,
) {
    prose(document, format!("## {title}"));
    for spec in specs {
        prose(document, format!("### {}", spec.name));
        add_spec(document, spec, as_markdown);
        prose(document, format!("```reg\n{}\n```", example(spec)));
    }
}

fn prose(document: &mut Document, markdown: impl Into<String>) {
    document.blocks.push(Block::Prose(markdown.into()));
}

/// Outside code spans, the specs' stars and dollar signs are plain text.
fn as_markdown(text: String) -> Block {
    let parts = text.split('`').enumerate().map(|(at, part)| {
        if at % 2 == 0 {
            part.replace('*', "\\*").replace('$', "\\$")
        } else {
            part.to_string()
        }
    });
    Block::Prose(parts.collect::<Vec<_>>().join("`"))
}
