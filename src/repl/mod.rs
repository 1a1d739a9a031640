//! The REPL. The only user of rustyline.

mod commands;
mod complete;
mod highlight;

use std::borrow::Cow;
use std::io::IsTerminal;
use std::path::PathBuf;

use regfit::diagnostic::{Diagnostic, Result};
use regfit::eval::{Interpreter, Script};
use regfit::message::msg;
use regfit::render::terminal::Terminal;
use regfit::{syntax, watch};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor};

use self::commands::Session;
use self::complete::Vocabulary;
use crate::cli::console::{Console, terminal};
use crate::cli::language::Announcing;

struct Assistant {
    vocabulary: Vocabulary,
    terminal: Terminal,
}

impl rustyline::Helper for Assistant {}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        position: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, words) = self.vocabulary.complete(&line[..position]);
        Ok((
            start,
            words
                .into_iter()
                .map(|word| Pair {
                    display: regfit::document::printable(&word),
                    replacement: word,
                })
                .collect(),
        ))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        highlight::highlight(line, &self.terminal).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.terminal.has_color && kind != CmdKind::MoveCursor
    }
}

impl Validator for Assistant {
    /// Two empty lines send off what can't be finished, so that its error shows.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let text = context.input();
        let goes_on =
            !text.starts_with(':') && !text.ends_with("\n\n") && syntax::is_unfinished(text);
        Ok(if goes_on {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

/// Only typed lines are worth keeping.
fn history_file() -> Option<PathBuf> {
    let folder = dirs::data_local_dir()
        .filter(|_| std::io::stdin().is_terminal())?
        .join("regfit");
    std::fs::create_dir_all(&folder)
        .ok()
        .map(|()| folder.join("history"))
}

/// Reads and runs statements until the user leaves.
pub fn run(interpreter: &mut Interpreter, console: &mut Console, seed: u64) -> Result<()> {
    let failed = |cause: ReadlineError| {
        Diagnostic::new(msg!(terminal_cannot_read, cause = cause.to_string()))
    };
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .max_history_size(5000)
        .map_err(failed)?;
    let mut editor: Editor<Assistant, FileHistory> =
        Editor::with_config(config.build()).map_err(failed)?;
    // History is a convenience: the REPL goes on without it.
    let history = history_file().inspect(|file| drop(editor.load_history(file)));
    ctrlc::set_handler(|| watch::set_interrupted(true))
        .map_err(|cause| Diagnostic::new(msg!(ctrl_c_cannot_caught, cause = cause.to_string())))?;
    console.is_recording = true;
    console.must_finish = true;
    let session = Session {
        seed,
        language: interpreter.state.language,
    };
    interpreter.state.language.make_current();
    let banner = msg!(repl_banner, version = env!("CARGO_PKG_VERSION"));
    console.print(&format!("{banner}\n"))?;
    loop {
        interpreter.files.claims.start_run();
        editor.set_helper(Some(Assistant {
            vocabulary: Vocabulary::of(&interpreter.state),
            terminal: terminal(&std::io::stdout()),
        }));
        let text = match editor.readline("> ") {
            Ok(text) => text,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(cause)) if cause.kind() == std::io::ErrorKind::InvalidData => {
                console.fail(
                    &Diagnostic::new(msg!(line_not_utf_text)).hint(msg!(set_terminal_encoding_utf)),
                    interpreter,
                );
                continue;
            }
            Err(cause) => return Err(failed(cause)),
        };
        history
            .iter()
            .for_each(|file| drop(editor.append_history(file)));
        console.was_brief = None;
        watch::set_interrupted(false);
        let outcome = match text.trim() {
            ":quit" | ":q" | "quit" | "exit" | "q()" | "quit()"
                if !interpreter.state.names.contains_key(text.trim()) =>
            {
                return Ok(());
            }
            command if command.starts_with(':') => session.run(command, interpreter, console),
            _ => interpreter
                .prepare(Script {
                    name: "input".to_string(),
                    text,
                    folder: PathBuf::new(),
                })
                .and_then(|program| interpreter.execute(&program, &mut Announcing(console))),
        };
        if let Err(error) = outcome {
            console.fail(&error, interpreter);
        }
        watch::set_interrupted(false);
    }
}
