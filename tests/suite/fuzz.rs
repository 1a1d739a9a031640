//! Seeded mutation of scripts, tables and saved models. None may panic or hang.
//!
//! A test run tries a few hundred inputs. `FUZZ_SECONDS=600 cargo test fuzz` goes on with fresh
//! seeds for that long.

use std::time::{Duration, Instant, SystemTime};

use rand::RngExt;
use rand::seq::IndexedRandom;
use regfit::Interpreter;
use regfit::table::read::{self, Options, Source};

use crate::degenerate::render;
use crate::support::*;

const QUICK_INPUTS: u64 = 400;

fn mutate(corpus: &[Vec<u8>], tokens: &[&str], random: &mut Random) -> Vec<u8> {
    let mut bytes = corpus.choose(random).unwrap().clone();
    for _ in 0..*[1, 1, 1, 2, 3, 8].choose(random).unwrap() {
        let start = random.random_range(0..=bytes.len());
        let word_end = bytes[start..]
            .iter()
            .position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'.')
            .map_or(bytes.len(), |length| start + length);
        let end = *[
            start,
            word_end,
            word_end,
            bytes.len().min(start + random.random_range(0..20)),
            bytes.len(),
        ]
        .choose(random)
        .unwrap();
        let other = corpus.choose(random).unwrap();
        let from = random.random_range(0..=other.len());
        let new = match random.random_range(0..8) {
            0 => Vec::new(),
            1 => vec![random.random()],
            2 => other[from..other.len().min(from + random.random_range(0..60))].to_vec(),
            3 => tokens
                .choose(random)
                .unwrap()
                .repeat(random.random_range(2..100))
                .into_bytes(),
            _ => tokens.choose(random).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

fn fuzz(
    corpus: &[Vec<u8>],
    tokens: &str,
    target: impl Fn(&[u8], &mut Random) + std::panic::RefUnwindSafe,
) {
    let (tokens, started): (Vec<&str>, _) = (tokens.split('¦').collect(), Instant::now());
    let long = std::env::var("FUZZ_SECONDS")
        .ok()
        .map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let first = long.map_or(0, |_| {
        SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64
    });
    let mut failures = 0;
    let mut count = 0;
    for seed in (first..)
        .take_while(|&seed| long.map_or(seed < QUICK_INPUTS, |long| started.elapsed() < long))
    {
        let input = mutate(corpus, &tokens, &mut random(seed));
        let begun = Instant::now();
        let has_panicked = std::panic::catch_unwind(|| target(&input, &mut random(seed))).is_err();
        if has_panicked || (long.is_some() && begun.elapsed().as_secs() > 5) {
            eprintln!(
                "seed {seed}, {:?}: {:?}",
                begun.elapsed(),
                String::from_utf8_lossy(&input)
            );
            failures += 1;
        }
        count += 1;
    }
    println!("{count} inputs in {:?}", started.elapsed());
    assert_eq!(failures, 0);
}

fn run_each(interpreter: &mut Interpreter, statements: &[&str]) {
    statements
        .iter()
        .filter_map(|statement| interpreter.run(statement).ok())
        .flatten()
        .for_each(|result| render(&result));
}

#[test]
fn scripts() {
    let examples = regfit::verbs::help::specs().map(regfit::verbs::help::example);
    let functions = regfit::expr::functions::FUNCTIONS
        .iter()
        .map(|function| regfit::verbs::help::function_example(function.example));
    let mistakes = files("tests/failing/*.reg")
        .into_iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .filter(|script| !script.contains("simulate"));
    let corpus: Vec<Vec<u8>> = examples
        .chain(functions)
        .chain(mistakes)
        .map(String::into_bytes)
        .collect();
    let tokens = "(¦)¦[¦]¦{¦}¦\"¦\"\"\"¦'¦`¦#'¦$¦~¦^¦:¦*¦-¦+¦.¦,¦;¦\n¦\r¦ ¦=¦0¦1¦2¦-1¦0.5¦1e308¦1e-320¦NA¦true¦[]¦\"\"¦销¦，¦“¦ not ¦ in ¦ by CV¦ as m¦ from m¦ with size=0¦\
        y¦x1¦wt¦model¦factor(am)¦poly(wt, 2)¦1/0¦[1, NA]¦; predict¦; diagnose¦; validate¦; anova¦; average¦; plot fit¦; filter row() < 4; ¦; select mcp¦<-";
    fuzz(&corpus, tokens, |bytes, _| {
        let text = String::from_utf8_lossy(bytes);
        let mut interpreter = Interpreter::default();
        regfit::syntax::is_unfinished(&text);
        match interpreter.run(&text) {
            Ok(results) => results.iter().take(20).for_each(render),
            Err(error) => {
                assert!(
                    regfit::render::diagnostic::render(&error, false, &interpreter, 80, false)
                        .starts_with("Error")
                )
            }
        }
    });
}

#[test]
fn tables() {
    let texts = [
        "y,x,g\n1,2.5,a\n2,\"1,200.5\",\"b\nc\"\n3,NA,a\n4,5%,b\n",
        "sep=;\r\nTitle\r\n\r\ny;x;;\r\n1;2,5;;k\r\n2;3,5;;\r\nTotal;6;;\r\nNote: a\r\n",
        "\"y\" \"d\"\n\"1\" 5 2024-01-02\n\"2\" 7 03/04/2024\n",
        "1\t2\n3\t$4\n",
        "y\n1\n\n2\n",
    ];
    let workbooks = ["table.xls", "table.ods", "table.xlsx"]
        .map(|name| std::fs::read(root().join("tests/fixtures").join(name)).unwrap());
    let corpus: Vec<Vec<u8>> = texts
        .iter()
        .cycle()
        .take(15)
        .map(|text| text.as_bytes().to_vec())
        .chain(workbooks)
        .collect();
    fuzz(
        &corpus,
        ",¦;¦\t¦|¦ ¦\"¦\n¦\r¦.¦-¦%¦(¦)¦e¦0¦1,234¦1e999¦99999999999999999999¦NA¦\u{feff}¦\0¦地¦１¦\u{a0}¦sep=¦total",
        |bytes, random| {
            let mut sometimes = |most: usize| {
                random
                    .random_bool(0.15)
                    .then(|| random.random_range(0..most))
            };
            let skip = sometimes(4);
            let rows = sometimes(4);
            let header = sometimes(4);
            let decimal = sometimes(2).map(|at| b".,"[at]);
            let options = Options {
                skip,
                rows,
                header,
                decimal,
                chunk_bytes: sometimes(20).map(|bytes| bytes + 1),
                ..Options::default()
            };
            let read = if bytes.len() > 3000 {
                read::read_workbook
            } else {
                read::read_text
            };
            if let Ok(loaded) = read(&Source::from(bytes.to_vec()), &options) {
                assert!(
                    loaded
                        .table
                        .columns
                        .values()
                        .all(|column| column.len() == loaded.table.rows)
                );
                let mut interpreter = Interpreter::default();
                interpreter.state.current.table = Some(loaded.table.into());
                run_each(&mut interpreter, &["describe", "fit y ~ ."]);
            }
        },
    );
}

#[test]
fn saved_models() {
    let corpus = [std::fs::read(root().join("tests/fixtures/version_1/many_kinds.json")).unwrap()];
    fuzz(
        &corpus,
        "0¦1¦2¦7¦99¦-1¦1e308¦18446744073709551615¦null¦true¦false¦[]¦[¦{¦\"¦,¦log¦max¦lump¦factor¦round¦column¦text¦hp¦model¦:",
        |bytes, _| {
            if let Ok(model) = regfit::model::saved::from_json(bytes) {
                let mut interpreter = Interpreter::default();
                interpreter.state.names.insert(
                    "m".into(),
                    regfit::expr::Binding {
                        value: regfit::Value::object(model),
                        is_variable: false,
                        uses: Vec::new(),
                    },
                );
                let statements = [
                    "m",
                    "load mtcars; derive twice = 2 * qsec as t",
                    "predict t from m with scale=original",
                    "compare m with test=t",
                    "test qsec from m",
                ];
                run_each(&mut interpreter, &statements);
            }
        },
    );
}
