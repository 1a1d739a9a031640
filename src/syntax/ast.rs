//! The syntax tree. Formulas are expressions too; the verb decides how to read them.

use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Prose(Vec<Piece>),
    Let(Name, Expr),
    Param(Name, Expr),
    For(Name, Expr, Vec<Statement>),
    /// Conditions with their blocks, then the `else` block.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    Report(Expr, Vec<Statement>),
    Include(Expr),
    Command(Box<Command>),
    Show(Expr),
}

/// `[quiet] VERB subject [by …] [with …] [from …] [as …]`
#[derive(Clone, Debug)]
pub struct Command {
    pub quiet: bool,
    pub verb: Name,
    pub subject: Vec<Item>,
    pub by: Option<Expr>,
    pub options: Vec<Argument>,
    pub from: Option<Name>,
    pub name: Option<Name>,
}

/// One part of a subject: `value` or `left = value`.
#[derive(Clone, Debug)]
pub struct Item {
    pub left: Option<Expr>,
    pub value: Expr,
}

/// One argument of a call, which may be named.
#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

/// A name, and where it is written.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// A part of a string or of prose.
#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Hole(Expr),
}

/// An expression, and where it is written.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Bool(bool),
    Missing,
    Text(Vec<Piece>),
    /// `"""…"""`
    RawText(String),
    Name(String),
    Dot,
    /// `{expr}`: evaluated with no columns in scope.
    Hole(Box<Expr>),
    Group(Box<Expr>),
    List(Vec<Expr>),
    Call(Name, Vec<Argument>),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    /// `-`, `+` or `not` before an operand.
    Prefix(Op, Box<Expr>),
    /// Operators of one precedence, applied from the left. A sum of many terms stays shallow.
    Chain(Box<Expr>, Vec<(Op, Expr)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Tilde,
    Or,
    And,
    Not,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
    Colon,
    Power,
}

const SYMBOLS: [(Op, &str); 19] = [
    (Op::Tilde, "~"),
    (Op::Or, "or"),
    (Op::And, "and"),
    (Op::Not, "not"),
    (Op::Equal, "=="),
    (Op::NotEqual, "!="),
    (Op::Less, "<"),
    (Op::LessOrEqual, "<="),
    (Op::Greater, ">"),
    (Op::GreaterOrEqual, ">="),
    (Op::In, "in"),
    (Op::NotIn, "not in"),
    (Op::Plus, "+"),
    (Op::Minus, "-"),
    (Op::Times, "*"),
    (Op::Divide, "/"),
    (Op::Remainder, "%"),
    (Op::Colon, ":"),
    (Op::Power, "^"),
];

impl Op {
    pub fn symbol(self) -> &'static str {
        SYMBOLS[self as usize].1
    }

    pub fn from_symbol(symbol: &str) -> Option<Op> {
        SYMBOLS
            .iter()
            .find(|(_, known)| known.eq_ignore_ascii_case(symbol))
            .map(|&(op, _)| op)
    }
}

impl Expr {
    /// The expression inside any parentheses.
    pub fn bare(&self) -> &Expr {
        match &self.kind {
            ExprKind::Group(inner) => inner.bare(),
            _ => self,
        }
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.bare().kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// `name` or `name(arguments)`, as methods and criteria are written.
    pub fn as_call(&self) -> Option<(&str, &[Argument])> {
        match &self.bare().kind {
            ExprKind::Name(name) => Some((name, &[])),
            ExprKind::Call(name, arguments) => Some((&name.text, arguments)),
            _ => None,
        }
    }

    /// The two sides of `left op right`.
    pub fn as_binary(&self, wanted: Op) -> Option<(&Expr, &Expr)> {
        match &self.bare().kind {
            ExprKind::Chain(left, rest) => match rest.as_slice() {
                [(op, right)] if *op == wanted => Some((left, right)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether this name stands anywhere in it.
    pub fn mentions(&self, name: &str) -> bool {
        self.as_name() == Some(name)
            || self
                .children()
                .into_iter()
                .any(|child| child.mentions(name))
    }

    /// The expressions directly inside it.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Text(pieces) => holes(pieces).collect(),
            ExprKind::Hole(inner)
            | ExprKind::Group(inner)
            | ExprKind::Prefix(_, inner)
            | ExprKind::Field(inner, _) => {
                vec![inner]
            }
            ExprKind::List(items) => items.iter().collect(),
            ExprKind::Call(_, arguments) => {
                arguments.iter().map(|argument| &argument.value).collect()
            }
            ExprKind::Index(target, index) => vec![target, index],
            ExprKind::Chain(first, rest) => std::iter::once(&**first)
                .chain(rest.iter().map(|(_, e)| e))
                .collect(),
            _ => Vec::new(),
        }
    }
}

pub fn holes(pieces: &[Piece]) -> impl Iterator<Item = &Expr> {
    pieces.iter().filter_map(|piece| match piece {
        Piece::Hole(expr) => Some(expr),
        Piece::Text(_) => None,
    })
}
