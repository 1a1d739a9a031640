//! The author's Markdown, written again from its events, so that it holds only what the other
//! formats show.

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Tag, TagEnd, TextMergeStream};

use super::{backticks, escape, fenced};
use crate::document::printable;
use crate::render::math::Formula;
use crate::render::prose;

#[derive(Default)]
struct Writer {
    out: String,
    /// What each open quotation and list item puts at the start of a line.
    margins: Vec<String>,
    /// Line breaks owed before whatever comes next.
    breaks: usize,
    /// Whether nothing has been written since the innermost quotation or item began.
    is_fresh: bool,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    /// What ends each open link.
    link_ends: Vec<String>,
    /// The columns of the open table.
    columns: Vec<Alignment>,
    /// The language of the open code block, and its text.
    code_block: Option<(String, String)>,
    /// The stars that were just written, if any were.
    stars: Option<Stars>,
}

#[derive(Clone, Copy)]
enum Stars {
    Opening,
    Closing,
}

pub fn rewrite(markdown: &str) -> String {
    let mut writer = Writer {
        is_fresh: true,
        ..Writer::default()
    };
    TextMergeStream::new(prose::events(markdown)).for_each(|event| writer.add(event));
    writer.out
}

impl Writer {
    fn write(&mut self, text: &str) {
        for remaining in (0..std::mem::take(&mut self.breaks)).rev() {
            let margin = self.margins.concat();
            self.stars = None;
            self.out.push('\n');
            self.out += if remaining > 0 {
                margin.trim_end()
            } else {
                &margin
            };
        }
        self.part_stars_from_letter(text);
        self.out += text;
        self.is_fresh = false;
    }

    /// Viewers see no emphasis in stars with a mark inside and a letter outside, as in
    /// `**摘要：**本文`, unless something parts them from the letter. A space of no width does.
    fn part_stars_from_letter(&mut self, next: &str) {
        const NO_WIDTH: &str = "&#8203;";
        let Some(stars) = self.stars.take() else {
            return;
        };
        let before = self.out.trim_end_matches('*');
        let follows_letter = before.ends_with(char::is_alphanumeric);
        let precedes_letter = next.starts_with(char::is_alphanumeric);
        match stars {
            Stars::Opening if follows_letter && !precedes_letter => {
                self.out.insert_str(before.len(), NO_WIDTH)
            }
            Stars::Closing if !follows_letter && precedes_letter => self.out += NO_WIDTH,
            _ => {}
        }
    }

    fn emphasis(&mut self, marks: &str, stars: Stars) {
        self.stars = None;
        self.write(marks);
        self.stars = Some(stars);
    }

    fn owe(&mut self, breaks: usize) {
        if !self.is_fresh {
            self.breaks = self.breaks.max(breaks);
        }
    }

    fn open(&mut self, marker: &str, margin: String) {
        self.write(marker);
        self.margins.push(margin);
        self.is_fresh = true;
    }

    fn close(&mut self, breaks: usize) {
        self.margins.pop();
        self.is_fresh = false;
        self.owe(breaks);
    }

    /// Code or mathematics, whose marks must not join those of the span before.
    fn span(&mut self, text: &str) {
        if self.breaks == 0 && self.out.ends_with(['`', '$']) {
            self.write(" ");
        }
        self.write(&if self.columns.is_empty() {
            text.to_string()
        } else {
            text.replace('|', "\\|")
        });
    }

    fn code(&mut self, code: &str) {
        let fence = backticks(code, 1);
        let padding = if code.starts_with(['`', ' ']) || code.ends_with(['`', ' ']) {
            " "
        } else {
            ""
        };
        self.span(&format!(
            "{fence}{padding}{}{padding}{fence}",
            printable(code)
        ));
    }

    fn add(&mut self, event: Event) {
        if let Some(formula) = Formula::of(&event) {
            return match formula.markdown() {
                Some(math) => self.span(&math),
                None => self.code(&formula.source()),
            };
        }
        match event {
            Event::Text(text) if let Some((_, code)) = &mut self.code_block => *code += &text,
            // Spaces that start a line would change the kind of block.
            Event::Text(text) if self.breaks > 0 || self.is_fresh => {
                self.write(&escape(printable(&text).trim_start()))
            }
            Event::Text(text) => self.write(&escape(&text)),
            Event::Code(code) => self.code(&code),
            Event::SoftBreak => self.owe(1),
            Event::HardBreak => {
                self.write("\\");
                self.owe(1);
            }
            Event::Rule => {
                self.owe(1);
                self.write("___");
                self.owe(2);
            }
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Paragraph => self.owe(2),
            Tag::Heading { level, .. } => {
                self.owe(1);
                self.write(&format!("{} ", "#".repeat(level as usize)));
            }
            Tag::BlockQuote(_) => {
                self.owe(1);
                self.open("> ", "> ".to_string());
            }
            Tag::CodeBlock(kind) => {
                let language = match kind {
                    CodeBlockKind::Fenced(info) => info
                        .chars()
                        .take_while(char::is_ascii_alphanumeric)
                        .collect(),
                    CodeBlockKind::Indented => String::new(),
                };
                self.code_block = Some((language, String::new()));
            }
            Tag::List(first) => {
                // Only a list that starts at 1 may interrupt a paragraph.
                self.owe(if first.is_some_and(|first| first != 1) {
                    2
                } else {
                    1
                });
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self.lists.last_mut().and_then(Option::as_mut);
                let marker = number.map_or("- ".to_string(), |next| {
                    format!("{}. ", std::mem::replace(next, *next + 1))
                });
                self.open(&marker, " ".repeat(marker.len()));
            }
            Tag::Table(columns) => {
                self.owe(2);
                self.columns = columns;
            }
            Tag::TableCell => self.write("| "),
            Tag::Emphasis => self.emphasis("*", Stars::Opening),
            Tag::Strong => self.emphasis("**", Stars::Opening),
            Tag::Link {
                dest_url, title, ..
            } => {
                // The mark would make the link an image.
                if self.out.ends_with('!') {
                    self.out.insert(self.out.len() - 1, '\\');
                }
                self.write("[");
                let title = escape(&title).replace('"', "\\\"");
                self.link_ends.push(if title.is_empty() {
                    format!("]({dest_url})")
                } else {
                    format!("]({dest_url} \"{title}\")")
                });
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph | TagEnd::Heading(_) => self.owe(2),
            TagEnd::BlockQuote(_) => self.close(2),
            TagEnd::Item => self.close(1),
            TagEnd::CodeBlock => {
                let (language, code) = self.code_block.take().unwrap_or_default();
                for line in fenced(&language, &code).lines() {
                    self.owe(1);
                    self.write(line);
                }
                self.owe(2);
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.owe(if self.lists.is_empty() { 2 } else { 1 });
            }
            TagEnd::TableCell => self.write(" "),
            TagEnd::TableHead => {
                let rule = |alignment: &Alignment| match alignment {
                    Alignment::None => "| --- ",
                    Alignment::Left => "| :-- ",
                    Alignment::Center => "| :-: ",
                    Alignment::Right => "| --: ",
                };
                self.end(TagEnd::TableRow);
                self.write(&self.columns.iter().map(rule).collect::<String>());
                self.end(TagEnd::TableRow);
            }
            TagEnd::TableRow => {
                self.write("|");
                self.owe(1);
            }
            TagEnd::Table => {
                self.columns.clear();
                self.owe(2);
            }
            TagEnd::Emphasis => self.emphasis("*", Stars::Closing),
            TagEnd::Strong => self.emphasis("**", Stars::Closing),
            TagEnd::Link => {
                let end = self.link_ends.pop().unwrap_or_default();
                self.write(&end);
            }
            _ => {}
        }
    }
}
