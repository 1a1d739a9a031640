//! The tour, the help pages and the reference, all from the specs.

mod lists;
mod page;
mod reference;
mod search;

pub use page::{example, function_example};
pub use reference::reference;

use self::lists::LISTS;
use self::page::Page;
use super::methods::METHODS;
use super::spec::Spec;
use super::topics::TOPICS;
use super::{CRITERIA, GROUPS, TESTS};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Block, Document, Grid};
use crate::message::{Key, key, msg};

/// Specs that the tour and the reference show together.
struct Group {
    title: Key,
    specs: Vec<&'static Spec>,
}

impl Group {
    fn new(title: Key, specs: impl IntoIterator<Item = &'static Spec>) -> Group {
        Group {
            title,
            specs: specs.into_iter().collect(),
        }
    }
}

/// The verbs by what they do, then the methods, the criteria and the named tests.
fn groups() -> impl Iterator<Item = Group> {
    GROUPS
        .iter()
        .map(|(title, verbs)| Group::new(*title, verbs.iter().map(|verb| &verb.spec)))
        .chain([
            Group::new(key!(help_group_methods), METHODS),
            Group::new(key!(help_group_criteria), CRITERIA),
            Group::new(key!(help_group_tests), TESTS),
        ])
}

/// Every spec, for the tests that run their examples.
pub fn specs() -> impl Iterator<Item = &'static Spec> {
    Page::all().filter_map(Page::spec)
}

/// The name of every page, for completion.
pub fn topic_names() -> Vec<&'static str> {
    Page::all().map(Page::name).collect()
}

/// What `help` alone shows.
pub fn tour() -> Document {
    let mut grid = Grid::new("", [msg!(tour_topics), msg!(tour_how_to_ask)]);
    for group in groups().chain([Group::new(key!(help_group_language), TOPICS)]) {
        let names = Vec::from_iter(group.specs.iter().map(|spec| spec.name));
        grid.row([group.title.message().into(), names.join(" ").into()]);
    }
    let lists = Vec::from_iter(LISTS.iter().map(|list| list.name));
    grid.row([msg!(help_group_lists).into(), lists.join(" ").into()]);

    let mut document = Document::default();
    document.heading(msg!(tour_heading));
    let first_steps = Block::Verbatim(msg!(tour_first_steps).into());
    document.blocks.push(first_steps);
    document.grid(grid);
    document.paragraph(msg!(tour_search));
    document
}

/// The page that a name or a keyword leads to, or a list if it leads to several.
pub fn page(topic: &str) -> Result<Document> {
    let found = search::find(topic);
    let mut document = Document::default();
    match found.pages[..] {
        [] => return Err(unknown(topic)),
        [page] => page.write(&mut document),
        _ => {
            document.heading(msg!(help_pages_about, topic));
            document.grid(signposts(&found.pages));
        }
    }
    if !found.related.is_empty() {
        document.paragraph(msg!(help_see_also));
        document.grid(signposts(&found.related));
    }
    Ok(document)
}

/// What to type for each of these pages.
fn signposts(pages: &[Page]) -> Grid {
    let mut grid = lists::code_grid([msg!(help_header_ask), msg!(help_header_summary)]);
    for page in pages {
        let command = match page.full_name() {
            name if name.contains(' ') => format!("`help \"{name}\"`"),
            name => format!("`help {name}`"),
        };
        grid.row([command.into(), page.text().into()]);
    }
    grid
}

fn unknown(topic: &str) -> Diagnostic {
    let names = topic_names().into_iter().map(String::from);
    let known = names.chain(Page::all().flat_map(search::keywords));
    let mut error = Diagnostic::unknown(msg!(noun_help_on), topic, known);
    if !error.has_guess() {
        error.hints.clear();
    }
    error.hint(msg!(help_lists_topics))
}
