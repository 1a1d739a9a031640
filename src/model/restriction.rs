//! Linear functions of the coefficients, as a script writes them.

use std::fmt;

use super::Model;
use super::estimated::{Estimated, Smooth};
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::expr::Scope;
use crate::formula::{INTERCEPT, position_of};
use crate::limits;
use crate::linalg::{Matrix, dot};
use crate::message::{grouped, msg};
use crate::stats::significance::JointTest;
use crate::syntax::{Expr, ExprKind, Op};

/// An equation between the coefficients, as it was written. With no right side, that is 0.
#[derive(Clone, Copy)]
pub struct Restriction<'a> {
    pub left: &'a Expr,
    pub right: Option<&'a Expr>,
}

impl fmt::Display for Restriction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.right {
            Some(right) => write!(f, "{} = {right}", self.left),
            None => write!(f, "{} = 0", self.left),
        }
    }
}

fn is_zero(right: Option<&Expr>) -> bool {
    right.is_none_or(|right| matches!(right.kind, ExprKind::Number(0.0)))
}

/// The joint test of equations between linear functions of the coefficients.
pub fn restrictions(model: &Model, equations: &[Restriction], scope: &Scope) -> Result<JointTest> {
    let estimates = model.estimates()?;
    let Some(covariance) = &estimates.covariance else {
        model.unpenalised("test")?;
        bail!(model_no_standard_errors);
    };
    let reader = Reader::new(model, scope, || {
        error!(restriction_must_linear_coefficients)
    })?;
    if let Some(positions) = reader
        .whole_terms(equations)
        .filter(|_| covariance.spread.bordered().is_some())
    {
        let square = covariance.wald_of_slopes(&estimates.line, &positions);
        if square.is_nan() {
            bail!(no_robust_test_rests);
        }
        return Ok(JointTest::wald(
            square,
            positions.len(),
            estimates.test_df(),
        ));
    }
    let mut rows = Vec::new();
    let mut gaps = Vec::new();
    for &Restriction { left, right } in equations {
        for form in reader.forms(left, right)? {
            if reader.constant(&form).is_some() {
                return Err(error!(restriction_no_coefficient).at(left.span));
            }
            let gap = reader.evaluate(form);
            gaps.push(gap.value);
            rows.extend(gap.gradient);
        }
    }
    let restrictions = Matrix::from_row_slice(gaps.len(), reader.names.len(), &rows);
    if covariance.is_blind(&restrictions) {
        return Err(model.no_robust_test(error!(no_robust_test_rests)));
    }
    let Some(square) = covariance.wald(&restrictions, &gaps) else {
        return Err(model.no_robust_test(error!(restrictions_repeat_contradict_each)));
    };
    Ok(JointTest::wald(square, gaps.len(), estimates.test_df()))
}

/// Each linear combination of the coefficients. A term of several columns gives each of them.
pub fn combinations(model: &Model, written: &[&Expr], scope: &Scope) -> Result<Vec<Estimated>> {
    let reader = Reader::new(model, scope, || error!(combination_must_be_linear))?;
    let mut found = Vec::new();
    for expr in written {
        if let Some(positions) = reader.term_columns(expr) {
            check_count(positions.len(), limits::LEVELS_AT_ONCE)?;
            let column = |at: usize| {
                (
                    reader.names[at].to_string(),
                    reader.evaluate(reader.unit(at, 1.0)),
                )
            };
            found.extend(positions.into_iter().map(column));
            continue;
        }
        let form = reader.form(expr)?;
        if !form.iter().all(|weight| weight.is_finite()) {
            return Err(error!(combination_not_finite).at(expr.span));
        } else if reader.constant(&form).is_some() {
            return Err(error!(combination_no_coefficient).at(expr.span));
        }
        found.push((expr.to_string(), reader.evaluate(form)));
    }
    Ok(model.estimates()?.with_errors(found))
}

/// Refuses to write out a form for each of too many levels.
fn check_count(count: usize, limit: usize) -> Result<()> {
    if count > limit {
        bail!(
            too_many_levels_at_once,
            count = grouped(count),
            limit = grouped(limit)
        );
    }
    Ok(())
}

/// Reads expressions as forms: weights on the coefficients, and last a constant.
struct Reader<'a> {
    model: &'a Model,
    /// The intercept first, even if the model has none.
    names: Vec<&'a str>,
    /// The coefficients, and last 1.
    values: Vec<f64>,
    columns: Vec<usize>,
    centres: Vec<f64>,
    scope: &'a Scope<'a>,
    not_linear: fn() -> Diagnostic,
}

impl<'a> Reader<'a> {
    fn new(model: &'a Model, scope: &'a Scope, not_linear: fn() -> Diagnostic) -> Result<Self> {
        let estimates = model.estimates()?;
        let columns = &model.formula.columns;
        // The zeros of a penalty or an average are estimates too.
        let line = match estimates.inference.is_shrunk() {
            true => estimates.line.about(&vec![0.0; columns.len()]),
            false => estimates.line.clone(),
        };
        let names = line.columns.iter().map(|&column| columns[column].as_str());
        Ok(Reader {
            model,
            names: std::iter::once(INTERCEPT).chain(names).collect(),
            values: [
                &[estimates.intercept.unwrap_or(0.0)],
                &line.slopes[..],
                &[1.0],
            ]
            .concat(),
            columns: line.columns,
            centres: line.centres,
            scope,
            not_linear,
        })
    }

    fn evaluate(&self, mut form: Vec<f64>) -> Smooth {
        let value = dot(&form, &self.values);
        form.pop();
        // The covariance is of the level at the centres, from which the intercept is the slopes'
        // way back to 0.
        (1..form.len()).for_each(|at| form[at] -= form[0] * self.centres[at - 1]);
        Smooth {
            value,
            gradient: form,
        }
    }

    /// A form's value, if it has no coefficient in it.
    fn constant(&self, form: &[f64]) -> Option<f64> {
        let (constant, weights) = form.split_last()?;
        weights
            .iter()
            .all(|&weight| weight == 0.0)
            .then_some(*constant)
    }

    fn unit(&self, at: usize, size: f64) -> Vec<f64> {
        (0..=self.names.len())
            .map(|place| if place == at { size } else { 0.0 })
            .collect()
    }

    /// The forms that an equation sets to zero. A term of several columns may equal 0 as a whole.
    fn forms(&self, left: &Expr, right: Option<&Expr>) -> Result<Vec<Vec<f64>>> {
        if let Some(columns) = self.term_columns(left).filter(|_| is_zero(right)) {
            check_count(columns.len(), limits::RESTRICTED_LEVELS)?;
            return Ok(columns.into_iter().map(|at| self.unit(at, 1.0)).collect());
        }
        let mut form = self.form(left)?;
        if let Some(right) = right {
            for (weight, other) in form.iter_mut().zip(self.form(right)?) {
                *weight -= other;
            }
        }
        Ok(vec![form])
    }

    /// The positions among the slopes, if the equations set whole terms or single slopes to zero,
    /// each once.
    fn whole_terms(&self, equations: &[Restriction]) -> Option<Vec<usize>> {
        let mut positions = Vec::new();
        for &Restriction { left, right } in equations {
            let slope = || {
                let at = position_of(&left.to_string(), self.names[1..].iter().copied())?;
                Some(vec![at + 1])
            };
            let columns = self
                .term_columns(left)
                .or_else(slope)
                .filter(|_| is_zero(right))?;
            positions.extend(columns.into_iter().map(|at| at - 1));
        }
        positions.sort_unstable();
        positions.is_sorted_by(|a, b| a < b).then_some(positions)
    }

    /// The positions of its columns, if the expression names a term of several.
    fn term_columns(&self, expr: &Expr) -> Option<Vec<usize>> {
        let formula = &self.model.formula;
        let name = expr.to_string();
        let term = position_of(&name, formula.terms.iter().map(|term| term.name.as_str()));
        let term = &formula.terms[term.filter(|_| !self.names.contains(&name.as_str()))?];
        let positions = term
            .columns
            .clone()
            .filter_map(|column| self.columns.binary_search(&column).ok());
        let positions = positions.map(|at| at + 1);
        Some(Vec::from_iter(positions)).filter(|positions| !positions.is_empty())
    }

    fn form(&self, expr: &Expr) -> Result<Vec<f64>> {
        let text = expr.to_string();
        let constant_at = self.names.len();
        let first = usize::from(!self.model.formula.shows_intercept());
        if let Some(at) = position_of(&text, self.names[first..].iter().copied()) {
            return Ok(self.unit(first + at, 1.0));
        }
        let scaled = |form: Vec<f64>, by: f64| {
            form.into_iter()
                .map(|weight| weight * by)
                .collect::<Vec<f64>>()
        };
        match &expr.kind {
            _ if self.model.formula.columns.contains(&text) => {
                bail!(no_estimate_model_aliased, text)
            }
            ExprKind::Group(inner) | ExprKind::Prefix(Op::Plus, inner) => self.form(inner),
            ExprKind::Prefix(Op::Minus, inner) => Ok(scaled(self.form(inner)?, -1.0)),
            ExprKind::Chain(first, rest)
                if matches!(rest[0], (Op::Plus | Op::Minus | Op::Times | Op::Divide, _)) =>
            {
                rest.iter()
                    .try_fold(self.form(first)?, |left, (op, right)| {
                        let right = self.form(right)?;
                        match (op, self.constant(&left), self.constant(&right)) {
                            (Op::Plus | Op::Minus, ..) => Ok(left
                                .iter()
                                .zip(right)
                                .map(|(a, b)| if *op == Op::Plus { a + b } else { a - b })
                                .collect()),
                            (Op::Times, Some(by), _) => Ok(scaled(right, by)),
                            (Op::Times, _, Some(by)) => Ok(scaled(left, by)),
                            (Op::Divide, _, Some(by)) if by != 0.0 => Ok(scaled(left, 1.0 / by)),
                            _ => Err((self.not_linear)()),
                        }
                    })
            }
            _ => match self.scope.evaluate(expr).and_then(|value| value.number()) {
                Ok(number) => Ok(self.unit(constant_at, number)),
                Err(_) => Err(Diagnostic::unknown(
                    msg!(noun_coefficient),
                    &text,
                    &self.names[first..],
                )),
            },
        }
        .at(expr.span)
    }
}
