//! Some of a formula's terms, as a function of their variables' values.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;

use super::wiring::Wiring;
use crate::formula::{Basis, Formula, Term, Unseen, Variable};
use crate::linalg::axpy;
use crate::stats::data::Data;
use crate::stats::shape::extent;
use crate::syntax::Frozen;
use crate::table::{Column, Table};

/// The step of a central difference, as a share of the variable's range.
const STEP: f64 = 1e-6;

/// Columns of the model's design, by number. One that is all zeros may be absent.
pub type Design = BTreeMap<usize, Vec<f64>>;

/// The terms that hold some variables.
pub struct Part {
    /// The model's variables that they hold. Values are given in this order.
    pub variables: IndexSet<usize>,
    /// Their columns in the model's design, ascending.
    pub columns: Vec<usize>,
    /// They alone. Each variable reads the column that is named by its position.
    formula: Formula,
}

impl Part {
    pub fn holding(wiring: &Wiring, variables: &BTreeSet<usize>) -> Part {
        let terms = variables
            .iter()
            .flat_map(|&variable| &wiring.terms[variable]);
        let mut part = Part {
            variables: IndexSet::new(),
            columns: Vec::new(),
            formula: wiring.shell.clone(),
        };
        for &term in BTreeSet::from_iter(terms) {
            let mut term = wiring.formula.terms[term].clone();
            for factor in &mut term.factors {
                (factor.variable, _) = part.variables.insert_full(factor.variable);
            }
            let start = part.columns.len();
            part.columns.extend(term.columns);
            part.formula.terms.push(Term {
                columns: start..part.columns.len(),
                ..term
            });
        }
        let variable = |(at, &variable): (usize, &usize)| Variable {
            source: Frozen::Column(at.to_string()),
            ..wiring.formula.variables[variable].clone()
        };
        part.formula.variables = part.variables.iter().enumerate().map(variable).collect();
        part
    }

    /// Its columns at these values. `None` if they are undefined in some row.
    pub fn at(&self, values: &[Column], rows: usize) -> Option<Design> {
        let data = design(&self.formula, values, rows)?;
        // A factor that is set to one level leaves nearly all of its columns zero.
        let mut sole_levels = HashMap::new();
        let mut is_absent = |(codes, level): &(Arc<Vec<u32>>, u32)| {
            let sole = || codes.iter().all(|&code| code == codes[0]).then(|| codes[0]);
            let sole = sole_levels.entry(Arc::as_ptr(codes)).or_insert_with(sole);
            sole.is_some_and(|sole| sole != *level)
        };
        let live = (0..data.p()).filter(|&at| !data.levels_of(at).iter().any(&mut is_absent));
        Some(live.map(|at| (self.columns[at], data.column(at))).collect())
    }

    /// Adds to `sums` the columns' derivatives, as the variable at a position moves at `rates`.
    pub fn add_slopes(
        &self,
        values: &[Column],
        variable: usize,
        rates: &[f64],
        sums: &mut Design,
    ) -> Option<()> {
        let rows = rates.len();
        let slopes = match self.formula.variables[variable].basis {
            Basis::Powers { from, to } => self.of_powers(values, variable, [from, to], rows)?,
            _ => self.by_difference(values, variable, rows)?,
        };
        for (at, slopes) in slopes {
            let sums = sums
                .entry(self.columns[at])
                .or_insert_with(|| vec![0.0; rows]);
            for ((sum, slope), rate) in sums.iter_mut().zip(slopes).zip(rates) {
                *sum += if slope == 0.0 { 0.0 } else { slope * rate };
            }
        }
        Some(())
    }

    /// The columns that hold a variable, each with the one of the variable's columns that is in it.
    fn columns_holding(&self, variable: usize) -> impl Iterator<Item = (usize, usize)> {
        let formula = &self.formula;
        let of_term = move |term: &Term| {
            let place = term
                .factors
                .iter()
                .position(|factor| factor.variable == variable)?;
            let before = term.factors[..place]
                .iter()
                .map(|&factor| formula.width(factor));
            let stride: usize = before.product();
            let width = formula.width(term.factors[place]);
            Some(
                term.columns
                    .clone()
                    .zip((0..).map(move |at| at / stride % width)),
            )
        };
        formula.terms.iter().filter_map(of_term).flatten()
    }

    /// Exactly: each power is lowered by one.
    fn of_powers(
        &self,
        values: &[Column],
        variable: usize,
        [from, to]: [usize; 2],
        rows: usize,
    ) -> Option<Design> {
        let mut lowered = self.formula.clone();
        lowered.variables[variable].basis = Basis::Powers {
            from: from - 1,
            to: to - 1,
        };
        let data = design(&lowered, values, rows)?;
        let slopes = |(at, above): (usize, usize)| {
            let mut slopes = data.column(at);
            slopes
                .iter_mut()
                .for_each(|slope| *slope *= (from + above) as f64);
            (at, slopes)
        };
        Some(self.columns_holding(variable).map(slopes).collect())
    }

    /// For any smooth basis. Its argument is stepped, so the edge of a log's domain is no danger.
    fn by_difference(&self, values: &[Column], variable: usize, rows: usize) -> Option<Design> {
        let Column::Numbers(x) = &values[variable] else {
            return None;
        };
        let (low, high) = extent(x.iter().copied());
        let size = low.abs().max(high.abs());
        let range = [high - low, size]
            .into_iter()
            .find(|&range| range > 0.0)
            .unwrap_or(1.0);
        // A spline can bend within its shortest piece, however wide the range.
        let range = match &self.formula.variables[variable].basis {
            Basis::Spline { knots } => knots
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .fold(f64::INFINITY, f64::min),
            _ => range,
        };
        let step = (STEP * range).max(4.0 * f64::EPSILON * size);
        let stepped = |step: f64| {
            let mut values = values.to_vec();
            values[variable] = x.iter().map(|x| x + step).collect();
            design(&self.formula, &values, rows)
        };
        let above = stepped(step)?;
        let below = stepped(-step)?;
        let slopes = |(at, _): (usize, usize)| {
            let mut rises = above.column(at);
            axpy(-1.0, &below.column(at), &mut rises);
            for (rise, x) in rises.iter_mut().zip(x.iter()) {
                *rise /= (x + step) - (x - step);
            }
            (at, rises)
        };
        Some(self.columns_holding(variable).map(slopes).collect())
    }
}

fn design(formula: &Formula, values: &[Column], rows: usize) -> Option<Data> {
    let names = (0..values.len()).map(|at| at.to_string());
    let table = Table::new(rows, names.zip(values.iter().cloned()));
    let found = formula
        .on(&table, &formula.all_terms(), Unseen::Missing)
        .ok()?;
    (!found.is_incomplete.contains(&true)).then_some(found.data)
}
