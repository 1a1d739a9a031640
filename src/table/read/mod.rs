//! Tables as people save them. Every form ends up as delimited UTF-8 text, which is read in three steps:
//! `layout` finds the table in the text, `scan` reads its cells in parallel, and `typing` and `columns` settle
//! each column.

mod columns;
mod dates;
mod format;
mod layout;
mod names;
mod number;
mod record;
mod scan;
mod separator;
mod source;
mod totals;
mod typing;
mod workbook;

use encoding_rs::Encoding;
use indexmap::IndexMap;

pub use dates::{DateOrder, moment};
pub use format::{Format, is_reader_guarded, read_file};
pub use record::Separator;
pub use source::{Source, Stamp, decode, is_reading_changed_file};

use super::Table;
use crate::diagnostic::{Diagnostic, Result, error};

const WIDE_SEPARATORS: [(char, &str); 3] = [('，', ","), ('；', ";"), ('\u{3000}', " ")];

/// What the user settled. Anything left as `None` is worked out from the file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub separator: Option<Separator>,
    pub decimal: Option<u8>,
    pub encoding: Option<&'static Encoding>,
    pub skip: Option<usize>,
    pub rows: Option<usize>,
    /// How many lines hold the names.
    pub header: Option<usize>,
    pub missing: Vec<String>,
    pub text: Vec<String>,
    pub dates: Option<DateOrder>,
    pub sheet: Option<String>,
    pub range: Option<String>,
    /// For new rows: how the fit's file was read.
    pub habits: Option<Habits>,
    /// Bytes in each parallel piece. The result doesn't depend on it.
    pub chunk_bytes: Option<usize>,
    /// The statement that reads the file, without its options and then each of them, for hints that correct it.
    pub statement: String,
    pub written: IndexMap<String, String>,
}

/// How a file wrote what could be read two ways. A file of new rows is read alike, unless it plainly differs.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub decimal: Option<u8>,
    pub dates: Option<DateOrder>,
    pub missing: Vec<String>,
    /// Columns that were kept as text, though they look like numbers.
    pub text: Vec<String>,
    /// Number columns with percent signs.
    pub percent: Vec<String>,
    /// Number columns without.
    pub plain: Vec<String>,
}

impl Options {
    /// The statement with an option set. A list adds to the one that is there.
    fn with(&self, name: &str, value: &str) -> String {
        let mut written = self.written.clone();
        let joined = written
            .get(name)
            .zip(value.strip_prefix('['))
            .map(|(old, more)| format!("[{}, {more}", old.trim_matches(['[', ']'])));
        written.insert(name.to_string(), joined.unwrap_or_else(|| value.to_string()));
        let options: Vec<String> = written.iter().map(|(name, value)| format!("{name}={value}")).collect();
        format!("{} with {}", self.statement, options.join(", ")).trim().to_string()
    }

    fn keeps_as_text(&self, column: &str) -> bool {
        self.text.iter().chain(self.habits.iter().flat_map(|habits| &habits.text)).any(|name| name == column)
    }

    fn not_utf8(&self) -> Diagnostic {
        error!(
            "the file is not UTF-8 text, so its encoding must be named";
            "Chinese Excel saves GBK: {}", self.with("encoding", "\"gbk\"");
            "other common ones are \"big5\", \"shift_jis\", \"windows-1252\" and \"utf-16le\""
        )
    }
}

#[derive(Debug, Default)]
pub struct Loaded {
    pub table: Table,
    /// "comma-separated", "sheet Data".
    pub form: String,
    /// The rows and columns that were skipped.
    pub left_out: Vec<String>,
    /// All else that was assumed or converted.
    pub notes: Vec<String>,
    pub habits: Habits,
}

pub fn read_workbook(source: &Source, options: &Options) -> Result<Loaded> {
    let sheet = workbook::to_text(source, options)?;
    let options = Options { separator: Some(Separator::Byte(b',')), encoding: None, ..options.clone() };
    let mut loaded = read_text(&Source::from(sheet.text), &options)?;
    loaded.form = format!("sheet {}", sheet.name);
    loaded.notes.splice(0..0, sheet.notes);
    Ok(loaded)
}

pub fn read_text(source: &Source, options: &Options) -> Result<Loaded> {
    let decoded = source.transcoded(options.encoding)?;
    let source = decoded.as_ref().unwrap_or(source);
    let usual_missing = options.habits.iter().flat_map(|habits| &habits.missing);
    let options =
        &Options { missing: options.missing.iter().chain(usual_missing).cloned().collect(), ..options.clone() };
    let mut left_out = Vec::new();
    let layout = layout::find(source, options, &mut left_out)?;
    if let (Separator::Line, None, 1) = (layout.separator, options.separator, layout.names.len())
        && let Ok(text) = std::str::from_utf8(source)
        && let Some((wide, plain)) = WIDE_SEPARATORS
            .into_iter()
            .find(|(wide, _)| text.lines().take(2).filter(|line| line.trim().contains(*wide)).count() == 2)
    {
        let mut loaded =
            read_text(&text.replace(wide, plain).into_bytes().into(), &Options { encoding: None, ..options.clone() })?;
        loaded.notes.insert(0, format!("Read each full-width \"{wide}\" as \"{plain}\", between cells."));
        return Ok(loaded);
    }
    let mut loaded = typing::read_columns(source, &layout, options)?;
    loaded.left_out.splice(0..0, left_out);
    loaded.notes.extend(totals::unlabelled(&loaded.table));
    Ok(loaded)
}
