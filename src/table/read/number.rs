//! Numbers as people write them, and what each spelling shows about its column.

use unicode_normalization::UnicodeNormalization;

/// A set of the constants below.
pub type Signs = u16;

/// The decimal mark can only be a point: `1.5`, `1,234,567`.
pub const POINT: Signs = 1;
/// The decimal mark can only be a comma: `1,5`, `1.234.567`.
pub const COMMA: Signs = 1 << 1;
/// `1.234`, which reads both ways.
pub const UNSURE_POINT: Signs = 1 << 2;
/// `1,234`, which reads both ways.
pub const UNSURE_COMMA: Signs = 1 << 3;
pub const ZERO_PADDED: Signs = 1 << 4;
pub const GROUPED: Signs = 1 << 5;
pub const PERCENT: Signs = 1 << 6;
pub const CURRENCY: Signs = 1 << 7;
pub const BRACKETED: Signs = 1 << 8;
/// A whole number with more digits than a double holds.
pub const TOO_LONG: Signs = 1 << 9;
pub const MISSING_WORD: Signs = 1 << 10;
pub const ERROR_CELL: Signs = 1 << 11;
/// `..` or `:`, as statistical offices write "missing".
pub const MISSING_MARK: Signs = 1 << 12;
/// A typed `4%` among a sheet's stored numbers.
pub const SHARE: Signs = 1 << 13;
pub const MERGED: Signs = 1 << 14;

const ERRORS: [&str; 15] = [
    "#DIV/0!",
    "#VALUE!",
    "#REF!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#CALC!",
    "#BLOCKED!",
    "#UNKNOWN!",
    "#FIELD!",
    "#CONNECT!",
    "#BUSY!",
    "#PYTHON!",
    "#GETTING_DATA",
];
pub const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '元'];
/// The digits that a `u64` always holds.
const MOST_DIGITS: usize = 19;
const POWERS_OF_TEN: [f64; MOST_DIGITS + 1] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19,
];
/// A number is read from this many bytes, so that no step needs to test for the end.
const WINDOW: usize = 48;

/// Missing in a column of any type.
pub fn is_always_missing(cell: &[u8]) -> bool {
    matches!(cell, b"" | b"NA" | b"<NA>")
}

/// The sign of a word for "missing" in a number column.
pub fn missing_word(cell: &[u8]) -> Option<Signs> {
    let is_among = |words: &[&str]| {
        words
            .iter()
            .any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
    };
    match cell {
        _ if is_always_missing(cell) => Some(0),
        _ if is_among(&["NA", "N/A", "NaN", "null", ".", "#N/A"]) => Some(MISSING_WORD),
        [b'#', ..] if is_among(&ERRORS) => Some(ERROR_CELL),
        b".." | b"..." | b":" | b"\xe2\x80\xa6" => Some(MISSING_MARK),
        [b':', b' ', flags @ ..]
            if flags.len() <= 3 && flags.iter().all(u8::is_ascii_lowercase) =>
        {
            Some(MISSING_MARK)
        }
        _ => None,
    }
}

/// A plain decimal at `start`, and where it ends. Reading a large file is mostly this function.
#[inline(always)]
pub fn plain(bytes: &[u8], start: usize, mark: u8) -> Option<((f64, Signs), usize)> {
    let rest = bytes.get(start..)?;
    let padded;
    let window: &[u8; WINDOW] = match rest.first_chunk() {
        Some(window) => window,
        None => {
            padded = pad(rest);
            &padded
        }
    };
    let is_negative = window[0] == b'-';
    let mut digits = 0u64;
    let mut read_digits = |from: usize| {
        for count in 0..=MOST_DIGITS {
            match u64::from(window[from + count]).wrapping_sub(u64::from(b'0')) {
                digit @ 0..10 => digits = digits.wrapping_mul(10).wrapping_add(digit),
                _ => return count,
            }
        }
        MOST_DIGITS + 1
    };
    let first = usize::from(is_negative);
    let whole = read_digits(first);
    let mut end = first + whole;
    let mut fraction = 0;
    let mut signs = 0;
    let starts_with_zero = window[first] == b'0';
    if window[end] == mark {
        fraction = read_digits(end + 1);
        end += 1 + fraction;
        signs = if mark == b'.' { POINT } else { COMMA };
    }
    if whole + fraction == 0 {
        return None;
    } else if whole + fraction > MOST_DIGITS
        || digits > 1 << 53
        || matches!(window[end], b'e' | b'E')
    {
        return if signs == 0 {
            None
        } else {
            long(rest, mark).map(|(value, end)| ((value, signs), start + end))
        };
    }
    let is_unsure = fraction == 3 && (1..=3).contains(&whole) && !starts_with_zero;
    let signs = (signs << (2 * Signs::from(is_unsure)))
        | (Signs::from(starts_with_zero & (whole > 1)) * ZERO_PADDED);
    // Both parts are exact doubles, so one division rounds correctly.
    let size = digits as i64 as f64 / POWERS_OF_TEN[fraction];
    Some((
        (
            f64::from_bits(size.to_bits() | u64::from(is_negative) << 63),
            signs,
        ),
        start + end,
    ))
}

#[cold]
fn pad(bytes: &[u8]) -> [u8; WINDOW] {
    let mut window = [0; WINDOW];
    window[..bytes.len()].copy_from_slice(bytes);
    window
}

/// A number with an exponent or many digits, and its length.
#[inline(never)]
fn long(bytes: &[u8], mark: u8) -> Option<(f64, usize)> {
    let parse = |text: &[u8]| {
        fast_float2::parse_partial::<f64, _>(text)
            .ok()
            .filter(|(value, _)| value.is_finite())
    };
    if mark == b'.' {
        return parse(bytes);
    }
    let number = bytes.iter().take_while(|&&byte| {
        byte == mark || matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'e' | b'E')
    });
    parse(
        &number
            .map(|&byte| if byte == mark { b'.' } else { byte })
            .collect::<Vec<u8>>(),
    )
}

/// A whole cell as a number, with any grouping, percent or currency sign. `mark` settles `1,234`.
pub fn written(cell: &[u8], mark: u8) -> Option<(f64, Signs)> {
    if let Some((number, _)) = plain(cell, 0, mark).filter(|&(_, end)| end == cell.len()) {
        return Some(number);
    }
    let text = std::str::from_utf8(cell).ok()?;
    if text.starts_with(|first: char| first.is_alphabetic() && !CURRENCIES.contains(&first)) {
        return None;
    }
    let narrowed: String;
    let mut text = match text.is_ascii() {
        true => text,
        // Only widths and spaces are folded: `10²` must not become 102.
        false
            if text
                .chars()
                .any(|c| c.is_numeric() && !matches!(c, '0'..='9' | '０'..='９')) =>
        {
            return None;
        }
        false => {
            narrowed = text
                .nfkc()
                .map(|c| if c == '−' { '-' } else { c })
                .collect();
            narrowed.trim()
        }
    };
    let mut signs = 0;
    let mut is_negative = false;
    if let Some((before, inside)) = text.strip_suffix(')').and_then(|rest| rest.split_once('('))
        && before.trim_matches(CURRENCIES).trim().is_empty()
    {
        (text, signs, is_negative) = (
            inside,
            BRACKETED | (Signs::from(!before.is_empty()) * CURRENCY),
            true,
        );
    }
    if let Some(rest) = text.strip_suffix('%') {
        (text, signs) = (rest.trim_end(), signs | PERCENT);
    }
    let is_signed = text.starts_with(['-', '+']);
    let unsigned = &text[usize::from(is_signed)..];
    let bare = unsigned.trim_matches(CURRENCIES);
    signs |= Signs::from(bare.len() < unsigned.len()) * CURRENCY;
    let bare = bare.trim();
    is_negative |= text.starts_with('-') || (!is_signed && bare.starts_with('-'));
    let (size, more) = unsigned_digits(
        if is_signed {
            bare
        } else {
            bare.strip_prefix('-').unwrap_or(bare)
        },
        mark,
    )?;
    Some((if is_negative { -size } else { size }, signs | more))
}

fn unsigned_digits(text: &str, assumed: u8) -> Option<(f64, Signs)> {
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let with_point = ungrouped(mantissa, '.', ',');
    let with_comma = ungrouped(mantissa, ',', '.');
    let (digits, mut signs) = match (with_point, with_comma) {
        (Some(point), Some(comma)) if point == comma => (point, 0),
        (Some(point), Some(comma)) => {
            let unsure = if mantissa.contains(',') {
                UNSURE_COMMA
            } else {
                UNSURE_POINT
            };
            (if assumed == b'.' { point } else { comma }, unsure)
        }
        (Some(point), None) => (point, POINT),
        (None, comma) => (comma?, COMMA),
    };
    let value: f64 = fast_float2::parse(format!("{digits}{exponent}"))
        .ok()
        .filter(|value: &f64| value.is_finite())?;
    signs |= Signs::from(digits.len() < mantissa.len()) * GROUPED;
    let is_whole = exponent.is_empty() && !digits.contains('.');
    signs |= Signs::from(is_whole && digits.len() > 15 && value.to_string() != digits) * TOO_LONG;
    Some((value, signs))
}

/// The digits with a decimal point and no grouping, if `text` is well formed under these marks.
fn ungrouped(text: &str, decimal: char, grouping: char) -> Option<String> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text
        .split_once(decimal)
        .map_or((text, None), |(whole, fraction)| (whole, Some(fraction)));
    let groups: Vec<&str> = whole.split([grouping, ' ', '\'']).collect();
    let (first, rest) = groups.split_first()?;
    let leads_well = rest.is_empty() || ((1..=3).contains(&first.len()) && !first.starts_with('0'));
    let is_well_formed = leads_well
        && rest.iter().all(|group| group.len() == 3)
        && groups.iter().all(|group| is_digits(group));
    (is_well_formed && fraction.is_none_or(is_digits)).then(|| match fraction {
        Some(fraction) => format!("{}.{fraction}", groups.concat()),
        None => groups.concat(),
    })
}

pub fn is_number(cell: &[u8]) -> bool {
    written(cell, b'.').is_some()
}
