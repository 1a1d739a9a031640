//! Cross-validation, written once for every method.
//!
//! Each fit is judged by a metric on held-out rows (Stone, 1974). `folds` says which rows, and
//! `curve` sums up what they say.

mod curve;
mod folds;

pub use curve::{Curve, Marker, Marks};
pub use folds::Folds;

use super::linear::Fits;
use super::metric::Metric;
use super::problem::Problem;
use crate::diagnostic::Result;
use crate::linalg::parallel;
use crate::message::{key, msg};
use crate::watch::Task;

/// The settings of a cross-validation.
#[derive(Clone, Debug)]
pub struct Cv {
    pub folds: Folds,
    pub metric: Metric,
    /// How many standard errors worse than the best a simpler model may be.
    pub se: f64,
    pub repeats: usize,
    pub seed: u64,
}

impl Cv {
    /// The curve of `method`, which gives the same number of fits on any training rows.
    pub fn curve(
        &self,
        problem: &Problem,
        method: impl Fn(&Problem) -> Result<Fits> + Sync,
    ) -> Result<Curve> {
        Ok(self.curve_beside(problem, method, || Ok(()))?.0)
    }

    /// Also does `other`, a job about as large as a fold, on the same threads.
    pub fn curve_beside<T: Send>(
        &self,
        problem: &Problem,
        method: impl Fn(&Problem) -> Result<Fits> + Sync,
        other: impl Fn() -> Result<T> + Sync,
    ) -> Result<(Curve, T)> {
        let folds = self.plan(&problem.data)?;
        let marker = Marker::new(self.metric, problem, &folds)?;
        let task = Task::start(key!(task_cross_validating), folds.len() + 1);
        let work = 100 * problem.data.p().pow(2) + problem.data.n * problem.data.p();
        let results = parallel::try_map(folds.len() + 1, work, |job| {
            crate::watch::check()?;
            let result = match job.checked_sub(1) {
                None => (Some(other()?), None),
                Some(fold) => {
                    let (train, test) = problem.hold_out(&folds[fold])?;
                    let fits =
                        method(&train).map_err(|error| error.hint(msg!(happened_in_a_fold)))?;
                    (None, Some(marker.mark(&test, &fits)))
                }
            };
            task.step().map(|()| result)
        })?;
        let (others, marks): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let marks: Vec<Marks> = marks.into_iter().flatten().collect();
        let mut curve = marker.curve(&Vec::from_iter(marks.chunks(marks.len() / self.repeats)));
        if problem.data.family.is_gaussian() {
            curve.metric = Metric::Mse;
        }
        Ok((
            curve,
            others
                .into_iter()
                .flatten()
                .next()
                .expect("the first job gives it"),
        ))
    }
}
