//! Diagnostics and Box–Cox, each with a reading in plain words.

use std::iter::once;
use std::sync::Arc;

use super::{charts, excerpt};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, grouped, listed_up_to, msg};
use crate::model::Model;
use crate::stats::diagnosis::Diagnostics;
use crate::stats::diagnosis::assumptions::Verdict;
use crate::stats::diagnosis::collinearity::{self, HIGH_CONDITION, HIGH_VIF};
use crate::stats::diagnosis::rows::{HIGH_COOK, Suspects};
use crate::stats::least_squares::boxcox::{BoxCox, REACH, UsualPower};
use crate::stats::least_squares::diagnostics::Test;
use crate::table::{Column, Table};
use crate::value::{Field, Object, Value, fields, record};

const WORST_ROWS: usize = 5;
/// The most rows or terms that a verdict names.
const MOST_NAMED: usize = 20;

/// The result of `diagnose`.
pub struct Diagnosis {
    pub model: Arc<Model>,
    pub found: Diagnostics,
    pub level: f64,
}

/// A test of an assumption, with the words for either outcome.
struct Check {
    name: &'static str,
    test: Test,
    if_stands: Message,
    if_rejected: Message,
}

impl Object for Diagnosis {
    fn kind(&self) -> &'static str {
        "diagnose"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let collinearity = &self.found.collinearity;
        let assumptions = &self.found.assumptions;
        let test = |test: Test| record! { "statistic" => test.statistic, "p" => test.p };
        let vifs = move || {
            let names = self.model.formula.term_names(&self.model.terms);
            names
                .into_iter()
                .zip(collinearity.of_terms.iter().map(|term| term.vif))
        };
        fields! {
            "vif" => Value::record(vifs()),
            "condition_number" => collinearity.condition_number,
            "durbin_watson" => assumptions.durbin_watson.test.statistic,
            "durbin_watson_p" => assumptions.durbin_watson.test.p,
            "breusch_pagan" => test(assumptions.breusch_pagan),
            "shapiro_wilk" => test(assumptions.shapiro_wilk),
            "reset" => test(assumptions.reset),
            "rows" => self.rows()?,
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(msg!(diagnose_heading));
        document.paragraph(self.model.formula.text(&self.model.terms));
        self.add_inflations(&mut document, style);
        document.paragraph(self.collinearity_reading(style));
        self.add_assumptions(&mut document, style);
        self.add_influence(&mut document, style)?;
        if style.charts {
            document.chart(charts::fit::qq(&self.model)?);
            document.chart(charts::fit::influence(&self.model)?);
        }
        Ok(document)
    }
}

impl Diagnosis {
    /// The influence of every row.
    fn rows(&self) -> Result<Table> {
        let candidates = &self.model.origin()?.candidates;
        let influence = &self.found.influence;
        let numbers = (0..self.model.n)
            .map(|row| candidates.problem.data.table_row(row))
            .map(|row| candidates.table.row_number(row) as f64);
        let columns = [
            ("row", numbers.collect()),
            ("leverage", Column::from(influence.leverage.clone())),
            ("studentized", Column::from(influence.studentized.clone())),
            ("cook", Column::from(influence.cook.clone())),
        ];
        let columns = columns.map(|(name, column)| (name.to_string(), column));
        Ok(Table::new(self.model.n, columns))
    }

    fn add_inflations(&self, document: &mut Document, style: &Style) {
        let names = self.model.formula.term_names(&self.model.terms);
        if names.len() < 2 {
            return;
        }
        let inflations = &self.found.collinearity.of_terms;
        let mut header = vec![msg!(test_column_term), msg!(diagnose_vif)];
        if inflations.iter().any(|inflation| inflation.df != 1) {
            header.extend([msg!(test_column_df), msg!(diagnose_vif_per_df)]);
        }
        let row = |at: usize| {
            let inflation = &inflations[at];
            [
                names[at].into(),
                style.fixed(inflation.vif),
                Cell::count(inflation.df),
                style.fixed(inflation.per_column()),
            ]
        };
        let grid = Grid::new(msg!(diagnose_vif_caption), header);
        let rest = msg!(diagnose_rest_in_vif);
        excerpt(document, style, grid, names.len(), rest, row);
    }

    fn collinearity_reading(&self, style: &Style) -> Message {
        use collinearity::Verdict::{FarFromZero, Harmless, Structural, Unstable};
        let found = &self.found.collinearity;
        let named =
            |terms: &[usize]| listed_up_to(&self.model.formula.term_names(terms), MOST_NAMED);
        let high_vif = HIGH_VIF;
        let verdict = match found.verdict() {
            Unstable(terms) => msg!(vif_above_other_terms, high_vif, most_named = named(&terms)),
            Structural(terms) => msg!(vif_above_only_through, high_vif, most_named = named(&terms)),
            FarFromZero => msg!(
                above_no_vif_above,
                high_condition = HIGH_CONDITION,
                high_vif
            ),
            Harmless => msg!(no_vif_above_collinearity, high_vif),
        };
        let condition = style.text(found.condition_number);
        msg!(diagnose_condition_and_verdict, condition, verdict)
    }

    fn checks(&self) -> [Check; 4] {
        let found = &self.found.assumptions;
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

    fn add_assumptions(&self, document: &mut Document, style: &Style) {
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
        let tested = self.found.assumptions.shapiro_wilk_rows;
        if tested < self.model.n {
            document.note(msg!(
                shapiro_wilk_defined_up,
                shapiro_wilk_rows = grouped(tested)
            ));
        }
    }

    fn add_influence(&self, document: &mut Document, style: &Style) -> Result<()> {
        let candidates = &self.model.origin()?.candidates;
        let influence = &self.found.influence;
        let namer = candidates.table.row_namer();
        let name = |row: usize| namer(candidates.problem.data.table_row(row));
        let header = [
            msg!(diagnose_row),
            msg!(diagnose_leverage),
            msg!(diagnose_studentised),
            msg!(diagnose_cook),
        ];
        let mut grid = Grid::new(msg!(diagnose_influence_caption), header);
        for row in charts::fit::largest(&influence.cook, WORST_ROWS) {
            grid.row([
                name(row).into(),
                style.fixed(influence.leverage[row]),
                style.fixed(influence.studentized[row]),
                style.number(influence.cook[row]),
            ]);
        }
        document.grid(grid);

        let suspects = Suspects::of(influence, self.model.estimates()?.summary.df, self.level);
        let named = |rows: &[usize]| {
            let names = Vec::from_iter(rows.iter().copied().map(name));
            (!names.is_empty()).then(|| listed_up_to(&names, MOST_NAMED))
        };
        let bound_text = style.text(suspects.outlier_bound);
        document.paragraph(match named(&suspects.outliers) {
            Some(rows) => msg!(outliers_studentised_residual_beyond, bound_text, rows),
            None => msg!(no_row_outlier_studentised, bound_text),
        });
        document.paragraph(match named(&suspects.influential) {
            Some(rows) => msg!(cook_distance_above_check, high_cook = HIGH_COOK, rows),
            None => msg!(no_cook_distance_above, high_cook = HIGH_COOK),
        });
        if let Some(rows) = named(&suspects.decisive) {
            document.note(msg!(leverage_each_alone_decides, most_named = rows));
        }
        Ok(())
    }
}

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
