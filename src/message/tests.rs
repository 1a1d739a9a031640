//! The catalogues must agree: the same entries, attributes and arguments in every language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::*;

/// The text of all the files that match a pattern.
fn contents(pattern: &str) -> String {
    let pattern = Path::new(env!("CARGO_MANIFEST_DIR")).join(pattern);
    let files = glob::glob(&pattern.to_string_lossy()).unwrap();
    files
        .map(|file| std::fs::read_to_string(file.unwrap()).unwrap() + "\n")
        .collect()
}

fn names(language: Language) -> BTreeSet<String> {
    let text = contents(&format!("locales/{}/*.ftl", language.code()));
    let starts = text
        .lines()
        .filter(|line| line.starts_with(char::is_alphabetic));
    starts
        .map(|line| line.split(' ').next().unwrap().to_string())
        .collect()
}

/// The arguments that an entry's value and each of its attributes show.
fn gaps(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let parts = source.split("\n    .").map(|part| {
        let gaps = part
            .split("{ $")
            .skip(1)
            .filter_map(|gap| gap.split_once(' '));
        let shown = gaps
            .filter(|(_, rest)| rest.starts_with('}'))
            .map(|(name, _)| name);
        (part.split(' ').next().unwrap(), shown.collect())
    });
    parts.collect()
}

#[test]
fn every_message_is_in_every_language_with_all_its_arguments() {
    let english = names(Language::English);
    for language in Language::ALL {
        let translated = names(language);
        let odd = Vec::from_iter(english.symmetric_difference(&translated));
        assert!(odd.is_empty(), "{language:?} differs in {odd:?}");
    }
    for sources in &catalogue::SOURCES {
        for source in sources {
            assert!(
                FluentResource::try_new(source.to_string()).is_ok(),
                "{source}"
            );
            assert_eq!(gaps(source), gaps(sources[0]));
        }
    }
}

#[test]
fn every_message_is_used() {
    let code = contents("src/**/*.rs");
    let words = BTreeSet::from_iter(code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let mut unused = names(Language::English);
    unused.retain(|name| !words.contains(name.as_str()));
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn a_user_s_text_is_not_read_as_a_message() {
    let name = "{ $what } {{";
    for language in Language::ALL {
        let shown = language.during(|| msg!(said_of, name, note = "x").to_string());
        assert!(shown.starts_with(name), "{shown}");
    }
}
