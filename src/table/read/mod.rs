//! Tables as people save them. Delimited text and a workbook's sheet are each a `grid`, read in the
//! same steps: `layout` finds the table, `scan` reads its cells, `typing` and `columns` settle each
//! column, and `totals` finds the rows that only sum up others.

mod changes;
mod columns;
mod dates;
mod format;
mod grid;
mod layout;
mod levels;
mod names;
mod number;
mod quantity;
mod record;
mod scan;
mod separator;
mod sheet;
mod source;
mod totals;
mod typing;
mod workbook;

use encoding_rs::Encoding;
use indexmap::IndexMap;

pub use dates::{DateOrder, moment};
pub use format::{Format, is_reader_guarded, read_file};
pub use quantity::{number_in, numbers_in};
pub use record::Separator;
pub use source::{Source, Stamp, decode, is_reading_changed_file};

use self::grid::Grid;
use self::layout::Layout;
use super::Table;
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::message::{Message, msg};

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
    /// The file's line, from 1, of the first data row.
    pub start: Option<usize>,
    pub missing: Vec<String>,
    pub text: Vec<String>,
    pub dates: Option<DateOrder>,
    pub sheet: Option<String>,
    pub range: Option<String>,
    /// For new rows: how the fit's file was read.
    pub habits: Option<Habits>,
    /// Bytes in each parallel piece. The result doesn't depend on it.
    pub chunk_bytes: Option<usize>,
    /// The statement that reads the file, without its options and then each of them, for hints that
    /// correct it.
    pub statement: String,
    pub written: IndexMap<String, String>,
}

/// How a file wrote what could be read two ways. A file of new rows is read alike, unless it
/// plainly differs.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub decimal: Option<u8>,
    pub dates: Option<DateOrder>,
    pub missing: Vec<String>,
    /// Columns that were kept as text, though they look like numbers.
    pub text: Vec<String>,
    /// Columns that the model uses as categories. Unlike in `text`, `NA` is missing in them.
    pub codes: Vec<String>,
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
        written.insert(
            name.to_string(),
            joined.unwrap_or_else(|| value.to_string()),
        );
        self.spelt(&written)
    }

    fn spelt(&self, written: &IndexMap<String, String>) -> String {
        let options: Vec<String> = written
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        format!("{} with {}", self.statement, options.join(", "))
            .trim()
            .to_string()
    }

    /// The statement with several counts set.
    fn with_counts(&self, counts: impl Iterator<Item = (&'static str, usize)>) -> String {
        let mut written = self.written.clone();
        written.extend(counts.map(|(name, count)| (name.to_string(), count.to_string())));
        self.spelt(&written)
    }

    /// The statement with an option set in place of some others.
    fn with_only(&self, replaced: &[&str], name: &str, value: &str) -> String {
        let mut options = self.clone();
        options
            .written
            .retain(|name, _| !replaced.contains(&name.as_str()));
        options.with(name, value)
    }

    /// The options, with the words for missing that the fit's file had.
    fn with_usual_missing(&self) -> Options {
        let usual = self.habits.iter().flat_map(|habits| &habits.missing);
        Options {
            missing: self.missing.iter().chain(usual).cloned().collect(),
            ..self.clone()
        }
    }

    fn keeps_as_text(&self, column: &str) -> bool {
        self.is_named_as_text(column)
            || self
                .habits
                .iter()
                .flat_map(|habits| &habits.codes)
                .any(|name| name == column)
    }

    fn is_named_as_text(&self, column: &str) -> bool {
        self.text
            .iter()
            .chain(self.habits.iter().flat_map(|habits| &habits.text))
            .any(|name| name == column)
    }

    fn not_utf8(&self) -> Diagnostic {
        error!(file_not_utf8, fix = self.with("encoding", "\"gbk\""))
    }
}

/// A table, and all that there is to say about how it was read.
#[derive(Debug)]
pub struct Loaded {
    pub table: Table,
    /// "comma-separated", "sheet Data": the same in every language, since saved models record it.
    pub form: String,
    /// The form, for a message.
    pub form_in_words: Message,
    /// The rows and columns that were skipped.
    pub left_out: Vec<Message>,
    /// All else that was assumed or converted.
    pub notes: Vec<Message>,
    pub habits: Habits,
}

impl Default for Loaded {
    fn default() -> Self {
        Self {
            table: Table::default(),
            form: String::new(),
            form_in_words: Message::plain(""),
            left_out: Vec::new(),
            notes: Vec::new(),
            habits: Habits::default(),
        }
    }
}

/// Reads the sheet that the options name, or else the first that holds a table.
pub fn read_workbook(source: &Source, options: &Options) -> Result<Loaded> {
    if options.separator.is_some() || options.encoding.is_some() {
        bail!(workbook_no_sep_encoding);
    }
    let options = &options.with_usual_missing();
    let chosen = workbook::open(source, options)?;
    let grid = Grid::Sheet(&chosen.sheet);
    let mut left_out = Vec::new();
    let layout = layout::find(
        grid,
        options.skip.unwrap_or(0).min(grid.end()),
        options,
        &mut left_out,
    )?;
    let mut loaded = read_table(layout, options, left_out)?;
    loaded.notes.splice(0..0, chosen.notes);
    Ok(Loaded {
        form: format!("sheet {}", chosen.name),
        form_in_words: msg!(form_sheet, name = chosen.name),
        ..loaded
    })
}

/// Reads delimited or space-aligned text.
pub fn read_text(source: &Source, options: &Options) -> Result<Loaded> {
    let decoded = source.transcoded(options.encoding)?;
    let source = decoded.as_ref().unwrap_or(source);
    let options = &options.with_usual_missing();
    let (separator, start) = layout::delimited(source, options);
    let mut left_out = Vec::new();
    let layout = layout::find(Grid::Text(source, separator), start, options, &mut left_out)?;
    if let (Separator::Line, None, 1) = (separator, options.separator, layout.names.len())
        && let Ok(text) = std::str::from_utf8(source)
        && let Some((wide, plain)) = WIDE_SEPARATORS.into_iter().find(|(wide, _)| {
            text.lines()
                .take(2)
                .filter(|line| line.trim().contains(*wide))
                .count()
                == 2
        })
    {
        let mut loaded = read_text(
            &text.replace(wide, plain).into_bytes().into(),
            &Options {
                encoding: None,
                ..options.clone()
            },
        )?;
        loaded
            .notes
            .insert(0, msg!(read_each_full_width, wide, plain));
        return Ok(loaded);
    }
    Ok(Loaded {
        form: separator.code(),
        form_in_words: separator.described(),
        ..read_table(layout, options, left_out)?
    })
}

/// A table with totals is read again without them, since their labels and marks may have decided a
/// column's type.
fn read_table(mut layout: Layout, options: &Options, mut left_out: Vec<Message>) -> Result<Loaded> {
    let mut loaded = typing::read_columns(&layout, options)?;
    let totals = if layout.keeps_every_row {
        Default::default()
    } else {
        totals::find(&loaded.table, &layout)
    };
    if !totals.rows.is_empty() {
        left_out.push(totals::leave_out(&totals.rows, &mut layout));
        drop(loaded);
        loaded = typing::read_columns(&layout, options)?;
    }
    loaded.left_out.splice(0..0, left_out);
    loaded.notes.extend(totals.doubt);
    Ok(loaded)
}
