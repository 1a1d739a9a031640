//! The results of `test chow` and `test goldfeld_quandt`.

use std::sync::Arc;

use super::remedies::{Remedies, Standing, add_statements};
use crate::diagnostic::Result;
use crate::document::{Document, Style};
use crate::message::{Message, grouped, msg};
use crate::model::Model;
use crate::present::hypothesis::{Basis, joint_fields};
use crate::present::test_sentence;
use crate::stats::significance::JointTest;
use crate::value::{Field, Object};

/// A test of one part of the rows against another.
pub struct Contrasted {
    pub model: Arc<Model>,
    pub parts: Parts,
    pub test: JointTest,
    pub level: f64,
    pub standing: Standing,
}

/// How the rows were parted.
pub enum Parts {
    /// By a condition that so many rows meet.
    Chow { condition: String, inside: usize },
    /// Into so many rows at each end of a key's order.
    GoldfeldQuandt {
        key: String,
        rows: usize,
        cuts_ties: bool,
    },
}

impl Object for Contrasted {
    fn kind(&self) -> &'static str {
        "test"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        joint_fields(&self.test, self.level)
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let model = &*self.model;
        let remedies = Remedies {
            model,
            candidates: &model.origin()?.candidates,
            standing: self.standing,
        };
        let mut document = Document::default();
        document.heading(crate::present::infer::marked(
            self.heading(),
            self.model.tests_ignore_search(),
        ));
        document.paragraph(model.formula.text(&model.terms));
        document.paragraph(match &self.parts {
            Parts::Chow { condition, inside } => msg!(
                chow_hypothesis,
                condition,
                inside = grouped(*inside),
                outside = grouped(model.n - inside)
            ),
            Parts::GoldfeldQuandt { key, rows, .. } => {
                msg!(goldfeld_hypothesis, key, rows = grouped(*rows))
            }
        });
        let (verdict, statements) = self.reading(remedies);
        let figures = test_sentence(&self.test, self.level, style);
        document.paragraph(msg!(test_figures_and_verdict, figures, verdict));
        add_statements(&mut document, &statements);
        let parameters = model.estimates()?.summary.parameters as usize;
        match &self.parts {
            Parts::Chow { .. } if self.test.df1 < parameters => {
                document.note(msg!(chow_fewer_tested, tested = self.test.df1, parameters));
            }
            Parts::Chow { .. } => {}
            Parts::GoldfeldQuandt { key, cuts_ties, .. } => {
                if *cuts_ties {
                    document.note(msg!(goldfeld_ties, key));
                }
                if remedies.allows_for_links() {
                    document.note(msg!(goldfeld_needs_independence));
                }
            }
        }
        Ok(document)
    }
}

impl Contrasted {
    fn heading(&self) -> Message {
        match (&self.parts, Basis::of(&self.model)) {
            (Parts::GoldfeldQuandt { .. }, _) => msg!(goldfeld_heading),
            (_, Basis::Robust) => msg!(chow_robust_heading),
            (_, Basis::Firth) => msg!(chow_firth_heading),
            _ if self.test.is_chi_square() => msg!(chow_ratio_heading),
            _ => msg!(chow_heading),
        }
    }

    /// The verdict, and the statements that would deal with it.
    fn reading(&self, remedies: Remedies) -> (Message, Vec<String>) {
        let p = self.test.p();
        let is_rejected = p < 1.0 - self.level;
        match &self.parts {
            Parts::Chow { condition, .. } if is_rejected => {
                (msg!(chow_rejected), remedies.apart(condition))
            }
            Parts::GoldfeldQuandt { key, .. } if is_rejected && self.model.is_robust() => {
                (msg!(goldfeld_allowed_for, key), vec![])
            }
            Parts::GoldfeldQuandt { key, .. } if is_rejected => {
                (msg!(goldfeld_rejected, key), remedies.robust_errors())
            }
            Parts::GoldfeldQuandt { key, .. } if p > self.level => {
                let reversed = format!("test goldfeld_quandt(-({key}))");
                (msg!(goldfeld_falls, key), remedies.on_model(&[&reversed]))
            }
            _ => (msg!(data_do_not_reject), vec![]),
        }
    }
}
