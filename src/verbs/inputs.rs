//! The files that a run has read.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use sha2::{Digest, Sha256};

use super::Files;
use crate::diagnostic::{Result, bail};
use crate::table::read::{Source, Stamp};

/// A file that was read.
pub struct Input {
    /// As the script named it.
    pub name: String,
    pub path: PathBuf,
    stamp: Option<Stamp>,
    checksum: OnceLock<String>,
}

impl Input {
    /// SHA-256. It is worked out only for a report, so the file may have changed since.
    pub fn checksum(&self) -> &str {
        self.checksum.get_or_init(|| {
            let is_unchanged = || self.stamp.is_some() && self.stamp == Stamp::of(self.path.metadata());
            let sum = is_unchanged().then(|| sha256(&self.path).ok()).flatten().filter(|_| is_unchanged());
            sum.unwrap_or_else(|| "unknown: the file has changed since it was read".to_string())
        })
    }
}

fn sha256(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 18, File::open(path)?);
    let mut hasher = Sha256::new();
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Each state of each file that was read, once.
#[derive(Default)]
pub struct Inputs {
    all: Vec<Input>,
    /// Where in `all` each path was last read.
    latest: HashMap<PathBuf, usize>,
    /// Those of `all` that weren't read only by loop passes and blocks that are over.
    in_scope: IndexSet<usize>,
    /// The name of each file that the running statement has opened, and whether it changed while it was read.
    unconfirmed: Vec<(String, Arc<AtomicBool>)>,
}

impl Inputs {
    pub(super) fn open(&mut self, name: &str, path: &Path) -> io::Result<Source> {
        let has_changed = Arc::default();
        let stamp = Stamp::of(path.metadata());
        let source = Source::open(path, &has_changed)?;
        self.unconfirmed.push((name.to_string(), has_changed));
        let path = Files::identity(path);
        let known = self.latest.get(&path).copied().filter(|&at| self.all[at].stamp == stamp);
        self.in_scope.insert(known.unwrap_or(self.all.len()));
        if known.is_none() {
            self.latest.insert(path.clone(), self.all.len());
            self.all.push(Input { name: name.to_string(), path, stamp, checksum: OnceLock::new() });
        }
        Ok(source)
    }

    /// Refuses what was read from a file that changed meanwhile. Its `Source` must have been dropped.
    pub fn confirm(&mut self) -> Result<()> {
        if let Some((name, _)) = self.unconfirmed.drain(..).find(|(_, has_changed)| has_changed.load(SeqCst)) {
            bail!("\"{name}\" changed while it was being read"; "wait until the other program has written it, and try again");
        }
        Ok(())
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        self.latest.contains_key(&Files::identity(path))
    }

    /// The inputs of the whole run, in order.
    pub fn all(&self) -> Vec<&Input> {
        self.all.iter().collect()
    }

    /// The inputs of a report block that ends here.
    pub fn in_scope(&self) -> Vec<&Input> {
        self.in_scope.iter().map(|&at| &self.all[at]).collect()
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
