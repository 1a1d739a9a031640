//! Report blocks. One that fails doesn't stop the rest; a summary closes the run.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Event, Host, Interpreter, Script};
use crate::diagnostic::{At, Result, bail, counted};
use crate::document::{Document, Grid};
use crate::present::plain::Shown;
use crate::syntax::{Expr, Statement};
use crate::value::{Object, Value, record};
use crate::verbs::{Files, Input};
use crate::watch;

pub const REPORT_FORMATS: [&str; 5] = ["html", "md", "tex", "docx", "xlsx"];

/// The report blocks of one run.
#[derive(Default)]
pub struct Batch {
    /// Each block's file, and its error if it had one.
    outcomes: Vec<(String, Option<String>)>,
    taken: HashSet<PathBuf>,
    /// Reads made by loop passes and blocks that are over. They are no input to a later block.
    past_inputs: HashSet<usize>,
}

impl Batch {
    pub fn failures(&self) -> usize {
        self.outcomes.iter().filter(|(_, error)| error.is_some()).count()
    }

    pub fn forget_inputs(&mut self, reads: Range<usize>) {
        self.past_inputs.extend(reads);
    }
}

impl Interpreter {
    fn claim(&mut self, path: &Expr, script: &Script) -> Result<PathBuf> {
        let file = self.files.output(path, &self.state.scope(&script.folder), &REPORT_FORMATS)?;
        let mut identity = Files::identity(&file);
        if cfg!(any(windows, target_os = "macos")) {
            identity = identity.to_string_lossy().to_lowercase().into();
        }
        if !self.batch.taken.insert(identity) {
            bail!("two report blocks would write {}", file.display(); "put the loop's variable in the path, as in \"out/{{group}}.html\"");
        }
        Ok(file)
    }

    pub(super) fn report(
        &mut self,
        path: &Expr,
        body: &[Statement],
        script: &Script,
        host: &mut dyn Host,
    ) -> Result<()> {
        let (before, first_read, file) =
            (self.state.clone(), self.files.inputs.len(), self.claim(path, script).at(path.span));
        host.receive(Event::ReportBegins, self)?;
        let mut outcome = file.clone().and_then(|_| self.block(body, script, true, host));
        let writable = file
            .as_ref()
            .ok()
            .filter(|_| !watch::is_interrupted())
            .map(|file| self.files.check_writable(file).at(path.span).map(|()| file));
        if let Some(Err(refusal)) = &writable {
            outcome = Err(refusal.clone());
        }
        let live = self.files.inputs.iter().enumerate().filter(|(at, _)| !self.batch.past_inputs.contains(at));
        let inputs: Vec<Arc<Input>> = live.map(|(_, input)| input.clone()).collect();
        let ending = Event::ReportEnds {
            path: writable.and_then(Result::ok).map(PathBuf::as_path),
            error: outcome.as_ref().err(),
            inputs: &inputs,
        };
        if let Err(failure) = host.receive(ending, self).at(path.span) {
            host.receive(Event::ReportBegins, self)?;
            host.receive(Event::ReportEnds { path: None, error: Some(&failure), inputs: &[] }, self)?;
            outcome = Err(failure);
        }
        self.batch.forget_inputs(first_read..self.files.inputs.len());
        match outcome {
            Ok(()) => self.state.current = before.current,
            Err(_) => self.state = crate::verbs::State { draws: self.state.draws, ..before },
        }
        let name = file.map_or_else(|_| path.to_string(), |file| file.display().to_string());
        self.batch.outcomes.push((name, outcome.err().map(|error| error.message)));
        watch::check()
    }

    pub(super) fn close_batch(&mut self, host: &mut dyn Host) -> Result<()> {
        let (failed, Batch { outcomes, .. }) = (self.batch.failures(), std::mem::take(&mut self.batch));
        if outcomes.is_empty() {
            return Ok(());
        }
        let mut document = Document::default();
        let mut grid =
            Grid::new(format!("Reports: {} written, {failed} failed", outcomes.len() - failed), ["File", "Outcome"]);
        outcomes.iter().for_each(|(file, error)| {
            grid.row([
                file.into(),
                error.as_ref().map_or("written".to_string(), |error| format!("failed: {error}")).into(),
            ])
        });
        document.grid(grid);
        let rows =
            Value::list(outcomes.iter().map(|(file, error)| record! { "file" => file, "error" => error.as_ref() }));
        let summary: Arc<dyn Object> =
            Arc::new(Shown { kind: "reports", document, fields: vec![("reports", rows), ("failed", failed.into())] });
        host.receive(Event::Result(&summary), self)?;
        if failed > 0 {
            bail!("{} failed", counted(failed, "report block"));
        }
        Ok(())
    }
}
