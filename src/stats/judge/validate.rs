//! The prediction error of a whole procedure, with its selection redone in each fold.

use super::{Failures, replicate};
use crate::diagnostic::{Result, bail};
use crate::linalg::dot;
use crate::message::key;
use crate::stats::cv::{Curve, Cv, FoldErrors};
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;
use crate::stats::recipe::Recipe;

/// A procedure's mean squared errors.
pub struct Validation {
    pub mse: f64,
    pub se: f64,
    /// The error of predicting by the training rows' mean.
    pub baseline: f64,
    /// The error on the rows that the model was fitted to.
    pub apparent: f64,
    pub mean_terms: f64,
    pub folds: usize,
    pub failures: Failures,
}

impl Validation {
    /// The held-out R²: the share of the baseline's error that the model removes.
    pub fn r2(&self) -> f64 {
        1.0 - self.mse / self.baseline
    }
}

/// What one fold found.
struct Fold {
    repeat: usize,
    /// The model's, and then the mean's.
    errors: FoldErrors,
    terms: usize,
}

/// Reruns `recipe` in each fold. Errors are taken after `rescale` is applied to both the response
/// and its prediction.
pub fn validate(
    problem: &Problem,
    recipe: &Recipe,
    fitted: &Linear,
    cv: &Cv,
    rescale: impl Fn(f64) -> f64 + Sync,
) -> Result<Validation> {
    let mean = |on: &Problem, values: &dyn Fn(usize, f64) -> f64| {
        let weights = on.data.weights();
        let values: Vec<f64> = on
            .data
            .response()
            .into_iter()
            .enumerate()
            .map(|(row, y)| values(row, rescale(y)))
            .collect();
        dot(&weights, &values) / weights.iter().sum::<f64>()
    };
    let error = |line: &Linear, on: &Problem| {
        let fits = line.predict(&on.data);
        mean(on, &|row, y| (y - rescale(fits[row])).powi(2))
    };
    let folds = cv.plan(&problem.data)?;
    let per_repeat = folds.len() / cv.repeats;
    let (results, failures) = replicate(key!(task_validating), folds.len(), |fold| {
        let (train, test) = problem.hold_out(&folds[fold])?;
        let choice = recipe.run(&train)?;
        let level = mean(&train, &|_, y| y);
        let errors = vec![
            error(&choice.line, &test),
            mean(&test, &|_, y| (y - level).powi(2)),
        ];
        if errors[0].is_nan() {
            bail!(prediction_off_original_scale);
        }
        let weight = test.data.weights().iter().sum();
        Ok(Fold {
            repeat: fold / per_repeat,
            errors: FoldErrors { weight, errors },
            terms: choice.terms.len(),
        })
    })?;
    let mean_terms =
        results.iter().map(|fold| fold.terms as f64).sum::<f64>() / results.len() as f64;
    let mut repeats: Vec<Vec<FoldErrors>> = (0..cv.repeats).map(|_| Vec::new()).collect();
    results
        .into_iter()
        .for_each(|fold| repeats[fold.repeat].push(fold.errors));
    let curve = Curve::average(
        &repeats
            .iter()
            .filter(|folds| !folds.is_empty())
            .map(|folds| Curve::over(folds))
            .collect::<Vec<_>>(),
    );
    let apparent = error(fitted, problem);
    Ok(Validation {
        mse: curve.mean[0],
        se: curve.se[0],
        baseline: curve.mean[1],
        apparent,
        mean_terms,
        folds: per_repeat,
        failures,
    })
}
