//! Fitted linear functions, one or many, and their errors on any rows.

use super::data::Data;
use super::family::{Family, Observed};
use super::lookup::Split;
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

    /// The same function over the columns from 0, about these centres.
    pub fn about(&self, centres: &[f64]) -> Linear {
        Linear {
            level: self.level_at(|column| centres[column]),
            columns: (0..centres.len()).collect(),
            centres: centres.to_vec(),
            slopes: self.dense(centres.len()),
        }
    }

    /// The value where each column is as `value` says.
    fn level_at(&self, value: impl Fn(usize) -> f64) -> f64 {
        let parts = self.columns.iter().zip(&self.centres).zip(&self.slopes);
        let rises = parts.map(|((&column, centre), slope)| slope * (value(column) - centre));
        self.level + rises.sum::<f64>()
    }

    /// Each row's value with its offset: the fit on the link's scale.
    pub fn links(&self, data: &Data) -> Vec<f64> {
        if data.profiles_effects() {
            // The fit has found these rows' effects before, so only Ctrl-C stops this.
            return super::absorb::poisson::links(self, data)
                .unwrap_or_else(|_| vec![f64::NAN; data.n]);
        }
        self.bare_links(data)
    }

    /// As `links`, without any effects that are profiled out.
    pub fn bare_links(&self, data: &Data) -> Vec<f64> {
        let mut links = self.predict(data);
        if let Some(offsets) = data.offsets() {
            axpy(1.0, &offsets, &mut links);
        }
        links
    }

    /// Each row's fit on the response's scale, to be set beside `Data::observed`.
    pub fn means(&self, data: &Data) -> Vec<f64> {
        let links = self.links(data).into_iter();
        links.map(|link| data.family.mean(link)).collect()
    }

    /// Each row's value, without any offset.
    pub fn predict(&self, data: &Data) -> Vec<f64> {
        self.predict_through(data, |centred| centred)
    }

    /// The response less its fit, unweighted.
    pub fn residuals(&self, data: &Data) -> Vec<f64> {
        let fitted = if data.family.is_gaussian() {
            self.predict(data)
        } else {
            self.means(data)
        };
        data.response()
            .iter()
            .zip(fitted)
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
    /// One for each fit.
    pub levels: Vec<f64>,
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
            levels: lines
                .iter()
                .map(|line| line.level_at(|column| centres[column].unwrap_or(0.0)))
                .collect(),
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
            level: self.levels[at],
            columns: used().map(|row| self.columns[row]).collect(),
            centres: used().map(|row| self.centres[row]).collect(),
            slopes: used().map(|row| slopes[row]).collect(),
        }
    }

    /// Every fit's sum of slopes times centred columns, on some rows.
    pub fn rises(&self, data: &Data, rows: std::ops::Range<usize>) -> Matrix {
        let Split { runs, dense } = Split::of(data, self.columns.iter().copied());
        if runs.is_empty() {
            let block = data.block(&self.columns, &self.centres, rows);
            return product(&block, &self.slopes);
        }
        let columns = Vec::from_iter(dense.iter().map(|&at| self.columns[at]));
        let centres = Vec::from_iter(dense.iter().map(|&at| self.centres[at]));
        let block = data.block(&columns, &centres, rows.clone());
        let mut rises = product(&block, &self.slopes.select_rows(&dense));
        for run in runs {
            let slots = Vec::from_iter(run.lookup().slots(data, rows.clone()));
            for fit in 0..self.count() {
                let slopes = &self.slopes.col(fit)[run.positions.clone()];
                let base = dot(slopes, &self.centres[run.positions.clone()]);
                for (rise, &slot) in rises.col_mut(fit).iter_mut().zip(&slots) {
                    *rise += slopes.get(slot).unwrap_or(&0.0) - base;
                }
            }
        }
        rises
    }

    /// Every fit's links on some rows, offsets included.
    pub fn links(&self, data: &Data, rows: std::ops::Range<usize>) -> Matrix {
        let mut links = self.rises(data, rows.clone());
        let offsets = data.offsets_of(rows);
        for (fit, level) in self.levels.iter().enumerate() {
            let links = links.col_mut(fit).iter_mut().zip(&offsets);
            links.for_each(|(link, offset)| *link += level + offset);
        }
        links
    }

    /// The least-squares residuals of every fit on some rows.
    pub fn residuals(&self, data: &Data, rows: std::ops::Range<usize>) -> Matrix {
        let mut residuals = self.rises(data, rows.clone());
        let observed = data.response_of(rows);
        for (fit, level) in self.levels.iter().enumerate() {
            let rises = residuals.col_mut(fit).iter_mut().zip(&observed);
            rises.for_each(|(value, observed)| *value = observed - level - *value);
        }
        residuals
    }

    /// Each fit's deviance, which for least squares is Σ w e².
    pub fn deviances(&self, data: &Data) -> Vec<f64> {
        if data.profiles_effects() {
            let observed = Observed {
                values: &data.response(),
                weights: &data.weights(),
            };
            let deviance = |fit| data.family.deviance(observed, &self.line(fit).links(data));
            return crate::linalg::parallel::map(self.count(), 1000 * data.n, deviance);
        }
        let block = |rows: std::ops::Range<usize>| {
            // Least squares is judged by its residuals, which keep a large level's digits.
            let (values, links) = match data.family {
                Family::Gaussian => (vec![0.0; rows.len()], self.residuals(data, rows.clone())),
                _ => (
                    data.response_of(rows.clone()),
                    self.links(data, rows.clone()),
                ),
            };
            let observed = Observed {
                values: &values,
                weights: &data.weights_of(rows),
            };
            let deviance = |fit| data.family.deviance(observed, links.col(fit));
            (0..self.count()).map(deviance).collect()
        };
        let work = self.slopes.len() / 4 + 8 * self.count();
        add_up(data.map_blocks(work, block), self.count())
    }
}

/// The sum of vectors of one length.
pub fn add_up(parts: Vec<Vec<f64>>, length: usize) -> Vec<f64> {
    let mut total = vec![0.0; length];
    parts.iter().for_each(|part| axpy(1.0, part, &mut total));
    total
}
