//! The author's Markdown as Word's paragraphs.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::table;
use super::text::{Look, code, display, heading, paragraph};
use crate::document::{Cell, Grid};
use crate::render::math::Formula;
use crate::render::outline::Outline;
use crate::render::prose::{events, plain};

/// In twentieths of a point, for each list or quotation that is open.
const INDENT: usize = 420;

#[derive(Default)]
struct Writer {
    out: String,
    /// The runs of the open paragraph or cell.
    runs: String,
    heading: Option<&'static str>,
    /// Whether the open paragraph goes on after an equation or a line break.
    is_continued: bool,
    /// The mark of a list's item, until its first paragraph is written.
    marker: Option<String>,
    bold_depth: usize,
    italic_depth: usize,
    quotations: usize,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
}

pub fn write(markdown: &str, outline: &mut Outline) -> String {
    let mut writer = Writer::default();
    let mut events = events(markdown);
    while let Some(event) = events.next() {
        let mut until = |end| {
            Vec::from_iter(
                events
                    .by_ref()
                    .take_while(|event| *event != Event::End(end)),
            )
        };
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                writer.end_paragraph();
                writer.heading = Some(heading(outline.prose_heading(level)));
            }
            Event::Start(Tag::CodeBlock(_)) => {
                writer.add_block(&code(&plain(until(TagEnd::CodeBlock))))
            }
            Event::Start(Tag::Table(_)) => writer.add_block(&table(&until(TagEnd::Table))),
            other => writer.add(&other),
        }
    }
    writer.end_paragraph();
    writer.out
}

fn table(events: &[Event]) -> String {
    let is_row_end =
        |event: &Event| matches!(event, Event::End(TagEnd::TableHead | TagEnd::TableRow));
    let mut texts: Vec<Vec<String>> = Vec::new();
    let mut contents: Vec<Vec<String>> = Vec::new();
    for row in events.split(is_row_end).filter(|row| !row.is_empty()) {
        let cells = row.split(|event| *event == Event::End(TagEnd::TableCell));
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let runs = |cell: &&[Event]| {
            let mut writer = Writer::default();
            cell.iter().for_each(|event| writer.add_inline(event));
            writer.runs
        };
        texts.push(
            cells
                .iter()
                .map(|cell| plain(cell.iter().cloned()))
                .collect(),
        );
        contents.push(cells.iter().map(runs).collect());
    }
    let mut grid = Grid::new("", texts.first().into_iter().flatten());
    texts
        .iter()
        .skip(1)
        .for_each(|row| grid.row(row.iter().map(Cell::from)));
    table::of_prose(&grid, &contents)
}

impl Writer {
    fn end_paragraph(&mut self) {
        if !self.runs.is_empty() || self.marker.is_some() {
            let marker = self.marker.take().unwrap_or_default();
            let left = INDENT * (self.lists.len() + self.quotations);
            let indent = if !marker.is_empty() {
                format!(r#"<w:ind w:left="{left}" w:hanging="280"/>"#)
            } else if left > 0 {
                format!(r#"<w:ind w:left="{left}"/>"#)
            } else {
                String::new()
            };
            let is_flush = left > 0 || self.is_continued;
            let style = self
                .heading
                .unwrap_or(if is_flush { "FlushText" } else { "BodyText" });
            let runs = Look::PLAIN.run(&marker) + &std::mem::take(&mut self.runs);
            self.out += &paragraph(style, &indent, &runs);
        }
        self.heading = None;
        self.is_continued = false;
    }

    fn add_block(&mut self, block: &str) {
        self.end_paragraph();
        self.out += block;
    }

    fn add(&mut self, event: &Event) {
        match event {
            Event::DisplayMath(_)
                if self.heading.is_none()
                    && let Some(math) = Formula::of(event).and_then(|formula| formula.omml()) =>
            {
                self.add_block(&display(&math));
                self.is_continued = true;
            }
            Event::HardBreak => {
                self.end_paragraph();
                self.is_continued = true;
            }
            Event::Start(Tag::Paragraph) if self.runs.is_empty() => {}
            Event::Start(Tag::Paragraph)
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => {
                self.end_paragraph()
            }
            Event::Start(Tag::List(first)) => {
                self.end_paragraph();
                self.lists.push(*first);
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => {
                let number = self.lists.last_mut().and_then(Option::as_mut);
                self.marker = Some(number.map_or("• ".to_string(), |next| {
                    format!("{}. ", std::mem::replace(next, *next + 1))
                }));
            }
            Event::Start(Tag::BlockQuote(_)) => self.quotations += 1,
            Event::End(TagEnd::BlockQuote(_)) => self.quotations -= 1,
            other => self.add_inline(other),
        }
    }

    fn add_inline(&mut self, event: &Event) {
        let look = Look {
            is_bold: self.bold_depth > 0,
            is_italic: self.italic_depth > 0,
            ..Look::PLAIN
        };
        let as_code = Look {
            is_code: true,
            ..look
        };
        match event {
            _ if let Some(formula) = Formula::of(event) => {
                self.runs += &formula
                    .omml()
                    .unwrap_or_else(|| as_code.run(&formula.source()));
            }
            Event::Text(text) if self.runs.is_empty() => self.runs += &look.run(text.trim_start()),
            Event::Text(text) => self.runs += &look.run(text),
            Event::SoftBreak if !self.runs.is_empty() => self.runs += &look.run(" "),
            Event::Code(text) => self.runs += &as_code.run(text),
            Event::Start(Tag::Strong) => self.bold_depth += 1,
            Event::End(TagEnd::Strong) => self.bold_depth -= 1,
            Event::Start(Tag::Emphasis) => self.italic_depth += 1,
            Event::End(TagEnd::Emphasis) => self.italic_depth -= 1,
            _ => {}
        }
    }
}
