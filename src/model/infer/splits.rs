//! Repeated sample splitting (Meinshausen, Meier and Bühlmann, 2009): one half of the rows chooses,
//! and the other tests.

use rand::RngExt;

use crate::diagnostic::{Result, bail};
use crate::message::key;
use crate::model::{Candidates, Fitted};
use crate::stats::anova::{type_two, wald_type_two};
use crate::stats::cv::{Cv, Folds};
use crate::stats::judge::{Failures, replicate};
use crate::stats::least_squares::covariance::Covariance;
use crate::stats::metric::Metric;
use crate::stats::problem::Problem;
use crate::stats::random;
use crate::stats::significance::JointTest;

/// The least quantile γ of the repeats that is pooled.
const LEAST_QUANTILE: f64 = 0.05;

/// What the repeats found, for each candidate term.
pub struct Splits {
    /// Adjusted for the selection, and for testing many terms.
    pub p: Vec<f64>,
    /// The share of all the repeats that chose it and tested their choice.
    pub frequency: Vec<f64>,
    pub reps: usize,
    pub failures: Failures,
}

/// Reruns the model's recipe on `reps` random halves.
pub fn run(fitted: Fitted, reps: usize, seed: u64) -> Result<Splits> {
    let candidates = fitted.candidates;
    let problem = candidates.source();
    let data = &problem.data;
    candidates.check_resamplable()?;
    if candidates.transformation.is_some() || data.keys.times.is_some() {
        bail!(splits_of_series);
    } else if data.keys.clusters.len() > 1 {
        bail!(splits_of_two_way_clusters);
    }
    let (repeats, failures) = replicate(key!(task_splitting), reps, |index| {
        // Two folds keep clusters whole, and give each half both classes.
        let two_folds = Cv {
            folds: Folds::Random(2),
            metric: Metric::Deviance,
            se: 0.0,
            repeats: 1,
            seed: random::stream(seed, index as u64).random(),
        };
        let halves = two_folds.plan(data)?;
        let half = |at: usize| {
            let rows = data.take_rows(halves[at].clone()).swept_afresh();
            rows.map(|rows| problem.on(rows))
        };
        let chosen = fitted.recipe.run(&half(1)?)?.terms;
        let p = match chosen.is_empty() {
            true => Vec::new(),
            false => adjusted_p_values(candidates, &half(0)?, &chosen)?,
        };
        Ok(Vec::from_iter(chosen.into_iter().zip(p)))
    })?;
    let mut by_term = vec![Vec::new(); problem.terms.len()];
    for (term, p) in repeats.into_iter().flatten() {
        by_term[term].push(p);
    }
    Ok(Splits {
        frequency: Vec::from_iter(by_term.iter().map(|p| p.len() as f64 / reps as f64)),
        p: by_term.into_iter().map(|p| pooled(p, reps)).collect(),
        reps,
        failures,
    })
}

/// Each chosen term's type II p-value on fresh rows, times their number; 1 where it has no test.
fn adjusted_p_values(
    candidates: &Candidates,
    half: &Problem,
    chosen: &[usize],
) -> Result<Vec<f64>> {
    let terms = &candidates.formula.terms;
    let errors = candidates.errors;
    let solution = half.fit(&half.columns_of(chosen))?;
    let scale = solution.scale(&half.data);
    let df = errors.test_df(&half.data, scale.df);
    if df < 1.0 || (solution.family.is_gaussian() && solution.is_exact) {
        bail!(half_too_small_to_test);
    }
    let covariance = match errors.is_robust() {
        true => Covariance::of(&solution, &half.data, errors)?,
        false => None,
    };
    // Deviances compare only at one θ.
    let at_theta = half.with_family(solution.family);
    let adjusted = |&term: &usize| {
        let (mut outer, others): (Vec<usize>, Vec<usize>) = chosen
            .iter()
            .partition(|&&other| terms[other].contains(&terms[term]));
        outer.retain(|&other| other != term);
        let (extra, df1) = type_two(&at_theta, &solution, term, &others, outer.is_empty())?;
        let test = if errors.is_robust() {
            let square =
                wald_type_two(half, &solution.line, covariance.as_ref(), term, &outer, df1);
            JointTest::wald(square, df1, df)
        } else {
            JointTest::partial(extra, df1, scale)
        };
        Ok(match test.f.is_nan() {
            true => 1.0,
            false => (test.p() * chosen.len() as f64).min(1.0),
        })
    };
    chosen.iter().map(adjusted).collect()
}

/// (1 − log 0.05) times the least, over γ from 0.05, of the γ quantile divided by γ. Those of the
/// `reps` repeats that are not in `p` have p = 1, and so can't bring it under 1.
fn pooled(mut p: Vec<f64>, reps: usize) -> f64 {
    p.sort_by(f64::total_cmp);
    let quantiles = (1..=reps).map(|rank| rank as f64 / reps as f64).zip(p);
    quantiles
        .filter(|&(share, _)| share >= LEAST_QUANTILE)
        .map(|(share, p)| (1.0 - LEAST_QUANTILE.ln()) * p / share)
        .fold(1.0, f64::min)
}

#[cfg(test)]
mod tests {
    use super::pooled;

    #[test]
    fn pooling_agrees_with_a_sum_by_hand() {
        // Of 40 repeats the least is under γ = 0.05. The rest give 0.02, 0.016 and 5.
        let p = pooled(vec![0.5, 0.0012, 1e-9, 0.001], 40);
        assert!((p - 0.016 * 3.995_732_273_554).abs() < 1e-12);
        assert_eq!(pooled(vec![0.0, 0.0], 50), 1.0);
        assert_eq!(pooled(vec![0.3; 10], 10), 1.0);
    }
}
