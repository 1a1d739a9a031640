//! `simulate` and `study`.

use std::sync::Arc;

use super::fit::{self, FAMILIES};
use super::judge::judging_verb;
use super::options::Options;
use super::spec::{Clause, Kind, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, error};
use crate::expr::numbers;
use crate::limits;
use crate::linalg::Matrix;
use crate::message::{Noun, counted, key, msg};
use crate::model::study;
use crate::stats::family::Family;
use crate::stats::simulate::{Covariance, Truth};
use crate::syntax::Expr;
use crate::value::Value;

pub static SIMULATE: Verb = Verb {
    spec: Spec {
        name: "simulate",
        usage: "simulate n=100, beta=[…], sigma=1, cov=ar1(0.5)",
        text: key!(help_simulate),
        options: &[
            option("n", key!(option_n)),
            option("beta", key!(option_beta)),
            option("p", key!(option_p)),
            option("sigma", key!(option_sigma)),
            option("cov", key!(option_cov)),
            option("negligible", key!(option_negligible)),
            option("intercept", key!(option_true_intercept)),
            option("family", key!(option_true_family)).of(Kind::Word(FAMILIES)),
            option("link", key!(option_link)).of(Kind::Word(&[
                "logit", "probit", "cloglog", "log", "identity",
            ])),
            option("theta", key!(option_true_theta)),
            option("shape", key!(option_true_shape)),
        ],
        example: "simulate n=60, beta=[3, 1.5, 0, 0, 2], p=8, sigma=3, cov=ar1(0.5)\n\
                  fit y ~ .\n\
                  select stepwise",
    },
    subject: Subject::Options,
    clauses: &[Clause::As],
    run: simulate,
};

pub static STUDY: Verb = judging_verb(
    Spec {
        name: "study",
        usage: "study [MODEL, …] [with reps=1000]",
        text: key!(help_study),
        options: &[option("reps", key!(option_reps_simulate))],
        example: "simulate n=60, beta=[3, 1.5, 0, 0, 2], p=8\n\
                  fit y ~ .\n\
                  select scad by BIC as a\n\
                  select lasso by BIC as b\n\
                  study a, b with reps=100",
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
        bail!(must_numbers_none_missing);
    }
    Ok(values.to_vec())
}

fn covariance(expr: &Expr, options: &Options, p: usize) -> Result<Covariance> {
    let correlation = |rho: &Expr, least: f64| match options.scope.evaluate(rho)?.number()? {
        rho if rho > least && rho < 1.0 => Ok(rho),
        _ => bail!(
            correlation_must_between,
            predictors = counted(p, Noun::Predictor),
            least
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
            bail!(no_covariance_form, name)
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
                    covariance_list_rows_numbers,
                    predictors = counted(p, Noun::Predictor),
                    p
                );
            }
            Covariance::from_matrix(Matrix::from_row_slice(p, p, &rows.concat()))
        }
    }
}

/// The family, with its θ. Each option for the spread belongs to one family.
fn family(options: &Options) -> Result<Family> {
    let family = fit::family(options)?.unwrap_or_default();
    for (option, owner) in [
        ("sigma", "gaussian"),
        ("theta", "negbin"),
        ("shape", "gamma"),
    ] {
        if options.has(option) && family.name() != owner {
            let error = error!(
                option_of_other_family,
                option,
                owner,
                family = family.name()
            );
            return Err(options.blame(option, error));
        }
    }
    Ok(match family {
        Family::NegativeBinomial(_) => Family::NegativeBinomial(Some(shape(options, "theta")?)),
        family => family,
    })
}

/// The shape of a gamma law, which θ is too. Under a tenth, its draws round to zero.
fn shape(options: &Options, name: &str) -> Result<f64> {
    let is_valid = |shape| (0.1..=1e9).contains(&shape);
    Ok(options
        .number(name, msg!(rule_gamma_shape), is_valid)?
        .unwrap_or(1.0))
}

fn simulate(call: &mut Call) -> Result<Outcome> {
    let seed = call.state.next_seed();
    let options = call.options()?;
    let n = options
        .count("n", 1, limits::GENERATED_ROWS)?
        .unwrap_or(100);
    let mut beta = options.get("beta", finite_numbers)?.unwrap_or_default();
    let p = options
        .count("p", beta.len(), limits::DESIGN_COLUMNS)?
        .unwrap_or(beta.len());
    if !(1..=limits::DESIGN_COLUMNS).contains(&p) {
        bail!(simulate_needs_from_million);
    }
    limits::check_matrix(
        n,
        p + 2,
        msg!(noun_simulated_table),
        msg!(simulate_fewer_rows_predictors),
    )?;
    beta.resize(p, 0.0);
    let truth = Arc::new(Truth {
        family: family(&options)?,
        intercept: options
            .number("intercept", msg!(rule_under_huge), |level| {
                level.abs() < 1e100
            })?
            .unwrap_or(0.0),
        shape: shape(&options, "shape")?,
        beta,
        sigma: options
            .number("sigma", msg!(rule_zero_to_huge), |sigma| {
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

    let headline = msg!(
        simulated_table,
        rows = counted(n, Noun::Row),
        predictors = counted(p, Noun::Predictor),
        important
    );
    let is_long = n * truth.beta.len() > 10_000_000;
    let (table, _) =
        crate::watch::abandonable(is_long, move || study::simulated_table(&truth, n, seed))??;
    call.change_table(table, headline, Vec::new())
}
