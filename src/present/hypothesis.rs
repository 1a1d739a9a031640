//! The analysis of variance, and single joint tests.

use std::sync::Arc;

use super::errors::{self, Place};
use super::infer::marked;
use super::{excerpt, test_sentence};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::model::hypothesis::TermTest;
use crate::stats::significance::JointTest;
use crate::value::{Field, Object, Value, fields, record};

/// The result of `anova` on one model.
pub struct Anova {
    pub model: Arc<Model>,
    /// One for each of the model's terms.
    pub terms: Vec<TermTest>,
    pub level: f64,
}

impl Object for Anova {
    fn kind(&self) -> &'static str {
        "anova"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let model = &self.model;
        let overall = model.overall();
        let row = |(name, TermTest { ss, test }): (&str, &TermTest)| {
            record! {
                "term" => name,
                "ss" => *ss,
                "df" => test.df1,
                "f" => test.f,
                "p" => test.p(),
            }
        };
        let names = move || model.formula.term_names(&model.terms).into_iter();
        let summary = move || model.estimates().map(|estimates| estimates.summary);
        fields! {
            "ss_regression" => summary()?.base_deviance - summary()?.deviance,
            "sse" => summary()?.deviance,
            "sst" => summary()?.null_deviance,
            "f" => overall.map(|test| test.f),
            "df1" => model.estimates()?.line.columns.len(),
            "df2" => model.estimates()?.test_df(),
            "p" => overall.map(|test| test.p()),
            "terms" => Value::list(names().zip(&self.terms).map(row)),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let model = &self.model;
        let mut document = Document::default();
        document.heading(marked(msg!(anova_heading), model.tests_ignore_search()));
        document.paragraph(model.formula.text(&model.terms));
        document.grid(self.sources(style)?);
        if self.terms.len() > 1 {
            self.add_terms(&mut document, style);
        }

        if model.is_robust() {
            document.note(errors::label(
                model.estimates()?.errors,
                &model.formula,
                Place::Anova,
            ));
        }
        add_untested(&mut document, model, &self.terms);
        Ok(document)
    }
}

/// Says why a term has no test.
pub(super) fn add_untested(document: &mut Document, model: &Model, terms: &[TermTest]) {
    let tests = || terms.iter().map(|term| term.test);
    if model.is_robust() && tests().any(|test| test.df1 > 0 && test.f.is_nan()) {
        document.note(match model.formula.keys.clusters.is_empty() {
            true => msg!(term_whose_robust_covariance),
            false => msg!(term_without_clustered_test),
        });
    }
    if tests().any(|test| test.df1 == 0) {
        document.note(msg!(term_df_aliased_others));
    }
}

impl Anova {
    fn header(&self, first: Message, style: &Style) -> [Message; 7] {
        [
            first,
            msg!(anova_sum_of_squares),
            msg!(test_column_df),
            msg!(anova_mean_square),
            if self.model.is_robust() {
                msg!(anova_wald_f)
            } else {
                msg!(anova_f)
            },
            msg!(anova_critical_f, alpha = style.percent(1.0 - self.level)),
            msg!(test_column_p),
        ]
    }

    fn row(
        &self,
        name: Cell,
        ss: f64,
        df: usize,
        test: Option<JointTest>,
        style: &Style,
    ) -> Vec<Cell> {
        let mean_square = style.number(ss / df as f64);
        let mut cells = vec![name, style.number(ss), Cell::count(df), mean_square];
        if let Some(test) = test {
            let critical = test.distribution().critical(1.0 - self.level);
            cells.extend([
                style.fixed(test.f),
                style.fixed(critical),
                style.p(test.p()),
            ]);
        }
        cells
    }

    /// The total sum of squares, split into the regression's and the residuals'.
    fn sources(&self, style: &Style) -> Result<Grid> {
        let model = &self.model;
        let estimates = model.estimates()?;
        let summary = estimates.summary;
        let slopes = estimates.line.columns.len();
        let df = summary.df as usize;
        let caption = msg!(anova_caption, response = model.formula.response.name);
        let mut grid = Grid::new(caption, self.header(msg!(anova_source), style));
        if model.absorbs() {
            let explained = summary.null_deviance - summary.base_deviance;
            let count = model.n - 1 - slopes - df;
            grid.row(self.row(msg!(anova_absorbed).into(), explained, count, None, style));
        }
        let explained = summary.base_deviance - summary.deviance;
        let regression = msg!(anova_regression).into();
        grid.row(self.row(regression, explained, slopes, model.overall(), style));
        grid.row(self.row(
            msg!(anova_residual).into(),
            summary.deviance,
            df,
            None,
            style,
        ));
        let total = if model.formula.intercept {
            msg!(anova_total)
        } else {
            msg!(anova_total_uncentred)
        };
        grid.footer_from = Some(grid.rows.len());
        grid.row([
            total.into(),
            style.number(summary.null_deviance),
            Cell::count(model.n - usize::from(model.formula.intercept)),
        ]);
        Ok(grid)
    }

    fn add_terms(&self, document: &mut Document, style: &Style) {
        let header = self.header(msg!(test_column_term), style);
        let grid = Grid::new(msg!(anova_terms_caption), header);
        let names = self.model.formula.term_names(&self.model.terms);
        let row = |at: usize| {
            let TermTest { ss, test } = self.terms[at];
            self.row(names[at].into(), ss, test.df1, Some(test), style)
        };
        let rest = msg!(rest_in_json);
        excerpt(document, style, grid, names.len(), rest, row);
        document.paragraph(msg!(anova_terms_reading));
    }
}

/// The result of `test`, or of `anova` on two models.
pub struct Tested {
    pub question: Question,
    pub test: JointTest,
    pub basis: Basis,
    pub is_least_squares: bool,
    /// Whether the same rows chose a model's terms.
    pub ignores_search: bool,
    pub level: f64,
}

/// What a model's tests rest on.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Classical,
    Robust,
    Firth,
}

impl Basis {
    pub fn of(model: &Model) -> Basis {
        match model.profiles() {
            Some(_) => Basis::Firth,
            None if model.is_robust() => Basis::Robust,
            None => Basis::Classical,
        }
    }
}

/// What a single test asks.
pub enum Question {
    /// Whether the larger of two models, given by their names, fits better.
    Nested { small: String, large: String },
    /// Whether these equations between the coefficients hold.
    Restrictions(Vec<String>),
}

impl Object for Tested {
    fn kind(&self) -> &'static str {
        match self.question {
            Question::Nested { .. } => "anova",
            Question::Restrictions(_) => "test",
        }
    }

    fn fields(&self) -> Vec<Field<'_>> {
        joint_fields(&self.test, self.level)
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        let heading = match (&self.question, self.basis) {
            (Question::Nested { .. }, Basis::Robust) => msg!(nested_robust_heading),
            (Question::Nested { .. }, Basis::Firth) => msg!(nested_firth_heading),
            (Question::Nested { .. }, _) if self.test.is_chi_square() => msg!(nested_ratio_heading),
            (Question::Nested { .. }, _) => msg!(nested_heading),
            (Question::Restrictions(_), Basis::Robust) => msg!(restrictions_robust_heading),
            (Question::Restrictions(_), _) if self.is_least_squares => msg!(restrictions_heading),
            (Question::Restrictions(_), _) => msg!(restrictions_wald_heading),
        };
        document.heading(marked(heading, self.ignores_search));
        document.paragraph(match &self.question {
            Question::Nested { small, large } => msg!(nested_models, small, large),
            Question::Restrictions(equations) => {
                msg!(restrictions_hypothesis, equations = equations.join(", "))
            }
        });
        let stands = self.test.p() >= 1.0 - self.level;
        let verdict = match (&self.question, stands) {
            (Question::Nested { large, .. }, false) => msg!(fits_significantly_better, large),
            (Question::Nested { small, large }, true) => {
                msg!(fits_no_significantly_better, large, small)
            }
            (Question::Restrictions(_), false) => msg!(data_reject),
            (Question::Restrictions(_), true) => msg!(data_do_not_reject),
        };
        let figures = test_sentence(&self.test, self.level, style);
        document.paragraph(msg!(test_figures_and_verdict, figures, verdict));
        if let (Question::Restrictions(_), Basis::Firth) = (&self.question, self.basis) {
            document.note(msg!(restrictions_firth_note));
        }
        Ok(document)
    }
}

/// The fields of a single test.
pub(super) fn joint_fields(test: &JointTest, level: f64) -> Vec<Field<'_>> {
    if test.is_chi_square() {
        return fields! {
            "chisq" => test.chi_square(),
            "df" => test.df1,
            "p" => test.p(),
            "chisq_critical" => test.critical(1.0 - level),
        };
    }
    fields! {
        "f" => test.f,
        "df1" => test.df1,
        "df2" => test.df2,
        "p" => test.p(),
        "f_critical" => test.distribution().critical(1.0 - level),
    }
}
