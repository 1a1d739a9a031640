//! What leaving terms out costs in bias and gains in variance.
//!
//! If the full model is true, the small one's coefficients have mean β + Bβₒ, where B regresses
//! each omitted column on the kept ones.

use super::Model;
use crate::diagnostic::{Result, bail};
use crate::formula::INTERCEPT;
use crate::linalg::dot;
use crate::stats::least_squares::{Solution, row_squares};
use crate::stats::projection::Projection;

pub struct Bias {
    pub kept: Vec<String>,
    /// Each omitted column, its coefficient in the full model, and its column of B.
    pub omitted: Vec<(String, f64, Vec<f64>)>,
    pub bias: Vec<f64>,
    /// Small over full, at equal σ².
    pub variance_ratio: Vec<f64>,
}

/// Each coefficient's name and its variance over σ², the intercept first.
fn variances<'a>(model: &'a Model, solution: &Solution) -> Vec<(&'a str, f64)> {
    let intercept = solution.intercept.map(|_| {
        (
            INTERCEPT,
            solution.level_variance() + dot(&solution.mean_root, &solution.mean_root),
        )
    });
    let names = solution
        .line
        .columns
        .iter()
        .map(|&column| model.formula.columns[column].as_str());
    intercept
        .into_iter()
        .chain(names.zip(row_squares(&solution.root)))
        .collect()
}

pub fn of(small: &Model, full: &Model) -> Result<Bias> {
    let (small_rows, small_fit) = small.least_squares("bias")?;
    let (full_rows, full_fit) = full.least_squares("bias")?;
    if !small_rows.has_same_rows(full_rows) || small.formula.intercept != full.formula.intercept {
        bail!(models_must_share_their);
    }
    let kept = variances(small, small_fit);
    let all = variances(full, full_fit);
    let first = usize::from(full.formula.intercept);
    let place = |&(name, _): &(&str, f64)| match all.iter().position(|own| own.0 == name) {
        Some(at) => Ok(at),
        None => {
            bail!(first_model_not_second, name)
        }
    };
    let places = kept.iter().map(place).collect::<Result<Vec<usize>>>()?;
    if places.len() == all.len() {
        bail!(first_model_leaves_out);
    }
    let problem = full_rows.problem.take_columns(&full_fit.line.columns);
    for (&column, &at) in small_fit.line.columns.iter().zip(&places[first..]) {
        if small_rows.problem.data.column(column) != problem.data.column(at - first) {
            bail!(changed_between_fits_models, all = all[at].0);
        }
    }
    let scales = problem.scales()?;
    let mut projection = Projection::new(&problem)?;
    projection.add(places[first..].iter().map(|at| at - first));
    let regress = |column: usize| {
        let in_units = |(on, slope): (usize, f64)| {
            (
                slope * scales.lengths[column] * scales.shrink(on),
                scales.means[on],
            )
        };
        let (slopes, means): (Vec<f64>, Vec<f64>) =
            projection.slopes_of(column).map(in_units).unzip();
        let intercept = full
            .formula
            .intercept
            .then(|| scales.means[column] - dot(&slopes, &means));
        (
            all[column + first].0.to_string(),
            full_fit.line.slopes[column],
            intercept.into_iter().chain(slopes).collect(),
        )
    };
    let omitted: Vec<(String, f64, Vec<f64>)> = (0..all.len() - first)
        .filter(|column| !places.contains(&(column + first)))
        .map(regress)
        .collect();
    Ok(Bias {
        bias: (0..kept.len())
            .map(|at| {
                omitted
                    .iter()
                    .map(|(_, beta, b)| beta * b.get(at).unwrap_or(&f64::NAN))
                    .sum()
            })
            .collect(),
        variance_ratio: kept
            .iter()
            .zip(&places)
            .map(|(own, &at)| own.1 / all[at].1)
            .collect(),
        kept: kept.iter().map(|own| own.0.to_string()).collect(),
        omitted,
    })
}
