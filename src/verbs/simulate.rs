//! `simulate` and `study`.

use std::sync::Arc;

use super::judge::judging_verb;
use super::options::Options;
use super::spec::{Clause, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, counted};
use crate::expr::numbers;
use crate::limits;
use crate::linalg::Matrix;
use crate::model::study;
use crate::stats::simulate::{Covariance, Truth};
use crate::syntax::Expr;
use crate::value::Value;

pub static SIMULATE: Verb = Verb {
    spec: Spec {
        name: "simulate",
        usage: "simulate n=100, beta=[…], sigma=1, cov=ar1(0.5)",
        summary: "A table y, x1 … xp from a known linear model.",
        details: "The predictors and the errors are normal, and the intercept is 0. The table knows its truth, so `select` on it also gives precision and recall, and `study` can draw it again.",
        options: &[
            option("n", "100", "The number of rows."),
            option("beta", "", "The true coefficients."),
            option(
                "p",
                "the length of beta",
                "The number of predictors; beta is padded with zeros.",
            ),
            option("sigma", "1", "The errors' standard deviation."),
            option(
                "cov",
                "identity",
                "The predictors' covariance: identity, ar1(ρ), equal(ρ), or a matrix as a list of rows.",
            ),
            option(
                "negligible",
                "0",
                "A coefficient smaller than this counts as unimportant.",
            ),
        ],
        example: "simulate n=60, beta=[3, 1.5, 0, 0, 2], p=8, sigma=3, cov=ar1(0.5)\nfit y ~ .\nselect stepwise",
    },
    subject: Subject::Options,
    clauses: &[Clause::As],
    run: simulate,
};

pub static STUDY: Verb = judging_verb(
    Spec {
        name: "study",
        usage: "study [MODEL, …] [with reps=1000]",
        summary: "Reruns models on fresh draws of their simulated table.",
        details: "It gives precision, recall, F, the share of exact recovery, size and prediction error, with Monte Carlo standard errors, and each coefficient's bias and variance. The oracle is least squares on the important predictors.\n\
            Every model meets the same draws. An empty choice has precision 1. The prediction error is σ² plus the mean squared error of the fit on 100 new rows of each draw.",
        options: &[option("reps", "1000", "The number of draws.")],
        example: "simulate n=60, beta=[3, 1.5, 0, 0, 2], p=8\nfit y ~ .\nselect scad by BIC as a\nselect lasso by BIC as b\nstudy a, b with reps=100",
    },
    |call| {
        let seed = call.state.next_seed();
        Outcome::of(study::study(
            &call.models()?,
            call.options()?
                .count("reps", 2, limits::REPLICATES)?
                .unwrap_or(1000),
            seed,
        )?)
    },
);

fn finite_numbers(value: &Value) -> Result<Vec<f64>> {
    let values = numbers(value)?;
    if !values.iter().all(|value| value.abs() < 1e100) {
        bail!("these must be numbers, none missing or above 1e100");
    }
    Ok(values.to_vec())
}

fn covariance(expr: &Expr, options: &Options, p: usize) -> Result<Covariance> {
    let correlation = |rho: &Expr, least: f64| match options.scope.evaluate(rho)?.number()? {
        rho if rho > least && rho < 1.0 => Ok(rho),
        _ => bail!(
            "with {}, this correlation must be between {least} and 1",
            counted(p, "predictor")
        ),
    };
    match expr
        .as_call()
        .map(|(name, arguments)| (name.to_lowercase(), arguments))
        .as_ref()
        .map(|(name, arguments)| (name.as_str(), *arguments))
    {
        Some(("identity", [])) => Ok(Covariance::Ar1(0.0)),
        Some(("ar1", [rho])) => correlation(&rho.value, -1.0).map(Covariance::Ar1),
        Some(("equal", [rho])) => {
            correlation(&rho.value, -1.0 / (p as f64 - 1.0).max(1.0)).map(Covariance::Equal)
        }
        Some((name, _))
            if !options
                .scope
                .names
                .contains_key(expr.as_name().unwrap_or_default()) =>
        {
            bail!("there is no covariance `{name}` of this form"; "write identity, ar1(0.5), equal(0.3), or a matrix such as [[1, 0.5], [0.5, 1]]")
        }
        _ => {
            let rows = options
                .scope
                .evaluate(expr)?
                .items()
                .iter()
                .map(finite_numbers)
                .collect::<Result<Vec<_>>>()?;
            if rows.len() != p || rows.iter().any(|row| row.len() != p) {
                bail!(
                    "with {}, the covariance is a list of {p} rows of {p} numbers",
                    counted(p, "predictor")
                );
            }
            Covariance::from_matrix(Matrix::from_row_slice(p, p, &rows.concat()))
        }
    }
}

fn simulate(call: &mut Call) -> Result<Outcome> {
    let (seed, options) = (call.state.next_seed(), call.options()?);
    let n = options
        .count("n", 1, limits::GENERATED_ROWS)?
        .unwrap_or(100);
    let mut beta = options.get("beta", finite_numbers)?.unwrap_or_default();
    let p = options
        .count("p", beta.len(), limits::DESIGN_COLUMNS)?
        .unwrap_or(beta.len());
    if !(1..=limits::DESIGN_COLUMNS).contains(&p) {
        bail!("`simulate` needs from 1 to a million true coefficients"; "write it like: simulate n=100, beta=[2, 0, 1]");
    }
    limits::check_matrix(n, p + 2, "this table", "simulate fewer rows or predictors")?;
    beta.resize(p, 0.0);
    let truth = Arc::new(Truth {
        beta,
        sigma: options
            .number("sigma", "from 0 to 1e100", |sigma| {
                (0.0..1e100).contains(&sigma)
            })?
            .unwrap_or(1.0),
        covariance: options
            .expr("cov")
            .map_or(Ok(Covariance::Ar1(0.0)), |expr| {
                covariance(expr, &options, p).at(expr.span)
            })?,
        negligible: options.size("negligible")?.unwrap_or(0.0),
    });
    let important = (0..p).filter(|&at| truth.is_important(at)).count();
    let verb = if important == 1 { "matters" } else { "matter" };
    let headline = format!(
        "Simulated {} of y and {}, of which {important} {verb}.",
        counted(n, "row"),
        counted(p, "predictor")
    );
    let is_long = n * truth.beta.len() > 10_000_000;
    let (table, _) =
        crate::watch::abandonable(is_long, move || study::simulated_table(&truth, n, seed))?;
    call.change_table(table, headline, Vec::new())
}
