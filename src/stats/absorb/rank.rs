//! How many parameters the effects have.
//!
//! Two ways lose one for each connected set of their levels (Abowd, Creecy and Kramarz, 2002). A
//! further way loses at least as many as it does beside any one earlier way.

use super::Way;
use super::cells::Cells;

/// Sets of levels that are joined.
struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    fn new(count: usize) -> Sets {
        Sets {
            parents: (0..count as u32).collect(),
        }
    }

    /// The least level of its set.
    fn root(&mut self, mut level: u32) -> u32 {
        while self.parents[level as usize] != level {
            let above = self.parents[self.parents[level as usize] as usize];
            self.parents[level as usize] = above;
            level = above;
        }
        level
    }

    fn join(&mut self, a: u32, b: u32) {
        if self.parents[a as usize] != self.parents[b as usize] {
            let [a, b] = [a, b].map(|level| self.root(level));
            self.parents[a.max(b) as usize] = a.min(b);
        }
    }

    fn into_roots(mut self) -> Vec<u32> {
        Vec::from_iter((0..self.parents.len() as u32).map(|level| self.root(level)))
    }
}

/// Whether each level of a way lies within one of the `outer` levels, given for the same rows.
pub fn is_nested(way: &Way, outer: impl Iterator<Item = usize>) -> bool {
    let mut homes = vec![u32::MAX; way.count];
    way.codes.iter().zip(outer).all(|(&level, outer)| {
        let before = std::mem::replace(&mut homes[level as usize], outer as u32);
        before == u32::MAX || before == outer as u32
    })
}

impl Cells {
    /// For each level of the other ways, the least of its way that the groups connect it with.
    pub(super) fn components(&self) -> Vec<u32> {
        let width = self.others.len();
        let mut sets = Sets::new(self.level_weights.len());
        for at in 0..width {
            for group in 0..self.group_weights.len() {
                let cells = self.of(group);
                for cell in cells.start + 1..cells.end {
                    let first = self.levels[cells.start * width + at];
                    sets.join(first, self.levels[cell * width + at]);
                }
            }
        }
        sets.into_roots()
    }

    /// The effects' rank, or a bound above it. `copies` says how many levels each level of each way
    /// stands for: none, if it has no rows.
    pub(super) fn rank(&self, components: &[u32], copies: &[Vec<u32>]) -> usize {
        let width = self.others.len();
        let of_others = self.others.iter().flat_map(|(way, _)| &copies[*way]);
        let of_others = Vec::from_iter(of_others.copied());
        // A set is repeated only if all its levels are.
        let count_sets = |roots: &[u32], levels: &mut dyn Iterator<Item = (usize, u32)>| {
            let mut least = vec![u32::MAX; roots.len()];
            for (level, copies) in levels.filter(|&(_, copies)| copies > 0) {
                let root = roots[level] as usize;
                least[root] = least[root].min(copies);
            }
            let sets = least.into_iter().filter(|&copies| copies < u32::MAX);
            sets.map(|copies| copies as usize).sum::<usize>()
        };
        let levels_of = |at: usize| {
            let (_, numbers) = &self.others[at];
            numbers.clone().map(|level| (level, of_others[level]))
        };
        let redundant = |at: usize| {
            let groups = copies[self.longest].iter().enumerate();
            let groups = groups.filter_map(|(group, &copies)| {
                let cell = self.of(group).next()?;
                Some((self.levels[cell * width + at] as usize, copies))
            });
            let beside_longest = count_sets(components, &mut levels_of(at).chain(groups));
            let beside = |earlier: usize| {
                let mut sets = Sets::new(of_others.len());
                (self.levels.chunks_exact(width))
                    .for_each(|cell| sets.join(cell[earlier], cell[at]));
                let mut levels = levels_of(earlier).chain(levels_of(at));
                count_sets(&sets.into_roots(), &mut levels)
            };
            (0..at).map(beside).fold(beside_longest, usize::max)
        };
        let levels = copies.iter().flatten().map(|&copies| copies as usize);
        levels.sum::<usize>() - (0..width).map(redundant).sum::<usize>()
    }
}
