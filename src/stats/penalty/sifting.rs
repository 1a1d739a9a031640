//! Paths for more columns than rows, with no p × p matrix.
//!
//! The cost is in checking that no other column should enter. So several λ are solved on a screened
//! working set, and then checked together in one matrix product (Qian and others, 2020). That
//! product is in single precision; a column that comes within its rounding of the threshold joins
//! the working set, where all is in double.

use super::Setting;
use super::screen::{BATCH, Part};
use super::shape::Shape;
use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Matrix, zeros};
use crate::message::msg;

/// Columns whose gradient is at least this share of the threshold are worth a place in the working
/// set.
const NEAR: f64 = 0.85;

/// A fit on standardised columns.
#[derive(Clone, Default)]
pub struct Sparse {
    /// Least squares leaves this to the response's mean.
    pub level: f64,
    /// The columns that are not zero, ascending, each with its coefficient.
    pub slopes: Vec<(usize, f64)>,
}

/// A loss that is minimised over some of the columns. The product of its residuals with a column
/// of length 1 is that column's gradient.
pub trait WorkingSet {
    /// Ascending.
    fn candidates(&self) -> &[usize];
    /// Drops the candidates that are idle.
    fn narrow(&mut self);
    fn widen(&mut self, columns: Vec<usize>);
    /// The present residuals, as one column.
    fn residuals(&self) -> Matrix;
    /// Adds each shape's solution until the path ends, and returns their residuals side by side.
    fn solve_each(&mut self, shapes: &[Shape], solutions: &mut Vec<Sparse>) -> Result<Matrix>;
    /// Goes back to an earlier solution, or to the start, in order to solve for `shape`.
    fn restart(&mut self, from: Option<&Sparse>, shape: Shape);

    fn has_ended(&self) -> bool {
        false
    }
}

/// The solution for each shape, until the path ends.
pub fn path(
    set: &mut impl WorkingSet,
    screen: &Part,
    setting: &Setting,
    shapes: &[Shape],
) -> Result<Vec<Sparse>> {
    // A gradient's closeness to its threshold is its product with the column's eagerness and the
    // shape's.
    let eagerness: Vec<f64> = setting
        .factors
        .iter()
        .map(|factor| factor.recip().min(1e100))
        .collect();
    let ease = |shape: &Shape| shape.threshold().max(setting.tolerance).recip();

    let mut gradients = vec![0.0; eagerness.len()];
    screen.bounds(&set.residuals(), |column, bounds| {
        gradients[column] = bounds[0]
    });
    let mut solutions: Vec<Sparse> = Vec::new();
    for batch in shapes.chunks(BATCH) {
        let mut pending = batch;
        set.narrow();
        let last_ease = ease(&batch[batch.len() - 1]);
        let mut scores: Vec<f64> = gradients
            .iter()
            .zip(&eagerness)
            .map(|(gradient, eagerness)| gradient * eagerness * last_ease)
            .collect();
        while !pending.is_empty() {
            for &column in set.candidates() {
                scores[column] = 0.0;
            }
            set.widen(best_columns(&scores, 100 + set.candidates().len()));
            let size = solutions.last().map_or(0, |last| last.slopes.len());
            limits::check_matrix(
                size,
                8 * size,
                msg!(memory_wide_model),
                msg!(memory_wide_model_way_out),
            )?;

            let known = solutions.len();
            let residuals = set.solve_each(pending, &mut solutions)?;
            let solved = residuals.ncols();
            // A solution is accepted if no column outside the working set passes its threshold.
            let eases = std::array::from_fn::<_, BATCH, _>(|at| pending.get(at).map_or(0.0, ease));
            let mut accepted = solved;
            let candidates = set.candidates();
            screen.bounds(&residuals, |column, bounds| {
                let closeness: [f64; BATCH] =
                    std::array::from_fn(|at| bounds[at] * eagerness[column] * eases[at]);
                scores[column] = closeness
                    .iter()
                    .fold(0.0, |most, &close| if close > most { close } else { most });
                gradients[column] = bounds[solved.saturating_sub(1)];
                if scores[column] > 1.0 && candidates.binary_search(&column).is_err() {
                    accepted =
                        accepted.min(closeness.iter().take_while(|&&close| close <= 1.0).count());
                }
            });
            if accepted == solved && set.has_ended() {
                return Ok(solutions);
            }
            pending = &pending[accepted..];
            solutions.truncate(known + accepted);
            if let Some(&shape) = pending.first() {
                set.restart(solutions.last(), shape);
            }
        }
    }
    Ok(solutions)
}

/// At most `most` columns, those nearest to entering.
fn best_columns(scores: &[f64], most: usize) -> Vec<usize> {
    let mut near: Vec<usize> = (0..scores.len())
        .filter(|&column| scores[column] >= NEAR)
        .collect();
    if near.len() > most {
        near.select_nth_unstable_by(most, |&a, &b| {
            scores[b].total_cmp(&scores[a]).then(a.cmp(&b))
        });
        near.truncate(most);
    }
    near
}

impl Sparse {
    pub fn slope(&self, column: usize) -> f64 {
        let found = self
            .slopes
            .binary_search_by_key(&column, |&(known, _)| known);
        let (_, slope) = found.map_or((column, 0.0), |at| self.slopes[at]);
        slope
    }
}

/// The columns that are ever nonzero, and their coefficients in each solution.
pub fn dense(solutions: &[Sparse]) -> (Vec<usize>, Matrix) {
    let mut columns: Vec<usize> = solutions
        .iter()
        .flat_map(|solution| &solution.slopes)
        .map(|&(column, _)| column)
        .collect();
    columns.sort_unstable();
    columns.dedup();
    let mut coefficients = zeros(columns.len(), solutions.len());
    for (at, solution) in solutions.iter().enumerate() {
        solution.slopes.iter().for_each(|&(column, value)| {
            coefficients[(columns.partition_point(|&known| known < column), at)] = value
        });
    }
    (columns, coefficients)
}
