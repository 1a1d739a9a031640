//! A model's coefficients, by name.

use super::{Estimates, Model};
use crate::diagnostic::Result;
use crate::formula::{Basis, Formula, INTERCEPT, Term, position_of};
use crate::message::{Language, msg};

/// One row of the table of coefficients.
#[derive(Clone, Copy)]
pub struct Coefficient<'a> {
    pub name: &'a str,
    pub estimate: f64,
    /// Missing if it has none.
    pub se: f64,
    /// The estimate if its column and the response had variance 1. Missing for the intercept.
    pub standardised: f64,
    /// For a factor's level, how many columns its term has. Zero for any other column.
    pub levels: usize,
}

impl Coefficient<'_> {
    /// The estimate in standard errors.
    pub fn t(&self) -> f64 {
        self.estimate / self.se
    }
}

fn levels(formula: &Formula, term: &Term) -> usize {
    let mut bases = term
        .factors
        .iter()
        .map(|factor| &formula.variables[factor.variable].basis);
    if bases.any(|basis| matches!(basis, Basis::Levels(_))) {
        term.columns.len()
    } else {
        0
    }
}

impl Model {
    /// The intercept first. A penalised or averaged model has every candidate column, zeros too.
    pub fn coefficients(&self) -> Vec<Coefficient<'_>> {
        let Some(estimates) = &self.estimates else {
            return Vec::new();
        };
        let Estimates {
            line, covariance, ..
        } = estimates;
        let intercept = estimates.intercept.map(|estimate| Coefficient {
            name: INTERCEPT,
            estimate,
            se: covariance
                .as_ref()
                .map_or(f64::NAN, |covariance| covariance.intercept_se),
            standardised: f64::NAN,
            levels: 0,
        });
        let errors = covariance
            .as_ref()
            .map(|covariance| covariance.slope_errors());
        let mut coefficients = Vec::from_iter(intercept);
        for term in &self.formula.terms {
            for column in term.columns.clone() {
                let zero = Coefficient {
                    name: &self.formula.columns[column],
                    estimate: 0.0,
                    se: f64::NAN,
                    standardised: 0.0,
                    levels: levels(&self.formula, term),
                };
                match line.columns.binary_search(&column) {
                    Ok(at) => coefficients.push(Coefficient {
                        estimate: line.slopes[at],
                        se: errors.as_ref().map_or(f64::NAN, |errors| errors[at]),
                        standardised: estimates.standardised[at],
                        ..zero
                    }),
                    Err(_) if !estimates.inference.is_shrunk() => {}
                    Err(_) => coefficients.push(zero),
                }
            }
        }
        coefficients
    }

    /// The two-sided test that a coefficient is zero.
    pub fn p_value(&self, coefficient: &Coefficient) -> f64 {
        match self.profile(coefficient) {
            Some(profile) => profile.p(),
            None => self.student().p(coefficient.t()),
        }
    }

    /// Gives the low and the high end of any coefficient's interval.
    pub fn intervals(&self, level: f64) -> Result<impl Fn(&Coefficient) -> [f64; 2]> {
        let critical = self.student().critical(level);
        let profiled = self.profile_intervals(level)?;
        Ok(move |of: &Coefficient| match profiled.get(of.name) {
            Some(&interval) => interval,
            None => [-critical, critical].map(|reach| of.estimate + reach * of.se),
        })
    }

    /// The coefficients that a name stands for: a term's, one column's, or the intercept.
    pub fn columns_named(&self, name: &str) -> Vec<&str> {
        let Formula { terms, columns, .. } = &*self.formula;
        let names = || columns.iter().map(String::as_str);
        if let Some(at) = position_of(name, terms.iter().map(|term| term.name.as_str())) {
            columns[terms[at].columns.clone()]
                .iter()
                .map(String::as_str)
                .collect()
        } else if let Some(at) = position_of(name, names()) {
            vec![&columns[at]]
        } else {
            // As a table prints it, in any language. The brackets of `(Intercept)` may be gone.
            let label = |language: Language| language.during(|| msg!(label_intercept).to_string());
            let is_label = |label: &String| label == name || *label == format!("({name})");
            let is_intercept =
                self.formula.shows_intercept() && Language::ALL.map(label).iter().any(is_label);
            Vec::from_iter(is_intercept.then_some(INTERCEPT))
        }
    }

    /// As `coefficients`, without the zeros of a penalty or an average.
    pub fn coefficients_in_use(&self) -> Vec<Coefficient<'_>> {
        let mut coefficients = self.coefficients();
        coefficients.retain(|coefficient| self.is_unpenalised() || coefficient.estimate != 0.0);
        coefficients
    }
}
