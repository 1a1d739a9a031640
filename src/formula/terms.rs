//! The algebra of a formula's right side (Wilkinson and Rogers, 1973), as R has it.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use crate::diagnostic::{Diagnostic, Result, Span, error};
use crate::limits::FORMULA_TERMS;
use crate::message::{Message, grouped, msg};
use crate::syntax::{Expr, ExprKind, Op};

type Hashing = foldhash::fast::FixedState;
/// Each term is its variables' indices, ascending.
type Sum = IndexSet<Vec<usize>, Hashing>;

/// A variable of the formula, not yet worked out.
pub struct Symbol {
    pub expr: Expr,
    /// Whether the formula names it, rather than only `.`.
    pub is_named: bool,
}

/// A right side expanded into terms, each a list of its symbols.
pub struct Symbolic {
    /// By the text of their code, in order of first appearance.
    pub symbols: IndexMap<String, Symbol, Hashing>,
    /// Main effects first, then pairs, and so on.
    pub terms: Vec<Vec<usize>>,
    pub intercept: bool,
}

/// `dot` gives the columns that `.` stands for.
pub fn expand(right: &Expr, dot: &mut dyn FnMut() -> Vec<String>) -> Result<Symbolic> {
    let mut reader = Reader {
        symbols: IndexMap::default(),
        intercept: true,
        has_dot: false,
        is_crossing: false,
        absent: None,
        dot,
    };
    let mut terms: Vec<Vec<usize>> = reader.sum(right, true)?.into_iter().collect();
    if let Some(absent) = reader.absent.filter(|_| !reader.has_dot) {
        return Err(error!(removes_term_not_among, absent).at(absent.span));
    }
    terms.sort_by_key(Vec::len);
    Ok(Symbolic {
        symbols: reader.symbols,
        terms,
        intercept: reader.intercept,
    })
}

struct Reader<'a> {
    symbols: IndexMap<String, Symbol, Hashing>,
    intercept: bool,
    has_dot: bool,
    /// Whether what is being read is part of an interaction.
    is_crossing: bool,
    /// The first term that was removed, though it wasn't there.
    absent: Option<Expr>,
    dot: &'a mut dyn FnMut() -> Vec<String>,
}

fn as_arithmetic<T>(expr: &Expr, problem: Message) -> Result<T> {
    let hint = msg!(arithmetic_write_i, expr = format!("{expr:#}"));
    Err(Diagnostic::new(problem).hint(hint).at(expr.span))
}

fn check_count(count: f64, span: Span) -> Result<()> {
    if count <= FORMULA_TERMS as f64 {
        return Ok(());
    }
    let error = error!(
        formula_has_too_many_terms,
        count = format!("{count:.2e}"),
        limit = grouped(FORMULA_TERMS)
    );
    Err(error.at(span))
}

fn union(a: &[usize], b: &[usize]) -> Vec<usize> {
    let mut both = [a, b].concat();
    both.sort_unstable();
    both.dedup();
    both
}

impl Reader<'_> {
    fn symbol(&mut self, expr: Expr, is_named: bool) -> Vec<usize> {
        let key = expr
            .as_name()
            .map_or_else(|| format!("{expr:#} "), str::to_string);
        let entry = self.symbols.entry(key);
        let index = entry.index();
        entry.or_insert(Symbol { expr, is_named }).is_named |= is_named;
        vec![index]
    }

    /// `is_added` is false under a minus, which turns `1` into "no intercept".
    fn sum(&mut self, expr: &Expr, is_added: bool) -> Result<Sum> {
        match &expr.kind {
            ExprKind::Number(number @ (0.0 | 1.0)) => {
                self.intercept = (*number == 1.0) == is_added;
                Ok(Sum::default())
            }
            // An offset is no term: `outcome` reads it.
            _ if super::outcome::is_offset(expr) && is_added && !self.is_crossing => {
                Ok(Sum::default())
            }
            _ if super::outcome::is_offset(expr) => Err(error!(offset_is_only_added).at(expr.span)),
            ExprKind::Number(_) => Err(error!(number_not_term).at(expr.span)),
            ExprKind::Text(_) => Err(error!(
                text_quotes_not_term,
                name = expr.to_string().trim_matches('"')
            )
            .at(expr.span)),
            ExprKind::Dot => {
                self.has_dot = true;
                let columns = (self.dot)().into_iter().map(|name| Expr {
                    kind: ExprKind::Name(name),
                    span: expr.span,
                });
                Ok(columns.map(|column| self.symbol(column, false)).collect())
            }
            ExprKind::Prefix(Op::Plus, inner) if super::outcome::is_offset(inner.bare()) => {
                Err(error!(offset_is_only_added).at(expr.span))
            }
            ExprKind::Group(inner) | ExprKind::Prefix(Op::Plus, inner) => self.sum(inner, is_added),
            ExprKind::Prefix(Op::Minus, inner) if matches!(inner.kind, ExprKind::Number(_)) => {
                self.sum(inner, !is_added)
            }
            ExprKind::Prefix(Op::Minus, _) => as_arithmetic(expr, msg!(nothing_to_take_term_from)),
            ExprKind::Chain(first, rest) => match rest[0].0 {
                Op::Plus | Op::Minus => self.add_up(first, rest, is_added),
                Op::Times | Op::Divide | Op::Remainder | Op::Colon => {
                    self.multiply(expr, first, rest)
                }
                Op::Power if is_crossable(first) => self.cross(expr, first, &rest[0].1),
                Op::Tilde => Err(error!(formula_has_one_tilde).at(expr.span)),
                _ => Ok([self.symbol(expr.clone(), true)].into_iter().collect()),
            },
            _ => Ok([self.symbol(expr.clone(), true)].into_iter().collect()),
        }
    }

    fn crossed_sum(&mut self, expr: &Expr) -> Result<Sum> {
        let was_crossing = std::mem::replace(&mut self.is_crossing, true);
        let sum = self.sum(expr, true);
        self.is_crossing = was_crossing;
        sum
    }

    fn add_up(&mut self, first: &Expr, rest: &[(Op, Expr)], is_added: bool) -> Result<Sum> {
        // A removal only forgets the term's place, so that thousands of them don't each move the
        // rest.
        let mut places = HashMap::<Vec<usize>, usize, Hashing>::default();
        let mut next_place = 0;
        for (op, operand) in std::iter::once((Op::Plus, first))
            .chain(rest.iter().map(|(op, operand)| (*op, operand)))
        {
            for term in self.sum(operand, is_added == (op == Op::Plus))? {
                if op == Op::Plus {
                    places.entry(term).or_insert(next_place);
                    next_place += 1;
                } else if places.remove(&term).is_none() {
                    self.absent.get_or_insert_with(|| operand.clone());
                }
            }
            check_count(places.len() as f64, operand.span)?;
        }
        let mut terms = Vec::from_iter(places);
        terms.sort_unstable_by_key(|&(_, place)| place);
        Ok(terms.into_iter().map(|(term, _)| term).collect())
    }

    fn multiply(&mut self, whole: &Expr, first: &Expr, rest: &[(Op, Expr)]) -> Result<Sum> {
        let operands = || std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand));
        if let Some((op, _)) = rest
            .iter()
            .find(|(op, _)| matches!(op, Op::Divide | Op::Remainder))
        {
            return as_arithmetic(whole, msg!(no_meaning_between_terms, symbol = op.symbol()));
        } else if operands().any(|operand| matches!(operand.bare().kind, ExprKind::Number(_))) {
            return as_arithmetic(whole, msg!(term_crossed_with_number));
        }
        let mut product = None::<Sum>;
        let mut singles = Sum::default();
        for operand in operands() {
            let right = self.crossed_sum(operand)?;
            if right.len() == 1 && !singles.insert(right[0].clone()) {
                return Err(
                    error!(term_crossed_itself_only, operand = format!("{operand:#}"))
                        .at(whole.span),
                );
            }
            let Some(left) = product.take() else {
                product = Some(right);
                continue;
            };
            check_count(left.len() as f64 * right.len() as f64, whole.span)?;
            let mains = left
                .iter()
                .chain(&right)
                .filter(|_| rest[0].0 == Op::Times)
                .cloned();
            product = Some(
                mains
                    .chain(left.iter().flat_map(|a| right.iter().map(|b| union(a, b))))
                    .collect(),
            );
        }
        Ok(product.unwrap_or_default())
    }

    /// `(a + b + c)^2`: the terms, and their interactions up to that order.
    fn cross(&mut self, whole: &Expr, base: &Expr, order: &Expr) -> Result<Sum> {
        if base
            .bare()
            .children()
            .iter()
            .any(|part| matches!(part.kind, ExprKind::Number(_)))
        {
            return as_arithmetic(whole, msg!(crossed_sum_has_number));
        }
        let order = match order.bare().kind {
            ExprKind::Number(order @ 1.0..) if order.fract() == 0.0 => order,
            _ => return as_arithmetic(whole, msg!(crossed_to_whole_order)),
        };
        if let ExprKind::Chain(first, rest) = &base.bare().kind
            && !matches!(first.bare().kind, ExprKind::Dot | ExprKind::Chain(..))
            && rest.iter().any(|(op, _)| *op == Op::Minus)
        {
            return as_arithmetic(whole, msg!(crossed_sum_has_minus));
        }
        let base = self.crossed_sum(base)?;
        let order = (order as usize).min(base.len());
        let count = base.len() as f64;
        let sizes = (0..order).scan(1.0, |ways: &mut f64, taken| {
            *ways *= (count - taken as f64) / (taken + 1) as f64;
            Some(*ways)
        });
        check_count(sizes.sum(), whole.span)?;
        let mut all = base.clone();
        // Each term of the highest order so far, and the first term of the base that may extend it.
        let mut level: Vec<(Vec<usize>, usize)> = base.iter().cloned().zip(1..).collect();
        for _ in 1..order {
            let base = &base;
            level = level
                .iter()
                .flat_map(|(term, next)| {
                    (*next..base.len()).map(move |at| (union(term, &base[at]), at + 1))
                })
                .collect();
            all.extend(level.iter().map(|(term, _)| term.clone()));
        }
        Ok(all)
    }
}

/// `^` crosses only after `.` or a sum in parentheses. Elsewhere it is a power.
fn is_crossable(base: &Expr) -> bool {
    match &base.bare().kind {
        ExprKind::Chain(_, rest) => matches!(rest[0].0, Op::Plus | Op::Minus),
        other => matches!(other, ExprKind::Dot),
    }
}
