//! Errors and warnings with their source lines. The only user of ariadne.

use ariadne::{Color, Config, Label, Report, ReportKind, Source};

use unicode_width::UnicodeWidthStr;

use super::lines::wrapping;
use super::terminal::Terminal;
use crate::diagnostic::Diagnostic;
use crate::document::printable;
use crate::eval::Interpreter;
use crate::message::{Message, msg};

/// Characters of a very long line that are shown around the fault.
const CONTEXT: usize = 60;

/// A message as it follows its label, with its later lines under its first.
fn hanging(label: &str, message: &Message, width: usize) -> String {
    let indent = label.width();
    let options = wrapping(width.saturating_sub(indent).max(30)).break_words(false);
    textwrap::wrap(&printable(&message.to_string()), options)
        .join(&format!("\n{}", " ".repeat(indent)))
}

/// The message, the line at fault and the hints.
pub fn render(
    diagnostic: &Diagnostic,
    is_warning: bool,
    interpreter: &Interpreter,
    width: usize,
    has_color: bool,
) -> String {
    let (label, style, color) = if is_warning {
        (msg!(warning_label).to_string(), "33", Color::Yellow)
    } else {
        (msg!(error_label).to_string(), "31", Color::Red)
    };
    let headline = format!(
        "{}{}\n",
        Terminal { width, has_color }.paint(style, &label),
        hanging(&label, &diagnostic.message, width)
    );
    let hint_label = format!("  {}", msg!(hint_label));
    let hints: String = diagnostic
        .hints
        .iter()
        .map(|hint| format!("{hint_label}{}\n", hanging(&hint_label, hint, width)))
        .collect();
    let Some(span) = diagnostic.span else {
        return headline + &hints;
    };

    // Only the fault's first line is shown. ariadne counts characters, where spans count bytes.
    let script = interpreter.script(span.source);
    let (before, rest) = script.text.split_at(span.start);
    let line = before.matches('\n').count();
    let before = before.rsplit('\n').next().unwrap_or_default();
    let rest = rest.lines().next().unwrap_or_default();
    let marked = rest[..(span.end - span.start).min(rest.len())]
        .chars()
        .count()
        .clamp(1, 2 * CONTEXT);
    let skipped = Some(before.chars().count().saturating_sub(CONTEXT))
        .filter(|&skipped| skipped > 3 * CONTEXT)
        .unwrap_or(0);
    let shown: String = before
        .chars()
        .skip(skipped)
        .chain(rest.chars().take(marked + 2 * CONTEXT))
        .collect();
    let name = printable(&script.name);
    let start = line + before.chars().count() - skipped;
    let place = (name.as_str(), start..start + marked);
    let mut text = Vec::new();
    let marker = Label::new(place.clone())
        .with_color(color)
        .with_message(msg!(fault_is_here));
    let report = Report::build(ReportKind::Error, place)
        .with_config(Config::new().with_color(has_color))
        .with_label(marker)
        .finish();
    let source = Source::from("\n".repeat(line) + &printable(&shown) + " ");
    if report.write((name.as_str(), source), &mut text).is_err() {
        return headline + &hints;
    }
    // ariadne's first line is its own English label.
    let excerpt: String = String::from_utf8_lossy(&text)
        .lines()
        .skip(1)
        .map(|line| format!("{}\n", line.trim_end()))
        .collect();
    headline + &excerpt + &hints
}
