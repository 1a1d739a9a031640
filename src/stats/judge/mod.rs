//! How far to trust a selection: rerun its recipe on other rows, or weigh it against other models.

pub mod bootstrap;
pub mod bounds;
pub mod conformal;
pub mod deviation;
mod meaning;
pub mod units;
pub mod validate;

use crate::diagnostic::{Diagnostic, Result};
use crate::linalg::parallel;
use crate::message::{Key, msg};
use crate::watch::{self, Task};

/// The replicates that could not be fitted.
#[derive(Clone, Debug, Default)]
pub struct Failures {
    pub count: usize,
    pub first: Option<Diagnostic>,
}

/// Runs `job` for each replicate, in parallel. It is an error only if every one fails.
pub fn replicate<T: Send>(
    label: Key,
    count: usize,
    job: impl Fn(usize) -> Result<T> + Sync,
) -> Result<(Vec<T>, Failures)> {
    let task = Task::start(label, count);
    let outcomes = parallel::map(count, usize::MAX, |index| {
        watch::check()?;
        let outcome = job(index);
        task.step().and(outcome)
    });
    watch::check()?;
    let mut results = Vec::with_capacity(count);
    let mut failures = Failures::default();
    for outcome in outcomes {
        match outcome {
            Ok(result) => results.push(result),
            Err(error) => {
                failures.count += 1;
                failures.first.get_or_insert(error);
            }
        }
    }
    match failures.first {
        Some(error) if results.is_empty() => Err(Diagnostic {
            message: msg!(no_replicate_fitted, problem = error.message),
            ..error
        }),
        _ => Ok((results, failures)),
    }
}
