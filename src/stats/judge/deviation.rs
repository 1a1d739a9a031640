//! Variable selection deviation (Nan and Yang, 2014): how far a choice is from the plausible
//! models.
//!
//! It is the weighted mean size of the symmetric difference between the choice and each of them.

use std::collections::BTreeSet;

use crate::diagnostic::{Result, bail};
use crate::linalg::parallel;
use crate::message::key;
use crate::stats::average::softmin;
use crate::stats::family::Loglik;
use crate::stats::likelihood;
use crate::stats::penalty::{Method, default_path};
use crate::stats::problem::Problem;
use crate::stats::projection::EXACT;
use crate::stats::simulate::Recovery;
use crate::watch::Task;

const METHODS: [Method; 4] = [
    Method::Lasso,
    Method::Adaptive { gamma: 1.0 },
    Method::Scad { a: 3.7 },
    Method::Mcp { gamma: 3.0 },
];

/// Sets of columns with weights that sum to 1.
pub struct References(pub Vec<(Vec<usize>, f64)>);

/// A choice's weighted mean distance from the reference models.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deviation {
    /// VSD⁺: columns that the choice probably lacks.
    pub missed: f64,
    /// VSD⁻: columns that it probably doesn't need.
    pub surplus: f64,
    pub f_measure: f64,
    pub g_measure: f64,
}

/// Columns that separate have no estimates, but their deviance has a limit, and BIC needs no more.
fn least_deviance(problem: &Problem, columns: &[usize]) -> Result<f64> {
    if problem.data.family.is_gaussian() {
        return Ok(problem.fit(columns)?.deviance);
    }
    let part = problem.take_columns(columns);
    let unaliased = part.data.take_columns(&part.least_squares()?.line.columns);
    Ok(likelihood::maximise(&unaliased, None)?.deviance)
}

impl References {
    /// The models on four penalties' paths, weighed by BIC and a prior on their size.
    pub fn of(problem: &Problem) -> Result<Self> {
        if problem.data.lacks_likelihood() {
            bail!(deviation_needs_likelihood);
        }
        let family = problem.settled_family()?;
        let settled = (family != problem.data.family).then(|| problem.with_family(family));
        let problem = settled.as_ref().unwrap_or(problem);
        let loglik = Loglik::new(family, &problem.data);
        let n = problem.data.n as f64;
        let p = problem.data.p() as f64;
        let exact = EXACT * problem.null_deviance(family)?;
        let task = Task::start(key!(task_finding_reference_models), 0);
        let paths = parallel::try_map(METHODS.len(), 1000 * problem.data.p(), |at| {
            default_path(problem, METHODS[at])
        })?;
        let supports = paths
            .iter()
            .flat_map(|path| (0..path.count()).map(|at| path.line(at).columns));
        let supports: Vec<Vec<usize>> = supports
            .filter(|support| problem.data.residual_df(support.len() + 2) > 0)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        if supports.is_empty() {
            bail!(too_few_rows_to_weigh);
        }
        let costs = parallel::try_map(supports.len(), 1000 * problem.data.p(), |at| {
            let s = supports[at].len() as f64;
            let deviance = least_deviance(problem, &supports[at])?.max(exact);
            let prior = if s == 0.0 {
                0.0
            } else {
                s * (1.0 + (p / s).ln())
            } + 2.0 * (s + 2.0).ln();
            task.step()
                .map(|()| s * n.ln() / 2.0 - loglik.at(deviance) + prior)
        })?;
        Ok(Self(supports.into_iter().zip(softmin(&costs)).collect()))
    }

    /// How far the `chosen` columns are from them.
    pub fn deviation(&self, chosen: &[usize]) -> Deviation {
        let chosen: BTreeSet<&usize> = chosen.iter().collect();
        let mut total = Deviation::default();
        for (reference, weight) in &self.0 {
            let hits = reference
                .iter()
                .filter(|column| chosen.contains(column))
                .count();
            let overlap = Recovery {
                hits,
                size: chosen.len(),
                important: reference.len(),
            };
            total.missed += weight * (reference.len() - hits) as f64;
            total.surplus += weight * (chosen.len() - hits) as f64;
            total.f_measure += weight * overlap.f_measure();
            total.g_measure += weight * overlap.g_measure();
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_a_case_worked_by_hand() {
        let references = References(vec![
            (vec![0, 1], 0.5),
            (vec![1, 2, 3, 4], 0.3),
            (vec![], 0.2),
        ]);
        let found = references.deviation(&[1]);
        let expected = [
            0.5 + 0.9,
            0.2,
            0.5 * 2.0 / 3.0 + 0.3 * 0.4,
            0.5 / 2f64.sqrt() + 0.3 / 2.0,
        ];
        for (found, expected) in [
            found.missed,
            found.surplus,
            found.f_measure,
            found.g_measure,
        ]
        .into_iter()
        .zip(expected)
        {
            assert!((found - expected).abs() < 1e-12);
        }
        assert_eq!(references.deviation(&[]).g_measure, 0.2);
    }
}
