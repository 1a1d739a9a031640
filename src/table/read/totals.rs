//! Rows that sum up the others, and would swamp a fit.

use crate::table::{Column, Table};

const SUMS: [&str; 9] = ["total", "totals", "grandtotal", "sum", "合计", "总计", "总和", "全国", "全国合计"];
/// These come only under a table. On top, "Average" is more likely the first of some grades.
const OTHERS: [&str; 8] = ["mean", "average", "std.deviation", "standarddeviation", "平均", "平均值", "均值", "标准差"];
/// Longer tables are not made by hand.
const MOST_ROWS: usize = 100_000;
const COLUMNS_TRIED: usize = 5;

/// Yearbooks pad their labels with spaces, and a remark may follow in brackets.
pub fn is_label(cell: &str, is_first: bool) -> bool {
    let word = cell.split(['(', '（', ':', '：']).next().unwrap_or_default();
    let word = word.replace(char::is_whitespace, "").to_lowercase();
    SUMS.contains(&word.as_str()) || (!is_first && OTHERS.contains(&word.as_str()))
}

/// A note on a first or last row that is the sum of the rest in most of the first number columns.
pub fn unlabelled(table: &Table) -> Option<String> {
    let is_total = |&row: &usize| {
        let sums = table.columns.values().filter_map(|column| match column {
            Column::Numbers(values) if values[row].abs() > 0.0 => {
                let rest = values.iter().filter(|value| !value.is_nan()).sum::<f64>() - values[row];
                Some(if (rest / values[row] - 1.0).abs() < 1e-3 { 1 } else { -1 })
            }
            _ => None,
        });
        sums.take(COLUMNS_TRIED).sum::<i64>() > 0
    };
    let row = (6..=MOST_ROWS).contains(&table.rows).then(|| [table.rows - 1, 0])?.into_iter().find(is_total)? + 1;
    Some(format!("Row {row} is the sum of the other rows. If it is a total, leave it out: filter row() != {row}"))
}
