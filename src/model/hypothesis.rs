//! Joint tests: of each term, and of nested models.

use std::collections::HashMap;

use super::Model;
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::linalg::parallel;
use crate::stats::anova::{type_two, wald_type_two};
use crate::stats::data::Data;
use crate::stats::least_squares::covariance::{Errors, test_of_last};
use crate::stats::likelihood::firth;
use crate::stats::problem::Problem;
use crate::stats::significance::JointTest;

impl Model {
    /// Whether its tests are Wald's, on robust errors.
    pub fn is_robust(&self) -> bool {
        self.estimates.as_ref().is_some_and(|estimates| {
            !estimates.inference.is_shrunk() && estimates.errors.is_robust()
        })
    }

    /// Why some restrictions have no covariance: the `usual` reason, unless it has clusters.
    pub(super) fn no_robust_test(&self, usual: Diagnostic) -> Diagnostic {
        match self.estimates.as_ref().map(|estimates| estimates.errors) {
            Some(Errors::Clustered(counts)) => {
                error!(no_clustered_test, most = counts.fewest() - 1)
            }
            _ => usual,
        }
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
            test.df2 = estimates.test_df();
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
    let containing = model
        .terms
        .iter()
        .copied()
        .filter(|&other| other != term && terms[other].contains(&terms[term]));
    let square = wald_type_two(
        &model.origin()?.candidates.problem,
        &estimates.line,
        estimates.covariance.as_ref(),
        term,
        &Vec::from_iter(containing),
        classical.df1,
    );
    Ok(JointTest::wald(square, classical.df1, estimates.test_df()))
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
    parallel::try_map(model.terms.len(), solution.root.cells() * passes, |at| {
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
    if let Some(small) = small.at_rho_of(large, "anova")? {
        return nested(&small, large);
    }
    let (small_rows, small_fit) = small.unpenalised("anova")?;
    let (large_rows, large_fit) = large.unpenalised("anova")?;
    let small_data = &small_rows.problem.data;
    let large_data = &large_rows.problem.data;
    if small_data.family != large_data.family
        || small_data.is_quasi != large_data.is_quasi
        || small_rows.is_firth != large_rows.is_firth
    {
        bail!(nested_families_differ);
    } else if small.formula.keys.effects != large.formula.keys.effects {
        bail!(nested_absorbed_differ);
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
    let df2 = large_data.residual_df(large_fit.parameters());
    if df1 == 0 {
        bail!(nested_same_model);
    } else if df2 == 0 && large_data.has_dispersion() {
        bail!(nested_no_residual_df);
    } else if small_rows.errors.is_correlated()
        && (small_rows.errors != large_rows.errors
            || small.formula.keys.clusters != large.formula.keys.clusters)
    {
        bail!(nested_errors_differ);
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

/// The columns of a model's fit that the other's fit doesn't have.
fn strangers(model: &Model, other: &Model) -> Result<Data> {
    let (rows, fit) = model.unpenalised("anova")?;
    let (other_rows, other_fit) = other.unpenalised("anova")?;
    let ours = &rows.problem.data;
    let theirs = &other_rows.problem.data;
    let twins = other_fit
        .line
        .columns
        .iter()
        .map(|&twin| (&other.formula.columns[twin], twin));
    let twins = HashMap::<_, _>::from_iter(twins);
    // A factor's codes are compared once, for all its levels.
    let mut same_codes = HashMap::new();
    let mut is_same = |column: usize, twin: usize| {
        let indicated = ours.indicated(column).zip(theirs.indicated(twin));
        let is_same_level = indicated.is_some_and(|((codes, level), (twin_codes, twin_level))| {
            let compare = || {
                (0..ours.n)
                    .all(|row| codes[ours.table_row(row)] == twin_codes[theirs.table_row(row)])
            };
            let key = [codes.as_ptr(), twin_codes.as_ptr()];
            level == twin_level && *same_codes.entry(key).or_insert_with(compare)
        });
        is_same_level || ours.column(column) == theirs.column(twin)
    };
    let mut columns = fit.line.columns.clone();
    columns.retain(|&column| {
        let twin = twins.get(&model.formula.columns[column]);
        !twin.is_some_and(|&twin| is_same(column, twin))
    });
    Ok(ours.take_columns(&columns))
}

/// Whether the small model's columns add nothing to the large one's rank.
fn is_nested(small: &Model, large: &Model) -> Result<bool> {
    let (large_rows, large_fit) = large.unpenalised("anova")?;
    let large_data = large_rows
        .problem
        .data
        .take_columns(&large_fit.line.columns);
    let constant =
        (small.formula.intercept && !large.formula.intercept).then(|| vec![1.0; small.n]);
    let joint = Problem::new(
        large_data
            .beside(&strangers(small, large)?)
            .with_more_columns(Vec::from_iter(constant)),
        Default::default(),
        false,
    );
    Ok(joint.data.p() == large_data.p()
        || joint.least_squares()?.parameters() <= large_fit.parameters())
}

/// The large model with the small one's columns first, so that what is left of its own is tested.
fn small_first(small: &Model, large: &Model) -> Result<Problem> {
    let (small_rows, small_fit) = small.unpenalised("anova")?;
    let small_data = &small_rows.problem.data;
    let constant =
        (large.formula.intercept && !small.formula.intercept).then(|| vec![1.0; large.n]);
    Ok(Problem::new(
        small_data
            .take_columns(&small_fit.line.columns)
            .with_more_columns(Vec::from_iter(constant))
            .beside(&strangers(large, small)?),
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
        &both
            .data
            .with_dependence_of(&large.origin()?.candidates.problem.data),
        large.estimates()?.errors,
        small_fit.line.columns.len(),
        small_fit.deviance,
    )?;
    if test.f.is_nan() {
        return Err(large.no_robust_test(error!(no_robust_test_rests)));
    }
    Ok(test)
}
