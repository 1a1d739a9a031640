//! Least squares against R, against exact answers and against the textbook formulas.

use nalgebra::{DMatrix, DVector};
use serde_json::json;

use crate::support::*;

#[test]
fn the_sales_example_prints_the_textbook_table() {
    let printed = regfit(root(), &["examples/all_subsets.reg"]).out;
    let table = [
        ("x1", "0.971 6.134 43.114 45.785"),
        ("x2", "0.954 18.153 51.540 54.211"),
        ("x3", "0.948 22.453 53.799 56.471"),
        ("x1, x3", "0.976 4.006 40.984 44.546"),
        ("x1, x2", "0.971 6.736 43.819 47.380"),
        ("x2, x3", "0.952 19.463 53.150 56.711"),
        ("x1, x2, x3", "0.977 4.000 40.574 45.026"),
    ];
    for (terms, figures) in table {
        let line = printed
            .lines()
            .find(|line| {
                line.get(2..)
                    .is_some_and(|line| line.starts_with(&format!("{terms}  ")))
            })
            .unwrap();
        let cells: Vec<&str> = line.split_whitespace().rev().collect();
        assert_eq!([cells[4], cells[2], cells[1], cells[0]].join(" "), figures);
    }
}

/// Each expected value is from R 4.5, with car, lmtest, sandwich, MASS and glmnet.
#[test]
fn agrees_with_r() {
    let cases = [
        (
            "load mtcars; fit mpg ~ wt * factor(cyl); anova",
            "/terms/0/f",
            19.714711295,
        ),
        (
            "load mtcars; fit mpg ~ wt * factor(cyl); anova",
            "/terms/1/p",
            0.0020296237388,
        ),
        (
            "load mtcars; fit mpg ~ wt * factor(cyl); anova",
            "/terms/2/ss",
            27.169847312,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp with weights=carb, se=HC2; test `(Intercept)` = 35, wt = 100*hp",
            "/f",
            0.25490213632,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp with weights=carb; diagnose",
            "/vif/wt",
            1.3581853533,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp with weights=carb; diagnose",
            "/rows/16/studentized",
            3.2207216963,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp with weights=carb; diagnose",
            "/rows/16/cook",
            0.77325013723,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp with weights=carb; diagnose",
            "/shapiro_wilk/p",
            0.097358329806,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp; diagnose",
            "/condition_number",
            9.6751428653,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp; diagnose",
            "/breusch_pagan/p",
            0.64380381454,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp; diagnose",
            "/reset/statistic",
            7.2384039352,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp; diagnose",
            "/durbin_watson",
            1.362399273,
        ),
        (
            "load mtcars; filter row() < 9; fit mpg ~ wt; diagnose",
            "/shapiro_wilk/p",
            0.56362812773,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp; boxcox",
            "/conf_high",
            0.47184485052,
        ),
        (
            "load mtcars; correlate mpg, hp with method=spearman",
            "/p",
            5.0859694309e-12,
        ),
        (
            "load mtcars; fit mpg ~ poly(hp, 3, raw=false)",
            "/coef/poly(hp, 3)[3]",
            -2.2418934056,
        ),
        (
            "load swiss; fit Fertility ~ .; select ridge(k=0.1)",
            "/coef/Education",
            -0.68152408829,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp with weights=carb; select lasso(lambda=[1, 0.5]) by CV(folds=row() % 4)",
            "/path/1/cv",
            7.1108780143,
        ),
        (
            "load mtcars; fit mpg ~ wt + hp with weights=carb; select lasso(lambda=[1, 0.5]) by CV(folds=row() % 4)",
            "/path/1/cv_se",
            1.2790557993,
        ),
        ("print pnorm(-9)", "/values/0", 1.128588406e-19),
        ("print qnorm(1e-10)", "/values/0", -6.3613409024),
        ("print qchisq(0.05, 7)", "/values/0", 2.1673499093),
    ];
    for (script, field, expected) in cases {
        assert_close(last(script).pointer(field).unwrap(), expected, 1e-7);
    }
}

#[test]
fn an_exact_polynomial_far_from_zero_is_recovered() {
    // Its design has a condition number near 1e10, and every value is a whole number that a double
    // holds.
    let x: Vec<f64> = (100..131).map(f64::from).collect();
    let y = x
        .iter()
        .map(|x| {
            (0..=6)
                .map(|power| f64::from(power + 1) * x.powi(power))
                .sum()
        })
        .collect();
    let fit = last(&(load(&[("x".into(), x), ("y".into(), y)]) + "fit y ~ poly(x, 6)"));
    for (name, expected) in [("(Intercept)", 1.0), ("x", 2.0), ("x^3", 4.0), ("x^6", 7.0)] {
        assert_close(&fit["coef"][name], expected, 1e-6);
    }
}

#[test]
fn weighted_and_robust_fits_match_their_formulas() {
    // The large table takes the path in doubles, and the small one the precise path.
    for n in [40, 9000] {
        let mut columns = sample(n, 5, 0.6, n as u64);
        let x = design(&columns);
        let y = DVector::from_vec(columns[0].1.clone());
        let w = DVector::from_fn(n, |row, _| 0.5 + (row % 7) as f64);
        columns.push(("w".into(), w.iter().copied().collect()));
        let weighted = |by: &DVector<f64>| DMatrix::from_fn(n, 6, |row, at| x[(row, at)] * by[row]);
        let bread = (x.transpose() * weighted(&w)).try_inverse().unwrap();
        let beta = &bread * weighted(&w).transpose() * &y;
        let e = &y - &x * &beta;
        let h = DVector::from_fn(n, |row, _| w[row] * (x.row(row) * &bread).dot(&x.row(row)));
        let scores = weighted(&DVector::from_fn(n, |row, _| {
            w[row] * e[row] / (1.0 - h[row])
        }));
        let fit = last(&(load(&columns) + "fit y ~ . with weights=w, se=HC3"));
        let covariance = &bread * scores.transpose() * &scores * &bread;
        for (at, name) in [(0, "(Intercept)"), (1, "x1"), (5, "x5")] {
            assert_close(&fit["coef"][name], beta[at], 1e-8);
            assert_close(&fit["se"][name], covariance[(at, at)].sqrt(), 1e-8);
        }
        assert_close(
            &fit["press"],
            (0..n)
                .map(|row| w[row] * (e[row] / (1.0 - h[row])).powi(2))
                .sum(),
            1e-9,
        );
    }
}

#[test]
fn aliasing_ignores_units_and_blanks_the_rows_that_break_it() {
    for (n, scale) in [(30, 1e-9), (30, 1e9), (20_000, 1.0)] {
        let fit = format!(
            "simulate n={n}, beta=[1, 2, 3]; derive z = {scale} * (x1/3 - 0.7*x2); fit y ~ x1 + x2 + z + x3;"
        );
        assert_eq!(last(&fit)["aliased"], json!(["z"]));
        let rows = &last(&format!("{fit} predict x1=3, x2=0, x3=1, z=[{scale}, 0]"))["rows"];
        assert!(rows[0]["fit"].is_number() && rows[1]["fit"].is_null());
    }
}

#[test]
fn factors_are_coded_and_terms_ordered_as_in_r() {
    let columns = |formula: &str| {
        last(&format!(
            "load mtcars; derive c = factor(cyl), a = factor(am); fit mpg ~ {formula} as m; print names(m$coef)"
        ))
    };
    assert_eq!(
        strings(&columns("wt:c")["values"][0]),
        ["(Intercept)", "wt:c[4]", "wt:c[6]", "wt:c[8]"]
    );
    assert_eq!(
        strings(&columns("0 + a + c")["values"][0]),
        ["a[0]", "a[1]", "c[6]", "c[8]"]
    );
    assert_eq!(
        strings(&columns("a:wt + factor(cyl, ref=8) + wt")["values"][0]),
        ["(Intercept)", "cyl[4]", "cyl[6]", "wt", "a[1]:wt"]
    );
}

#[test]
fn the_original_scale_undoes_the_response() {
    for (response, undo) in [
        ("log(mpg + 2)", (|v: f64| v.exp() - 2.0) as fn(f64) -> f64),
        ("1/mpg", f64::recip),
        ("sqrt(mpg)", |v| v * v),
    ] {
        let row = |options: &str| {
            last(&format!(
                "load mtcars; fit {response} ~ wt; predict wt=3 {options}"
            ))["rows"][0]
                .clone()
        };
        let fitted = row("");
        let original = row("with scale=original");
        assert_close(&original["fit"], undo(number(&fitted["fit"])), 1e-12);
        assert_close(
            &original["pi_low"],
            undo(number(&fitted["pi_low"])).min(undo(number(&fitted["pi_high"]))),
            1e-12,
        );
    }
}
