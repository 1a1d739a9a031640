//! The docs and the help say only what runs.

use std::collections::BTreeSet;

use regfit::expr::functions::FUNCTIONS;
use regfit::message::Language;
use regfit::verbs::{self, help};

use crate::support::*;

fn assert_runs(script: &str) {
    let folder = examples();
    std::fs::write(folder.path().join("setup.reg"), "set digits=5").unwrap();
    let run = regfit(folder.path(), &["-e", script]);
    assert_eq!(run.status, 0, "{script}\n{}", run.err);
}

fn code_blocks(language: &str) -> Vec<String> {
    let pages = files("docs/*.md")
        .into_iter()
        .chain(files("README*.md"))
        .filter(|path| !path.ends_with("reference.md"));
    let blocks = |page: String| {
        page.split(&format!("```{language}\n"))
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_string())
            .collect::<Vec<_>>()
    };
    pages
        .flat_map(|path| blocks(std::fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn every_example_in_the_help_runs() {
    let examples =
        |language: Language| language.during(|| Vec::from_iter(help::specs().map(help::example)));
    for example in BTreeSet::from_iter(Language::ALL.into_iter().flat_map(examples)) {
        assert!(!example.is_empty());
        assert_runs(&example);
    }
    FUNCTIONS
        .iter()
        .for_each(|function| assert_runs(&help::function_example(function.example)));
    assert!(
        help::topic_names()
            .iter()
            .all(|topic| help::page(topic).is_ok())
    );
}

#[test]
fn every_script_in_the_docs_runs() {
    let scripts = code_blocks("reg");
    let shell = code_blocks("sh").concat();
    let inline: Vec<&str> = shell
        .lines()
        .filter_map(|line| line.strip_prefix("regfit -e '")?.split('\'').next())
        .collect();
    assert!(scripts.len() > 10 && !inline.is_empty());
    scripts
        .iter()
        .map(String::as_str)
        .chain(inline)
        .for_each(assert_runs);
}

#[test]
fn the_reference_is_current() {
    let page = std::fs::read_to_string(root().join("docs/reference.md")).unwrap();
    assert!(
        page == regfit(root(), &["--reference"]).out,
        "run: cargo run -- --reference > docs/reference.md"
    );
}

#[test]
fn both_grammars_know_every_verb() {
    let [pest, textmate] = ["grammar/reg.pest", "editors/reg.tmLanguage.json"]
        .map(|path| std::fs::read_to_string(root().join(path)).unwrap());
    let textmate: serde_json::Value = serde_json::from_str(&textmate).unwrap();
    let highlighted: Vec<&str> = textmate["repository"]["verb"]["match"]
        .as_str()
        .unwrap()
        .split(['(', ':', '|', ')'])
        .collect();
    for name in verbs::all().map(|verb| verb.spec.name) {
        assert!(
            pest.contains(&format!("^\"{name}\"")) && highlighted.contains(&name),
            "{name}"
        );
    }
}
