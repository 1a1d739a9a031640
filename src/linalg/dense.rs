//! Large products and decompositions: nalgebra's matrices, faer's kernels.

use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::traits::math_utils::one;
use faer::traits::{ComplexField, Conjugate};
use faer::{Accum, MatMut, MatRef, Par, Side};
use nalgebra::DMatrix;

use super::{Matrix, parallel, zeros};
use crate::diagnostic::{Result, error};
use crate::watch;

const PANEL: usize = 256;
/// The order from which a decomposition takes long enough to be worth stopping.
pub(super) const LONG_FROM: usize = 600;

/// A precision that the kernels support.
pub trait Float:
    ComplexField<Canonical = Self> + Conjugate<Canonical = Self> + nalgebra::Scalar + Default + Copy
{
}

impl Float for f32 {}
impl Float for f64 {}

fn view<T: Float>(matrix: &DMatrix<T>) -> MatRef<'_, T> {
    MatRef::from_column_major_slice(matrix.as_slice(), matrix.nrows(), matrix.ncols())
}

fn multiply<T: Float>(left: MatRef<T>, right: MatRef<T>) -> DMatrix<T> {
    let rows = left.nrows();
    let columns = right.ncols();
    let mut values = vec![T::default(); rows * columns];
    parallel::for_pieces(
        &mut values,
        rows * PANEL,
        rows * PANEL * left.ncols() / 8,
        |panel, values| {
            let width = values.len() / rows;
            let out = MatMut::from_column_major_slice_mut(values, rows, width);
            faer::linalg::matmul::matmul(
                out,
                Accum::Replace,
                left,
                right.subcols(panel * PANEL, width),
                one::<T>(),
                Par::Seq,
            );
        },
    );
    DMatrix::from_vec(rows, columns, values)
}

/// `a b`
pub fn product<T: Float>(a: &DMatrix<T>, b: &DMatrix<T>) -> DMatrix<T> {
    multiply(view(a), view(b))
}

/// `a' b`
pub fn inner(a: &Matrix, b: &Matrix) -> Matrix {
    multiply(view(a).transpose(), view(b))
}

/// Adds `a' a` to the lower triangle of `sum`.
pub fn add_gram(sum: &mut Matrix, a: &Matrix) {
    add_lower(sum, view(a));
}

fn add_lower(sum: &mut Matrix, a: MatRef<f64>) {
    let sum = MatMut::from_column_major_slice_mut(sum.as_mut_slice(), a.ncols(), a.ncols());
    let lower = BlockStructure::TriangularLower;
    let whole = BlockStructure::Rectangular;
    triangular::matmul(
        sum,
        lower,
        Accum::Add,
        a.transpose(),
        whole,
        a,
        whole,
        1.0,
        Par::Seq,
    );
}

/// `a a'`
pub fn gram(a: &Matrix) -> Result<Matrix> {
    let mut sum = zeros(a.nrows(), a.nrows());
    for first in (0..a.ncols()).step_by(PANEL) {
        watch::check()?;
        add_lower(
            &mut sum,
            view(a)
                .subcols(first, PANEL.min(a.ncols() - first))
                .transpose(),
        );
    }
    mirror_lower(&mut sum);
    Ok(sum)
}

/// Copies the lower triangle onto the upper, a tile at a time to stay in the cache.
pub fn mirror_lower(matrix: &mut Matrix) {
    const TILE: usize = 16;
    let size = matrix.nrows();
    let values = matrix.as_mut_slice();
    for first in (0..size).step_by(TILE) {
        for column in first + 1..size {
            for row in first..column.min(first + TILE) {
                values[column * size + row] = values[row * size + column];
            }
        }
    }
}

/// The eigenvalues of a symmetric matrix, ascending, and its eigenvectors as columns.
pub fn eigen(matrix: &Matrix) -> Result<(Vec<f64>, Matrix)> {
    let size = matrix.nrows();
    if size == 0 {
        return Ok((Vec::new(), zeros(0, 0)));
    }
    let owned = view(matrix).to_owned();
    let found = watch::abandonable(size >= LONG_FROM, move || {
        owned.self_adjoint_eigen(Side::Lower)
    })?
    .map_err(|_| error!(eigenvalue_problem_did_not))?;
    Ok((
        found.S().column_vector().iter().copied().collect(),
        Matrix::from_fn(size, size, |i, j| found.U()[(i, j)]),
    ))
}

/// A matrix as `left · diag(values) · right'`, with the values descending.
pub struct Svd {
    pub left: Matrix,
    pub values: Vec<f64>,
    pub right: Matrix,
}

/// The thin singular value decomposition.
pub fn svd(matrix: &Matrix) -> Result<Svd> {
    let (rows, columns) = matrix.shape();
    let size = rows.min(columns);
    if size == 0 {
        return Ok(Svd {
            left: zeros(rows, 0),
            values: Vec::new(),
            right: zeros(columns, 0),
        });
    }
    let owned = view(matrix).to_owned();
    let found = watch::abandonable(size >= LONG_FROM, move || owned.thin_svd())?
        .map_err(|_| error!(eigenvalue_problem_did_not))?;
    Ok(Svd {
        left: Matrix::from_fn(rows, size, |i, j| found.U()[(i, j)]),
        values: found.S().column_vector().iter().copied().collect(),
        right: Matrix::from_fn(columns, size, |i, j| found.V()[(i, j)]),
    })
}

/// The eigenvalues of a symmetric matrix, ascending.
pub fn eigenvalues(matrix: &Matrix) -> Result<Vec<f64>> {
    let size = matrix.nrows();
    if size == 0 {
        return Ok(Vec::new());
    }
    let owned = view(matrix).to_owned();
    watch::abandonable(size >= LONG_FROM, move || {
        owned.self_adjoint_eigenvalues(Side::Lower)
    })?
    .map_err(|_| error!(eigenvalue_problem_did_not))
}
