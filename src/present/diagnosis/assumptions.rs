//! The tests of least squares' assumptions, each with its reading.

use super::Section;
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, grouped, msg};
use crate::model::Model;
use crate::stats::diagnosis::assumptions::{Assumptions, Verdict};
use crate::stats::least_squares::diagnostics::Test;
use crate::value::{Field, fields, record};

pub struct Tests<'a> {
    pub model: &'a Model,
    pub found: &'a Assumptions,
    pub level: f64,
}

/// A test of an assumption, with the words for either outcome.
struct Check {
    name: &'static str,
    test: Test,
    if_stands: Message,
    if_rejected: Message,
}

impl<'a> Section<'a> for Tests<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let found = self.found;
        let test = |test: Test| record! { "statistic" => test.statistic, "p" => test.p };
        fields! {
            "durbin_watson" => found.durbin_watson.test.statistic,
            "durbin_watson_p" => found.durbin_watson.test.p,
            "breusch_pagan" => test(found.breusch_pagan),
            "shapiro_wilk" => test(found.shapiro_wilk),
            "reset" => test(found.reset),
        }
    }

    fn add(&self, document: &mut Document, style: &Style) -> Result<()> {
        let alpha = style.percent(1.0 - self.level);
        let header = [
            msg!(diagnose_test),
            msg!(diagnose_statistic),
            msg!(test_column_p),
            msg!(diagnose_reading),
        ];
        let mut grid = Grid {
            is_main: true,
            is_caption_needed: true,
            has_code: true,
            ..Grid::new(msg!(diagnose_assumptions_caption, alpha), header)
        };
        for check in self.checks() {
            let reading = match Verdict::of(check.test, self.level) {
                Verdict::Stands => check.if_stands,
                Verdict::Rejected => check.if_rejected,
                Verdict::Undefined => msg!(diagnose_undefined),
            };
            grid.row([
                check.name.into(),
                style.fixed(check.test.statistic),
                style.p(check.test.p),
                reading.into(),
            ]);
        }
        document.grid(grid);
        let tested = self.found.shapiro_wilk_rows;
        if tested < self.model.n {
            document.note(msg!(
                shapiro_wilk_defined_up,
                shapiro_wilk_rows = grouped(tested)
            ));
        }
        Ok(())
    }
}

impl Tests<'_> {
    fn checks(&self) -> [Check; 4] {
        let found = self.found;
        let is_robust = self.model.is_robust();
        [
            Check {
                name: "Breusch–Pagan",
                test: found.breusch_pagan,
                if_stands: msg!(diagnose_variance_equal),
                if_rejected: if is_robust {
                    msg!(diagnose_variance_allowed_for)
                } else {
                    msg!(diagnose_variance_unequal)
                },
            },
            Check {
                name: "Shapiro–Wilk",
                test: found.shapiro_wilk,
                if_stands: msg!(diagnose_normal),
                if_rejected: msg!(diagnose_not_normal),
            },
            Check {
                name: if is_robust { "RESET (Wald)" } else { "RESET" },
                test: found.reset,
                if_stands: msg!(diagnose_no_missed_curve),
                if_rejected: msg!(diagnose_missed_curve),
            },
            Check {
                name: "Durbin–Watson",
                test: found.durbin_watson.test,
                if_stands: msg!(diagnose_no_autocorrelation),
                if_rejected: if found.durbin_watson.is_low {
                    msg!(diagnose_positive_autocorrelation)
                } else {
                    msg!(diagnose_negative_autocorrelation)
                },
            },
        ]
    }
}
