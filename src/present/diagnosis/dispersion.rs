//! Pearson's dispersion, and the fit that would allow for it.

use super::Section;
use crate::diagnostic::Result;
use crate::document::{Block, Cell, Document, Grid, Style};
use crate::formula::{Basis, Factor, Formula};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::stats::diagnosis::dispersion::{Dispersion, Verdict};
use crate::stats::family::{Family, Link};
use crate::syntax::{Frozen, quoted};
use crate::table::{Column, Table};
use crate::value::{Field, fields};

pub struct Spread<'a> {
    pub model: &'a Model,
    pub table: &'a Table,
    pub found: &'a Dispersion,
    pub level: f64,
}

impl<'a> Section<'a> for Spread<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let found = self.found;
        fields! { "dispersion" => found.ratio(), "dispersion_p" => found.p }
    }

    fn add(&self, document: &mut Document, style: &Style) -> Result<()> {
        let found = self.found;
        let mut header = vec![
            msg!(spread_ratio),
            Message::plain("χ²"),
            msg!(test_column_df),
        ];
        header.extend((!found.p.is_nan()).then(|| msg!(test_column_p)));
        let mut grid = Grid {
            is_main: !self.model.family().is_binomial(),
            ..Grid::new(msg!(spread_caption), header)
        };
        grid.row([
            style.number(found.ratio()),
            style.fixed(found.chi_square),
            Cell::count(found.df),
            style.p(found.p),
        ]);
        document.grid(grid);
        let (reading, fits) = self.reading(style);
        document.paragraph(reading);
        document
            .blocks
            .extend((!fits.is_empty()).then(|| Block::Verbatim(fits.join("\n"))));
        let is_fixed = self.model.estimates()?.summary.scale.df.is_infinite();
        if is_fixed && found.verdict(self.level) == Verdict::Over {
            document.note(msg!(spread_inflates_rows));
        }
        Ok(())
    }
}

impl Spread<'_> {
    /// The verdict, and the statements that would deal with it.
    fn reading(&self, style: &Style) -> (Message, Vec<String>) {
        let family = self.model.family();
        let factor = style.text(self.found.ratio().sqrt());
        let alpha = style.percent(1.0 - self.level);
        let quasi = self.refit(family, Some("dispersion=estimate"));
        match self.found.verdict(self.level) {
            _ if family.has_dispersion() => (msg!(spread_of_gamma, share = factor), vec![]),
            _ if self.model.formula.is_quasi => (msg!(spread_estimated), vec![]),
            Verdict::AsAssumed => (msg!(spread_as_assumed, alpha), vec![]),
            Verdict::Slight => (msg!(spread_slight), vec![]),
            _ if self.model.is_robust() => (msg!(spread_robust), vec![]),
            _ if family.theta().is_some() => (
                msg!(spread_beyond_theta),
                vec![self.refit(family, Some("se=HC3"))],
            ),
            Verdict::Over if family == Family::Poisson => {
                let negbin = self.refit(Family::NegativeBinomial(None), None);
                (msg!(spread_counts_over, factor), vec![negbin, quasi])
            }
            Verdict::Over => (msg!(spread_over, factor), vec![quasi]),
            Verdict::Under => (msg!(spread_under), vec![quasi]),
        }
    }

    /// The statement that fits the same terms in a family, with one more option.
    fn refit(&self, family: Family, option: Option<&str>) -> String {
        let formula = &self.model.formula;
        let mut options = vec![format!("family={}", family.name())];
        if matches!(family, Family::Binomial(link) if link != Link::Logit) {
            options.push(format!("link={}", family.link_name()));
        }
        for (option, named) in [("trials", &formula.trials), ("weights", &formula.weights)] {
            options.extend(
                named
                    .iter()
                    .map(|named| format!("{option}={}", code(&named.name, &named.source))),
            );
        }
        options.extend(option.map(String::from));
        let formula = formula_code(formula, &self.model.terms, self.table);
        format!("fit {formula} with {}", options.join(", "))
    }
}

/// As a script must write it: a column's name may need its quotes.
fn code(name: &str, source: &Frozen) -> String {
    match source.columns()[..] == [name] {
        true => quoted(name),
        false => name.to_string(),
    }
}

/// Unlike `Formula::text`, it is whole and can be run.
fn formula_code(formula: &Formula, terms: &[usize], table: &Table) -> String {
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
    let constant =
        (!formula.intercept || terms.is_empty()).then(|| u8::from(formula.intercept).to_string());
    let offsets = formula
        .offsets
        .iter()
        .map(|offset| format!("offset({})", code(&offset.name, &offset.source)));
    let parts = Vec::from_iter(
        constant
            .into_iter()
            .chain(terms.iter().map(of_term))
            .chain(offsets),
    );
    let response = code(&formula.response.name, &formula.response.source);
    format!("{response} ~ {}", parts.join(" + "))
}
