//! `predict`.

use std::sync::Arc;

use super::load::{READING, read_table};
use super::prepare::new_name;
use super::spec::{Kind, LEVEL, Param, SCALE, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::document::Style;
use crate::expr::stretched;
use crate::formula::Unseen;
use crate::model::Model;
use crate::model::predict::Request;
use crate::present::table::Predictions;
use crate::table::Table;
use crate::value::Value;

const UNSEEN: Param =
    option("unseen", "error", "What a level that the fit never saw gives.").of(Kind::Word(&["error", "missing"]));

const OPTIONS: [Param; 14] = {
    let [sep, decimal, encoding, skip, rows, header, na, text, dates, sheet, range] = READING;
    [LEVEL, SCALE, UNSEEN, sep, decimal, encoding, skip, rows, header, na, text, dates, sheet, range]
};

pub static PREDICT: Verb = Verb {
    spec: Spec {
        name: "predict",
        usage: "predict [NAME = VALUES, … | \"FILE\" | TABLE] [from MODEL] [as NAME]",
        summary: "Predicts new rows, with confidence and prediction intervals.",
        details: "It gives one row for each input row: the inputs, then fit, se, ci_low, ci_high, pi_low, pi_high, and the residual where the response is known. With no subject it predicts the fitted rows. A file is read as by `load`, and its columns are matched by name.\n\
            A row with a missing input, or one that breaks the dependency of an aliased column, gets a missing prediction. A penalised or averaged model gives no intervals. On the original scale, se is by the delta method.",
        options: &OPTIONS,
        example: "load sales\nfit y ~ x1 + x3\npredict x1=190, x3=[110, 114] with level=0.9",
    },
    subject: Subject::Either,
    clauses: &["from", "as"],
    run: predict,
};

/// `x1=190, x3=[110, 114]` as a table. A single value goes with every row.
fn typed_rows(call: &Call, model: &Model) -> Result<Table> {
    let formula = &model.formula;
    let mut known = formula.inputs(&Vec::from_iter(0..formula.terms.len()));
    known.extend(formula.weights.iter().chain([&formula.response]).flat_map(|named| named.source.columns()));
    let mut values: Vec<(String, crate::table::Column, crate::diagnostic::Span)> = Vec::new();
    for item in &call.command.subject {
        let Some(left) = &item.left else {
            return Err(
                error!("expected name = value"; "write it like: predict x1=190, x3=[110, 114]").at(item.value.span)
            );
        };
        let name = new_name(call, left)?;
        if !known.contains(&name.as_str()) {
            let is_option = OPTIONS.iter().any(|param| param.name == name);
            let error = Diagnostic::unknown("input", &name, &known).at(left.span);
            return Err(if is_option {
                error.hint(format!("options follow the word `with`: … with {name}={:#}", item.value))
            } else {
                error
            });
        } else if values.iter().any(|(known, ..)| *known == name) {
            return Err(error!("`{name}` is given twice").at(left.span));
        }
        values.push((name, call.scope().evaluate(&item.value)?.column().at(item.value.span)?, item.value.span));
    }
    let rows = values.iter().map(|(_, column, _)| column.len()).max().unwrap_or(0);
    let columns = values.into_iter().map(|(name, column, span)| Ok((name, stretched(&column.into(), rows).at(span)?)));
    Ok(Table::new(rows, columns.collect::<Result<Vec<_>>>()?))
}

fn predict(call: &mut Call) -> Result<Outcome> {
    let (mut entry, mut notes, mut inputs) = (None, Vec::new(), None);
    match call.command.subject.as_slice() {
        [] => {}
        [item] if item.left.is_none() => match call.scope().evaluate(&item.value)? {
            Value::Table(table) => inputs = Some(table),
            Value::Object(_) => entry = call.models()?.pop(),
            Value::Text(_) => {
                let (_, model) = call.model()?;
                let (loaded, _) = read_table(call, &item.value, model.formula.codes(&model.terms))?;
                (inputs, notes) = (Some(Arc::new(loaded.table)), loaded.notes);
            }
            other => bail!("expected a table, a file or name = value, found {}", other.described()),
        },
        _ => inputs = Some(Arc::new(typed_rows(call, &call.model()?.1)?)),
    }
    let ((name, model), options) = (entry.map_or_else(|| call.model(), Ok)?, call.options()?);
    let inputs = match inputs {
        Some(table) => table,
        None => {
            let candidates = &model.origin()?.candidates;
            if model.n == candidates.table.rows {
                candidates.table.clone()
            } else {
                Arc::new(candidates.table.take(&candidates.problem.data.table_rows()))
            }
        }
    };
    let request = Request {
        table: &inputs,
        level: call.level(&model)?,
        unseen: if options.word("unseen")? == Some("missing") { Unseen::Missing } else { Unseen::Refuse },
        on_original_scale: options.word("scale")? == Some("original"),
    };
    let (table, more_notes) = model.predict(&request)?;
    notes.extend(more_notes);
    let (read, label) = (model.formula.inputs(&model.terms), inputs.label_column().map(|(name, _)| name.as_str()));
    let response = model.formula.response.source.columns();
    let is_shown =
        |name: &str| Some(name) == label || response.contains(&name) || (read.len() <= 6 && read.contains(&name));
    let shown = (0..table.columns.len())
        .filter(|&at| at >= inputs.columns.len() || is_shown(inputs.columns.name(at)))
        .collect();
    let caption = match table.columns.contains_key("ci_low") {
        true => {
            format!("With {} intervals: ci for the mean, pi for a new row", Style::terminal(4).percent(request.level))
        }
        false => "Predictions".to_string(),
    };
    let scale = if request.on_original_scale { response.concat() } else { model.formula.response.name.clone() };
    let table = Arc::new(table);
    let result = Predictions {
        table: table.clone(),
        title: format!("Predictions of {scale} from {name}"),
        caption,
        shown,
        notes,
    };
    Ok(Outcome { named: Some(Value::Table(table)), ..Outcome::of(result)? })
}
