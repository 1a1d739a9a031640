//! The description of a verb, a method, a criterion or a plot.

use super::{Call, Outcome};
use crate::diagnostic::Result;
use crate::message::{Key, key};

pub struct Spec {
    pub name: &'static str,
    pub usage: &'static str,
    /// One line; its `.detail` attributes are the definitions, and all else that a user needs to know.
    pub text: Key,
    pub options: &'static [Param],
    /// A whole script, which a test runs.
    pub example: &'static str,
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    /// What it means; its `.default` attribute is the default, as the help shows it.
    pub text: Key,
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
        noun: Key,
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

pub const fn option(name: &'static str, text: Key) -> Param {
    Param {
        name,
        kind: Kind::Expression,
        text,
    }
}

impl Param {
    pub const fn of(self, kind: Kind) -> Param {
        Param { kind, ..self }
    }
}

pub const LEVEL: Param = option("level", key!(option_level_spec));
pub const SCALE: Param =
    option("scale", key!(option_scale)).of(Kind::Word(&["fitted", "original"]));

pub const PREPARED: Param = option("prepared", key!(option_prepared));

pub fn named<'a>(specs: &'a [Spec], name: &str) -> Option<&'a Spec> {
    specs
        .iter()
        .find(|spec| spec.name.eq_ignore_ascii_case(name))
}
