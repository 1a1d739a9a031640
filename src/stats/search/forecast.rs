//! How much work a branch and bound would be, by stratified sampling of its tree (Chen, 1992).
//!
//! Nodes with the same number of free terms form a stratum. One node, drawn in proportion to how
//! many it stands for, represents each. The draws have a fixed seed, so a search is refused always
//! or never.

use rand::RngExt;

use super::branch::{Node, Tree};
use crate::linalg::Real;
use crate::stats::random;

const PROBES: u64 = 8;

/// Arithmetic operations, roughly. Subsets met on the way are recorded, which sharpens later
/// probes.
pub fn work<R: Real>(tree: &Tree, root: &Node<R>) -> f64 {
    let probes: Vec<f64> = (0..2 * PROBES)
        .map(|seed| probe(tree, root, seed))
        .collect();
    probes[PROBES as usize..].iter().sum::<f64>() / PROBES as f64
}

fn probe<R: Real>(tree: &Tree, root: &Node<R>, seed: u64) -> f64 {
    let mut random = random::stream(0, seed);
    let mut strata: Vec<(f64, Option<Node<R>>)> =
        (0..root.free_terms()).map(|_| (0.0, None)).collect();
    let mut expand = |node: &Node<R>, count: f64, strata: &mut Vec<(f64, Option<Node<R>>)>| {
        for child in (0..node.free_terms())
            .rev()
            .filter_map(|position| tree.child(node, position))
        {
            let (total, delegate) = &mut strata[child.free_terms()];
            *total += count;
            if random.random::<f64>() * *total <= count {
                *delegate = Some(child);
            }
        }
        count * node.work()
    };
    let mut work = expand(root, 1.0, &mut strata);
    while let Some((count, delegate)) = strata.pop() {
        work += delegate.map_or(0.0, |node| expand(&node, count, &mut strata));
    }
    work
}
