//! Diagnostics and Box–Cox, each with a reading in plain words. A diagnosis is a run of sections,
//! each in a file of its own.

mod assumptions;
mod calibration;
mod classes;
mod collinearity;
mod dispersion;
pub mod parts;
mod power;
mod proportions;
mod remedies;
mod rows;

use std::sync::Arc;

pub use power::Power;
use remedies::Remedies;
pub use remedies::Standing;

use super::charts;
use crate::diagnostic::Result;
use crate::document::{Chart, Document, Style};
use crate::message::{Argument, Message, listed_up_to, msg};
use crate::model::Model;
use crate::model::risks::Risks;
use crate::stats::diagnosis::Diagnostics;
use crate::stats::diagnosis::classes::Classification;
use crate::value::{Field, Object};

/// A verdict names every row or term that it is about.
fn all_named(names: &[impl Argument]) -> Message {
    listed_up_to(names, names.len())
}

/// The result of `diagnose`.
pub struct Diagnosis {
    pub model: Arc<Model>,
    /// `None` for a penalised or averaged model.
    pub found: Option<Diagnostics>,
    /// Of a binomial model.
    pub classification: Option<Classification>,
    pub level: f64,
    pub standing: Standing,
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
        let (Some(all), Some(origin)) = (&self.found, &model.origin) else {
            return sections;
        };
        let remedies = Remedies {
            model,
            candidates: &origin.candidates,
            standing: self.standing,
        };
        if let Some(found) = &all.hosmer_lemeshow {
            sections.push(Box::new(calibration::Agreement {
                model,
                found,
                level,
            }));
        }
        if let Some(found) = &all.dispersion {
            sections.push(Box::new(dispersion::Spread {
                model,
                remedies,
                found,
                level,
            }));
        }
        let found = &all.collinearity;
        sections.push(Box::new(collinearity::Inflations {
            model,
            remedies,
            found,
        }));
        let found = &found.dimensions;
        sections.push(Box::new(proportions::Proportions { model, found }));
        if let Some(found) = &all.assumptions {
            sections.push(Box::new(assumptions::Tests {
                model,
                remedies,
                found,
                level,
            }));
        }
        let found = &all.influence;
        sections.push(Box::new(rows::Rows {
            model,
            remedies,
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
