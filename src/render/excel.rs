//! A workbook: the report's text and plots on the first sheet, with a link to a sheet for each table.

use rust_xlsxwriter::{
    Format, FormatAlign, FormatBorder, IgnoreError, Image, Url, Workbook, Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::cells::{Layout, Side};
use super::chart::{self, scene::Scene};
use super::lines::wrapping;
use super::outline::Outline;
use super::{Report, prose};
use crate::diagnostic::{Result, error};
use crate::document::{Block, Cell, Grid, printable};
use crate::linalg::parallel;
use crate::message::msg;

/// Under Excel's limit on the text in a cell.
const CELL_CHARACTERS: usize = 32_000;
const HEADER_ROW: u32 = 3;
/// The usual height of a row.
const ROW_PIXELS: f64 = 20.0;

type Written<T> = std::result::Result<T, XlsxError>;

pub fn render(report: &Report) -> Result<Vec<u8>> {
    let charts = report.blocks.iter().filter_map(|block| match block {
        Block::Chart(chart) => Some(Scene::new(chart, false)),
        _ => None,
    });
    let scenes = Vec::from_iter(charts);
    let pictures = parallel::map(scenes.len(), usize::MAX, |at| chart::png(&scenes[at]));
    workbook(report, scenes.iter().zip(pictures))
        .map_err(|cause| error!(workbook_not_made, cause = cause.to_string()))
}

fn text(text: &str) -> String {
    printable(text).chars().take(CELL_CHARACTERS).collect()
}

/// `figures` has each chart's scene and picture, in order.
fn workbook<'a>(
    report: &Report,
    mut figures: impl Iterator<Item = (&'a Scene, Result<Vec<u8>>)>,
) -> Written<Vec<u8>> {
    let plain = Format::new();
    let bold = Format::new().set_bold();
    let mut front = Worksheet::new();
    front
        .set_name(msg!(report_sheet))?
        .set_column_width(0, 110)?
        .set_screen_gridlines(false)
        .set_print_fit_to_pages(1, 0);
    front.write_string_with_format(0, 0, text(&report.title), &bold.clone().set_font_size(15))?;
    let mut outline = Outline::new(report.is_paper);
    let mut sheets = Vec::new();
    let mut heading = "";
    let mut row = 1;
    for block in &report.blocks {
        let (lines, format) = match block {
            Block::Heading(words) => {
                // In a paper, not every table has a heading to replace this one.
                heading = if report.is_paper { "" } else { words };
                row += 1;
                (words.clone(), &bold)
            }
            Block::Prose(markdown) => (prose::plain(prose::events(markdown)), &plain),
            Block::Paragraph(words)
            | Block::Note(words)
            | Block::Verbatim(words)
            | Block::Error(words) => (words.clone(), &plain),
            Block::Equation(equation) => {
                let summands = equation.signed();
                let sum =
                    summands.map(|(sign, term)| format!(" {sign} {} {}", term.size, term.name));
                (
                    format!("{} ={}", equation.response, String::from_iter(sum)),
                    &plain,
                )
            }
            Block::Grid(grid) => {
                let name = sheet_name(sheets.len() + 1, &grid.caption);
                let caption = text(&format!("{} {}", outline.next_table(), grid.caption));
                let link = Url::new(format!("internal:'{name}'!A1"));
                front.write_url_with_text(row, 0, link, &caption)?;
                let mut sheet = sheet(grid)?;
                sheet
                    .set_name(name)?
                    .write_string_with_format(0, 0, text(heading), &bold)?
                    .write_string(1, 0, caption)?;
                sheets.push(sheet);
                row += 1;
                continue;
            }
            Block::Chart(chart) => {
                let mut caption = format!("{} {}", outline.next_figure(), chart.title);
                match figures.next() {
                    Some((scene, Ok(png))) => {
                        let image = Image::new_from_buffer(&png)?;
                        front.insert_image(
                            row,
                            0,
                            &image.set_scale_to_size(scene.width, scene.height, true),
                        )?;
                        row += (scene.height / ROW_PIXELS).ceil() as u32;
                    }
                    // A workbook is for its numbers, so it is worth having on a machine with no fonts.
                    Some((_, Err(cause))) => caption += &format!("\n{cause}"),
                    None => {}
                }
                (caption, &plain)
            }
            Block::Source(_) => continue,
        };
        for line in textwrap::wrap(&lines, wrapping(100)) {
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

/// The table's number and the first words of its caption.
fn sheet_name(number: usize, caption: &str) -> String {
    let phrase = caption.chars().take_while(|&c| !":;,：；，".contains(c));
    let words = phrase.filter(|&c| c.is_alphanumeric() || c == ' ');
    format!("{number} {}", String::from_iter(words.take(24)))
        .trim()
        .to_string()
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

fn sheet(grid: &Grid) -> Written<Worksheet> {
    let mut sheet = Worksheet::new();
    sheet
        .set_freeze_panes(HEADER_ROW + 1, 0)?
        .set_screen_gridlines(false)
        .set_print_fit_to_pages(1, 0);
    for (at, layout) in Layout::of(grid).iter().enumerate() {
        write_column(&mut sheet, grid, at, layout.side)?;
    }
    let last_row = HEADER_ROW + grid.rows.len() as u32;
    if grid.is_journal {
        // Excel would offer to turn a standard error in brackets into a negative number.
        let last_column = grid.header.len().saturating_sub(1) as u16;
        let warning = IgnoreError::NumberStoredAsText;
        sheet.ignore_error_range(HEADER_ROW, 0, last_row, last_column, warning)?;
    }
    let small = Format::new().set_font_size(9);
    for (line, row) in grid.footnote.lines().zip(last_row + 1..) {
        sheet.write_string_with_format(row, 0, text(line), &small)?;
    }
    Ok(sheet)
}

fn write_column(sheet: &mut Worksheet, grid: &Grid, at: usize, side: Side) -> Written<()> {
    let column = at as u16;
    let name = &grid.header[at];
    let base = match side {
        Side::Left => Format::new()
            .set_align(FormatAlign::Left)
            .set_indent(u8::from(at > 0)),
        Side::Centre => Format::new().set_align(FormatAlign::Center),
        Side::Right => Format::new().set_align(FormatAlign::Right),
    };
    let ruled = base
        .clone()
        .set_bold()
        .set_border_top(FormatBorder::Medium)
        .set_border_bottom(FormatBorder::Thin);
    sheet.write_string_with_format(HEADER_ROW, column, text(name), &ruled)?;
    let widths = grid.rows.iter().map(|row| row[at].text.width());
    let widest = widths.fold(name.width(), usize::max);
    sheet.set_column_width(column, widest.clamp(6, 70) as f64 + 3.0)?;
    for (index, cells) in grid.rows.iter().enumerate() {
        let row = HEADER_ROW + 1 + index as u32;
        let cell = &cells[at];
        let mut format = base.clone();
        if grid.marked == Some(index) {
            format = format.set_bold();
        }
        if grid.footer_from == Some(index) {
            format = format.set_border_top(FormatBorder::Thin);
        }
        if index + 1 == grid.rows.len() {
            format = format.set_border_bottom(FormatBorder::Medium);
        }
        match cell.number.filter(|number| number.is_finite()) {
            Some(number) => {
                let format = format.set_num_format(number_format(cell));
                sheet.write_number_with_format(row, column, number, &format)
            }
            None => sheet.write_string_with_format(row, column, text(&cell.text), &format),
        }?;
    }
    Ok(())
}
