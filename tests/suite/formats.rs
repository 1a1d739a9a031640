//! SPSS, Stata, Parquet and gzip. Other programs wrote the fixtures, from the values in
//! `fixtures/formats/make.py`.

use std::io::Write;

use flate2::write::GzEncoder;
use regfit::diagnostic::Result;
use regfit::table::read::{Loaded, Options, read_file};
use regfit::table::{Column, Table};

use crate::support::*;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(root().join("tests/fixtures/formats").join(name)).unwrap()
}

fn read(bytes: Vec<u8>, options: Options) -> Result<Loaded> {
    read_file(bytes.into(), "misnamed.csv", options, &[])
}

fn loaded(name: &str) -> Loaded {
    read(fixture(name), Options::default()).unwrap()
}

/// A column's type and cells.
fn shown(table: &Table, name: &str) -> String {
    let column = &table.columns[name];
    let cells: Vec<_> = (0..table.rows)
        .map(|row| column.text_at(row).unwrap_or("_".into()))
        .collect();
    format!("{}: {}", column.type_name(), cells.join("|"))
}

fn levels<'a>(table: &'a Table, name: &str) -> Vec<&'a str> {
    let Column::Text(text) = &table.columns[name] else {
        panic!("{name} is not text")
    };
    text.tally().into_iter().map(|(level, _)| level).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn run_on(bytes: &[u8], name: &str, script: &str) -> Run {
    let folder = folder(&[]);
    std::fs::write(folder.path().join(name), bytes).unwrap();
    regfit(folder.path(), &["-e", script])
}

#[test]
fn a_survey_keeps_its_labels_missing_values_and_dates() {
    for name in ["survey.sav", "survey.zsav", "survey.dta"] {
        let Loaded { table, notes, .. } = loaded(name);
        assert_eq!(shown(&table, "收入"), "number: 1.5|_|_|4", "{name}");
        assert_eq!(shown(&table, "grade"), "text: 高|低|中|低");
        assert_eq!(levels(&table, "grade"), ["低", "中", "高"]);
        assert_eq!(shown(&table, "partly"), "number: 1|2|5|1");
        assert_eq!(shown(&table, "city"), "text: 北京|_|_|unanswered");
        assert_eq!(
            shown(&table, "essay"),
            format!("text: {}end|b|c|d", "长".repeat(200))
        );
        assert_eq!(
            shown(&table, "day"),
            "date: 2024-02-29|1959-12-31|_|2000-01-01"
        );
        assert_eq!(
            shown(&table, "moment"),
            "date: 2024-02-29 08:30:15|1959-12-31 23:59:59|_|2000-01-01"
        );
        assert_eq!(table.labels["收入"], "家庭年收入");
        assert!(
            notes
                .iter()
                .map(String::from)
                .any(|note| note.contains("declares missing") && note.contains("收入 (2)")),
            "{notes:?}"
        );
        assert!(
            notes
                .iter()
                .map(String::from)
                .any(|note| note.contains("no label") && note.contains("partly")),
            "{notes:?}"
        );
    }
}

#[test]
fn stata_months_and_long_strings_are_read() {
    let table = loaded("months.dta").table;
    assert_eq!(shown(&table, "month"), "date: 1959-11-01|2024-03-01");
    assert_eq!(shown(&table, "note"), "text: long|_");
}

#[test]
fn old_files_in_gbk_need_their_encoding_named() {
    for name in ["gbk.sav", "gbk.dta"] {
        assert!(
            read(fixture(name), Options::default()).unwrap_err().hints[0]
                .to_string()
                .contains("encoding=\"gbk\"")
        );
        let table = read(
            fixture(name),
            Options {
                encoding: Some(encoding_rs::GBK),
                ..Options::default()
            },
        )
        .unwrap()
        .table;
        assert_eq!(shown(&table, "性别"), "text: 男|b");
        assert_eq!(shown(&table, "city"), "text: 北京|x");
    }
}

#[test]
fn parquet_types_keep_their_meaning() {
    let Loaded {
        table, left_out, ..
    } = loaded("types.parquet");
    for (name, expected) in [
        ("x", "number: _|1.5|_|-2"),
        ("id", "text: 9007199254740993|1|_|-5"),
        ("unsigned", "number: 4294967295|0|_|7"),
        ("price", "number: 0.1|-12.34|_|5"),
        ("ok", "logical: TRUE|FALSE|_|TRUE"),
        ("城市", "text: 北京|NA|_|北京"),
        ("day", "date: 2024-02-29|1959-12-31|_|2000-01-01"),
        (
            "moment",
            "date: 2024-02-29 08:30:15|1959-12-31 23:59:59|_|2000-01-01",
        ),
        ("clock", "text: 08:30:00|00:00:01.5|_|23:59:00"),
        ("ratio", "mixed: 1|_|2|3"),
    ] {
        assert_eq!(shown(&table, name), expected);
    }
    assert!(
        !table.columns.contains_key("tags")
            && left_out
                .iter()
                .any(|note| note.to_string().contains("tags"))
    );
}

#[test]
fn options_work_or_are_refused() {
    for name in ["survey.sav", "survey.dta"] {
        let missing = vec!["1.5".to_string(), "中".to_string()];
        let options = Options {
            rows: Some(3),
            missing,
            text: vec!["partly".to_string()],
            ..Options::default()
        };
        let table = read(fixture(name), options).unwrap().table;
        assert_eq!(shown(&table, "收入"), "number: _|_|_");
        assert_eq!(shown(&table, "grade"), "text: 高|低|_");
        assert_eq!(shown(&table, "partly"), "text: never|2|always");
    }
    let options = Options {
        rows: Some(2),
        missing: vec!["inf".to_string()],
        ..Options::default()
    };
    assert_eq!(
        shown(
            &read(fixture("types.parquet"), options).unwrap().table,
            "ratio"
        ),
        "number: 1|_"
    );
    for (name, option) in [
        ("survey.sav", "skip=1"),
        ("survey.dta", "sheet=1"),
        ("types.parquet", "encoding=\"gbk\""),
    ] {
        let run = run_on(&fixture(name), "t", &format!("load \"t\" with {option}"));
        assert!(
            run.status == 1 && run.err.contains("doesn't apply"),
            "{}",
            run.err
        );
    }
}

#[test]
fn new_rows_are_read_like_the_fits_file() {
    // The first row's value has a label, though others in the column have none.
    let options = Options {
        rows: Some(1),
        habits: Some(loaded("survey.sav").habits),
        ..Options::default()
    };
    let table = read(fixture("survey.sav"), options).unwrap().table;
    assert_eq!(shown(&table, "partly"), "number: 1");
    assert_eq!(shown(&table, "grade"), "text: 高");
}

#[test]
fn content_decides_the_format() {
    let text = b"PAR1,$FL2\n1,2\n3,4\n";
    for bytes in [
        text.to_vec(),
        gzip(text),
        [gzip(&text[..12]), gzip(&text[12..])].concat(),
    ] {
        let table = read_file(bytes.into(), "t.xlsx", Options::default(), &[])
            .unwrap()
            .table;
        assert_eq!(shown(&table, "PAR1"), "number: 1|3");
    }
    let workbook = std::fs::read(root().join("tests/fixtures/table.xlsx")).unwrap();
    assert!(
        read(workbook, Options::default())
            .unwrap()
            .form
            .starts_with("sheet")
    );
    assert_eq!(
        read(gzip(&fixture("survey.dta")), Options::default())
            .unwrap()
            .form,
        "Stata, gzip"
    );
}

#[test]
fn gzip_may_unpack_only_so_far() {
    let packed = gzip(&[b'1'; 1 << 20]).repeat(60);
    assert!(
        read(packed, Options::default())
            .unwrap_err()
            .to_string()
            .contains("unpacks to more than 50 MB")
    );
}

#[test]
fn a_file_cut_short_is_an_error() {
    let files = ["survey.sav", "survey.zsav", "survey.dta", "types.parquet"].map(fixture);
    for whole in files.into_iter().chain([gzip(b"x,y\n1,2\n3,4\n")]) {
        // The last eight bytes of a .sav file may be padding.
        for length in (12..whole.len() - 8).step_by(7) {
            let error = read(whole[..length].to_vec(), Options::default())
                .unwrap_err()
                .to_string();
            assert!(
                error.contains("damaged or cut short"),
                "{length} of {}: {error}",
                whole.len()
            );
        }
    }
}

#[test]
fn a_changed_byte_gives_an_error_or_a_whole_table() {
    for name in ["survey.sav", "survey.zsav", "gbk.dta", "types.parquet"] {
        let whole = fixture(name);
        for at in (8..whole.len()).step_by(3) {
            let mut bytes = whole.clone();
            bytes[at] ^= 1 << (at % 4);
            if let Ok(Loaded { table, .. }) = read(bytes, Options::default()) {
                assert!(
                    table
                        .columns
                        .values()
                        .all(|column| column.len() == table.rows),
                    "{name} at {at}"
                );
            }
        }
    }
}

#[test]
fn saved_parquet_reads_back_whole() {
    for (name, options) in [("survey.sav", ""), ("types.parquet", "with na=[\"inf\"]")] {
        let folder = folder(&[]);
        std::fs::write(folder.path().join(name), fixture(name)).unwrap();
        let run = regfit(
            folder.path(),
            &[
                "-e",
                &format!("load \"{name}\" {options}; save with file=\"out.parquet\""),
            ],
        );
        assert_eq!(run.status, 0, "{}", run.err);
        let before = read(
            fixture(name),
            Options {
                missing: vec!["inf".to_string()],
                ..Options::default()
            },
        )
        .unwrap()
        .table;
        let after = read(
            std::fs::read(folder.path().join("out.parquet")).unwrap(),
            Options::default(),
        )
        .unwrap()
        .table;
        assert!(
            after.columns.keys().eq(before.columns.keys())
                && after.labels.iter().eq(before.labels.iter())
        );
        for (column, cells) in before.columns.iter() {
            assert_eq!(shown(&after, column), shown(&before, column));
            if matches!(cells, Column::Text(_)) {
                assert_eq!(levels(&after, column), levels(&before, column));
            }
        }
    }
}
