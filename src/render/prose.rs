//! The author's Markdown, as events that no format will run.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const DIALECT: Options = Options::ENABLE_MATH.union(Options::ENABLE_TABLES);

/// HTML is text, an image is its description, and a link leads only to the web or to mail.
pub fn events(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    let mut is_link_kept = false;
    Parser::new_ext(markdown, DIALECT).filter_map(move |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_link_kept = ["http://", "https://", "mailto:"].iter().any(|scheme| dest_url.starts_with(scheme));
            is_link_kept.then_some(event)
        }
        Event::End(TagEnd::Link) => is_link_kept.then_some(event),
        other => Some(other),
    })
}

pub fn plain<'a>(events: impl IntoIterator<Item = Event<'a>>) -> String {
    let text = events.into_iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        Event::InlineMath(math) | Event::DisplayMath(math) => plain_math(&math),
        Event::SoftBreak | Event::End(TagEnd::TableCell) => " ".to_string(),
        Event::HardBreak
        | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow) => {
            "\n".to_string()
        }
        _ => String::new(),
    });
    text.collect::<String>().trim().to_string()
}

/// Removes a top-level heading from the start of the text, and gives it.
pub fn take_title(markdown: &mut String) -> Option<String> {
    let (Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }), place) =
        Parser::new_ext(markdown, DIALECT).into_offset_iter().next()?
    else {
        return None;
    };
    let title = plain(events(&markdown[place.clone()]));
    markdown.drain(..place.end);
    Some(title)
}

/// How deep a result's heading is, from 2: one under the author's last heading.
pub fn result_level(last_prose_level: usize) -> usize {
    (last_prose_level + 1).clamp(2, 4)
}

/// A script's mark, the characters that have a form in it, and those forms.
type Script = (char, &'static str, &'static str);
const LOWERED: Script = ('_', "0123456789aeijkmnpt", "₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₘₙₚₜ");
const RAISED: Script = ('^', "0123456789inT⊤^‾", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱⁿᵀᵀ\u{302}\u{304}");

fn script((mark, plain, small): Script, text: &str) -> String {
    let shrunk = |own: char| plain.chars().zip(small.chars()).find(|pair| pair.0 == own).map(|pair| pair.1);
    text.chars().map(shrunk).collect::<Option<String>>().unwrap_or_else(|| format!("{mark}{text}"))
}

/// Mathematics in a line of Unicode, for the formats that don't typeset it.
pub fn plain_math(latex: &str) -> String {
    use pulldown_latex::event::{Content, Event, ScriptType, Visual};

    fn element<'a>(events: &mut impl Iterator<Item = Event<'a>>, depth: usize) -> Option<String> {
        let first = events.next().filter(|_| depth < crate::limits::NESTING)?;
        let mut operand = || {
            let text = element(events, depth + 1).unwrap_or_default();
            if text.chars().count() > 1 && !text.chars().all(char::is_alphanumeric) {
                format!("({text})")
            } else {
                text
            }
        };
        Some(match first {
            Event::End => return None,
            Event::Begin(_) => std::iter::from_fn(|| element(events, depth + 1)).collect(),
            Event::Content(Content::Text(text) | Content::Number(text) | Content::Function(text)) => text.to_string(),
            Event::Content(
                Content::Ordinary { content, .. }
                | Content::Delimiter { content, .. }
                | Content::LargeOp { content, .. },
            ) => content.to_string(),
            Event::Content(Content::BinaryOp { content, .. }) => format!(" {content} "),
            Event::Content(Content::Punctuation(mark)) => format!("{mark} "),
            Event::Content(Content::Relation { content, .. }) => {
                format!(" {} ", String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])))
            }
            Event::Visual(Visual::Fraction(_)) => format!("{}/{}", operand(), operand()),
            Event::Visual(Visual::SquareRoot | Visual::Root) => format!("√{}", operand()),
            Event::Script { ty: ScriptType::Subscript, .. } => operand() + &script(LOWERED, &operand()),
            Event::Script { ty: ScriptType::SubSuperscript, .. } => {
                operand() + &script(LOWERED, &operand()) + &script(RAISED, &operand())
            }
            Event::Script { .. } => operand() + &script(RAISED, &operand()),
            _ => String::new(),
        })
    }

    let storage = pulldown_latex::Storage::new();
    match pulldown_latex::Parser::new(latex, &storage).collect::<Result<Vec<_>, _>>() {
        Ok(events) => {
            let mut events = events.into_iter();
            std::iter::from_fn(|| element(&mut events, 0)).collect()
        }
        Err(_) => latex.to_string(),
    }
}
