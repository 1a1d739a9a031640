//! Pearson's dispersion, and the fit that would allow for it.

use super::Section;
use super::remedies::{Remedies, add_statements};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, msg};
use crate::model::Model;
use crate::stats::diagnosis::dispersion::{Dispersion, Verdict};
use crate::stats::family::Family;
use crate::value::{Field, fields};

pub struct Spread<'a> {
    pub model: &'a Model,
    pub remedies: Remedies<'a>,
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
        add_statements(document, &fits);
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
        let quasi = self
            .remedies
            .refit(family, Some(("dispersion", "estimate")));
        match self.found.verdict(self.level) {
            _ if family.has_dispersion() => (msg!(spread_of_gamma, share = factor), vec![]),
            _ if self.model.formula.is_quasi => (msg!(spread_estimated), vec![]),
            Verdict::AsAssumed => (msg!(spread_as_assumed, alpha), vec![]),
            Verdict::Slight => (msg!(spread_slight), vec![]),
            _ if self.model.is_robust() => (msg!(spread_robust), vec![]),
            _ if family.theta().is_some() => {
                (msg!(spread_beyond_theta), self.remedies.robust_errors())
            }
            Verdict::Over if family == Family::Poisson => {
                let negbin = self.remedies.refit(Family::NegativeBinomial(None), None);
                (msg!(spread_counts_over, factor), vec![negbin, quasi])
            }
            Verdict::Over => (msg!(spread_over, factor), vec![quasi]),
            Verdict::Under => (msg!(spread_under), vec![quasi]),
        }
    }
}
