//! Selections with a long factor, against the same dummies as columns of numbers.

use rand::RngExt;
use regfit::model::Model;
use regfit::stats::problem::Problem;
use regfit::stats::recipe::{Choice, Trace};

use crate::support::*;

/// Uneven levels `g` with effects, `z` that is constant within them, and responses of three kinds.
fn panel(levels: usize, rows: usize, seed: u64) -> String {
    let mut random = random(seed);
    let mut table = sample(rows, 4, 0.5, seed);
    let effects = normals(levels, &mut random);
    let traits = normals(levels, &mut random);
    let level = |row: usize| match row < 2 * levels {
        true => row / 2,
        false => (random.random::<f64>().powi(2) * levels as f64) as usize,
    };
    let g = Vec::from_iter((0..rows).map(level));
    for (row, &level) in g.iter().enumerate() {
        table[0].1[row] += 50.0 + 2.0 * effects[level] + traits[level];
        table[2].1[row] += effects[level];
    }
    let y = table[0].1.clone();
    let mut add = |name: &str, value: &dyn Fn(usize) -> f64| {
        table.push((name.into(), (0..rows).map(value).collect()))
    };
    add("g", &|row| g[row] as f64);
    add("z", &|row| traits[g[row]]);
    add("w", &|row| 1.0 + (row % 3) as f64);
    add("fold", &|row| (row % 3) as f64);
    add("count", &|row| (y[row] / 4.0 - 10.0).exp().ceil());
    add("event", &|row| f64::from(y[row] > 50.0));
    load(&table)
}

/// Shows `check` the script's last choice, and the same recipe's on plain columns.
fn compare(script: &str, check: impl Fn([&Problem; 2], [&Choice; 2])) {
    let results = regfit::Interpreter::default().run(script).unwrap();
    let model = results.last().unwrap().downcast::<Model>().unwrap();
    let fitted = model.fitted().unwrap();
    let long = &fitted.candidates.problem;
    let data = &long.data;
    assert!(data.long_factor().is_some());
    let columns = (0..data.p()).map(|column| data.column(column)).collect();
    let plain = data.take_columns(&[]).with_more_columns(columns);
    let dense = Problem::new(plain, long.terms.clone(), true);
    let expected = fitted.recipe.run(&dense).unwrap();
    check([long, &dense], [fitted.choice, &expected]);
}

#[track_caller]
fn assert_same(found: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (at, (a, b)) in found.iter().zip(expected).enumerate() {
        let is_close = (a - b).abs() <= tolerance * (1.0 + b.abs());
        assert!(
            is_close || a.total_cmp(b).is_eq(),
            "{what}, at {at}: {a} and {b}"
        );
    }
}

fn assert_same_path(data: &str, commands: &str) {
    compare(
        &format!("{data}{commands}"),
        |[long, dense], [found, expected]| {
            let (Trace::Path(a), Trace::Path(b)) = (&found.trace, &expected.trace) else {
                panic!("no path")
            };
            let logs = |values: &[f64]| Vec::from_iter(values.iter().map(|value| value.ln()));
            assert_same(&logs(&a.lambdas), &logs(&b.lambdas), 1e-7, commands);
            for at in (0..a.lambdas.len()).step_by(9) {
                let fitted = a.fits.line(at).predict(&long.data);
                assert_same(
                    &fitted,
                    &b.fits.line(at).predict(&dense.data),
                    1e-4,
                    commands,
                );
            }
            assert_same(a.df(long).unwrap(), b.df(dense).unwrap(), 1e-5, commands);
            assert_same(&a.scores, &b.scores, 1e-5, commands);
            assert_eq!(a.chosen, b.chosen, "{commands}");
        },
    );
}

#[test]
fn convex_paths_are_those_of_plain_columns() {
    let data = panel(205, 450, 1);
    for commands in [
        "fit y ~ x1 + factor(g) + x2 with weights=w; select lasso(lambda=[0.1, 0.01]) by CV(folds=fold)",
        "fit y ~ x1 + z + factor(g) + x2; select lasso by BIC with keep=[x2]",
        "fit y ~ x1 + x2 + x3 + factor(g); select lasso(lambda=0.1) with keep=[factor(g)]",
        "fit y ~ x1 + z + factor(g) with weights=w; select enet(alpha=0.4, lambda=[0.3, 0.01]) by PRESS",
        "fit y ~ x1 + z + factor(g) + x2; select adaptive_lasso(lambda=0.01)",
        "fit y ~ x1 + z + factor(g) + x2 with weights=w; select ridge by GCV with keep=[x1]",
    ] {
        assert_same_path(&data, commands);
    }
}

#[test]
fn paths_in_other_families_are_those_of_plain_columns() {
    let data = panel(205, 450, 2);
    for commands in [
        "fit count ~ x1 + factor(g) + offset(log(w)) with family=poisson; select lasso(lambda=[0.2, 0.05]) by BIC",
        "fit event ~ x1 + factor(g) + x2 with family=binomial; select enet(alpha=0.5, lambda=0.03) with keep=[x2]",
    ] {
        assert_same_path(&data, commands);
    }
}

/// They may have several minima, so each fit is checked on its own, from the rows.
#[test]
fn concave_paths_are_stationary() {
    type Slope = fn(f64, f64) -> f64;
    let methods: [(&str, Slope); 2] = [
        ("scad", |t, lambda| {
            lambda.min((3.7 * lambda - t).max(0.0) / 2.7)
        }),
        ("mcp", |t, lambda| (lambda - t / 3.0).max(0.0)),
    ];
    for (seed, (method, slope)) in methods.into_iter().enumerate() {
        let script = format!(
            "{}fit y ~ x1 + z + factor(g) + x2 + x3; select {method} by BIC",
            panel(205, 450 + 150 * seed, seed as u64)
        );
        let results = regfit::Interpreter::default().run(&script).unwrap();
        let model = results.last().unwrap().downcast::<Model>().unwrap();
        let fitted = model.fitted().unwrap();
        let data = &fitted.candidates.problem.data;
        let Trace::Path(path) = &fitted.choice.trace else {
            panic!("no path")
        };
        let mean = |values: &mut dyn Iterator<Item = f64>| values.sum::<f64>() / data.n as f64;
        let residuals = path.fits.residuals(data, 0..data.n);
        for column in 0..data.p() {
            let x = data.column(column);
            let centre = mean(&mut x.iter().copied());
            let sd = mean(&mut x.iter().map(|x| (x - centre).powi(2))).sqrt();
            for (at, &lambda) in path.lambdas.iter().enumerate().step_by(9) {
                let residuals = &residuals.as_slice()[at * data.n..];
                let gradient =
                    mean(&mut x.iter().zip(residuals).map(|(x, e)| (x - centre) * e)) / sd;
                let b = path.fits.slopes[(column, at)] * sd;
                let violation = match b == 0.0 {
                    true => gradient.abs() - lambda,
                    false => (gradient - slope(b.abs(), lambda).copysign(b)).abs(),
                };
                assert!(
                    violation < 2e-8,
                    "{method}, λ {at}, column {column}: {violation}"
                );
            }
        }
    }
}

/// The terms, sizes and scores that a search or an average went through.
fn record(choice: &Choice) -> Vec<f64> {
    let mut record = vec![choice.deviance, choice.parameters];
    record.extend(choice.terms.iter().map(|&term| term as f64));
    match &choice.trace {
        Trace::Steps(trace) => {
            for step in &trace.steps {
                let after = &step.after;
                record.extend([
                    step.term as f64,
                    after.size as f64,
                    after.deviance,
                    after.score,
                ]);
                record.extend((step.test.df1 > 0).then_some(step.test.f));
            }
            record.extend(trace.cv.iter().flat_map(|curve| &curve.mean));
        }
        Trace::Subsets(trace) => {
            for (subset, &score) in trace.subsets.iter().zip(&trace.scores) {
                record.extend(subset.terms.iter().map(|&term| term as f64));
                record.extend([subset.size as f64, subset.deviance, score]);
            }
        }
        Trace::Weights(trace) => record.extend(trace.members.iter().map(|member| member.weight)),
        _ => panic!("no search"),
    }
    record
}

#[test]
fn searches_are_those_on_plain_columns() {
    let data = panel(205, 450, 3);
    let squares = "fit y ~ x1 + factor(g) + x2 with weights=w;";
    let aliased = "fit y ~ x1 + z + factor(g) + x3;";
    let counts = "fit count ~ x1 + factor(g) with family=poisson;";
    for (fit, select) in [
        (squares, "select forward by CV(folds=fold)"),
        (squares, "select subsets(best=2) by Cp"),
        (squares, "average by Cp"),
        (aliased, "select backward by AIC"),
        (aliased, "select subsets(best=1) by AIC with keep=[z]"),
        (counts, "select stepwise by AIC"),
    ] {
        compare(&format!("{data}{fit}{select}"), |_, [found, expected]| {
            assert_same(
                &record(found),
                &record(expected),
                1e-7,
                &format!("{fit}{select}"),
            )
        });
    }
}

#[test]
fn what_needs_every_dummy_as_a_column_is_refused_past_the_limit() {
    let data = panel(600, 1300, 4);
    let script = format!("{data}fit count ~ x1 + factor(g) with family=poisson; select scad");
    let message = failure(&script);
    assert!(
        message.contains("600 levels") && message.contains("absorb"),
        "{message}"
    );
}

#[test]
fn a_fold_that_lacks_levels_still_compares_subsets_of_the_same_terms() {
    let data = panel(205, 900, 5);
    let fit = "fit y ~ x1 + x4 + factor(g)";
    // Levels under 20 are each in one fold alone.
    let folds = "derive part = ifelse(g < 20, g % 3, fold)";
    let script = format!("{data}{folds}; {fit}; select subsets by CV(folds=part)");
    let results = regfit::Interpreter::default().run(&script).unwrap();
    let model = results.last().unwrap().downcast::<Model>().unwrap();
    let Trace::Subsets(trace) = &model.fitted().unwrap().choice.trace else {
        panic!("no subsets")
    };
    let errors = &trace.cv.as_ref().unwrap().mean;
    assert!(errors[204] > errors[205] && errors[205] > errors[206]);
}
