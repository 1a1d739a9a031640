//! `diagnose` and the plots of a model, outside least squares: against R, and against the same data
//! in another form.

use serde_json::Value as Json;

use crate::support::*;

const LOGIT: &str = "load birthwt; fit low ~ . - bwt with family=binomial as full";

fn assert_same(found: &Json, expected: &Json) {
    assert_close(found, number(expected), 1e-8);
}

#[test]
fn a_logit_agrees_with_r() {
    let found = last(&format!("{LOGIT}; diagnose"));
    for (found, expected) in [
        (&found["vif"]["race"], 1.51027519468),
        (&found["rows"][0]["leverage"], 0.103030174271),
        (&found["rows"][0]["cook"], 0.00548371545236),
        (&found["rows"][0]["studentized"], -0.872951310965),
        (&found["auc"], 0.746153846154),
        (&found["brier"], 0.179060228839),
        (&found["sensitivity"], 23.0 / 59.0),
        (&found["classes"]["true_negative"], 117.0),
        (&found["hosmer_lemeshow"]["statistic"], 3.9434154795),
        (&found["hosmer_lemeshow"]["p"], 0.862192266128),
    ] {
        assert_close(found, expected, 1e-8);
    }
    for absent in ["dispersion", "breusch_pagan", "shapiro_wilk", "reset"] {
        assert!(found.get(absent).is_none(), "{absent}");
    }
}

#[test]
fn a_weighted_gamma_agrees_with_r() {
    let found = last("load mtcars; fit mpg ~ wt + hp with family=gamma, weights=gear; diagnose");
    assert_close(&found["vif"]["wt"], 1.6556230218, 1e-7);
    assert_close(&found["dispersion"], 0.0449727468532, 1e-7);
    assert_close(&found["rows"][0]["cook"], 0.0125368732441, 1e-7);
    assert_close(&found["rows"][0]["studentized"], -0.946882679598, 1e-7);
    assert!(found["dispersion_p"].is_null());
}

#[test]
fn trials_are_judged_as_their_single_rows() {
    let column = |name: &str, values: Vec<usize>| (name.to_string(), values);
    let trials = |x: usize| 3 + x * 5 % 7;
    let events = |x: usize| (x / 4 + x % 3).min(trials(x));
    let doses = || 0..23;
    let grouped = load(&[
        column("x", doses().collect()),
        column("y", doses().map(events).collect()),
        column("m", doses().map(trials).collect()),
    ]);
    let rows = || doses().flat_map(|x| (0..trials(x)).map(move |at| (x, at < events(x))));
    let single = load(&[
        column("x", rows().map(|(x, _)| x).collect()),
        column("y", rows().map(|(_, y)| y.into()).collect()),
    ]);
    let grouped = last(&format!(
        "{grouped}\nfit y ~ x with family=binomial, trials=m; diagnose"
    ));
    let single = last(&format!(
        "{single}\nfit y ~ x with family=binomial; diagnose"
    ));
    assert_eq!(grouped["classes"], single["classes"]);
    for field in [
        "/auc",
        "/brier",
        "/hosmer_lemeshow/statistic",
        "/hosmer_lemeshow/df",
    ] {
        assert_same(
            grouped.pointer(field).unwrap(),
            single.pointer(field).unwrap(),
        );
    }
    assert!(grouped["dispersion"].is_number());
}

#[test]
fn a_probability_for_each_level_leaves_nothing_to_test() {
    let found = last("load birthwt; fit low ~ race with family=binomial; diagnose");
    assert_eq!(number(&found["hosmer_lemeshow"]["groups"]), 3.0);
    assert!(found["hosmer_lemeshow"]["p"].is_null());
}

#[test]
fn the_fits_that_overdispersion_calls_for_deal_with_it() {
    let table = "load mtcars; derive `h p` = hp";
    let fit = "fit `h p` ~ factor(cyl) with family=poisson";
    let text = printed(&format!("{table}; {fit}; diagnose"));
    let (text, _) = text.split_once("The most influential rows").unwrap();
    let fits = Vec::from_iter(text.lines().filter(|line| line.trim().starts_with("fit ")));
    assert_eq!(fits.len(), 2, "{text}");
    for fit in fits {
        let text = printed(&format!("{table}; {fit}; diagnose"));
        assert!(
            text.contains("cyl[8]") && !text.contains("overdispersed"),
            "{text}"
        );
    }
}

#[test]
fn roc_and_calibration_show_the_figures_of_diagnose() {
    let found = last(&format!(
        "{LOGIT}; fit low ~ lwt with family=binomial as small; plot roc(small, full)"
    ));
    assert_close(&found["models"][1]["auc"], 0.746153846154, 1e-9);
    let found = last(&format!("{LOGIT}; plot calibration"));
    for share in ["observed", "predicted"] {
        let events = |group: &Json| number(&group["n"]) * number(&group[share]);
        let total: f64 = list(&found["groups"]).iter().map(events).sum();
        assert!((total - 59.0).abs() < 1e-7, "{total}");
    }
    assert!(failure("load mtcars; fit mpg ~ wt; plot roc").contains("family=binomial"));
    assert!(
        failure("load birthwt as all; fit low ~ age with family=binomial; plot roc with test=all")
            .contains("test rows")
    );
}

#[test]
fn a_test_table_is_ranked_by_the_fit() {
    let rows = load(&[
        ("lwt".to_string(), vec!["90", "120", "150", "180", "NA"]),
        ("low".to_string(), vec!["1", "0", "1", "0", "1"]),
    ]);
    let found = last(&format!(
        "{} as new; load birthwt; fit low ~ lwt with family=binomial; plot roc with test=new",
        rows.trim_end_matches(['\n', ';', ' '])
    ));
    assert_eq!(number(&found["n"]), 4.0);
    assert_close(&found["auc"], 0.75, 1e-12);
}

#[test]
fn an_added_variable_has_its_coefficient_in_any_family() {
    for fit in [
        "fit vs ~ wt + drat with family=binomial, link=probit",
        "fit carb ~ wt + hp + offset(log(cyl)) with family=poisson",
        "fit mpg ~ wt + hp + offset(qsec)",
    ] {
        let script = format!("load mtcars; {fit}");
        let plot = last(&format!("{script}; plot added(wt)"));
        assert_same(&plot["slope"], &last(&script)["coef"]["wt"]);
    }
}

#[test]
fn a_caption_names_its_groups() {
    let found = last("load mtcars; plot mpg ~ wt by am");
    assert_eq!(found["title"], "mpg against wt, by am");
}
