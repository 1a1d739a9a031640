//! Reports, saved files, and what must never happen to a user's files or text.

use std::io::Read;
use std::path::Path;

use calamine::{Data, Reader};
use serde_json::Value as Json;

use crate::support::*;

pub const FORMATS: [&str; 10] = [
    "--report", "r.html", "--report", "r.md", "--report", "r.tex", "--report", "r.docx",
    "--report", "r.xlsx",
];

pub fn read(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap()
}

pub fn unzipped(folder: &Path, name: &str, part: &str) -> String {
    let file = std::fs::File::open(folder.join(name)).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut text = String::new();
    archive
        .by_name(part)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

/// The text of each cell of each row, with the markup between `open` and `close` taken out.
fn rows(
    text: &str,
    row_end: &str,
    cell_end: &str,
    (open, close): (&str, &str),
) -> Vec<Vec<String>> {
    let bare = |cell: &str| {
        let outside = cell.split(open).enumerate().map(|(at, part)| {
            if at == 0 {
                part
            } else {
                part.split_once(close).map_or("", |(_, rest)| rest)
            }
        });
        outside
            .collect::<String>()
            .lines()
            .last()
            .unwrap_or_default()
            .replace(['$', '{', '}', '\\'], "")
            .replace('−', "-")
            .trim()
            .to_string()
    };
    text.split(row_end)
        .map(|row| {
            row.split(cell_end)
                .map(bare)
                .filter(|cell| !cell.is_empty())
                .collect()
        })
        .collect()
}

#[test]
fn every_format_shows_the_numbers_of_json_under_the_same_headings() {
    let folder = folder(&[]);
    let run = regfit(
        folder.path(),
        &[
            &FORMATS[..],
            &[
                "--json",
                "-e",
                "load swiss; fit Fertility ~ Agriculture + Examination + Catholic",
            ],
        ]
        .concat(),
    );
    let model: Json = serde_json::from_str(run.out.lines().last().unwrap()).unwrap();
    let folder = folder.path();
    let mut workbook = calamine::open_workbook_auto(folder.join("r.xlsx")).unwrap();
    let sheet = workbook.worksheet_range("1 Coefficients").unwrap();
    assert_eq!(
        sheet[(5, 1)],
        Data::Float(number(&model["coef"]["Agriculture"]))
    );
    let formats = [
        rows(
            &read(folder, "r.html").replace("</th>", "</td>"),
            "</tr>",
            "</td>",
            ("<", ">"),
        ),
        rows(&read(folder, "r.md"), "\n", "|", ("<", ">")),
        rows(&read(folder, "r.tex"), "\\\\\n", "&", ("\\phantom{", "}")),
        rows(
            &unzipped(folder, "r.docx", "word/document.xml").replace("<w:tr>", "\n"),
            "</w:tr>",
            "</w:tc>",
            ("<", ">"),
        ),
        sheet
            .rows()
            .map(|row| row.iter().map(ToString::to_string).collect())
            .collect(),
    ];
    for (format, rows) in formats.iter().enumerate() {
        let header = rows
            .iter()
            .find(|row| row.first().is_some_and(|first| first == "Term"))
            .unwrap_or_else(|| panic!("format {format}"));
        for term in ["Agriculture", "Catholic"] {
            let row = rows
                .iter()
                .find(|row| row.first().is_some_and(|first| first == term))
                .unwrap();
            for (heading, field) in [
                ("Estimate", "coef"),
                ("Std. error", "se"),
                ("t", "t"),
                ("p", "p"),
                ("95% low", "conf_low"),
                ("95% high", "conf_high"),
            ] {
                let shown = &row[header.iter().position(|name| name == heading).unwrap()];
                let last_digit = 0.1f64.powi(shown.split('.').nth(1).unwrap().len() as i32);
                assert!(
                    (shown.parse::<f64>().unwrap() - number(&model[field][term])).abs()
                        <= 0.5 * last_digit + 1e-15,
                    "format {format}: {term}, {heading}"
                );
            }
        }
    }
}

#[test]
fn users_text_stays_text() {
    let table = "y,<script>x</script>,g\n1,2,=1+1\n3,5,\\input{f}|[a](b)\n2,1,=1+1\n7,6,\\input{f}|[a](b)\n4,4,=1+1\n";
    let script = "load \"t.csv\" as t\nlet v = \"<img src=x> [a](javascript:b) *c*\"\n#' A {v} <b>\nfit y ~ .\nprint t\nplot y ~ `<script>x</script>` with file=\"p.svg\"\nsave t with file=\"o.csv\"\nsave t with file=\"o.xlsx\"";
    let folder = folder(&[("t.csv", table), ("s.reg", script)]);
    let folder = folder.path();
    let run = regfit(folder, &[&FORMATS[..], &["s.reg"]].concat());
    assert_eq!(run.status, 0, "{}", run.err);
    let mut from_markdown = String::new();
    pulldown_cmark::html::push_html(
        &mut from_markdown,
        pulldown_cmark::Parser::new_ext(
            &read(folder, "r.md"),
            pulldown_cmark::Options::ENABLE_TABLES,
        ),
    );
    for page in [
        read(folder, "r.html"),
        read(folder, "p.svg"),
        unzipped(folder, "r.docx", "word/document.xml"),
        from_markdown,
    ] {
        assert!(page.contains("&lt;script&gt;x"));
        assert!(
            [
                "<script",
                "<img src=x",
                "href=\"b",
                "href=\"javascript",
                "<em>"
            ]
            .iter()
            .all(|markup| !page.contains(markup))
        );
    }
    assert!(
        !read(folder, "r.tex").contains("\\input")
            && read(folder, "r.tex").contains("\\textbackslash{}input")
    );
    assert!(read(folder, "o.csv").contains(",'=1+1") && !read(folder, "o.csv").contains(",=1"));
    for (name, texts, sheet) in [
        ("o.xlsx", "xl/worksheets/sheet1.xml", 1),
        ("r.xlsx", "xl/sharedStrings.xml", 4),
    ] {
        assert!(
            unzipped(folder, name, texts).contains(">=1+1<")
                && !unzipped(folder, name, &format!("xl/worksheets/sheet{sheet}.xml"))
                    .contains("<f>")
        );
    }
}

#[test]
fn a_batch_goes_on_past_a_failure_and_stays_in_its_folder() {
    let script = "for g in [\"a\", \"../x\", \"..\", \"bad\", \"a\"] { report \"out/{g}/r.md\" { assert g != \"bad\"; print g } }\n\
        for f in files(\"d/*.csv\") { report \"out/{stem(f)}.md\" { load f } }";
    let folder = folder(&[
        ("s.reg", script),
        ("d/one.csv", "x\n1\n"),
        ("d/two.csv", "x\n2\n"),
    ]);
    let folder = folder.path();
    let run = regfit(folder, &["s.reg"]);
    assert_eq!(run.status, 1);
    assert!(run.out.contains("5 written, 2 failed") && run.err.contains("two report blocks"));
    assert!(
        read(folder, "out/.._x/r.md").contains("../x")
            && read(folder, "out/bad/r.md").contains("does not hold")
    );
    assert_eq!(folder.read_dir().unwrap().count(), 3);
    // sha256sum of "x\n2\n"
    assert!(
        read(folder, "out/two.md")
            .contains("f44a920765178a372d1908907696f312b659cdb69834ed1de16492877d187955")
            && !read(folder, "out/two.md").contains("one.csv")
    );
}

#[test]
fn inputs_and_locked_files_are_never_overwritten() {
    let folder = folder(&[
        ("t.csv", "x\n1\n"),
        ("old.csv", "old"),
        ("s.md", "report \"s.md\" { print 1 }"),
        ("r.html", "old"),
    ]);
    let lock = std::fs::File::open(folder.path().join("old.csv")).unwrap();
    lock.lock().unwrap();
    let attempts: [(&[&str], &str); 4] = [
        (
            &[
                "-e",
                "load \"t.csv\"; derive x = 2; save with file=\"new/../t.csv\"",
            ],
            "may not overwrite",
        ),
        (&["s.md"], "may not overwrite"),
        (&["-e", "load cement; save with file=\"old.csv\""], "locked"),
        (
            &["--report", "r.html", "-e", "load cement; fit y ~ z"],
            "no column",
        ),
    ];
    for (arguments, said) in attempts {
        let run = regfit(folder.path(), arguments);
        assert!(run.status == 1 && run.err.contains(said), "{}", run.err);
    }
    assert_eq!(
        ["t.csv", "old.csv", "r.html"].map(|name| read(folder.path(), name)),
        ["x\n1\n", "old", "old"]
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn saved_tables_read_back_and_a_large_scatter_stays_small() {
    let folder = folder(&[]);
    let script = "load airquality; derive r = sqrt(Wind); derive 月 = ifelse(Month > 6, \"夏,天\", NA) as t
        save t with file=\"t.csv\"; save t with file=\"t.xlsx\"; print t; load \"t.csv\"; load \"t.xlsx\"
        quiet simulate n=200000, beta=[1]; quiet derive y = ifelse(row() == 7, 1000, y); quiet plot y ~ x1 with file=\"p.svg\"";
    let run = regfit(folder.path(), &["--json", "-e", script]);
    let tables: Vec<Json> = run
        .out
        .lines()
        .rev()
        .take(3)
        .map(|line| serde_json::from_str::<Json>(line).unwrap()["rows"].clone())
        .collect();
    assert!(list(&tables[0]).len() == 153 && tables[0] == tables[2] && tables[1] == tables[2]);
    let svg = read(folder.path(), "p.svg");
    let highest = svg
        .split("h.01")
        .filter_map(|dot| dot.rsplit(' ').next()?.parse::<f64>().ok())
        .fold(f64::MAX, f64::min);
    assert!(
        svg.len() < 100_000 && highest < 60.0,
        "{} bytes, highest point at {highest}",
        svg.len()
    );
}
