//! A model remembers the steps that made its columns, and new rows get those that they haven't had.

use serde_json::Value as Json;

use crate::support::*;

/// The last result of a script that runs beside these files.
fn last_beside(files: &[(&str, &str)], script: &str) -> Result<Json, String> {
    let run = regfit(folder(files).path(), &["--json", "-e", script]);
    if run.status == 0 {
        Ok(serde_json::from_str(run.out.lines().last().unwrap()).unwrap())
    } else {
        Err(run.err)
    }
}

fn fit_at(files: &[(&str, &str)], script: &str) -> f64 {
    number(&last_beside(files, script).unwrap()["rows"][0]["fit"])
}

/// R: predict(lm(mpg ~ log(hp), mtcars), data.frame(hp = 150))
const AT_150: f64 = 18.70511427829249;

#[test]
fn new_rows_get_the_steps_that_they_lack() {
    let files = [
        ("raw.csv", "hp\n150\n"),
        ("logs.csv", "hp\n5.0106352940962555\n"),
    ];
    let scripts = [
        "derive z = log(hp); fit mpg ~ z; predict hp=150",
        "derive z = log(hp); fit mpg ~ z; predict z=log(150)",
        "derive z = log(hp); drop hp; fit mpg ~ z; predict \"raw.csv\"",
        "derive hp = log(hp); fit mpg ~ hp; predict hp=log(150)",
        "derive hp = log(hp); fit mpg ~ hp; predict \"raw.csv\" with prepared=false",
        "derive hp = log(hp); fit mpg ~ hp; predict \"logs.csv\" with prepared=true",
        "derive hp = log(hp); fit mpg ~ hp; load \"raw.csv\" as t; predict t",
        "derive hp = log(hp); fit mpg ~ hp; load \"raw.csv\"; derive hp = log(hp) as t; predict t",
        "rename hp = wt, wt = hp; derive z = scale(log(wt)); fit mpg ~ z; predict \"raw.csv\" with prepared=false",
        "derive hp = log(hp); fit mpg ~ hp; predict hp=log(150) as p; predict p",
        "derive y = exp(mpg / 10), y = 100 * y, z = log(hp); fit 10 * log(y / 100) ~ z; predict hp=150",
        "rename power = hp; derive power = fill(power, 0); fit mpg ~ log(power); predict \"raw.csv\"",
        "derive z = log(hp) - mean(wt); fit mpg ~ z; save with file=\"m.json\"; load \"m.json\"; predict hp=150",
    ];
    for script in scripts {
        assert!(
            (fit_at(&files, &format!("load mtcars; {script}")) - AT_150).abs() < 1e-11,
            "{script}"
        );
    }
}

#[test]
fn what_could_be_either_is_an_error() {
    let refusals = [
        (
            "derive hp = log(hp); fit mpg ~ hp; predict \"raw.csv\"",
            "prepared=false",
        ),
        (
            "derive hp = log(hp); fit mpg ~ hp; load \"raw.csv\"; derive hp = log10(hp) as t; predict t",
            "prepared=false",
        ),
        (
            "derive z = log(hp), hp = hp / 100; fit mpg ~ z + hp; predict hp=1.5",
            "give z too",
        ),
        (
            "derive t = row(); fit mpg ~ t + hp; predict hp=150",
            "their own t",
        ),
        (
            "fit mpg ~ hp; predict hp=150 with sep=\";\"",
            "none is read here",
        ),
    ];
    for (script, said) in refusals {
        let error = last_beside(
            &[("raw.csv", "hp\n150\n")],
            &format!("load mtcars; {script}"),
        )
        .unwrap_err();
        assert!(error.contains(said), "{script}: {error}");
    }
}

#[test]
fn the_loaded_file_is_known_again_even_by_a_saved_model() {
    let files = [("t.csv", "x,y\n10,1\n100,3\n1000,4\n")];
    for middle in ["", "save with file=\"m.json\"; load \"m.json\""] {
        let fit = fit_at(
            &files,
            &format!("load \"t.csv\"; derive x = log10(x); fit y ~ x; {middle}; predict \"t.csv\""),
        );
        assert!((fit - 7.0 / 6.0).abs() < 1e-12);
    }
}

#[test]
fn a_holdout_is_prepared_with_the_training_rows_summaries() {
    let error = |script: &str| {
        number(
            &last(&format!(
                "load airquality; split 0.3 as held; {script}; compare m with test=held, scale=original"
            ))["models"][0]["test_mse"],
        )
    };
    let in_formula = error("fit log(Ozone) ~ fill(Solar.R, median(Solar.R)) + factor(Month) as m");
    let derived = error(
        "derive Solar.R = fill(Solar.R, median(Solar.R)), Month = factor(Month, ref=7), y = log(Ozone); fit y ~ Solar.R + Month as m",
    );
    assert!((derived / in_formula - 1.0).abs() < 1e-12);
}

#[test]
fn the_original_scale_leads_back_through_a_change_of_unit_and_has_one_baseline() {
    let fit = |script: &str| {
        number(
            &last(&format!(
                "load mtcars; {script}; predict wt=3 with scale=original"
            ))["rows"][0]["fit"],
        )
    };
    assert!(
        (fit("derive y = log(mpg); derive y = scale(y); fit y ~ wt") / fit("fit log(mpg) ~ wt")
            - 1.0)
            .abs()
            < 1e-12
    );
    let models = &last(
        "load mtcars; fit mpg ~ wt as a; fit log(mpg) ~ wt as b; validate a, b with scale=original",
    )["models"];
    assert_close(
        &models[1]["baseline_mse"],
        number(&models[0]["baseline_mse"]),
        1e-12,
    );
}

#[test]
fn an_unfair_test_is_refused() {
    let refusals = [
        (
            "fit mpg ~ wt as m; split 0.25 as held; compare m with test=held",
            "fitted on 8 of the test rows",
        ),
        (
            "split 0.25 as held; load mtcars; fit mpg ~ wt as m; compare m with test=held",
            "fitted on 8",
        ),
        (
            "derive z = wt * mean(mpg); split 0.25 as held; fit mpg ~ z as m; compare m with test=held",
            "summarises",
        ),
        (
            "derive z = wt * mean(mpg); fit mpg ~ z; validate",
            "summarises the response",
        ),
        (
            "fit log(mpg) ~ wt + I(hp > 5 * mean(mpg)); select lasso",
            "summarises the response",
        ),
        (
            "fit mpg ~ wt as a; derive e = a$residuals; fit mpg ~ e; bootstrap",
            "summarises the response",
        ),
        (
            "fit mpg ~ wt as a; derive mpg = log(mpg); fit mpg ~ wt as b; validate a, b",
            "was changed",
        ),
        (
            "fit mpg ~ wt as a; let e = a$residuals; derive z = e; fit mpg ~ z; validate",
            "summarises the response",
        ),
        (
            "fit mpg ~ wt as a; fit mpg ~ wt with weights=1/a$residuals^2; validate",
            "summarises the response",
        ),
        (
            "fit mpg ~ wt as a; load swiss; filter row() < 33; derive e = a$residuals",
            "another table",
        ),
        (
            "split 0.25 as h; derive z = scale(hp); fit mpg ~ z as m; derive z = scale(hp) from h as t; compare m with test=t",
            "of their own",
        ),
        (
            "derive y = log(mpg / wt); fit y ~ hp; predict hp=99 with scale=original",
            "can't be undone",
        ),
        (
            "fit log(mpg) ~ wt as a; compare a with scale=original",
            "no test rows",
        ),
        (
            "derive d = mpg - 20; fit d^2 ~ wt; predict wt=3 with scale=original",
            "lost its sign",
        ),
    ];
    for (script, said) in refusals {
        assert!(
            failure(&format!("load mtcars; {script}")).contains(said),
            "{script}"
        );
    }
}

#[test]
fn the_dot_leaves_out_the_responses_kin() {
    let terms = |script: &str| {
        strings(&last(&format!("load mtcars; keep mpg, wt, hp; {script}"))["terms"]).join(" ")
    };
    assert_eq!(terms("derive y = log(mpg); fit y ~ ."), "wt hp");
    assert_eq!(
        terms("derive y = log(mpg), twice = 2 * mpg, big = y > 3; fit y ~ ."),
        "wt hp"
    );
    assert_eq!(
        terms("derive y = log(mpg); rename miles = mpg; fit y ~ ."),
        "wt hp"
    );
    assert_eq!(
        terms("derive y = mpg / wt, z = log(hp); fit y ~ . + wt"),
        "hp z wt"
    );
    assert_eq!(terms("derive r = mpg / wt; fit log(mpg) ~ ."), "wt hp");
    assert_eq!(
        terms("derive y = log(mpg), mpg = ifelse(wt > 5, NA, mpg); fit mpg ~ ."),
        "hp"
    );
    assert_eq!(
        terms("let kept = mpg; derive y = log(kept); fit y ~ ."),
        "wt hp"
    );
    assert_eq!(
        terms("filter true as t; derive y = log(t$mpg); fit y ~ ."),
        "wt hp"
    );
    // R: summary(lm(log(mpg) ~ ., mtcars))$r.squared
    assert_close(
        &last("load mtcars; derive y = log(mpg); fit y ~ . - model")["r2"],
        0.8895429337497743,
        1e-12,
    );
}

#[test]
fn a_models_values_follow_the_tables_rows() {
    let start = "load airquality; fit Ozone ~ Wind as m";
    let values = |script: &str| last(&format!("{start}; {script}"))["values"].clone();
    assert_eq!(
        values("derive e = m$residuals; print len(e), sum(is_na(e))"),
        serde_json::json!([153, 37])
    );
    assert_eq!(
        values("predict as p; print p$n, sum(is_na(p$fit))"),
        serde_json::json!([153, 37])
    );
    assert_eq!(
        values("filter Month == 9; derive f = m$fitted; print f[1]"),
        values("print m$fitted[124]")
    );
    let direct = last(&format!(
        "{start}; fit Ozone ~ Wind with weights=1/m$fitted^2"
    ));
    assert_eq!(
        direct["coef"],
        last(&format!(
            "{start}; derive w = 1/m$fitted^2; fit Ozone ~ Wind with weights=w"
        ))["coef"]
    );
}

#[test]
fn new_rows_are_read_as_the_fits_were() {
    let files = [
        (
            "fit.csv",
            "x;d;y\n1.200,5;13/01/2024;10\n2.100,0;-;20\n2.500,0;14/01/2024;25\n3.050,5;17/01/2024;31\n",
        ),
        ("new.csv", "x;d\n2.500;01/02/2024\n-;01/03/2024\n"),
        ("other.csv", "x;d\n2.5;02/13/2024\n"),
        ("percent.csv", "x;d\n2%;13/01/2024\n"),
    ];
    let predict = |file: &str| {
        last_beside(
            &files,
            &format!("load \"fit.csv\" with na=[\"-\"]; fit y ~ x + days(d); predict \"{file}\""),
        )
    };
    let rows = &predict("new.csv").unwrap()["rows"];
    assert!(rows[0]["x"] == 2500 && rows[0]["d"] == "2024-02-01" && rows[1]["x"].is_null());
    let rows = &predict("other.csv").unwrap()["rows"];
    assert!(rows[0]["x"] == 2.5 && rows[0]["d"] == "2024-02-13");
    assert!(
        predict("percent.csv")
            .unwrap_err()
            .contains("percent signs in only one")
    );
}

#[test]
fn a_split_keeps_clusters_whole_and_shares_out_groups() {
    let values = |script: &str| last(&format!("load airquality; {script}"))["values"].clone();
    let sides = "print len(levels(h$Day)), len(levels(Day)), sum(Day in h$Day)";
    assert_eq!(
        values(&format!("split 0.2 with cluster=Day as h; {sides}")),
        serde_json::json!([6, 25, 0])
    );
    for month in 5..=9 {
        let held = number(
            &values(&format!(
                "split 0.2 by Month as h; print sum(h$Month == {month})"
            ))[0],
        );
        assert!((6.0..=7.0).contains(&held));
    }
}
