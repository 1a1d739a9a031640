//! Chinese has a space beside a Latin word or a number, and none beside more Chinese. Which of them
//! fills a gap is known only when the message is shown.

/// Fluent's marks around what fills a gap.
const OPENING: char = '\u{2068}';
const CLOSING: char = '\u{2069}';

/// Whether it is a Chinese character, and no punctuation.
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}')
}

/// The text without the marks, and with the right space where each stood.
pub fn around_gaps(marked: &str) -> String {
    let mut text = String::new();
    let mut is_after_filling = false;
    for piece in marked.split_inclusive([OPENING, CLOSING]) {
        let words = piece.trim_end_matches([OPENING, CLOSING]);
        let is_filling = piece.ends_with(CLOSING);
        if is_filling == is_after_filling || words.trim().is_empty() {
            text += words;
            continue;
        }
        // The entry's own space can go, but not one in what fills a gap.
        let before = text
            .strip_suffix(' ')
            .filter(|_| is_filling)
            .unwrap_or(&text);
        let after = words
            .strip_prefix(' ')
            .filter(|_| !is_filling)
            .unwrap_or(words);
        let ends_latin = before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ')');
        let starts_latin = after.starts_with(|c: char| c.is_ascii_alphanumeric());
        text = match (before.ends_with(is_han), after.starts_with(is_han)) {
            (true, true) => format!("{before}{after}"),
            (true, false) if starts_latin => format!("{before} {after}"),
            (false, true) if ends_latin => format!("{before} {after}"),
            _ => text + words,
        };
        is_after_filling = is_filling;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_s_spaces_follow_what_fills_it() {
        for (entry, expected) in [
            ("因变量为 <工资>。", "因变量为工资。"),
            ("因变量为 <wage>。", "因变量为 wage。"),
            ("<mpg>随<年份>的变化", "mpg 随年份的变化"),
            ("与 <模型一> 不同", "与模型一不同"),
            ("derive <收入> = <甲> <乙>", "derive 收入 = 甲 乙"),
        ] {
            let marked = entry.replace('<', "\u{2068}").replace('>', "\u{2069}");
            assert_eq!(around_gaps(&marked), expected);
        }
    }
}
