//! A workbook: the report's text on the first sheet, with a link to a sheet for each table.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Url, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::{Report, prose};
use crate::diagnostic::{Result, error};
use crate::document::{Block, Cell, Grid, printable};

/// Under Excel's limit on the text in a cell.
const CELL_CHARACTERS: usize = 32_000;

pub fn render(report: &Report) -> Result<Vec<u8>> {
    workbook(report).map_err(|cause| error!(workbook_could_not_made, cause = cause.to_string()))
}

fn text(text: &str) -> String {
    printable(text).chars().take(CELL_CHARACTERS).collect()
}

fn workbook(report: &Report) -> std::result::Result<Vec<u8>, XlsxError> {
    let (mut front, mut sheets, mut heading, mut row) = (Worksheet::new(), Vec::new(), "", 1);
    let (plain, bold) = (Format::new(), Format::new().set_bold());
    front
        .set_name("Report")?
        .set_column_width(0, 110)?
        .set_screen_gridlines(false)
        .set_print_fit_to_pages(1, 0);
    front.write_string_with_format(0, 0, text(&report.title), &bold.clone().set_font_size(15))?;
    for block in &report.blocks {
        let (lines, format) = match block {
            Block::Heading(own) => {
                (heading, row) = (own, row + 1);
                (own.clone(), &bold)
            }
            Block::Prose(markdown) => (prose::plain(prose::events(markdown)), &plain),
            Block::Paragraph(own) | Block::Note(own) | Block::Verbatim(own) | Block::Error(own) => {
                (own.clone(), &plain)
            }
            Block::Equation(own) => (
                format!(
                    "{} ={}",
                    own.response,
                    own.signed()
                        .map(|(sign, term)| format!(" {sign} {} {}", term.size, term.name))
                        .collect::<String>()
                ),
                &plain,
            ),
            Block::Grid(grid) => {
                let words = grid
                    .caption
                    .split([':', ';', ','])
                    .next()
                    .unwrap_or_default()
                    .chars()
                    .filter(|c| c.is_alphanumeric() || *c == ' ');
                let name = format!(
                    "{} {}",
                    sheets.len() + 1,
                    words.take(24).collect::<String>()
                )
                .trim()
                .to_string();
                let label = text(&format!("Table {}. {}", sheets.len() + 1, grid.caption));
                front.write_url_with_text(
                    row,
                    0,
                    Url::new(format!("internal:'{name}'!A1")),
                    label,
                )?;
                sheets.push(sheet(grid, heading, &name)?);
                row += 1;
                continue;
            }
            Block::Source(_) | Block::Chart(_) => continue,
        };
        for line in textwrap::wrap(&lines, 100) {
            front.write_string_with_format(row, 0, text(&line), format)?;
            row += 1;
        }
    }
    let mut workbook = Workbook::new();
    std::iter::once(front)
        .chain(sheets)
        .for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer()
}

/// Shows as many decimals as the other formats do, of the whole value.
fn number_format(cell: &Cell) -> String {
    let (digits, exponent) = cell
        .text
        .split_once('e')
        .map_or((cell.text.as_str(), ""), |(digits, _)| (digits, "E+00"));
    format!(
        "0{}{exponent}",
        digits
            .split_once('.')
            .map(|(_, decimals)| format!(".{}", "0".repeat(decimals.len())))
            .unwrap_or_default()
    )
}

fn sheet(grid: &Grid, heading: &str, name: &str) -> std::result::Result<Worksheet, XlsxError> {
    const HEADER_ROW: u32 = 3;
    let mut sheet = Worksheet::new();
    sheet
        .set_name(name)?
        .set_freeze_panes(HEADER_ROW + 1, 0)?
        .set_print_fit_to_pages(1, 0);
    sheet
        .write_string_with_format(0, 0, text(heading), &Format::new().set_bold())?
        .write_string(1, 0, text(&grid.caption))?;
    for (at, name) in grid.header.iter().enumerate() {
        let (column, side) = (
            at as u16,
            if grid.is_numeric(at) {
                FormatAlign::Right
            } else {
                FormatAlign::Left
            },
        );
        let base = Format::new()
            .set_align(side)
            .set_indent(u8::from(at > 0 && side == FormatAlign::Left));
        sheet.write_string_with_format(
            HEADER_ROW,
            column,
            text(name),
            &base
                .clone()
                .set_bold()
                .set_border_top(FormatBorder::Medium)
                .set_border_bottom(FormatBorder::Thin),
        )?;
        sheet.set_column_width(
            column,
            grid.rows
                .iter()
                .map(|row| row[at].text.width())
                .fold(name.width(), usize::max)
                .clamp(6, 70) as f64
                + 3.0,
        )?;
        for (index, cells) in grid.rows.iter().enumerate() {
            let (row, cell) = (HEADER_ROW + 1 + index as u32, &cells[at]);
            let mut format = if grid.marked == Some(index) {
                base.clone().set_bold()
            } else {
                base.clone()
            };
            format = format.set_border_top(if grid.footer_from == Some(index) {
                FormatBorder::Thin
            } else {
                FormatBorder::None
            });
            format = format.set_border_bottom(if index + 1 == grid.rows.len() {
                FormatBorder::Medium
            } else {
                FormatBorder::None
            });
            match cell.number.filter(|number| number.is_finite()) {
                Some(number) => sheet.write_number_with_format(
                    row,
                    column,
                    number,
                    &format.set_num_format(number_format(cell)),
                ),
                None => sheet.write_string_with_format(row, column, text(&cell.text), &format),
            }?;
        }
    }
    Ok(sheet)
}
