//! What each column of a model's table goes into: derived columns, variables, terms and offsets.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::diagnostic::Result;
use crate::formula::Formula;
use crate::model::{Estimates, Model};
use crate::stats::data::Data;
use crate::syntax::Frozen;
use crate::table::Table;
use crate::table::history::{Role, Version};

/// A model with its rows, indexed so that a column's uses are found without a search.
pub struct Wiring<'a> {
    pub formula: &'a Formula,
    pub estimates: &'a Estimates,
    pub table: &'a Table,
    pub data: &'a Data,
    /// The formula with no terms, offsets or response.
    pub shell: Formula,
    /// For each variable, the model's terms that hold it.
    pub terms: Vec<Vec<usize>>,
    /// The steps whose values change with a version's.
    followers: HashMap<&'a Version, Vec<usize>>,
    /// The steps that hold only a frozen summary of a version.
    summaries: HashMap<&'a Version, Vec<usize>>,
    /// The variables that read a column.
    readers: HashMap<&'a str, Vec<usize>>,
}

/// All that moves with some columns.
#[derive(Default)]
pub struct Reach {
    pub steps: BTreeSet<usize>,
    /// Also those that a selection dropped.
    pub variables: BTreeSet<usize>,
    pub offsets: BTreeSet<usize>,
}

impl<'a> Wiring<'a> {
    pub fn new(model: &'a Model) -> Result<Self> {
        let candidates = model.fitted()?.candidates;
        // Off a straight line, an average prediction's error needs the effects' covariance.
        if !model.family().is_gaussian() {
            model.refuse_absorbed("margins")?;
        }
        let formula = &*model.formula;
        let mut shell = Formula {
            classes: None,
            trials: None,
            offsets: Vec::new(),
            keys: Default::default(),
            variables: Vec::new(),
            terms: Vec::new(),
            columns: Vec::new(),
            ..formula.clone()
        };
        shell.response.source = Frozen::Number(0.0);
        let mut wiring = Wiring {
            formula,
            estimates: model.estimates()?,
            table: &candidates.table,
            // Absorbed effects average 0 over the rows.
            data: candidates.untransformed().unswept(),
            shell,
            terms: vec![Vec::new(); formula.variables.len()],
            followers: HashMap::new(),
            summaries: HashMap::new(),
            readers: HashMap::new(),
        };
        for &term in &model.terms {
            for factor in &formula.terms[term].factors {
                wiring.terms[factor.variable].push(term);
            }
        }
        for (at, variable) in formula.variables.iter().enumerate() {
            for name in variable.source.columns() {
                wiring.readers.entry(name).or_default().push(at);
            }
        }
        for (at, step) in candidates.table.history.steps().enumerate() {
            let needs: HashSet<&Version> = step.needs().collect();
            for (input, role) in &step.inputs {
                if needs.contains(input) || (step.rule.is_none() && *role != Role::Key) {
                    wiring.followers.entry(input).or_default().push(at);
                } else if *role == Role::Summary {
                    wiring.summaries.entry(input).or_default().push(at);
                }
            }
        }
        Ok(wiring)
    }

    /// The column that a step left.
    pub fn made_by(&self, step: usize) -> Version {
        Version {
            name: self.table.history.step(step).name.clone(),
            step: Some(step),
        }
    }

    /// Whether the table still has this version.
    pub fn is_present(&self, version: &Version) -> bool {
        self.table.columns.contains_key(&version.name)
            && self.table.history.version(&version.name) == *version
    }

    /// What moves with `moved`, but not by way of `held`.
    pub fn reach(&self, moved: &[Version], held: &[Version]) -> Reach {
        let mut reach = Reach::default();
        let mut pending = moved.to_vec();
        while let Some(version) = pending.pop() {
            for &step in self.followers.get(&version).into_iter().flatten() {
                let made = self.made_by(step);
                if !moved.contains(&made) && !held.contains(&made) && reach.steps.insert(step) {
                    pending.push(made);
                }
            }
            if self.is_present(&version) {
                let name = version.name.as_str();
                let offsets = &self.formula.offsets;
                let reads = |&at: &usize| offsets[at].source.columns().contains(&name);
                reach.offsets.extend((0..offsets.len()).filter(reads));
                reach
                    .variables
                    .extend(self.readers.get(name).into_iter().flatten());
            }
        }
        reach
    }

    /// Whether any of it is in the model as it was chosen.
    pub fn matters(&self, reach: &Reach) -> bool {
        let is_used = |&variable: &usize| !self.terms[variable].is_empty();
        !reach.offsets.is_empty() || reach.variables.iter().any(is_used)
    }

    /// The model's columns that are only summaries of these versions.
    pub fn summaries_of(&self, versions: &[Version]) -> BTreeSet<String> {
        let steps = versions
            .iter()
            .filter_map(|version| self.summaries.get(version));
        steps
            .flatten()
            .map(|&step| self.made_by(step))
            .filter(|made| self.matters(&self.reach(std::slice::from_ref(made), versions)))
            .map(|made| made.name)
            .collect()
    }

    /// The one column that a version was worked out from, row by row.
    pub fn parent(&self, version: &Version) -> Option<&'a Version> {
        let mut needs = self.table.history.step(version.step?).needs();
        needs
            .next()
            .filter(|first| needs.all(|other| other == *first))
    }
}
