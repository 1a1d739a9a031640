//! The design's columns, on the fitted rows or on new ones.

use std::sync::Arc;

use super::{Basis, Factor, Formula, Variable, rows, spline};
use crate::diagnostic::{Result, bail, error};
use crate::expr::numbers;
use crate::linalg::dot;
use crate::message::listed;
use crate::stats::data::{Data, Feature};
use crate::stats::summary::mean;
use crate::table::{Column, Table, Text};

/// A variable's values in the form that its basis needs.
pub(super) enum Values {
    Numbers(Arc<Vec<f64>>),
    /// Orthogonal ones, or the piecewise ones of a spline.
    Polynomials(Vec<Arc<Vec<f64>>>),
    /// Indices into the bound levels; a level that isn't among them counts as missing.
    Codes(Arc<Vec<u32>>),
}

/// What to do about a level that the fit never saw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unseen {
    Refuse,
    Missing,
}

/// A table seen through a formula.
pub struct NewRows {
    /// Every row. The response is missing where the table lacks it, and only trials weigh.
    pub data: Data,
    /// Rows that lack a value which the terms need.
    pub is_incomplete: Vec<bool>,
    pub unseen_rows: usize,
    /// The variables to blame for missing values, and for levels that the fit never saw.
    pub missing_in: Vec<String>,
    pub unseen_in: Vec<String>,
    pub has_response: bool,
}

impl Values {
    pub(super) fn new(variable: &Variable, column: &Column) -> Result<Values> {
        let numbers = || {
            numbers(&column.clone().into()).map_err(|_| {
                error!(
                    numbers_fit_here_column,
                    name = variable.name,
                    kind = column.type_in_words()
                )
            })
        };
        Ok(match &variable.basis {
            Basis::Powers { .. } => Values::Numbers(numbers()?),
            Basis::Orthogonal {
                shift,
                centres,
                norms,
            } => {
                let x: Vec<f64> = numbers()?.iter().map(|x| x - shift).collect();
                let mut columns = vec![vec![0.0; x.len()], vec![1.0 / norms[0]; x.len()]];
                for (degree, centre) in centres.iter().enumerate() {
                    let mut next = raise(&x, *centre, &columns, norms[degree]);
                    next.iter_mut()
                        .for_each(|value| *value /= norms[degree + 1]);
                    columns.push(next);
                }
                Values::Polynomials(columns.into_iter().skip(2).map(Arc::new).collect())
            }
            Basis::Spline { knots } => {
                let columns = spline::columns(knots, &numbers()?);
                Values::Polynomials(columns.into_iter().map(Arc::new).collect())
            }
            Basis::Levels(levels) => Values::Codes(column.as_factor().in_order(levels).codes),
        })
    }

    fn features(&self, basis: &Basis, factor: Factor) -> Vec<Feature> {
        match (self, basis) {
            (Values::Numbers(values), &Basis::Powers { from, to }) => (from..=to)
                .map(|power| Feature {
                    numbers: vec![values.clone(); power],
                    levels: Vec::new(),
                })
                .collect(),
            (Values::Codes(codes), Basis::Levels(levels)) => {
                let indicator = |level: u32| Feature {
                    numbers: Vec::new(),
                    levels: vec![(codes.clone(), level)],
                };
                (u32::from(!factor.all_levels)..levels.len() as u32)
                    .map(indicator)
                    .collect()
            }
            (Values::Polynomials(columns), _) => {
                columns.iter().cloned().map(Feature::from).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The next polynomial of the recurrence, before it is scaled to length 1.
fn raise(x: &[f64], centre: f64, columns: &[Vec<f64>], norm: f64) -> Vec<f64> {
    let before = &columns[columns.len() - 2];
    let last = &columns[columns.len() - 1];
    x.iter()
        .zip(last)
        .zip(before)
        .map(|((x, last), before)| (x - centre) * last - norm * before)
        .collect()
}

/// Stieltjes' procedure on the values that aren't missing.
pub(super) fn orthogonal_basis(values: &[f64], degree: usize) -> Result<Basis> {
    let mut x: Vec<f64> = values
        .iter()
        .copied()
        .filter(|value| value.is_finite())
        .collect();
    if Column::from(x.clone()).as_factor().levels.len() <= degree {
        bail!(orthogonal_polynomials_degree_need, degree);
    }
    let shift = mean(&x);
    x.iter_mut().for_each(|x| *x -= shift);
    let mut centres = Vec::new();
    let mut norms = vec![(x.len() as f64).sqrt()];
    let mut columns = vec![vec![0.0; x.len()], vec![1.0 / norms[0]; x.len()]];
    for done in 0..degree {
        centres.push(
            x.iter()
                .zip(&columns[1])
                .map(|(x, last)| x * last * last)
                .sum(),
        );
        let next = raise(&x, centres[done], &columns, norms[done]);
        norms.push(dot(&next, &next).sqrt());
        columns = vec![
            columns.swap_remove(1),
            next.iter().map(|value| value / norms[done + 1]).collect(),
        ];
    }
    Ok(Basis::Orthogonal {
        shift,
        centres,
        norms,
    })
}

/// Every way to take one item from each part, the first part varying fastest.
pub(super) fn crossed<T>(
    parts: impl Iterator<Item = Vec<T>>,
    join: impl Fn(&T, &T) -> T,
) -> Vec<T> {
    let cross = |left: Vec<T>, right: Vec<T>| {
        right
            .iter()
            .flat_map(|b| left.iter().map(|a| join(a, b)))
            .collect()
    };
    parts.reduce(cross).unwrap_or_default()
}

/// The columns of a term whose variables have no values are placeholders.
pub(super) fn features(formula: &Formula, values: &[Option<Values>]) -> Vec<Feature> {
    let mut features = Vec::with_capacity(formula.columns.len());
    for term in &formula.terms {
        let features_of = |&factor: &Factor| {
            values[factor.variable]
                .as_ref()
                .map(|values| values.features(&formula.variables[factor.variable].basis, factor))
        };
        let multiply = |a: &Feature, b: &Feature| Feature {
            numbers: [&a.numbers[..], &b.numbers].concat(),
            levels: [&a.levels[..], &b.levels].concat(),
        };
        features.extend(crossed(
            term.factors
                .iter()
                .map(|factor| features_of(factor).unwrap_or_default()),
            multiply,
        ));
        features.resize(term.columns.end, Feature::default());
    }
    features
}

impl Formula {
    /// Needs only the columns that `terms` read.
    pub fn on(&self, table: &Table, terms: &[usize], unseen: Unseen) -> Result<NewRows> {
        let needed: std::collections::BTreeSet<usize> = terms
            .iter()
            .flat_map(|&term| &self.terms[term].factors)
            .map(|factor| factor.variable)
            .collect();
        let evaluate = |&variable: &usize| self.variables[variable].source.column(table);
        let columns = needed
            .iter()
            .map(evaluate)
            .collect::<Result<Vec<Column>>>()?;
        let surveys = rows::survey(&columns.iter().collect::<Vec<_>>(), table.rows);
        let named = needed
            .iter()
            .zip(&columns)
            .map(|(&variable, column)| (self.variables[variable].name.as_str(), column));
        let with_gaps: Vec<_> = named
            .zip(&surveys)
            .filter(|(_, survey)| survey.has_gaps)
            .map(|(named, _)| named)
            .collect();
        let mut is_incomplete = vec![false; table.rows];
        let missing_in = rows::mark_missing(table, &with_gaps, &mut is_incomplete)?;
        let mut missing_in = Vec::from_iter(missing_in.iter().map(|(name, _)| name.to_string()));
        let offsets = self.offsets_on(table)?;
        for (offset, values) in self.offsets.iter().zip(&offsets) {
            let gaps = (0..table.rows).filter(|&row| values[row].is_nan());
            if gaps.inspect(|&row| is_incomplete[row] = true).count() > 0 {
                missing_in.push(offset.name.clone());
            }
        }
        let mut unseen_in = Vec::new();

        let mut values: Vec<Option<Values>> = self.variables.iter().map(|_| None).collect();
        let mut unseen_rows = 0;
        for (&at, column) in needed.iter().zip(&columns) {
            let variable = &self.variables[at];
            if let (Values::Codes(codes), Basis::Levels(levels)) = (
                values[at].insert(Values::new(variable, column)?),
                &variable.basis,
            ) {
                for row in (0..table.rows)
                    .filter(|&row| codes[row] == Text::MISSING && !column.is_missing(row))
                {
                    if unseen == Unseen::Refuse {
                        bail!(
                            level_fit_never_saw,
                            name = variable.name,
                            level = column.text_at(row).unwrap_or_default(),
                            row = table.row_name(row),
                            levels = listed(levels)
                        );
                    }
                    unseen_rows += usize::from(!std::mem::replace(&mut is_incomplete[row], true));
                    unseen_in.extend(
                        (unseen_in.last() != Some(&variable.name)).then(|| variable.name.clone()),
                    );
                }
            }
        }
        let response = self.response_on(table);
        let has_response = response.is_some();
        let data = Data::new(
            features(self, &values),
            response.unwrap_or_else(|| Arc::new(vec![f64::NAN; table.rows])),
            None,
            self.intercept,
        )
        .with_outcome(self.outcome_on(table, offsets));
        Ok(NewRows {
            data,
            is_incomplete,
            unseen_rows,
            missing_in,
            unseen_in,
            has_response,
        })
    }
}
