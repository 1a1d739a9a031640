//! What went wrong, where, and how to put it right.

use std::fmt;

/// A byte range in one of the interpreter's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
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
    pub message: String,
    pub hints: Vec<String>,
    pub span: Option<Span>,
}

pub type Result<T> = std::result::Result<T, Diagnostic>;

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            hints: Vec::new(),
            span: None,
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Attaches a span, unless a narrower one is already there.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// "There is no such name", with the nearest known name or else a list of them.
    pub fn unknown<S: AsRef<str>>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        let error = Self::new(format!("there is no {what} `{name}`"));
        match nearest(name, &known) {
            Some(near) if near.to_lowercase() == name.to_lowercase() => {
                error.hint(format!("letter case matters: did you mean `{near}`?"))
            }
            Some(near) => error.hint(format!("did you mean `{near}`?")),
            None if known.is_empty() => error,
            None => error.hint(format!("the choices are {}", listed(&known))),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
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

/// Builds a diagnostic from a format string, then hints after semicolons.
macro_rules! error {
    ($message:literal $(, $arg:expr)* $(; $hint:literal $(, $hint_arg:expr)*)* $(,)?) => {
        $crate::diagnostic::Diagnostic::new(format!($message $(, $arg)*))
            $(.hint(format!($hint $(, $hint_arg)*)))*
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

/// Names joined by commas, cut short when there are many.
pub(crate) fn listed<S: AsRef<str>>(names: &[S]) -> String {
    listed_up_to(names, 20)
}

pub(crate) fn listed_up_to<S: AsRef<str>>(names: &[S], most: usize) -> String {
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), grouped(more)),
    }
}

/// "1 row", "2,930 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

pub(crate) fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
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
