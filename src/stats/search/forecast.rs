//! How much work a branch and bound would be, by stratified sampling of its tree (Chen, 1992).
//!
//! Nodes with the same number of free terms form a stratum. One node, drawn in proportion to how
//! many it stands for, represents each. The draws have a fixed seed, so a search is refused always
//! or never.

use rand::RngExt;

use crate::diagnostic::Result;
use crate::stats::random;

/// Arithmetic operations, roughly. `expand` gives a node's work and its children. It records the
/// subsets that it meets, so as many probes again go first, to sharpen the bounds.
pub fn work<N>(
    root: &N,
    probes: u64,
    free_terms: impl Fn(&N) -> usize,
    expand: impl Fn(&N) -> Result<(f64, Vec<N>)>,
) -> Result<f64> {
    let probe = |seed: u64| {
        let mut random = random::stream(0, seed);
        let mut strata: Vec<(f64, Option<N>)> =
            (0..free_terms(root)).map(|_| (0.0, None)).collect();
        let mut visit = |node: &N, count: f64, strata: &mut Vec<(f64, Option<N>)>| -> Result<f64> {
            let (work, children) = expand(node)?;
            for child in children {
                let (total, delegate) = &mut strata[free_terms(&child)];
                *total += count;
                if random.random::<f64>() * *total <= count {
                    *delegate = Some(child);
                }
            }
            Ok(count * work)
        };
        let mut work = visit(root, 1.0, &mut strata)?;
        while let Some((count, delegate)) = strata.pop() {
            work += delegate.map_or(Ok(0.0), |node| visit(&node, count, &mut strata))?;
        }
        Ok(work)
    };
    let works = (0..2 * probes).map(probe).collect::<Result<Vec<f64>>>()?;
    Ok(works[probes as usize..].iter().sum::<f64>() / probes as f64)
}
