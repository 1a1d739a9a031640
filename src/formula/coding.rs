//! Which columns each term has, and their names.

use std::collections::HashSet;

use super::design;
use super::variable::Evaluated;
use super::{Basis, Factor, Formula, Term, Variable};
use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::message::grouped;
use crate::syntax::Frozen;

/// Codes each term's factors as R does, and names its columns.
pub fn add_terms(
    formula: &mut Formula,
    terms: &[Vec<usize>],
    variables: &[Evaluated],
) -> Result<()> {
    let known: HashSet<&[usize]> = terms
        .iter()
        .filter(|_| terms.last().is_some_and(|last| last.len() > 1))
        .map(Vec::as_slice)
        .collect();
    let mut stands_for_intercept = !formula.intercept;
    let mut end = 0usize;
    for (position, term) in terms.iter().enumerate() {
        let mut factor = |variable: usize| {
            // A reference level is left out only where the model already has what that level would
            // add.
            let rest: Vec<usize> = term
                .iter()
                .copied()
                .filter(|&other| other != variable)
                .collect();
            let is_spanned = || {
                rest.is_empty()
                    || known.contains(rest.as_slice())
                    || terms[..position]
                        .iter()
                        .any(|earlier| rest.iter().all(|part| earlier.contains(part)))
            };
            let has_levels = matches!(formula.variables[variable].basis, Basis::Levels(_));
            Factor {
                variable,
                all_levels: has_levels
                    && (std::mem::take(&mut stands_for_intercept) || !is_spanned()),
            }
        };
        let factors: Vec<Factor> = term.iter().map(|&variable| factor(variable)).collect();
        let start = end;
        end = factors
            .iter()
            .fold(1usize, |width, &factor| {
                width.saturating_mul(formula.width(factor))
            })
            .saturating_add(start);
        let name = term
            .iter()
            .map(|&variable| formula.variables[variable].name.as_str())
            .collect::<Vec<_>>()
            .join(":");
        if end > limits::DESIGN_COLUMNS {
            bail!(
                design_too_wide,
                name,
                limit = grouped(limits::DESIGN_COLUMNS)
            );
        }
        formula.terms.push(Term {
            name,
            factors,
            columns: start..end,
        });
    }
    let mut names = indexmap::IndexSet::<String, foldhash::fast::FixedState>::default();
    for term in &formula.terms {
        let parts = term.factors.iter().map(|&factor| {
            column_names(
                &formula.variables[factor.variable],
                &variables[factor.variable].base,
                factor,
            )
        });
        for (at, mut name) in design::crossed(parts, |a, b| format!("{a}:{b}"))
            .into_iter()
            .enumerate()
        {
            // `x + poly(x, 2)` has the column x twice.
            while names.contains(&name) || name == super::INTERCEPT {
                name = format!(
                    "{}[{}]",
                    if name.starts_with(&term.name) {
                        &name
                    } else {
                        &term.name
                    },
                    at + 1
                );
            }
            names.insert(name);
        }
    }
    formula.columns = names.into_iter().collect();
    Ok(())
}

fn column_names(variable: &Variable, base: &str, factor: Factor) -> Vec<String> {
    let name = &variable.name;
    let is_simple =
        !base.contains(' ') || base.ends_with(')') || matches!(variable.source, Frozen::Column(_));
    let power = |power: usize| match power {
        1 => base.to_string(),
        _ if is_simple => format!("{base}^{power}"),
        _ => format!("({base})^{power}"),
    };
    match &variable.basis {
        Basis::Powers { from, to } if from == to && !name.starts_with("poly(") => {
            vec![name.clone()]
        }
        Basis::Powers { from, to } => (*from..=*to).map(power).collect(),
        Basis::Orthogonal { centres, .. } => (1..=centres.len())
            .map(|degree| format!("{name}[{degree}]"))
            .collect(),
        Basis::Spline { knots } => (1..knots.len()).map(|at| format!("{name}[{at}]")).collect(),
        Basis::Levels(levels) => levels
            .iter()
            .skip(usize::from(!factor.all_levels))
            .map(|level| format!("{name}[{level}]"))
            .collect(),
    }
}
