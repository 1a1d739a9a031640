//! Model confidence bounds (Li, Luo, Ferrari, Hu and Qin, 2019).
//!
//! With the terms sorted by how often they are chosen, Tⱼ is the first j. The coverage CR(w) is the
//! largest share, over j, of resamples whose model lies between Tⱼ and Tⱼ₊w.

/// Two nested models between which most resamples' choices lie.
pub struct ModelBounds {
    pub lower: Vec<usize>,
    pub upper: Vec<usize>,
    pub coverage: f64,
    /// CR(w) for w from 0 to the number of terms.
    pub curve: Vec<f64>,
}

/// A model holds T up to `inner`, and lies within T from `outer` on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    inner: usize,
    outer: usize,
    /// How many resamples chose it.
    times: usize,
}

/// `models` are the distinct choices with their counts, and `picks` how often each term was chosen.
pub fn find(models: &[(Vec<usize>, usize)], picks: &[usize], level: f64) -> ModelBounds {
    let p = picks.len();
    let total = models.iter().map(|(_, times)| times).sum::<usize>();
    let mut order: Vec<usize> = (0..p).collect();
    order.sort_by_key(|&term| std::cmp::Reverse(picks[term]));
    let mut rank = vec![0; p];
    order
        .iter()
        .enumerate()
        .for_each(|(at, &term)| rank[term] = at);

    let span = |(terms, times): &(Vec<usize>, usize)| {
        let mut ranks: Vec<usize> = terms.iter().map(|&term| rank[term]).collect();
        ranks.sort_unstable();
        let leading = ranks.iter().zip(0..).take_while(|(rank, at)| *rank == at);
        Span {
            inner: leading.count(),
            outer: ranks.last().map_or(0, |last| last + 1),
            times: *times,
        }
    };
    let mut spans: Vec<Span> = models.iter().map(span).collect();
    spans.sort_unstable();
    let deepest = spans.last().map_or(0, |span| span.inner);
    let best_start = |width: usize| {
        let mut changes = vec![0i64; deepest + 2];
        for span in spans.iter().filter(|span| span.outer - span.inner <= width) {
            changes[span.outer.saturating_sub(width)] += span.times as i64;
            changes[span.inner + 1] -= span.times as i64;
        }
        let covered = changes.iter().scan(0, |covered, change| {
            Some(std::mem::replace(covered, *covered + change) + change)
        });
        let best = covered
            .take(deepest.min(p - width) + 1)
            .enumerate()
            .min_by_key(|&(_, covered)| -covered);
        best.map_or((0, 0.0), |(start, covered)| {
            (start, covered as f64 / total as f64)
        })
    };
    let starts: Vec<(usize, f64)> = (0..=p).map(best_start).collect();
    let width = starts
        .iter()
        .position(|&(_, coverage)| coverage >= level - 1e-12)
        .unwrap_or(p);
    let (start, coverage) = starts[width];
    let first = |count: usize| (0..p).filter(|&term| rank[term] < count).collect();
    ModelBounds {
        lower: first(start),
        upper: first(start + width),
        coverage,
        curve: starts.iter().map(|&(_, coverage)| coverage).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_a_case_worked_by_hand() {
        // Term 2 is chosen 10 times, term 0 eight, term 1 three and term 3 once, so T is {2},
        // {2,0}, {2,0,1}, all.
        let models = [
            (vec![0, 2], 5),
            (vec![0, 1, 2], 3),
            (vec![2], 1),
            (vec![2, 3], 1),
        ];
        let bounds = find(&models, &[8, 3, 10, 1], 0.9);
        assert_eq!(bounds.curve, [0.5, 0.8, 0.9, 1.0, 1.0]);
        assert_eq!(
            (bounds.lower, bounds.upper, bounds.coverage),
            (vec![2], vec![0, 1, 2], 0.9)
        );
    }
}
