//! Standard errors, classical or robust (White, 1980; MacKinnon and White, 1985), and the tests built on them.

use super::{Solution, row_squares};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, Matrix, add_gram, axpy, dot, eigen, mirror_lower, parallel, product, zeros};
use crate::stats::data::{Data, pieces};
use crate::stats::distribution::Fisher;
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;
use crate::stats::projection::orthogonalise;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Errors {
    #[default]
    Classical,
    HC0,
    HC1,
    HC2,
    HC3,
}

/// The covariance of a line's level and slopes, as a root: it is `spread · spread'`.
#[derive(Clone, Debug)]
pub struct Covariance {
    pub spread: Matrix,
    /// The directions in which rows of leverage 1 move the estimates. Robust errors know no variance for those.
    pub blind: Vec<Vec<f64>>,
    pub intercept_se: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct FTest {
    pub f: f64,
    pub df1: usize,
    pub df2: usize,
}

impl FTest {
    /// From the sum of squares that `df1` restrictions add to `sse`.
    pub fn partial(extra: f64, df1: usize, sse: f64, df2: usize) -> Self {
        let f = if df1 == 0 || df2 == 0 { f64::NAN } else { (extra.max(0.0) / df1 as f64) / (sse / df2 as f64) };
        Self { f, df1, df2 }
    }

    pub fn distribution(&self) -> Fisher {
        Fisher(self.df1 as f64, self.df2 as f64)
    }

    pub fn p(&self) -> f64 {
        self.distribution().p(self.f)
    }
}

impl Covariance {
    /// `None` where it isn't defined: no residual degrees of freedom, or a leverage of 1 under HC2 or HC3.
    pub fn of(solution: &Solution, data: &Data, errors: Errors) -> Result<Option<Covariance>> {
        let (rank, df) = (solution.root.nrows(), data.n - solution.parameters());
        if df == 0 {
            return Ok(None);
        }
        let mut spread = zeros(rank + 1, rank + 1);
        spread[(0, 0)] = solution.level_variance().sqrt();
        spread.view_mut((1, 1), (rank, rank)).copy_from(&solution.root);
        let mut intercept =
            Matrix::from_fn(1, rank + 1, |_, at| if at == 0 { spread[(0, 0)] } else { -solution.mean_root[at - 1] });
        if errors == Errors::Classical {
            let sigma = (solution.sse / df as f64).sqrt();
            (spread, intercept) = (spread * sigma, intercept * sigma);
        } else {
            let Some(meat) = robust_root(solution, data, errors, df)? else { return Ok(None) };
            (spread, intercept) = (product(&spread, &meat), product(&intercept, &meat));
        }
        Ok(Some(Covariance { intercept_se: intercept.norm(), blind: Vec::new(), spread }))
    }

    pub fn slope_errors(&self) -> Vec<f64> {
        row_squares(&self.spread).into_iter().skip(1).map(f64::sqrt).collect()
    }

    /// The standard error of the line at each row.
    pub fn line_errors(&self, line: &Linear, data: &Data) -> Vec<f64> {
        let block = |rows| {
            let centred = data.block(&line.columns, &line.centres, rows).insert_column(0, 1.0);
            row_squares(&product(&centred, &self.spread)).into_iter().map(f64::sqrt).collect::<Vec<f64>>()
        };
        data.map_blocks(self.spread.len() / 4 + 8, block).concat()
    }

    /// Wald's F for restrictions, each a row of weights on the level and the slopes that misses its target by a gap.
    pub fn test(&self, restrictions: &Matrix, gaps: &[f64], df: usize) -> Result<FTest> {
        let roots = product(restrictions, &self.spread).transpose();
        let Some(square) = standardised_square(roots, gaps) else {
            bail!("these restrictions repeat or contradict each other, or the fit is exact"; "leave out any that follows from the others");
        };
        Ok(FTest { f: square / gaps.len() as f64, df1: gaps.len(), df2: df })
    }
}

/// g'(A'A)⁻¹g, by a QR factorisation of A. `None` if A's columns are dependent.
fn standardised_square(mut roots: Matrix, gaps: &[f64]) -> Option<f64> {
    let (length, mut solved) = (roots.nrows(), Vec::new());
    for (at, gap) in gaps.iter().enumerate() {
        let (earlier, rest) = roots.as_mut_slice().split_at_mut(at * length);
        let column = &mut rest[..length];
        let size = dot(column, column).sqrt();
        let along = orthogonalise(earlier, column);
        let new = dot(column, column).sqrt();
        if new <= 1e-13 * size {
            return None;
        }
        column.iter_mut().for_each(|value| *value /= new);
        solved.push((gap - dot(&along, &solved)) / new);
    }
    Some(dot(&solved, &solved))
}

/// A root of the sandwich's middle, Σ ω z z', over the whitened rows z.
fn robust_root(solution: &Solution, data: &Data, errors: Errors, df: usize) -> Result<Option<Matrix>> {
    let (width, residuals) = (solution.root.nrows() + 1, solution.line.residuals(data));
    let segments = data.segments(width);
    let sums = parallel::map(segments.len(), usize::MAX, |segment| {
        let mut sum = zeros(width, width);
        for rows in pieces(segments[segment].clone(), 512) {
            let mut whitened = solution.whitened(data, rows.clone());
            let (squares, weights) = (row_squares(&whitened), data.weights_of(rows.clone()));
            let score = |at: usize| {
                let leverage = squares[at] * weights[at];
                let room = if leverage > super::FULL_LEVERAGE { f64::NAN } else { 1.0 - leverage };
                residuals[rows.start + at]
                    * weights[at]
                    * match errors {
                        Errors::HC1 => (data.n as f64 / df as f64).sqrt(),
                        Errors::HC2 => 1.0 / room.sqrt(),
                        Errors::HC3 => 1.0 / room,
                        _ => 1.0,
                    }
            };
            let scores: Vec<f64> = (0..rows.len()).map(score).collect();
            for column in 0..width {
                whitened.col_mut(column).iter_mut().zip(&scores).for_each(|(value, score)| *value *= score);
            }
            add_gram(&mut sum, &whitened);
        }
        sum
    });
    let mut meat = sums.into_iter().reduce(|total, part| total + part).expect("there is always a segment");
    if meat.iter().any(|value| value.is_nan()) {
        return Ok(None);
    }
    mirror_lower(&mut meat);
    let ((values, vectors), mut root) = (eigen(&meat)?, zeros(width, width));
    values.iter().enumerate().for_each(|(at, value)| axpy(value.max(0.0).sqrt(), vectors.col(at), root.col_mut(at)));
    Ok(Some(root))
}

/// A term's type II sum of squares and its degrees of freedom: what it adds to the terms that don't contain it.
pub fn type_two(
    problem: &Problem,
    solution: &Solution,
    term: usize,
    others: &[usize],
    is_outermost: bool,
) -> Result<(f64, usize)> {
    if is_outermost && solution.aliases.is_empty() {
        let columns = &problem.terms[term].columns;
        let first = solution.line.columns.partition_point(|column| *column < columns.start);
        let roots = solution.root.rows(first, columns.len()).transpose();
        if let Some(extra) = standardised_square(roots, &solution.line.slopes[first..][..columns.len()]) {
            return Ok((extra, columns.len()));
        }
    }
    let mut with_term = [others, &[term]].concat();
    with_term.sort_unstable();
    let (small, large) = (problem.fit(&problem.columns_of(others))?, problem.fit(&problem.columns_of(&with_term))?);
    let df = large.parameters().saturating_sub(small.parameters());
    Ok((if df == 0 { 0.0 } else { (small.sse - large.sse).max(0.0) }, df))
}
