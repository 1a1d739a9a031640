//! The elastic net with α tuned as well as λ.

use super::choice::Choice;
use super::criterion::Criterion;
use super::cv::Cv;
use super::first_least;
use super::penalty::{Method, Penalised, Trace};
use super::problem::Problem;
use crate::diagnostic::Result;

/// Elastic nets that differ only in α.
#[derive(Clone, Debug)]
pub struct Mixtures {
    /// Descending, so that a tie goes to the sparser.
    pub alphas: Vec<f64>,
    /// What they share. It has a criterion, whose seed gives each the same folds.
    pub shared: Penalised,
}

/// An α at its best λ.
pub struct Standing {
    pub alpha: f64,
    pub lambda: f64,
    pub score: f64,
}

/// How α was chosen.
pub struct Contest {
    pub standings: Vec<Standing>,
    pub winner: Penalised,
}

impl Mixtures {
    /// Each α competes at its best λ. A rule of so many standard errors then moves λ along the
    /// winner's path, for the paths of different α have no common order of simplicity.
    pub fn run(&self, problem: &Problem) -> Result<Choice<Trace>> {
        let strict = match &self.shared.by {
            Some(Criterion::Cv(cv)) if cv.se > 0.0 => Some(Criterion::Cv(Cv {
                se: 0.0,
                ..cv.clone()
            })),
            _ => None,
        };
        let mut standings = Vec::new();
        let mut losses = Vec::new();
        let mut best = None;
        for &alpha in &self.alphas {
            let mut entrant = self.at(alpha);
            entrant.by = strict.clone().or(entrant.by);
            let choice = entrant.run(problem)?;
            let trace = &choice.trace;
            let score = trace.scores[trace.chosen];
            losses.push(
                trace
                    .cv
                    .as_ref()
                    .map_or(score, |curve| curve.metric.as_loss(score)),
            );
            standings.push(Standing {
                alpha,
                lambda: trace.lambdas[trace.chosen],
                score,
            });
            if first_least(losses.iter().copied()).unwrap_or(0) == losses.len() - 1 {
                best = Some((self.at(alpha), choice));
            }
        }
        let (winner, mut choice) = best.expect("the first α leads until another does");
        if strict.is_some() {
            choice = winner.run(problem)?;
        }
        choice.trace.contest = Some(Box::new(Contest { standings, winner }));
        Ok(choice)
    }

    fn at(&self, alpha: f64) -> Penalised {
        Penalised {
            method: Method::Enet { alpha },
            ..self.shared.clone()
        }
    }
}
