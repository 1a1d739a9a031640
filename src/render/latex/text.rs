//! Text that stays text in LaTeX, and a font for each of its characters.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::document::printable;
use crate::message::Language;
use crate::render::math::symbols::{self, Accent};

pub fn escape(text: &str) -> String {
    if text.is_ascii() {
        return printable(text).chars().map(character).collect();
    }
    let text = printable(text);
    let mut characters = text.nfc().peekable();
    let mut out = String::new();
    while let Some(base) = characters.next() {
        out += &match characters.peek().copied().and_then(Accent::of_combining) {
            Some(accent) => {
                characters.next();
                format!(
                    "\\ensuremath{{\\{}{{\\text{{{}}}}}}}",
                    accent.command,
                    character(base)
                )
            }
            None => character(base),
        };
    }
    out
}

fn character(c: char) -> String {
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => return format!("\\{c}"),
        // Braces stop these from joining a neighbour, or from being read as an argument.
        '[' | ']' | '-' | '*' | '`' => return format!("{{{c}}}"),
        '₀'..='₉' => return format!("\\textsubscript{{{}}}", c as u32 - '₀' as u32),
        '\\' => "\\textbackslash{}",
        '~' => "\\textasciitilde{}",
        '^' => "\\textasciicircum{}",
        '"' => "\\textquotedbl{}",
        '<' => "\\textless{}",
        '>' => "\\textgreater{}",
        '|' | '│' => "\\textbar{}",
        '¹' => "\\textsuperscript{1}",
        '²' => "\\textsuperscript{2}",
        '³' => "\\textsuperscript{3}",
        '−' => "\\ensuremath{-}",
        '′' => "\\ensuremath{'}",
        '\u{2400}'..='\u{2426}' | '\u{fffd}' => "?",
        // The frame of an error.
        '─' => "{-}",
        '╭' | '╮' | '╯' | '╰' | '┬' | '├' => "+",
        _ if !is_latin(c)
            && let Some(name) = symbols::command(c) =>
        {
            return format!("\\ensuremath{{\\{name}}}");
        }
        _ => return c.to_string(),
    }
    .to_string()
}

/// Whether Latin Modern has the character under every engine.
fn is_latin(c: char) -> bool {
    (c <= 'ž' && !"ĦħĲĳĸĿŀŉŦŧ".contains(c)) || "–—‘’“”…".contains(c)
}

/// Whether each of `ctex`'s fonts has the character: the hanzi of GB 2312, and common punctuation.
fn is_common_chinese(c: char) -> bool {
    let is_hanzi = |bytes: &[u8]| matches!(bytes, [0xb0..=0xf7, 0xa1..=0xfe]);
    "，。、；：？！（）《》〈〉【】「」『』".contains(c)
        || (('一'..='龥').contains(&c)
            && is_hanzi(&encoding_rs::GBK.encode(c.encode_utf8(&mut [0; 4])).0))
}

/// What a document needs to print all its characters.
pub struct Fonts {
    pub engine: &'static str,
    pub preamble: String,
}

impl Fonts {
    pub fn of(document: &str, language: Language) -> Self {
        let beyond_latin: BTreeSet<char> = document.chars().filter(|&c| !is_latin(c)).collect();
        let (chinese, rare): (Vec<char>, Vec<char>) =
            beyond_latin.iter().partition(|&&c| is_common_chinese(c));
        let mut preamble = String::new();
        if language == Language::Chinese {
            preamble += include_str!("chinese.tex");
        } else if !chinese.is_empty() {
            preamble += "\\usepackage[scheme=plain]{ctex}\n";
        }
        if !rare.is_empty() {
            preamble += include_str!("spare_fonts.tex");
            for line in rare.chunks(8) {
                preamble.extend(line.iter().map(|c| format!("\\sparechar{{{c}}}")));
                preamble.push('\n');
            }
        }
        Self {
            engine: if preamble.is_empty() {
                "pdflatex"
            } else {
                "xelatex"
            },
            preamble,
        }
    }
}
