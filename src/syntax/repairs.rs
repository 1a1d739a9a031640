//! Guesses at what a statement that does not parse was meant to be.

use super::KEYWORDS;
use super::brackets::plain_mark;
use super::mistakes::{Place, first_word, is_word};
use crate::diagnostic::nearest;
use crate::message::{Message, msg};

/// What is wrong, and the statement put right.
pub struct Repair {
    pub problem: Message,
    pub fixed: String,
}

/// In the order in which they are tried.
pub const REPAIRS: &[fn(&Place) -> Option<Repair>] = &[
    name_with_unit,
    question,
    help_phrase,
    plot_argument,
    several_groups,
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

/// `销售额（万元）`. No function has a name beyond ASCII, so the brackets belong to the name.
fn name_with_unit(place: &Place) -> Option<Repair> {
    let line = place.line();
    let mut first = None;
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
    Some(Repair {
        problem: msg!(name_needs_backticks, name = first?),
        fixed,
    })
}

fn question(place: &Place) -> Option<Repair> {
    let topic = place.line().strip_prefix('?')?.trim().to_string();
    Some(Repair {
        problem: msg!(spelled_otherwise, foreign = "?", ours = "help"),
        fixed: format!("help {topic}"),
    })
}

/// `1 < x < 2` and `test a = b = 0`.
fn chained(place: &Place) -> Option<Repair> {
    let before = place.before.trim_end();
    let after = place.after;
    let (_, middle) = before.rsplit_once(['<', '>', '='])?;
    let joint = match after.chars().next()? {
        '<' | '>' => " and",
        '=' if before.starts_with("test ") => ",",
        _ => return None,
    };
    Some(Repair {
        problem: msg!(comparison_has_two_sides),
        fixed: format!("{before}{joint} {} {after}", middle.trim()),
    })
}

fn wide_marks(place: &Place) -> Option<Repair> {
    let narrow = |mark: char| match mark {
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '−' | '–' | '—' => '-',
        '×' => '*',
        '∼' | '〜' => '~',
        _ => plain_mark(mark),
    };
    let first = place.after.chars().find(|&mark| narrow(mark) != mark)?;
    let mut open_quote = None;
    let fixed = place.after.chars().map(|mark| match open_quote {
        Some((quote, wide)) => {
            let closes = mark == quote || (wide && narrow(mark) == quote);
            open_quote.take_if(|_| closes).map_or(mark, |_| quote)
        }
        None => {
            open_quote = matches!(narrow(mark), '"' | '`' | '\'')
                .then_some((narrow(mark), narrow(mark) != mark));
            narrow(mark)
        }
    });
    Some(Repair {
        problem: msg!(wide_mark, wide = first, plain = narrow(first)),
        fixed: format!("{}{}", place.before, fixed.collect::<String>()),
    })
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
        return Some(Repair {
            problem: msg!(spelled_otherwise, foreign = "!", ours = "not"),
            fixed: format!("{}not {}", place.before, &place.after[1..]),
        });
    }
    let (foreign, ours) = SPELLINGS
        .into_iter()
        .find(|(foreign, _)| line.contains(foreign))?;
    let spaced: Vec<&str> = line.split(foreign).map(str::trim).collect();
    Some(Repair {
        problem: msg!(spelled_otherwise, foreign, ours),
        fixed: spaced.join(&format!(" {ours} ")),
    })
}

fn bare_file(place: &Place) -> Option<Repair> {
    let line = place.line();
    let (verb, path) = line.split_once(' ')?;
    let is_bare = ["load", "include"].contains(&verb) && !path.contains(['"', '\'']);
    is_bare.then(|| Repair {
        problem: msg!(bare_file_name),
        fixed: format!("{verb} \"{}\"", path.trim()),
    })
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
    let fixed = line
        .split_inclusive(is_edge)
        .map(|part| match part.trim_end_matches(is_edge) {
            word if is_odd(word) => format!("`{word}`{}", &part[word.len()..]),
            _ => part.to_string(),
        });
    Some(Repair {
        problem: msg!(name_needs_backticks, name = word),
        fixed: fixed.collect(),
    })
}

fn assignment(place: &Place) -> Option<Repair> {
    let name = place.before.trim();
    let value = place.after.strip_prefix('=')?.trim();
    let is_formula = value.contains(char::is_alphabetic)
        && value
            .chars()
            .all(|c| c.is_alphanumeric() || " +._".contains(c));
    is_word(name).then(|| match is_formula {
        true => Repair {
            problem: msg!(assignment_or_formula, name),
            fixed: format!("fit {name} ~ {value}"),
        },
        false => Repair {
            problem: msg!(assignment_needs_let),
            fixed: format!("let {name} = {value}"),
        },
    })
}

fn verb_typo(place: &Place) -> Option<Repair> {
    let word = place.before.trim();
    let known: Vec<&str> = place.verbs.iter().copied().chain(KEYWORDS).collect();
    let near =
        nearest(word, &known).filter(|near| is_word(word) && !near.eq_ignore_ascii_case(word))?;
    Some(Repair {
        problem: msg!(verb_misspelt, word, near),
        fixed: format!("{near} {}", place.after),
    })
}

fn verb_call(place: &Place) -> Option<Repair> {
    let line = place.line();
    let (verb, arguments) = line.trim().strip_suffix(')')?.split_once('(')?;
    place.verbs.contains(&verb).then(|| Repair {
        problem: msg!(verb_called_like_function, verb),
        fixed: format!("{verb} {arguments}"),
    })
}

/// A word that stands where an operator, a comma or `with` should be.
fn clause_word(place: &Place) -> Option<Repair> {
    let word = first_word(place.after);
    let rest = place.after[word.len()..].trim_start();
    let before = place.before.trim_end();
    if !is_word(word) || !before.contains(' ') {
        return None;
    }
    if let Some(clause) =
        nearest(word, &["with", "from"]).filter(|_| word.len() > 2 && !rest.starts_with('='))
    {
        return Some(Repair {
            problem: msg!(clause_misspelt, word, clause),
            fixed: format!("{before} {clause} {rest}"),
        });
    }
    let joined_by = |joint: &str, problem: Message| Repair {
        problem,
        fixed: format!("{before}{joint} {}", place.after),
    };
    let is_option = rest.starts_with('=');
    let follows_option = before.contains(" with ") || before.contains('=');
    Some(match () {
        _ if is_option && follows_option => joined_by(",", msg!(comma_missing)),
        _ if is_option => joined_by(" with", msg!(options_follow_with)),
        _ if before.contains('~') => joined_by(" +", msg!(plus_missing)),
        _ if before.starts_with("fit ") => joined_by(" ~", msg!(tilde_missing)),
        _ => joined_by(",", msg!(comma_or_backticks_missing)),
    })
}

/// `help missing values`.
fn help_phrase(place: &Place) -> Option<Repair> {
    let line = place.line();
    let phrase = line.strip_prefix("help ")?.trim();
    Some(Repair {
        problem: msg!(phrase_goes_in_quotes),
        fixed: format!("help \"{phrase}\""),
    })
}

/// `plot hist mpg`.
fn plot_argument(place: &Place) -> Option<Repair> {
    let kind = place.before.strip_prefix("plot ")?.trim();
    let column = first_word(place.after);
    let rest = &place.after[column.len()..];
    let takes_column = ["hist", "box", "acf", "added", "pairs"].contains(&kind);
    (takes_column && is_word(column)).then(|| Repair {
        problem: msg!(plot_column_in_brackets, kind),
        fixed: format!("plot {kind}({column}){rest}"),
    })
}

/// `summarize m = mean(x) by a, b`.
fn several_groups(place: &Place) -> Option<Repair> {
    let (start, first) = place.before.rsplit_once(" by ")?;
    let after = Some(place.after).filter(|after| after.starts_with(','))?;
    let clauses = [" with ", " from ", " as "]
        .iter()
        .filter_map(|clause| after.find(clause));
    let (others, rest) = after.split_at(clauses.min().unwrap_or(after.len()));
    (!first.contains('=')).then(|| Repair {
        problem: msg!(groups_go_in_list),
        fixed: format!("{start} by [{}{}]{rest}", first.trim(), others.trim_end()),
    })
}
