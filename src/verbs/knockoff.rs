//! `select knockoff`, and the fits for which its guarantee holds.

use super::methods::Request;
use super::options::Options;
use crate::diagnostic::{Result, bail};
use crate::message::msg;
use crate::stats::knockoff::Knockoff;
use crate::stats::least_squares::covariance::Errors;
use crate::stats::recipe::Recipe;
use crate::stats::serial::Serial;

pub fn recipe(options: &Options, request: Request) -> Result<Recipe> {
    let fdr = options.number("fdr", msg!(rule_share), |fdr| fdr > 0.0 && fdr < 1.0)?;
    let candidates = request.candidates;
    let data = &candidates.problem.data;
    let bounds = &request.bounds;
    if request.by.is_some() || !bounds.keep.is_empty() || bounds.largest() < usize::MAX {
        bail!(knockoff_takes_only_fdr);
    } else if !data.family.is_gaussian() {
        bail!(knockoff_needs_least_squares, family = data.family.name());
    } else if data.absorbed().is_some() {
        bail!(knockoff_with_absorbed);
    } else if !matches!(candidates.errors, Errors::Classical)
        || !matches!(data.serial, Serial::Independent)
    {
        bail!(knockoff_needs_classical_errors);
    }
    for (term, named) in candidates
        .problem
        .terms
        .iter()
        .zip(&candidates.formula.terms)
    {
        if term.columns.len() != 1 {
            bail!(knockoff_needs_one_column, term = &named.name);
        } else if !term.parts.is_empty() {
            bail!(knockoff_term_has_parts, term = &named.name);
        }
    }
    Ok(Recipe::Knockoff(Knockoff {
        fdr: fdr.unwrap_or(0.1),
        seed: request.seed,
    }))
}
