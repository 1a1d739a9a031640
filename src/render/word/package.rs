//! The zip of XML parts that a Word file is.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::message::Language;

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// What a language's readers expect of a paper's text.
struct Conventions {
    /// In half points.
    size: usize,
    /// In 240ths of a line.
    leading: usize,
    /// Of a paragraph's first line, in characters.
    indent: usize,
    side: &'static str,
}

/// Latin text is tagged as English in any paper, or a number could break at any digit.
fn styles(language: Language) -> String {
    let conventions = match language {
        Language::English => Conventions {
            size: 22,
            leading: 264,
            indent: 0,
            side: "left",
        },
        Language::Chinese => Conventions {
            size: 24,
            leading: 324,
            indent: 2,
            side: "both",
        },
    };
    format!(
        include_str!("parts/styles.xml"),
        size = conventions.size,
        leading = conventions.leading,
        indent = conventions.indent * conventions.size * 10,
        side = conventions.side,
    )
}

/// Each relation is an id, a kind and a part.
fn relations(all: &[[String; 3]]) -> String {
    let relation = |[id, kind, part]: &[String; 3]| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{part}"/>"#)
    };
    format!(
        include_str!("parts/relations.xml"),
        String::from_iter(all.iter().map(relation))
    )
}

/// The file, from its paragraphs and its PNG pictures in order.
pub fn pack(body: &str, pictures: &[Vec<u8>], language: Language) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut related = Vec::from(
        ["styles", "settings", "footer", "fontTable"]
            .map(|kind| [kind.into(), kind.into(), format!("{kind}.xml")]),
    );
    let picture_part = |number| format!("media/picture{number}.png");
    for number in 1..=pictures.len() {
        related.push([
            format!("picture{number}"),
            "image".into(),
            picture_part(number),
        ]);
    }
    let main = ["document", "officeDocument", "word/document.xml"].map(String::from);
    let parts: [(&str, &str); 8] = [
        ("[Content_Types].xml", include_str!("parts/types.xml")),
        ("_rels/.rels", &relations(&[main])),
        (
            "word/document.xml",
            &format!(include_str!("parts/document.xml"), body),
        ),
        ("word/_rels/document.xml.rels", &relations(&related)),
        ("word/styles.xml", &styles(language)),
        ("word/settings.xml", include_str!("parts/settings.xml")),
        ("word/footer.xml", include_str!("parts/footer.xml")),
        ("word/fontTable.xml", include_str!("parts/fonts.xml")),
    ];
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(xml.as_bytes())?;
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (png, number) in pictures.iter().zip(1..) {
        zip.start_file(format!("word/{}", picture_part(number)), stored)?;
        zip.write_all(png)?;
    }
    Ok(zip.finish()?.into_inner())
}
