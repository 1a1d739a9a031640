//! `save`.

use std::sync::Arc;

use super::spec::{Clause, Spec, Subject, Verb, option};
use super::{Call, Claimant, Contents, Files, Outcome, as_model};
use crate::diagnostic::{At, Result, bail};
use crate::document::Document;
use crate::model::saved;
use crate::present::main_table;
use crate::present::plain::Shown;
use crate::present::table::shape;
use crate::syntax::{Expr, ExprKind, holes};
use crate::table::write;
use crate::value::Value;

pub static SAVE: Verb = Verb {
    spec: Spec {
        name: "save",
        usage: "save [NAME] with file=\"FILE\"",
        summary: "Writes a table to .csv, .xlsx or .parquet, or a model to .json.",
        details: "Without a name it saves the current table or model, as the extension says. Any result can be saved as its chief table, whole and at full precision: for a model, the coefficients. A saved model predicts exactly as the original did, and holds none of the rows.\n\
            A file is written whole or not at all, and missing folders are made. A script can't overwrite a file that it has read.",
        options: &[option("file", "", "Where to write.")],
        example: "load cement\nfit y ~ x1 + x2 as m\nsave m with file=\"out/cement.json\"\nload \"out/cement.json\"\npredict x1=7, x2=50",
    },
    subject: Subject::Items(0, 1),
    clauses: &[Clause::From],
    run: save,
};

fn claimant(file: &Expr) -> Claimant {
    match &file.bare().kind {
        ExprKind::Text(pieces) if holes(pieces).next().is_none() => {
            Claimant::LiteralSave(file.bare().to_string())
        }
        _ => Claimant::ComputedSave,
    }
}

fn save(call: &mut Call) -> Result<Outcome> {
    let Some(file) = Files::destination(call.command) else {
        let example = call
            .subject()
            .filter(|subject| matches!(subject.kind, ExprKind::Text(_)))
            .map_or("\"out.csv\"".to_string(), Expr::to_string);
        bail!("`save` needs a file"; "write: save with file={example}");
    };
    let path = call.files.output(
        file,
        &call.state.scope(call.folder),
        &["csv", "xlsx", "parquet", "json"],
    )?;
    let (extension, mut document) = (Files::extension(&path), Document::default());
    let value = match call.subject() {
        Some(subject) => call.scope().evaluate(subject)?,
        None if extension == "json" => Value::Object(call.model()?.1),
        None => Value::Table(call.table()?),
    };
    let value = match value {
        Value::Object(result) if extension != "json" => main_table::of(&*result)?.into(),
        other => other,
    };
    let (contents, what) = match (&value, extension.as_str()) {
        (Value::Table(table), "csv") => (Contents::Csv(write::Csv::new(table)?), shape(table)),
        (Value::Table(table), "xlsx") => (Contents::Xlsx(write::Xlsx::new(table)?), shape(table)),
        (Value::Table(table), "parquet") => (
            Contents::Parquet(write::Parquet::new(table)?.into()),
            shape(table),
        ),
        (Value::Table(_), _) => bail!("a table is saved as .csv, .xlsx or .parquet"),
        (_, "json") => (
            Contents::Bytes(saved::to_json(&*as_model(&value)?)?),
            "the model".to_string(),
        ),
        _ => {
            bail!("only a table or a result can be saved, and this is {}", value.described(); "a `report` block or --report writes any value")
        }
    };
    call.files
        .claims
        .take(&path, claimant(file))
        .at(file.span)?;
    document.paragraph(format!("Saved {what} to {}.", path.display()));
    if matches!(&contents, Contents::Csv(csv) if csv.is_guarded()) {
        document.note("Text that starts with =, +, - or @ got an apostrophe in front, so that no spreadsheet runs it. An .xlsx file keeps it as it is.");
    }
    let shown = Shown {
        kind: "save",
        document,
        fields: vec![("file", path.display().to_string().into())],
    };
    Ok(Outcome {
        shown: Some(Arc::new(shown)),
        file: Some((path, contents)),
        ..Outcome::default()
    })
}
