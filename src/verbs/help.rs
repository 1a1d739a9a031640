//! The tour, the help pages and the reference, all from the specs.

use super::methods::METHODS;
use super::plot::KINDS;
use super::spec::{Kind, Spec};
use super::topics::TOPICS;
use super::{CRITERIA, GROUPS};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Block, Cell, Document, Grid};
use crate::expr::functions::FUNCTIONS;
use crate::message::{listed, msg};
use crate::table::bundled::TABLES;

const LISTS: [&str; 6] = [
    "verbs",
    "methods",
    "criteria",
    "plots",
    "functions",
    "tables",
];
const FIRST_STEPS: &str = "load cement                   # or: load \"my.csv\"
fit y ~ .                     # least squares on every other column
select stepwise by AIC        # or subsets, lasso, scad, …
bootstrap                     # how far to trust that choice
predict x1=7, x2=50, x4=20";

/// Every spec, for completion and for the test that runs their examples.
pub fn specs() -> impl Iterator<Item = &'static Spec> {
    super::all()
        .map(|verb| &verb.spec)
        .chain(METHODS)
        .chain(CRITERIA)
        .chain(TOPICS)
        .chain(KINDS)
}

pub fn topic_names() -> Vec<&'static str> {
    specs()
        .map(|spec| spec.name)
        .chain(LISTS)
        .chain(FUNCTIONS.iter().map(|function| function.name))
        .collect()
}

pub fn tour() -> Document {
    let mut document = Document::default();
    document.heading("regfit fits, chooses and judges linear models");
    document
        .blocks
        .push(Block::Verbatim(FIRST_STEPS.to_string()));
    let mut grid = Grid::new("", ["Topics", "Ask for one with: help NAME"]);
    let mut add = |group: &str, names: Vec<&str>| grid.row([group.into(), names.join(" ").into()]);
    GROUPS
        .iter()
        .for_each(|(group, verbs)| add(group, verbs.iter().map(|verb| verb.spec.name).collect()));
    [
        ("Methods", METHODS),
        ("Criteria", CRITERIA),
        ("Language", TOPICS),
    ]
    .into_iter()
    .for_each(|(group, specs)| add(group, specs.iter().map(|spec| spec.name).collect()));
    add("Lists", LISTS.to_vec());
    document.grid(grid);
    document
}

fn summaries<'a>(noun: &str, specs: impl IntoIterator<Item = &'a Spec>) -> Grid {
    let mut grid = Grid {
        has_code: true,
        ..Grid::new("", [noun, "What it is"])
    };
    specs
        .into_iter()
        .for_each(|spec| grid.row([spec.name.into(), spec.text.message().into()]));
    grid
}

fn list(name: &str) -> Option<Grid> {
    let table = |header: &[&str], rows: Vec<Vec<String>>| Grid {
        rows: rows
            .iter()
            .map(|row| row.iter().map(Cell::from).collect())
            .collect(),
        has_code: true,
        ..Grid::new("", header)
    };
    Some(match name {
        "verbs" => summaries("Verb", super::all().map(|verb| &verb.spec)),
        "methods" => summaries("Method", METHODS),
        "criteria" => summaries("Criterion", CRITERIA),
        "plots" => summaries("Plot", KINDS),
        "functions" => table(
            &["Function", "What it gives"],
            FUNCTIONS
                .iter()
                .map(|function| vec![function.usage(), function.about.message().into()])
                .collect(),
        ),
        "tables" => table(
            &["Table", "What it holds", "Source"],
            TABLES
                .iter()
                .map(|table| {
                    [table.name, table.about, table.source]
                        .map(String::from)
                        .into()
                })
                .collect(),
        ),
        _ => return None,
    })
}

/// All of a spec's page but its heading. `text` makes the block for a paragraph.
fn add_spec(document: &mut Document, spec: &Spec, text: fn(String) -> Block) {
    document
        .blocks
        .push(Block::Verbatim(spec.usage.to_string()));
    document.blocks.extend(
        std::iter::once(spec.text.message())
            .chain(spec.text.message().attributes("detail"))
            .map(|paragraph| text(paragraph.to_string())),
    );
    if !spec.options.is_empty() {
        let mut grid = Grid {
            has_code: true,
            ..Grid::new("", ["Option", "Default", "Meaning"])
        };
        for param in spec.options {
            let choices = if let Kind::Word(words) = param.kind {
                format!(" One of {}.", words.join(", "))
            } else {
                String::new()
            };
            grid.row([
                param.name.into(),
                listed(&param.text.message().attributes("default")).into(),
                format!("{}{choices}", param.text.message()).into(),
            ]);
        }
        document.grid(grid);
    }
}

pub fn page(topic: &str) -> Result<Document> {
    let (mut document, lower) = (Document::default(), topic.to_lowercase());
    let example = |document: &mut Document, script: &str| {
        document.paragraph("Example:");
        document.blocks.push(Block::Verbatim(script.to_string()));
    };
    if let Some(grid) = list(&lower) {
        document.grid(grid);
    } else if let Some(spec) = specs().find(|spec| spec.name.eq_ignore_ascii_case(topic)) {
        document.heading(spec.name);
        add_spec(&mut document, spec, Block::Paragraph);
        let related: &[&str] = match spec.name {
            "select" => &["methods", "criteria"],
            "plot" => &["plots"],
            _ => &[],
        };
        related
            .iter()
            .filter_map(|name| list(name))
            .for_each(|grid| document.grid(grid));
        example(&mut document, spec.example);
    } else if let Some(function) = FUNCTIONS
        .iter()
        .find(|function| function.name.eq_ignore_ascii_case(topic))
    {
        document.heading(function.usage());
        document.paragraph(function.about.message());
        example(&mut document, &function_example(function.example));
    } else {
        let mut error = Diagnostic::unknown(msg!(noun_help_on), topic, topic_names());
        if !error.has_guess() {
            error.hints.clear();
        }
        return Err(error.hint(msg!(help_lists_topics)));
    }
    Ok(document)
}

/// A function's example as a whole script.
pub fn function_example(example: &str) -> String {
    match example.split(' ').next() {
        Some("load") => example.to_string(),
        Some("fit") => format!("load mtcars\n{example}"),
        _ => format!("load mtcars\nprint {example}"),
    }
}

/// The whole reference page.
pub fn reference() -> Document {
    let mut document = Document::default();
    let prose = |document: &mut Document, text: String| document.blocks.push(Block::Prose(text));
    // Outside code spans, the specs' stars and brackets are plain text.
    let as_markdown = |text: String| {
        let parts = text.split('`').enumerate().map(|(at, part)| {
            if at % 2 == 0 {
                part.replace('*', "\\*").replace('$', "\\$")
            } else {
                part.to_string()
            }
        });
        Block::Prose(parts.collect::<Vec<_>>().join("`"))
    };
    prose(
        &mut document,
        "# Reference\n\nThis page is made from the specs behind `help`, by `regfit --reference`."
            .to_string(),
    );
    let verbs = GROUPS.iter().map(|(group, verbs)| {
        (
            *group,
            verbs.iter().map(|verb| &verb.spec).collect::<Vec<_>>(),
        )
    });
    let others = [("Methods", METHODS), ("Criteria", CRITERIA)]
        .map(|(group, specs)| (group, specs.iter().collect()));
    for (group, specs) in std::iter::once(("The language", TOPICS.iter().collect()))
        .chain(verbs)
        .chain(others)
    {
        prose(&mut document, format!("## {group}"));
        for spec in specs {
            prose(&mut document, format!("### {}", spec.name));
            add_spec(&mut document, spec, as_markdown);
            prose(&mut document, format!("```reg\n{}\n```", spec.example));
        }
    }
    for (title, name) in [
        ("Plots", "plots"),
        ("Functions", "functions"),
        ("Bundled tables", "tables"),
    ] {
        prose(&mut document, format!("## {title}"));
        document.blocks.extend(list(name).map(Block::Grid));
    }
    document
}
