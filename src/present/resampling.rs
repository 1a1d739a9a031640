//! Selections rerun on other rows: `validate`, `bootstrap` and `study`.

use super::{charts, excerpt, note_failures, terms_text};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::formula::INTERCEPT;
use crate::message::{Message, Noun, counted, grouped, msg};
use crate::model::Model;
use crate::model::compare::Entry;
use crate::model::study::{Accuracy, Performance, Study};
use crate::stats::judge::bootstrap::{Bootstrap, Plan, Scheme};
use crate::stats::judge::validate::Validation;
use crate::value::{Field, Object, Value, fields, record};

const COMMON_MODELS: usize = 5;

pub struct Validations {
    pub scale: String,
    pub rows: Vec<(String, Validation)>,
    pub notes: Vec<Message>,
}

impl Object for Validations {
    fn kind(&self) -> &'static str {
        "validate"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |(name, own): &(String, Validation)| {
            record! {
                "name" => name, "mse" => own.mse, "se" => own.se, "r2" => 1.0 - own.mse / own.baseline, "baseline_mse" => own.baseline,
                "apparent_mse" => own.apparent, "mean_terms" => own.mean_terms, "failed" => own.failures.count,
            }
        };
        fields! { "models" => Value::list(self.rows.iter().map(row)), "notes" => Value::list(&self.notes) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (mut document, first) = (Document::default(), &self.rows[0].1);
        document.heading(format!(
            "Validation on {} folds, with each selection redone",
            first.folds
        ));
        let mut grid = Grid::new(
            format!("Prediction error in {}", self.scale),
            [
                "Model",
                "MSE",
                "Std. error",
                "Held-out R²",
                "MSE on own rows",
                "Mean terms",
            ],
        );
        for (name, own) in &self.rows {
            let r2 = style.fixed(1.0 - own.mse / own.baseline);
            grid.row([
                name.into(),
                style.number(own.mse),
                style.number(own.se),
                r2,
                style.number(own.apparent),
                style.datum(own.mean_terms),
            ]);
        }
        document.grid(grid);
        document.paragraph(msg!(
            predicting_mean_alone_gives,
            baseline = style.text(first.baseline)
        ));
        self.rows
            .iter()
            .for_each(|(name, own)| note_failures(&mut document, name, &own.failures, "folds"));
        document.notes(&self.notes);
        Ok(document)
    }
}

pub struct Bootstraps {
    pub plan: Plan,
    pub models: Vec<(Entry, Bootstrap)>,
}

/// Each column's name with its interval, the intercept first.
fn intervals<'a>(
    model: &'a Model,
    found: &'a Bootstrap,
) -> impl Iterator<Item = (&'a str, (f64, f64))> {
    let intercept = found
        .intervals
        .last()
        .filter(|_| model.formula.intercept)
        .map(|&interval| (INTERCEPT, interval));
    intercept.into_iter().chain(
        model
            .formula
            .columns
            .iter()
            .map(String::as_str)
            .zip(found.intervals.iter().copied()),
    )
}

impl Object for Bootstraps {
    fn kind(&self) -> &'static str {
        "bootstrap"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |((name, model), found): &(Entry, Bootstrap)| {
            let names = |terms: &[usize]| Value::list(model.formula.term_names(terms));
            record! {
                "name" => name,
                "frequency" => Value::record(model.formula.terms.iter().map(|term| &term.name).zip(found.frequency.iter().copied())),
                "instability" => found.instability,
                "lower" => names(&found.bounds.lower),
                "upper" => names(&found.bounds.upper),
                "coverage" => found.bounds.coverage,
                "curve" => found.bounds.curve.clone(),
                "conf_low" => Value::record(intervals(model, found).map(|(name, interval)| (name, interval.0))),
                "conf_high" => Value::record(intervals(model, found).map(|(name, interval)| (name, interval.1))),
                "used" => Value::record(model.formula.columns.iter().map(String::as_str).chain([INTERCEPT]).zip(found.used.iter().copied())),
                "common" => Value::list(found.models.iter().take(COMMON_MODELS).map(|(terms, share)| record! { "terms" => names(terms), "share" => *share })),
                "failed" => found.failures.count,
            }
        };
        fields! { "reps" => self.plan.reps, "models" => Value::list(self.models.iter().map(row)) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (mut document, level) = (Document::default(), style.percent(self.plan.level));
        let scheme = match self.plan.scheme {
            Scheme::Pairs => "rows",
            Scheme::Residual => "residuals",
            Scheme::Subsample => "half the rows",
        };
        for ((name, model), found) in &self.models {
            let formula = &model.formula;
            let text = |terms: &[usize]| terms_text(&formula.term_names(terms));
            document.heading(format!(
                "Bootstrap of {name}: {} resamples of {scheme}",
                grouped(self.plan.reps)
            ));
            let mut terms: Vec<usize> = (0..formula.terms.len()).collect();
            terms.sort_by(|&a, &b| found.frequency[b].total_cmp(&found.frequency[a]));
            let columns: Vec<(usize, usize)> = terms
                .iter()
                .flat_map(|&term| {
                    formula.terms[term]
                        .columns
                        .clone()
                        .map(move |column| (term, column))
                })
                .collect();
            let estimates = model.estimates()?.line.dense(formula.columns.len());
            let header = [
                "Term",
                "Frequency",
                "Estimate",
                &format!("{level} low"),
                &format!("{level} high"),
            ];
            let fitted = self.plan.reps - found.failures.count;
            let has_gaps = columns
                .iter()
                .any(|&(_, column)| found.used[column] < fitted);
            let header = header.into_iter().chain(has_gaps.then_some("Resamples"));
            let grid = Grid::new(
                "How often each term is chosen, and percentile intervals",
                header,
            );
            excerpt(
                &mut document,
                style,
                grid,
                columns.len(),
                "--json has them all",
                |at| {
                    let ((term, column), (low, high)) =
                        (columns[at], found.intervals[columns[at].1]);
                    [
                        (&formula.columns[column]).into(),
                        style.fixed(found.frequency[term]),
                    ]
                    .into_iter()
                    .chain([estimates[column], low, high].map(|value| style.number(value)))
                    .chain([Cell::count(found.used[column])])
                },
            );
            if has_gaps {
                document.note(msg!(interval_uses_only_resamples));
            }
            let common = &found.models[..found.models.len().min(COMMON_MODELS)];
            let caption = format!(
                "The commonest of {}",
                counted(found.models.len(), Noun::DistinctModel)
            );
            let mut grid = Grid {
                marked: common.iter().position(|(terms, _)| *terms == model.terms),
                ..Grid::new(caption, ["Terms", "Share"])
            };
            common
                .iter()
                .for_each(|(terms, share)| grid.row([text(terms).into(), style.fixed(*share)]));
            document.grid(grid);
            document.paragraph(msg!(
                instability_resample_choice_differs,
                instability = style.fixed(found.instability).text
            ));
            let mut grid = Grid::new(
                format!(
                    "{level} model confidence bounds, which cover {} of the resamples",
                    style.percent(found.bounds.coverage)
                ),
                ["Bound", "Size", "Terms"],
            );
            for (bound, terms) in [
                ("At least", &found.bounds.lower),
                ("At most", &found.bounds.upper),
            ] {
                grid.row([bound.into(), Cell::count(terms.len()), text(terms).into()]);
            }
            document.grid(grid);
            note_failures(&mut document, name, &found.failures, "resamples");
            if self.plan.scheme == Scheme::Subsample {
                document.note(msg!(intervals_describe_fits_half));
            }
        }
        if style.charts {
            document.chart(charts::selection::stability(self));
            document.chart(charts::selection::uncertainty(self));
        }
        Ok(document)
    }
}

impl Object for Study {
    fn kind(&self) -> &'static str {
        "study"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |own: &Performance| {
            let by_column = |pick: fn(&Accuracy) -> f64| {
                Value::record(
                    own.coefficients
                        .iter()
                        .map(|column| (&column.name, pick(column))),
                )
            };
            record! {
                "name" => &own.name,
                "precision" => own.precision.mean, "precision_se" => own.precision.se,
                "recall" => own.recall.mean, "recall_se" => own.recall.se,
                "f_measure" => own.f_measure.mean, "f_measure_se" => own.f_measure.se,
                "exact" => own.exact.mean, "exact_se" => own.exact.se,
                "size" => own.size.mean, "size_se" => own.size.se,
                "mse" => own.mse.mean, "mse_se" => own.mse.se,
                "bias" => by_column(|column| column.bias),
                "variance" => by_column(|column| column.variance),
                "failed" => own.failures.count,
            }
        };
        fields! { "reps" => self.reps, "n" => self.n, "models" => Value::list(self.rows.iter().map(row)), "oracle" => self.oracle.as_ref().map(row) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (mut document, rows): (_, Vec<&Performance>) = (
            Document::default(),
            self.rows.iter().chain(&self.oracle).collect(),
        );
        document.heading(format!(
            "Simulation study: {} of {}",
            counted(self.reps, Noun::Draw),
            counted(self.n, Noun::Row)
        ));
        let header = [
            "Model",
            "Precision",
            "Recall",
            "F",
            "Exact",
            "Size",
            "Prediction MSE",
        ];
        let (mut means, mut errors) = (
            Grid::new("Means over the draws", header),
            Grid::new("Their Monte Carlo standard errors", header),
        );
        for own in &rows {
            let shares = [
                own.precision,
                own.recall,
                own.f_measure,
                own.exact,
                own.size,
            ];
            means.row(
                std::iter::once((&own.name).into())
                    .chain(shares.map(|share| style.fixed(share.mean)))
                    .chain([style.number(own.mse.mean)]),
            );
            errors.row(
                std::iter::once((&own.name).into())
                    .chain(shares.map(|share| style.fixed(share.se)))
                    .chain([style.number(own.mse.se)]),
            );
        }
        document.grid(means);
        document.grid(errors);
        let mut columns = indexmap::IndexMap::<&str, (f64, Vec<Option<&Accuracy>>)>::new();
        for (at, own) in rows.iter().enumerate() {
            own.coefficients.iter().for_each(|column| {
                columns
                    .entry(&column.name)
                    .or_insert_with(|| (column.truth, vec![None; rows.len()]))
                    .1[at] = Some(column)
            });
        }
        let measures = [
            ("Bias", (|column| column.bias) as fn(&Accuracy) -> f64),
            ("Variance", |column| column.variance),
        ];
        for (measure, pick) in measures {
            let grid = Grid::new(
                format!("{measure} of each coefficient"),
                ["Term", "Truth"]
                    .into_iter()
                    .chain(rows.iter().map(|own| own.name.as_str())),
            );
            excerpt(
                &mut document,
                style,
                grid,
                columns.len(),
                "--json has them all",
                |at| {
                    let figures = columns[at].1.iter().map(|column| {
                        column
                            .map(|column| style.number(pick(column)))
                            .unwrap_or_default()
                    });
                    [columns.keys()[at].into(), style.datum(columns[at].0)]
                        .into_iter()
                        .chain(figures)
                },
            );
        }
        document.paragraph(msg!(oracle_least_squares_important));
        rows.iter()
            .for_each(|own| note_failures(&mut document, &own.name, &own.failures, "draws"));
        Ok(document)
    }
}
