//! Ordinary scripts, with no option set, get the right answer or an error. Expected values are R's.

use crate::support::*;

fn printed(script: &str) -> Vec<f64> {
    list(&last(script)["values"]).iter().map(number).collect()
}

#[test]
fn round_agrees_with_r() {
    let rounded = printed(
        "print round(0.15, 1), round(0.25, 1), round(0.35, 1), round(-0.45, 1), round(2.675, 2), round(2.5), \
         round(1250, -2), round(1350, -2), round(1e300, 5), round(0, 2)",
    );
    assert_eq!(
        rounded,
        [0.1, 0.2, 0.3, -0.4, 2.67, 2.0, 1200.0, 1400.0, 1e300, 0.0]
    );
}

#[test]
fn days_keep_the_time_of_day() {
    assert_eq!(
        printed("print days(\"1970-01-02 18:00\"), days(\"1969-12-31\")"),
        [1.75, -1.0]
    );
}

#[test]
fn a_variable_that_holds_a_name_is_not_taken_for_the_data() {
    let start = "load airquality; let c = \"Ozone\"";
    for statement in [
        "derive {c} = fill({c}, 0)",
        "filter not is_na({c})",
        "filter not is_na(c)",
        "filter {c} > 9",
    ] {
        assert!(
            failure(&format!("{start}; {statement}")).contains("column(c)"),
            "{statement}"
        );
    }
    assert_eq!(
        last(&format!("{start}; filter not is_na(column(c))"))["n"],
        116
    );
    assert_eq!(
        last(&format!("{start}; derive g = \"{{c}}\"; filter g == {{c}}"))["n"],
        153
    );
    assert_eq!(
        last(&format!("{start}; fit log(column(c)) ~ Wind"))["response"],
        "log(Ozone)"
    );
}

#[test]
fn what_would_vanish_is_an_error() {
    assert!(failure("load cement; fit y ~ x1-x4").contains("`x4` is not among"));
    assert_eq!(
        strings(&last("load cement; fit y ~ x1*x2 - x1:x2 - 1")["terms"]),
        ["x1", "x2"]
    );
    assert!(failure("let a = []; let a = a + [1]").contains("append(a, x)"));
    assert_eq!(
        printed("let a = []; for i in 1:3 { let a = append(a, i^2) }; print sum(a)"),
        [14.0]
    );
    assert_eq!(last("load cement; filter y < 0; derive z = y + 1")["n"], 0);
}

#[test]
fn a_factor_of_one_level_is_left_out_wherever_it_stands() {
    for terms in [
        "wt + factor(am)",
        "wt * factor(am, ref=0)",
        "wt:factor(am)",
        "0 + factor(am) + wt",
    ] {
        let model = last(&format!("load mtcars; filter am == 1; fit mpg ~ {terms}"));
        assert_close(&model["coef"]["wt"], -9.084268024753086, 1e-12);
        assert!(
            strings(&model["notes"])[0].contains("only one level"),
            "{terms}"
        );
    }
}

#[test]
fn only_a_counter_or_a_named_id_is_warned_of() {
    let warnings = |column: &str| {
        regfit(
            root(),
            &[
                "-e",
                &format!("load cement; derive {column}; filter x1 > 1; fit y ~ ."),
            ],
        )
        .err
    };
    assert_eq!(warnings("gdp = row()^2"), "");
    assert_eq!(warnings("year = 1990 + row()"), "");
    assert!(warnings("k = 100 + row()").contains("looks like an id"));
    assert!(warnings("编号 = row()^2").contains("looks like an id"));
}

#[test]
fn a_ridge_trace_starts_at_zero() {
    let folder = folder(&[]);
    let script = "load cement; fit y ~ .; select ridge(k=[0, 0.1, 0.2]) by GCV; plot path with file=\"p.svg\"";
    assert_eq!(regfit(folder.path(), &["-e", script]).status, 0);
    let svg = std::fs::read_to_string(folder.path().join("p.svg")).unwrap();
    let lines = svg
        .split("<polyline points=\"")
        .filter(|line| line.contains("stroke-width=\"1.9\""));
    let points: Vec<usize> = lines
        .map(|line| line.split('"').next().unwrap().split(' ').count())
        .collect();
    assert_eq!(points, [3; 4]);
}

#[test]
fn quiet_still_tells_what_was_left_out() {
    let run = regfit(
        root(),
        &[
            "-e",
            "quiet load airquality; quiet derive c = 1; quiet fit Ozone ~ Wind + c",
        ],
    );
    assert!(
        run.out.is_empty()
            && run.err.contains("Dropped 37 of 153 rows")
            && run.err.contains("No estimate for c")
    );
}
