//! Diagnostics and Box–Cox, each with a reading in plain words.

use std::sync::Arc;

use super::{charts, excerpt};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{grouped, listed_up_to, msg};
use crate::model::Model;

use crate::stats::least_squares::boxcox::{BoxCox, REACH};
use crate::stats::least_squares::diagnostics::{Diagnostics, Test};
use crate::table::{Column, Table};
use crate::value::{Field, Object, Value, fields, record};

const WORST_ROWS: usize = 5;
const HIGH_VIF: f64 = 10.0;
const HIGH_CONDITION: f64 = 30.0;
const HIGH_COOK: f64 = 0.5;
/// The most rows or terms that a verdict names.
const MOST_NAMED: usize = 20;

pub struct Diagnosis {
    pub model: Arc<Model>,
    pub found: Diagnostics,
    /// The terms whose collinearity is judged together.
    pub groups: Vec<Vec<usize>>,
    pub level: f64,
}

impl Object for Diagnosis {
    fn kind(&self) -> &'static str {
        "diagnose"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let (model, found) = (&self.model, &self.found);
        let test = |test: Test| record! { "statistic" => test.statistic, "p" => test.p };
        let rows = move || -> Result<Table> {
            let (candidates, influence) = (&model.origin()?.candidates, &found.influence);
            let numbers = (0..model.n).map(|row| {
                candidates
                    .table
                    .row_number(candidates.problem.data.table_row(row)) as f64
            });
            let measures = [
                ("leverage", &influence.leverage),
                ("studentized", &influence.studentized),
                ("cook", &influence.cook),
            ];
            let measures =
                measures.map(|(name, values)| (name.to_string(), Column::from(values.clone())));
            Ok(Table::new(
                model.n,
                std::iter::once(("row".to_string(), numbers.collect())).chain(measures),
            ))
        };
        fields! {
            "vif" => Value::record(model.formula.term_names(&model.terms).into_iter().zip(found.vif.iter().map(|vif| vif.0))),
            "condition_number" => found.condition_number,
            "durbin_watson" => found.durbin_watson.test.statistic,
            "durbin_watson_p" => found.durbin_watson.test.p,
            "breusch_pagan" => test(found.breusch_pagan),
            "shapiro_wilk" => test(found.shapiro_wilk),
            "reset" => test(found.reset),
            "rows" => rows()?,
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(format!(
            "Diagnostics: {}",
            self.model.formula.text(&self.model.terms)
        ));
        self.add_collinearity(&mut document, style);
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
    fn add_collinearity(&self, document: &mut Document, style: &Style) {
        let (names, vif) = (
            self.model.formula.term_names(&self.model.terms),
            &self.found.vif,
        );
        // The root puts a term of several columns on the scale of one.
        let per_column = |at: usize| vif[at].0.powf(1.0 / vif[at].1 as f64);
        if names.len() > 1 {
            let has_wide_terms = vif.iter().any(|own| own.1 != 1);
            let header = ["Term", "VIF", "df", "VIF per df"]
                .into_iter()
                .take(if has_wide_terms { 4 } else { 2 });
            let row = |at: usize| {
                [
                    names[at].into(),
                    style.fixed(vif[at].0),
                    Cell::count(vif[at].1),
                    style.fixed(per_column(at)),
                ]
            };
            excerpt(
                document,
                style,
                Grid::new("Collinearity", header),
                names.len(),
                "`$vif` and --json have them all",
                row,
            );
        }
        let high: Vec<&str> = (0..names.len())
            .filter(|&at| per_column(at) > HIGH_VIF)
            .map(|at| names[at])
            .collect();
        let judged = self
            .groups
            .iter()
            .zip(&self.found.group_vif)
            .filter(|(_, vif)| **vif > HIGH_VIF);
        let inflated: Vec<&str> = judged
            .flat_map(|(terms, _)| self.model.formula.term_names(terms))
            .collect();
        let condition = self.found.condition_number;
        let reading = match inflated.is_empty() {
            false => msg!(
                vif_above_other_terms,
                high_vif = HIGH_VIF,
                most_named = listed_up_to(&inflated, MOST_NAMED)
            ),
            true if !high.is_empty() => msg!(
                vif_above_only_through,
                high_vif = HIGH_VIF,
                most_named = listed_up_to(&high, MOST_NAMED)
            ),
            true if condition > HIGH_CONDITION => msg!(
                above_no_vif_above,
                high_condition = HIGH_CONDITION,
                high_vif = HIGH_VIF
            ),
            true => msg!(no_vif_above_collinearity, high_vif = HIGH_VIF),
        };
        document.paragraph(format!(
            "The condition number is {}. {reading}",
            style.text(condition)
        ));
    }

    fn add_assumptions(&self, document: &mut Document, style: &Style) {
        let (found, n) = (&self.found, self.model.n);
        let mut grid = Grid::new(
            format!("Assumptions, at {}", style.percent(1.0 - self.level)),
            ["Test", "Statistic", "p", "Reading"],
        );
        let tests = [
            (
                "Breusch–Pagan",
                found.breusch_pagan,
                "no sign of unequal variance",
                if self.model.is_robust() {
                    "variance is unequal, which the robust errors allow for"
                } else {
                    "variance is unequal: try se=HC3 or `boxcox`"
                },
            ),
            (
                "Shapiro–Wilk",
                found.shapiro_wilk,
                "residuals look normal",
                "residuals are not normal: see `plot qq`",
            ),
            (
                if self.model.is_robust() {
                    "RESET (Wald)"
                } else {
                    "RESET"
                },
                found.reset,
                "no sign of a missed curve",
                "a curve is missed: try powers or `boxcox`",
            ),
            (
                "Durbin–Watson",
                found.durbin_watson.test,
                "no sign that neighbouring rows are linked",
                if found.durbin_watson.is_low {
                    "neighbouring rows err alike, if order matters"
                } else {
                    "neighbouring rows err oppositely, if order matters"
                },
            ),
        ];
        for (name, Test { statistic, p }, passed, failed) in tests {
            let reading = if p.is_nan() {
                "not defined for this model"
            } else if p < 1.0 - self.level {
                failed
            } else {
                passed
            };
            grid.row([
                name.into(),
                style.fixed(statistic),
                style.p(p),
                reading.into(),
            ]);
        }
        document.grid(grid);
        if found.shapiro_wilk_rows < n {
            document.note(msg!(
                shapiro_wilk_defined_up,
                shapiro_wilk_rows = grouped(found.shapiro_wilk_rows)
            ));
        }
    }

    fn add_influence(&self, document: &mut Document, style: &Style) -> Result<()> {
        let (candidates, influence, n) = (
            &self.model.origin()?.candidates,
            &self.found.influence,
            self.model.n,
        );
        let namer = candidates.table.row_namer();
        let name = |row: usize| namer(candidates.problem.data.table_row(row));
        let mut grid = Grid::new(
            "The most influential rows",
            ["Row", "Leverage", "Studentised residual", "Cook's distance"],
        );
        let worst = charts::fit::largest(&influence.cook, WORST_ROWS);
        for &row in &worst {
            grid.row([
                name(row).into(),
                style.fixed(influence.leverage[row]),
                style.fixed(influence.studentized[row]),
                style.number(influence.cook[row]),
            ]);
        }
        document.grid(grid);
        let bound = crate::stats::distribution::Student(self.model.student().0 - 1.0)
            .critical(1.0 - (1.0 - self.level) / n as f64);
        // The worst first, since a long list is cut short.
        let rows_above = |values: &[f64], bound: f64| {
            let mut rows: Vec<usize> = (0..n).filter(|&row| values[row].abs() > bound).collect();
            rows.sort_by(|&a, &b| values[b].abs().total_cmp(&values[a].abs()));
            (!rows.is_empty())
                .then(|| listed_up_to(&Vec::from_iter(rows.into_iter().map(name)), MOST_NAMED))
        };
        let bound_text = style.text(bound);
        document.paragraph(match rows_above(&influence.studentized, bound) {
            Some(rows) => {
                msg!(outliers_studentised_residual_beyond, bound_text, rows)
            }
            None => {
                msg!(no_row_outlier_studentised, bound_text)
            }
        });
        document.paragraph(match rows_above(&influence.cook, HIGH_COOK) {
            Some(rows) => msg!(cook_distance_above_check, high_cook = HIGH_COOK, rows),
            None => msg!(no_cook_distance_above, high_cook = HIGH_COOK),
        });
        let alone: Vec<String> = (0..n)
            .filter(|&row| influence.leverage[row] == 1.0)
            .map(name)
            .collect();
        if !alone.is_empty() {
            document.note(msg!(
                leverage_each_alone_decides,
                most_named = listed_up_to(&alone, MOST_NAMED)
            ));
        }
        Ok(())
    }
}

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
        fields! { "lambda" => self.found.lambda, "conf_low" => self.found.interval.0, "conf_high" => self.found.interval.1 }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (
            mut document,
            BoxCox {
                lambda,
                interval: (low, high),
                ..
            },
            y,
        ) = (Document::default(), &self.found, &self.response);
        document.heading(format!("Box–Cox transformation of {y}"));
        let level = style.percent(self.level);
        let ends = [
            (format!("{level} low"), *low),
            (format!("{level} high"), *high),
        ];
        let figures = std::iter::once(("λ", *lambda))
            .chain(ends.iter().map(|(name, end)| (name.as_str(), *end)));
        document.grid(Grid::of_figures(
            "Profile likelihood",
            figures.map(|(name, value)| (name, style.fixed(value))),
        ));
        let simple = [
            (1.0, String::new()),
            (0.0, format!("log({y})")),
            (0.5, format!("sqrt({y})")),
            (-1.0, format!("1/{y}")),
            (2.0, format!("{y}^2")),
        ];
        document.paragraph(
            match simple
                .iter()
                .find(|(power, _)| (low.max(-REACH)..=high.min(REACH)).contains(power))
            {
                Some((1.0, _)) => msg!(interval_holds_can_stay, y),
                Some((power, form)) => msg!(interval_holds_not_try, power, form),
                None => msg!(
                    interval_holds_none_usual,
                    y,
                    lambda = format!("{lambda:.2}")
                ),
            },
        );
        if low.is_nan() || high.is_nan() {
            document.note(format!(
                "λ is sought from -{REACH} to {REACH}, and the interval runs past that."
            ));
        }
        if style.charts {
            document.chart(charts::fit::boxcox(self, style));
        }
        Ok(document)
    }
}
