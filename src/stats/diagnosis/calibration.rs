//! Whether events happen as often as their probabilities say, in groups of rising probability
//! (Hosmer and Lemeshow, 1980).

use super::classes::Tally;
use crate::stats::distribution::{NORMAL, scaled_chi_square};
use crate::stats::least_squares::diagnostics::Test;

const GROUPS: usize = 10;

/// Joins the tallies of the distinct probabilities, the lowest first, into groups that end at the
/// deciles. Ties stay together, so there may be fewer; ten tallies or fewer are a group each.
pub fn deciles(ranked: &[Tally]) -> Vec<Tally> {
    if ranked.len() <= GROUPS {
        return ranked.to_vec();
    }
    let sizes = || ranked.iter().map(Tally::total);
    // As in `quantile`, the deciles divide the way from the first trial to the last.
    let span = sizes().sum::<f64>() - sizes().fold(1.0, f64::min);
    let mut groups = [Tally::default(); GROUPS];
    let mut before = 0.0;
    for tied in ranked {
        let decile = (GROUPS as f64 * before / span).ceil() as usize;
        let group = &mut groups[decile.clamp(1, GROUPS) - 1];
        *group = group.plus(*tied);
        before += tied.total();
    }
    groups
        .into_iter()
        .filter(|group| group.total() > 0.0)
        .collect()
}

impl Tally {
    /// The share of events.
    pub fn observed_share(&self) -> f64 {
        self.events / self.total()
    }

    /// The mean probability.
    pub fn expected_share(&self) -> f64 {
        self.expected / self.total()
    }

    /// Wilson's (1927) interval for the share of events.
    pub fn interval(&self, level: f64) -> [f64; 2] {
        let square = NORMAL.critical(level).powi(2);
        let reach = (square * (self.observed_share() * self.others + square / 4.0)).sqrt();
        let end = |side: f64| (self.events + square / 2.0 + side * reach) / (self.total() + square);
        [-1.0, 1.0].map(|side| end(side).clamp(0.0, 1.0))
    }
}

/// The test is missing if the groups are too few.
pub struct HosmerLemeshow {
    pub test: Test,
    pub df: usize,
    pub groups: usize,
    /// Whether some group expects less than one of a class, which makes p rough.
    pub is_sparse: bool,
}

impl HosmerLemeshow {
    /// For a fit of so many coefficients, on its own rows.
    pub fn of(ranked: &[Tally], parameters: usize) -> HosmerLemeshow {
        let groups = deciles(ranked);
        // With a group for each probability this is Pearson's test, which loses a degree of freedom
        // to each coefficient.
        let spent = if groups.len() == ranked.len() {
            parameters
        } else {
            2
        };
        let df = groups.len().saturating_sub(spent);
        let part = |group: &Tally| match (group.events - group.expected).powi(2) {
            0.0 => 0.0,
            square => square / (group.expected * (1.0 - group.expected_share()).max(f64::EPSILON)),
        };
        let statistic = if df == 0 {
            f64::NAN
        } else {
            groups.iter().map(part).sum()
        };
        let is_sparse = |group: &Tally| group.expected.min(group.total() - group.expected) < 1.0;
        HosmerLemeshow {
            test: Test {
                statistic,
                p: scaled_chi_square(df as f64).p(statistic / df as f64),
            },
            df,
            groups: groups.len(),
            is_sparse: groups.iter().any(is_sparse),
        }
    }
}
