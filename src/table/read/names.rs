//! Column names: joined from the header lines, tidied and made distinct.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::levels::unpadded;
use super::record::Record;
use crate::message::{Message, listed_up_to, msg};
use crate::table::write::unguarded;

/// One name for each column. A group name in an upper line runs on over the empty cells to its
/// right.
pub fn joined(header: &[Record], width: usize) -> Vec<String> {
    let mut names = vec![String::new(); width];
    for (line, record) in header.iter().enumerate() {
        let mut group = String::new();
        for (at, name) in names.iter_mut().enumerate() {
            let text = tidy(unguarded(&record.text(at)));
            if !text.is_empty() || line + 1 == header.len() {
                group = text;
            }
            *name = format!("{name} {group}").trim().to_string();
        }
    }
    names
}

/// One label for each column: its cells in these lines.
pub fn labels<'a>(
    lines: impl Iterator<Item = &'a Record<'a>> + Clone,
    width: usize,
) -> Vec<String> {
    let cells = |at: usize| {
        lines
            .clone()
            .map(move |line| tidy(&line.text(at)))
            .filter(|cell| !cell.is_empty())
    };
    (0..width)
        .map(|at| cells(at).collect::<Vec<_>>().join(", "))
        .collect()
}

/// A backtick could never be typed inside backticks, and a line break never inside a script's line.
fn tidy(name: &str) -> String {
    let name = unpadded(name);
    let words: Vec<&str> = name
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ").replace('`', "'").nfc().collect()
}

/// Whether the first column holds row names, as R and pandas write them.
pub fn starts_with_row_names(names: &[String]) -> bool {
    names.iter().any(|name| !name.is_empty()) && (names[0].is_empty() || names[0] == "Unnamed: 0")
}

/// Fills in empty names and numbers repeated ones.
pub fn distinct(given: &[String], notes: &mut Vec<Message>) -> Vec<String> {
    let reserved: HashSet<&str> = given.iter().map(String::as_str).collect();
    let has_header = given.iter().any(|name| !name.is_empty());
    let mut uses = HashMap::<String, usize>::new();
    let mut changed = Vec::new();
    let name_for = |(at, name): (usize, &String)| {
        let base = match name.as_str() {
            "" if at == 0 && has_header => "row".to_string(),
            "" => format!("V{}", at + 1),
            _ => name.clone(),
        };
        let count = uses.entry(base.clone()).or_default();
        let chosen = loop {
            *count += 1;
            let candidate = if *count == 1 {
                base.clone()
            } else {
                format!("{base}_{count}")
            };
            if candidate == *name || !reserved.contains(candidate.as_str()) {
                break candidate;
            }
        };
        if chosen != *name && has_header {
            changed.push(msg!(column_is_named, position = at + 1, name = chosen));
        }
        chosen
    };
    let names = given.iter().enumerate().map(name_for).collect();
    if !changed.is_empty() {
        notes.push(msg!(
            named_columns_whose_header,
            changed = listed_up_to(&changed, 6)
        ));
    }
    names
}
