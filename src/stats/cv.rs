//! Cross-validation, written once for every method.
//!
//! A fit's error is the weighted mean of its squared errors on held-out rows (Stone, 1974). The
//! standard error is that of the mean over folds.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::seq::SliceRandom;

use super::data::Data;
use super::linear::Fits;
use super::problem::Problem;
use super::random;
use crate::diagnostic::{Result, bail};
use crate::linalg::parallel;
use crate::message::{key, msg};
use crate::watch::Task;

/// How rows are dealt into folds.
#[derive(Clone, Debug)]
pub enum Folds {
    Random(usize),
    /// A fold for each row of the table.
    Given(Arc<Vec<u32>>),
    /// So many folds, drawn at random from whole clusters. Each row of the table has a cluster.
    OfClusters(usize, Arc<Vec<u32>>),
}

/// The settings of a cross-validation.
#[derive(Clone, Debug)]
pub struct Cv {
    pub folds: Folds,
    /// How many standard errors worse than the best a simpler model may be.
    pub se: f64,
    pub repeats: usize,
    pub seed: u64,
}

/// The mean squared error of each fit on held-out rows, and its standard error.
#[derive(Clone, Debug)]
pub struct Curve {
    pub mean: Vec<f64>,
    pub se: Vec<f64>,
    pub folds: usize,
}

/// One fold's total weight, and each fit's mean squared error on it.
pub struct FoldErrors {
    pub weight: f64,
    pub errors: Vec<f64>,
}

impl Cv {
    /// A random fold for each of so many units.
    fn deal(&self, units: usize, folds: usize, repeat: usize) -> Vec<u32> {
        let mut labels: Vec<u32> = (0..units).map(|at| (at % folds) as u32).collect();
        labels.shuffle(&mut random::stream(self.seed, u64::MAX - repeat as u64));
        labels
    }

    /// The rows of each fold. Copies of a row stay together, so that none is predicted from itself.
    fn assign(&self, data: &Data, repeat: usize) -> Result<Vec<Vec<u32>>> {
        let rows = data.table_rows();
        let copies: Vec<&[u32]> = rows.chunk_by(|a, b| a == b).collect();
        let labels: Vec<u32> = match &self.folds {
            Folds::Given(labels) => copies
                .iter()
                .map(|copies| labels[copies[0] as usize])
                .collect(),
            Folds::Random(count) => self.deal(copies.len(), *count, repeat),
            Folds::OfClusters(count, clusters) => {
                let mut present: Vec<u32> =
                    rows.iter().map(|&row| clusters[row as usize]).collect();
                present.sort_unstable();
                present.dedup();
                let dealt = self.deal(present.len(), *count, repeat);
                let fold_of = |row: u32| {
                    dealt[present.partition_point(|&cluster| cluster < clusters[row as usize])]
                };
                copies.iter().map(|copies| fold_of(copies[0])).collect()
            }
        };
        let mut folds = BTreeMap::<u32, Vec<u32>>::new();
        let mut next = 0;
        for (copies, label) in copies.iter().zip(labels) {
            folds
                .entry(label)
                .or_default()
                .extend(next..next + copies.len() as u32);
            next += copies.len() as u32;
        }
        if folds.len() < 2 {
            bail!(too_few_folds_in_rows, folds = folds.len());
        }
        Ok(folds.into_values().collect())
    }

    /// The folds of every repeat, one after another.
    pub fn plan(&self, data: &Data) -> Result<Vec<Vec<u32>>> {
        crate::limits::check_matrix(
            data.n / 2,
            self.repeats,
            msg!(memory_repeats),
            msg!(memory_repeats_way_out),
        )?;
        Ok((0..self.repeats)
            .map(|repeat| self.assign(data, repeat))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    /// The error curve of `method`, which gives the same number of fits on any training rows.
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
        problem.scales()?;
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
                    (None, Some(FoldErrors::of(&test, &fits)))
                }
            };
            task.step().map(|()| result)
        })?;
        let (others, errors): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let errors: Vec<FoldErrors> = errors.into_iter().flatten().collect();
        let repeats: Vec<Curve> = errors
            .chunks(errors.len() / self.repeats)
            .map(Curve::over)
            .collect();
        Ok((
            Curve::average(&repeats),
            others
                .into_iter()
                .flatten()
                .next()
                .expect("the first job gives it"),
        ))
    }
}

impl FoldErrors {
    /// The errors of some fits on held-out rows.
    pub fn of(test: &Problem, fits: &Fits) -> Self {
        let weight: f64 = test.data.weights().iter().sum();
        let errors = test
            .deviances(fits)
            .into_iter()
            .map(|deviance| deviance / weight)
            .collect();
        Self { weight, errors }
    }
}

impl Curve {
    /// The mean over folds, each counted by its weight.
    pub fn over(folds: &[FoldErrors]) -> Curve {
        let total: f64 = folds.iter().map(|fold| fold.weight).sum();
        let weighted = |value: &dyn Fn(f64) -> f64, at: usize| {
            folds
                .iter()
                .map(|fold| fold.weight / total * value(fold.errors[at]))
                .sum::<f64>()
        };
        let mean: Vec<f64> = (0..folds.first().map_or(0, |fold| fold.errors.len()))
            .map(|at| weighted(&|error| error, at))
            .collect();
        // Relative errors, so that squaring can't overflow.
        let spread = |at: usize| {
            if mean[at] > 0.0 {
                weighted(&|error| (error / mean[at] - 1.0).powi(2), at)
            } else {
                0.0
            }
        };
        let se = (0..mean.len())
            .map(|at| mean[at] * (spread(at) / (folds.len() as f64 - 1.0)).sqrt())
            .collect();
        Curve {
            mean,
            se,
            folds: folds.len(),
        }
    }

    /// The mean of the repeats' curves.
    pub fn average(repeats: &[Curve]) -> Curve {
        let mean_of = |part: fn(&Curve) -> &Vec<f64>| -> Vec<f64> {
            let at_each = |at: usize| {
                repeats.iter().map(|curve| part(curve)[at]).sum::<f64>() / repeats.len() as f64
            };
            (0..repeats[0].mean.len()).map(at_each).collect()
        };
        Curve {
            mean: mean_of(|curve| &curve.mean),
            se: mean_of(|curve| &curve.se),
            folds: repeats[0].folds,
        }
    }
}
