//! Which loaded rows a table's rows come from, through any stacking, merging or spreading.

use std::sync::Arc;

use super::Table;
use super::provenance::Provenance;

/// A table that another was made from.
pub struct Parent {
    provenance: Arc<Provenance>,
    origin: Option<Arc<Vec<u32>>>,
    rows: usize,
    link: Link,
}

/// How a parent's rows became the child's.
pub enum Link {
    /// One for one, from this row of the child on.
    From(usize),
    /// Each went into this row of the child.
    Merged(Arc<Vec<u32>>),
    /// Each became so many neighbouring rows.
    Spread(usize),
}

/// Some rows of a table as it was first made.
struct Marks<'a> {
    provenance: &'a Provenance,
    is_marked: Vec<bool>,
}

impl Parent {
    pub fn new(table: &Table, link: Link) -> Parent {
        Parent {
            provenance: table.provenance.clone(),
            origin: table.origin.clone(),
            rows: table.rows,
            link,
        }
    }
}

impl<'a> Marks<'a> {
    fn new(provenance: &'a Provenance, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut is_marked = Vec::new();
        for row in rows {
            is_marked.resize(is_marked.len().max(row + 1), false);
            is_marked[row] = true;
        }
        Marks {
            provenance,
            is_marked,
        }
    }

    fn has(&self, row: usize) -> bool {
        self.is_marked.get(row) == Some(&true)
    }

    /// The rows of each parent that went into the marked ones.
    fn parents(&self) -> Vec<Marks<'a>> {
        let marks = |parent: &'a Parent| {
            let is_marked = |&row: &usize| match &parent.link {
                Link::From(start) => self.has(start + row),
                Link::Merged(into) => self.has(into[row] as usize),
                Link::Spread(times) => {
                    (row * times..(row + 1) * times).any(|child| self.has(child))
                }
            };
            let rows = (0..parent.rows).filter(is_marked);
            Marks::new(
                &parent.provenance,
                rows.map(|row| {
                    parent
                        .origin
                        .as_ref()
                        .map_or(row, |origin| origin[row] as usize)
                }),
            )
        };
        self.provenance.parents.iter().map(marks).collect()
    }
}

impl Table {
    /// Gives a table that was made from others its parents. It is read as the first of them was.
    pub fn descended_from(
        self,
        parents: Vec<Parent>,
        summaries: Vec<(String, Vec<String>)>,
    ) -> Table {
        let habits = parents
            .first()
            .map(|parent| parent.provenance.habits.clone())
            .unwrap_or_default();
        Table {
            provenance: Arc::new(Provenance {
                habits,
                parents,
                summaries,
                ..Provenance::default()
            }),
            origin: None,
            ..self
        }
    }

    fn marks(&self, rows: impl IntoIterator<Item = usize>) -> Marks<'_> {
        Marks::new(
            &self.provenance,
            rows.into_iter().map(|row| self.row_number(row) - 1),
        )
    }

    /// How many rows `other` has in common with some of these, counted where the two tables' lines
    /// first meet.
    pub fn rows_shared(&self, rows: impl IntoIterator<Item = usize>, other: &Table) -> usize {
        let mut ours = vec![self.marks(rows)];
        let mut visited = 0;
        while let Some(marks) = ours.get(visited) {
            ours.extend(marks.parents());
            visited += 1;
        }
        let mut pending = vec![other.marks(0..other.rows)];
        let mut shared = 0;
        while let Some(theirs) = pending.pop() {
            let met: Vec<&Marks> = ours
                .iter()
                .filter(|marks| marks.provenance.is_same(theirs.provenance))
                .collect();
            if met.is_empty() {
                pending.extend(theirs.parents());
            }
            shared += (0..theirs.is_marked.len())
                .filter(|&row| theirs.has(row) && met.iter().any(|marks| marks.has(row)))
                .count();
        }
        shared
    }
}
