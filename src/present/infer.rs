//! What `infer` shows, and how other results point to it.

use std::sync::Arc;

use super::errors::{self, ENOUGH_CLUSTERS, Place};
use super::{excerpt, terms_text};
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, grouped, listed_up_to, msg};
use crate::model::Model;
use crate::model::infer::double::Double;
use crate::model::infer::splits::Splits;
use crate::stats::least_squares::covariance::Errors;
use crate::table::{Column, Table, Text};
use crate::value::{Field, Object, Value, fields};

/// The heading of classical tests, which says so if they ignore a search.
pub(super) fn marked(heading: Message, ignores_search: bool) -> Message {
    match ignores_search {
        true => msg!(heading_ignores_search, heading),
        false => heading,
    }
}

/// A row of figures for each name.
fn named_table(
    names: &[&str],
    figures: impl IntoIterator<Item = (&'static str, Vec<f64>)>,
) -> Table {
    let terms = Column::Text(Text::new(names.iter().map(Some)));
    let figures = figures
        .into_iter()
        .map(|(key, values)| (key.to_string(), values.into()));
    Table::new(
        names.len(),
        [("term".to_string(), terms)].into_iter().chain(figures),
    )
}

/// The result of `infer` by repeated splits.
pub struct SplitTests {
    pub model: Arc<Model>,
    pub found: Splits,
    pub level: f64,
}

impl SplitTests {
    fn names(&self) -> Vec<&str> {
        let formula = &self.model.formula;
        formula.term_names(&formula.all_terms())
    }

    fn by_term(&self, values: &[f64]) -> Value {
        Value::record(self.names().into_iter().zip(values.iter().copied()))
    }

    fn add_notes(&self, document: &mut Document) -> Result<()> {
        let formula = &self.model.formula;
        let errors = self.model.origin()?.candidates.errors;
        if errors.is_robust() {
            document.note(errors::label(errors, formula, Place::Estimates));
        }
        if let Errors::Clustered(counts) = errors {
            document.note(msg!(
                halves_keep_clusters,
                name = formula.keys.clusters[0].name
            ));
            if counts.first / 2 < ENOUGH_CLUSTERS {
                document.note(msg!(halves_have_few_clusters, count = counts.first / 2));
            }
        }
        if let Some(first) = &self.found.failures.first {
            let count = grouped(self.found.failures.count);
            document.note(msg!(splits_failed, count, message = first.message));
        }
        Ok(())
    }
}

impl Object for SplitTests {
    fn kind(&self) -> &'static str {
        "infer"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! {
            "p" => self.by_term(&self.found.p),
            "frequency" => self.by_term(&self.found.frequency),
            "reps" => self.found.reps,
            "failed" => self.found.failures.count,
        }
    }

    fn table(&self) -> Option<Table> {
        let Splits { p, frequency, .. } = &self.found;
        Some(named_table(
            &self.names(),
            [("p", p.clone()), ("frequency", frequency.clone())],
        ))
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let Splits {
            p, frequency, reps, ..
        } = &self.found;
        let names = self.names();
        let mut document = Document::default();
        document.heading(msg!(splits_heading));
        document.paragraph(msg!(
            splits_plan,
            reps = grouped(*reps),
            method = self.model.method
        ));

        let mut order = Vec::from_iter(0..names.len());
        order.sort_by(|&a, &b| {
            p[a].total_cmp(&p[b])
                .then(frequency[b].total_cmp(&frequency[a]))
        });
        let header = [
            msg!(test_column_term),
            msg!(bootstrap_frequency),
            msg!(test_column_p),
        ];
        let grid = Grid::new(msg!(splits_caption), header);
        let row = |at: usize| {
            let term = order[at];
            [
                names[term].into(),
                style.fixed(frequency[term]),
                style.p(p[term]),
            ]
        };
        excerpt(
            &mut document,
            style,
            grid,
            names.len(),
            msg!(rest_in_json),
            row,
        );

        let significant = order.iter().filter(|&&term| p[term] < 1.0 - self.level);
        let significant = Vec::from_iter(significant.map(|&term| names[term]));
        let alpha = style.percent(1.0 - self.level);
        document.paragraph(match significant.is_empty() {
            true => msg!(splits_find_nothing, alpha),
            false => msg!(splits_find, alpha, terms = listed_up_to(&significant, 15)),
        });
        self.add_notes(&mut document)?;
        Ok(document)
    }
}

/// The result of `infer` by double selection.
pub struct DoublySelected {
    pub model: Arc<Model>,
    pub found: Double,
    pub level: f64,
}

impl DoublySelected {
    fn figures(&self) -> [(&'static str, f64); 5] {
        let Double {
            estimated, student, ..
        } = &self.found;
        let critical = student.critical(self.level);
        [
            ("coef", estimated.value),
            ("se", estimated.se),
            ("p", student.p(estimated.t())),
            ("conf_low", estimated.end(-critical)),
            ("conf_high", estimated.end(critical)),
        ]
    }
}

impl Object for DoublySelected {
    fn kind(&self) -> &'static str {
        "infer"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let [coef, se, p, low, high] = self.figures().map(|(_, value)| value);
        let by_column = move |value: f64| Value::record([(&self.found.estimated.name, value)]);
        fields! {
            "controls" => Value::list(self.model.formula.term_names(&self.found.controls)),
            "coef" => by_column(coef),
            "se" => by_column(se),
            "p" => by_column(p),
            "conf_low" => by_column(low),
            "conf_high" => by_column(high),
        }
    }

    fn table(&self) -> Option<Table> {
        let figures = self.figures().map(|(key, value)| (key, vec![value]));
        Some(named_table(&[&self.found.estimated.name], figures))
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let formula = &self.model.formula;
        let found = &self.found;
        let name = found.estimated.name.as_str();
        let mut document = Document::default();
        document.heading(msg!(double_heading, name));
        for (name, terms) in [
            (formula.response.name.as_str(), &found.for_response),
            (name, &found.for_column),
        ] {
            let terms = terms_text(&formula.term_names(terms));
            document.paragraph(msg!(double_controls, name, terms));
        }
        let level = style.percent(self.level);
        let header = [
            msg!(label_variable),
            msg!(label_coefficient),
            msg!(label_standard_error),
            msg!(test_column_p),
            msg!(label_interval_low, level),
            msg!(label_interval_high, level),
        ];
        let mut grid = Grid::new(msg!(double_caption), header);
        let cells = self.figures().map(|(key, value)| match key {
            "p" => style.p(value),
            _ => style.number(value),
        });
        grid.row([name.into()].into_iter().chain(cells));
        document.grid(grid);
        document.note(errors::label(found.errors, formula, Place::Estimates));
        if let Errors::Clustered(counts) = found.errors
            && counts.fewest() < ENOUGH_CLUSTERS
        {
            let count = counts.fewest();
            document.note(msg!(few_clusters, count, df = count - 1));
        }
        document.note(msg!(double_condition));
        Ok(document)
    }
}
