//! A model's fields.

use crate::diagnostic::Result;
use crate::formula::INTERCEPT;
use crate::model::{Coefficient, Estimates, Model};
use crate::present::{path, search};
use crate::stats::family::Family;
use crate::stats::recipe::Trace;
use crate::value::{Field, Value, fields};

pub fn all(model: &Model) -> Vec<Field<'_>> {
    let mut all = fields! {
        "method" => model.method.to_string(),
        "response" => &model.formula.response.name,
        "terms" => Value::list(model.formula.term_names(&model.terms)),
        "n" => model.n,
        "notes" => Value::list(model.left_out().iter().chain(model.advice())),
    "family" => model.family().name(),
    "link" => model.family().link_name(),
    };
    all.extend(super::separation::fields(model));
    let Some(estimates) = &model.estimates else {
        return all;
    };
    all.extend(of_summary(estimates));
    all.extend(match estimates.family {
        Family::Gaussian => of_squares(model, estimates),
        _ => of_likelihood(model, estimates),
    });
    if model.absorbs() {
        all.extend(fields! {
            "within_r2" => estimates.summary.within_r2(),
            "absorbed" => Value::record(model.absorbed_levels()),
        });
    }
    all.extend(of_estimates(model, estimates));
    all.extend(super::serial::fields(model));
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
            Trace::Components(trace) => crate::present::components::fields(fitted, trace),
            Trace::Knockoff(trace) => crate::present::knockoff::fields(fitted, trace),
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

fn of_summary(estimates: &Estimates) -> Vec<Field<'_>> {
    let summary = &estimates.summary;
    fields! {
        "size" => estimates.line.columns.len(),
        "df" => summary.df,
        "deviance" => summary.deviance,
        "null_deviance" => summary.null_deviance,
        "dispersion" => summary.scale.dispersion,
        "loglik" => summary.loglik,
        "aic" => summary.aic,
        "aicc" => summary.aicc,
        "bic" => summary.bic,
        "ebic" => summary.ebic,
    }
}

fn of_squares<'a>(model: &'a Model, estimates: &'a Estimates) -> Vec<Field<'a>> {
    let summary = &estimates.summary;
    let overall = model.overall();
    fields! {
        "ss_regression" => summary.base_deviance - summary.deviance,
        "sse" => summary.deviance,
        "sst" => summary.null_deviance,
        "sigma" => summary.sigma(),
        "r2" => summary.r2(),
        "adj_r2" => summary.adj_r2,
        "f" => overall.map(|test| test.f),
        "f_p" => overall.map(|test| test.p()),
        "f_critical" => overall.map(|test| test.critical(1.0 - model.level)),
        "gcv" => summary.gcv,
        "cp" => summary.cp,
        "press" => model.press()?,
    }
}

fn of_likelihood<'a>(model: &'a Model, estimates: &'a Estimates) -> Vec<Field<'a>> {
    let summary = &estimates.summary;
    let overall = model.overall();
    let chi_square = overall.filter(|test| test.is_chi_square());
    let f = overall.filter(|test| !test.is_chi_square());
    fields! {
        "event" => model.formula.classes.as_ref().map(|[_, event]| event),
        "theta" => estimates.family.theta(),
        "explained" => summary.r2(),
        "mcfadden_r2" => summary.mcfadden(),
                "chisq" => chi_square.map(|test| test.statistic()),
        "chisq_p" => chi_square.map(|test| test.p()),
        "f" => f.map(|test| test.statistic()),
        "f_p" => f.map(|test| test.p()),
        "exp_coef" => by_column(model, |column| column.estimate.exp()),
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
    let data = move || {
        model
            .origin()
            .map(|origin| origin.candidates.untransformed())
    };
    fields! {
        "aliased" => Value::list(aliased()),
        "coef" => by_column(model, |column| column.estimate),
        "std_coef" => standardised(),
        "fitted" => model.in_table_order(&estimates.line.means(data()?))?,
        "residuals" => model.in_table_order(&estimates.line.residuals(data()?))?,
    }
}

fn of_inference(model: &Model) -> Vec<Field<'_>> {
    let interval_end = move |end: usize| -> Result<Value> {
        let interval = model.intervals(model.level)?;
        Ok(by_column(model, |column| interval(column)[end]))
    };
    fields! {
        "se" => by_column(model, |column| column.se),
        "t" => by_column(model, |column| column.t()),
                "z" => by_column(model, |column| column.t()),
        "p" => by_column(model, |column| model.p_value(column)),
        "conf_low" => interval_end(0)?,
        "conf_high" => interval_end(1)?,
    }
}
