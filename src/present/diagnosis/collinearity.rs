//! Variance inflation factors, and what they mean for the fit.

use super::remedies::{Remedies, add_statements};
use super::{Section, all_named};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::present::excerpt;
use crate::stats::diagnosis::collinearity::{self, Collinearity, HIGH_CONDITION, HIGH_VIF};
use crate::value::{Field, Value, fields};

#[derive(Clone, Copy)]
pub struct Inflations<'a> {
    pub model: &'a Model,
    pub remedies: Remedies<'a>,
    pub found: &'a Collinearity,
}

impl<'a> Section<'a> for Inflations<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let section = *self;
        let vifs = move || {
            let names = section.model.formula.term_names(&section.model.terms);
            names
                .into_iter()
                .zip(section.found.of_terms.iter().map(|term| term.vif))
        };
        fields! {
            "vif" => Value::record(vifs()),
            "condition_number" => section.found.condition_number,
        }
    }

    fn add(&self, document: &mut Document, style: &Style) -> Result<()> {
        self.add_inflations(document, style);
        document.paragraph(self.reading(style));
        if let collinearity::Verdict::Unstable(_) = self.found.verdict() {
            add_statements(document, &self.remedies.ridge());
        }
        Ok(())
    }
}

impl Inflations<'_> {
    fn add_inflations(&self, document: &mut Document, style: &Style) {
        let names = self.model.formula.term_names(&self.model.terms);
        if names.len() < 2 {
            return;
        }
        let inflations = &self.found.of_terms;
        let mut header = vec![msg!(test_column_term), msg!(diagnose_vif)];
        if inflations.iter().any(|inflation| inflation.df != 1) {
            header.extend([msg!(test_column_df), msg!(diagnose_vif_per_df)]);
        }
        let row = |at: usize| {
            let inflation = &inflations[at];
            [
                names[at].into(),
                style.fixed(inflation.vif),
                Cell::count(inflation.df),
                style.fixed(inflation.per_column()),
            ]
        };
        let grid = Grid::new(msg!(diagnose_vif_caption), header);
        let rest = msg!(diagnose_rest_in_vif);
        excerpt(document, style, grid, names.len(), rest, row);
    }

    fn reading(&self, style: &Style) -> Message {
        use collinearity::Verdict::{FarFromZero, Harmless, Structural, Unstable};
        let found = self.found;
        let named = |terms: &[usize]| all_named(&self.model.formula.term_names(terms));
        let high_vif = HIGH_VIF;
        let verdict = match found.verdict() {
            Unstable(terms) => msg!(vif_above_other_terms, high_vif, most_named = named(&terms)),
            Structural(terms) => msg!(vif_above_only_through, high_vif, most_named = named(&terms)),
            FarFromZero => msg!(
                above_no_vif_above,
                high_condition = HIGH_CONDITION,
                high_vif
            ),
            Harmless => msg!(no_vif_above_collinearity, high_vif),
        };
        let condition = style.text(found.condition_number);
        msg!(diagnose_condition_and_verdict, condition, verdict)
    }
}
