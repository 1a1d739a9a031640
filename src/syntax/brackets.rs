//! The brackets and quotes that a text leaves open.

use super::parse::first_error;
use crate::diagnostic::{Diagnostic, Span, error};

/// Whether more lines could complete this text: a bracket is open, or it ends in an operator.
pub fn is_unfinished(text: &str) -> bool {
    let Some(at) = first_error(text) else {
        return false;
    };
    match open_marks(text).last() {
        Some((_, "\"\"\"")) => true,
        Some((_, "\"" | "“" | "`" | "'")) => false,
        Some(_) => text[at..].trim().is_empty(),
        None => {
            text[at..].trim().is_empty()
                && text
                    .trim_end()
                    .ends_with(|last| "+-*/^~,:=<>".contains(plain_mark(last)))
        }
    }
}

/// The ASCII form of a full-width mark or a curly quote.
pub fn plain_mark(mark: char) -> char {
    match mark {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '！'..='～' => char::from_u32(mark as u32 - 0xFEE0).unwrap_or(mark),
        _ => mark,
    }
}

/// The error for a bracket or a quote that opens at `start`.
pub fn never_closed(start: usize, mark: &str, span: Span) -> Diagnostic {
    error!(never_closed, mark, closing = closing(mark)).at(Span {
        start,
        end: start + mark.len(),
        ..span
    })
}

fn closing(mark: &str) -> &str {
    match mark {
        "(" | "（" => ")",
        "“" => "”",
        "[" => "]",
        "{" => "}",
        quote => quote,
    }
}

/// The brackets and quotes still open at the end of `text`, with their positions.
pub fn open_marks(text: &str) -> Vec<(usize, &'static str)> {
    let mut open = Vec::new();
    let mut at = 0;
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let mark = ["\"\"\"", "\"", "`", "'", "“", "(", "（", "[", "{"]
            .into_iter()
            .find(|mark| rest.starts_with(mark));
        at += match mark {
            Some(mark) if closing(mark) == mark || mark == "“" => {
                match rest[mark.len()..].find(closing(mark)) {
                    Some(length) => length + 2 * mark.len(),
                    None => {
                        open.push((at, mark));
                        return open;
                    }
                }
            }
            Some(mark) => {
                open.push((at, mark));
                mark.len()
            }
            None if next == '#' => rest.find('\n').unwrap_or(rest.len()),
            None => {
                open.pop_if(|(_, mark)| closing(mark).starts_with(plain_mark(next)));
                next.len_utf8()
            }
        };
    }
    open
}
