//! Finds pages by their names, keywords and first lines, in every language at once.

use super::page::Page;
use crate::message::{Language, Message};

/// What a topic leads to.
pub struct Found {
    pub pages: Vec<Page>,
    /// Pages that only mention it, when others are about it.
    pub related: Vec<Page>,
}

/// The closest kind of match wins: a name, a keyword, words of a first line, part of a keyword.
pub fn find(topic: &str) -> Found {
    let asked = Phrase::new(topic);
    let is_named = |page: &Page| {
        asked.is(&Phrase::new(page.name())) || asked.is(&Phrase::new(&page.full_name()))
    };
    let exact = Page::all().find(|page| page.name().eq_ignore_ascii_case(topic));
    if let Some(page) = exact.or_else(|| Page::all().find(is_named)) {
        return Found::only(vec![page]);
    }

    let with_keyword = |matches: &dyn Fn(&Phrase) -> bool| -> Vec<Page> {
        let is_match = |keyword: &String| matches(&Phrase::new(keyword));
        Page::all()
            .filter(|&page| keywords(page).iter().any(is_match))
            .collect()
    };
    let mentions = |page: &Page| {
        let first_lines = translations(&page.text());
        let holds_it = |line: &String| Phrase::new(line).contains(&asked);
        keywords(*page).is_empty() && first_lines.iter().any(holds_it)
    };
    let pages = with_keyword(&|keyword| keyword.is(&asked));
    let related = Vec::from_iter(Page::all().filter(mentions));
    if !pages.is_empty() {
        Found { pages, related }
    } else if !related.is_empty() {
        Found::only(related)
    } else {
        let overlaps = |keyword: &Phrase| keyword.contains(&asked) || asked.contains(keyword);
        let mut pages = with_keyword(&overlaps);
        // A list's keywords, such as "function", say too little about a longer topic.
        pages.retain(|page| !matches!(page, Page::List(_)));
        Found::only(pages)
    }
}

impl Found {
    fn only(pages: Vec<Page>) -> Found {
        Found {
            pages,
            related: Vec::new(),
        }
    }
}

/// A page's keywords in every language.
pub fn keywords(page: Page) -> Vec<String> {
    let lists = page.text().attributes("keywords");
    let lists = Vec::from_iter(lists.iter().flat_map(translations));
    let keywords = lists.iter().flat_map(|list| list.split(','));
    keywords.map(|keyword| keyword.trim().to_string()).collect()
}

fn translations(message: &Message) -> [String; Language::ALL.len()] {
    Language::ALL.map(|language| language.during(|| message.to_string()))
}

/// Words without their case, punctuation or plural. Chinese has no spaces, so each of its
/// characters is a word.
struct Phrase(Vec<String>);

impl Phrase {
    fn new(text: &str) -> Phrase {
        let characters = Vec::from_iter(text.to_lowercase().chars());
        let words = characters
            .chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
            .filter(|word| word[0].is_alphanumeric())
            .map(|word| match word {
                [singular @ .., 's'] if singular.len() > 2 => singular,
                _ => word,
            });
        Phrase(words.map(String::from_iter).collect())
    }

    /// However it is divided into words: `Box-Cox` is `boxcox`.
    fn is(&self, other: &Phrase) -> bool {
        self.0.concat() == other.0.concat()
    }

    fn contains(&self, part: &Phrase) -> bool {
        !part.0.is_empty() && self.0.windows(part.0.len()).any(|words| words == part.0)
    }
}
