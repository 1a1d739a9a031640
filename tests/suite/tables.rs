//! The table verbs against plain loops, on seeded random tables; and what they must carry with
//! them.

use std::collections::BTreeMap;

use rand::RngExt;
use serde_json::{Value as Json, json};

use crate::support::*;

/// A row's value from its number, its group's rows and its place among them.
type Window<'a> = dyn Fn(usize, &[usize], usize) -> Option<f64> + 'a;

/// A text key, a number key and a value, each sometimes missing.
#[derive(Clone, Debug)]
struct Row {
    g: Option<String>,
    k: Option<i64>,
    x: Option<f64>,
}

fn random_rows(count: usize, seed: u64) -> Vec<Row> {
    let mut random = random(seed);
    // Keys far apart take the hashed path, and keys close together the direct one.
    let spacing = if seed.is_multiple_of(2) { 1 } else { 1_000_003 };
    let row = |_| Row {
        g: random
            .random_bool(0.9)
            .then(|| ["b", "a", "上海", "C"][random.random_range(0..4)].to_string()),
        k: random
            .random_bool(0.9)
            .then(|| random.random_range(-3..4) * spacing),
        x: random
            .random_bool(0.85)
            .then(|| f64::from(random.random_range(-20..20)) / 4.0),
    };
    (0..count).map(row).collect()
}

fn typed(rows: &[Row], value: &str) -> String {
    let cell = |cell: Option<String>| cell.unwrap_or("NA".into());
    let line = |(at, row): (usize, &Row)| {
        format!(
            "{},{},{},{at}\n",
            cell(row.g.clone()),
            cell(row.k.map(|k| k.to_string())),
            cell(row.x.map(|x| x.to_string()))
        )
    };
    format!(
        "load \"\"\"\ng,k,{value},{value}_at\n{}\"\"\"",
        rows.iter().enumerate().map(line).collect::<String>()
    )
}

fn column(result: &Json, name: &str) -> Vec<Option<f64>> {
    list(&result["rows"])
        .iter()
        .map(|row| row[name].as_f64())
        .collect()
}

/// Sorts as regfit does, with the missing last.
fn key(row: &Row) -> (bool, Option<String>, bool, Option<i64>) {
    (row.g.is_none(), row.g.clone(), row.k.is_none(), row.k)
}

fn positions(rows: impl IntoIterator<Item = usize>) -> Vec<Option<f64>> {
    rows.into_iter().map(|at| Some(at as f64)).collect()
}

#[test]
fn summaries_and_windows_agree_with_loops_over_each_group() {
    for seed in 0..12 {
        let rows = random_rows(90, seed);
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        rows.iter()
            .enumerate()
            .for_each(|(at, row)| groups.entry(key(row)).or_default().push(at));
        let present = |members: &[usize]| {
            members
                .iter()
                .filter_map(|&at| rows[at].x)
                .collect::<Vec<f64>>()
        };
        let sum = |members: &[usize]| present(members).iter().sum::<f64>();

        let start = typed(&rows, "x");
        let summary = last(&format!(
            "{start}; summarize s = sum(x), n = count(), each = s / n, up = sum(x[x > 0]), first = x[1] by [g, k]"
        ));
        let of_groups = |value: &dyn Fn(&[usize]) -> Option<f64>| {
            groups
                .values()
                .map(|members| value(members))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            column(&summary, "each"),
            of_groups(&|members| Some(sum(members) / members.len() as f64))
        );
        assert_eq!(
            column(&summary, "up"),
            of_groups(&|members| Some(present(members).iter().filter(|x| **x > 0.0).sum()))
        );
        assert_eq!(
            column(&summary, "first"),
            of_groups(&|members| rows[members[0]].x)
        );

        let derived = last(&format!(
            "{start}; derive rest = sum(x) - x, before = lag(x, 2), place = rank(x), i = row() by [g, k]"
        ));
        let of_rows = |value: &Window| -> Vec<Option<f64>> {
            let members = |at: usize| &groups[&key(&rows[at])];
            (0..rows.len())
                .map(|at| value(at, members(at), members(at).binary_search(&at).unwrap()))
                .collect()
        };
        assert_eq!(
            column(&derived, "rest"),
            of_rows(&|at, members, _| Some(sum(members) - rows[at].x?))
        );
        assert_eq!(
            column(&derived, "before"),
            of_rows(&|_, members, place| rows[members[place.checked_sub(2)?]].x)
        );
        assert_eq!(
            column(&derived, "i"),
            of_rows(&|_, _, place| Some(place as f64 + 1.0))
        );
        let rank = |x: f64, all: Vec<f64>| {
            all.iter()
                .map(|&other| {
                    if other < x {
                        1.0
                    } else if other == x {
                        0.5
                    } else {
                        0.0
                    }
                })
                .sum::<f64>()
                + 0.5
        };
        assert_eq!(
            column(&derived, "place"),
            of_rows(&|at, members, _| Some(rank(rows[at].x?, present(members))))
        );

        let mut lasts: Vec<usize> = groups
            .values()
            .map(|members| members[members.len() - 1])
            .collect();
        lasts.sort_unstable();
        assert_eq!(
            column(
                &last(&format!("{start}; filter row() == count() by [g, k]")),
                "x_at"
            ),
            positions(lasts)
        );
    }
}

#[test]
fn a_sort_is_stable_with_the_missing_last() {
    for seed in 0..12 {
        let rows = random_rows(70, seed);
        let mut order = Vec::from_iter(0..rows.len());
        order.sort_by_key(|&at| {
            (
                rows[at].g.is_none(),
                std::cmp::Reverse(rows[at].g.clone()),
                rows[at].x.is_none(),
                rows[at].x.map(|x| (4.0 * x) as i64),
            )
        });
        assert_eq!(
            column(&last(&format!("{}; sort -g, x", typed(&rows, "x"))), "x_at"),
            positions(order)
        );
    }
}

#[test]
fn joins_agree_with_nested_loops() {
    for seed in 0..12 {
        let left = random_rows(50, seed);
        let distinct: BTreeMap<_, Row> = random_rows(25, seed + 100)
            .into_iter()
            .map(|row| (key(&row), row))
            .collect();
        let right = Vec::from_iter(distinct.into_values());
        let partner = |row: &Row| {
            right
                .iter()
                .position(|other| row.g.is_some() && row.k.is_some() && key(other) == key(row))
        };
        let join = |how: &str| {
            last(&format!(
                "{} as other; {}; join other by [g, k] with how={how}",
                typed(&right, "z"),
                typed(&left, "x")
            ))
        };
        let found: Vec<Option<f64>> = left
            .iter()
            .map(|row| partner(row).map(|at| at as f64))
            .collect();
        assert_eq!(column(&join("left"), "z_at"), found);
        assert_eq!(
            column(&join("inner"), "x_at"),
            positions((0..left.len()).filter(|&at| found[at].is_some()))
        );
        let strangers: Vec<usize> = (0..right.len())
            .filter(|&at| !found.contains(&Some(at as f64)))
            .collect();
        let full = join("full");
        assert_eq!(
            column(&full, "z_at"),
            [found, positions(strangers.clone())].concat()
        );
        assert_eq!(
            column(&full, "k")[left.len()..],
            Vec::from_iter(strangers.iter().map(|&at| right[at].k.map(|k| k as f64)))
        );
    }
}

#[test]
fn wider_undoes_longer_and_stack_undoes_a_split() {
    for seed in 0..6 {
        let start = format!(
            "{}; rename `2019年` = k, `2020年` = x; keep g, x_at, `2019年`:`2020年`",
            typed(&random_rows(30, seed), "x")
        );
        let original = last(&start);
        let long = last(&format!(
            "{start}; longer `2019年`:`2020年` with names=year"
        ));
        assert_eq!(
            column(&long, "year")[..3],
            [Some(2019.0), Some(2020.0), Some(2019.0)]
        );
        let back = last(&format!(
            "{start}; longer `2019年`:`2020年`; wider; rename `2019年` = `2019`, `2020年` = `2020`"
        ));
        assert_eq!(back["rows"], original["rows"]);
        let stacked = last(&format!(
            "{start}; split 0.4 as a; filter true as b; stack a, b; sort x_at; drop source"
        ));
        assert_eq!(stacked["rows"], original["rows"]);
    }
}

#[test]
fn functions_give_what_they_say() {
    let values = last(
        "print lag([5, 6, 7], time=[2001, 2003, 2002]), diff([1, 4, 9]), cumsum([1, 2, NA, 3]), cut([0, 1, 1.5, 9], [0, 1, Inf]), \
         levels(factor([\"a\", \"b\", \"c\"], levels=[\"c\", \"a\", \"b\"])), replace(\"a-b\", \"-\", \"\"), contains([\"ab\", \"c\"], \"b\"), \
         trim(\"　a \"), hour(\"2024-01-05 17:45\"), number([\"1248 CC\", \"1,500.5 CC\"])",
    );
    let expected = json!([
        [null, 7, 5],
        [null, 3, 5],
        [1, 3, null, null],
        [null, "(0,1]", "(1,Inf]", "(1,Inf]"],
        ["c", "a", "b"],
        "ab",
        [true, false],
        "a",
        17,
        [1248, 1500.5]
    ]);
    assert_eq!(values["values"], expected);
}

#[test]
fn a_filled_cell_is_still_missing_as_a_response_or_key() {
    let n = |script: &str| last(&format!("load airquality; impute; {script}"))["n"].clone();
    assert_eq!(n("fit Wind ~ Ozone"), 153);
    for script in [
        "fit Ozone ~ Solar.R",
        "derive y = log(Ozone); rename z = y; sort Wind; fit z ~ Solar.R",
        "fit Wind ~ Temp with weights=Ozone",
        "split 0.5 as a; filter true as b; stack a, b; fit Ozone ~ Solar.R",
        "keep Month, Day, Ozone; wider with names=Month, values=Ozone; longer `5`:`9`; fit value ~ Day",
        "summarize k = count() by Ozone as t; load airquality; impute; join t by Ozone with how=inner",
    ] {
        assert_eq!(n(script), 116, "{script}");
    }
    let compared = |script: &str| {
        last(&format!(
            "load airquality; split 0.5 as h; {script}; compare m with test=h"
        ))["models"][0]["test_mse"]
            .clone()
    };
    assert_eq!(
        compared("impute; fit Ozone ~ Solar.R as m"),
        compared("fit Ozone ~ fill(Solar.R, median(Solar.R)) as m")
    );
    let levels = "load \"\"\"\ng,y\nb,1\nNA,2\na,3\nb,4\n\"\"\"; impute; print levels(g)";
    assert_eq!(last(levels)["values"][0], json!(["a", "b", "(missing)"]));
}

#[test]
fn new_rows_take_the_fitted_groups_summaries() {
    let start = "load mtcars; derive z = wt - mean(wt) by cyl; fit mpg ~ z as m";
    let rows = &last(&format!("{start}; predict wt=4, cyl=[4, 5]"))["rows"];
    // The mean weight of the four-cylinder cars.
    assert_close(
        &rows[0]["fit"],
        number(&last(&format!("{start}; predict z=4 - 25.143 / 11"))["rows"][0]["fit"]),
        1e-12,
    );
    assert!(rows[1]["fit"].is_null());
    assert!(
        failure("load mtcars; derive z = lag(wt); fit mpg ~ z; predict wt=3")
            .contains("their own z")
    );
    assert_eq!(
        strings(
            &last("load cement; keep y, x1; derive l = lag(y), d = diff(y); fit y ~ .")["terms"]
        ),
        ["x1", "l"]
    );
}

#[test]
fn the_check_for_a_fair_test_survives_every_verb() {
    let start = "load mtcars; keep model, mpg, wt, hp, cyl as all; summarize n = count() by cyl as sizes; use all";
    let reshapes = [
        "sort wt",
        "join sizes by cyl",
        "join sizes by cyl with how=full",
        "filter true as part; filter false as none; stack none, part",
        "summarize mpg = mean(mpg), wt = mean(wt) by model",
        "longer hp:cyl",
        "longer hp:cyl; wider",
    ];
    for reshape in reshapes {
        let test = "fit mpg ~ wt as m; compare m with test=h";
        assert!(
            last(&format!("{start}; split 0.25 as h; {reshape}; {test}"))["models"][0]["test_mse"]
                .is_number()
        );
        assert!(
            last(&format!("{start}; {reshape}; split 0.25 as h; {test}"))["models"][0]["test_mse"]
                .is_number()
        );
        assert!(
            failure(&format!(
                "{start}; split 0.25 as h; use all; {reshape}; {test}"
            ))
            .contains("fitted on 8"),
            "{reshape}"
        );
    }
    let encoded = "load mtcars as all; summarize usual = mean(mpg) by carb as t; join t by carb from all; fit mpg ~ usual; validate";
    assert!(failure(encoded).contains("summarises the response"));
}

#[test]
fn full_width_marks_are_read_where_plain_ones_would_be() {
    let wide = last(
        "load mtcars；derive g ＝ ifelse（am ＝＝ 1，“手动，快”，‘自动’）；fit mpg ～ log（wt）＋ g",
    );
    assert_eq!(
        wide["coef"],
        last(
            "load mtcars; derive g = ifelse(am == 1, \"手动，快\", '自动'); fit mpg ~ log(wt) + g"
        )["coef"]
    );
    assert_eq!(last("print \"他说“好”；\"")["values"][0], "他说“好”；");
}

#[test]
fn files_are_stacked_and_any_result_is_saved() {
    let folder = folder(&[
        ("d/north.csv", "x,y\n1,2\n2,3\n"),
        ("d/south.csv", "y;x\n5;3\n9;4\n"),
    ]);
    let script = "load files(\"d/*.csv\"); print source; fit y ~ x as m; save m with file=\"coef.csv\"; test x as t; save t with file=\"t.xlsx\"; load \"coef.csv\"; load \"t.xlsx\"";
    let run = regfit(folder.path(), &["--json", "-e", script]);
    let results: Vec<Json> = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        results[1]["values"][0],
        json!(["north", "north", "south", "south"]),
        "{}",
        run.err
    );
    assert_eq!(results[6]["rows"][1]["Estimate"], results[2]["coef"]["x"]);
    assert_eq!(results[7]["rows"][0]["p"], results[4]["p"]);
}
