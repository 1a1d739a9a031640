//! Which cells of a sheet are merged.

use std::io::{Cursor, Read};

use calamine::{Dimensions, Sheets};

use super::unreadable;
use crate::diagnostic::Result;

/// The merged areas of the sheet at `index`.
pub fn find(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    bytes: &[u8],
    index: usize,
) -> Result<Vec<Dimensions>> {
    match workbook {
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_id(index).map_err(unreadable),
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_id(index).map_err(unreadable),
        Sheets::Xlsb(workbook) => workbook.merge_cells_by_sheet_id(index).map_err(unreadable),
        Sheets::Ods(_) => {
            let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
            let mut content = String::new();
            archive
                .by_name("content.xml")
                .map_err(unreadable)?
                .read_to_string(&mut content)
                .map_err(unreadable)?;
            Ok(content
                .split("<table:table ")
                .nth(index + 1)
                .map(spans)
                .unwrap_or_default())
        }
    }
}

/// calamine doesn't tell an OpenDocument table's merges, so they are counted from its tags.
fn spans(table: &str) -> Vec<Dimensions> {
    let mut found = Vec::new();
    let mut row = 0u32;
    let mut next_row = 0u32;
    let mut column = 0u32;
    for tag in table
        .split('<')
        .filter_map(|rest| Some(rest.split_once('>')?.0))
    {
        let count = |attribute: &str| {
            let value = tag
                .split_once(attribute)
                .and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
            value
                .and_then(|value| value.parse::<u32>().ok())
                .unwrap_or(1)
                .max(1)
        };
        match tag.split([' ', '\n', '/']).next() {
            Some("table:table-row") => {
                row = next_row;
                next_row = row.saturating_add(count("number-rows-repeated"));
                column = 0;
            }
            Some("table:table-cell" | "table:covered-table-cell") => {
                let bottom = row.saturating_add(count("number-rows-spanned") - 1);
                let right = column.saturating_add(count("number-columns-spanned") - 1);
                found.extend(
                    (bottom > row || right > column)
                        .then(|| Dimensions::new((row, column), (bottom, right))),
                );
                column = column.saturating_add(count("number-columns-repeated"));
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_are_placed_after_repeated_rows_and_cells() {
        let table = r#"<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>
            <table:table-row><table:table-cell table:number-columns-repeated="3"/>
            <table:table-cell table:number-rows-spanned="2"><text:p>a</text:p></table:table-cell></table:table-row>"#;
        assert_eq!(spans(table), [Dimensions::new((2, 3), (3, 3))]);
    }
}
