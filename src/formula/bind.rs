//! A formula's symbols tied to a table: frozen expressions, the rows to use, levels and bases.

use std::collections::HashSet;

use super::design::{self, Values};
use super::terms::{self, Symbolic};
use super::{Basis, Factor, Formula, Named, Term, Variable, dot, rows};
use crate::diagnostic::{At, Diagnostic, Result, Span, bail, counted, error, grouped};
use crate::expr::frozen::Frozen;
use crate::expr::{Scope, functions, stretched};
use crate::limits;
use crate::stats::data::Data;
use crate::syntax::{Expr, ExprKind, Op};
use crate::table::{Column, Table};
use crate::value::Value;

pub struct Bound {
    pub formula: Formula,
    pub data: Data,
    pub notes: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

enum Wanted {
    /// Numbers or categories, as the values are.
    AsItIs,
    Powers {
        from: usize,
        to: usize,
    },
    Orthogonal(usize),
    Levels(Option<Value>),
}

/// A symbol with its values, before the rows are known.
struct Evaluated {
    name: String,
    /// What is raised to the powers.
    base: String,
    source: Frozen,
    wanted: Wanted,
    column: Column,
    span: Span,
    is_named: bool,
}

pub fn bind(formula: &Expr, weights: Option<&Expr>, scope: &Scope, table: &Table) -> Result<Bound> {
    let (scope, formula) = (scope.over(table), resolve_holes(formula, scope, table, true)?);
    let Some((left, right)) = formula.as_binary(Op::Tilde) else {
        return Err(
            error!("expected a formula, with `~` between the response and the terms"; "write it like: fit y ~ x1 + x2")
                .at(formula.span),
        );
    };
    let response = numeric(left, "the response", &scope, table)?;
    let weights = weights
        .map(|weights| numeric(&resolve_holes(weights, &scope, table, false)?, "the weights", &scope, table))
        .transpose()?;

    let (mut left_out, in_response) = (Vec::new(), response.source.columns());
    let mut stands_for = || {
        left_out.clear();
        let is_weights = |name: &str| {
            weights.as_ref().is_some_and(|weights| matches!(&weights.source, Frozen::Column(own) if own == name))
        };
        let is_kept = |(name, column): &(&String, &Column)| {
            let reason =
                if is_weights(name) { Some("the weights") } else { dot::reason_to_leave_out(table, name, column) };
            left_out.extend(reason.map(|reason| (name.to_string(), reason)));
            reason.is_none()
        };
        table
            .columns
            .iter()
            .filter(|(name, _)| !in_response.contains(&name.as_str()))
            .filter(is_kept)
            .map(|(name, _)| name.clone())
            .collect()
    };
    let Symbolic { symbols, mut terms, intercept } = terms::expand(right, &mut stands_for)?;
    left_out.retain(|(name, _)| !symbols.contains_key(name));

    let mut is_used = vec![false; symbols.len()];
    terms.iter().flatten().for_each(|&symbol| is_used[symbol] = true);
    let (mut variables, mut renumbered) = (Vec::new(), Vec::new());
    for (symbol, is_used) in symbols.values().zip(is_used) {
        renumbered.push(variables.len());
        match symbol.expr.as_name() {
            _ if is_used => {
                variables.push(Evaluated { is_named: symbol.is_named, ..evaluate(&symbol.expr, &scope, table)? })
            }
            Some(name) if !table.columns.contains_key(name) => {
                return Err(table.unknown_column(name).at(symbol.expr.span));
            }
            _ => {}
        }
    }
    terms.iter_mut().flatten().for_each(|symbol| *symbol = renumbered[*symbol]);
    if let Some(twin) = variables
        .iter()
        .find(|variable| variable.source == response.source && matches!(variable.wanted, Wanted::AsItIs))
    {
        return Err(
            error!("the response can't also be a predictor"; "take `{}` off the right side", twin.name).at(twin.span)
        );
    }

    let mut notes = Vec::new();
    let used = usable_rows(table, &response, weights.as_ref(), &variables, &terms, &mut notes).at(formula.span)?;
    let bases =
        variables.iter().map(|variable| basis(variable, &used).at(variable.span)).collect::<Result<Vec<_>>>()?;
    let is_single = |&variable: &usize| matches!(&bases[variable], Basis::Levels(levels) if levels.len() < 2);
    terms.retain(|term| !term.iter().any(is_single));
    left_out.extend(
        (0..variables.len())
            .filter(is_single)
            .map(|at| (variables[at].name.clone(), "only one level in the rows used")),
    );
    notes.splice(0..0, dot::notes(&left_out));
    if terms.is_empty() && !intercept {
        return Err(error!("this model has no terms and no intercept").at(right.span));
    }

    let from_dot = variables.iter().filter(|variable| !variable.is_named);
    let warnings = from_dot
        .filter_map(|variable| Some(dot::id_warning(&variable.name, &variable.column)?.at(variable.span)))
        .take(3)
        .collect();
    let named = |evaluated: &Evaluated| Named { name: evaluated.name.clone(), source: evaluated.source.clone() };
    let mut bound = Formula {
        response: named(&response),
        weights: weights.as_ref().map(named),
        intercept,
        variables: Vec::new(),
        terms: Vec::new(),
        columns: Vec::new(),
    };
    let plain: HashSet<&str> = variables
        .iter()
        .filter(|variable| matches!(variable.wanted, Wanted::AsItIs))
        .map(|variable| variable.name.as_str())
        .collect();
    for (variable, basis) in variables.iter().zip(bases) {
        let clashes = matches!(variable.wanted, Wanted::Levels(_)) && plain.contains(variable.name.as_str());
        let name = if clashes { format!("factor({})", variable.name) } else { variable.name.clone() };
        bound.variables.push(Variable { name, source: variable.source.clone(), basis });
    }
    add_terms(&mut bound, &terms, &variables).at(right.span)?;

    let values: Vec<Option<Values>> =
        bound.variables.iter().zip(&variables).map(|(bound, own)| Values::new(bound, &own.column).ok()).collect();
    let numbers = |evaluated: &Evaluated| crate::expr::numbers(&evaluated.column.clone().into());
    let mut data = Data::new(
        design::features(&bound, &values),
        numbers(&response)?,
        weights.as_ref().map(numbers).transpose()?,
        intercept,
    );
    if used.len() < table.rows {
        data = data.take_rows(used);
    }
    Ok(Bound { formula: bound, data, notes, warnings })
}

/// Replaces each `{expr}` by the column that it names, or by its value.
pub fn resolve_holes(expr: &Expr, scope: &Scope, table: &Table, is_term: bool) -> Result<Expr> {
    let inner = |expr: &Expr| resolve_holes(expr, scope, table, is_term);
    let name = |name: &str| Expr { kind: ExprKind::Name(name.to_string()), span: expr.span };
    let kind = match &expr.kind {
        ExprKind::Hole(_) => match scope.evaluate(expr)? {
            Value::Text(text) if is_term || table.columns.contains_key(&text) => ExprKind::Name(text),
            Value::Number(number) if number >= 0.0 && number.is_finite() => ExprKind::Number(number),
            Value::Column(Column::Text(names)) if is_term && !names.codes.is_empty() => {
                let mut names = (0..names.codes.len()).map(|row| name(names.get(row).unwrap_or("NA")));
                let (first, rest): (_, Vec<_>) =
                    (names.next().unwrap_or(name("")), names.map(|next| (Op::Plus, next)).collect());
                ExprKind::Group(Box::new(if rest.is_empty() {
                    first
                } else {
                    Expr { kind: ExprKind::Chain(first.into(), rest), span: expr.span }
                }))
            }
            Value::Column(none) if is_term && none.is_empty() => ExprKind::Number(1.0),
            _ => expr.kind.clone(),
        },
        ExprKind::Group(operand) => ExprKind::Group(inner(operand)?.into()),
        ExprKind::Prefix(op, operand) => ExprKind::Prefix(*op, inner(operand)?.into()),
        ExprKind::Chain(first, rest) => {
            let link = |(op, operand): &(Op, Expr)| {
                let is_compared = matches!(op, Op::Equal | Op::NotEqual | Op::In | Op::NotIn);
                Ok((*op, if is_compared { operand.clone() } else { inner(operand)? }))
            };
            ExprKind::Chain(inner(first)?.into(), rest.iter().map(link).collect::<Result<_>>()?)
        }
        ExprKind::Call(function, arguments) => {
            let mut arguments = arguments.clone();
            for argument in arguments.iter_mut().filter(|argument| argument.name.is_none()) {
                argument.value = resolve_holes(&argument.value, scope, table, false)?;
            }
            ExprKind::Call(function.clone(), arguments)
        }
        other => other.clone(),
    };
    Ok(Expr { kind, span: expr.span })
}

fn numeric(expr: &Expr, role: &str, scope: &Scope, table: &Table) -> Result<Evaluated> {
    let mut evaluated = values_of(expr, expr.to_string(), Wanted::AsItIs, scope, table)?;
    evaluated.column = match evaluated.column {
        Column::Numbers(values) | Column::Logical(values) => Column::Numbers(values),
        other => return Err(error!("{role} must be numbers, and `{expr}` is a {} column", other.type_name(); "regfit fits linear models of a number; a yes or no can be one, as in I(x == \"yes\")").at(expr.span)),
    };
    Ok(evaluated)
}

fn values_of(expr: &Expr, name: String, wanted: Wanted, scope: &Scope, table: &Table) -> Result<Evaluated> {
    let source = Frozen::new(expr, scope)?;
    let column = stretched(&source.evaluate(table).at(expr.span)?, table.rows).at(expr.span)?;
    Ok(Evaluated { name, base: expr.to_string(), source, wanted, column, span: expr.span, is_named: true })
}

fn evaluate(expr: &Expr, scope: &Scope, table: &Table) -> Result<Evaluated> {
    let call = match &expr.kind {
        ExprKind::Call(name, arguments) => {
            Some((name.text.as_str(), functions::find(&name.text).at(name.span)?.arrange(arguments).at(expr.span)?))
        }
        _ => None,
    };
    let value = |expr: Option<&Expr>| expr.map(|expr| scope.evaluate(expr)).transpose();
    let evaluated = match call.as_ref().map(|(name, slots)| (*name, slots.as_slice())) {
        Some(("factor", &[Some(inner), reference])) => {
            values_of(inner, inner.to_string(), Wanted::Levels(value(reference)?), scope, table)
        }
        Some(("poly", &[Some(inner), Some(degree), raw])) => {
            let degree = scope
                .evaluate(degree)?
                .count(1, limits::POLY_DEGREE)
                .map_err(|error| Diagnostic { message: format!("the degree: {}", error.message), ..error })
                .at(degree.span)?;
            let is_raw = value(raw)?.map_or(Ok(true), |raw| raw.truth()).at(expr.span)?;
            let wanted = if is_raw { Wanted::Powers { from: 1, to: degree } } else { Wanted::Orthogonal(degree) };
            values_of(inner, format!("poly({inner}, {degree})"), wanted, scope, table)
        }
        inside => {
            let arithmetic = if let Some(("I", &[Some(inner)])) = inside { inner } else { expr };
            // A whole power is kept as a product, so that the precise path can have it unrounded.
            match arithmetic.as_binary(Op::Power).map(|(base, power)| (base, &power.kind)) {
                Some((base, &ExprKind::Number(power)))
                    if power.fract() == 0.0 && (2.0..=limits::POLY_DEGREE as f64).contains(&power) =>
                {
                    values_of(
                        base,
                        expr.to_string(),
                        Wanted::Powers { from: power as usize, to: power as usize },
                        scope,
                        table,
                    )
                }
                _ => values_of(expr, expr.to_string(), Wanted::AsItIs, scope, table),
            }
        }
    }?;
    if evaluated.source.columns().is_empty() {
        return Err(error!("`{expr}` is one value, not a column"; "arithmetic on a column goes inside I(…); {{name}} stands for the column that a variable names").at(expr.span));
    }
    Ok(evaluated)
}

fn usable_rows(
    table: &Table,
    response: &Evaluated,
    weights: Option<&Evaluated>,
    variables: &[Evaluated],
    terms: &[Vec<usize>],
    notes: &mut Vec<String>,
) -> Result<Vec<u32>> {
    let all: Vec<&Evaluated> = variables.iter().chain([response]).chain(weights).collect();
    let surveys = rows::survey(&all.iter().map(|evaluated| &evaluated.column).collect::<Vec<_>>(), table.rows);
    let mut seen = HashSet::new();
    let with_gaps =
        all.iter().zip(&surveys).filter(|(evaluated, survey)| survey.has_gaps && seen.insert(&evaluated.base));
    let with_gaps: Vec<(&str, &Column)> =
        with_gaps.map(|(evaluated, _)| (evaluated.base.as_str(), &evaluated.column)).collect();
    let mut is_out = vec![false; table.rows];
    let counts = rows::mark_missing(table, &with_gaps, &mut is_out)?;
    let mut used: Vec<u32> = (0..table.rows as u32).filter(|&row| !is_out[row as usize]).collect();
    if used.len() < 2 {
        let is_text = |name: &str| matches!(table.columns.get(name), Some(Column::Text(_)));
        return Err(rows::too_few(used.len(), table.rows, &counts, is_text));
    } else if used.len() < table.rows {
        notes.push(rows::dropped_note(table.rows - used.len(), table.rows, &counts));
    }
    if let Some(Evaluated { column: Column::Numbers(values), name, span, .. }) = weights {
        if let Some(&row) = used.iter().find(|&&row| values[row as usize] < 0.0) {
            return Err(error!("the weight is negative in {}", table.row_namer()(row as usize); "a weight is one over a variance, so it is 0 or more").at(*span));
        }
        rows::check_size(name, surveys[all.len() - 1].size, rows::LARGEST.sqrt()).at(*span)?;
        let complete = used.len();
        used.retain(|&row| values[row as usize] > 0.0);
        notes.extend(
            (used.len() < complete)
                .then(|| format!("Left out {} of weight zero.", counted(complete - used.len(), "row"))),
        );
        if used.len() < 2 {
            return Err(error!("a fit needs at least 2 rows whose weight is above zero").at(*span));
        }
    }
    rows::check_size(&response.name, surveys[variables.len()].size, rows::LARGEST).at(response.span)?;
    for term in terms {
        let size = |&variable: &usize| match variables[variable].wanted {
            Wanted::Powers { to: power, .. } | Wanted::Orthogonal(power) => {
                surveys[variable].size.powi(power as i32).max(if surveys[variable].size > 0.0 { 1e-308 } else { 0.0 })
            }
            Wanted::AsItIs => surveys[variable].size,
            Wanted::Levels(_) => 1.0,
        };
        let first = &variables[term[0]];
        rows::check_size(&first.name, term.iter().map(size).product(), rows::LARGEST).at(first.span)?;
    }
    Ok(used)
}

fn basis(variable: &Evaluated, used: &[u32]) -> Result<Basis> {
    let Evaluated { name, base, column, .. } = variable;
    let reference = match (&variable.wanted, column) {
        (Wanted::AsItIs, Column::Numbers(_)) => return Ok(Basis::Powers { from: 1, to: 1 }),
        (&Wanted::Powers { from, to }, Column::Numbers(_)) => return Ok(Basis::Powers { from, to }),
        (&Wanted::Orthogonal(degree), Column::Numbers(values)) => return design::orthogonal_basis(values, degree),
        (Wanted::Powers { .. } | Wanted::Orthogonal(_), _) => {
            bail!("only numbers have powers, and `{base}` is a {} column", column.type_name())
        }
        (Wanted::AsItIs, Column::Dates(_)) => {
            bail!("`{name}` holds dates"; "use days({name}) for a trend, or factor(month({name})) for seasons")
        }
        (Wanted::AsItIs, _) => None,
        (Wanted::Levels(reference), _) => reference.as_ref(),
    };
    let factor = if used.len() < column.len() { column.take(used) } else { column.clone() }.as_factor();
    let mut levels: Vec<String> = factor.tally().into_iter().map(|(level, _)| level.to_string()).collect();
    if let Some(reference) = reference {
        let reference = stretched(reference, 1)?;
        let wanted = reference.text_at(0).unwrap_or_default();
        let at = levels
            .iter()
            .position(|level| *level == wanted)
            .ok_or_else(|| Diagnostic::unknown("level", &wanted, &levels))?;
        levels[..=at].rotate_right(1);
    }
    if levels.len() < 2 && variable.is_named {
        bail!("`{name}` has only one level in the rows used: {}", levels.concat(); "take it out of the formula");
    }
    Ok(Basis::Levels(levels))
}

/// Codes each term's factors as R does, and names its columns.
fn add_terms(formula: &mut Formula, terms: &[Vec<usize>], variables: &[Evaluated]) -> Result<()> {
    let known: HashSet<&[usize]> =
        terms.iter().filter(|_| terms.last().is_some_and(|last| last.len() > 1)).map(Vec::as_slice).collect();
    let mut stands_for_intercept = !formula.intercept;
    let mut end = 0usize;
    for (position, term) in terms.iter().enumerate() {
        let mut factor = |variable: usize| {
            // A reference level is left out only where the model already has what that level would add.
            let rest: Vec<usize> = term.iter().copied().filter(|&other| other != variable).collect();
            let is_spanned = || {
                rest.is_empty()
                    || known.contains(rest.as_slice())
                    || terms[..position].iter().any(|earlier| rest.iter().all(|own| earlier.contains(own)))
            };
            let has_levels = matches!(formula.variables[variable].basis, Basis::Levels(_));
            Factor { variable, all_levels: has_levels && (std::mem::take(&mut stands_for_intercept) || !is_spanned()) }
        };
        let factors: Vec<Factor> = term.iter().map(|&variable| factor(variable)).collect();
        let start = end;
        end = factors
            .iter()
            .fold(1usize, |width, &factor| width.saturating_mul(formula.width(factor)))
            .saturating_add(start);
        let name = term.iter().map(|&variable| formula.variables[variable].name.as_str()).collect::<Vec<_>>().join(":");
        if end > limits::DESIGN_COLUMNS {
            bail!("with `{name}` the design has more than {} columns", grouped(limits::DESIGN_COLUMNS); "cross fewer factors, or merge rare levels with `lump`");
        }
        formula.terms.push(Term { name, factors, columns: start..end });
    }
    let mut names = indexmap::IndexSet::<String, foldhash::fast::FixedState>::default();
    for term in &formula.terms {
        let parts = term
            .factors
            .iter()
            .map(|&factor| column_names(&formula.variables[factor.variable], &variables[factor.variable].base, factor));
        for (at, mut name) in design::crossed(parts, |a, b| format!("{a}:{b}")).into_iter().enumerate() {
            // `x + poly(x, 2)` has the column x twice.
            while names.contains(&name) || name == super::INTERCEPT {
                name = format!("{}[{}]", if name.starts_with(&term.name) { &name } else { &term.name }, at + 1);
            }
            names.insert(name);
        }
    }
    formula.columns = names.into_iter().collect();
    Ok(())
}

fn column_names(variable: &Variable, base: &str, factor: Factor) -> Vec<String> {
    let name = &variable.name;
    let is_simple = !base.contains(' ') || base.ends_with(')') || matches!(variable.source, Frozen::Column(_));
    let power = |power: usize| match power {
        1 => base.to_string(),
        _ if is_simple => format!("{base}^{power}"),
        _ => format!("({base})^{power}"),
    };
    match &variable.basis {
        Basis::Powers { from, to } if from == to && !name.starts_with("poly(") => vec![name.clone()],
        Basis::Powers { from, to } => (*from..=*to).map(power).collect(),
        Basis::Orthogonal { centres, .. } => (1..=centres.len()).map(|degree| format!("{name}[{degree}]")).collect(),
        Basis::Levels(levels) => {
            levels.iter().skip(usize::from(!factor.all_levels)).map(|level| format!("{name}[{level}]")).collect()
        }
    }
}
