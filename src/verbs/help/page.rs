//! One page of the help.

use super::lists::{self, LISTS, List};
use crate::document::{Block, Document, Grid};
use crate::expr::functions::{FUNCTIONS, Function};
use crate::message::{Message, listed, msg};
use crate::verbs::plot::KINDS;
use crate::verbs::spec::{Kind, Param, Spec};
use crate::verbs::topics::TOPICS;

/// Anything that has a page.
#[derive(Clone, Copy)]
pub enum Page {
    List(&'static List),
    /// A verb, a method, a criterion or a part of the language.
    Spec(&'static Spec),
    Plot(&'static Spec),
    Function(&'static Function),
}

impl Page {
    /// Of pages that share a name, the first is the one that the name leads to.
    pub fn all() -> impl Iterator<Item = Page> {
        let specs = super::groups().flat_map(|group| group.specs).chain(TOPICS);
        LISTS
            .iter()
            .map(Page::List)
            .chain(specs.map(Page::Spec))
            .chain(KINDS.iter().map(Page::Plot))
            .chain(FUNCTIONS.iter().map(Page::Function))
    }

    pub fn spec(self) -> Option<&'static Spec> {
        match self {
            Page::Spec(spec) | Page::Plot(spec) => Some(spec),
            Page::List(_) | Page::Function(_) => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Page::List(list) => list.name,
            Page::Spec(spec) | Page::Plot(spec) => spec.name,
            Page::Function(function) => function.name,
        }
    }

    /// A name that tells `plot fit` from `fit`.
    pub fn full_name(self) -> String {
        match self {
            Page::Plot(spec) => format!("plot {}", spec.name),
            _ => self.name().to_string(),
        }
    }

    /// Its first line, whose attributes are the rest of its words.
    pub fn text(self) -> Message {
        match self {
            Page::List(list) => list.text.message(),
            Page::Spec(spec) | Page::Plot(spec) => spec.text.message(),
            Page::Function(function) => function.about.message(),
        }
    }

    /// Adds the whole page to a document.
    pub fn write(self, document: &mut Document) {
        match self {
            Page::List(list) => document.grid((list.grid)()),
            Page::Spec(spec) | Page::Plot(spec) => {
                document.heading(spec.name);
                add_spec(document, spec, Block::Paragraph);
                let subjects = match spec.name {
                    "select" => vec![lists::methods(), lists::criteria()],
                    "plot" => vec![lists::plots()],
                    _ => Vec::new(),
                };
                subjects.into_iter().for_each(|grid| document.grid(grid));
                for note in self.text().attributes("note") {
                    document.paragraph(note);
                }
                add_example(document, example(spec));
            }
            Page::Function(function) => {
                document.heading(function.usage());
                document.paragraph(self.text());
                add_example(document, function_example(function.example));
            }
        }
    }
}

/// A spec's usage, paragraphs and options. `paragraph` makes the block for a paragraph.
pub fn add_spec(document: &mut Document, spec: &Spec, paragraph: fn(String) -> Block) {
    let text = spec.text.message();
    let blocks = &mut document.blocks;
    blocks.push(Block::Verbatim(spec.usage.to_string()));
    blocks.push(paragraph(text.to_string()));
    let details = text.attributes("detail");
    blocks.extend(details.iter().map(String::from).map(paragraph));
    if !spec.options.is_empty() {
        document.grid(options(spec.options));
    }
}

fn options(params: &[Param]) -> Grid {
    let mut grid = lists::code_grid([
        msg!(help_header_option),
        msg!(help_header_default),
        msg!(help_header_meaning),
    ]);
    for param in params {
        let meaning = param.text.message();
        let default = listed(&meaning.attributes("default"));
        let meaning = match param.kind {
            Kind::Word(words) => msg!(help_meaning_with_choices, meaning, choices = listed(words)),
            _ => meaning,
        };
        grid.row([param.name.into(), default.into(), meaning.into()]);
    }
    grid
}

fn add_example(document: &mut Document, script: String) {
    document.paragraph(msg!(help_example));
    document.blocks.push(Block::Verbatim(script));
}

/// A spec's example. One that holds words is in the catalogues, to be translated.
pub fn example(spec: &Spec) -> String {
    let translated = spec.text.message().attributes("example").pop();
    translated.map_or_else(|| spec.example.to_string(), String::from)
}

/// A function's example as a whole script.
pub fn function_example(example: &str) -> String {
    match example.split(' ').next() {
        Some("load") => example.to_string(),
        Some("fit") => format!("load mtcars\n{example}"),
        _ => format!("load mtcars\nprint {example}"),
    }
}
