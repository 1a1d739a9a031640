//! The tree as Office Math, which Word sets and edits as its own equations.

use unicode_width::UnicodeWidthStr;

use super::alphabet;
use super::symbols::Accent;
use super::tree::{ColumnAlignment, Font, Node, Role, ScriptPosition, Symbol, Table, TableKind};
use crate::document::Equation;
use crate::render::escape_markup as escape;

const UPRIGHT: &str = r#"<m:rPr><m:sty m:val="p"/></m:rPr>"#;
const TEXT: &str = "<m:rPr><m:nor/></m:rPr>";
const MATH_FONT: &str = r#"<w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>"#;
/// Stands where Word would draw the dotted box of a part not yet typed.
const NOTHING: &str = "\u{200b}";
/// Brackets nested deeper stay plain characters, which bounds the recursion.
const DEEPEST_BRACKETS: usize = 8;
/// Characters in a line of a fitted equation.
const LINE_WIDTH: usize = 66;

/// An `m:oMath` element.
pub(super) fn formula(node: &Node) -> String {
    Writer::default().part("oMath", node)
}

/// A fitted equation, as an `m:oMath` element for each line of a page.
pub fn fitted(equation: &Equation) -> Vec<String> {
    let writer = Writer::default();
    let mut lines = Vec::new();
    let mut line = writer.text(&equation.response, None) + &writer.run("", "=");
    let mut width = equation.response.width();
    for (at, (sign, term)) in equation.signed().enumerate() {
        let needed = term.size.len() + term.name.width() + 3;
        if at > 0 && width + needed > LINE_WIDTH {
            lines.push(std::mem::take(&mut line));
            width = 0;
        }
        width += needed;
        let number = format!("{sign}{}", term.size).replace('-', "−");
        line += &match number.split_once('e') {
            Some((digits, power)) => {
                let ten = element("e", &writer.run("", "10"));
                let power = element("sup", &writer.run("", power));
                writer.run("", &format!("{digits}×")) + &element("sSup", &(ten + &power))
            }
            None => writer.run("", &number),
        };
        if !term.name.is_empty() {
            line += &writer.text(&format!(" {}", term.name), None);
        }
    }
    lines.push(line);
    lines.iter().map(|line| element("oMath", line)).collect()
}

fn element(name: &str, inside: &str) -> String {
    format!("<m:{name}>{inside}</m:{name}>")
}

fn property(name: &str, value: impl ToString) -> String {
    format!("<m:{name} m:val=\"{}\"/>", escape(&value.to_string()))
}

/// An element that starts with its properties.
fn structure(name: &str, properties: &str, parts: &str) -> String {
    element(name, &(element(&format!("{name}Pr"), properties) + parts))
}

/// A sum's or an integral's sign, with its limits.
struct LargeSign<'a> {
    character: char,
    below: Option<&'a Node>,
    above: Option<&'a Node>,
    position: ScriptPosition,
}

impl<'a> LargeSign<'a> {
    fn of(node: &'a Node) -> Option<Self> {
        match node {
            Node::Symbol(symbol) if "∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂⨀⨆".contains(symbol.character) => {
                Some(Self {
                    character: symbol.character,
                    below: None,
                    above: None,
                    position: ScriptPosition::Right,
                })
            }
            Node::Scripts {
                base,
                below,
                above,
                position,
            } if matches!(**base, Node::Symbol(_)) => Some(Self {
                below: below.as_deref(),
                above: above.as_deref(),
                position: *position,
                ..Self::of(base)?
            }),
            _ => None,
        }
    }
}

/// The nodes with each pair of brackets as one node, so that a power belongs to all that they hold.
fn paired(nodes: &[Node]) -> Vec<Node> {
    let mut out: Vec<Node> = Vec::new();
    let mut openings = Vec::new();
    for node in nodes {
        let last = out.len();
        out.push(node.clone());
        let bracket = match node {
            Node::Scripts { base, .. } => base,
            other => other,
        };
        match (bracket, node) {
            (_, Node::Symbol(open)) if open.role == Role::Open => {
                openings.push((last, open.character))
            }
            (Node::Symbol(close), _) if close.role == Role::Close => {
                let Some((start, open)) = openings.pop() else {
                    continue;
                };
                if openings.len() >= DEEPEST_BRACKETS {
                    // As text, it isn't paired when the writer comes to what holds it.
                    out[start] = Node::Text(open.to_string(), None);
                    continue;
                }
                let fenced = Node::Fenced {
                    open: Some(open),
                    inside: Box::new(Node::Row(out.drain(start + 1..last).collect())),
                    close: Some(close.character),
                };
                out.remove(start);
                match &mut out[start] {
                    Node::Scripts { base, .. } => **base = fenced,
                    other => *other = fenced,
                }
            }
            _ => {}
        }
    }
    out
}

#[derive(Clone, Copy, Default)]
struct Writer {
    color: Option<[u8; 3]>,
}

impl Writer {
    fn styled_run(self, math_style: &str, font: &str, text: &str) -> String {
        let color = self.color.map_or(String::new(), |[red, green, blue]| {
            format!("<w:color w:val=\"{red:02X}{green:02X}{blue:02X}\"/>")
        });
        let text = format!("<m:t xml:space=\"preserve\">{}</m:t>", escape(text));
        format!("<m:r>{math_style}<w:rPr>{font}{color}</w:rPr>{text}</m:r>")
    }

    fn run(self, math_style: &str, text: &str) -> String {
        self.styled_run(math_style, MATH_FONT, text)
    }

    fn text(self, text: &str, font: Option<Font>) -> String {
        match font {
            Some(Font::Bold) => self.styled_run(TEXT, "<w:b/>", text),
            Some(Font::Italic) => self.styled_run(TEXT, "<w:i/>", text),
            _ => self.styled_run(TEXT, "", &alphabet::word(text, font)),
        }
    }

    fn symbol(self, symbol: &Symbol) -> String {
        let text = symbol.text();
        // LibreOffice reads these as its own syntax, unless they are text.
        if "|#%&^_\"{}".contains(symbol.character) {
            return self.run(TEXT, &text);
        }
        let is_upright = matches!(symbol.font, Some(Font::UpRight | Font::Bold))
            || ('Α'..='Ω').contains(&symbol.character);
        self.run(if is_upright { UPRIGHT } else { "" }, &text)
    }

    /// A node as the named part of a structure.
    fn part(self, name: &str, node: &Node) -> String {
        element(name, &self.whole(std::slice::from_ref(node)))
    }

    /// Nodes that stand alone. LibreOffice wants something on each side of a sign.
    fn whole(self, nodes: &[Node]) -> String {
        if let [Node::Row(inside)] = nodes {
            return self.whole(inside);
        }
        let is_sign = |node: &Node| matches!(node.role(), Role::Binary | Role::Relation);
        let is_minus = |node: &Node| matches!(node, Node::Symbol(sign) if sign.character == '−');
        let filler = |is_needed| {
            if is_needed {
                self.run(TEXT, NOTHING)
            } else {
                String::new()
            }
        };
        filler(
            nodes
                .first()
                .is_some_and(|first| is_sign(first) && !is_minus(first)),
        ) + &self.row(&paired(nodes))
            + &filler(nodes.last().is_none_or(is_sign))
    }

    fn row(self, mut nodes: &[Node]) -> String {
        let mut out = String::new();
        while let [node, rest @ ..] = nodes {
            nodes = rest;
            if let Some(sign) = LargeSign::of(node) {
                let is_factor =
                    |node: &&Node| matches!(node.role(), Role::Operand | Role::Operator);
                let (term, after) = rest.split_at(rest.iter().take_while(is_factor).count());
                out += &self.large(&sign, term);
                nodes = after;
                continue;
            }
            out += &self.node(node);
            // Brackets follow a function's name closely.
            let is_apart = |next| node.stands_off(next) && !matches!(next, Node::Fenced { .. });
            if rest.first().is_some_and(is_apart) {
                out += &self.run(TEXT, "\u{2009}");
            }
        }
        out
    }

    fn node(self, node: &Node) -> String {
        match node {
            Node::Row(nodes) => self.whole(nodes),
            Node::Symbol(symbol) => self.symbol(symbol),
            Node::Number(digits, font) => self.run("", &alphabet::word(digits, *font)),
            Node::Text(text, font) => self.text(text, *font),
            Node::Function(name) => self.run(TEXT, name),
            Node::Space(ems) if *ems <= 0.0 => String::new(),
            Node::Space(ems) if *ems < 0.5 => self.run(TEXT, "\u{2009}"),
            Node::Space(ems) => self.run(TEXT, &"\u{2003}".repeat(ems.round().min(20.0) as usize)),
            Node::Fraction {
                above,
                below,
                has_bar,
            } => structure(
                "f",
                &property("type", if *has_bar { "bar" } else { "noBar" }),
                &(self.part("num", above) + &self.part("den", below)),
            ),
            Node::Root { radicand, index } => structure(
                "rad",
                &property("degHide", u8::from(index.is_none())),
                &(self.optional("deg", index.as_deref()) + &self.part("e", radicand)),
            ),
            Node::Scripts {
                base,
                below,
                above,
                position,
            } => self.scripts(base, below.as_deref(), above.as_deref(), *position),
            Node::Accented(base, accent) => self.accented(base, accent),
            Node::Fenced {
                open,
                inside,
                close,
            } => {
                let ends = property("begChr", String::from_iter(open))
                    + &property("endChr", String::from_iter(close));
                structure("d", &ends, &self.part("e", inside))
            }
            Node::Table(table) => self.table(table),
            Node::Styled(inside, _) => self.whole(std::slice::from_ref(inside)),
            Node::Colored(inside, color) => Self {
                color: Some(*color),
            }
            .whole(std::slice::from_ref(inside)),
        }
    }

    /// A part that the schema requires even when it is hidden.
    fn optional(self, name: &str, node: Option<&Node>) -> String {
        node.map_or_else(|| element(name, ""), |node| self.part(name, node))
    }

    fn large(self, sign: &LargeSign, term: &[Node]) -> String {
        let mut properties = property("chr", sign.character);
        // Left to itself, Word moves a sum's limits beside it in a line of text.
        match sign.position {
            ScriptPosition::Right => properties += &property("limLoc", "subSup"),
            ScriptPosition::AboveBelow => properties += &property("limLoc", "undOvr"),
            ScriptPosition::Movable => {}
        }
        properties += &property("subHide", u8::from(sign.below.is_none()));
        properties += &property("supHide", u8::from(sign.above.is_none()));
        let limits = self.optional("sub", sign.below) + &self.optional("sup", sign.above);
        let term = if term.is_empty() {
            self.whole(term)
        } else {
            self.row(term)
        };
        structure("nary", &properties, &(limits + &element("e", &term)))
    }

    fn scripts(
        self,
        base: &Node,
        below: Option<&Node>,
        above: Option<&Node>,
        position: ScriptPosition,
    ) -> String {
        let mut out = self.whole(std::slice::from_ref(base));
        if position == ScriptPosition::Right {
            let name = match (below, above) {
                (_, None) => "sSub",
                (None, _) => "sSup",
                _ => "sSubSup",
            };
            out = element("e", &out);
            out.extend(below.map(|script| self.part("sub", script)));
            out.extend(above.map(|script| self.part("sup", script)));
            return element(name, &out);
        }
        for (name, limit) in [("limLow", below), ("limUpp", above)] {
            if let Some(limit) = limit {
                out = element(name, &(element("e", &out) + &self.part("lim", limit)));
            }
        }
        out
    }

    fn accented(self, base: &Node, accent: &Accent) -> String {
        let base = self.part("e", base);
        let side = property("pos", if accent.is_below { "bot" } else { "top" });
        match accent.combining {
            _ if accent.is_wide && "‾_".contains(accent.mark) => structure("bar", &side, &base),
            // Word's own bar is the overline.
            Some('\u{304}') => structure("acc", &property("chr", '\u{305}'), &base),
            Some(mark) => structure("acc", &property("chr", mark), &base),
            None => {
                let baseline = property("vertJc", if accent.is_below { "top" } else { "bot" });
                let properties = property("chr", accent.mark) + &side + &baseline;
                structure("groupChr", &properties, &base)
            }
        }
    }

    /// Word's matrices have no rules, so only a box around one cell is drawn.
    fn table(self, table: &Table) -> String {
        if let [row] = table.rows.as_slice()
            && let [cell] = row.as_slice()
            && table.column_rules.len() + table.row_rules.len() == 4
        {
            return element("borderBox", &self.part("e", cell));
        }
        let count = table.rows.iter().map(Vec::len).max().unwrap_or(0);
        if count == 0 {
            return String::new();
        }
        let column = |alignment: &ColumnAlignment| {
            let side = match alignment {
                ColumnAlignment::Left => "left",
                ColumnAlignment::Center => "center",
                ColumnAlignment::Right => "right",
            };
            structure("mc", &(property("count", 1) + &property("mcJc", side)), "")
        };
        let mut properties = String::new();
        if table.kind == TableKind::Aligned {
            properties += &(property("cGpRule", 3) + &property("cGp", 0));
        }
        let columns: String = table.columns.iter().take(count).map(column).collect();
        properties += &element("mcs", &columns);
        let empty = Node::Row(Vec::new());
        let row = |cells: &Vec<Node>| {
            let cells = (0..count).map(|at| self.part("e", cells.get(at).unwrap_or(&empty)));
            element("mr", &String::from_iter(cells))
        };
        structure(
            "m",
            &properties,
            &String::from_iter(table.rows.iter().map(row)),
        )
    }
}
