//! Least squares on what a long factor's level means leave of the other columns.

use super::groups::Groups;
use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Columns, Matrix, axpy, parallel, zeros};
use crate::message::msg;
use crate::stats::data::Data;
use crate::stats::least_squares::{ALIASED, Alias, Solution, TOLERATED_LOSS, precise, quick};
use crate::stats::lookup::Split;
use crate::stats::moments::{Moments, Scales};

/// An indicator's sum of squares that falls to this share was constant within the groups.
const NESTED: f64 = 1e-12;

/// The fit within groups. Its columns are numbered by their place among the dense ones.
pub struct Within {
    pub fit: Solution,
    /// Each group's mean of each dense column and last of the response, less that of the rest.
    pub gaps: Matrix,
}

/// The dense columns and the response, some of them swept.
struct Swept {
    data: Data,
    /// A row for each group; 0 in the columns that are not swept.
    means: Matrix,
}

impl Within {
    pub fn of(data: &Data, scales: &Scales, groups: &Groups, dense: &[usize]) -> Result<Within> {
        let split = Split::of(data, dense.iter().copied());
        let mut swept = Swept::of(data, scales, groups, dense, &split.dense)?;
        let fit = match swept.quick_fit(groups, &split)? {
            Some(fit) => fit,
            None => {
                if !split.runs.is_empty() {
                    let all = Vec::from_iter(0..dense.len());
                    swept = Swept::of(data, scales, groups, dense, &all)?;
                }
                precise::solve(&swept.data, &Scales::of(&swept.data))?
            }
        };
        let mut gaps = swept.means;
        for mut means in gaps.column_iter_mut() {
            means.add_scalar_mut(-means[groups.rest()]);
        }
        Ok(Within { fit, gaps })
    }
}

impl Swept {
    /// Sweeps the response, and the columns at these `positions` among the `dense`.
    fn of(
        data: &Data,
        scales: &Scales,
        groups: &Groups,
        dense: &[usize],
        positions: &[usize],
    ) -> Result<Swept> {
        for (rows, columns) in [(data.n, positions.len()), (groups.rest(), 4 * dense.len())] {
            let what = msg!(memory_least_squares);
            limits::check_matrix(rows, columns, what, msg!(memory_least_squares_way_out))?;
        }
        let sweep = |column: usize| {
            let mut values = vec![0.0; data.n];
            data.fill(column, scales.means[column], 0, &mut values);
            let means = groups.sweep(&mut values);
            let new_share = groups.squares(&values).sqrt() * scales.shrink(column);
            if column < data.p() && new_share <= ALIASED.max(scales.rounding(column)) {
                values.fill(0.0);
            }
            (values, means)
        };
        let swept = parallel::map(positions.len(), 10 * data.n, |at| {
            sweep(dense[positions[at]])
        });
        let mut means = zeros(groups.totals.len(), dense.len() + 1);
        let mut order = Vec::from_iter(0..dense.len());
        let mut more = Vec::new();
        for (&at, (values, of_groups)) in positions.iter().zip(swept) {
            means.col_mut(at).copy_from_slice(&of_groups);
            order[at] = dense.len() + more.len();
            more.push(values);
        }
        let (response, of_groups) = sweep(data.p());
        means.col_mut(dense.len()).copy_from_slice(&of_groups);
        let wider = data.take_columns(dense).with_more_columns(more);
        let mut data = wider.take_columns(&order).with_response(response);
        data.intercept = false;
        Ok(Swept { data, means })
    }

    /// In doubles, with the other factors tabulated. `None` if too many digits would be lost.
    fn quick_fit(&mut self, groups: &Groups, split: &Split) -> Result<Option<Solution>> {
        let mut moments = Moments::of(&self.data)?;
        if !self.sweep_indicators(groups, split, &mut moments.cross) {
            return Ok(None);
        }
        let data = &self.data;
        // SSE comes from the rows, so the fit is made to look loose.
        let squares = &mut moments.cross[(data.p(), data.p())];
        *squares = if *squares > 0.0 { 2.0 * *squares } else { 1.0 };
        let swept = |mut values: Vec<f64>| {
            groups.sweep(&mut values);
            values
        };
        let left = |alias: &Alias| groups.squares(&swept(alias.departures(data)));
        let Some(mut fit) = quick::solve_with(data, &moments, &moments.scales(), left) else {
            return Ok(None);
        };
        let residuals = |fit: &Solution| {
            let mut residuals = data.response();
            axpy(-1.0, &fit.line.predict(data), &mut residuals);
            swept(residuals)
        };
        // One step of refinement wins back the digits that the normal equations lose.
        let rows = residuals(&fit).into_iter().zip(&groups.weights);
        let scores = Vec::from_iter(rows.map(|(residual, weight)| residual * weight));
        let along = fit.root.transposed_times(&fit.line.products(data, &scores));
        axpy(1.0, &fit.root.times(&along), &mut fit.line.slopes);
        fit.deviance = groups.squares(&residuals(&fit));
        Ok(Some(fit))
    }

    /// Takes the groups' means out of the other factors' cross-products with each other. Those with
    /// a swept column are right already. False if that cancels too many digits.
    fn sweep_indicators(&mut self, groups: &Groups, split: &Split, cross: &mut Matrix) -> bool {
        let mut members = vec![Vec::new(); groups.totals.len()];
        for run in &split.runs {
            let lookup = run.lookup();
            let rows = groups.of_rows.iter().zip(&groups.weights);
            for (slot, (&group, weight)) in lookup.slots(&self.data, 0..self.data.n).zip(rows) {
                let column = run.positions.start + slot;
                let share = weight * groups.reciprocal(group);
                if column < run.positions.end && share > 0.0 {
                    if self.means[(group, column)] == 0.0 {
                        members[group].push(column);
                    }
                    self.means[(group, column)] += share;
                }
            }
        }
        let raw = cross.diagonal();
        for (group, columns) in members.iter().enumerate() {
            let means = Vec::from_iter(columns.iter().map(|&at| self.means[(group, at)]));
            for (&column, mean) in columns.iter().zip(&means) {
                let sums = cross.col_mut(column);
                for (&row, other) in columns.iter().zip(&means) {
                    sums[row] -= groups.totals[group] * mean * other;
                }
            }
        }
        for column in split.runs.iter().flat_map(|run| run.positions.clone()) {
            if cross[(column, column)] <= NESTED * raw[column] {
                cross.fill_column(column, 0.0);
                cross.fill_row(column, 0.0);
            } else if cross[(column, column)] * TOLERATED_LOSS < raw[column] {
                return false;
            }
        }
        true
    }
}
