//! Numbers only: least squares, searches, penalties and resampling. Nothing here knows a name.

pub mod absorb;
pub mod added;
pub mod anova;
pub mod average;
pub mod choice;
pub mod components;
pub mod correlation;
pub mod criterion;
pub mod cv;
pub mod data;
pub mod dependence;
pub mod diagnosis;
pub mod distribution;
pub mod family;
pub mod indicators;
pub mod judge;
pub mod knockoff;
pub mod least_squares;
pub mod likelihood;
pub mod linear;
pub mod long_design;
pub mod lookup;
pub mod metric;
pub mod mixture;
pub mod moments;
pub mod penalty;
pub mod problem;
pub mod projection;
pub mod random;
pub mod recipe;
pub mod search;
pub mod serial;
pub mod shape;
pub mod significance;
pub mod simulate;
pub mod summary;
mod tabulation;
pub mod tuner;

/// Scores closer than this, relatively, are a tie.
const TIE: f64 = 1e-10;

/// Whether `a` is smaller than `b` by more than a tie.
fn is_less(a: f64, b: f64) -> bool {
    a < b && (b - a > TIE * a.abs().max(b.abs()) || (b - a).is_infinite())
}

/// The position of the smallest score; the first wins a tie.
fn first_least(scores: impl IntoIterator<Item = f64>) -> Option<usize> {
    let scored = scores
        .into_iter()
        .enumerate()
        .filter(|(_, score)| !score.is_nan());
    scored
        .reduce(
            |best @ (_, least), next @ (_, score)| if is_less(score, least) { next } else { best },
        )
        .map(|(at, _)| at)
}
