//! What needs the rows, PRESS or a robust test, for every move of one column in one pass.
//!
//! Such a move adds a direction u of length 1 to the model's span, or takes one out. Each leverage
//! then changes by ±uᵢ², and each residual by ∓uᵢ(u'y). The column's coefficient is in proportion
//! to u'y.

use super::state::{Move, State};
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, axpy, product};
use crate::stats::least_squares::covariance::{Covariance, Errors};
use crate::stats::least_squares::{FULL_LEVERAGE, press};
use crate::stats::linear::add_up;
use crate::stats::problem::Problem;
use crate::stats::projection::Direction;
use crate::stats::{first_least, is_less};

/// What ranks the moves.
#[derive(Clone, Copy)]
pub enum Measure {
    Press,
    Wald(Errors),
}

/// A fit on some rows.
#[derive(Clone, Copy)]
struct Rows<'a> {
    residuals: &'a [f64],
    leverages: &'a [f64],
}

/// The best of the moves of one column, and all the other moves, which need a fit each. They all
/// add, or all remove.
pub fn shortlist(
    problem: &Problem,
    state: &State,
    moves: Vec<Move>,
    measure: Measure,
) -> Result<Vec<Move>> {
    let direction = |next: &Move| {
        state
            .projection
            .direction(state.terms[next.term].columns.clone())
    };
    let (simple, directions): (Vec<&Move>, Vec<Direction>) = moves
        .iter()
        .filter_map(|next| Some((next, direction(next)?)))
        .unzip();
    if simple.len() < 2 {
        return Ok(moves);
    }
    let adds = simple[0].adds;
    let scores = match measure {
        Measure::Press => {
            sum_over_rows(problem, state, &directions, adds, |_, _, after, weights| {
                press(after.residuals, after.leverages, weights)
            })?
        }
        Measure::Wald(errors) => {
            let variances = sum_over_rows(
                problem,
                state,
                &directions,
                adds,
                |direction, before, after, weights| {
                    robust_variance(
                        direction,
                        if adds { after } else { before },
                        weights,
                        errors,
                    )
                },
            )?;
            let sign = if adds { -1.0 } else { 1.0 };
            let sst = problem.scales()?.sst();
            let squares = directions
                .iter()
                .map(|direction| direction.response.powi(2) * sst);
            squares
                .zip(variances)
                .map(|(square, variance)| sign * square / variance)
                .collect()
        }
    };
    let best = first_least(scores).map(|at| simple[at].term);
    let is_beaten = |next: &Move| {
        Some(next.term) != best
            && simple
                .binary_search_by_key(&next.term, |simple| simple.term)
                .is_ok()
    };
    Ok(moves
        .iter()
        .copied()
        .filter(|next| !is_beaten(next))
        .collect())
}

/// Of some removals in any family, those with the least robust Wald statistic for their df. The
/// present fit gives every one.
pub fn weakest(
    problem: &Problem,
    state: &State,
    moves: Vec<Move>,
    errors: Errors,
) -> Result<Vec<Move>> {
    let fit = problem.fit(&problem.columns_of(&state.members()))?;
    let covariance = Covariance::of(&fit, &problem.data, errors)?;
    let Some(covariance) = covariance.filter(|_| fit.aliases.is_empty() && !fit.is_exact) else {
        return Ok(moves);
    };
    let wald = |next: &Move| {
        let columns = state.terms[next.term].columns.clone();
        let place = |column| fit.line.columns.partition_point(|&known| known < column);
        covariance.wald_of_slopes(&fit.line, &Vec::from_iter(columns.map(place)))
    };
    let squares = Vec::from_iter(moves.iter().map(wald));
    let scored = || moves.iter().zip(&squares);
    let is_weakest = |&(next, &square): &(&Move, &f64)| {
        !scored().any(|(other, &less)| other.df == next.df && is_less(less, square))
    };
    Ok(scored().filter(is_weakest).map(|(next, _)| *next).collect())
}

/// Of u'y in the larger model, up to a factor that all moves share. It is missing if it rests on a
/// row of leverage 1.
fn robust_variance(direction: &[f64], larger: Rows, weights: &[f64], errors: Errors) -> f64 {
    let rows = direction
        .iter()
        .zip(weights)
        .zip(larger.residuals.iter().zip(larger.leverages));
    let part = |((u, weight), (residual, &leverage)): ((&f64, &f64), (&f64, &f64))| match leverage
        > FULL_LEVERAGE
        && weight * u * u > 1e-14
    {
        true => f64::NAN,
        false => (u * weight * residual * errors.stretch(leverage, 1, 1)).powi(2),
    };
    rows.map(part).sum()
}

/// For each direction, the sum of `part` over blocks of rows. It is given the direction's values,
/// the fit before and after the move, and the weights.
fn sum_over_rows(
    problem: &Problem,
    state: &State,
    directions: &[Direction],
    adds: bool,
    part: impl Fn(&[f64], Rows, Rows, &[f64]) -> f64 + Sync,
) -> Result<Vec<f64>> {
    let data = &problem.data;
    let scales = problem.scales()?;
    let basis = state.projection.basis();
    let present = problem.fit(&problem.columns_of(&state.members()))?;
    let residuals = present.line.residuals(data);
    let leverages = present.leverages(data);
    let centres: Vec<f64> = basis.iter().map(|&column| scales.means[column]).collect();
    let slopes = Matrix::from_fn(basis.len(), directions.len(), |row, at| {
        directions[at].slopes[row] * scales.shrink(basis[row])
    });
    let sign = if adds { 1.0 } else { -1.0 };
    let block = |rows: std::ops::Range<usize>| {
        let mut all = product(&data.block(basis, &centres, rows.clone()), &slopes);
        let weights = data.weights_of(rows.clone());
        let before = Rows {
            residuals: &residuals[rows.clone()],
            leverages: &leverages[rows.clone()],
        };
        let [mut newcomer, mut new_residuals, mut new_leverages] =
            [(); 3].map(|()| vec![0.0; rows.len()]);
        let of_move = |(at, direction): (usize, &Direction)| {
            let values = all.col_mut(at);
            if let Some((column, slope)) = direction.newcomer {
                data.fill(column, scales.means[column], rows.start, &mut newcomer);
                axpy(slope * scales.shrink(column), &newcomer, values);
            }
            new_residuals.copy_from_slice(before.residuals);
            axpy(
                -sign * direction.response * scales.lengths[data.p()],
                values,
                &mut new_residuals,
            );
            for ((new, old), (value, weight)) in new_leverages
                .iter_mut()
                .zip(before.leverages)
                .zip(values.iter().zip(&weights))
            {
                *new = old + sign * weight * value * value;
            }
            part(
                values,
                before,
                Rows {
                    residuals: &new_residuals,
                    leverages: &new_leverages,
                },
                &weights,
            )
        };
        directions.iter().enumerate().map(of_move).collect()
    };
    Ok(add_up(
        data.map_blocks(slopes.len() / 4 + 8 * directions.len(), block),
        directions.len(),
    ))
}
