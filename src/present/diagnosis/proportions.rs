//! Belsley's variance proportions, and the coefficients that each near dependency ties together.

use super::{Section, all_named};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::formula::INTERCEPT;
use crate::message::{Message, msg};
use crate::model::Model;
use crate::stats::diagnosis::proportions::{Dimension, HIGH_PROPORTION, MOST_COEFFICIENTS};
use crate::value::{Field, Value, fields, record};

/// The most coefficients whose table fits across a page.
const MOST_SHOWN: usize = 12;

#[derive(Clone, Copy)]
pub struct Proportions<'a> {
    pub model: &'a Model,
    pub found: &'a [Dimension],
}

impl<'a> Section<'a> for Proportions<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let section = *self;
        fields! { "variance_proportions" => section.records()? }
    }

    fn add(&self, document: &mut Document, style: &Style) -> Result<()> {
        let label = |name: &str| match name {
            INTERCEPT => msg!(label_intercept),
            name => Message::plain(name),
        };
        let labels = Vec::from_iter(self.names()?.into_iter().map(label));
        if labels.len() > MOST_COEFFICIENTS {
            document.note(msg!(proportions_too_many, most = MOST_COEFFICIENTS));
        } else if labels.len() > MOST_SHOWN {
            document.note(msg!(proportions_in_field));
        } else if self.model.terms.len() > 1 {
            document.grid(self.grid(&labels, style));
        }
        for dimension in self.found.iter().rev() {
            if let Some(entangled) = dimension.entangled() {
                let names = Vec::from_iter(entangled.iter().map(|&at| labels[at].clone()));
                document.paragraph(msg!(
                    proportions_entangled,
                    index = style.text(dimension.condition_index),
                    share = style.percent(HIGH_PROPORTION),
                    names = all_named(&names)
                ));
            }
        }
        Ok(())
    }
}

impl Proportions<'_> {
    /// Of the coefficients that have an estimate.
    fn names(&self) -> Result<Vec<&str>> {
        let formula = &self.model.formula;
        let columns = self.model.estimates()?.line.columns.iter();
        let slopes = columns.map(|&column| formula.columns[column].as_str());
        let has_intercept = self
            .model
            .solution()
            .is_some_and(|fit| fit.intercept.is_some());
        let intercept = has_intercept.then_some(INTERCEPT);
        Ok(intercept.into_iter().chain(slopes).collect())
    }

    fn records(&self) -> Result<Value> {
        let names = self.names()?;
        Ok(Value::list(self.found.iter().map(|dimension| {
            let shares = dimension.proportions.iter().copied();
            record! {
                "eigenvalue" => dimension.eigenvalue,
                "condition_index" => dimension.condition_index,
                "proportions" => Value::record(names.iter().copied().zip(shares)),
            }
        })))
    }

    fn grid(&self, labels: &[Message], style: &Style) -> Grid {
        let header = [
            msg!(proportions_dimension),
            msg!(proportions_eigenvalue),
            msg!(proportions_index),
        ];
        let mut grid = Grid::new(msg!(proportions_caption), header.iter().chain(labels));
        for (dimension, number) in self.found.iter().zip(1..) {
            let figures = [
                Cell::count(number),
                style.number(dimension.eigenvalue),
                style.fixed(dimension.condition_index),
            ];
            let shares = dimension
                .proportions
                .iter()
                .map(|&share| style.fixed(share));
            grid.row(figures.into_iter().chain(shares));
        }
        grid
    }
}
