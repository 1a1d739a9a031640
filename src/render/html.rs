//! One HTML file that needs no network and runs no script.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::chart::scene::Scene;
use super::math::Formula;
use super::{Report, chart, code_spans, escape_markup as escape, prose};
use crate::document::{Block, Equation, Grid};

#[derive(Default)]
struct Page {
    body: String,
    /// Each heading's level and text.
    contents: Vec<(usize, String)>,
    prose_level: usize,
    tables: usize,
    figures: usize,
}

pub fn render(report: &Report) -> String {
    let mut page = Page::default();
    report.blocks.iter().for_each(|block| page.add(block));
    let link = |(at, (level, text)): (usize, &(usize, String))| {
        format!(
            "<a class=\"level-{level}\" href=\"#section-{}\">{}</a>\n",
            at + 1,
            escape(text)
        )
    };
    let contents = if page.contents.len() > 2 {
        format!(
            "<nav aria-label=\"Contents\">\n{}</nav>\n",
            page.contents
                .iter()
                .enumerate()
                .map(link)
                .collect::<String>()
        )
    } else {
        String::new()
    };
    format!(
        "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{contents}<main>\n{body}</main>\n</body>\n</html>\n",
        title = escape(&report.title),
        style = include_str!("report.css"),
        body = page.body
    )
}

fn sentence(text: &str) -> String {
    code_spans(text)
        .map(|(is_code, part)| {
            if is_code {
                format!("<code>{}</code>", escape(part))
            } else {
                escape(part)
            }
        })
        .collect()
}

fn lines(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}

/// Each summand is its own element, so that the line can break between them.
fn equation(equation: &Equation) -> String {
    let summands = equation.signed().map(|(sign, term)| {
        let number = match term.size.split_once('e') {
            Some((digits, power)) => {
                format!("<mn>{digits}</mn><mo>×</mo><msup><mn>10</mn><mn>{}</mn></msup>", power.replace('-', "−"))
            }
            None => format!("<mn>{}</mn>", term.size),
        };
        format!(
            "\n<math><mo form=\"infix\" lspace=\"0\">{}</mo>{number}<mspace width=\"0.2em\"/><mtext>{}</mtext></math>",
            sign.replace('-', "−"),
            escape(&term.name)
        )
    });
    format!(
        "<p class=\"equation\"><math><mtext>{}</mtext><mo form=\"infix\" rspace=\"0\">=</mo></math>{}</p>",
        escape(&equation.response),
        summands.collect::<String>()
    )
}

impl Page {
    fn heading_id(&mut self, level: usize, text: String) -> String {
        self.contents.push((level, text));
        format!("section-{}", self.contents.len())
    }

    fn add(&mut self, block: &Block) {
        let html = match block {
            Block::Heading(text) => {
                let level = prose::result_level(self.prose_level);
                format!(
                    "<h{level} id=\"{}\">{}</h{level}>",
                    self.heading_id(level, text.clone()),
                    escape(text)
                )
            }
            Block::Prose(markdown) => self.prose(markdown),
            Block::Source(code) => {
                format!(
                    "<details><summary>Source</summary><pre><code>{}</code></pre></details>",
                    lines(code)
                )
            }
            Block::Paragraph(text) => format!("<p>{}</p>", sentence(text)),
            Block::Note(text) => format!("<p class=\"note\">{}</p>", sentence(text)),
            Block::Verbatim(text) => format!("<pre>{}</pre>", lines(text)),
            Block::Error(text) => format!("<pre class=\"error\">{}</pre>", lines(text)),
            Block::Equation(own) => equation(own),
            Block::Grid(grid) => self.grid(grid),
            Block::Chart(own) => {
                self.figures += 1;
                format!(
                    "<figure>{}<figcaption><b>Figure {}.</b> {}</figcaption></figure>",
                    chart::svg(&Scene::new(own, false)),
                    self.figures,
                    escape(&own.title)
                )
            }
        };
        self.body += &html;
        self.body.push('\n');
    }

    fn prose(&mut self, markdown: &str) -> String {
        let (events, mut html): (Vec<Event>, _) =
            (prose::events(markdown).collect(), String::new());
        let converted = events
            .iter()
            .enumerate()
            .map(|(at, event)| match event.clone() {
                _ if let Some(formula) = Formula::of(event) => formula.mathml().map_or_else(
                    || Event::Code(formula.source().into()),
                    |math| Event::InlineHtml(math.into()),
                ),
                Event::Start(Tag::Heading { level, .. }) => {
                    let inside = events[at..]
                        .iter()
                        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))))
                        .cloned();
                    self.prose_level = (level as usize).max(2);
                    let id = self.heading_id(self.prose_level, prose::plain(inside));
                    Event::Start(Tag::Heading {
                        level: level.max(HeadingLevel::H2),
                        id: Some(id.into()),
                        classes: Vec::new(),
                        attrs: Vec::new(),
                    })
                }
                Event::End(TagEnd::Heading(level)) => {
                    Event::End(TagEnd::Heading(level.max(HeadingLevel::H2)))
                }
                other => other,
            });
        pulldown_cmark::html::push_html(&mut html, converted);
        html
    }

    fn grid(&mut self, grid: &Grid) -> String {
        self.tables += 1;
        let wide = if grid.header.len() > 9 { " wide" } else { "" };
        let columns: Vec<(&str, Vec<usize>)> = (0..grid.header.len())
            .map(|at| {
                (
                    if grid.is_numeric(at) {
                        " class=\"number\""
                    } else {
                        ""
                    },
                    grid.paddings(at),
                )
            })
            .collect();
        let header: String = grid
            .header
            .iter()
            .zip(&columns)
            .map(|(name, (class, _))| format!("<th{class}>{}</th>", escape(name)))
            .collect();
        let row = |(at, cells): (usize, &Vec<crate::document::Cell>)| {
            let class = [(grid.marked, "marked"), (grid.footer_from, "footer")]
                .into_iter()
                .find(|(row, _)| *row == Some(at));
            let cells = cells.iter().zip(&columns).map(|(cell, (class, paddings))| {
                let (text, padding) = (
                    if cell.number.is_some() {
                        escape(&cell.text).replace('-', "−")
                    } else {
                        escape(&cell.text)
                    },
                    paddings[at],
                );
                let room = if padding > 0 {
                    format!(" style=\"padding-right:calc(var(--pad) + {padding}ch)\"")
                } else {
                    String::new()
                };
                format!("<td{class}{room}>{text}</td>")
            });
            format!(
                "<tr{}>{}</tr>\n",
                class
                    .map(|(_, class)| format!(" class=\"{class}\""))
                    .unwrap_or_default(),
                cells.collect::<String>()
            )
        };
        format!(
            "<figure><figcaption><b>Table {}.</b> {}</figcaption><div class=\"table{wide}\"><table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{}</tbody></table></div></figure>",
            self.tables,
            escape(&grid.caption),
            grid.rows.iter().enumerate().map(row).collect::<String>()
        )
    }
}
