//! The analysis of deviance: `anova` in the families other than least squares.

use std::sync::Arc;

use super::errors::{self, Place};
use super::hypothesis::{Basis, add_untested};
use super::infer::marked;
use super::{excerpt, test_sentence};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::msg;
use crate::model::Model;
use crate::model::hypothesis::TermTest;
use crate::value::{Field, Object, Value, fields, record};

/// The result of `anova` on one such model.
pub struct Deviances {
    pub model: Arc<Model>,
    /// One for each of the model's terms.
    pub terms: Vec<TermTest>,
    pub level: f64,
}

impl Object for Deviances {
    fn kind(&self) -> &'static str {
        "anova"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let model = &self.model;
        let overall = model.overall();
        let row = |(name, TermTest { ss, test }): (&str, &TermTest)| match test.is_chi_square() {
            true => record! {
                "term" => name,
                "chisq" => test.chi_square(),
                "df" => test.df1,
                "p" => test.p(),
            },
            false => record! {
                "term" => name,
                "deviance" => *ss,
                "df" => test.df1,
                "f" => test.f,
                "p" => test.p(),
            },
        };
        let names = move || model.formula.term_names(&model.terms).into_iter();
        let summary = move || model.estimates().map(|estimates| estimates.summary);
        let mut all = match self.is_chi_square() {
            true => fields! {
                "chisq" => overall.map(|test| test.chi_square()),
                "df" => model.estimates()?.line.columns.len(),
            },
            false => fields! {
                "f" => overall.map(|test| test.f),
                "df1" => model.estimates()?.line.columns.len(),
                "df2" => model.estimates()?.test_df(),
            },
        };
        all.extend(fields! {
            "p" => overall.map(|test| test.p()),
            "deviance" => summary()?.deviance,
            "null_deviance" => summary()?.null_deviance,
            "terms" => Value::list(names().zip(&self.terms).map(row)),
        });
        all
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let model = &self.model;
        let estimates = model.estimates()?;
        let mut document = Document::default();
        document.heading(marked(
            msg!(deviance_analysis_heading),
            model.tests_ignore_search(),
        ));
        document.paragraph(model.formula.text(&model.terms));
        // Firth's tests are not differences of these deviances.
        if model.profiles().is_none() {
            document.grid(self.sources(style)?);
        }
        if let Some(test) = model.overall().filter(|test| !test.f.is_nan()) {
            let figures = test_sentence(&test, self.level, style);
            document.paragraph(msg!(deviance_analysis_overall, figures));
        }
        if !self.terms.is_empty() {
            self.add_terms(&mut document, style);
        }
        if model.is_robust() {
            document.note(errors::label(
                estimates.errors,
                &model.formula,
                Place::Deviances,
            ));
        } else if !self.is_chi_square() {
            let dispersion = style.text(estimates.summary.scale.dispersion);
            document.note(msg!(deviance_analysis_dispersion, dispersion));
        } else if let Some(theta) = estimates.family.theta() {
            document.note(msg!(deviance_analysis_theta, theta = style.text(theta)));
        }
        add_untested(&mut document, model, &self.terms);
        Ok(document)
    }
}

impl Deviances {
    fn is_chi_square(&self) -> bool {
        let estimates = self.model.estimates.as_ref();
        estimates.is_some_and(|estimates| estimates.test_df().is_infinite())
    }

    /// The null deviance, split into what the terms explain and what is left.
    fn sources(&self, style: &Style) -> Result<Grid> {
        let estimates = self.model.estimates()?;
        let summary = estimates.summary;
        let slopes = estimates.line.columns.len();
        let df = summary.df as usize;
        let response = &self.model.formula.response.name;
        let header = [
            msg!(deviance_analysis_source),
            msg!(deviance_analysis_deviance),
            msg!(test_column_df),
        ];
        let mut grid = Grid::new(msg!(deviance_analysis_caption, response), header);
        let null_df = self.model.n - usize::from(self.model.formula.intercept);
        if self.model.absorbs() {
            grid.row([
                msg!(anova_absorbed).into(),
                style.number(summary.null_deviance - summary.base_deviance),
                Cell::count(null_df - slopes - df),
            ]);
        }
        for (source, deviance, df) in [
            (
                msg!(anova_regression),
                summary.base_deviance - summary.deviance,
                slopes,
            ),
            (msg!(anova_residual), summary.deviance, df),
            (msg!(deviance_analysis_null), summary.null_deviance, null_df),
        ] {
            grid.row([source.into(), style.number(deviance), Cell::count(df)]);
        }
        grid.footer_from = Some(grid.rows.len() - 1);
        Ok(grid)
    }

    fn add_terms(&self, document: &mut Document, style: &Style) {
        let basis = Basis::of(&self.model);
        let caption = match basis {
            Basis::Robust => msg!(deviance_terms_wald),
            Basis::Firth => msg!(deviance_terms_firth),
            Basis::Classical if self.is_chi_square() => msg!(deviance_terms_ratio),
            Basis::Classical => msg!(deviance_terms_f),
        };
        let shows_deviance = basis == Basis::Classical && !self.is_chi_square();
        let statistic = match self.is_chi_square() {
            true => msg!(deviance_analysis_chi_square),
            false => msg!(anova_f),
        };
        let header = std::iter::once(msg!(test_column_term))
            .chain(shows_deviance.then(|| msg!(deviance_analysis_deviance)))
            .chain([msg!(test_column_df), statistic, msg!(test_column_p)]);
        let names = self.model.formula.term_names(&self.model.terms);
        let row = |at: usize| {
            let TermTest { ss, test } = self.terms[at];
            std::iter::once(names[at].into())
                .chain(shows_deviance.then(|| style.number(ss)))
                .chain([
                    Cell::count(test.df1),
                    style.fixed(test.statistic()),
                    style.p(test.p()),
                ])
        };
        let grid = Grid::new(caption, header);
        excerpt(document, style, grid, names.len(), msg!(rest_in_json), row);
        document.paragraph(msg!(anova_terms_reading));
    }
}
