//! Prediction intervals by CV+ (Barber, Candès, Ramdas and Tibshirani, 2021).
//!
//! Each row has a residual R from the fit that held it out. At a new x, the interval runs between
//! quantiles over the rows of that fit's prediction less R, and plus R.

use crate::diagnostic::{Result, bail};
use crate::linalg::parallel;
use crate::message::{key, msg};
use crate::stats::cv::Cv;
use crate::stats::data::Data;
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;
use crate::stats::recipe::Recipe;
use crate::watch::Task;

/// The fit without one fold.
struct Fold {
    terms: Vec<usize>,
    line: Linear,
    /// The sizes of its residuals on the fold's rows, ascending.
    misses: Vec<f64>,
}

/// A recipe's fits without each fold.
pub struct Conformal {
    folds: Vec<Fold>,
    /// Which of the n sums, counted from 1, is an interval's end.
    rank: usize,
}

impl Conformal {
    /// Reruns `recipe` in each fold.
    pub fn new(problem: &Problem, recipe: &Recipe, cv: &Cv, level: f64) -> Result<Self> {
        let n = problem.data.n;
        // A rank that is whole on paper must not round up.
        let rank = (level * (n + 1) as f64 - 1e-9).ceil().max(1.0) as usize;
        if rank > n {
            let least = (level / (1.0 - level) - 1e-9).ceil();
            bail!(conformal_needs_rows, least, n);
        }
        let plan = cv.plan(&problem.data)?;
        let task = Task::start(key!(task_cross_validating), plan.len());
        let folds = parallel::try_map(plan.len(), usize::MAX, |fold| {
            let (train, test) = problem.hold_out(&plan[fold])?;
            let choice = recipe
                .run(&train)
                .map_err(|error| error.hint(msg!(happened_in_a_fold)))?;
            let residuals = choice.line.residuals(&test.data);
            let mut misses = Vec::from_iter(residuals.into_iter().map(f64::abs));
            misses.sort_unstable_by(f64::total_cmp);
            task.step()?;
            Ok(Fold {
                terms: choice.terms,
                line: choice.line,
                misses,
            })
        })?;
        Ok(Conformal { folds, rank })
    }

    /// The terms that some fold's fit holds, ascending.
    pub fn terms(&self) -> Vec<usize> {
        let mut terms = Vec::from_iter(self.folds.iter().flat_map(|fold| &fold.terms).copied());
        terms.sort_unstable();
        terms.dedup();
        terms
    }

    /// The low and the high end for each row; missing if some fit has no prediction there.
    pub fn intervals(&self, data: &Data) -> Vec<[f64; 2]> {
        let means = Vec::from_iter(self.folds.iter().map(|fold| fold.line.means(data)));
        let misses = Vec::from_iter(self.folds.iter().map(|fold| fold.misses.as_slice()));
        parallel::map(data.n, 2000, |row| {
            if !means.iter().all(|means| means[row].is_finite()) {
                return [f64::NAN; 2];
            }
            [-1.0, 1.0].map(|side| {
                let shifts = Vec::from_iter(means.iter().map(|means| side * means[row]));
                side * ranked(misses.clone(), &shifts, self.rank)
            })
        })
    }
}

/// The value of this rank, from 1, among ascending lists that each have a shift added.
fn ranked(mut lists: Vec<&[f64]>, shifts: &[f64], mut rank: usize) -> f64 {
    loop {
        let all = lists.iter().zip(shifts);
        let (longest, shift) = all
            .clone()
            .max_by_key(|(list, _)| list.len())
            .expect("there are folds");
        let pivot = longest[longest.len() / 2] + shift;
        let cuts = |is_before: fn(&f64, &f64) -> bool| {
            let cut = |(list, shift): (&&[f64], &f64)| {
                list.partition_point(|value| is_before(&(value + shift), &pivot))
            };
            Vec::from_iter(all.clone().map(cut))
        };
        let below = cuts(f64::lt);
        let up_to = cuts(f64::le);
        let passed: usize = up_to.iter().sum();
        if rank <= below.iter().sum() {
            lists
                .iter_mut()
                .zip(below)
                .for_each(|(list, cut)| *list = &list[..cut]);
        } else if rank <= passed || passed == 0 {
            return pivot;
        } else {
            rank -= passed;
            lists
                .iter_mut()
                .zip(up_to)
                .for_each(|(list, cut)| *list = &list[cut..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ranked;

    #[test]
    fn a_rank_is_that_of_the_merged_lists() {
        let lists: [&[f64]; 3] = [
            &[0.0, 1.0, 1.0, 4.0, 9.0],
            &[0.5, 2.0],
            &[0.0, 3.0, 3.5, 8.0],
        ];
        let shifts = [1.0, -0.5, 2.0];
        let shifted = lists
            .iter()
            .zip(shifts)
            .flat_map(|(list, shift)| list.iter().map(move |value| value + shift));
        let mut merged = Vec::from_iter(shifted);
        merged.sort_by(f64::total_cmp);
        for (rank, expected) in (1..).zip(merged) {
            assert_eq!(ranked(lists.to_vec(), &shifts, rank), expected);
        }
    }
}
