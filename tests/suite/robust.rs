//! Robust errors govern every test, and diagnostics and resampling say what is so. Expected values
//! are R's.

use serde_json::Value as Json;

use crate::support::*;

fn on_mtcars(script: &str) -> Json {
    last(&format!("load mtcars; {script}"))
}

fn printed(script: &str) -> String {
    regfit(root(), &["-e", script])
        .out
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn anova_gives_wald_tests() {
    // car::Anova(white.adjust = "hc3"), lmtest::waldtest and car::linearHypothesis
    let anova = on_mtcars("fit mpg ~ wt * factor(cyl) + qsec with se=HC3; anova");
    for (term, expected) in list(&anova["terms"])
        .iter()
        .zip([11.32597, 2.91878, 5.89472, 2.21658])
    {
        assert_close(&term["f"], expected, 3e-6);
    }
    assert_close(&anova["f"], 26.97737369705859, 1e-9);
    let nested = on_mtcars(
        "fit mpg ~ I(wt + qsec) as a; fit mpg ~ wt + qsec + hp with se=HC1 as b; anova a, b",
    );
    assert_close(&nested["f"], 54.96535188240532, 1e-9);
}

#[test]
fn each_robust_step_is_the_best_of_all_refits() {
    let start = load(&sample(60, 7, 0.5, 3)) + "derive y = y * exp(x2 / 3), w = 1 + row() % 3\n";
    for errors in ["HC0", "HC1", "HC2", "HC3"] {
        let options = format!("with se={errors}, weights=w");
        for method in ["forward(in=1)", "backward(out=1e-300)"] {
            let adds = method.starts_with("forward");
            let search = last(&format!("{start}fit y ~ . + x2 {options}; select {method}"));
            let mut free: Vec<String> = (1..=7).map(|at| format!("x{at}")).collect();
            let mut added = vec!["1".to_string()];
            for step in list(&search["steps"]) {
                let square = |term: &String| {
                    let terms = if adds {
                        format!("{} + {term}", added.join(" + "))
                    } else {
                        free.join(" + ")
                    };
                    number(&last(&format!("{start}fit y ~ {terms} {options}"))["t"][term]).powi(2)
                };
                let best = free
                    .iter()
                    .map(square)
                    .reduce(if adds { f64::max } else { f64::min })
                    .unwrap();
                assert_close(&step["f"], best, 1e-8);
                added.push(step["term"].as_str().unwrap().to_string());
                free.retain(|term| step["term"] != term.as_str());
            }
            assert!(free.is_empty());
        }
    }
}

#[test]
fn what_rests_on_one_row_has_no_robust_error() {
    for errors in ["HC0", "HC1", "HC3"] {
        let fit = format!("fit mpg ~ wt + factor(carb) with se={errors}");
        let se = &on_mtcars(&fit)["se"];
        assert!(se["carb[6]"].is_null() && se["carb[8]"].is_null() && se["carb[4]"].is_number());
        assert!(on_mtcars(&format!("{fit}; anova"))["terms"][1]["p"].is_null());
        assert_eq!(
            strings(&on_mtcars(&format!("{fit}; select forward(in=1)"))["terms"]),
            ["wt"]
        );
        assert!(failure(&format!("load mtcars; {fit}; test carb")).contains("leverage 1"));
        let rows = &on_mtcars(&format!("{fit}; predict wt=3, carb=[4, 8]"))["rows"];
        assert!(
            rows[0]["ci_low"].is_number()
                && rows[0]["pi_low"].is_null()
                && rows[1]["ci_low"].is_null()
        );
    }
    // sandwich::vcovHC without those two rows
    assert_close(
        &on_mtcars("fit mpg ~ wt + factor(carb) with se=HC3")["se"]["wt"],
        0.7762870399129165,
        1e-10,
    );
}

#[test]
fn durbin_watson_follows_its_exact_p() {
    // lmtest::dwtest(exact = TRUE)
    assert_close(
        &on_mtcars("fit mpg ~ wt; diagnose")["durbin_watson_p"],
        0.02040029071754653,
        1e-8,
    );
    assert_close(
        &on_mtcars("fit mpg ~ 0 + wt + hp; diagnose")["durbin_watson_p"],
        2.921588555151668e-5,
        1e-7,
    );
    assert!(printed("load mtcars; fit mpg ~ wt; diagnose").contains("neighbouring rows err alike"));
}

#[test]
fn verdicts_name_their_rows_and_spare_a_square() {
    let outliers = "simulate n=60, beta=[1]; derive x1 = ifelse(row() < 3, 4, x1), y = ifelse(row() < 3, 40 * (-1)^row(), y)";
    let said = printed(&format!("{outliers}; fit y ~ x1; diagnose"));
    let verdicts = said
        .split_once("Outliers,")
        .unwrap()
        .1
        .split_once("Cook's")
        .unwrap();
    assert!(
        [verdicts.0, verdicts.1]
            .iter()
            .all(|verdict| verdict.contains("row 1") && verdict.contains("row 2"))
    );
    for terms in ["wt + wt^2", "wt + square", "wt * qsec"] {
        let said = printed(&format!(
            "load mtcars; derive square = wt^2; fit mpg ~ {terms}; diagnose"
        ));
        assert!(
            said.contains("no reason to drop") && !said.contains("`select` can drop"),
            "{terms}"
        );
    }
    assert!(
        printed("load longley; fit Employed ~ GNP + GNP^2 + Year; diagnose")
            .contains("`select` can drop")
    );
}

#[test]
fn validation_keeps_the_folds_that_tuned_a_model() {
    // Each patient's rows are near copies, and the response is noise.
    let start = "simulate n=200, beta=[0], p=30; derive patient = row() % 20
        
        derive y = sin(patient^2) + y / 100, x1 = cos(patient^2), x2 = cos(patient^3), x3 = sin(patient^3), x4 = cos(7 * patient)
        fit y ~ x1 * x2 * x3 * x4 as full; select lasso by CV(folds=patient) as m";
    let errors = |statement: &str| last(&format!("{start}; {statement}"))["models"].clone();
    assert_eq!(
        errors("validate full, m"),
        errors("validate full, m with folds=patient")
    );
    assert!(number(&errors("validate full")[0]["r2"]) > 0.5);
    assert!(number(&errors("validate full, m with k=5")[0]["r2"]) < 0.0);
}

#[test]
fn a_bootstrap_interval_is_of_one_quantity() {
    let table = "simulate n=80, beta=[1], sigma=0.5; derive g = ifelse(row() < 3, \"a\", ifelse(row() < 40, \"b\", ifelse(row() < 79, \"c\", \"d\")))
        derive y = y + 10 * (g == \"b\") + 20 * (g == \"c\") + 30 * (g == \"d\"); fit y ~ x1 + g";
    for select in ["", "select lasso(lambda=0.001)", "select backward"] {
        let found = &last(&format!("{table}; {select}; bootstrap with reps=400"))["models"][0];
        for (column, truth) in [("(Intercept)", 0.0), ("g[b]", 10.0), ("g[d]", 30.0)] {
            assert!(
                ["conf_low", "conf_high"]
                    .iter()
                    .all(|end| (number(&found[end][column]) - truth).abs() < 2.0)
            );
        }
        // Each pair of rows is missed with a chance of about e⁻².
        assert!(
            found["used"]["x1"] == 400 && (320.0..370.0).contains(&number(&found["used"]["g[b]"]))
        );
        assert!((270.0..330.0).contains(&number(&found["used"]["g[d]"])));
    }
}

#[test]
fn a_search_names_an_aliased_candidate_and_compare_marks_an_uncentred_fit() {
    let said = printed("load cement; derive sum = x1 + x2; quiet fit y ~ .; select stepwise");
    assert!(said.contains("The candidate sum is a linear function of x1, x2"));
    let said =
        printed("load cement; quiet fit y ~ x1 as a; quiet fit y ~ 0 + x1 as b; compare a, b");
    assert!(
        said.contains("R² 0.534 adj. R² 0.492 R² (uncentred) 0.7"),
        "{said}"
    );
}
