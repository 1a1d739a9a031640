//! The files that a run has read.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use indexmap::IndexSet;

use super::Files;
use crate::diagnostic::{Result, bail};
use crate::table::provenance::Input;
use crate::table::read::{Source, Stamp};

/// Each state of each file that was read, once.
#[derive(Default)]
pub struct Inputs {
    all: Vec<Arc<Input>>,
    /// Where in `all` each path was last read.
    latest: HashMap<PathBuf, usize>,
    /// Those of `all` that weren't read only by loop passes and blocks that are over.
    in_scope: IndexSet<usize>,
    /// The name of each file that the running statement has opened, and whether it changed while it
    /// was read.
    unconfirmed: Vec<(String, Arc<AtomicBool>)>,
}

impl Inputs {
    pub(super) fn open(&mut self, name: &str, path: &Path) -> io::Result<(Source, Arc<Input>)> {
        let has_changed = Arc::default();
        let stamp = Stamp::of(path.metadata());
        let source = Source::open(path, &has_changed)?;
        self.unconfirmed.push((name.to_string(), has_changed));
        let path = Files::identity(path);
        let known = self
            .latest
            .get(&path)
            .copied()
            .filter(|&at| self.all[at].stamp == stamp);
        let at = known.unwrap_or(self.all.len());
        self.in_scope.insert(at);
        if known.is_none() {
            self.latest.insert(path.clone(), self.all.len());
            self.all.push(Arc::new(Input::new(name, path, stamp)));
        }
        Ok((source, self.all[at].clone()))
    }

    /// Refuses what was read from a file that changed meanwhile. Its `Source` must have been
    /// dropped.
    pub fn confirm(&mut self) -> Result<()> {
        if let Some((name, _)) = self
            .unconfirmed
            .drain(..)
            .find(|(_, has_changed)| has_changed.load(SeqCst))
        {
            bail!(changed_while_being_read, name);
        }
        Ok(())
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        self.latest.contains_key(&Files::identity(path))
    }

    /// The inputs of the whole run, in order.
    pub fn all(&self) -> Vec<&Input> {
        self.all.iter().map(Arc::as_ref).collect()
    }

    /// The inputs of a report block that ends here.
    pub fn in_scope(&self) -> Vec<&Input> {
        self.in_scope.iter().map(|&at| &*self.all[at]).collect()
    }

    /// Marks the start of a loop pass or a block, for `leave_scope`.
    pub fn enter_scope(&self) -> usize {
        self.in_scope.len()
    }

    /// What was read since `mark` is no input to a later block.
    pub fn leave_scope(&mut self, mark: usize) {
        self.in_scope.truncate(mark);
    }
}
