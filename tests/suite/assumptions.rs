//! The tests of `diagnose` and `test`, and partial correlation, against R's lmtest, tseries,
//! sandwich and MASS; and the statements that follow a verdict.

use serde_json::Value as Json;

use crate::support::*;

fn on_mtcars(script: &str) -> Json {
    last(&format!("load mtcars; {script}"))
}

#[test]
fn the_tests_of_diagnose_agree_with_r() {
    let found = on_mtcars("fit mpg ~ wt + hp + factor(cyl); diagnose with lags=3");
    assert_close(&found["white"]["statistic"], 10.645509579, 1e-9);
    assert_eq!(number(&found["white"]["df"]), 11.0);
    assert_close(&found["breusch_godfrey"]["statistic"], 0.667342830099, 1e-9);
    assert_close(&found["jarque_bera"]["statistic"], 1.86355585503, 1e-9);

    let weighted = on_mtcars("fit mpg ~ wt + hp with weights=carb; diagnose with lags=2");
    assert_close(&weighted["white"]["statistic"], 7.43305359732, 1e-9);
    assert_close(
        &weighted["breusch_godfrey"]["statistic"],
        5.18138943531,
        1e-9,
    );
    assert_close(&weighted["jarque_bera"]["statistic"], 2.86598816896, 1e-9);
    let weakest = &weighted["variance_proportions"][2];
    assert_close(&weakest["condition_index"], 9.399917942816, 1e-9);
    assert_close(&weakest["proportions"]["wt"], 0.963058245308, 1e-9);
}

#[test]
fn white_takes_the_fitted_values_where_products_use_up_the_rows() {
    let found =
        on_mtcars("fit mpg ~ cyl + disp + hp + drat + wt + qsec + vs + am + gear + carb; diagnose");
    assert_eq!(found["white"]["form"], "fitted");
    assert_close(&found["white"]["statistic"], 6.03339966787, 1e-9);
}

#[test]
fn variance_proportions_keep_their_digits_on_longley() {
    let found = &last("load longley; fit Employed ~ .; diagnose")["variance_proportions"];
    assert_close(&found[6]["condition_index"], 43275.0435872, 1e-9);
    assert_close(&found[4]["condition_index"], 230.423946002, 1e-9);
    assert_close(
        &found[5]["proportions"]["GNP.deflator"],
        0.504556019425,
        1e-8,
    );
    assert_close(
        &found[4]["proportions"]["Armed.Forces"],
        0.115402412264,
        1e-8,
    );
}

#[test]
fn clustered_rows_are_not_tested_as_one_series() {
    let found = on_mtcars("fit mpg ~ wt with cluster=carb; diagnose");
    assert!(found["durbin_watson_p"].is_null() && found["breusch_godfrey"]["p"].is_null());
}

#[test]
fn chow_agrees_with_r() {
    let aliased = on_mtcars("fit mpg ~ wt + factor(cyl) with weights=carb; test chow(hp > 120)");
    assert_close(
        &aliased["f"],
        50.2725307496 / 2.0 / (277.727388312 / 26.0),
        1e-9,
    );
    let two_rows = on_mtcars("fit mpg ~ wt + hp; derive late = row() > 30; test chow(late)");
    assert_close(
        &two_rows["f"],
        11.1824186267 / 2.0 / (183.865336115 / 27.0),
        1e-9,
    );
    for (fit, field, expected) in [
        ("mpg ~ wt with se=HC3", "f", 7.91375696899),
        ("mpg ~ wt with family=gamma", "f", 2.46372154955),
        ("hp ~ wt with family=negbin", "chisq", 11.4118829919),
    ] {
        let found = on_mtcars(&format!("fit {fit}; test chow(am == 1)"));
        assert_close(&found[field], expected, 1e-5);
    }
    let logit = last("load birthwt; fit low ~ lwt with family=binomial; test chow(age > 25)");
    assert_close(&logit["chisq"], 0.855664815532, 1e-7);
}

#[test]
fn goldfeld_quandt_agrees_with_r() {
    let weighted = on_mtcars("fit mpg ~ wt with weights=carb; test goldfeld_quandt(wt)");
    assert_close(&weighted["f"], 1.36011166699, 1e-9);
    let tied = on_mtcars("fit mpg ~ wt + hp; test goldfeld_quandt(cyl, drop=0.25)");
    assert_close(&tied["f"], 0.557573357087, 1e-9);
}

#[test]
fn partial_correlations_have_the_t_of_the_regression() {
    let pair = on_mtcars("correlate mpg, wt with given=[hp, factor(cyl), 2 * hp]");
    assert_close(&pair["t"], -4.421066726204301, 1e-10);
    assert_close(&pair["p"], 0.000144175576106, 1e-8);
    let ranked = on_mtcars("let fixed = [\"hp\"]; correlate with given=fixed, method=spearman");
    assert_close(&ranked["t"]["mpg"]["wt"], -5.05517254521, 1e-9);
    assert!(ranked["r"].get("hp").is_none());
}

#[test]
fn what_cannot_be_tested_is_refused() {
    for (script, cause) in [
        (
            "fit carb ~ wt with family=poisson; diagnose with lags=1",
            "least squares",
        ),
        ("fit mpg ~ wt; diagnose with lags=30", "degrees of freedom"),
        (
            "fit mpg ~ wt with cluster=carb; diagnose with lags=1",
            "one series",
        ),
        ("fit mpg ~ wt; test chow(wt > 0)", "same in every row"),
        ("fit mpg ~ wt; test chow(lag(wt) > 3)", "missing in 1"),
        ("fit mpg ~ wt; test chow(am == 1), wt", "alone"),
        ("fit mpg ~ wt * am; test chow(am == 1)", "already"),
        (
            "fit mpg ~ wt with se=HC3; test chow(row() > 31)",
            "no robust test",
        ),
        (
            "fit mpg ~ wt with absorb=cyl; test chow(am == 1)",
            "absorbed",
        ),
        (
            "fit mpg ~ wt; test goldfeld_quandt(wt, drop=0.9)",
            "more rows",
        ),
        (
            "fit carb ~ wt with family=poisson; test goldfeld_quandt(wt)",
            "least squares",
        ),
        ("correlate mpg, wt with given=[3 * wt]", "determine `wt`"),
        (
            "correlate mpg, wt with given=factor(row())",
            "complete rows",
        ),
    ] {
        let said = failure(&format!("load mtcars; {script}"));
        assert!(said.contains(cause), "{script}: {said}");
    }
}

#[test]
fn a_remedy_keeps_the_options_and_is_not_given_twice() {
    let table = "simulate n=200, beta=[1]; derive w = 1 + row() % 2, y = y * exp(x1)";
    let robust = "fit y ~ x1 with weights=w, se=HC3";
    let said = printed(&format!("{table}; fit y ~ x1 with weights=w; diagnose"));
    assert!(said.contains(robust), "{said}");
    let said = printed(&format!("{table}; {robust}; diagnose"));
    assert!(
        said.contains("allow for") && !said.contains("Unequal variance"),
        "{said}"
    );
}

#[test]
fn the_filter_drops_the_rows_that_are_named() {
    let table = "load mtcars; filter row() > 3";
    let said = printed(&format!("{table}; fit hp ~ wt + qsec; diagnose"));
    assert!(said.contains("row 31 (Maserati Bora)."), "{said}");
    let filter = said.lines().find(|line| line.contains("filter row()"));
    let left = last(&format!("{table}; {}; correlate hp, wt", filter.unwrap()));
    assert!(number(&left["n"]) < 29.0);
    last(&format!(
        "{table}; {}; assert max(hp) < 335; describe",
        filter.unwrap()
    ));
}

#[test]
fn a_robust_chow_test_needs_enough_in_each_part() {
    for script in [
        "load grunfeld; fit invest ~ value with cluster=firm; test chow(firm == \"IBM\")",
        "load longley; fit Employed ~ GNP with se=HAC; test chow(row() > 14)",
    ] {
        assert!(failure(script).contains("no robust test"), "{script}");
    }
}

#[test]
fn a_period_with_its_own_dummy_has_no_newey_west_error() {
    let fit =
        last("load longley; derive pulse = row() == 5; fit Employed ~ GNP + pulse with se=HAC");
    assert!(fit["se"]["pulse[TRUE]"].is_null());
    assert!(fit["se"]["GNP"].is_number());
}

#[test]
fn a_suggested_fit_quotes_a_column_inside_a_call() {
    let script =
        "load mtcars; rename `horse power` = hp; fit log(`horse power`) ~ sqrt(disp); diagnose";
    let shown = crate::support::regfit(crate::support::root(), &["-e", script]).out;
    assert!(
        shown.contains("fit log(`horse power`) ~ sqrt(disp)"),
        "{shown}"
    );
}
