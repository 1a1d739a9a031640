//! `spline`: the curves that it spans, in any units, and what it refuses.

use crate::support::*;

/// The natural splines on some knots, as truncated powers.
fn truncated_powers(knots: &[f64]) -> String {
    let last = knots.len() - 1;
    let end = knots[last];
    let cube =
        |knot: f64| format!("(max(wt - {knot}, 0)^3 - max(wt - {end}, 0)^3) / ({end} - {knot})");
    let term = |&knot: &f64| format!(" + I({} - {})", cube(knot), cube(knots[last - 1]));
    format!(
        "(wt{})",
        String::from_iter(knots[..last - 1].iter().map(term))
    )
}

const PREDICT: &str = "predict wt=[0.2, 1.513, 2.2, 3.3, 4.5, 5.424, 9], hp=120";

fn predictions(term: &str) -> serde_json::Value {
    last(&format!("load mtcars; fit mpg ~ {term} * hp; {PREDICT}"))
}

#[test]
fn a_spline_predicts_as_truncated_powers_do() {
    let quartiles = [1.513, 2.58125, 3.325, 3.61, 5.424];
    for (term, knots) in [
        ("spline(wt)", &quartiles[..]),
        ("spline(wt * 1e-30)", &quartiles),
        ("spline(1e15 + wt * 1e12)", &quartiles),
        ("spline(wt, df=1)", &[1.513, 5.424]),
        ("spline(wt, df=2)", &[1.513, 3.325, 5.424]),
        ("spline(wt, knots=[4, 2.5])", &[1.513, 2.5, 4.0, 5.424]),
    ] {
        let found = predictions(term);
        let expected = predictions(&truncated_powers(knots));
        assert_eq!(list(&found["rows"]).len(), 7);
        for (found, expected) in list(&found["rows"]).iter().zip(list(&expected["rows"])) {
            assert_close(&found["fit"], number(&expected["fit"]), 1e-7);
            assert_close(&found["se"], number(&expected["se"]), 1e-7);
        }
    }
}

#[test]
fn a_saved_spline_keeps_its_knots() {
    crate::saved::assert_predicts_alike("load mtcars; fit mpg ~ spline(wt) * hp", PREDICT);
}

#[test]
fn unusable_knots_are_refused() {
    for (term, cause) in [
        ("spline(cyl)", "distinct values"),
        ("spline(carb)", "knots=[2, 4, 6]"),
        ("spline(wt, knots=[3, 9])", "not between"),
        ("spline(wt, knots=[3, 3])", "twice"),
        ("spline(wt, df=3, knots=[3])", "not both"),
        ("spline(wt, df=51)", "from 1 to 50"),
        ("spline(model)", "needs numbers"),
    ] {
        let error = failure(&format!("load mtcars; fit mpg ~ {term}"));
        assert!(error.contains(cause), "{term}: {error}");
    }
}
