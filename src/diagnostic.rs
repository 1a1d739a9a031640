//! What went wrong, where, and how to put it right.

use std::fmt;

use crate::message::{Message, key, listed, msg};

/// A byte range in one of the interpreter's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span {
            end: last.end,
            ..self
        }
    }
}

/// An error or a warning. Inner code gives the message; its caller attaches the span.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub message: Message,
    pub hints: Vec<Message>,
    pub span: Option<Span>,
}

pub type Result<T> = std::result::Result<T, Diagnostic>;

impl Diagnostic {
    /// The message's own hints in the catalogue come with it.
    pub fn new(message: Message) -> Self {
        Self {
            hints: message.attributes("hint"),
            message,
            span: None,
        }
    }

    pub fn hint(mut self, hint: Message) -> Self {
        self.hints.push(hint);
        self
    }

    /// Attaches a span, unless a narrower one is already there.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// "There is no such name", with the nearest known name or else a list of them.
    pub fn unknown<S: AsRef<str>>(
        what: Message,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        let error = Self::new(msg!(unknown_name, what, name));
        match nearest(name, &known) {
            Some(near) if near.to_lowercase() == name.to_lowercase() => {
                error.hint(msg!(letter_case_matters, near))
            }
            Some(near) => error.hint(msg!(did_you_mean, near)),
            None if known.is_empty() => error,
            None => error.hint(msg!(
                choices_are,
                choices = listed(&Vec::from_iter(known.iter().map(S::as_ref)))
            )),
        }
    }

    /// Whether a hint names what was probably meant.
    pub fn has_guess(&self) -> bool {
        self.hints
            .iter()
            .any(|hint| hint.is(key!(did_you_mean)) || hint.is(key!(letter_case_matters)))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.message)?;
        self.hints.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Diagnostic {}

pub(crate) trait At {
    fn at(self, span: Span) -> Self;
}

impl<T> At for Result<T> {
    fn at(self, span: Span) -> Self {
        self.map_err(|error| error.at(span))
    }
}

/// A diagnostic from a message's name and arguments, as for `msg!`.
macro_rules! error {
    ($($message:tt)*) => {
        $crate::diagnostic::Diagnostic::new($crate::message::msg!($($message)*))
    };
}

macro_rules! bail {
    ($($error:tt)*) => { return Err($crate::diagnostic::error!($($error)*)) };
}

pub(crate) use {bail, error};

/// The known name that `name` most likely misspells or cuts short; the first wins a tie.
pub(crate) fn nearest<'a, S: AsRef<str>>(name: &str, known: &'a [S]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        if candidate.chars().count().abs_diff(length) > 40 || length > 200 {
            return None;
        }
        let edits = strsim::osa_distance(&name, &candidate);
        let is_close = edits <= (length + 1) / 3 && edits < length;
        is_close
            .then_some(edits)
            .or((length > 1 && candidate.starts_with(&name)).then_some(length))
    };
    let scored = known
        .iter()
        .filter_map(|candidate| Some((distance(candidate.as_ref())?, candidate.as_ref())));
    scored
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearest_finds_swaps_case_and_prefixes_but_not_strangers() {
        let known = ["qsec", "wt", "Population", "销售额"];
        assert_eq!(nearest("qsce", &known), Some("qsec"));
        assert_eq!(nearest("WT", &known), Some("wt"));
        assert_eq!(nearest("pop", &known), Some("Population"));
        assert_eq!(nearest("销售量", &known), Some("销售额"));
        assert_eq!(nearest("z", &known), None);
    }
}
