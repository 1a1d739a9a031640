//! Separation against brute force, and Firth's logit against its equations.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use crate::support::*;

type Columns = Vec<(String, Vec<f64>)>;

/// With an intercept and two columns of full rank, a cone that isn't a point has an edge, and that
/// is at right angles to two rows.
fn has_edge(rows: &[[i64; 3]], sides: &[i64]) -> bool {
    let fits = |b: [i64; 3]| {
        let link = |row: &[i64; 3]| (0..3).map(|at| row[at] * b[at]).sum::<i64>();
        let mut links = rows.iter().map(link).zip(sides);
        links.clone().any(|(link, _)| link != 0)
            && links.all(|(link, &side)| link == 0 || link.signum() == side)
    };
    let cross = |a: &[i64; 3], b: &[i64; 3]| {
        [1, 2, 0].map(|at| a[at] * b[(at + 1) % 3] - a[(at + 1) % 3] * b[at])
    };
    rows.iter().any(|a| rows.iter().any(|b| fits(cross(a, b))))
}

#[test]
fn separation_agrees_with_brute_force_in_any_units() {
    let mut counts = [0, 0];
    for seed in 0..300 {
        let mut random = random(seed);
        let is_count = seed % 3 == 0;
        let mut rows = vec![[1, 0, 0], [1, 1, 0], [1, 0, 1]];
        for _ in 0..random.random_range(2..9) {
            rows.push([1, random.random_range(-2..3), random.random_range(-2..3)]);
        }
        let share = if is_count { 0.15 } else { 0.5 };
        let mut y = Vec::from_iter(rows.iter().map(|_| i64::from(random.random_bool(share))));
        y[3..5].copy_from_slice(&[0, 1]);
        let sides = Vec::from_iter(y.iter().map(|y| if is_count { y - 1 } else { 2 * y - 1 }));
        let expected = has_edge(&rows, &sides);
        counts[usize::from(expected)] += 1;
        let column = |at: usize| Vec::from_iter(rows.iter().map(|row| row[at]));
        let table = load(&[
            ("y".into(), y),
            ("a".into(), column(1)),
            ("b".into(), column(2)),
        ]);
        let family = if is_count { "poisson" } else { "binomial" };
        for terms in [
            "a + b",
            "I(a*1e-30) + I(b/10 + 1e6)",
            "I(a/3) + I(a/3 + b/1e6)",
        ] {
            let script = format!("{table} fit y ~ {terms} with family={family}");
            let is_separated = !list(&last(&script)["separated"]).is_empty();
            assert_eq!(is_separated, expected, "{script}");
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

fn binary(n: usize, p: usize, seed: u64) -> Columns {
    let mut columns = sample(n, p, 0.3, seed);
    let (_, response) = &mut columns[0];
    response.iter_mut().for_each(|y| *y = f64::from(*y > 0.0));
    columns
}

#[test]
fn no_separating_term_can_be_spared() {
    for seed in 0..5 {
        let table = load(&binary(40, 25, seed));
        let separated = |terms: &str| {
            last(&format!("{table} fit y ~ {terms} with family=binomial"))["separated"].clone()
        };
        let named = separated(".");
        let named = strings(&named);
        assert_eq!(strings(&separated(&named.join(" + "))), named);
        for spared in &named {
            let rest = format!("{} - {spared}", named.join(" + "));
            assert!(list(&separated(&rest)).is_empty(), "{rest}");
        }
    }
}

#[test]
fn an_outlier_does_not_hide_an_overlap() {
    let table = load(&[
        ("x".into(), vec![1.0, 2.0, 3.0, 3.000001, 5.0, 1e9]),
        ("y".into(), vec![0.0, 0.0, 1.0, 0.0, 1.0, 1.0]),
    ]);
    let model = last(&format!("{table} fit y ~ x with family=binomial"));
    assert!(list(&model["separated"]).is_empty());
}

#[test]
fn verbs_give_separation_as_the_cause() {
    let fit = "load mtcars; fit am ~ hp + factor(gear) with family=binomial";
    assert_eq!(strings(&last(fit)["separated"]), ["gear"]);
    assert!(failure(&format!("{fit}; anova")).contains("gear (separation)"));
}

#[test]
fn firth_solves_the_modified_score_equations() {
    for seed in 0..20 {
        let n = 10 + 2 * seed as usize;
        let mut columns = binary(n, 4, seed);
        let x = design(&columns);
        let y = columns[0].1.clone();
        let weights = Vec::from_iter((0..n).map(|row| 0.5 + (row % 3) as f64));
        let offsets = normals(n, &mut random(seed + 100));
        columns.extend([("w".into(), weights.clone()), ("o".into(), offsets.clone())]);
        let model = last(&format!(
            "{} fit y ~ x1 + x2 + x3 + x4 + offset(o) with firth=true, weights=w",
            load(&columns)
        ));
        let names = ["(Intercept)", "x1", "x2", "x3", "x4"];
        let b = DVector::from_iterator(5, names.map(|name| number(&model["coef"][name])));
        let means = (&x * b + DVector::from(offsets)).map(|link| 1.0 / (1.0 + (-link).exp()));
        let scaled = DMatrix::from_fn(n, 5, |row, at| {
            x[(row, at)] * (weights[row] * means[row] * (1.0 - means[row])).sqrt()
        });
        let q = scaled.qr().q();
        let scores = DVector::from_fn(n, |row, _| {
            weights[row] * (y[row] - means[row]) + q.row(row).norm_squared() * (0.5 - means[row])
        });
        assert!((x.transpose() * scores).amax() < 1e-7, "seed {seed}");
    }
}

#[test]
fn firth_adds_a_half_to_each_cell_of_a_two_by_two_table() {
    let table = load(&[
        ("x".into(), vec![0, 1]),
        ("events".into(), vec![0, 7]),
        ("n".into(), vec![10, 9]),
    ]);
    let model = last(&format!("{table} fit events ~ x with trials=n, firth=true"));
    assert_close(&model["coef"]["x"], (7.5 / 2.5 * 10.5 / 0.5f64).ln(), 1e-9);
}

#[test]
fn firths_profiles_are_saved_and_cross_the_critical_value() {
    let folder = folder(&[]);
    let script = r#"load mtcars; fit am ~ 0 + I(wt - 3) with firth=true; save with file="m.json""#;
    let run = regfit(
        folder.path(),
        &["-e", &format!(r#"{script}; load "m.json""#)],
    );
    assert_eq!(run.status, 0, "{}", run.err);
    let file = std::fs::read(folder.path().join("m.json")).unwrap();
    let file: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let estimate = number(&file["line"]["slopes"][0]);
    let columns = last("load mtcars; print wt - 3, am");
    let column = |at: usize| list(&columns["values"][at]).iter().map(number);
    let objective = |b: f64| {
        let rows = || column(0).zip(column(1));
        let deviance = |(x, y): (f64, f64)| 2.0 * ((b * x).exp().ln_1p() - y * b * x);
        let information = |(x, _): (f64, f64)| x * x / (2.0 + 2.0 * (b * x).cosh());
        rows().map(deviance).sum::<f64>() - rows().map(information).sum::<f64>().ln()
    };

    let profile = &file["inference"]["profile"]["coefficients"][0];
    assert_close(
        &profile["chi_square"],
        objective(0.0) - objective(estimate),
        1e-9,
    );
    let ends = [0, 1].map(|end| number(&profile["interval"][end]));
    assert!(ends[0] < estimate && estimate < ends[1]);
    for end in ends {
        assert!((objective(end) - objective(estimate) - 3.841458820694124).abs() < 1e-7);
    }
}

#[test]
fn firth_refuses_what_it_lacks() {
    for (rest, cause) in [
        (", link=probit", "logit link"),
        (", family=poisson", "logit link"),
        (", se=HC0", "no robust errors"),
        (", dispersion=estimate", "needs a likelihood"),
        ("; select lasso", "no selection"),
    ] {
        let message = failure(&format!("load mtcars; fit am ~ wt with firth=true{rest}"));
        assert!(message.contains(cause), "{message}");
    }
}
