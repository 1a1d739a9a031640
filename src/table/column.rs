//! A column of numbers, truth values, text or dates.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::diagnostic::Diagnostic;
use crate::message::{Message, msg};
use crate::syntax::number_text;

/// NaN marks a missing number or truth value.
#[derive(Clone, Debug)]
pub enum Column {
    Numbers(Arc<Vec<f64>>),
    Logical(Arc<Vec<f64>>),
    Text(Text),
    /// Levels in ISO 8601, so that their order as text is their order in time.
    Dates(Text),
    /// Mostly numbers, but with a cell that is not one. Using it gives this error.
    Flawed(Arc<Vec<f64>>, Arc<Diagnostic>),
}

/// Each distinct text once, and for each row its index.
#[derive(Clone, Debug)]
pub struct Text {
    pub codes: Arc<Vec<u32>>,
    pub levels: Arc<Vec<String>>,
    /// Whether `levels` is already in the order that contrasts use.
    pub ordered: bool,
    /// The error for taking it as categories unasked, if it looks like numbers or dates: `1248 CC`.
    pub doubt: Option<Arc<Diagnostic>>,
}

impl Text {
    /// The code of a missing cell.
    pub const MISSING: u32 = u32::MAX;

    pub fn new<S: AsRef<str>>(cells: impl IntoIterator<Item = Option<S>>) -> Self {
        let mut levels = IndexSet::<String, foldhash::fast::FixedState>::default();
        let mut code = |cell: &str| {
            levels
                .get_index_of(cell)
                .unwrap_or_else(|| levels.insert_full(cell.to_string()).0)
        };
        let codes = cells
            .into_iter()
            .map(|cell| cell.map_or(Self::MISSING, |cell| code(cell.as_ref()) as u32))
            .collect();
        Self {
            codes: Arc::new(codes),
            levels: Arc::new(levels.into_iter().collect()),
            ordered: false,
            doubt: None,
        }
    }

    pub fn get(&self, row: usize) -> Option<&str> {
        self.levels
            .get(self.codes[row] as usize)
            .map(String::as_str)
    }

    /// How many rows have each level.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.levels.len()];
        self.codes
            .iter()
            .filter(|&&code| code != Self::MISSING)
            .for_each(|&code| counts[code as usize] += 1);
        counts
    }

    /// The levels that occur, in contrast order, with their counts.
    pub fn tally(&self) -> Vec<(&str, usize)> {
        let mut tally: Vec<_> = self
            .levels
            .iter()
            .map(String::as_str)
            .zip(self.counts())
            .filter(|&(_, n)| n > 0)
            .collect();
        if !self.ordered {
            tally.sort_unstable();
        }
        tally
    }

    /// Gives each level a new text, or none. Levels that become equal merge.
    pub fn rename_levels(&self, rename: impl Fn(usize, &str) -> Option<String>) -> Text {
        let renamed = Text::new(
            self.levels
                .iter()
                .enumerate()
                .map(|(code, level)| rename(code, level)),
        );
        let codes = self.codes.iter().map(|&code| {
            renamed
                .codes
                .get(code as usize)
                .copied()
                .unwrap_or(Self::MISSING)
        });
        Text {
            codes: Arc::new(codes.collect()),
            ordered: self.ordered,
            levels: renamed.levels,
            doubt: self.doubt.clone(),
        }
    }

    /// The same cells with these levels, in this order. Any other level becomes missing.
    pub fn in_order<S: AsRef<str>>(&self, levels: &[S]) -> Text {
        let places: HashMap<&str, u32> = levels.iter().map(AsRef::as_ref).zip(0..).collect();
        let place = |level: &String| places.get(level.as_str()).copied().unwrap_or(Self::MISSING);
        let recoded: Vec<u32> = self.levels.iter().map(place).collect();
        let codes = self
            .codes
            .iter()
            .map(|&code| recoded.get(code as usize).copied().unwrap_or(Self::MISSING));
        let levels = levels.iter().map(|level| level.as_ref().to_string());
        Text {
            codes: Arc::new(codes.collect()),
            levels: Arc::new(levels.collect()),
            ordered: true,
            doubt: None,
        }
    }

    /// A number for each row, worked out once for each level.
    pub fn map_to_numbers(&self, convert: impl Fn(&str) -> f64) -> Vec<f64> {
        let by_level: Vec<f64> = self.levels.iter().map(|level| convert(level)).collect();
        self.codes
            .iter()
            .map(|&code| by_level.get(code as usize).copied().unwrap_or(f64::NAN))
            .collect()
    }

    fn take(&self, rows: &[u32]) -> Text {
        Text {
            codes: take(&self.codes, rows),
            ..self.clone()
        }
    }
}

fn take<T: Copy>(values: &[T], rows: &[u32]) -> Arc<Vec<T>> {
    Arc::new(rows.iter().map(|&row| values[row as usize]).collect())
}

/// Each value's rank among the distinct ones, and their number. `None` unless all are whole and
/// span not much more than their count.
fn ranks_of_whole(values: &[f64]) -> Option<(Arc<Vec<u32>>, usize)> {
    let mut low = i32::MAX;
    let mut high = i32::MIN;
    let mut are_whole = true;
    let whole = |&value: &f64| {
        let whole = value as i32;
        are_whole &= f64::from(whole) == value;
        low = low.min(whole);
        high = high.max(whole);
        whole.cast_unsigned()
    };
    let mut codes = Vec::from_iter(values.iter().map(whole));
    let span = high.abs_diff(low) as usize;
    if !are_whole || span > 4 * values.len() {
        return None;
    }
    let place = |code: u32| code.cast_signed().abs_diff(low) as usize;
    let mut ranks = vec![0; span + 1];
    codes.iter().for_each(|&code| ranks[place(code)] = 1);
    let mut count = 0;
    for rank in &mut ranks {
        count += std::mem::replace(rank, count);
    }
    codes
        .iter_mut()
        .for_each(|code| *code = ranks[place(*code)]);
    Some((Arc::new(codes), count as usize))
}

impl FromIterator<f64> for Column {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Column::Numbers(Arc::new(values.into_iter().collect()))
    }
}

impl From<Vec<f64>> for Column {
    fn from(values: Vec<f64>) -> Self {
        Column::Numbers(Arc::new(values))
    }
}

impl Column {
    pub fn len(&self) -> usize {
        match self {
            Column::Numbers(values) | Column::Logical(values) | Column::Flawed(values, _) => {
                values.len()
            }
            Column::Text(text) | Column::Dates(text) => text.codes.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The type's code word, as JSON has it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Column::Numbers(_) => "number",
            Column::Logical(_) => "logical",
            Column::Text(_) => "text",
            Column::Dates(_) => "date",
            Column::Flawed(..) => "mixed",
        }
    }

    /// The type, for a message.
    pub fn type_in_words(&self) -> Message {
        match self {
            Column::Numbers(_) => msg!(column_type_number),
            Column::Logical(_) => msg!(column_type_logical),
            Column::Text(_) => msg!(column_type_text),
            Column::Dates(_) => msg!(column_type_date),
            Column::Flawed(..) => msg!(column_type_mixed),
        }
    }

    pub fn is_missing(&self, row: usize) -> bool {
        match self {
            Column::Numbers(values) | Column::Logical(values) | Column::Flawed(values, _) => {
                values[row].is_nan()
            }
            Column::Text(text) | Column::Dates(text) => text.codes[row] == Text::MISSING,
        }
    }

    pub fn missing_count(&self) -> usize {
        (0..self.len()).filter(|&row| self.is_missing(row)).count()
    }

    /// The cell as text; `None` if it is missing.
    pub fn text_at(&self, row: usize) -> Option<Cow<'_, str>> {
        match self {
            _ if self.is_missing(row) => None,
            Column::Numbers(values) | Column::Flawed(values, _) => {
                Some(number_text(values[row]).into())
            }
            Column::Logical(values) => {
                Some(if values[row] == 0.0 { "FALSE" } else { "TRUE" }.into())
            }
            Column::Text(text) | Column::Dates(text) => text.get(row).map(Cow::from),
        }
    }

    /// These rows, in this order.
    pub fn take(&self, rows: &[u32]) -> Column {
        match self {
            Column::Numbers(values) => Column::Numbers(take(values, rows)),
            Column::Logical(values) => Column::Logical(take(values, rows)),
            Column::Flawed(values, flaw) => Column::Flawed(take(values, rows), flaw.clone()),
            Column::Text(text) => Column::Text(text.take(rows)),
            Column::Dates(text) => Column::Dates(text.take(rows)),
        }
    }

    /// The error for taking the column as categories unasked, if there is one.
    pub fn doubt(&self) -> Option<&Diagnostic> {
        match self {
            Column::Text(text) => text.doubt.as_deref(),
            _ => None,
        }
    }

    /// The column as categories; numbers are ordered by value.
    pub fn as_factor(&self) -> Text {
        let values = match self {
            Column::Text(text) | Column::Dates(text) => {
                return Text {
                    doubt: None,
                    ..text.clone()
                };
            }
            Column::Numbers(values) | Column::Logical(values) | Column::Flawed(values, _) => values,
        };
        let key = |value: f64| (value + 0.0).to_bits();
        let mut first_rows =
            indexmap::IndexMap::<u64, usize, foldhash::fast::FixedState>::default();
        for (row, &value) in values
            .iter()
            .enumerate()
            .filter(|(_, value)| !value.is_nan())
        {
            first_rows.entry(key(value)).or_insert(row);
        }
        first_rows.sort_unstable_by(|_, &a, _, &b| values[a].total_cmp(&values[b]));
        let code = |&value: &f64| {
            first_rows
                .get_index_of(&key(value))
                .map_or(Text::MISSING, |code| code as u32)
        };
        Text {
            codes: Arc::new(values.iter().map(code).collect()),
            levels: Arc::new(
                first_rows
                    .values()
                    .filter_map(|&row| self.text_at(row))
                    .map(Cow::into_owned)
                    .collect(),
            ),
            ordered: true,
            doubt: None,
        }
    }

    /// The codes of `as_factor`, and how many levels there are. Whole numbers that lie close
    /// together need no hashing and no texts.
    pub fn level_codes(&self) -> (Arc<Vec<u32>>, usize) {
        if let Column::Numbers(values) = self
            && let Some(ranks) = ranks_of_whole(values)
        {
            return ranks;
        }
        let factor = self.as_factor();
        (factor.codes, factor.levels.len())
    }

    /// Text in which at least 90% of the rows differ: names or ids.
    pub fn is_label(&self) -> bool {
        let Column::Text(text @ Text { doubt: None, .. }) = self else {
            return false;
        };
        let counts = text.counts();
        let distinct = counts.iter().filter(|&&count| count > 0).count();
        let present = counts.iter().sum::<usize>();
        distinct > 1 && distinct * 10 >= present * 9
    }
}
