//! Tables of named columns, and how they are read and written.

pub mod bundled;
mod column;
mod combine;
pub mod descent;
pub mod groups;
pub mod history;
pub mod matching;
pub mod provenance;
pub mod read;
pub mod write;

use std::sync::Arc;

use rayon::prelude::*;

pub use column::{Column, Text};

use self::history::{History, Use};
use self::provenance::Provenance;
use crate::diagnostic::{Diagnostic, Result};
use crate::message::{Message, msg};
use crate::named::NamedList;
use crate::syntax::Frozen;
use crate::truth::Truth;

/// A table never changes. Tables made from it share its columns.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: NamedList<Column>,
    pub rows: usize,
    /// For a column with cells that `impute` filled, or that were derived from such: that column
    /// without them.
    pub unfilled: NamedList<Column>,
    /// What the file says that a column holds.
    pub labels: NamedList<String>,
    /// A first column that came without a header.
    pub row_names: Option<String>,
    /// Each row's index in the table as it was loaded, once rows have been left out.
    pub origin: Option<Arc<Vec<u32>>>,
    pub provenance: Arc<Provenance>,
    pub history: History,
    /// What the verb that made it had to say.
    pub notes: Arc<[Message]>,
    /// What generated a simulated table.
    pub truth: Option<Arc<Truth>>,
}

impl Table {
    pub fn new(rows: usize, columns: impl IntoIterator<Item = (String, Column)>) -> Self {
        Self {
            columns: columns.into_iter().collect(),
            rows,
            ..Self::default()
        }
    }

    /// A column that is fit to use.
    pub fn column(&self, name: &str) -> Result<&Column> {
        match self.columns.get(name) {
            Some(Column::Flawed(_, flaw)) => Err(Diagnostic::clone(flaw)),
            Some(column) => Ok(column),
            None => Err(self.unknown_column(name)),
        }
    }

    /// The error for a name that is no column, with the nearest that is.
    pub fn unknown_column(&self, name: &str) -> Diagnostic {
        let mut error = Diagnostic::unknown(msg!(noun_column), name, self.columns.keys());
        let known = Vec::from_iter(self.columns.keys());
        if crate::diagnostic::nearest(name, &known)
            .is_some_and(|near| crate::syntax::quoted(near) != near)
        {
            error = error.hint(msg!(type_name_backticks));
        }
        error
    }

    /// These rows, in this order. Each remembers its number.
    pub fn take(&self, rows: &[u32]) -> Table {
        let columns: Vec<&Column> = self.columns.values().collect();
        let taken: Vec<Column> = match rows.len() * columns.len() > 50_000 {
            true => columns.par_iter().map(|column| column.take(rows)).collect(),
            false => columns.iter().map(|column| column.take(rows)).collect(),
        };
        Table {
            unfilled: self
                .unfilled
                .iter()
                .map(|(name, column)| (name.clone(), column.take(rows)))
                .collect(),
            labels: self.labels.clone(),
            row_names: self.row_names.clone(),
            provenance: self.provenance.clone(),
            history: self.history.clone(),
            origin: Some(Arc::new(
                rows.iter()
                    .map(|&row| self.row_number(row as usize) as u32 - 1)
                    .collect(),
            )),
            ..Table::new(rows.len(), self.columns.keys().cloned().zip(taken))
        }
    }

    /// The table with its filled cells missing again, as they are for a response, a weight, a fold,
    /// a time or a key.
    pub fn without_fills(&self) -> Table {
        let mut table = Table {
            unfilled: NamedList::default(),
            ..self.clone()
        };
        let present = self
            .unfilled
            .iter()
            .filter(|(name, _)| self.columns.contains_key(name));
        table
            .columns
            .extend(present.map(|(name, column)| (name.clone(), column.clone())));
        table
    }

    /// Puts in a column that a statement made, and gives the one that it replaces.
    pub fn make(
        &mut self,
        name: &str,
        column: Column,
        code: String,
        rule: Option<Frozen>,
        uses: &[Use],
    ) -> Option<Column> {
        let replaced = self.columns.insert(name.to_string(), column);
        self.history.push(
            self.history
                .draft(name, code, rule, uses, replaced.is_some()),
        );
        self.unfilled.remove(name);
        replaced
    }

    /// The row's number in the table as it was loaded, from 1.
    pub fn row_number(&self, row: usize) -> usize {
        1 + self
            .origin
            .as_ref()
            .map_or(row, |origin| origin[row] as usize)
    }

    /// For each row, its position in `other`, if it is there too.
    pub fn places_in(&self, other: &Table) -> Option<Vec<Option<u32>>> {
        if !self.provenance.is_same(&other.provenance) {
            return None;
        }
        let last = (0..other.rows)
            .map(|row| other.row_number(row))
            .max()
            .unwrap_or(0);
        let mut places = vec![None; last + 1];
        (0..other.rows).for_each(|row| places[other.row_number(row)] = Some(row as u32));
        Some(
            (0..self.rows)
                .map(|row| places.get(self.row_number(row)).copied().flatten())
                .collect(),
        )
    }

    /// The column that names the rows: an unnamed first one, else the first text column of names or
    /// ids.
    pub fn label_column(&self) -> Option<(&String, &Column)> {
        let unnamed = self
            .row_names
            .as_ref()
            .and_then(|name| Some((name, self.columns.get(name)?)));
        unnamed.or_else(|| self.columns.iter().find(|(_, column)| column.is_label()))
    }

    /// A row by its values in some columns: "firm = IBM, year = 1935".
    pub fn describe_row<'a>(
        &self,
        row: usize,
        columns: impl IntoIterator<Item = &'a String>,
    ) -> String {
        let cell = |name: &String| {
            format!(
                "{name} = {}",
                self.columns[name.as_str()]
                    .text_at(row)
                    .unwrap_or("NA".into())
            )
        };
        columns.into_iter().map(cell).collect::<Vec<_>>().join(", ")
    }

    /// A row, for a message: "row 3 (Datsun 710)".
    pub fn row_name(&self, row: usize) -> Message {
        self.row_name_from(row, self.label_column().map(|(_, column)| column))
    }

    /// Names many rows, as text to show now. It looks for the column of labels only once.
    pub fn row_namer(&self) -> impl Fn(usize) -> String {
        let labels = self.label_column().map(|(_, column)| column);
        move |row| self.row_name_from(row, labels).to_string()
    }

    fn row_name_from(&self, row: usize, labels: Option<&Column>) -> Message {
        let number = self.row_number(row);
        match labels.and_then(|column| column.text_at(row)) {
            Some(label) => msg!(row_with_label, number, label),
            None => msg!(row_by_number, number),
        }
    }
}
