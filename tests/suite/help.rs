//! `help` finds its pages by the words that users know, in either language.

use regfit::document::Block;
use regfit::message::Language;
use regfit::verbs::help;

use crate::support::*;

fn shown(language: &str, script: &str) -> String {
    let run = regfit(root(), &["--language", language, "-e", script]);
    assert_eq!(run.status, 0, "{script}\n{}", run.err);
    run.out
}

#[test]
fn a_keyword_of_either_language_leads_to_its_page() {
    for (topic, name) in [
        ("异方差", "diagnose"),
        ("多重共线性", "diagnose"),
        ("Heteroskedasticity", "diagnose"),
        ("vif", "diagnose"),
        ("Durbin-Watson", "diagnose"),
        ("逐步回归", "stepwise"),
        ("“岭回归”", "ridge"),
        ("标准化", "scale"),
        ("merge", "join"),
        ("\"elastic net\"", "enet"),
        ("\"adaptive lasso\"", "adaptive_lasso"),
        ("is.na", "is_na"),
        ("logistic", "families"),
        ("逻辑回归", "families"),
    ] {
        for language in Language::CODES {
            let page = shown(language, &format!("help {name}"));
            let found = shown(language, &format!("help {topic}"));
            assert!(found.starts_with(page.trim_end()), "{topic}: {found}");
        }
    }
}

#[test]
fn a_topic_may_hold_a_keyword_or_be_part_of_one() {
    for topic in [
        "如何检验异方差",
        "膨胀因子",
        "\"test for heteroskedasticity\"",
    ] {
        assert!(shown("en", &format!("help {topic}")).contains("Breusch"));
    }
}

#[test]
fn several_pages_are_listed() {
    for topic in ["dummy", "虚拟变量"] {
        let list = shown("en", &format!("help {topic}"));
        assert!(list.contains("help formula") && list.contains("help factor"));
    }
}

#[test]
fn a_page_without_keywords_is_found_by_its_first_line() {
    assert_eq!(shown("zh", "help diamond"), shown("zh", "help geometry"));
    assert_eq!(shown("en", "help 标准差"), shown("en", "help sd"));
    assert!(shown("en", "help leverage").contains("help \"plot influence\""));
}

#[test]
fn a_plot_that_shares_its_name_has_a_page_too() {
    assert!(shown("en", "help \"plot fit\"").contains("both bands"));
    assert!(!shown("en", "help fit").contains("both bands"));
}

#[test]
fn an_unknown_topic_is_an_error_with_a_guess() {
    assert!(failure("help stepwize").contains("stepwise"));
    assert!(failure("help heteroskedastcity").contains("heteroskedasticity"));
    for topic in ["frobnicate", "", "?", "不存在的命令"] {
        assert!(help::page(topic).is_err(), "{topic}");
    }
}

#[test]
fn the_reference_is_the_same_in_every_language() {
    let [english, chinese] = Language::ALL.map(|language| language.during(help::reference));
    assert!(format!("{english:?}") == format!("{chinese:?}"));
}

/// Whether three plain English words stand in a row, outside code spans.
fn has_english(text: &str) -> bool {
    let is_english = |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase());
    text.split('`').step_by(2).any(|prose| {
        let words = Vec::from_iter(prose.split_whitespace());
        words.windows(3).any(|run| run.iter().all(is_english))
    })
}

#[test]
fn no_english_is_left_on_a_chinese_page() {
    let has_chinese = |text: &str| text.chars().any(|c| ('一'..='鿿').contains(&c));
    let mut untranslated = Vec::new();
    for topic in help::topic_names() {
        let page = Language::Chinese.during(|| help::page(topic).unwrap());
        for block in page.blocks {
            match block {
                Block::Paragraph(text) if has_english(&text) || !has_chinese(&text) => {
                    untranslated.push(text);
                }
                Block::Grid(grid) => {
                    let cells = grid.rows.into_iter().flatten().map(|cell| cell.text);
                    untranslated.extend(cells.filter(|text| has_english(text)));
                    untranslated.extend(grid.header.into_iter().filter(|text| !has_chinese(text)));
                }
                _ => {}
            }
        }
    }
    assert!(untranslated.is_empty(), "{untranslated:#?}");
}
