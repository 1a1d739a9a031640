//! The tree as MathML Core.

use super::alphabet;
use super::symbols::Accent;
use super::tree::{
    ColumnAlignment, DelimiterSize, Font, Node, Role, ScriptPosition, Style, Symbol, Table,
    TableKind,
};
use crate::render::escape_markup as escape;

/// Always one element.
pub fn write(node: &Node) -> String {
    match node {
        Node::Row(nodes) => row(nodes),
        Node::Symbol(symbol) => sign(symbol),
        Node::Number(digits, font) => {
            format!("<mn>{}</mn>", escape(&alphabet::word(digits, *font)))
        }
        Node::Text(text, font) => {
            let style = match font {
                Some(Font::Bold) => " style=\"font-weight:bold\"",
                Some(Font::Italic) => " style=\"font-style:italic\"",
                _ => "",
            };
            let text = if style.is_empty() {
                alphabet::word(text, *font)
            } else {
                text.clone()
            };
            format!(
                "<mtext{style}>{}</mtext>",
                escape(&text).replace(' ', "\u{a0}")
            )
        }
        Node::Function(name) => format!("<mi mathvariant=\"normal\">{}</mi>", escape(name)),
        Node::Space(ems) if *ems < 0.0 => {
            format!("<mspace style=\"margin-left:{ems:.3}em\"></mspace>")
        }
        Node::Space(ems) => format!("<mspace width=\"{ems:.3}em\"></mspace>"),
        Node::Fraction {
            above,
            below,
            has_bar,
        } => {
            let bar = if *has_bar { "" } else { " linethickness=\"0\"" };
            format!("<mfrac{bar}>{}{}</mfrac>", write(above), write(below))
        }
        Node::Root {
            radicand,
            index: None,
        } => format!("<msqrt>{}</msqrt>", write(radicand)),
        Node::Root {
            radicand,
            index: Some(index),
        } => format!("<mroot>{}{}</mroot>", write(radicand), write(index)),
        Node::Scripts {
            base,
            below,
            above,
            position,
        } => scripts(base, below.as_deref(), above.as_deref(), *position),
        Node::Accented(base, accent) => accented(base, accent),
        Node::Fenced {
            open,
            inside,
            close,
        } => {
            let fence = |mark: &Option<char>| {
                mark.map(|mark| {
                    format!(
                        "<mo stretchy=\"true\" lspace=\"0\" rspace=\"0\">{}</mo>",
                        escape(&mark.to_string())
                    )
                })
                .unwrap_or_default()
            };
            format!(
                "<mrow>{}{}{}</mrow>",
                fence(open),
                write(inside),
                fence(close)
            )
        }
        Node::Table(cells) => table(cells),
        Node::Styled(inside, style) => {
            let level = match style {
                Style::Display | Style::Text => 0,
                Style::Script => 1,
                Style::ScriptScript => 2,
            };
            let is_display = *style == Style::Display;
            format!(
                "<mstyle displaystyle=\"{is_display}\" scriptlevel=\"{level}\">{}</mstyle>",
                write(inside)
            )
        }
        Node::Colored(inside, [red, green, blue]) => {
            format!(
                "<mrow style=\"color:rgb({red},{green},{blue})\">{}</mrow>",
                write(inside)
            )
        }
    }
}

fn row(nodes: &[Node]) -> String {
    let mut inside = String::new();
    for (at, node) in nodes.iter().enumerate() {
        let before = nodes[..at].last();
        if before.is_some_and(|before| before.stands_off(node)) {
            inside += &write(&Node::Space(0.167));
        }
        let follows_operand =
            before.is_some_and(|before| matches!(before.role(), Role::Operand | Role::Close));
        inside += &match node {
            Node::Symbol(symbol)
                if nodes.len() == 1 || (symbol.role == Role::Binary && !follows_operand) =>
            {
                format!(
                    "<mo lspace=\"0\" rspace=\"0\" stretchy=\"false\">{}</mo>",
                    escape(&symbol.text())
                )
            }
            Node::Scripts { .. } if node.role() == Role::Relation => {
                format!(
                    "{space}{}{space}",
                    write(node),
                    space = write(&Node::Space(0.278))
                )
            }
            _ => write(node),
        };
    }
    format!("<mrow>{inside}</mrow>")
}

fn sign(symbol: &Symbol) -> String {
    let text = escape(&symbol.text());
    if let Some(size) = symbol.size {
        let ems = match size {
            DelimiterSize::Big => 1.2,
            DelimiterSize::BIG => 1.8,
            DelimiterSize::Bigg => 2.4,
            DelimiterSize::BIGG => 3.0,
        };
        return format!(
            "<mo stretchy=\"true\" symmetric=\"true\" minsize=\"{ems}em\" maxsize=\"{ems}em\">{text}</mo>"
        );
    }
    match symbol.role {
        Role::Operand
            if symbol.font == Some(Font::UpRight) || ('Α'..='Ω').contains(&symbol.character) =>
        {
            format!("<mi mathvariant=\"normal\">{text}</mi>")
        }
        Role::Operand => format!("<mi>{text}</mi>"),
        Role::Operator => format!("<mo lspace=\"0\" rspace=\"0\">{text}</mo>"),
        Role::Open | Role::Close => {
            format!("<mo stretchy=\"false\" lspace=\"0\" rspace=\"0\">{text}</mo>")
        }
        _ => format!("<mo>{text}</mo>"),
    }
}

fn accented(base: &Node, accent: &Accent) -> String {
    let base = write(base);
    let mark = match accent.mark {
        // Browsers don't reliably stretch a line over all that it covers.
        '‾' if accent.is_wide => return format!("<mrow class=\"overline\">{base}</mrow>"),
        '_' => return format!("<mrow class=\"rule-below\">{base}</mrow>"),
        // Fonts keep the wider forms of an accent under its combining character.
        _ if accent.is_wide => accent.combining.unwrap_or(accent.mark),
        '^' => 'ˆ',
        '~' => '˜',
        '‾' => '¯',
        other => other,
    };
    let (tag, attribute) = if accent.is_below {
        ("munder", "accentunder")
    } else {
        ("mover", "accent")
    };
    let size = if mark == '→' && !accent.is_wide {
        " mathsize=\"60%\""
    } else {
        ""
    };
    format!(
        "<{tag} {attribute}=\"true\">{base}<mo stretchy=\"{}\"{size}>{mark}</mo></{tag}>",
        accent.is_wide
    )
}

fn scripts(
    base: &Node,
    below: Option<&Node>,
    above: Option<&Node>,
    position: ScriptPosition,
) -> String {
    let tags = if position == ScriptPosition::Right {
        ["msub", "msup", "msubsup"]
    } else {
        ["munder", "mover", "munderover"]
    };
    let tag = match (below, above) {
        (_, None) => tags[0],
        (None, _) => tags[1],
        _ => tags[2],
    };
    let operator = |text: &str| {
        let is_movable = position == ScriptPosition::Movable;
        format!(
            "<mo lspace=\"0\" rspace=\"0\" movablelimits=\"{is_movable}\">{}</mo>",
            escape(text)
        )
    };
    let base = match base {
        Node::Function(name) => operator(name),
        Node::Symbol(symbol) if matches!(symbol.role, Role::Operator | Role::Relation) => {
            operator(&symbol.text())
        }
        _ => write(base),
    };
    format!(
        "<{tag}>{base}{}</{tag}>",
        below
            .into_iter()
            .chain(above)
            .map(write)
            .collect::<String>()
    )
}

fn table(table: &Table) -> String {
    let class = match table.kind {
        TableKind::Matrix | TableKind::Cases => "cells",
        TableKind::Aligned => "aligned",
        TableKind::Lines => "lines",
        TableKind::Stack => "stack",
    };
    let cell = |row: usize, column: usize, node: &Node| {
        let side = match table.columns[column] {
            ColumnAlignment::Left => "left",
            ColumnAlignment::Center => "center",
            ColumnAlignment::Right => "right",
        };
        let rules = [
            (" rule-above", row == 0 && table.row_rules.contains(&0)),
            (" rule-below", table.row_rules.contains(&(row + 1))),
            (
                " rule-before",
                column == 0 && table.column_rules.contains(&0),
            ),
            (" rule-after", table.column_rules.contains(&(column + 1))),
        ];
        let rules: String = rules
            .iter()
            .filter(|(_, is_drawn)| *is_drawn)
            .map(|(class, _)| *class)
            .collect();
        format!("<mtd class=\"{side}{rules}\">{}</mtd>", write(node))
    };
    let rows = table.rows.iter().enumerate().map(|(row, nodes)| {
        let cells: String = nodes
            .iter()
            .enumerate()
            .map(|(column, node)| cell(row, column, node))
            .collect();
        format!("<mtr>{cells}</mtr>")
    });
    let is_display = matches!(table.kind, TableKind::Aligned | TableKind::Lines);
    format!(
        "<mtable class=\"{class}\" displaystyle=\"{is_display}\">{}</mtable>",
        rows.collect::<String>()
    )
}
