//! How well a binomial model tells its classes apart.

use super::Section;
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::stats::diagnosis::classes::{CUT, Classification};
use crate::table::Column;
use crate::value::{Field, fields, record};

pub struct Classes<'a> {
    pub model: &'a Model,
    pub found: &'a Classification,
}

impl<'a> Section<'a> for Classes<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let found = self.found;
        fields! {
            "auc" => found.auc,
            "brier" => found.brier,
            "classes" => record! {
                "true_positive" => found.above.events,
                "false_positive" => found.above.others,
                "false_negative" => found.below.events,
                "true_negative" => found.below.others,
            },
            "sensitivity" => found.sensitivity(),
            "specificity" => found.specificity(),
            "accuracy" => found.accuracy(),
        }
    }

    fn add(&self, document: &mut Document, style: &Style) -> Result<()> {
        let found = self.found;
        let [other, event] = self.names()?;
        let header = [
            msg!(classes_observed),
            msg!(classes_predicted, class = other),
            msg!(classes_predicted, class = event),
            msg!(classes_share_right),
        ];
        let response = &self.model.formula.response.name;
        let mut table = Grid {
            is_caption_needed: true,
            ..Grid::new(msg!(classes_caption, response, cut = CUT), header)
        };
        let row = |class: &Message, below: f64, above: f64, right: f64| {
            [
                Cell::from(class.clone()),
                style.datum(below),
                style.datum(above),
                style.fixed(right),
            ]
        };
        table.row(row(
            &other,
            found.below.others,
            found.above.others,
            found.specificity(),
        ));
        table.row(row(
            &event,
            found.below.events,
            found.above.events,
            found.sensitivity(),
        ));
        document.grid(table);

        let header = [
            Message::plain("AUC"),
            msg!(classes_brier),
            msg!(classes_accuracy),
            msg!(classes_sensitivity_to, class = event),
            msg!(classes_specificity_to, class = other),
        ];
        let mut figures = Grid {
            is_main: true,
            ..Grid::new(msg!(classes_figures_caption), header)
        };
        figures.row([
            style.fixed(found.auc),
            style.number(found.brier),
            style.fixed(found.accuracy()),
            style.fixed(found.sensitivity()),
            style.fixed(found.specificity()),
        ]);
        document.grid(figures);
        if found.above.total() == 0.0 || found.below.total() == 0.0 {
            document.note(msg!(classes_all_on_one_side, cut = CUT));
        }
        if self.model.formula.weights.is_some() {
            document.note(msg!(classes_weighted));
        }
        document.note(msg!(classes_are_optimistic));
        Ok(())
    }
}

impl Classes<'_> {
    /// As the table writes them, the event second.
    fn names(&self) -> Result<[Message; 2]> {
        let formula = &self.model.formula;
        if let Some(classes) = &formula.classes {
            return Ok(classes.clone().map(Message::plain));
        } else if formula.trials.is_some() {
            return Ok([msg!(classes_non_event), msg!(classes_event)]);
        }
        let table = &self.model.origin()?.candidates.table;
        let names = match formula.response.source.column(table)? {
            Column::Logical(_) => ["false", "true"],
            _ => ["0", "1"],
        };
        Ok(names.map(Message::plain))
    }
}
