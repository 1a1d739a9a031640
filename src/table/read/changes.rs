//! What reading did to the columns of text or of a sheet, all of which must be told.

use std::collections::BTreeMap;

use crate::message::{Message, listed_up_to, msg};

/// Something done to a column. The notes come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    CurrencySigns,
    LeadingZeros,
    PercentSigns,
    Apostrophes,
    PaddedNames,
    ThousandsSeparators,
    MergedCells,
    DatesInEitherOrder,
    PartlyNumbers,
    Units,
    LongIntegers,
    Flawed,
    Uncomputed,
    Brackets,
    MissingMarks,
    MissingWords,
    TypedShares,
    Dates,
    DecimalCommas,
    FullWidth,
    ErrorCells,
}

impl Change {
    fn note(self, columns: Message) -> Message {
        match self {
            Change::CurrencySigns => msg!(read_currency_signs, columns),
            Change::LeadingZeros => msg!(read_leading_zeros, columns),
            Change::PercentSigns => msg!(read_percent_signs, columns),
            Change::Apostrophes => msg!(read_apostrophes, columns),
            Change::PaddedNames => msg!(read_padded_names, columns),
            Change::ThousandsSeparators => msg!(read_thousands_separators, columns),
            Change::MergedCells => msg!(read_merged_cells, columns),
            Change::DatesInEitherOrder => msg!(kept_dates_in_either_order, columns),
            Change::PartlyNumbers => msg!(kept_partly_numbers, columns),
            Change::Units => msg!(kept_units, columns),
            Change::LongIntegers => msg!(kept_text_more_digits, columns),
            Change::Flawed => msg!(unusable_with_words, columns),
            Change::Uncomputed => msg!(unusable_with_formulas, columns),
            Change::Brackets => msg!(read_brackets_as_negative, columns),
            Change::MissingMarks => msg!(read_missing_marks, columns),
            Change::MissingWords => msg!(read_missing_words, columns),
            Change::TypedShares => msg!(read_typed_shares, columns),
            Change::Dates => msg!(read_as_dates, columns),
            Change::DecimalCommas => msg!(read_decimal_commas, columns),
            Change::FullWidth => msg!(read_full_width_letters, columns),
            Change::ErrorCells => msg!(read_error_cells, columns),
        }
    }
}

/// Each change, with the columns that it was made to.
#[derive(Default)]
pub struct Changes(BTreeMap<Change, Vec<String>>);

impl Changes {
    pub fn add(&mut self, change: Change, column: &str) {
        self.0.entry(change).or_default().push(column.to_string());
    }

    /// One note for each change.
    pub fn notes(&self) -> impl Iterator<Item = Message> {
        self.0
            .iter()
            .map(|(change, columns)| change.note(listed_up_to(columns, 5)))
    }
}
