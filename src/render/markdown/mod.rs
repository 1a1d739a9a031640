//! Markdown, with its pictures as SVG files in a folder beside it.

mod prose;

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Tag};

use super::cells::{Layout, Side};
use super::chart::scene::Scene;
use super::outline::Outline;
use super::{Report, chart, code_spans, latex, percent_encoded};
use crate::document::{Block, Grid, printable};

fn escape(text: &str) -> String {
    let text = printable(text);
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.len() < text.len()
        && (after_digits.starts_with(". ") || after_digits.starts_with(") "));
    let is_markup = |at: usize, c: char| {
        "\\`*_[]<>|$&~".contains(c)
            || (at == 0 && "#+-=".contains(c) && !text[1..].starts_with(char::is_numeric))
            || (is_numbered && at == text.len() - after_digits.len())
    };
    text.char_indices()
        .flat_map(|(at, c)| is_markup(at, c).then_some('\\').into_iter().chain([c]))
        .collect()
}

/// A bar would end a table's cell even inside code.
fn sentence(text: &str) -> String {
    code_spans(text)
        .map(|(is_code, part)| {
            if is_code && !part.trim().is_empty() && !part.contains('|') {
                format!("`{}`", printable(part))
            } else {
                escape(part)
            }
        })
        .collect()
}

/// More backticks than the text has in a row.
fn backticks(text: &str, least: usize) -> String {
    "`".repeat(
        text.split(|c| c != '`')
            .map(|run| run.len() + 1)
            .fold(least, usize::max),
    )
}

fn fenced(language: &str, text: &str) -> String {
    let fence = backticks(text, 3);
    format!(
        "{fence}{language}\n{}\n{fence}",
        text.lines().map(printable).collect::<Vec<_>>().join("\n")
    )
}

fn table(grid: &Grid, label: &str) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let caption = escape(format!("{label} {}", grid.caption).trim());
    let mut lines = Vec::from_iter((!caption.is_empty()).then(|| format!("**{caption}**\n")));
    lines.push(line(grid.header.iter().map(|name| escape(name)).collect()));
    let rule = |layout: &Layout| match layout.side {
        Side::Left => "---".to_string(),
        Side::Centre => ":-:".to_string(),
        Side::Right => "--:".to_string(),
    };
    lines.push(line(Layout::of(grid).iter().map(rule).collect()));
    let small_print = grid
        .footnote
        .lines()
        .map(|line| format!("\n{}", sentence(line.trim())));
    let sentence = if grid.has_code { sentence } else { escape };
    for (at, row) in grid.rows.iter().enumerate() {
        let cell = |text: &str| {
            if grid.marked == Some(at) && !text.trim().is_empty() {
                format!("**{}**", sentence(text.trim()))
            } else {
                sentence(text)
            }
        };
        lines.push(line(row.iter().map(|entry| cell(&entry.text)).collect()));
    }
    lines.extend(small_print);
    lines.join("\n")
}

/// A page of the manual, whose prose is regfit's and so is copied as it is. `picture` is given each
/// chart's SVG, and gives the link.
pub fn render(blocks: &[Block], picture: impl FnMut(String) -> String) -> String {
    page(blocks, None, picture)
}

/// Only a report's prose is rewritten, and only its tables are numbered.
fn page(
    blocks: &[Block],
    report: Option<&Report>,
    mut picture: impl FnMut(String) -> String,
) -> String {
    let mut outline = Outline::new(report.is_some_and(|report| report.is_paper));
    let mut part = |block: &Block| match block {
        Block::Heading(text) => match outline.result_level() {
            Some(level) => format!("{} {}", "#".repeat(level), escape(text)),
            None => format!("**{}**", escape(text.trim())),
        },
        Block::Prose(text) => {
            for event in super::prose::events(text) {
                if let Event::Start(Tag::Heading { level, .. }) = event {
                    outline.prose_heading(level);
                }
            }
            report.map_or_else(|| text.trim().to_string(), |_| prose::rewrite(text))
        }
        Block::Source(code) => fenced("reg", code),
        Block::Paragraph(text) => sentence(text.trim()),
        Block::Note(text) => format!("> {}", sentence(text)),
        Block::Verbatim(text) | Block::Error(text) => fenced("text", text),
        Block::Equation(equation) => match equation
            .terms
            .iter()
            .map(|term| &term.name)
            .chain([&equation.response])
            .all(|name| {
                name.chars()
                    .all(|c| c.is_alphanumeric() || " .:()×".contains(c))
            }) {
            true => format!("$${}$$", latex::equation(equation, |name| name.to_string())),
            // Markdown's dialects disagree on escapes inside mathematics, so odd names stay out of
            // it.
            false => escape(&format!(
                "{} ={}",
                equation.response,
                equation
                    .signed()
                    .map(|(sign, term)| format!(" {sign} {} {}", term.size, term.name))
                    .collect::<String>()
            )),
        },
        Block::Grid(grid) => table(
            grid,
            &report.map_or(String::new(), |_| outline.next_table()),
        ),
        Block::Chart(plot) => format!(
            "![{title}]({})\n\n**{}** {title}",
            picture(chart::svg(&Scene::new(plot, false))),
            outline.next_figure(),
            title = escape(&plot.title),
        ),
    };
    blocks
        .iter()
        .map(&mut part)
        .filter(|text| !text.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n"
}

pub(super) fn files(report: &Report, path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let folder = format!(
        "{}_files",
        path.file_stem().unwrap_or_default().to_string_lossy()
    );
    let mut files = Vec::new();
    let encoded = percent_encoded(&folder, "-_.");
    let text = page(&report.blocks, Some(report), |svg| {
        let name = format!("figure-{}.svg", files.len() + 1);
        files.push((path.with_file_name(&folder).join(&name), svg.into_bytes()));
        format!("{encoded}/{name}")
    });
    files.push((
        path.to_path_buf(),
        format!("# {}\n\n{text}", escape(&report.title)).into_bytes(),
    ));
    files
}
