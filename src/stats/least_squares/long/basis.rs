//! An orthonormal basis of a design with a long factor: the groups, and the whitened dense columns.

use super::Groups;
use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Columns, Matrix, dot, inner, zeros};
use crate::message::msg;
use crate::stats::data::Data;
use crate::stats::least_squares::root::Bordered;
use crate::stats::linear::{Fits, Linear};

impl Bordered {
    /// The places of the long factor's levels among the slopes.
    pub fn levels(&self) -> Vec<usize> {
        Vec::from_iter((0..self.diagonal.len()).filter(|&at| self.diagonal[at] != 0.0))
    }

    /// The rows by those levels, for the root of a fit with this line.
    pub(super) fn groups(&self, line: &Linear, data: &Data) -> Groups {
        let columns = self.levels().into_iter().map(|at| line.columns[at]);
        Groups::new(data, &Vec::from_iter(columns))
    }

    /// The dense columns less their groups' means, in coordinates where, weighted, they are
    /// orthonormal.
    pub(super) fn whitened(&self, line: &Linear, data: &Data) -> Result<Matrix> {
        let width = self.left.ncols() - 1;
        let what = msg!(memory_least_squares);
        limits::check_matrix(data.n, 2 * width, what, msg!(memory_least_squares_way_out))?;
        let fits = Fits {
            levels: vec![0.0; width],
            columns: line.columns.clone(),
            centres: line.centres.clone(),
            slopes: self.left.columns(0, width).into_owned(),
        };
        let mut whitened = fits.rises(data, 0..data.n);
        let groups = self.groups(line, data);
        for at in 0..width {
            groups.sweep(whitened.col_mut(at));
        }
        Ok(whitened)
    }
}

/// With Q a basis of the design and A the differencing of Durbin and Watson.
pub struct Differenced {
    /// Of Q'AQ.
    pub trace: f64,
    /// The sum of the squared entries of Q'AQ.
    pub cross_squares: f64,
    /// The same of AQ.
    pub squares: f64,
}

impl Differenced {
    /// A row of Q has one entry among the groups, so their part of each sum is sparse.
    pub fn of(root: &Bordered, line: &Linear, data: &Data) -> Result<Differenced> {
        let n = data.n;
        let groups = root.groups(line, data);
        let roots = data.root_weights();
        let entry = |row: usize| roots[row] * groups.reciprocal(groups.of_rows[row]).sqrt();
        // The entries of a row of A, which is −1 beside the diagonal.
        let band = |row: usize| {
            let others = row.saturating_sub(1)..n.min(row + 2);
            let diagonal = others.len() as f64 - 1.0;
            others.map(move |other| (other, if other == row { diagonal } else { -1.0 }))
        };
        let mut squares = 0.0;
        let mut pairs = Vec::new();
        for row in 0..n {
            let parts = || band(row).map(|(other, a)| (groups.of_rows[other], a * entry(other)));
            for (group, part) in parts() {
                let alike = parts().filter(|&(other, _)| other == group);
                squares += part * alike.map(|(_, part)| part).sum::<f64>();
                pairs.push(([groups.of_rows[row], group], entry(row) * part));
            }
        }
        pairs.sort_by_key(|&(cell, _)| cell);
        let mut trace = 0.0;
        let mut cross_squares = 0.0;
        for parts in pairs.chunk_by(|(a, _), (b, _)| a == b) {
            let ([row, column], _) = parts[0];
            let sum: f64 = parts.iter().map(|(_, part)| part).sum();
            trace += if row == column { sum } else { 0.0 };
            cross_squares += sum * sum;
        }
        let mut dense = root.whitened(line, data)?;
        let mut images = zeros(n, dense.ncols());
        for at in 0..dense.ncols() {
            let values = dense.col_mut(at);
            values
                .iter_mut()
                .zip(&roots)
                .for_each(|(value, root)| *value *= root);
            let mut with_groups = vec![0.0; groups.totals.len()];
            for (row, image) in images.col_mut(at).iter_mut().enumerate() {
                *image = band(row).map(|(other, a)| a * values[other]).sum();
                with_groups[groups.of_rows[row]] += entry(row) * *image;
            }
            cross_squares += 2.0 * dot(&with_groups, &with_groups);
        }
        let cross = inner(&dense, &images);
        Ok(Differenced {
            trace: trace + cross.trace(),
            cross_squares: cross_squares + cross.norm_squared(),
            squares: squares + images.norm_squared(),
        })
    }
}
