//! What `bias` shows: the price of leaving real predictors out.

use super::{column_label, excerpt, terms_text};
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::bias::Bias;
use crate::value::{Field, Object, Value, fields};

const MOST_OMITTED: usize = 12;

impl Object for Bias {
    fn kind(&self) -> &'static str {
        "bias"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let by_name = |values: &[f64]| Value::record(self.kept.iter().zip(values.iter().copied()));
        fields! {
            "bias" => by_name(&self.bias),
            "variance_ratio" => by_name(&self.variance_ratio),
            "b" => Value::record(self.omitted.iter().map(|(name, _, b)| (name, by_name(b)))),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        let names = Vec::from_iter(self.omitted.iter().map(|(name, ..)| name.as_str()));
        document.heading(msg!(bias_heading));
        document.paragraph(msg!(bias_leaves_out, terms = terms_text(&names)));

        let omitted = &self.omitted[..self.omitted.len().min(MOST_OMITTED)];
        let header = [
            msg!(label_kept),
            msg!(bias_of_kept),
            msg!(label_variance_ratio),
        ];
        let of_omitted = omitted
            .iter()
            .map(|(name, ..)| Message::plain(format!("B: {name}")));
        let caption = msg!(bias_caption);
        let grid = Grid::new(caption, header.into_iter().chain(of_omitted));
        let row = |at: usize| {
            let slopes = omitted.iter().map(move |(_, _, b)| b[at]);
            let figures = [self.bias[at], self.variance_ratio[at]]
                .into_iter()
                .chain(slopes);
            std::iter::once(column_label(&self.kept[at]))
                .chain(figures.map(|value| style.number(value)))
        };
        excerpt(
            &mut document,
            style,
            grid,
            self.kept.len(),
            msg!(rest_in_json),
            row,
        );
        document.paragraph(msg!(bias_b_times_omitted));
        Ok(document)
    }
}
