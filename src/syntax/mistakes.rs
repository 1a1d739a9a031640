//! Syntax errors in the user's words. A repair is offered only if the repaired text parses further.

use super::KEYWORDS;
use super::parse::first_error;
use crate::diagnostic::{Diagnostic, Span, error, nearest};
use crate::limits;

/// The statement around an error, split at the place where parsing stopped.
struct Place<'a> {
    before: &'a str,
    after: &'a str,
    verbs: &'a [&'a str],
}

/// What is wrong, and the statement put right.
type Repair = (String, String);

pub(super) fn explain(text: &str, at: usize, source: usize, verbs: &[&str]) -> Diagnostic {
    let at = if text[at..].trim().is_empty() { text.trim_end().len().min(at) } else { at };
    let start = text[..at].rfind(['\n', ';']).map_or(0, |found| found + 1);
    let start = at - text[start..at].trim_start().len();
    let end = text[at..].find(['\n', '\r', ';']).map_or(text.len(), |found| at + found);
    let place = Place { before: &text[start..at], after: &text[at..end], verbs };
    let span = Span { source, start: at, end: at + first_word(place.after).len() };
    let open = open_marks(&text[..at]);
    if open.len() >= limits::NESTING {
        return too_deep().at(span);
    }
    if let Some(habit) = habit_from_r(&text[start..end]) {
        return habit.at(Span { source, start, end });
    }
    // A bracket left open swallows the lines after it, and the fault is the bracket's.
    if let Some(&(opened, mark)) =
        open.last().filter(|last| last.0 < start && last.1 != "{" && open_marks(text).contains(last))
    {
        return never_closed(opened, mark, span);
    }
    let repairs = [
        name_with_unit,
        question,
        chained,
        wide_marks,
        foreign_operator,
        bare_file,
        odd_name,
        assignment,
        verb_typo,
        verb_call,
        clause_word,
    ];
    for (message, fixed) in repairs.iter().filter_map(|repair| repair(&place)) {
        let repaired = format!("{}{fixed}{}", &text[..start], &text[end..]);
        if first_error(&repaired).is_none_or(|next| next > start + fixed.len()) {
            return Diagnostic::new(message).hint(format!("write: {}", fixed.trim())).at(span);
        }
    }
    unexpected(&place, &open_marks(&text[..end]), span)
}

/// Whether more lines could complete this text: a bracket is open, or it ends in an operator.
pub fn is_unfinished(text: &str) -> bool {
    let Some(at) = first_error(text) else { return false };
    match open_marks(text).last() {
        Some((_, "\"\"\"")) => true,
        Some((_, "\"" | "`" | "'")) => false,
        Some(_) => text[at..].trim().is_empty(),
        None => text[at..].trim().is_empty() && text.trim_end().ends_with(|last| "+-*/^~,:=<>".contains(last)),
    }
}

pub(super) fn too_deep() -> Diagnostic {
    error!("this is nested more than {} deep", limits::NESTING; "name the inner parts with `let` or `derive`")
}

/// The regfit statement for a line of R.
pub(super) fn habit_from_r(statement: &str) -> Option<Diagnostic> {
    let statement = statement.trim();
    let assigned =
        ["<-", "="].iter().find_map(|arrow| statement.split_once(arrow).filter(|(name, _)| is_word(name.trim())));
    let (name, value) = match assigned {
        Some((name, value)) if !value.starts_with('=') => (Some(name.trim()), value.trim()),
        _ => (None, statement),
    };
    let named = name.map(|name| format!(" as {name}")).unwrap_or_default();
    let call = value.strip_suffix(')').and_then(|call| call.split_once('('));
    let (function, arguments) = call.unwrap_or_default();
    let first =
        arguments.rsplit_once(", data").or(arguments.rsplit_once(",data")).map_or(arguments, |(first, _)| first);
    let fixed = match function {
        "lm" | "glm" | "ols" => format!("fit {first}{named}"),
        "read.csv" | "read_csv" | "read.table" | "read_excel" | "fread" | "data" => {
            format!("load {}{named}", arguments.split(',').next()?)
        }
        "summary" => format!("print {arguments}"),
        "coef" => format!("print {arguments}$coef"),
        "str" => format!("describe {arguments}"),
        "vif" => format!("diagnose {arguments}"),
        "step" | "stepAIC" => format!("select stepwise(start=full) by AIC{named}"),
        "regsubsets" => format!("select subsets{named}"),
        "glmnet" | "cv.glmnet" => format!("select lasso by CV{named}"),
        "library" | "require" => {
            return Some(error!("regfit has no packages to load"; "every method is built in: see `help`"));
        }
        _ if statement[name?.len()..].trim_start().starts_with("<-") => {
            return Some(error!("`<-` doesn't assign here"; "write: let {} = {value}", name?));
        }
        _ => return None,
    };
    Some(error!("`{function}(…)` is R; regfit has a statement for it"; "write: {fixed}"))
}

/// `销售额（万元）`. No function has a name beyond ASCII, so the brackets belong to the name.
fn name_with_unit(place: &Place) -> Option<Repair> {
    let (line, mut first) = (place.line(), None);
    let is_edge = |mark: char| mark.is_whitespace() || "+-*^~,:=()<>".contains(mark);
    let fixed: String = line
        .split_inclusive(is_edge)
        .map(|part| {
            let word = part.trim_end_matches(is_edge);
            match word.split_once('（') {
                Some((name, unit)) if is_word(name) && !name.is_ascii() && unit.contains('）') => {
                    first.get_or_insert(word);
                    format!("`{word}`{}", &part[word.len()..])
                }
                _ => part.to_string(),
            }
        })
        .collect();
    Some((format!("a name such as `{}` needs backticks around it", first?), fixed))
}

fn question(place: &Place) -> Option<Repair> {
    let topic = place.line().strip_prefix('?')?.trim().to_string();
    Some(("`?` is spelled `help`".into(), format!("help {topic}")))
}

/// `1 < x < 2` and `test a = b = 0`.
fn chained(place: &Place) -> Option<Repair> {
    let (before, after) = (place.before.trim_end(), place.after);
    let (_, middle) = before.rsplit_once(['<', '>', '='])?;
    let joint = match after.chars().next()? {
        '<' | '>' => " and",
        '=' if before.starts_with("test ") => ",",
        _ => return None,
    };
    Some(("a comparison has only two sides".into(), format!("{before}{joint} {} {after}", middle.trim())))
}

fn wide_marks(place: &Place) -> Option<Repair> {
    let narrow = |mark: char| match mark {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '−' | '–' | '—' => '-',
        '×' => '*',
        '∼' | '〜' => '~',
        '！'..='～' => char::from_u32(mark as u32 - 0xFEE0).unwrap_or(mark),
        _ => mark,
    };
    let first = place.after.chars().find(|&mark| narrow(mark) != mark)?;
    let mut open_quote = None;
    let fixed = place.after.chars().map(|mark| match open_quote {
        Some((quote, wide)) => {
            let closes = mark == quote || (wide && narrow(mark) == quote);
            open_quote.take_if(|_| closes).map_or(mark, |_| quote)
        }
        None => {
            open_quote = matches!(narrow(mark), '"' | '`' | '\'').then_some((narrow(mark), narrow(mark) != mark));
            narrow(mark)
        }
    });
    let kind = if "“”‘’".contains(first) { "a curly quote" } else { "a full-width or typographic mark" };
    let message = format!("`{first}` is {kind}; regfit needs the plain `{}`", narrow(first));
    Some((message, format!("{}{}", place.before, fixed.collect::<String>())))
}

fn foreign_operator(place: &Place) -> Option<Repair> {
    const SPELLINGS: [(&str, &str); 10] = [
        ("%in%", "in"),
        ("%%", "%"),
        ("&&", "and"),
        ("||", "or"),
        ("&", "and"),
        ("|", "or"),
        ("**", "^"),
        ("<>", "!="),
        ("=>", ">="),
        ("<-", "="),
    ];
    let line = place.line();
    if place.after.starts_with('!') {
        return Some(("`!` is spelled `not`".into(), format!("{}not {}", place.before, &place.after[1..])));
    }
    let (foreign, ours) = SPELLINGS.into_iter().find(|(foreign, _)| line.contains(foreign))?;
    let spaced: Vec<&str> = line.split(foreign).map(str::trim).collect();
    Some((format!("`{foreign}` is spelled `{ours}`"), spaced.join(&format!(" {ours} "))))
}

fn bare_file(place: &Place) -> Option<Repair> {
    let line = place.line();
    let (verb, path) = line.split_once(' ')?;
    let is_bare = ["load", "include"].contains(&verb) && !path.contains(['"', '\'']);
    is_bare.then(|| ("a file name goes in quotes".into(), format!("{verb} \"{}\"", path.trim())))
}

/// `3P%`, `FG%`, `Birth Rate` and the like, written without backticks.
fn odd_name(place: &Place) -> Option<Repair> {
    let line = place.line();
    let is_edge = |mark: char| mark.is_whitespace() || "+-*/^~,:=()<>".contains(mark);
    let is_odd = |word: &str| {
        let starts_with_digit = word.starts_with(|first: char| first.is_ascii_digit());
        word.contains(char::is_alphabetic)
            && !word.contains(['`', '"'])
            && (word.ends_with('%') || (starts_with_digit && word.parse::<f64>().is_err()))
    };
    let word = line.split(is_edge).find(|word| is_odd(word))?;
    let fixed = line.split_inclusive(is_edge).map(|part| match part.trim_end_matches(is_edge) {
        word if is_odd(word) => format!("`{word}`{}", &part[word.len()..]),
        _ => part.to_string(),
    });
    Some((format!("a name such as `{word}` needs backticks around it"), fixed.collect()))
}

fn assignment(place: &Place) -> Option<Repair> {
    let (name, value) = (place.before.trim(), place.after.strip_prefix('=')?.trim());
    let is_formula =
        value.contains(char::is_alphabetic) && value.chars().all(|c| c.is_alphanumeric() || " +._".contains(c));
    is_word(name).then(|| match is_formula {
        true => (
            format!("to model `{name}`, use `fit` and `~`; to make it, use `derive` or `let`"),
            format!("fit {name} ~ {value}"),
        ),
        false => ("a variable is made with `let`, and a column with `derive`".into(), format!("let {name} = {value}")),
    })
}

fn verb_typo(place: &Place) -> Option<Repair> {
    let word = place.before.trim();
    let known: Vec<&str> = place.verbs.iter().copied().chain(KEYWORDS).collect();
    let near = nearest(word, &known).filter(|near| is_word(word) && !near.eq_ignore_ascii_case(word))?;
    Some((format!("there is no verb `{word}`; did you mean `{near}`?"), format!("{near} {}", place.after)))
}

fn verb_call(place: &Place) -> Option<Repair> {
    let line = place.line();
    let (verb, arguments) = line.trim().strip_suffix(')')?.split_once('(')?;
    place.verbs.contains(&verb).then(|| (format!("`{verb}` takes no parentheses"), format!("{verb} {arguments}")))
}

/// A word that stands where an operator, a comma or `with` should be.
fn clause_word(place: &Place) -> Option<Repair> {
    let word = first_word(place.after);
    let rest = place.after[word.len()..].trim_start();
    let before = place.before.trim_end();
    if !is_word(word) || !before.contains(' ') {
        return None;
    }
    if let Some(clause) = nearest(word, &["with", "from"]).filter(|_| word.len() > 2 && !rest.starts_with('=')) {
        return Some((
            format!("`{word}` is not a clause; did you mean `{clause}`?"),
            format!("{before} {clause} {rest}"),
        ));
    }
    let (message, joint) = match () {
        _ if rest.starts_with('=') && (before.contains(" with ") || before.contains('=')) => {
            ("a comma is missing", ",")
        }
        _ if rest.starts_with('=') => ("options follow the word `with`", " with"),
        _ if before.contains('~') => ("terms are joined by `+`; a name with spaces goes in backticks", " +"),
        _ if before.starts_with("fit ") => ("`~` goes between the response and the terms", " ~"),
        _ => ("a comma is missing; a name with spaces goes in backticks", ","),
    };
    Some((message.into(), format!("{before}{joint} {}", place.after)))
}

fn unexpected(place: &Place, open: &[(usize, &str)], span: Span) -> Diagnostic {
    let (word, before) = (first_word(place.after), place.before.trim_end());
    let unclosed = open.last().filter(|(_, mark)| word.is_empty() || mark.contains(['"', '`', '\'']));
    let dangling = before.chars().last().filter(|last| "+-*/^~,:=<>%$".contains(*last));
    if let Some(last) = dangling.filter(|_| word.is_empty()) {
        let span = Span { start: span.start - (place.before.len() - before.len()) - 1, ..span };
        return error!("something should follow this `{last}`").at(span);
    }
    if let Some(&(start, mark)) = unclosed {
        return never_closed(start, mark, span);
    }
    let error = match before.to_lowercase().split(' ').next().unwrap_or_default() {
        _ if place.line().contains('{') && place.line().contains(['"', '#']) => {
            error!("`{{…}}` in text must hold an expression"; "write `{{{{` for a plain brace")
        }
        "let" | "param" => error!("this is not a whole definition"; "write it like: let x = 1"),
        "for" => error!("this is not a whole loop"; "write it like: for x in [1, 2] {{ print x }}"),
        "if" | "else" => {
            error!("this is not a whole `if`"; "write it like: if x == 1 {{ print x }} else {{ print 0 }}")
        }
        "report" => error!("this is not a whole report block"; "write it like: report \"out.html\" {{ fit y ~ . }}"),
        first if is_word(before) && !place.verbs.contains(&first) => {
            error!("there is no verb `{before}`"; "`help` lists the verbs")
        }
        _ if word.is_empty() => error!("the statement ends too early"),
        _ if place.after.trim() == word && ["by", "with", "from", "as"].contains(&word) => {
            error!("something should follow `{word}`")
        }
        _ if word == "with" => error!("each option needs a value"; "write it like: with level=0.9"),
        _ => {
            error!("`{word}` was not expected here"; "a statement reads: VERB subject by CRITERION with name=value from NAME as NAME")
        }
    };
    error.at(span)
}

fn never_closed(start: usize, mark: &str, span: Span) -> Diagnostic {
    error!("this {mark} is never closed"; "add {} where it ends", closing(mark)).at(Span {
        start,
        end: start + mark.len(),
        ..span
    })
}

impl Place<'_> {
    fn line(&self) -> String {
        format!("{}{}", self.before, self.after)
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.')
}

fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').unwrap_or(text.len());
    &text[..end.max(text.chars().next().map_or(0, char::len_utf8))]
}

fn closing(mark: &str) -> &str {
    match mark {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        quote => quote,
    }
}

/// The brackets and quotes still open at the end of `text`, with their positions.
fn open_marks(text: &str) -> Vec<(usize, &'static str)> {
    let (mut open, mut at) = (Vec::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let mark = ["\"\"\"", "\"", "`", "'", "(", "[", "{"].into_iter().find(|mark| rest.starts_with(mark));
        at += match mark {
            Some(mark) if closing(mark) == mark => match rest[mark.len()..].find(mark) {
                Some(length) => length + 2 * mark.len(),
                None => {
                    open.push((at, mark));
                    return open;
                }
            },
            Some(mark) => {
                open.push((at, mark));
                1
            }
            None if next == '#' => rest.find('\n').unwrap_or(rest.len()),
            None => {
                open.pop_if(|(_, mark)| rest.starts_with(closing(mark)));
                next.len_utf8()
            }
        };
    }
    open
}
