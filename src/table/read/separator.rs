//! Which separator makes a table of the first lines.

use std::collections::BTreeMap;

use super::number::is_number;
use super::record::{Cursor, Record, Separator};

const SAMPLE_RECORDS: usize = 120;
const SAMPLE_BYTES: usize = 1 << 17;
const FEWEST_WIDE_RECORDS: usize = 4;

/// The first records: many if they are short, a few if they are very long.
pub fn first_records<'a>(
    start: usize,
    records: impl Iterator<Item = Record<'a>>,
) -> Vec<Record<'a>> {
    let mut wide_records = 0;
    let is_wanted = |record: &Record| {
        wide_records += usize::from(record.end - start > SAMPLE_BYTES);
        wide_records <= FEWEST_WIDE_RECORDS
    };
    records.take(SAMPLE_RECORDS).take_while(is_wanted).collect()
}

fn sample(bytes: &[u8], start: usize, separator: Separator) -> Vec<Record<'_>> {
    first_records(start, Cursor::new(bytes, start, separator).records())
}

/// The commonest number of cells in a record; the larger wins a tie. Single cells count only if
/// they prevail below the first longer record, since a title may be longer than its table.
pub fn usual_width(records: &[Record]) -> usize {
    let mut counts = BTreeMap::new();
    for record in records.iter().skip_while(|record| record.cells.len() < 2) {
        *counts.entry(record.cells.len()).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or(1, |(width, _)| width)
}

/// The separator that makes the first lines most regular.
pub fn detect(bytes: &[u8], start: usize) -> Separator {
    let lines = sample(bytes, start, Separator::Line);
    let head = &bytes[start..lines.last().map_or(start, |line| line.end)];
    // The records of the usual width, and their share of the bytes.
    let regular = |separator| {
        let mut records = sample(bytes, start, separator);
        let size = |records: &[Record]| {
            records
                .iter()
                .map(|record| record.end - record.start)
                .sum::<usize>() as f64
        };
        let width = usual_width(&records);
        let whole = size(&records).max(1.0);
        records.retain(|record| record.cells.len() == width && width > 1);
        (size(&records) / whole, records, separator)
    };
    let numbers = |records: &[Record]| {
        records
            .iter()
            .flat_map(|record| &record.cells)
            .filter(|cell| is_number(cell))
            .count()
    };
    // The comma comes first so that it loses ties: it may be a decimal mark.
    let present = [b',', b'|', b';', b'\t']
        .into_iter()
        .filter(|&byte| memchr::memchr(byte, head).is_some());
    let tried = present.map(|byte| regular(Separator::Byte(byte)));
    let (share, records, best) = tried
        .max_by(|(share, ..), (other, ..)| share.total_cmp(other))
        .unwrap_or((0.0, Vec::new(), Separator::Line));
    if share < 1.0 && memchr::memchr2(b' ', b'\t', head).is_some() {
        let (aligned_share, aligned, _) = regular(Separator::Spaces);
        if aligned_share > share && numbers(&aligned) > numbers(&records) {
            return Separator::Spaces;
        }
    }
    if records.is_empty() {
        Separator::Line
    } else {
        best
    }
}
