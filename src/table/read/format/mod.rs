//! What kind of file a table is in, known by its content. SPSS, Stata and Parquet files give typed
//! `variable`s, which never pass through text.

mod cells;
mod charset;
mod gzip;
mod parquet;
mod spss;
mod stata;
mod variable;

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use encoding_rs::Encoding;

use super::{Loaded, Options, Source, read_text, read_workbook};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::limits::{UNPACKED_TABLE_BYTES, WORKBOOK_RATIO};
use crate::message::{grouped, msg};
use crate::watch;

/// How much of a file's start tells its format.
const HEAD_BYTES: usize = 1024;
/// A library's work on a larger file may be left behind at Ctrl-C.
const SLOW_BYTES: usize = 1 << 20;
const BINARY_EXTENSIONS: [&str; 10] = [
    "xlsx", "xlsm", "xlsb", "xls", "ods", "sav", "zsav", "dta", "parquet", "gz",
];
/// bzip2, xz, Zstandard, 7-Zip and RAR.
const OTHER_ARCHIVES: [&[u8]; 5] = [
    b"BZh91AY",
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
    b"7z\xbc\xaf",
    b"Rar!\x1a",
];
const MARKUP: [&[u8]; 4] = [b"<!doctype html", b"<html", b"<table", b"<?xml"];

static GUARDED_READERS: AtomicUsize = AtomicUsize::new(0);

/// A way to store a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Workbook,
    Spss,
    Stata,
    Parquet,
}

impl Format {
    /// The name matters only for a file that is neither text nor any known format.
    fn of(bytes: &[u8], name: &str, options: &Options) -> Result<Self> {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        let encoding = Encoding::for_bom(head)
            .map(|(marked, _)| marked)
            .or(options.encoding);
        let is_utf16 = encoding.is_some_and(|encoding| !encoding.is_ascii_compatible());
        let is_binary = head.contains(&0);
        let opening = head
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(head)
            .trim_ascii_start()
            .to_ascii_lowercase();
        let extension = Path::new(name)
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        Ok(match head {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Format::Workbook,
            [b'$', b'F', b'L', b'2' | b'3', b'@', ..] => Format::Spss,
            [b'$', b'F', b'L', b'2' | b'3', ..] if is_binary => Format::Spss,
            [102..=115, 0..=2, 1, ..] if is_binary => Format::Stata,
            _ if head.starts_with(b"<stata_dta>") => Format::Stata,
            [b'P', b'A', b'R', b'1', next, ..] if is_binary || *next == 0x15 => Format::Parquet,
            _ if gzip::is_gzip(head)
                || OTHER_ARCHIVES.iter().any(|mark| head.starts_with(mark)) =>
            {
                bail!(unknown_archive)
            }
            _ if MARKUP.iter().any(|mark| opening.starts_with(mark)) => bail!(file_web_page_xml),
            _ if is_binary && !is_utf16 && BINARY_EXTENSIONS.contains(&extension.as_str()) => {
                bail!(file_belies_its_ending, extension)
            }
            _ => Format::Text,
        })
    }

    /// Refuses the first of these options of reading that means nothing for the format.
    pub fn check_options(self, given: &[&str]) -> Result<()> {
        for &option in given {
            match (self, option) {
                (_, "na" | "text" | "rows") | (Format::Spss | Format::Stata, "encoding") => {}
                (Format::Text, "sheet" | "range") => {
                    bail!(option_only_for_workbooks, option)
                }
                (Format::Workbook, "sep" | "encoding") => {
                    bail!(option_not_for_workbooks, option)
                }
                (Format::Text | Format::Workbook, _) => {}
                (Format::Spss | Format::Stata, _) => bail!(does_not_apply_spss, option),
                (Format::Parquet, _) => {
                    bail!(does_not_apply_parquet, option)
                }
            }
        }
        Ok(())
    }
}

/// Reads a file of any format. `given` names the options of reading that the user wrote.
pub fn read_file(source: Source, name: &str, options: Options, given: &[&str]) -> Result<Loaded> {
    let is_packed = gzip::is_gzip(&source);
    let source = if is_packed {
        gzip::unpack(&source)?.into()
    } else {
        source
    };
    let format = Format::of(&source, name, &options)?;
    format.check_options(given)?;
    let is_slow = format != Format::Text && source.len() > SLOW_BYTES;
    let mut loaded = watch::abandonable(is_slow, move || match format {
        Format::Text => read_text(&source, &options),
        Format::Workbook => read_workbook(&source, &options),
        Format::Spss => guarded(spss::NAME, || spss::read(&source, &options)),
        Format::Stata => guarded(stata::NAME, || stata::read(&source, &options)),
        Format::Parquet => guarded(parquet::NAME, || parquet::read(source, &options)),
    })??;
    if is_packed {
        loaded.form = format!("{}, gzip", loaded.form);
        loaded.form_in_words = msg!(form_gzip, form = loaded.form_in_words);
    }
    Ok(loaded)
}

/// Whether a panic now would be told as a damaged file.
pub fn is_reader_guarded() -> bool {
    GUARDED_READERS.load(SeqCst) > 0
}

/// The libraries trust some of a file's offsets, and panic where these are wrong.
fn guarded(format: &str, read: impl FnOnce() -> Result<Loaded>) -> Result<Loaded> {
    GUARDED_READERS.fetch_add(1, SeqCst);
    let ending = panic::catch_unwind(AssertUnwindSafe(read));
    GUARDED_READERS.fetch_sub(1, SeqCst);
    ending.unwrap_or_else(|_| Err(incomplete(format)))
}

fn damaged(format: &str, cause: impl Display) -> Diagnostic {
    error!(file_damaged_cut_short, format, cause = cause.to_string())
}

fn incomplete(format: &str) -> Diagnostic {
    error!(file_damaged_cut_short_parts, format)
}

/// The bytes of memory that a table from a file of this size may take. Runs of equal values pack to
/// almost nothing, so even a small file is allowed a large table.
fn room_for(file_bytes: usize) -> u64 {
    (file_bytes as u64 * WORKBOOK_RATIO).max(UNPACKED_TABLE_BYTES)
}

/// Refuses a table that is out of all proportion to its file.
fn check_size(rows: usize, columns: usize, file_bytes: usize) -> Result<()> {
    let room = room_for(file_bytes);
    if rows >= u32::MAX as usize || rows as f64 * columns as f64 * 8.0 > room as f64 {
        bail!(
            unpacked_table_too_large,
            size = file_bytes / 1000,
            rows = grouped(rows),
            columns = grouped(columns),
            limit = room / 1_000_000
        );
    }
    Ok(())
}
