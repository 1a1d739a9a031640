//! One HTML file that needs no network and runs no script.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::cells::{Layout, Side, is_continuation};
use super::chart::scene::Scene;
use super::math::Formula;
use super::outline::Outline;
use super::{Report, chart, code_spans, escape_markup as escape, prose};
use crate::document::{Block, Cell, Equation, Grid};
use crate::message::{Language, msg};

struct Page {
    body: String,
    /// Each heading's level and text.
    contents: Vec<(usize, String)>,
    outline: Outline,
}

pub fn render(report: &Report) -> String {
    let mut page = Page {
        body: String::new(),
        contents: Vec::new(),
        outline: Outline::new(report.is_paper),
    };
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
            "<nav aria-label=\"{}\">\n{}</nav>\n",
            msg!(report_contents),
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
        include_str!("report.html"),
        language = match report.language {
            Language::English => "en",
            Language::Chinese => "zh-CN",
        },
        class = if report.is_paper { "paper" } else { "log" },
        contents = contents,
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
                let power = power.replace('-', "−");
                format!("<mn>{digits}</mn><mo>×</mo><msup><mn>10</mn><mn>{power}</mn></msup>")
            }
            None => format!("<mn>{}</mn>", term.size),
        };
        format!(
            "\n<math><mo form=\"infix\" lspace=\"0\">{}</mo>{number}\
             <mspace width=\"0.2em\"/><mtext>{}</mtext></math>",
            sign.replace('-', "−"),
            escape(&term.name)
        )
    });
    format!(
        "<p class=\"equation\"><math><mtext>{}</mtext>\
         <mo form=\"infix\" rspace=\"0\">=</mo></math>{}</p>",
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
            Block::Heading(text) => match self.outline.result_level() {
                Some(level) => {
                    let id = self.heading_id(level, text.clone());
                    format!("<h{level} id=\"{id}\">{}</h{level}>", escape(text))
                }
                None => format!("<p class=\"result\">{}</p>", escape(text)),
            },
            Block::Prose(markdown) => self.prose(markdown),
            Block::Source(code) => {
                format!(
                    "<details><summary>{}</summary><pre><code>{}</code></pre></details>",
                    msg!(report_source),
                    lines(code)
                )
            }
            Block::Paragraph(text) => format!("<p>{}</p>", sentence(text)),
            Block::Note(text) => format!("<p class=\"note\">{}</p>", sentence(text)),
            Block::Verbatim(text) => format!("<pre>{}</pre>", lines(text)),
            Block::Error(text) => format!("<pre class=\"error\">{}</pre>", lines(text)),
            Block::Equation(fitted) => equation(fitted),
            Block::Grid(grid) => table(grid, &self.outline.next_table()),
            Block::Chart(plot) => format!(
                "<figure>{}{}</figure>",
                chart::svg(&Scene::new(plot, false)),
                caption(&self.outline.next_figure(), &plot.title)
            ),
        };
        self.body += &html;
        self.body.push('\n');
    }

    fn prose(&mut self, markdown: &str) -> String {
        let events: Vec<Event> = prose::events(markdown).collect();
        let mut html = String::new();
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
                    let depth = self.outline.prose_heading(level);
                    let id = self.heading_id(depth, prose::plain(inside));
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
        with_marks_tied(&html)
    }
}

/// Browsers break a line after a formula, even before a Chinese comma.
fn with_marks_tied(html: &str) -> String {
    const START: &str = "<math display=\"inline\">";
    let mut pieces = html.split(START);
    let mut out = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (math, after) = piece.split_once("</math>").unwrap_or((piece, ""));
        let rest = after.trim_start_matches(['，', '。', '、', '；', '：', '）']);
        out += &match &after[..after.len() - rest.len()] {
            "" => format!("{START}{piece}"),
            marks => format!("<span class=\"tied\">{START}{math}</math>{marks}</span>{rest}"),
        };
    }
    out
}

fn caption(label: &str, text: &str) -> String {
    format!("<figcaption><b>{label}</b> {}</figcaption>", escape(text))
}

fn column_class(layout: &Layout) -> &'static str {
    match layout.side {
        Side::Left => "",
        Side::Centre => " class=\"centred\"",
        Side::Right => " class=\"number\"",
    }
}

fn table_row(grid: &Grid, layouts: &[Layout], at: usize) -> String {
    let cell = |(cell, layout): (&Cell, &Layout)| {
        let set = layout.typeset(cell);
        let room = match layout.paddings[at] {
            0 => String::new(),
            digits => format!(" style=\"padding-right:calc(var(--pad) + {digits}ch)\""),
        };
        let stars = match set.stars {
            "" => String::new(),
            stars => format!("<sup>{stars}</sup>"),
        };
        format!(
            "<td{}{room}>{}{stars}</td>",
            column_class(layout),
            escape(&set.text)
        )
    };
    let class = if grid.marked == Some(at) {
        " class=\"marked\""
    } else if grid.footer_from == Some(at) {
        " class=\"footer\""
    } else if is_continuation(grid, at) {
        " class=\"continuation\""
    } else {
        ""
    };
    let cells: String = grid.rows[at].iter().zip(layouts).map(cell).collect();
    format!("<tr{class}>{cells}</tr>\n")
}

fn table(grid: &Grid, label: &str) -> String {
    let layouts = Layout::of(grid);
    let heading = |(name, layout): (&String, &Layout)| {
        format!("<th{}>{}</th>", column_class(layout), escape(name))
    };
    let header: String = grid.header.iter().zip(&layouts).map(heading).collect();
    let rows: String = (0..grid.rows.len())
        .map(|at| table_row(grid, &layouts, at))
        .collect();
    let small_print = |line| format!("<p class=\"footnote\">{}</p>", sentence(line));
    format!(
        "<figure>{}<div class=\"table{}\"><div><table>\n<thead><tr>{header}</tr></thead>\n\
         <tbody>\n{rows}</tbody></table>{}</div></div></figure>",
        caption(label, &grid.caption),
        if grid.header.len() > 9 { " wide" } else { "" },
        grid.footnote.lines().map(small_print).collect::<String>()
    )
}
