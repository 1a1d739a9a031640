//! What a run has said so far, kept for a report.

use std::sync::Arc;

use regfit::diagnostic::Result;
use regfit::document::{Block, Document, Grid, Style};
use regfit::eval::Interpreter;
use regfit::message::{Language, msg};
use regfit::render::Report;
use regfit::table::provenance::Input;
use regfit::value::Object;

/// One thing that a run said.
pub enum Said {
    /// The author's prose, a warning or an error, which every report shows.
    Text(Block),
    /// Source, or a note from a quiet statement, which a paper leaves out.
    Log(Block),
    /// Its document is made only if a report is written.
    Result(Arc<dyn Object>),
}

/// What was said, with the settings that held then.
pub struct Entry {
    said: Said,
    digits: usize,
    language: Language,
    shows_source: bool,
}

pub struct Transcript {
    pub entries: Vec<Entry>,
    seed: u64,
    /// Whether draws had been made from the seed when this began.
    follows_draws: bool,
}

/// A report, and the results on loading, preparing and saving that it leaves out.
pub struct Edited {
    pub report: Report,
    pub left_out: Vec<Arc<dyn Object>>,
}

impl Entry {
    fn blocks(&self) -> Result<Vec<Block>> {
        match &self.said {
            Said::Text(block) | Said::Log(block) => Ok(vec![block.clone()]),
            Said::Result(result) => {
                let style = Style::report(self.digits);
                Ok(self.language.during(|| result.document(&style))?.blocks)
            }
        }
    }
}

/// Whether a result only says what was done.
fn is_log(result: &dyn Object, blocks: &[Block]) -> bool {
    let is_exhibit = |block: &Block| matches!(block, Block::Grid(_) | Block::Chart(_));
    match result.kind() {
        "table" | "plot" => !blocks.iter().any(is_exhibit),
        kind => ["save", "reports"].contains(&kind),
    }
}

impl Transcript {
    pub fn new(interpreter: &Interpreter) -> Self {
        Self {
            entries: Vec::new(),
            seed: interpreter.state.seed,
            follows_draws: interpreter.state.draws > 0,
        }
    }

    pub fn add(&mut self, said: Said, interpreter: &Interpreter) {
        self.entries.push(Entry {
            said,
            digits: interpreter.state.digits,
            language: interpreter.state.language,
            shows_source: interpreter.state.shows_source,
        });
    }

    /// Everything in order and then, unless it is a paper, what is needed to repeat it.
    pub fn edit(&self, interpreter: &Interpreter, inputs: &[&Input], name: &str) -> Result<Edited> {
        let is_paper = !interpreter.state.shows_source;
        let mut parts = Vec::new();
        let mut left_out = Vec::new();
        // Read backwards, `set source=false` also hides itself and the log since the last result.
        let mut shows_log = !is_paper;
        for entry in self.entries.iter().rev() {
            let mut blocks = entry.blocks()?;
            shows_log &= entry.shows_source;
            match &entry.said {
                Said::Result(result) if !is_log(&**result, &blocks) => {
                    shows_log = entry.shows_source;
                    if !shows_log && result.kind() == "table" {
                        blocks.retain(|block| !matches!(block, Block::Paragraph(_)));
                    }
                }
                Said::Result(result) if !shows_log => {
                    left_out.push(result.clone());
                    continue;
                }
                Said::Log(_) if !shows_log => continue,
                _ => {}
            }
            parts.push(blocks);
        }
        left_out.reverse();

        let mut document = Document::default();
        parts
            .into_iter()
            .rev()
            .for_each(|part| append(&mut document.blocks, part));
        let report = interpreter.state.language.during(|| {
            if is_paper {
                return Report::new(document, name).into_paper();
            }
            self.add_how_to_repeat(&mut document, interpreter, inputs);
            Report::new(document, name)
        });
        Ok(Edited { report, left_out })
    }

    fn add_how_to_repeat(
        &self,
        document: &mut Document,
        interpreter: &Interpreter,
        inputs: &[&Input],
    ) {
        document
            .blocks
            .push(Block::Prose(format!("## {}", msg!(repeat_heading))));
        let version = env!("CARGO_PKG_VERSION");
        let seed = self.seed.to_string();
        let params: String = interpreter
            .params
            .iter()
            .map(|(name, value)| format!("{}--set {name}={value}", msg!(list_separator)))
            .collect();
        document.paragraph(if self.follows_draws {
            msg!(repeat_after_draws, version, seed, params)
        } else {
            msg!(repeat_from_start, version, seed, params)
        });
        let header = [msg!(repeat_file).to_string(), "SHA-256".to_string()];
        let mut grid = Grid::new(msg!(repeat_inputs), header);
        for input in inputs {
            grid.row([(&input.name).into(), input.checksum().into()]);
        }
        if !grid.rows.is_empty() {
            document.grid(grid);
        }
    }
}

/// Statements in a row share a block, and a result's source goes under its heading.
fn append(blocks: &mut Vec<Block>, mut part: Vec<Block>) {
    match (blocks.last_mut(), part.first_mut()) {
        (Some(Block::Source(before)), Some(Block::Source(code))) => {
            return *before += &format!("\n{code}");
        }
        (Some(source @ Block::Source(_)), Some(heading @ Block::Heading(_))) => {
            std::mem::swap(source, heading)
        }
        _ => {}
    }
    blocks.extend(part);
}
