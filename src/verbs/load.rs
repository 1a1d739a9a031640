//! `load`.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;

use super::reading::{READING, reading_options};
use super::spec::{Clause, Spec, Subject, Verb};
use super::stack::stacked;
use super::{Call, Files, Outcome};
use crate::diagnostic::{At, Diagnostic, Result, Span, counted, error};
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
        summary: "Reads a table, or a saved model.",
        details: "It reads delimited or space-aligned text, .xlsx, .xls and .ods, SPSS .sav and .zsav, Stata .dta, Parquet, any of these in gzip, a model's .json, a table typed between triple quotes, or a bundled table (`help tables`). A table's format is known by its content, not its name. A list of files, as from files(\"2024/*.csv\"), is stacked, with each file's stem in a column source.\n\
            It finds the separator, the header and the decimal mark, steps over titles, notes, totals and empty rows, and says what it assumed. Where a file can be read two ways, it stops and names the option that settles it.\n\
            Empty cells and NA are missing; so are N/A, NaN, null, . and spreadsheet errors in a number column. A column that is mostly numbers but holds other text can't be used until `na` or `text` settles it.",
        options: &READING,
        example: "load \"\"\"\nx; y\n1; 2,5\n2; 4,1\n3; 6,2\n\"\"\"\nfit y ~ x",
    },
    subject: Subject::Items(1, 1),
    clauses: &[Clause::As],
    run: load,
};

/// A table typed in the script, or the file that an expression names; and what to call it. New rows for a model are
/// read with the `habits` of its own file.
pub fn read_table(
    call: &mut Call,
    subject: &Expr,
    habits: Option<Habits>,
) -> Result<(Loaded, String)> {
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
) -> Result<(Loaded, String, Place)> {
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
            "the typed table".to_string(),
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
                    "bundled table",
                    name,
                    bundled::TABLES.iter().map(|table| table.name),
                );
                return Err(error
                    .hint(format!("a file's name goes in quotes: load \"{name}\""))
                    .at(subject.span));
            };
            (
                from_text(table.csv).map(|loaded| Loaded {
                    form: table.source.to_string(),
                    ..loaded
                }),
                table.name.to_string(),
                Place::Bundled(table.name),
            )
        }
        ExprKind::Chain(..) => {
            let path = call.text.split_whitespace().nth(1).unwrap_or_default();
            return Err(
                error!("a file's name goes in quotes"; "write: load \"{path}\"").at(subject.span),
            );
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
                name,
                Place::File(input),
            )
        }
    };
    Ok((loaded.at(subject.span)?, name, place))
}

/// Several files, one under another. Each is known by its stem, or by its whole path if stems repeat.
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
            .map_err(|error| error.hint(format!("this happened in {path}")))?;
        left_out.extend(loaded.left_out.iter().map(|note| format!("{path}: {note}")));
        notes.extend(loaded.notes.iter().map(|note| format!("{path}: {note}")));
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
    let headline = format!(
        "Loaded {}: {}.",
        counted(names.len(), "file"),
        shape(&table)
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
        if let Some(option) = call.command.options.first() {
            return Err(
                error!("a saved model is read as it is, and takes no options")
                    .at(option.value.span),
            );
        }
        return Ok(call.make_current(model));
    }
    let (
        Loaded {
            table,
            form,
            left_out,
            notes,
            ..
        },
        name,
    ) = read_table(call, subject, None)?;
    let headline = format!("Loaded {name}: {} ({form}).", shape(&table));
    let outcome = call.change_table(table, headline, [left_out.as_slice(), &notes].concat())?;
    Ok(Outcome {
        left_out,
        ..outcome
    })
}
