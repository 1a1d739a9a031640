//! The description of a verb, a method, a criterion or a plot.

use super::{Call, Outcome};
use crate::diagnostic::Result;
use crate::message::{Key, key};

/// What the checks, the help and completion know of something that a script can name.
pub struct Spec {
    pub name: &'static str,
    pub usage: &'static str,
    /// One line; its `.detail` attributes are the definitions, and all else that a user needs to
    /// know.
    pub text: Key,
    pub options: &'static [Param],
    /// A whole script, which a test runs.
    pub example: &'static str,
}

/// An option.
#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    /// What it means; its `.default` attribute is the default, as the help shows it.
    pub text: Key,
}

/// How an option's value is read.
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

/// What comes straight after a verb.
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

/// No limit on the number of a subject's items.
pub const ANY: usize = usize::MAX;

/// A verb's spec, the shape of its statements, and what it does.
pub struct Verb {
    pub spec: Spec,
    pub subject: Subject,
    pub clauses: &'static [Clause],
    pub run: fn(&mut Call) -> Result<Outcome>,
}

/// Specs, each with the constructor of what it stands for. `forms!` keeps the two in step.
pub struct Forms<C: 'static> {
    pub specs: &'static [Spec],
    pub constructors: &'static [C],
}

/// `forms![(spec, constructor), …]`
macro_rules! forms {
    ($(($spec:expr, $constructor:expr $(,)?)),* $(,)?) => {
        $crate::verbs::spec::Forms {
            specs: &[$($spec),*],
            constructors: &[$($constructor),*],
        }
    };
}

pub(super) use forms;

impl<C> Forms<C> {
    /// The constructor of one of `specs`.
    pub fn constructor(&self, name: &str) -> &'static C {
        let at = self.specs.iter().position(|spec| spec.name == name);
        &self.constructors[at.expect("the name came from these specs")]
    }
}

/// An option whose value is any expression.
pub const fn option(name: &'static str, text: Key) -> Param {
    Param {
        name,
        kind: Kind::Expression,
        text,
    }
}

impl Param {
    /// The same option, with another kind of value.
    pub const fn of(self, kind: Kind) -> Param {
        Param { kind, ..self }
    }
}

pub const LEVEL: Param = option("level", key!(option_level_spec));
pub const SCALE: Param =
    option("scale", key!(option_scale)).of(Kind::Word(&["fitted", "original"]));

pub const PREPARED: Param = option("prepared", key!(option_prepared));

/// The spec of this name, in any letter case.
pub fn named<'a>(specs: &'a [Spec], name: &str) -> Option<&'a Spec> {
    specs
        .iter()
        .find(|spec| spec.name.eq_ignore_ascii_case(name))
}
