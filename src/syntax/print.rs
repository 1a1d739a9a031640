//! Expressions back to text, spaced as R spaces them: this is how terms get their names.

use std::fmt;

use super::ast::{Expr, ExprKind, Op, Piece};
use super::parse::is_plain_name;
use crate::message::{Argument, Message};

/// A name as it must be typed: in backticks where it needs them.
pub fn quoted(name: &str) -> String {
    if is_plain_name(name) {
        name.to_string()
    } else {
        format!("`{name}`")
    }
}

/// The shortest text that reads back as the same number.
pub fn number_text(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_string(),
        1e-5..1e16 => number.to_string(),
        _ => format!("{number:e}"),
    }
}

impl Argument for Expr {
    fn to_message(&self) -> Message {
        Message::plain(self.to_string())
    }
}

/// `{}` prints names bare, as results show them; `{:#}` prints code that can be typed.
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = f.alternate();
        let show = |expr: &Expr| {
            if code {
                format!("{expr:#}")
            } else {
                expr.to_string()
            }
        };
        match &self.kind {
            ExprKind::Number(number) => f.write_str(&number_text(*number)),
            ExprKind::Bool(truth) => write!(f, "{truth}"),
            ExprKind::Missing => f.write_str("NA"),
            ExprKind::RawText(text) => write!(f, "\"\"\"{text}\"\"\""),
            ExprKind::Text(pieces) => {
                let text = pieces.iter().map(|piece| match piece {
                    Piece::Text(text) => text.clone(),
                    Piece::Hole(expr) => format!("{{{}}}", show(expr)),
                });
                write!(f, "\"{}\"", text.collect::<String>())
            }
            ExprKind::Name(name) if code => f.write_str(&quoted(name)),
            ExprKind::Name(name) => f.write_str(name),
            ExprKind::Dot => f.write_str("."),
            ExprKind::Hole(inner) => write!(f, "{{{}}}", show(inner)),
            ExprKind::Group(inner) => write!(f, "({})", show(inner)),
            ExprKind::List(items) => write!(
                f,
                "[{}]",
                items.iter().map(show).collect::<Vec<_>>().join(", ")
            ),
            ExprKind::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| match &argument.name {
                    Some(name) => format!("{}={}", name.text, show(&argument.value)),
                    None => show(&argument.value),
                });
                write!(
                    f,
                    "{}({})",
                    function.text,
                    arguments.collect::<Vec<_>>().join(", ")
                )
            }
            ExprKind::Field(target, name) => write!(f, "{}${}", show(target), name.text),
            ExprKind::Index(target, index) => write!(f, "{}[{}]", show(target), show(index)),
            ExprKind::Prefix(Op::Not, operand) => write!(f, "not {}", show(operand)),
            ExprKind::Prefix(op, operand) => write!(f, "{}{}", op.symbol(), show(operand)),
            ExprKind::Chain(first, rest) => {
                f.write_str(&show(first))?;
                rest.iter().try_for_each(|(op, operand)| {
                    let space = if matches!(op, Op::Divide | Op::Power | Op::Colon) {
                        ""
                    } else {
                        " "
                    };
                    write!(f, "{space}{}{space}{}", op.symbol(), show(operand))
                })
            }
        }
    }
}
