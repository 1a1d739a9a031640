//! Branch and bound over subsets, on the inverse cross-products (Furnival and Wilson, 1974).
//!
//! A node is a model whose terms are fixed or free. Its i-th child drops the i-th free term and
//! fixes those before it, so each subset is met once. Dropping never lowers SSE, so a child's SSE
//! bounds all below it, and with the inverse C and the slopes b at hand that SSE costs O(1): it
//! rises by bⱼ²/Cⱼⱼ. Free terms are sorted dearest first, which gives the largest subtrees the
//! highest bounds.
//!
//! A second bound covers dropping many columns at once. If μ is the largest eigenvalue of the
//! root's C scaled to a unit diagonal D, then C ⪯ μD there and, since dropping only shrinks C, at
//! every node. So dropping a set costs at least its Σ bⱼ²/(μDⱼ), and the smallest of those terms
//! rule out whole sizes.

use rayon::prelude::*;

use super::leaders::Leaders;
use super::state::State;
use super::subsets::Subset;
use crate::linalg::{Matrix, Real, eigen};
use crate::watch;

/// Terms are bits in a `u128`.
pub const MOST_TERMS: usize = 128;
/// Added to an aliased column's unit sum of squares, so that there is an inverse. Only
/// double-doubles bear it.
const NUDGE: f64 = 1e-18;
/// Nodes with at least this many free terms, this near the root, share their children among the
/// threads.
const SHARED_FROM: usize = 30;
const SHARED_DEPTH: usize = 4;
/// With fewer free columns, the second bound saves less than its eigenvalue costs.
const EASED_FROM: usize = 10;

/// What all the nodes of a search share.
pub struct Tree<'a> {
    start: &'a State<'a>,
    leaders: &'a Leaders,
    /// For each term, its parts as bits.
    parts: Vec<u128>,
    /// Whether some subsets are aliased, so that a subset's rank must be checked.
    is_deficient: bool,
    /// How far under its number of columns the rank of a subset that competes can be.
    shortfall: usize,
    is_parallel: bool,
    per_sst: f64,
}

#[derive(Clone, Copy)]
struct Free<R> {
    term: usize,
    /// Its first row in the node's matrix.
    at: usize,
    width: usize,
    /// The share of SST left unexplained without it.
    without: R,
    /// The most that any subset under its child could leave and still lead, when the node was made.
    reach: f64,
}

/// A node's terms as bits, and its numbers of columns.
#[derive(Clone, Copy)]
struct Members {
    present: u128,
    /// Terms that the fixed ones need.
    needed: u128,
    size: usize,
    fixed_size: usize,
}

/// A model, with what is needed to drop any of its free terms.
pub struct Node<R> {
    members: Members,
    free: Vec<Free<R>>,
    /// Over the free columns: the lower triangle of C, column by column, and b.
    inverse: Vec<R>,
    slopes: Vec<R>,
    /// 1/(μDⱼ)
    eases: Vec<f64>,
}

/// The free columns that remain in a child, as its parent's less a few outer products.
struct Reduced<'a, R> {
    parent: &'a Node<R>,
    /// For each dropped column: its column of C, and that over its pivot.
    dropped: Vec<(Vec<R>, Vec<R>)>,
    slopes: Vec<R>,
}

impl<'a, R: Real> Reduced<'a, R> {
    fn new(parent: &'a Node<R>, columns: std::ops::Range<usize>) -> Self {
        let order = parent.slopes.len();
        let mut reduced = Self {
            parent,
            dropped: Vec::with_capacity(columns.len()),
            slopes: parent.slopes.clone(),
        };
        for column in columns {
            let mut values = parent.inverse[column * order..][..order].to_vec();
            for (earlier, ratios) in &reduced.dropped {
                (column..order)
                    .for_each(|row| values[row] = values[row] - earlier[row] * ratios[column]);
            }
            let shrink = R::from(1.0) / values[column];
            let slope = reduced.slopes[column];
            let ratios: Vec<R> = values.iter().map(|&value| value * shrink).collect();
            reduced.slopes[column..]
                .iter_mut()
                .zip(&ratios[column..])
                .for_each(|(other, &ratio)| *other = *other - slope * ratio);
            reduced.dropped.push((values, ratios));
        }
        reduced
    }

    #[inline(always)]
    fn entry(&self, a: usize, b: usize) -> R {
        let in_parent = self.parent.inverse[a.min(b) * self.slopes.len() + a.max(b)];
        match self.dropped.as_slice() {
            [(values, ratios)] => in_parent - values[a] * ratios[b],
            dropped => dropped.iter().fold(in_parent, |entry, (values, ratios)| {
                entry - values[a] * ratios[b]
            }),
        }
    }

    /// The node that has these free terms, with their rows gathered in this order.
    #[inline(always)]
    fn node(&self, members: Members, mut free: Vec<Free<R>>) -> Node<R> {
        let mut sources = Vec::with_capacity(members.size - members.fixed_size);
        for free in &mut free {
            sources.extend(free.at..free.at + free.width);
            free.at = sources.len() - free.width;
        }
        let order = sources.len();
        let mut inverse = vec![R::from(0.0); order * order];
        for (column, values) in inverse.chunks_exact_mut(order).enumerate() {
            values[column..]
                .iter_mut()
                .zip(&sources[column..])
                .for_each(|(value, &row)| *value = self.entry(row, sources[column]));
        }
        Node {
            members,
            free,
            inverse,
            slopes: sources.iter().map(|&row| self.slopes[row]).collect(),
            eases: sources.iter().map(|&row| self.parent.eases[row]).collect(),
        }
    }

    /// b'C⁻¹b over one term's columns.
    #[inline(always)]
    fn cost(&self, at: usize, width: usize) -> R {
        if width == 1 {
            return self.slopes[at] * self.slopes[at] / self.entry(at, at);
        }
        let entry = |i: usize, j: usize| match (i < width, j < width) {
            (true, true) => self.entry(at + i, at + j),
            (false, false) => R::from(0.0),
            _ => self.slopes[at + i.min(j)],
        };
        let mut block: Vec<R> = (0..(width + 1).pow(2))
            .map(|cell| entry(cell % (width + 1), cell / (width + 1)))
            .collect();
        for pivot in 0..width {
            for column in pivot + 1..=width {
                let ratio = block[pivot * (width + 1) + column] / block[pivot * (width + 2)];
                (column..=width).for_each(|row| {
                    block[column * (width + 1) + row] =
                        block[column * (width + 1) + row] - ratio * block[pivot * (width + 1) + row]
                });
            }
        }
        R::from(0.0) - block[block.len() - 1]
    }
}

impl<R> Node<R> {
    pub fn free_terms(&self) -> usize {
        self.free.len()
    }

    /// The arithmetic that making it took, roughly.
    pub fn work(&self) -> f64 {
        (self.inverse.len() + 200) as f64
    }
}

impl<'a> Tree<'a> {
    pub fn new(start: &'a State<'a>, leaders: &'a Leaders, full_rank: usize) -> Self {
        let free = || {
            start
                .terms
                .iter()
                .zip(&start.is_in)
                .filter(|(_, is_in)| !**is_in)
                .map(|(term, _)| term.columns.len())
        };
        let deficiency = start.size() + free().sum::<usize>() - full_rank;
        let parts = start
            .terms
            .iter()
            .map(|term| term.parts.iter().fold(0, |bits, part| bits | 1 << part))
            .collect();
        let shortfall = deficiency.min(free().map(|width| width - 1).sum());
        Self {
            start,
            leaders,
            parts,
            is_deficient: deficiency > 0,
            shortfall,
            is_parallel: rayon::current_thread_index().is_none(),
            per_sst: 1.0 / start.projection.sse_of(1.0),
        }
    }

    pub fn is_deficient(&self) -> bool {
        self.is_deficient
    }

    /// The full model, with every term free that isn't kept. `None` if nothing under it can lead.
    pub fn root<R: Real>(&self) -> Option<Node<R>> {
        let start = self.start;
        let projection = &self.start.projection;
        let mut free = Vec::new();
        let mut columns = Vec::new();
        let mut nudges = Vec::new();
        let mut full = projection.clone();
        for term in (0..start.terms.len()).filter(|&term| !start.is_in[term]) {
            free.push(Free {
                term,
                at: columns.len(),
                width: start.terms[term].columns.len(),
                without: R::from(0.0),
                reach: 0.0,
            });
            for column in start.terms[term].columns.clone() {
                let rank = full.rank();
                if self.is_deficient {
                    full.add([column]);
                }
                nudges.push(if self.is_deficient && full.rank() == rank {
                    NUDGE
                } else {
                    0.0
                });
                columns.push(column);
            }
        }
        let order = columns.len();
        columns.push(projection.response());
        let cross = |i: usize, j: usize| {
            let products = projection
                .tail(columns[i])
                .iter()
                .zip(projection.tail(columns[j]));
            products.fold(
                R::from(if i == j && i < order { nudges[i] } else { 0.0 }),
                |sum, (&a, &b)| sum + R::from(a) * R::from(b),
            )
        };
        let mut swept: Vec<Vec<R>> = (0..=order)
            .map(|j| (0..=order).map(|i| cross(i, j)).collect())
            .collect();
        (0..order).for_each(|pivot| sweep(&mut swept, pivot));
        let inverse = swept[..order]
            .iter()
            .flat_map(|column| column[..order].iter().map(|&value| R::from(0.0) - value))
            .collect();
        let present = u128::MAX >> (MOST_TERMS - start.terms.len().max(1));
        let size = start.size() + order;
        let unexplained = swept[order][order];
        let slopes = swept[order][..order].to_vec();
        let eases = eases(&Matrix::from_fn(order, order, |i, j| {
            -swept[j][i].rounded()
        }));
        let members = Members {
            present,
            needed: 0,
            size,
            fixed_size: start.size(),
        };
        let unsorted = Node {
            members,
            free,
            inverse,
            slopes,
            eases,
        };
        self.record(present, size, unexplained.rounded());
        self.settle(&Reduced::new(&unsorted, 0..0), 0, unexplained, members)
    }

    /// Records every subset under a node that can lead.
    pub fn explore<R: Real>(&self, node: &Node<R>) {
        let visit = |position: usize| {
            if let Some(child) = self.child(node, position) {
                self.explore(&child);
            }
        };
        // The cheap drops come first: they lead to good subsets, and so to tight bounds.
        match node.free.len() {
            12.. if watch::is_interrupted() => {}
            SHARED_FROM..
                if self.is_parallel
                    && self.parts.len() - node.members.present.count_ones() as usize
                        <= SHARED_DEPTH =>
            {
                (0..node.free.len())
                    .into_par_iter()
                    .rev()
                    .with_max_len(1)
                    .for_each(visit)
            }
            count => (0..count).rev().for_each(visit),
        }
    }

    /// The largest share of SST that a subset with this many columns may leave and still lead.
    #[inline(always)]
    fn reach(&self, columns: usize) -> f64 {
        let limit = (columns.saturating_sub(self.shortfall)..columns)
            .fold(self.leaders.limit(columns), |limit, size| {
                limit.max(self.leaders.limit(size))
            });
        limit * self.per_sst
    }

    /// Records the child at `position`, and builds it if anything below it can lead.
    pub fn child<R: Real>(&self, node: &Node<R>, position: usize) -> Option<Node<R>> {
        let Free {
            term,
            at,
            width,
            without,
            reach,
        } = node.free[position];
        let present = node.members.present & !(1 << term);
        let size = node.members.size - width;
        let fixed_size = node.members.fixed_size + at;
        if without.rounded() > reach {
            return None;
        }
        let needed = node.free[..position]
            .iter()
            .fold(node.members.needed, |needed, fixed| {
                needed | self.parts[fixed.term]
            });
        if needed & !present != 0 {
            return None;
        }
        self.record(present, size, without.rounded());
        if fixed_size >= size {
            return None;
        }
        let members = Members {
            present,
            needed,
            size,
            fixed_size,
        };
        let reduced = Reduced::new(node, at..at + width);
        self.settle(&reduced, position + 1, without, members)
    }

    /// Makes a node of the parent's free terms from `first` on: sorts them, and fixes those too
    /// dear to drop.
    fn settle<R: Real>(
        &self,
        reduced: &Reduced<R>,
        first: usize,
        unexplained: R,
        members: Members,
    ) -> Option<Node<R>> {
        let Members {
            present,
            mut needed,
            size,
            mut fixed_size,
        } = members;
        let reaches = self.reaches(reduced, size - fixed_size, unexplained.rounded(), size)?;
        let unsorted = &reduced.parent.free[first..];
        let parts = &self.parts;
        // A term that has lost a part can only be dropped. Put first, it is the node's one child.
        let key = |free: &Free<R>| {
            if parts[free.term] & !present != 0 {
                f64::INFINITY
            } else {
                free.without.rounded()
            }
        };
        let mut free = Vec::with_capacity(unsorted.len());
        let mut keys = [0.0; MOST_TERMS];
        // The parent's order is nearly right, so each term has only a short way to go.
        for (mut place, next) in unsorted.iter().enumerate() {
            let next = Free {
                without: unexplained + reduced.cost(next.at, next.width),
                ..*next
            };
            let next_key = key(&next);
            free.push(next);
            while place > 0 && keys[place - 1] < next_key {
                (free[place], keys[place]) = (free[place - 1], keys[place - 1]);
                place -= 1;
            }
            (free[place], keys[place]) = (next, next_key);
        }
        let mut reach = f64::NEG_INFINITY;
        let mut below = size;
        let mut first_live = None;
        for (position, next) in free.iter_mut().enumerate().rev() {
            reach = (below - next.width..below).fold(reach, |reach, columns| {
                reach.max(reaches[size - 1 - columns])
            });
            below -= next.width;
            next.reach = reach;
            if next.without.rounded() <= reach {
                first_live = Some(position);
            }
        }
        for fixed in free.drain(..first_live?) {
            needed |= self.parts[fixed.term];
            fixed_size += fixed.width;
        }
        if needed & !present != 0 {
            return None;
        }
        let members = Members {
            needed,
            fixed_size,
            ..members
        };
        Some(reduced.node(members, free))
    }

    /// `reach` after dropping 1, 2, … of the last `count` columns, or −∞ where the second bound
    /// rules that out. `None` if it rules out all.
    fn reaches<R: Real>(
        &self,
        reduced: &Reduced<R>,
        count: usize,
        unexplained: f64,
        size: usize,
    ) -> Option<Vec<f64>> {
        let first = reduced.slopes.len() - count;
        let least_costs = reduced.slopes[first..]
            .iter()
            .zip(&reduced.parent.eases[first..]);
        let mut reaches: Vec<f64> = least_costs
            .map(|(slope, ease)| slope.rounded().powi(2) * ease)
            .collect();
        reaches.sort_unstable_by_key(|cost| cost.to_bits());
        let mut least = unexplained;
        for (dropped, value) in reaches.iter_mut().enumerate() {
            least += *value;
            *value = Some(self.reach(size - 1 - dropped))
                .filter(|&reach| least <= reach)
                .unwrap_or(f64::NEG_INFINITY);
        }
        reaches
            .iter()
            .any(|&reach| reach > f64::NEG_INFINITY)
            .then_some(reaches)
    }

    fn record(&self, present: u128, columns: usize, unexplained: f64) {
        if unexplained > self.reach(columns) {
            return;
        }
        let terms: Vec<usize> = (0..self.parts.len())
            .filter(|term| present >> term & 1 == 1)
            .collect();
        if terms.iter().any(|&term| self.parts[term] & !present != 0) {
            return;
        }
        if !self.is_deficient {
            return self.leaders.record(Subset {
                terms,
                size: columns,
                deviance: self.start.projection.sse_of(unexplained),
            });
        }
        if let Some(state) = self.start.with_each(&terms) {
            self.leaders
                .record(Subset::of(&state, state.projection.sse()));
        }
    }
}

/// 1/(μDⱼ), a little under so that rounding can't make the bound too high. Small trees do without.
fn eases(inverse: &Matrix) -> Vec<f64> {
    let scaled = || {
        inverse.map_with_location(|i, j, value| value / (inverse[(i, i)] * inverse[(j, j)]).sqrt())
    };
    let largest = (inverse.nrows() >= EASED_FROM)
        .then(|| {
            eigen(&scaled())
                .ok()
                .and_then(|(mut values, _)| values.pop())
        })
        .flatten()
        .unwrap_or(f64::INFINITY);
    inverse
        .diagonal()
        .iter()
        .map(|diagonal| (0.999 / (largest * diagonal)).max(0.0))
        .collect()
}

/// The symmetric sweep operator. Swept on all predictors, [X y]'[X y] holds −C, b and SSE.
fn sweep<R: Real>(matrix: &mut [Vec<R>], pivot: usize) {
    let shrink = R::from(1.0) / matrix[pivot][pivot];
    let pivot_column = matrix[pivot].clone();
    for (column, values) in matrix.iter_mut().enumerate() {
        let ratio = pivot_column[column] * shrink;
        values
            .iter_mut()
            .zip(&pivot_column)
            .for_each(|(value, &in_pivot)| {
                *value = if column == pivot {
                    in_pivot * shrink
                } else {
                    *value - ratio * in_pivot
                }
            });
        values[pivot] = if column == pivot {
            R::from(0.0) - shrink
        } else {
            ratio
        };
    }
}
