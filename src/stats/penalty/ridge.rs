//! Ridge regression (Hoerl and Kennard, 1970): minimise SSE/(2n) + λ‖b‖²/2, for every λ from one
//! decomposition.
//!
//! With the free columns projected out and the rest as the columns of T, the slopes are T'(TT' +
//! λI)⁻¹y. T has the smaller of n and p + 1 rows, so the one formula serves tall and wide data.

use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, dot, eigen, gram, inner, product, zeros};
use crate::stats::linear::Fits;
use crate::stats::problem::Problem;
use crate::stats::projection::Projection;

/// The decomposition that gives the fit at any λ.
pub struct Spectrum<'a> {
    problem: &'a Problem,
    free: Vec<usize>,
    free_rank: usize,
    /// For each column and the response, its slopes on the free columns.
    on_free: Vec<Vec<(usize, f64)>>,
    tails: Matrix,
    /// The positive eigenvalues of TT', ascending, their vectors, and the response along each.
    values: Vec<f64>,
    vectors: Matrix,
    response: Vec<f64>,
    unexplained: f64,
}

impl<'a> Spectrum<'a> {
    /// `free` are the columns that aren't penalised, ascending.
    pub fn new(problem: &'a Problem, free: &[usize]) -> Result<Self> {
        Self::stretched(problem, free, &[])
    }

    /// The trace of the hat matrix, with each column at a length of its own.
    pub fn stretched_df(
        problem: &'a Problem,
        free: &[usize],
        lengths: &[f64],
        lambda: f64,
    ) -> Result<f64> {
        Ok(Self::stretched(problem, free, lengths)?.df(lambda))
    }

    fn stretched(problem: &'a Problem, free: &[usize], lengths: &[f64]) -> Result<Self> {
        let p = problem.data.p();
        let mut projection = Projection::new(problem)?;
        projection.add(free.iter().copied());
        let on_free = (0..=p)
            .map(|column| projection.slopes_of(column).collect())
            .collect();
        let free_rank = projection.rank();
        let unexplained = projection.unexplained();
        let mut tails = projection.into_tails();
        for (mut tail, &length) in tails.column_iter_mut().zip(lengths) {
            tail *= length;
        }
        let response = tails.col(p).to_vec();
        free.iter()
            .chain([&p])
            .for_each(|&column| tails.col_mut(column).fill(0.0));
        let (mut values, vectors) = eigen(&gram(&tails)?)?;
        let null =
            values.partition_point(|&value| value <= 1e-14 * values[values.len() - 1].max(1.0));
        let vectors = vectors.remove_columns(0, null);
        values.drain(..null);
        let response = (0..values.len())
            .map(|at| dot(vectors.col(at), &response))
            .collect();
        Ok(Self {
            problem,
            free: free.to_vec(),
            free_rank,
            on_free,
            tails,
            values,
            vectors,
            response,
            unexplained,
        })
    }

    /// The λ at which the penalised columns have 1/100 of a degree of freedom, and 99% of their
    /// rank.
    pub fn range(&self) -> (f64, f64) {
        self.values.first().map_or((1.0, 1.0), |least| {
            (100.0 * self.values.iter().sum::<f64>(), least / 100.0)
        })
    }

    /// The trace of the hat matrix, without the intercept.
    pub fn df(&self, lambda: f64) -> f64 {
        self.free_rank as f64
            + self
                .values
                .iter()
                .map(|value| value / (value + lambda))
                .sum::<f64>()
    }

    /// SSE as a share of SST.
    pub fn unexplained(&self, lambda: f64) -> f64 {
        let shrunk = self
            .values
            .iter()
            .zip(&self.response)
            .map(|(value, along)| (along * lambda / (value + lambda)).powi(2));
        (self.unexplained - dot(&self.response, &self.response)).max(0.0) + shrunk.sum::<f64>()
    }

    /// Unit slopes of every column for these combinations of the eigenvectors, the free columns
    /// making up for them.
    fn slopes(&self, combinations: &Matrix) -> Matrix {
        let mut slopes = inner(&self.tails, combinations).remove_row(self.problem.data.p());
        for at in (0..slopes.ncols()).filter(|_| !self.free.is_empty()) {
            let slopes = slopes.col_mut(at);
            for column in
                (0..slopes.len()).filter(|column| self.free.binary_search(column).is_err())
            {
                let slope = slopes[column];
                self.on_free[column]
                    .iter()
                    .for_each(|&(free, on_it)| slopes[free] -= on_it * slope);
            }
        }
        slopes
    }

    /// The principal axes of the penalised columns, at length 1.
    pub fn axes(&self) -> Matrix {
        let mut axes = inner(&self.tails, &self.vectors).remove_row(self.problem.data.p());
        for (mut axis, value) in axes.column_iter_mut().zip(&self.values) {
            axis /= value.sqrt();
        }
        axes
    }

    /// The standardised coefficients, one column for each λ.
    pub fn path(&self, lambdas: &[f64]) -> Result<Matrix> {
        let p = self.problem.data.p();
        let shrunk = Matrix::from_fn(self.values.len(), lambdas.len(), |row, at| {
            self.response[row] / (self.values[row] + lambdas[at])
        });
        let mut slopes = self.slopes(&product(&self.vectors, &shrunk));
        self.on_free[p]
            .iter()
            .for_each(|&(free, slope)| slopes.row_mut(free).add_scalar_mut(slope));
        Ok(slopes * self.problem.scales()?.sd(p))
    }

    /// PRESS of `fits`, which are the ridge fits at `lambdas`, with the scaling held fixed.
    pub fn press(&self, fits: &Fits, lambdas: &[f64]) -> Result<Vec<f64>> {
        let data = &self.problem.data;
        let scales = self.problem.scales()?;
        let free_leverages = self.problem.fit(&self.free)?.leverages(data);
        let mut directions = self.slopes(&self.vectors);
        (0..data.p())
            .for_each(|column| directions.row_mut(column).scale_mut(scales.shrink(column)));
        let shares = Matrix::from_fn(self.values.len(), lambdas.len(), |row, at| {
            1.0 / (self.values[row] * (self.values[row] + lambdas[at]))
        });
        let columns: Vec<usize> = (0..data.p()).collect();
        let block = |rows: std::ops::Range<usize>| {
            let scores = product(
                &data.block(&columns, &scales.means, rows.clone()),
                &directions,
            )
            .map(|score| score * score);
            let added = product(&scores, &shares);
            let residuals = fits.residuals(data, rows.clone());
            let weights = data.weights_of(rows.clone());
            let mut leverages = zeros(rows.len(), 1);
            let mut press = |at: usize| {
                (0..rows.len()).for_each(|row| {
                    leverages[row] =
                        free_leverages[rows.start + row] + weights[row] * added[(row, at)]
                });
                crate::stats::least_squares::press(
                    residuals.col(at),
                    leverages.as_slice(),
                    &weights,
                )
            };
            (0..lambdas.len()).map(&mut press).collect()
        };
        Ok(crate::stats::linear::add_up(
            data.map_blocks(directions.len() / 4, block),
            lambdas.len(),
        ))
    }
}
