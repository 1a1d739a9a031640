//! The author's Markdown, as events that no format will run.

mod chinese;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::math::Formula;

const DIALECT: Options = Options::ENABLE_MATH.union(Options::ENABLE_TABLES);

/// HTML is text, an image is its description, and a link leads only to the web or to mail.
pub fn events(markdown: &str) -> impl Iterator<Item = Event<'static>> + use<> {
    let filled = chinese::with_fillers(markdown);
    let mut events =
        Vec::from_iter(Parser::new_ext(&filled, DIALECT).map(chinese::without_fillers));
    chinese::join_lines(&mut events);
    let mut are_links_kept = Vec::new();
    events.into_iter().filter_map(move |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link {
            link_type,
            dest_url,
            title,
            id,
        }) => {
            // Markdown has no way to write a link inside a link.
            let is_kept = are_links_kept.is_empty()
                && ["http://", "https://", "mailto:"]
                    .iter()
                    .any(|scheme| dest_url.starts_with(scheme));
            are_links_kept.push(is_kept);
            let dest_url = super::percent_encoded(&dest_url, "-._~:/?#@!&+,;=%*'").into();
            is_kept.then_some(Event::Start(Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            }))
        }
        Event::End(TagEnd::Link) => are_links_kept.pop()?.then_some(event),
        other => Some(other),
    })
}

/// The events' text, with a line for each paragraph.
pub fn plain<'a>(events: impl IntoIterator<Item = Event<'a>>) -> String {
    let text = events.into_iter().map(|event| match event {
        _ if let Some(formula) = Formula::of(&event) => {
            formula.plain().unwrap_or_else(|| formula.source())
        }
        Event::Text(text) | Event::Code(text) => text.to_string(),
        Event::SoftBreak | Event::End(TagEnd::TableCell) => " ".to_string(),
        Event::HardBreak
        | Event::End(
            TagEnd::Paragraph
            | TagEnd::Heading(_)
            | TagEnd::Item
            | TagEnd::TableHead
            | TagEnd::TableRow,
        ) => "\n".to_string(),
        _ => String::new(),
    });
    text.collect::<String>().trim().to_string()
}

/// Removes a top-level heading from the start of the text, and gives it.
pub fn take_title(markdown: &mut String) -> Option<String> {
    let (
        Event::Start(Tag::Heading {
            level: HeadingLevel::H1,
            ..
        }),
        place,
    ) = Parser::new_ext(markdown, DIALECT)
        .into_offset_iter()
        .next()?
    else {
        return None;
    };
    let title = plain(events(&markdown[place.clone()]));
    markdown.drain(..place.end);
    Some(title)
}
