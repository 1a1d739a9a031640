//! The searches against brute force.

use rand::RngExt;

use crate::support::*;

/// A term's name, its columns and its parts.
type Term = (String, Vec<Vec<f64>>, Vec<usize>);

/// A script that fits awkward candidates, their terms, and the response.
fn awkward(seed: u64) -> (String, Vec<Term>, Vec<f64>) {
    let n = 60;
    let mut random = random(seed + 1000);
    let mut columns = sample(n, if seed % 5 == 4 { 10 } else { 6 }, 0.7, seed);
    match seed % 4 {
        1 => columns.push(("copy".into(), columns[1].1.clone())),
        2 => columns.push((
            "near".into(),
            columns[2]
                .1
                .iter()
                .zip(normals(n, &mut random))
                .map(|(x, noise)| x + 1e-6 * noise)
                .collect(),
        )),
        3 => columns.push((
            "sum".into(),
            columns[1]
                .1
                .iter()
                .zip(&columns[4].1)
                .map(|(a, b)| a + b)
                .collect(),
        )),
        _ => {}
    }
    let mut terms: Vec<Term> = columns[1..]
        .iter()
        .map(|(name, values)| (name.clone(), vec![values.clone()], vec![]))
        .collect();
    let mut formula = terms
        .iter()
        .map(|term| term.0.as_str())
        .collect::<Vec<_>>()
        .join(" + ");
    if !seed.is_multiple_of(3) {
        let group: Vec<f64> = (0..n)
            .map(|_| f64::from(random.random_range(0..4)))
            .collect();
        columns[0]
            .1
            .iter_mut()
            .zip(&group)
            .for_each(|(y, group)| *y += 0.6 * (group % 2.0));
        let dummies = |times: &[f64]| {
            (1..4)
                .map(|level| {
                    group
                        .iter()
                        .zip(times)
                        .map(|(&own, x)| if own == f64::from(level) { *x } else { 0.0 })
                        .collect()
                })
                .collect()
        };
        terms.push(("g".into(), dummies(&vec![1.0; n]), vec![]));
        formula += " + factor(g)";
        if seed % 3 == 2 {
            terms.push((
                "x3:g".into(),
                dummies(&columns[3].1),
                vec![2, terms.len() - 1],
            ));
            formula += " + x3:factor(g)";
        }
        columns.push(("g".into(), group));
    }
    (
        format!("{}fit y ~ {formula}\n", load(&columns)),
        terms,
        columns.swap_remove(0).1,
    )
}

fn fit_of(terms: &[Term], chosen: &[usize], y: &[f64]) -> (f64, usize) {
    plain_fit(
        &chosen
            .iter()
            .flat_map(|&term| &terms[term].1)
            .collect::<Vec<_>>(),
        y,
    )
}

fn is_hierarchical(terms: &[Term], chosen: &[usize]) -> bool {
    chosen
        .iter()
        .all(|&term| terms[term].2.iter().all(|part| chosen.contains(part)))
}

#[test]
fn subsets_agree_with_brute_force() {
    for seed in 0..24 {
        let (script, terms, y) = awkward(seed);
        let mut all: Vec<(usize, f64, Vec<usize>)> = Vec::new();
        for bits in 0..1usize << terms.len() {
            let chosen: Vec<usize> = (0..terms.len())
                .filter(|term| bits >> term & 1 == 1)
                .collect();
            let (sse, rank) = fit_of(&terms, &chosen, &y);
            if is_hierarchical(&terms, &chosen)
                && rank
                    == chosen
                        .iter()
                        .map(|&term| terms[term].1.len())
                        .sum::<usize>()
            {
                all.push((rank, sse, chosen));
            }
        }
        all.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (options, best, keeps, most) in [
            ("(best=1)", 1, false, 99),
            ("(best=3) with keep=[x2], max_terms=5", 3, true, 5),
            ("(best=all)", usize::MAX, false, 99),
        ] {
            let allowed: Vec<_> = all
                .iter()
                .filter(|subset| subset.0 <= most && (!keeps || subset.2.contains(&1)))
                .collect();
            let expected: Vec<_> = allowed
                .chunk_by(|a, b| a.0 == b.0)
                .flat_map(|size| size.iter().take(best))
                .collect();
            let found = last(&format!("{script}select subsets{options}"));
            assert_eq!(
                list(&found["subsets"]).len(),
                expected.len(),
                "seed {seed}, {options}"
            );
            for (found, expected) in list(&found["subsets"]).iter().zip(expected) {
                assert_eq!(found["size"], expected.0);
                assert_close(&found["sse"], expected.1, 1e-7);
            }
        }
    }
}

#[test]
fn a_pruned_search_finds_what_a_full_listing_does() {
    for seed in 0..6 {
        let script =
            load(&sample(50, 15, [0.0, 0.5, 0.95][seed as usize % 3], seed)) + "fit y ~ .\n";
        let pruned = last(&format!("{script}select subsets"));
        let listed = last(&format!("{script}select subsets(best=all)"));
        let firsts: Vec<_> = list(&listed["subsets"])
            .chunk_by(|a, b| a["size"] == b["size"])
            .map(|size| &size[0]["terms"])
            .collect();
        assert_eq!(
            list(&pruned["subsets"])
                .iter()
                .map(|subset| &subset["terms"])
                .collect::<Vec<_>>(),
            firsts
        );
    }
}

#[test]
fn each_step_by_aic_is_the_best_move() {
    for (seed, start) in (0..24).zip(
        ["empty", "full", "full", "empty", "full"]
            .into_iter()
            .cycle(),
    ) {
        let (script, terms, y) = awkward(seed);
        let aic = |chosen: &[usize]| {
            Some(fit_of(&terms, chosen, &y))
                .map(|(sse, rank)| 60.0 * (sse / 60.0).ln() + 2.0 * rank as f64)
                .unwrap()
        };
        let moved = |chosen: &[usize], term: usize| {
            (0..terms.len())
                .filter(|&own| chosen.contains(&own) != (own == term))
                .collect::<Vec<_>>()
        };
        let best_move = |chosen: &[usize]| {
            (0..terms.len())
                .map(|term| moved(chosen, term))
                .filter(|next| is_hierarchical(&terms, next))
                .map(|next| aic(&next))
                .fold(f64::MAX, f64::min)
        };
        let mut chosen: Vec<usize> = (0..terms.len())
            .filter(|&term| start == "full" && !["copy", "sum"].contains(&terms[term].0.as_str()))
            .collect();
        for step in list(&last(&format!("{script}select stepwise(start={start}) by AIC"))["steps"])
        {
            let next = moved(
                &chosen,
                terms
                    .iter()
                    .position(|term| step["term"] == term.0)
                    .unwrap(),
            );
            assert!(
                aic(&next) < aic(&chosen) && aic(&next) < best_move(&chosen) + 1e-6,
                "seed {seed}: {step}"
            );
            chosen = next;
        }
        assert!(best_move(&chosen) > aic(&chosen) - 1e-6, "seed {seed}");
    }
}

#[test]
fn units_offsets_and_order_do_not_change_a_choice() {
    for seed in 0..6 {
        let columns = sample(70, 9, 0.8, seed);
        let mut changed = columns.clone();
        changed[1..].reverse();
        for (at, (_, values)) in changed.iter_mut().enumerate() {
            values.iter_mut().for_each(|value| {
                *value = (*value + 1e5 * at as f64) * 10f64.powi(3 * at as i32 - 12)
            });
        }
        for method in [
            "subsets",
            "forward",
            "backward",
            "stepwise by BIC",
            "stepwise by CV",
            "subsets by PRESS",
            "subsets by CV(se=1)",
        ] {
            let [ours, theirs] = [&columns, &changed]
                .map(|table| last(&format!("{}fit y ~ .; select {method}", load(table))));
            assert_eq!(
                strings(&ours["terms"]),
                strings(&theirs["terms"])
                    .into_iter()
                    .rev()
                    .collect::<Vec<_>>(),
                "{method}"
            );
        }
    }
}

#[test]
fn cross_validation_reruns_the_search_in_each_fold() {
    let table = load(&sample(45, 6, 0.5, 3)) + "derive k = row() % 3 as all\n";
    let fold_error = |fold: usize| {
        let script = format!(
            "{table}filter k == {fold} as test; filter k != {fold} from all; fit y ~ . - k; select forward(in=1) with size=2; compare with test=test"
        );
        number(&last(&script)["models"][0]["test_mse"]) / 3.0
    };
    assert_close(
        &last(&format!(
            "{table}fit y ~ . - k; select forward(in=1) by CV(folds=k)"
        ))["steps"][1]["cv"],
        (0..3).map(fold_error).sum(),
        1e-9,
    );
}

#[test]
fn sizes_are_met_and_wide_data_are_searched() {
    for method in [
        "subsets",
        "forward",
        "backward",
        "stepwise",
        "stepwise(start=full) by AIC",
        "lasso",
        "mcp by BIC",
    ] {
        for size in [1, 6] {
            assert_eq!(
                last(&format!(
                    "load mtcars; fit mpg ~ .; select {method} with size={size}"
                ))["size"],
                size,
                "{method}"
            );
        }
        assert!(
            number(
                &last(&format!(
                    "load mtcars; fit mpg ~ .; select {method} with max_terms=1"
                ))["size"]
            ) <= 1.0,
            "{method}"
        );
    }
    let wide = "simulate n=30, beta=[4, 0, 4], p=60; fit y ~ .;";
    assert_eq!(
        strings(&last(&format!("{wide} select subsets by EBIC with max_terms=2"))["terms"]),
        ["x1", "x3"]
    );
    assert_eq!(last(&format!("{wide} select forward by AIC"))["size"], 14);
}

#[test]
fn each_step_by_press_is_the_best_of_all_refits() {
    for seed in 0..6 {
        let table = load(&sample(30, 7, 0.6, seed));
        let fit = |terms: &[String]| {
            format!(
                "{table} derive w = 1 + row() % 3; fit y ~ 1 {} with weights=w",
                terms.concat()
            )
        };
        let all: Vec<String> = (1..=7).map(|at| format!("+x{at}")).collect();
        for (start, mut terms) in [("empty", Vec::new()), ("full", all.clone())] {
            let press = |terms: &[String]| number(&last(&fit(terms))["press"]);
            let toggled = |terms: &[String], moved: &String| -> Vec<String> {
                all.iter()
                    .filter(|&term| terms.contains(term) != (term == moved))
                    .cloned()
                    .collect()
            };
            let found = last(&format!(
                "{}; select stepwise(start={start}) by PRESS",
                fit(&all)
            ));
            for step in list(&found["steps"]) {
                let scores = all
                    .iter()
                    .map(|moved| (press(&toggled(&terms, moved)), moved));
                let (_, best) = scores.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
                assert_eq!(step["term"], best[1..]);
                terms = toggled(&terms, best);
            }
            assert!(
                all.iter()
                    .all(|moved| press(&toggled(&terms, moved)) >= press(&terms))
            );
        }
    }
}
