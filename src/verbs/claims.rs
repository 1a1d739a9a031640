//! Which output of a run has taken which path, so that none overwrites another.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use super::Files;
use crate::diagnostic::{Diagnostic, Result, error};

/// An output that wants a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claimant {
    /// A `save` to this name, written out in the script. Only it may be repeated.
    LiteralSave(String),
    /// A `save` to a name that comes from a value.
    ComputedSave,
    Plot,
    ReportBlock,
    /// `--report`, which is written last.
    FinalReport,
    /// A picture beside a Markdown report.
    Figure,
}

/// The paths that a run has taken. A host adds to them too, since only it knows a report's figures.
#[derive(Default)]
pub struct Claims(RefCell<HashMap<PathBuf, Claimant>>);

impl Claims {
    /// Takes a path, unless another output has it.
    pub fn take(&self, path: &Path, claimant: Claimant) -> Result<()> {
        let mut identity = Files::identity(path);
        if cfg!(any(windows, target_os = "macos")) {
            identity = identity.to_string_lossy().to_lowercase().into();
        }
        match self.0.borrow_mut().entry(identity) {
            Entry::Vacant(free) => drop(free.insert(claimant)),
            Entry::Occupied(first)
                if matches!(claimant, Claimant::LiteralSave(_)) && *first.get() == claimant => {}
            Entry::Occupied(first) => return Err(clash(path, first.get(), &claimant)),
        }
        Ok(())
    }

    /// A new run may write the same names again, except those of reports that are still to come.
    pub fn start_run(&mut self) {
        self.0
            .get_mut()
            .retain(|_, claimant| *claimant == Claimant::FinalReport);
    }
}

fn clash(path: &Path, first: &Claimant, second: &Claimant) -> Diagnostic {
    use Claimant::*;
    let path = path.display();
    match (first, second) {
        (ReportBlock, ReportBlock) => {
            error!(two_report_blocks_would, path)
        }
        (LiteralSave(_) | ComputedSave, LiteralSave(_) | ComputedSave) => {
            error!(two_saves_would_write, path)
        }
        (Figure, _) | (_, Figure) => error!(output_clashes_with_figure, path),
        (FinalReport, _) => {
            error!(output_clashes_with_report, path)
        }
        _ => error!(outputs_clash, path),
    }
}
