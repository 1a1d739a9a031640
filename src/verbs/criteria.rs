//! The criteria that follow `by`.

use std::sync::Arc;

use super::options::{self, Options};
use super::spec::{Forms, Kind, Param, Spec, forms, option};
use crate::diagnostic::{At, Result, bail, error};
use crate::expr::Scope;
use crate::limits;
use crate::message::key;
use crate::model::Candidates;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::cv::{Cv, Folds};
use crate::stats::metric::Metric;
use crate::syntax::Expr;

pub const K: Param = option("k", key!(option_k));
pub const REPEATS: Param = option("repeats", key!(option_repeats));
pub const FOLDS: Param = option("folds", key!(option_folds)).of(Kind::Column);

const METRIC: Param =
    option("metric", key!(option_metric)).of(Kind::Word(&["deviance", "auc", "brier"]));

macro_rules! criterion {
    ($name:literal, $text:expr) => {
        Spec {
            name: $name,
            usage: concat!("by ", $name),
            text: $text,
            options: &[],
            example: concat!("load cement\nfit y ~ .\nselect subsets by ", $name),
        }
    };
}

macro_rules! formula {
    ($formula:ident) => {
        |_, _, _| Ok(Criterion::Formula(Formula::$formula))
    };
}

/// Makes a criterion from its options, the candidates and the seed.
type Constructor = fn(&Options, &Candidates, u64) -> Result<Criterion>;

static FORMS: Forms<Constructor> = forms![
    (criterion!("AIC", key!(help_aic)), formula!(Aic)),
    (criterion!("AICc", key!(help_aicc)), formula!(Aicc)),
    (criterion!("BIC", key!(help_bic)), formula!(Bic)),
    (criterion!("EBIC", key!(help_ebic)), formula!(Ebic)),
    (criterion!("Cp", key!(help_cp)), formula!(Cp)),
    (criterion!("adjR2", key!(help_adjr2)), formula!(AdjustedR2)),
    (criterion!("sigma2", key!(help_sigma2)), formula!(Sigma2)),
    (criterion!("PRESS", key!(help_press)), press),
    (criterion!("GCV", key!(help_gcv)), formula!(Gcv)),
    (
        Spec {
            name: "CV",
            usage: "by CV(k=10, se=0, repeats=1, metric=deviance) | by CV(folds=COLUMN)",
            text: key!(help_cv),
            options: &[K, option("se", key!(option_se)), REPEATS, FOLDS, METRIC],
            example: "load swiss\nfit Fertility ~ .\nselect lasso by CV(k=5, se=1)",
        },
        cross_validation
    ),
];

/// All that may follow `by` in `select`.
pub static CRITERIA: &[Spec] = FORMS.specs;

fn press(_: &Options, candidates: &Candidates, _: u64) -> Result<Criterion> {
    if let Some(first) = candidates.formula.keys.effects.first() {
        bail!(absorbed_needs_dummies, what = "PRESS", name = first.name);
    }
    candidates.problem.data.check_leave_one_out()?;
    Ok(Criterion::Press)
}

fn cross_validation(options: &Options, candidates: &Candidates, seed: u64) -> Result<Criterion> {
    let metric = match options.word("metric")? {
        Some("auc") => Metric::Auc,
        Some("brier") => Metric::Brier,
        _ => Metric::Deviance,
    };
    let family = candidates.problem.data.family;
    if metric.needs_classes() && !family.is_binomial() {
        let error = error!(
            metric_needs_classes,
            metric = metric.name(),
            family = family.name()
        );
        return Err(options.blame("metric", error));
    }
    Ok(Criterion::Cv(Cv {
        metric,
        se: options.size("se")?.unwrap_or(0.0),
        ..cv(options, candidates, seed)?
    }))
}

/// Ten random folds, once.
pub fn default_cv(seed: u64) -> Cv {
    Cv {
        folds: Folds::Random(10),
        metric: Metric::Deviance,
        se: 0.0,
        repeats: 1,
        seed,
    }
}

/// The criterion that an expression after `by` names.
pub fn criterion(
    expr: &Expr,
    candidates: &Candidates,
    scope: Scope,
    seed: u64,
) -> Result<Criterion> {
    let (name, options) = options::form(expr, CRITERIA, key!(noun_criterion), scope)?;
    let criterion = FORMS.constructor(name)(&options, candidates, seed)?;
    let data = &candidates.problem.data;
    if criterion.needs_squares() && !data.family.is_gaussian() {
        return Err(
            error!(criterion_needs_squares, name, family = data.family.name()).at(expr.span),
        );
    } else if criterion.needs_likelihood() && data.lacks_likelihood() {
        return Err(error!(criterion_needs_likelihood, name).at(expr.span));
    }
    Ok(criterion)
}

/// From the options `k`, `repeats` and `folds`.
pub fn cv(options: &Options, candidates: &Candidates, seed: u64) -> Result<Cv> {
    let repeats = options.count("repeats", 1, limits::REPEATS)?.unwrap_or(1);
    let folds = match options.expr("folds") {
        None => options
            .count("k", 2, u32::MAX as usize)?
            .map_or(default_cv(seed).folds, Folds::Random),
        Some(expr) if options.has("k") || repeats > 1 => {
            return Err(error!(given_folds_cannot_combined).at(expr.span));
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
        bail!(
            folds_column_among_candidates,
            name,
            expr = format!("{expr:#}")
        );
    } else if matches!(expr.kind, crate::syntax::ExprKind::Number(_)) {
        bail!(folds_column_gives_each, expr);
    }
    let labels = scope.over(table).evaluate_column(&expr)?.as_factor();
    match candidates
        .source()
        .data
        .table_rows()
        .into_iter()
        .find(|&row| labels.get(row as usize).is_none())
    {
        Some(row) => bail!(fold_missing, row = table.row_namer()(row as usize)),
        None => Ok(labels.codes),
    }
}
