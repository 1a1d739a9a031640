//! The data rows of a sheet. Stored numbers are taken as they are; text is read as in any file.

use super::{Chunk, Plan, Scan, Scanner};
use crate::table::read::number;
use crate::table::read::sheet::{Cell, Sheet};

impl<'a> Scanner<'a> {
    pub(super) fn add_sheet(&self, sheet: &'a Sheet, plans: &[Plan], scan: &mut Scan<'a>) {
        let rows = || {
            self.layout
                .parts()
                .flatten()
                .filter(|&row| row >= sheet.top)
        };
        let stores_numbers =
            |column: usize| rows().any(|row| matches!(sheet.row(row)[column], Cell::Number(_)));
        let stores_numbers: Vec<bool> = (0..plans.len()).map(stores_numbers).collect();
        let mut chunk = Chunk::new(0, plans.len());
        for row in rows() {
            let (cells, beyond) = sheet.row(row).split_at(plans.len());
            scan.cells_aside += beyond.iter().filter(|cell| !cell.is_blank()).count();
            if cells.iter().all(Cell::is_blank) {
                scan.empty_rows += 1;
                continue;
            }
            scan.rows += 1;
            for (column, (cell, &plan)) in cells.iter().zip(plans).enumerate() {
                let cell = self.unmerged(sheet, cell, column, plan, &mut chunk);
                let value = self.typed_value(cell, row, plan, column, &mut chunk);
                // A sheet stores 3% as 0.03, so one that was typed as text must match its
                // neighbours.
                let is_share = stores_numbers[column] && chunk.signs[column] & number::PERCENT != 0;
                if is_share {
                    chunk.signs[column] = chunk.signs[column] & !number::PERCENT | number::SHARE;
                    chunk.oddities(column).percents = 0;
                }
                chunk
                    .cells
                    .push(if is_share { value / 100.0 } else { value });
            }
        }
        for (index, column) in scan.columns.iter_mut().enumerate() {
            column.append(&chunk, index, plans, scan.rows, 0);
        }
    }

    /// The value that a merged cell shows. Neither a name nor a heading across the row is a value.
    fn unmerged(
        &self,
        sheet: &'a Sheet,
        cell: &'a Cell,
        column: usize,
        plan: Plan,
        chunk: &mut Chunk,
    ) -> &'a Cell {
        let Cell::Merged(index) = *cell else {
            return cell;
        };
        let shown = &sheet.cells[index];
        let is_heading =
            matches!(shown, Cell::Text(_)) && plan != Plan::Text && index % sheet.width != column;
        if is_heading || sheet.top + index / sheet.width < self.layout.body.start {
            return &Cell::Empty;
        }
        chunk.signs[column] |= number::MERGED;
        shown
    }

    fn typed_value(
        &self,
        cell: &'a Cell,
        row: usize,
        plan: Plan,
        column: usize,
        chunk: &mut Chunk<'a>,
    ) -> f64 {
        let is_missing = |value: f64| {
            self.options
                .missing
                .iter()
                .any(|word| word.parse() == Ok(value))
        };
        match (cell, plan) {
            (_, Plan::Skip) => return f64::NAN,
            (&Cell::Number(value), _) if is_missing(value) => {}
            (&Cell::Number(value), Plan::Numbers(_)) => return value,
            (Cell::Error, _) => chunk.signs[column] |= number::ERROR_CELL,
            (Cell::Uncomputed, _) => {
                chunk.oddities(column).first_uncomputed.get_or_insert(row);
            }
            _ => return self.value(cell.text(), row, plan, column, chunk),
        }
        chunk.oddities(column).missing += 1;
        f64::NAN
    }
}
