//! A Word document, with three-line tables, equations and pictures.

mod package;
mod prose;
mod table;
mod text;

use super::chart::scene::Scene;
use super::math::omml;
use super::outline::Outline;
use super::{Report, chart, escape_markup};
use crate::diagnostic::{Result, error};
use crate::document::Block;
use crate::linalg::parallel;
use crate::message::msg;
use text::{KEEP_NEXT, Look, code, display, heading, paragraph, sentence};

/// English metric units for each of a scene's pixels.
const EMU_PER_PIXEL: f64 = 8000.0;

pub fn render(report: &Report) -> Result<Vec<u8>> {
    let mut outline = Outline::new(report.is_paper);
    let mut scenes = Vec::new();
    let mut body = paragraph("Title", "", &Look::PLAIN.run(&report.title));
    for block in &report.blocks {
        body += &match block {
            Block::Heading(text) => match outline.result_level() {
                Some(level) => paragraph(heading(level), "", &Look::PLAIN.run(text)),
                None => paragraph("BodyText", KEEP_NEXT, &Look::BOLD.run(text)),
            },
            Block::Prose(markdown) => prose::write(markdown, &mut outline),
            Block::Source(text) | Block::Verbatim(text) | Block::Error(text) => code(text),
            Block::Paragraph(text) => paragraph("BodyText", "", &sentence(text)),
            Block::Note(text) => {
                let label = Look::PLAIN.run(&msg!(report_note_label).to_string());
                paragraph("Note", "", &(label + &sentence(text)))
            }
            Block::Equation(equation) => omml::fitted(equation)
                .iter()
                .map(|line| display(line))
                .collect(),
            Block::Grid(grid) => {
                caption(&outline.next_table(), &grid.caption, KEEP_NEXT) + &table::of_result(grid)
            }
            Block::Chart(plot) => {
                let scene = Scene::new(plot, false);
                let picture = picture(&scene, scenes.len() + 1);
                scenes.push(scene);
                picture + &caption(&outline.next_figure(), &plot.title, "")
            }
        };
    }
    let pictures = parallel::try_map(scenes.len(), usize::MAX, |at| chart::png(&scenes[at]))?;
    package::pack(&body, &pictures, report.language)
        .map_err(|cause| error!(word_file_not_made, cause = cause.to_string()))
}

fn caption(label: &str, text: &str, properties: &str) -> String {
    paragraph(
        "Caption",
        properties,
        &Look::PLAIN.run(&format!("{label} {text}")),
    )
}

fn picture(scene: &Scene, number: usize) -> String {
    let drawing = format!(
        include_str!("parts/picture.xml"),
        number = number,
        description = escape_markup(&scene.title),
        width = (scene.width * EMU_PER_PIXEL) as u32,
        height = (scene.height * EMU_PER_PIXEL) as u32,
    );
    paragraph("Figure", "", &drawing)
}
