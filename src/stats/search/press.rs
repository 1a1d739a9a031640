//! PRESS after every move of one column, in one pass over the rows.
//!
//! Such a move adds a direction u of length 1 to the model's span, or takes one out. Each leverage then changes by
//! ±uᵢ², and each residual by ∓uᵢ(u'y).

use super::state::{Move, State};
use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, axpy, product};
use crate::stats::first_least;
use crate::stats::least_squares::press;
use crate::stats::linear::add_up;
use crate::stats::problem::Problem;
use crate::stats::projection::Direction;

/// The best of the moves of one column, and all the other moves, which need a fit each.
pub fn shortlist(problem: &Problem, state: &State, moves: Vec<Move>) -> Result<Vec<Move>> {
    let direction = |next: &Move| state.projection.direction(state.terms[next.term].columns.clone());
    let (simple, directions): (Vec<&Move>, Vec<Direction>) =
        moves.iter().filter_map(|next| Some((next, direction(next)?))).unzip();
    if simple.len() < 2 {
        return Ok(moves);
    }
    let (data, scales, basis) = (&problem.data, problem.scales()?, state.projection.basis());
    let present = problem.fit(&problem.columns_of(&state.members()))?;
    let (residuals, leverages) = (present.line.residuals(data), present.leverages(data));
    let centres: Vec<f64> = basis.iter().map(|&column| scales.means[column]).collect();
    let slopes =
        Matrix::from_fn(basis.len(), simple.len(), |row, at| directions[at].slopes[row] * scales.shrink(basis[row]));
    let block = |rows: std::ops::Range<usize>| {
        let (mut all, weights) =
            (product(&data.block(basis, &centres, rows.clone()), &slopes), data.weights_of(rows.clone()));
        let [mut own, mut new_residuals, mut new_leverages] = [(); 3].map(|()| vec![0.0; rows.len()]);
        let after = |(at, direction): (usize, &Direction)| {
            let (values, sign) = (all.col_mut(at), if simple[at].adds { 1.0 } else { -1.0 });
            if let Some((column, slope)) = direction.newcomer {
                data.fill(column, scales.means[column], rows.start, &mut own);
                axpy(slope * scales.shrink(column), &own, values);
            }
            new_residuals.copy_from_slice(&residuals[rows.clone()]);
            axpy(-sign * direction.response * scales.lengths[data.p()], values, &mut new_residuals);
            for ((new, old), (value, weight)) in
                new_leverages.iter_mut().zip(&leverages[rows.clone()]).zip(values.iter().zip(&weights))
            {
                *new = old + sign * weight * value * value;
            }
            press(&new_residuals, &new_leverages, &weights)
        };
        directions.iter().enumerate().map(after).collect()
    };
    let scores = add_up(data.map_blocks(slopes.len() / 4 + 8 * simple.len(), block), simple.len());
    let best = first_least(scores).map(|at| simple[at].term);
    let is_beaten =
        |next: &Move| Some(next.term) != best && simple.binary_search_by_key(&next.term, |own| own.term).is_ok();
    Ok(moves.iter().copied().filter(|next| !is_beaten(next)).collect())
}
