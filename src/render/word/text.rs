//! Paragraphs, and the runs of text in them. The schema fixes the order of their properties.

use crate::render::{code_spans, escape_markup};

/// A paragraph's property: it stays on the page of the next.
pub const KEEP_NEXT: &str = "<w:keepNext/>";

/// How a run of text is set.
#[derive(Clone, Copy)]
pub struct Look {
    pub is_code: bool,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_raised: bool,
    /// In half points, where it isn't the paragraph's.
    pub size: Option<usize>,
}

impl Look {
    pub const PLAIN: Self = Self {
        is_code: false,
        is_bold: false,
        is_italic: false,
        is_raised: false,
        size: None,
    };
    pub const BOLD: Self = Self {
        is_bold: true,
        ..Self::PLAIN
    };

    pub fn run(self, text: &str) -> String {
        if text.is_empty() {
            return String::new();
        }
        let size = format!("<w:sz w:val=\"{}\"/>", self.size.unwrap_or_default());
        let all = [
            (
                self.is_code,
                r#"<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>"#,
            ),
            (self.is_bold, "<w:b/>"),
            (self.is_italic, "<w:i/>"),
            (self.size.is_some(), &size),
            (self.is_raised, r#"<w:vertAlign w:val="superscript"/>"#),
        ];
        let properties: String = all
            .iter()
            .filter_map(|&(is_set, xml)| is_set.then_some(xml))
            .collect();
        let text = escape_markup(text);
        format!("<w:r><w:rPr>{properties}</w:rPr><w:t xml:space=\"preserve\">{text}</w:t></w:r>")
    }
}

/// `properties` go in this order: `keepNext`, `spacing`, `ind`, `jc`.
pub fn paragraph(style: &str, properties: &str, runs: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/>{properties}</w:pPr>{runs}</w:p>")
}

/// The style of a heading, whose levels start at 2.
pub fn heading(level: usize) -> &'static str {
    ["Heading1", "Heading2", "Heading3"][level.clamp(2, 4) - 2]
}

/// The runs of a sentence with code between backticks.
pub fn sentence(text: &str) -> String {
    code_spans(text)
        .map(|(is_code, part)| {
            Look {
                is_code,
                ..Look::PLAIN
            }
            .run(part)
        })
        .collect()
}

/// Code stays on the page of what follows it, which is its result.
pub fn code(text: &str) -> String {
    text.lines()
        .map(|line| paragraph("Code", KEEP_NEXT, &Look::PLAIN.run(line)))
        .collect()
}

/// An equation on a line of its own.
pub fn display(math: &str) -> String {
    paragraph(
        "Equation",
        "",
        &format!("<m:oMathPara>{math}</m:oMathPara>"),
    )
}
