//! How well predictions meet the responses.

use super::family::Observed;

/// The chance that an event scores above a non-event, a tie counting half (Hanley and McNeil,
/// 1982). A share of trials is so many of each. Missing unless there are both.
pub fn auc(observed: Observed, scores: &[f64]) -> f64 {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_unstable_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    let total: f64 = observed.weights.iter().sum();
    let mut events = 0.0;
    let mut others = 0.0;
    let mut wins = 0.0;
    for tied in order.chunk_by(|&a, &b| scores[a] == scores[b]) {
        let mut tied_events = 0.0;
        let mut tied_others = 0.0;
        for &row in tied {
            let weight = observed.weights[row] / total;
            tied_events += weight * observed.values[row];
            tied_others += weight * (1.0 - observed.values[row]);
        }
        wins += tied_events * (others + tied_others / 2.0);
        events += tied_events;
        others += tied_others;
    }
    (wins / (events * others)).clamp(0.0, 1.0)
}

/// The mean squared gap between each trial's outcome and its probability (Brier, 1950).
pub fn brier(observed: Observed, means: &[f64]) -> f64 {
    let rows = observed.values.iter().zip(observed.weights).zip(means);
    let squares = rows.map(|((y, weight), mean)| weight * ((y - mean).powi(2) + y * (1.0 - y)));
    squares.sum::<f64>() / observed.weights.iter().sum::<f64>()
}
