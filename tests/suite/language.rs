//! Statements, expressions and the verbs that prepare a table.

use serde_json::json;

use crate::support::*;

#[test]
fn expressions_follow_r() {
    let cases = [
        (
            "-2^2, 2^-1, 2^3^2, -7 % 3, 1:3 * 2, round(2.5), round(1234, -2)",
            json!([-4, 0.5, 512, 2, [2, 4, 6], 2, 1200]),
        ),
        (
            "not 1 > 2 and 3 in [3, 4], NA > 1 or true, NA > 1 and true, \"b\" not in [\"a\"]",
            json!([true, true, null, true]),
        ),
        (
            "mean([1, NA, 3]), quantile([1, 2, 3, 10], 0.9) > 7.89, fill([1, NA], 0), max([1, 5], 2), 1/0",
            json!([2, true, [1, 0], [2, 5], "Infinity"]),
        ),
        (
            "ifelse([1, -1] > 0, sqrt([1, -1]), NA), lump([\"a\", \"a\", \"b\"], min=2), levels([10, 9, 10])",
            json!([[1, null], ["a", "a", "other"], [9, 10]]),
        ),
        (
            "\"{1 + 1} {{x}} C:\\new\", [5, 6, 7][2], rep([1, 2], each=2), days(\"1970-02-01\")",
            json!(["2 {x} C:\\new", 6, [1, 1, 2, 2], 31]),
        ),
    ];
    for (expressions, expected) in cases {
        assert_eq!(last(&format!("print {expressions}"))["values"], expected);
    }
    assert!(
        failure("load mtcars; derive z = log(wt - 2)")
            .contains("undefined in row 19 (Honda Civic)")
    );
}

#[test]
fn statements_go_on_over_lines_and_ignore_case() {
    let script = "LOAD cement # a comment\nFit y ~ x1 +\n  x2 AS m #' not prose\nlet both = [\n 1, # one\n 2\n]\nif m$r2 < 0.5 { print 0 }\nelse if len(both) == 2 {\n print both }";
    assert_eq!(last(script)["values"], json!([[1, 2]]));
}

#[test]
fn a_loop_leaves_what_is_current_and_a_failure_changes_nothing() {
    let script = "load mtcars; let total = 0; for cyl in levels(cyl) { filter cyl_2 == {cyl}; let total = total + len(mpg) }; print total, len(mpg)";
    assert_eq!(
        last(&script.replace("; let total = 0", "; derive cyl_2 = cyl; let total = 0"))["values"],
        json!([32, 32])
    );
    let mut interpreter = regfit::Interpreter::default();
    interpreter.run("load cement; let a = 1").unwrap();
    assert!(
        interpreter
            .run("if true { let a = 2; filter y > 100; assert false }")
            .is_err()
    );
    assert_eq!(
        serde_json::to_value(&interpreter.run("print a, len(y)").unwrap()[0]).unwrap()["values"],
        json!([1, 13])
    );
}

#[test]
fn variables_and_levels_are_frozen_at_the_fit() {
    let fit = "load mtcars; let c = 3; fit mpg ~ I((wt - c)^2) + lump(carb, min=5) + scale(hp) as m; let c = 99;";
    assert_close(
        &last(&format!("{fit} predict wt=2.62, carb=4, hp=110"))["rows"][0]["fit"],
        number(&last(&format!("{fit} print m$fitted[1]"))["values"][0]),
        1e-12,
    );
}

#[test]
fn tables_are_reshaped_and_nothing_goes_unsaid() {
    let kept = last("load airquality; filter Ozone > 100; keep Temp, Ozone; rename 臭氧 = Ozone");
    assert_eq!(
        (&kept["columns"], &kept["n"]),
        (&json!(["Temp", "臭氧"]), &json!(7))
    );
    assert!(
        last("load airquality; filter Ozone > 100")["notes"]
            .to_string()
            .contains("37 rows")
    );
    let parts = last(
        "load swiss; derive id = row(); split 0.25 as held; print len(held), len(id), any(id in held$id)",
    );
    assert_eq!(parts["values"], json!([12, 35, false]));
    let rows = last("load airquality as all; fit Temp ~ Ozone; predict all");
    assert_eq!(
        (
            list(&rows["rows"]).len(),
            list(&rows["rows"])
                .iter()
                .filter(|row| row["fit"].is_null())
                .count()
        ),
        (153, 37)
    );
}

#[test]
fn a_level_comes_from_the_statement_then_the_fit_then_set() {
    let high = |script: &str| last(&format!("load mtcars; {script}"))["rows"][0]["pi_high"].clone();
    let asked = high("fit mpg ~ wt with level=0.99; predict wt=3 with level=0.8");
    assert_eq!(high("fit mpg ~ wt; set level=0.8; predict wt=3"), asked);
    assert_eq!(
        high("fit mpg ~ wt with level=0.8; set level=0.5; predict wt=3"),
        asked
    );
    assert_ne!(high("fit mpg ~ wt; predict wt=3"), asked);
}

#[test]
fn an_interaction_is_named_in_either_order() {
    let fit = "load mtcars; fit mpg ~ wt * hp + qsec;";
    assert_eq!(
        last(&format!("{fit} test hp:wt = 0"))["f"],
        last(&format!("{fit} test wt:hp = 0"))["f"]
    );
    assert_eq!(
        last(&format!("{fit} select forward with keep=[hp:wt], size=3"))["terms"],
        json!(["wt", "hp", "wt:hp"])
    );
}

#[test]
fn an_interval_that_crosses_a_pole_is_unbounded() {
    let row = |scale: &str| {
        last(&format!(
            "load airquality; fit I(1/Ozone) ~ Temp; predict Temp=75 {scale}"
        ))["rows"][0]
            .clone()
    };
    let fitted = row("");
    let original = row("with scale=original");
    assert!(number(&fitted["pi_low"]) < 0.0);
    assert_close(&original["pi_low"], 1.0 / number(&fitted["pi_high"]), 1e-12);
    assert_eq!(original["pi_high"], "Infinity");
}
