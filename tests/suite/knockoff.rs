//! Knockoffs against their guarantee, and a tuned α against each α alone.

use crate::support::*;

#[test]
fn knockoffs_bound_the_false_discovery_rate_and_find_strong_terms() {
    let runs = "let false_share = 0; let found = 0
        for i in 1:60 {
            quiet simulate n=120, beta=rep(1, 8), p=24
            quiet fit y ~ .
            quiet select knockoff(fdr=0.25) as s
            let false_share = false_share + (s$size - 8 * s$recall) / max([s$size, 1]) / 60
            let found = found + s$recall / 60
        }
        print [false_share, found]";
    let result = last(runs);
    let rates = list(&result["values"][0]);
    assert!(number(&rates[0]) < 0.25, "{result}");
    assert!(number(&rates[1]) > 0.8, "{result}");
}

#[test]
fn knockoffs_refuse_what_their_guarantee_does_not_cover() {
    for (script, cause) in [
        ("fit y ~ .; select knockoff by AIC", "no `by`"),
        ("fit y ~ .; select knockoff with size=2", "no `by`"),
        ("fit y ~ x1 * x2; select knockoff", "its parts"),
        (
            "derive z = x1 + x2; fit y ~ .; select knockoff",
            "no knockoff",
        ),
        ("fit y ~ . with se=HC3; select knockoff", "classical"),
    ] {
        let error = failure(&format!("simulate n=40, beta=[1, 1], p=4; {script}"));
        assert!(error.contains(cause), "{error}");
    }
    let error = failure("simulate n=20, beta=[1], p=10; fit y ~ .; select knockoff");
    assert!(error.contains("twice"), "{error}");
}

#[test]
fn a_tuned_alpha_is_the_best_of_those_fitted_alone() {
    let squares = "simulate n=60, beta=[1, 0.5, 0.3], p=8; fit y ~ .";
    let binary = "simulate n=90, beta=[1, 0.5], p=5, family=binomial
        fit y ~ . with family=binomial";
    for (fit, by, strict, field, side) in [
        (squares, "CV", "CV", "cv", 1.0),
        (squares, "CV(se=1)", "CV", "cv", 1.0),
        (squares, "BIC", "BIC", "bic", 1.0),
        (binary, "CV(metric=auc)", "CV(metric=auc)", "cv", -1.0),
    ] {
        let run = |alpha: &str, by| last(&format!("{fit}; select enet(alpha={alpha}) by {by}"));
        let losses =
            ["1", "0.4", "0"].map(|alpha| (alpha, side * number(&run(alpha, strict)[field])));
        let (best, _) = losses
            .iter()
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .unwrap();
        let tuned = run("[0, 0.4, 1]", by);
        let alone = run(best, by);
        for field in ["alpha", "lambda", "deviance"] {
            assert_eq!(number(&tuned[field]), number(&alone[field]), "{by}");
        }
    }
}
