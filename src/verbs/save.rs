//! `save`.

use std::sync::Arc;

use super::spec::{Clause, Spec, Subject, Verb, option};
use super::{Call, Claimant, Contents, Files, Outcome, as_model};
use crate::diagnostic::{At, Result, bail};
use crate::document::Document;
use crate::message::{key, msg};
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
        text: key!(help_save),
        options: &[option("file", key!(option_file_save))],
        example: "load cement\n\
                  fit y ~ x1 + x2 as m\n\
                  save m with file=\"out/cement.json\"\n\
                  load \"out/cement.json\"\n\
                  predict x1=7, x2=50",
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
        bail!(save_needs_file, example);
    };
    let path = call.files.output(
        file,
        &call.state.scope(call.folder),
        &["csv", "xlsx", "parquet", "json"],
    )?;
    let extension = Files::extension(&path);
    let value = match call.subject() {
        Some(subject) => call.scope().evaluate(subject)?,
        None if extension == "json" => call.model().map(|(_, model)| Value::Object(model))?,
        None => Value::Table(call.table()?),
    };
    let value = match value {
        Value::Object(result) if extension != "json" => main_table::of(&*result)?.into(),
        other => other,
    };
    let contents = match (&value, extension.as_str()) {
        (Value::Table(table), "csv") => Contents::Csv(write::Csv::new(table)?),
        (Value::Table(table), "xlsx") => Contents::Xlsx(write::Xlsx::new(table)?),
        (Value::Table(table), "parquet") => Contents::Parquet(write::Parquet::new(table)?.into()),
        (Value::Table(_), _) => bail!(table_saved_csv_xlsx),
        (_, "json") => Contents::Bytes(saved::to_json(&*as_model(&value)?)?),
        _ => {
            bail!(only_table_result_can, found = value.described())
        }
    };
    call.files
        .claims
        .take(&path, claimant(file))
        .at(file.span)?;
    let mut document = Document::default();
    document.paragraph(match &value {
        Value::Table(table) => msg!(saved_table, shape = shape(table), path = path.display()),
        _ => msg!(saved_the_model, path = path.display()),
    });
    if matches!(&contents, Contents::Csv(csv) if csv.is_guarded()) {
        document.note(msg!(text_starts_got_apostrophe));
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
