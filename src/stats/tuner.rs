//! The choice among models in a row: the steps of a search, subsets by size, or a penalty's path.

use super::criterion::Criterion;
use super::cv::Curve;
use super::first_least;

/// What is known of each model's worth.
#[derive(Clone, Copy)]
pub struct Standings<'a> {
    /// By a criterion that needs no folds; the least wins.
    pub scores: &'a [f64],
    pub curve: Option<&'a Curve>,
}

/// The best of `allowed`, which are in order of preference. `None` if none has a score.
pub fn choose(by: &Criterion, standings: Standings, allowed: &[usize]) -> Option<usize> {
    let least = |scores: &[f64]| first_least(allowed.iter().map(|&at| scores[at]));
    match (by, standings.curve) {
        (Criterion::Cv(cv), Some(curve)) => {
            let losses = Vec::from_iter(curve.mean.iter().map(|&mean| curve.metric.as_loss(mean)));
            let best = allowed[least(&losses)?];
            let bound = losses[best] + cv.se * curve.se[best];
            let is_near = |&at: &usize| at == best || (cv.se > 0.0 && losses[at] <= bound);
            allowed.iter().copied().find(is_near)
        }
        _ => least(standings.scores).map(|best| allowed[best]),
    }
}
