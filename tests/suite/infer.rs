//! `infer`, and the headings that point to it.

use crate::support::{assert_close, failure, last, number, strings};

#[test]
fn double_selection_is_two_selections_and_a_fit() {
    let select = "select stepwise by BIC with keep=[qsec]";
    let mut controls = Vec::new();
    for formula in ["mpg ~ . - hp", "hp ~ . - mpg"] {
        let model = last(&format!("load mtcars; fit {formula}; {select}"));
        controls.extend(strings(&model["terms"]).into_iter().map(String::from));
    }
    controls.sort();
    controls.dedup();
    let sum = controls.join(" + ");
    let fit = last(&format!("load mtcars; fit mpg ~ hp + {sum} with se=HC3"));
    let found = last(&format!(
        "load mtcars; fit mpg ~ .; {select}; infer hp with method=double"
    ));
    let mut chosen = strings(&found["controls"]);
    chosen.sort_unstable();
    assert_eq!(chosen, controls);
    for field in ["coef", "se", "p", "conf_low", "conf_high"] {
        assert_close(&found[field]["hp"], number(&fit[field]["hp"]), 1e-8);
    }
}

#[test]
fn splits_find_the_true_term_alone() {
    for errors in ["", "with se=HC3"] {
        let found = last(&format!(
            "simulate n=100, beta=[2], p=4; fit y ~ . {errors}; select stepwise by AIC; infer with reps=10"
        ));
        assert!(number(&found["p"]["x1"]) < 1e-6);
        assert_eq!(number(&found["frequency"]["x1"]), 1.0);
        for noise in ["x2", "x3", "x4"] {
            assert!(number(&found["p"][noise]) > 0.05);
        }
    }
}

#[test]
fn what_has_no_guarantee_is_refused() {
    for (script, cause) in [
        ("fit mpg ~ wt + hp; infer", "selects none"),
        ("fit mpg ~ wt + hp; select ridge; infer", "selects none"),
        (
            "fit mpg ~ wt + hp with se=HAC; select forward; infer",
            "time series",
        ),
        (
            "fit mpg ~ wt * hp; select forward; infer wt with method=double",
            "wt:hp",
        ),
    ] {
        assert!(
            failure(&format!("load mtcars; {script}")).contains(cause),
            "{script}"
        );
    }
}
