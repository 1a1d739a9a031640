//! Prose and mathematics in reports: nothing in them runs, and nothing changes its meaning.

use std::io::Read;
use std::path::Path;

use calamine::Reader;
use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeStream};
use rand::seq::IndexedRandom;
use regfit::document::Block;
use regfit::render::Report;

use crate::support::*;

const DIALECT: Options = Options::ENABLE_MATH.union(Options::ENABLE_TABLES);
const ROUNDS: usize = 5_000;

fn bytes(prose: &str, extension: &str) -> Vec<u8> {
    let report = Report {
        title: "T".to_string(),
        blocks: vec![Block::Prose(prose.to_string())],
        ..Report::default()
    };
    report
        .files(&Path::new("r").with_extension(extension))
        .unwrap()
        .pop()
        .unwrap()
        .1
}

fn whole(prose: &str, extension: &str) -> String {
    String::from_utf8(bytes(prose, extension)).unwrap()
}

/// What a report holds between the end of `start` and `end`.
fn between(prose: &str, extension: &str, start: &str, end: &str) -> String {
    let text = whole(prose, extension);
    text.split_once(start)
        .unwrap()
        .1
        .rsplit_once(end)
        .unwrap()
        .0
        .trim()
        .to_string()
}

fn html(prose: &str) -> String {
    between(prose, "html", "<main>", "</main>")
}

fn latex(prose: &str) -> String {
    between(prose, "tex", "\\maketitle", "\\end{document}")
}

fn markdown(prose: &str) -> String {
    between(prose, "md", "# T\n", "\n")
}

fn excel(prose: &str) -> String {
    let mut workbook = calamine::Xlsx::new(std::io::Cursor::new(bytes(prose, "xlsx"))).unwrap();
    workbook.worksheet_range("Report").unwrap()[(1, 0)].to_string()
}

fn word_xml(prose: &str) -> String {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes(prose, "docx"))).unwrap();
    let mut xml = String::new();
    archive
        .by_name("word/document.xml")
        .unwrap()
        .read_to_string(&mut xml)
        .unwrap();
    xml
}

fn word(prose: &str) -> String {
    let text: String = word_xml(prose)
        .split('<')
        .filter_map(|piece| Some(piece.split_once('>')?.1.trim_matches('\n')))
        .collect();
    text.trim()
        .strip_prefix('T')
        .unwrap()
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
}

#[test]
fn excel_keeps_the_meaning_of_mathematics() {
    let cases = [
        (r"x \not= y", "x ≠ y"),
        (r"x \not\in A", "x ∉ A"),
        (r"\binom{n}{k}", "C(n, k)"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "(1, 2; 3, 4)"),
        (r"\begin{matrix}1&2\\3&4\end{matrix}", "[1, 2; 3, 4]"),
        (
            r"\begin{cases}1, & x > 0\\ 0 & \text{if not}\end{cases}",
            "{1, x > 0; 0, if not}",
        ),
        (
            r"\begin{array}{c c}a & b\\ [0] & f(c, d)\end{array}",
            "[a, b; [0], (f(c, d))]",
        ),
        (r"\begin{align}a &= b\\ c &= -d\end{align}", "a = b; c = −d"),
        (r"\sqrt[3]{x}", "³√x"),
        (r"\sqrt[n+1]{x}", "ⁿ⁺¹√x"),
        (r"x\sqrt[3]{y}", "x(³√y)"),
        (r"\sqrt{x}y + \sqrt{xy}", "(√x)y + √(xy)"),
        (r"\frac{1}{2n} + \frac{1}{2}n", "1/(2n) + (1/2)n"),
        (
            r"\frac{\frac{a}{b}}{c} - \dfrac{a}{\frac{b}{c}}",
            "(a/b)/c − a/(b/c)",
        ),
        (
            r"\frac{n}{2}! + (\frac{a}{b})^2 \label{a}",
            "(n/2)! + (a/b)²",
        ),
        (
            r"\hat\beta_1 + \bar x + \tilde y",
            "β\u{302}₁ + x\u{304} + y\u{303}",
        ),
        (r"\widehat{xy} + \overline{xy}", "hat(xy) + overline(xy)"),
        (
            r"\mathbb{R}^p, \mathcal{N}, \mathbf{X}, \boldsymbol\mu",
            "ℝᵖ, 𝒩, 𝐗, 𝝁",
        ),
        (r"e^{ab} + e^a b + x^{y^2}", "e^(ab) + e^(a)b + x^(y²)"),
        (r"(X'X)^{-1}", "(X′X)⁻¹"),
        (r"\sum_{i=1}^n n \log x_i", "∑ᵢ₌₁ⁿ n log xᵢ"),
        (r"95% \text{ of 5\%}", "95% of 5%"),
    ];
    for (source, line) in cases {
        assert_eq!(excel(&format!("${source}$")), line);
    }
}

/// An equation's parts by their names, without their properties: `f(num(a)den(b))`.
fn word_structure(source: &str) -> String {
    let xml = word_xml(&format!("${source}$"));
    let math = xml.split_once("<m:oMath>").unwrap().1;
    let mut out = String::new();
    for piece in math.split_once("</m:oMath>").unwrap().0.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        let name = tag.split([':', ' ']).nth(1).unwrap();
        if tag.ends_with('/') || name.ends_with("Pr") || ["r", "t", "mc", "mcs"].contains(&name) {
            out += &text.replace(['\u{200b}', '\u{2009}'], "");
        } else if tag.starts_with('/') {
            out += ")";
        } else {
            out += &format!("{name}(");
        }
    }
    out
}

#[test]
fn word_sets_equations() {
    let cases = [
        (r"\frac{a}{2b}", "f(num(a)den(2b))"),
        (r"\hat\beta_1", "sSub(e(acc(e(β)))sub(1))"),
        (r"\sqrt[3]{x}", "rad(deg(3)e(x))"),
        (r"(a+b)^2", "sSup(e(d(e(a+b)))sup(2))"),
        (r"\sum_i^n a(b+c) + d", "nary(sub(i)sup(n)e(ad(e(b+c))))+d"),
        (r"\min_b x", "limLow(e(min)lim(b))x"),
        (
            r"\begin{matrix}1&2\\3\end{matrix}",
            "m(mr(e(1)e(2))mr(e(3)e()))",
        ),
        (r"\boxed{x}", "borderBox(e(x))"),
        (r"a < \text{<b>}", "a&lt;&lt;b&gt;"),
    ];
    for (source, structure) in cases {
        assert_eq!(word_structure(source), structure);
    }
    let deep = "(".repeat(900) + &")".repeat(900);
    assert!(word_xml(&format!("${deep}$")).matches("<m:d>").count() < 100);

    let xml = word_xml("before $$x$$ after");
    let paragraphs = Vec::from_iter(xml.split("<w:p>").skip(2));
    assert_eq!(paragraphs.len(), 3);
    assert!(paragraphs[1].contains("<m:oMathPara>") && !paragraphs[1].contains("<w:t"));
}

#[test]
fn chinese_needs_no_spaces_around_emphasis_and_gets_none_at_a_line_break() {
    let prose = "**摘要：**本文研究\n房价，\n见**“表”**与 a\nb";
    let page = "<p><strong>摘要：</strong>本文研究房价，见<strong>“表”</strong>与 a\nb</p>";
    assert_eq!(html(prose), page);
    let mut viewed = String::new();
    pulldown_cmark::html::push_html(&mut viewed, Parser::new(&markdown(prose)));
    assert_eq!(viewed.trim().replace('\u{200b}', ""), page);
    assert!(latex(prose).starts_with(r"\textbf{摘要：}本文研究房价，见\textbf{“表”}"));
    assert!(word_xml(prose).contains("<w:b/></w:rPr><w:t xml:space=\"preserve\">摘要：<"));
    for line in [word(prose), excel(prose)] {
        assert_eq!(line, "摘要：本文研究房价，见“表”与 a b");
    }
    for literal in ["系数为 0.5**，而非 0.3**。", "`甲，*乙` $x^*的$"] {
        assert_eq!(
            html(literal).matches(['*', '∗']).count(),
            literal.matches('*').count()
        );
        assert!(!html(literal).contains('\u{fdd0}'));
    }
}

#[test]
fn what_cannot_be_set_shows_its_source() {
    for source in [
        r"$\sqrt[\alpha]{x}$",
        r"$\overset{a}{x}$",
        r"$\sideset{_a}{_b}\sum$",
        r"$\char β$",
        r"$a & b$",
    ] {
        assert_eq!(excel(source), source);
    }
    assert_eq!(word(r"$\unknown{x}$"), r"$\unknown{x}$");
    assert_eq!(html(r"$\unknown{x}$"), r"<p><code>$\unknown{x}$</code></p>");
    assert_eq!(markdown(r"$\unknown{x}$"), r"`$\unknown{x}$`");
    assert_eq!(
        latex(r"$\unknown{x}$"),
        r"\texttt{\$\textbackslash{}unknown\{x\}\$}"
    );
    for deep in [
        r"\not".repeat(990) + "=",
        "{".repeat(1900) + &"}".repeat(1900),
        r"\sqrt".repeat(100_000) + " x",
    ] {
        assert!(html(&format!("${deep}$")).starts_with("<p><code>$"));
    }
}

#[test]
fn latex_is_given_none_of_the_authors_commands() {
    let commands = [
        "input",
        "include",
        "write",
        "def",
        "csname",
        "catcode",
        "verbatiminput",
        "includegraphics",
        "href",
    ];
    for command in commands {
        for place in [
            "@",
            r"\text{@}",
            r"\operatorname{@}",
            r"\mathop{@}",
            r"\text{$@$}",
            r"x^{@}",
            r"\tag{@}",
        ] {
            let written = latex(&format!(
                "${}$",
                place.replace('@', &format!("\\{command}{{f}}"))
            ));
            assert!(
                written.contains(command) && !written.contains(&format!("\\{command}")),
                "{written}"
            );
        }
    }
    for source in [
        "$^^5cinput{f}$",
        r"$\text{^^5cinput{f}}$",
        r"$\char92 input{f}$",
        r"[a](http://a/^^5c}\input{f})",
    ] {
        let written = latex(source);
        assert!(
            !written.contains("^^") && !written.contains("\\input"),
            "{written}"
        );
    }
}

#[test]
fn latex_sets_what_people_type() {
    assert_eq!(latex("$β ≥ 0$"), r"$\beta\geq 0$");
    assert_eq!(latex("$95%$ sure"), r"$95\%$ sure");
    assert_eq!(markdown("$95%$ sure"), r"$95\%$ sure");
    assert!(html("$95% + x$").contains("<mn>95</mn><mi>%</mi><mo>+</mo><mi>x</mi>"));
    assert_eq!(
        latex(r"$$\begin{align}a&=b\\c&=d\end{align}$$"),
        r"\[\begin{aligned}a & =b\\ c & =d\end{aligned}\]"
    );
    assert_eq!(latex(r"$\mathbb{R} \mathbb{1}$"), r"$\mathbb{R}\text{𝟙}$");
    assert_eq!(
        latex(r"$\boxed{x}$"),
        r"$\begin{array}{|c|}\hline {\displaystyle x}\\ \hline\end{array}$"
    );
    assert!(whole("$β ≥ 0$ Δ é", "tex").starts_with("% !TeX program = pdflatex"));
    let document = whole("Дом $ж$ 中 镕", "tex");
    assert!(document.starts_with("% !TeX program = xelatex") && document.contains("{ctex}"));
    assert!(
        "Домж镕"
            .chars()
            .all(|c| document.contains(&format!("\\sparechar{{{c}}}")))
    );
    assert!(!document.contains("\\sparechar{中}"));
}

#[test]
fn markdown_keeps_the_authors_structure() {
    let prose = "## A *b* $x_i$\n\nOne **two** `a<b` ``c`d``\nnext  \n[link](https://a.b/c?d=e&f \"t\") 1\\. \\*\n\n\
        1\\. no list\n\n- a\n- b\n  1. c\n  2. d\n\n> q\n>\n> 3. r\n>\n>    s\n\n---\n\n```r\nx <- 1\n\n  y\n```\n\n\
        | a | b |\n|:-:|--:|\n| `x\\|y` | $\\|z\\|$ |\n\n$$\\frac{a}{b}$$\n";
    let events = |text| TextMergeStream::new(Parser::new_ext(text, DIALECT)).collect::<Vec<_>>();
    let written = markdown(prose);
    assert_eq!(events(&written), events(prose), "{written}");
}

/// Fails on any tag, image or link but to the web, for a viewer with mathematics and for one
/// without.
fn assert_inert_markdown(prose: &str) {
    let written = markdown(prose);
    for event in [DIALECT, Options::ENABLE_TABLES]
        .into_iter()
        .flat_map(|dialect| Parser::new_ext(&written, dialect))
    {
        let is_live = match &event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => true,
            Event::Start(Tag::Link { dest_url, .. }) => !dest_url.starts_with("http://"),
            Event::InlineMath(math) | Event::DisplayMath(math) => math.contains("\\href"),
            _ => false,
        };
        assert!(!is_live, "{event:?} in {written:?} from {prose:?}");
    }
}

fn assert_inert(prose: &str) {
    assert_inert_markdown(prose);
    let page = html(prose);
    assert!(
        ["<img", "<a href=x", "<a href=\"javascript"]
            .iter()
            .all(|live| !page.contains(live)),
        "{page}"
    );
    assert!(!latex(prose).contains("\\input"), "{prose:?}");
}

#[test]
fn markup_in_prose_is_text() {
    let cases = [
        r"$\operatorname{<a href=x>}$ $\mathop{<img src=x>}$ $\text{<img src=x>}$ $\mathrel{<}img src=x>$",
        r"$\operatorname <img src=x>$ $<img src=x>$ $[a](javascript:b)$ $\href{javascript:b}{a}$",
        "<img src=x>\n\na <img src=x> ![a](http://a) [a](javascript:b) <javascript:b> \\![a](http://a)",
        "[a]\n\n[a]: javascript:b",
        "    <img src=x>",
        "<!-- a -->\n    <img src=x>",
    ];
    cases.into_iter().for_each(assert_inert);
    assert_eq!(markdown("a <b>c</b>"), r"a \<b\>c\</b\>");
}

#[test]
fn random_prose_is_inert() {
    let pieces: Vec<&str> =
        "<img src=x>¦<div>¦[a](javascript:b)¦[a](http://a)¦![a](b)¦![¦[¦]¦(¦)¦`¦``¦```¦~~~¦$¦$¦$$¦\\¦|¦\
        \n¦\n¦\n\n¦ ¦    ¦> ¦- ¦1. ¦# ¦*¦**¦!¦a¦中¦：¦&#10;¦\n|-|\n¦\n===\n¦\\input{f}"
            .split('¦')
            .collect();
    let mut random = random(1);
    for _ in 0..ROUNDS {
        assert_inert(
            &(0..14)
                .map(|_| *pieces.choose(&mut random).unwrap())
                .collect::<String>(),
        );
    }
}

#[test]
fn random_mathematics_is_inert() {
    let pieces: Vec<&str> =
        r"{ } {a} {中é} {#aé中} [ ] ( ^ _ ' % & \\ \ ~ x 1 β 中 = \frac \sqrt \not \hat \text \operatorname
        \mathop \mathbb \color \left( \right) \big \limits \sum \overset \begin{matrix} \end{matrix} \hline \bf \char
        \kern 1em \input <img \underbrace \substack"
            .split_whitespace()
            .collect();
    let mut random = random(2);
    for round in 0..ROUNDS {
        let parts: Vec<&str> = (0..1 + round % 8)
            .map(|_| *pieces.choose(&mut random).unwrap())
            .collect();
        assert_inert(&format!(
            "## $${}$$",
            parts.join(if round % 3 == 0 { "" } else { " " })
        ));
    }
}
