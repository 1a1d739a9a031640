//! The way from some levers, through the columns derived from them, to the design and the offsets.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;

use super::lever::Lever;
use super::part::{Design, Part};
use super::wiring::{Reach, Wiring};
use crate::diagnostic::{Result, bail};
use crate::expr::numbers;
use crate::expr::slope::{Moving, Slope};
use crate::formula::Basis;
use crate::linalg::axpy;
use crate::message::{Message, listed_up_to, msg};
use crate::syntax::Frozen;
use crate::table::history::Version;
use crate::table::{Column, Table};

/// What must be worked out again when some levers move.
pub struct Plan<'a> {
    wiring: &'a Wiring<'a>,
    pub levers: Vec<Lever>,
    pub part: Part,
    reach: Reach,
    /// The steps to take again, ascending.
    steps: BTreeSet<usize>,
    /// The columns to take from the table as they are.
    read: IndexSet<Version>,
}

/// The moving columns of the design, and the sum of the moving offsets; or their derivatives.
pub struct Moved {
    pub design: Design,
    pub offsets: Vec<f64>,
}

/// Some rows' columns, as the levers leave them.
struct Sheet {
    rows: usize,
    values: HashMap<Version, Column>,
    slopes: HashMap<Version, Vec<f64>>,
}

/// An expression, and the versions that it reads.
struct Rule<'a> {
    expr: &'a Frozen,
    inputs: Vec<Version>,
}

impl Sheet {
    fn table(&self, rule: &Rule) -> Table {
        let column = |input: &Version| (input.name.clone(), self.values[input].clone());
        Table::new(self.rows, rule.inputs.iter().map(column))
    }

    fn value(&self, rule: &Rule) -> Result<Column> {
        rule.expr.column(&self.table(rule))
    }

    fn slope(&self, rule: &Rule, cause: &str) -> Result<Slope> {
        let moving = rule
            .inputs
            .iter()
            .filter_map(|input| Some((input.name.as_str(), self.slopes.get(input)?.as_slice())));
        Moving {
            cause,
            table: &self.table(rule),
            slopes: moving.collect(),
        }
        .slope(rule.expr)
    }
}

impl<'a> Plan<'a> {
    pub fn new(wiring: &'a Wiring, levers: Vec<Lever>) -> Result<Self> {
        for lever in &levers {
            lever.check_unabsorbed(wiring)?;
        }
        let moved = Vec::from_iter(levers.iter().flat_map(|lever| lever.versions.clone()));
        let mut reach = wiring.reach(&moved, &[]);
        reach
            .variables
            .extend(levers.iter().filter_map(|lever| lever.variable));
        let mut plan = Plan {
            wiring,
            levers,
            part: Part::holding(wiring, &reach.variables),
            reach,
            steps: BTreeSet::new(),
            read: IndexSet::new(),
        };
        let rules = plan.variables().chain(plan.offsets());
        let mut pending = Vec::from_iter(rules.flat_map(|rule| rule.inputs));
        while let Some(version) = pending.pop() {
            let moves = version
                .step
                .is_some_and(|step| plan.reach.steps.contains(&step));
            let name = &plan.levers[0].name;
            match version.step.map(|at| (at, wiring.table.history.step(at))) {
                _ if moved.contains(&version) => {}
                _ if !moves && wiring.is_present(&version) => drop(plan.read.insert(version)),
                Some((at, step)) if step.rule.is_some() => {
                    if plan.steps.insert(at) {
                        pending.extend(step.needs().cloned());
                    }
                }
                Some((_, step)) if moves => bail!(column_acts_across_rows, name, code = step.code),
                _ => bail!(column_acts_with_lost, name, lost = version.name),
            }
        }
        Ok(plan)
    }

    /// Whether the model as it was chosen has any of the levers.
    pub fn matters(&self) -> bool {
        self.wiring.matters(&self.reach)
    }

    /// What a reader wouldn't guess from the formula: what moves along, and what doesn't.
    pub fn notes(&self) -> Vec<Message> {
        let wiring = self.wiring;
        let mut notes = Vec::new();
        for lever in &self.levers {
            let name = &lever.name;
            let reach = lever.reach(wiring);
            let steps = self.steps.intersection(&reach.steps);
            let derived =
                IndexSet::<String>::from_iter(steps.map(|&step| wiring.made_by(step).name));
            let held = Vec::from_iter(wiring.summaries_of(&lever.versions));
            if !derived.is_empty() {
                let derived = listed_up_to(&Vec::from_iter(derived), 8);
                notes.push(msg!(effect_through_derived, name, derived));
            }
            if !held.is_empty() {
                notes.push(msg!(
                    effect_holds_summaries,
                    name,
                    held = listed_up_to(&held, 8)
                ));
            }
            if !wiring.matters(&reach) {
                notes.push(msg!(effect_of_dropped, name));
            }
        }
        notes
    }

    fn of_formula(&self, expr: &'a Frozen) -> Rule<'a> {
        let version = |name| self.wiring.table.history.version(name);
        Rule {
            expr,
            inputs: expr.columns().into_iter().map(version).collect(),
        }
    }

    fn variables(&self) -> impl Iterator<Item = Rule<'a>> {
        let variables = &self.wiring.formula.variables;
        self.part
            .variables
            .iter()
            .map(move |&at| self.of_formula(&variables[at].source))
    }

    fn offsets(&self) -> impl Iterator<Item = Rule<'a>> {
        let offsets = &self.wiring.formula.offsets;
        self.reach
            .offsets
            .iter()
            .map(move |&at| self.of_formula(&offsets[at].source))
    }

    fn derived(&self) -> impl Iterator<Item = (Version, Rule<'a>)> {
        self.steps.iter().filter_map(|&at| {
            let step = self.wiring.table.history.step(at);
            let rule = Rule {
                expr: step.rule.as_ref()?,
                inputs: step.needs().cloned().collect(),
            };
            Some((self.wiring.made_by(at), rule))
        })
    }

    /// Some of the table's rows, with these values for the levers.
    fn sheet(&self, rows: &[u32], settings: &[Column]) -> Result<Sheet> {
        let mut sheet = Sheet {
            rows: rows.len(),
            values: HashMap::new(),
            slopes: HashMap::new(),
        };
        for version in &self.read {
            let column = self.wiring.table.column(&version.name)?;
            sheet.values.insert(version.clone(), column.take(rows));
        }
        for (lever, values) in self.levers.iter().zip(settings) {
            let versions = lever.versions.iter().cloned();
            sheet
                .values
                .extend(versions.map(|version| (version, values.clone())));
        }
        for (made, rule) in self.derived() {
            sheet.values.insert(made, sheet.value(&rule)?);
        }
        Ok(sheet)
    }

    /// The lever that is a variable itself, if one is.
    fn lever_of(&self, variable: usize) -> Option<usize> {
        self.levers
            .iter()
            .position(|lever| lever.variable == Some(variable))
    }

    fn values(&self, sheet: &Sheet, settings: &[Column]) -> Result<Vec<Column>> {
        let value = |(&variable, rule): (&usize, Rule)| match self.lever_of(variable) {
            Some(lever) => Ok(settings[lever].clone()),
            None => sheet.value(&rule),
        };
        self.part
            .variables
            .iter()
            .zip(self.variables())
            .map(value)
            .collect()
    }

    /// The sum of the moving offsets, as they were fitted.
    pub fn fitted_offsets(&self, rows: &[u32]) -> Result<Vec<f64>> {
        let mut sum = vec![0.0; rows.len()];
        for rule in self.offsets() {
            let column = |input: Version| {
                let column = self.wiring.table.column(&input.name)?.take(rows);
                Ok((input.name, column))
            };
            let columns = rule
                .inputs
                .into_iter()
                .map(column)
                .collect::<Result<Vec<_>>>()?;
            let values = rule.expr.column(&Table::new(rows.len(), columns))?;
            axpy(1.0, &numbers(&values.into())?, &mut sum);
        }
        Ok(sum)
    }

    /// With each lever at one value in all these rows. `None` if the design is undefined there.
    pub fn at(&self, rows: &[u32], values: &[Column]) -> Result<Option<Moved>> {
        let first = vec![0; rows.len()];
        let settings = Vec::from_iter(values.iter().map(|value| value.take(&first)));
        let sheet = self.sheet(rows, &settings)?;
        let mut offsets = vec![0.0; rows.len()];
        for rule in self.offsets() {
            axpy(1.0, &numbers(&sheet.value(&rule)?.into())?, &mut offsets);
        }
        let design = self.part.at(&self.values(&sheet, &settings)?, rows.len());
        Ok(design.map(|design| Moved { design, offsets }))
    }

    /// The derivatives by its only lever, in these rows as they are.
    pub fn slopes(&self, rows: &[u32]) -> Result<Option<Moved>> {
        let Lever {
            name,
            versions,
            values,
            ..
        } = &self.levers[0];
        let settings = [values.take(rows)];
        let ones = vec![1.0; rows.len()];
        let mut sheet = self.sheet(rows, &settings)?;
        sheet.slopes.extend(
            versions
                .iter()
                .map(|version| (version.clone(), ones.clone())),
        );
        for (made, rule) in self.derived() {
            let slope = sheet.slope(&rule, name)?;
            sheet.slopes.extend(slope.map(|slope| (made, slope)));
        }
        let mut moved = Moved {
            design: Design::new(),
            offsets: vec![0.0; rows.len()],
        };
        let mut is_still = true;
        for rule in self.offsets() {
            if let Some(slope) = sheet.slope(&rule, name)? {
                axpy(1.0, &slope, &mut moved.offsets);
                is_still = false;
            }
        }
        let values = self.values(&sheet, &settings)?;
        for (at, rule) in self.variables().enumerate() {
            let variable = self.part.variables[at];
            let rates = match self.lever_of(variable) {
                Some(_) => Some(ones.clone()),
                None => sheet.slope(&rule, name)?,
            };
            let Some(rates) = rates else { continue };
            if let Basis::Levels(_) = self.wiring.formula.variables[variable].basis {
                bail!(column_has_no_slope, name, operation = "factor");
            } else if self
                .part
                .add_slopes(&values, at, &rates, &mut moved.design)
                .is_none()
            {
                return Ok(None);
            }
            is_still = false;
        }
        if is_still && self.matters() {
            bail!(column_has_no_slope, name, operation = "is_na");
        }
        Ok(Some(moved))
    }
}
