//! Conformal intervals, smearing and absolute errors, against their definitions.

use crate::support::{assert_close, failure, last, list, number};

fn column(script: &str, name: &str) -> Vec<f64> {
    list(&last(script)["rows"])
        .iter()
        .map(|row| number(&row[name]))
        .collect()
}

#[test]
fn with_a_fold_for_each_row_it_is_the_jackknife_plus() {
    let table = "load cement; filter row() <= 10";
    let mut lows = Vec::new();
    let mut highs = Vec::new();
    for row in 1..=10 {
        let fit = format!("{table} as all; filter row() != {row}; fit y ~ x1");
        let miss = column(&format!("{fit}; predict all"), "residual")[row - 1].abs();
        let mean = column(&format!("{fit}; predict x1=9"), "fit")[0];
        lows.push(mean - miss);
        highs.push(mean + miss);
    }
    lows.sort_by(f64::total_cmp);
    highs.sort_by(f64::total_cmp);
    let found = last(&format!(
        "{table}; fit y ~ x1; predict x1=9 with interval=conformal, level=0.8"
    ));
    assert_close(&found["rows"][0]["pi_low"], lows[1], 1e-10);
    assert_close(&found["rows"][0]["pi_high"], highs[8], 1e-10);
}

#[test]
fn what_the_guarantee_does_not_cover_is_refused() {
    for (fit, wanted) in [
        ("mpg ~ wt with cluster=cyl", "clusters"),
        ("mpg ~ wt with weights=hp", "weights"),
        ("am ~ wt with family=binomial", "numeric response"),
        ("mpg ~ wt with level=0.99", "99 rows"),
    ] {
        let error = failure(&format!(
            "load mtcars; fit {fit}; predict wt=3 with interval=conformal"
        ));
        assert!(error.contains(wanted), "{fit}: {error}");
    }
}

#[test]
fn smearing_averages_over_the_residuals() {
    let square: fn(f64) -> f64 = |root| root * root;
    let cases = [("sqrt(mpg)", square), ("log(mpg + 1)", f64::exp_m1)];
    for (response, undo) in cases {
        let fit = format!("load mtcars; fit {response} ~ wt");
        let residuals = column(&format!("{fit}; predict"), "residual");
        let fits = column(&format!("{fit}; predict wt=[2, 5]"), "fit");
        let found = last(&format!("{fit}; predict wt=[2, 5] with scale=mean"));
        for (row, fit) in list(&found["rows"]).iter().zip(fits) {
            let total: f64 = residuals.iter().map(|residual| undo(fit + residual)).sum();
            assert_close(&row["fit"], total / 32.0, 1e-12);
        }
    }
}

#[test]
fn test_errors_are_also_given_as_rmse_and_mae() {
    let fit = "load mtcars; split 0.25 as h; fit mpg ~ wt as m";
    let misses = column(&format!("{fit}; predict h"), "residual");
    let found = &last(&format!("{fit}; compare m with test=h"))["models"][0];
    assert_close(
        &found["test_mae"],
        misses.iter().map(|e| e.abs()).sum::<f64>() / 8.0,
        1e-12,
    );
    assert_close(
        &found["test_rmse"],
        (misses.iter().map(|e| e * e).sum::<f64>() / 8.0).sqrt(),
        1e-12,
    );
}
