//! `fit`.

use std::sync::Arc;

use super::options::Options;
use super::spec::{Clause, Kind, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::formula::{Formula, Request, bind};
use crate::message::key;
use crate::model::{Candidates, GroupModels, MethodName, Model};
use crate::stats::family::{Family, Link};
use crate::stats::least_squares::covariance::Errors;
use crate::stats::recipe::Recipe;
use crate::stats::serial::Ar;
use crate::table::Table;
use crate::value::Value;

pub const FAMILIES: &[&str] = &["gaussian", "binomial", "poisson", "negbin", "gamma"];

pub static FIT: Verb = Verb {
    spec: Spec {
        name: "fit",
        usage: "fit RESPONSE ~ TERMS [by COLUMN] [with …] [as NAME]",
        text: key!(help_fit),
        options: &[
            option("family", key!(option_family)).of(Kind::Word(FAMILIES)),
            option("link", key!(option_link)).of(Kind::Word(&[
                "logit", "probit", "cloglog", "log", "identity",
            ])),
            option("trials", key!(option_trials)).of(Kind::Column),
            option("dispersion", key!(option_dispersion)).of(Kind::Word(&["estimate"])),
            option("firth", key!(option_firth)),
            option("weights", key!(option_weights)).of(Kind::Column),
            option("se", key!(option_se_fit)).of(Kind::Word(&[
                "classical",
                "HC0",
                "HC1",
                "HC2",
                "HC3",
                "HAC",
            ])),
            option("lags", key!(option_lags_fit)),
            option("cluster", key!(option_cluster_fit)).of(Kind::Column),
            option("absorb", key!(option_absorb)).of(Kind::Column),
            option("ar", key!(option_ar)).of(Kind::Word(&["prais", "cochrane"])),
            option("time", key!(option_time_fit)).of(Kind::Column),
            LEVEL,
        ],
        example: "load mtcars\nfit mpg ~ wt * factor(cyl) + log(hp)",
    },
    subject: Subject::Items(1, 1),
    clauses: &[Clause::ByGroups, Clause::From, Clause::As],
    run: fit,
};

/// The family that `family` and `link` ask for, if they ask for one.
pub fn family(options: &Options) -> Result<Option<Family>> {
    if options.is("family", "quasipoisson") || options.is("family", "quasibinomial") {
        return Err(options.blame("family", error!(quasi_is_an_option)));
    }
    let family = options.word("family")?.and_then(Family::named);
    let Some(link) = options.word("link")? else {
        return Ok(family);
    };
    let of_binomial = Link::ALL.into_iter().find(|known| known.name() == link);
    match (family, of_binomial) {
        (None | Some(Family::Binomial(_)), Some(link)) => Ok(Some(Family::Binomial(link))),
        (Some(family), _) if family.link_name() == link => Ok(Some(family)),
        _ => Err(options.blame("link", error!(link_not_of_family, link))),
    }
}

/// Firth's family, unless other options ask for what it doesn't have.
fn firth_family(options: &Options, errors: Errors) -> Result<Family> {
    let logit = Family::Binomial(Link::Logit);
    if family(options)?.is_some_and(|family| family != logit) {
        Err(options.blame("firth", error!(firth_needs_logit)))
    } else if options.has("cluster") {
        Err(options.blame("cluster", error!(firth_no_clusters)))
    } else if errors.is_robust() {
        Err(options.blame("se", error!(firth_no_robust)))
    } else if options.has("dispersion") {
        Err(options.blame("dispersion", error!(firth_no_dispersion)))
    } else {
        Ok(logit)
    }
}

/// What `ar` asks for, if the rest of the fit allows it.
fn autoregression(options: &Options, formula: &Formula) -> Result<Option<Ar>> {
    let ar = options.word("ar")?.and_then(Ar::named);
    if ar.is_some() && !formula.family.is_gaussian() {
        let family = formula.family.name();
        Err(options.blame("ar", error!(ar_needs_least_squares, family)))
    } else if ar.is_some() && formula.weights.is_some() {
        Err(options.blame("weights", error!(ar_takes_no_weights)))
    } else {
        Ok(ar)
    }
}

fn fit(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    if call.command.by.is_some() {
        return fit_groups(call, &table);
    }
    let (model, warnings) = fit_on(call, &table, &[])?;
    call.state.current.candidates = Some(model.origin()?.candidates.clone());
    call.state.current.groups = None;
    Ok(Outcome {
        warnings,
        left_out: model.left_out(),
        ..call.make_current(model)
    })
}

fn fit_groups(call: &mut Call, table: &Table) -> Result<Outcome> {
    let grouping = call.grouping(table)?;
    let by = Vec::from_iter(grouping.keys.columns.keys().cloned());
    let mut first_warnings = None;
    let models = Arc::new(GroupModels::fit(table, &grouping, |rows| {
        let (model, warnings) = fit_on(call, rows, &by)?;
        first_warnings.get_or_insert(warnings);
        Ok(model)
    })?);
    call.state.current.candidates = None;
    call.state.current.groups = Some(models.clone());
    Ok(Outcome {
        warnings: first_warnings.unwrap_or_default(),
        ..call.show_groups(models)
    })
}

/// The model of some rows, with any warnings. The columns of `by` are no predictors.
fn fit_on(call: &Call, table: &Table, by: &[String]) -> Result<(Model, Vec<Diagnostic>)> {
    let options = call.options()?;
    let errors = super::errors::kind(&options)?;
    let level = options.share("level")?;
    let is_firth = options.get("firth", Value::truth)?.unwrap_or(false);
    let family = match is_firth {
        true => Some(firth_family(&options, errors)?),
        false => family(&options)?,
    };
    let request = Request {
        weights: options.expr("weights"),
        trials: options.expr("trials"),
        clusters: options.expr("cluster"),
        effects: options.expr("absorb"),
        time: options.expr("time"),
        is_series: matches!(errors, Errors::Hac { .. }) || options.has("ar"),
        family,
        by,
        is_quasi: options.word("dispersion")?.is_some() && family != Some(Family::Gamma),
        is_robust: errors.is_robust(),
    };
    let mut bound = bind(call.required_subject()?, &request, &call.scope(), table)?;
    if request.is_quasi && !matches!(bound.formula.family, Family::Binomial(_) | Family::Poisson) {
        return Err(options.blame("dispersion", error!(dispersion_is_not_fixed)));
    }
    if let Some(first) = bound.formula.keys.effects.first()
        && let Some(kind @ ("HC2" | "HC3")) = options.word("se")?
    {
        let what = format!("se={kind}");
        let error = error!(absorbed_needs_dummies, what, name = first.name);
        return Err(options.blame("se", error));
    }
    let warnings = std::mem::take(&mut bound.warnings);
    let ar = autoregression(&options, &bound.formula)?;
    let clock = bound.clock;
    let mut candidates = Candidates::new(bound, errors, level)?;
    candidates.errors = super::errors::on_rows(&options, &candidates)?;
    if let Some(ar) = ar {
        let transformed = candidates.with_ar(ar, clock);
        candidates = transformed.map_err(|error| options.blame("ar", error))?;
    }
    candidates.is_firth = is_firth;
    let candidates = Arc::new(candidates);
    let (recipe, name) = match is_firth {
        true => (Recipe::Firth, "firth"),
        false => (Recipe::Full, "fit"),
    };
    let model = Model::new(
        &candidates,
        recipe,
        MethodName::new(name, None),
        call.state.level,
    )?;
    if model.family().theta() == Some(f64::INFINITY) {
        return Err(options.blame("family", error!(no_overdispersion)));
    }
    Ok((model, warnings))
}
