//! Which coefficients a comparison shows, and in what order.

use indexmap::IndexMap;

use super::Compared;
use crate::document::Style;
use crate::formula::{INTERCEPT, identity};
use crate::model::Coefficient;
use crate::present::order::{self, Standing};

/// A column of the designs, and its coefficient in each model that has one.
pub struct Row<'a> {
    pub name: &'a str,
    pub coefficients: Vec<Option<Coefficient<'a>>>,
}

pub struct Rows<'a> {
    /// By `identity`.
    pub shown: IndexMap<String, Row<'a>>,
    /// How many there would be, were the table not too long.
    pub count: usize,
}

impl Row<'_> {
    fn standing(&self) -> Standing {
        let present = || self.coefficients.iter().flatten();
        let strength = |column: &Coefficient| order::strength(column, column.standardised);
        Standing {
            levels: present().map(|column| column.levels).max().unwrap_or(0),
            strength: present().map(strength).fold(0.0, f64::max),
        }
    }
}

impl<'a> Rows<'a> {
    pub fn of(compared: &'a Compared, style: &Style) -> Self {
        let columns = compared.models().flat_map(|model| &model.formula.columns);
        let mut rows = IndexMap::new();
        for name in std::iter::once(INTERCEPT).chain(columns.map(String::as_str)) {
            let coefficients = vec![None; compared.comparison.models.len()];
            rows.entry(identity(name))
                .or_insert(Row { name, coefficients });
        }
        for (at, model) in compared.models().enumerate() {
            for coefficient in model.coefficients_in_use() {
                rows[&identity(coefficient.name)].coefficients[at] = Some(coefficient);
            }
        }
        if let Some(picked) = &compared.picked {
            let shown = picked
                .iter()
                .filter_map(|name| rows.swap_remove_entry(&identity(name)));
            let shown = IndexMap::from_iter(shown);
            return Self {
                count: shown.len(),
                shown,
            };
        }

        rows.retain(|_, row| row.coefficients.iter().any(Option::is_some));
        let count = rows.len();
        let mut rows = Vec::from_iter(rows);
        order::arrange(&mut rows, style, |(_, row)| row.standing());
        Self {
            shown: IndexMap::from_iter(rows),
            count,
        }
    }

    /// Whether a column of a design is shown.
    pub fn has(&self, name: &str) -> bool {
        self.shown.contains_key(&identity(name))
    }
}
