//! Where the table is in the text: under any title, above any notes, beside any other output.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::number::{is_number, missing_word};
use super::record::{Cursor, Record, Separator, next_line};
use super::{Options, Source, names, separator, totals};
use crate::diagnostic::{Result, bail, counted};

const YEARS: Range<i64> = 1800..2200;
const NOTE_LINES: usize = 50;
/// What stands for a missing number in print. It makes a row data, not names.
const GAPS: [&str; 10] = ["-", "--", "–", "—", "——", "…", "..", "...", "?", "n.a."];

pub struct Layout {
    pub separator: Separator,
    /// The bytes of the data rows.
    pub body: Range<usize>,
    /// One for each column; empty where the file gives none.
    pub names: Vec<String>,
    /// The fewest cells that make a whole row.
    pub fewest_cells: usize,
    /// Whether cells beyond the named columns belong to something else.
    pub has_aside: bool,
}

/// The first records, and which of their columns hold numbers.
struct Head<'a> {
    source: &'a Source,
    /// The user's words for missing.
    missing: &'a [String],
    records: Vec<Record<'a>>,
    width: usize,
    is_numeric: Vec<bool>,
    /// How many cells a row usually fills.
    filled: usize,
}

pub fn find(source: &Source, options: &Options, notes: &mut Vec<String>) -> Result<Layout> {
    let (start, declared) = preamble(source, options);
    let separator = options.separator.or(declared).unwrap_or_else(|| match separator::detect(source, start) {
        Separator::Byte(byte) if options.decimal == Some(byte) => Separator::Line,
        detected => detected,
    });
    let head = Head::new(source, start, separator, options)?;
    let header = head.header(options, notes)?;
    let (first, data) = (&head.records[header.start], &head.records[header.end..]);
    if header.start > 0 {
        let skipped = lines(source, start..first.start);
        notes.push(format!("Skipped {skipped} above the table: \"{}\".", excerpt(&head.records[0])));
    }
    let mut names = names::joined(&head.records[header.clone()], head.width);
    let rows_end_in_separator = data.iter().all(|record| record.cells.last().is_some_and(|cell| cell.is_empty()));
    if !header.is_empty() && !rows_end_in_separator && first.cells.len() + 1 == head.width {
        head.check_row_names(data, options)?;
        names.rotate_right(1);
    }
    let named = names.iter().rposition(|name| !name.is_empty()).map_or(names.len(), |last| last + 1);
    let is_blank = |at: usize| data.iter().all(|record| record.cells.get(at).is_none_or(|cell| cell.is_empty()));
    let gap = (named..names.len()).find(|&at| is_blank(at));
    let has_aside = gap.is_some_and(|gap| !(gap..names.len()).all(is_blank));
    names.truncate(gap.filter(|_| has_aside).unwrap_or(names.len()));

    let mut body_start = if header.is_empty() { first.start } else { head.records[header.end - 1].end };
    if let [next, _, ..] = data {
        if is_rule(next) {
            notes.push(format!("Skipped line {}, a rule under the names.", source.line_at(next.start)));
            body_start = next.end;
        } else if options.rows.is_none() && head.is_summary(next, names.len(), true) {
            notes.push(head.summary_note(next));
            body_start = next.end;
        }
    }
    let body_end = match options.rows {
        Some(rows) => {
            Cursor::new(source, body_start, separator).records().take(rows).last().map_or(body_start, |r| r.end)
        }
        None => head.end_of_data(body_start, separator, names.len(), notes),
    };
    Ok(Layout { separator, body: body_start..body_end, names, fewest_cells: named, has_aside })
}

/// Steps over a byte-order mark, Excel's `sep=` line and the lines the user skips.
fn preamble(bytes: &[u8], options: &Options) -> (usize, Option<Separator>) {
    let start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let second_line = next_line(bytes, start);
    let declared = match bytes[start..second_line].trim_ascii_start() {
        [b's', b'e', b'p', b'=', byte, b'\r' | b'\n', ..] | [b'"', b's', b'e', b'p', b'=', byte, b'"', ..] => {
            Some(Separator::Byte(*byte))
        }
        _ => None,
    };
    let skipped = options.skip.unwrap_or(0).max(usize::from(declared.is_some())).min(bytes.len());
    ((0..skipped).fold(start, |at, _| next_line(bytes, at)), declared)
}

impl<'a> Head<'a> {
    fn new(source: &'a Source, start: usize, separator: Separator, options: &'a Options) -> Result<Self> {
        let mut records = separator::sample(source, start, separator);
        let Some(last) = records.last() else {
            bail!(
                "there is no table here: the file is empty{}",
                if options.skip.is_some() { " after the skipped lines" } else { "" }
            );
        };
        let first_line = &source[start..records[0].end];
        if std::str::from_utf8(&source[start..last.end]).is_err() || first_line.iter().filter(|&&b| b == 0).count() > 1
        {
            return Err(options.not_utf8());
        }
        if let (Some(_), Some(rows)) = (options.skip, options.rows) {
            records.truncate(rows.saturating_add(2));
        }
        let width = separator::usual_width(&records);
        let regular: Vec<&Record> = records.iter().filter(|record| record.cells.len() == width).collect();
        let lower_half = &regular[regular.len() / 2..];
        let is_numeric = (0..width).map(|at| {
            let cells =
                || lower_half.iter().map(|record| &record.cells[at]).filter(|cell| missing_word(cell).is_none());
            2 * cells().filter(|cell| is_number(cell)).count() > cells().count()
        });
        let mut fills: Vec<usize> = regular.iter().map(|record| record.filled()).collect();
        fills.sort_unstable();
        let filled = fills.get(fills.len() / 2).copied().unwrap_or(1);
        Ok(Self { source, missing: &options.missing, is_numeric: is_numeric.collect(), filled, width, records })
    }

    /// How many cells in the number columns hold a number or a word for "missing", and how many hold other text.
    fn numbers_and_words(&self, record: &Record) -> (usize, usize) {
        let cells = record.cells.iter().zip(&self.is_numeric).filter(|&(cell, &numeric)| numeric && !cell.is_empty());
        let is_gap = |cell: &[u8]| {
            let text = String::from_utf8_lossy(cell);
            missing_word(cell).is_some()
                || self.missing.iter().any(|word| *word == text)
                || GAPS.contains(&text.to_lowercase().trim_matches(['$', ' ']))
        };
        let numbers = cells.clone().filter(|(cell, _)| is_number(cell) || is_gap(cell)).count();
        (numbers, cells.count() - numbers)
    }

    fn is_full(&self, record: &Record) -> bool {
        let fits = record.cells.len() + 1 >= self.width && record.filled() <= self.width;
        fits && (2 * record.filled() > self.filled || (record.cells[0].is_empty() && self.width == 2))
    }

    fn is_data(&self, record: &Record) -> bool {
        let (numbers, words) = self.numbers_and_words(record);
        numbers > words
    }

    /// The records that hold the names. An empty range marks where the data start.
    fn header(&self, options: &Options, notes: &mut Vec<String>) -> Result<Range<usize>> {
        let first_full = self.records.iter().position(|record| self.is_full(record)).unwrap_or(0);
        let top = if options.skip.is_some() { 0 } else { first_full };
        let starts_data = |at: usize| self.is_full(&self.records[at]) && self.is_data(&self.records[at]);
        let mut first_data = (top..self.records.len()).find(|&at| starts_data(at));
        let numbered = first_data.filter(|&at| at > top && self.numbers_the_columns(at));
        first_data = numbered.map(|at| at + 1).or(first_data);

        let holds_names =
            |record: &Record| self.is_full(record) && !is_rule(record) && self.numbers_and_words(record).1 > 0;
        let lowest = numbered.or_else(|| (top..first_data?).rfind(|&at| holds_names(&self.records[at])));
        // A header may leave half of its names empty.
        let is_sparse_header = |at: &usize| {
            let record = &self.records[*at];
            record.cells.len() == self.width
                && record.filled() > 1
                && record.end == self.records[at + 1].start
                && self.numbers_and_words(record).0 == 0
        };
        let lowest = lowest.or_else(|| first_data?.checked_sub(1).filter(is_sparse_header));
        let line = |at: usize| self.source.line_at(self.records[at].start);
        match (options.header, lowest) {
            (Some(count), _) => {
                let start = lowest
                    .filter(|_| count > 1 && options.skip.is_none())
                    .map_or(top, |at| (at + 1).saturating_sub(count));
                Ok(start..start.saturating_add(count).min(self.records.len()))
            }
            (None, Some(at)) if at > 0 && self.is_upper_header(&self.records[at - 1], &self.records[at]) => bail!(
                "lines {} and {} both look like headers: \"{}\" and \"{}\"",
                line(at - 1), line(at), excerpt(&self.records[at - 1]), excerpt(&self.records[at]);
                "to join them into one name each: {}", options.with("header", "2");
                "to take the names from line {} alone: {}", line(at), options.with("skip", &(line(at) - 1).to_string());
                "if line {} is data: {}", line(at), options.with("header", "true")
            ),
            (None, Some(at)) if options.skip.is_none() => Ok(at..at + 1),
            _ if first_data == Some(1) && top == 1 && self.may_be_one_column() => bail!(
                "line {} has one name, and the lines under it have a comma: \"{}\"",
                line(0), String::from_utf8_lossy(self.source[self.records[1].start..self.records[1].end].trim_ascii());
                "if that is a decimal comma: {}", options.with("decimal", "\",\"");
                "if line {} is a title over two columns: {}", line(0), options.with("skip", &line(0).to_string())
            ),
            _ if first_data == Some(top) && !self.names_are_numbers(&self.records[top]) => {
                notes.push(format!(
                    "Line {} holds numbers, not names, so the columns are V1, V2, …; `header=true` takes it as the names.",
                    line(top)
                ));
                Ok(top..top)
            }
            _ => {
                if first_data == Some(top) {
                    notes.push(format!(
                        "Took line {} as the names, though it holds numbers; `header=false` keeps it as data.",
                        line(top)
                    ));
                }
                Ok(top..top + 1)
            }
        }
    }

    /// A second header of years with no label beside them, or a yearbook's (1), (2), ….
    fn numbers_the_columns(&self, at: usize) -> bool {
        let (record, Some(next)) = (&self.records[at], self.records.get(at + 1)) else { return false };
        let cells = || (1..record.cells.len()).map(|at| record.text(at));
        let are_years = cells().all(|cell| cell.parse().is_ok_and(|year| YEARS.contains(&year)));
        let counts_up = cells().zip(1..).all(|(cell, at)| cell.nfkc().eq(format!("({at})").chars()));
        record.cells.len() > 2 && (counts_up || (are_years && record.cells[0].is_empty() && !next.cells[0].is_empty()))
    }

    /// Whether every row under the first is also one number, with a comma in it.
    fn may_be_one_column(&self) -> bool {
        let is_number = |record: &Record| is_number(self.source[record.start..record.end].trim_ascii());
        self.width == 2
            && self.source[self.records[1].start..self.records[1].end].contains(&b',')
            && self.records[1..].iter().all(is_number)
    }

    /// Group names above the names, or names above their units.
    fn is_upper_header(&self, upper: &Record, lower: &Record) -> bool {
        let touches = upper.end == lower.start && upper.cells.len() == lower.cells.len();
        touches && (self.is_full(upper) || (upper.cells[0].is_empty() && upper.filled() > 1) || upper.filled() > 2)
    }

    /// A header such as `region,2019,2020` or `octane,900,902,904`.
    fn names_are_numbers(&self, record: &Record) -> bool {
        let numbers: Vec<i64> = (0..record.cells.len()).filter_map(|at| record.text(at).parse().ok()).collect();
        let (count, words) = self.numbers_and_words(record);
        let are_years = numbers.len() > 1 && numbers.iter().all(|year| YEARS.contains(year));
        let is_run =
            numbers.windows(2).all(|pair| pair[0] < pair[1]) || numbers.windows(2).all(|pair| pair[0] > pair[1]);
        let counts_from_zero =
            record.cells[0].is_empty() && numbers.iter().zip(0..).all(|(&number, index)| number == index);
        words > 0 || (numbers.len() == count && is_run && (are_years || counts_from_zero))
    }

    /// A header one cell short is R's way to write row names, if the first cells can be such.
    fn check_row_names(&self, data: &[Record], options: &Options) -> Result<()> {
        let mut firsts: Vec<_> = data.iter().map(|record| record.text(0)).collect();
        let is_quoted = self.source[data[0].start..].trim_ascii_start().starts_with(b"\"");
        let counts_up = firsts.iter().zip(1..).all(|(first, row)| first.parse() == Ok(row));
        firsts.sort_unstable();
        if firsts.windows(2).any(|pair| pair[0] == pair[1]) || !(is_quoted || counts_up || !self.is_numeric[0]) {
            bail!(
                "line {} has {}, but the header has {}",
                self.source.line_at(data[0].start), counted(self.width, "cell"), self.width - 1;
                "add the missing name to the file; or, if commas are decimal marks: {}", options.with("decimal", "\",\"")
            );
        }
        Ok(())
    }

    /// Peels notes, and then a row of totals, off the end.
    fn end_of_data(&self, body_start: usize, separator: Separator, width: usize, notes: &mut Vec<String>) -> usize {
        let bytes: &[u8] = self.source;
        let (mut end, mut first_note) = (bytes.len(), None);
        for _ in 0..NOTE_LINES {
            let line_end = body_start + bytes[body_start..end].trim_ascii_end().len();
            let start = memchr::memrchr2(b'\n', b'\r', &bytes[body_start..line_end])
                .map_or(body_start, |at| body_start + at + 1);
            // An odd number of quotes means that the line is the end of a longer cell.
            if start == body_start || memchr::memchr_iter(b'"', &bytes[start..line_end]).count() % 2 == 1 {
                break;
            }
            let Some(mut record) = Cursor::new(&bytes[..line_end], start, separator).records().next() else {
                end = start;
                continue;
            };
            let is_short = record.cells.len() < self.width.min(width) || record.filled() > self.width;
            record.cells.truncate(width);
            if self.is_summary(&record, width, false) {
                notes.push(self.summary_note(&record));
            } else if self.is_note(&record, is_short, width) {
                first_note = Some((start, excerpt(&record)));
            } else {
                break;
            }
            end = start;
        }
        if let Some((start, text)) = first_note {
            notes.push(format!("Skipped {} below the table: \"{text}\".", lines(self.source, start..bytes.len())));
        }
        end
    }

    /// A word that other rows start with too is a level, not a summary.
    fn is_summary(&self, record: &Record, width: usize, is_first: bool) -> bool {
        let label = (0..width.min(2)).map(|at| record.text(at)).find(|text| !text.is_empty());
        let start = &self.source[record.start..record.end.min(record.start + record.cells[0].len() + 1)];
        let is_twin = |at: usize| at != record.start && at > 0 && matches!(self.source[at - 1], b'\n' | b'\r');
        width > 1
            && label.is_some_and(|label| totals::is_label(&label, is_first))
            && (record.cells[0].is_empty() || !memchr::memmem::find_iter(self.source, start).any(is_twin))
    }

    fn summary_note(&self, record: &Record) -> String {
        format!(
            "Left out line {}, a summary row: \"{}\"; `rows=` with the full count keeps it.",
            self.source.line_at(record.start),
            excerpt(record)
        )
    }

    fn is_note(&self, record: &Record, is_short: bool, width: usize) -> bool {
        let first = record.text(0);
        let is_words = !is_number(&record.cells[0]) && missing_word(&record.cells[0]).is_none();
        let reads_as_prose =
            first.contains([':', '：']) || first.starts_with(['*', '#', '`']) || first.split(' ').count() > 3;
        let stands_alone = record.filled() == 1 && width > 1 && (self.is_numeric[0] || reads_as_prose);
        is_words && (stands_alone || (is_short && (reads_as_prose || self.is_numeric[0] || !self.is_data(record))))
    }
}

/// Dashes under the names, as in Markdown.
fn is_rule(record: &Record) -> bool {
    record.cells.iter().all(|cell| cell.iter().all(|byte| b"-=:".contains(byte)))
        && record.cells.iter().any(|cell| cell.len() > 2)
}

fn lines(source: &Source, range: Range<usize>) -> String {
    let first = source.line_at(range.start);
    match first + source.line_ends(range.start..range.start + source[range].trim_ascii_end().len()) {
        last if last == first => format!("line {first}"),
        last => format!("lines {first}–{last}"),
    }
}

fn excerpt(record: &Record) -> String {
    let cells: Vec<_> =
        (0..record.cells.len().min(20)).map(|at| record.text(at)).filter(|text| !text.is_empty()).collect();
    shortened(&cells.join(" "))
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_string(),
    }
}
