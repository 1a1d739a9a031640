//! Work spread over the threads. Only the outermost loop is spread, which bounds the memory in use,
//! and results come back in order, so the number of threads never changes a digit.

use rayon::prelude::*;

use crate::diagnostic::Result;

/// Arithmetic operations below which waking the threads costs more than it saves.
const WORTH_SPREADING: usize = 400_000;

fn is_worth_it(count: usize, work_each: usize) -> bool {
    count > 1
        && count.saturating_mul(work_each) >= WORTH_SPREADING
        && rayon::current_thread_index().is_none()
}

/// Runs a job for each index, and returns the results in order.
pub fn map<T: Send>(
    count: usize,
    work_each: usize,
    job: impl Fn(usize) -> T + Sync + Send,
) -> Vec<T> {
    if !is_worth_it(count, work_each) {
        return (0..count).map(job).collect();
    }
    let batch = (WORTH_SPREADING / 8 / work_each.max(1)).max(1);
    (0..count)
        .into_par_iter()
        .with_max_len(batch)
        .map(job)
        .collect()
}

/// The error, if any, is that of the first job that failed.
pub fn try_map<T: Send>(
    count: usize,
    work_each: usize,
    job: impl Fn(usize) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    map(count, work_each, job).into_iter().collect()
}

/// Runs `job` on each piece of `length` values, with its index.
pub fn for_pieces<T: Send>(
    values: &mut [T],
    length: usize,
    work_each: usize,
    job: impl Fn(usize, &mut [T]) + Sync + Send,
) {
    let length = length.max(1);
    match is_worth_it(values.len().div_ceil(length), work_each) {
        true => values
            .par_chunks_mut(length)
            .enumerate()
            .for_each(|(at, piece)| job(at, piece)),
        false => values
            .chunks_mut(length)
            .enumerate()
            .for_each(|(at, piece)| job(at, piece)),
    }
}
