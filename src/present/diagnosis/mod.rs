//! Diagnostics and Box–Cox, each with a reading in plain words. A diagnosis is a run of sections,
//! each in a file of its own.

mod assumptions;
mod calibration;
mod classes;
mod collinearity;
mod dispersion;
mod power;
mod rows;

use std::sync::Arc;

pub use power::Power;

use super::charts;
use crate::diagnostic::Result;
use crate::document::{Chart, Document, Style};
use crate::message::msg;
use crate::model::Model;
use crate::model::risks::Risks;
use crate::stats::diagnosis::Diagnostics;
use crate::stats::diagnosis::classes::Classification;
use crate::value::{Field, Object};

/// The most rows or terms that a verdict names.
const MOST_NAMED: usize = 20;

/// The result of `diagnose`.
pub struct Diagnosis {
    pub model: Arc<Model>,
    /// `None` for a penalised or averaged model.
    pub found: Option<Diagnostics>,
    /// Of a binomial model.
    pub classification: Option<Classification>,
    pub level: f64,
}

/// One topic of a diagnosis.
trait Section<'a> {
    fn fields(&self) -> Vec<Field<'a>>;
    fn add(&self, document: &mut Document, style: &Style) -> Result<()>;
}

impl Diagnosis {
    /// Those that apply to the model.
    fn sections(&self) -> Vec<Box<dyn Section<'_> + '_>> {
        let model = &*self.model;
        let level = self.level;
        let mut sections: Vec<Box<dyn Section>> = Vec::new();
        if let Some(found) = &self.classification {
            sections.push(Box::new(classes::Classes { model, found }));
        }
        let Some(all) = &self.found else {
            return sections;
        };
        if let Some(found) = &all.hosmer_lemeshow {
            sections.push(Box::new(calibration::Agreement {
                model,
                found,
                level,
            }));
        }
        if let (Some(found), Some(origin)) = (&all.dispersion, &model.origin) {
            sections.push(Box::new(dispersion::Spread {
                model,
                table: &origin.candidates.table,
                found,
                level,
            }));
        }
        let found = &all.collinearity;
        sections.push(Box::new(collinearity::Inflations { model, found }));
        if let Some(found) = &all.assumptions {
            sections.push(Box::new(assumptions::Tests {
                model,
                found,
                level,
            }));
        }
        let found = &all.influence;
        sections.push(Box::new(rows::Rows {
            model,
            found,
            level,
        }));
        sections
    }

    fn charts(&self, style: &Style) -> Result<Vec<Chart>> {
        let model = &self.model;
        let mut all = Vec::new();
        if self.classification.is_some() {
            let risks = Risks::of_model(model)?;
            all.push(charts::risks::roc(&risks, style).chart);
            all.push(charts::risks::calibration(&risks, self.level, style).chart);
        } else {
            all.push(charts::fit::qq(model)?);
        }
        if self.found.is_some() {
            all.push(charts::fit::influence(model)?);
        }
        Ok(all)
    }
}

impl Object for Diagnosis {
    fn kind(&self) -> &'static str {
        "diagnose"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let sections = self.sections();
        sections
            .iter()
            .flat_map(|section| section.fields())
            .collect()
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(msg!(diagnose_heading));
        document.paragraph(self.model.formula.text(&self.model.terms));
        for section in self.sections() {
            section.add(&mut document, style)?;
        }
        if self.found.is_none() {
            document.note(msg!(diagnose_only_classes));
        }
        if style.charts {
            for chart in self.charts(style)? {
                document.chart(chart);
            }
        }
        Ok(document)
    }
}
