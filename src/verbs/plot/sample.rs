//! The table that a plot draws: its expressions as positions, and its complete rows in groups.

use std::sync::Arc;

use crate::diagnostic::{At, Result, bail, error};
use crate::document::Axis;
use crate::expr::grouped::Grouping;
use crate::formula::resolve_holes;
use crate::message::{Message, Noun, counted, grouped, msg};
use crate::present::charts::Plot;
use crate::present::charts::data::{Group, Variable};
use crate::syntax::{Argument, Expr, ExprKind, Name};
use crate::table::{Column, Table, Text};
use crate::verbs::Call;

/// The levels that an axis has room for.
pub const MOST_LEVELS: usize = 40;
/// Past this, the length of an axis could overflow.
const LARGEST_VALUE: f64 = 1e307;

/// A table, with the groups that `by` names.
pub struct Sample<'a> {
    call: &'a Call<'a>,
    pub table: Arc<Table>,
    pub grouping: Grouping,
}

/// The rows that can be drawn.
pub struct Rows {
    pub groups: Vec<Group>,
    /// The note on the others, if there are any.
    pub left_out: Vec<Message>,
}

impl<'a> Sample<'a> {
    pub fn of(call: &'a Call<'a>) -> Result<Self> {
        let table = call.table()?;
        Ok(Sample {
            call,
            grouping: call.grouping(&table)?,
            table,
        })
    }

    /// The columns that make the groups; empty without `by`.
    pub fn by(&self) -> String {
        let names = self.grouping.keys.columns.keys().map(String::as_str);
        Vec::from_iter(names).join(", ")
    }

    /// The plot, with the groups named in its title.
    pub fn captioned(&self, mut plot: Plot) -> Plot {
        if self.grouping.has_keys() {
            let title = &plot.chart.title;
            plot.chart.title = msg!(chart_grouped, title, group = self.by()).into();
        }
        plot
    }

    /// An expression's values, with the name that it goes by.
    pub fn column(&self, expr: &Expr) -> Result<(String, Column)> {
        let scope = self.call.scope();
        let expr = resolve_holes(expr, &scope, &self.table, true)?;
        let name = match expr.as_call() {
            Some((name, [])) if expr.as_name().is_some() => name.to_string(),
            Some(("factor", [first, ..])) => first.value.to_string(),
            _ => expr.to_string(),
        };
        Ok((name, scope.over(&self.table).evaluate_column(&expr)?))
    }

    /// Numbers as they are, dates as days, and levels as 0, 1, 2, …
    pub fn variable(&self, expr: &Expr) -> Result<Variable> {
        let (label, column) = self.column(expr)?;
        if !matches!(column, Column::Dates(_)) {
            return positions(label, &column).at(expr.span);
        }
        let function = Name {
            text: "days".to_string(),
            span: expr.span,
        };
        let argument = Argument {
            name: None,
            value: expr.clone(),
        };
        let days = Expr {
            kind: ExprKind::Call(function, vec![argument]),
            span: expr.span,
        };
        let (_, days) = self.column(&days)?;
        let mut variable = positions(label, &days)?;
        variable.axis.is_time = true;
        Ok(variable)
    }

    /// As `variable`, with text taken as the names of periods.
    pub fn time(&self, expr: &Expr) -> Result<Variable> {
        match self.column(expr)? {
            (label, Column::Text(text)) if !text.ordered => {
                positions(label, &Column::Text(in_time_order(&text)))
            }
            _ => self.variable(expr),
        }
    }

    /// As `variable`, for what must be numbers.
    pub fn numbers(&self, expr: &Expr) -> Result<Variable> {
        match self.column(expr)? {
            (name, column @ (Column::Text(_) | Column::Dates(_))) => {
                let error = column.doubt().cloned();
                Err(error
                    .unwrap_or_else(|| error!(plot_needs_numbers, name))
                    .at(expr.span))
            }
            (name, column) => positions(name, &column).at(expr.span),
        }
    }

    /// The rows that have a group and a value of each of `needed`, in at most so many groups.
    pub fn rows(&self, needed: &[&Variable], most_groups: usize) -> Result<Rows> {
        let Grouping { groups, keys, .. } = &self.grouping;
        let is_known = |group: usize| keys.columns.iter().all(|(_, key)| !key.is_missing(group));
        let mut members = vec![Vec::new(); groups.count];
        for (row, &group) in groups.of_row.iter().enumerate() {
            if needed.iter().all(|variable| !variable.values[row].is_nan()) {
                members[group as usize].push(row as u32);
            }
        }
        let mut members: Vec<(usize, Vec<u32>)> = members.into_iter().enumerate().collect();
        members.retain(|(group, rows)| !rows.is_empty() && is_known(*group));
        if members.is_empty() && needed.len() == 2 && !self.grouping.has_keys() {
            bail!(plot_no_complete_pair);
        } else if members.is_empty() {
            bail!(plot_no_complete_row);
        }
        if let Some(by) = self
            .call
            .command
            .by
            .as_ref()
            .filter(|_| members.len() > most_groups)
        {
            let count = grouped(members.len());
            return Err(error!(plot_too_many_groups, count, most = most_groups).at(by.span));
        }
        let lost = self.table.rows - members.iter().map(|(_, rows)| rows.len()).sum::<usize>();
        let group = |(group, rows): (usize, Vec<u32>)| {
            let levels = keys
                .columns
                .iter()
                .filter_map(|(_, key)| key.text_at(group));
            let level = levels.collect::<Vec<_>>().join(", ");
            Group {
                name: self.grouping.name(group),
                level,
                rows,
            }
        };
        let note = (lost > 0).then(|| msg!(plot_left_out_rows, rows = counted(lost, Noun::Row)));
        Ok(Rows {
            groups: members.into_iter().map(group).collect(),
            left_out: Vec::from_iter(note),
        })
    }
}

/// Periods such as `10月` or `Q1 2020` by their numbers, the year first; else as they occur.
fn in_time_order(text: &Text) -> Text {
    let mut periods = Text::new((0..text.codes.len()).map(|row| text.get(row)))
        .levels
        .to_vec();
    periods.sort_by_cached_key(|period| {
        let parts = period.split(|letter: char| !letter.is_ascii_digit());
        let mut numbers: Vec<u64> = parts.filter_map(|digits| digits.parse().ok()).collect();
        numbers.sort_by_key(|&number| number < 1000);
        numbers
    });
    text.in_order(&periods)
}

/// A column of numbers or levels, along an axis with this label.
pub fn positions(label: String, column: &Column) -> Result<Variable> {
    let mut axis = Axis {
        label,
        ..Axis::default()
    };
    let is_too_large = |value: &f64| value.is_finite() && value.abs() > LARGEST_VALUE;
    let values = match column {
        Column::Flawed(_, flaw) => return Err((**flaw).clone()),
        Column::Numbers(values) if values.iter().any(is_too_large) => {
            bail!(plot_too_large, name = axis.label)
        }
        Column::Numbers(values) | Column::Logical(values) => values
            .iter()
            .map(|&value| if value.is_finite() { value } else { f64::NAN })
            .collect(),
        Column::Text(text) | Column::Dates(text) => {
            axis.categories = text
                .tally()
                .into_iter()
                .map(|(level, _)| level.into())
                .collect();
            let codes = text.in_order(&axis.categories).codes;
            let is_level = |code: u32| (code as usize) < axis.categories.len();
            codes
                .iter()
                .map(|&code| {
                    if is_level(code) {
                        code.into()
                    } else {
                        f64::NAN
                    }
                })
                .collect()
        }
    };
    Ok(Variable { axis, values })
}

/// Refuses a factor whose levels can't all be named on an axis.
pub fn check_levels(variable: &Variable) -> Result<()> {
    let count = variable.axis.categories.len();
    if count > MOST_LEVELS {
        bail!(
            plot_too_many_levels,
            name = variable.name(),
            count = grouped(count),
            most = MOST_LEVELS
        );
    }
    Ok(())
}
