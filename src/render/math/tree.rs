//! A formula's structure.

pub use pulldown_latex::event::{ColumnAlignment, DelimiterSize, Font, ScriptPosition, Style};

use super::symbols::Accent;

#[derive(Clone)]
pub enum Node {
    Row(Vec<Node>),
    Symbol(Symbol),
    Number(String, Option<Font>),
    Text(String, Option<Font>),
    /// An upright name, such as `log`.
    Function(String),
    /// Its width in ems.
    Space(f32),
    Fraction {
        above: Box<Node>,
        below: Box<Node>,
        has_bar: bool,
    },
    Root {
        radicand: Box<Node>,
        index: Option<Box<Node>>,
    },
    Scripts {
        base: Box<Node>,
        below: Option<Box<Node>>,
        above: Option<Box<Node>>,
        position: ScriptPosition,
    },
    Accented(Box<Node>, &'static Accent),
    /// Brackets that grow with what they hold.
    Fenced {
        open: Option<char>,
        inside: Box<Node>,
        close: Option<char>,
    },
    Table(Table),
    Styled(Box<Node>, Style),
    Colored(Box<Node>, [u8; 3]),
}

#[derive(Clone, Copy)]
pub struct Symbol {
    pub character: char,
    pub role: Role,
    pub font: Option<Font>,
    pub size: Option<DelimiterSize>,
    pub is_negated: bool,
}

/// What decides the space around a node.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Operand,
    /// A function's name, or a large sign such as a sum's.
    Operator,
    Binary,
    Relation,
    Open,
    Close,
    Punctuation,
    Space,
}

#[derive(Clone)]
pub struct Table {
    pub kind: TableKind,
    pub columns: Vec<ColumnAlignment>,
    pub rows: Vec<Vec<Node>>,
    /// For each rule, the number of columns before it.
    pub column_rules: Vec<usize>,
    /// For each rule, the number of rows above it.
    pub row_rules: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TableKind {
    Matrix,
    Cases,
    /// Equations whose cells join in pairs.
    Aligned,
    /// Equations, one to a line.
    Lines,
    /// The lines of a script.
    Stack,
}

impl Node {
    /// The nodes as one.
    pub fn row(mut nodes: Vec<Node>) -> Self {
        if nodes.len() == 1 {
            nodes.remove(0)
        } else {
            Self::Row(nodes)
        }
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Symbol(symbol) => symbol.role,
            Self::Function(_) => Role::Operator,
            Self::Space(_) => Role::Space,
            Self::Scripts { base, .. } => base.role(),
            _ => Role::Operand,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Row(nodes) if nodes.is_empty())
    }

    /// Whether a thin space parts this from the next node, as on each side of the name in `n log
    /// n`.
    pub fn stands_off(&self, next: &Node) -> bool {
        match (self.role(), next.role()) {
            (Role::Operator, Role::Operand)
            | (Role::Operand | Role::Close | Role::Operator, Role::Operator) => true,
            (Role::Operator, Role::Open) => matches!(self, Self::Scripts { .. }),
            _ => false,
        }
    }
}

impl Symbol {
    /// The symbol in Unicode, with its font and its stroke.
    pub fn text(&self) -> String {
        use unicode_normalization::UnicodeNormalization;

        let letter = super::alphabet::letter(self.character, self.font);
        if self.is_negated {
            [letter, '\u{338}'].into_iter().nfc().collect()
        } else {
            letter.to_string()
        }
    }
}
