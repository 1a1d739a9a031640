//! Report blocks. One that fails doesn't stop the rest; a summary closes the run.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Event, Host, Interpreter, Script};
use crate::diagnostic::{At, Result, bail};
use crate::document::{Document, Grid};
use crate::message::{Message, Noun, counted, msg};
use crate::present::plain::Shown;
use crate::syntax::{Expr, Statement};
use crate::value::{Object, Value, record};
use crate::verbs::{Claimant, State};
use crate::watch;

/// The extensions of the files that a report can be.
pub const REPORT_FORMATS: [&str; 5] = ["html", "md", "tex", "docx", "xlsx"];

/// The report blocks of one run.
#[derive(Default)]
pub struct Batch {
    endings: Vec<Ending>,
    pub failures: usize,
}

/// How one block ended.
struct Ending {
    file: String,
    error: Option<Message>,
}

impl Interpreter {
    fn claim(&mut self, path: &Expr, script: &Script) -> Result<PathBuf> {
        let file = self
            .files
            .output(path, &self.state.scope(&script.folder), &REPORT_FORMATS)?;
        self.files.claims.take(&file, Claimant::ReportBlock)?;
        Ok(file)
    }

    pub(super) fn report(
        &mut self,
        path: &Expr,
        body: &[Statement],
        script: &Script,
        host: &mut dyn Host,
    ) -> Result<()> {
        let before = self.state.clone();
        let mark = self.files.inputs.enter_scope();
        let file = self.claim(path, script).at(path.span);
        let name = file
            .as_ref()
            .map_or_else(|_| path.to_string(), |file| file.display().to_string());
        host.receive(Event::ReportBegins, self)?;
        let mut outcome = file
            .clone()
            .and_then(|_| self.block(body, script, true, host));
        if let Err(error) = &outcome {
            host.receive(Event::ReportFails { file: &name, error }, self)?;
        }
        let destination = file.as_deref().ok().filter(|_| !watch::is_interrupted());
        let ending = Event::ReportEnds {
            path: destination,
            inputs: &self.files.inputs.in_scope(),
        };
        if let Err(error) = host.receive(ending, self).at(path.span) {
            host.receive(
                Event::ReportFails {
                    file: &name,
                    error: &error,
                },
                self,
            )?;
            outcome = Err(error);
        }
        self.files.inputs.leave_scope(mark);
        match outcome {
            Ok(()) => self.state.current = before.current,
            Err(_) => self.restore(State {
                draws: self.state.draws,
                ..before
            }),
        }
        self.batch.failures += usize::from(outcome.is_err());
        self.batch.endings.push(Ending {
            file: name,
            error: outcome.err().map(|error| error.message),
        });
        watch::check()
    }

    pub(super) fn close_batch(&mut self, host: &mut dyn Host) -> Result<()> {
        let Batch {
            endings,
            failures: failed,
        } = std::mem::take(&mut self.batch);
        if endings.is_empty() {
            return Ok(());
        }
        let mut grid = Grid::new(
            msg!(batch_caption, written = endings.len() - failed, failed),
            [msg!(batch_file), msg!(batch_outcome)],
        );
        for Ending { file, error } in &endings {
            let outcome = match error {
                Some(error) => msg!(batch_failed, error),
                None => msg!(batch_written),
            };
            grid.row([file.into(), outcome.into()]);
        }
        let mut document = Document::default();
        document.grid(grid);
        let row = |Ending { file, error }: &Ending| {
            record! { "file" => file, "error" => error.as_ref() }
        };
        let rows = Value::list(endings.iter().map(row));
        let summary: Arc<dyn Object> = Arc::new(Shown {
            kind: "reports",
            document,
            fields: vec![("reports", rows), ("failed", failed.into())],
        });
        host.receive(Event::Result(&summary), self)?;
        if failed > 0 {
            bail!(
                report_blocks_failed,
                report_blocks = counted(failed, Noun::ReportBlock)
            );
        }
        Ok(())
    }
}
