//! A document as text for a terminal of some width.

mod chart;
mod table;

use super::lines::wrapping;
use crate::document::{Block, Document, Equation, printable};
use crate::message::msg;

#[derive(Clone, Copy)]
pub struct Terminal {
    pub width: usize,
    pub has_color: bool,
}

impl Terminal {
    /// Text in an ANSI style, if there is colour.
    pub fn paint(&self, style: &str, text: &str) -> String {
        if self.has_color && !text.is_empty() {
            format!("\x1b[{style}m{text}\x1b[0m")
        } else {
            text.to_string()
        }
    }

    /// One-line results run on; the others stand between blank lines.
    pub fn is_brief(document: &Document) -> bool {
        document
            .blocks
            .iter()
            .all(|block| matches!(block, Block::Paragraph(_) | Block::Note(_)))
    }

    pub fn render(&self, document: &Document) -> String {
        let mut lines = Vec::new();
        let mut was_text = true;
        for block in &document.blocks {
            let is_text = matches!(block, Block::Paragraph(_) | Block::Note(_));
            if !(lines.is_empty() || (is_text && was_text)) {
                lines.push(String::new());
            }
            // A formula stands right under its heading.
            was_text = is_text || matches!(block, Block::Heading(_));
            match block {
                Block::Heading(text) => lines.extend(
                    wrap(text, self.width, "", "  ")
                        .iter()
                        .map(|line| self.paint("1", line)),
                ),
                Block::Paragraph(text) => lines.extend(wrap(text, self.width, "", "")),
                Block::Note(text) => {
                    let label = msg!(note_label).to_string();
                    let note = wrap(text, self.width, &label, &" ".repeat(width(&label)));
                    lines.extend(note.iter().map(|line| self.paint("36", line)));
                }
                Block::Verbatim(text)
                | Block::Error(text)
                | Block::Prose(text)
                | Block::Source(text) => {
                    lines.extend(
                        text.lines()
                            .flat_map(|line| wrap(line, self.width, "  ", "      ")),
                    );
                }
                Block::Equation(equation) => lines.extend(self.equation(equation)),
                Block::Grid(grid) => lines.extend(table::render(grid, self)),
                Block::Chart(plot) => lines.extend(chart::render(plot, self)),
            }
        }
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    }

    /// Lines break between summands.
    fn equation(&self, equation: &Equation) -> Vec<String> {
        let mut lines = vec![format!("  {} =", printable(&equation.response))];
        for (at, (sign, term)) in equation.signed().enumerate() {
            let text = format!(
                " {sign}{}{} {}",
                if at > 0 { " " } else { "" },
                term.size,
                printable(&term.name)
            );
            match lines
                .last_mut()
                .filter(|line| at == 0 || width(line) + width(&text) <= self.width)
            {
                Some(line) => line.push_str(text.trim_end()),
                None => lines.push(format!("     {}", text.trim_end())),
            }
        }
        lines
    }
}

fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

fn wrap(text: &str, columns: usize, first: &str, later: &str) -> Vec<String> {
    let text = printable(text);
    if width(first) + width(&text) <= columns {
        return vec![format!("{first}{text}")];
    }
    let options = wrapping(columns)
        .initial_indent(first)
        .subsequent_indent(later);
    textwrap::wrap(&text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

fn pad(text: &str, columns: usize, is_right: bool) -> String {
    let fill = " ".repeat(columns.saturating_sub(width(text)));
    if is_right {
        fill + text
    } else {
        format!("{text}{fill}")
    }
}
