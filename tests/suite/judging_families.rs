//! Cross-validation, comparison, resampling and simulation in the families beyond least squares.

use serde_json::Value as Json;

use crate::support::{assert_close, failure, last, list, number};

/// The expected figures on these rows are from R's `glm`, fold by fold.
const ROWS: &str = "simulate n=60, beta=[0]
derive i = row(); derive x = (i * 7) % 11; derive z = (i * 5) % 13
derive k = i % 3; derive t = 1 + i % 4
derive event = (i * i) % 17 + x > 12; derive c = (i * i) % 7 + floor(x / 3) * t
";

fn models(script: &str) -> Vec<Json> {
    list(&last(&format!("{ROWS}{script}"))["models"]).to_vec()
}

fn refusal(script: &str) -> String {
    failure(&format!("{ROWS}{script}"))
}

#[test]
fn validation_agrees_with_r() {
    let found = models("fit event ~ x + z with family=binomial; validate with folds=k");
    assert_close(&found[0]["deviance"], 1.474219759987, 1e-9);
    assert_close(&found[0]["auc"], 0.505002035002, 1e-9);
    assert_close(&found[0]["brier"], 0.268660361660, 1e-9);
    let found = models("fit event ~ x with family=binomial; validate with folds=k");
    assert_close(&found[0]["auc"], 0.576796351796, 1e-9);
    let found = models("fit c ~ x + offset(log(t)) with family=poisson; validate with folds=k");
    assert_close(&found[0]["deviance"], 0.936458637016, 1e-9);
    assert_close(&found[0]["mse"], 3.434284845297, 1e-9);
    let found = models("fit c ~ x + offset(t); validate with folds=k");
    assert_close(&found[0]["mse"], 4.567409337436, 1e-9);
}

#[test]
fn test_rows_agree_with_r() {
    let found = models(
        "filter k >= 0 as whole; filter k == 0 as held; filter k != 0 from whole
        fit event ~ x + z with family=binomial as m; compare m with test=held",
    );
    assert_close(&found[0]["test_deviance"], 1.338082274184, 1e-9);
    assert_close(&found[0]["test_auc"], 0.549450549451, 1e-9);
    assert_close(&found[0]["test_brier"], 0.238373322904, 1e-9);
}

#[test]
fn trials_score_as_their_single_rows_do() {
    let apparent = |rows: &str, options: &str| {
        let script = format!(
            "load \"\"\"\n{rows}\n\"\"\"\nfit s ~ x with family=binomial{options}; validate"
        );
        last(&script)["models"][0]["apparent_auc"].clone()
    };
    let grouped = apparent("x,s,n\n1,1,3\n2,1,2\n3,2,3", ", trials=n");
    let single = apparent("x,s\n1,1\n1,0\n1,0\n2,1\n2,0\n3,1\n3,1\n3,0", "");
    assert_close(&grouped, 10.5 / 16.0, 1e-12);
    assert_close(&single, 10.5 / 16.0, 1e-12);
}

#[test]
fn leaving_one_out_gives_the_intercept_an_auc_of_a_half() {
    let found = models("fit event ~ 1 with family=binomial; validate with k=60");
    assert_close(&found[0]["auc"], 0.5, 1e-12);
}

#[test]
fn two_events_are_never_held_out_together() {
    let rare = "derive rare = i == 3 or i == 9; fit rare ~ 1 with family=binomial\n";
    let found = models(&format!("{rare}validate with k=2, repeats=30"));
    assert_eq!(found[0]["failed"], 0);
    assert!(refusal(&format!("{rare}validate with folds=k")).contains("every row of a class"));
    assert!(
        refusal("fit i == 3 ~ 1 with family=binomial; validate").contains("fewer than two rows")
    );
}

#[test]
fn a_split_keeps_both_classes() {
    for seed in 1..6 {
        let fit = "fit rare ~ 1 with family=binomial";
        let script =
            format!("{ROWS}set seed={seed}; derive rare = i == 3; {fit}; split 0.9 as held; {fit}");
        assert!(number(&last(&script)["coef"]["(Intercept)"]) > -3.0);
    }
}

#[test]
fn a_fold_that_separates_is_still_predicted() {
    // Only the first row spoils the separation, and it is badly predicted by any fit.
    let found = models(
        "derive s = i > 30 or i == 1; fit s ~ i with family=binomial; validate with folds=k",
    );
    assert_eq!(found[0]["failed"], 1);
    assert!(number(&found[0]["deviance"]) > 2.0 * 2f64.ln() / 3.0);
}

#[test]
fn the_greatest_auc_wins() {
    let chosen = last(
        "simulate n=120, beta=[2, 1], p=3, family=binomial; fit y ~ . with family=binomial
        select forward by CV(k=3, metric=auc)",
    );
    assert!(list(&chosen["terms"]).contains(&"x1".into()));
    assert!(number(&chosen["steps"][0]["cv"]) > 0.7);
    assert!(refusal("fit c ~ x; select lasso by CV(metric=auc)").contains("binary response"));
}

#[test]
fn only_like_likelihoods_are_compared() {
    let fits =
        "fit c ~ x with family=poisson as a; fit c ~ 1 with family=negbin as b; fit c ~ x as d\n";
    let counts = models(&format!("{fits}compare a, b"));
    assert_eq!(counts[1]["comparable"], true);
    assert_eq!(counts[1]["comparable_deviance"], false);
    assert!(models(&format!("{fits}compare a, d"))[1]["aic"].is_null());
    assert_eq!(
        last(&format!("{ROWS}{fits}validate a, b with k=2"))["metric"],
        "mse"
    );
}

#[test]
fn a_fit_recovers_what_was_simulated() {
    for family in [
        "binomial",
        "binomial, link=probit",
        "poisson",
        "negbin",
        "gamma",
    ] {
        let fit = last(&format!(
            "simulate n=2000, beta=[0.7], intercept=-0.5, family={family}; fit y ~ . with family={family}"
        ));
        for (name, truth) in [("(Intercept)", -0.5), ("x1", 0.7)] {
            let gap = number(&fit["coef"][name]) - truth;
            assert!(
                gap.abs() < 4.0 * number(&fit["se"][name]),
                "{family}: {name}"
            );
        }
    }
    assert!(failure("simulate beta=[1], sigma=2, family=poisson").contains("no meaning"));
    assert!(failure("simulate beta=[100], family=poisson").contains("smaller coefficients"));
}

#[test]
fn a_coin_has_the_deviance_of_its_entropy() {
    let study = last(
        "simulate n=400, beta=[0], family=binomial; fit y ~ 1 with family=binomial; study with reps=20",
    );
    // Estimating the intercept adds about 1/n.
    assert_close(
        &study["oracle"]["deviance"],
        2.0 * 2f64.ln() + 1.0 / 400.0,
        3e-3,
    );
    assert_eq!(study["models"][0]["deviance"], study["oracle"]["deviance"]);
}

#[test]
fn residuals_of_counts_are_not_resampled() {
    let script = "fit c ~ x with family=poisson; bootstrap with scheme=residual";
    assert!(refusal(script).contains("scheme=pairs"));
}
