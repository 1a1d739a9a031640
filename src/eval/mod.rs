//! The interpreter: source in, events and diagnostics out. It prints nothing and writes nothing.

mod check;
mod report;
mod statement;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Result, error};
use crate::message::{Language, Message};
use crate::syntax::{self, Statement, StatementKind};
use crate::table::provenance::Input;
use crate::value::{Object, Value};
use crate::verbs::{self, Contents, Files, State, Titled};

pub use report::REPORT_FORMATS;

/// A script's text, and where its paths start from.
pub struct Script {
    pub name: String,
    pub text: String,
    pub folder: PathBuf,
}

impl Script {
    /// The language that its first `set language=…` names, for the errors found before it runs.
    ///
    /// Statements are parsed one by one, since the whole may not parse.
    pub fn language(&self) -> Option<Language> {
        let statements = self.text.split(['\n', ';']);
        let mut likely = statements
            .map(str::trim_start)
            .filter(|code| {
                code.get(..3)
                    .is_some_and(|verb| verb.eq_ignore_ascii_case("set"))
            })
            .filter(|code| code.contains("language"));
        likely.find_map(
            |code| match &syntax::parse(code, 0, &["set"]).ok()?.first()?.kind {
                StatementKind::Command(command) => verbs::language_set_by(command),
                _ => None,
            },
        )
    }
}

/// What happens as a script runs.
pub enum Event<'a> {
    /// A statement is about to run.
    Source(&'a str),
    /// Markdown for a report.
    Prose(&'a str),
    Result(&'a Arc<dyn Object>),
    Warning(&'a Diagnostic),
    /// A quiet statement left out rows or columns.
    LeftOut(&'a Message),
    Write(&'a Path, Contents),
    /// What follows belongs to a report block.
    ReportBegins,
    /// The block for this file has failed, and the run goes on.
    ReportFails {
        file: &'a str,
        error: &'a Diagnostic,
    },
    /// The block is over, and is to be written if it has a path.
    ReportEnds {
        path: Option<&'a Path>,
        inputs: &'a [&'a Input],
    },
    /// A statement outside any block has succeeded.
    Done {
        code: &'a str,
        /// Whether it did nothing but write a file.
        only_writes: bool,
    },
}

/// Whatever shows and writes the results.
pub trait Host {
    fn receive(&mut self, event: Event, interpreter: &Interpreter) -> Result<()>;
}

/// Collects the results themselves, without their titles, and refuses to write files.
impl Host for Vec<Value> {
    fn receive(&mut self, event: Event, _: &Interpreter) -> Result<()> {
        match event {
            Event::Result(result) => self.push(Value::Object(Titled::unwrap(result).clone())),
            Event::Write(path, _)
            | Event::ReportEnds {
                path: Some(path), ..
            } => {
                return Err(error!(host_does_not_write, path = path.display()));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Runs scripts one after another, and keeps what they leave.
pub struct Interpreter {
    pub state: State,
    pub files: Files,
    /// Values for `param`, as they were typed.
    pub params: IndexMap<String, String>,
    /// Every script so far; a span's `source` is an index here.
    scripts: Vec<Arc<Script>>,
    batch: report::Batch,
    /// The scripts that are running, the outermost first.
    running: Vec<usize>,
}

/// A script that has been parsed and checked.
pub struct Program {
    source: usize,
    statements: Vec<Statement>,
    /// The `param`s that it declares.
    pub params: Vec<String>,
    /// Whether it may write a file or check an assertion, and so must finish even if no one reads
    /// its results.
    pub has_duties: bool,
}

fn only_writes(statement: &Statement) -> bool {
    let StatementKind::Command(command) = &statement.kind else {
        return false;
    };
    command.name.is_none() && Files::destination(command).is_some()
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::with_seed(1)
    }
}

impl Interpreter {
    pub fn with_seed(seed: u64) -> Self {
        Self {
            state: State::new(seed),
            files: Files::default(),
            params: IndexMap::new(),
            scripts: Vec::new(),
            batch: Default::default(),
            running: Vec::new(),
        }
    }

    /// The script that a span's `source` stands for.
    pub fn script(&self, source: usize) -> &Script {
        &self.scripts[source]
    }

    /// Runs code whose paths start from the working directory, and gives its results.
    ///
    /// The thread's language is left as it was. The one that the code set is `state.language`.
    pub fn run(&mut self, code: &str) -> Result<Vec<Value>> {
        self.state.language.during(|| {
            let program = self.prepare(Script {
                name: "code".to_string(),
                text: code.to_string(),
                folder: PathBuf::new(),
            })?;
            let mut results = Vec::new();
            self.execute(&program, &mut results).map(|()| results)
        })
    }

    /// Reads a script from a file, which the script may then not overwrite.
    pub fn read_script(&mut self, name: &str, folder: &Path) -> Result<Script> {
        let (source, _) = self.files.read(name, folder)?;
        let text = crate::table::read::decode(&source, encoding_rs::UTF_8);
        drop(source);
        let text = self.files.inputs.confirm().and(text)?;
        let path = self.files.resolve(name, folder);
        Ok(Script {
            name: path.display().to_string(),
            folder: path.parent().unwrap_or(folder).to_path_buf(),
            text,
        })
    }

    /// Parses and checks a script, and those that it includes. Nothing runs.
    pub fn prepare(&mut self, script: Script) -> Result<Program> {
        let source = self.scripts.len();
        let script = Arc::new(script);
        self.scripts.push(script.clone());
        let verbs: Vec<&str> = verbs::all().map(|verb| verb.spec.name).collect();
        let statements = syntax::parse(&script.text, source, &verbs)?;
        self.running.push(source);
        let program = self.check(source, statements);
        self.running.pop();
        program
    }

    /// A statement that fails changes nothing, and ends the run. A report block that fails is told
    /// at the end.
    pub fn execute(&mut self, program: &Program, host: &mut dyn Host) -> Result<()> {
        let script = self.scripts[program.source].clone();
        self.state.language.make_current();
        self.files.claims.start_run();
        self.running.push(program.source);
        let outcome = program.statements.iter().try_for_each(|statement| {
            let before = self.state.clone();
            let failures = self.batch.failures;
            match self.statement(statement, &script, true, host) {
                Ok(()) if self.batch.failures > failures => Ok(()),
                Ok(()) => {
                    let code = &script.text[statement.span.start..statement.span.end];
                    host.receive(
                        Event::Done {
                            code,
                            only_writes: only_writes(statement),
                        },
                        self,
                    )
                }
                Err(error) => {
                    self.restore(before);
                    Err(error)
                }
            }
        });
        self.running.clear();
        let batch = self.close_batch(host);
        outcome.and(batch)
    }

    /// Goes back to an earlier state, and to its language.
    fn restore(&mut self, state: State) {
        self.state = state;
        self.state.language.make_current();
    }
}
