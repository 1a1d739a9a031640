//! Each row's influence, and the rows to look at.

use super::remedies::{Remedies, add_statements};
use super::{Section, all_named};
use crate::diagnostic::Result;
use crate::document::{Document, Grid, Style};
use crate::message::msg;
use crate::model::Model;
use crate::present::charts;
use crate::stats::diagnosis::rows::{HIGH_COOK, Suspects};
use crate::stats::least_squares::diagnostics::Influence;
use crate::table::{Column, Table};
use crate::value::{Field, fields};

const WORST_ROWS: usize = 5;

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub model: &'a Model,
    pub remedies: Remedies<'a>,
    pub found: &'a Influence,
    pub level: f64,
}

impl<'a> Section<'a> for Rows<'a> {
    fn fields(&self) -> Vec<Field<'a>> {
        let section = *self;
        fields! { "rows" => section.rows()? }
    }

    fn add(&self, document: &mut Document, style: &Style) -> Result<()> {
        let candidates = &self.model.origin()?.candidates;
        let influence = self.found;
        let namer = candidates.table.row_namer();
        let name = |row: usize| namer(candidates.problem.data.table_row(row));
        let header = [
            msg!(diagnose_row),
            msg!(diagnose_leverage),
            charts::fit::studentised_label(self.model),
            msg!(diagnose_cook),
        ];
        let mut grid = Grid::new(msg!(diagnose_influence_caption), header);
        for row in charts::fit::largest(&influence.cook, WORST_ROWS) {
            grid.row([
                name(row).into(),
                style.fixed(influence.leverage[row]),
                style.fixed(influence.studentized[row]),
                style.number(influence.cook[row]),
            ]);
        }
        document.grid(grid);

        let suspects = Suspects::of(
            influence,
            self.model.estimates()?.summary.scale.df,
            self.level,
        );
        let named = |rows: &[usize]| {
            let names = Vec::from_iter(rows.iter().copied().map(name));
            (!names.is_empty()).then(|| all_named(&names))
        };
        let bound_text = style.text(suspects.outlier_bound);
        document.paragraph(match named(&suspects.outliers) {
            Some(rows) => msg!(outliers_studentised_residual_beyond, bound_text, rows),
            None => msg!(no_row_outlier_studentised, bound_text),
        });
        document.paragraph(match named(&suspects.influential) {
            Some(rows) => msg!(cook_distance_above_check, high_cook = HIGH_COOK, rows),
            None => msg!(no_cook_distance_above, high_cook = HIGH_COOK),
        });
        let doubtful = suspects.outliers.iter().chain(&suspects.influential);
        let statements = self.remedies.without_rows(doubtful.copied());
        if !statements.is_empty() {
            document.paragraph(msg!(remedy_rows));
            add_statements(document, &statements);
        }
        if let Some(rows) = named(&suspects.decisive) {
            document.note(msg!(leverage_each_alone_decides, most_named = rows));
        }
        Ok(())
    }
}

impl Rows<'_> {
    /// The influence of every row.
    fn rows(&self) -> Result<Table> {
        let candidates = &self.model.origin()?.candidates;
        let influence = self.found;
        let numbers = (0..self.model.n)
            .map(|row| candidates.problem.data.table_row(row))
            .map(|row| candidates.table.row_number(row) as f64);
        let columns = [
            ("row", numbers.collect()),
            ("leverage", Column::from(influence.leverage.clone())),
            ("studentized", Column::from(influence.studentized.clone())),
            ("cook", Column::from(influence.cook.clone())),
        ];
        let columns = columns.map(|(name, column)| (name.to_string(), column));
        Ok(Table::new(self.model.n, columns))
    }
}
