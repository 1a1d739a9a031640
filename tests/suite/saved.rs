//! Saved models: they predict as the original did, and every released version still opens.

use serde_json::Value as Json;

use crate::support::*;

pub const FIT: &str = "load mtcars; derive twice = 2 * qsec, wt = wt + 1
fit log(mpg) ~ poly(hp, 2, raw=false) + scale(wt) * factor(am) + lump(carb, min=5) + disp^2 + I(gear in [3, 5]) + qsec + twice + I(-drat) with weights=1/wt, se=HC1";
pub const NEW_ROWS: &str = "predict hp=[100, 200, 90], wt=3, am=[0, 1, 1], carb=[2, 7, 4], disp=150, gear=4, qsec=18, twice=[36, 36, 1], drat=4 with scale=original";

pub fn assert_predicts_alike(fit: &str, predict: &str) {
    let folder = folder(&[]);
    let last_line = |script: String| {
        regfit(folder.path(), &["--json", "-e", &script])
            .out
            .lines()
            .last()
            .unwrap()
            .to_string()
    };
    let original = last_line(format!("{fit}; save with file=\"m/m.json\"; {predict}"));
    assert!(original.contains("\"kind\":\"predict\""), "{fit}");
    assert_eq!(last_line(format!("load \"m/m.json\"; {predict}")), original);
}

#[test]
fn a_saved_model_predicts_exactly_as_the_original() {
    for select in ["", "select lasso", "select stepwise", "average by AIC"] {
        assert_predicts_alike(&format!("{FIT}; {select}"), NEW_ROWS);
    }
    assert_predicts_alike(
        "load mtcars; fit mpg ~ wt + factor(carb) with se=HC3",
        "predict wt=3, carb=[1, 8]",
    );
    let nested = (0..40).fold("0".to_string(), |inner, at| {
        format!("ifelse(hp > {}, {at}, {inner})", 8 * at)
    });
    assert_predicts_alike(
        &format!("load mtcars; derive z = {nested}; fit mpg ~ z + wt:{nested}"),
        "predict hp=99, wt=3",
    );
}

fn assert_holds(found: &Json, expected: &Json, file: &str) {
    match expected {
        Json::Object(fields) => fields
            .iter()
            .for_each(|(name, value)| assert_holds(&found[name], value, file)),
        Json::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(at, item)| assert_holds(&found[at], item, file)),
        Json::Number(_) => assert_close(found, number(expected), 1e-12),
        _ => assert_eq!(found, expected, "{file}"),
    }
}

/// Each folder holds files that a release wrote, and in `expected.jsonl` what that release made of
/// them.
#[test]
fn every_released_version_opens_and_predicts_as_it_did() {
    let lists = files("tests/fixtures/version_*/expected.jsonl");
    assert!(!lists.is_empty());
    for list in lists {
        for line in std::fs::read_to_string(&list).unwrap().lines() {
            let expected: Json = serde_json::from_str(line).unwrap();
            let file = expected["file"].as_str().unwrap();
            let script = format!("load \"{file}\"; predict \"new_rows.csv\" with scale=original");
            let run = regfit(list.parent().unwrap(), &["--json", "-e", &script]);
            let results: Vec<Json> = run
                .out
                .lines()
                .map(|line| serde_json::from_str(line).unwrap())
                .collect();
            assert_eq!(results.len(), 2, "{file}: {}", run.err);
            assert_holds(&results[0], &expected["model"], file);
            assert_holds(&results[1]["rows"], &expected["rows"], file);
        }
    }
}
