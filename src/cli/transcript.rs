//! What a run has said so far, kept for a report.

use std::sync::Arc;

use regfit::diagnostic::Result;
use regfit::document::{Block, Document, Grid, Style};
use regfit::eval::Interpreter;
use regfit::message::msg;
use regfit::table::provenance::Input;
use regfit::value::Object;

pub enum Entry {
    Block(Block),
    /// A result, and the digits that were set. Its document is made only if a report is written.
    Result(Arc<dyn Object>, usize),
}

pub struct Transcript {
    pub entries: Vec<Entry>,
    /// The seed, and how many draws had been made from it, when this began.
    start: (u64, u64),
}

impl Transcript {
    pub fn new(interpreter: &Interpreter) -> Self {
        Self {
            entries: Vec::new(),
            start: (interpreter.state.seed, interpreter.state.draws),
        }
    }

    /// Everything in order, and then what is needed to repeat it.
    pub fn document(&self, interpreter: &Interpreter, inputs: &[&Input]) -> Result<Document> {
        let mut document = Document::default();
        for entry in &self.entries {
            match (entry, document.blocks.last_mut()) {
                (Entry::Block(Block::Source(code)), Some(Block::Source(before))) => {
                    *before += &format!("\n{code}")
                }
                (Entry::Block(block), _) => document.blocks.push(block.clone()),
                (Entry::Result(result, digits), _) => {
                    let blocks = result.document(&Style::report(*digits))?.blocks;
                    // A result's source goes under its heading.
                    let source = document.blocks.pop_if(|last| {
                        matches!(last, Block::Source(_))
                            && matches!(blocks.first(), Some(Block::Heading(_)))
                    });
                    let mut blocks = blocks.into_iter();
                    document
                        .blocks
                        .extend(blocks.next().into_iter().chain(source).chain(blocks));
                }
            }
        }
        document
            .blocks
            .push(Block::Prose("## How to repeat this".to_string()));
        let params: String = interpreter
            .params
            .iter()
            .map(|(name, value)| format!(", --set {name}={value}"))
            .collect();
        let draws = if self.start.1 > 0 {
            ", after the script's earlier random draws"
        } else {
            ""
        };
        document.paragraph(msg!(
            made_regfit_seed,
            env = env!("CARGO_PKG_VERSION"),
            start = self.start.0,
            draws,
            params
        ));
        let mut grid = Grid::new("Inputs", ["File", "SHA-256"]);
        inputs
            .iter()
            .for_each(|input| grid.row([(&input.name).into(), input.checksum().into()]));
        document
            .blocks
            .extend((!grid.rows.is_empty()).then_some(Block::Grid(grid)));
        Ok(document)
    }
}
