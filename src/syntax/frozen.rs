//! An expression over columns with everything else fixed: variables, means, kept levels.
//!
//! It is the same function on any rows, so it is what a model keeps of its formula and of each
//! `derive`.

use super::Op;

/// `expr::frozen` makes and evaluates these.
#[derive(Clone, Debug, PartialEq)]
pub enum Frozen {
    Column(String),
    Number(f64),
    Text(String),
    Bool(bool),
    Missing,
    List(Vec<Frozen>),
    Prefix(Op, Box<Frozen>),
    Chain(Box<Frozen>, Vec<(Op, Frozen)>),
    /// The arguments are in the order of the function's parameters.
    Call(String, Vec<Option<Frozen>>),
}

impl Frozen {
    /// What `impute` does to a column: `impute(x, value)`. Scripts can't call it.
    pub const IMPUTE: &str = "impute";
    /// A summary within groups: `by_group(values, key, its values, …)`, with one of each value for
    /// each group.
    pub const BY_GROUP: &str = "by_group";

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Frozen>) -> Frozen {
        Frozen::Call(
            function.to_string(),
            arguments.into_iter().map(Some).collect(),
        )
    }

    pub fn children(&self) -> Vec<&Frozen> {
        match self {
            Frozen::List(items) => items.iter().collect(),
            Frozen::Prefix(_, operand) => vec![operand],
            Frozen::Chain(first, rest) => std::iter::once(&**first)
                .chain(rest.iter().map(|(_, operand)| operand))
                .collect(),
            Frozen::Call(_, arguments) => arguments.iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// The columns that it reads, with repeats.
    pub fn columns(&self) -> Vec<&str> {
        match self {
            Frozen::Column(name) => vec![name],
            _ => self
                .children()
                .into_iter()
                .flat_map(Frozen::columns)
                .collect(),
        }
    }

    /// Whether it only tidies `column`, so that a second go would change nothing.
    pub fn only_tidies(&self, column: &str) -> bool {
        match self {
            Frozen::Column(name) => name == column,
            Frozen::Call(function, arguments)
                if [
                    "fill",
                    "lump",
                    "factor",
                    "lower",
                    "trim",
                    "number",
                    Frozen::IMPUTE,
                ]
                .contains(&function.as_str()) =>
            {
                let mut arguments = arguments.iter().flatten();
                arguments
                    .next()
                    .is_some_and(|subject| subject.only_tidies(column))
                    && arguments.all(|other| !other.columns().contains(&column))
            }
            _ => false,
        }
    }
}
