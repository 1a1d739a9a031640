//! pest's pairs to the syntax tree.

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

use super::ast::*;
use super::brackets::plain_mark;
use super::mistakes;
use crate::diagnostic::{Result, Span, error};
use crate::limits;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/reg.pest"]
struct Grammar;

/// Parses a script. `source` goes into each span; `verbs` serve "did you mean".
pub fn parse(text: &str, source: usize, verbs: &[&str]) -> Result<Vec<Statement>> {
    match Grammar::parse(Rule::script, text) {
        Ok(pairs) => Builder { source }.statements(pairs.filter(is_meaningful)),
        Err(error) => Err(mistakes::explain(text, position(&error), source, verbs)),
    }
}

/// Where parsing stops, if it does.
pub(super) fn first_error(text: &str) -> Option<usize> {
    Grammar::parse(Rule::script, text)
        .err()
        .map(|error| position(&error))
}

pub(super) fn is_plain_name(text: &str) -> bool {
    !text.starts_with('`')
        && Grammar::parse(Rule::name, text).is_ok_and(|pairs| pairs.as_str() == text)
}

fn position(error: &pest::error::Error<Rule>) -> usize {
    match error.location {
        InputLocation::Pos(at) | InputLocation::Span((at, _)) => at,
    }
}

fn is_meaningful(pair: &Pair<Rule>) -> bool {
    use Rule::*;
    let is_punctuation = matches!(
        pair.as_rule(),
        open_round
            | close_round
            | open_square
            | close_square
            | open_block
            | close_block
            | assign
            | rest_of_line
            | EOI
    );
    let is_keyword = matches!(
        pair.as_rule(),
        kw_let
            | kw_param
            | kw_for
            | kw_in
            | kw_if
            | kw_else
            | kw_report
            | kw_include
            | kw_by
            | kw_with
            | kw_from
            | kw_as
    );
    !is_punctuation && !is_keyword
}

fn parts(pair: Pair<Rule>) -> impl DoubleEndedIterator<Item = Pair<Rule>> {
    pair.into_inner().filter(is_meaningful)
}

fn exactly<const N: usize>(pair: Pair<Rule>) -> [Pair<Rule>; N] {
    let mut parts = parts(pair);
    std::array::from_fn(|_| parts.next().expect("the grammar fixes the number of parts"))
}

fn operator(pair: &Pair<Rule>) -> Op {
    // Only `not in` can be spelled with varying space.
    Op::from_symbol(&pair.as_str().chars().map(plain_mark).collect::<String>()).unwrap_or(Op::NotIn)
}

fn prefixed(op: Op, start: Span, operand: Expr) -> Expr {
    Expr {
        span: start.to(operand.span),
        kind: ExprKind::Prefix(op, Box::new(operand)),
    }
}

fn chain(first: Expr, rest: Vec<(Op, Expr)>) -> Expr {
    match rest.last() {
        None => first,
        Some((_, last)) => Expr {
            span: first.span.to(last.span),
            kind: ExprKind::Chain(Box::new(first), rest),
        },
    }
}

struct Builder {
    source: usize,
}

impl Builder {
    fn span(&self, pair: &Pair<Rule>) -> Span {
        let start = pair.as_span().start();
        Span {
            source: self.source,
            start,
            end: start + pair.as_str().trim_end().len(),
        }
    }

    fn name(&self, pair: Pair<Rule>) -> Name {
        Name {
            text: pair.as_str().trim_matches('`').to_string(),
            span: self.span(&pair),
        }
    }

    fn statements<'a>(
        &self,
        pairs: impl Iterator<Item = Pair<'a, Rule>>,
    ) -> Result<Vec<Statement>> {
        pairs.map(|pair| self.statement(pair)).collect()
    }

    fn statement(&self, pair: Pair<Rule>) -> Result<Statement> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::prose => StatementKind::Prose(self.pieces(pair)?),
            rule @ (Rule::let_be | Rule::param) => {
                let [name, value] = exactly(pair);
                let make = if rule == Rule::param {
                    StatementKind::Param
                } else {
                    StatementKind::Let
                };
                make(self.name(name), self.expr(value)?)
            }
            Rule::for_loop => {
                let [name, items, body] = exactly(pair);
                StatementKind::For(
                    self.name(name),
                    self.expr(items)?,
                    self.statements(parts(body))?,
                )
            }
            Rule::if_else => {
                let mut parts_left = parts(pair);
                let mut branches = Vec::new();
                let mut otherwise = Vec::new();
                while let Some(first) = parts_left.next() {
                    match parts_left.next() {
                        Some(body) => {
                            branches.push((self.expr(first)?, self.statements(parts(body))?))
                        }
                        None => otherwise = self.statements(parts(first))?,
                    }
                }
                StatementKind::If(branches, otherwise)
            }
            Rule::report => {
                let [path, body] = exactly(pair);
                StatementKind::Report(self.expr(path)?, self.statements(parts(body))?)
            }
            Rule::include => StatementKind::Include(self.only_expr(pair)?),
            Rule::command => StatementKind::Command(Box::new(self.command(pair)?)),
            _ => match mistakes::habit_from_r(pair.as_str()) {
                Some(error) => return Err(error.at(span)),
                None => StatementKind::Show(self.expr(pair)?),
            },
        };
        Ok(Statement { kind, span })
    }

    fn command(&self, pair: Pair<Rule>) -> Result<Command> {
        let mut rest = parts(pair).peekable();
        let quiet = rest.next_if(|part| part.as_rule() == Rule::quiet).is_some();
        let verb = self.name(rest.next().expect("a command has a verb"));
        let mut command = Command {
            quiet,
            verb,
            subject: Vec::new(),
            by: None,
            options: Vec::new(),
            from: None,
            name: None,
        };
        for part in rest {
            let span = self.span(&part);
            let only_name = |part| exactly::<1>(part).map(|name| self.name(name));
            let is_repeated = match part.as_rule() {
                Rule::by_clause => command.by.replace(self.only_expr(part)?).is_some(),
                Rule::from_clause => {
                    std::mem::replace(&mut command.from, only_name(part).into_iter().next())
                        .is_some()
                }
                Rule::as_clause => {
                    std::mem::replace(&mut command.name, only_name(part).into_iter().next())
                        .is_some()
                }
                Rule::with_clause => {
                    command.options.extend(self.arguments(parts(part))?);
                    false
                }
                _ => {
                    let mut sides = parts(part)
                        .map(|side| self.expr(side))
                        .collect::<Result<Vec<_>>>()?;
                    let value = sides.pop().expect("an item has a value");
                    command.subject.push(Item {
                        left: sides.pop(),
                        value,
                    });
                    false
                }
            };
            if is_repeated {
                return Err(error!(clause_given_twice).at(span));
            }
        }
        Ok(command)
    }

    fn arguments<'a>(&self, pairs: impl Iterator<Item = Pair<'a, Rule>>) -> Result<Vec<Argument>> {
        let argument = |pair| {
            let mut parts = parts(pair);
            let value = self.expr(parts.next_back().expect("an argument has a value"))?;
            Ok(Argument {
                name: parts.next().map(|name| self.name(name)),
                value,
            })
        };
        pairs.map(argument).collect()
    }

    fn pieces(&self, pair: Pair<Rule>) -> Result<Vec<Piece>> {
        let piece = |part: Pair<Rule>| {
            let text = part.as_str();
            Ok(match part.as_rule() {
                Rule::hole => Piece::Hole(self.only_expr(part)?),
                Rule::brace => Piece::Text(text[..1].to_string()),
                Rule::prose_break => Piece::Text("\n".to_string()),
                Rule::verbatim => Piece::Text(
                    text.lines()
                        .map(without_prose_mark)
                        .collect::<Vec<_>>()
                        .join("\n"),
                ),
                _ => Piece::Text(text.to_string()),
            })
        };
        parts(pair).map(piece).collect()
    }

    fn only_expr(&self, pair: Pair<Rule>) -> Result<Expr> {
        let [inner] = exactly(pair);
        self.expr(inner)
    }

    fn expr(&self, pair: Pair<Rule>) -> Result<Expr> {
        let span = self.span(&pair);
        let text = pair.as_str();
        let kind = match pair.as_rule() {
            Rule::number => match text.parse::<f64>() {
                Ok(number) if number.is_finite() => ExprKind::Number(number),
                _ => return Err(error!(number_too_large).at(span)),
            },
            Rule::boolean => ExprKind::Bool(text.eq_ignore_ascii_case("true")),
            Rule::missing => ExprKind::Missing,
            Rule::dot => ExprKind::Dot,
            Rule::name => ExprKind::Name(self.name(pair).text),
            Rule::raw_string => ExprKind::RawText(text[3..text.len() - 3].to_string()),
            Rule::string => ExprKind::Text(self.pieces(pair)?),
            Rule::hole => ExprKind::Hole(Box::new(self.only_expr(pair)?)),
            Rule::group => ExprKind::Group(Box::new(self.only_expr(pair)?)),
            Rule::list => ExprKind::List(
                parts(pair)
                    .map(|item| self.expr(item))
                    .collect::<Result<_>>()?,
            ),
            Rule::call => {
                let mut parts = parts(pair);
                ExprKind::Call(
                    self.name(parts.next().expect("a call has a name")),
                    self.arguments(parts)?,
                )
            }
            Rule::negation | Rule::signed | Rule::power => return self.right_to_left(pair),
            Rule::access => return self.access(pair),
            _ => {
                let mut parts = parts(pair);
                let first = self.expr(parts.next().expect("a chain has an operand"))?;
                let mut rest = Vec::new();
                while let (Some(op), Some(operand)) = (parts.next(), parts.next()) {
                    rest.push((operator(&op), self.expr(operand)?));
                }
                return Ok(chain(first, rest));
            }
        };
        Ok(Expr { kind, span })
    }

    /// Prefixes and powers, which bind to what is on their right.
    fn right_to_left(&self, pair: Pair<Rule>) -> Result<Expr> {
        self.check_stacking(&pair)?;
        let mut parts = parts(pair).rev();
        let mut expr = self.expr(parts.next().expect("an operator has an operand"))?;
        while let Some(op) = parts.next() {
            expr = match operator(&op) {
                Op::Power => chain(
                    self.expr(parts.next().expect("a power has a base"))?,
                    vec![(Op::Power, expr)],
                ),
                prefix => prefixed(prefix, self.span(&op), expr),
            };
        }
        Ok(expr)
    }

    fn access(&self, pair: Pair<Rule>) -> Result<Expr> {
        self.check_stacking(&pair)?;
        let mut parts = parts(pair);
        let mut expr = self.expr(parts.next().expect("an access has a target"))?;
        for part in parts {
            let span = expr.span.to(self.span(&part));
            let rule = part.as_rule();
            let [inner] = exactly(part);
            let kind = match rule {
                Rule::field => ExprKind::Field(Box::new(expr), self.name(inner)),
                _ => ExprKind::Index(Box::new(expr), Box::new(self.expr(inner)?)),
            };
            expr = Expr { kind, span };
        }
        Ok(expr)
    }

    fn check_stacking(&self, pair: &Pair<Rule>) -> Result<()> {
        if pair.clone().into_inner().len() > limits::NESTING {
            return Err(mistakes::too_deep().at(self.span(pair)));
        }
        Ok(())
    }
}

fn without_prose_mark(line: &str) -> &str {
    match line.trim_start().strip_prefix("#'") {
        Some(rest) => rest.strip_prefix(' ').unwrap_or(rest),
        None => line,
    }
}
