//! What `estimate` and `margins` show.

use std::sync::Arc;

use super::errors::{self, Place};
use super::infer::marked;
use super::{column_label, excerpt};
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::{Message, listed_up_to, msg};
use crate::model::Model;
use crate::model::effects::Margins;
use crate::model::estimated::Estimated;
use crate::stats::family::{Family, Link};
use crate::table::{Column, Table, Text};
use crate::value::{Field, Object, Value, fields};

/// Quantities that were worked out from a model's coefficients.
struct Rows<'a> {
    model: &'a Model,
    rows: &'a [Estimated],
    level: f64,
}

/// One column of their table, with a value for each of them.
struct Figures {
    key: &'static str,
    values: Vec<f64>,
}

/// What a model predicts, in words.
pub fn predicted(model: &Model) -> Message {
    let response = &model.formula.response.name;
    match &model.formula.classes {
        Some([_, event]) => msg!(predicted_class, response, event),
        None if model.family().is_binomial() => msg!(predicted_probability, response),
        None => Message::plain(response),
    }
}

/// The note for a result that lacks standard errors.
pub fn why_no_errors(model: &Model) -> Message {
    match &model.estimates {
        _ if !model.is_unpenalised() => msg!(no_errors_shrunk),
        Some(estimates) if estimates.covariance.is_some() => msg!(no_errors_blind),
        _ => msg!(no_errors_no_df),
    }
}

impl Rows<'_> {
    fn has_errors(&self) -> bool {
        self.model
            .estimates()
            .is_ok_and(|estimates| estimates.covariance.is_some())
    }

    fn each(&self, key: &'static str, value: impl Fn(&Estimated) -> f64) -> Figures {
        Figures {
            key,
            values: self.rows.iter().map(value).collect(),
        }
    }

    /// The ends of the intervals.
    fn ends(&self, keys: [&'static str; 2], map: fn(f64) -> f64) -> [Figures; 2] {
        let critical = match self.has_errors() {
            true => self.model.student().critical(self.level),
            false => f64::NAN,
        };
        let [low, high] = keys;
        [
            self.each(low, |row| map(row.end(-critical))),
            self.each(high, |row| map(row.end(critical))),
        ]
    }

    /// The estimates under `key`, then `se t p conf_low conf_high`.
    fn figures(&self, key: &'static str) -> Vec<Figures> {
        let p = |row: &Estimated| match row.t() {
            t if t.is_nan() => t,
            t => self.model.student().p(t),
        };
        let mut all = vec![
            self.each(key, |row| row.value),
            self.each("se", |row| row.se),
            self.each("t", Estimated::t),
            self.each("p", p),
        ];
        all.extend(self.ends(["conf_low", "conf_high"], |end| end));
        all
    }

    fn heading(&self, key: &str, style: &Style) -> Message {
        let level = style.percent(self.level);
        match key {
            "effect" => msg!(margins_column),
            "estimate" => msg!(combination_column),
            "se" => msg!(label_standard_error),
            "t" if self.model.student().0.is_infinite() => msg!(label_z_value),
            "t" => msg!(label_t_value),
            "p" => msg!(test_column_p),
            "conf_low" | "exp_conf_low" => msg!(label_interval_low, level),
            "conf_high" | "exp_conf_high" => msg!(label_interval_high, level),
            _ => msg!(combination_exp_column),
        }
    }

    /// The first table that is added is the main one. With no errors it has only the estimates.
    fn add_table(
        &self,
        document: &mut Document,
        caption: Message,
        figures: &[Figures],
        style: &Style,
    ) {
        let shown = if self.has_errors() {
            figures
        } else {
            &figures[..1]
        };
        let headings = shown.iter().map(|column| self.heading(column.key, style));
        let grid = Grid {
            is_main: document.main_grid().is_none(),
            is_caption_needed: true,
            ..Grid::new(caption, [msg!(label_variable)].into_iter().chain(headings))
        };
        let row = |at: usize| {
            let cells = shown.iter().map(move |column| match column.key {
                "t" => style.fixed(column.values[at]),
                "p" => style.p(column.values[at]),
                _ => style.number(column.values[at]),
            });
            [column_label(&self.rows[at].name)].into_iter().chain(cells)
        };
        excerpt(
            document,
            style,
            grid,
            self.rows.len(),
            msg!(rest_in_json),
            row,
        );
    }

    fn notes(&self) -> Result<Vec<Message>> {
        let mut notes = Vec::new();
        let is_lacking = |row: &Estimated| row.se.is_nan() && row.value.abs() > 0.0;
        if self.model.is_robust() {
            let kind = self.model.estimates()?.errors;
            notes.push(errors::label(kind, &self.model.formula, Place::Estimates));
        }
        if !self.has_errors() || self.rows.iter().any(is_lacking) {
            notes.push(why_no_errors(self.model));
        }
        Ok(notes)
    }
}

/// The result of `estimate`.
pub struct Combinations {
    pub model: Arc<Model>,
    pub found: Vec<Estimated>,
    pub level: f64,
}

impl Combinations {
    fn rows(&self) -> Rows<'_> {
        Rows {
            model: &self.model,
            rows: &self.found,
            level: self.level,
        }
    }

    /// On a logit or a log link, the estimates and their intervals as ratios.
    fn ratios(&self) -> Vec<Figures> {
        let rows = self.rows();
        match self.model.family() {
            Family::Gaussian | Family::Binomial(Link::Probit | Link::Cloglog) => Vec::new(),
            _ => [rows.each("exp_estimate", |row| row.value.exp())]
                .into_iter()
                .chain(rows.ends(["exp_conf_low", "exp_conf_high"], f64::exp))
                .collect(),
        }
    }

    fn whole_table(&self) -> Table {
        let names = Text::new(self.found.iter().map(|row| Some(&row.name)));
        let figures = self
            .rows()
            .figures("estimate")
            .into_iter()
            .chain(self.ratios());
        let columns = figures.map(|column| (column.key.to_string(), column.values.into()));
        let names = ("term".to_string(), Column::Text(names));
        Table::new(self.found.len(), [names].into_iter().chain(columns))
    }
}

impl Object for Combinations {
    fn kind(&self) -> &'static str {
        "estimate"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! {
            "rows" => Value::Table(Arc::new(self.whole_table())),
            "notes" => Value::list(self.rows().notes()?.iter()),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let rows = self.rows();
        let mut document = Document::default();
        document.heading(marked(
            msg!(combinations_heading),
            self.model.tests_ignore_search(),
        ));
        document.paragraph(self.model.formula.text(&self.model.terms));
        let caption = match self.model.family() {
            Family::Gaussian => msg!(combinations_caption),
            family => msg!(combinations_on_link, link = family.link_name()),
        };
        rows.add_table(&mut document, caption, &rows.figures("estimate"), style);
        let ratios = self.ratios();
        if !ratios.is_empty() {
            let caption = match self.model.family().is_binomial() {
                true => msg!(combinations_as_odds),
                false => msg!(combinations_as_means),
            };
            rows.add_table(&mut document, caption, &ratios, style);
        }
        document.notes(&rows.notes()?);
        Ok(document)
    }

    fn table(&self) -> Option<Table> {
        Some(self.whole_table())
    }
}

/// The result of `margins`.
pub struct Effects {
    pub model: Arc<Model>,
    pub margins: Margins,
    pub level: f64,
}

impl Effects {
    fn rows(&self) -> Rows<'_> {
        Rows {
            model: &self.model,
            rows: &self.margins.effects,
            level: self.level,
        }
    }

    fn notes(&self) -> Result<Vec<Message>> {
        let Margins {
            left_out, notes, ..
        } = &self.margins;
        Ok([&left_out[..], notes, &self.rows().notes()?].concat())
    }

    fn by_name(&self, key: &str) -> Option<Value> {
        let names = self.margins.effects.iter().map(|row| &row.name);
        let figures = self
            .rows()
            .figures("effect")
            .into_iter()
            .find(|column| column.key == key)?;
        Some(Value::record(names.zip(figures.values)))
    }
}

impl Object for Effects {
    fn kind(&self) -> &'static str {
        "margins"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        fields! {
            "n" => self.model.n,
            "effect" => self.by_name("effect"),
            "se" => self.by_name("se"),
            "t" => self.by_name("t"),
            "z" => self.by_name("t"),
            "p" => self.by_name("p"),
            "conf_low" => self.by_name("conf_low"),
            "conf_high" => self.by_name("conf_high"),
            "notes" => Value::list(self.notes()?.iter()),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let rows = self.rows();
        let mut document = Document::default();
        document.heading(msg!(margins_heading));
        document.paragraph(self.model.formula.text(&self.model.terms));
        let caption = msg!(margins_caption, predicted = predicted(&self.model));
        rows.add_table(&mut document, caption, &rows.figures("effect"), style);
        let references = &self.margins.references;
        if !references.is_empty() {
            document.paragraph(msg!(
                margins_references,
                levels = listed_up_to(references, 12)
            ));
        }
        document.notes(&self.notes()?);
        Ok(document)
    }
}
