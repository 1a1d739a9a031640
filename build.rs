//! Turns the catalogues in `locales/` into Rust.
//!
//! Each message becomes a struct with a field for each argument, so a misspelt name or a forgotten
//! argument doesn't compile. Each language's entries become an array, so a run parses only the
//! messages that it shows.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

/// In the order of `Language`.
const LANGUAGES: [&str; 2] = ["en", "zh"];

/// Each message's source, by its name. An entry starts at the margin, and goes on over the indented
/// lines.
fn entries(language: &str) -> BTreeMap<String, String> {
    let mut entries = BTreeMap::new();
    for file in Path::new("locales")
        .join(language)
        .read_dir()
        .expect("each language has a folder")
    {
        let text = std::fs::read_to_string(file.expect("the folder is readable").path())
            .expect("a catalogue is UTF-8");
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .collect();
        for entry in lines.chunk_by(|_, next| next.starts_with(' ')) {
            let (name, _) = entry[0]
                .split_once(" =")
                .unwrap_or_else(|| panic!("this is no message: {}", entry[0]));
            assert!(
                entries.insert(name.to_string(), entry.join("\n")).is_none(),
                "{language} has {name} twice"
            );
        }
    }
    entries
}

fn arguments(source: &str) -> BTreeSet<&str> {
    let names = source.split("{ $").skip(1);
    names.filter_map(|rest| rest.split(' ').next()).collect()
}

fn main() -> std::fmt::Result {
    println!("cargo::rerun-if-changed=locales");
    let catalogues = LANGUAGES.map(entries);
    let mut code = String::new();
    for (index, (name, source)) in catalogues[0].iter().enumerate() {
        let fields: String = arguments(source)
            .iter()
            .map(|argument| format!("pub r#{argument}: (), "))
            .collect();
        writeln!(
            code,
            "pub struct r#{name} {{ {fields}}} impl r#{name} {{ pub const KEY: super::Key = super::Key({index}); }}"
        )?;
    }
    writeln!(
        code,
        "pub(super) static SOURCES: [[&str; {}]; {}] = [",
        LANGUAGES.len(),
        catalogues[0].len()
    )?;
    for (name, english) in &catalogues[0] {
        writeln!(
            code,
            "{:?},",
            catalogues
                .each_ref()
                .map(|catalogue| catalogue.get(name).unwrap_or(english))
        )?;
    }
    let file = Path::new(&std::env::var_os("OUT_DIR").expect("cargo sets it")).join("catalogue.rs");
    std::fs::write(file, code + "];\n").expect("the build folder is writable");
    Ok(())
}
