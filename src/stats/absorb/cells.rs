//! The combinations of levels that occur, grouped by the level of the longest way.

use std::ops::Range;

use super::Way;

/// The levels of the other ways are numbered on from one way to the next.
pub struct Cells {
    /// The way whose levels are the groups.
    pub longest: usize,
    /// Each other way, with the numbers of its levels.
    pub others: Vec<(usize, Range<usize>)>,
    starts: Vec<u32>,
    /// For each cell, its level in each other way.
    pub levels: Vec<u32>,
    pub weights: Vec<f64>,
    /// The weight of each group.
    pub group_weights: Vec<f64>,
    /// The weight of each level of the other ways.
    pub level_weights: Vec<f64>,
}

/// The rows in order of their levels, and where each level's rows end.
fn bucketed(way: &Way) -> (Vec<u32>, Vec<u32>) {
    let mut places = vec![0u32; way.count + 1];
    way.codes
        .iter()
        .for_each(|&level| places[level as usize + 1] += 1);
    (0..way.count).for_each(|level| places[level + 1] += places[level]);
    let mut order = vec![0; way.codes.len()];
    for (row, &level) in way.codes.iter().enumerate() {
        order[places[level as usize] as usize] = row as u32;
        places[level as usize] += 1;
    }
    places.pop();
    (order, places)
}

impl Cells {
    /// `weights` is `None` if every row has weight 1.
    pub fn new(ways: &[Way], weights: Option<&[f64]>) -> Cells {
        let longest = (0..ways.len()).rev().max_by_key(|&way| ways[way].count);
        let longest = longest.expect("something is absorbed");
        let mut count = 0;
        let mut others = Vec::new();
        for way in (0..ways.len()).filter(|&way| way != longest) {
            others.push((way, count..count + ways[way].count));
            count += ways[way].count;
        }
        let (order, ends) = bucketed(&ways[longest]);
        let width = others.len();
        let mut levels = vec![0; order.len() * width];
        for (at, (way, numbers)) in others.iter().enumerate() {
            let codes = &ways[*way].codes;
            for (cell, &row) in levels.chunks_exact_mut(width).zip(&order) {
                cell[at] = numbers.start as u32 + codes[row as usize];
            }
        }
        let mut cells = Cells {
            longest,
            others,
            starts: vec![0],
            levels,
            weights: match weights {
                Some(weights) => order.iter().map(|&row| weights[row as usize]).collect(),
                None => vec![1.0; order.len()],
            },
            group_weights: Vec::with_capacity(ends.len()),
            level_weights: vec![0.0; count],
        };
        match width {
            1 => cells.merge(&ends, 1),
            _ => cells.merge(&ends, width),
        }
        cells
    }

    /// From a cell for each row, joins those of a group that have the same levels. With more than
    /// two ways a few twins may stay apart, which costs only time.
    #[inline(always)]
    fn merge(&mut self, ends: &[u32], width: usize) {
        let mut latest = vec![usize::MAX; self.level_weights.len().max(1)];
        let mut kept = 0;
        let mut next = 0;
        for &end in ends {
            let first = kept;
            let mut total = 0.0;
            for row in next..end as usize {
                let weight = self.weights[row];
                let levels = &self.levels[row * width..][..width];
                total += weight;
                levels
                    .iter()
                    .for_each(|&level| self.level_weights[level as usize] += weight);
                let slot = &mut latest[levels.first().map_or(0, |&level| level as usize)];
                if (first..kept).contains(slot) && self.levels[*slot * width..][..width] == *levels
                {
                    self.weights[*slot] += weight;
                } else {
                    *slot = kept;
                    self.levels
                        .copy_within(row * width..(row + 1) * width, kept * width);
                    self.weights[kept] = weight;
                    kept += 1;
                }
            }
            next = end as usize;
            self.starts.push(kept as u32);
            self.group_weights.push(total);
        }
        self.levels.truncate(kept * width);
        self.weights.truncate(kept);
    }

    /// A group's cells.
    #[inline(always)]
    pub fn of(&self, group: usize) -> Range<usize> {
        self.starts[group] as usize..self.starts[group + 1] as usize
    }

    /// Calls `visit` with each level of each of a group's cells, and the cell's weight.
    #[inline(always)]
    pub fn visit(&self, group: usize, mut visit: impl FnMut(usize, f64)) {
        let cells = self.of(group);
        let weights = &self.weights[cells.clone()];
        match self.others.len() {
            0 => {}
            1 => (self.levels[cells].iter().zip(weights))
                .for_each(|(&level, &weight)| visit(level as usize, weight)),
            width => {
                let levels = self.levels[cells.start * width..].chunks_exact(width);
                for (levels, &weight) in levels.zip(weights) {
                    levels
                        .iter()
                        .for_each(|&level| visit(level as usize, weight));
                }
            }
        }
    }
}
