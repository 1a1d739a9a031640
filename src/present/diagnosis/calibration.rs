//! Whether a binomial model's probabilities agree with the events.

use super::Section;
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::stats::diagnosis::assumptions::Verdict;
use crate::stats::diagnosis::calibration::HosmerLemeshow;
use crate::value::{Field, fields, record};

pub struct Agreement<'a> {
    pub model: &'a Model,
    pub found: &'a HosmerLemeshow,
    pub level: f64,
}

impl<'a> Section<'a> for Agreement<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let found = self.found;
        fields! {
            "hosmer_lemeshow" => record! {
                "statistic" => found.test.statistic,
                "df" => found.df,
                "p" => found.test.p,
                "groups" => found.groups,
            },
        }
    }

    fn add(&self, document: &mut Document, style: &Style) -> Result<()> {
        let found = self.found;
        let alpha = style.percent(1.0 - self.level);
        let reading = match Verdict::of(found.test, self.level) {
            Verdict::Stands => msg!(calibration_stands, alpha),
            Verdict::Rejected => msg!(calibration_rejected, alpha),
            Verdict::Undefined => {
                document.paragraph(msg!(calibration_undefined));
                return Ok(());
            }
        };
        let header = [
            Message::plain("χ²"),
            msg!(test_column_df),
            msg!(test_column_p),
        ];
        let mut grid = Grid::new(msg!(calibration_caption, groups = found.groups), header);
        grid.row([
            style.fixed(found.test.statistic),
            Cell::count(found.df),
            style.p(found.test.p),
        ]);
        document.grid(grid);
        document.paragraph(reading);
        let formula = &self.model.formula;
        if formula.is_quasi || formula.weights.is_some() {
            document.note(msg!(calibration_takes_counts));
        }
        if found.is_sparse {
            document.note(msg!(calibration_sparse));
        }
        Ok(())
    }
}
