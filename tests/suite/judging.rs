//! Resampling and averaging, on cases whose truth is known.

use crate::support::*;

#[test]
fn one_thread_and_three_give_the_same_bytes() {
    let script = "simulate n=6000, beta=[1, 0.5, 0.1], p=34, cov=ar1(0.5); quiet fit y ~ . with se=HC3; diagnose; select subsets; select enet;
        simulate n=40, beta=[2, 1], p=600; fit y ~ .; select mcp as m; select forward by EBIC as f; validate m, f with k=4;
        simulate n=80, beta=[2, 1, 0, 0.3], p=7; fit y ~ .; select lasso as a; average by PRESS as b; select stepwise by CV as c;
        bootstrap a, b, c with reps=20; bootstrap c with reps=20, scheme=residual; study a, c with reps=20; deviation a, c";
    let run = |threads, seed| {
        regfit(
            root(),
            &["--json", "--threads", threads, "--seed", seed, "-e", script],
        )
    };
    let one = run("1", "5");
    assert_eq!(one.status, 0, "{}", one.err);
    assert!(one.out == run("3", "5").out);
    assert!(one.out != run("3", "6").out);
}

#[test]
fn on_pure_noise_stepwise_looks_good_and_validates_badly() {
    let script = "simulate n=60, beta=[0], p=50; fit y ~ .; select stepwise(in=0.15, out=0.2);";
    assert!(number(&last(script)["r2"]) > 0.3);
    let found = &last(&format!("{script} validate"))["models"][0];
    assert!(number(&found["mse"]) > number(&found["baseline_mse"]));
}

#[test]
fn leaving_one_out_gives_press() {
    let fit = "load swiss; fit Fertility ~ . with weights=Education;";
    let total = number(&last("load swiss; print sum(Education)")["values"][0]);
    assert_close(
        &last(&format!("{fit} validate with k=47"))["models"][0]["mse"],
        number(&last(fit)["press"]) / total,
        1e-9,
    );
}

#[test]
fn confidence_bounds_cover_the_true_model() {
    let covers = |seed: &usize| {
        let script = format!(
            "set seed={seed}; simulate n=120, beta=[1, 0.8, 0.6], p=8; fit y ~ .; select stepwise by BIC; bootstrap with reps=100, level=0.8"
        );
        let found = &last(&script)["models"][0];
        let lower = strings(&found["lower"]);
        let upper = strings(&found["upper"]);
        let truth = ["x1", "x2", "x3"];
        assert!(upper.len() - lower.len() < 6, "the bounds say nothing");
        lower.iter().all(|term| truth.contains(term))
            && truth.iter().all(|term| upper.contains(term))
    };
    assert!((0..60).filter(covers).count() >= 44);
}

#[test]
fn deviation_matches_weights_worked_from_the_definition() {
    // With two predictors the paths hold three models: none, the stronger one, and both.
    let table = sample(25, 2, 0.2, 11);
    let weight = |s: usize| {
        let sse = plain_fit(
            &table[1..=s].iter().map(|(_, x)| x).collect::<Vec<_>>(),
            &table[0].1,
        )
        .0;
        let size = s as f64;
        let prior = if s == 0 {
            0.0
        } else {
            size * (std::f64::consts::E * 2.0 / size).ln()
        };
        (-(25.0 * (sse / 25.0).ln() + size * 25f64.ln()) / 2.0 - prior - 2.0 * (size + 2.0).ln())
            .exp()
    };
    let found = last(&(load(&table) + "fit y ~ .; select forward with size=1; deviation"));
    let total = weight(0) + weight(1) + weight(2);
    assert_close(&found["models"][0]["vsd_plus"], weight(2) / total, 1e-8);
    assert_close(&found["models"][0]["vsd_minus"], weight(0) / total, 1e-8);
}

#[test]
fn a_study_finds_the_known_bias_and_variance() {
    let found = last(
        "simulate n=50, beta=[2, 1], cov=equal(0.5), sigma=2; fit y ~ x1 as small; study small with reps=3000",
    );
    // Leaving out x2 adds ρβ₂; the oracle's variance is σ²/((n − p − 2)(1 − ρ²)).
    assert_close(&found["models"][0]["bias"]["x1"], 0.5, 0.05);
    assert_close(
        &found["oracle"]["variance"]["x1"],
        4.0 / (46.0 * 0.75),
        0.08,
    );
    assert_eq!(
        (
            number(&found["models"][0]["precision"]),
            number(&found["models"][0]["recall"])
        ),
        (1.0, 0.5)
    );
}

#[test]
fn mallows_weights_beat_every_mixture_on_a_grid() {
    let fits = "load mtcars; fit mpg ~ wt + qsec as a; fit mpg ~ hp + drat as b; fit mpg ~ wt + hp + am as c; fit mpg ~ wt + qsec + hp + drat + am as all;";
    let objective = |w: [f64; 3]| {
        format!(
            "sum(({} * a$residuals + {} * b$residuals + {} * c$residuals)^2) + 2 * all$sigma^2 * {}",
            w[0],
            w[1],
            w[2],
            3.0 + w[2]
        )
    };
    let weights = last(&format!("{fits} average a, b, c by Cp"));
    let best = [0, 1, 2].map(|at| number(&weights["weights"][at]["weight"]));
    let grid = (0..=20).flat_map(|a| {
        (0..=20 - a).map(move |b| [a, b, 20 - a - b].map(|part| f64::from(part) / 20.0))
    });
    let values = last(&format!(
        "{fits} print {}",
        std::iter::once(best)
            .chain(grid)
            .map(objective)
            .collect::<Vec<_>>()
            .join(", ")
    ));
    assert!((best.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    assert!(
        list(&values["values"])
            .iter()
            .all(|value| number(value) >= number(&values["values"][0]) - 1e-9)
    );
}

#[test]
fn replicates_that_cannot_be_fitted_are_counted() {
    // The fold of five leaves too few rows for a full fit, and the others leave enough.
    let found = last(
        "load cement; filter row() <= 10; derive k = max(row(), 5); fit y ~ . - k; select backward; validate with folds=k",
    );
    assert_eq!(found["models"][0]["failed"], 1);
    assert!(
        failure("load mtcars; filter row() < 15; fit mpg ~ .; select backward; bootstrap with scheme=subsample")
            .contains("no replicate")
    );
}
