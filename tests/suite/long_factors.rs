//! A long factor's fits and inference, against the same dummies as number columns.

use std::sync::Arc;

use rand::prelude::*;
use regfit::stats::data::{Data, Feature};
use regfit::stats::diagnosis::collinearity::Collinearity;
use regfit::stats::family::Family;
use regfit::stats::least_squares::covariance::{Covariance, Errors};
use regfit::stats::least_squares::{Solution, durbin_watson};
use regfit::stats::problem::{Problem, Term};

use crate::support::*;

const LEVELS: u32 = 212;

/// What a made-up design has besides its long factor and two number columns.
#[derive(Clone, Copy, Default)]
struct Shape {
    weighted: bool,
    no_intercept: bool,
    /// Columns before and after the factor that are constant within levels, and a nested factor.
    aliased: bool,
    /// Levels of one row.
    lone: bool,
    close: bool,
    counts: bool,
}

fn dummies(codes: &[u32], levels: std::ops::Range<u32>) -> Vec<Feature> {
    let codes = Arc::new(codes.to_vec());
    let feature = |level| Feature {
        numbers: Vec::new(),
        levels: vec![(codes.clone(), level)],
    };
    levels.map(feature).collect()
}

fn made_up(n: usize, shape: Shape, seed: u64) -> Problem {
    let random = &mut random(seed);
    let mut level = |row: u32| match row {
        _ if row < LEVELS => row,
        _ if row < 2 * LEVELS && !shape.lone => row - LEVELS,
        _ => random.random_range(0..LEVELS),
    };
    let codes = Vec::from_iter((0..n as u32).map(&mut level));
    let other = Vec::from_iter((0..n).map(|_| random.random_range(0..10)));
    let [effects, traits, x, z, noise] = [(); 5].map(|()| normals(n, random));
    let of_level = |values: &[f64]| Vec::from_iter(codes.iter().map(|&code| values[code as usize]));
    let effects = of_level(&effects);
    let numbers = |values: Vec<f64>| vec![Feature::from(Arc::new(values))];
    let response = (0..n).map(|row| {
        let line = effects[row] + x[row] - 0.5 * z[row];
        match shape {
            Shape { counts: true, .. } => (2.0 + 0.3 * (line + noise[row])).exp().ceil(),
            Shape { close: true, .. } => line + 1e-4 * noise[row],
            _ => line + noise[row] * (1.0 + x[row].abs()),
        }
    });
    let response = Arc::new(response.collect());
    let mut terms = vec![
        numbers(
            x.iter()
                .zip(&effects)
                .map(|(x, effect)| 50.0 + x + effect)
                .collect(),
        ),
        dummies(&codes, u32::from(!shape.no_intercept)..LEVELS),
        numbers(z.clone()),
        dummies(&other, 1..10),
    ];
    if shape.aliased {
        let regions = Vec::from_iter(codes.iter().map(|code| code % 9));
        let sum = z.iter().zip(of_level(&noise)).map(|(z, shift)| z + shift);
        terms.insert(0, numbers(of_level(&traits)));
        terms.insert(1, dummies(&regions, 1..9));
        terms.extend([numbers(effects), numbers(sum.collect())]);
    }
    let weights = shape
        .weighted
        .then(|| Arc::new((0..n).map(|_| random.random_range(0.2..3.0)).collect()));
    let mut end = 0;
    let term = |features: &Vec<Feature>| {
        end += features.len();
        Term {
            columns: end - features.len()..end,
            parts: Vec::new(),
        }
    };
    let ranges = Arc::new(terms.iter().map(term).collect());
    let data = Data::new(terms.concat(), response, weights, !shape.no_intercept);
    let family = if shape.counts {
        Family::Poisson
    } else {
        Family::Gaussian
    };
    Problem::new(data.with_family(family), ranges, false)
}

fn as_numbers(problem: &Problem) -> Problem {
    let data = &problem.data;
    let columns = (0..data.p()).map(|column| data.column(column)).collect();
    problem.on(data.take_columns(&[]).with_more_columns(columns))
}

#[track_caller]
fn assert_alike(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    let size = expected
        .iter()
        .fold(0.0, |size: f64, value| size.max(value.abs()));
    for (at, (a, b)) in found.iter().zip(expected).enumerate() {
        let is_close = (a - b).abs() <= 1e-7 * b.abs() + 1e-9 * size;
        assert!(
            is_close || (a.is_nan() && b.is_nan()),
            "at {at}: found {a}, expected {b}"
        );
    }
}

fn assert_same_fit(long: &Problem, kinds: &[Errors]) {
    let dense = &as_numbers(long);
    let [ours, theirs] = [long, dense].map(|problem| problem.full_fit().unwrap().unwrap());
    assert!(ours.root.bordered().is_some() && theirs.root.bordered().is_none());
    assert_eq!(ours.line.columns, theirs.line.columns);
    let figures = |fit: &Solution, data: &Data| {
        let mut figures = vec![
            fit.line.slopes.clone(),
            Vec::from_iter(fit.intercept),
            vec![fit.deviance],
            fit.line.predict(data),
            fit.leverages(data),
        ];
        for alias in &fit.aliases {
            figures.push([vec![alias.column as f64], alias.line.dense(data.p())].concat());
        }
        for &errors in kinds {
            let covariance = Covariance::of(fit, data, errors).unwrap().unwrap();
            figures.extend([covariance.slope_errors(), vec![covariance.intercept_se]]);
            figures.push(covariance.line_errors(&fit.line, data));
            for positions in [0..fit.line.columns.len(), 20..150, 0..1] {
                figures.push(vec![
                    covariance.wald_of_slopes(&fit.line, &Vec::from_iter(positions)),
                ]);
            }
        }
        figures
    };
    assert_eq!(ours.aliases.len(), theirs.aliases.len());
    for (found, expected) in figures(ours, &long.data)
        .iter()
        .zip(figures(theirs, &dense.data))
    {
        assert_alike(found, &expected);
    }
}

#[test]
fn loose_and_close_fits_have_the_dummies_errors() {
    let weighted = Shape {
        weighted: true,
        ..Shape::default()
    };
    assert_same_fit(
        &made_up(600, weighted, 1),
        &[Errors::Classical, Errors::HC3],
    );
    let close = Shape {
        close: true,
        no_intercept: true,
        ..Shape::default()
    };
    assert_same_fit(&made_up(500, close, 2), &[Errors::Classical, Errors::HC1]);
}

#[test]
fn the_later_of_dependent_columns_is_the_alias() {
    for no_intercept in [false, true] {
        let shape = Shape {
            aliased: true,
            weighted: true,
            no_intercept,
            ..Shape::default()
        };
        assert_same_fit(&made_up(600, shape, 3), &[Errors::HC0]);
    }
}

#[test]
fn levels_may_have_one_row_or_none() {
    let problem = made_up(
        600,
        Shape {
            lone: true,
            ..Shape::default()
        },
        4,
    );
    assert_same_fit(&problem, &[Errors::HC2]);
    let is_held = |&row: &u32| {
        [0, 7, LEVELS - 1].iter().any(|&level| {
            let (codes, _) = problem.data.indicated(1).unwrap();
            codes[row as usize] == level
        })
    };
    let (train, _) = problem
        .hold_out(&Vec::from_iter((0..600).filter(is_held)))
        .unwrap();
    assert_same_fit(&train, &[Errors::Classical, Errors::HC1]);
}

#[test]
fn counts_have_the_dummies_maximum() {
    let shape = Shape {
        counts: true,
        aliased: true,
        ..Shape::default()
    };
    assert_same_fit(&made_up(600, shape, 5), &[Errors::Classical, Errors::HC0]);
}

#[test]
fn diagnosis_is_that_of_the_dummies() {
    let long = made_up(
        1100,
        Shape {
            weighted: true,
            ..Shape::default()
        },
        6,
    );
    let [found, expected] = [&long, &as_numbers(&long)].map(|problem| {
        let fit = problem.least_squares().unwrap();
        let collinearity =
            Collinearity::of(problem, &[0, 1, 2, 3], &[vec![0, 1, 2, 3]], fit).unwrap();
        let residuals = normals(1100, &mut random(7));
        let serial = durbin_watson::test(fit, &problem.data, &residuals).unwrap();
        let inflations = collinearity.of_terms.iter().map(|inflation| inflation.vif);
        Vec::from_iter(inflations.chain([collinearity.condition_number, serial.test.p]))
    });
    for (found, expected) in found.into_iter().zip(expected) {
        assert_alike(&[found], &[expected]);
    }
}

#[test]
fn tabulated_cross_products_are_the_multiplied_ones() {
    let shape = Shape {
        aliased: true,
        weighted: true,
        ..Shape::default()
    };
    let long = made_up(500, shape, 8);
    let dense = as_numbers(&long);
    assert_alike(
        long.moments().unwrap().cross.as_slice(),
        dense.moments().unwrap().cross.as_slice(),
    );
    assert_alike(
        &long.scales().unwrap().lengths,
        &dense.scales().unwrap().lengths,
    );
}

#[test]
fn a_saved_model_past_the_dense_limit_predicts_the_same() {
    let folder = folder(&[]);
    let rows = (0..24_000).map(|row| format!("g{},{},{}\n", row % 8000, row % 7, row * row % 101));
    let table = format!("g,x,y\n{}lone,1,1\n", String::from_iter(rows));
    std::fs::write(folder.path().join("long.csv"), table).unwrap();
    let predicted = |script: &str| {
        let run = regfit(
            folder.path(),
            &[
                "-e",
                &format!("{script}; predict g=[\"g17\", \"lone\"], x=3"),
            ],
        );
        assert_eq!(run.status, 0, "{}", run.err);
        Vec::from_iter(run.out.lines().rev().take(3).map(String::from))
    };
    assert_eq!(
        predicted("load \"long.csv\"; quiet fit y ~ x + g with se=HC1; save with file=\"m.json\""),
        predicted("load \"m.json\"")
    );
}
