//! Tables as people save them.

use rand::RngExt;
use regfit::table::read::{self, Options, Source};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use serde_json::{Value as Json, json};

use crate::support::*;

/// The result of loading these bytes, or the error.
fn loaded(name: &str, bytes: &[u8], options: &str) -> Result<Json, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let results = regfit::Interpreter::default().run(&format!(
        "load \"{}\" {options}",
        folder.path().join(name).display()
    ));
    results
        .map(|results| serde_json::to_value(&results[0]).unwrap())
        .map_err(|error| error.to_string())
}

fn clean() -> Json {
    json!([{"地区": "北京", "x": 1200.5, "y": -3}, {"地区": "a b", "x": 2, "y": null}, {"地区": "c", "x": 30, "y": 5}])
}

#[test]
fn every_form_gives_the_clean_table_and_says_what_it_did() {
    let forms = [
        ("地区,x,y\n北京,1200.5,-3\na b,2,\nc,30,5\n", ""),
        (
            "\u{feff}地区\tx\ty\r\n北京\t1200.5\t-3\r\na b\t2\tNA\r\nc\t30\t5",
            "",
        ),
        (
            "地区 | x | y\r北京 | 1200.5 | -3\r a b | 2 | N/A \rc|30|5\r",
            "as missing",
        ),
        (
            "sep=;\n地区;x;y\n北京;1.200,5;-3\na b;2;\nc;30;5\n",
            "decimal marks",
        ),
        (
            "A study of things.\n\n地区       x   y\n北京  1,200.5  -3\n\"a b\"    2   .\nc         30   5\n",
            "above the table",
        ),
        (
            "地区,x,y\n北京,\"$1,200.50 \",(3)\na b,$2,#DIV/0!\nc,$30,5\n",
            "currency",
        ),
        (
            "地区,x,y\n北京,1200.5%,−3\na b,2 %,\nc,３０%,+5\n",
            "percent",
        ),
        (
            "Title,,,\n,,,\n地区,x,y,\n北京,1200.5,-3,\n,,,\na b,2,,\nc,30,5,\n\n注：单位为亿元,,,\nSource: a survey\n",
            "below the table",
        ),
        (
            "地区,x,y\n北京,1200.5,-3\na b,2,\nc,30,5\n合计,1232.5,2\n",
            "summary row",
        ),
        (
            "地区,x,y,,\n北京,1200.5,-3,,R Square\na b,2,,,0.9\nc,30,5,,\n",
            "to the right",
        ),
    ];
    for (text, said) in forms {
        let table = loaded("t.csv", text.as_bytes(), "").unwrap();
        assert_eq!(table["rows"], clean(), "{text}");
        assert!(
            if said.is_empty() {
                table["notes"] == json!([])
            } else {
                table["notes"].to_string().contains(said)
            },
            "{text}: {}",
            table["notes"]
        );
    }
    let utf16: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(forms[0].0.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(loaded("t.txt", &utf16, "").unwrap()["rows"], clean());
    let gbk = encoding_rs::GBK.encode(forms[0].0).0;
    assert!(
        loaded("t.csv", &gbk, "")
            .unwrap_err()
            .contains("t.csv\" with encoding=\"gbk\"")
    );
    assert_eq!(
        loaded("t.csv", &gbk, "with encoding=\"gbk\"").unwrap()["rows"],
        clean()
    );
}

#[test]
fn names_and_types_are_worked_out() {
    let cases = [
        (
            "\"a\" \"b\"\n\"1\" 5 6\n\"2\" 7 8\n",
            "",
            json!({"row": 1, "a": 5, "b": 6}),
        ),
        (
            ",a,a,\n0,5,6,7\n1,7,8,9\n",
            "",
            json!({"row": 0, "a": 5, "a_2": 6, "V4": 7}),
        ),
        ("1.5,2\n3,4\n", "", json!({"V1": 1.5, "V2": 2})),
        (
            "place,2019,2020\nA,1.5,2\nB,3,4\n",
            "",
            json!({"place": "A", "2019": 1.5, "2020": 2}),
        ),
        (
            "h,w\ncm,kg\n170,65\n180,80\n",
            "with header=2",
            json!({"h cm": 170, "w kg": 65}),
        ),
        (
            "\"two\nlines\",t\n1,\"say \"\"a,\nb\"\"\"\n2,c\n",
            "",
            json!({"two lines": 1, "t": "say \"a,\nb\""}),
        ),
        (
            "id,zip\n110101199003077777,007\n110101199003077778,010\n",
            "with text=[zip]",
            json!({"id": "110101199003077777", "zip": "007"}),
        ),
        (
            "a,b,c\n2024/1/5,13.01.2024,01/02/2024\n2024年2月3日,14.01.2024,01/03/2024\n",
            "",
            json!({"a": "2024-01-05", "b": "2024-01-13", "c": "01/02/2024"}),
        ),
        (
            "x;y\n1,234;-99\n2,500;4\n",
            "with decimal=\",\", na=[-99]",
            json!({"x": 1.234, "y": null}),
        ),
        (
            "x,y\n\"1,234\",0.5\n\"2,500\",4\n",
            "",
            json!({"x": 1234, "y": 0.5}),
        ),
    ];
    for (text, options, first_row) in cases {
        assert_eq!(
            loaded("t.csv", text.as_bytes(), options).unwrap()["rows"][0],
            first_row,
            "{text}"
        );
    }
}

#[test]
fn the_whole_column_decides_and_doubt_is_an_error() {
    let late = |first: &str, then: &str| {
        format!(
            "x;y\n{}{}",
            format!("{first};1\n").repeat(300),
            format!("{then};1\n").repeat(400)
        )
    };
    assert_eq!(
        loaded("t.csv", late("007", "word").as_bytes(), "").unwrap()["rows"][0]["x"],
        "007"
    );
    assert_eq!(
        loaded("t.csv", late("1,234", "2,5").as_bytes(), "").unwrap()["rows"][0]["x"],
        1.234
    );
    for (text, said) in [
        (late("1.5", "2,5"), "line 302"),
        (late("1", "2;3"), "line 302"),
        (late("1", "\"open") + "\"", "line"),
        (String::new(), "empty"),
    ] {
        assert!(
            loaded("t.csv", text.as_bytes(), "")
                .unwrap_err()
                .contains(said),
            "{said}"
        );
    }
}

#[test]
fn a_workbook_keeps_its_dates_and_its_numbers() {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Notes")
        .unwrap()
        .write(0, 0, "See the next sheet")
        .unwrap();
    let sheet = workbook.add_worksheet().set_name("数据").unwrap();
    sheet
        .write(0, 1, "A title")
        .unwrap()
        .write_row(2, 1, ["day", "x", "y"])
        .unwrap();
    for row in 3..6 {
        sheet
            .write_with_format(
                row,
                1,
                ExcelDateTime::from_ymd(2024, 2, row as u8).unwrap(),
                &Format::new().set_num_format("d/m/yy"),
            )
            .unwrap();
        sheet
            .write(row, 2, format!("{row}.5"))
            .unwrap()
            .write(row, 3, 1.234)
            .unwrap();
    }
    sheet
        .write(4, 3, Formula::new("=1/0").set_result("#DIV/0!"))
        .unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    let rows = json!([{"day": "2024-02-03", "x": 3.5, "y": 1.234}, {"day": "2024-02-04", "x": 4.5, "y": null}, {"day": "2024-02-05", "x": 5.5, "y": 1.234}]);
    assert_eq!(loaded("t.XLSX", &bytes, "").unwrap()["rows"], rows);
    assert_eq!(
        loaded("t.xlsx", &bytes, "with sheet=2, range=\"C3:C4\"").unwrap()["rows"],
        json!([{"x": 3.5}])
    );
    for name in ["table.xls", "table.ods"] {
        assert_eq!(
            loaded(
                name,
                &std::fs::read(root().join("tests/fixtures").join(name)).unwrap(),
                ""
            )
            .unwrap()["rows"],
            rows,
            "{name}"
        );
    }
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file(
            "xl/sharedStrings.xml",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    std::io::Write::write_all(&mut archive, &vec![b' '; 60_000_000]).unwrap();
    assert!(
        loaded("t.xlsx", &archive.finish().unwrap().into_inner(), "")
            .unwrap_err()
            .contains("unpacks")
    );
}

#[test]
fn random_tables_in_random_forms_read_back_the_same() {
    const WORDS: [&str; 7] = [
        "plain",
        "北京",
        "two words",
        "a,b;c",
        "line\nbreak",
        "say \"hi\"",
        "x\r\n1,2,3\n\"4\";5",
    ];
    let pools = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    });
    for seed in 0..300 {
        let mut random = random(seed);
        let separator = [",", ";", "\t", "|", "  "][random.random_range(0..5)];
        let end = ["\n", "\r\n", "\r"][random.random_range(0..3)];
        let quotes_all = random.random_bool(0.3);
        let has_commas = random.random_bool(0.3);
        let rows = random.random_range(3..200);
        let is_text: Vec<bool> = (0..random.random_range(2..7))
            .map(|at| at != 1 && random.random_bool(0.4))
            .collect();
        let mut cell = |is_text: bool| match random.random_range(0..12) {
            0 if is_text => Json::Null,
            _ if is_text => json!(WORDS[random.random_range(0..WORDS.len())]),
            1 => json!(random.random::<f64>() * 1e-7),
            2 => json!(random.random::<f64>()),
            _ => json!(f64::from(random.random_range(-99_999..99_999) * 2 + 1) / 100.0),
        };
        let cells: Vec<Vec<Json>> = (0..rows)
            .map(|_| is_text.iter().map(|&is_text| cell(is_text)).collect())
            .collect();
        let written = |cell: &Json| {
            let text = cell.as_str().map_or_else(
                || {
                    cell.to_string()
                        .replace("null", "NA")
                        .replace('.', if has_commas { "," } else { "." })
                },
                String::from,
            );
            let needs_quotes =
                quotes_all || text.contains(separator) || text.contains([' ', '"', '\n']);
            if needs_quotes {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text
            }
        };
        let names: Vec<String> = (0..is_text.len()).map(|at| format!("c{at}")).collect();
        let lines = std::iter::once(names.join(separator)).chain(
            cells
                .iter()
                .map(|row| row.iter().map(written).collect::<Vec<_>>().join(separator)),
        );
        let title = if seed % 3 == 0 {
            format!("Title{end}{end}")
        } else {
            String::new()
        };
        let source = Source::from(
            (title + &lines.collect::<Vec<_>>().join(end) + if seed % 2 == 0 { end } else { "" })
                .into_bytes(),
        );
        let expected: Json = cells
            .iter()
            .map(|row| Json::Object(names.iter().cloned().zip(row.clone()).collect()))
            .collect();
        for (pool, chunk_bytes) in [
            (0, None),
            (1, Some(random.random_range(1..9))),
            (1, Some(random.random_range(9..300))),
            (0, Some(50)),
        ] {
            let table = pools[pool].install(|| {
                read::read_text(
                    &source,
                    &Options {
                        chunk_bytes,
                        ..Options::default()
                    },
                )
            });
            let table = table
                .unwrap_or_else(|error| panic!("seed {seed}: {error}"))
                .table;
            assert!(
                serde_json::to_value(regfit::Value::from(table)).unwrap() == expected,
                "seed {seed}, chunks of {chunk_bytes:?}"
            );
        }
    }
}

#[test]
fn codes_and_guarded_text_mean_in_a_new_file_what_they_meant_in_the_fit() {
    let folder = folder(&[
        (
            "a.csv",
            "y,zip,sign\n1,01,-a\n2,01,b\n5,1,-a\n7,1,b\n6,1,b\n",
        ),
        ("new.csv", "zip,sign\n01,b\n"),
    ]);
    let last_row = |new: &str| {
        let script = format!(
            "load \"a.csv\" with text=[zip]; save with file=\"copy.csv\"; fit y ~ .; predict \"{new}\""
        );
        let run = regfit(folder.path(), &["--json", "-e", &script]);
        serde_json::from_str::<serde_json::Value>(run.out.lines().last().unwrap()).unwrap()["rows"]
            .clone()
    };
    assert_close(
        &last_row("new.csv")[0]["fit"],
        number(&last_row("copy.csv")[1]["fit"]),
        1e-12,
    );
}

#[test]
fn numbers_of_any_length_are_rounded_correctly() {
    use rand::RngExt;
    let mut random = random(5);
    let mut digits = |most: usize| -> String {
        (0..random.random_range(1..=most))
            .map(|_| char::from(random.random_range(b'0'..=b'9')))
            .collect()
    };
    let cells: Vec<String> = (0..3000)
        .map(|at| format!("-{}.{}", digits(1 + at % 25), digits(25)))
        .collect();
    let expected: Vec<f64> = cells.iter().map(|cell| cell.parse().unwrap()).collect();
    for mark in [".", ","] {
        let rows: String = cells
            .iter()
            .map(|cell| format!("{0};{0}\n", cell.replace('.', mark)))
            .collect();
        let found = last(&format!("load \"\"\"\na;b\n{rows}\"\"\"; print a, b"));
        for column in list(&found["values"]) {
            assert_eq!(
                list(column).iter().map(number).collect::<Vec<_>>(),
                expected
            );
        }
    }
}

#[test]
fn full_width_commas_separate_cells() {
    assert_eq!(
        last("load \"\"\"\n甲，乙\n1，2\n3，4\n\"\"\"; print sum(乙)")["values"][0],
        6
    );
}

#[test]
fn forms_around_the_header_and_totals_leave_the_rows_as_they_are() {
    let forms = [
        "g,y,x\na,1,4,\nb,2,6,\nc,3,5,\n",
        "| g | y | x |\n|---|--:|---|\n| a | 1 | 4 |\n| b | 2 | 6 |\n| c | 3 | 5 |\n",
        "g\u{3000}y\u{3000}x\na\u{3000}1\u{3000}4\nb\u{3000}2\u{3000}6\nc\u{3000}3\u{3000}5\n",
        "g,y,x\n全国,6,15\na,1,4\nb,2,6\nc,3,5\n",
        "g,y,x\na,1,4\nb,2,6\nc,3,5\n合\u{3000}计,6,15\n",
        "g,y,x\na,1,4\nb,2,6\nc,3,5\nTotal (all),6,15\n",
    ];
    for form in forms {
        let read = last(&format!("load \"\"\"\n{form}\"\"\"; print y, x"));
        assert_eq!(
            read["values"],
            serde_json::json!([[1, 2, 3], [4, 6, 5]]),
            "{form}"
        );
    }
    assert_eq!(
        last("load \"\"\"\ng,y,x\na,1,-\nb,2,6\nc,3,5\n\"\"\" with na=\"-\"")["n"],
        3
    );
    assert!(
        failure("load \"\"\"\ng,y,y\n,2019,2020\na,1,4\nb,2,6\n\"\"\"")
            .contains("both look like headers")
    );
    assert!(
        last("load \"\"\"\ny\n1\n2\n3\n4\n5\n15\n\"\"\"")["notes"]
            .to_string()
            .contains("Row 6 is the sum")
    );
}
