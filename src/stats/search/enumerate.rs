//! Every subset up to a size, by adding terms. It needs no full fit, so it also serves when p ≥ n.

use super::leaders::Leaders;
use super::state::{State, toggled};
use super::subsets::Subset;
use crate::diagnostic::Result;
use crate::linalg::parallel;
use crate::message::key;
use crate::watch::{self, Task};

/// How many subsets there are of each size, if no term is aliased or lacks a part.
pub fn counts(start: &State, largest: usize) -> Vec<f64> {
    let mut counts = vec![0.0; largest.max(start.size()) + 1];
    counts[start.size()] = 1.0;
    for (term, _) in start
        .terms
        .iter()
        .zip(&start.is_in)
        .filter(|(_, is_in)| !**is_in)
    {
        for size in (term.columns.len()..counts.len()).rev() {
            counts[size] += counts[size - term.columns.len()];
        }
    }
    counts
}

/// Arithmetic operations, roughly.
pub fn work(start: &State, largest: usize) -> f64 {
    counts(start, largest).iter().rev().skip(1).sum::<f64>() * start.work()
}

/// Offers `leaders` the subsets that hold `start`.
pub fn search(start: &State, leaders: &Leaders) -> Result<()> {
    let task = Task::start(key!(task_trying_subsets), start.terms.len());
    let work_each = (work(start, leaders.largest()) / start.terms.len() as f64) as usize;
    let unexplained = start.projection.unexplained();
    parallel::try_map(start.terms.len(), work_each, |term| {
        extend(start, term, unexplained, leaders).and_then(|()| task.step())
    })?;
    Ok(())
}

/// The subsets that add `term`, and then only later terms.
fn extend(state: &State, term: usize, unexplained: f64, leaders: &Leaders) -> Result<()> {
    let Some(next) = state.addition(term, unexplained) else {
        return Ok(());
    };
    let size = state.size() + next.df;
    let deviance = next.deviance;
    if deviance <= leaders.limit(size) {
        let terms = toggled(&state.members(), term);
        leaders.record(Subset {
            terms,
            size,
            deviance,
        });
    }
    if size < leaders.largest() && term + 1 < state.terms.len() {
        watch::check()?;
        let mut larger = state.clone();
        larger.toggle(term);
        let unexplained = larger.projection.unexplained();
        (term + 1..state.terms.len())
            .try_for_each(|later| extend(&larger, later, unexplained, leaders))?;
    }
    Ok(())
}
