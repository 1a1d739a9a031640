//! Absorbed effects, against the same fits with a dummy for each level.

use rand::RngExt;
use serde_json::Value as Json;

use crate::support::{assert_close, failure, last, list, load, normals, number, random, strings};

/// An unbalanced panel in two parts that no row connects. Every cell has two rows and some events.
fn panel(seed: u64) -> String {
    let mut random = random(seed);
    let names = ["y", "count", "x1", "x2", "x3", "w", "a", "b", "c", "half"];
    let mut columns = names.map(|name| (name.to_string(), Vec::new()));
    for cell in 0..24 {
        let a = cell % 8;
        let b = 3 * (a / 4) + random.random_range(0..3);
        let c = random.random_range(0..3);
        for copy in 0..random.random_range(2..5) {
            let z = normals(4, &mut random);
            let effect = f64::from(a).sin() + f64::from(b).cos();
            let y = z[0] + effect + 0.8 * z[1] - 0.3 * z[2];
            let count = (y / 2.0).exp().floor() + f64::from(copy < 2);
            let weight = random.random_range(0.5..3.0);
            let numbers = [y, count, z[1] + effect, z[2], z[3], weight];
            let keys = [a, b, c, copy % 2].map(f64::from);
            for ((_, column), value) in columns.iter_mut().zip(numbers.into_iter().chain(keys)) {
                column.push(value);
            }
        }
    }
    load(&columns)
}

#[track_caller]
fn assert_same(ours: &Json, theirs: &Json) {
    match ours {
        Json::Array(items) => {
            assert_eq!(items.len(), list(theirs).len());
            (items.iter().zip(list(theirs))).for_each(|(a, b)| assert_same(a, b));
        }
        Json::Object(fields) => {
            assert!(!fields.is_empty());
            (fields.iter()).for_each(|(name, value)| assert_same(value, &theirs[name]));
        }
        _ => assert!(
            (number(ours) - number(theirs)).abs() <= 1e-8 * (1.0 + number(theirs).abs()),
            "{ours} is not {theirs}"
        ),
    }
}

/// A field of a script's last model, which may be one that JSON leaves out.
fn field(script: &str, name: &str) -> Json {
    last(&format!("{script} as m\nprint m${name}"))["values"][0].clone()
}

/// Fits with the effects absorbed, and with their dummies.
fn both(seed: u64, response: &str, keys: &[&str], options: &str) -> [String; 2] {
    let start = format!("{}fit {response} ~ x1 + x2 + x3", panel(seed));
    let dummies: String = keys.iter().map(|key| format!(" + factor({key})")).collect();
    [
        format!("{start} with absorb=[{}], {options}", keys.join(", ")),
        format!("{start}{dummies} with {options}"),
    ]
}

#[test]
fn fits_agree_with_dummies() {
    let cases = [
        ("y", "se=classical"),
        ("y", "weights=w, se=HC1"),
        ("count", "family=poisson, se=HC1"),
        ("count", "family=poisson, weights=w"),
    ];
    for (seed, keys) in (0..).zip([&["a"][..], &["b", "a"], &["a", "b", "c"]]) {
        for (response, options) in cases {
            let scripts = both(seed, response, keys, options);
            let [ours, theirs] = scripts.each_ref().map(|fit| field(fit, "fitted"));
            assert_same(&ours, &theirs);
            let [ours, theirs] = scripts.map(|fit| last(&fit));
            for name in ["coef", "se", "p", "df", "aic", "deviance", "null_deviance"] {
                assert_same(&ours[name], &theirs[name]);
            }
            assert!(ours["coef"].get("(Intercept)").is_none());
        }
    }
}

#[test]
fn folds_agree_with_dummies() {
    for (response, options) in [("y", "weights=w"), ("count", "family=poisson")] {
        let [ours, theirs] = both(3, response, &["a", "b"], options)
            .map(|fit| last(&format!("{fit}\nvalidate with folds=half")));
        let held_out = |result: &Json| result["models"][0]["deviance"].clone();
        assert_same(&held_out(&ours), &held_out(&theirs));
    }
}

#[test]
fn a_held_out_level_is_scored_about_its_own_mean() {
    let table = "load \"\"\"\ny,x,a\n1,0,1\n3,1,1\n10,0,2\n14,1,2\n\"\"\"\n";
    let script =
        |family| format!("{table}fit y ~ x with absorb=a, family={family}\nvalidate with folds=a");
    // Each level's slope is 2 off the other's, so each row misses by 1.
    assert_close(&last(&script("gaussian"))["models"][0]["mse"], 1.0, 1e-12);
    assert!(failure(&script("poisson")).contains("can't predict"));
}

#[test]
fn searches_and_penalties_keep_the_effects() {
    for (response, options) in [("y", "weights=w"), ("count", "family=poisson")] {
        let [ours, theirs] = both(4, response, &["a", "b"], options);
        let keep = "with keep=[a, b]";
        for method in ["stepwise by BIC", "subsets by AIC"] {
            let ours = last(&format!("{ours}\nselect {method}"));
            let theirs = last(&format!("{theirs}\nselect {method} {keep}"));
            assert_same(&ours["coef"], &theirs["coef"]);
            assert_same(&ours["bic"], &theirs["bic"]);
        }
        let unpenalised = format!("{ours}\nselect lasso(lambda=1e-11)");
        assert_same(&field(&unpenalised, "fitted"), &field(&theirs, "fitted"));
    }
}

#[test]
fn predictions_need_connected_levels() {
    let rows = "predict x1=1, x2=2, x3=0, a=[0, 7, 0], b=[1, 4, 4]";
    for (response, options) in [("y", "weights=w"), ("count", "family=poisson")] {
        let [ours, theirs] = both(5, response, &["a", "b"], options)
            .map(|fit| last(&format!("{fit}\n{rows} as p\nprint p$rows$fit")));
        let fits = |result: &Json| list(&result["values"][0]).to_vec();
        (0..2).for_each(|row| assert_same(&fits(&ours)[row], &fits(&theirs)[row]));
        assert!(fits(&ours)[2].is_null());
    }
}

#[test]
fn rows_that_say_nothing_go_in_turn() {
    let table = "load \"\"\"\ny,x,a,b\n1,1,1,1\n3,2,1,2\n2,4,2,1\n7,3,2,2\n4,9,1,1\n\
                 5,1,3,2\n6,2,3,3\n0,5,4,1\n0,6,4,2\n\"\"\"\n";
    let n = |options: &str| last(&format!("{table}fit y ~ x with {options}"))["n"].clone();
    assert_close(&n("absorb=[a, b]"), 7.0, 0.0);
    assert_close(&n("absorb=[a, b], family=poisson"), 5.0, 0.0);
}

#[test]
fn what_the_effects_explain_is_aliased() {
    let derived = "derive age = 1e6 * a + b / 3, mixed = x1 + 100 * age";
    let fit = "fit y ~ age + x1 + mixed with absorb=[a, b]";
    let found = last(&format!("{}{derived}\n{fit}", panel(6)));
    assert_eq!(strings(&found["aliased"]), ["age", "mixed"]);
}

#[test]
fn what_needs_the_dummies_is_refused() {
    let fit = format!("{}fit y ~ x1 with absorb=a", panel(7));
    for more in [", se=HC3", "\ndiagnose", "\nselect subsets by PRESS"] {
        assert!(failure(&format!("{fit}{more}")).contains("factor(a)"));
    }
    let zeros = "derive zero = count == 0\nfit count ~ zero with absorb=a, family=poisson";
    assert!(failure(&format!("{}{zeros}", panel(7))).contains("infinite"));
}

/// The figures are R's, from `glm` with dummies and the sandwich by hand, with K = 21.
#[test]
fn clustered_errors_leave_nested_effects_out_of_k() {
    let options = "family=poisson, absorb=[firm, year], cluster=firm";
    let found = last(&format!(
        "load grunfeld\nfit invest ~ log(value) with {options}"
    ));
    assert_close(&found["se"]["log(value)"], 0.2345963276, 1e-8);
}

#[test]
fn absorbed_effects_are_in_the_baseline_of_a_validation() {
    let found = last(
        "load grunfeld; derive noise = sin(row()^2)
         fit invest ~ noise with absorb=firm, cluster=firm; validate",
    );
    assert!(number(&found["models"][0]["r2"]).abs() < 0.1);
}

#[test]
fn models_that_would_be_scored_differently_are_not_validated_together() {
    let fits = "load grunfeld; fit invest ~ value with absorb=firm, cluster=firm as a
                fit invest ~ value with cluster=firm as b";
    assert!(failure(&format!("{fits}; validate a, b")).contains("not scored alike"));
    assert!(
        last(&format!("{fits}; validate a, b with folds=year"))["models"][1]["mse"].is_number()
    );
}
