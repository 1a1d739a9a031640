//! A view of some rows and columns of a design. Nothing is copied until a block of it is asked for.

mod swept;

use std::ops::Range;
use std::sync::Arc;

use super::family::Family;
use super::indicators::Levels;
use super::serial::Serial;
use crate::linalg::{Columns, Doubles, Matrix, parallel, zeros};

/// One design column: a product of number columns and level indicators. `x^3` is `x` three times.
#[derive(Clone, Debug, Default)]
pub struct Feature {
    pub numbers: Vec<Arc<Vec<f64>>>,
    pub levels: Vec<(Arc<Vec<u32>>, u32)>,
}

impl From<Arc<Vec<f64>>> for Feature {
    fn from(numbers: Arc<Vec<f64>>) -> Self {
        Self {
            numbers: vec![numbers],
            levels: Vec::new(),
        }
    }
}

/// Predictors `0..p`, and the response as column `p`.
#[derive(Clone, Debug)]
pub struct Data {
    features: Arc<Vec<Feature>>,
    columns: Option<Arc<Vec<usize>>>,
    response: Feature,
    /// The prior weights, times the trials.
    weights: Option<Arc<Vec<f64>>>,
    offsets: Option<Arc<Vec<f64>>>,
    trials: Option<Arc<Vec<f64>>>,
    /// Ascending rows of the table, copies side by side. `None` is all of them.
    rows: Option<Arc<Vec<u32>>>,
    pub n: usize,
    pub intercept: bool,
    pub serial: Serial,
    pub family: Family,
    /// Whether a dispersion that the family would fix is estimated, which leaves no likelihood.
    pub is_quasi: bool,
    pub keys: Arc<Keys>,
    absorbed: Option<Arc<swept::Absorbed>>,
}

/// How the rows belong together.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// Errors may be correlated within each of these ways of grouping the rows.
    pub clusters: Vec<Levels>,
    /// Fixed effects, which are in every model and are no columns of the design.
    pub effects: Vec<Levels>,
    /// In a time series, each table row's period. Neighbouring periods differ by 1.
    pub times: Option<Arc<Vec<u32>>>,
}

/// How the response relates to the line. Its columns have a value for each row of the table.
pub struct Outcome {
    pub family: Family,
    pub is_quasi: bool,
    pub offsets: Option<Arc<Vec<f64>>>,
    pub trials: Option<Arc<Vec<f64>>>,
}

fn combined(a: &[f64], b: &[f64], operation: impl Fn(f64, f64) -> f64) -> Arc<Vec<f64>> {
    Arc::new(a.iter().zip(b).map(|(&a, &b)| operation(a, b)).collect())
}

impl Data {
    pub fn new(
        features: Vec<Feature>,
        response: Arc<Vec<f64>>,
        weights: Option<Arc<Vec<f64>>>,
        intercept: bool,
    ) -> Self {
        Self {
            features: Arc::new(features),
            columns: None,
            n: response.len(),
            response: response.into(),
            weights,
            offsets: None,
            trials: None,
            rows: None,
            serial: Serial::Independent,
            intercept,
            keys: Arc::default(),
            absorbed: None,
            family: Family::Gaussian,
            is_quasi: false,
        }
    }

    /// Events become shares of their trials, and least squares explains what its offsets leave.
    pub fn with_outcome(self, outcome: Outcome) -> Data {
        let Outcome {
            family,
            is_quasi,
            offsets,
            trials,
        } = outcome;
        let values = &self.response.numbers[0];
        let response = match (&offsets, &trials) {
            (_, Some(trials)) => combined(values, trials, |events, trials| events / trials),
            (Some(offsets), _) if family.is_gaussian() => {
                combined(values, offsets, |value, offset| value - offset)
            }
            _ => values.clone(),
        };
        let weights = self.weights.clone();
        let data = Data {
            response: response.into(),
            offsets,
            trials,
            family,
            is_quasi,
            ..self
        };
        data.with_weights(weights)
    }

    pub fn with_family(&self, family: Family) -> Data {
        Data {
            family,
            ..self.clone()
        }
    }

    /// A quasi-likelihood has none, and nor has the Poisson for amounts that aren't counts.
    pub fn lacks_likelihood(&self) -> bool {
        let has_fractions = || self.response().iter().any(|y| y.fract() != 0.0);
        self.is_quasi || (self.family == Family::Poisson && has_fractions())
    }

    /// Whether tests and errors rest on an estimated dispersion.
    pub fn has_dispersion(&self) -> bool {
        self.is_quasi || self.family.has_dispersion()
    }

    /// The number of columns, without the intercept.
    pub fn p(&self) -> usize {
        self.columns
            .as_ref()
            .map_or(self.features.len(), |columns| columns.len())
    }

    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    /// Which of the table's rows a row of this view is.
    pub fn table_row(&self, row: usize) -> usize {
        self.rows.as_ref().map_or(row, |rows| rows[row] as usize)
    }

    pub fn table_rows(&self) -> Vec<u32> {
        (0..self.n).map(|row| self.table_row(row) as u32).collect()
    }

    /// Some rows of this view, which may repeat.
    pub fn take_rows(&self, mut rows: Vec<u32>) -> Data {
        if let Some(in_table) = &self.rows {
            rows.iter_mut()
                .for_each(|row| *row = in_table[*row as usize]);
        }
        Data {
            n: rows.len(),
            rows: Some(Arc::new(rows)),
            ..self.clone()
        }
    }

    /// Some columns of this view, in the given order.
    pub fn take_columns(&self, columns: &[usize]) -> Data {
        let columns = columns
            .iter()
            .map(|&column| self.columns.as_ref().map_or(column, |taken| taken[column]));
        Data {
            columns: Some(Arc::new(columns.collect())),
            ..self.clone()
        }
    }

    /// Values for these rows, spread out to their places in the table.
    fn placed(&self, values: Vec<f64>) -> Arc<Vec<f64>> {
        let Some(rows) = &self.rows else {
            return Arc::new(values);
        };
        let mut placed = vec![f64::NAN; rows.last().map_or(0, |&last| last as usize + 1)];
        rows.iter()
            .zip(values)
            .for_each(|(&row, value)| placed[row as usize] = value);
        Arc::new(placed)
    }

    /// With another response, given for this view's rows.
    pub fn with_response(&self, response: Vec<f64>) -> Data {
        Data {
            response: self.placed(response).into(),
            ..self.clone()
        }
    }

    /// With columns added at the end, given for this view's rows.
    pub fn with_more_columns(&self, more: Vec<Vec<f64>>) -> Data {
        let present = (0..self.p()).map(|column| self.feature(column).clone());
        let features = present
            .chain(more.into_iter().map(|values| self.placed(values).into()))
            .collect();
        Data {
            features: Arc::new(features),
            columns: None,
            ..self.clone()
        }
    }

    /// With the columns of another view of as many rows added at the end.
    pub fn beside(&self, other: &Data) -> Data {
        if self.rows != other.rows {
            return self.with_more_columns((0..other.p()).map(|at| other.column(at)).collect());
        }
        let features =
            |data: &Data| Vec::from_iter((0..data.p()).map(|at| data.feature(at).clone()));
        Data {
            features: Arc::new([features(self), features(other)].concat()),
            columns: None,
            ..self.clone()
        }
    }

    /// With other prior weights, given for each row of the table.
    pub fn with_weights(&self, weights: Option<Arc<Vec<f64>>>) -> Data {
        let weights = match (weights, &self.trials) {
            (Some(weights), Some(trials)) => Some(combined(&weights, trials, |a, b| a * b)),
            (weights, trials) => weights.or(trials.clone()),
        };
        Data {
            weights,
            ..self.clone()
        }
    }

    /// A least-squares problem on the same columns, under weights given for this view's rows.
    pub fn reweighted(&self, mut weights: Vec<f64>) -> Data {
        // A working weight that has underflowed must still divide.
        weights
            .iter_mut()
            .for_each(|weight| *weight = weight.max(1e-150));
        Data {
            weights: Some(self.placed(weights)),
            offsets: None,
            trials: None,
            family: Family::Gaussian,
            is_quasi: false,
            ..self.clone()
        }
    }

    fn feature(&self, column: usize) -> &Feature {
        match &self.columns {
            _ if column == self.p() => &self.response,
            Some(columns) => &self.features[columns[column]],
            None => &self.features[column],
        }
    }

    /// The factors that a column is an indicator of, each as its codes and the level.
    pub fn levels_of(&self, column: usize) -> &[(Arc<Vec<u32>>, u32)] {
        &self.feature(column).levels
    }

    /// The factor's codes and the level, if a column is the indicator of one level and no more.
    pub fn indicated(&self, column: usize) -> Option<(&Arc<Vec<u32>>, usize)> {
        let Feature { numbers, levels } = self.feature(column);
        match (numbers.as_slice(), levels.as_slice()) {
            ([], [(codes, level)]) => Some((codes, *level as usize)),
            _ => None,
        }
    }

    /// Calls `visit` with each output cell and the table's value for its row.
    #[inline(always)]
    fn zip<T: Copy>(
        &self,
        values: &[T],
        start: usize,
        out: &mut [f64],
        visit: impl Fn(&mut f64, T),
    ) {
        match &self.rows {
            None => out
                .iter_mut()
                .zip(&values[start..])
                .for_each(|(out, &value)| visit(out, value)),
            Some(rows) => {
                // The rows ascend, so one check covers all. With no other way out of the loop, it
                // is unrolled.
                let Some(last) = rows.last().map(|&row| row as usize) else {
                    return;
                };
                let values = &values[..=last];
                out.iter_mut()
                    .zip(&rows[start..])
                    .for_each(|(out, &row)| visit(out, values[last.min(row as usize)]))
            }
        }
    }

    /// Writes a column less `centre`, from row `start` on.
    pub fn fill(&self, column: usize, centre: f64, start: usize, out: &mut [f64]) {
        let Feature { numbers, levels } = self.feature(column);
        if let ([plain], []) = (numbers.as_slice(), levels.as_slice()) {
            return self.zip(plain, start, out, |out, value| *out = value - centre);
        }
        out.fill(1.0);
        numbers
            .iter()
            .for_each(|numbers| self.zip(numbers, start, out, |out, value| *out *= value));
        self.mask(levels, start, out);
        out.iter_mut().for_each(|out| *out -= centre);
    }

    fn mask(&self, levels: &[(Arc<Vec<u32>>, u32)], start: usize, out: &mut [f64]) {
        for (codes, level) in levels {
            self.zip(codes, start, out, |out, code| {
                *out = if code == *level { *out } else { 0.0 }
            });
        }
    }

    /// A column with its products unrounded.
    pub fn exact(&self, column: usize, rows: Range<usize>) -> Doubles {
        let Feature { numbers, levels } = self.feature(column);
        let mut indicator = vec![1.0; rows.len()];
        self.mask(levels, rows.start, &mut indicator);
        let mut product = Doubles::from(indicator);
        for numbers in numbers {
            product.update(
                &self.gather(numbers, rows.clone()).into(),
                |product, value| product * value,
            );
        }
        product
    }

    fn gather(&self, values: &[f64], rows: Range<usize>) -> Vec<f64> {
        let mut out = vec![0.0; rows.len()];
        self.zip(values, rows.start, &mut out, |out, value| *out = value);
        out
    }

    pub fn column(&self, column: usize) -> Vec<f64> {
        let mut out = vec![0.0; self.n];
        self.fill(column, 0.0, 0, &mut out);
        out
    }

    /// Column p: for least squares it is less any offset, and with trials it is a share.
    pub fn response(&self) -> Vec<f64> {
        self.column(self.p())
    }

    pub fn response_of(&self, rows: Range<usize>) -> Vec<f64> {
        let mut out = vec![0.0; rows.len()];
        self.fill(self.p(), 0.0, rows.start, &mut out);
        out
    }

    /// The response that `Linear::means` estimates.
    pub fn observed(&self) -> Vec<f64> {
        let mut values = self.response();
        if let Some(offsets) = self.offsets().filter(|_| self.family.is_gaussian()) {
            crate::linalg::axpy(1.0, &offsets, &mut values);
        }
        values
    }

    pub fn offsets(&self) -> Option<Vec<f64>> {
        self.offsets.as_ref().map(|_| self.offsets_of(0..self.n))
    }

    /// Zeros, if there is no offset.
    pub fn offsets_of(&self, rows: Range<usize>) -> Vec<f64> {
        match &self.offsets {
            Some(offsets) => self.gather(offsets, rows),
            None => vec![0.0; rows.len()],
        }
    }

    pub fn trials(&self) -> Option<Vec<f64>> {
        self.trials
            .as_ref()
            .map(|trials| self.gather(trials, 0..self.n))
    }

    pub fn weights_of(&self, rows: Range<usize>) -> Vec<f64> {
        self.weights.as_ref().map_or_else(
            || vec![1.0; rows.len()],
            |weights| self.gather(weights, rows.clone()),
        )
    }

    pub fn weights(&self) -> Vec<f64> {
        self.weights_of(0..self.n)
    }

    /// √w for each row.
    pub fn root_weights(&self) -> Vec<f64> {
        self.weights().into_iter().map(f64::sqrt).collect()
    }

    /// Σ log w
    pub fn log_weights(&self) -> f64 {
        if let Serial::Transformed { log_weights } = self.serial {
            log_weights
        } else if self.is_weighted() {
            self.weights().iter().map(|weight| weight.ln()).sum()
        } else {
            0.0
        }
    }

    /// Some columns, each less its centre, on some rows.
    pub fn block(&self, columns: &[usize], centres: &[f64], rows: Range<usize>) -> Matrix {
        let mut block = zeros(rows.len(), columns.len());
        for (at, (&column, &centre)) in columns.iter().zip(centres).enumerate() {
            self.fill(column, centre, rows.start, block.col_mut(at));
        }
        block
    }

    /// Runs `job` on each block of rows, in parallel if the rows hold enough work.
    pub fn map_blocks<T: Send>(
        &self,
        work_per_row: usize,
        job: impl Fn(Range<usize>) -> T + Sync + Send,
    ) -> Vec<T> {
        const ROWS: usize = 512;
        parallel::map(self.n.div_ceil(ROWS), ROWS * work_per_row, |block| {
            job(block * ROWS..self.n.min((block + 1) * ROWS))
        })
    }

    /// Splits the rows into a few runs that depend on the data's shape alone. Each will hold a
    /// `width`² sum.
    pub fn segments(&self, width: usize) -> Vec<Range<usize>> {
        let cells = (width * width).max(1);
        let count = (self.n * cells.max(256) / 12_000_000)
            .clamp(1, 32)
            .min((4_000_000 / cells).clamp(2, 32) & !1);
        let length = self.n.div_ceil(count).max(1);
        (0..self.n.max(1))
            .step_by(length)
            .map(|start| start..self.n.min(start + length))
            .collect()
    }
}

/// Cuts `rows` into pieces of at most `length`.
pub fn pieces(rows: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    rows.clone()
        .step_by(length)
        .map(move |start| start..rows.end.min(start + length))
}
