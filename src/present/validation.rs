//! What `validate` shows.

use super::note_failures;
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, grouped, msg};
use crate::stats::judge::validate::{Figure, Validation};
use crate::stats::metric::Metric;
use crate::value::{Field, Object, Value, fields, record};

/// The result of `validate`.
pub struct Validations {
    /// The response in which the errors are measured.
    pub scale: String,
    /// The metrics that the models can be compared by, the chief one first.
    pub metrics: Vec<Metric>,
    /// Each model's name and errors.
    pub rows: Vec<(String, Validation)>,
    pub notes: Vec<Message>,
}

impl Object for Validations {
    fn kind(&self) -> &'static str {
        "validate"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |(name, found): &(String, Validation)| {
            let chief = found.figure(self.metrics[0]);
            let mse = found.figure(Metric::Mse);
            let deviance = found.figure(Metric::Deviance);
            let auc = found.figure(Metric::Auc);
            record! {
                "name" => name,
                "mse" => mse.map(|figure| figure.held_out),
                "rmse" => mse.map(|figure| figure.held_out.sqrt()),
            "mae" => found.figure(Metric::Mae).map(|figure| figure.held_out),
            "se" => chief.map(|figure| figure.se),
                "r2" => chief.map(Figure::r2),
                "baseline_mse" => mse.map(|figure| figure.baseline),
                "apparent_mse" => mse.map(|figure| figure.apparent),
                "deviance" => deviance.map(|figure| figure.held_out),
                "baseline_deviance" => deviance.map(|figure| figure.baseline),
                "apparent_deviance" => deviance.map(|figure| figure.apparent),
                "auc" => auc.map(|figure| figure.held_out),
                "auc_se" => auc.map(|figure| figure.se),
                "apparent_auc" => auc.map(|figure| figure.apparent),
                "brier" => found.figure(Metric::Brier).map(|figure| figure.held_out),
                "mean_terms" => found.mean_terms,
                "failed" => found.failures.count,
            }
        };
        fields! {
            "models" => Value::list(self.rows.iter().map(row)),
            "metric" => self.metrics[0].name(),
            "notes" => Value::list(&self.notes),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (_, first) = &self.rows[0];
        let mut document = Document::default();
        document.heading(msg!(validate_heading));
        document.paragraph(msg!(validate_plan, folds = first.folds));
        document.grid(self.grid(style));
        if let Some(chief) = first.figure(self.metrics[0]) {
            let baseline = style.text(chief.baseline);
            document.paragraph(match chief.metric {
                Metric::Deviance => msg!(validate_null_deviance, baseline),
                _ => msg!(predicting_mean_alone_gives, baseline),
            });
        }
        for (name, found) in &self.rows {
            match &found.failures.first {
                Some(first) if found.has_stand_ins => document.note(msg!(
                    failed_folds_predicted_flat,
                    name,
                    count = grouped(found.failures.count),
                    message = first.message
                )),
                _ => note_failures(
                    &mut document,
                    name,
                    &found.failures,
                    msg!(resampling_failed_folds),
                ),
            }
        }
        document.notes(&self.notes);
        Ok(document)
    }
}

impl Validations {
    fn grid(&self, style: &Style) -> Grid {
        let chief = self.metrics[0];
        let others = &self.metrics[1..];
        let mut header = vec![
            msg!(resampling_model),
            chief.label(),
            msg!(validate_se),
            msg!(validate_r2),
        ];
        header.extend((chief == Metric::Mse).then(|| Message::plain("RMSE")));
        header.extend(others.iter().map(|metric| metric.label()));
        header.push(match chief {
            Metric::Mse => msg!(validate_apparent),
            Metric::Deviance => msg!(validate_apparent_deviance),
            _ => msg!(validate_apparent_brier),
        });
        header.push(msg!(validate_mean_terms));
        let mut grid = Grid::new(msg!(validate_caption, response = self.scale), header);
        for (name, found) in &self.rows {
            let figure = |metric| {
                found
                    .figure(metric)
                    .expect("every model has the shared metrics")
            };
            let main = figure(chief);
            let mut cells = vec![
                name.into(),
                style.number(main.held_out),
                style.number(main.se),
                style.fixed(main.r2()),
            ];
            cells.extend((chief == Metric::Mse).then(|| style.number(main.held_out.sqrt())));
            cells.extend(others.iter().map(|&metric| match metric {
                Metric::Mae => style.number(figure(metric).held_out),
                _ => style.fixed(figure(metric).held_out),
            }));
            cells.extend([style.number(main.apparent), style.datum(found.mean_terms)]);
            grid.row(cells);
        }
        grid
    }
}
