//! A square root A of a covariance AA'. With a long factor it is a diagonal plus a product of two
//! thin matrices, and is never written out.

use std::borrow::Cow;

use super::row_squares;
use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::linalg::{Columns, Matrix, axpy, dot, inner, orthogonalise, parallel, product, zeros};
use crate::message::grouped;
use crate::stats::data::{Data, pieces};
use crate::stats::linear::{Fits, Linear};
use crate::stats::significance::standardised_square;

/// A square matrix with a row for each estimate.
#[derive(Clone, Debug)]
pub enum Root {
    Dense(Matrix),
    Bordered(Bordered),
}

/// D + LR'. The diagonal is 0 except for a long factor's levels.
#[derive(Clone, Debug)]
pub struct Bordered {
    pub diagonal: Vec<f64>,
    pub left: Matrix,
    pub right: Matrix,
}

/// `matrix · vector`
fn combined(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; matrix.nrows()];
    for (at, &along) in vector.iter().enumerate() {
        axpy(along, matrix.col(at), &mut sum);
    }
    sum
}

/// `matrix' · vector`
fn projected(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    Vec::from_iter((0..matrix.ncols()).map(|at| dot(matrix.col(at), vector)))
}

/// Each row's product with the same row of the other matrix.
fn row_products(a: &Matrix, b: &Matrix) -> Vec<f64> {
    combined(&a.component_mul(b), &vec![1.0; a.ncols()])
}

impl From<Matrix> for Root {
    fn from(matrix: Matrix) -> Root {
        Root::Dense(matrix)
    }
}

impl Root {
    pub fn nrows(&self) -> usize {
        match self {
            Root::Dense(matrix) => matrix.nrows(),
            Root::Bordered(bordered) => bordered.diagonal.len(),
        }
    }

    /// How many numbers it holds.
    pub fn cells(&self) -> usize {
        match self {
            Root::Dense(matrix) => matrix.len(),
            Root::Bordered(bordered) => 2 * bordered.left.len(),
        }
    }

    pub fn bordered(&self) -> Option<&Bordered> {
        match self {
            Root::Dense(_) => None,
            Root::Bordered(bordered) => Some(bordered),
        }
    }

    /// Refuses to write out so many rows for a long factor, if they are too many.
    pub fn check_written_out(&self, rows: usize) -> Result<()> {
        if self.bordered().is_some() && rows > limits::LEVELS_AT_ONCE {
            bail!(
                too_many_levels_at_once,
                count = grouped(rows),
                limit = grouped(limits::LEVELS_AT_ONCE)
            );
        }
        Ok(())
    }

    /// Written out. For a long factor, `check_written_out` comes first.
    pub fn to_dense(&self) -> Cow<'_, Matrix> {
        match self {
            Root::Dense(matrix) => Cow::Borrowed(matrix),
            Root::Bordered(_) => Cow::Owned(self.select_rows(&Vec::from_iter(0..self.nrows()))),
        }
    }

    pub fn select_rows(&self, positions: &[usize]) -> Matrix {
        match self {
            Root::Dense(matrix) => matrix.select_rows(positions),
            Root::Bordered(bordered) => {
                let left = bordered.left.select_rows(positions);
                let mut rows = product(&left, &bordered.right.transpose());
                for (row, &at) in positions.iter().enumerate() {
                    rows[(row, at)] += bordered.diagonal[at];
                }
                rows
            }
        }
    }

    /// `A · vector`
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        match self {
            Root::Dense(matrix) => combined(matrix, vector),
            Root::Bordered(parts) => parts.apply(&parts.left, &parts.right, vector),
        }
    }

    /// `A' · vector`
    pub fn transposed_times(&self, vector: &[f64]) -> Vec<f64> {
        match self {
            Root::Dense(matrix) => projected(matrix, vector),
            Root::Bordered(parts) => parts.apply(&parts.right, &parts.left, vector),
        }
    }

    /// `rows · A`
    pub fn after(&self, rows: &Matrix) -> Matrix {
        match self {
            Root::Dense(matrix) => product(rows, matrix),
            Root::Bordered(parts) => {
                let mut image = product(&product(rows, &parts.left), &parts.right.transpose());
                for (at, &entry) in parts.diagonal.iter().enumerate() {
                    axpy(entry, rows.col(at), image.col_mut(at));
                }
                image
            }
        }
    }

    /// The diagonal of AA'.
    pub fn variances(&self) -> Vec<f64> {
        match self {
            Root::Dense(matrix) => row_squares(matrix),
            Root::Bordered(Bordered {
                diagonal,
                left,
                right,
            }) => {
                let border = row_products(&product(left, &inner(right, right)), left);
                let parts = diagonal.iter().zip(row_products(left, right)).zip(border);
                let variance = |((entry, mixed), border): ((&f64, f64), f64)| {
                    (entry * (entry + 2.0 * mixed) + border).max(0.0)
                };
                parts.map(variance).collect()
            }
        }
    }

    /// g'V⁻¹g, where V is the covariance at these positions. `None` if it is singular.
    pub fn standardised_square(&self, positions: &[usize], gaps: &[f64]) -> Option<f64> {
        match self {
            Root::Bordered(parts) if positions.len() > 3 * parts.left.ncols() => {
                parts.standardised_square(positions, gaps)
            }
            _ => standardised_square(self.select_rows(positions).transpose(), gaps),
        }
    }
}

impl Bordered {
    /// `(D + outer · inner') · vector`
    fn apply(&self, outer: &Matrix, inner: &Matrix, vector: &[f64]) -> Vec<f64> {
        let mut image = combined(outer, &projected(inner, vector));
        for ((sum, entry), value) in image.iter_mut().zip(&self.diagonal).zip(vector) {
            *sum += entry * value;
        }
        image
    }

    /// ‖A'x‖² for each row x of a line's centred columns. If A has a row more than the line has
    /// columns, that is the level's, and x starts with 1.
    pub fn row_variances(&self, line: &Linear, data: &Data) -> Vec<f64> {
        let first = self.diagonal.len() - line.columns.len();
        let functions = |matrix: &Matrix| Fits {
            levels: Vec::from_iter(
                matrix
                    .column_iter()
                    .map(|values| values.rows(0, first).sum()),
            ),
            columns: line.columns.clone(),
            centres: line.centres.clone(),
            slopes: matrix.rows(first, line.columns.len()).into_owned(),
        };
        // With t = L'x, it is ‖Dx‖² + t'(R'Rt + 2R'Dx).
        let scaled = self
            .right
            .map_with_location(|at, _, value| 2.0 * self.diagonal[at] * value);
        let partners = product(&self.left, &inner(&self.right, &self.right)) + scaled;
        let sides = [functions(&self.left), functions(&partners)];
        let block_rows = (4_000_000 / self.left.ncols().max(1)).clamp(256, 8192);
        let blocks = Vec::from_iter(pieces(0..data.n, block_rows));
        let border = parallel::map(blocks.len(), usize::MAX, |block| {
            let [left, right] = sides.each_ref().map(|fits| {
                let mut values = fits.rises(data, blocks[block].clone());
                for (mut values, &level) in values.column_iter_mut().zip(&fits.levels) {
                    values.add_scalar_mut(level);
                }
                values
            });
            row_products(&left, &right)
        });
        let squares = Linear {
            level: dot(&self.diagonal[..first], &self.diagonal),
            slopes: Vec::from_iter(self.diagonal[first..].iter().map(|entry| entry * entry)),
            ..line.clone()
        };
        let squares = squares.predict_through(data, |centred| centred * centred);
        let parts = squares.into_iter().zip(border.concat());
        parts
            .map(|(square, border)| (square + border).clamp(0.0, f64::INFINITY))
            .collect()
    }

    /// Each level's row is divided by its diagonal entry. Combinations of those rows that are at
    /// right angles to both borders are then orthonormal, and the few others are written out.
    fn standardised_square(&self, positions: &[usize], gaps: &[f64]) -> Option<f64> {
        let size = self.diagonal.len();
        let (levels, others): (Vec<usize>, Vec<usize>) =
            (0..positions.len()).partition(|&at| self.diagonal[positions[at]] != 0.0);
        if others.len() > self.left.ncols() {
            return None;
        }
        let places = Vec::from_iter(levels.iter().map(|&at| positions[at]));
        let mut basis = Vec::new();
        let mut combinations = Vec::new();
        for at in 0..self.left.ncols() {
            let left = places
                .iter()
                .map(|&row| self.left[(row, at)] / self.diagonal[row]);
            let right = places.iter().map(|&row| self.right[(row, at)]);
            for mut vector in [Vec::from_iter(left), Vec::from_iter(right)] {
                let length = dot(&vector, &vector).sqrt();
                orthogonalise(&basis, &mut vector);
                let new = dot(&vector, &vector).sqrt();
                if new > 1e-13 * length {
                    let mut combination = vec![0.0; size];
                    for (&row, value) in places.iter().zip(&vector) {
                        basis.push(value / new);
                        combination[row] = value / new / self.diagonal[row];
                    }
                    combinations.push(combination);
                }
            }
        }
        let scaled = levels
            .iter()
            .map(|&at| gaps[at] / self.diagonal[positions[at]]);
        let mut outside = Vec::from_iter(scaled);
        let mut inside = orthogonalise(&basis, &mut outside);
        for &at in &others {
            combinations.push(Vec::from_iter(
                (0..size).map(|row| f64::from(row == positions[at])),
            ));
            inside.push(gaps[at]);
        }
        let mut roots = zeros(size, combinations.len());
        for (at, combination) in combinations.iter().enumerate() {
            roots
                .col_mut(at)
                .copy_from_slice(&self.apply(&self.right, &self.left, combination));
        }
        Some(standardised_square(roots, &inside)? + dot(&outside, &outside))
    }
}
