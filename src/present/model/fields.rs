//! A model's fields.

use crate::formula::INTERCEPT;
use crate::model::{Coefficient, Estimates, Model};
use crate::present::{path, search};
use crate::stats::recipe::Trace;
use crate::value::{Field, Value, fields};

pub fn all(model: &Model) -> Vec<Field<'_>> {
    let mut all = fields! {
        "method" => model.method.to_string(),
        "response" => &model.formula.response.name,
        "terms" => Value::list(model.formula.term_names(&model.terms)),
        "n" => model.n,
        "notes" => Value::list(model.left_out()),
    };
    let Some(estimates) = &model.estimates else {
        return all;
    };
    all.extend(of_summary(model, estimates));
    all.extend(of_estimates(model, estimates));
    if !estimates.inference.is_shrunk() {
        all.extend(of_inference(model));
    }
    if let Some(recovery) = model.recovery() {
        all.extend(fields! {
            "precision" => recovery.precision(),
            "recall" => recovery.recall(),
        });
    }
    if let Ok(fitted) = model.fitted() {
        all.extend(match &fitted.choice.trace {
            Trace::None => Vec::new(),
            Trace::Steps(trace) => search::steps::fields(fitted, trace),
            Trace::Subsets(trace) => search::subsets::fields(fitted, trace),
            Trace::Weights(trace) => search::weights::fields(fitted, trace),
            Trace::Path(trace) => path::fields(fitted, trace),
        });
    }
    all
}

fn by_column(model: &Model, value: impl Fn(&Coefficient) -> f64) -> Value {
    let coefficients = model.coefficients();
    Value::record(
        coefficients
            .iter()
            .map(|column| (column.name, value(column))),
    )
}

fn of_summary<'a>(model: &'a Model, estimates: &'a Estimates) -> Vec<Field<'a>> {
    let summary = &estimates.summary;
    let overall = model.overall();
    fields! {
        "size" => estimates.line.columns.len(),
        "df" => summary.df,
        "ss_regression" => summary.null_deviance - summary.deviance,
        "sse" => summary.deviance,
        "sst" => summary.null_deviance,
        "sigma" => summary.sigma(),
        "r2" => summary.r2(),
        "adj_r2" => summary.adj_r2,
        "f" => overall.map(|test| test.f),
        "f_p" => overall.map(|test| test.p()),
        "f_critical" => overall.map(|test| test.distribution().critical(1.0 - model.level)),
        "loglik" => summary.loglik,
        "aic" => summary.aic,
        "aicc" => summary.aicc,
        "bic" => summary.bic,
        "ebic" => summary.ebic,
        "gcv" => summary.gcv,
        "cp" => summary.cp,
        "press" => model.press()?,
    }
}

fn of_estimates<'a>(model: &'a Model, estimates: &'a Estimates) -> Vec<Field<'a>> {
    let aliased = move || {
        estimates
            .aliases
            .iter()
            .map(|alias| &model.formula.columns[alias.column])
    };
    let standardised = move || {
        let slopes = model
            .coefficients()
            .into_iter()
            .filter(|column| column.name != INTERCEPT);
        Value::record(slopes.map(|column| (column.name, column.standardised)))
    };
    let data = move || model.origin().map(|origin| &origin.candidates.problem.data);
    fields! {
        "aliased" => Value::list(aliased()),
        "coef" => by_column(model, |column| column.estimate),
        "std_coef" => standardised(),
        "fitted" => model.in_table_order(&estimates.line.predict(data()?))?,
        "residuals" => model.in_table_order(&estimates.line.residuals(data()?))?,
    }
}

fn of_inference(model: &Model) -> Vec<Field<'_>> {
    let interval_end = move |end: usize| {
        let critical = model.student().critical(model.level);
        by_column(model, |column| column.interval(critical)[end])
    };
    fields! {
        "se" => by_column(model, |column| column.se),
        "t" => by_column(model, |column| column.t()),
        "p" => by_column(model, |column| model.student().p(column.t())),
        "conf_low" => interval_end(0),
        "conf_high" => interval_end(1),
    }
}
