//! Durbin and Watson's (1950) d = Σ(eᵢ − eᵢ₋₁)²/Σe², and its distribution for the design at hand.
//!
//! With independent normal errors d is Σ λⱼzⱼ²/Σ zⱼ², where the λ are the eigenvalues of the
//! differencing on the residuals' space. So P(d < c) is P(Σ(λⱼ − c)zⱼ² < 0), which inverting a
//! moment generating function gives.

use std::f64::consts::PI;
use std::ops::Range;

use super::Solution;
use super::diagnostics::Test;
use super::long::Differenced;
use crate::diagnostic::Result;
use crate::linalg::{
    Columns, Matrix, add_gram, dot, eigenvalues, gram, mirror_lower, parallel, zeros,
};
use crate::stats::data::{Data, pieces};
use crate::stats::distribution::{Fisher, root_between};

/// Beyond this the eigenvalues take too long, and a beta law with d's exact mean and variance is as
/// good.
const EXACT_ROWS: usize = 1000;

/// The p-value is two-sided. `is_low` says on which side d fell.
pub struct DurbinWatson {
    pub test: Test,
    pub is_low: bool,
}

/// The squared differences between neighbours, over the squares.
pub fn statistic(residuals: &[f64]) -> f64 {
    let steps = residuals.windows(2).map(|pair| (pair[1] - pair[0]).powi(2));
    steps.sum::<f64>() / dot(residuals, residuals)
}

pub fn test(solution: &Solution, data: &Data, residuals: &[f64]) -> Result<DurbinWatson> {
    let statistic = statistic(residuals);
    let (below, above) = match data.n - solution.parameters() {
        0 | 1 => (f64::NAN, f64::NAN),
        _ if data.n <= EXACT_ROWS => exact_tails(solution, data, statistic)?,
        _ if let Some(root) = solution.root.bordered() => {
            let sums = Differenced::of(root, &solution.line, data)?;
            tails_of_moments(solution, data, sums, statistic)
        }
        _ => beta_tails(solution, data, statistic),
    };
    Ok(DurbinWatson {
        test: Test {
            statistic,
            p: (2.0 * below.min(above)).clamp(0.0, 1.0),
        },
        is_low: below < above,
    })
}

/// The differences between neighbours among some rows of an orthonormal basis of the design.
fn basis_steps(solution: &Solution, data: &Data, rows: Range<usize>) -> Matrix {
    let whitened = solution.whitened(data, rows.clone());
    let roots: Vec<f64> = data.weights_of(rows).into_iter().map(f64::sqrt).collect();
    Matrix::from_fn(roots.len() - 1, whitened.ncols(), |row, at| {
        whitened[(row + 1, at)] * roots[row + 1] - whitened[(row, at)] * roots[row]
    })
}

fn exact_tails(solution: &Solution, data: &Data, statistic: f64) -> Result<(f64, f64)> {
    let explained = gram(&basis_steps(solution, data, 0..data.n))?;
    let differencing = |row: usize, column: usize| {
        [2.0, -1.0]
            .get(row.abs_diff(column))
            .copied()
            .unwrap_or(0.0)
    };
    let values = eigenvalues(
        &explained.map_with_location(|row, column, value| differencing(row, column) - value),
    )?;
    let df = data.n - solution.parameters();
    let weights: Vec<f64> = values
        .iter()
        .rev()
        .chain(&[0.0])
        .take(df)
        .map(|value| value - statistic)
        .collect();
    Ok(if weights.iter().sum::<f64>() > 0.0 {
        let below = chance_of_negative(&weights);
        (below, 1.0 - below)
    } else {
        let above = chance_of_negative(&Vec::from_iter(weights.iter().map(|weight| -weight)));
        (1.0 - above, above)
    })
}

/// P(Σ wⱼzⱼ² < 0) = (1/π)∫₀^∞ Re M(c + it)/(c + it) dt, where M(s) = Π(1 + 2swⱼ)^(−½) and c > 0.
/// Through the saddle point the integrand hardly cancels, so a tiny chance keeps its digits.
fn chance_of_negative(weights: &[f64]) -> f64 {
    const STEP: f64 = 0.05;
    let least = weights.iter().copied().fold(0.0, f64::min);
    if least > -1e-12 {
        return 0.0;
    }
    let pole = -0.5 / least;
    let slope = |s: f64| {
        -1.0 - weights
            .iter()
            .map(|w| s * w / (1.0 + 2.0 * s * w))
            .sum::<f64>()
    };
    let saddle = pole * root_between(|share| slope(pole * share), 0.0, 1.0 - 1e-9, 1e-6);
    let tilted: Vec<f64> = weights
        .iter()
        .map(|w| 2.0 * saddle * w / (1.0 + 2.0 * saddle * w))
        .collect();
    let width = 1.0 / (1.0 + dot(&tilted, &tilted) / 2.0).sqrt();
    let mut sum = 0.0;
    // t = saddle · width · sinh u makes the integrand die away quickly in u.
    for u in (0..1000).map(|at| (f64::from(at) + 0.5) * STEP) {
        let t = width * u.sinh();
        let ln_size = -0.25 * tilted.iter().map(|w| (w * t).powi(2).ln_1p()).sum::<f64>()
            - 0.5 * (t * t).ln_1p();
        let angle = 0.5 * tilted.iter().map(|w| (w * t).atan()).sum::<f64>() + t.atan();
        let size = ln_size.exp() * width * u.cosh();
        sum += size * angle.cos();
        if size < 1e-15 * sum.abs() {
            break;
        }
    }
    let ln_peak = -0.5
        * weights
            .iter()
            .map(|w| (2.0 * saddle * w).ln_1p())
            .sum::<f64>();
    ln_peak.exp() * sum * STEP / PI
}

/// With D the differencing, A = D'D and Q the basis, the moments need Q'AQ and the squared length
/// of AQ.
fn beta_tails(solution: &Solution, data: &Data, statistic: f64) -> (f64, f64) {
    let width = solution.root.nrows() + 1;
    let segments = data.segments(width);
    let parts = parallel::map(segments.len(), usize::MAX, |segment| {
        let mut cross = zeros(width, width);
        let mut squares = 0.0;
        // Row i of AQ is step i − 1 less step i, and the steps beyond the ends are 0.
        for rows in pieces(segments[segment].clone(), 512) {
            let mut steps = basis_steps(
                solution,
                data,
                rows.start.saturating_sub(1)..data.n.min(rows.end + 1),
            );
            if rows.start == 0 {
                steps = steps.insert_row(0, 0.0);
            }
            steps = steps.resize_vertically(rows.len() + 1, 0.0);
            for at in 0..width {
                squares += steps
                    .col(at)
                    .windows(2)
                    .map(|pair| (pair[0] - pair[1]).powi(2))
                    .sum::<f64>();
            }
            steps.fill_row(0, 0.0);
            add_gram(&mut cross, &steps);
        }
        (cross, squares)
    });
    let (mut cross, squares) = parts
        .into_iter()
        .reduce(|(cross, squares), (more_cross, more_squares)| {
            (cross + more_cross, squares + more_squares)
        })
        .expect("there is always a segment");
    mirror_lower(&mut cross);
    let sums = Differenced {
        trace: cross.trace(),
        cross_squares: cross.norm_squared(),
        squares,
    };
    tails_of_moments(solution, data, sums, statistic)
}

fn tails_of_moments(
    solution: &Solution,
    data: &Data,
    sums: Differenced,
    statistic: f64,
) -> (f64, f64) {
    let n = data.n as f64;
    let df = n - solution.parameters() as f64;
    let sum = 2.0 * (n - 1.0) - sums.trace;
    let sum_of_squares = 2.0 * (3.0 * n - 4.0) - 2.0 * sums.squares + sums.cross_squares;
    // d/4 lies between 0 and 1.
    let mean = sum / df / 4.0;
    let variance = 2.0 * (sum_of_squares - sum * sum / df) / (df * (df + 2.0)) / 16.0;
    let total = mean * (1.0 - mean) / variance - 1.0;
    let law = Fisher(2.0 * mean * total, 2.0 * (1.0 - mean) * total);
    let f = (1.0 - mean) / mean * statistic / (4.0 - statistic);
    (law.cdf(f), law.p(f))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::stats::least_squares::solve;
    use crate::stats::moments::Moments;

    #[test]
    fn equal_weights_on_each_side_give_the_f_distribution() {
        for (df1, df2, f) in [(1, 1, 0.3), (3, 8, 0.2), (40, 300, 0.05), (2, 1, 0.01)] {
            let weights = [vec![1.0 / df1 as f64; df1], vec![-f / df2 as f64; df2]].concat();
            assert!(
                (chance_of_negative(&weights) / Fisher(df1 as f64, df2 as f64).cdf(f) - 1.0).abs()
                    < 1e-9
            );
        }
    }

    #[test]
    fn the_beta_law_takes_over_smoothly() {
        let column = |shape: fn(f64) -> f64| {
            Arc::new(
                (0..EXACT_ROWS)
                    .map(|row| shape(row as f64))
                    .collect::<Vec<_>>(),
            )
        };
        let features = vec![
            column(f64::sqrt).into(),
            column(|x| (x * x).sin()).into(),
            column(f64::cos).into(),
        ];
        let data = Data::new(features, column(f64::sin), None, true);
        let solution = &solve(&data, &Moments::of(&data).unwrap(), false).unwrap();
        for statistic in [1.85, 1.9, 2.0, 2.15] {
            let (exact, _) = exact_tails(solution, &data, statistic).unwrap();
            let (beta, _) = beta_tails(solution, &data, statistic);
            assert!((exact - beta).abs() < 1e-5, "{exact} against {beta}");
        }
    }
}
