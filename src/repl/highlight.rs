//! Colours for a line that is still being typed, and so may not parse.

use regfit::render::terminal::Terminal;
use regfit::syntax::KEYWORDS;
use regfit::verbs;

const CLAUSES: [&str; 9] = ["by", "with", "from", "as", "in", "and", "or", "not", "else"];

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

/// The line with the terminal's colours in it.
pub fn highlight(line: &str, terminal: &Terminal) -> String {
    let mut painted = String::new();
    let mut rest = line;
    let mut starts_statement = true;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find('\n'),
            '"' | '\'' | '`' => rest[1..].find(first).map(|inside| inside + 2),
            _ if is_word_char(first) => rest.find(|c| !is_word_char(c)),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        let style = match first {
            '#' => "2",
            '"' | '\'' => "32",
            '0'..='9' => "33",
            '~' => "1",
            _ if starts_statement
                && (verbs::find(token).is_some() || KEYWORDS.contains(&token)) =>
            {
                "1;34"
            }
            _ if CLAUSES.contains(&token) && !rest.starts_with('=') => "35",
            _ => "",
        };
        painted += &if style.is_empty() {
            token.to_string()
        } else {
            terminal.paint(style, token)
        };
        starts_statement = ";\n{".contains(first)
            || token == "quiet"
            || (starts_statement && first.is_whitespace());
    }
    painted
}
