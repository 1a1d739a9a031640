//! The description of a verb, a method, a criterion or a plot.

use super::{Call, Outcome};
use crate::diagnostic::Result;

pub struct Spec {
    pub name: &'static str,
    pub usage: &'static str,
    /// One line.
    pub summary: &'static str,
    /// Definitions, and all else that a user needs to know. Paragraphs are split by line ends.
    pub details: &'static str,
    pub options: &'static [Param],
    /// A whole script, which a test runs.
    pub example: &'static str,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    /// As the help shows it.
    pub default: &'static str,
    pub about: &'static str,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Expression,
    /// An expression over the table's rows.
    Column,
    /// The names of terms or columns.
    Names,
    /// One of these words.
    Word(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub enum Subject {
    /// From so many to so many expressions, names or formulas.
    Items(usize, usize),
    /// `left = right, …`
    Equations,
    /// Items, or equations.
    Either,
    /// The verb's own options, with no `with` before them.
    Options,
    /// One of these, as `name` or `name(options)`, or else a formula if that is allowed.
    Form {
        of: &'static [Spec],
        noun: &'static str,
        or_formula: bool,
    },
}

/// What may follow a verb's subject, beside its options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clause {
    ByCriterion,
    ByGroups,
    From,
    As,
}

impl Clause {
    pub fn word(self) -> &'static str {
        match self {
            Clause::ByCriterion | Clause::ByGroups => "by",
            Clause::From => "from",
            Clause::As => "as",
        }
    }
}

pub const ANY: usize = usize::MAX;

pub struct Verb {
    pub spec: Spec,
    pub subject: Subject,
    pub clauses: &'static [Clause],
    pub run: fn(&mut Call) -> Result<Outcome>,
}

pub const fn option(name: &'static str, default: &'static str, about: &'static str) -> Param {
    Param {
        name,
        kind: Kind::Expression,
        default,
        about,
    }
}

impl Param {
    pub const fn of(self, kind: Kind) -> Param {
        Param { kind, ..self }
    }
}

pub const LEVEL: Param = option(
    "level",
    "as `set`",
    "The confidence level; tests are at one minus this.",
);
pub const SCALE: Param = option(
    "scale",
    "fitted",
    "`original` undoes a log, root or power on the response.",
)
.of(Kind::Word(&["fitted", "original"]));

pub const PREPARED: Param = option(
    "prepared",
    "as their history shows",
    "Whether the new rows' columns have had the model's `derive` steps already.",
);

pub fn named<'a>(specs: &'a [Spec], name: &str) -> Option<&'a Spec> {
    specs
        .iter()
        .find(|spec| spec.name.eq_ignore_ascii_case(name))
}
