//! With `--language zh`, no English sentence is left in what the examples and the failing scripts
//! say.

use std::collections::HashSet;
use std::path::Path;

use crate::support::{examples, regfit};

/// Words that hardly a sentence or a heading does without, and that are neither code nor data.
const ENGLISH: &str = "the The this This these is are was were has have of to it its no No than \
                       each every there only Error Hint Note Warning Term Estimate Intercept";

fn words(text: &str) -> HashSet<&str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect()
}

fn assert_no_english(folder: &Path) {
    let english = words(ENGLISH);
    let scripts = glob::glob(&folder.join("*.reg").to_string_lossy()).unwrap();
    let scripts = Vec::from_iter(scripts.map(Result::unwrap));
    assert!(!scripts.is_empty());
    for script in scripts {
        let run = regfit(
            folder,
            &[
                "--language",
                "zh",
                script.file_name().unwrap().to_str().unwrap(),
            ],
        );
        // The script's own text is the user's, but its comments and prose never reach the terminal.
        let source = std::fs::read_to_string(&script).unwrap();
        let code: String = source
            .split_inclusive('\n')
            .filter(|line| !line.trim().starts_with('#'))
            .collect();
        let of_user = words(&code);
        for line in run.out.lines().chain(run.err.lines()) {
            let is_english = |word: &&str| english.contains(word) && !of_user.contains(word);
            let found = words(line).into_iter().find(is_english);
            assert_eq!(found, None, "{}: {line}", script.display());
        }
    }
}

#[test]
fn the_examples_speak_chinese() {
    assert_no_english(examples().path());
}

#[test]
fn the_errors_speak_chinese() {
    assert_no_english(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/failing"));
}
