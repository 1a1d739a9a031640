//! Joint tests: of each term, of nested models, and of linear restrictions.

use std::fmt;

use super::Model;
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::expr::Scope;
use crate::formula::{INTERCEPT, position_of};
use crate::linalg::{Matrix, dot, parallel};
use crate::message::msg;
use crate::stats::anova::type_two;
use crate::stats::least_squares::covariance::test_of_last;
use crate::stats::likelihood::firth;
use crate::stats::problem::Problem;
use crate::stats::significance::JointTest;
use crate::syntax::{Expr, ExprKind, Op};

impl Model {
    /// Whether its tests are Wald's, on robust errors.
    pub fn is_robust(&self) -> bool {
        self.estimates.as_ref().is_some_and(|estimates| {
            !estimates.inference.is_shrunk() && estimates.errors.is_robust()
        })
    }

    /// The test that every slope is zero.
    pub fn overall(&self) -> Option<JointTest> {
        let estimates = self
            .estimates
            .as_ref()
            .filter(|estimates| !estimates.inference.is_shrunk())?;
        let slopes = estimates.line.columns.len();
        let mut test = Some(estimates.summary.overall(slopes))
            .filter(|test| test.df1 > 0 && test.df2 > 0.0)?;
        if self.is_robust() {
            test.f = estimates
                .covariance
                .as_ref()?
                .wald_of_slopes(&estimates.line, &Vec::from_iter(0..slopes))
                / slopes as f64;
        } else if let Some(profiles) = self.profiles() {
            test.f = profiles.overall / slopes as f64;
        }
        Some(test)
    }
}

/// Wald's type II test: what a term adds to the statistic of the terms that contain it.
fn robust_term_test(model: &Model, term: usize, classical: JointTest) -> Result<JointTest> {
    let estimates = model.estimates()?;
    let terms = &model.formula.terms;
    let positions = |term: usize| {
        terms[term]
            .columns
            .clone()
            .filter_map(|column| estimates.line.columns.binary_search(&column).ok())
    };
    let containing = model
        .terms
        .iter()
        .copied()
        .filter(|&other| other != term && terms[other].contains(&terms[term]));
    let outer: Vec<usize> = containing.flat_map(positions).collect();
    let all: Vec<usize> = outer.iter().copied().chain(positions(term)).collect();
    let square = match &estimates.covariance {
        Some(covariance) if all.len() - outer.len() == classical.df1 => {
            covariance.wald_of_slopes(&estimates.line, &all)
                - covariance.wald_of_slopes(&estimates.line, &outer)
        }
        _ => f64::NAN,
    };
    Ok(JointTest::wald(square, classical.df1, classical.df2))
}

/// A term's type II sum of squares, or its like in deviance, and its test.
#[derive(Clone, Copy, Debug)]
pub struct TermTest {
    pub ss: f64,
    pub test: JointTest,
}

/// The test of each of the model's terms.
pub fn term_tests(model: &Model) -> Result<Vec<TermTest>> {
    let (candidates, solution) = model.unpenalised("anova")?;
    let terms = &model.formula.terms;
    let interactions: Vec<usize> = model
        .terms
        .iter()
        .copied()
        .filter(|&term| terms[term].factors.len() > 1)
        .collect();
    let scale = model.estimates()?.summary.scale;
    // Deviances compare only at one θ.
    let at_theta = solution
        .family
        .theta()
        .map(|_| candidates.problem.with_family(solution.family));
    let problem = at_theta.as_ref().unwrap_or(&candidates.problem);
    let passes = if solution.family.is_gaussian() {
        1 + solution.aliases.len()
    } else {
        model.n
    };
    parallel::try_map(model.terms.len(), solution.root.len() * passes, |at| {
        crate::watch::check()?;
        let term = model.terms[at];
        let others: Vec<usize> = model
            .terms
            .iter()
            .copied()
            .filter(|&other| !terms[other].contains(&terms[term]))
            .collect();
        if model.profiles().is_some() {
            let term_last = problem.take_terms(&[&others[..], &[term]].concat());
            let test = firth::test_of_last(&term_last, problem.columns_of(&others).len())?;
            return Ok(TermTest {
                ss: test.chi_square(),
                test,
            });
        }
        let is_outermost = interactions
            .iter()
            .all(|&other| other == term || !terms[other].contains(&terms[term]));
        let (ss, df1) = type_two(problem, solution, term, &others, is_outermost)?;
        let mut test = JointTest::partial(ss, df1, scale);
        if model.is_robust() {
            test = robust_term_test(model, term, test)?;
        }
        Ok(TermTest { ss, test })
    })
}

/// The test of a model against a larger one that spans it.
pub fn nested(small: &Model, large: &Model) -> Result<JointTest> {
    let (small_rows, small_fit) = small.unpenalised("anova")?;
    let (large_rows, large_fit) = large.unpenalised("anova")?;
    let small_data = &small_rows.problem.data;
    let large_data = &large_rows.problem.data;
    if small_data.family != large_data.family
        || small_data.is_quasi != large_data.is_quasi
        || small_rows.is_firth != large_rows.is_firth
    {
        bail!(nested_families_differ);
    } else if small.n == large.n && small_data.offsets() != large_data.offsets() {
        bail!(nested_offsets_differ);
    } else if !small_rows.has_same_rows(large_rows) {
        bail!(models_do_not_share, n = small.n, n_2 = large.n);
    }
    if !is_nested(small, large)? {
        bail!(neither_model_holds_all);
    }
    let df1 = large_fit
        .parameters()
        .saturating_sub(small_fit.parameters());
    let df2 = large.n - large_fit.parameters();
    if df1 == 0 {
        bail!(nested_same_model);
    } else if df2 == 0 && large_data.has_dispersion() {
        bail!(nested_no_residual_df);
    } else if small_rows.errors != large_rows.errors && small_rows.errors.is_robust() {
        bail!(
            test_takes_larger_model,
            errors = format!("{:?}", small_rows.errors)
        );
    }
    if large.is_robust() {
        return robust_nested(small, large);
    } else if large_rows.is_firth {
        return firth::test_of_last(&small_first(small, large)?, small_fit.line.columns.len());
    }
    let summary = &large.estimates()?.summary;
    let extra = match large_fit.family.theta() {
        // Each has its own θ, and so its own scale of deviance.
        Some(_) => 2.0 * (summary.loglik - small.estimates()?.summary.loglik),
        None => small_fit.deviance - large_fit.deviance,
    };
    Ok(JointTest::partial(extra, df1, summary.scale))
}

/// Whether the small model's columns add nothing to the large one's rank.
fn is_nested(small: &Model, large: &Model) -> Result<bool> {
    let (small_rows, small_fit) = small.unpenalised("anova")?;
    let (large_rows, large_fit) = large.unpenalised("anova")?;
    let small_data = &small_rows.problem.data;
    let large_data = large_rows
        .problem
        .data
        .take_columns(&large_fit.line.columns);
    let is_shared = |column: usize, values: &[f64]| {
        let twin = large_fit
            .line
            .columns
            .iter()
            .position(|&other| large.formula.columns[other] == small.formula.columns[column]);
        twin.is_some_and(|twin| large_data.column(twin) == values)
    };
    let small_columns = small_fit
        .line
        .columns
        .iter()
        .map(|&column| (column, small_data.column(column)));
    let mut strangers: Vec<Vec<f64>> = small_columns
        .filter(|(column, values)| !is_shared(*column, values))
        .map(|(_, values)| values)
        .collect();
    strangers
        .extend((small.formula.intercept && !large.formula.intercept).then(|| vec![1.0; small.n]));
    let joint = Problem::new(
        large_data.with_more_columns(strangers),
        Default::default(),
        false,
    );
    Ok(joint.data.p() == large_data.p()
        || joint.least_squares()?.parameters() <= large_fit.parameters())
}

/// The large model with the small one's columns first, so that what is left of its own is tested.
fn small_first(small: &Model, large: &Model) -> Result<Problem> {
    let (small_rows, small_fit) = small.unpenalised("anova")?;
    let (large_rows, large_fit) = large.unpenalised("anova")?;
    let small_data = &small_rows.problem.data;
    let large_data = &large_rows.problem.data;
    let constant =
        (large.formula.intercept && !small.formula.intercept).then(|| vec![1.0; large.n]);
    let more = constant.into_iter().chain(
        large_fit
            .line
            .columns
            .iter()
            .map(|&column| large_data.column(column)),
    );
    Ok(Problem::new(
        small_data
            .take_columns(&small_fit.line.columns)
            .with_more_columns(more.collect()),
        Default::default(),
        true,
    ))
}

fn robust_nested(small: &Model, large: &Model) -> Result<JointTest> {
    let (_, small_fit) = small.unpenalised("anova")?;
    let both = small_first(small, large)?;
    let fit = both.fit(&Vec::from_iter(0..both.data.p()))?;
    let test = test_of_last(
        &fit,
        &both.data,
        large.estimates()?.errors,
        small_fit.line.columns.len(),
        small_fit.deviance,
    )?;
    if test.f.is_nan() {
        return Err(no_robust_covariance());
    }
    Ok(test)
}

fn no_robust_covariance() -> Diagnostic {
    error!(no_robust_test_rests)
}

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

/// The joint test of equations between linear functions of the coefficients.
pub fn restrictions(model: &Model, equations: &[Restriction], scope: &Scope) -> Result<JointTest> {
    let estimates = model.estimates()?;
    let Some(covariance) = &estimates.covariance else {
        model.unpenalised("test")?;
        bail!(model_no_standard_errors);
    };
    let line = &estimates.line;
    let mut rows = Vec::new();
    let mut gaps = Vec::new();
    let names: Vec<&str> = std::iter::once(INTERCEPT)
        .chain(
            line.columns
                .iter()
                .map(|&column| model.formula.columns[column].as_str()),
        )
        .collect();
    let reader = Reader {
        model,
        names,
        scope,
    };
    let values: Vec<f64> = estimates
        .intercept
        .or(Some(0.0))
        .into_iter()
        .chain(line.slopes.iter().copied())
        .chain([1.0])
        .collect();
    for &Restriction { left, right } in equations {
        for mut form in reader.forms(left, right)? {
            gaps.push(dot(&form, &values));
            form.pop();
            if form.iter().all(|&weight| weight == 0.0) {
                return Err(error!(restriction_no_coefficient).at(left.span));
            }
            // The covariance is of the level at the centres, from which the intercept is the
            // slopes' way back to 0.
            (1..form.len()).for_each(|at| form[at] -= form[0] * line.centres[at - 1]);
            rows.extend(form);
        }
    }
    let restrictions = Matrix::from_row_slice(gaps.len(), reader.names.len(), &rows);
    if covariance.is_blind(&restrictions) {
        return Err(no_robust_covariance());
    }
    let Some(square) = covariance.wald(&restrictions, &gaps) else {
        bail!(restrictions_repeat_contradict_each);
    };
    Ok(JointTest::wald(
        square,
        gaps.len(),
        estimates.summary.scale.df,
    ))
}

/// Reads expressions as weights on the coefficients, and last a constant.
struct Reader<'a> {
    model: &'a Model,
    names: Vec<&'a str>,
    scope: &'a Scope<'a>,
}

impl Reader<'_> {
    fn unit(&self, at: usize, size: f64) -> Vec<f64> {
        (0..=self.names.len())
            .map(|place| if place == at { size } else { 0.0 })
            .collect()
    }

    /// The forms that an equation sets to zero. A term of several columns may equal 0 as a whole.
    fn forms(&self, left: &Expr, right: Option<&Expr>) -> Result<Vec<Vec<f64>>> {
        let is_zero = right.is_none_or(|right| matches!(right.kind, ExprKind::Number(0.0)));
        if let Some(columns) = self.term_columns(left).filter(|_| is_zero) {
            return Ok(columns);
        }
        let mut form = self.form(left)?;
        if let Some(right) = right {
            for (weight, other) in form.iter_mut().zip(self.form(right)?) {
                *weight -= other;
            }
        }
        Ok(vec![form])
    }

    /// One form for each column, if the expression names a term of several.
    fn term_columns(&self, expr: &Expr) -> Option<Vec<Vec<f64>>> {
        let formula = &self.model.formula;
        let name = expr.to_string();
        let term = position_of(&name, formula.terms.iter().map(|term| term.name.as_str()));
        let term = &formula.terms[term.filter(|_| !self.names.contains(&name.as_str()))?];
        let positions = formula.columns[term.columns.clone()]
            .iter()
            .filter_map(|column| self.names.iter().position(|known| known == column));
        Some(positions.map(|at| self.unit(at, 1.0)).collect())
            .filter(|forms: &Vec<_>| !forms.is_empty())
    }

    fn form(&self, expr: &Expr) -> Result<Vec<f64>> {
        let text = expr.to_string();
        let constant_at = self.names.len();
        let first = usize::from(!self.model.formula.intercept);
        if let Some(at) = position_of(&text, self.names[first..].iter().copied()) {
            return Ok(self.unit(first + at, 1.0));
        }
        let constant = |form: &[f64]| {
            form[..constant_at]
                .iter()
                .all(|&weight| weight == 0.0)
                .then(|| form[constant_at])
        };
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
                        match (op, constant(&left), constant(&right)) {
                            (Op::Plus | Op::Minus, ..) => Ok(left
                                .iter()
                                .zip(right)
                                .map(|(a, b)| if *op == Op::Plus { a + b } else { a - b })
                                .collect()),
                            (Op::Times, Some(by), _) => Ok(scaled(right, by)),
                            (Op::Times, _, Some(by)) => Ok(scaled(left, by)),
                            (Op::Divide, _, Some(by)) if by != 0.0 => Ok(scaled(left, 1.0 / by)),
                            _ => bail!(restriction_must_linear_coefficients),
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
