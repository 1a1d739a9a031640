//! Fitted linear functions, one or many, and their errors on any rows.

use super::data::Data;
use crate::linalg::{Columns, Matrix, axpy, dot, product, zeros};

/// `level + Σ slope (x − centre)`. Centring keeps the digits that a large offset in x would cancel.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    pub level: f64,
    pub columns: Vec<usize>,
    pub centres: Vec<f64>,
    pub slopes: Vec<f64>,
}

impl Linear {
    /// The value where every column is zero.
    pub fn intercept(&self) -> f64 {
        self.level - dot(&self.centres, &self.slopes)
    }

    /// The slope of each of `p` columns, zero where it is absent.
    pub fn dense(&self, p: usize) -> Vec<f64> {
        let mut slopes = vec![0.0; p];
        self.columns
            .iter()
            .zip(&self.slopes)
            .for_each(|(&column, &slope)| slopes[column] = slope);
        slopes
    }

    /// The same function over columns that are numbered as `numbers` says.
    pub fn renumbered(mut self, numbers: &[usize]) -> Linear {
        self.columns
            .iter_mut()
            .for_each(|column| *column = numbers[*column]);
        self
    }

    pub fn predict(&self, data: &Data) -> Vec<f64> {
        let block = |rows: std::ops::Range<usize>| {
            let mut sums = vec![0.0; rows.len()];
            let mut values = vec![0.0; rows.len()];
            for ((&column, &centre), &slope) in
                self.columns.iter().zip(&self.centres).zip(&self.slopes)
            {
                data.fill(column, centre, rows.start, &mut values);
                axpy(slope, &values, &mut sums);
            }
            sums.iter_mut().for_each(|sum| *sum += self.level);
            sums
        };
        data.map_blocks(2 * self.columns.len(), block).concat()
    }

    /// The response less the prediction, unweighted.
    pub fn residuals(&self, data: &Data) -> Vec<f64> {
        data.response()
            .iter()
            .zip(self.predict(data))
            .map(|(observed, fitted)| observed - fitted)
            .collect()
    }

    /// Σ w e²
    pub fn sse(&self, data: &Data) -> f64 {
        self.residuals(data)
            .iter()
            .zip(data.weights())
            .map(|(residual, weight)| weight * residual * residual)
            .sum()
    }
}

/// Several linear functions with the same centres: a path, or the steps of a search.
#[derive(Clone, Debug)]
pub struct Fits {
    pub level: f64,
    pub columns: Vec<usize>,
    pub centres: Vec<f64>,
    /// One column for each fit.
    pub slopes: Matrix,
}

impl Fits {
    /// From lines fitted on the same rows of `p` columns.
    pub fn gather(lines: &[Linear], p: usize) -> Fits {
        let mut centres = vec![None; p];
        for line in lines {
            line.columns
                .iter()
                .zip(&line.centres)
                .for_each(|(&column, &centre)| centres[column] = Some(centre));
        }
        let columns: Vec<usize> = (0..p).filter(|&column| centres[column].is_some()).collect();
        let mut slopes = zeros(columns.len(), lines.len());
        for (at, line) in lines.iter().enumerate() {
            for (column, &slope) in line.columns.iter().zip(&line.slopes) {
                slopes[(columns.partition_point(|known| known < column), at)] = slope;
            }
        }
        Fits {
            level: lines.first().map_or(0.0, |line| line.level),
            columns,
            centres: centres.into_iter().flatten().collect(),
            slopes,
        }
    }

    /// The number of fits.
    pub fn count(&self) -> usize {
        self.slopes.ncols()
    }

    /// One fit, without its zero slopes.
    pub fn line(&self, at: usize) -> Linear {
        let slopes = self.slopes.col(at);
        let used = || (0..slopes.len()).filter(|&row| slopes[row] != 0.0);
        Linear {
            level: self.level,
            columns: used().map(|row| self.columns[row]).collect(),
            centres: used().map(|row| self.centres[row]).collect(),
            slopes: used().map(|row| slopes[row]).collect(),
        }
    }

    /// The residuals of every fit on some rows.
    pub fn residuals(&self, data: &Data, rows: std::ops::Range<usize>) -> Matrix {
        let mut residuals = product(
            &data.block(&self.columns, &self.centres, rows.clone()),
            &self.slopes,
        );
        let observed = data.block(&[data.p()], &[self.level], rows);
        for fit in 0..self.count() {
            residuals
                .col_mut(fit)
                .iter_mut()
                .zip(observed.col(0))
                .for_each(|(value, observed)| *value = observed - *value);
        }
        residuals
    }

    /// Σ w e² for each fit.
    pub fn sse(&self, data: &Data) -> Vec<f64> {
        let block = |rows: std::ops::Range<usize>| {
            let residuals = self.residuals(data, rows.clone());
            let weights = data.weights_of(rows);
            let sum = |fit| {
                residuals
                    .col(fit)
                    .iter()
                    .zip(&weights)
                    .map(|(e, w)| w * e * e)
                    .sum::<f64>()
            };
            (0..self.count()).map(sum).collect()
        };
        add_up(data.map_blocks(self.slopes.len() / 4, block), self.count())
    }
}

/// The sum of vectors of one length.
pub fn add_up(parts: Vec<Vec<f64>>, length: usize) -> Vec<f64> {
    let mut total = vec![0.0; length];
    parts.iter().for_each(|part| axpy(1.0, part, &mut total));
    total
}
