//! `load`.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;

use super::reading::{READING, reading_options};
use super::spec::{Clause, Spec, Subject, Verb};
use super::stack::stacked;
use super::{Call, Files, Outcome};
use crate::diagnostic::{At, Diagnostic, Result, Span, error};
use crate::message::{Message, Noun, counted, key, msg};
use crate::model::saved;
use crate::present::table::shape;
use crate::syntax::{Expr, ExprKind, Piece};
use crate::table::provenance::{Place, Provenance};
use crate::table::read::{self, Format, Habits, Loaded, Source};
use crate::table::{Column, bundled};
use crate::value::Value;

pub static LOAD: Verb = Verb {
    spec: Spec {
        name: "load",
        usage: "load \"FILE\" | NAME | \"\"\"TEXT\"\"\" [with …] [as NAME]",
        text: key!(help_load),
        options: &READING,
        example: "load \"\"\"\nx; y\n1; 2,5\n2; 4,1\n3; 6,2\n\"\"\"\nfit y ~ x",
    },
    subject: Subject::Items(1, 1),
    clauses: &[Clause::As],
    run: load,
};

/// A table typed in the script, or the file that an expression names; and what to call it. New rows
/// for a model are read with the `habits` of its own file.
pub fn read_table(
    call: &mut Call,
    subject: &Expr,
    habits: Option<Habits>,
) -> Result<(Loaded, Message)> {
    let options = read::Options {
        habits,
        ..reading_options(call, subject)?
    };
    let range = options.range.clone().unwrap_or_default();
    let (mut loaded, name, place) = read_subject(call, subject, options)?;
    let part = format!("{} {range}", loaded.form);
    loaded.table.provenance = Arc::new(Provenance {
        place,
        part,
        habits: std::mem::take(&mut loaded.habits),
        ..Provenance::default()
    });
    Ok((loaded, name))
}

fn read_subject(
    call: &mut Call,
    subject: &Expr,
    options: read::Options,
) -> Result<(Loaded, Message, Place)> {
    let written = call.options()?;
    let given: Vec<&str> = READING
        .iter()
        .map(|param| param.name)
        .filter(|name| written.has(name))
        .collect();
    let from_text = |text: &str| {
        Format::Text.check_options(&given)?;
        read::read_text(&Source::from(text.as_bytes().to_vec()), &options)
    };
    let (loaded, name, place) = match &subject.bare().kind {
        ExprKind::RawText(text) => (
            from_text(
                text.strip_prefix('\n')
                    .or(text.strip_prefix("\r\n"))
                    .unwrap_or(text),
            ),
            msg!(the_typed_table),
            Place::Nowhere,
        ),
        ExprKind::Name(name)
            if call
                .state
                .names
                .get(name)
                .is_none_or(|binding| binding.value.as_text().is_none()) =>
        {
            let Some(table) = bundled::TABLES
                .iter()
                .find(|table| table.name.eq_ignore_ascii_case(name))
            else {
                let error = Diagnostic::unknown(
                    msg!(noun_bundled_table),
                    name,
                    bundled::TABLES.iter().map(|table| table.name),
                );
                return Err(error
                    .hint(msg!(file_name_goes_quotes, name))
                    .at(subject.span));
            };
            (
                from_text(table.csv).map(|loaded| Loaded {
                    form: table.citation.to_string(),
                    form_in_words: table.source.message(),
                    ..loaded
                }),
                Message::plain(table.name),
                Place::Bundled(table.name),
            )
        }
        ExprKind::Chain(..) => {
            let path = call.text.split_whitespace().nth(1).unwrap_or_default();
            return Err(error!(file_name_goes_quotes_write, path).at(subject.span));
        }
        _ => {
            let name = call
                .scope()
                .evaluate(subject)?
                .text()
                .at(subject.span)?
                .to_string();
            let (source, input) = call
                .files
                .read(&name, call.files.base(subject, &name, call.folder))
                .at(subject.span)?;
            (
                read::read_file(source, &name, options, &given),
                Message::plain(&name),
                Place::File(input),
            )
        }
    };
    Ok((loaded.at(subject.span)?, name, place))
}

/// Several files, one under another. Each is known by its stem, or by its whole path if stems
/// repeat.
fn load_all(call: &mut Call, paths: &Value, span: Span) -> Result<Outcome> {
    let paths = paths
        .items()
        .iter()
        .map(|path| path.text().map(String::from))
        .collect::<Result<Vec<_>>>()
        .at(span)?;
    let mut tables = Vec::new();
    let mut left_out = Vec::new();
    let mut notes = Vec::new();
    for path in &paths {
        let file = Expr {
            kind: ExprKind::Text(vec![Piece::Text(path.clone())]),
            span,
        };
        let (loaded, _) = read_table(call, &file, None)
            .map_err(|error| error.hint(msg!(happened_in_file, path)))?;
        left_out.extend(
            loaded
                .left_out
                .iter()
                .map(|note| msg!(said_of, name = path, note)),
        );
        notes.extend(
            loaded
                .notes
                .iter()
                .map(|note| msg!(said_of, name = path, note)),
        );
        tables.push(loaded.table);
    }
    let stem = |path: &String| {
        Path::new(path)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let stems: IndexSet<String> = paths.iter().map(stem).collect();
    let names = if stems.len() == paths.len() {
        Vec::from_iter(stems)
    } else {
        paths
    };
    let (table, more_notes) = stacked(&names, &Vec::from_iter(&tables))?;
    let headline = msg!(
        loaded_files,
        files = counted(names.len(), Noun::File),
        shape = shape(&table)
    );
    let outcome = call.change_table(
        table,
        headline,
        [left_out.clone(), notes, more_notes].concat(),
    )?;
    Ok(Outcome {
        left_out,
        ..outcome
    })
}

fn load(call: &mut Call) -> Result<Outcome> {
    let subject = call.required_subject()?;
    let is_column = subject
        .as_name()
        .is_some_and(|name| !call.state.names.contains_key(name));
    if let Ok(paths @ Value::Column(Column::Text(_))) = call.scope().evaluate(subject)
        && !is_column
    {
        return load_all(call, &paths, subject.span);
    }
    if let Ok(Value::Text(name)) = call.scope().evaluate(subject)
        && Files::extension(Path::new(&name)) == "json"
    {
        let model = call
            .files
            .read(&name, call.files.base(subject, &name, call.folder))
            .and_then(|(bytes, _)| saved::from_json(&bytes))
            .at(subject.span)?;
        let options = call.options()?;
        if let Some(value) = READING.iter().find_map(|param| options.expr(param.name)) {
            return Err(error!(saved_model_read_takes).at(value.span));
        }
        return Ok(call.make_current(model));
    }
    let (
        Loaded {
            table,
            form_in_words: form,
            left_out,
            notes,
            ..
        },
        name,
    ) = read_table(call, subject, None)?;
    let headline = msg!(loaded_table, name, shape = shape(&table), form);
    let outcome = call.change_table(table, headline, [left_out.as_slice(), &notes].concat())?;
    Ok(Outcome {
        left_out,
        ..outcome
    })
}
