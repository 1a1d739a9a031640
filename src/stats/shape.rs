//! What plots show of one sample: its bins, its box and its autocorrelations.

use super::summary::mean;
use crate::linalg::dot;

/// Bins of one round width. Each holds its upper end, and the first its lower end too.
pub struct Bins {
    /// The first break, in widths from zero.
    first: f64,
    width: f64,
    count: usize,
}

/// A value this many widths from a break is on it.
const SLACK: f64 = 1e-7;

/// The least and the greatest, of those that aren't missing.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    values
        .into_iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

impl Bins {
    /// About `wanted` bins, or as many as Sturges' rule gives. The values must be finite.
    pub fn over(values: &[f64], wanted: Option<usize>) -> Bins {
        let sturges = ((values.len() as f64).log2() + 1.0).ceil();
        let wanted = wanted.map_or(sturges, |count| count as f64);
        let (low, high) = extent(values.iter().copied());
        let size = low.abs().max(high.abs());
        let rough = if low < high {
            high / wanted - low / wanted
        } else {
            size.max(1.0) / 10.0
        };
        let rough = rough.max(1e-12 * size).clamp(1e-300, 1e307);
        let magnitude = 10f64.powf(rough.log10().floor());
        // These cut-offs give R's widths.
        let multiple = match rough / magnitude {
            ..=1.4 => 1.0,
            ..=2.8 => 2.0,
            ..=7.0 => 5.0,
            _ => 10.0,
        };
        let width = multiple * magnitude;
        let first = (low / width + SLACK).floor();
        let count = ((high / width - SLACK).ceil() - first).max(1.0) as usize;
        Bins {
            first,
            width,
            count,
        }
    }

    /// The ends of the bins, in order.
    pub fn breaks(&self) -> Vec<f64> {
        (0..=self.count)
            .map(|at| (self.first + at as f64) * self.width)
            .collect()
    }

    /// How many of the values each bin holds.
    pub fn counts(&self, values: &[f64]) -> Vec<usize> {
        let mut counts = vec![0; self.count];
        for value in values {
            let upper_break = (value / self.width - self.first - SLACK).ceil() as usize;
            counts[upper_break.clamp(1, self.count) - 1] += 1;
        }
        counts
    }
}

/// Tukey's box.
pub struct BoxStatistics {
    /// The lower whisker, the lower hinge, the median, the upper hinge and the upper whisker.
    pub five: [f64; 5],
    /// The values more than 1.5 box lengths from the box, in ascending order.
    pub outliers: Vec<f64>,
}

impl BoxStatistics {
    /// There must be a value, and all must be finite.
    pub fn of(mut values: Vec<f64>) -> BoxStatistics {
        values.sort_unstable_by(f64::total_cmp);
        let median = |part: &[f64]| part[(part.len() - 1) / 2].midpoint(part[part.len() / 2]);
        let lower = median(&values[..values.len().div_ceil(2)]);
        let upper = median(&values[values.len() / 2..]);
        let reach = 1.5 * (upper - lower);
        let start = values.partition_point(|&value| value < lower - reach);
        let end = values.partition_point(|&value| value <= upper + reach);
        BoxStatistics {
            five: [
                values[start],
                lower,
                median(&values),
                upper,
                values[end - 1],
            ],
            outliers: [&values[..start], &values[end..]].concat(),
        }
    }
}

/// The autocorrelations at lags 1 to `lags`, or `None` for a constant series.
///
/// A missing value keeps its place, so that a lag is always the same distance. A lag at which no
/// pair is complete is NaN.
pub fn autocorrelations(series: &[f64], lags: usize) -> Option<Vec<f64>> {
    let present: Vec<f64> = series
        .iter()
        .copied()
        .filter(|value| !value.is_nan())
        .collect();
    let (low, high) = extent(present.iter().copied());
    if low >= high {
        return None;
    }
    let centre = mean(&present);
    let scale = (high - centre).max(centre - low);
    let deviation = |value: &f64| {
        if value.is_nan() {
            0.0
        } else {
            (value - centre) / scale
        }
    };
    let deviations: Vec<f64> = series.iter().map(deviation).collect();
    let is_present: Vec<f64> = series
        .iter()
        .map(|value| f64::from(!value.is_nan()))
        .collect();
    let lagged = |values: &[f64], lag: usize| {
        let later = values.get(lag..).unwrap_or_default();
        dot(&values[..later.len()], later)
    };
    let covariance = |lag: usize| match lagged(&is_present, lag) {
        0.0 => f64::NAN,
        pairs => lagged(&deviations, lag) / (pairs + lag as f64),
    };
    let variance = covariance(0);
    Some(
        (1..=lags)
            .map(|lag| (covariance(lag) / variance).clamp(-1.0, 1.0))
            .collect(),
    )
}
