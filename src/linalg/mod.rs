//! Vector kernels, matrix products and factorisations. The only user of faer and of SIMD.

mod cholesky;
mod dense;
mod double;
mod elementary;
pub mod parallel;
mod vector;

pub use cholesky::Cholesky;
pub use dense::{Svd, add_gram, eigen, eigenvalues, gram, inner, mirror_lower, product, svd};
pub use double::{Double, Doubles, Real};
pub use elementary::{exp, ln_1p_exp};
pub(crate) use vector::vectorised;
pub use vector::{axpy, dispatch, dot, orthogonalise, reflect};

/// Doubles, stored column by column.
pub type Matrix = nalgebra::DMatrix<f64>;

/// Columns as plain slices, which is what the kernels take.
pub trait Columns<T> {
    fn col(&self, at: usize) -> &[T];
    fn col_mut(&mut self, at: usize) -> &mut [T];
}

impl<T: nalgebra::Scalar> Columns<T> for nalgebra::DMatrix<T> {
    #[inline(always)]
    fn col(&self, at: usize) -> &[T] {
        &self.as_slice()[at * self.nrows()..][..self.nrows()]
    }

    #[inline(always)]
    fn col_mut(&mut self, at: usize) -> &mut [T] {
        let rows = self.nrows();
        &mut self.as_mut_slice()[at * rows..][..rows]
    }
}

pub fn zeros(rows: usize, columns: usize) -> Matrix {
    Matrix::from_vec(rows, columns, vec![0.0; rows * columns])
}
