//! The tree as LaTeX, in commands that are all chosen here.

use super::tree::{
    ColumnAlignment, DelimiterSize, Font, Node, Role, ScriptPosition, Style, Symbol, Table,
    TableKind,
};
use super::{alphabet, symbols};

/// What TeX can stretch.
const DELIMITERS: &str = "()[]{}|‖/\\⟨⟩⌊⌋⌈⌉↑↓↕⇑⇓⇕";
/// Names that are commands, with no limits under them.
const FUNCTIONS: [&str; 11] = [
    "log", "ln", "lg", "exp", "sin", "cos", "tan", "tanh", "arg", "dim", "ker",
];

pub struct Writer {
    /// Writes text for text mode.
    pub escape: fn(&str) -> String,
}

impl Writer {
    pub fn write(&self, node: &Node) -> String {
        match node {
            Node::Row(nodes) => joined(nodes.iter().map(|node| self.item(node))),
            other => self.item(other),
        }
    }

    fn group(&self, node: &Node) -> String {
        format!("{{{}}}", self.write(node))
    }

    fn item(&self, node: &Node) -> String {
        match node {
            Node::Row(_) => self.group(node),
            Node::Symbol(symbol) => self.symbol(symbol),
            Node::Number(digits, font) => {
                joined(digits.chars().map(|digit| self.letter(digit, *font)))
            }
            Node::Text(text, font) => {
                let command = match font {
                    Some(Font::Bold) => "textbf",
                    Some(Font::Italic) => "textit",
                    Some(Font::SansSerif) => "textsf",
                    Some(Font::Monospace) => "texttt",
                    _ => "text",
                };
                format!("\\{command}{{{}}}", (self.escape)(text))
            }
            Node::Function(name) if FUNCTIONS.contains(&name.as_str()) => format!("\\{name}"),
            Node::Function(name) => format!("\\operatorname{{{}}}", self.name(name)),
            Node::Space(ems) => format!("\\mkern{:.1}mu ", ems * 18.0),
            Node::Fraction {
                above,
                below,
                has_bar,
            } => {
                let command = if *has_bar {
                    "\\frac"
                } else {
                    "\\genfrac{}{}{0pt}{}"
                };
                format!("{command}{}{}", self.group(above), self.group(below))
            }
            Node::Root {
                radicand,
                index: None,
            } => format!("\\sqrt{}", self.group(radicand)),
            Node::Root {
                radicand,
                index: Some(index),
            } => {
                format!("\\sqrt[{}]{}", self.group(index), self.group(radicand))
            }
            Node::Scripts {
                base,
                below,
                above,
                position,
            } => self.scripts(base, below.as_deref(), above.as_deref(), *position),
            Node::Accented(base, accent) => format!("\\{}{}", accent.command, self.group(base)),
            Node::Fenced {
                open,
                inside,
                close,
            } => self.fenced(*open, inside, *close),
            Node::Table(table) => self.table(table),
            Node::Styled(inside, style) => {
                let command = match style {
                    Style::Display => "displaystyle",
                    Style::Text => "textstyle",
                    Style::Script => "scriptstyle",
                    Style::ScriptScript => "scriptscriptstyle",
                };
                format!("{{\\{command} {}}}", self.write(inside))
            }
            Node::Colored(inside, [red, green, blue]) => {
                format!(
                    "{{\\color[RGB]{{{red},{green},{blue}}}{}}}",
                    self.write(inside)
                )
            }
        }
    }

    fn name(&self, name: &str) -> String {
        if name.chars().all(|c| c.is_ascii_alphanumeric()) {
            name.to_string()
        } else {
            format!("\\text{{{}}}", (self.escape)(name))
        }
    }

    /// The character, if mathematics mode has it.
    fn character(character: char) -> Option<String> {
        match character {
            '−' => Some("-".to_string()),
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => Some(format!("\\{character}")),
            _ if character.is_ascii_alphanumeric() || "!()*+,-./:;<=>?@[]|".contains(character) => {
                Some(character.to_string())
            }
            _ => symbols::command(character).map(|name| format!("\\{name}")),
        }
    }

    fn letter(&self, character: char, font: Option<Font>) -> String {
        let as_text = || {
            format!(
                "\\text{{{}}}",
                (self.escape)(&alphabet::letter(character, font).to_string())
            )
        };
        let Some(plain) = Self::character(character) else {
            return as_text();
        };
        let command = match font {
            None => return plain,
            Some(Font::Bold) if character.is_ascii_alphanumeric() => "mathbf",
            Some(Font::Bold | Font::BoldItalic | Font::BoldSymbol)
                if character.is_alphanumeric() =>
            {
                "boldsymbol"
            }
            _ if !character.is_ascii_alphanumeric() => return plain,
            Some(Font::UpRight) => "mathrm",
            Some(Font::Italic) => "mathit",
            Some(Font::SansSerif) => "mathsf",
            Some(Font::Monospace) => "mathtt",
            Some(Font::Fraktur) => "mathfrak",
            // In place of their other letters, these two fonts have unrelated signs.
            Some(Font::Script) if character.is_ascii_uppercase() => "mathcal",
            Some(Font::DoubleStruck) if character.is_ascii_uppercase() => "mathbb",
            Some(_) => return as_text(),
        };
        format!("\\{command}{{{plain}}}")
    }

    fn symbol(&self, symbol: &Symbol) -> String {
        let mut sign = self.letter(symbol.character, symbol.font);
        if let Some(size) = symbol
            .size
            .filter(|_| DELIMITERS.contains(symbol.character))
        {
            let command = match size {
                DelimiterSize::Big => "big",
                DelimiterSize::BIG => "Big",
                DelimiterSize::Bigg => "bigg",
                DelimiterSize::BIGG => "Bigg",
            };
            sign = format!("\\{command}{sign}");
        }
        if Self::character(symbol.character).is_none()
            || (symbol.role == Role::Operator && symbol.character < '∀')
        {
            sign = match symbol.role {
                Role::Operator => format!("\\mathop{{{sign}}}"),
                Role::Binary => format!("\\mathbin{{{sign}}}"),
                Role::Relation => format!("\\mathrel{{{sign}}}"),
                _ => sign,
            };
        }
        if symbol.is_negated {
            joined(["\\not".to_string(), sign])
        } else {
            sign
        }
    }

    fn scripts(
        &self,
        base: &Node,
        below: Option<&Node>,
        above: Option<&Node>,
        position: ScriptPosition,
    ) -> String {
        let script = |mark: char, node: Option<&Node>| {
            node.map(|node| match self.write(node) {
                short if short.len() == 1 => format!("{mark}{short}"),
                long => format!("{mark}{{{long}}}"),
            })
        };
        let scripts: String = script('_', below)
            .into_iter()
            .chain(script('^', above))
            .collect();
        let item = match base {
            Node::Scripts { .. } | Node::Space(_) => self.group(base),
            _ => self.item(base),
        };
        match position {
            ScriptPosition::Right if item.starts_with('\\') && base.role() == Role::Operator => {
                format!("\\mathop{{{item}}}\\nolimits{scripts}")
            }
            ScriptPosition::Right => format!("{item}{scripts}"),
            ScriptPosition::Movable if matches!(base, Node::Symbol(_)) => {
                format!("{item}{scripts}")
            }
            ScriptPosition::Movable => format!("\\mathop{{{item}}}{scripts}"),
            ScriptPosition::AboveBelow if base.role() == Role::Relation => {
                format!("\\mathrel{{\\mathop{{{item}}}\\limits{scripts}}}")
            }
            ScriptPosition::AboveBelow => format!("\\mathop{{{item}{{}}}}\\limits{scripts}"),
        }
    }

    fn fenced(&self, open: Option<char>, inside: &Node, close: Option<char>) -> String {
        if let (
            Some('('),
            Node::Fraction {
                above,
                below,
                has_bar: false,
            },
            Some(')'),
        ) = (open, inside, close)
        {
            return format!("\\binom{}{}", self.group(above), self.group(below));
        }
        let fence = |side: &str, mark: Option<char>| match mark {
            Some(mark) if DELIMITERS.contains(mark) => {
                format!("\\{side}{}", self.letter(mark, None))
            }
            Some(mark) => format!("\\{side}.{}", self.letter(mark, None)),
            None => format!("\\{side}."),
        };
        joined([
            fence("left", open),
            self.write(inside),
            fence("right", close),
        ])
    }

    fn table(&self, table: &Table) -> String {
        let is_array = matches!(table.kind, TableKind::Matrix | TableKind::Cases)
            || !table.row_rules.is_empty();
        let rule = |row: usize| {
            if table.row_rules.contains(&row) {
                "\\hline "
            } else {
                ""
            }
        };
        let line = |(at, cells): (usize, &Vec<Node>)| {
            let line = cells
                .iter()
                .map(|cell| self.write(cell))
                .collect::<Vec<_>>()
                .join(" & ");
            // At the start of a line, these would be read as an option.
            format!(
                "{}{}{line}",
                rule(at),
                if line.starts_with(['[', '*']) {
                    "{}"
                } else {
                    ""
                }
            )
        };
        let mut body = table
            .rows
            .iter()
            .enumerate()
            .map(line)
            .collect::<Vec<_>>()
            .join("\\\\ ");
        if table.row_rules.contains(&table.rows.len()) {
            body += "\\\\ \\hline";
        }
        match table.kind {
            _ if is_array => format!("\\begin{{array}}{{{}}}{body}\\end{{array}}", layout(table)),
            TableKind::Stack => format!("\\substack{{{body}}}"),
            TableKind::Lines => format!("\\begin{{gathered}}{body}\\end{{gathered}}"),
            _ => format!("\\begin{{aligned}}{body}\\end{{aligned}}"),
        }
    }
}

/// An array's columns and the rules between them.
fn layout(table: &Table) -> String {
    let rule = |at: usize, otherwise: &'static str| {
        if table.column_rules.contains(&at) {
            "|"
        } else {
            otherwise
        }
    };
    let columns = table.columns.iter().enumerate().map(|(at, alignment)| {
        let letter = match alignment {
            ColumnAlignment::Left => 'l',
            ColumnAlignment::Center => 'c',
            ColumnAlignment::Right => 'r',
        };
        format!("{}{letter}", rule(at, if at == 0 { "@{}" } else { "" }))
    });
    columns.collect::<String>() + rule(table.columns.len(), "@{}")
}

/// A letter after a command would lengthen its name.
fn joined(parts: impl IntoIterator<Item = String>) -> String {
    let mut out = String::new();
    for part in parts {
        let stem = out.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        if stem.ends_with('\\') && part.starts_with(char::is_alphanumeric) {
            out.push(' ');
        }
        out += &part;
    }
    out
}
