//! The numbers that plots show, against R's, and the pictures' size and words.

use serde_json::{Value as Json, json};

use crate::support::{assert_close, failure, folder, last, list, number, regfit, strings};

#[track_caller]
fn assert_numbers(found: &Json, expected: &[f64]) {
    assert_eq!(list(found).len(), expected.len(), "{found}");
    for (found, &expected) in list(found).iter().zip(expected) {
        assert_close(found, expected, 1e-10);
    }
}

#[test]
fn histograms_have_the_bins_of_r() {
    let cases: [(&str, [f64; 2], &[f64]); 5] = [
        (
            "mtcars; plot hist(mpg)",
            [10.0, 5.0],
            &[6., 12., 8., 2., 4.],
        ),
        (
            "mtcars; plot hist(drat)",
            [2.5, 0.5],
            &[4., 9., 12., 6., 1.],
        ),
        ("mtcars; plot hist(am)", [0.0, 0.2], &[19., 0., 0., 0., 13.]),
        (
            "airquality; plot hist(Ozone)",
            [0.0, 20.0],
            &[37., 34., 14., 15., 9., 4., 2., 0., 1.],
        ),
        (
            "swiss; plot hist(Catholic)",
            [0.0, 10.0],
            &[20., 6., 1., 1., 1., 2., 0., 0., 1., 15.],
        ),
    ];
    for (script, [first, width], counts) in cases {
        let plot = last(&format!("load {script}"));
        let breaks: Vec<f64> = (0..=counts.len())
            .map(|at| first + at as f64 * width)
            .collect();
        assert_numbers(&plot["breaks"], &breaks);
        assert_numbers(&plot["counts"], counts);
    }
    let split = last("load mtcars; plot hist(mpg) by am");
    assert_numbers(&split["groups"][0]["counts"], &[5., 10., 4., 0., 0.]);
}

#[test]
fn boxes_have_the_hinges_and_outliers_of_r() {
    let ozone = last("load airquality; plot box(Ozone)");
    assert_numbers(&ozone["boxes"][0]["stats"], &[1.0, 18.0, 31.5, 63.5, 122.0]);
    assert_numbers(&ozone["boxes"][0]["outliers"], &[135.0, 168.0]);
    for plot in ["box(mpg) by cyl", "mpg ~ factor(cyl)"] {
        let boxes = &last(&format!("load mtcars; plot {plot}"))["boxes"];
        assert_numbers(&boxes[1]["stats"], &[17.8, 18.65, 19.7, 21.0, 21.4]);
        assert_numbers(&boxes[2]["stats"], &[13.3, 14.3, 15.2, 16.4, 19.2]);
        assert_numbers(&boxes[2]["outliers"], &[10.4, 10.4]);
        assert_eq!(boxes[2]["level"], json!("8"));
    }
}

#[test]
fn autocorrelations_are_those_of_r() {
    let residuals = last("load mtcars; fit mpg ~ wt; plot acf");
    assert_eq!(list(&residuals["acf"]).len(), 15);
    assert_close(&residuals["acf"][0], 0.36287978065091, 1e-10);
    assert_close(&residuals["acf"][14], -0.14756438549672, 1e-10);
    assert_close(&residuals["band"], 1.959963984540054 / 32f64.sqrt(), 1e-9);
    let with_gaps = last("load airquality; plot acf(Ozone) with lags=3");
    assert_numbers(
        &with_gaps["acf"],
        &[0.5615289830902, 0.3844224562566, 0.3902211865477],
    );
}

#[test]
fn a_weighted_fit_gives_the_slope_and_the_intervals_of_r() {
    let fit = "load mtcars; fit mpg ~ wt + hp with weights=qsec";
    assert_close(
        &last(&format!("{fit}; plot added(hp)"))["slope"],
        -0.03253296929409,
        1e-10,
    );
    let wt = &last(&format!("{fit}; plot coef"))["coefficients"][0];
    assert_close(&wt["ci_low"], -5.2312616301294, 1e-9);
    assert_close(&wt["ci_high"], -2.5545193824801, 1e-9);
}

#[test]
fn the_added_slope_is_the_coefficient() {
    for fit in [
        "fit mpg ~ wt",
        "fit mpg ~ 0 + wt",
        "fit mpg ~ 0 + wt + hp",
        "fit mpg ~ .; select forward",
    ] {
        let plot = |kind: &str| last(&format!("load mtcars; {fit}; plot {kind}"));
        let estimate = number(&plot("coef with terms=wt")["coefficients"][0]["estimate"]);
        assert_close(&plot("added(wt)")["slope"], estimate, 1e-10);
    }
}

#[test]
fn a_fit_with_a_factor_has_a_line_for_each_level() {
    for terms in ["wt * factor(cyl)", "factor(cyl) + wt"] {
        let plot = last(&format!("load mtcars; fit mpg ~ {terms}; plot fit"));
        assert_eq!(
            strings(&plot["legend"])[..3],
            ["cyl = 4", "cyl = 6", "cyl = 8"]
        );
    }
}

#[test]
fn lines_follow_time_and_not_the_rows() {
    let picture = |rows: &str| {
        let folder = folder(&[("t.csv", &format!("t,y\n{rows}"))]);
        let run = regfit(folder.path(), &["-e", "quiet load \"t.csv\"; plot [y] ~ t"]);
        assert!(run.out.contains("2021-01"), "{}{}", run.out, run.err);
        run.out
    };
    let in_order = picture("2020-01-01,1\n2020-09-01,5\n2021-06-01,2\n");
    assert_eq!(
        in_order,
        picture("2020-09-01,5\n2021-06-01,2\n2020-01-01,1\n")
    );
}

#[test]
fn periods_in_text_run_in_the_order_of_time() {
    for (rows, first, last) in [
        ("10月,1\n2月,5\n9月,2", "2月", "10月"),
        ("Q1 2021,1\nQ4 2020,5", "Q4 2020", "Q1 2021"),
        ("spring,1\nautumn,5", "spring", "autumn"),
    ] {
        let folder = folder(&[("t.csv", &format!("t,y\n{rows}\n"))]);
        let run = regfit(folder.path(), &["-e", "quiet load \"t.csv\"; plot [y] ~ t"]);
        let place = |period: &str| run.out.find(period).expect(&run.err);
        assert!(place(first) < place(last), "{}", run.out);
    }
}

#[test]
fn what_a_plot_cannot_use_is_refused() {
    for (plot, cause) in [
        ("qq by am", "no use for `by`"),
        ("acf by am", "no use for `by`"),
        ("hist(mpg) with level=0.9", "no use for `level`"),
        ("mpg ~ wt with bins=3", "no use for `bins`"),
        ("geometry with a=3", "no use for `a`"),
        ("penalties from m", "no use for `from`"),
        ("fit with level=0.9", "no interval"),
        ("mpg ~ wt by hp", "22 groups"),
        ("added(qsec)", "no coefficient"),
    ] {
        let error = failure(&format!("load mtcars; fit mpg ~ wt + hp as m; plot {plot}"));
        assert!(error.contains(cause), "{plot}: {error}");
    }
}

#[test]
fn pictures_of_many_rows_stay_small_and_take_their_labels() {
    let folder = folder(&[]);
    for plot in [
        "hist(y)",
        "box(y)",
        "pairs",
        "[y, x1] ~ x2",
        "acf",
        "added(x1)",
    ] {
        let script = format!(
            "simulate n=50000, beta=[1, 2]; fit y ~ .
            plot {plot} with file=\"p.svg\", xlabel=\"横轴\", ylabel=\"a<b\""
        );
        let run = regfit(folder.path(), &["-e", &script]);
        assert_eq!(run.status, 0, "{}", run.err);
        let svg = std::fs::read_to_string(folder.path().join("p.svg")).unwrap();
        assert!(svg.len() < 250_000, "{plot}: {} bytes", svg.len());
        assert!(svg.contains(">横轴<") && svg.contains(">a&lt;b<"), "{plot}");
    }
}
