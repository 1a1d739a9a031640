//! The result of `boxcox`, with the power that it advises.

use std::iter::once;

use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, msg};
use crate::present::charts;
use crate::stats::least_squares::boxcox::{BoxCox, REACH, UsualPower};
use crate::value::{Field, Object, fields};

/// The result of `boxcox`.
pub struct Power {
    pub response: String,
    pub found: BoxCox,
    pub level: f64,
}

impl Object for Power {
    fn kind(&self) -> &'static str {
        "boxcox"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let (low, high) = self.found.interval;
        fields! { "lambda" => self.found.lambda, "conf_low" => low, "conf_high" => high }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (low, high) = self.found.interval;
        let level = style.percent(self.level);
        let mut document = Document::default();
        document.heading(msg!(boxcox_heading));
        let header = once(Message::plain("λ")).chain([
            msg!(label_interval_low, level),
            msg!(label_interval_high, level),
        ]);
        let mut grid = Grid::new(msg!(boxcox_caption, response = self.response), header);
        grid.row([self.found.lambda, low, high].map(|value| style.fixed(value)));
        document.grid(grid);
        document.paragraph(self.advice());
        if low.is_nan() || high.is_nan() {
            document.note(msg!(boxcox_interval_runs_past, reach = REACH));
        }
        if style.charts {
            document.chart(charts::fit::boxcox(self, style));
        }
        Ok(document)
    }
}

impl Power {
    fn advice(&self) -> Message {
        let y = &self.response;
        let Some(power) = self.found.usual_power() else {
            let lambda = format!("{:.2}", self.found.lambda);
            return msg!(interval_holds_none_usual, y, lambda);
        };
        let form = match power {
            UsualPower::Identity => return msg!(interval_holds_can_stay, y),
            UsualPower::Log => format!("log({y})"),
            UsualPower::Root => format!("sqrt({y})"),
            UsualPower::Reciprocal => format!("1/{y}"),
            UsualPower::Square => format!("{y}^2"),
        };
        msg!(interval_holds_not_try, power = power.lambda(), form)
    }
}

impl<'a> From<&'a Power> for charts::fit::Profile<'a> {
    fn from(power: &'a Power) -> Self {
        Self {
            response: &power.response,
            found: &power.found,
            level: power.level,
        }
    }
}
