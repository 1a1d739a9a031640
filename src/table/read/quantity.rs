//! Numbers written with a unit or a flag: `1248 CC`, `12万元`, `125 b`.

use std::collections::BTreeSet;

use super::number::{self, COMMA, POINT, Signs};
use crate::diagnostic::{Result, bail};
use crate::table::Text;

const MULTIPLIERS: [(&str, f64); 7] = [
    ("万亿", 1e12),
    ("十亿", 1e9),
    ("千万", 1e7),
    ("百万", 1e6),
    ("亿", 1e8),
    ("万", 1e4),
    ("千元", 1e3),
];
/// The letters with which statistical offices mark a value as estimated, provisional and so on.
const FLAGS: &str = "bcdefnprsuz";
const LONGEST_UNIT: usize = 12;
const MOST_UNITS: usize = 8;
/// Fewer doses or sizes than this are as likely meant as categories.
const FEWEST_VALUES: usize = 4;
const LEVELS_TRIED: usize = 1000;

/// A number with its unit, such as `1248 CC`.
pub struct Quantity<'a> {
    /// The number as it is written, before any 万 or 亿.
    pub digits: &'a str,
    pub value: f64,
    pub signs: Signs,
    /// Empty for a bare number.
    pub unit: &'a str,
}

/// A number and what follows it. `mark` settles `1,234`.
pub fn parse(cell: &str, mark: u8) -> Option<Quantity<'_>> {
    let ends_number = |c: char| c.is_alphabetic() || "°℃℉/%‰*㎡".contains(c);
    let is_bare = !cell.ends_with(['%', '元']) && number::is_number(cell.as_bytes());
    let (digits, rest) = cell.split_at(
        cell.find(ends_number)
            .filter(|_| !is_bare)
            .unwrap_or(cell.len()),
    );
    let digits = digits.trim_end();
    let (value, signs) = number::written(digits.as_bytes(), mark)?;
    let multiplied = MULTIPLIERS
        .iter()
        .find_map(|&(word, size)| Some((rest.strip_prefix(word)?.trim(), size)));
    let (unit, size) = multiplied.unwrap_or((rest.trim(), 1.0));
    // A second number makes it a range, a date or a code, but m2 is a unit.
    let plain_unit = unit
        .strip_suffix("m2")
        .or(unit.strip_suffix("m3"))
        .unwrap_or(unit);
    let is_unit = !plain_unit.contains(|c: char| c.is_ascii_digit())
        && unit.chars().count() <= LONGEST_UNIT
        && !["st", "nd", "rd", "th"].contains(&unit);
    is_unit.then_some(Quantity {
        digits,
        value: value * size,
        signs,
        unit,
    })
}

/// The number in a cell such as `1248 CC`. 万 and 亿 are part of the number, so `12万元` is 120,000.
pub fn number_in(cell: &str) -> Option<f64> {
    parse(cell.trim(), b'.').map(|quantity| quantity.value)
}

/// The number in each cell, or NaN where it has none. Cells in different units are an error.
pub fn numbers_in(text: &Text) -> Result<Vec<f64>> {
    let present = text
        .levels
        .iter()
        .zip(text.counts())
        .filter(|&(_, count)| count > 0);
    let cells: Vec<(&String, &str)> = present
        .filter_map(|(level, _)| Some((level, parse(level.trim(), b'.')?.unit)))
        .collect();
    let has_bare = cells.iter().any(|(_, unit)| unit.is_empty());
    let is_flag = |unit: &str| {
        has_bare && unit.len() <= 3 && unit.chars().all(|c| c == '*' || FLAGS.contains(c))
    };
    let measure = |unit: &str| {
        if is_flag(unit) || unit == "元" {
            String::new()
        } else {
            unit.to_lowercase()
        }
    };
    if let Some((first, unit)) = cells.first()
        && let Some((other, _)) = cells
            .iter()
            .find(|(_, other)| measure(other) != measure(unit))
    {
        bail!(not_same_unit, first, other);
    }
    Ok(text.map_to_numbers(|level| number_in(level).unwrap_or(f64::NAN)))
}

/// A column in which most cells are numbers, and some have a unit.
pub struct Measures {
    pub example: String,
    /// Whether there are too many values for so few units to be categories, as `1Story` and
    /// `2.5Fin` are.
    pub is_varied: bool,
}

/// Judged by the first levels, since a column of ids may have millions.
pub fn measures(text: &Text) -> Option<Measures> {
    let levels = &text.levels[..text.levels.len().min(LEVELS_TRIED)];
    let cells: Vec<Option<Quantity>> = levels.iter().map(|level| parse(level, b'.')).collect();
    let has_unit = |(level, cell): &(&String, &Option<Quantity>)| {
        cell.as_ref().is_some_and(|cell| cell.digits != *level)
    };
    let (example, _) = levels.iter().zip(&cells).find(has_unit)?;
    let mut lead = 0;
    for ((level, cell), count) in levels.iter().zip(&cells).zip(text.counts()) {
        if number::missing_word(level.as_bytes()).is_none() {
            lead += if cell.is_some() {
                count as i64
            } else {
                -(count as i64)
            };
        }
    }
    let units: BTreeSet<&str> = cells.iter().flatten().map(|cell| cell.unit).collect();
    let values: BTreeSet<u64> = cells
        .iter()
        .flatten()
        .map(|cell| cell.value.to_bits())
        .collect();
    let is_varied = values.len() >= FEWEST_VALUES.max(2 * units.len());
    (lead > 0 && units.len() <= MOST_UNITS).then(|| Measures {
        example: example.clone(),
        is_varied,
    })
}

/// The cells with decimal points, if they have decimal commas: `number_in` sees a cell without its
/// file.
pub fn with_points(text: &Text, usual_mark: u8) -> Option<Text> {
    let signs = text
        .levels
        .iter()
        .filter_map(|level| parse(level, b'.'))
        .fold(0, |all, cell| all | cell.signs);
    let has_commas = match signs & (POINT | COMMA) {
        0 => usual_mark == b',' && signs & (number::UNSURE_POINT | number::UNSURE_COMMA) != 0,
        shown => shown == COMMA,
    };
    let pointed = |level: &str| match parse(level, b',') {
        Some(Quantity { digits, .. }) => {
            digits.replace('.', "").replace(',', ".") + &level[digits.len()..]
        }
        None => level.to_string(),
    };
    has_commas.then(|| text.rename_levels(|_, level| Some(pointed(level))))
}
