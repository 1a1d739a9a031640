//! A Word document, with three-line tables and pictures.

use docx_rs::{
    AlignmentType, Docx, LineSpacing, PageMargin, Paragraph, Pic, Run, RunFonts, Style, StyleType,
    Table, TableAlignmentType, TableCell, TableCellBorder, TableCellBorderPosition,
    TableCellBorders, TableCellMargins, TableRow, WidthType,
};
use pulldown_cmark::{Event, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use super::chart::scene::Scene;
use super::math::Formula;
use super::{Report, chart, code_spans, prose};
use crate::diagnostic::{Result, error};
use crate::document::{Block, Cell, Grid, printable};
use crate::linalg::parallel;

/// In twentieths of a point: A4, less the margins.
const TEXT_WIDTH: usize = 9500;
/// English metric units for each of a scene's pixels.
const EMU_PER_PIXEL: f64 = 8000.0;

fn run(text: &str) -> Run {
    Run::new().add_text(printable(text))
}

fn fonts(name: &str) -> RunFonts {
    RunFonts::new()
        .ascii(name)
        .hi_ansi(name)
        .east_asia("SimSun")
}

fn formula_run(formula: &Formula) -> Run {
    formula.plain().map_or_else(
        || run(&formula.source()).fonts(fonts("Consolas")),
        |line| run(&line).italic(),
    )
}

fn styled(style: &str, text: &str) -> Paragraph {
    let add = |paragraph: Paragraph, (is_code, part)| {
        paragraph.add_run(if is_code {
            run(part).fonts(fonts("Consolas"))
        } else {
            run(part)
        })
    };
    code_spans(text).fold(Paragraph::new().style(style), add)
}

/// Code stays on the page of what follows it, which is its result.
fn add_code(docx: Docx, text: &str) -> Docx {
    text.lines().fold(docx, |docx, line| {
        docx.add_paragraph(
            Paragraph::new()
                .style("Code")
                .add_run(run(line))
                .keep_next(true),
        )
    })
}

fn styles(docx: Docx) -> Docx {
    let style = |id: &str, name: &str, size: usize, before: u32, after: u32| {
        Style::new(id, StyleType::Paragraph)
            .name(name)
            .size(size)
            .line_spacing(LineSpacing::new().before(before).after(after))
    };
    let heading = |level: usize, size: usize| {
        style(
            &format!("Heading{level}"),
            &format!("heading {level}"),
            size,
            280,
            100,
        )
        .bold()
        .outline_lvl(level - 1)
    };
    let all = [
        style("Title", "Title", 40, 0, 240).bold(),
        heading(1, 28),
        heading(2, 24),
        heading(3, 22),
        style("BodyText", "Body Text", 22, 100, 80),
        style("Caption", "caption", 19, 160, 80).align(AlignmentType::Center),
        style("Note", "Note", 19, 60, 40).color("444444"),
        style("Code", "Code", 18, 0, 0)
            .fonts(fonts("Consolas"))
            .color("555555"),
        style("TableText", "Table Text", 18, 15, 15),
    ];
    all.into_iter().fold(docx, Docx::add_style)
}

/// The width that each column asks for.
fn natural_widths(grid: &Grid) -> Vec<usize> {
    let length = |at: usize| {
        grid.rows
            .iter()
            .zip(grid.paddings(at))
            .map(|(row, padding)| row[at].text.width() + padding)
            .fold(grid.header[at].width(), usize::max)
    };
    (0..grid.header.len())
        .map(|at| if grid.is_numeric(at) { length(at) } else { length(at).min(36) } * 98 + 200)
        .collect()
}

/// A table that is too wide for the page goes on in further panels, so that no number wraps.
fn add_table(docx: Docx, grid: &Grid) -> Docx {
    let panels = crate::document::panels(&natural_widths(grid), TEXT_WIDTH)
        .into_iter()
        .enumerate();
    panels.fold(docx, |docx, (at, columns)| {
        let pick = |cells: &Vec<Cell>| {
            columns
                .iter()
                .map(|&column| cells[column].clone())
                .collect()
        };
        let header = columns
            .iter()
            .map(|&column| grid.header[column].clone())
            .collect();
        let docx = if at > 0 {
            docx.add_paragraph(
                Paragraph::new()
                    .style("Caption")
                    .add_run(run("(continued)"))
                    .keep_next(true),
            )
        } else {
            docx
        };
        docx.add_table(table(&Grid {
            header,
            rows: grid.rows.iter().map(pick).collect(),
            caption: String::new(),
            footnote: String::new(),
            ..*grid
        }))
    })
}

fn table(grid: &Grid) -> Table {
    let (header, widths): (Vec<Cell>, _) = (
        grid.header.iter().map(Cell::from).collect(),
        natural_widths(grid),
    );
    let rows = || std::iter::once(&header).chain(&grid.rows);
    let (is_numeric, paddings): (Vec<bool>, Vec<_>) = (0..header.len())
        .map(|at| (grid.is_numeric(at), grid.paddings(at)))
        .unzip();
    let row = |(row, cells): (usize, &Vec<Cell>)| {
        let cell = |(at, cell): (usize, &Cell)| {
            let padding = "\u{2007}".repeat(row.checked_sub(1).map_or(0, |row| paddings[at][row]));
            let text = run(&format!(
                "{}{padding}",
                if cell.number.is_some() {
                    cell.text.replace('-', "−")
                } else {
                    cell.text.clone()
                }
            ));
            let text = if row == 0 || grid.marked == Some(row - 1) {
                text.bold()
            } else {
                text
            };
            let paragraph = Paragraph::new()
                .style("TableText")
                .add_run(text)
                .keep_next(row < grid.rows.len() && grid.rows.len() < 40);
            let rule = |position, size| TableCellBorder::new(position).size(size);
            let mut borders = TableCellBorders::with_empty();
            if row == 0 {
                borders = borders
                    .set(rule(TableCellBorderPosition::Top, 12))
                    .set(rule(TableCellBorderPosition::Bottom, 6));
            } else if grid.footer_from == Some(row - 1) {
                borders = borders.set(rule(TableCellBorderPosition::Top, 4));
            }
            if row == grid.rows.len() {
                borders = borders.set(rule(TableCellBorderPosition::Bottom, 12));
            }
            let paragraph = paragraph.align(if is_numeric[at] {
                AlignmentType::Right
            } else {
                AlignmentType::Left
            });
            TableCell::new()
                .add_paragraph(paragraph)
                .width(widths[at], WidthType::Dxa)
                .set_borders(borders)
        };
        TableRow::new(cells.iter().enumerate().map(cell).collect()).cant_split()
    };
    let table = Table::without_borders(rows().enumerate().map(row).collect())
        .width(widths.iter().sum(), WidthType::Dxa);
    table
        .set_grid(widths)
        .align(TableAlignmentType::Center)
        .margins(TableCellMargins::new().margin(0, 70, 0, 70))
}

fn add_prose(mut docx: Docx, markdown: &str, last_level: &mut usize) -> Docx {
    let body = || Paragraph::new().style("BodyText");
    let (mut paragraph, mut lists, mut cells) =
        (body(), Vec::<Option<u64>>::new(), Vec::<Vec<Cell>>::new());
    let (mut is_bold, mut is_italic, mut events) = (false, false, prose::events(markdown));
    while let Some(event) = events.next() {
        let mut until = |is_end: fn(&Event) -> bool| {
            prose::plain(events.by_ref().take_while(|event| !is_end(event)))
        };
        let ends_paragraph = matches!(
            event,
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item)
                | Event::Start(Tag::List(_))
                | Event::HardBreak
        );
        if ends_paragraph && !paragraph.children.is_empty() {
            docx = docx.add_paragraph(std::mem::replace(&mut paragraph, body()));
        }
        let mut text = None;
        match event {
            _ if let Some(formula) = Formula::of(&event) => text = Some(formula_run(&formula)),
            Event::Text(own) => text = Some(run(&own)),
            Event::SoftBreak => text = Some(run(" ")),
            Event::Code(own) => text = Some(run(&own).fonts(fonts("Consolas"))),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => is_bold ^= true,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => is_italic ^= true,
            Event::Start(Tag::Heading { level, .. }) => {
                *last_level = (level as usize).clamp(2, 4);
                paragraph = Paragraph::new()
                    .style(&format!("Heading{}", *last_level - 1))
                    .keep_next(true);
            }
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => drop(lists.pop()),
            Event::Start(Tag::Item) => {
                let number = lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                paragraph = body().indent(Some(360 * lists.len() as i32), None, None, None);
                text = Some(run(
                    &number.map_or("• ".to_string(), |number| format!("{number}. "))
                ));
            }
            Event::Start(Tag::CodeBlock(_)) => {
                docx = add_code(
                    docx,
                    &until(|event| matches!(event, Event::End(TagEnd::CodeBlock))),
                )
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => cells.push(Vec::new()),
            Event::Start(Tag::TableCell) => cells.last_mut().into_iter().for_each(|row| {
                row.push(until(|event| matches!(event, Event::End(TagEnd::TableCell))).into())
            }),
            Event::End(TagEnd::Table) => {
                let mut grid = Grid::new(
                    "",
                    cells.first().into_iter().flatten().map(|cell| &cell.text),
                );
                cells.drain(..).skip(1).for_each(|row| grid.row(row));
                docx = add_table(docx, &grid);
            }
            _ => {}
        }
        let text = text
            .map(|text| if is_bold { text.bold() } else { text })
            .map(|text| if is_italic { text.italic() } else { text });
        paragraph = text.into_iter().fold(paragraph, Paragraph::add_run);
    }
    docx
}

pub fn render(report: &Report) -> Result<Vec<u8>> {
    let scenes: Vec<Scene> = report
        .blocks
        .iter()
        .filter_map(|block| {
            if let Block::Chart(own) = block {
                Some(Scene::new(own, false))
            } else {
                None
            }
        })
        .collect();
    let mut pictures = parallel::try_map(scenes.len(), usize::MAX, |at| chart::png(&scenes[at]))?
        .into_iter()
        .zip(&scenes)
        .zip(1..);
    let page = Docx::new()
        .default_fonts(fonts("Times New Roman"))
        .page_margin(
            PageMargin::new()
                .left(1200)
                .right(1200)
                .top(1300)
                .bottom(1300),
        );
    let (mut docx, mut prose_level, mut tables) = (
        styles(page).add_paragraph(Paragraph::new().style("Title").add_run(run(&report.title))),
        0,
        0,
    );
    let caption = |label: String, text: &str| {
        Paragraph::new()
            .style("Caption")
            .add_run(run(&label).bold())
            .add_run(run(text))
    };
    for block in &report.blocks {
        docx = match block {
            Block::Heading(text) => docx.add_paragraph(
                Paragraph::new()
                    .style(&format!("Heading{}", prose::result_level(prose_level) - 1))
                    .add_run(run(text))
                    .keep_next(true),
            ),
            Block::Prose(markdown) => add_prose(docx, markdown, &mut prose_level),
            Block::Source(text) | Block::Verbatim(text) | Block::Error(text) => {
                add_code(docx, text)
            }
            Block::Paragraph(text) => docx.add_paragraph(styled("BodyText", text)),
            Block::Note(text) => docx.add_paragraph(styled("Note", &format!("Note. {text}"))),
            Block::Equation(equation) => {
                let start = Paragraph::new()
                    .style("BodyText")
                    .align(AlignmentType::Center)
                    .add_run(run(&equation.response).italic())
                    .add_run(run(" ="));
                docx.add_paragraph(equation.signed().fold(start, |line, (sign, term)| {
                    let number = format!(" {}\u{a0}{}\u{a0}", sign.replace('-', "−"), term.size);
                    line.add_run(run(if term.name.is_empty() {
                        number.trim_end()
                    } else {
                        &number
                    }))
                    .add_run(run(&term.name).italic())
                }))
            }
            Block::Grid(grid) => {
                tables += 1;
                add_table(
                    docx.add_paragraph(
                        caption(format!("Table {tables}. "), &grid.caption).keep_next(true),
                    ),
                    grid,
                )
            }
            Block::Chart(own) => {
                let Some(((png, scene), number)) = pictures.next() else {
                    continue;
                };
                let picture = Pic::new_with_dimensions(png, 1, 1).size(
                    (scene.width * EMU_PER_PIXEL) as u32,
                    (scene.height * EMU_PER_PIXEL) as u32,
                );
                let paragraph = Paragraph::new()
                    .style("Caption")
                    .add_run(Run::new().add_image(picture))
                    .keep_next(true);
                docx.add_paragraph(paragraph)
                    .add_paragraph(caption(format!("Figure {number}. "), &own.title))
            }
        };
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    docx.build()
        .pack(&mut bytes)
        .map_err(|cause| error!(word_file_could_not, cause = cause.to_string()))?;
    Ok(bytes.into_inner())
}
