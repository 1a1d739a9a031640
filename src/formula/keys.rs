//! The columns that say how rows belong together: clusters, absorbed effects and time.

use super::Named;
use super::holes::resolve_holes;
use super::outcome::Request;
use super::variable::{Evaluated, plain};
use crate::diagnostic::{Result, error};
use crate::expr::Scope;
use crate::stats::data;
use crate::stats::indicators::Levels;
use crate::syntax::{Expr, ExprKind};
use crate::table::Table;

/// A formula keeps them by name; while it is bound they have their values.
#[derive(Clone, Debug, PartialEq)]
pub struct Keys<T = Named> {
    pub clusters: Vec<T>,
    pub effects: Vec<T>,
    pub time: Option<T>,
}

impl<T> Default for Keys<T> {
    fn default() -> Self {
        Keys {
            clusters: Vec::new(),
            effects: Vec::new(),
            time: None,
        }
    }
}

impl<T> Keys<T> {
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.clusters.iter().chain(&self.effects).chain(&self.time)
    }

    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Keys<U> {
        Keys {
            clusters: self.clusters.iter().map(&change).collect(),
            effects: self.effects.iter().map(&change).collect(),
            time: self.time.as_ref().map(&change),
        }
    }
}

/// The columns of an option that takes one, or a list.
fn columns(option: Option<&Expr>, scope: &Scope, table: &Table) -> Result<Vec<Evaluated>> {
    let Some(option) = option else {
        return Ok(Vec::new());
    };
    let option = resolve_holes(option, scope, table, true)?;
    let items = match &option.bare().kind {
        ExprKind::List(items) if !items.is_empty() => items.as_slice(),
        _ => std::slice::from_ref(&option),
    };
    let mut columns: Vec<Evaluated> = Vec::new();
    for item in items {
        let column = plain(item, scope, table)?;
        if column.uses.is_empty() && column.fixed.is_empty() {
            return Err(error!(key_is_one_value, item).at(item.span));
        } else if columns.iter().any(|known| known.name == column.name) {
            return Err(error!(given_twice, name = column.name).at(item.span));
        }
        columns.push(column);
    }
    Ok(columns)
}

impl Keys<Evaluated> {
    /// `observed` is the table without its filled cells.
    pub(super) fn new(request: &Request, scope: &Scope, observed: &Table) -> Result<Self> {
        let mut times = columns(request.time, scope, observed)?;
        if let Some(second) = times.get(1) {
            return Err(error!(time_is_one_column).at(second.span));
        }
        Ok(Keys {
            clusters: columns(request.clusters, scope, observed)?,
            effects: columns(request.effects, scope, observed)?,
            time: times.pop(),
        })
    }

    /// As the design takes them.
    pub(super) fn for_data(&self) -> data::Keys {
        let levels = |key: &Evaluated| {
            let (codes, count) = key.column.level_codes();
            Levels { codes, count }
        };
        data::Keys {
            clusters: self.clusters.iter().map(levels).collect(),
            effects: self.effects.iter().map(levels).collect(),
            times: None,
        }
    }
}
