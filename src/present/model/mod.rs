//! A model: its equation, coefficients and summary, after the account of how it was chosen.

pub(super) mod family;
mod fields;
mod notes;
mod separation;
pub(super) mod serial;
mod tables;

use super::{capitalised, charts, path, search};
use crate::diagnostic::Result;
use crate::document::{Document, Style};
use crate::message::{Noun, counted, msg};
use crate::model::{Fitted, Model};
use crate::stats::criterion::Criterion;
use crate::stats::recipe::Trace;
use crate::value::{Field, FittedRows, Object};

impl Object for Model {
    fn kind(&self) -> &'static str {
        "model"
    }

    fn rows_of(&self, field: &str) -> Option<FittedRows<'_>> {
        let has_rows = ["fitted", "residuals"].contains(&field);
        let origin = self.origin.as_ref().filter(|_| has_rows)?;
        Some(FittedRows {
            table: &origin.candidates.table,
            response: self.formula.response.source.columns(),
        })
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields::all(self)
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(capitalised(&serial::title(self).to_string()));
        document.paragraph(self.formula.text(&self.terms));
        family::add_statement(&mut document, self);
        notes::add_absorbed(&mut document, self);
        if let Some(cause) = self.separation()? {
            separation::add(&mut document, self, cause);
            document.notes(&self.notes);
            return Ok(document);
        }
        let Some(estimates) = &self.estimates else {
            let columns = counted(self.formula.columns.len(), Noun::Column);
            let rows = counted(self.n, Noun::Row);
            document.paragraph(msg!(least_squares_no_unique, columns, rows));
            document.notes(&self.notes);
            return Ok(document);
        };
        let fitted = self.fitted().ok();
        if let Some(fitted) = fitted {
            add_choice(&mut document, fitted, style)?;
        }
        tables::add_equation(&mut document, self, style);
        tables::add_coefficients(&mut document, self, estimates, style)?;
        tables::add_fit(&mut document, self, estimates, style);
        serial::add(&mut document, self, style);
        document.notes(&self.notes);
        if self.method.is_selection() {
            notes::add_of_selection(&mut document, self, style);
        }
        if self.profiles().is_some() {
            document.note(msg!(firth_profiles));
        }
        notes::add_cautions(&mut document, self, estimates);
        if style.charts && fitted.is_some() {
            for chart in charts::suited_to(self, style)? {
                document.chart(chart);
            }
        }
        Ok(document)
    }
}

fn add_choice(document: &mut Document, fitted: Fitted, style: &Style) -> Result<()> {
    match &fitted.choice.trace {
        Trace::None => {}
        Trace::Components(trace) => super::components::add(document, fitted, trace, style)?,
        Trace::Knockoff(trace) => super::knockoff::add(document, fitted, trace, style),
        Trace::Steps(trace) => search::steps::add(document, fitted, trace, style)?,
        Trace::Subsets(trace) => search::subsets::add(document, fitted, trace, style)?,
        Trace::Weights(trace) => search::weights::add(document, fitted, trace, style)?,
        Trace::Path(trace) => path::add(document, fitted, trace, style)?,
    }
    if let Some(Criterion::Cv(cv)) = fitted.recipe.criterion() {
        document.notes(fitted.candidates.describe_folds(&cv.folds).as_slice());
        if fitted.candidates.transformation.is_some() {
            document.note(msg!(cv_of_transformed_rows));
        }
    }
    Ok(())
}
