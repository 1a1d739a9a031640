//! One model for each group of a table's rows.

use std::sync::Arc;

use super::Model;
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::expr::grouped::Grouping;
use crate::formula::Basis;
use crate::message::{Message, Noun, counted, key, msg};
use crate::table::Table;
use crate::watch::{self, Task};

/// The result of `fit … by`, and of a `select` after it.
pub struct GroupModels {
    /// The columns that make the groups, with one row for each group.
    pub keys: Table,
    /// At least one is a model.
    pub models: Vec<Result<Arc<Model>>>,
    /// The rows that are in no group.
    pub notes: Vec<Message>,
}

impl GroupModels {
    /// Runs `fit` on the rows of each group.
    pub fn fit(
        table: &Table,
        grouping: &Grouping,
        mut fit: impl FnMut(&Table) -> Result<Model>,
    ) -> Result<Self> {
        let lacks_key = |&group: &u32| {
            grouping
                .keys
                .columns
                .values()
                .any(|key| key.is_missing(group as usize))
        };
        let (unnamed, named): (Vec<u32>, Vec<u32>) =
            (0..grouping.groups.count as u32).partition(lacks_key);
        let rows = |group: u32| grouping.members().of(group as usize);
        let lost: usize = unnamed.iter().map(|&group| rows(group).len()).sum();
        let note = (lost > 0).then(|| msg!(rows_in_no_group, rows = counted(lost, Noun::Row)));
        Self::new(grouping.keys.take(&named), Vec::from_iter(note), |at| {
            fit(&table.take(rows(named[at])))
        })
    }

    /// Makes another model from each.
    pub fn map(&self, make: impl Fn(&Model) -> Result<Model>) -> Result<Self> {
        Self::new(self.keys.clone(), self.notes.clone(), |at| {
            make(&*self.models[at].clone()?)
        })
    }

    fn new(
        keys: Table,
        notes: Vec<Message>,
        mut make: impl FnMut(usize) -> Result<Model>,
    ) -> Result<Self> {
        let task = Task::start(key!(task_fitting), keys.rows);
        let mut models = Vec::new();
        for at in 0..keys.rows {
            models.push(make(at).map(Arc::new));
            task.step()?;
        }
        watch::check()?;
        match models.first() {
            None => bail!(no_row_has_a_group),
            Some(Err(error)) if models.iter().all(Result::is_err) => Err(error.clone().hint(msg!(
                every_group_failed,
                group = keys.describe_row(0, keys.columns.keys())
            ))),
            _ => Ok(Self {
                keys,
                models,
                notes,
            }),
        }
    }

    /// "firm = IBM, year = 1935"
    pub fn name(&self, group: usize) -> String {
        self.keys.describe_row(group, self.keys.columns.keys())
    }

    /// The groups that have estimates, with their models.
    pub fn fitted(&self) -> impl Iterator<Item = (usize, &Model)> {
        let models = self.models.iter().enumerate();
        models
            .filter_map(|(group, model)| Some((group, &**model.as_ref().ok()?)))
            .filter(|(_, model)| model.estimates.is_some())
    }

    /// The others, and why they have none.
    pub fn failed(&self) -> impl Iterator<Item = (usize, Diagnostic)> {
        self.models.iter().enumerate().filter_map(|(group, model)| {
            let error = model.clone().and_then(|model| model.estimates().map(drop));
            Some((group, error.err()?))
        })
    }

    /// Any group's model, for what all of them share.
    pub fn first(&self) -> &Model {
        let mut models = self.models.iter().flatten();
        models.next().expect("one group has a model")
    }
}

impl Model {
    /// Each factor's name and reference level, and the response's with the level that is no event.
    pub fn references(&self) -> impl Iterator<Item = (&str, &str)> {
        let formula = &self.formula;
        let of_factors = formula
            .variables
            .iter()
            .filter_map(|variable| match &variable.basis {
                Basis::Levels(levels) if levels.len() > 1 => Some((&variable.name, &levels[0])),
                _ => None,
            });
        let of_response = formula
            .classes
            .iter()
            .map(|[other, _]| (&formula.response.name, other));
        of_factors
            .chain(of_response)
            .map(|(name, level)| (name.as_str(), level.as_str()))
    }
}
