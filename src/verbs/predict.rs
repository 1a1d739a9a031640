//! `predict`.

use std::sync::Arc;

use super::criteria::default_cv;
use super::load::read_table;
use super::options::Options;
use super::prepare::new_name;
use super::reading::{self, READING, and_reading};
use super::spec::{Clause, Kind, LEVEL, PREPARED, Param, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::document::Style;
use crate::expr::stretched;
use crate::formula::Unseen;
use crate::message::{Message, Noun, counted, key, msg};
use crate::model::Model;
use crate::model::predict::{Prediction, Request};
use crate::model::replay::Readiness;
use crate::present::predictions::Predictions;
use crate::table::Table;
use crate::value::Value;

const UNSEEN: Param = option("unseen", key!(option_unseen)).of(Kind::Word(&["error", "missing"]));

const SCALE: Param =
    option("scale", key!(option_scale_predict)).of(Kind::Word(&["fitted", "original", "mean"]));
const INTERVAL: Param =
    option("interval", key!(option_interval)).of(Kind::Word(&["classical", "conformal"]));
const OPTIONS: [Param; 5 + READING.len()] =
    and_reading(&[LEVEL, INTERVAL, SCALE, UNSEEN, PREPARED]);

pub static PREDICT: Verb = Verb {
    spec: Spec {
        name: "predict",
        usage: "predict [NAME = VALUES, … | \"FILE\" | TABLE] [from MODEL] [as NAME]",
        text: key!(help_predict),
        options: &OPTIONS,
        example: "load sales\nfit y ~ x1 + x3\npredict x1=190, x3=[110, 114] with level=0.9",
    },
    subject: Subject::Either,
    clauses: &[Clause::From, Clause::As],
    run: predict,
};

/// `x1=190, x3=[110, 114]` as a table. A single value goes with every row.
fn typed_rows(call: &Call, model: &Model) -> Result<Table> {
    let formula = &model.formula;
    let mut known = [formula.inputs(&formula.all_terms()), formula.other_inputs()].concat();
    known.extend(
        model
            .history
            .steps()
            .flat_map(|step| &step.inputs)
            .map(|(version, _)| version.name.as_str()),
    );
    let mut values: Vec<(String, crate::table::Column, crate::diagnostic::Span)> = Vec::new();
    for item in &call.command.subject {
        let Some(left) = &item.left else {
            return Err(error!(expected_name_value).at(item.value.span));
        };
        let name = new_name(call, left)?;
        if !known.contains(&name.as_str()) {
            let is_option = call.verb.options().any(|param| param.name == name);
            let error = Diagnostic::unknown(
                msg!(noun_input),
                &name,
                indexmap::IndexSet::<_>::from_iter(&known),
            )
            .at(left.span);
            return Err(if is_option {
                error.hint(msg!(
                    option_among_inputs,
                    name,
                    value = format!("{:#}", item.value)
                ))
            } else {
                error
            });
        } else if values.iter().any(|(known, ..)| *known == name) {
            return Err(error!(given_twice, name).at(left.span));
        }
        values.push((
            name,
            call.scope()
                .evaluate(&item.value)?
                .column()
                .at(item.value.span)?,
            item.value.span,
        ));
    }
    let rows = values
        .iter()
        .map(|(_, column, _)| column.len())
        .max()
        .unwrap_or(0);
    let columns = values
        .into_iter()
        .map(|(name, column, span)| Ok((name, stretched(&column.into(), rows).at(span)?)));
    Ok(Table {
        history: model.history.clone(),
        ..Table::new(rows, columns.collect::<Result<Vec<_>>>()?)
    })
}

/// What `prepared` says, if it is given.
pub fn readiness(options: &Options) -> Result<Option<Readiness>> {
    let is_prepared = options.get("prepared", Value::truth)?;
    Ok(is_prepared.map(|is_prepared| {
        if is_prepared {
            Readiness::Prepared
        } else {
            Readiness::Raw
        }
    }))
}

/// Rows that the subject gives.
struct NewRows {
    table: Arc<Table>,
    readiness: Readiness,
    left_out: Vec<Message>,
    notes: Vec<Message>,
}

/// `None` for the fit's own table.
fn new_rows(call: &mut Call, model: &Model, subject: Option<Value>) -> Result<Option<NewRows>> {
    let rows = |table, readiness| {
        Some(NewRows {
            table,
            readiness,
            left_out: Vec::new(),
            notes: Vec::new(),
        })
    };
    if !matches!(subject, Some(Value::Text(_))) {
        reading::refuse_unused(call)?;
    }
    Ok(match subject {
        Some(Value::Table(table)) => rows(table, Readiness::Known),
        Some(Value::Text(_)) => {
            let mut habits = model.provenance.habits.clone();
            habits.codes.extend(model.formula.codes(&model.terms));
            habits.codes.extend(model.absorbed_codes()?);
            let (loaded, _) = read_table(call, call.required_subject()?, Some(habits))?;
            let is_the_fits = model.provenance.is_same(&loaded.table.provenance);
            let readiness = if is_the_fits {
                Readiness::Raw
            } else {
                Readiness::Unknown
            };
            Some(NewRows {
                table: Arc::new(loaded.table),
                readiness,
                left_out: loaded.left_out,
                notes: loaded.notes,
            })
        }
        Some(Value::Object(_)) => None,
        Some(other) => bail!(expected_table_file_name, found = other.described()),
        None if call.subject().is_none() => None,
        None => rows(Arc::new(typed_rows(call, model)?), Readiness::Prepared),
    })
}

/// The inputs, and then the outputs. An input that has an output's name gives way.
fn beside_inputs(inputs: &Table, prediction: &mut Prediction) -> Table {
    let mut table = Table {
        columns: Default::default(),
        truth: None,
        ..inputs.clone()
    };
    for (name, column) in inputs.columns.iter() {
        let mut free = name.clone();
        while prediction.output(&free).is_some()
            || (free != *name && inputs.columns.contains_key(&free))
        {
            free += "_input";
        }
        prediction
            .notes
            .extend((free != *name).then(|| msg!(input_column_now, name, free)));
        table.columns.insert(free, column.clone());
    }
    table.columns.extend(
        prediction
            .outputs
            .drain(..)
            .map(|(name, values)| (name.to_string(), values.into())),
    );
    table
}

fn predict(call: &mut Call) -> Result<Outcome> {
    let subject = match call.command.subject.as_slice() {
        [item] if item.left.is_none() => Some(call.scope().evaluate(&item.value)?),
        _ => None,
    };
    let (name, model) = if matches!(subject, Some(Value::Object(_))) {
        call.models()?.remove(0)
    } else {
        call.model()?
    };
    let new_rows = new_rows(call, &model, subject)?;
    let options = call.options()?;
    if options.has("level") {
        model.refuse_absorbed("predict with level")?;
    }
    let level = call.level(&model)?;
    let is_forecast = new_rows.is_some();
    let predict = |table: &Table, usual: Readiness| {
        let scale = options.word("scale")?;
        let request = Request {
            table,
            readiness: readiness(&options)?.unwrap_or(usual),
            level,
            unseen: if options.word("unseen")? == Some("missing") {
                Unseen::Missing
            } else {
                Unseen::Refuse
            },
            on_original_scale: matches!(scale, Some("original" | "mean")),
            smears: scale == Some("mean"),
            is_forecast,
        };
        match options.word("interval")? {
            Some("conformal") => model.predict_conformally(&request, &default_cv(call.state.seed)),
            Some(_) if !model.is_unpenalised() => {
                Err(options.blame("interval", error!(no_classical_interval)))
            }
            _ => model.predict(&request),
        }
    };
    let (inputs, mut prediction) = match new_rows {
        Some(NewRows {
            table,
            readiness,
            left_out,
            notes,
        }) => {
            let mut prediction = predict(&table, readiness)?;
            prediction.left_out.splice(0..0, left_out);
            prediction.notes.splice(0..0, notes);
            (table, prediction)
        }
        None => {
            let candidates = &model.origin()?.candidates;
            let dropped = candidates.table.rows - model.n;
            let fitted =
                (dropped > 0).then(|| candidates.table.take(&candidates.problem.data.table_rows()));
            let mut prediction = predict(
                fitted.as_ref().unwrap_or(&candidates.table),
                Readiness::Prepared,
            )?;
            for (_, values) in prediction.outputs.iter_mut().filter(|_| dropped > 0) {
                *values = model.in_table_order(values)?;
            }
            prediction.left_out.extend((dropped > 0).then(|| {
                msg!(
                    no_prediction_fit_dropped,
                    rows = counted(dropped, Noun::Row)
                )
            }));
            (candidates.table.clone(), prediction)
        }
    };
    let caption = match prediction.output("ci_low") {
        Some(_) if prediction.output("pi_low").is_none() => msg!(
            caption_mean_intervals,
            level = Style::terminal(4).percent(level)
        ),
        Some(_) => msg!(
            caption_prediction_intervals,
            level = Style::terminal(4).percent(level)
        ),
        None if prediction.output("pi_low").is_some() => msg!(
            caption_new_row_intervals,
            level = Style::terminal(4).percent(level)
        ),
        None => msg!(caption_point_predictions),
    };
    let outputs = prediction.outputs.len();
    let mut table = beside_inputs(&inputs, &mut prediction);
    table.notes = [prediction.left_out.as_slice(), &prediction.notes]
        .concat()
        .into();
    let label = inputs.label_column().map(|(name, _)| name);
    let response = model.formula.response.source.columns();
    let time = &model.formula.keys.time;
    let read = &prediction.read;
    let is_shown = |name: &String| {
        Some(name) == label
            || response.contains(&name.as_str())
            || time
                .as_ref()
                .is_some_and(|time| time.source.columns().contains(&name.as_str()))
            || (read.len() <= 6 && read.contains(name))
    };
    let shown = (0..table.columns.len())
        .filter(|&at| at >= inputs.columns.len() || is_shown(inputs.columns.name(at)))
        .collect();
    let table = Arc::new(table);
    let title = msg!(heading_predictions_from, scale = prediction.scale, name);
    let result = Predictions {
        table: table.clone(),
        title,
        caption,
        outputs,
        shown,
    };
    Ok(Outcome {
        named: Some(Value::Table(table)),
        left_out: prediction.left_out,
        ..Outcome::of(result)?
    })
}
