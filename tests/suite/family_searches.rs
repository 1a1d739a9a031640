//! Searches in the families other than least squares, against a fresh fit of every model.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;
use regfit::stats::choice::Bounds;
use regfit::stats::criterion::{Criterion, Formula, Scorer};
use regfit::stats::data::{Data, Outcome};
use regfit::stats::family::{Family, Link};
use regfit::stats::least_squares::Solution;
use regfit::stats::least_squares::covariance::{Errors, test_of_last};
use regfit::stats::problem::{Problem, Term};
use regfit::stats::search::stepwise::{Direction, Stepwise, Stop, Thresholds};
use regfit::stats::search::subsets;

use crate::support::*;

const FAMILIES: [Family; 6] = [
    Family::Binomial(Link::Logit),
    Family::Binomial(Link::Probit),
    Family::Binomial(Link::Cloglog),
    Family::Poisson,
    Family::NegativeBinomial(Some(2.0)),
    Family::Gamma,
];
/// In `awkward`, the term that may separate.
const RARE: usize = 4;

/// `numbers` columns, a factor and its interaction with the first. By the seed, there are weights,
/// offsets, an aliased column and one that separates.
fn awkward(family: Family, numbers: usize, seed: u64) -> Problem {
    let n = 120;
    let mut random = random(seed + 77);
    let drawn = sample(n, numbers, 0.6, seed).into_iter().skip(1);
    let mut columns = Vec::from_iter(drawn.map(|(_, values)| values));
    let offsets = Vec::from_iter(normals(n, &mut random).iter().map(|z| 0.2 * z));
    let weights = Vec::from_iter((0..n).map(|_| f64::from(random.random_range(1..4))));
    let response = |row: usize| {
        let link = 0.5 * columns[0][row] - 0.4 * columns[2][row] + 0.3 * (row % 3) as f64 - 0.4;
        let wait = -random.random::<f64>().ln();
        match family {
            Family::Binomial(_) => f64::from((-wait).exp() < family.mean(link)),
            Family::Gamma => wait * link.exp(),
            _ => (2.0 * wait * link.exp()).floor(),
        }
    };
    let y = Vec::from_iter((0..n).map(response));
    match seed % 3 {
        1 => {
            columns[3] = (0..n)
                .map(|row| columns[0][row] + columns[2][row])
                .collect()
        }
        2 if family != Family::Gamma => {
            columns[RARE] = (0..n)
                .map(|row| f64::from(row < 20 && y[row] == 0.0))
                .collect()
        }
        _ => columns[1].iter_mut().for_each(|x| *x = 1e9 + 1e6 * *x),
    }
    for times in [vec![1.0; n], columns[0].clone()] {
        for level in 1..3 {
            columns.push(
                (0..n)
                    .map(|row| times[row] * f64::from(row % 3 == level))
                    .collect(),
            );
        }
    }
    let term = |columns, parts| Term { columns, parts };
    let mut terms = Vec::from_iter((0..numbers).map(|at| term(at..at + 1, vec![])));
    terms.push(term(numbers..numbers + 2, vec![]));
    terms.push(term(numbers + 2..numbers + 4, vec![0, numbers]));
    let features = columns
        .into_iter()
        .map(|values| Arc::new(values).into())
        .collect();
    let is_plain = seed.is_multiple_of(2);
    let data = Data::new(
        features,
        Arc::new(y),
        (!is_plain).then(|| Arc::new(weights)),
        true,
    );
    let outcome = Outcome {
        family,
        is_quasi: false,
        offsets: (!is_plain).then(|| Arc::new(offsets)),
        trials: None,
    };
    Problem::new(data.with_outcome(outcome), Arc::new(terms), false)
}

/// Every model that holds its interactions' parts and doesn't separate.
fn every_fit(problem: &Problem) -> BTreeMap<Vec<usize>, Arc<Solution>> {
    let count = problem.terms.len();
    let fit = |bits: usize| {
        let terms = Vec::from_iter((0..count).filter(|term| bits >> term & 1 == 1));
        let mut parts = terms.iter().flat_map(|&term| &problem.terms[term].parts);
        parts.all(|part| terms.contains(part)).then_some(())?;
        let fit = problem.try_fit(&problem.columns_of(&terms)).unwrap()?;
        Some((terms, fit))
    };
    (0..1 << count).filter_map(fit).collect()
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-7 * a.abs().max(1.0)
}

fn check_subsets(
    problem: &Problem,
    fits: &BTreeMap<Vec<usize>, Arc<Solution>>,
    best: Option<usize>,
    bounds: &Bounds,
) {
    let mut expected = Vec::new();
    for (terms, fit) in fits {
        let size = fit.line.columns.len();
        let is_kept = bounds.keep.iter().all(|term| terms.contains(term));
        if is_kept && fit.aliases.is_empty() && size <= bounds.largest() {
            expected.push((size, fit.deviance));
        }
    }
    expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let by_size = expected.chunk_by(|(a, _), (b, _)| a == b);
    let expected =
        Vec::from_iter(by_size.flat_map(|all| all.iter().take(best.unwrap_or(usize::MAX))));
    let found = subsets::search(problem, best, bounds).unwrap();
    let case = format!("{:?}, {best:?}, {bounds:?}", problem.data.family);
    assert_eq!(found.subsets.len(), expected.len(), "{case}");
    for (subset, &(size, deviance)) in found.subsets.iter().zip(expected) {
        assert_eq!(subset.size, size, "{case}");
        assert!(is_near(subset.deviance, deviance), "{case}: {subset:?}");
        assert!(is_near(fits[&subset.terms].deviance, deviance), "{case}");
    }
    let separates = !fits.contains_key(&vec![RARE]);
    assert_eq!(
        found.separated,
        Vec::from_iter(separates.then(|| vec![RARE]))
    );
}

#[test]
fn subsets_are_those_of_brute_force() {
    let kept = Bounds {
        keep: vec![1],
        ..Bounds::default()
    };
    let small = Bounds {
        most: Some(2),
        ..Bounds::default()
    };
    for (at, family) in FAMILIES.into_iter().enumerate() {
        for seed in at as u64..at as u64 + 3 {
            let problem = awkward(family, 6, seed);
            let fits = every_fit(&problem);
            check_subsets(&problem, &fits, Some(1), &Bounds::default());
            check_subsets(&problem, &fits, Some(3), &kept);
            check_subsets(&problem, &fits, Some(2), &small);
            check_subsets(&problem, &fits, None, &Bounds::default());
        }
    }
}

#[test]
fn a_search_with_a_forecast_is_exact_too() {
    let problem = awkward(FAMILIES[0], 10, 3);
    check_subsets(&problem, &every_fit(&problem), Some(1), &Bounds::default());
}

fn toggled(terms: &[usize], term: usize) -> Vec<usize> {
    let is_in = |other: &usize| terms.contains(other) != (*other == term);
    (0..16).filter(is_in).collect()
}

/// Walks the search's steps, and at each asks every other move whether it would have done better.
fn check_steps(problem: &Problem, fits: &BTreeMap<Vec<usize>, Arc<Solution>>, search: &Stepwise) {
    let scorer = Scorer::of(problem).unwrap();
    let aic = |fit: &Solution| scorer.score(Formula::Aic, fit.deviance, fit.parameters() as f64);
    // Under zero if the move qualifies, and least for the one to be made.
    let cost = |terms: &[usize], term: usize| {
        let adds = !terms.contains(&term);
        let after = fits.get(&toggled(terms, term))?;
        let is_allowed = search.direction
            != if adds {
                Direction::Backward
            } else {
                Direction::Forward
            };
        (is_allowed && after.parameters() != fits[terms].parameters()).then_some(())?;
        let Some(Thresholds { enter, leave }) = search.thresholds else {
            return Some(aic(after) - aic(&fits[terms]));
        };
        let others = if adds {
            terms.to_vec()
        } else {
            toggled(terms, term)
        };
        let larger =
            problem.take_columns(&problem.columns_of(&[others.clone(), vec![term]].concat()));
        let fit = larger.full_fit().unwrap()?;
        let first = problem.columns_of(&others).len();
        let test = test_of_last(
            fit,
            &larger.data,
            search.errors,
            first,
            fits[&others].deviance,
        );
        let p = test.unwrap().p();
        // Any removal that qualifies comes before every addition.
        Some(if adds {
            (p / enter).ln()
        } else {
            1e6 * (leave - p)
        })
    };
    let least = |terms: &[usize]| {
        let costs = (0..problem.terms.len()).filter_map(|term| cost(terms, term));
        costs.fold(0.0, f64::min)
    };
    let trace = search.walk(problem, |_| ()).unwrap();
    let case = format!("{:?}, {search:?}", problem.data.family);
    let mut terms = trace.start_terms.clone();
    for step in &trace.steps {
        assert!(
            is_near(cost(&terms, step.term).unwrap(), least(&terms)),
            "{case}: {step:?}"
        );
        terms = toggled(&terms, step.term);
        assert!(
            is_near(step.after.deviance, fits[&terms].deviance),
            "{case}"
        );
    }
    assert!(
        matches!(trace.stop, Stop::SeenBefore) || least(&terms) == 0.0,
        "{case}"
    );
    let separates = !fits.contains_key(&vec![RARE]);
    assert_eq!(
        trace.separated,
        Vec::from_iter(separates.then_some(RARE)),
        "{case}"
    );
}

#[test]
fn each_step_is_the_best_of_all_refits() {
    let by_p = Some(Thresholds {
        enter: 0.3,
        leave: 0.35,
    });
    let rules = [
        (None, Errors::Classical),
        (by_p, Errors::Classical),
        (by_p, Errors::HC0),
    ];
    for (at, family) in FAMILIES.into_iter().enumerate() {
        for seed in at as u64 + 10..at as u64 + 13 {
            let problem = awkward(family, 5, seed);
            let fits = every_fit(&problem);
            for direction in [Direction::Forward, Direction::Backward, Direction::Both] {
                for (thresholds, errors) in rules {
                    let search = Stepwise {
                        direction,
                        starts_full: direction == Direction::Backward,
                        thresholds,
                        by: Some(Criterion::Formula(Formula::Aic)),
                        errors,
                        bounds: Bounds::default(),
                    };
                    check_steps(&problem, &fits, &search);
                }
            }
        }
    }
}

/// `rare` is 1 only where y is 0.
const SEPARATED: &str = "load \"\"\"\ny,x,z,rare\n0,1,3,1\n0,2,1,1\n1,3,4,0\n0,4,1,0\n1,5,5,0\n0,6,9,0\n\
    1,7,2,0\n1,8,6,0\n0,2,5,0\n1,1,3,0\n1,9,5,0\n0,5,8,0\n\"\"\"\nfit y ~ . with family=binomial\n";

#[test]
fn what_separates_is_left_out_and_named() {
    for method in [
        "select forward",
        "select backward",
        "select subsets",
        "average",
    ] {
        let model = last(&format!("{SEPARATED}{method}"));
        assert_eq!(strings(&model["separated"]), ["rare"], "{method}");
        assert!(!strings(&model["terms"]).contains(&"rare"), "{method}");
    }
    assert!(failure(&format!("{SEPARATED}select forward with keep=[rare]")).contains("`keep`"));
}

#[test]
fn an_average_weighs_the_coefficients_by_aic() {
    let average = last(&format!("{SEPARATED}average"));
    let models = ["1", "x", "z", "x + z"]
        .map(|terms| last(&format!("{SEPARATED}fit y ~ {terms} with family=binomial")));
    let weight = |model: &serde_json::Value| (-number(&model["aic"]) / 2.0).exp();
    let total: f64 = models.iter().map(weight).sum();
    for name in ["(Intercept)", "x", "z"] {
        let parts = models
            .iter()
            .map(|model| weight(model) * model["coef"][name].as_f64().unwrap_or(0.0));
        assert_close(&average["coef"][name], parts.sum::<f64>() / total, 1e-8);
    }
}
