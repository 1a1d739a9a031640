//! Where a table's rows were read from, and how.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};

use super::descent::Parent;
use super::read::{Habits, Stamp};
use crate::message::msg;

/// Shared by all the tables that come from one `load`.
#[derive(Default)]
pub struct Provenance {
    pub place: Place,
    /// Which part of it was read: a workbook's sheet and range.
    pub part: String,
    pub habits: Habits,
    /// The tables that it was made from, if it wasn't read.
    pub parents: Vec<Parent>,
    /// For a table from `summarize`: each column, and the parent's columns that it sums up.
    pub summaries: Vec<(String, Vec<String>)>,
}

/// What a table was read from.
#[derive(Clone, Default)]
pub enum Place {
    /// Typed, simulated or worked out.
    #[default]
    Nowhere,
    Bundled(&'static str),
    File(Arc<Input>),
    /// A file's SHA-256, which is all that a saved model says of it.
    Checksum(String),
}

impl Provenance {
    /// Whether both were read from the same cells of the same file.
    pub fn is_same(&self, other: &Provenance) -> bool {
        let is_same_place = match (&self.place, &other.place) {
            (Place::Bundled(ours), Place::Bundled(theirs)) => ours == theirs,
            (Place::File(ours), Place::File(theirs)) => Arc::ptr_eq(ours, theirs),
            (Place::Checksum(ours), Place::File(theirs)) => ours == theirs.checksum(),
            _ => false,
        };
        std::ptr::eq(self, other) || (is_same_place && self.part == other.part)
    }
}

impl std::fmt::Debug for Provenance {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Provenance").finish_non_exhaustive()
    }
}

/// A file that was read.
pub struct Input {
    /// As the script named it.
    pub name: String,
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
    checksum: OnceLock<String>,
}

impl Input {
    pub fn new(name: &str, path: PathBuf, stamp: Option<Stamp>) -> Self {
        Self {
            name: name.to_string(),
            path,
            stamp,
            checksum: OnceLock::new(),
        }
    }

    /// SHA-256. It is worked out only for a report or a saved model, so the file may have changed
    /// since.
    pub fn checksum(&self) -> &str {
        self.checksum.get_or_init(|| {
            let is_unchanged =
                || self.stamp.is_some() && self.stamp == Stamp::of(self.path.metadata());
            let sum = is_unchanged()
                .then(|| sha256(&self.path).ok())
                .flatten()
                .filter(|_| is_unchanged());
            sum.unwrap_or_else(|| msg!(checksum_of_changed_file).to_string())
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
    Ok(hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}
