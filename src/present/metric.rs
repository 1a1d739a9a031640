//! The words for each metric.

use crate::message::{Message, msg};
use crate::stats::cv::{Curve, Cv};
use crate::stats::metric::Metric;

impl Metric {
    /// At the head of a column.
    pub fn label(self) -> Message {
        match self {
            Metric::Deviance => msg!(metric_deviance),
            Metric::Mse => msg!(validate_mse),
            Metric::Auc => Message::plain("AUC"),
            Metric::Brier => msg!(metric_brier),
            Metric::Mae => Message::plain("MAE"),
        }
    }

    /// As measured on test rows.
    pub fn test_label(self) -> Message {
        match self {
            Metric::Deviance => msg!(metric_test_deviance),
            Metric::Mse => msg!(label_test_error),
            Metric::Auc => msg!(metric_test_auc),
            Metric::Brier => msg!(metric_test_brier),
            Metric::Mae => msg!(metric_test_mae),
        }
    }
}

impl Curve {
    /// What its values are, in a sentence or a legend.
    pub fn label(&self) -> Message {
        match self.metric {
            Metric::Deviance => msg!(metric_cv_deviance),
            Metric::Mse | Metric::Mae => msg!(chart_cv_error),
            Metric::Auc => msg!(metric_cv_auc),
            Metric::Brier => msg!(metric_cv_brier),
        }
    }

    /// At the head of a column.
    pub fn header(&self) -> Message {
        match self.metric {
            Metric::Mse => Message::plain("CV"),
            _ => self.label(),
        }
    }

    /// Along an axis.
    pub fn axis(&self) -> Message {
        match self.metric {
            Metric::Mse => msg!(chart_mse),
            metric => metric.label(),
        }
    }
}

impl Cv {
    /// Which λ it chose among some, and by what rule.
    pub fn rule(&self, lambda: &str, among: Message) -> Message {
        let errors = self.se;
        match (self.metric, errors > 0.0) {
            (Metric::Auc, true) => msg!(lambda_within_errors_of_auc, lambda, errors, among),
            (Metric::Auc, false) => msg!(lambda_greatest_auc, lambda, among),
            (_, true) => msg!(lambda_within_errors, lambda, errors, among),
            (_, false) => msg!(lambda_least_error, lambda, among),
        }
    }
}
