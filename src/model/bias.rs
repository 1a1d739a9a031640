//! What leaving terms out costs in bias and gains in variance.
//!
//! If the full model is true, the small one's coefficients have mean β + Bβₒ, where B regresses
//! each omitted column on the kept ones.

use super::Model;
use crate::diagnostic::{Result, bail};
use crate::formula::INTERCEPT;
use crate::linalg::dot;
use crate::stats::least_squares::Solution;
use crate::stats::projection::Projection;

/// The result of `bias`. Its vectors have a number for each kept coefficient.
pub struct Bias {
    pub kept: Vec<String>,
    /// Each omitted column, its coefficient in the full model, and its column of B.
    pub omitted: Vec<(String, f64, Vec<f64>)>,
    pub bias: Vec<f64>,
    /// Small over full, at equal σ².
    pub variance_ratio: Vec<f64>,
}

struct Coefficient<'a> {
    name: &'a str,
    /// Over σ².
    variance: f64,
}

/// A fit's coefficients, the intercept first.
fn coefficients<'a>(model: &'a Model, solution: &Solution) -> Vec<Coefficient<'a>> {
    let intercept = solution.intercept.map(|_| Coefficient {
        name: INTERCEPT,
        variance: solution.level_variance() + dot(&solution.mean_root, &solution.mean_root),
    });
    let columns = solution.line.columns.iter();
    let slopes = columns
        .zip(solution.root.variances())
        .map(|(&column, variance)| Coefficient {
            name: &model.formula.columns[column],
            variance,
        });
    intercept.into_iter().chain(slopes).collect()
}

/// What `small` loses and gains if `full` is true.
pub fn of(small: &Model, full: &Model) -> Result<Bias> {
    let (small_rows, small_fit) = small.least_squares("bias")?;
    let (full_rows, full_fit) = full.least_squares("bias")?;
    if let Some(small) = small.at_rho_of(full, "bias")? {
        return of(&small, full);
    }
    if !small_rows.has_same_rows(full_rows) || small.formula.intercept != full.formula.intercept {
        bail!(models_must_share_their);
    }
    full_fit.root.check_written_out(full_fit.root.nrows())?;
    let kept = coefficients(small, small_fit);
    let all = coefficients(full, full_fit);
    let first = usize::from(full.formula.intercept);
    let place = |&Coefficient { name, .. }: &Coefficient| {
        let Some(at) = all.iter().position(|known| known.name == name) else {
            bail!(first_model_not_second, name);
        };
        Ok(at)
    };
    let places = kept.iter().map(place).collect::<Result<Vec<usize>>>()?;
    if places.len() == all.len() {
        bail!(first_model_leaves_out);
    }
    let problem = full_rows.problem.take_columns(&full_fit.line.columns);
    for (&column, &at) in small_fit.line.columns.iter().zip(&places[first..]) {
        if small_rows.problem.data.column(column) != problem.data.column(at - first) {
            bail!(changed_between_fits_models, all = all[at].name);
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
            all[column + first].name.to_string(),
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
            .map(|(in_small, &at)| in_small.variance / all[at].variance)
            .collect(),
        kept: kept.iter().map(|kept| kept.name.to_string()).collect(),
        omitted,
    })
}
