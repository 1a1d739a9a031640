//! The host of a run: it prints results and diagnostics, and writes files.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regfit::diagnostic::{Diagnostic, Result};
use regfit::document::{Block, Style, printable};
use regfit::eval::{Event, Host, Interpreter};
use regfit::message::msg;
use regfit::render::terminal::Terminal;
use regfit::render::{Report, diagnostic};

use regfit::value::{Object, Value};
use regfit::verbs::{Claimant, Files};

use super::disk;
use super::progress::Bar;
use super::transcript::{Said, Transcript};

/// The width of output that goes to a file or a pipe.
const PLAIN_WIDTH: usize = 100;

/// A statement that succeeded.
pub struct Succeeded {
    pub code: String,
    /// The file that it wrote, if it did nothing else.
    pub file: Option<PathBuf>,
}

pub struct Console {
    is_json: bool,
    /// Whether the run goes on after the reader of stdout has gone.
    pub must_finish: bool,
    is_stdout_closed: bool,
    /// Whether the whole run is kept for a report.
    pub is_recording: bool,
    whole: Option<Transcript>,
    /// How much of `whole` comes from statements that succeeded.
    confirmed: usize,
    /// The report blocks that are open.
    blocks: Vec<Transcript>,
    /// The statements that succeeded, while recording.
    pub statements: Vec<Succeeded>,
    /// The file that was last saved or plotted to, while recording.
    last_written: Option<PathBuf>,
    /// Whether the last result was brief; `None` if there has been none.
    pub was_brief: Option<bool>,
    bar: Bar,
}

pub fn terminal(stream: &impl IsTerminal) -> Terminal {
    let set_width = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok());
    let real_width = stream
        .is_terminal()
        .then(terminal_size::terminal_size)
        .flatten()
        .map(|(width, _)| usize::from(width.0));
    let wants_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    Terminal {
        width: real_width.or(set_width).unwrap_or(PLAIN_WIDTH).max(24),
        has_color: wants_color && stream.is_terminal(),
    }
}

impl Console {
    pub fn new(is_json: bool, is_recording: bool) -> Self {
        let bar = if io::stderr().is_terminal() {
            Bar::start()
        } else {
            Bar::default()
        };
        Self {
            is_json,
            must_finish: false,
            is_stdout_closed: false,
            is_recording,
            whole: None,
            confirmed: 0,
            blocks: Vec::new(),
            statements: Vec::new(),
            last_written: None,
            was_brief: None,
            bar,
        }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.bar.clear();
        let mut out = io::stdout().lock();
        self.check_output(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
    }

    /// A reader that has gone, as `head` does, quietly ends a run that only prints.
    fn check_output(&mut self, outcome: io::Result<()>) -> Result<()> {
        match outcome {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                if !self.must_finish {
                    std::process::exit(0);
                }
                self.is_stdout_closed = true;
                Ok(())
            }
            other => other.map_err(|cause| {
                Diagnostic::new(msg!(output_not_written, cause = cause.to_string()))
            }),
        }
    }

    fn print_aside(&self, text: &str) {
        self.bar.clear();
        // There is nowhere left to say that stderr is closed.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn tell(&self, diagnostic: &Diagnostic, is_warning: bool, interpreter: &Interpreter) {
        let Terminal { width, has_color } = terminal(&io::stderr());
        self.print_aside(&diagnostic::render(
            diagnostic,
            is_warning,
            interpreter,
            width,
            has_color,
        ));
    }

    /// Tells an error that the run survives, and forgets what its statement had said.
    pub fn fail(&mut self, error: &Diagnostic, interpreter: &Interpreter) {
        self.whole
            .iter_mut()
            .for_each(|whole| whole.entries.truncate(self.confirmed));
        self.blocks.clear();
        self.tell(error, false, interpreter);
    }

    pub fn write_file(&self, path: &Path, bytes: &[u8], interpreter: &Interpreter) -> Result<()> {
        disk::write(path, &interpreter.files, |file| file.write_all(bytes))
    }

    pub fn write_report(&mut self, path: &Path, interpreter: &Interpreter) -> Result<()> {
        let empty = Transcript::new(interpreter);
        let whole = self.whole.as_ref().unwrap_or(&empty);
        let edited = whole.edit(interpreter, &interpreter.files.inputs.all(), &stem(path))?;
        save_report(&edited.report, path, interpreter)
    }

    fn record(&mut self, interpreter: &Interpreter, said: impl FnOnce() -> Said) {
        match self.blocks.last_mut() {
            Some(block) => block.add(said(), interpreter),
            None if self.is_recording => self
                .whole
                .get_or_insert_with(|| Transcript::new(interpreter))
                .add(said(), interpreter),
            None => {}
        }
    }

    pub fn show(&mut self, result: &Arc<dyn Object>, digits: usize) -> Result<()> {
        if self.is_stdout_closed {
            return Ok(());
        } else if self.is_json {
            self.bar.clear();
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            let written = serde_json::to_writer(&mut out, &Value::Object(result.clone()))
                .map_err(io::Error::from);
            return self.check_output(
                written
                    .and_then(|()| out.write_all(b"\n"))
                    .and_then(|()| out.flush()),
            );
        }
        let document = result.document(&Style::terminal(digits))?;
        let is_brief = Terminal::is_brief(&document);
        let gap = if self
            .was_brief
            .replace(is_brief)
            .is_some_and(|was_brief| !(was_brief && is_brief))
        {
            "\n"
        } else {
            ""
        };
        self.print(&format!(
            "{gap}{}",
            terminal(&io::stdout()).render(&document)
        ))
    }
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn save_report(report: &Report, path: &Path, interpreter: &Interpreter) -> Result<()> {
    let contents = report.files(path)?;
    for (figure, _) in contents.iter().filter(|(file, _)| file != path) {
        interpreter.files.claims.take(figure, Claimant::Figure)?;
    }
    disk::write_together(&contents, &interpreter.files)
}

impl Host for Console {
    fn receive(&mut self, event: Event, interpreter: &Interpreter) -> Result<()> {
        match event {
            Event::Source(code) => {
                self.record(interpreter, || Said::Log(Block::Source(code.to_string())))
            }
            Event::Prose(text) => {
                self.record(interpreter, || Said::Text(Block::Prose(text.to_string())))
            }
            Event::Result(result) => {
                self.record(interpreter, || Said::Result(result.clone()));
                if self.is_json || self.blocks.is_empty() {
                    self.show(result, interpreter.state.digits)?;
                }
            }
            Event::Warning(warning) => {
                self.record(interpreter, || {
                    let warning = warning.to_string();
                    Said::Text(Block::Note(msg!(warning_in_report, warning).into()))
                });
                self.tell(warning, true, interpreter);
            }
            Event::LeftOut(note) => {
                self.record(interpreter, || Said::Log(Block::Note(note.to_string())));
                let note = printable(&note.to_string());
                self.print_aside(&format!("{}{note}\n", msg!(note_label)));
            }
            Event::Write(path, contents) => {
                disk::write_contents(path, &contents, &interpreter.files)?;
                self.last_written = self.is_recording.then(|| Files::identity(path));
            }
            Event::ReportBegins => self.blocks.push(Transcript::new(interpreter)),
            Event::ReportFails { file, error } => {
                let text =
                    || diagnostic::render(error, false, interpreter, PLAIN_WIDTH - 20, false);
                self.record(interpreter, || Said::Text(Block::Error(text())));
                self.tell(
                    &error.clone().hint(msg!(in_report_block, file)),
                    false,
                    interpreter,
                );
            }
            Event::ReportEnds { path, inputs } => {
                if let Some((block, path)) = self.blocks.pop().zip(path) {
                    let edited = block.edit(interpreter, inputs, &stem(path))?;
                    // What a paper doesn't say of its data is still said. JSON has given it
                    // already.
                    if !self.is_json {
                        for result in &edited.left_out {
                            self.show(result, interpreter.state.digits)?;
                        }
                    }
                    save_report(&edited.report, path, interpreter)?;
                }
            }
            Event::Done { code, only_writes } => {
                self.confirmed = self.whole.as_ref().map_or(0, |whole| whole.entries.len());
                let file = self.last_written.take().filter(|_| only_writes);
                self.statements.extend(self.is_recording.then(|| Succeeded {
                    code: code.to_string(),
                    file,
                }));
            }
        }
        Ok(())
    }
}
