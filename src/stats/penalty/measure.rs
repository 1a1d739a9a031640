//! Measures of a penalised fit that don't go through the solver: its gradients, complexity and
//! convexity.

use super::arrow::Table;
use super::ridge::Spectrum;
use crate::diagnostic::Result;
use crate::linalg::{Cholesky, Columns, axpy, dot, parallel};
use crate::stats::data::Data;
use crate::stats::family::Observed;
use crate::stats::least_squares::press;
use crate::stats::linear::{Fits, Linear};
use crate::stats::long_design::LongDesign;
use crate::stats::problem::Problem;

/// Each row's weighted score at `line`, which for least squares is w·e.
pub fn scores(data: &Data, line: &Linear) -> Vec<f64> {
    let weights = data.weights();
    if data.family.is_gaussian() {
        let residuals = line.residuals(data);
        return residuals.iter().zip(weights).map(|(e, w)| e * w).collect();
    }
    let observed = Observed {
        values: &data.response(),
        weights: &weights,
    };
    let mut scores = vec![0.0; data.n];
    data.family.derivatives(
        observed,
        &line.links(data),
        &mut scores,
        &mut vec![0.0; data.n],
    );
    scores
}

/// Each row's weighted expected curvature at `line`.
pub fn working_weights(data: &Data, line: &Linear) -> Vec<f64> {
    data.family.information(&data.weights(), &line.links(data))
}

/// The loss's curvature in the level at `line`, which for least squares is 1.
pub fn curvature(data: &Data, line: &Linear) -> f64 {
    if data.family.is_gaussian() {
        return 1.0;
    }
    working_weights(data, line).iter().sum::<f64>() / data.weights().iter().sum::<f64>()
}

/// Each standardised column's covariance with the scores of `line`.
pub fn gradients(problem: &Problem, line: &Linear) -> Result<Vec<f64>> {
    let data = &problem.data;
    let scales = problem.scales()?;
    let design = LongDesign::of(data);
    let sums = if problem.is_wide() || !data.family.is_gaussian() || design.is_some() {
        let weighted = scores(data, line);
        let total: f64 = weighted.iter().sum();
        let by_level = (design.as_ref()).map_or(Vec::new(), |design| {
            design.block.levels.sums(data, &weighted)
        });
        parallel::map(data.p(), 4 * data.n, |column| {
            if let Some(level) = design.as_ref().and_then(|design| design.level_of(column)) {
                return by_level[level] - scales.means[column] * total;
            }
            dot(
                data.block(&[column], &scales.means[column..], 0..data.n)
                    .col(0),
                &weighted,
            )
        })
    } else {
        let cross = &problem.moments()?.cross;
        let mut sums = cross.col(data.p()).to_vec();
        line.columns
            .iter()
            .zip(&line.slopes)
            .for_each(|(&column, slope)| axpy(-slope, cross.col(column), &mut sums));
        sums
    };
    Ok((0..data.p())
        .map(|column| sums[column] * scales.shrink(column) / scales.weight.sqrt())
        .collect())
}

/// Least squares on a fit's columns, under its working weights.
struct Local {
    part: Problem,
    /// The length of each standardised column under those weights.
    lengths: Vec<f64>,
    free: Vec<usize>,
}

impl Local {
    fn new(problem: &Problem, line: &Linear, free: &[usize]) -> Result<Self> {
        let data = &problem.data;
        let mut part = problem.take_columns(&line.columns);
        let mut lengths = vec![1.0; line.columns.len()];
        if !data.family.is_gaussian() {
            part = part.on(part
                .data
                .reweighted(working_weights(data, line))
                .swept_again());
            for (at, &column) in line.columns.iter().enumerate() {
                lengths[at] = part.scales()?.lengths[at] * problem.scales()?.shrink(column);
            }
        }
        let free = positions(&line.columns, free);
        Ok(Self {
            part,
            lengths,
            free,
        })
    }

    /// A penalty's curvature, as it bears on a column brought to length 1.
    fn shift(&self, at: usize, curvature: f64) -> f64 {
        match self.free.binary_search(&at) {
            Ok(_) => 0.0,
            Err(_) => curvature / self.lengths[at].powi(2).max(1e-100),
        }
    }

    /// The factor of the correlations plus a penalty's curvature, if that is positive definite.
    fn factor(&self, curvature: f64) -> Result<Option<Cholesky>> {
        let cross = &self.part.moments()?.cross;
        let scales = self.part.moments()?.scales();
        let entry = |i: usize, j: usize| {
            cross[(i, j)] * scales.shrink(i) * scales.shrink(j)
                + if i == j {
                    self.shift(i, curvature)
                } else {
                    0.0
                }
        };
        let mut factor = Cholesky::default();
        let mut members = Vec::new();
        let all = Vec::from_iter(0..self.lengths.len());
        factor.extend(&mut members, &all, entry, |_, square| {
            (square > 1e-12).then_some(square)
        });
        Ok((members.len() == all.len()).then_some(factor))
    }
}

/// The positions in `columns` of the free ones.
fn positions(columns: &[usize], free: &[usize]) -> Vec<usize> {
    (0..columns.len())
        .filter(|&at| free.binary_search(&columns[at]).is_ok())
        .collect()
}

/// The number of nonzero slopes; with a ridge part, the trace of their hat matrix.
pub fn df(
    problem: &Problem,
    table: Option<&Table>,
    line: &Linear,
    free: &[usize],
    ridge: f64,
) -> Result<f64> {
    let count = line.columns.len();
    if ridge == 0.0 || count == 0 {
        return Ok(count as f64);
    }
    if let Some(table) = table {
        let data = &problem.data;
        let df = |table: &Table| table.curvature(&line.columns, free, ridge).df();
        return Ok(match data.family.is_gaussian() {
            true => df(table),
            false => df(&table.of(
                &data.reweighted(working_weights(data, line)),
                problem.scales()?,
            )?),
        });
    }
    let local = Local::new(problem, line, free)?;
    let factor = (count < problem.data.n).then(|| local.factor(ridge));
    let Some(factor) = factor.transpose()?.flatten() else {
        return Spectrum::stretched_df(&local.part, &local.free, &local.lengths, ridge);
    };
    let inverse = factor.into_inverse()?;
    let share = |at: usize| 1.0 - local.shift(at, ridge) * dot(inverse.col(at), inverse.col(at));
    Ok((0..count).map(share).sum())
}

/// PRESS with the leverages of the linear smoother on the line's own columns.
pub fn approximate_press(
    problem: &Problem,
    table: Option<&Table>,
    line: &Linear,
    free: &[usize],
    ridge: f64,
) -> Result<f64> {
    let data = &problem.data;
    if let Some(table) = table {
        let leverages = table.curvature(&line.columns, free, ridge).leverages(data);
        return Ok(press(&line.residuals(data), &leverages, &data.weights()));
    }
    if ridge == 0.0 || line.columns.is_empty() {
        return Ok(press(
            &line.residuals(data),
            &problem.fit(&line.columns)?.leverages(data),
            &data.weights(),
        ));
    }
    let part = problem.take_columns(&line.columns);
    let count = line.columns.len();
    let on_part = Linear {
        columns: (0..count).collect(),
        ..line.clone()
    };
    Ok(Spectrum::new(&part, &positions(&line.columns, free))?
        .press(&Fits::gather(&[on_part], count), &[ridge])?[0])
}

/// Whether the loss's curvature outweighs the penalty's concavity (Breheny and Huang, 2011).
pub fn is_locally_convex(
    problem: &Problem,
    table: Option<&Table>,
    line: &Linear,
    free: &[usize],
    concavity: f64,
) -> Result<bool> {
    if let Some(table) = table.filter(|_| concavity > 0.0) {
        return Ok(table.curvature(&line.columns, free, -concavity).is_convex());
    }
    Ok(concavity == 0.0
        || Local::new(problem, line, free)?
            .factor(-concavity)?
            .is_some())
}
