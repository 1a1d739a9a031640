//! The analysis of variance, and single F tests.

use std::sync::Arc;

use super::{excerpt, f_sentence};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::stats::least_squares::inference::FTest;
use crate::value::{Field, Object, Value, fields, record};

fn test_cells(test: &FTest, level: f64, style: &Style) -> [Cell; 3] {
    [
        style.fixed(test.f),
        style.fixed(test.distribution().critical(1.0 - level)),
        style.p(test.p()),
    ]
}

pub struct Anova {
    pub model: Arc<Model>,
    /// For each of the model's terms, its sum of squares and test.
    pub terms: Vec<(f64, FTest)>,
    pub level: f64,
}

impl Object for Anova {
    fn kind(&self) -> &'static str {
        "anova"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let (model, overall) = (&self.model, self.model.overall());
        let row = |(name, (ss, test)): (&str, &(f64, FTest))| record! { "term" => name, "ss" => *ss, "df" => test.df1, "f" => test.f, "p" => test.p() };
        let summary = move || model.estimates().map(|estimates| estimates.summary);
        fields! {
            "ss_regression" => summary()?.sst - summary()?.sse,
            "sse" => summary()?.sse,
            "sst" => summary()?.sst,
            "f" => overall.map(|test| test.f),
            "df1" => model.estimates()?.line.columns.len(),
            "df2" => summary()?.df,
            "p" => overall.map(|test| test.p()),
            "terms" => Value::list(model.formula.term_names(&model.terms).into_iter().zip(&self.terms).map(row)),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (model, mut document) = (&self.model, Document::default());
        let (summary, slopes) = (
            model.estimates()?.summary,
            model.estimates()?.line.columns.len(),
        );
        document.heading(format!(
            "Analysis of variance: {}",
            model.formula.text(&model.terms)
        ));
        let f = if model.is_robust() { "Wald F" } else { "F" };
        let header = |first| {
            [
                first,
                "Sum of squares",
                "df",
                "Mean square",
                f,
                "Critical F",
                "p",
            ]
        };
        let row = |name: &str, ss: f64, df: usize| {
            vec![
                name.into(),
                style.number(ss),
                Cell::count(df),
                style.number(ss / df as f64),
            ]
        };
        let mut grid = Grid {
            footer_from: Some(2),
            ..Grid::new(
                format!(
                    "Sums of squares; critical F at {}",
                    style.percent(1.0 - self.level)
                ),
                header("Source"),
            )
        };
        let overall = model
            .overall()
            .into_iter()
            .flat_map(|test| test_cells(&test, self.level, style));
        grid.row(
            row("Regression", summary.sst - summary.sse, slopes)
                .into_iter()
                .chain(overall),
        );
        grid.row(row("Residual", summary.sse, summary.df as usize));
        grid.row(
            row(
                if model.formula.intercept {
                    "Total"
                } else {
                    "Total (uncentred)"
                },
                summary.sst,
                slopes + summary.df as usize,
            )
            .into_iter()
            .take(3),
        );
        document.grid(grid);
        if self.terms.len() > 1 {
            let (grid, names) = (
                Grid::new(
                    "Each term, after the others that don't contain it (type II)",
                    header("Term"),
                ),
                model.formula.term_names(&model.terms),
            );
            excerpt(
                &mut document,
                style,
                grid,
                names.len(),
                "--json has them all",
                |at| {
                    let (ss, test) = &self.terms[at];
                    row(names[at], *ss, test.df1)
                        .into_iter()
                        .chain(test_cells(test, self.level, style))
                },
            );
        }
        if model.is_robust() {
            document.note(msg!(
                tests_wald_robust_errors,
                errors = format!("{:?}", model.estimates()?.errors)
            ));
        }
        if model.is_robust()
            && self
                .terms
                .iter()
                .any(|(_, test)| test.df1 > 0 && test.f.is_nan())
        {
            document.note(msg!(term_whose_robust_covariance));
        }
        if self.terms.iter().any(|(_, test)| test.df1 == 0) {
            document.note(msg!(term_df_aliased_others));
        }
        Ok(document)
    }
}

pub struct Tested {
    pub kind: &'static str,
    pub title: String,
    pub test: FTest,
    pub level: f64,
    /// What it means if the test rejects, and if it doesn't.
    pub readings: [Message; 2],
}

impl Object for Tested {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let test = &self.test;
        fields! { "f" => test.f, "df1" => test.df1, "df2" => test.df2, "p" => test.p(), "f_critical" => test.distribution().critical(1.0 - self.level) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(&self.title);
        let reading = &self.readings[usize::from(self.test.p() >= 1.0 - self.level)];
        document.paragraph(format!(
            "{}. {reading}",
            f_sentence(&self.test, self.level, style)
        ));
        Ok(document)
    }
}
