//! Taking, on new rows, the steps that a model's own rows had and these have not.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::Model;
use crate::diagnostic::{Diagnostic, Result, error, nearest};
use crate::message::{Message, listed, listed_up_to, msg};
use crate::syntax::quoted;
use crate::table::history::{History, Step, Version};
use crate::table::{Column, Table};

/// How far new rows have come through a model's steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    /// As their own history says.
    Known,
    /// Their columns are as the steps left them.
    Prepared,
    /// Their columns are as the fit's were when they were loaded.
    Raw,
    /// A file, which could be either.
    Unknown,
}

/// New rows, with their columns as the model means them.
pub struct Replayed {
    pub table: Table,
    /// The statements that were applied.
    pub applied: IndexSet<String>,
    /// The columns of the new rows that the terms drew on.
    pub read: Vec<String>,
}

/// What was done to the new rows, if anything was.
pub fn note(applied: &IndexSet<String>) -> Option<Message> {
    let steps: Vec<String> = applied
        .iter()
        .map(|code| format!("`{}`", code.replace('`', "")))
        .collect();
    (!steps.is_empty()).then(|| msg!(prepared_new_rows_fit, steps = listed_up_to(&steps, 5)))
}

struct Replay<'a> {
    history: &'a History,
    rows: &'a Table,
    /// For each column of the rows that some step makes, the last step that it has had; an error if
    /// that is unclear.
    stages: HashMap<&'a str, Result<Option<usize>>>,
    /// Whether `impute` fills anything.
    imputes: bool,
}

impl Model {
    /// The columns that `terms` read, and those of the response and the weights where the rows
    /// allow.
    pub fn replay(&self, rows: &Table, readiness: Readiness, terms: &[usize]) -> Result<Replayed> {
        let replay = Replay::new(&self.history, rows, readiness, true);
        let versions = |names: Vec<&str>| {
            names
                .into_iter()
                .map(|name| self.history.version(name))
                .collect::<Vec<_>>()
        };
        let needed = versions(self.formula.inputs(terms));
        let plan = replay.plan(&needed)?;
        if !plan.lacking.is_empty() {
            return Err(replay.explain(&plan.lacking));
        }
        let mut made = HashMap::new();
        let mut replayed = Replayed {
            table: rows.clone(),
            applied: IndexSet::new(),
            read: plan.read.iter().cloned().collect(),
        };
        replay.carry_out(&plan, &needed, &mut made, &mut replayed)?;
        // A filled cell is no observed response or weight.
        let observed = rows.without_fills();
        let replay = Replay::new(&self.history, &observed, readiness, false);
        let mut made = HashMap::new();
        for version in versions(self.formula.other_inputs())
            .into_iter()
            .filter(|version| !needed.contains(version))
        {
            let wanted = std::slice::from_ref(&version);
            let plan = replay.plan(wanted)?;
            if !plan.lacking.is_empty()
                || replay
                    .carry_out(&plan, wanted, &mut made, &mut replayed)
                    .is_err()
            {
                replayed.table.columns.remove(&version.name);
            } else if self
                .formula
                .offset_inputs()
                .any(|name| name == version.name)
            {
                replayed.read.extend(plan.read);
            }
        }
        Ok(replayed)
    }
}

#[derive(Default)]
struct Plan<'a> {
    /// Ascending.
    steps: std::collections::BTreeSet<usize>,
    read: IndexSet<String>,
    /// Each column that the rows don't give, and the step that needs it.
    lacking: Vec<(&'a Version, Option<&'a Step>)>,
}

impl<'a> Replay<'a> {
    fn new(history: &'a History, rows: &'a Table, readiness: Readiness, imputes: bool) -> Self {
        let mut by_name = HashMap::<&str, Vec<usize>>::new();
        for (at, step) in history
            .steps()
            .enumerate()
            .filter(|(_, step)| rows.columns.contains_key(&step.name))
        {
            by_name.entry(&step.name).or_default().push(at);
        }
        let mut taken = HashMap::<&str, Vec<&Step>>::new();
        rows.history
            .steps()
            .for_each(|step| taken.entry(&step.name).or_default().push(step));
        let stage = |(name, steps): (&'a str, Vec<usize>)| {
            (
                name,
                stage(
                    history,
                    &steps,
                    readiness,
                    taken.get(name).map_or(&[], Vec::as_slice),
                ),
            )
        };
        Replay {
            history,
            rows,
            stages: by_name.into_iter().map(stage).collect(),
            imputes,
        }
    }

    /// Whether the rows' column of this name is that version, or only a tidier form of it.
    fn gives(&self, version: &Version) -> Result<bool> {
        let Some(stage) = self.stages.get(version.name.as_str()) else {
            return Ok(self.rows.columns.contains_key(&version.name));
        };
        let mut stage = stage.clone()?;
        while let Some(step) = stage
            .filter(|_| stage > version.step)
            .map(|at| self.history.step(at))
            && let Some(before) = step
                .needs()
                .find(|input| input.name == step.name)
                .filter(|_| step.is_idempotent())
        {
            stage = before.step;
        }
        Ok(stage == version.step)
    }

    fn plan<'b>(&self, wanted: &'b [Version]) -> Result<Plan<'b>>
    where
        'a: 'b,
    {
        let mut plan = Plan::default();
        let mut pending: Vec<(&Version, Option<&Step>)> =
            wanted.iter().rev().map(|version| (version, None)).collect();
        while let Some((version, needed_by)) = pending.pop() {
            match version.step {
                _ if self.gives(version)? => drop(plan.read.insert(version.name.clone())),
                Some(at) if self.history.step(at).rule.is_some() => {
                    let step = self.history.step(at);
                    if plan.steps.insert(at) {
                        pending.extend(step.needs().map(|input| (input, Some(step))));
                    }
                }
                _ => plan.lacking.push((version, needed_by)),
            }
        }
        Ok(plan)
    }

    fn carry_out(
        &self,
        plan: &Plan,
        wanted: &[Version],
        made: &mut HashMap<usize, Column>,
        into: &mut Replayed,
    ) -> Result<()> {
        let column = |version: &Version, made: &HashMap<usize, Column>| match version
            .step
            .and_then(|at| made.get(&at))
        {
            Some(column) => Ok((version.name.clone(), column.clone())),
            None => self
                .rows
                .column(&version.name)
                .map(|column| (version.name.clone(), column.clone())),
        };
        for &at in &plan.steps {
            let step = self.history.step(at);
            let Some(rule) = step.rule.as_ref().filter(|_| !made.contains_key(&at)) else {
                continue;
            };
            let inputs = step
                .needs()
                .map(|input| column(input, made))
                .collect::<Result<Vec<_>>>()?;
            if let [(_, unfilled), ..] = inputs.as_slice()
                && step.is_imputation()
                && !self.imputes
            {
                made.insert(at, unfilled.clone());
                continue;
            }
            let values = rule.column(&Table::new(self.rows.rows, inputs));
            made.insert(
                at,
                values.map_err(|error| error.hint(msg!(happened_new_rows, code = step.code)))?,
            );
            into.applied.insert(step.code.clone());
        }
        for version in wanted.iter().filter(|version| version.step.is_some()) {
            into.table.columns.extend([column(version, made)?]);
        }
        Ok(())
    }

    fn explain(&self, lacking: &[(&Version, Option<&Step>)]) -> Diagnostic {
        let names: IndexSet<&str> = lacking
            .iter()
            .map(|(version, _)| version.name.as_str())
            .collect();
        let (first, needed_by) = lacking[0];
        let name = &first.name;
        let error = error!(new_rows_lack_what, names = listed(&Vec::from_iter(names)));
        let known = Vec::from_iter(self.rows.columns.keys());
        let hint = match (first.step.map(|at| self.history.step(at)), needed_by) {
            (_, Some(step)) if self.rows.columns.contains_key(name) && first.step.is_none() => {
                msg!(
                    taken_as_prepared,
                    name = quoted(name),
                    made = quoted(&step.name)
                )
            }
            (Some(step), _) => msg!(
                step_cannot_be_replayed,
                code = step.code,
                name = quoted(name)
            ),
            _ if let Some(near) = nearest(name, &known) => msg!(new_rows_have_near, near, name),
            (_, Some(step)) => msg!(step_reads_it, code = step.code, made = quoted(&step.name)),
            _ => return error,
        };
        error.hint(hint)
    }
}

/// The last of `steps`, which all make one column, that the rows' column has had. `taken` are the
/// rows' own.
fn stage(
    history: &History,
    steps: &[usize],
    readiness: Readiness,
    taken: &[&Step],
) -> Result<Option<usize>> {
    let mut had = 0;
    let mut has_other_step = false;
    for step in taken {
        let next = steps.get(had).map(|&at| history.step(at));
        if readiness == Readiness::Known
            && next.is_some_and(|next| {
                next.code == step.code && next.rule.is_some() && !next.is_like(step)
            })
        {
            return Err(error!(new_rows_had_summaries, code = step.code));
        }
        let is_next = next.is_some_and(|next| {
            next.is_like(step) || (next.rule.is_none() && next.code == step.code)
        });
        had += usize::from(is_next);
        has_other_step |= !is_next;
    }
    // A column that a step brought into being can't be older than that step.
    let earliest = usize::from(!history.step(steps[0]).overwrites);
    let had = match readiness {
        Readiness::Prepared => steps.len(),
        Readiness::Known => had.max(earliest),
        Readiness::Raw | Readiness::Unknown => earliest,
    };
    let is_unclear =
        readiness == Readiness::Unknown || (readiness == Readiness::Known && has_other_step);
    match steps[had..]
        .iter()
        .map(|&at| history.step(at))
        .find(|step| is_unclear && !step.is_idempotent())
    {
        Some(step) => Err(error!(
            fit_overwritten_not_known,
            name = step.name,
            code = step.code
        )),
        None => Ok(had.checked_sub(1).map(|last| steps[last])),
    }
}
