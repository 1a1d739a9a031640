//! The author's mathematics: parsed once into a tree, with a writer for each format.
//!
//! Writers see only the tree, so no command or markup of the author's reaches a file. A formula
//! that has no tree, or that a format can't set, is shown as its source.

mod alphabet;
mod latex;
mod mathml;
pub mod omml;
mod parse;
mod plain;
mod source;
pub mod symbols;
mod tree;

use tree::Node;

/// What stands between dollar signs in prose.
pub struct Formula<'a> {
    source: &'a str,
    is_display: bool,
    tree: Option<Node>,
}

impl<'a> Formula<'a> {
    /// The formula that an event holds, if it is one.
    pub fn of(event: &'a pulldown_cmark::Event) -> Option<Self> {
        let (source, is_display) = match event {
            pulldown_cmark::Event::InlineMath(source) => (source, false),
            pulldown_cmark::Event::DisplayMath(source) => (source, true),
            _ => return None,
        };
        Some(Self {
            source,
            is_display,
            tree: parse::formula(source),
        })
    }

    /// The formula as it was typed, with its dollar signs, on one line.
    pub fn source(&self) -> String {
        self.between_dollars(&crate::document::printable(self.source))
    }

    /// A `math` element.
    pub fn mathml(&self) -> Option<String> {
        let display = if self.is_display { "block" } else { "inline" };
        Some(format!(
            "<math display=\"{display}\">{}</math>",
            mathml::write(self.tree.as_ref()?)
        ))
    }

    /// An `m:oMath` element, for Word.
    pub fn omml(&self) -> Option<String> {
        self.tree.as_ref().map(omml::formula)
    }

    /// LaTeX for mathematics mode. `escape` writes text for text mode.
    pub fn latex(&self, escape: fn(&str) -> String) -> Option<String> {
        Some(latex::Writer { escape }.write(self.tree.as_ref()?))
    }

    /// A line of Unicode.
    pub fn plain(&self) -> Option<String> {
        plain::write(self.tree.as_ref()?)
    }

    /// The source, for a Markdown viewer to set. A viewer that knows no mathematics finds no tag or
    /// link in it.
    pub fn markdown(&self) -> Option<String> {
        self.tree.as_ref().filter(|_| !self.source.contains('`'))?;
        let inert = source::with_literal_percents(self.source)
            .replace('<', "< ")
            .replace("](", "] (");
        let line =
            crate::document::printable(&inert.split_whitespace().collect::<Vec<_>>().join(" "));
        // After a final `\ `, the closing dollar sign would be escaped.
        Some(self.between_dollars(&if line.ends_with('\\') {
            line + " {}"
        } else {
            line
        }))
    }

    fn between_dollars(&self, text: &str) -> String {
        let dollars = if self.is_display { "$$" } else { "$" };
        format!("{dollars}{text}{dollars}")
    }
}
