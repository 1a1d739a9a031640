//! The loss, half the mean deviance, as a function of standardised coefficients. It knows no
//! penalty.
//!
//! Coefficients come as a level and then a slope for each of some columns, and so do gradients.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::diagnostic::Result;
use crate::linalg::{Columns, Matrix, axpy, dot, inner, product, vectorised, zeros};
use crate::stats::data::Data;
use crate::stats::family::Observed;
use crate::stats::moments::Moments;

/// Over a step that moves no coefficient by more than this, the gradients at its ends give the
/// change in the loss, to more digits than a difference of deviances has.
const SHORT: f64 = 1e-4;

/// The most numbers that are copied from a long table.
const MOST_COPIED: usize = 1 << 26;

/// Some coefficients, and the loss there.
#[derive(Clone, Default)]
pub struct Point {
    pub values: Vec<f64>,
    pub loss: f64,
    /// The negative gradient.
    pub gradient: Vec<f64>,
}

/// Each row's part in the loss's negative slope and in its curvature.
pub struct Derivatives {
    pub scores: Vec<f64>,
    pub curvatures: Vec<f64>,
}

/// The Hessian of some columns with the level eliminated, which centres them on `means`.
pub struct Hessian {
    pub cross: Matrix,
    pub means: Vec<f64>,
    /// The level's curvature.
    pub weight: f64,
    curvatures: Vec<f64>,
}

/// The rows of a design whose columns are standardised.
pub struct Rows<'a> {
    pub data: &'a Data,
    centres: Vec<f64>,
    /// What a centred column is multiplied by.
    multipliers: Vec<f64>,
    response: Vec<f64>,
    /// They sum to 1.
    pub weights: Vec<f64>,
    offsets: Vec<f64>,
    /// The standardised columns that have been needed, unless the table is long.
    held: Option<Vec<OnceLock<Vec<f64>>>>,
    /// A long table is read in blocks of rows. These columns' blocks are kept, by their first row.
    copied: Vec<usize>,
    blocks: BTreeMap<usize, Matrix>,
}

impl<'a> Rows<'a> {
    pub fn new(data: &'a Data, centres: Vec<f64>, multipliers: Vec<f64>) -> Self {
        let mut weights = data.weights();
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        let p = data.p();
        let most_cells = if data.n >= 20 * p { 1 << 20 } else { 1 << 25 };
        Self {
            data,
            centres,
            multipliers,
            response: data.response(),
            weights,
            offsets: data.offsets_of(0..data.n),
            copied: Vec::new(),
            blocks: BTreeMap::new(),
            held: (p >= data.n || data.n * p <= most_cells).then(|| vec![OnceLock::new(); p]),
        }
    }

    /// Whether a pass over the rows serves several points for little more than the cost of one.
    pub fn is_streamed(&self) -> bool {
        self.held.is_none()
    }

    fn standardised(&self, column: usize) -> Vec<f64> {
        let mut values = vec![0.0; self.data.n];
        self.data.fill(column, self.centres[column], 0, &mut values);
        let multiplier = self.multipliers[column];
        values.iter_mut().for_each(|value| *value *= multiplier);
        values
    }

    fn column<'b>(&self, held: &'b [OnceLock<Vec<f64>>], column: usize) -> &'b [f64] {
        held[column].get_or_init(|| self.standardised(column))
    }

    /// Gets ready for many passes over these columns.
    pub fn focus(&mut self, columns: &[usize]) {
        if self.is_streamed() && self.copied != columns {
            self.copied = columns.to_vec();
            self.blocks.clear();
            if self.data.n * columns.len() <= MOST_COPIED {
                let block = |rows: Range<usize>| (rows.start, self.block(columns, rows));
                self.blocks = BTreeMap::from_iter(self.data.map_blocks(columns.len(), block));
            }
        }
    }

    fn block(&self, columns: &[usize], rows: Range<usize>) -> Matrix {
        let centres = Vec::from_iter(columns.iter().map(|&column| self.centres[column]));
        self.data.block(columns, &centres, rows)
    }

    /// Runs `job` on blocks of the centred columns.
    fn map_blocks<T: Send>(
        &self,
        columns: &[usize],
        job: impl Fn(Range<usize>, &Matrix) -> T + Sync + Send,
    ) -> Vec<T> {
        let is_copied = self.copied == columns;
        self.data.map_blocks(4 * columns.len() + 40, |rows| {
            match self.blocks.get(&rows.start).filter(|_| is_copied) {
                Some(block) => job(rows, block),
                None => job(rows.clone(), &self.block(columns, rows)),
            }
        })
    }

    /// Adds up the blocks' products, and scales those of the centred columns to standard.
    fn total(&self, columns: &[usize], parts: impl Iterator<Item = Matrix>) -> Matrix {
        let mut total = parts
            .reduce(|sum, part| sum + part)
            .expect("there are rows");
        for (mut row, &column) in total.row_iter_mut().zip(columns) {
            row *= self.multipliers[column];
        }
        total
    }

    /// The slopes of centred columns, for each point.
    fn slopes(&self, columns: &[usize], points: &[&[f64]]) -> Matrix {
        Matrix::from_fn(columns.len(), points.len(), |at, point| {
            points[point][at + 1] * self.multipliers[columns[at]]
        })
    }

    fn observed(&self, rows: Range<usize>) -> Observed<'_> {
        Observed {
            values: &self.response[rows.clone()],
            weights: &self.weights[rows],
        }
    }

    /// Adds the level and the offsets to `rises`, which makes them links, and writes the
    /// derivatives there.
    fn differentiate(
        &self,
        rows: Range<usize>,
        level: f64,
        rises: &mut [f64],
        scores: &mut [f64],
        curvatures: &mut [f64],
    ) {
        let offsets = rises.iter_mut().zip(&self.offsets[rows.clone()]);
        vectorised!(for (link, offset) in offsets {
            *link += level + offset;
        });
        let family = self.data.family;
        family.derivatives(self.observed(rows), rises, scores, curvatures);
    }

    fn held_rises(
        &self,
        held: &[OnceLock<Vec<f64>>],
        columns: &[usize],
        slopes: &[f64],
    ) -> Vec<f64> {
        let mut rises = vec![0.0; self.data.n];
        vectorised!(for (&column, &slope) in columns.iter().zip(slopes) {
            if slope != 0.0 {
                axpy(slope, self.column(held, column), &mut rises);
            }
        });
        rises
    }

    /// The derivatives at each of these coefficients.
    pub fn derivatives(&self, columns: &[usize], points: &[&[f64]]) -> Vec<Derivatives> {
        let n = self.data.n;
        let blocks: Vec<Matrix> = match self.held {
            Some(_) => Vec::new(),
            None => {
                let slopes = self.slopes(columns, points);
                self.map_blocks(columns, |_, block| product(block, &slopes))
            }
        };
        let at_point = |(at, values): (usize, &&[f64])| {
            let mut rises = match &self.held {
                Some(held) => self.held_rises(held, columns, &values[1..]),
                None => Vec::from_iter(blocks.iter().map(|block| block.col(at))).concat(),
            };
            let mut scores = vec![0.0; n];
            let mut curvatures = vec![0.0; n];
            self.differentiate(0..n, values[0], &mut rises, &mut scores, &mut curvatures);
            Derivatives { scores, curvatures }
        };
        points.iter().enumerate().map(at_point).collect()
    }

    /// The product of each column with each vector, one column of the result for each vector.
    pub fn products(&self, columns: &[usize], vectors: &[&[f64]]) -> Matrix {
        let mut products = zeros(columns.len(), vectors.len());
        match &self.held {
            _ if columns.is_empty() => {}
            Some(held) if vectors.len() <= 6 => vectorised!({
                for (row, &column) in columns.iter().enumerate() {
                    for (at, vector) in vectors.iter().enumerate() {
                        products[(row, at)] = dot(self.column(held, column), vector);
                    }
                }
            }),
            _ => {
                let parts = self.map_blocks(columns, |rows, block| {
                    let parts = vectors.iter().map(|vector| &vector[rows.clone()]);
                    let side_by_side = Vec::from_iter(parts).concat();
                    let vectors = Matrix::from_vec(rows.len(), vectors.len(), side_by_side);
                    inner(&vectors, block).transpose()
                });
                products = self.total(columns, parts.into_iter());
            }
        }
        products
    }

    /// Writes the scores of some rows, and gives their sum and then, if it is wanted, the loss.
    fn sums(
        &self,
        rows: Range<usize>,
        level: f64,
        rises: &mut [f64],
        scores: &mut [f64],
        wants_loss: bool,
    ) -> [f64; 2] {
        let mut spare = vec![0.0; rows.len()];
        self.differentiate(rows.clone(), level, rises, scores, &mut spare);
        spare.fill(1.0);
        let deviance = wants_loss.then(|| self.data.family.deviance(self.observed(rows), rises));
        [
            vectorised!(dot(scores, &spare)),
            deviance.unwrap_or(0.0) / 2.0,
        ]
    }

    /// The loss at each of these coefficients, which may be a step from a known point.
    pub fn evaluate(
        &self,
        columns: &[usize],
        steps: Vec<(Option<&Point>, Vec<f64>)>,
    ) -> Vec<Point> {
        let nearby = Vec::from_iter(steps.iter().map(|(from, to)| {
            let is_short = |(from, to): (&f64, &f64)| (from - to).abs() <= SHORT;
            from.filter(|from| from.values.iter().zip(to).all(is_short))
        }));
        let points = Vec::from_iter(steps.iter().map(|(_, values)| values.as_slice()));
        // For each point, the gradients of the slopes and of the level, and the loss.
        let count = columns.len();
        let sums = match &self.held {
            Some(held) => {
                let mut sums = Vec::new();
                let mut scores = vec![0.0; self.data.n];
                for (values, near) in points.iter().zip(&nearby) {
                    let mut rises = self.held_rises(held, columns, &values[1..]);
                    let rows = 0..self.data.n;
                    let last = self.sums(rows, values[0], &mut rises, &mut scores, near.is_none());
                    sums.extend_from_slice(self.products(columns, &[&scores]).as_slice());
                    sums.extend(last);
                }
                Matrix::from_vec(count + 2, points.len(), sums)
            }
            None => {
                let slopes = self.slopes(columns, &points);
                let parts = self.map_blocks(columns, |rows, block| {
                    let mut rises = product(block, &slopes);
                    let mut scores = zeros(rows.len(), points.len());
                    let lasts = Vec::from_iter((0..points.len()).map(|at| {
                        let wants_loss = nearby[at].is_none();
                        let rises = rises.col_mut(at);
                        self.sums(
                            rows.clone(),
                            points[at][0],
                            rises,
                            scores.col_mut(at),
                            wants_loss,
                        )
                    }));
                    // In this order the large block is read where it lies.
                    let products = inner(&scores, block).transpose();
                    let sums = (0..points.len()).flat_map(|at| [products.col(at), &lasts[at]]);
                    Matrix::from_vec(count + 2, points.len(), Vec::from_iter(sums).concat())
                });
                self.total(columns, parts.into_iter())
            }
        };
        let point = |(at, (_, values)): (usize, (_, Vec<f64>))| {
            let sums = sums.col(at);
            let gradient = [&sums[count..=count], &sums[..count]].concat();
            let loss = nearby[at].map_or(sums[count + 1], |from| {
                let fall =
                    |at: usize| (from.gradient[at] + gradient[at]) * (values[at] - from.values[at]);
                from.loss - (0..=count).map(fall).sum::<f64>() / 2.0
            });
            Point {
                values,
                loss,
                gradient,
            }
        };
        steps.into_iter().enumerate().map(point).collect()
    }

    /// The Hessian of some columns under these curvatures.
    pub fn hessian(&self, columns: &[usize], mut curvatures: Vec<f64>) -> Result<Hessian> {
        // No column may lose all its curvature to underflow.
        let least = (1e-12 * curvatures.iter().sum::<f64>()).max(1e-100);
        for (curvature, weight) in curvatures.iter_mut().zip(&self.weights) {
            *curvature = curvature.max(least * weight);
        }
        let weighted = self
            .data
            .take_columns(columns)
            .reweighted(curvatures.clone());
        let moments = Moments::of(&weighted)?;
        let multipliers = Vec::from_iter(columns.iter().map(|&column| self.multipliers[column]));
        let mut cross = Vec::with_capacity(columns.len().pow(2));
        for (at, multiplier) in multipliers.iter().enumerate() {
            let entries = moments.cross.col(at).iter().zip(&multipliers);
            cross.extend(entries.map(|(entry, other)| entry * other * multiplier));
        }
        let mean = |at: usize| (moments.mean(at) - self.centres[columns[at]]) * multipliers[at];
        Ok(Hessian {
            cross: Matrix::from_vec(columns.len(), columns.len(), cross),
            means: (0..columns.len()).map(mean).collect(),
            weight: moments.weight,
            curvatures,
        })
    }

    /// Brings in the last of `columns`, which the Hessian lacks, under the same curvatures.
    pub fn extend(&self, hessian: &mut Hessian, columns: &[usize]) {
        let known = hessian.means.len();
        let Hessian {
            means,
            curvatures,
            weight,
            ..
        } = hessian;
        let weighted = Vec::from_iter(columns[known..].iter().map(|&column| {
            let mut values = self.standardised(column);
            let mean = dot(&values, curvatures) / *weight;
            means.push(mean);
            for (value, curvature) in values.iter_mut().zip(&*curvatures) {
                *value = (*value - mean) * curvature;
            }
            values
        }));
        let border = self.products(columns, &Vec::from_iter(weighted.iter().map(Vec::as_slice)));
        let mut cross = Vec::with_capacity(columns.len().pow(2));
        for at in 0..known {
            cross.extend_from_slice(hessian.cross.col(at));
            cross.extend(border.row(at).iter());
        }
        cross.extend_from_slice(border.as_slice());
        hessian.cross = Matrix::from_vec(columns.len(), columns.len(), cross);
    }
}
