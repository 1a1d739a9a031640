//! `fit … by`: each group's model is that of its rows alone.

use crate::support::{failure, folder, last, list, regfit, strings};

#[test]
fn each_group_gets_the_model_of_its_rows() {
    for model in [
        "fit mpg ~ wt + hp @ with se=HC3",
        "fit carb ~ wt @ with family=poisson",
        "fit mpg ~ wt + hp + qsec @; select stepwise by AIC",
        "fit mpg ~ wt + hp + qsec @; select forward; select lasso",
    ] {
        let all = last(&format!("load mtcars; {}", model.replace('@', "by am")));
        assert_eq!(list(&all["groups"]).len(), 2);
        for group in list(&all["groups"]) {
            let rows = format!("load mtcars; filter am == {}", group["group"]);
            let alone = last(&format!("{rows}; {}", model.replace('@', "")));
            for field in ["n", "coef", "se", "r2", "terms"] {
                assert_eq!(group[field], alone[field], "{model}: {field}");
            }
        }
    }
}

#[test]
fn a_group_that_fails_is_named_and_the_rest_go_on() {
    let found = last(
        "load mtcars; derive g = ifelse(row() == 1, NA, carb); keep mpg, wt, g; fit mpg ~ . by g",
    );
    assert_eq!(list(&found["groups"]).len(), 4);
    assert_eq!(strings(&found["groups"][0]["terms"]), ["wt"]);
    assert_eq!(
        Vec::from_iter(list(&found["failed"]).iter().map(|group| &group["group"])),
        [6, 8]
    );
    assert!(strings(&found["notes"])[0].contains("1 row whose group is missing"));
}

#[test]
fn other_verbs_refuse_a_model_of_each_group() {
    for verb in [
        "anova",
        "predict wt=3",
        "compare m",
        "average",
        "plot residuals",
        "diagnose m",
    ] {
        let error = failure(&format!(
            "load mtcars; fit mpg ~ hp; fit mpg ~ wt by cyl as m; {verb}"
        ));
        assert!(error.contains("one for each group"), "{verb}: {error}");
    }
}

#[test]
fn save_writes_a_row_for_each_coefficient_of_each_group() {
    let folder = folder(&[]);
    let script = "load mtcars; fit mpg ~ wt by [am, vs] as m; save m with file=\"m.csv\"";
    regfit(folder.path(), &["-e", script]);
    let saved = std::fs::read_to_string(folder.path().join("m.csv")).unwrap();
    assert!(
        saved
            .lines()
            .next()
            .unwrap()
            .ends_with("am,vs,n,r2,term,coef,se,p,conf_low,conf_high")
    );
    assert_eq!(saved.lines().count(), 9);
}
