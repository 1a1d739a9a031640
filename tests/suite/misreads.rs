//! Files that could be misread without a word: each gives the right table, or an error whose hint
//! does.

use regfit::table::Text;
use regfit::table::read::{number_in, numbers_in};
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use serde_json::{Value as Json, json};

use crate::support::*;

const ROWS: &str = "a,14,18.4\nb,11,17.1\nc,31,26\nd,7,28.2\n";

fn typed(text: &str, rest: &str) -> String {
    format!("load \"\"\"\n{text}\"\"\" {rest}")
}

fn column(table: &Json, name: &str) -> Json {
    list(&table["rows"])
        .iter()
        .map(|row| row[name].clone())
        .collect()
}

#[track_caller]
fn assert_clean(text: &str, options: &str) {
    assert_eq!(
        column(&last(&typed(text, options)), "x"),
        json!([14, 11, 31, 7]),
        "{text}"
    );
}

#[test]
fn years_are_names_though_a_column_is_empty_or_flagged() {
    for text in [
        "land,2018,2019,2020\na,1,2,\nb,3,4,\n",
        "land,2017,2018,2019\na,5 b,1,2\nb,6 b,3,4\n",
        "Source,Bank,,\n\nland,2018,2019,2020\na,1,2,\nb,3,4,\n",
        "land,2017,2018,2019\na,..,1,:\nb,: c,3,4\n",
        "land,2018\na,1\nb,3\n",
    ] {
        assert_eq!(
            column(&last(&typed(text, "")), "2018"),
            json!([1, 3]),
            "{text}"
        );
    }
    assert_eq!(
        last(&typed(
            "x,y\n..,1\n:,2\n..,3\n4,5\n",
            "; print sum(is_na(x))"
        ))["values"][0],
        3
    );
}

#[test]
fn totals_are_left_out_wherever_they_stand() {
    for rows in [
        "a,14,18.4\nb,11,17.1\nSubtotal,25,35.5\nc,31,26\nd,7,28.2\nSubtotal,38,54.2\nTotal,63,89.7\n",
        "东部小计,25,—\na,14,18.4\nb,11,17.1\n西部小计,38,—\nc,31,26\nd,7,28.2\n",
        "a,14,18.4\nb,11,17.1\nWorld,63,89.7\nc,31,26\nd,7,28.2\n",
        "北京,14,18.4\n天津,11,17.1\n全  国,15,20\n河北,31,26\n山西,7,28.2\n",
        "a,14,18.4\nb,11,17.1\nc,31,26\nd,7,28.2\n-----\nMean,15.8,22.4\n",
        "2001,14,18.4\n2002,11,17.1\n2003,31,26\n2004,7,28.2\n合计,63,89.7\n",
        "Total,14,18.4\nb,11,17.1\nc,31,26\nd,7,28.2\nGrand total,63,89.7\n",
    ] {
        let text = format!("g,x,y\n{rows}");
        assert_clean(&text, "");
        assert!(
            last(&typed(&text, ""))["notes"]
                .to_string()
                .contains("summary row")
        );
    }
    assert_clean(
        "g,year,x\na,2001,14\na,2002,11\nb,2001,31\nb,2002,7\nTotal,2001,45\nTotal,2002,18\n",
        "",
    );
    assert_eq!(
        last(&typed(
            &format!("g,x,y\n{ROWS}Total,63,89.7\n"),
            "with rows=5"
        ))["n"],
        5
    );
}

#[test]
fn other_rows_are_data() {
    for (text, rows) in [
        (format!("g,x,y\n{ROWS}Total,40,12\n"), 5),
        (format!("g,x,y\n{ROWS}中国,140,120\n"), 5),
        (
            "run,x,y\na,1,1\nb,1,3\nc,3,1\nd,3,3\ncentre,2,2\n".to_string(),
            5,
        ),
        (
            "g,year,y\nPoor,2020,1\nGood,2020,9\nAverage,2020,3\n".to_string(),
            3,
        ),
        (
            "t,y\n2024-01-01 08:00,1\n2024-01-01 09:00,2\n2024-01-01 10:00,\n".to_string(),
            3,
        ),
    ] {
        assert_eq!(last(&typed(&text, ""))["n"], rows, "{text}");
    }
}

#[test]
fn a_file_to_predict_loses_no_row() {
    let folder = folder(&[(
        "new.csv",
        "g,x\na,1\nb,3\nAverage,2\nTotal,4\nIsle of the Four Winds,\n",
    )]);
    let script = format!(
        "; fit y ~ x; predict \"{}\"",
        folder.path().join("new.csv").display()
    );
    assert_eq!(
        list(&last(&typed(&format!("g,x,y\n{ROWS}"), &script))["rows"]).len(),
        5
    );
}

#[test]
fn notes_and_rules_are_no_rows() {
    for (above, below) in [
        (",-,-\n", ""),
        ("——,——,——\n", ""),
        ("", ",,\n,数据来源：某局,\n"),
        ("", "注：1.现价,,\n2.修订数,,\n来源,,\n"),
        ("", ",单位为万元,\n"),
        ("", "Source:,a survey,\nRevised,,\n"),
    ] {
        assert_clean(&format!("g,x,y\n{above}{ROWS}{below}"), "");
    }
    let table = last(&typed(
        &format!("g,x,y\np,,\nq,none,none\n{ROWS}"),
        "with na=\"none\"",
    ));
    assert_eq!(column(&table, "x"), json!([null, null, 14, 11, 31, 7]));
    assert_eq!(
        last(&typed(&format!("g,x,y\np,,\nq,none,none\n{ROWS}"), ""))["columns"],
        json!(["g", "x", "y"])
    );
}

#[test]
fn hints_lead_to_the_right_table() {
    let two = format!("g,x,y\n{ROWS}Total,63,89.7\n,,\nLogs,,\ng,u,v\na,2.6,2.9\nb,2.4,2.8\n");
    let error = failure(&typed(&two, ""));
    assert!(
        error.contains("with rows=5") && error.contains("with skip=8"),
        "{error}"
    );
    assert_clean(&two, "with rows=5");
    assert_eq!(
        column(&last(&typed(&two, "with skip=8")), "u"),
        json!([2.6, 2.4])
    );

    assert!(
        failure(&typed(
            "x,y\n1,2\n3,5\n\nu,v,w\n1,2,3\n4,4,3\n5,5,5\n6,7,8\n",
            ""
        ))
        .contains("with rows=2")
    );

    let three = format!("g,x,y\n代码,规模,收益\n无,亿元,元\n{ROWS}");
    assert!(failure(&typed(&three, "")).contains("with header=1, start=4"));
    assert_clean(&three, "with header=1, start=4");
    assert!(failure(&typed(&three, "with start=1")).contains("can't start above line 2"));
    let options = regfit::table::read::Options {
        start: Some(4),
        ..Default::default()
    };
    let loaded = regfit::table::read::read_text(&three.into_bytes().into(), &options).unwrap();
    assert_eq!(loaded.table.labels.get("x").unwrap(), "规模, 亿元");

    let stray = failure(&typed(
        "g,x,y\na,1,2\n\"rod,3,4\nc,5,6\nbolt 6\",7,8\nd,9,1\n",
        "",
    ));
    assert!(stray.contains("quote opens on line 3"), "{stray}");
}

#[test]
fn text_that_looks_like_numbers_or_dates_is_no_factor_unasked() {
    for (cells, hint) in [
        (["1248 CC", "998 CC", "1498 CC", "796 CC"], "number(x)"),
        (["12万元", "3万元", "1.5亿元", "8万元"], "number(x)"),
        (["12", "13 b", "14", "15"], "number(x)"),
        (["12", "<5", "<5", "low"], "number(x)"),
        (
            ["01/02/2024", "01/03/2024", "01/04/2024", "01/05/2024"],
            "dates=dmy",
        ),
    ] {
        let rows: String = cells
            .iter()
            .cycle()
            .zip(0..9)
            .map(|(cell, y)| format!("{cell},{}\n", y * y))
            .collect();
        let text = format!("x,y\n{rows}");
        for formula in ["x", "."] {
            assert!(
                failure(&typed(&text, &format!("; fit y ~ {formula}"))).contains(hint),
                "{text}"
            );
        }
        assert_eq!(last(&typed(&text, "; fit y ~ factor(x)"))["n"], 9);
    }
    let styles = "x,y\n1Story,1\n2Story,2\n1.5Fin,4\n2.5Unf,3\n1Story,7\n";
    assert_eq!(last(&typed(styles, "; fit y ~ x"))["n"], 5);
    assert_eq!(
        column(&last(&typed("x;y\n1.200 kg;1,5\n900 kg;2,5\n", "")), "x"),
        json!(["1200 kg", "900 kg"])
    );
}

#[test]
fn the_number_in_a_cell_counts_its_multiplier_and_minds_its_unit() {
    let cells = [
        ("1,248 CC", 1248.0),
        ("12万元", 12e4),
        ("1.5亿", 1.5e8),
        ("-3.5°C", -3.5),
        ("1e3", 1e3),
        ("90m2", 90.0),
    ];
    for (cell, number) in cells {
        assert_eq!(number_in(cell), Some(number), "{cell}");
    }
    assert_eq!(["18-24", "3年2月", "A4", "<5"].map(number_in), [None; 4]);
    let numbers = |cells: [&str; 2]| numbers_in(&Text::new(cells.map(Some))).ok();
    assert_eq!(numbers(["2万元", "900元"]), Some(vec![2e4, 900.0]));
    assert_eq!(numbers(["125 b", "126"]), Some(vec![125.0, 126.0]));
    assert_eq!(numbers(["2 kg", "900 g"]), None);
    assert_eq!(numbers(["2k", "900"]), None);
}

#[test]
fn levels_have_one_spelling_and_codes_stay() {
    let table = last(&typed(
        "地  区,x\n上  海,1\nＡ１,2\n北京 朝阳,3\nNA,4\n,5\n",
        "with text=[地区]",
    ));
    assert_eq!(
        column(&table, "地区"),
        json!(["上海", "A1", "北京 朝阳", "NA", null])
    );
}

#[test]
fn encodings_go_by_their_other_names() {
    let folder = folder(&[]);
    let path = folder.path().join("t.csv");
    for (name, cell, level) in [
        ("cp936", &b"\xd6\xd0"[..], "中"),
        ("latin-1", b"\xe9", "é"),
        ("UTF_8_sig", "中".as_bytes(), "中"),
    ] {
        std::fs::write(&path, [b"g,x\n", cell, b",1\n"].concat()).unwrap();
        assert_eq!(
            last(&format!(
                "load \"{}\" with encoding=\"{name}\"",
                path.display()
            ))["rows"][0]["g"],
            level
        );
    }
}

/// Runs `rest` after loading a workbook whose second sheet, the first that shows, has been through
/// `change`.
fn with_sheet(change: impl Fn(&mut Worksheet), rest: &str) -> Result<Json, String> {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_hidden(true)
        .write_column(0, 0, [1, 2, 3])
        .unwrap();
    let sheet = workbook.add_worksheet().set_active(true);
    sheet.write_row(0, 0, ["x", "y"]).unwrap();
    sheet
        .write_column(1, 0, [0.5, 0.25, 0.75])
        .unwrap()
        .write_column(1, 1, [1.234, 5.0, 7.0])
        .unwrap();
    change(sheet);
    let folder = folder(&[]);
    let path = folder.path().join("t.xlsx");
    workbook.save(&path).unwrap();
    let results =
        regfit::Interpreter::default().run(&format!("load \"{}\" {rest}", path.display()));
    results
        .map(|results| serde_json::to_value(results.last().unwrap()).unwrap())
        .map_err(|error| error.to_string())
}

#[test]
fn a_sheet_gives_the_values_that_it_shows() {
    let x = |change: fn(&mut Worksheet)| column(&with_sheet(change, "").unwrap(), "x");
    assert_eq!(x(|_| ()), json!([0.5, 0.25, 0.75]));
    assert_eq!(
        x(|sheet| _ = sheet.write(2, 0, "4,5 %")),
        json!([0.5, 0.045, 0.75])
    );
    assert_eq!(
        x(|sheet| _ = sheet.write(2, 0, Formula::new("=A1:A9").set_result("#SPILL!"))),
        json!([0.5, null, 0.75])
    );
    assert_eq!(
        x(|sheet| _ = sheet
            .merge_range(1, 0, 2, 0, "", &Format::new())
            .unwrap()
            .write(1, 0, 2)),
        json!([2, 2, 0.75])
    );
    let commas = with_sheet(
        |sheet| _ = sheet.write_column(1, 0, ["12.351", "1,5", "2,5"]),
        "",
    )
    .unwrap();
    assert_eq!(commas["rows"][0], json!({"x": 12351, "y": 1.234}));
    let output = |sheet: &mut Worksheet| {
        sheet
            .write(0, 3, "SUMMARY OUTPUT")
            .unwrap()
            .write(2, 3, "R Square")
            .unwrap()
            .write(2, 4, 0.9)
            .unwrap();
        sheet
            .write(6, 3, "Intercept")
            .unwrap()
            .write_row(6, 4, [1, 2, 3])
            .unwrap();
    };
    assert_eq!(
        with_sheet(output, "").unwrap()["rows"],
        with_sheet(|_| (), "").unwrap()["rows"]
    );
}

#[test]
fn a_formula_with_no_stored_value_is_not_taken_as_missing() {
    let path = root().join("tests/fixtures/uncomputed.xlsx");
    assert!(
        failure(&format!("load \"{}\"; fit y ~ x", path.display()))
            .contains("no stored value, on line 3")
    );
}
