//! What is moved: a column of the table, or one variable of the formula, such as `cut(age, …)`.

use std::collections::HashMap;

use super::wiring::{Reach, Wiring};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::formula::Basis;
use crate::stats::shape::extent;
use crate::syntax::{Frozen, quoted};
use crate::table::Column;
use crate::table::history::Version;

/// The most values of a text column that the formula doesn't take as a factor.
const MOST_LOOSE_LEVELS: usize = 50;

/// A column or a variable that the formula holds.
#[derive(Clone)]
pub struct Lever {
    pub name: String,
    /// The column, and what it was before it was renamed or filled. None for a variable.
    pub versions: Vec<Version>,
    pub variable: Option<usize>,
    /// In every row of the table.
    pub values: Column,
}

/// A value to give a lever.
#[derive(Clone)]
pub struct Setting {
    pub label: String,
    /// Of one row.
    pub value: Column,
}

impl Lever {
    /// The lever that a script names. It must be able to move on its own.
    pub fn named(wiring: &Wiring, name: &str) -> Result<Lever> {
        let variables = &wiring.formula.variables;
        let lever = match variables.iter().position(|variable| variable.name == name) {
            _ if wiring.table.columns.contains_key(name) => Lever::column(wiring, name)?,
            Some(at) => Lever::variable(wiring, at)?,
            None => return Err(wiring.table.unknown_column(name)),
        };
        let reach = lever.reach(wiring);
        if reach.variables.is_empty() && reach.offsets.is_empty() {
            return Err(match wiring.summaries_of(&lever.versions).first() {
                Some(summary) => error!(column_only_summarised, name, summary = quoted(summary)),
                None => error!(column_not_in_model, name),
            });
        }
        match lever.tie(wiring) {
            Some(source) => Err(lever.tied_to(wiring, source)),
            None => Ok(lever),
        }
    }

    pub fn column(wiring: &Wiring, name: &str) -> Result<Lever> {
        let history = &wiring.table.history;
        let earlier = |version: &Version| {
            let is_same = match history.step(version.step?).rule.as_ref()? {
                Frozen::Column(_) => true,
                Frozen::Call(function, arguments) => {
                    ["fill", Frozen::IMPUTE].contains(&function.as_str())
                        && matches!(arguments[0], Some(Frozen::Column(_)))
                }
                _ => false,
            };
            let parent = wiring.parent(version)?;
            (is_same && !wiring.is_present(parent)).then(|| parent.clone())
        };
        Ok(Lever {
            name: name.to_string(),
            versions: std::iter::successors(Some(history.version(name)), earlier).collect(),
            variable: None,
            values: wiring.table.column(name)?.clone(),
        })
    }

    /// Levels can always be set. A number can't move if the model has its columns elsewhere too.
    pub fn variable(wiring: &Wiring, at: usize) -> Result<Lever> {
        let variable = &wiring.formula.variables[at];
        let is_plain = variable.basis == Basis::Powers { from: 1, to: 1 };
        for column in variable.source.columns() {
            let mut others = wiring.reach(&[wiring.table.history.version(column)], &[]);
            others.variables.remove(&at);
            let is_free = is_plain && !wiring.matters(&others);
            if !is_free && !matches!(variable.basis, Basis::Levels(_)) {
                bail!(
                    column_is_tied,
                    name = variable.name,
                    source = quoted(column)
                );
            }
        }
        Ok(Lever {
            name: variable.name.clone(),
            versions: Vec::new(),
            variable: Some(at),
            values: variable.source.column(wiring.table)?,
        })
    }

    /// Refuses a lever that would move rows to other levels of an absorbed effect.
    pub fn check_unabsorbed(&self, wiring: &Wiring) -> Result<()> {
        let formula = wiring.formula;
        let moved = match self.variable {
            Some(at) => formula.variables[at].source.columns(),
            None => vec![self.name.as_str()],
        };
        let mut read = formula
            .keys
            .effects
            .iter()
            .flat_map(|key| key.source.columns());
        if read.any(|name| moved.contains(&name)) {
            bail!(absorbed_cannot_move, name = self.name);
        }
        Ok(())
    }

    pub fn reach(&self, wiring: &Wiring) -> Reach {
        let mut reach = wiring.reach(&self.versions, &[]);
        reach.variables.extend(self.variable);
        reach
    }

    /// The column that this number was worked out from, if the model has that in another way too:
    /// `age2` can't move while `age` stays.
    pub fn tie<'a>(&self, wiring: &Wiring<'a>) -> Option<&'a Version> {
        let parent = wiring.parent(self.versions.last()?);
        std::iter::successors(parent, |version| wiring.parent(version))
            .find(|&source| {
                wiring.matters(&wiring.reach(std::slice::from_ref(source), &self.versions))
            })
            .filter(|_| self.numbers(wiring).is_some() && !self.has_two_values(wiring))
            .filter(|_| !matches!(self.levels(wiring), Ok(Some(_))))
    }

    pub fn tied_to(&self, wiring: &Wiring, source: &Version) -> Diagnostic {
        match wiring.is_present(source) {
            true => error!(
                column_is_tied,
                name = self.name,
                source = quoted(&source.name)
            ),
            false => error!(
                column_is_tied_to_lost,
                name = self.name,
                source = source.name
            ),
        }
    }

    /// Its values in the fitted rows, if they are numbers.
    pub fn numbers(&self, wiring: &Wiring) -> Option<impl Iterator<Item = f64> + Clone> {
        let Column::Numbers(values) = &self.values else {
            return None;
        };
        let data = wiring.data;
        let fitted = (0..data.n).map(move |row| values[data.table_row(row)]);
        Some(fitted.filter(|value| value.is_finite()))
    }

    pub fn has_two_values(&self, wiring: &Wiring) -> bool {
        self.numbers(wiring).is_some_and(|mut values| {
            let (low, high) = extent(values.clone());
            low < high && values.all(|value| value == low || value == high)
        })
    }

    /// Each value that it has in the fitted rows, in order.
    pub fn distinct(&self, wiring: &Wiring) -> Vec<Setting> {
        let fitted = self.values.take(&wiring.data.table_rows());
        let text = fitted.as_factor();
        let mut rows = vec![0; text.levels.len()];
        for (row, &code) in (0..).zip(text.codes.iter()) {
            if let Some(place) = rows.get_mut(code as usize) {
                *place = row;
            }
        }
        let rows: HashMap<&str, u32> = text.levels.iter().map(String::as_str).zip(rows).collect();
        let setting = |(level, _): (&str, usize)| Setting {
            label: level.to_string(),
            value: fitted.take(&[rows[level]]),
        };
        text.tally().into_iter().map(setting).collect()
    }

    /// Its levels with the reference first, unless it is a number that the formula takes as one.
    pub fn levels(&self, wiring: &Wiring) -> Result<Option<Vec<Setting>>> {
        let variables = self.reach(wiring).variables.into_iter();
        let factors = variables.filter_map(|at| match &wiring.formula.variables[at].basis {
            Basis::Levels(levels) => Some(levels),
            _ => None,
        });
        let factors = Vec::from_iter(factors);
        let most = factors.iter().map(|levels| levels.len()).max().unwrap_or(0);
        let is_number = self.numbers(wiring).is_some();
        if is_number && self.has_more_values_than(wiring, most) {
            return Ok(None);
        }
        let distinct = self.distinct(wiring);
        let by_label: HashMap<&String, &Setting> = distinct
            .iter()
            .map(|setting| (&setting.label, setting))
            .collect();
        let in_order = |levels: &&Vec<String>| -> Option<Vec<Setting>> {
            let settings = levels
                .iter()
                .map(|level| by_label.get(level).copied().cloned());
            settings
                .collect::<Option<_>>()
                .filter(|_| levels.len() == distinct.len())
        };
        match factors.iter().find_map(in_order) {
            Some(levels) => Ok(Some(levels)),
            None if is_number => Ok(None),
            None if distinct.len() > MOST_LOOSE_LEVELS => {
                bail!(column_neither_number_nor_factor, name = self.name)
            }
            None => Ok(Some(distinct)),
        }
    }

    /// Whether it is a number with more than so many distinct values.
    pub fn has_more_values_than(&self, wiring: &Wiring, count: usize) -> bool {
        let mut seen = std::collections::HashSet::new();
        let mut values = self.numbers(wiring).into_iter().flatten();
        values.any(|value| seen.insert((value + 0.0).to_bits()) && seen.len() > count)
    }
}
