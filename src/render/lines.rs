//! Where a line may break: at a space, and inside Chinese, which has none.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// Whether it is a Chinese character, a kana or a full-width mark, which take no space between
/// them.
pub fn is_chinese(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
        || matches!(c, '\u{fe30}'..='\u{fe4f}' | '\u{ff01}'..='\u{ff60}')
        || matches!(c, '\u{20000}'..='\u{3ffff}')
}

/// How to wrap text at this width. Paths, options and formulas break only at their spaces.
pub fn wrapping(width: usize) -> Options<'static> {
    Options::new(width)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation)
}

fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let ends = |separator: WordSeparator| {
        separator.find_words(line).scan(0, |end, word| {
            *end += word.word.len() + word.whitespace.len();
            Some(*end)
        })
    };
    // Unicode's rules keep a comma from starting a line, and a bracket from ending one.
    let touches_chinese =
        |&at: &usize| line[..at].ends_with(is_chinese) || line[at..].starts_with(is_chinese);
    let mut cuts = Vec::from_iter(ends(WordSeparator::AsciiSpace));
    cuts.extend(ends(WordSeparator::UnicodeBreakProperties).filter(touches_chinese));
    cuts.sort_unstable();
    cuts.dedup();
    Box::new(cuts.into_iter().scan(0, move |start, end| {
        Some(Word::from(&line[std::mem::replace(start, end)..end]))
    }))
}
