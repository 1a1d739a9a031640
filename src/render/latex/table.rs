//! A three-line table, with its caption above and its small print below.

use unicode_width::UnicodeWidthStr;

use super::text::escape;
use super::{centred, number, sentence};
use crate::document::{Cell, Grid};
use crate::render::cells::{Layout, Side, is_continuation};
use crate::render::lines::{is_chinese, wrapping};

/// Rows past which a table may break across pages.
const LONG_TABLE: usize = 40;
/// Columns past which a table is set tight, so that it need shrink less.
const WIDE_TABLE: usize = 9;

fn column(grid: &Grid, at: usize, side: Side) -> &'static str {
    let is_long = |text: &str| text.width() > 45 && text.contains(|c| c == ' ' || is_chinese(c));
    match side {
        Side::Right => "r",
        Side::Centre => "c",
        Side::Left if grid.rows.iter().any(|row| is_long(&row[at].text)) => {
            ">{\\raggedright\\arraybackslash}p{7.5cm}"
        }
        Side::Left => "l",
    }
}

/// A column's name in short lines.
fn stacked(name: &str) -> String {
    let lines = textwrap::wrap(name, wrapping(8).break_words(false));
    match Vec::from_iter(lines.iter().map(|line| escape(line))).as_slice() {
        [line] => line.clone(),
        lines => format!("\\shortstack{{{}}}", lines.join("\\\\")),
    }
}

fn cell(cell: &Cell, layout: &Layout, row: usize) -> String {
    let is_numeral = cell.number.is_some_and(f64::is_finite)
        && !cell.text.is_empty()
        && cell
            .text
            .chars()
            .all(|c| c.is_ascii_digit() || "+-.e<> ".contains(c));
    if is_numeral {
        return match layout.paddings[row] {
            _ if cell.text.contains('e') => format!("${}$", number(&cell.text)),
            0 => format!("${}$", cell.text),
            digits => format!("${}\\phantom{{{}}}$", cell.text, "0".repeat(digits)),
        };
    }
    let set = layout.typeset(cell);
    match set.stars {
        "" => escape(&set.text),
        stars => format!("{}$^{{{stars}}}$", escape(&set.text)),
    }
}

fn row(grid: &Grid, layouts: &[Layout], at: usize) -> String {
    let cells = grid.rows[at].iter().zip(layouts).map(|(entry, layout)| {
        let text = cell(entry, layout, at);
        if grid.marked == Some(at) {
            format!("{{\\bfseries\\boldmath {text}}}")
        } else {
            text
        }
    });
    let rule = if grid.footer_from == Some(at) {
        "\\midrule\n"
    } else {
        ""
    };
    // The star forbids a new page.
    let end = if is_continuation(grid, at + 1) {
        "\\\\*"
    } else {
        "\\\\"
    };
    format!("{rule}{} {end}\n", Vec::from_iter(cells).join(" & "))
}

pub fn table(grid: &Grid, label: &str) -> String {
    let layouts = Layout::of(grid);
    let columns = layouts.iter().enumerate();
    let columns: String = columns
        .map(|(at, layout)| column(grid, at, layout.side))
        .collect();
    let is_wide = layouts.len() > WIDE_TABLE;
    let heading = if is_wide { stacked } else { escape };
    let header = Vec::from_iter(grid.header.iter().map(|name| heading(name))).join(" & ");
    let spacing = match layouts.len() {
        _ if is_wide => "\\tabcolsep=3pt",
        ..=5 if grid.is_journal => "\\tabcolsep=14pt",
        _ => "",
    };
    let body: String = (0..grid.rows.len())
        .map(|at| row(grid, &layouts, at))
        .collect();
    let caption = format!("\\labelled{{{label}}}{{{}}}", escape(&grid.caption));
    let footnote = Vec::from_iter(grid.footnote.lines().map(sentence)).join("\\par ");
    let top = format!("{{{columns}}}\n\\toprule\n{header} \\\\\n\\midrule");
    if grid.rows.len() > LONG_TABLE {
        return format!(
            "{{\\centering{caption}}}\\nopagebreak\n{{\\footnotesize{spacing}\\begin{{longtable}}\
             {top}\\endhead\n{body}\\bottomrule\n\\end{{longtable}}\n{footnote}\\par}}"
        );
    }
    let small_print = match footnote.as_str() {
        "" => String::new(),
        text => format!("\n\\smallprint{{{text}}}"),
    };
    centred(&format!(
        "{caption}\\smallskip\n\\fitwidth{{\\small{spacing}\\begin{{tabular}}\
         {top}\n{body}\\bottomrule\n\\end{{tabular}}}}{small_print}"
    ))
}
