//! Errors and warnings with their source lines. The only user of ariadne.

use ariadne::{Color, Config, Label, Report, ReportKind, Source};

use crate::diagnostic::Diagnostic;
use crate::document::printable;
use crate::eval::Interpreter;

/// Characters of a very long line that are shown around the fault.
const CONTEXT: usize = 60;

pub fn render(
    diagnostic: &Diagnostic,
    is_warning: bool,
    interpreter: &Interpreter,
    width: usize,
    has_color: bool,
) -> String {
    let (kind, word, color) = if is_warning {
        (ReportKind::Warning, "Warning", Color::Yellow)
    } else {
        (ReportKind::Error, "Error", Color::Red)
    };
    let wrapped = |text: &str, indent: usize| {
        let options = textwrap::Options::new(width.saturating_sub(indent).max(30))
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace);
        textwrap::wrap(
            &printable(text),
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
        .join(&format!("\n{}", " ".repeat(indent)))
    };
    let message = wrapped(&diagnostic.message.to_string(), word.len() + 2);
    let hints: String = diagnostic
        .hints
        .iter()
        .map(|hint| format!("  Hint: {}\n", wrapped(&hint.to_string(), 8)))
        .collect();
    let Some(span) = diagnostic.span else {
        return format!("{word}: {message}\n{hints}");
    };

    // Only the fault's first line is shown. ariadne counts characters, where spans count bytes.
    let script = interpreter.script(span.source);
    let (before, rest) = script.text.split_at(span.start);
    let (line, before) = (
        before.matches('\n').count(),
        before.rsplit('\n').next().unwrap_or_default(),
    );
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
    let (name, start) = (
        printable(&script.name),
        line + before.chars().count() - skipped,
    );
    let place = (name.as_str(), start..start + marked);
    let mut text = Vec::new();
    let report = Report::build(kind, place.clone())
        .with_config(Config::new().with_color(has_color))
        .with_message(&message);
    let report = report
        .with_label(Label::new(place).with_color(color).with_message("here"))
        .finish();
    match report.write(
        (
            name.as_str(),
            Source::from("\n".repeat(line) + &printable(&shown) + " "),
        ),
        &mut text,
    ) {
        Ok(()) => String::from_utf8_lossy(&text)
            .lines()
            .map(|line| format!("{}\n", line.trim_end()))
            .chain([hints])
            .collect(),
        Err(_) => format!("{word}: {message}\n{hints}"),
    }
}
