//! Tests that allow for the selection of a model's terms.

pub mod double;
pub mod splits;

use super::Model;

impl Model {
    /// Whether its recipe picks some terms and leaves others out.
    pub fn picks_terms(&self) -> bool {
        let keeps_all = ["average", "ridge", "pcr", "pls"].contains(&self.method.name.as_str());
        self.method.is_selection() && !keeps_all
    }

    /// Whether it has classical tests, on the rows that chose its terms.
    pub fn tests_ignore_search(&self) -> bool {
        self.method.is_selection() && self.is_unpenalised() && !self.terms.is_empty()
    }
}
