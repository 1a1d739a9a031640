//! A report that can be handed in: no log, numbered captions, journal tables and a sound Word file.

use std::path::Path;

use calamine::{Data, Reader};
use regfit::document::{Block, Cell, Document, Grid};
use regfit::message::Language;
use regfit::render::Report;
use regfit::render::terminal::Terminal;
use unicode_width::UnicodeWidthStr;

use crate::reports::{FORMATS, read, unzipped};
use crate::support::*;

const ANALYSIS: &str = "#' # Cars\n#' ## Results\nload mtcars\nderive tons = wt / 2\n\
    fit mpg ~ tons + hp as m\nsave m with file=\"m.json\"\n";

fn run(script: &str) -> (tempfile::TempDir, Run) {
    let folder = folder(&[("s.reg", script)]);
    let run = regfit(folder.path(), &[&FORMATS[..], &["s.reg"]].concat());
    assert_eq!(run.status, 0, "{}", run.err);
    (folder, run)
}

fn word(folder: &Path) -> String {
    unzipped(folder, "r.docx", "word/document.xml")
}

/// HTML, Markdown, LaTeX, Word and Excel.
fn texts(folder: &Path) -> [String; 5] {
    [
        read(folder, "r.html"),
        read(folder, "r.md"),
        read(folder, "r.tex"),
        word(folder),
        unzipped(folder, "r.xlsx", "xl/sharedStrings.xml"),
    ]
}

#[test]
fn a_paper_has_no_log_and_only_the_authors_sections() {
    let log = ["mtcars", "derive", "m.json", "How to repeat", "digits=4"];
    let (whole, _) = run(&format!("set digits=4\n{ANALYSIS}"));
    assert!(
        log.iter()
            .all(|line| read(whole.path(), "r.md").contains(line))
    );

    let (paper, run) = run(&format!("set digits=4\nset source=false\n{ANALYSIS}"));
    for text in texts(paper.path()) {
        assert!(text.contains("Table 1.") && text.contains("tons"));
        assert!(log.iter().all(|line| !text.contains(line)) && !text.contains("source=false"));
    }
    assert!(run.out.contains("mtcars") && run.out.contains("m.json"));
    let markdown = read(paper.path(), "r.md");
    let headings = Vec::from_iter(markdown.lines().filter(|line| line.starts_with('#')));
    assert_eq!(headings, ["# Cars", "## Results"]);
    assert_eq!(word(paper.path()).matches("\"Heading").count(), 1);
}

#[test]
fn a_block_is_a_paper_and_the_terminal_says_what_it_leaves_out() {
    let script = "report \"a.md\" { set source=false; load mtcars; summarize top = max(mpg) by am }
        set source=true
        report \"b.md\" { load mtcars; print 1 }";
    let (folder, run) = run(script);
    let paper = read(folder.path(), "a.md");
    assert!(paper.contains("33.9") && !paper.contains("mtcars") && !paper.contains("source"));
    assert_eq!(run.out.matches("mtcars").count(), 1);
    assert!(read(folder.path(), "b.md").contains("load mtcars"));
}

#[test]
fn captions_and_fonts_follow_the_language() {
    let (folder, _) = run(&format!("set language=zh, source=false\n{ANALYSIS}"));
    let texts = texts(folder.path());
    for text in &texts {
        assert!(text.contains("表 1") && text.contains("表 2") && !text.contains("Table 1"));
    }
    assert!(
        texts[..4]
            .iter()
            .all(|text| text.contains("图 1") && text.contains("图 2"))
    );
    assert!(texts[0].contains("<html lang=\"zh-CN\">") && texts[2].contains("{ctex}"));
    let styles = unzipped(folder.path(), "r.docx", "word/styles.xml");
    assert!(
        ["SimSun", "SimHei", "w:val=\"en-US\" w:eastAsia=\"zh-CN\""]
            .iter()
            .all(|part| styles.contains(part))
    );
}

#[test]
fn words_pictures_have_their_own_ids_and_properties_keep_the_schemas_order() {
    let (folder, _) = run(&format!(
        "{ANALYSIS}#' - **a** `b`\n#'\n#' > *c*\ndiagnose m"
    ));
    let xml = word(folder.path());
    let ids = xml.split("<wp:docPr id=\"").skip(1);
    let ids =
        Vec::from_iter(ids.map(|rest| rest.split('"').next().unwrap().parse::<usize>().unwrap()));
    assert!(ids.len() > 2 && ids.is_sorted_by(|a, b| a < b));
    assert!(xml.contains("<m:oMathPara>"));

    let xml = xml + &unzipped(folder.path(), "r.docx", "word/styles.xml");
    let orders = [
        (
            "pPr",
            "pStyle keepNext widowControl spacing ind jc outlineLvl",
        ),
        ("rPr", "rFonts b i color sz vertAlign lang"),
        ("tcPr", "tcW tcBorders top bottom vAlign"),
    ];
    for (parent, order) in orders {
        for rest in xml.split(&format!("<w:{parent}>")).skip(1) {
            let inside = rest.split_once(&format!("</w:{parent}>")).unwrap().0;
            let names = inside
                .split("<w:")
                .skip(1)
                .flat_map(|tag| tag.split([' ', '/', '>']).next());
            let places =
                names.map(|name| order.split(' ').position(|known| known == name).unwrap());
            assert!(places.is_sorted_by(|a, b| a < b), "{inside}");
        }
    }
}

#[test]
fn a_wide_correlation_matrix_stays_one_table() {
    let (folder, _) = run("set source=false; load mtcars; correlate");
    let [html, _, latex, word, _] = texts(folder.path());
    assert_eq!(html.matches("<table>").count(), 1);
    assert_eq!(latex.matches("\\begin{tabular}").count(), 1);
    assert_eq!(word.matches("<w:tbl>").count(), 1);
    assert_eq!(word.matches("<w:gridCol ").count(), 12);
}

fn journal() -> Document {
    let mut grid = Grid::new("回归结果", ["", "(1)"]);
    grid.row(["面积", "-1.234***"].map(Cell::from));
    grid.row(["", "(0.120)"].map(Cell::from));
    grid.row(["n".into(), Cell::count(32)]);
    grid.footer_from = Some(2);
    grid.is_journal = true;
    grid.footnote = "括号内为标准误 <b>".to_string();
    Document {
        blocks: vec![Block::Grid(grid)],
    }
}

#[test]
fn a_journals_table_is_centred_with_its_stars_and_small_print() {
    let folder = folder(&[]);
    let report = Language::Chinese.during(|| Report::new(journal(), "T"));
    for name in FORMATS.iter().skip(1).step_by(2) {
        for (path, bytes) in report.files(&folder.path().join(name)).unwrap() {
            std::fs::write(path, bytes).unwrap();
        }
    }
    let texts = texts(folder.path());
    assert!(
        texts
            .iter()
            .all(|text| text.contains("括号内为标准误") && !text.contains("误 <b>"))
    );
    let [html, markdown, latex, word, _] = texts;
    assert!(html.contains("<td class=\"centred\">−1.234<sup>***</sup></td>"));
    assert!(markdown.contains("| --- | :-: |") && markdown.contains(r"-1.234\*\*\*"));
    assert!(latex.contains("{lc}") && latex.contains("1.234$^{***}$"));
    assert!(word.contains("\"superscript\"/></w:rPr><w:t xml:space=\"preserve\">***<"));
    let mut workbook = calamine::open_workbook_auto(folder.path().join("r.xlsx")).unwrap();
    let sheet = workbook.worksheet_range("1 回归结果").unwrap();
    assert_eq!(
        sheet.get_value((5, 1)),
        Some(&Data::String("(0.120)".into()))
    );
    assert_eq!(sheet.get_value((6, 1)), Some(&Data::Float(32.0)));

    let shown = Terminal {
        width: 80,
        has_color: false,
    }
    .render(&journal());
    assert!(
        shown.contains("  面积  -1.234***\n         (0.120)\n"),
        "{shown}"
    );
    assert!(shown.ends_with("─\n  括号内为标准误 <b>\n"));
}

#[test]
fn the_terminal_wraps_chinese_and_labels_it() {
    let sentence = "残差的方差随拟合值增大，可能存在异方差（见 with errors=robust）。".repeat(4);
    for width in 24..60 {
        let document = Document {
            blocks: vec![Block::Note(sentence.clone())],
        };
        let shown = Language::Chinese.during(|| {
            Terminal {
                width,
                has_color: false,
            }
            .render(&document)
        });
        assert!(shown.starts_with("注：残差") && shown.matches("errors=robust").count() == 4);
        for line in shown.lines() {
            assert!(
                line.width() <= width && !line.trim().starts_with(['，', '。', '）']),
                "{shown}"
            );
        }
    }
    let script = format!(
        "set language=zh; load mtcars; fit mpg ~ {}",
        "房屋面积".repeat(20)
    );
    let error = regfit(folder(&[]).path(), &["-e", &script]).err;
    assert!(error.starts_with("错误：") && error.contains("此处") && !error.contains("Error"));
    assert!(
        error.lines().take(2).all(|line| line.width() <= 100),
        "{error}"
    );
}
