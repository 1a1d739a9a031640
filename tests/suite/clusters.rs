//! Clustered and Newey–West errors, and folds and resamples of clusters and periods. Expected
//! values are those of R's fixest and sandwich.

use serde_json::Value as Json;

use crate::support::*;

const PANEL: &str = "load grunfeld; derive big = invest / capital > 0.4";
const SERIES: &str = "load grunfeld; filter firm == \"IBM\"";

fn on_panel(script: &str) -> Json {
    last(&format!("{PANEL}; {script}"))
}

/// Clusters of `size` rows, in which both x and the error are correlated. The slope is 0.
fn clustered_sample(clusters: usize, size: usize, seed: u64) -> String {
    let mut random = random(seed);
    let mut correlated = || {
        let shared = normals(clusters, &mut random);
        let rows = normals(clusters * size, &mut random)
            .into_iter()
            .enumerate();
        Vec::from_iter(rows.map(|(row, value)| shared[row / size] + value / 2.0))
    };
    let groups = Vec::from_iter((0..clusters * size).map(|row| (row / size) as f64));
    let columns = [("y", correlated()), ("x", correlated()), ("g", groups)];
    load(&columns.map(|(name, values)| (name.to_string(), values)))
}

#[test]
fn clustered_errors_agree_with_fixest() {
    let linear = "invest ~ value + capital";
    for (fit, intercept, slope) in [
        (
            format!("{linear} with cluster=firm, weights=capital"),
            47.2410345615273,
            0.0191541933337,
        ),
        (
            format!("{linear} with cluster=[firm, year]"),
            17.2342441985529,
            0.01662864461,
        ),
        // Its covariance has negative eigenvalues.
        (
            format!("{linear} + factor(year) with cluster=[firm, year]"),
            13.1225425042907,
            0.0273147359768,
        ),
    ] {
        let model = on_panel(&format!("fit {fit}"));
        assert_close(&model["se"]["(Intercept)"], intercept, 1e-8);
        assert_close(&model["se"]["value"], slope, 1e-8);
    }
    for (response, options, slope) in [
        ("big", "family=binomial, cluster=firm", 0.5047627745),
        ("big", "link=probit, cluster=firm", 0.284850526734),
        (
            "invest",
            "family=poisson, cluster=[firm, year]",
            0.0797502292567,
        ),
        ("invest", "family=gamma, cluster=firm", 0.123182612194),
    ] {
        let model = on_panel(&format!("fit {response} ~ log(value) with {options}"));
        assert_close(&model["se"]["log(value)"], slope, 1e-5);
    }
}

#[test]
fn newey_west_errors_agree_with_sandwich_in_any_row_order() {
    let fit = "fit invest ~ value + capital with weights=value, se=HAC, lags=3";
    for script in [
        format!("{SERIES}; {fit}"),
        format!("{SERIES}; sort year % 3; {fit}, time=year"),
    ] {
        assert_close(&last(&script)["se"]["value"], 0.0359432605486, 1e-9);
    }
    let rate = last(&format!(
        "{SERIES}; fit invest ~ log(value) with family=poisson, se=HAC"
    ));
    assert_close(&rate["se"]["log(value)"], 0.0544391303546, 1e-6);
}

#[test]
fn every_test_of_a_term_is_the_coefficients() {
    for (response, family) in [("invest", "gaussian"), ("big", "binomial")] {
        let fit =
            format!("fit {response} ~ value + capital with family={family}, cluster=firm as b");
        let model = on_panel(&fit);
        let t = number(&model["t"]["capital"]).abs();
        let p = number(&model["p"]["capital"]);
        assert_close(
            &last(&format!("print 2 * pt(-{t}, 10)"))["values"][0],
            p,
            1e-8,
        );
        let after = |script: &str| on_panel(&format!("{fit}; {script}"));
        assert_close(&after("anova")["terms"][1]["p"], p, 1e-8);
        assert_close(&after("test capital = 0")["p"], p, 1e-8);
        let nested = format!("fit {response} ~ value with family={family} as a; anova a, b");
        assert_close(&after(&nested)["p"], p, 1e-6);
        for (method, step) in [("forward(in=1)", 1), ("backward(out=1e-300)", 0)] {
            let step = &after(&format!("select {method}"))["steps"][step];
            assert_close(
                &step["p"],
                number(&model["p"][step["term"].as_str().unwrap()]),
                1e-6,
            );
        }
    }
}

#[test]
fn a_clustered_test_has_about_its_size() {
    let draws = 300;
    let mut rejections = [0, 0];
    for seed in 0..draws {
        let start = clustered_sample(30, 4, seed);
        for (count, options) in rejections.iter_mut().zip(["cluster=g", "se=HC1"]) {
            let p = last(&format!(
                "{start}fit y ~ x with {options} as m; print m$f_p"
            ));
            *count += u64::from(number(&p["values"][0]) < 0.05);
        }
    }
    let [clustered, independent] = rejections.map(|count| count as f64 / draws as f64);
    assert!((0.02..0.11).contains(&clustered), "{clustered}");
    assert!(independent > 0.18, "{independent}");
}

#[test]
fn folds_are_whole_clusters_or_runs_of_periods() {
    let error = |script: String| number(&last(&script)["models"][0]["mse"]);
    let fit = "fit invest ~ value";
    let by_firm = error(format!("{PANEL}; {fit}; validate with folds=firm"));
    let clustered = error(format!(
        "{PANEL}; {fit} with cluster=firm; validate with k=11"
    ));
    assert_close(&clustered.into(), by_firm, 1e-10);
    let by_run = error(format!(
        "{SERIES}; {fit}; validate with folds=floor(year / 5)"
    ));
    let serial =
        format!("{SERIES}; sort year % 3; {fit} with se=HAC, time=year; validate with k=4");
    assert_close(&error(serial).into(), by_run, 1e-10);
}

#[test]
fn resamples_of_clusters_vary_as_clustered_errors_say() {
    let fit = clustered_sample(40, 10, 1) + "fit y ~ x with cluster=g";
    let se = number(&last(&fit)["se"]["x"]);
    for scheme in ["pairs", "residual", "subsample"] {
        let found = &last(&format!("{fit}; bootstrap with reps=300, scheme={scheme}"))["models"][0];
        let width = number(&found["conf_high"]["x"]) - number(&found["conf_low"]["x"]);
        assert_close(&width.into(), 2.0 * 1.96 * se, 0.25);
    }
}

#[test]
fn a_saved_model_keeps_its_clusters() {
    let folder = folder(&[]);
    let fit = "fit invest ~ value with cluster=[firm, year]; save with file=\"m.json\"";
    let printed = |script: String| regfit(folder.path(), &["-e", &script]).out;
    let original = printed(format!("{PANEL}; {fit}; estimate 2 * value"));
    let loaded = printed("load \"m.json\"; estimate 2 * value".into());
    let ending = |text: &str| Vec::from_iter(text.lines().rev().take(4).map(String::from));
    assert!(
        loaded.contains("firm (11 clusters) and year (20)"),
        "{loaded}"
    );
    assert_eq!(ending(&loaded), ending(&original));
}

#[test]
fn what_clusters_cannot_give_is_refused() {
    for (script, cause) in [
        (
            "fit invest ~ value with cluster=year > 0",
            "at least two clusters",
        ),
        (
            "fit invest ~ value with cluster=[firm, year, big]",
            "one column or two",
        ),
        (
            "fit invest ~ value with cluster=firm, se=HC3",
            "different standard errors",
        ),
        ("fit invest ~ value with lags=2", "se=HAC"),
        (
            "fit invest ~ value with cluster=firm; select subsets by PRESS",
            "one row at a time",
        ),
        (
            "fit invest ~ value + capital with cluster=big; test value = 0, capital = 0",
            "no clustered test",
        ),
        (
            "fit invest ~ value as a; fit invest ~ value with cluster=firm as b; validate a, b",
            "different folds",
        ),
        (
            "fit invest ~ value with se=HAC; validate with repeats=2",
            "runs of periods",
        ),
    ] {
        let message = failure(&format!("{PANEL}; {script}"));
        assert!(message.contains(cause), "{message}");
    }
    let means = on_panel("fit invest ~ firm with cluster=firm");
    assert!(means["se"].as_object().unwrap().values().all(Json::is_null));
}
