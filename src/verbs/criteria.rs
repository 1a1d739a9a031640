//! The criteria that follow `by`.

use std::sync::Arc;

use super::options::{self, Options};
use super::spec::{Kind, Param, Spec, option};
use crate::diagnostic::{At, Result, bail, error};
use crate::expr::Scope;
use crate::limits;
use crate::model::Candidates;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::cv::{Cv, Folds};
use crate::syntax::Expr;

pub const K: Param = option("k", "10", "The number of folds; at most one for each row.");
pub const REPEATS: Param = option(
    "repeats",
    "1",
    "How many times to draw the folds; the errors are averaged.",
);
pub const FOLDS: Param = option(
    "folds",
    "random",
    "A column that gives each row's fold. It can't be a candidate.",
)
.of(Kind::Column);

macro_rules! criterion {
    ($name:literal, $summary:literal, $details:literal) => {
        Spec {
            name: $name,
            usage: concat!("by ", $name),
            summary: $summary,
            details: $details,
            options: &[],
            example: concat!("load cement\nfit y ~ .\nselect subsets by ", $name),
        }
    };
}

pub static CRITERIA: &[Spec] = &[
    criterion!(
        "AIC",
        "-2 log L + 2(k + 1), as R's AIC().",
        "k counts the coefficients, the intercept among them; the extra 1 is for σ².\n\
         Other sources differ by a constant, so they choose the same model. With c = n log(2π) + n: R's step() and SAS's PROC REG print n log(SSE/n) + 2k, which is AIC - c - 2; PROC GLMSELECT prints n + 2 more than that; statsmodels prints AIC - 2; the textbook's n log SSE + 2p, for p = k - 1 predictors, is AIC - c + n log n - 4."
    ),
    criterion!(
        "AICc",
        "AIC + 2(k + 1)(k + 2)/(n - k - 2), for small samples.",
        "It is infinite when n ≤ k + 2."
    ),
    criterion!(
        "BIC",
        "-2 log L + (k + 1) log n, as R's BIC().",
        "It charges more for each term than AIC does, once n is 8 or more."
    ),
    criterion!(
        "EBIC",
        "BIC + 2 log C(p, k - 1), for p candidate columns.",
        "It suits many candidates, as when p > n."
    ),
    criterion!(
        "Cp",
        "Mallows' SSE/s² - n + 2k.",
        "s² is the full fit's SSE/(n - k), so the full fit needs residual degrees of freedom."
    ),
    criterion!(
        "adjR2",
        "Adjusted R²; the largest wins.",
        "It always agrees with sigma2."
    ),
    criterion!("sigma2", "SSE/(n - k).", "It always agrees with adjR2."),
    criterion!(
        "PRESS",
        "Σ(e/(1 - h))², the leave-one-out error.",
        "A leverage of 1 makes it infinite. For a penalty, h comes from the linear smoother on the nonzero columns."
    ),
    criterion!("GCV", "n·SSE/(n - k)².", ""),
    Spec {
        name: "CV",
        usage: "by CV(k=10, se=0, repeats=1) | by CV(folds=COLUMN)",
        summary: "The mean squared error on held-out rows.",
        details: "Scaling, adaptive weights and the search itself are redone inside each fold. The folds depend only on the seed, the rows and the repeat, so two methods share them. The standard error is taken over the folds, weighted by their size.",
        options: &[
            K,
            option(
                "se",
                "0",
                "Takes the simplest model within this many standard errors of the best.",
            ),
            REPEATS,
            FOLDS,
        ],
        example: "load swiss\nfit Fertility ~ .\nselect lasso by CV(k=5, se=1)",
    },
];

pub fn default_cv(seed: u64) -> Cv {
    Cv {
        folds: Folds::Random(10),
        se: 0.0,
        repeats: 1,
        seed,
    }
}

pub fn criterion(
    expr: &Expr,
    candidates: &Candidates,
    scope: Scope,
    seed: u64,
) -> Result<Criterion> {
    let (name, options) = options::form(expr, CRITERIA, "criterion", scope)?;
    Ok(Criterion::Formula(match name {
        "AIC" => Formula::Aic,
        "AICc" => Formula::Aicc,
        "BIC" => Formula::Bic,
        "EBIC" => Formula::Ebic,
        "Cp" => Formula::Cp,
        "adjR2" => Formula::AdjustedR2,
        "sigma2" => Formula::Sigma2,
        "GCV" => Formula::Gcv,
        "PRESS" => return Ok(Criterion::Press),
        _ => {
            return Ok(Criterion::Cv(Cv {
                se: options.size("se")?.unwrap_or(0.0),
                ..cv(&options, candidates, seed)?
            }));
        }
    }))
}

/// From the options `k`, `repeats` and `folds`.
pub fn cv(options: &Options, candidates: &Candidates, seed: u64) -> Result<Cv> {
    let repeats = options.count("repeats", 1, limits::REPEATS)?.unwrap_or(1);
    let folds = match options.expr("folds") {
        None => options
            .count("k", 2, u32::MAX as usize)?
            .map_or(default_cv(seed).folds, Folds::Random),
        Some(expr) if options.has("k") || repeats > 1 => {
            return Err(
                error!("given folds can't be combined with `k` or `repeats`").at(expr.span),
            );
        }
        Some(expr) => Folds::Given(given_folds(expr, candidates, &options.scope).at(expr.span)?),
    };
    Ok(Cv {
        folds,
        repeats,
        ..default_cv(seed)
    })
}

fn given_folds(expr: &Expr, candidates: &Candidates, scope: &Scope) -> Result<Arc<Vec<u32>>> {
    let table = &candidates.table.without_fills();
    let formula = &candidates.formula;
    let expr = crate::formula::resolve_holes(expr, scope, table, false)?;
    if let Some(name) = expr.as_name().filter(|name| {
        formula
            .inputs(&Vec::from_iter(0..formula.terms.len()))
            .contains(name)
    }) {
        bail!("the folds column `{name}` is among the candidates"; "take it out of the fit: … ~ . - {expr:#}");
    } else if matches!(expr.kind, crate::syntax::ExprKind::Number(_)) {
        bail!("`folds` is a column that gives each row's fold"; "for a number of folds, write k={expr}");
    }
    let labels = scope.over(table).evaluate_column(&expr)?.as_factor();
    match candidates
        .problem
        .data
        .table_rows()
        .into_iter()
        .find(|&row| labels.get(row as usize).is_none())
    {
        Some(row) => bail!("the fold is missing in {}", table.row_namer()(row as usize)),
        None => Ok(labels.codes),
    }
}
