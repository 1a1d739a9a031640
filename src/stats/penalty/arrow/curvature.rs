//! What the Hessian on a fit's columns tells, with the levels eliminated from it: degrees of
//! freedom, leverages, convexity, and the range of ridge's λ.

use super::table::Table;
use crate::diagnostic::Result;
use crate::linalg::{Cholesky, Columns, Matrix, dot, eigenvalues, product, zeros};
use crate::stats::data::Data;

/// A squared pivot under this is an alias's.
const LEAST_PIVOT: f64 = 1e-12;
/// An eigenvalue of the correlations under this is a dependency's.
const LEAST_EIGENVALUE: f64 = 1e-11;

/// The Hessian on some columns, with a penalty's curvature, or bend, on those that aren't free.
pub struct Curvature<'a> {
    table: &'a Table,
    /// The places of the dense coefficients that are in, from the intercept's.
    members: Vec<usize>,
    dense_bends: Vec<f64>,
    /// `None` for a level that is out.
    level_bends: Vec<Option<f64>>,
    /// Over all the dense coefficients.
    reduced: Matrix,
}

impl Table {
    /// `free` ascends.
    pub fn curvature(&self, columns: &[usize], free: &[usize], bend: f64) -> Curvature<'_> {
        let mut members = vec![0];
        let mut dense_bends = vec![0.0; self.width()];
        let mut level_bends = vec![None; self.levels.len()];
        for &column in columns {
            let bend = free.binary_search(&column).map_or(bend, |_| 0.0);
            let place = 1 + self.design.place_of(column);
            match self.design.level_of(column) {
                Some(at) if self.levels[at].curvature() > 0.0 => level_bends[at] = Some(bend),
                None if self.varies(place) => {
                    members.push(place);
                    dense_bends[place] = bend;
                }
                _ => {}
            }
        }
        let mut reduced = self.within()
            + self.between(|at, level| {
                level.weight * level_bends[at].map_or(1.0, |bend| bend / (level.curvature() + bend))
            });
        (members.iter()).for_each(|&at| reduced[(at, at)] += dense_bends[at]);
        Curvature {
            table: self,
            members,
            dense_bends,
            level_bends,
            reduced,
        }
    }

    /// As `Spectrum::range`. The least eigenvalue is found by bisection, since the correlations less
    /// t on their diagonal bend down in one more direction for each eigenvalue under t.
    pub fn ridge_range(&self, free: &[usize]) -> Result<(f64, f64)> {
        let trace = self.curvature(free, free, 0.0).unexplained();
        if trace <= LEAST_EIGENVALUE {
            return Ok((1.0, 1.0));
        }
        let all = Vec::from_iter(0..self.design.dense.len() + self.design.block.columns.len());
        let under = |value: f64| self.curvature(&all, free, -value).downward_directions();
        let dependencies = under(LEAST_EIGENVALUE)?;
        let mut low = LEAST_EIGENVALUE;
        let mut high = trace;
        while high > low * (1.0 + 1e-12) {
            crate::watch::check()?;
            let middle = (low * high).sqrt();
            match under(middle)? > dependencies {
                true => high = middle,
                false => low = middle,
            }
        }
        Ok((100.0 * trace, high / 100.0))
    }
}

impl Curvature<'_> {
    /// One over a level's curvature; 0 if it is out.
    fn give(&self, at: usize) -> f64 {
        self.level_bends[at].map_or(0.0, |bend| 1.0 / (self.table.levels[at].curvature() + bend))
    }

    /// The factor on the members that aren't aliased, and those members.
    fn factor(&self) -> (Cholesky, Vec<usize>) {
        let mut factor = Cholesky::default();
        let mut basis = Vec::new();
        let admit = |_, square: f64| (square > LEAST_PIVOT).then_some(square);
        factor.extend(
            &mut basis,
            &self.members,
            |a, b| self.reduced[(a, b)],
            admit,
        );
        (factor, basis)
    }

    /// The inverse on those members, with zeros for the rest.
    fn inverse(&self) -> Matrix {
        let (factor, basis) = self.factor();
        let mut inverse = zeros(self.table.width(), self.table.width());
        for (at, &column) in basis.iter().enumerate() {
            let mut unit = vec![0.0; basis.len()];
            unit[at] = 1.0;
            factor.solve(&mut unit);
            (basis.iter().zip(unit)).for_each(|(&row, value)| inverse[(row, column)] = value);
        }
        inverse
    }

    /// The trace of the hat matrix, without the intercept.
    pub fn df(&self) -> f64 {
        let inverse = self.inverse();
        let is_independent = |at: &&usize| inverse[(**at, **at)] > 0.0;
        let dense = self.members.iter().filter(is_independent);
        let dense = dense.map(|&at| 1.0 - self.dense_bends[at] * inverse[(at, at)]);
        let levels = self.table.levels.iter().enumerate();
        let alone = levels.map(|(at, level)| level.curvature() * self.give(at));
        let shared = self.table.between(|at, level| {
            self.level_bends[at].unwrap_or(0.0)
                * (level.weight * level.scale * self.give(at)).powi(2)
        });
        (dense.sum::<f64>() - 1.0 + alone.sum::<f64>() - inverse.dot(&shared)).max(0.0)
    }

    /// The diagonal of the hat matrix, on the rows that made the table.
    pub fn leverages(&self, data: &Data) -> Vec<f64> {
        let table = self.table;
        let inverse = self.inverse();
        let levels = Vec::from_iter(table.design.block.levels.of(data));
        let block = |rows: std::ops::Range<usize>| {
            let levels = &levels[rows.clone()];
            let mut swept = table.rows(data, rows.clone()).transpose();
            for (row, &at) in levels.iter().enumerate() {
                let taken = table.levels[at].curvature() * self.give(at);
                crate::linalg::axpy(-taken, table.means.col(at), swept.col_mut(row));
            }
            let images = product(&inverse, &swept);
            let leverage = |(row, weight): (usize, f64)| {
                let alone = table.levels[levels[row]].scale.powi(2) * self.give(levels[row]);
                weight / table.weight * (alone + dot(swept.col(row), images.col(row)))
            };
            Vec::from_iter(data.weights_of(rows).into_iter().enumerate().map(leverage))
        };
        data.map_blocks(inverse.len(), block).concat()
    }

    fn concave_levels(&self) -> usize {
        let levels = 0..self.level_bends.len();
        levels.filter(|&at| self.give(at) < 0.0).count()
    }

    /// Whether it is positive definite.
    pub fn is_convex(&self) -> bool {
        let (_, basis) = self.factor();
        self.concave_levels() == 0 && basis.len() == self.members.len()
    }

    /// The number of negative eigenvalues, beyond rounding.
    fn downward_directions(&self) -> Result<usize> {
        let on_members = self.reduced.select_rows(&self.members);
        let values = eigenvalues(&on_members.select_columns(&self.members))?;
        let dense = values.partition_point(|&value| value < -LEAST_EIGENVALUE / 1e3);
        Ok(self.concave_levels() + dense)
    }

    /// The sum of the other columns' variances, after least squares on these, which must hold all of
    /// the factor or none of it.
    fn unexplained(&self) -> f64 {
        let table = self.table;
        let inverse = self.inverse();
        let is_out = |at: usize| self.level_bends[at].is_none();
        let others = (0..table.width()).filter(|at| !self.members.contains(at));
        let images = product(&inverse, &self.reduced);
        let dense =
            others.map(|at| self.reduced[(at, at)] - dot(self.reduced.col(at), images.col(at)));
        let levels = (0..table.levels.len()).filter(|&at| is_out(at));
        let whole: f64 = levels.map(|at| table.levels[at].curvature()).sum();
        let shared = table.between(|at, level| match is_out(at) {
            true => (level.weight * level.scale).powi(2),
            false => 0.0,
        });
        dense.sum::<f64>() + whole - inverse.dot(&shared)
    }
}
