//! `pcr` and `pls`, against least squares and against their definitions.

use nalgebra::{DMatrix, DVector};

use crate::support::{assert_close, failure, last, list, load, number, sample};

#[test]
fn all_components_are_least_squares() {
    let data = load(&sample(30, 5, 0.6, 1));
    let fit = format!("{data}\nfit y ~ x1 + x2 + x3 + x4 + x5 with weights=exp(x1)");
    let plain = last(&fit);
    for method in ["pcr", "pls"] {
        let model = last(&format!("{fit}\nselect {method}(k=5)"));
        for name in ["(Intercept)", "x1", "x2", "x3", "x4", "x5"] {
            assert_close(&model["coef"][name], number(&plain["coef"][name]), 1e-9);
        }
        assert_close(&model["sse"], number(&plain["sse"]), 1e-9);
        let total: f64 = list(&model["explained"]).iter().map(number).sum();
        assert!((total - 1.0).abs() < 1e-12);
    }
}

#[test]
fn pls_is_least_squares_on_the_krylov_space() {
    for (n, p) in [(30, 6), (10, 16)] {
        let columns = sample(n, p, 0.5, 2);
        let centred = |at: usize| {
            let column = DVector::from_column_slice(&columns[at].1);
            column.add_scalar(-column.mean())
        };
        let x = DMatrix::from_columns(&Vec::from_iter((1..=p).map(|at| centred(at).normalize())));
        let y = centred(0);
        let mut krylov = vec![x.tr_mul(&y)];
        for at in 0..2 {
            krylov.push(x.tr_mul(&(&x * &krylov[at])));
        }
        let basis = DMatrix::from_columns(&krylov).qr().q();
        let scores = &x * &basis;
        let slopes = basis * scores.tr_mul(&scores).try_inverse().unwrap() * scores.tr_mul(&y);
        let model = last(&format!("{}\nfit y ~ .\nselect pls(k=3)", load(&columns)));
        for at in 1..=p {
            let expected = slopes[at - 1] / centred(at).norm();
            assert_close(&model["coef"][format!("x{at}").as_str()], expected, 1e-8);
        }
    }
}

#[test]
fn what_components_cannot_do_is_refused() {
    for (select, cause) in [
        ("pcr(k=5)", "at most 4"),
        ("pcr with keep=[x1]", "every term"),
        ("pls with refit=true", "refit"),
        ("pls by AIC", "degrees of freedom"),
    ] {
        let error = failure(&format!("load cement\nfit y ~ .\nselect {select}"));
        assert!(error.contains(cause), "{error}");
    }
}
