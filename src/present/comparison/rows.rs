//! Which coefficients a comparison shows, and in what order.

use indexmap::IndexMap;

use super::Compared;
use crate::document::Style;
use crate::formula::INTERCEPT;
use crate::model::Coefficient;
use crate::present::order::{self, Standing};

pub struct Rows<'a> {
    /// For each column of the designs, its coefficient in each model that has one.
    pub shown: IndexMap<&'a str, Vec<Option<Coefficient<'a>>>>,
    /// How many there would be, were the table not too long.
    pub count: usize,
}

impl<'a> Rows<'a> {
    pub fn of(compared: &'a Compared, style: &Style) -> Self {
        let blank = vec![None; compared.comparison.models.len()];
        let columns = compared.models().flat_map(|model| &model.formula.columns);
        let names = std::iter::once(INTERCEPT).chain(columns.map(String::as_str));
        let mut rows: IndexMap<_, _> = IndexMap::from_iter(names.map(|name| (name, blank.clone())));
        for (at, model) in compared.models().enumerate() {
            for coefficient in model.coefficients_in_use() {
                rows[coefficient.name][at] = Some(coefficient);
            }
        }
        if let Some(picked) = &compared.picked {
            let shown = picked
                .iter()
                .filter_map(|name| rows.swap_remove_entry(name.as_str()));
            let shown = IndexMap::from_iter(shown);
            return Self {
                count: shown.len(),
                shown,
            };
        }

        rows.retain(|_, coefficients| coefficients.iter().any(Option::is_some));
        let count = rows.len();
        let mut rows = Vec::from_iter(rows);
        order::arrange(&mut rows, style, |(_, coefficients)| {
            let present = || coefficients.iter().flatten();
            Standing {
                levels: present()
                    .map(|coefficient| coefficient.levels)
                    .max()
                    .unwrap_or(0),
                strength: present()
                    .map(|coefficient| order::strength(coefficient, coefficient.standardised))
                    .fold(0.0, f64::max),
            }
        });
        Self {
            shown: IndexMap::from_iter(rows),
            count,
        }
    }
}
