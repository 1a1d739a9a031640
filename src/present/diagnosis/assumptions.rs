//! The tests of least squares' assumptions, each with its reading and its remedy.

use super::remedies::{Remedies, add_statements};
use super::{Section, all_named};
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, grouped, msg};
use crate::model::Model;
use crate::stats::diagnosis::assumptions::{Assumptions, UNDEFINED, Verdict};
use crate::stats::diagnosis::variance::Form;
use crate::stats::least_squares::diagnostics::Test;
use crate::value::{Field, fields, record};

pub struct Tests<'a> {
    pub model: &'a Model,
    pub remedies: Remedies<'a>,
    pub found: &'a Assumptions,
    pub level: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Assumption {
    EqualVariance,
    Normality,
    Linearity,
    Independence,
}

/// A test of an assumption, with the words for either outcome.
struct Check {
    name: String,
    of: Assumption,
    test: Test,
    if_stands: Message,
    if_rejected: Message,
}

impl<'a> Section<'a> for Tests<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let found = self.found;
        let test = |test: Test| record! { "statistic" => test.statistic, "p" => test.p };
        let serial = found.serial.as_ref();
        let durbin_watson = serial.map_or(UNDEFINED, |serial| serial.durbin_watson.test);
        let breusch_godfrey = serial.map_or(UNDEFINED, |serial| serial.breusch_godfrey);
        fields! {
            "durbin_watson" => durbin_watson.statistic,
            "durbin_watson_p" => durbin_watson.p,
            "breusch_godfrey" => test(breusch_godfrey),
            "breusch_pagan" => test(found.breusch_pagan),
            "white" => record! {
                "statistic" => found.white.test.statistic,
                "p" => found.white.test.p,
                "df" => found.white.df,
                "form" => match found.white.form {
                    Form::Full => "full",
                    Form::Fitted => "fitted",
                },
            },
            "shapiro_wilk" => test(found.shapiro_wilk),
            "jarque_bera" => test(found.jarque_bera),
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
        let checks = self.checks();
        for check in &checks {
            let reading = match Verdict::of(check.test, self.level) {
                Verdict::Stands => check.if_stands.clone(),
                Verdict::Rejected => check.if_rejected.clone(),
                Verdict::Undefined => msg!(diagnose_undefined),
            };
            grid.row([
                check.name.as_str().into(),
                style.fixed(check.test.statistic),
                style.p(check.test.p),
                reading.into(),
            ]);
        }
        document.grid(grid);
        self.add_notes(document);
        for alike in checks.chunk_by(|a, b| a.of == b.of) {
            let rejects = |check: &&Check| Verdict::of(check.test, self.level) == Verdict::Rejected;
            let names = Vec::from_iter(alike.iter().filter(rejects).map(|check| &*check.name));
            if !names.is_empty() {
                self.add_remedy(document, alike[0].of, all_named(&names));
            }
        }
        if self.found.serial.is_none() {
            document.paragraph(msg!(serial_clustered));
        }
        Ok(())
    }
}

impl Tests<'_> {
    fn add_notes(&self, document: &mut Document) {
        let tested = self.found.shapiro_wilk_rows;
        if tested < self.model.n {
            document.note(msg!(
                shapiro_wilk_defined_up,
                shapiro_wilk_rows = grouped(tested)
            ));
        }
        if self.found.white.form == Form::Fitted {
            document.note(msg!(white_on_fitted));
        }
        if self.remedies.allows_for_links() {
            document.note(msg!(checks_need_independence));
        }
    }

    /// For an assumption that these `tests` reject.
    fn add_remedy(&self, document: &mut Document, assumption: Assumption, tests: Message) {
        let remedies = self.remedies;
        let (advice, statements) = match assumption {
            Assumption::EqualVariance if self.model.is_robust() => return,
            Assumption::EqualVariance => (msg!(remedy_variance, tests), remedies.robust_errors()),
            Assumption::Normality => (
                msg!(remedy_normality, tests),
                remedies.plot_and_power("plot qq"),
            ),
            Assumption::Linearity => (
                msg!(remedy_curve, tests),
                remedies.plot_and_power("plot residuals"),
            ),
            Assumption::Independence if remedies.allows_for_links() => return,
            Assumption::Independence => match remedies.serial_fits() {
                none if none.is_empty() => (msg!(remedy_serial_gaps, tests), none),
                fits => (msg!(remedy_serial, tests), fits),
            },
        };
        document.paragraph(advice);
        add_statements(document, &statements);
    }

    /// Those of one assumption are side by side.
    fn checks(&self) -> Vec<Check> {
        let found = self.found;
        let is_robust = self.model.is_robust();
        let of_variance = |name: &str, test| Check {
            name: name.into(),
            of: Assumption::EqualVariance,
            test,
            if_stands: msg!(diagnose_variance_equal),
            if_rejected: match is_robust {
                true => msg!(diagnose_variance_allowed_for),
                false => msg!(diagnose_variance_unequal),
            },
        };
        let of_normality = |name: &str, test| Check {
            name: name.into(),
            of: Assumption::Normality,
            test,
            if_stands: msg!(diagnose_normal),
            if_rejected: msg!(diagnose_not_normal),
        };
        let of_independence = |name, test, if_stands, if_rejected| Check {
            name,
            of: Assumption::Independence,
            test,
            if_stands,
            if_rejected: match self.remedies.allows_for_links() {
                true => msg!(diagnose_links_allowed_for),
                false => if_rejected,
            },
        };
        let mut checks = vec![
            of_variance("Breusch–Pagan", found.breusch_pagan),
            of_variance("White", found.white.test),
            of_normality("Shapiro–Wilk", found.shapiro_wilk),
            of_normality("Jarque–Bera", found.jarque_bera),
            Check {
                name: if is_robust { "RESET (Wald)" } else { "RESET" }.into(),
                of: Assumption::Linearity,
                test: found.reset,
                if_stands: msg!(diagnose_no_missed_curve),
                if_rejected: msg!(diagnose_missed_curve),
            },
        ];
        if let Some(serial) = &found.serial {
            checks.push(of_independence(
                "Durbin–Watson".into(),
                serial.durbin_watson.test,
                msg!(diagnose_no_autocorrelation),
                match serial.durbin_watson.is_low {
                    true => msg!(diagnose_positive_autocorrelation),
                    false => msg!(diagnose_negative_autocorrelation),
                },
            ));
            checks.push(of_independence(
                format!("Breusch–Godfrey ({})", serial.lags),
                serial.breusch_godfrey,
                msg!(diagnose_no_lagged_link, lags = serial.lags),
                msg!(diagnose_lagged_link),
            ));
        }
        checks
    }
}
