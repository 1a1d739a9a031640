//! Penalised likelihoods against their optimality conditions, and where their paths end.

use nalgebra::DMatrix;
use rand_distr::{Binomial, Distribution, Gamma, Poisson};
use regfit::model::Model;
use regfit::stats::penalty::shape::Shape;
use regfit::stats::recipe::Trace;

use crate::support::*;

type Table = Vec<(String, Vec<f64>)>;
/// P'(t) at a λ.
type Slope = fn(f64, f64) -> f64;

const METHODS: [(&str, Slope); 5] = [
    ("lasso", |_, lambda| lambda),
    ("ridge", |t, lambda| lambda * t),
    ("enet(alpha=0.3)", |t, lambda| lambda * (0.3 + 0.7 * t)),
    ("scad", |t, lambda| {
        ((3.7 * lambda - t) / 2.7).clamp(0.0, lambda)
    }),
    ("mcp", |t, lambda| (lambda - t / 3.0).max(0.0)),
];

const FAMILIES: [&str; 7] = [
    "binomial",
    "binomial, trials=m",
    "binomial, link=probit",
    "binomial, link=cloglog",
    "poisson",
    "negbin",
    "gamma",
];

fn weight(row: usize) -> f64 {
    1.0 + ((row + 1) % 3) as f64
}

fn offset(row: usize) -> f64 {
    ((row + 1) % 5) as f64 / 10.0
}

fn trials(family: &str, row: usize) -> f64 {
    if family.contains("trials") {
        2.0 + ((row + 1) % 4) as f64
    } else {
        1.0
    }
}

/// A `sample` whose response is of this family.
fn table(family: &str, n: usize, p: usize, seed: u64) -> Table {
    let mut table = sample(n, p, 0.7, seed);
    let random = &mut random(seed + 100);
    for (row, y) in table[0].1.iter_mut().enumerate() {
        let mean = (0.3 * *y).exp();
        *y = match family {
            "gamma" => mean * Gamma::new(3.0, 1.0).unwrap().sample(random),
            "poisson" => Poisson::new(3.0 * mean).unwrap().sample(random),
            "negbin" => (9.0 * mean * Gamma::new(1.0, 1.0).unwrap().sample(random)).round(),
            _ => {
                let law = Binomial::new(trials(family, row) as u64, 1.0 / (1.0 + mean.powi(-2)));
                law.unwrap().sample(random) as f64
            }
        };
    }
    table
}

/// The derivative of a row's log-likelihood in its link.
fn score(family: &str, theta: f64, y: f64, link: f64) -> f64 {
    let rate = link.exp();
    let binary = |up: f64, down: f64| if y == 1.0 { up } else { -down };
    match family {
        "poisson" => y - rate,
        "negbin" => (y - rate) / (1.0 + rate / theta),
        "gamma" => y / rate - 1.0,
        "binomial, link=cloglog" => binary(rate / rate.exp_m1(), rate),
        "binomial, link=probit" => {
            let density = (-link * link / 2.0).exp() / std::f64::consts::TAU.sqrt();
            let hazard = |z: f64| 2.0 * density / libm::erfc(-z / std::f64::consts::SQRT_2);
            binary(hazard(link), hazard(-link))
        }
        _ => y - 1.0 / (1.0 + 1.0 / rate),
    }
}

/// Checks every fit of the path, from the rows and with none of the solver's code. `x1` is kept.
/// `slope` also sees the standardised slope of the full fit if there is one.
fn assert_stationary(
    table: &Table,
    family: &str,
    method: &str,
    slope: impl Fn(f64, f64, f64) -> f64,
) {
    let n = table[0].1.len();
    let p = table.len() - 1;
    let script = format!(
        "{}derive w = 1 + row() % 3; derive o = row() % 5 / 10; derive m = 2 + row() % 4
        fit y ~ . - o - m + offset(o) with weights=w, family={family}; select {method} with keep=[x1]",
        load(table)
    );
    let case = format!("{family}, {method}, {n} × {p}");
    let results = regfit::Interpreter::default()
        .run(&script)
        .unwrap_or_else(|error| panic!("{case}: {error}"));
    let model = results.last().unwrap().downcast::<Model>().unwrap();
    let fitted = model.fitted().unwrap();
    let Trace::Path(path) = &fitted.choice.trace else {
        panic!("no path")
    };
    let is_whole = path.lambdas.len() == 100 || method.contains("lambda");
    assert_eq!(is_whole, path.end.is_none(), "{case}");
    let theta = fitted.choice.family.theta().unwrap_or(f64::NAN);
    let full = method
        .starts_with("adaptive")
        .then(|| fitted.candidates.problem.full_fit().unwrap().unwrap());
    let first = full.map_or(vec![0.0; p], |full| full.line.dense(p));

    let weights = DMatrix::from_fn(n, 1, |row, _| weight(row) * trials(family, row));
    let weights = &weights / weights.sum();
    let x = design(table);
    let mut z = x.clone();
    let mut sds = vec![1.0];
    for mut column in z.column_iter_mut().skip(1) {
        column.add_scalar_mut(-column.dot(&weights));
        sds.push(column.component_mul(&column).dot(&weights).sqrt());
        column /= sds[sds.len() - 1];
    }
    for (at, &lambda) in path.lambdas.iter().enumerate() {
        let line = path.fits.line(at);
        let b = DMatrix::from_vec(p + 1, 1, [vec![line.intercept()], line.dense(p)].concat());
        let links = &x * &b;
        let scores = DMatrix::from_fn(n, 1, |row, _| {
            let y = table[0].1[row] / trials(family, row);
            weights[row] * score(family, theta, y, links[row] + offset(row))
        });
        for (j, gradient) in z.tr_mul(&scores).iter().enumerate() {
            let pull = if j < 2 {
                0.0
            } else {
                slope(b[j].abs() * sds[j], lambda, first[j - 1] * sds[j])
            };
            let violation = if b[j] == 0.0 {
                gradient.abs() - pull
            } else {
                (gradient - pull.copysign(b[j])).abs()
            };
            assert!(violation < 2e-8, "{case}, λ {at}, column {j}: {violation}");
            assert!(
                (b[j] * sds[j]).abs() < 1e3 || j == 0,
                "{case}, λ {at}: huge"
            );
        }
    }
}

#[test]
fn every_fit_of_every_path_is_stationary() {
    for (seed, family) in (0..).zip(FAMILIES) {
        for (n, p) in [(100, 8), (45, 18), (20, 60)] {
            let mut table = table(family, n, p, seed);
            table.push(("copy".into(), table[4].1.clone()));
            for (method, slope) in METHODS {
                let method = format!("{method} by BIC");
                assert_stationary(&table, family, &method, |t, lambda, _| slope(t, lambda));
            }
        }
        let table = table(family, 150, 8, seed);
        assert_stationary(
            &table,
            family,
            "adaptive_lasso by CV(k=3)",
            |_, lambda, first| lambda / first.abs(),
        );
    }
}

#[test]
fn a_long_table_is_solved_for_several_penalties_at_once() {
    let table = table("binomial", 33_000, 32, 1);
    assert_stationary(
        &table,
        "binomial",
        "lasso(lambda=[0.1, 0.02, 0.003, 0.001]) by BIC",
        |_, lambda, _| lambda,
    );
}

#[test]
fn a_coordinate_goes_downhill_to_a_stationary_point() {
    for shape in [
        Shape::Mcp {
            lambda: 0.4,
            gamma: 3.0,
        },
        Shape::Scad {
            lambda: 0.4,
            a: 3.7,
        },
    ] {
        for draw in normals(3000, &mut random(1)).chunks(3) {
            let start = if draw[0].abs() < 0.3 { 0.0 } else { draw[0] };
            let gradient = draw[1] / 2.0;
            let curvature = draw[2].exp() / 4.0;
            let objective = |b: f64| {
                (b - start) * (curvature * (b - start) / 2.0 - gradient) + shape.value(b.abs())
            };
            let end = shape.descend(start, gradient, curvature);
            assert!(shape.violation(end, gradient - curvature * (end - start)) < 1e-12);
            let way = Vec::from_iter(
                (0..=50).map(|at| objective(start + (end - start) * f64::from(at) / 50.0)),
            );
            assert!(
                way.is_sorted_by(|a, b| *b <= a + 1e-12),
                "{shape:?} {draw:?}"
            );
        }
    }
}

#[test]
fn ridge_has_the_degrees_of_freedom_of_its_working_weights() {
    for (n, p) in [(60, 6), (20, 40)] {
        let table = table("poisson", n, p, 3);
        let script = format!(
            "{}fit y ~ . with family=poisson; select ridge(lambda=0.7) with keep=[x1]",
            load(&table)
        );
        let result = last(&script);
        let x = design(&table);
        let name = |j: usize| if j == 0 { "(Intercept)" } else { &table[j].0 };
        let b = DMatrix::from_fn(p + 1, 1, |j, _| number(&result["coef"][name(j)]));
        let means = (&x * b).map(f64::exp);
        let hessian = x.transpose() * DMatrix::from_diagonal(&means.column(0)) * &x / n as f64;
        let mut penalised = hessian.clone();
        (2..=p).for_each(|j| penalised[(j, j)] += 0.7 * x.column(j).variance());
        let trace = (penalised.try_inverse().unwrap() * hessian).trace();
        assert_close(&result["path"][0]["df"], trace - 1.0, 1e-7);
    }
}

#[test]
fn separation_ends_a_path_or_is_an_error() {
    let fit = format!(
        "{}derive y = x1 + x2 > 1; fit y ~ x1 + x2 + x3 + x4 with family=binomial; ",
        load(&sample(60, 4, 0.3, 1))
    );
    for method in ["lasso", "adaptive_lasso", "mcp", "scad"] {
        let result = last(&format!("{fit}select {method} by CV(k=4)"));
        let path = list(&result["path"]);
        assert!(
            path.iter().all(|row| number(&row["cv"]).is_finite()),
            "{method}"
        );
        assert!(path.len() < 100 || method.contains("lasso"), "{method}");
    }
    let grid = "lambda=[0.1, 0.001, 1e-6, 1e-7, 1e-8]";
    assert_eq!(
        list(&last(&format!("{fit}select lasso({grid}) by AIC"))["path"]).len(),
        3
    );
    assert_close(
        &last(&format!("{fit}select lasso(lambda=1e-7)"))["lambda"],
        1e-7,
        0.0,
    );
    for select in [
        "lasso(lambda=0)",
        "ridge(lambda=0)",
        "mcp(lambda=0.001)",
        "lasso by AIC with keep=[x1, x2]",
        "lasso(lambda=0.01) with refit=true",
    ] {
        assert!(
            failure(&format!("{fit}select {select}")).contains("separation"),
            "{select}"
        );
    }
}
