//! From LaTeX to the tree. Whatever the tree can't hold in full gives `None`.

use std::iter::Peekable;

use pulldown_latex::event::{
    ArrayColumn, ColorTarget, Content, DelimiterType, Dimension, DimensionUnit, EnvironmentFlow,
    Event, Grouping, ScriptType, StateChange, Visual,
};

use super::source;
use super::symbols::{ACCENTS, Accent};
use super::tree::{ColumnAlignment, Font, Node, Role, ScriptPosition, Symbol, Table, TableKind};
use crate::limits::NESTING;

/// The library recurses on a command that is an argument, so a formula's length bounds the stack.
const FORMULA_BYTES: usize = 4_000;

pub fn formula(source: &str) -> Option<Node> {
    if source.len() > FORMULA_BYTES {
        return None;
    }
    // Markdown's viewers let `\\` break a formula that has no environment.
    nested(source, 0)
        .or_else(|| nested(&format!("\\begin{{gathered}}{source}\\end{{gathered}}"), 0))
}

fn nested(source: &str, depth: usize) -> Option<Node> {
    let source = source::respelt(source)?;
    let storage = pulldown_latex::Storage::new();
    let events: Vec<Event> = pulldown_latex::Parser::new(&source, &storage)
        .collect::<Result<_, _>>()
        .ok()?;
    let mut reader = Reader {
        events: events.into_iter().peekable(),
        depth,
    };
    let tree = Node::row(reader.row(None)?);
    reader.events.next().is_none().then_some(tree)
}

struct Reader<'a> {
    events: Peekable<std::vec::IntoIter<Event<'a>>>,
    depth: usize,
}

impl Reader<'_> {
    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let found = if self.depth > NESTING {
            None
        } else {
            read(self)
        };
        self.depth -= 1;
        found
    }

    /// Up to the end of the group or the cell.
    fn row(&mut self, mut font: Option<Font>) -> Option<Vec<Node>> {
        let mut nodes = Vec::new();
        loop {
            let node = match self.events.peek() {
                None | Some(Event::End | Event::EnvironmentFlow(_)) => return Some(nodes),
                Some(&Event::StateChange(change)) => {
                    self.events.next();
                    let mut rest = || {
                        self.deeper(|reader| reader.row(font))
                            .map(Node::row)
                            .map(Box::new)
                    };
                    match change {
                        StateChange::Font(new) => {
                            font = new;
                            continue;
                        }
                        StateChange::Style(style) => Node::Styled(rest()?, style),
                        StateChange::Color(change) if change.target == ColorTarget::Text => {
                            Node::Colored(rest()?, change.color.into())
                        }
                        StateChange::Color(_) => return None,
                    }
                }
                Some(&Event::Content(Content::Ordinary { content, .. }))
                    if let Some(accent) = Accent::of_combining(content) =>
                {
                    self.events.next();
                    Node::Accented(
                        Box::new(
                            nodes
                                .pop()
                                .filter(|base| !matches!(base, Node::Accented(..)))?,
                        ),
                        accent,
                    )
                }
                Some(_) => *self.element(font)?,
            };
            nodes.push(node);
        }
    }

    fn element(&mut self, font: Option<Font>) -> Option<Box<Node>> {
        let node = self.deeper(|reader| match reader.events.next()? {
            Event::Content(content) => reader.content(content, font),
            Event::Begin(grouping) => reader.group(grouping, font),
            Event::Visual(visual) => reader.visual(visual, font),
            Event::Script { ty, position } => reader.scripts(ty, position, font),
            Event::Space { width, .. } => Some(Node::Space(width.map_or(Some(0.0), ems)?)),
            Event::End | Event::StateChange(_) | Event::EnvironmentFlow(_) => None,
        });
        node.map(Box::new)
    }

    fn content(&self, content: Content, font: Option<Font>) -> Option<Node> {
        let symbol = |character: char, role, size| {
            // The library reads `\mu` as the sign for micro.
            let character = if character == 'µ' { 'μ' } else { character };
            (!character.is_control()).then_some(Node::Symbol(Symbol {
                character,
                role,
                font,
                size,
                is_negated: false,
            }))
        };
        match content {
            Content::Text("&nbsp;") => Some(Node::Space(0.33)),
            Content::Text(source) => text(source, font, self.depth),
            Content::Number(digits) => Some(Node::Number(digits.to_string(), font)),
            Content::Function(name) if name.contains(['\\', '{', '^', '_']) => Some(
                Node::Function(super::plain::write(&nested(name, self.depth)?)?),
            ),
            Content::Function(name) => Some(Node::Function(name.trim().to_string())),
            Content::Ordinary { content, .. }
            | Content::BinaryOp {
                content: content @ '/',
                ..
            } => symbol(content, Role::Operand, None),
            Content::LargeOp { content, .. } => symbol(content, Role::Operator, None),
            Content::BinaryOp { content, .. } => symbol(content, Role::Binary, None),
            Content::Punctuation('.') => symbol('.', Role::Operand, None),
            Content::Punctuation(mark) => symbol(mark, Role::Punctuation, None),
            Content::Delimiter { content, size, ty } => match ty {
                DelimiterType::Open => symbol(content, Role::Open, size),
                DelimiterType::Close => symbol(content, Role::Close, size),
                DelimiterType::Fence => symbol(content, Role::Operand, size),
            },
            Content::Relation { content, .. } => {
                let signs =
                    String::from_utf8(content.encode_utf8_to_buf(&mut [0; 8]).to_vec()).ok()?;
                signs
                    .chars()
                    .map(|sign| symbol(sign, Role::Relation, None))
                    .collect::<Option<_>>()
                    .map(Node::row)
            }
        }
    }

    fn visual(&mut self, visual: Visual, font: Option<Font>) -> Option<Node> {
        let first = self.argument(font)?;
        Some(match visual {
            Visual::SquareRoot => Node::Root {
                radicand: first,
                index: None,
            },
            Visual::Root => Node::Root {
                radicand: first,
                index: Some(self.argument(font)?),
            },
            Visual::Fraction(bar) => Node::Fraction {
                above: first,
                below: self.argument(font)?,
                has_bar: bar.is_none_or(|thickness| thickness.value != 0.0),
            },
            Visual::Negation => match *first {
                Node::Symbol(symbol) if !symbol.is_negated => Node::Symbol(Symbol {
                    is_negated: true,
                    ..symbol
                }),
                _ => return None,
            },
        })
    }

    /// An element whose braces only say how far it reaches.
    fn argument(&mut self, font: Option<Font>) -> Option<Box<Node>> {
        Some(Box::new(match *self.element(font)? {
            Node::Row(nodes) => Node::row(nodes),
            other => other,
        }))
    }

    fn scripts(
        &mut self,
        kind: ScriptType,
        position: ScriptPosition,
        font: Option<Font>,
    ) -> Option<Node> {
        let base = self.argument(font)?;
        if position == ScriptPosition::AboveBelow
            && kind != ScriptType::SubSuperscript
            && let Some(&Event::Content(Content::Ordinary { content, stretchy })) =
                self.events.peek()
        {
            // `\bar` and `\overline` arrive alike.
            let is_wide = stretchy || (content == '‾' && !matches!(*base, Node::Symbol(_)));
            let is_below = kind == ScriptType::Subscript;
            let is_meant = |accent: &&Accent| {
                accent.mark == content && accent.is_wide == is_wide && accent.is_below == is_below
            };
            if let Some(accent) = ACCENTS.iter().find(is_meant) {
                self.events.next();
                return Some(Node::Accented(base, accent));
            }
        }
        let below = if kind == ScriptType::Superscript {
            None
        } else {
            Some(self.argument(font)?)
        };
        let above = if kind == ScriptType::Subscript {
            None
        } else {
            Some(self.argument(font)?)
        };
        Some(Node::Scripts {
            base,
            below,
            above,
            position,
        })
    }

    fn group(&mut self, grouping: Grouping, font: Option<Font>) -> Option<Node> {
        let node = match grouping {
            Grouping::Normal => match Node::row(self.row(font)?) {
                // Braces take the space from around a sign, as in `1{,}000`.
                sign if sign.role() != Role::Operand => Node::Row(vec![sign]),
                other => other,
            },
            Grouping::LeftRight(open, close) => Node::Fenced {
                open,
                inside: Box::new(Node::row(self.row(font)?)),
                close,
            },
            Grouping::Cases { left } => Node::Fenced {
                open: left.then_some('{'),
                inside: Box::new(Node::Table(
                    self.table(TableKind::Cases, &[ColumnAlignment::Left])?,
                )),
                close: (!left).then_some('}'),
            },
            Grouping::Array(layout) => Node::Table(self.array(&layout)?),
            Grouping::Matrix { alignment } => {
                Node::Table(self.table(TableKind::Matrix, &[alignment])?)
            }
            Grouping::SubArray { alignment } => {
                Node::Table(self.table(TableKind::Stack, &[alignment])?)
            }
            Grouping::Equation { .. }
            | Grouping::Gather { .. }
            | Grouping::Gathered
            | Grouping::Multline => {
                Node::Table(self.table(TableKind::Lines, &[ColumnAlignment::Center])?)
            }
            Grouping::Align { .. }
            | Grouping::Aligned
            | Grouping::Alignat { .. }
            | Grouping::Alignedat { .. }
            | Grouping::Split => Node::Table(self.table(
                TableKind::Aligned,
                &[ColumnAlignment::Right, ColumnAlignment::Left],
            )?),
        };
        (self.events.next()? == Event::End).then_some(node)
    }

    fn array(&mut self, layout: &[ArrayColumn]) -> Option<Table> {
        let mut columns = Vec::new();
        let mut column_rules = Vec::new();
        for part in layout {
            match part {
                ArrayColumn::Column(alignment) => columns.push(*alignment),
                ArrayColumn::Separator(_) => column_rules.push(columns.len()),
            }
        }
        Some(Table {
            column_rules,
            ..self.table(TableKind::Matrix, &columns)?
        })
    }

    /// `alignments` repeat for as many columns as there are.
    fn table(&mut self, kind: TableKind, alignments: &[ColumnAlignment]) -> Option<Table> {
        let mut rows = Vec::new();
        let mut cells = Vec::new();
        let mut row_rules = Vec::new();
        loop {
            cells.push(Node::row(self.deeper(|reader| reader.row(None))?));
            match self
                .events
                .next_if(|event| matches!(event, Event::EnvironmentFlow(_)))
            {
                Some(Event::EnvironmentFlow(EnvironmentFlow::Alignment)) => {}
                Some(Event::EnvironmentFlow(EnvironmentFlow::StartLines { .. })) => {
                    cells.clear();
                    row_rules.push(0);
                }
                Some(Event::EnvironmentFlow(EnvironmentFlow::NewLine {
                    horizontal_lines, ..
                })) => {
                    rows.push(std::mem::take(&mut cells));
                    row_rules.extend(horizontal_lines.first().map(|_| rows.len()));
                }
                _ => break,
            }
        }
        rows.extend((!cells.iter().all(Node::is_empty)).then_some(cells));
        let width = rows.iter().map(Vec::len).fold(alignments.len(), usize::max);
        let columns = alignments.iter().copied().cycle().take(width).collect();
        Some(Table {
            kind,
            columns,
            rows,
            column_rules: Vec::new(),
            row_rules,
        })
    }
}

/// The inside of `\text`, which may hold escapes and more mathematics.
fn text(mut rest: &str, font: Option<Font>, depth: usize) -> Option<Node> {
    let mut nodes = Vec::new();
    let mut words = String::new();
    while let Some(token) = source::take_token(&mut rest) {
        match token {
            "$" => {
                let (inner, after) = rest.split_once('$')?;
                nodes.extend([
                    Node::Text(std::mem::take(&mut words), font),
                    nested(inner, depth)?,
                ]);
                rest = after;
            }
            "~" | "\\ " | "\\," | "\\;" | "\\:" | "\\quad" => words.push(' '),
            "{" | "}" => {}
            "\\%" | "\\&" | "\\_" | "\\#" | "\\$" | "\\{" | "\\}" => words += &token[1..],
            _ if token.starts_with('\\') => return None,
            _ => words += token,
        }
    }
    nodes.push(Node::Text(words, font));
    Some(Node::row(nodes))
}

/// A space may neither hide its neighbours nor push them off the page.
fn ems(width: Dimension) -> Option<f32> {
    let each = match width.unit {
        DimensionUnit::Em => 1.0,
        DimensionUnit::Ex => 0.43,
        DimensionUnit::Mu => 1.0 / 18.0,
        DimensionUnit::Pt | DimensionUnit::Bp => 0.1,
        DimensionUnit::Mm => 0.28,
        DimensionUnit::Cm => 2.8,
        DimensionUnit::In => 7.2,
        _ => return None,
    };
    Some(width.value * each).filter(|ems| (-1.0..=30.0).contains(ems))
}
