//! `estimate`, `margins` and `plot effect`. The values from R are central differences of `glm`'s
//! and `lm`'s predictions, by the column and then by each coefficient.

use serde_json::Value as Json;

use crate::support::{assert_close, failure, last, list, number};

fn cars(script: &str) -> Json {
    last(&format!("load mtcars; {script}"))
}

#[track_caller]
fn assert_effect(found: &Json, name: &str, [effect, se]: [f64; 2]) {
    assert_close(&found["effect"][name], effect, 1e-5);
    assert_close(&found["se"][name], se, 1e-5);
}

#[test]
fn margins_agree_with_r_in_every_kind_of_term() {
    for raw in ["true", "false"] {
        let found = cars(&format!(
            "fit mpg ~ poly(wt, 3, raw={raw})*hp + log(disp) + factor(cyl)*qsec with weights=gear
             margins"
        ));
        assert_effect(&found, "wt", [-3.54363394452, 1.80038239823]);
        assert_effect(&found, "disp", [-0.0189995732892, 0.0253997051641]);
        assert_effect(&found, "cyl[8]", [1.94822795916, 4.59754341845]);
    }
}

#[test]
fn margins_agree_with_r_on_every_link() {
    let shares = |link: &str| {
        cars(&format!(
            "derive n = 8
             fit carb ~ wt*hp + factor(cyl) with family=binomial, trials=n, link={link}
             margins"
        ))
    };
    assert_effect(&shares("logit"), "wt", [-0.00530397722779, 0.050458512355]);
    assert_effect(
        &shares("probit"),
        "wt",
        [-0.00517231880066, 0.0497394033672],
    );
    assert_effect(
        &shares("cloglog"),
        "cyl[6]",
        [0.158670130071, 0.13288974708],
    );
    let counts = "fit carb ~ sqrt(hp) + wt + offset(log(wt)) with family=poisson";
    let found = cars(&format!("{counts}; margins wt"));
    assert_effect(&found, "wt", [-0.00555435281903, 0.379588330973]);
    let found = cars(&format!("{counts}, se=HC0; margins hp"));
    assert_effect(&found, "hp", [0.0162748103522, 0.00275670051362]);
    let found = cars("fit mpg ~ wt + I(hp/wt) with family=gamma; margins wt");
    assert_effect(&found, "wt", [-3.73512005818, 0.611426258755]);
}

#[test]
fn a_slope_is_the_limit_of_the_predictions() {
    let terms = [
        "log(wt, hp)",
        "log(hp, wt)",
        "log2(wt)",
        "log10(wt)",
        "exp(-wt)",
        "abs(wt - 3)",
        "sin(wt)",
        "cos(wt)",
        "I(2^wt)",
        "I(wt^1.5)",
        "max(wt - 3, 0)",
        "min(wt, drat)",
        "ifelse(am == 1, wt, 1/wt)",
        "pnorm(wt, 3, 2)",
        "qnorm(wt/6)",
        "scale(wt)",
        "hp:wt^3",
    ];
    for term in terms {
        let fit = format!("fit mpg ~ {term} as m");
        let mean_at = |step: f64| {
            let found = cars(&format!(
                "{fit}; derive wt = wt + {step} as moved; predict moved with prepared=true from m"
            ));
            list(&found["rows"])
                .iter()
                .map(|row| number(&row["fit"]))
                .sum::<f64>()
                / 32.0
        };
        let expected = (mean_at(1e-5) - mean_at(-1e-5)) / 2e-5;
        let found = number(&cars(&format!("{fit}; margins wt"))["effect"]["wt"]);
        // The difference itself is rounded to about 1e-9.
        assert!(
            (found - expected).abs() < 1e-8,
            "{term}: {found}, not {expected}"
        );
    }
}

#[test]
fn derived_columns_move_with_their_source() {
    let written = cars("fit mpg ~ wt + wt^2 + hp + wt:hp; margins");
    let expected = ["effect", "se"].map(|field| number(&written[field]["wt"]));
    let derived = "derive w2 = wt^2, both = wt*hp";
    let found = cars(&format!(
        "{derived}; fit mpg ~ wt + w2 + hp + both; margins"
    ));
    assert_effect(&found, "wt", expected);
    assert_eq!(found["effect"].as_object().unwrap().len(), 2);
    let found = cars(&format!(
        "{derived}; rename w = wt; fit mpg ~ w + w2 + hp + both; margins w"
    ));
    assert_effect(&found, "w", expected);
    let found = cars(&format!(
        "{derived}; rename w = wt; fit mpg ~ w + w2; margins"
    ));
    assert_eq!(list(&found["notes"]).len(), 1);
}

#[test]
fn units_and_the_edge_of_a_domain_cost_no_digits() {
    let effect = |unit: f64| {
        let found = cars(&format!(
            "derive x = (wt - 1.513 + 1e-9) * {unit:e}
             fit mpg ~ poly(x, 2, raw=false) + log(x); margins x"
        ));
        number(&found["effect"]["x"]) * unit
    };
    assert!((effect(1e-30) / effect(1e30) - 1.0).abs() < 1e-8);
}

#[test]
fn what_has_no_slope_is_refused() {
    for (script, cause) in [
        ("fit mpg ~ cut(wt, [0, 3, 9]); margins wt", "`cut`"),
        ("fit mpg ~ wt + I(wt > 3); margins wt", "`>`"),
        ("derive r = round(wt); fit mpg ~ r; margins wt", "`round`"),
        ("fit mpg ~ wt + lag(wt); margins wt", "other rows"),
        (
            "derive m = mean(wt) by cyl; fit mpg ~ m; margins wt",
            "summary",
        ),
        ("derive w2 = wt^2; fit mpg ~ wt + w2; margins w2", "alone"),
        (
            "derive w2 = wt^2; derive wt = wt - 3; fit mpg ~ wt + w2; margins wt",
            "alone",
        ),
        ("fit mpg ~ sqrt(am); margins am", "infinite"),
        ("fit mpg ~ wt; margins hp", "not among"),
    ] {
        let error = failure(&format!("load mtcars; {script}"));
        assert!(error.contains(cause), "{script}: {error}");
    }
}

#[test]
fn aliased_effects_are_missing_and_dropped_ones_zero() {
    let found = cars("fit mpg ~ hp + factor(cyl)*factor(gear); margins");
    assert!(found["effect"]["cyl[8]"].is_null());
    assert!(found["effect"]["cyl[6]"].is_number());
    let found = cars("fit mpg ~ wt + drat; select backward by BIC; margins drat");
    assert_eq!(number(&found["effect"]["drat"]), 0.0);
}

#[test]
fn combinations_agree_with_r() {
    let found = cars(
        "fit carb ~ sqrt(hp) + wt + offset(log(wt)) with family=poisson, se=HC0
         estimate `(Intercept)` + 2*sqrt(hp) - wt",
    );
    let row = &found["rows"][0];
    assert_close(&row["estimate"], -0.23313576462, 1e-6);
    assert_close(&row["se"], 0.292435780394, 1e-6);
    let low = -0.23313576462 - 1.959963985 * 0.292435780394;
    assert_close(&row["exp_conf_low"], f64::exp(low), 1e-6);
}

#[test]
fn a_penalised_model_gives_estimates_alone() {
    let lasso = "fit mpg ~ wt + drat + hp; select lasso(lambda=2)";
    let coefficients = &cars(lasso)["coef"];
    assert_eq!(number(&coefficients["drat"]), 0.0);
    let found = cars(&format!("{lasso}; estimate 2*wt + drat"));
    assert_close(
        &found["rows"][0]["estimate"],
        2.0 * number(&coefficients["wt"]),
        1e-12,
    );
    assert!(found["rows"][0]["se"].is_null());
}

#[test]
fn a_curve_is_the_average_prediction() {
    let found = cars("fit mpg ~ wt + I(hp/wt) with family=gamma; plot effect(wt)");
    assert_close(&found["rows"][0]["fit"], 24.1788299676, 1e-6);
    assert_close(&found["rows"][0]["se"], 1.69936571937, 1e-5);
}

#[test]
fn a_sampled_curve_has_the_height_of_all_the_rows() {
    let fit = "simulate n=24000, p=2 as rows; derive d = x1 > 0; fit y ~ d + x2 as m";
    let found = last(&format!("{fit}; plot effect(d)"));
    let height = "m$coef[\"(Intercept)\"] + m$coef$x2 * mean(rows$x2)";
    let fit_at_false = number(&found["rows"][0]["fit"]);
    last(&format!(
        "{fit}; assert abs({height} - ({fit_at_false})) < 1e-9"
    ));
}
