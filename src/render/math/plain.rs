//! The tree as a line of Unicode. Brackets stand in for the layout, and what they can't say gives
//! `None`.

use super::alphabet;
use super::tree::{Font, Node, Role, ScriptPosition, Table, TableKind};

/// A script's mark, the characters that have a small form in it, and those forms.
struct Script {
    mark: char,
    full: &'static str,
    small: &'static str,
}

const LOWERED: Script = Script {
    mark: '_',
    full: "0123456789+−=()aehijklmnoprstuvx",
    small: "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
};
const RAISED: Script = Script {
    mark: '^',
    full: "0123456789+−=()dijkmnptT⊤′∗∘",
    small: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵈⁱʲᵏᵐⁿᵖᵗᵀᵀ′*°",
};

impl Script {
    fn shrunk(&self, text: &str) -> Option<String> {
        let small = |character| {
            self.small
                .chars()
                .nth(self.full.chars().position(|full| full == character)?)
        };
        text.chars()
            .filter(|&character| character != ' ')
            .map(small)
            .collect()
    }

    fn write(&self, node: Option<&Node>) -> Option<String> {
        let text = node.map_or(Some(String::new()), write)?;
        Some(
            self.shrunk(&text)
                .unwrap_or_else(|| format!("{}({text})", self.mark)),
        )
    }
}

pub fn write(node: &Node) -> Option<String> {
    Some(
        piece(node)?
            .split(' ')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" "),
    )
}

fn piece(node: &Node) -> Option<String> {
    Some(match node {
        Node::Row(nodes) => row(nodes)?,
        Node::Symbol(symbol) => symbol.text(),
        Node::Number(text, font) | Node::Text(text, font) => alphabet::word(text, *font),
        Node::Function(name) => name.clone(),
        Node::Space(ems) if *ems >= 1.0 => '\u{2003}'.to_string(),
        Node::Space(ems) => if *ems > 0.0 { " " } else { "" }.to_string(),
        Node::Fraction {
            above,
            below,
            has_bar: true,
        } => format!("{}/{}", operand(above)?, operand(below)?),
        Node::Fraction { .. } => return None,
        Node::Root { radicand, index } => {
            let index = index.as_deref().map_or(Some(String::new()), write)?;
            // √x² could be the root of the square or the square of the root.
            let radicand = if matches!(**radicand, Node::Scripts { above: Some(_), .. }) {
                format!("({})", write(radicand)?)
            } else {
                operand(radicand)?
            };
            format!("{}√{radicand}", RAISED.shrunk(&index)?)
        }
        Node::Scripts {
            base,
            below,
            above,
            position,
        } => {
            // What is set over a letter is not its power.
            if *position == ScriptPosition::AboveBelow && base.role() == Role::Operand {
                return None;
            }
            let base = match **base {
                Node::Scripts { above: Some(_), .. } => format!("({})", write(base)?),
                Node::Scripts { .. } if below.is_some() => format!("({})", write(base)?),
                _ => operand(base)?,
            };
            base + &LOWERED.write(below.as_deref())? + &RAISED.write(above.as_deref())?
        }
        Node::Accented(base, accent) => {
            let base = write(base)?;
            match accent.combining.filter(|_| base.chars().count() == 1) {
                Some(mark) => format!("{base}{mark}"),
                None => format!(" {}({base})", accent.command.trim_start_matches("wide")),
            }
        }
        Node::Fenced {
            open,
            inside,
            close,
        } => fenced(*open, inside, *close)?,
        Node::Table(cells) if cells.kind == TableKind::Matrix => format!("[{}]", table(cells)?),
        Node::Table(cells) => table(cells)?,
        Node::Styled(inside, _) | Node::Colored(inside, _) => piece(inside)?,
    })
}

/// The node without what only changes its looks.
fn bare(node: &Node) -> &Node {
    match node {
        Node::Styled(inside, _) | Node::Colored(inside, _) => bare(inside),
        other => other,
    }
}

/// In brackets, unless it reads as one thing.
fn operand(node: &Node) -> Option<String> {
    let is_upright_letter = |node: &Node| match node {
        Node::Symbol(symbol) => {
            symbol.font == Some(Font::UpRight) && symbol.character.is_alphabetic()
        }
        _ => false,
    };
    let is_whole = match bare(node) {
        Node::Row(nodes) => nodes.iter().all(is_upright_letter),
        Node::Text(text, _) => text.chars().all(char::is_alphanumeric),
        Node::Fenced { open, close, .. } => open.is_some() && close.is_some(),
        Node::Fraction { .. } | Node::Root { .. } | Node::Table(_) => false,
        _ => true,
    };
    let text = write(node)?;
    Some(if is_whole { text } else { format!("({text})") })
}

/// Whether a fraction or a root starts or ends the node, and so could take in its neighbour.
fn is_open_ended(node: &Node) -> bool {
    match bare(node) {
        Node::Fraction { .. } | Node::Root { .. } => true,
        Node::Row(nodes) => nodes
            .first()
            .into_iter()
            .chain(nodes.last())
            .any(is_open_ended),
        Node::Fenced {
            open,
            inside,
            close,
        } => (open.is_none() || close.is_none()) && is_open_ended(inside),
        _ => false,
    }
}

/// Whether the node binds less tightly than a division does.
fn is_loose(node: &Node) -> bool {
    match node {
        Node::Symbol(symbol) if symbol.role == Role::Binary => "+−±∓".contains(symbol.character),
        _ => matches!(node.role(), Role::Relation | Role::Punctuation),
    }
}

/// A factorial's mark is spaced as one, but closes nothing.
fn is_closing_bracket(node: &Node) -> bool {
    match node {
        Node::Symbol(symbol) => symbol.role == Role::Close && symbol.character != '!',
        Node::Scripts { base, .. } => is_closing_bracket(base),
        _ => false,
    }
}

fn row(nodes: &[Node]) -> Option<String> {
    let is_ink = |node: &&Node| node.role() != Role::Space;
    let mut out = String::new();
    for (at, node) in nodes.iter().enumerate() {
        let before = nodes[..at].iter().rfind(is_ink);
        let after = nodes[at + 1..].iter().find(is_ink);
        let is_clear_before = matches!(node, Node::Root { index: None, .. })
            || before.is_none_or(|before| is_loose(before) || before.role() == Role::Open);
        let is_clear_after = after.is_none_or(|after| is_loose(after) || is_closing_bracket(after));
        let follows_operand =
            before.is_some_and(|before| matches!(before.role(), Role::Operand | Role::Close));
        if before.is_some_and(|before| before.stands_off(node)) {
            out.push(' ');
        }
        let text = piece(node)?;
        out += &match node.role() {
            _ if is_open_ended(node) && !(is_clear_before && is_clear_after) => format!("({text})"),
            _ if nodes.len() == 1 => text,
            Role::Relation => format!(" {text} "),
            Role::Binary if follows_operand => format!(" {text} "),
            Role::Punctuation => format!("{text} "),
            _ => text,
        };
    }
    Some(out)
}

fn fenced(open: Option<char>, inside: &Node, close: Option<char>) -> Option<String> {
    let (text, close) = match bare(inside) {
        Node::Fraction {
            above,
            below,
            has_bar: false,
        } if open == Some('(') && close == Some(')') => {
            return Some(format!(" C({}, {})", write(above)?, write(below)?));
        }
        // The other brace shows where the cases end.
        Node::Table(cells) if open == Some('{') => (table(cells)?, close.or(Some('}'))),
        Node::Table(cells) if open.is_some() && close.is_some() => (table(cells)?, close),
        _ => (write(inside)?, close),
    };
    Some(open.into_iter().chain(text.chars()).chain(close).collect())
}

/// Semicolons part the rows, and commas the cells.
fn table(table: &Table) -> Option<String> {
    if !table.column_rules.is_empty() || !table.row_rules.is_empty() {
        return None;
    }
    let cell = |node: &Node| {
        let text = write(node)?;
        Some(match table.kind {
            TableKind::Matrix if text.contains([',', ';']) => format!("({text})"),
            TableKind::Cases => text.trim_end_matches([',', ';']).to_string(),
            _ => text,
        })
    };
    let line = |cells: &Vec<Node>| {
        let cells = cells.iter().map(cell).collect::<Option<Vec<_>>>()?;
        let entries = cells
            .chunks(if table.kind == TableKind::Aligned {
                2
            } else {
                1
            })
            .map(|parts| parts.join(" "));
        Some(entries.collect::<Vec<_>>().join(", "))
    };
    Some(
        table
            .rows
            .iter()
            .map(line)
            .collect::<Option<Vec<_>>>()?
            .join("; "),
    )
}
