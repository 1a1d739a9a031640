//! A formula as people type it, respelt for the parser.

/// Commands that the parser lacks or misreads, and what it is given for them.
const SYNONYMS: [(&str, &str); 14] = [
    ("\\bm", "\\boldsymbol"),
    ("\\pmb", "\\boldsymbol"),
    ("\\mathscr", "\\mathcal"),
    ("\\mbox", "\\text"),
    ("\\hbox", "\\text"),
    ("\\textnormal", "\\text"),
    ("\\nonumber", " "),
    ("\\notag", " "),
    ("\\|", "\\Vert "),
    ("\\surd", "√"),
    ("\\colon", "\\mathpunct{:}"),
    // Between `\left` and `\right`, it takes these for more of the same.
    ("\\rightarrow", "→"),
    ("\\leftarrow", "←"),
    ("\\leftrightarrow", "↔"),
];
/// Macros could grow without end. The parser drops arguments of the next two, and may panic on that
/// of the last.
const REFUSED: [&str; 9] = [
    "\\def",
    "\\let",
    "\\futurelet",
    "\\newcommand",
    "\\renewcommand",
    "\\providecommand",
    "\\sideset",
    "\\buildrel",
    "\\char",
];
/// Commands whose argument the parser hands over unread.
const VERBATIM: [&str; 7] = [
    "\\text",
    "\\textrm",
    "\\textbf",
    "\\textit",
    "\\textsf",
    "\\texttt",
    "\\operatorname",
];

/// Takes a command or a character from the front.
pub fn take_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let length = match rest.strip_prefix('\\') {
        Some(name) => {
            let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
            1 + letters.max(name.chars().next().map_or(0, char::len_utf8))
        }
        None => rest.chars().next()?.len_utf8(),
    };
    let (token, after) = rest.split_at(length);
    *rest = after;
    Some(token)
}

/// Takes a token, or a group without its braces.
fn take_argument<'a>(rest: &mut &'a str) -> Option<&'a str> {
    *rest = rest.trim_start();
    let first = take_token(rest)?;
    if first != "{" {
        return Some(first);
    }
    let inside = *rest;
    let mut depth = 1;
    while depth > 0 {
        match take_token(rest)? {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
    }
    Some(&inside[..inside.len() - rest.len() - 1])
}

/// In a report, `95%` is a percentage and never the start of a comment.
pub fn with_literal_percents(mut source: &str) -> String {
    std::iter::from_fn(|| take_token(&mut source))
        .map(|token| if token == "%" { "\\%" } else { token })
        .collect()
}

/// Takes an environment's name, and its columns if it has any.
fn environment(rest: &mut &str) -> Option<String> {
    let name = take_argument(rest)?;
    let columns = match name.trim_end_matches('*') {
        "array" | "darray" => take_argument(rest)?.replace(' ', ""),
        "alignat" | "alignedat" => take_argument(rest)?.trim().parse::<u8>().ok()?.to_string(),
        _ => return Some(format!("\\begin{{{name}}}")),
    };
    Some(format!("\\begin{{{name}}}{{{columns}}}"))
}

/// `None` for a formula that the parser must not be given.
pub fn respelt(source: &str) -> Option<String> {
    // The parser takes every space to be one byte long.
    let source = with_literal_percents(
        &crate::document::printable(source).replace(char::is_whitespace, " "),
    );
    let mut rest = source.as_str();
    let mut out = String::new();
    while let Some(token) = take_token(&mut rest) {
        match SYNONYMS
            .iter()
            .find(|(typed, _)| *typed == token)
            .map_or(token, |(_, meant)| meant)
        {
            "\\" => return None,
            // The parser cuts a colour's six digits into bytes.
            "#" if !rest.bytes().take(6).all(|byte| byte.is_ascii()) => return None,
            command if REFUSED.contains(&command) => return None,
            "\\operatorname" if rest.starts_with('*') => {
                rest = &rest[1..];
                out += &format!("\\mathop{{{} }}", take_argument(&mut rest)?);
            }
            command if VERBATIM.contains(&command) => {
                out += &format!("{command}{{{}}}", take_argument(&mut rest)?)
            }
            "\\begin" => out += &environment(&mut rest)?,
            // After a space, a bracket starts the next line and is no option.
            "\\\\" if rest.starts_with(' ') && rest.trim_start().starts_with('[') => {
                out += "\\\\\\relax"
            }
            // A box in a box is refused, which bounds the recursion.
            "\\boxed" => {
                let inside = respelt(
                    take_argument(&mut rest).filter(|inside| !inside.contains("\\boxed"))?,
                )?;
                out += &format!(
                    "\\begin{{array}}{{|c|}}\\hline\\displaystyle {inside}\\\\\\hline\\end{{array}}"
                );
            }
            // It prints nothing, and nothing can refer to it.
            "\\label" => out += take_argument(&mut rest).map(|_| " ")?,
            "\\tag" => out += &format!("\\qquad\\text{{({})}}", take_argument(&mut rest)?),
            // The parser doesn't say where an index ends, unless it is a group.
            "\\sqrt" if let Some(index) = rest.trim_start().strip_prefix('[') => {
                let (index, after) = index
                    .split_once(']')
                    .filter(|(index, _)| !index.contains('['))?;
                out += &format!("\\sqrt[{{{}}}]", respelt(index)?);
                rest = after;
            }
            "'" => {
                let after = rest.trim_start_matches('\'');
                let primes = "\\prime".repeat(1 + rest.len() - after.len());
                out += &format!(
                    "^{{{primes}}}{}",
                    if after.starts_with('^') { "{}" } else { "" }
                );
                rest = after;
            }
            other => out += other,
        }
    }
    Some(out)
}
