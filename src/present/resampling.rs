//! Selections rerun on other rows: `bootstrap` and `study`.

use std::iter::once;

use indexmap::IndexMap;

use super::{charts, excerpt, note_failures, terms_text};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::formula::INTERCEPT;
use crate::message::{Message, Noun, counted, grouped, msg};
use crate::model::Model;
use crate::model::compare::Entry;
use crate::model::study::{Accuracy, Performance, Study};
use crate::stats::judge::bootstrap::{Bootstrap, Plan, Scheme};

use crate::stats::summary::Estimate;
use crate::value::{Field, Object, Value, fields, record};

const COMMON_MODELS: usize = 5;

/// The result of `bootstrap`.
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
        .filter(|_| model.formula.shows_intercept())
        .map(|&interval| (INTERCEPT, interval));
    let names = model.formula.columns.iter().map(String::as_str);
    let slopes = names.zip(found.intervals.iter().copied());
    intercept.into_iter().chain(slopes)
}

fn bootstrap_record(((name, model), found): &(Entry, Bootstrap)) -> Value {
    let formula = &model.formula;
    let names = |terms: &[usize]| Value::list(formula.term_names(terms));
    let terms = formula.terms.iter().map(|term| &term.name);
    let columns = formula.columns.iter().map(String::as_str);
    let lows = intervals(model, found).map(|(name, (low, _))| (name, low));
    let highs = intervals(model, found).map(|(name, (_, high))| (name, high));
    let common = found.models.iter().take(COMMON_MODELS);
    let common =
        common.map(|(terms, share)| record! { "terms" => names(terms), "share" => *share });
    record! {
        "name" => name,
        "frequency" => Value::record(terms.zip(found.frequency.iter().copied())),
        "instability" => found.instability,
        "lower" => names(&found.bounds.lower),
        "upper" => names(&found.bounds.upper),
        "coverage" => found.bounds.coverage,
        "curve" => found.bounds.curve.clone(),
        "conf_low" => Value::record(lows),
        "conf_high" => Value::record(highs),
        "used" => Value::record(columns.chain([INTERCEPT]).zip(found.used.iter().copied())),
        "common" => Value::list(common),
        "failed" => found.failures.count,
    }
}

impl Object for Bootstraps {
    fn kind(&self) -> &'static str {
        "bootstrap"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! {
            "reps" => self.plan.reps,
            "models" => Value::list(self.models.iter().map(bootstrap_record)),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();

        for ((name, model), found) in &self.models {
            document.heading(msg!(bootstrap_heading, name));
            let candidates = model.fitted()?.candidates;
            document.paragraph(candidates.describe_resamples(self.plan.scheme, self.plan.reps));
            self.add_frequencies(&mut document, style, model, found)?;
            document.grid(common_models(style, model, found));
            let instability = style.fixed(found.instability).text;
            document.paragraph(msg!(instability_resample_choice_differs, instability));
            document.grid(self.bounds(style, model, found));
            let what = msg!(resampling_failed_resamples);
            note_failures(&mut document, name, &found.failures, what);
            if found.failures.count > 0 && !model.family().is_gaussian() {
                document.note(msg!(separated_samples_are_extreme));
            }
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

impl Bootstraps {
    /// A row for each column, those of the most often chosen terms first.
    fn add_frequencies(
        &self,
        document: &mut Document,
        style: &Style,
        model: &Model,
        found: &Bootstrap,
    ) -> Result<()> {
        let formula = &model.formula;
        let mut terms: Vec<usize> = (0..formula.terms.len()).collect();
        terms.sort_by(|&a, &b| found.frequency[b].total_cmp(&found.frequency[a]));
        let columns_of = |term: usize| {
            let columns = formula.terms[term].columns.clone();
            columns.map(move |column| (term, column))
        };
        let columns: Vec<(usize, usize)> = terms.into_iter().flat_map(columns_of).collect();
        let estimates = model.estimates()?.line.dense(formula.columns.len());
        let fitted = self.plan.reps - found.failures.count;
        let has_gaps = columns
            .iter()
            .any(|&(_, column)| found.used[column] < fitted);
        let level = style.percent(self.plan.level);
        let mut header = vec![
            msg!(test_column_term),
            msg!(bootstrap_frequency),
            msg!(bootstrap_estimate),
            msg!(label_interval_low, level),
            msg!(label_interval_high, level),
        ];
        header.extend(has_gaps.then(|| msg!(bootstrap_resamples_used)));
        let row = |at: usize| {
            let (term, column) = columns[at];
            let (low, high) = found.intervals[column];
            [
                (&formula.columns[column]).into(),
                style.fixed(found.frequency[term]),
                style.number(estimates[column]),
                style.number(low),
                style.number(high),
                Cell::count(found.used[column]),
            ]
        };
        let grid = Grid::new(msg!(bootstrap_frequency_caption), header);
        let rest = msg!(rest_in_json);
        excerpt(document, style, grid, columns.len(), rest, row);
        if has_gaps {
            document.note(msg!(interval_uses_only_resamples));
        }
        Ok(())
    }

    fn bounds(&self, style: &Style, model: &Model, found: &Bootstrap) -> Grid {
        let caption = msg!(
            bootstrap_bounds_caption,
            level = style.percent(self.plan.level),
            coverage = style.percent(found.bounds.coverage)
        );
        let header = [
            msg!(bootstrap_bound),
            msg!(bootstrap_size),
            msg!(bootstrap_terms),
        ];
        let mut grid = Grid::new(caption, header);
        for (bound, terms) in [
            (msg!(bootstrap_at_least), &found.bounds.lower),
            (msg!(bootstrap_at_most), &found.bounds.upper),
        ] {
            let names = terms_text(&model.formula.term_names(terms));
            grid.row([bound.into(), Cell::count(terms.len()), names.into()]);
        }
        grid
    }
}

/// The models that resamples chose most often, with the original one marked.
fn common_models(style: &Style, model: &Model, found: &Bootstrap) -> Grid {
    let common = &found.models[..found.models.len().min(COMMON_MODELS)];
    let caption = msg!(
        bootstrap_common_caption,
        models = counted(found.models.len(), Noun::DistinctModel)
    );
    let mut grid = Grid::new(caption, [msg!(bootstrap_terms), msg!(bootstrap_share)]);
    grid.marked = common.iter().position(|(terms, _)| *terms == model.terms);
    for (terms, share) in common {
        let names = terms_text(&model.formula.term_names(terms));
        grid.row([names.into(), style.fixed(*share)]);
    }
    grid
}

fn performance_record(method: &Performance) -> Value {
    let by_column = |pick: fn(&Accuracy) -> f64| {
        let columns = method.coefficients.iter();
        Value::record(columns.map(|column| (&column.name, pick(column))))
    };
    record! {
        "name" => &method.name,
        "precision" => method.precision.mean, "precision_se" => method.precision.se,
        "recall" => method.recall.mean, "recall_se" => method.recall.se,
        "f_measure" => method.f_measure.mean, "f_measure_se" => method.f_measure.se,
        "exact" => method.exact.mean, "exact_se" => method.exact.se,
        "size" => method.size.mean, "size_se" => method.size.se,
        "mse" => method.mse.mean, "mse_se" => method.mse.se,
        "deviance" => method.deviance.map(|deviance| deviance.mean),
        "deviance_se" => method.deviance.map(|deviance| deviance.se),
        "bias" => by_column(|column| column.bias),
        "variance" => by_column(|column| column.variance),
        "failed" => method.failures.count,
    }
}

impl Object for Study {
    fn kind(&self) -> &'static str {
        "study"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! {
            "reps" => self.reps,
            "n" => self.n,
            "models" => Value::list(self.rows.iter().map(performance_record)),
            "oracle" => self.oracle.as_ref().map(performance_record),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let methods: Vec<&Performance> = self.rows.iter().chain(&self.oracle).collect();
        let mut document = Document::default();
        document.heading(msg!(study_heading));
        document.paragraph(msg!(
            study_plan,
            reps = grouped(self.reps),
            count = self.reps,
            n = grouped(self.n)
        ));
        let by_deviance =
            !self.family.is_gaussian() && methods.iter().all(|method| method.deviance.is_some());
        let means = msg!(study_means_caption);
        document.grid(performances(
            means,
            &methods,
            by_deviance,
            style,
            |figure| figure.mean,
        ));
        let errors = msg!(study_errors_caption);
        document.grid(performances(
            errors,
            &methods,
            by_deviance,
            style,
            |figure| figure.se,
        ));
        let bias = msg!(study_bias_caption);
        add_accuracies(&mut document, bias, &methods, style, |column| column.bias);
        let variance = msg!(study_variance_caption);
        add_accuracies(&mut document, variance, &methods, style, |column| {
            column.variance
        });
        document.paragraph(match &self.oracle {
            _ if self.family.is_gaussian() => msg!(oracle_least_squares_important),
            Some(_) => msg!(oracle_of_family, family = self.family.name()),
            None => msg!(oracle_has_no_fit),
        });
        for method in &methods {
            if !method.has_true_link {
                document.note(msg!(
                    study_link_differs,
                    name = method.name,
                    link = self.family.link_name()
                ));
            }
            let what = msg!(resampling_failed_draws);
            note_failures(&mut document, &method.name, &method.failures, what);
        }
        if !self.family.is_gaussian() && methods.iter().any(|method| method.failures.count > 0) {
            document.note(msg!(separated_samples_are_extreme));
        }
        Ok(document)
    }
}

/// A row for each method, of the means or of their standard errors.
fn performances(
    caption: Message,
    methods: &[&Performance],
    by_deviance: bool,
    style: &Style,
    pick: fn(Estimate) -> f64,
) -> Grid {
    let header = [
        msg!(resampling_model),
        msg!(study_precision),
        msg!(study_recall),
        msg!(study_f_measure),
        msg!(study_exact),
        msg!(study_size),
        if by_deviance {
            msg!(study_deviance)
        } else {
            msg!(study_mse)
        },
    ];
    let mut grid = Grid::new(caption, header);
    for method in methods {
        grid.row([
            (&method.name).into(),
            style.fixed(pick(method.precision)),
            style.fixed(pick(method.recall)),
            style.fixed(pick(method.f_measure)),
            style.fixed(pick(method.exact)),
            style.fixed(pick(method.size)),
            style.number(pick(
                method
                    .deviance
                    .filter(|_| by_deviance)
                    .unwrap_or(method.mse),
            )),
        ]);
    }
    grid
}

/// A row for each coefficient that any method has, and a column for each method.
fn add_accuracies(
    document: &mut Document,
    caption: Message,
    methods: &[&Performance],
    style: &Style,
    pick: fn(&Accuracy) -> f64,
) {
    struct Coefficient {
        truth: f64,
        by_method: Vec<Option<f64>>,
    }
    let mut coefficients = IndexMap::<&str, Coefficient>::new();
    for (at, method) in methods.iter().enumerate() {
        for column in &method.coefficients {
            let unseen = || Coefficient {
                truth: column.truth,
                by_method: vec![None; methods.len()],
            };
            let coefficient = coefficients.entry(&column.name).or_insert_with(unseen);
            coefficient.by_method[at] = Some(pick(column));
        }
    }
    let row = |at: usize| {
        let Coefficient { truth, by_method } = &coefficients[at];
        let cell = |figure: &Option<f64>| figure.map_or_else(Cell::default, |x| style.number(x));
        once(super::column_label(coefficients.keys()[at]))
            .chain([style.datum(*truth)])
            .chain(by_method.iter().map(cell))
    };
    let names = methods.iter().map(|method| Message::plain(&method.name));
    let header = [msg!(test_column_term), msg!(study_truth)];
    let grid = Grid::new(caption, header.into_iter().chain(names));
    let rest = msg!(rest_in_json);
    excerpt(document, style, grid, coefficients.len(), rest, row);
}

impl<'a> From<&'a Bootstraps> for charts::selection::Resampled<'a> {
    fn from(result: &'a Bootstraps) -> Self {
        Self {
            models: &result.models,
            level: result.plan.level,
        }
    }
}
