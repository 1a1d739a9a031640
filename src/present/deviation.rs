//! What `deviation` shows: how far each model is from the plausible ones.

use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, msg};
use crate::stats::judge::deviation::Deviation;
use crate::value::{Field, Object, Value, fields, record};

/// A row for each model.
pub struct Deviations(pub Vec<Deviated>);

/// A model's name and size, and its deviation.
pub struct Deviated {
    pub name: String,
    pub size: usize,
    pub deviation: Deviation,
}

impl Object for Deviations {
    fn kind(&self) -> &'static str {
        "deviation"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |Deviated {
                       name,
                       size,
                       deviation,
                   }: &Deviated| {
            record! {
                "name" => name,
                "size" => *size,
                "vsd" => deviation.missed + deviation.surplus,
                "vsd_plus" => deviation.missed,
                "vsd_minus" => deviation.surplus,
                "f_measure" => deviation.f_measure,
                "g_measure" => deviation.g_measure,
            }
        };
        fields! { "models" => Value::list(self.0.iter().map(row)) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(msg!(deviation_heading));
        let header = [
            msg!(deviation_model),
            msg!(label_model_size),
            Message::plain("VSD"),
            Message::plain("VSD+"),
            Message::plain("VSD-"),
            msg!(label_f_measure),
            msg!(label_g_measure),
        ];
        let mut grid = Grid::new(msg!(deviation_caption), header);
        for Deviated {
            name,
            size,
            deviation,
        } in &self.0
        {
            let figures = [
                deviation.missed + deviation.surplus,
                deviation.missed,
                deviation.surplus,
                deviation.f_measure,
                deviation.g_measure,
            ];
            let figures = figures.map(|value| style.fixed(value));
            grid.row([name.into(), Cell::count(*size)].into_iter().chain(figures));
        }
        document.grid(grid);
        document.paragraph(msg!(vsd_estimates_how_many));
        Ok(document)
    }
}
