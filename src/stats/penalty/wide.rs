//! Paths from the columns themselves, for more columns than rows, with no p × p matrix.
//!
//! The cost is in checking that no other column should enter. So several λ are solved on a screened
//! working set, and then checked together in one matrix product (Qian and others, 2020). That
//! product is in single precision; a column that comes within its rounding of the threshold joins
//! the working set, where all is in double.

use std::cell::Cell;

use super::Setting;
use super::screen::{BATCH, Screen};
use super::shape::Shape;
use super::solver::{Correlations, Solver};
use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Columns, Matrix, axpy, dot, vectorised, zeros};
use crate::message::msg;
use crate::stats::problem::Problem;

/// Columns whose gradient is at least this share of the threshold are worth a place in the working
/// set.
const NEAR: f64 = 0.85;

/// A gradient, and the version of the residuals that it is for.
#[derive(Clone, Copy, Default)]
struct Gradient {
    value: f64,
    version: u64,
}

struct Working {
    /// The columns of length 1 that have been in the working set; the others are empty.
    units: Vec<Box<[f64]>>,
    residuals: Vec<f64>,
    /// Counts the changes to the residuals, from 1.
    version: u64,
    /// Each column's last gradient.
    gradients: Vec<Cell<Gradient>>,
}

impl Correlations for Working {
    fn between(&self, a: usize, b: usize) -> f64 {
        vectorised!(dot(&self.units[a], &self.units[b]))
    }

    fn gradient(&self, column: usize) -> f64 {
        let known = &self.gradients[column];
        if known.get().version != self.version {
            known.set(Gradient {
                value: vectorised!(dot(&self.units[column], &self.residuals)),
                version: self.version,
            });
        }
        known.get().value
    }

    fn shift(&mut self, column: usize, change: f64) {
        vectorised!(axpy(-change, &self.units[column], &mut self.residuals));
        self.version += 1;
    }
}

/// The columns that are not zero, ascending, each with its coefficient.
type Sparse = Vec<(usize, f64)>;

/// The columns that are ever nonzero, and their standardised coefficients for each shape.
pub fn path(
    problem: &Problem,
    screen: &Screen,
    setting: &Setting,
    shapes: &[Shape],
) -> Result<(Vec<usize>, Matrix)> {
    let data = &problem.data;
    let scales = problem.scales()?;
    let factors = &setting.factors;
    let n = data.n;
    let p = data.p();
    let roots = data.root_weights();
    let screen = screen.part(problem)?;
    let spread = scales.sd(p);
    let unit = |column: usize| {
        let mut values = vec![0.0; n];
        scales.fill_unit(data, column, &roots, &mut values);
        values
    };
    // A gradient's closeness to its threshold is its product with the column's eagerness and the
    // shape's.
    let eagerness: Vec<f64> = factors
        .iter()
        .map(|factor| factor.recip().min(1e100))
        .collect();
    let ease = |shape: &Shape| shape.threshold().max(setting.tolerance).recip();

    let residuals = unit(p)
        .iter()
        .map(|value| value * spread)
        .collect::<Vec<f64>>();
    let mut gradients = vec![0.0; p];
    screen.bounds(
        &Matrix::from_column_slice(n, 1, &residuals),
        |column, bounds| gradients[column] = bounds[0],
    );
    let working = Working {
        units: vec![Box::default(); p],
        residuals,
        version: 1,
        gradients: vec![Cell::default(); p],
    };
    let mut solver = Solver::new(working, factors, setting.tolerance, 0);
    let mut solutions: Vec<Sparse> = Vec::new();
    for batch in shapes.chunks(BATCH) {
        let end = solutions.len() + batch.len();
        let mut pending = batch;
        solver.narrow();
        let last_ease = ease(&batch[batch.len() - 1]);
        let mut scores: Vec<f64> = gradients
            .iter()
            .zip(&eagerness)
            .map(|(gradient, eagerness)| gradient * eagerness * last_ease)
            .collect();
        while !pending.is_empty() {
            widen(&mut solver, &mut scores, unit);
            let size = solutions.last().map_or(0, Vec::len);
            limits::check_matrix(
                size,
                8 * size,
                msg!(memory_wide_model),
                msg!(memory_wide_model_way_out),
            )?;

            let residuals = solve_each(&mut solver, pending, &mut solutions)?;
            // A solution is accepted if no column outside the working set passes its threshold.
            let eases = std::array::from_fn::<_, BATCH, _>(|at| pending.get(at).map_or(0.0, ease));
            let mut accepted = pending.len();
            screen.bounds(&residuals, |column, bounds| {
                let closeness: [f64; BATCH] =
                    std::array::from_fn(|at| bounds[at] * eagerness[column] * eases[at]);
                scores[column] = closeness
                    .iter()
                    .fold(0.0, |most, &close| if close > most { close } else { most });
                gradients[column] = bounds[pending.len() - 1];
                if scores[column] > 1.0 && solver.candidates.binary_search(&column).is_err() {
                    accepted =
                        accepted.min(closeness.iter().take_while(|&&close| close <= 1.0).count());
                }
            });
            pending = &pending[accepted..];
            solutions.truncate(end - pending.len());
            if let Some(&shape) = pending.first() {
                let last = solutions.last().map_or(&[][..], Vec::as_slice);
                solver.restart(|column| coefficient(last, column), shape);
            }
        }
    }
    Ok(dense(&solutions))
}

/// Adds the columns with the best scores to the working set. `unit` gives a column at length 1.
fn widen(solver: &mut Solver<Working>, scores: &mut [f64], unit: impl Fn(usize) -> Vec<f64>) {
    for &column in &solver.candidates {
        scores[column] = 0.0;
    }
    for column in best_columns(scores, 100 + solver.candidates.len()) {
        if solver.loss.units[column].is_empty() {
            solver.loss.units[column] = unit(column).into();
        }
        solver.candidates.push(column);
    }
    solver.candidates.sort_unstable();
}

/// Adds each shape's solution on the working set, and returns their residuals side by side.
fn solve_each(
    solver: &mut Solver<Working>,
    shapes: &[Shape],
    solutions: &mut Vec<Sparse>,
) -> Result<Matrix> {
    let mut residuals = zeros(solver.loss.residuals.len(), shapes.len());
    for (at, &shape) in shapes.iter().enumerate() {
        solver.solve(shape)?;
        residuals
            .col_mut(at)
            .copy_from_slice(&solver.loss.residuals);
        let candidates = solver.candidates.iter();
        let coefficients = candidates.map(|&column| (column, solver.beta[column]));
        solutions.push(coefficients.filter(|(_, b)| *b != 0.0).collect());
    }
    Ok(residuals)
}

fn coefficient(solution: &[(usize, f64)], column: usize) -> f64 {
    let Ok(at) = solution.binary_search_by_key(&column, |&(known, _)| known) else {
        return 0.0;
    };
    let (_, value) = solution[at];
    value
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

fn dense(solutions: &[Sparse]) -> (Vec<usize>, Matrix) {
    let mut columns: Vec<usize> = solutions
        .iter()
        .flatten()
        .map(|&(column, _)| column)
        .collect();
    columns.sort_unstable();
    columns.dedup();
    let mut coefficients = zeros(columns.len(), solutions.len());
    for (at, solution) in solutions.iter().enumerate() {
        solution.iter().for_each(|&(column, value)| {
            coefficients[(columns.partition_point(|&known| known < column), at)] = value
        });
    }
    (columns, coefficients)
}
