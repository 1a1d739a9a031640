//! The verbs that move cells about: `sort`, `longer` and `wider`.

use std::sync::Arc;

use super::prepare::{columns, new_name, table_verb};
use super::spec::{ANY, Kind, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::message::{Noun, counted, key, listed_up_to, msg};
use crate::present::table::shape;
use crate::syntax::{Expr, ExprKind, Op};
use crate::table::descent::{Link, Parent};
use crate::table::groups::Groups;
use crate::table::matching::NO_ROW;
use crate::table::{Column, Table, Text};

pub static SORT: Verb = table_verb(
    Spec {
        name: "sort",
        usage: "sort KEY, -KEY, …",
        text: key!(help_sort),
        options: &[],
        example: "load mtcars\nsort cyl, -mpg\nprint head(mpg)",
    },
    Subject::Items(1, ANY),
    sort,
);

pub static LONGER: Verb = table_verb(
    Spec {
        name: "longer",
        usage: "longer FIRST:LAST, … with names=NAME, values=NAME",
        text: key!(help_longer),
        options: &[
            option("names", key!(option_names)).of(Kind::Names),
            option("values", key!(option_values)).of(Kind::Names),
        ],
        example: "load \"\"\"\n\
                  land,2019,2020\n\
                  A,1,2\n\
                  B,3,4\n\
                  \"\"\"\n\
                  longer `2019`:`2020` with names=year, values=gdp",
    },
    Subject::Items(1, ANY),
    longer,
);

pub static WIDER: Verb = table_verb(
    Spec {
        name: "wider",
        usage: "wider with names=COLUMN, values=COLUMN",
        text: key!(help_wider),
        options: &[
            option("names", key!(option_names_reshape)).of(Kind::Names),
            option("values", key!(option_values_reshape)).of(Kind::Names),
        ],
        example: "load airquality\nkeep Month, Day, Temp\nwider with names=Month, values=Temp",
    },
    Subject::Items(0, 0),
    wider,
);

/// Rearranges some tables, and their unfilled forms in the same way, so that a filled cell stays
/// known as one.
pub fn carrying_fills(
    tables: &[&Table],
    rearrange: impl Fn(&[&Table]) -> Result<Table>,
) -> Result<Table> {
    let mut result = rearrange(tables)?;
    if tables.iter().any(|table| !table.unfilled.is_empty()) {
        let bare: Vec<Table> = tables.iter().map(|table| table.without_fills()).collect();
        let bare = rearrange(&Vec::from_iter(&bare))?;
        let has_fills = |(name, column): &(&String, &Column)| {
            column.missing_count() > result.columns[name.as_str()].missing_count()
        };
        result.unfilled = bare
            .columns
            .iter()
            .filter(has_fills)
            .map(|(name, column)| (name.clone(), column.clone()))
            .collect();
    }
    Ok(result)
}

fn sort(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    let scope = call.scope().over(&table);
    let ranks = |key: &Expr| -> Result<Groups> {
        let values = |key: &Expr| match key.kind {
            ExprKind::Number(_) | ExprKind::Text(_) => {
                Err(crate::diagnostic::error!(value_not_column_column).at(key.span))
            }
            _ => scope.evaluate_column(&crate::formula::resolve_holes(key, &scope, &table, true)?),
        };
        Ok(match &key.kind {
            ExprKind::Prefix(Op::Minus, key) => Groups::descending(&values(key)?),
            _ => Groups::new(table.rows, [&values(key)?]),
        })
    };
    let order = call
        .subjects()
        .map(ranks)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .reduce(Groups::within);
    let rows = order.map(|order| order.members().rows).unwrap_or_default();
    let keys: Vec<String> = call.subjects().map(ToString::to_string).collect();
    call.change_table(
        table.take(&rows),
        msg!(
            sorted_rows,
            rows = counted(table.rows, Noun::Row),
            keys = keys.join(", ")
        ),
        Vec::new(),
    )
}

/// The columns that `names` and `values` call for.
fn pair_of_names(call: &Call) -> Result<[String; 2]> {
    let options = call.options()?;
    let named = |option: &str, default: &str| {
        options
            .expr(option)
            .map_or(Ok(default.to_string()), |expr| new_name(call, expr))
    };
    let pair = [named("names", "name")?, named("values", "value")?];
    if pair[0] == pair[1] {
        bail!(names_values_must_two);
    }
    Ok(pair)
}

/// Some rows of the table, without the columns that are about to be turned.
fn other_columns(table: &Table, turned: &[String], rows: &[u32]) -> Table {
    let mut rest = table.clone();
    let turned: std::collections::HashSet<&String> = turned.iter().collect();
    rest.columns = table
        .columns
        .iter()
        .filter(|(name, _)| !turned.contains(name))
        .map(|(name, column)| (name.clone(), column.clone()))
        .collect();
    rest.unfilled = Default::default();
    turned
        .into_iter()
        .for_each(|name| rest.history.forget(name));
    rest.take(rows)
}

fn check_free(table: &Table, name: &str) -> Result<()> {
    if table.columns.contains_key(name) {
        bail!(reshaped_name_is_taken, name);
    }
    Ok(())
}

fn longer(call: &mut Call) -> Result<Outcome> {
    let source = call.table()?;
    let turned = columns(call, &source, call.subjects())?;
    let [names, values] = pair_of_names(call)?;
    if turned.is_empty() {
        bail!(longer_needs_columns_turn);
    }
    limits::check_table(
        source.rows.saturating_mul(turned.len()),
        source.columns.len() - turned.len() + 2,
    )?;
    let cells = || {
        (0..source.rows as u32)
            .flat_map(|row| (0..turned.len() as u32).map(move |column| (row, column)))
    };
    let (rows, which): (Vec<u32>, Vec<u32>) = cells().unzip();
    let places: Vec<u32> = cells()
        .map(|(row, column)| column * source.rows as u32 + row)
        .collect();
    let table = carrying_fills(&[&source], |tables| {
        let parts = turned
            .iter()
            .map(|name| tables[0].column(name).cloned())
            .collect::<Result<Vec<_>>>()?;
        let all = match Column::concat(&parts) {
            Ok(all) => all,
            Err(clash) => bail!(
                longer_mixes_types,
                numbers = turned[clash.numbers],
                text = turned[clash.text]
            ),
        };
        let mut table = other_columns(tables[0], &turned, &rows);
        for (name, column) in [
            (&names, names_as_column(&turned).take(&which)),
            (&values, all.take(&places)),
        ] {
            check_free(&table, name)?;
            table.make(name, column, call.text.to_string(), None, &[]);
        }
        Ok(table)
    })?;
    let headline = msg!(
        made_longer,
        columns = counted(turned.len(), Noun::Column),
        names,
        values,
        shape = shape(&table)
    );
    let parent = Parent::new(&source, Link::Spread(turned.len()));
    call.change_table(
        table.descended_from(vec![parent], Vec::new()),
        headline,
        Vec::new(),
    )
}

fn names_as_column(names: &[String]) -> Column {
    let numbers = |suffix: &str| -> Option<Column> {
        names
            .iter()
            .map(|name| {
                name.strip_suffix(suffix)?
                    .trim()
                    .parse::<f64>()
                    .ok()
                    .filter(|number| number.is_finite())
            })
            .collect()
    };
    numbers("")
        .or_else(|| numbers("年"))
        .unwrap_or_else(|| Column::Text(Text::new(names.iter().map(Some))))
}

fn wider(call: &mut Call) -> Result<Outcome> {
    let source = call.table()?;
    let turned = pair_of_names(call)?;
    let observed = source.without_fills();
    let names = observed.column(&turned[0])?;
    source.column(&turned[1])?;
    if let Some(row) = (0..source.rows).find(|&row| names.is_missing(row)) {
        bail!(
            wider_name_is_missing,
            name = turned[0],
            row = source.row_namer()(row)
        );
    }
    let ids: Vec<&String> = source
        .columns
        .keys()
        .filter(|name| !turned.contains(name))
        .collect();
    let id_columns = ids
        .iter()
        .map(|id| observed.column(id))
        .collect::<Result<Vec<_>>>()?;
    let new_rows = Groups::new(source.rows, id_columns).by_appearance();
    let new_columns = Groups::new(source.rows, [names]).by_appearance();
    let firsts = new_rows.first_rows();
    limits::check_table(firsts.len(), new_columns.count)?;
    let mut cells = vec![vec![NO_ROW; firsts.len()]; new_columns.count];
    for (row, (&new_row, &new_column)) in
        new_rows.of_row.iter().zip(&new_columns.of_row).enumerate()
    {
        let earlier = std::mem::replace(
            &mut cells[new_column as usize][new_row as usize],
            row as u32,
        );
        if earlier != NO_ROW {
            bail!(
                wider_rows_clash,
                earlier = source.row_number(earlier as usize),
                row = source.row_number(row),
                keys = observed.describe_row(row, ids.iter().copied().take(5).chain([&turned[0]]))
            );
        }
    }
    let headers: Vec<String> = new_columns
        .first_rows()
        .into_iter()
        .map(|row| {
            names
                .text_at(row as usize)
                .unwrap_or_default()
                .replace(['`', '\n'], " ")
        })
        .collect();
    let table = carrying_fills(&[&source], |tables| {
        let mut table = other_columns(tables[0], &turned, &firsts);
        for (header, rows) in headers.iter().zip(&cells) {
            check_free(&table, header)?;
            table.make(
                header,
                tables[0].columns[turned[1].as_str()].take_or_missing(rows),
                call.text.to_string(),
                None,
                &[],
            );
        }
        Ok(table)
    })?;
    let empty = firsts.len() * headers.len() - source.rows;
    let notes =
        (empty > 0).then(|| msg!(no_row_gave_value, new_cells = counted(empty, Noun::NewCell)));
    let headline = msg!(
        made_wider,
        headers = listed_up_to(&headers, 8),
        shape = shape(&table)
    );
    let parent = Parent::new(&source, Link::Merged(Arc::new(new_rows.of_row)));
    call.change_table(
        table.descended_from(vec![parent], Vec::new()),
        headline,
        notes.into_iter().collect(),
    )
}
