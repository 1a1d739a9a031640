//! Named things in order: a table's columns, and a script's variables.
//!
//! Every statement keeps a copy of both, to go back to if it fails. A copy shares its storage with
//! the original, so a script's time doesn't grow with the square of its length.

use std::ops::Index;

use foldhash::fast::FixedState;
use imbl::shared_ptr::DefaultSharedPtr;

/// A map from names to values that remembers their order, and costs nothing to copy.
#[derive(Clone, Debug)]
pub struct NamedList<V: Clone> {
    entries: imbl::Vector<(String, V)>,
    positions: imbl::GenericHashMap<String, usize, FixedState, DefaultSharedPtr>,
}

impl<V: Clone> Default for NamedList<V> {
    fn default() -> Self {
        Self {
            entries: Default::default(),
            positions: Default::default(),
        }
    }
}

impl<V: Clone> NamedList<V> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.position(name).map(|at| &self.entries[at].1)
    }

    /// The name at a position.
    pub fn name(&self, at: usize) -> &String {
        &self.entries[at].0
    }

    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&String, &V)> + ExactSizeIterator + Clone {
        (0..self.len()).map(|at| (self.name(at), &self[at]))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &String> + ExactSizeIterator + Clone {
        self.iter().map(|(name, _)| name)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + ExactSizeIterator + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// A new name goes last, and a known one keeps its place. Gives the value that was replaced.
    pub fn insert(&mut self, name: String, value: V) -> Option<V> {
        if let Some(at) = self.position(&name) {
            return Some(std::mem::replace(&mut self.entries[at].1, value));
        }
        self.positions.insert(name.clone(), self.len());
        self.entries.push_back((name, value));
        None
    }

    /// Takes time in proportion to the number of later entries.
    pub fn remove(&mut self, name: &str) -> Option<V> {
        let gone = self.positions.remove(name)?;
        let (_, value) = self.entries.remove(gone);
        for at in gone..self.len() {
            self.positions.insert(self.entries[at].0.clone(), at);
        }
        Some(value)
    }
}

impl<V: Clone> Index<usize> for NamedList<V> {
    type Output = V;

    fn index(&self, at: usize) -> &V {
        &self.entries[at].1
    }
}

impl<V: Clone> Index<&str> for NamedList<V> {
    type Output = V;

    fn index(&self, name: &str) -> &V {
        &self[self.positions[name]]
    }
}

impl<V: Clone> Extend<(String, V)> for NamedList<V> {
    fn extend<I: IntoIterator<Item = (String, V)>>(&mut self, entries: I) {
        for (name, value) in entries {
            self.insert(name, value);
        }
    }
}

impl<V: Clone> FromIterator<(String, V)> for NamedList<V> {
    fn from_iter<I: IntoIterator<Item = (String, V)>>(entries: I) -> Self {
        let mut list = Self::default();
        list.extend(entries);
        list
    }
}
