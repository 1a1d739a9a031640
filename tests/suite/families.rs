//! Plain fits in each family: the score equations, R's numbers, and what mustn't change a result.

use rand::RngExt;
use serde_json::Value as Json;

use crate::support::{assert_close, failure, last, list, load, normals, number, random};

type Columns = Vec<(String, Vec<f64>)>;

/// A family's options, with its mean and its variance written out afresh.
struct Case {
    options: &'static str,
    mean: fn(f64) -> f64,
    variance: fn(f64, f64) -> f64,
}

const CASES: [Case; 6] = [
    Case {
        options: "family=binomial",
        mean: |link| 1.0 / (1.0 + (-link).exp()),
        variance: |mean, _| mean * (1.0 - mean),
    },
    Case {
        options: "family=binomial, link=probit",
        mean: |link| libm::erfc(-link / 2f64.sqrt()) / 2.0,
        variance: |mean, _| mean * (1.0 - mean),
    },
    Case {
        options: "family=binomial, link=cloglog",
        mean: |link| 1.0 - (-link.exp()).exp(),
        variance: |mean, _| mean * (1.0 - mean),
    },
    Case {
        options: "family=poisson",
        mean: f64::exp,
        variance: |mean, _| mean,
    },
    Case {
        options: "family=negbin",
        mean: f64::exp,
        variance: |mean, theta| mean + mean * mean / theta,
    },
    Case {
        options: "family=gamma",
        mean: f64::exp,
        variance: |mean, _| mean * mean,
    },
];

/// y, a, b, an offset o and a weight w.
fn sample(case: &Case, n: usize, seed: u64) -> Columns {
    let mut random = random(seed);
    let [a, b, o, noise] = [(); 4].map(|()| normals(n, &mut random));
    let o = Vec::from_iter(o.iter().map(|o| 0.3 * o));
    let y = (0..n).map(|row| {
        let mean = (case.mean)(0.2 + 0.6 * a[row] - 0.3 * b[row] + o[row]);
        match case.options {
            "family=gamma" => mean * (0.5 * noise[row]).exp(),
            "family=poisson" | "family=negbin" => (3.0 * mean * noise[row].exp()).floor(),
            _ => f64::from(random.random::<f64>() < mean),
        }
    });
    let y = y.collect();
    let w = (0..n).map(|row| 0.5 + (row % 4) as f64).collect();
    ["y", "a", "b", "o", "w"]
        .map(String::from)
        .into_iter()
        .zip([y, a, b, o, w])
        .collect()
}

fn assert_scores_vanish(case: &Case, columns: &Columns) {
    let script = format!(
        "{}\nfit y ~ a + b + offset(o) with weights=w, {}",
        load(columns),
        case.options
    );
    let fit = last(&script);
    let [y, a, b, o, w] = [0, 1, 2, 3, 4].map(|at| &columns[at].1);
    let [level, of_a, of_b] = ["(Intercept)", "a", "b"].map(|name| number(&fit["coef"][name]));
    let theta = fit["theta"].as_f64().unwrap_or(f64::NAN);
    for column in [&vec![1.0; y.len()], a, b] {
        let score = |row: usize| {
            let link = level + of_a * a[row] + of_b * b[row] + o[row];
            let mean = (case.mean)(link);
            let slope = ((case.mean)(link + 1e-5) - (case.mean)(link - 1e-5)) / 2e-5;
            w[row] * column[row] * (y[row] - mean) * slope / (case.variance)(mean, theta)
        };
        let total: f64 = (0..y.len()).map(score).sum();
        assert!(
            total.abs() < 1e-8 * y.len() as f64,
            "{}: {total}",
            case.options
        );
    }
}

#[test]
fn every_fit_solves_its_score_equations() {
    for case in &CASES {
        (0..4).for_each(|seed| assert_scores_vanish(case, &sample(case, 80, seed)));
    }
}

#[test]
fn a_long_table_that_starts_from_a_sample_solves_them_too() {
    assert_scores_vanish(&CASES[0], &sample(&CASES[0], 33_000, 1));
}

fn assert_same(ours: &Json, theirs: &Json, fields: &[&str]) {
    for field in fields {
        for (name, value) in theirs[field].as_object().unwrap() {
            assert_close(&ours[field][name], number(value), 1e-8);
        }
    }
}

#[test]
fn trials_give_what_single_rows_do() {
    for seed in 0..4 {
        let mut random = random(seed);
        let x = normals(15, &mut random);
        let trials = Vec::from_iter((0..15).map(|_| random.random_range(1..9)));
        let events = Vec::from_iter(trials.iter().map(|&count| random.random_range(0..=count)));
        let as_numbers = |counts: &[i32]| counts.iter().copied().map(f64::from).collect();
        let grouped = load(&[
            ("y".into(), as_numbers(&events)),
            ("n".into(), as_numbers(&trials)),
            ("x".into(), x.clone()),
        ]);
        let rows = (0..15).flat_map(|row| (0..trials[row]).map(move |trial| (row, trial)));
        let (y, x) = rows
            .map(|(row, trial)| (f64::from(trial < events[row]), x[row]))
            .unzip();
        let single = load(&[("y".into(), y), ("x".into(), x)]);
        for link in ["logit", "probit", "cloglog"] {
            let fit = format!("fit y ~ . with family=binomial, link={link}");
            let ours = last(&format!("{grouped}\n{fit}, trials=n"));
            let theirs = last(&format!("{single}\n{fit}"));
            assert_same(&ours, &theirs, &["coef", "se"]);
            assert_close(&ours["chisq"], number(&theirs["chisq"]), 1e-7);
        }
    }
}

#[test]
fn units_and_origins_change_no_test() {
    for case in &CASES {
        let table = load(&sample(case, 60, 7));
        let fit = format!("fit y ~ a + b with {}", case.options);
        let plain = last(&format!("{table}\n{fit}"));
        let moved = last(&format!(
            "{table}\nderive a = 1e40 * a, b = 1e-30 * (b + 1e4)\n{fit}"
        ));
        for name in ["a", "b"] {
            assert_close(&moved["z"][name], number(&plain["z"][name]), 1e-8);
        }
    }
}

#[test]
fn huge_counts_scale_the_intercept_alone() {
    let fit = "fit breaks ~ wool + tension with family=poisson";
    let plain = last(&format!("load warpbreaks; {fit}"));
    let huge = last(&format!(
        "load warpbreaks; derive breaks = breaks * 1e12; {fit}"
    ));
    assert_close(
        &huge["coef"]["wool[B]"],
        number(&plain["coef"]["wool[B]"]),
        1e-10,
    );
    assert_close(&huge["deviance"], 1e12 * number(&plain["deviance"]), 1e-10);
}

#[test]
fn a_least_squares_offset_is_taken_from_the_response() {
    let with = last("load cement; fit y ~ x1 + offset(x2 / 2)");
    let without = last("load cement; fit I(y - x2 / 2) ~ x1");
    assert_same(&with, &without, &["coef", "se"]);
    let at = |formula: &str, values: &str| {
        let found = last(&format!("load cement; fit {formula}; predict {values}"));
        number(&list(&found["rows"])[0]["ci_low"])
    };
    let gap = at("y ~ x1 + offset(x2 / 2)", "x1=5, x2=40") - at("I(y - x2 / 2) ~ x1", "x1=5");
    assert!((gap - 20.0).abs() < 1e-9);
}

#[test]
fn likelihoods_are_those_of_r() {
    let cases = [
        (
            "load birthwt; fit low ~ lwt + race with family=binomial",
            231.2590905108,
        ),
        (
            "load warpbreaks; fit breaks ~ wool + tension with family=poisson",
            493.0559664180,
        ),
        (
            "load warpbreaks; fit breaks ~ wool + tension with family=negbin",
            408.7638077780,
        ),
        (
            "load mtcars; fit mpg ~ wt with family=gamma, weights=cyl",
            921.3124929719,
        ),
        (
            "load mtcars; fit carb ~ wt with family=binomial, trials=cyl + 1, weights=gear",
            406.6879798529,
        ),
    ];
    for (script, aic) in cases {
        assert_close(&last(script)["aic"], aic, 1e-9);
    }
}

#[test]
fn every_model_is_validated_against_the_same_baseline() {
    let found = last(
        "load mtcars; fit carb ~ wt + offset(log(hp)) with family=poisson as a
         fit carb ~ wt with family=poisson as b; validate a, b",
    );
    let [a, b] = [0, 1].map(|at| &found["models"][at]["baseline_deviance"]);
    assert_close(a, number(b), 1e-12);
}

#[test]
fn equal_counts_over_different_exposures_have_a_rate() {
    let fit =
        last("load cement; derive one = 1; fit one ~ 1 + offset(log(x2)) with family=poisson");
    assert_close(&fit["exp_coef"]["(Intercept)"], 13.0 / 626.0, 1e-10);
}

#[test]
fn what_a_family_cannot_take_is_refused() {
    let cases = [
        ("fit mpg ~ wt with family=binomial", "`mpg` is 21"),
        ("fit mpg ~ wt with family=poisson", "whole count"),
        ("fit am ~ wt with family=gamma", "above zero"),
        (
            "fit carb ~ wt with family=binomial, trials=gear",
            "4 of 3 trials",
        ),
        (
            "fit carb ~ wt with family=poisson, trials=gear",
            "family=binomial",
        ),
        (
            "fit mpg ~ wt with family=poisson, se=HC0; select subsets by AIC",
            "likelihood",
        ),
        (
            "fit carb ~ wt with family=poisson, link=probit",
            "doesn't go with",
        ),
        ("fit mpg ~ wt with dispersion=estimate", "family=poisson"),
        ("fit gear ~ wt with family=negbin", "family=poisson"),
        (
            "fit carb ~ wt:offset(hp) with family=poisson",
            "only be added",
        ),
        (
            "fit carb ~ wt + offset(log(hp)) with family=poisson; predict wt=3",
            "offset",
        ),
        (
            "fit am ~ wt with family=binomial; select subsets by Cp",
            "AIC",
        ),
        ("fit carb ~ wt with family=poisson; boxcox", "least squares"),
    ];
    for (script, wanted) in cases {
        let error = failure(&format!("load mtcars; {script}"));
        assert!(error.contains(wanted), "{script}: {error}");
    }
}
