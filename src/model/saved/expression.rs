//! Expressions to postfix tokens, and back.

use super::format::{Expression, Figure, Token};
use crate::syntax::{Frozen, Op};

/// Deeper than any script's expression is likely to be, and safe to recurse through.
const DEEPEST: usize = 512;

pub fn flatten(frozen: &Frozen) -> Expression {
    let mut tokens: Expression = frozen.children().into_iter().flat_map(flatten).collect();
    tokens.push(match frozen {
        Frozen::Column(name) => Token::Column(name.clone()),
        Frozen::Number(number) => Token::Number(Figure(*number)),
        Frozen::Text(text) => Token::Text(text.clone()),
        Frozen::Bool(truth) => Token::Bool(*truth),
        Frozen::Missing => Token::Missing,
        Frozen::List(items) => Token::List(items.len()),
        Frozen::Prefix(op, _) => Token::Prefix(op.symbol().into()),
        Frozen::Chain(_, rest) => {
            Token::Chain(rest.iter().map(|(op, _)| op.symbol().into()).collect())
        }
        Frozen::Call(name, slots) => {
            Token::Call(name.clone(), slots.iter().map(Option::is_some).collect())
        }
    });
    tokens
}

/// `None` unless the tokens make exactly one expression.
pub fn build(tokens: Expression) -> Option<Frozen> {
    let mut stack: Vec<(Frozen, usize)> = Vec::new();
    for token in tokens {
        let count = match &token {
            Token::List(count) => *count,
            Token::Prefix(_) => 1,
            Token::Chain(ops) => ops.len() + 1,
            Token::Call(_, given) => given.iter().filter(|is_given| **is_given).count(),
            _ => 0,
        };
        let operands = stack.split_off(stack.len().checked_sub(count)?);
        let depth = 1 + operands.iter().map(|(_, depth)| *depth).max().unwrap_or(0);
        let mut operands = operands.into_iter().map(|(operand, _)| operand);
        let frozen = match token {
            _ if depth > DEEPEST => return None,
            Token::Column(name) => Frozen::Column(name),
            Token::Number(Figure(number)) => Frozen::Number(number),
            Token::Text(text) => Frozen::Text(text),
            Token::Bool(truth) => Frozen::Bool(truth),
            Token::Missing => Frozen::Missing,
            Token::List(_) => Frozen::List(operands.collect()),
            Token::Prefix(op) => Frozen::Prefix(Op::from_symbol(&op)?, operands.next()?.into()),
            Token::Chain(ops) => {
                let first = operands.next()?;
                let links = ops
                    .iter()
                    .zip(operands)
                    .map(|(op, operand)| Some((Op::from_symbol(op)?, operand)));
                Frozen::Chain(first.into(), links.collect::<Option<_>>()?)
            }
            Token::Call(name, given) => Frozen::Call(
                name,
                given
                    .into_iter()
                    .map(|is_given| is_given.then(|| operands.next()).flatten())
                    .collect(),
            ),
        };
        stack.push((frozen, depth));
    }
    let (frozen, _) = stack.pop()?;
    stack.is_empty().then_some(frozen)
}
