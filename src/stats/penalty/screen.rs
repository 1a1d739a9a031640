//! Upper bounds on every column's gradient, from one single-precision copy of a wide design.
//!
//! The folds share that copy. Residuals sum to zero, so a fold's own means drop out of its gradients, and only the
//! columns' lengths differ.

use nalgebra::DMatrix;

use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Columns, Matrix, inner, parallel};
use crate::stats::problem::Problem;

/// Columns in each block of the copy.
const PANEL: usize = 256;

pub struct Screen {
    panels: Vec<DMatrix<f32>>,
    lengths: Vec<f64>,
    table_rows: Vec<u32>,
}

/// A screen as some of its rows see it.
pub struct Part<'a> {
    panels: &'a [DMatrix<f32>],
    height: usize,
    /// Where each of these rows is in the panels.
    places: Vec<usize>,
    /// Each column's length on all rows over its length on these.
    stretches: Vec<f64>,
}

impl Screen {
    pub fn new(problem: &Problem) -> Result<Self> {
        let (data, scales) = (&problem.data, problem.scales()?);
        let (n, p, roots) = (data.n, data.p(), data.root_weights());
        limits::check_matrix(n, p, "this design", "use fewer terms")?;
        let panel = |at: usize| {
            let (columns, mut values) = (at * PANEL..p.min((at + 1) * PANEL), vec![0.0; n]);
            let mut singles = Vec::with_capacity(n * columns.len());
            for column in columns.clone() {
                scales.fill_unit(data, column, &roots, &mut values);
                singles.extend(values.iter().map(|&value| value as f32));
            }
            DMatrix::from_vec(n, columns.len(), singles)
        };
        let panels = parallel::map(p.div_ceil(PANEL), 4 * n * PANEL, panel);
        Ok(Self { panels, lengths: scales.lengths[..p].to_vec(), table_rows: data.table_rows() })
    }

    /// `problem` has some or all of the rows that the screen was made from.
    pub fn part(&self, problem: &Problem) -> Result<Part<'_>> {
        let (scales, mut own_rows) = (problem.scales()?, problem.data.table_rows().into_iter().peekable());
        let height = self.table_rows.len();
        let places = (0..height).filter(|&at| own_rows.next_if_eq(&self.table_rows[at]).is_some()).collect();
        let stretches = self.lengths.iter().enumerate().map(|(column, length)| length * scales.shrink(column));
        Ok(Part { panels: &self.panels, height, places, stretches: stretches.collect() })
    }
}

impl Part<'_> {
    /// Gives a bound on the size of a column's gradient at a column of `residuals`, rounding included.
    pub fn bounds(&self, residuals: &Matrix) -> impl Fn(usize, usize) -> f64 + use<'_> {
        let norms: Vec<f64> = residuals.column_iter().map(|column| column.norm().max(f64::MIN_POSITIVE)).collect();
        let mut units = DMatrix::zeros(self.height, norms.len());
        for (at, norm) in norms.iter().enumerate() {
            let placed = self.places.iter().zip(residuals.col(at));
            placed.for_each(|(&place, residual)| units[(place, at)] = (residual / norm) as f32);
        }
        let products = parallel::map(self.panels.len(), self.height * PANEL, |at| inner(&units, &self.panels[at]));
        let margin = f64::from(f32::EPSILON) * ((self.height as f64).sqrt() + 4.0);
        move |column, at| {
            let product = f64::from(products[column / PANEL].col(column % PANEL)[at].abs());
            (product + margin) * norms[at] * self.stretches[column]
        }
    }
}
