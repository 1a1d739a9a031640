//! Evaluating, within each group of rows, what depends on more than one row.

use std::sync::OnceLock;

use super::frozen::Freezing;
use super::{Scope, functions};
use crate::diagnostic::{At, Diagnostic, Result, bail};
use crate::linalg::parallel;
use crate::message::{Noun, counted, msg};
use crate::syntax::{Expr, ExprKind, Op};
use crate::table::groups::{Groups, Members};
use crate::table::{Column, Table};
use crate::value::Value;

/// A table's rows, in the groups that `by` names.
pub struct Grouping {
    pub groups: Groups,
    /// The columns that make the groups, with one row for each group.
    pub keys: Table,
    members: OnceLock<Members>,
}

/// What an expression gives in the groups.
pub enum Within {
    PerGroup(Column),
    PerRow(Column),
}

/// Functions that give a list of some other length than their argument.
const RESHAPING: [&str; 7] = ["levels", "head", "rep", "seq", "append", "names", "files"];

impl Grouping {
    /// With no names, all the rows are one group.
    pub fn new(table: &Table, names: &[String]) -> Result<Grouping> {
        let table = table.without_fills();
        let columns = names
            .iter()
            .map(|name| table.column(name))
            .collect::<Result<Vec<_>>>()?;
        let groups = Groups::new(table.rows, columns.iter().copied());
        let firsts = groups.first_rows();
        let keys = Table::new(
            groups.count,
            names
                .iter()
                .cloned()
                .zip(columns.iter().map(|column| column.take(&firsts))),
        );
        Ok(Grouping {
            groups,
            keys,
            members: OnceLock::new(),
        })
    }

    pub fn has_keys(&self) -> bool {
        !self.keys.columns.is_empty()
    }

    pub fn members(&self) -> &Members {
        self.members.get_or_init(|| self.groups.members())
    }

    /// "firm = IBM, year = 1935"
    pub fn name(&self, group: usize) -> String {
        self.keys.describe_row(group, self.keys.columns.keys())
    }

    /// `columns` are those that `expr` uses.
    pub(super) fn evaluate(
        &self,
        expr: &Expr,
        columns: &[&str],
        scope: &Scope,
        table: &Table,
    ) -> Result<Within> {
        match &expr.kind {
            ExprKind::Call(name, _) if name.text == "count" => Ok(Within::PerGroup(
                self.groups
                    .sizes()
                    .into_iter()
                    .map(|size| size as f64)
                    .collect(),
            )),
            ExprKind::Call(name, _) if name.text == "row" => {
                let mut counts = vec![0.0; self.groups.count];
                let next = |&group: &u32| {
                    counts[group as usize] += 1.0;
                    counts[group as usize]
                };
                Ok(Within::PerRow(
                    self.groups.of_row.iter().map(next).collect(),
                ))
            }
            // The arguments are worked out once, for all the groups.
            ExprKind::Call(name, arguments) if expr.children().into_iter().all(keeps_rows) => {
                let function = functions::find(&name.text).at(name.span)?;
                let argument = |(slot, expr): (usize, Option<&Expr>)| {
                    let table = if function.is_key(slot) {
                        table.without_fills()
                    } else {
                        table.clone()
                    };
                    expr.map(|expr| {
                        Freezing::by_groups(expr, scope, &table, self)?.evaluate(&table)
                    })
                    .transpose()
                };
                let values = function
                    .arrange(arguments)?
                    .into_iter()
                    .enumerate()
                    .map(argument)
                    .collect::<Result<Vec<_>>>()?;
                self.in_each(|rows| {
                    let part = |value: &Value| {
                        if let Value::Column(column) = value {
                            column.take(rows).into()
                        } else {
                            value.clone()
                        }
                    };
                    function.call(
                        values
                            .iter()
                            .map(|value| value.as_ref().map(part))
                            .collect(),
                        scope,
                    )
                })
            }
            _ => self.in_each(|rows| {
                let used = columns.iter().filter_map(|&name| {
                    Some((name.to_string(), table.columns.get(name)?.take(rows)))
                });
                scope.over(&Table::new(rows.len(), used)).eval(expr)
            }),
        }
    }

    fn in_each(&self, job: impl Fn(&[u32]) -> Result<Value> + Sync) -> Result<Within> {
        let members = self.members();
        let work = 200 + 8 * members.rows.len() / self.groups.count.max(1);
        let in_group = |group: usize, error: Diagnostic| match self.has_keys() {
            true => error.hint(msg!(happened_group, group = self.name(group))),
            false => error,
        };
        let values = parallel::try_map(self.groups.count, work, |group| {
            crate::watch::check()
                .and_then(|()| job(members.of(group)))
                .map_err(|error| in_group(group, error))
        })?;
        if values.iter().all(Value::is_single) {
            return Ok(Within::PerGroup(Value::list(values).column()?));
        }
        let parts = values
            .iter()
            .map(Value::column)
            .collect::<Result<Vec<_>>>()?;
        let Ok(all) = Column::concat(&parts) else {
            bail!(text_some_groups_numbers)
        };
        match (0..parts.len()).find(|&group| parts[group].len() != members.of(group).len()) {
            None => Ok(Within::PerRow(all.take(&members.positions()))),
            Some(_) if parts.iter().all(|part| part.len() == 1) => Ok(Within::PerGroup(all)),
            Some(group) => Err(in_group(
                group,
                Diagnostic::new(msg!(
                    wrong_length_for_group,
                    values = counted(parts[group].len(), Noun::Value),
                    rows = counted(members.of(group).len(), Noun::Row)
                )),
            )),
        }
    }
}

/// Whether an expression has one value, or one for each row.
fn keeps_rows(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Index(..) | ExprKind::List(_) => false,
        ExprKind::Call(name, _) if RESHAPING.contains(&name.text.as_str()) => false,
        ExprKind::Chain(_, rest) if rest[0].0 == Op::Colon => false,
        _ => expr.children().into_iter().all(keeps_rows),
    }
}
