//! Typed columns as a file stores them, and how they become a table: labels, missing values and the
//! user's options.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, Result, error};
use crate::message::{Message, grouped, listed_up_to, msg};
use crate::table::read::levels::{narrowed, unpadded};
use crate::table::read::{Habits, Loaded, Options, names};
use crate::table::{Column, Table, Text};

/// A stored column, and what the file says of it.
pub struct Variable {
    pub name: String,
    pub label: String,
    pub column: Column,
    /// By the code as `Column::text_at` writes it.
    pub value_labels: HashMap<String, String>,
    /// Cells that held a value which the file declares to mean missing.
    pub declared_missing: usize,
    /// Set by a reader that has looked, to save a pass over the numbers.
    pub is_known_finite: bool,
    pub changes: Vec<Change>,
}

/// Something done to a column, which must be told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    DeclaredMissing,
    Labelled,
    PartlyLabelled,
    LongIntegers,
    Periods,
    Utc,
    NotDates,
    Infinite,
}

impl Change {
    fn note(self, columns: &[Message]) -> Message {
        let columns = listed_up_to(columns, 5);
        match self {
            Change::DeclaredMissing => msg!(read_values_file_declares, columns),
            Change::Labelled => msg!(read_value_labels_levels, columns),
            Change::PartlyLabelled => {
                msg!(kept_codes_since_some, columns)
            }
            Change::LongIntegers => msg!(kept_text_more_digits, columns),
            Change::Periods => msg!(read_weeks_months_quarters, columns),
            Change::Utc => msg!(read_times_time_zone, columns),
            Change::NotDates => msg!(kept_stored_numbers_dates, columns),
            Change::Infinite => msg!(not_usable_yet_infinite, columns),
        }
    }
}

impl Variable {
    pub fn new(name: String, column: Column) -> Self {
        Self {
            name,
            label: String::new(),
            column,
            value_labels: HashMap::new(),
            declared_missing: 0,
            is_known_finite: false,
            changes: Vec::new(),
        }
    }

    fn settle(&mut self, options: &Options) {
        self.value_labels = self
            .value_labels
            .iter()
            .map(|(code, label)| (tidy(code), tidy(label)))
            .collect();
        self.value_labels.retain(|_, label| !label.is_empty());
        self.blank_missing(options);
        self.refuse_infinite(options);
        if matches!(self.column, Column::Flawed(..)) {
            return;
        }
        let is_forced = options.keeps_as_text(&self.name);
        let was_numbers = options
            .habits
            .iter()
            .any(|habits| habits.plain.contains(&self.name));
        if is_forced || !(self.value_labels.is_empty() || was_numbers) {
            self.apply_labels(is_forced);
        }
    }

    /// Empty text is missing, and so is a value or a label that `na` lists.
    fn blank_missing(&mut self, options: &Options) {
        let listed: Vec<&String> = options
            .missing
            .iter()
            .chain(options.habits.iter().flat_map(|habits| &habits.missing))
            .collect();
        let by_label = self
            .value_labels
            .iter()
            .filter(|(_, label)| listed.contains(label))
            .map(|(code, _)| code);
        let missing: Vec<&String> = listed.iter().copied().chain(by_label).collect();
        match &mut self.column {
            Column::Text(text) | Column::Dates(text) => {
                let kept = |level: &String| !level.is_empty() && !missing.contains(&level);
                *text = text.rename_levels(|_, level| Some(tidy(level)).filter(kept));
            }
            Column::Numbers(values) if !missing.is_empty() => {
                let numbers = missing.iter().filter_map(|text| text.parse::<f64>().ok());
                // A file may store 99.9 in single precision.
                let codes: Vec<f64> = numbers
                    .flat_map(|number| [number, f64::from(number as f32)])
                    .collect();
                Arc::make_mut(values)
                    .iter_mut()
                    .filter(|value| codes.contains(value))
                    .for_each(|v| *v = f64::NAN);
            }
            _ => {}
        }
    }

    fn refuse_infinite(&mut self, options: &Options) {
        if let Column::Numbers(values) = &self.column
            && !self.is_known_finite
            && let Some(row) = values.iter().position(|value| value.is_infinite())
        {
            let flaw = error!(
                column_holds_infinite_value,
                name = self.name,
                row = row + 1,
                fix = options.with("na", "[\"inf\", \"-inf\"]")
            );
            let finite = values
                .iter()
                .map(|&value| if value.is_finite() { value } else { f64::NAN });
            self.column = Column::Flawed(Arc::new(finite.collect()), Arc::new(flaw));
            self.changes.push(Change::Infinite);
        }
    }

    /// With `is_forced` the column becomes text in any case, and a value without a label stands for
    /// itself.
    fn apply_labels(&mut self, is_forced: bool) {
        let mut codes = self.column.as_factor();
        let labelled = codes
            .levels
            .iter()
            .filter(|code| self.value_labels.contains_key(*code))
            .count();
        if labelled == 0 {
            if is_forced {
                self.column = Column::Text(codes);
            }
            return;
        }
        if labelled < codes.levels.len() && !is_forced {
            return self.changes.push(Change::PartlyLabelled);
        }
        if !codes.ordered {
            let mut sorted = codes.levels.to_vec();
            sorted.sort_unstable();
            codes = codes.in_order(&sorted);
        }
        // Two codes with one label must stay two levels.
        let mut uses = HashMap::<&String, usize>::new();
        let unlabelled = codes
            .levels
            .iter()
            .filter(|code| !self.value_labels.contains_key(*code));
        self.value_labels
            .values()
            .chain(unlabelled)
            .for_each(|level| *uses.entry(level).or_default() += 1);
        self.column = Column::Text(codes.rename_levels(
            |_, code| match self.value_labels.get(code) {
                Some(label) if uses[label] > 1 => Some(format!("{label} ({code})")),
                Some(label) => Some(label.clone()),
                None => Some(code.to_string()),
            },
        ));
        self.changes.push(Change::Labelled);
    }
}

fn tidy(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    if text.is_ascii() {
        text.to_string()
    } else {
        narrowed(&unpadded(text)).nfc().collect()
    }
}

/// Gives text the order that a file recorded for its levels, if that names them all.
pub fn restore_order(text: &mut Text, order: &[String]) {
    let ordered = text.in_order(order);
    if ordered.counts().iter().sum::<usize>() == text.counts().iter().sum::<usize>() {
        *text = ordered;
    }
}

/// The table that these variables make.
pub fn assemble(
    form: &str,
    rows: usize,
    mut variables: Vec<Variable>,
    options: &Options,
) -> Result<Loaded> {
    if variables.is_empty() {
        return Err(error!(no_usable_column));
    }
    let mut notes = Vec::new();
    let header: Vec<String> = variables
        .iter()
        .map(|variable| one_line(&variable.name).replace('`', "'"))
        .collect();
    let names = names::distinct(&header, &mut notes);
    if let Some(stranger) = options.text.iter().find(|name| !names.contains(name)) {
        return Err(Diagnostic::unknown(msg!(noun_column), stranger, &names));
    }
    variables
        .par_iter_mut()
        .zip(names)
        .for_each(|(variable, name)| {
            variable.name = name;
            variable.settle(options);
        });
    let mut table = Table::new(rows, []);
    let mut habits = Habits {
        missing: options.missing.clone(),
        text: options.text.clone(),
        ..Habits::default()
    };
    let mut changed = BTreeMap::<Change, Vec<Message>>::new();
    for Variable {
        name,
        label,
        column,
        declared_missing,
        changes,
        ..
    } in variables
    {
        if declared_missing > 0 {
            changed
                .entry(Change::DeclaredMissing)
                .or_default()
                .push(msg!(
                    column_with_count,
                    name,
                    count = grouped(declared_missing)
                ));
        }
        changes.iter().for_each(|&change| {
            changed
                .entry(change)
                .or_default()
                .push(Message::plain(&name))
        });
        // New rows must come out alike, whichever of their values happen to have labels.
        match &column {
            Column::Numbers(_) => habits.plain.push(name.clone()),
            Column::Text(_) => habits.text.push(name.clone()),
            _ => {}
        }
        let label = one_line(&label);
        if !label.is_empty() && label != name {
            table.labels.insert(name.clone(), label);
        }
        table.columns.insert(name, column);
    }
    notes.extend(changed.iter().map(|(change, columns)| change.note(columns)));
    Ok(Loaded {
        table,
        form: form.to_string(),
        form_in_words: Message::plain(form),
        notes,
        habits,
        ..Loaded::default()
    })
}

fn one_line(text: &str) -> String {
    let words = text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty());
    tidy(&words.collect::<Vec<_>>().join(" "))
}
