//! One spelling for text that only looks different.

use std::borrow::Cow;

/// `上  海` as `上海`. Yearbooks space out single characters; a space between longer words means
/// something.
pub fn unpadded(text: &str) -> Cow<'_, str> {
    let is_character =
        |word: &str| word.chars().count() == 1 && word.starts_with(crate::message::is_han);
    match text.contains(char::is_whitespace) && text.split_whitespace().all(is_character) {
        true => text.replace(char::is_whitespace, "").into(),
        false => text.into(),
    }
}

/// Full-width letters and digits as plain ones. Full-width punctuation is how Chinese is written,
/// and stays.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    let is_wide = |c: char| matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ');
    let narrow = |c: char| {
        if is_wide(c) {
            char::from((u32::from(c) - 0xfee0) as u8)
        } else {
            c
        }
    };
    if text.contains(is_wide) {
        text.chars().map(narrow).collect()
    } else {
        text.into()
    }
}
