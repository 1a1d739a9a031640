//! The statements that would deal with a verdict, written from the model's formula and options.

use crate::document::{Block, Document};
use crate::formula::{Basis, Factor, Formula, Named};
use crate::model::{Candidates, Model};
use crate::stats::family::{Family, Link};
use crate::stats::least_squares::covariance::Errors;
use crate::stats::serial::Ar;
use crate::syntax::{Frozen, quoted};
use crate::table::{Column, Table};

/// What a statement that names no model or table would work on.
#[derive(Clone, Copy)]
pub struct Standing {
    pub is_current_model: bool,
    /// Whether the current table has the fit's rows, in their order.
    pub has_current_rows: bool,
}

/// Each remedy is a list of statements, which is empty if the fit has it or can't take it.
#[derive(Clone, Copy)]
pub struct Remedies<'a> {
    pub model: &'a Model,
    pub candidates: &'a Candidates,
    pub standing: Standing,
}

/// Shows statements, if there are any.
pub fn add_statements(document: &mut Document, statements: &[String]) {
    if !statements.is_empty() {
        document.blocks.push(Block::Verbatim(statements.join("\n")));
    }
}

impl Remedies<'_> {
    /// Whether the standard errors allow for links between rows.
    pub fn allows_for_links(&self) -> bool {
        self.candidates.errors.is_correlated()
    }

    fn ar(&self) -> Option<Ar> {
        Some(self.candidates.transformation.as_ref()?.ar)
    }

    /// The name of robust errors that take the rows to be independent.
    fn row_by_row_errors(&self) -> Option<String> {
        use Errors::{HC0, HC1, HC2, HC3};
        let errors = self.candidates.errors;
        matches!(errors, HC0 | HC1 | HC2 | HC3).then(|| format!("{errors:?}"))
    }

    /// The fit's options in a family, each as its name and value.
    fn options(&self, family: Family) -> Vec<(&'static str, String)> {
        let formula = &self.model.formula;
        let word = |is_given: bool, word: &str| is_given.then(|| word.to_string());
        let has_link = matches!(family, Family::Binomial(link) if link != Link::Logit);
        let lags = match self.candidates.errors {
            Errors::Hac { lags } => Some(lags.to_string()),
            _ => None,
        };
        let options = [
            ("family", word(!family.is_gaussian(), family.name())),
            ("link", word(has_link, family.link_name())),
            ("trials", columns_code(formula.trials.as_slice())),
            ("weights", columns_code(formula.weights.as_slice())),
            ("dispersion", word(formula.is_quasi, "estimate")),
            ("firth", word(self.candidates.is_firth, "true")),
            ("cluster", columns_code(&formula.keys.clusters)),
            ("time", columns_code(formula.keys.time.as_slice())),
            ("ar", self.ar().map(|ar| ar.name().to_string())),
            (
                "se",
                self.row_by_row_errors().or(word(lags.is_some(), "HAC")),
            ),
            ("lags", lags),
        ];
        let given = |(name, value): (_, Option<String>)| Some((name, value?));
        options.into_iter().filter_map(given).collect()
    }

    fn statement(&self, terms: &str, options: &[(&str, String)]) -> String {
        let formula = &self.model.formula;
        let response = code(&formula.response.name, &formula.response.source);
        let offset = |offset: &Named| format!(" + offset({})", code(&offset.name, &offset.source));
        let offsets = String::from_iter(formula.offsets.iter().map(offset));
        let options = Vec::from_iter(options.iter().map(|(name, is)| format!("{name}={is}")));
        let with = if options.is_empty() { "" } else { " with " };
        format!(
            "fit {response} ~ {terms}{offsets}{with}{}",
            options.join(", ")
        )
    }

    fn terms(&self) -> String {
        terms_code(
            &self.model.formula,
            &self.model.terms,
            &self.candidates.table,
        )
    }

    /// The statement that fits the same terms in a family, with one option set.
    pub fn refit(&self, family: Family, option: Option<(&'static str, &str)>) -> String {
        let mut options = self.options(family);
        if let Some((name, value)) = option {
            options.retain(|(known, _)| *known != name);
            options.push((name, value.to_string()));
        }
        let terms = match (self.model.formula.intercept, self.terms()) {
            (intercept, terms) if terms.is_empty() => u8::from(intercept).to_string(),
            (true, terms) => terms,
            (false, terms) => format!("0 + {terms}"),
        };
        self.statement(&terms, &options)
    }

    fn with(&self, name: &'static str, value: &str) -> String {
        self.refit(self.model.family(), Some((name, value)))
    }

    /// Statements that work on the current model, after a fit that makes it this one.
    pub fn on_model(&self, statements: &[&str]) -> Vec<String> {
        let needs_fit = !self.standing.is_current_model && !statements.is_empty();
        let fit = needs_fit.then(|| self.refit(self.model.family(), None));
        let statements = statements.iter().map(ToString::to_string);
        fit.into_iter().chain(statements).collect()
    }

    /// Errors that allow for unequal variance.
    pub fn robust_errors(&self) -> Vec<String> {
        Vec::from_iter((!self.model.is_robust()).then(|| self.with("se", "HC3")))
    }

    /// Fits that allow for autocorrelation. They need a series with no gap, and `ar` takes no
    /// weights.
    pub fn serial_fits(&self) -> Vec<String> {
        let data = &self.candidates.problem.data;
        let is_unbroken = data.table_row(data.n - 1) - data.table_row(0) < data.n;
        if self.allows_for_links() || !(is_unbroken || data.keys.times.is_some()) {
            return Vec::new();
        }
        let prais = (!data.is_weighted() && self.ar().is_none()).then(|| self.with("ar", "prais"));
        [self.with("se", "HAC")].into_iter().chain(prais).collect()
    }

    /// A plot, and `boxcox` if the response is a plain column that it takes.
    pub fn plot_and_power(&self, plot: &str) -> Vec<String> {
        let formula = &self.model.formula;
        let data = &self.candidates.problem.data;
        let takes_power = formula.intercept
            && self.ar().is_none()
            && formula.offsets.is_empty()
            && formula.response.source.columns() == [&formula.response.name]
            && data.response().iter().all(|&value| value > 0.0);
        let power = takes_power.then_some("boxcox");
        self.on_model(&Vec::from_iter([plot].into_iter().chain(power)))
    }

    /// A fit that collinearity doesn't unsettle.
    pub fn ridge(&self) -> Vec<String> {
        match self.candidates.check_selectable() {
            Ok(()) => self.on_model(&["select ridge"]),
            Err(_) => Vec::new(),
        }
    }

    /// The same fit without some of its rows.
    pub fn without_rows(&self, rows: impl Iterator<Item = usize>) -> Vec<String> {
        let data = &self.candidates.problem.data;
        let mut places = Vec::from_iter(rows.map(|row| data.table_row(row) + 1));
        // A series can't have gaps.
        if places.is_empty() || data.keys.times.is_some() || !self.standing.has_current_rows {
            return Vec::new();
        }
        places.sort_unstable();
        places.dedup();
        let places = Vec::from_iter(places.iter().map(usize::to_string));
        vec![
            format!("filter row() not in [{}]", places.join(", ")),
            self.refit(self.model.family(), None),
        ]
    }

    /// A fit with other coefficients where a condition holds.
    pub fn apart(&self, condition: &str) -> Vec<String> {
        let part = format!("I({condition})");
        let terms = match (self.model.formula.intercept, self.terms()) {
            (_, terms) if terms.is_empty() => part,
            (true, terms) => format!("({terms}) * {part}"),
            (false, terms) => format!("0 + ({terms}):{part}"),
        };
        vec![self.statement(&terms, &self.options(self.model.family()))]
    }
}

/// As a script must write it: a column's name may need its quotes.
fn code(name: &str, source: &Frozen) -> String {
    let columns = source.columns();
    let mut written = String::new();
    let mut rest = name;
    while let Some(letter) = rest.chars().next() {
        let is_inside_word = written.ends_with(char::is_alphanumeric);
        let here = columns
            .iter()
            .filter(|column| !is_inside_word && !column.is_empty() && rest.starts_with(**column));
        match here.max_by_key(|column| column.len()) {
            Some(column) => {
                written += &quoted(column);
                rest = &rest[column.len()..];
            }
            None => {
                written.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    written
}

/// An option's one column, or its list.
fn columns_code(columns: &[Named]) -> Option<String> {
    let written = Vec::from_iter(columns.iter().map(|named| code(&named.name, &named.source)));
    match &written[..] {
        [] => None,
        [one] => Some(one.clone()),
        several => Some(format!("[{}]", several.join(", "))),
    }
}

/// Unlike `Formula::text`, it is whole and can be run.
fn terms_code(formula: &Formula, terms: &[usize], table: &Table) -> String {
    let of_factor = |factor: &Factor| {
        let variable = &formula.variables[factor.variable];
        let written = code(&variable.name, &variable.source);
        // `factor(x)` goes by the name x.
        let is_numbers = matches!(
            table.column(&variable.name),
            Ok(Column::Numbers(_) | Column::Flawed(..))
        );
        let is_computed = variable.source.columns() != [&variable.name];
        match variable.basis {
            Basis::Levels(_) if is_numbers || is_computed => format!("factor({written})"),
            _ => written,
        }
    };
    let of_term =
        |&term: &usize| Vec::from_iter(formula.terms[term].factors.iter().map(of_factor)).join(":");
    Vec::from_iter(terms.iter().map(of_term)).join(" + ")
}
