//! The options of reading a table, which `load`, `predict` and `join` share.

use super::Call;
use super::spec::{Kind, Param, option};
use crate::diagnostic::{Result, bail, error};
use crate::message::key;
use crate::syntax::{Expr, ExprKind, quoted};
use crate::table::read::{self, DateOrder, Separator};
use crate::value::Value;

pub const READING: [Param; 12] = [
    option("sep", key!(option_sep)),
    option("decimal", key!(option_decimal)),
    option("encoding", key!(option_encoding)),
    option("skip", key!(option_skip)),
    option("rows", key!(option_rows)),
    option("header", key!(option_header)),
    option("start", key!(option_start_reading)),
    option("na", key!(option_na)),
    option("text", key!(option_text)).of(Kind::Names),
    option("dates", key!(option_dates)).of(Kind::Word(&["dmy", "mdy"])),
    option("sheet", key!(option_sheet)),
    option("range", key!(option_range)),
];

/// A verb's own options, and then those of reading. `ALL` counts both.
pub const fn and_reading<const ALL: usize>(first: &[Param]) -> [Param; ALL] {
    let mut all = [READING[0]; ALL];
    let (head, tail) = all.split_at_mut(first.len());
    head.copy_from_slice(first);
    tail.copy_from_slice(&READING);
    all
}

/// Refuses the options of reading, where no file is read.
pub fn refuse_unused(call: &Call) -> Result<()> {
    let options = call.options()?;
    match READING.iter().find(|param| options.has(param.name)) {
        Some(param) => Err(options.blame(
            param.name,
            error!(about_reading_file_none, name = param.name),
        )),
        None => Ok(()),
    }
}

/// An encoding by its name on the web, or in Python, R or Windows.
fn encoding_named(label: &str) -> Option<&'static encoding_rs::Encoding> {
    let dashed = label.trim().to_lowercase().replace(['_', ' '], "-");
    let bare = dashed.replace('-', "");
    let alias = match bare
        .trim_start_matches("windows")
        .trim_start_matches("cp")
        .trim_start_matches("ms")
    {
        "936" | "euccn" => "gbk",
        "54936" => "gb18030",
        "950" => "big5",
        "932" | "shiftjis" => "shift_jis",
        "949" => "euc-kr",
        "65001" | "utf8sig" | "utf8bom" => "utf-8",
        "utf16le" => "utf-16le",
        "utf16be" => "utf-16be",
        "macroman" => "macintosh",
        _ => &bare,
    };
    [label, &dashed, alias]
        .into_iter()
        .find_map(|name| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()))
}

/// What the statement's options say of how to read its subject.
pub fn reading_options(call: &Call, subject: &Expr) -> Result<read::Options> {
    let options = call.options()?;
    let command = call.command;
    let source = if matches!(subject.bare().kind, ExprKind::RawText(_)) {
        "\"\"\"…\"\"\"".to_string()
    } else {
        format!("{subject:#}")
    };
    let clauses = [("from", &command.from), ("as", &command.name)].map(|(word, name)| {
        name.as_ref().map_or(String::new(), |name| {
            format!(" {word} {}", quoted(&name.text))
        })
    });
    let written = command.options.iter().filter_map(|option| {
        Some((
            option.name.as_ref()?.text.to_lowercase(),
            format!("{:#}", option.value),
        ))
    });
    let separator = options.text("sep")?.map(|sep| match sep.as_bytes() {
        b"tab" | b"\\t" => Ok(Separator::Byte(b'\t')),
        b"space" | b" " | b"" => Ok(Separator::Spaces),
        &[byte] if !byte.is_ascii_alphanumeric() && !b"\"\n\r.-".contains(&byte) => {
            Ok(Separator::Byte(byte))
        }
        _ => Err(options.blame("sep", error!(cannot_separate_cells, sep))),
    });
    let encoding = options.text("encoding")?.map(|label| {
        encoding_named(&label).ok_or_else(|| options.blame("encoding", error!(no_encoding, label)))
    });
    let as_text = |value: &Value| {
        value.column().map(|column| {
            (0..column.len())
                .filter_map(|row| column.text_at(row).map(String::from))
                .collect::<Vec<_>>()
        })
    };
    let missing = options.get("na", |value| {
        value
            .items()
            .iter()
            .map(as_text)
            .collect::<Result<Vec<_>>>()
    })?;
    Ok(read::Options {
        separator: separator.transpose()?,
        encoding: encoding.transpose()?,
        decimal: options.get("decimal", |value| match value.text()?.as_bytes() {
            &[mark @ (b'.' | b',')] => Ok(mark),
            _ => bail!(decimal_mark_is_invalid),
        })?,
        skip: options.count("skip", 0, u32::MAX as usize)?,
        rows: options.count("rows", 0, u32::MAX as usize)?,
        header: options.get("header", |value| {
            value
                .as_number()
                .map_or(value.clone(), Value::Number)
                .count(0, 10)
        })?,
        start: options.count("start", 1, u32::MAX as usize)?,
        missing: missing.unwrap_or_default().concat(),
        text: options.names("text")?,
        dates: options.word("dates")?.map(|order| {
            if order == "dmy" {
                DateOrder::DayFirst
            } else {
                DateOrder::MonthFirst
            }
        }),
        sheet: options.get("sheet", |value| Ok(as_text(value)?.concat()))?,
        range: options.text("range")?,
        habits: None,
        chunk_bytes: None,
        statement: format!("{} {source}{}", call.verb.spec.name, clauses.concat()),
        written: written.collect(),
    })
}
