//! Group penalties against their optimality conditions, from the rows.

use nalgebra::DMatrix;
use regfit::model::Model;
use regfit::stats::recipe::Trace;

use crate::support::*;

/// P'(t) at a λ.
type Slope = fn(f64, f64) -> f64;

const METHODS: [(&str, Slope); 3] = [
    ("group_lasso", |_, lambda| lambda),
    ("group_scad", |t, lambda| {
        ((3.7 * lambda - t) / 2.7).clamp(0.0, lambda)
    }),
    ("group_mcp", |t, lambda| (lambda - t / 3.0).max(0.0)),
];

/// A group's pull is the projection of the scores on its columns, which needs no basis.
fn assert_stationary(n: usize, p: usize, family: &str, method: &str, slope: Slope) {
    let others = Vec::from_iter((4..=p).map(|at| format!("x{at}"))).join(" + ");
    let response = match family {
        "poisson" => "round(exp(y / 4))",
        _ => "y",
    };
    let script = format!(
        "{}derive w = 1 + row() % 3; derive g = row() % 4; derive r = {response}
        fit r ~ x1 + poly(x2, 3) + factor(g) + x3 + {others} with weights=w, family={family}
        select {method} by BIC with keep=[x1]",
        load(&sample(n, p, 0.7, 5))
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
    assert_eq!(path.nonzero(0), 1, "{case}");
    assert!(path.nonzero(1) > 1, "{case}");
    let problem = &fitted.candidates.problem;
    let data = &problem.data;
    let weights = DMatrix::from_vec(n, 1, data.weights());
    let weights = &weights / weights.sum();
    let roots = weights.map(f64::sqrt);
    for (at, &lambda) in path.lambdas.iter().enumerate().step_by(7) {
        let line = path.fits.line(at);
        let slopes = line.dense(data.p());
        let scores = DMatrix::from_vec(n, 1, line.residuals(data)).component_mul(&roots);
        assert!(scores.dot(&roots).abs() < 1e-7 * path.lambdas[0], "{case}");
        for (term, columns) in problem.terms.iter().map(|term| &term.columns).enumerate() {
            let mut x = DMatrix::zeros(n, columns.len());
            for (at, column) in columns.clone().enumerate() {
                let values = DMatrix::from_vec(n, 1, data.column(column));
                let centred = values.add_scalar(-values.dot(&weights));
                x.set_column(at, &centred.component_mul(&roots).column(0));
            }
            let part = &x * DMatrix::from_column_slice(columns.len(), 1, &slopes[columns.clone()]);
            let q = x.qr().q();
            let pull = &q * q.tr_mul(&scores);
            let lambda = lambda * (columns.len() as f64).sqrt() * f64::from(u8::from(term > 0));
            let gap = match part.norm() {
                0.0 => pull.norm() - lambda,
                size => (pull - part * (slope(size, lambda) / size)).norm(),
            };
            assert!(gap < 1e-7 * path.lambdas[0], "{case}: {gap} at {at}");
        }
    }
}

#[test]
fn paths_are_stationary() {
    for (method, slope) in METHODS {
        for family in ["gaussian", "poisson"] {
            assert_stationary(60, 6, family, method, slope);
            assert_stationary(20, 22, family, method, slope);
        }
    }
}
