//! Upper bounds on every column's gradient, from one single-precision copy of a wide design.
//!
//! The folds share that copy. Residuals sum to zero, so a fold's own means drop out of its
//! gradients, and only the columns' lengths differ.

use nalgebra::DMatrix;

use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Matrix, parallel, product, vectorised};
use crate::message::msg;
use crate::stats::problem::Problem;

/// How many vectors of residuals are checked together.
pub const BATCH: usize = 8;
/// Columns in each block of the copy. A block is transposed, so that the product reads it straight
/// through.
const PANEL: usize = 96;

/// The single-precision copy of a design.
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
        let data = &problem.data;
        let scales = problem.scales()?;
        let n = data.n;
        let p = data.p();
        let roots = data.root_weights();
        limits::check_matrix(n, p, msg!(memory_design), msg!(memory_design_way_out))?;
        let panel = |at: usize| {
            let mut panel = DMatrix::zeros(PANEL.min(p - at * PANEL), n);
            let mut values = vec![0.0; n];
            for (mut row, column) in panel.row_iter_mut().zip(at * PANEL..) {
                scales.fill_unit(data, column, &roots, &mut values);
                row.iter_mut()
                    .zip(&values)
                    .for_each(|(single, &value)| *single = value as f32);
            }
            panel
        };
        let panels = parallel::map(p.div_ceil(PANEL), 4 * n * PANEL, panel);
        Ok(Self {
            panels,
            lengths: scales.lengths[..p].to_vec(),
            table_rows: data.table_rows(),
        })
    }

    /// `problem` has some or all of the rows that the screen was made from.
    pub fn part(&self, problem: &Problem) -> Result<Part<'_>> {
        let scales = problem.scales()?;
        let mut own_rows = problem.data.table_rows().into_iter().peekable();
        let height = self.table_rows.len();
        let places = (0..height)
            .filter(|&at| own_rows.next_if_eq(&self.table_rows[at]).is_some())
            .collect();
        let stretches = self
            .lengths
            .iter()
            .enumerate()
            .map(|(column, length)| length * scales.shrink(column));
        Ok(Part {
            panels: &self.panels,
            height,
            places,
            stretches: stretches.collect(),
        })
    }
}

impl Part<'_> {
    /// Calls `visit` with each column and, for each column of `residuals`, a bound on the size of
    /// its gradient.
    pub fn bounds(&self, residuals: &Matrix, mut visit: impl FnMut(usize, [f64; BATCH])) {
        let mut units = DMatrix::zeros(self.height, BATCH);
        let mut norms = [0.0; BATCH];
        for (at, column) in residuals.column_iter().enumerate() {
            norms[at] = column.norm().max(f64::MIN_POSITIVE);
            self.places
                .iter()
                .zip(&column)
                .for_each(|(&place, value)| units[(place, at)] = (value / norms[at]) as f32);
        }
        let products = parallel::map(self.panels.len(), self.height * PANEL, |at| {
            product(&self.panels[at], &units).transpose()
        });
        let rounding = f64::from(f32::EPSILON) * ((self.height as f64).sqrt() + 4.0);
        let columns = products
            .iter()
            .flat_map(|panel| panel.as_slice().as_chunks::<BATCH>().0);
        vectorised!(
            for (column, (products, stretch)) in columns.zip(&self.stretches).enumerate() {
                visit(
                    column,
                    std::array::from_fn(|at| {
                        (f64::from(products[at].abs()) + rounding) * norms[at] * stretch
                    }),
                );
            }
        )
    }
}
