//! The steps that made a table's columns. A model keeps those that it needs, and replays them on
//! new rows.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::named::NamedList;
use crate::syntax::Frozen;

/// How an expression uses a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The value in the same row.
    Value,
    /// The values in other rows, as a mean or a rank does.
    Summary,
    /// The value in an earlier row.
    Lag,
    /// To group or order the rows.
    Key,
}

/// A column that an expression uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    pub column: String,
    pub role: Role,
}

/// A column as it stood at some time: as a step left it, or else as it was loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    pub name: String,
    pub step: Option<usize>,
}

/// The making of one column.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    /// As a statement, for notes and errors.
    pub code: String,
    /// `None` if it depends on the rows' order or on another table, so that new rows can't have it.
    pub rule: Option<Frozen>,
    pub inputs: Vec<(Version, Role)>,
    /// Whether there had been a column of this name before.
    pub overwrites: bool,
}

/// Steps in the order in which they were taken. Each refers only to earlier ones.
#[derive(Clone, Debug, Default)]
pub struct History {
    steps: imbl::Vector<Arc<Step>>,
    /// The step that made each present column. A name that has been dropped has none.
    makers: NamedList<Option<usize>>,
}

/// How a column is tied to a model's response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kin {
    /// The response was derived from it.
    Source,
    Derived,
    /// Derived from the response in other rows.
    Summary,
}

impl Step {
    /// Whether both do the same to a column. A fill may have another table's median: the cells are
    /// as good.
    pub fn is_like(&self, other: &Step) -> bool {
        let is_same_code = self.code == other.code;
        self.name == other.name
            && ((self.rule == other.rule && (is_same_code || self.rule.is_some()))
                || (is_same_code && self.is_idempotent()))
    }

    /// Whether taking it twice is the same as taking it once.
    pub fn is_idempotent(&self) -> bool {
        self.rule
            .as_ref()
            .is_some_and(|rule| rule.only_tidies(&self.name))
    }

    /// Whether `impute` made it.
    pub fn is_imputation(&self) -> bool {
        matches!(&self.rule, Some(Frozen::Call(function, _)) if function == Frozen::IMPUTE)
    }

    /// The inputs that its rule needs from a new row.
    pub fn needs(&self) -> impl Iterator<Item = &Version> {
        let read = self.rule.as_ref().map(Frozen::columns).unwrap_or_default();
        self.inputs
            .iter()
            .map(|(version, _)| version)
            .filter(move |version| read.contains(&version.name.as_str()))
    }

    /// The inputs whose values go into it.
    fn sources(&self) -> impl Iterator<Item = &Version> {
        self.inputs
            .iter()
            .filter(|(_, role)| *role != Role::Key)
            .map(|(version, _)| version)
    }
}

impl History {
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> + ExactSizeIterator {
        self.steps.iter().map(|step| &**step)
    }

    pub fn step(&self, at: usize) -> &Step {
        &self.steps[at]
    }

    /// A column as it stands now.
    pub fn version(&self, name: &str) -> Version {
        Version {
            name: name.to_string(),
            step: self.makers.get(name).copied().flatten(),
        }
    }

    /// The step that would make the column `name` now. `replaces` says whether the table has such a
    /// column.
    pub fn draft(
        &self,
        name: &str,
        code: String,
        rule: Option<Frozen>,
        uses: &[Use],
        replaces: bool,
    ) -> Step {
        Step {
            name: name.to_string(),
            code,
            rule,
            inputs: uses
                .iter()
                .map(|used| (self.version(&used.column), used.role))
                .collect(),
            overwrites: replaces || self.makers.contains_key(name),
        }
    }

    pub fn push(&mut self, step: Step) {
        self.makers
            .insert(step.name.clone(), Some(self.steps.len()));
        self.steps.push_back(Arc::new(step));
    }

    /// Records that a column has been dropped or renamed.
    pub fn forget(&mut self, name: &str) {
        self.makers.insert(name.to_string(), None);
    }

    /// The steps that went into some versions, in order.
    fn ancestors<'a>(
        &'a self,
        versions: impl IntoIterator<Item = &'a Version>,
        through_keys: bool,
    ) -> BTreeSet<usize> {
        let mut pending: Vec<usize> = versions
            .into_iter()
            .filter_map(|version| version.step)
            .collect();
        let mut found = BTreeSet::new();
        while let Some(at) = pending.pop() {
            if found.insert(at) {
                let inputs = self.steps[at]
                    .inputs
                    .iter()
                    .filter(|(_, role)| through_keys || *role != Role::Key);
                pending.extend(inputs.filter_map(|(version, _)| version.step));
            }
        }
        found
    }

    /// Only the steps that these columns came from.
    pub fn leading_to<'a>(&self, columns: impl IntoIterator<Item = &'a str>) -> History {
        let versions: Vec<Version> = columns.into_iter().map(|name| self.version(name)).collect();
        let kept = self.ancestors(&versions, true);
        let renumbered: HashMap<usize, usize> = kept.iter().copied().zip(0..).collect();
        let mut part = History::default();
        for &at in &kept {
            let mut step = Step::clone(&self.steps[at]);
            step.inputs
                .iter_mut()
                .for_each(|(input, _)| input.step = input.step.map(|at| renumbered[&at]));
            part.push(step);
        }
        part
    }

    /// The history of tables that are stacked. New rows can have only a step that all of them had
    /// alike.
    pub fn of_stack(histories: &[&History]) -> History {
        let Some((first, others)) = histories.split_first() else {
            return History::default();
        };
        let mut joint = History::clone(first);
        for (at, step) in first.steps().enumerate() {
            let has_it = |other: &&History| {
                other
                    .steps()
                    .any(|theirs| theirs.name == step.name && theirs.rule == step.rule)
            };
            if !others.iter().all(has_it) {
                joint.steps.set(
                    at,
                    Arc::new(Step {
                        rule: None,
                        ..step.clone()
                    }),
                );
            }
        }
        for step in others.iter().flat_map(|other| other.steps()) {
            if !joint
                .steps()
                .any(|known| known.name == step.name && known.code == step.code)
            {
                let uses: Vec<Use> = step
                    .inputs
                    .iter()
                    .map(|(input, role)| Use {
                        column: input.name.clone(),
                        role: *role,
                    })
                    .collect();
                joint.push(joint.draft(
                    &step.name,
                    step.code.clone(),
                    None,
                    &uses,
                    step.overwrites,
                ));
            }
        }
        joint
    }

    /// The statements that made a version. Two columns of one name are the same thing if these are
    /// the same.
    pub fn making_of(&self, version: &Version) -> Vec<&str> {
        self.ancestors([version], true)
            .into_iter()
            .map(|at| self.steps[at].code.as_str())
            .collect()
    }

    /// The columns that a column is worked out from, row by row.
    pub fn roots(&self, name: &str) -> BTreeSet<String> {
        let mut pending = vec![self.version(name)];
        let mut seen = BTreeSet::new();
        let mut roots = BTreeSet::new();
        while let Some(version) = pending.pop() {
            match version.step.filter(|&at| self.steps[at].rule.is_some()) {
                Some(at) if seen.insert(at) => pending.extend(self.steps[at].needs().cloned()),
                Some(_) => {}
                None => drop(roots.insert(version.name)),
            }
        }
        roots
    }

    /// Gives each present column's tie to a response that reads these columns.
    pub fn kin_of(&self, response: &[&str]) -> impl Fn(&str) -> Option<Kin> {
        let versions: Vec<Version> = response.iter().map(|name| self.version(name)).collect();
        let ancestors = self.ancestors(&versions, false);
        let sources = ancestors.iter().flat_map(|&at| self.steps[at].sources());
        let line: std::collections::HashSet<Version> = sources.chain(&versions).cloned().collect();
        // A response that comes from one column is that column in another form, and they share
        // their offspring.
        let is_one_column = line.iter().filter(|version| version.step.is_none()).count() == 1;
        let mut ties: Vec<Option<Kin>> = Vec::new();
        for (at, step) in self.steps().enumerate() {
            let tie = |(input, role): &(Version, Role)| {
                let is_response = line.contains(input)
                    && (is_one_column || response.contains(&input.name.as_str()));
                let inherited = input
                    .step
                    .and_then(|at| ties[at])
                    .filter(|&tie| tie != Kin::Source);
                let inherited = if is_response {
                    Some(Kin::Derived)
                } else {
                    inherited
                };
                match role {
                    Role::Value | Role::Key => inherited,
                    Role::Summary => inherited.map(|_| Kin::Summary),
                    Role::Lag => None,
                }
            };
            let is_source_reworked = step.inputs.iter().any(|(input, role)| {
                let is_source = line.contains(input)
                    || input.step.is_some_and(|at| ties[at] == Some(Kin::Source));
                is_source
                    && *role == Role::Value
                    && (input.name == step.name || matches!(step.rule, Some(Frozen::Column(_))))
            });
            let found = step
                .inputs
                .iter()
                .filter_map(tie)
                .max()
                .or(is_source_reworked.then_some(Kin::Source));
            ties.push(if ancestors.contains(&at) {
                Some(Kin::Source)
            } else {
                found
            });
        }
        move |name| {
            let version = self.version(name);
            if line.contains(&version) {
                Some(Kin::Source)
            } else {
                ties[version.step?]
            }
        }
    }
}
