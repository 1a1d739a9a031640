//! One LaTeX file: booktabs tables, and pictures in TikZ. Text beyond Latin and Greek needs
//! XeLaTeX.

mod table;
mod text;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::chart::scene::{Anchor, Scene, Shape};
use super::math::Formula;
use super::outline::Outline;
use super::{Report, code_spans, prose};
use crate::document::{Block, Equation};
use crate::message::msg;
use text::{Fonts, escape};

/// TeX points for each of a scene's pixels.
const POINTS: f64 = 0.62;

const PREAMBLE: &str = include_str!("preamble.tex");

fn sentence(text: &str) -> String {
    code_spans(text)
        .map(|(is_code, part)| {
            if is_code {
                format!("\\texttt{{{}}}", escape(part))
            } else {
                escape(part)
            }
        })
        .collect()
}

/// Not `verbatim`, which the text could end.
fn code(text: &str) -> String {
    let line = |line: &str| {
        format!(
            "\\mbox{{}}{}{}\\par\n",
            "~".repeat(line.len() - line.trim_start_matches(' ').len()),
            escape(line.trim_start_matches(' '))
        )
    };
    format!(
        "\\begin{{quote}}\\raggedright\\ttfamily\\footnotesize\\setlength{{\\parskip}}{{0pt}}\n{}\\end{{quote}}",
        text.lines().map(line).collect::<String>()
    )
}

/// A number in mathematics mode.
fn number(text: &str) -> String {
    match text.split_once('e') {
        Some((digits, power)) => format!("{digits}{{\\times}}10^{{{power}}}"),
        None => text.to_string(),
    }
}

pub fn equation(equation: &Equation, name: impl Fn(&str) -> String) -> String {
    let named = |text: &str| {
        if text.is_empty() {
            String::new()
        } else {
            format!("\\ \\text{{{}}}", name(text))
        }
    };
    format!(
        "\\text{{{}}} ={}",
        name(&equation.response),
        equation
            .signed()
            .map(|(sign, term)| format!(" {sign} {}{}", number(&term.size), named(&term.name)))
            .collect::<String>()
    )
}

fn heading(level: usize) -> &'static str {
    ["\\section{", "\\subsection{", "\\subsubsection{"][level.clamp(2, 4) - 2]
}

fn centred(body: &str) -> String {
    format!(
        "\\medskip\\noindent\\begin{{minipage}}{{\\linewidth}}\\centering\n{body}\n\\end{{minipage}}\\medskip"
    )
}

fn picture(scene: &Scene) -> String {
    let place = |&(x, y): &(f64, f64)| format!("({x:.1},{y:.1})");
    let path = |points: &[(f64, f64)], joint: &str| {
        points
            .chunks(8)
            .map(|line| line.iter().map(place).collect::<Vec<_>>().join(joint))
            .collect::<Vec<_>>()
            .join(&format!("\n{joint}"))
    };
    let rgb = |[red, green, blue]: &[u8; 3]| {
        format!("color={{rgb,255:red,{red};green,{green};blue,{blue}}}")
    };
    let shapes = scene.shapes.iter().map(|shape| match shape {
        Shape::Line {
            points,
            color,
            width,
            is_dashed,
        } => format!(
            "\\draw[{},line width={:.2}pt{}] {};\n",
            rgb(color),
            width * POINTS,
            if *is_dashed { ",dashed" } else { "" },
            path(points, "--")
        ),
        Shape::Area {
            points,
            color,
            opacity,
        } => {
            format!(
                "\\fill[{},opacity={opacity}] {}--cycle;\n",
                rgb(color),
                path(points, "--")
            )
        }
        Shape::Dots {
            points,
            color,
            radius,
        } => {
            let dots = |points: &[(f64, f64)]| {
                points
                    .iter()
                    .map(|point| format!("{}--+(.01,0)", place(point)))
                    .collect::<String>()
            };
            points
                .chunks(100)
                .map(|points| {
                    format!(
                        "\\draw[{},line cap=round,line width={:.1}pt] {};\n",
                        rgb(color),
                        2.0 * radius * POINTS,
                        dots(points)
                    )
                })
                .collect()
        }
        Shape::Text {
            at,
            text,
            size,
            anchor,
        } => {
            let anchor = match anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
                Anchor::Upwards => "base,rotate=90",
            };
            format!(
                "\\node[anchor={anchor},font=\\sffamily{}] at {} {{{}}};\n",
                if *size < 13.0 {
                    "\\tiny"
                } else {
                    "\\scriptsize"
                },
                place(at),
                escape(text)
            )
        }
    });
    format!(
        "\\begin{{tikzpicture}}[x={POINTS}pt,y=-{POINTS}pt,inner sep=0pt]\n{}\\end{{tikzpicture}}",
        shapes.collect::<String>()
    )
}

/// A heading or a table's cell has no room for a line of its own, and a heading is also a bookmark.
fn formula(formula: &Formula, is_display: bool, container: Option<TagEnd>) -> String {
    let Some(math) = formula.latex(escape) else {
        return format!("\\texttt{{{}}}", escape(&formula.source()));
    };
    match container {
        Some(TagEnd::Heading(_)) => format!(
            "\\texorpdfstring{{${{{math}}}$}}{{{}}}",
            escape(&formula.source())
        ),
        Some(_) => format!("${{{math}}}$"),
        None if is_display => format!("\\[{math}\\]"),
        None if math.is_empty() => String::new(),
        None => format!("${math}$"),
    }
}

fn prose(markdown: &str, outline: &mut Outline) -> String {
    let mut out = String::new();
    let mut code_block = None::<String>;
    let mut is_first_cell = true;
    let mut container = None;
    for event in prose::events(markdown) {
        match &event {
            Event::Start(tag @ (Tag::Heading { .. } | Tag::TableCell)) => {
                container = Some(tag.to_end())
            }
            Event::End(TagEnd::Heading(_) | TagEnd::TableCell) => container = None,
            _ => {}
        }
        out += &match event {
            _ if let Some(math) = Formula::of(&event) => {
                formula(&math, matches!(event, Event::DisplayMath(_)), container)
            }
            Event::Start(Tag::CodeBlock(_)) => code_block.insert(String::new()).clone(),
            Event::Text(text) if let Some(block) = &mut code_block => {
                block.push_str(&text);
                continue;
            }
            Event::End(TagEnd::CodeBlock) => code(&code_block.take().unwrap_or_default()),
            Event::Text(text) => escape(&text),
            Event::Code(text) => format!("\\texttt{{{}}}", escape(&text)),
            Event::Start(Tag::Heading { level, .. }) => {
                heading(outline.prose_heading(level)).to_string()
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                format!(
                    "\\href{{{}}}{{",
                    dest_url
                        .replace('%', "\\%")
                        .replace('&', "\\&")
                        .replace('#', "\\#")
                )
            }
            Event::Start(Tag::Table(columns)) => {
                format!(
                    "\\begin{{center}}\\begin{{tabular}}{{{}}}\\toprule\n",
                    "l".repeat(columns.len())
                )
            }
            Event::Start(Tag::TableCell) => if std::mem::take(&mut is_first_cell) {
                ""
            } else {
                " & "
            }
            .to_string(),
            Event::End(end @ (TagEnd::TableHead | TagEnd::TableRow)) => {
                is_first_cell = true;
                if end == TagEnd::TableHead {
                    " \\\\\\midrule\n"
                } else {
                    " \\\\\n"
                }
                .to_string()
            }
            other => match other {
                Event::Start(Tag::Emphasis) => "\\emph{",
                Event::Start(Tag::Strong) => "\\textbf{",
                Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n",
                Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
                Event::Start(Tag::Item) => "\n\\item ",
                Event::Start(Tag::BlockQuote(_)) => "\\begin{quote}\n",
                Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => "}",
                Event::End(TagEnd::Heading(_)) => "}\n",
                Event::End(TagEnd::List(true)) => "\n\\end{enumerate}\n",
                Event::End(TagEnd::List(false)) => "\n\\end{itemize}\n",
                Event::End(TagEnd::BlockQuote(_)) => "\\end{quote}\n",
                Event::End(TagEnd::Table) => "\\bottomrule\\end{tabular}\\end{center}\n",
                Event::End(TagEnd::Paragraph) => "\n\n",
                Event::HardBreak => "\\leavevmode\\newline\n",
                Event::SoftBreak => "\n",
                Event::Rule => "\\hrulefill\n\n",
                _ => "",
            }
            .to_string(),
        };
    }
    out
}

pub fn render(report: &Report) -> String {
    let mut outline = Outline::new(report.is_paper);
    let note_label = msg!(report_note_label).to_string();
    let part = |block: &Block| match block {
        Block::Heading(text) => match outline.result_level() {
            Some(level) => format!("{}{}}}", heading(level), escape(text)),
            None => format!("\\textbf{{{}}}\\par\\nopagebreak", escape(text)),
        },
        Block::Prose(markdown) => prose(markdown, &mut outline),
        Block::Source(text) | Block::Verbatim(text) | Block::Error(text) => code(text),
        Block::Paragraph(text) => sentence(text),
        Block::Note(text) => {
            format!(
                "{{\\small\\noindent\\emph{{{note_label}}}{}\\par}}",
                sentence(text)
            )
        }
        Block::Equation(fitted) => {
            format!(
                "\\begin{{center}}${}$\\end{{center}}",
                equation(fitted, escape)
            )
        }
        Block::Grid(grid) => table::table(grid, &outline.next_table()),
        Block::Chart(chart) => centred(&format!(
            "{}\\par\n\\labelled{{{}}}{{{}}}",
            picture(&Scene::new(chart, false)),
            outline.next_figure(),
            escape(&chart.title)
        )),
    };
    let body = report
        .blocks
        .iter()
        .map(part)
        .collect::<Vec<_>>()
        .join("\n\n");
    let text = format!(
        "\\title{{{}}}\\author{{}}\\date{{}}\n\\begin{{document}}\n\\maketitle\n\n{body}\n\\end{{document}}\n",
        escape(&report.title)
    );
    let fonts = Fonts::of(&text, report.language);
    format!(
        "% !TeX program = {}\n{PREAMBLE}{}{text}",
        fonts.engine, fonts.preamble
    )
}
