//! Syntax errors in the user's words. A repair is offered only if the repaired text parses further.

use super::brackets::{never_closed, open_marks};
use super::parse::first_error;
use super::repairs::{REPAIRS, Repair};
use crate::diagnostic::{Diagnostic, Span, error};
use crate::limits;
use crate::message::msg;

/// The statement around an error, split at the place where parsing stopped.
pub struct Place<'a> {
    pub before: &'a str,
    pub after: &'a str,
    pub verbs: &'a [&'a str],
}

pub(super) fn explain(text: &str, at: usize, source: usize, verbs: &[&str]) -> Diagnostic {
    let at = if text[at..].trim().is_empty() {
        text.trim_end().len().min(at)
    } else {
        at
    };
    let start = text[..at].rfind(['\n', ';']).map_or(0, |found| found + 1);
    let start = at - text[start..at].trim_start().len();
    let end = text[at..]
        .find(['\n', '\r', ';'])
        .map_or(text.len(), |found| at + found);
    let place = Place {
        before: &text[start..at],
        after: &text[at..end],
        verbs,
    };
    let span = Span {
        source,
        start: at,
        end: at + first_word(place.after).len(),
    };
    let open = open_marks(&text[..at]);
    if open.len() >= limits::NESTING {
        return too_deep().at(span);
    }
    if let Some(habit) = random_effect(&place).or_else(|| habit_from_r(&text[start..end])) {
        return habit.at(Span { source, start, end });
    }
    // A bracket left open swallows the lines after it, and the fault is the bracket's.
    if let Some(&(opened, mark)) = open
        .last()
        .filter(|&&(opened, mark)| opened < start && mark != "{")
        .filter(|last| open_marks(text).contains(last))
    {
        return never_closed(opened, mark, span);
    }
    for Repair { problem, fixed } in REPAIRS.iter().filter_map(|repair| repair(&place)) {
        let repaired = format!("{}{fixed}{}", &text[..start], &text[end..]);
        if first_error(&repaired).is_none_or(|next| next > start + fixed.len()) {
            return Diagnostic::new(problem)
                .hint(msg!(write_it_so, fixed = fixed.trim()))
                .at(span);
        }
    }
    unexpected(&place, &open_marks(&text[..end]), span)
}

pub(super) fn too_deep() -> Diagnostic {
    error!(nested_too_deep, limit = limits::NESTING)
}

/// lme4's `(1 | g)`.
fn random_effect(place: &Place) -> Option<Diagnostic> {
    let (group, _) = place
        .after
        .strip_prefix('|')?
        .trim_start_matches('|')
        .split_once(')')?;
    let (outside, effects) = place.before.rsplit_once('(')?;
    let is_term = outside.contains('~')
        && outside.trim_end().ends_with(['+', '~'])
        && !effects.contains(['<', '>', '=']);
    is_term.then(|| error!(random_effect, group = group.trim()))
}

/// The regfit statement for a line of R.
pub(super) fn habit_from_r(statement: &str) -> Option<Diagnostic> {
    let statement = statement.trim();
    let assigned = ["<-", "="].iter().find_map(|arrow| {
        statement
            .split_once(arrow)
            .filter(|(name, _)| is_word(name.trim()))
    });
    let (name, value) = match assigned {
        Some((name, value)) if !value.starts_with('=') => (Some(name.trim()), value.trim()),
        _ => (None, statement),
    };
    let named = name.map(|name| format!(" as {name}")).unwrap_or_default();
    let call = value
        .strip_suffix(')')
        .and_then(|call| call.split_once('('));
    let (function, arguments) = call.unwrap_or_default();
    let first = arguments
        .rsplit_once(", data")
        .or(arguments.rsplit_once(",data"))
        .map_or(arguments, |(first, _)| first);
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
            return Some(error!(no_packages));
        }
        _ if statement[name?.len()..].trim_start().starts_with("<-") => {
            return Some(error!(does_not_assign_here, name = name?, value));
        }
        _ => return None,
    };
    Some(error!(call_from_r, function, fixed))
}

fn unexpected(place: &Place, open: &[(usize, &str)], span: Span) -> Diagnostic {
    let word = first_word(place.after);
    let before = place.before.trim_end();
    let unclosed = open
        .last()
        .filter(|(_, mark)| word.is_empty() || mark.contains(['"', '`', '\'']));
    let dangling = before
        .chars()
        .last()
        .filter(|last| "+-*/^~,:=<>%$".contains(*last));
    if let Some(last) = dangling.filter(|_| word.is_empty()) {
        let span = Span {
            start: span.start - (place.before.len() - before.len()) - 1,
            ..span
        };
        return error!(something_should_follow, last).at(span);
    }
    if let Some(&(start, mark)) = unclosed {
        return never_closed(start, mark, span);
    }
    let error = match before.to_lowercase().split(' ').next().unwrap_or_default() {
        _ if place.line().contains('{') && place.line().contains(['"', '#']) => {
            error!(text_must_hold_expression)
        }
        "let" | "param" => error!(not_whole_definition),
        "for" => error!(not_whole_loop),
        "if" | "else" => {
            error!(not_whole_if)
        }
        "report" => error!(not_whole_report_block),
        first if is_word(before) && !place.verbs.contains(&first) => {
            error!(statement_has_unknown_verb, word = before)
        }
        _ if word.is_empty() => error!(statement_ends_too_early),
        _ if place.after.trim() == word && ["by", "with", "from", "as"].contains(&word) => {
            error!(something_should_follow_word, word)
        }
        _ if word == "with" => error!(each_option_needs_value),
        _ => {
            error!(not_expected_here, word)
        }
    };
    error.at(span)
}

impl Place<'_> {
    /// The whole statement.
    pub fn line(&self) -> String {
        format!("{}{}", self.before, self.after)
    }
}

/// Whether it could be a name without backticks.
pub fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || c == '_' || c == '.')
}

/// The word that the text starts with, or else its first character.
pub fn first_word(text: &str) -> &str {
    let end = text
        .find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.')
        .unwrap_or(text.len());
    &text[..end.max(text.chars().next().map_or(0, char::len_utf8))]
}
