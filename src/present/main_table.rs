//! The table that `save` writes for a result.

use crate::diagnostic::{Result, bail};
use crate::document::{Block, Grid, Style};
use crate::table::{Column, Table, Text};
use crate::value::{Object, Value};

/// Every row of its chief table, at full precision; or else its single figures, as one row.
pub fn of(result: &dyn Object) -> Result<Table> {
    if let Some(table) = result.table() {
        return Ok(table);
    }
    let document = result.document(&Style::whole())?;
    if let Some(Block::Grid(grid)) = document.main_grid().map(|at| &document.blocks[at]) {
        return Ok(of_grid(grid));
    }
    let mut figures = Vec::new();
    for field in result.fields() {
        if let Value::Number(number) = (field.get)()? {
            figures.push((field.name.to_string(), Column::from(vec![number])));
        }
    }
    if figures.is_empty() || result.kind() == "model" {
        bail!(result_no_table_save);
    }
    Ok(Table::new(1, figures))
}

fn of_grid(grid: &Grid) -> Table {
    let mut table = Table::new(grid.rows.len(), []);
    for (at, header) in grid.header.iter().enumerate() {
        let cells = grid.rows.iter().map(|row| &row[at]);
        let column = match grid.is_numeric(at) {
            true => cells.map(|cell| cell.number.unwrap_or(f64::NAN)).collect(),
            false => Column::Text(Text::new(
                cells.map(|cell| Some(&cell.text).filter(|text| !text.is_empty())),
            )),
        };
        let mut name = header.clone();
        while table.columns.contains_key(&name) {
            name.push('_');
        }
        table.columns.insert(name, column);
    }
    table
}
