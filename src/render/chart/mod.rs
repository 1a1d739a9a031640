//! A chart as a picture. `scene` lays it out once; SVG, PNG and TikZ draw that scene.

mod calendar;
mod frame;
pub mod scale;
pub mod scene;

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use resvg::{tiny_skia, usvg};
use unicode_width::UnicodeWidthChar;

use self::scene::{Anchor, Scene, Shape};
use super::escape_markup;
use crate::diagnostic::{Result, bail, error};

const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', \
    'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
/// For a text with Chinese in it. Left to fall back, a PNG takes whichever font comes first.
const CHINESE_FONTS: &str = "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
/// Pixels in a PNG for each of the scene's.
pub const PNG_SCALE: f32 = 2.0;

/// The scene as an SVG file.
pub fn svg(scene: &Scene) -> String {
    let Scene { width, height, .. } = scene;
    let title = escape_markup(&scene.title);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" font-family="{FONTS}"><title>{title}</title><rect width="100%" height="100%" fill="#fff"/>"##
    );
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let path = |points: &[(f64, f64)]| {
        points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    for shape in &scene.shapes {
        // Writing to a string cannot fail.
        let _ = match shape {
            Shape::Line {
                points,
                color,
                width,
                is_dashed,
            } => {
                let dashes = if *is_dashed {
                    r#" stroke-dasharray="5 4""#
                } else {
                    ""
                };
                write!(
                    svg,
                    r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round"{dashes}/>"#,
                    path(points),
                    hex(*color)
                )
            }
            Shape::Area {
                points,
                color,
                opacity,
            } => {
                write!(
                    svg,
                    r#"<polygon points="{}" fill="{}" fill-opacity="{opacity}"/>"#,
                    path(points),
                    hex(*color)
                )
            }
            Shape::Dots {
                points,
                color,
                radius,
            } => {
                let dots: String = points
                    .iter()
                    .map(|(x, y)| format!("M{x:.1} {y:.1}h.01"))
                    .collect();
                write!(
                    svg,
                    r#"<path d="{dots}" stroke="{}" stroke-opacity=".75" stroke-width="{}" stroke-linecap="round"/>"#,
                    hex(*color),
                    2.0 * radius
                )
            }
            Shape::Text {
                at: (x, y),
                text,
                size,
                anchor,
            } => {
                let place = match anchor {
                    Anchor::Start => format!(r#"x="{x:.1}" y="{y:.1}""#),
                    Anchor::Middle => format!(r#"x="{x:.1}" y="{y:.1}" text-anchor="middle""#),
                    Anchor::End => format!(r#"x="{x:.1}" y="{y:.1}" text-anchor="end""#),
                    Anchor::Upwards => {
                        format!(
                            r#"transform="translate({x:.1} {y:.1}) rotate(-90)" text-anchor="middle""#
                        )
                    }
                };
                let fonts = match text.chars().any(|letter| letter.width() == Some(2)) {
                    true => format!(r#" font-family="{CHINESE_FONTS}""#),
                    false => String::new(),
                };
                write!(
                    svg,
                    r##"<text {place}{fonts} font-size="{size}" fill="#222">{}</text>"##,
                    escape_markup(text)
                )
            }
        };
    }
    svg + "</svg>\n"
}

/// The scene as a PNG file, with letters from this machine's fonts.
pub fn png(scene: &Scene) -> Result<Vec<u8>> {
    static SYSTEM_FONTS: OnceLock<Arc<usvg::fontdb::Database>> = OnceLock::new();
    let fontdb = SYSTEM_FONTS.get_or_init(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_system_fonts();
        // Any font is better than no labels, where none of the named ones is present.
        let first = fonts
            .faces()
            .find_map(|face| face.families.first().cloned());
        if let Some((family, _)) = first {
            fonts.set_sans_serif_family(family);
        }
        Arc::new(fonts)
    });
    if fontdb.is_empty() {
        bail!(machine_no_fonts_picture);
    }
    let failed =
        |cause: &dyn std::fmt::Display| error!(picture_could_not_drawn, cause = cause.to_string());
    let fonts = usvg::FontdbResolver::new(|| fontdb.clone());
    let resolvers = usvg::Resolvers {
        font: &fonts,
        ..Default::default()
    };
    let tree = usvg::Tree::from_str(&svg(scene), &usvg::Options::default(), &resolvers)
        .map_err(|cause| failed(&cause))?;
    let pixels = |length: f64| (length as f32 * PNG_SCALE) as u32;
    let mut pixmap = tiny_skia::Pixmap::new(pixels(scene.width), pixels(scene.height))
        .ok_or_else(|| error!(picture_has_no_size))?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE),
        &mut pixmap.as_mut(),
    );
    pixmap.encode_png().map_err(|cause| failed(&cause))
}
