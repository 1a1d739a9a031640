//! Where a table's rows were read from, and how.

use std::sync::Arc;

use super::read::Habits;
use crate::verbs::Input;

/// Shared by all the tables that come from one `load`.
#[derive(Default)]
pub struct Provenance {
    pub place: Place,
    /// Which part of it was read: a workbook's sheet and range.
    pub part: String,
    pub habits: Habits,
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
