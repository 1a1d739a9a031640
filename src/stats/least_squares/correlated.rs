//! The covariance when errors are correlated: in clusters (Liang and Zeger, 1986), in two ways of
//! clustering (Cameron, Gelbach and Miller, 2011), or over time (Newey and West, 1987).
//!
//! Each meat is Σ s s' over sums s of the rows' scores. Clusters sum their own rows. Bartlett's
//! weights are what the sums over every window of `lags` + 1 periods give.

use super::covariance::{Covariance, Errors};
use super::{Solution, row_squares};
use crate::diagnostic::{Result, bail};
use crate::linalg::{
    Columns, Matrix, add_gram, axpy, dot, eigen, mirror_lower, parallel, product, zeros,
};
use crate::message::msg;
use crate::stats::data::{Data, pieces};
use crate::stats::dependence::Groups;

/// A variance under this share of its like is rounding.
const NO_VARIANCE: f64 = 1e-12;

/// Newey and West's (1994) rule for n rows.
pub fn default_lags(n: usize) -> usize {
    let lags = (4.0 * (n as f64 / 100.0).powf(2.0 / 9.0) + 1e-9) as usize;
    lags.min(n.saturating_sub(1))
}

/// G: the number of clusters, in the way that has fewer.
pub fn fewest(clusters: &[Groups]) -> usize {
    clusters.iter().map(|way| way.count).min().unwrap_or(0)
}

/// K of the clusters' factor G/(G − 1) · (n − 1)/(n − K).
fn counted_parameters(solution: &Solution, data: &Data) -> usize {
    solution.parameters() + data.absorbed_parameters_outside(&data.keys.clusters)
}

/// `bread` takes whitened coordinates to the level and the slopes, and `intercept` to the
/// intercept. `df` is the residuals'.
pub(super) fn covariance(
    solution: &Solution,
    data: &Data,
    errors: Errors,
    df: usize,
    bread: &Matrix,
    intercept: &Matrix,
) -> Result<Covariance> {
    let scores = Scores::of(solution, data, bread);
    let mut meat = match errors {
        Errors::Hac { lags } => {
            let factor = data.n as f64 / df as f64 / (lags + 1) as f64;
            Meat::of(scores.squares(&data.timeline(lags), lags)? * factor)?
        }
        _ => scores.clustered()?,
    };
    let usual = scores.usual_variance();
    let is_repaired = meat.values[0] < -NO_VARIANCE * meat.largest().max(usual);
    if is_repaired {
        let mut to_coefficients = bread.clone();
        to_coefficients.row_mut(0).copy_from(intercept);
        let shows_intercept = solution.intercept.is_some() && data.keys.effects.is_empty();
        meat = meat.repaired(&to_coefficients, usize::from(!shows_intercept))?;
    }
    let root = meat.root(usual);
    let spread = product(bread, &root);

    // Residuals sum to zero in a cluster that has its own coefficient, and tell nothing of it.
    let is_unknown = |variance: f64, unit: f64| variance < NO_VARIANCE * usual * unit;
    let variances = row_squares(&spread);
    let units = row_squares(bread);
    let width = units.len();
    let unknown = (1..width).filter(|&at| is_unknown(variances[at], units[at]));
    let along = |at: usize| Vec::from_iter((0..width).map(|other| f64::from(other == at)));
    let of_intercept = product(intercept, &root).norm_squared();
    Ok(Covariance {
        intercept_se: match is_unknown(of_intercept, intercept.norm_squared()) {
            true => f64::NAN,
            false => of_intercept.sqrt(),
        },
        blind: unknown.map(along).collect(),
        spread: spread.into(),
        lone_levels: Vec::new(),
        is_repaired,
    })
}

/// A row's score is its centred columns, after a 1, times its weighted residual.
struct Scores<'a> {
    solution: &'a Solution,
    /// The working problem, whose columns are swept of any effects under its own weights.
    data: Data,
    bread: &'a Matrix,
    residuals: Vec<f64>,
}

impl<'a> Scores<'a> {
    fn of(solution: &'a Solution, data: &Data, bread: &'a Matrix) -> Self {
        let working = solution.working(data);
        let mut residuals = solution.line.residuals(&working);
        if working.is_weighted() {
            let rows = residuals.iter_mut().zip(working.weights());
            rows.for_each(|(residual, weight)| *residual *= weight);
        }
        Scores {
            solution,
            data: working,
            bread,
            residuals,
        }
    }

    /// About what the whitened meat's eigenvalues would be, were the rows independent.
    fn usual_variance(&self) -> f64 {
        dot(&self.residuals, &self.residuals) / self.solution.weight
    }

    /// Each group's sum of the scores' element `at`.
    fn sums(&self, groups: &Groups, at: usize) -> Vec<f64> {
        let line = &self.solution.line;
        let mut sums = vec![0.0; groups.count];
        let mut values = [1.0; 512];
        for rows in pieces(0..self.data.n, values.len()) {
            let values = &mut values[..rows.len()];
            if let Some(slope) = at.checked_sub(1) {
                let centre = line.centres[slope];
                self.data
                    .fill(line.columns[slope], centre, rows.start, values);
            }
            let scores = values.iter().zip(&self.residuals[rows.clone()]);
            for (&group, (value, residual)) in groups.of_rows[rows].iter().zip(scores) {
                sums[group as usize] += value * residual;
            }
        }
        sums
    }

    /// Σ s s' in whitened coordinates, where s sums a group and the `lags` groups before it.
    fn squares(&self, groups: &Groups, lags: usize) -> Result<Matrix> {
        let width = self.bread.nrows();
        let count = groups.count + lags;
        let way_out = msg!(memory_scores_way_out);
        crate::limits::check_matrix(count, width, msg!(memory_scores), way_out)?;
        let columns = parallel::map(width, 4 * self.data.n, |at| {
            windows(self.sums(groups, at), lags)
        });
        let mut sum = zeros(width, width);
        for rows in pieces(0..count, 512) {
            crate::watch::check()?;
            let mut block = zeros(rows.len(), width);
            for (at, column) in columns.iter().enumerate() {
                block.col_mut(at).copy_from_slice(&column[rows.clone()]);
            }
            add_gram(&mut sum, &product(&block, self.bread));
        }
        mirror_lower(&mut sum);
        Ok(sum)
    }

    fn clustered(&self) -> Result<Meat> {
        let ways = self.data.clusters();
        let count = fewest(&ways);
        if count < 2 {
            bail!(rows_of_one_cluster);
        }
        let mut sum = self.squares(&ways[0], 0)?;
        if let [first, second] = ways.as_slice() {
            sum += self.squares(second, 0)? - self.squares(&first.crossed(second), 0)?;
        }
        let n = self.data.n as f64;
        let k = counted_parameters(self.solution, &self.data) as f64;
        let mut meat = Meat::of(sum * (count as f64 / (count - 1) as f64 * (n - 1.0) / (n - k)))?;
        if ways.len() == 1 {
            // The scores sum to zero, so G clusters span G − 1 directions at most.
            let spare = meat.values.len().saturating_sub(count - 1);
            meat.values[..spare].fill(0.0);
        }
        Ok(meat)
    }
}

/// The sum of every run of `lags` + 1 values, those that overhang the ends included.
fn windows(values: Vec<f64>, lags: usize) -> Vec<f64> {
    if lags == 0 {
        return values;
    }
    let slide = |sum: &mut f64, at: usize| {
        let leaving = at.checked_sub(lags + 1).map_or(0.0, |at| values[at]);
        *sum += values.get(at).unwrap_or(&0.0) - leaving;
        Some(*sum)
    };
    (0..values.len() + lags).scan(0.0, slide).collect()
}

/// The sandwich's middle, with its eigenvalues ascending.
struct Meat {
    sum: Matrix,
    values: Vec<f64>,
    vectors: Matrix,
}

impl Meat {
    fn of(sum: Matrix) -> Result<Meat> {
        let (values, vectors) = eigen(&sum)?;
        Ok(Meat {
            sum,
            values,
            vectors,
        })
    }

    fn largest(&self) -> f64 {
        self.values[self.values.len() - 1]
    }

    /// Two ways' meat is a difference. This lifts to zero the negative eigenvalues of the
    /// covariance of the coefficients from `first` on.
    fn repaired(mut self, to_coefficients: &Matrix, first: usize) -> Result<Meat> {
        let size = self.values.len() - first;
        let corner = |matrix: &Matrix| matrix.view((first, first), (size, size)).into_owned();
        let map = corner(to_coefficients);
        let covariance = product(&product(&map, &corner(&self.sum)), &map.transpose());
        let (values, mut lifts) = eigen(&covariance)?;
        let rounding = NO_VARIANCE * covariance.amax();
        for (at, &value) in values.iter().enumerate() {
            let lift = if value < -rounding { -value } else { 0.0 };
            lifts.column_mut(at).scale_mut(lift.sqrt());
        }
        if let Some(lifts) = map.lu().solve(&lifts).filter(|_| size > 0) {
            let mut part = self.sum.view_mut((first, first), (size, size));
            part += product(&lifts, &lifts.transpose());
        }
        Meat::of(self.sum)
    }

    /// A root of it, without the directions that have no variance.
    fn root(&self, usual: f64) -> Matrix {
        let least = NO_VARIANCE * self.largest().max(usual);
        let mut root = zeros(self.values.len(), self.values.len());
        for (at, &value) in self.values.iter().enumerate() {
            if value > least {
                axpy(value.sqrt(), self.vectors.col(at), root.col_mut(at));
            }
        }
        root
    }
}
