//! Regression on a few components of the standardised columns: principal components (Massy, 1965)
//! and partial least squares (Wold, 1975).

mod axes;

use axes::Axes;

use super::choice::Choice;
use super::criterion::{Criterion, Scorer, most_parameters};
use super::cv::Curve;
use super::long_design::check_dense_levels;
use super::problem::Problem;
use super::projection::EXACT;
use super::tuner::{self, Standings};
use crate::diagnostic::{Result, bail};
use crate::linalg::Matrix;

/// A scree plot shows at least this many components, where there are so many.
pub const SCREE: usize = 20;

/// What each component makes greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its variance.
    Principal,
    /// Its covariance with the response.
    Partial,
}

/// `pcr` or `pls`, with its settings.
#[derive(Clone, Debug)]
pub struct Components {
    pub kind: Kind,
    /// The number of components, if the user gave it.
    pub count: Option<usize>,
    pub by: Option<Criterion>,
}

/// The components, and how many of them were chosen.
pub struct Trace {
    pub kind: Kind,
    pub chosen: usize,
    /// The columns that vary, which are the rows of `loadings`.
    pub columns: Vec<usize>,
    /// A column for each chosen component.
    pub loadings: Matrix,
    /// Each component's share of the columns' variance. It goes on past the chosen ones.
    pub explained: Vec<f64>,
    /// SSE with each number of components, from 0.
    pub sse: Vec<f64>,
    /// By a criterion that needs no folds, for each number that competes, from 0.
    pub scores: Vec<f64>,
    pub cv: Option<Curve>,
}

impl Components {
    /// Chooses the number of components, unless it is given, and fits them.
    pub fn run(&self, problem: &Problem) -> Result<Choice<Trace>> {
        check_dense_levels(&problem.data)?;
        let axes = Axes::of(problem)?;
        let rank = axes.rank();
        let most = match (self.count, &self.by) {
            (Some(_), _) if rank == 0 => bail!(components_none_vary),
            (Some(count), _) if count > rank => bail!(components_past_rank, count, rank),
            (Some(count), _) => count,
            (None, Some(Criterion::Cv(_))) => rank,
            (None, _) => rank.min(most_parameters(problem) as usize - 1),
        };
        let counts = Vec::from_iter(0..=most);
        let sequence = axes.sequence(self.kind, most.max(SCREE))?;
        let sst = problem.scales()?.sst();
        let sse = Vec::from_iter(sequence.unexplained.iter().map(|share| share * sst));
        let mut scores = Vec::new();
        let mut cv = None;
        match &self.by {
            Some(Criterion::Cv(settings)) => {
                cv = Some(settings.curve(problem, |train| {
                    let axes = Axes::of(train)?;
                    axes.fits(&axes.sequence(self.kind, most)?, &counts)
                })?);
            }
            Some(Criterion::Formula(formula)) => {
                let scorer = Scorer::new(problem, self.by.as_ref())?;
                // All exact fits get one SSE, so that the smallest of them wins.
                let score = |&count: &usize| {
                    scorer.score(*formula, sse[count].max(EXACT * sst), count as f64 + 1.0)
                };
                scores.extend(counts.iter().map(score));
            }
            _ => {}
        }
        let standings = Standings {
            scores: &scores,
            curve: cv.as_ref(),
        };
        let best = || tuner::choose(self.by.as_ref()?, standings, &counts);
        let Some(chosen) = self.count.or_else(best) else {
            bail!(components_have_no_score)
        };
        let line = axes.fits(&sequence, &[chosen])?.line(0);
        Ok(Choice {
            terms: problem.terms_of(&line.columns),
            line,
            deviance: sse[chosen],
            family: problem.data.family,
            parameters: chosen as f64 + 1.0,
            solution: None,
            trace: Trace {
                kind: self.kind,
                chosen,
                loadings: axes.loadings(&sequence, chosen),
                columns: axes.columns,
                explained: sequence.explained,
                sse,
                scores,
                cv,
            },
        })
    }
}
