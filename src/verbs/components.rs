//! The recipes of `select pcr` and `select pls`.

use super::criteria::default_cv;
use super::methods::Request;
use super::options::Options;
use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::stats::components::{Components, Kind};
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::recipe::Recipe;

/// Refuses what has no meaning for components.
pub fn recipe(kind: Kind, options: &Options, request: Request) -> Result<Recipe> {
    let family = request.candidates.problem.data.family;
    if !family.is_gaussian() {
        bail!(components_need_least_squares, family = family.name());
    } else if !request.bounds.keep.is_empty() || request.bounds.largest() < usize::MAX {
        bail!(components_use_every_term);
    } else if request.refit {
        bail!(components_have_no_refit);
    }
    let count = options.count("k", 1, limits::DESIGN_COLUMNS)?;
    match &request.by {
        None | Some(Criterion::Cv(_)) => {}
        Some(by) if count.is_some() => bail!(components_already_given, name = by.name()),
        Some(by) if kind == Kind::Partial => bail!(pls_needs_cv, name = by.name()),
        Some(by @ (Criterion::Press | Criterion::Formula(Formula::Ebic))) => {
            bail!(pcr_lacks_criterion, name = by.name())
        }
        Some(_) => {}
    }
    let usual = count
        .is_none()
        .then(|| Criterion::Cv(default_cv(request.seed)));
    Ok(Recipe::Components(Components {
        kind,
        count,
        by: request.by.or(usual),
    }))
}
