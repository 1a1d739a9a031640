//! The penalties against their optimality conditions and closed forms.

use regfit::model::Model;
use regfit::stats::recipe::Trace;

use crate::support::*;

type Table = Vec<(String, Vec<f64>)>;
/// P'(t) at a λ, for a response with this standard deviation.
type Slope = fn(f64, f64, f64) -> f64;

const METHODS: [(&str, Slope); 6] = [
    ("lasso", |_, lambda, _| lambda),
    ("ridge", |t, lambda, _| lambda * t),
    ("enet(alpha=0.3)", |t, lambda, sd| {
        lambda * (0.3 + 0.7 * t / sd)
    }),
    ("enet(l2=0.2)", |t, lambda, _| lambda + 0.2 * t),
    ("scad", |t, lambda, _| {
        if t <= lambda {
            lambda
        } else {
            (3.7 * lambda - t).max(0.0) / 2.7
        }
    }),
    ("mcp", |t, lambda, _| (lambda - t / 3.0).max(0.0)),
];

/// Checks every fit of the path, from the rows and with none of the solver's code. `x1` is kept.
fn assert_stationary(table: &Table, is_weighted: bool, method: &str, slope: Slope) {
    let n = table[0].1.len();
    let p = table.len() - 1;
    let weights: Vec<f64> = (1..=n)
        .map(|row| {
            if is_weighted {
                1.0 + (row % 3) as f64
            } else {
                1.0
            }
        })
        .collect();
    let mean = |values: &dyn Fn(usize) -> f64| {
        (0..n).map(|row| weights[row] * values(row)).sum::<f64>() / weights.iter().sum::<f64>()
    };
    let centres: Vec<f64> = table
        .iter()
        .map(|(_, values)| mean(&|row| values[row]))
        .collect();
    let sds: Vec<f64> = table
        .iter()
        .zip(&centres)
        .map(|((_, values), centre)| mean(&|row| (values[row] - centre).powi(2)).sqrt())
        .collect();
    let fit = if is_weighted {
        "derive w = 1 + row() % 3; fit y ~ . with weights=w"
    } else {
        "fit y ~ ."
    };
    let results = regfit::Interpreter::default()
        .run(&format!(
            "{}{fit}; select {method} by BIC with keep=[x1]",
            load(table)
        ))
        .unwrap();
    let model = results.last().unwrap().downcast::<Model>().unwrap();
    let Trace::Path(path) = &model.fitted().unwrap().choice.trace else {
        panic!("no path")
    };
    assert_eq!(path.lambdas.len(), 100);
    for (at, &lambda) in path.lambdas.iter().enumerate() {
        let intercept = path.fits.line(at).intercept();
        let b = path.fits.line(at).dense(p);
        let residuals: Vec<f64> = (0..n)
            .map(|row| {
                table[0].1[row]
                    - intercept
                    - (0..p).map(|j| b[j] * table[j + 1].1[row]).sum::<f64>()
            })
            .collect();
        assert!(
            mean(&|row| residuals[row]).abs() < 1e-8,
            "{method}, {n} × {p}, λ {at}: {b:?}"
        );
        for j in 0..p {
            let gradient =
                mean(&|row| residuals[row] * (table[j + 1].1[row] - centres[j + 1])) / sds[j + 1];
            let pull = if j == 0 {
                0.0
            } else {
                slope(b[j].abs() * sds[j + 1], lambda, sds[0])
            };
            let violation = if b[j] == 0.0 {
                gradient.abs() - pull
            } else {
                (gradient - pull.copysign(b[j])).abs()
            };
            assert!(
                violation < 1e-8 * sds[0],
                "{method}, {n} × {p}, λ {at}, column {j}: {violation}"
            );
        }
    }
}

#[test]
fn every_fit_of_every_path_is_stationary() {
    for (seed, (n, p, rho)) in [
        (80, 12, 0.5),
        (60, 40, 0.99),
        (90, 80, 0.8),
        (30, 400, 0.3),
        (40, 120, 0.98),
        (12, 12, 0.0),
    ]
    .into_iter()
    .enumerate()
    {
        let mut table = sample(n, p, rho, seed as u64);
        table.push(("copy".into(), table[4].1.clone()));
        table.push((
            "sum".into(),
            table[2]
                .1
                .iter()
                .zip(&table[7].1)
                .map(|(a, b)| a + b)
                .collect(),
        ));
        METHODS
            .into_iter()
            .for_each(|(method, slope)| assert_stationary(&table, seed % 2 == 1, method, slope));
    }
}

#[test]
fn orthonormal_designs_give_the_closed_forms() {
    let walsh = |j: usize| {
        (0..16usize)
            .map(|row| {
                if (row & j).count_ones().is_multiple_of(2) {
                    1.0
                } else {
                    -1.0
                }
            })
            .collect::<Vec<f64>>()
    };
    let z = [0.4, -1.5, 2.5, 5.0];
    let mut table: Table = (1..=4).map(|j| (format!("x{j}"), walsh(j))).collect();
    table.push((
        "y".into(),
        (0..16)
            .map(|row| 7.0 + walsh(9)[row] + (0..4).map(|j| z[j] * table[j].1[row]).sum::<f64>())
            .collect(),
    ));
    let expected = [
        ("lasso(lambda=1)", [0.0, -0.5, 1.5, 4.0]),
        ("ridge(k=1)", [0.2, -0.75, 1.25, 2.5]),
        ("enet(l1=1, l2=1)", [0.0, -0.25, 0.75, 2.0]),
        (
            "adaptive_lasso(lambda=1)",
            [0.0, -1.5 + 1.0 / 1.5, 2.1, 4.8],
        ),
        ("scad(lambda=1)", [0.0, -0.5, (2.7 * 2.5 - 3.7) / 1.7, 5.0]),
        ("mcp(lambda=1)", [0.0, -0.75, 2.25, 5.0]),
    ];
    for (method, expected) in expected {
        let fit = last(&format!("{}fit y ~ .; select {method}", load(&table)));
        expected
            .iter()
            .enumerate()
            .for_each(|(j, &b)| assert_close(&fit["coef"][format!("x{}", j + 1)], b, 1e-8));
    }
}

#[test]
fn the_tall_and_the_wide_code_agree() {
    let tall = sample(50, 12, 0.3, 7);
    // Constant columns get 0, and send the same problem down the wide path.
    let wide: Table = tall
        .iter()
        .cloned()
        .chain((0..60).map(|at| (format!("c{at}"), vec![2.0; 50])))
        .collect();
    for method in ["lasso(", "ridge(", "enet(", "mcp(gamma=12, ", "scad(a=13, "] {
        let [a, b] = [&tall, &wide].map(|table| {
            last(&format!(
                "{}fit y ~ .; select {method}lambda=[0.5, 0.2, 0.1, 0.03])",
                load(table)
            ))
        });
        a["coef"]
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(name, value)| assert_close(&b["coef"][name], number(value), 1e-6));
        for (a, b) in list(&a["path"]).iter().zip(list(&b["path"])) {
            ["cv", "cv_se", "df"]
                .into_iter()
                .for_each(|field| assert_close(&b[field], number(&a[field]), 1e-6));
        }
    }
}

#[test]
fn a_columns_unit_changes_only_its_coefficient() {
    for (n, p) in [(60, 8), (25, 50)] {
        for method in ["lasso", "ridge", "enet", "adaptive_lasso", "scad", "mcp"] {
            let fit = |change: &str| {
                last(&format!(
                    "{}{change}fit y ~ .; select {method}",
                    load(&sample(n, p, 0.5, 2))
                ))
            };
            let plain = fit("");
            let scaled = fit("derive x1 = x1 * 1e9, x4 = x4 / 1e9 + 1e-6; ");
            assert_eq!(plain["terms"], scaled["terms"]);
            assert_close(
                &scaled["coef"]["x1"],
                number(&plain["coef"]["x1"]) / 1e9,
                1e-6,
            );
            assert_close(&scaled["cv"], number(&plain["cv"]), 1e-6);
        }
    }
}

#[test]
fn ridges_df_and_press_match_its_hat_matrix() {
    for (n, p) in [(30, 6), (20, 35)] {
        let table = sample(n, p, 0.6, 5);
        let mut x = design(&table);
        let penalty = nalgebra::DVector::from_fn(p + 1, |at, _| {
            if at < 2 {
                0.0
            } else {
                9.0 * n as f64 * x.column(at).variance()
            }
        });
        x.set_column(0, &nalgebra::DVector::from_element(n, 1.0));
        let hat = &x
            * (x.transpose() * &x + nalgebra::DMatrix::from_diagonal(&penalty))
                .try_inverse()
                .unwrap()
            * x.transpose();
        let y = nalgebra::DVector::from_vec(table[0].1.clone());
        let press: f64 = (&y - &hat * &y)
            .iter()
            .enumerate()
            .map(|(row, e)| (e / (1.0 - hat[(row, row)])).powi(2))
            .sum();
        let results = regfit::Interpreter::default()
            .run(&format!(
                "{}fit y ~ .; select ridge(lambda=9) by PRESS with keep=[x1]",
                load(&table)
            ))
            .unwrap();
        let model = results.last().unwrap().downcast::<Model>().unwrap();
        let choice = model.fitted().unwrap().choice;
        let Trace::Path(path) = &choice.trace else {
            panic!("no path")
        };
        assert_close(&path.scores[0].into(), press, 1e-8);
        assert_close(&choice.parameters.into(), hat.trace(), 1e-8);
    }
}

#[test]
fn a_refit_keeps_within_the_size_asked_for() {
    let model = last(
        "load mtcars; fit mpg ~ factor(carb) + wt + hp; select lasso with max_terms=3, refit=true",
    );
    assert_eq!(strings(&model["terms"]), ["wt", "hp"]);
}

#[test]
fn a_path_starts_with_the_kept_columns_alone() {
    for (seed, method) in (0..60).zip(
        ["lasso", "scad", "enet", "adaptive_lasso"]
            .into_iter()
            .cycle(),
    ) {
        let table = load(&sample(if seed % 3 == 0 { 8 } else { 50 }, 10, 0.5, seed));
        let model = last(&format!(
            "{table} fit y ~ .; select {method} by BIC with keep=[x1]"
        ));
        assert_eq!(model["path"][0]["nonzero"], 1, "{method}, seed {seed}");
    }
}
