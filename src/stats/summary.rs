//! Summaries of plain samples.

/// Exact for a constant sample, and accurate when the values share a large offset.
pub fn mean(values: &[f64]) -> f64 {
    let first = values
        .first()
        .copied()
        .filter(|first| first.is_finite())
        .unwrap_or(0.0);
    let count = values.len() as f64;
    first + values.iter().map(|value| value - first).sum::<f64>() / count
}

/// The deviations from the mean, scaled so that their squares can't overflow, and that scale.
fn deviations(values: &[f64]) -> (Vec<f64>, f64) {
    let centre = mean(values);
    let largest = values.iter().fold(f64::MIN_POSITIVE, |largest, value| {
        largest.max((value - centre).abs())
    });
    let scale = largest.log2().floor().exp2();
    (
        values
            .iter()
            .map(|value| (value - centre) / scale)
            .collect(),
        scale,
    )
}

fn scaled_variance(values: &[f64]) -> (f64, f64) {
    let (deviations, scale) = deviations(values);
    let squares: f64 = deviations
        .iter()
        .map(|deviation| deviation * deviation)
        .sum();
    (
        if values.len() < 2 {
            f64::NAN
        } else {
            squares / (values.len() - 1) as f64
        },
        scale,
    )
}

/// With divisor n − 1.
pub fn variance(values: &[f64]) -> f64 {
    let (variance, scale) = scaled_variance(values);
    variance * scale * scale
}

/// With divisor n − 1.
pub fn sd(values: &[f64]) -> f64 {
    let (variance, scale) = scaled_variance(values);
    variance.sqrt() * scale
}

/// R's default quantile (type 7). Reorders `values`.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let position = share * (values.len() - 1) as f64;
    let (_, &mut lower, above) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    match above.iter().copied().reduce(f64::min) {
        Some(upper) if position.fract() > 0.0 && upper > lower => {
            lower + position.fract() * (upper - lower)
        }
        _ => lower,
    }
}

/// Centred and of length 1, so that a dot product is a correlation. NaN if the sample is constant.
pub fn unit_vector(values: &[f64]) -> Vec<f64> {
    let (mut deviations, _) = deviations(values);
    let length = crate::linalg::dot(&deviations, &deviations).sqrt();
    deviations
        .iter_mut()
        .for_each(|deviation| *deviation /= length);
    deviations
}

/// Pearson's, or NaN if either sample is constant.
pub fn correlation(x: &[f64], y: &[f64]) -> f64 {
    if x.len() < 2 {
        f64::NAN
    } else {
        crate::linalg::dot(&unit_vector(x), &unit_vector(y)).clamp(-1.0, 1.0)
    }
}

/// Ranks from 1; tied values share their mean rank.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for tied in order.chunk_by(|(a, _), (b, _)| a == b) {
        tied.iter()
            .for_each(|&(_, at)| ranks[at] = below as f64 + (tied.len() + 1) as f64 / 2.0);
        below += tied.len();
    }
    ranks
}

/// A mean over replicates, with its Monte Carlo standard error.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub se: f64,
}

impl FromIterator<f64> for Estimate {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        Self {
            mean: mean(&values),
            se: sd(&values) / (values.len() as f64).sqrt(),
        }
    }
}
