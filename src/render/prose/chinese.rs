//! Markdown's rules assume spaces between words. These mend them for Chinese.

use pulldown_cmark::{CowStr, Event, Tag, TagEnd};

use crate::render::lines::is_chinese;

/// No character, by Unicode's promise, and so a letter to the parser.
const FILLER: char = '\u{fdd0}';
/// Marks that end a phrase, so that stars before them open nothing.
const CLOSING_MARKS: &str = "，。、；：？！）》】」』”’,.;:?!)]|";

/// Stars between a mark and a letter, as in `**摘要：**本文`, are no emphasis to the parser. This
/// puts a filler between them and the mark.
pub fn with_fillers(markdown: &str) -> String {
    let is_mark = |c: char| !c.is_alphanumeric() && !c.is_whitespace();
    let mut out = String::new();
    let mut rest = markdown;
    while let Some(start) = rest.find('*') {
        out += &rest[..start];
        let starred = &rest[start..];
        rest = starred.trim_start_matches('*');
        let before = out.chars().next_back().unwrap_or(' ');
        let after = rest.chars().next().unwrap_or(' ');
        let is_in_chinese = before != '\\' && (is_chinese(before) || is_chinese(after));
        let closes = is_mark(before) && after.is_alphanumeric();
        let opens = before.is_alphanumeric() && is_mark(after) && !CLOSING_MARKS.contains(after);
        out.extend((is_in_chinese && closes).then_some(FILLER));
        out += &starred[..starred.len() - rest.len()];
        out.extend((is_in_chinese && opens).then_some(FILLER));
    }
    out + rest
}

/// The event as it would be without the fillers.
pub fn without_fillers(mut event: Event) -> Event<'static> {
    let clean = |text: &mut CowStr| *text = text.replace(FILLER, "").into();
    match &mut event {
        Event::Text(text)
        | Event::Code(text)
        | Event::InlineMath(text)
        | Event::DisplayMath(text)
        | Event::Html(text)
        | Event::InlineHtml(text) => clean(text),
        Event::Start(Tag::Link {
            dest_url, title, ..
        }) => [dest_url, title].into_iter().for_each(clean),
        _ => {}
    }
    event.into_static()
}

/// Drops the line breaks inside Chinese, each of which would show as a space.
pub fn join_lines(events: &mut Vec<Event>) {
    let is_joint = |at: usize| {
        let before = nearest_text(events[..at].iter().rev()).chars().next_back();
        let after = nearest_text(events[at + 1..].iter()).chars().next();
        let sides = [before, after].map(|c| c.unwrap_or(' '));
        // A full-width mark brings its own space.
        sides.iter().any(|&c| is_chinese(c) && !c.is_alphanumeric())
            || (sides.iter().any(|&c| is_chinese(c))
                && sides.iter().all(|&c| is_chinese(c) || "“”‘’—…".contains(c)))
    };
    let are_kept = (0..events.len()).map(|at| events[at] != Event::SoftBreak || !is_joint(at));
    let mut are_kept = Vec::from_iter(are_kept).into_iter();
    events.retain(|_| are_kept.next() == Some(true));
}

/// The text that comes first, past any emphasis or link.
fn nearest_text<'a, 'b: 'a>(events: impl Iterator<Item = &'a Event<'b>>) -> &'a str {
    for event in events {
        match event {
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::Text(text) if text.is_empty() => {}
            Event::Text(text) => return text,
            _ => break,
        }
    }
    ""
}
