//! `load`.

use std::path::Path;
use std::sync::Arc;

use super::spec::{Clause, Kind, Param, Spec, Subject, Verb, option};
use super::{Call, Files, Outcome};
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::model::saved;
use crate::present::table::shape;
use crate::syntax::{Expr, ExprKind, quoted};
use crate::table::bundled;
use crate::table::provenance::{Place, Provenance};
use crate::table::read::{self, DateOrder, Habits, Loaded, Separator, Source};
use crate::value::Value;
use crate::watch;

pub const READING: [Param; 11] = [
    option("sep", "detected", "What separates the cells: one character, \"tab\" or \"space\"."),
    option("decimal", "detected", "The decimal mark, \".\" or \",\"."),
    option("encoding", "\"utf-8\"", "The text's encoding, such as \"gbk\". A byte-order mark overrides it."),
    option("skip", "detected", "How many lines come before the header."),
    option("rows", "all", "How many data rows to read."),
    option("header", "detected", "true, false, or the number of lines that hold the names."),
    option("na", "[]", "More values that mean missing."),
    option("text", "[]", "Columns to keep as text, such as codes that look like numbers.").of(Kind::Names),
    option("dates", "detected", "Whether 01/02/2024 has the day first or the month.").of(Kind::Word(&["dmy", "mdy"])),
    option("sheet", "the first with a table", "A workbook's sheet, by name or number."),
    option("range", "all", "A workbook's cells, such as \"A3:F40\"."),
];

pub static LOAD: Verb = Verb {
    spec: Spec {
        name: "load",
        usage: "load \"FILE\" | NAME | \"\"\"TEXT\"\"\" [with …] [as NAME]",
        summary: "Reads a table, or a saved model.",
        details: "It reads delimited or space-aligned text, .xlsx, .xls and .ods, a model's .json, a table typed between triple quotes, or a bundled table (`help tables`).\n\
            It finds the separator, the header and the decimal mark, steps over titles, notes, totals and empty rows, and says what it assumed. Where a file can be read two ways, it stops and names the option that settles it.\n\
            Empty cells and NA are missing; so are N/A, NaN, null, . and spreadsheet errors in a number column. A column that is mostly numbers but holds other text can't be used until `na` or `text` settles it.",
        options: &READING,
        example: "load \"\"\"\nx; y\n1; 2,5\n2; 4,1\n3; 6,2\n\"\"\"\nfit y ~ x",
    },
    subject: Subject::Items(1, 1),
    clauses: &[Clause::As],
    run: load,
};

fn reading_options(call: &Call, subject: &Expr) -> Result<read::Options> {
    let (options, command) = (call.options()?, call.command);
    let source = if matches!(subject.bare().kind, ExprKind::RawText(_)) {
        "\"\"\"…\"\"\"".to_string()
    } else {
        format!("{subject:#}")
    };
    let clauses = [("from", &command.from), ("as", &command.name)]
        .map(|(word, name)| name.as_ref().map_or(String::new(), |name| format!(" {word} {}", quoted(&name.text))));
    let written = command
        .options
        .iter()
        .filter_map(|option| Some((option.name.as_ref()?.text.to_lowercase(), format!("{:#}", option.value))));
    let separator = options.text("sep")?.map(|sep| match sep.as_bytes() {
        b"tab" | b"\\t" => Ok(Separator::Byte(b'\t')),
        b"space" | b" " | b"" => Ok(Separator::Spaces),
        &[byte] if !byte.is_ascii_alphanumeric() && !b"\"\n\r.-".contains(&byte) => Ok(Separator::Byte(byte)),
        _ => Err(options.blame(
            "sep",
            error!("\"{sep}\" can't separate cells"; "give one mark such as \";\", or \"tab\" or \"space\""),
        )),
    });
    let encoding = options.text("encoding")?.map(|label| {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.ok_or_else(|| options.blame("encoding", error!("there is no encoding \"{label}\""; "common ones are \"gbk\", \"gb18030\", \"big5\", \"shift_jis\" and \"windows-1252\"")))
    });
    let as_text = |value: &Value| {
        value
            .column()
            .map(|column| (0..column.len()).filter_map(|row| column.text_at(row).map(String::from)).collect::<Vec<_>>())
    };
    let missing = options.get("na", |value| value.items().iter().map(as_text).collect::<Result<Vec<_>>>())?;
    Ok(read::Options {
        separator: separator.transpose()?,
        encoding: encoding.transpose()?,
        decimal: options.get("decimal", |value| match value.text()?.as_bytes() {
            &[mark @ (b'.' | b',')] => Ok(mark),
            _ => bail!("it must be \".\" or \",\""),
        })?,
        skip: options.count("skip", 0, u32::MAX as usize)?,
        rows: options.count("rows", 0, u32::MAX as usize)?,
        header: options.get("header", |value| value.as_number().map_or(value.clone(), Value::Number).count(0, 10))?,
        missing: missing.unwrap_or_default().concat(),
        text: options.names("text")?,
        dates: options
            .word("dates")?
            .map(|order| if order == "dmy" { DateOrder::DayFirst } else { DateOrder::MonthFirst }),
        sheet: options.get("sheet", |value| Ok(as_text(value)?.concat()))?,
        range: options.text("range")?,
        habits: None,
        chunk_bytes: None,
        statement: format!("{} {source}{}", call.verb.spec.name, clauses.concat()),
        written: written.collect(),
    })
}

/// A table typed in the script, or the file that an expression names; and what to call it. New rows for a model are
/// read with the `habits` of its own file.
pub fn read_table(call: &mut Call, subject: &Expr, habits: Option<Habits>) -> Result<(Loaded, String)> {
    let options = read::Options { habits, ..reading_options(call, subject)? };
    let range = options.range.clone().unwrap_or_default();
    let (mut loaded, name, place) = read_subject(call, subject, options)?;
    let part = format!("{} {range}", loaded.form);
    loaded.table.provenance = Arc::new(Provenance { place, part, habits: std::mem::take(&mut loaded.habits) });
    Ok((loaded, name))
}

fn read_subject(call: &mut Call, subject: &Expr, options: read::Options) -> Result<(Loaded, String, Place)> {
    let from_text = |text: &str| read::read_text(&Source::from(text.as_bytes().to_vec()), &options);
    let only_in_workbooks = || {
        ["sheet", "range"]
            .into_iter()
            .zip([&options.sheet, &options.range])
            .find(|(_, given)| given.is_some())
            .map(|(name, _)| name)
    };
    let (loaded, name, place) = match &subject.bare().kind {
        ExprKind::RawText(text) => (
            from_text(text.strip_prefix('\n').or(text.strip_prefix("\r\n")).unwrap_or(text)),
            "the typed table".to_string(),
            Place::Nowhere,
        ),
        ExprKind::Name(name) if call.state.names.get(name).is_none_or(|binding| binding.value.as_text().is_none()) => {
            let Some(table) = bundled::TABLES.iter().find(|table| table.name.eq_ignore_ascii_case(name)) else {
                let error = Diagnostic::unknown("bundled table", name, bundled::TABLES.iter().map(|table| table.name));
                return Err(error.hint(format!("a file's name goes in quotes: load \"{name}\"")).at(subject.span));
            };
            (
                from_text(table.csv).map(|loaded| Loaded { form: table.source.to_string(), ..loaded }),
                table.name.to_string(),
                Place::Bundled(table.name),
            )
        }
        ExprKind::Chain(..) => {
            let path = call.text.split_whitespace().nth(1).unwrap_or_default();
            return Err(error!("a file's name goes in quotes"; "write: load \"{path}\"").at(subject.span));
        }
        _ => {
            let name = call.scope().evaluate(subject)?.text().at(subject.span)?.to_string();
            let (source, input) =
                call.files.read(&name, call.files.base(subject, &name, call.folder)).at(subject.span)?;
            let place = Place::File(input);
            if read::is_workbook(Path::new(&name)) {
                let loaded =
                    watch::abandonable(source.len() > 1 << 20, move || read::read_workbook(&source, &options))?;
                return Ok((loaded.at(subject.span)?, name, place));
            }
            (read::read_text(&source, &options), name, place)
        }
    };
    match only_in_workbooks() {
        Some(option) => bail!("only a workbook has a `{option}`"; "for text, use `skip` and `rows`"),
        None => Ok((loaded.at(subject.span)?, name, place)),
    }
}

fn load(call: &mut Call) -> Result<Outcome> {
    let subject = call.required_subject()?;
    if let Ok(Value::Text(name)) = call.scope().evaluate(subject)
        && Files::extension(Path::new(&name)) == "json"
    {
        let model = call
            .files
            .read(&name, call.files.base(subject, &name, call.folder))
            .and_then(|(bytes, _)| saved::from_json(&bytes))
            .at(subject.span)?;
        if let Some(option) = call.command.options.first() {
            return Err(error!("a saved model is read as it is, and takes no options").at(option.value.span));
        }
        return Ok(call.make_current(model));
    }
    let (Loaded { table, form, left_out, notes, .. }, name) = read_table(call, subject, None)?;
    let headline = format!("Loaded {name}: {} ({form}).", shape(&table));
    let outcome = call.change_table(table, headline, [left_out.as_slice(), &notes].concat())?;
    Ok(Outcome { left_out, ..outcome })
}
