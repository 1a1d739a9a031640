//! The verbs that judge models: `validate`, `bootstrap`, `deviation` and `bias`.

use std::sync::Arc;

use super::criteria::{FOLDS, K, REPEATS, cv};
use super::spec::{ANY, Clause, Kind, LEVEL, SCALE, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{Result, bail, error};
use crate::limits;
use crate::message::{key, msg};
use crate::model::compare::Entry;
use crate::model::contest::Contest;
use crate::model::units::check_same_units;
use crate::model::{Candidates, Fitted, Model, bias};
use crate::present::deviation::{Deviated, Deviations};
use crate::present::resampling::Bootstraps;
use crate::present::validation::Validations;
use crate::stats::cv::Folds;
use crate::stats::judge::bootstrap::{self, Plan, Scheme};
use crate::stats::judge::deviation::References;
use crate::stats::judge::validate;
use crate::table::Text;

pub const fn judging_verb(spec: Spec, run: fn(&mut Call) -> Result<Outcome>) -> Verb {
    Verb {
        spec,
        subject: Subject::Items(0, ANY),
        clauses: &[Clause::From, Clause::As],
        run,
    }
}

pub static VALIDATE: Verb = judging_verb(
    Spec {
        name: "validate",
        usage: "validate [MODEL, …] [with k=10]",
        text: key!(help_validate),
        options: &[K, REPEATS, FOLDS, SCALE],
        example: "load swiss\n\
                  fit Fertility ~ . as full\n\
                  select stepwise as small\n\
                  validate full, small",
    },
    validate,
);

pub static BOOTSTRAP: Verb = judging_verb(
    Spec {
        name: "bootstrap",
        usage: "bootstrap [MODEL, …] [with reps=1000, scheme=pairs]",
        text: key!(help_bootstrap),
        options: &[
            option("reps", key!(option_reps)),
            option("scheme", key!(option_scheme)).of(Kind::Word(&[
                "pairs",
                "residual",
                "subsample",
            ])),
            LEVEL,
        ],
        example: "load swiss\n\
                  fit Fertility ~ .\n\
                  select stepwise by BIC\n\
                  bootstrap with reps=200\n\
                  plot stability",
    },
    bootstrap,
);

pub static DEVIATION: Verb = judging_verb(
    Spec {
        name: "deviation",
        usage: "deviation [MODEL, …]",
        text: key!(help_deviation),
        options: &[],
        example: "load swiss\n\
                  fit Fertility ~ .\n\
                  select stepwise as a\n\
                  select lasso as b\n\
                  deviation a, b",
    },
    deviation,
);

pub static BIAS: Verb = Verb {
    spec: Spec {
        name: "bias",
        usage: "bias SMALL, FULL",
        text: key!(help_bias),
        options: &[],
        example: "load cement\nfit y ~ x1 + x2 as small\nfit y ~ . as full\nbias small, full",
    },
    subject: Subject::Items(2, 2),
    clauses: &[Clause::As],
    run: |call| match call.models()?.as_slice() {
        [(_, small), (_, full)] => Outcome::of(bias::of(small, full)?),
        _ => bail!(bias_takes_two_models),
    },
};

fn validate(call: &mut Call) -> Result<Outcome> {
    let models = call.models()?;
    let options = call.options()?;
    let contest = Contest::new(&models, options.word("scale")? == Some("original"))?;
    let mut rows = Vec::new();
    let mut notes = indexmap::IndexSet::<_>::from_iter(contest.notes.clone());
    for (at, (name, model)) in models.iter().enumerate() {
        let Fitted {
            candidates,
            recipe,
            choice,
            ..
        } = model.fitted()?;
        candidates.check_resamplable()?;
        if model.n != models[0].1.n {
            notes.insert(msg!(models_fitted_different_rows));
        }
        let mut cv = cv(&options, candidates, call.state.seed)?;
        if let (Folds::Random(count), Some(labels)) = (&cv.folds, tuning_folds(&models, model)?) {
            cv.folds = if options.has("k") || cv.repeats > 1 {
                Folds::OfClusters(*count, labels)
            } else {
                Folds::Given(labels)
            };
            notes.insert(msg!(folds_keep_together_rows));
        }
        if matches!(cv.folds, Folds::Random(_)) {
            check_same_units(&models)?;
            check_scored_alike(name, model, &models)?;
        }
        notes.extend(candidates.describe_folds(&cv.folds));
        notes.extend(model.absorbs().then(|| msg!(validated_within_levels)));
        rows.push((
            name.clone(),
            validate::validate(
                candidates.source(),
                recipe,
                &choice.line,
                &cv,
                &contest.yardstick(at),
            )?,
        ));
    }
    Outcome::of(Validations {
        scale: contest.scale().to_string(),
        metrics: contest.shared,
        rows,
        notes: notes.into_iter().collect(),
    })
}

/// Where the folds hold out whole levels of an absorbed effect, their rows are scored about their
/// own mean. A model without that effect has no such help.
fn check_scored_alike(name: &str, model: &Model, models: &[Entry]) -> Result<()> {
    let data = &model.fitted()?.candidates.problem.data;
    let units = data.keys.clusters.get(..1).unwrap_or_default();
    let loses_levels = data.absorbed_parameters_outside(units) < data.absorbed_parameters();
    let differs = |(_, other): &&Entry| other.formula.keys.effects != model.formula.keys.effects;
    match models.iter().find(differs) {
        Some((other, _)) if loses_levels => bail!(scored_within_levels_alone, name, other),
        _ => Ok(()),
    }
}

/// The folds that tuned a model, or else those that tuned another of the list, since all must meet
/// the same ones.
fn tuning_folds(models: &[Entry], model: &Model) -> Result<Option<Arc<Vec<u32>>>> {
    let fitted = model.fitted()?;
    if let Some(labels) = fitted.recipe.given_folds() {
        return Ok(Some(labels.clone()));
    }
    for (name, other) in models {
        let other = other.fitted()?;
        let Some(labels) = other.recipe.given_folds() else {
            continue;
        };
        let places = fitted
            .candidates
            .table
            .places_in(&other.candidates.table)
            .unwrap_or_default();
        let label = |row: u32| {
            places
                .get(row as usize)
                .copied()
                .flatten()
                .map(|place| labels[place as usize])
                .filter(|&label| label != Text::MISSING)
        };
        if !fitted
            .candidates
            .problem
            .data
            .table_rows()
            .into_iter()
            .all(|row| label(row).is_some())
        {
            bail!(tuned_given_folds_do, name);
        }
        return Ok(Some(Arc::new(
            (0..places.len() as u32)
                .map(|row| label(row).unwrap_or(Text::MISSING))
                .collect(),
        )));
    }
    Ok(None)
}

fn bootstrap(call: &mut Call) -> Result<Outcome> {
    let seed = call.state.next_seed();
    let options = call.options()?;
    let scheme = match options.word("scheme")? {
        Some("residual") => Scheme::Residual,
        Some("subsample") => Scheme::Subsample,
        _ => Scheme::Pairs,
    };
    let reps = options
        .count("reps", 2, limits::REPLICATES)?
        .unwrap_or(1000);
    let plan = Plan {
        scheme,
        reps,
        level: options.share("level")?.unwrap_or(call.state.level),
        seed,
    };
    let resample = |entry: Entry| {
        let Fitted {
            candidates,
            recipe,
            choice,
            ..
        } = entry.1.fitted()?;
        candidates.check_resamplable()?;
        if scheme == Scheme::Residual && candidates.transformation.is_some() {
            return Err(options.blame("scheme", error!(residual_scheme_with_ar)));
        }
        bootstrap::bootstrap(candidates.source(), recipe, choice, plan)
            .map(|found| (entry.clone(), found))
    };
    let result = Arc::new(Bootstraps {
        plan,
        models: call
            .models()?
            .into_iter()
            .map(resample)
            .collect::<Result<_>>()?,
    });
    call.state.current.bootstrap = Some(result.clone());
    Ok(Outcome {
        shown: Some(result),
        ..Outcome::default()
    })
}

fn deviation(call: &mut Call) -> Result<Outcome> {
    let mut rows = Vec::new();
    // Models of one fit share its reference models, which are slow to find.
    let mut known: Option<(Arc<Candidates>, References)> = None;
    for (name, model) in call.models()? {
        let Fitted {
            candidates, choice, ..
        } = model.fitted()?;
        candidates.check_selectable()?;
        let references = match known
            .take()
            .filter(|(last, _)| Arc::ptr_eq(last, candidates))
        {
            Some((_, references)) => references,
            None => References::of(&candidates.problem)?,
        };
        rows.push(Deviated {
            name,
            size: choice.line.columns.len(),
            deviation: references.deviation(&choice.line.columns),
        });
        known = Some((candidates.clone(), references));
    }
    Outcome::of(Deviations(rows))
}
