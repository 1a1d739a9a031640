//! Fixed-X knockoffs+ (Barber and Candès, 2015): a selection that bounds the false discovery rate.
//!
//! Each column gets a knockoff, which has its correlations with the other columns but no bearing on
//! the response. A column that doesn't matter is then as likely to enter the lasso after its
//! knockoff as before it, so the knockoffs' wins estimate the number of false discoveries.

use std::sync::Arc;

use nalgebra::DVector;
use rand_distr::{Distribution, StandardNormal};

use super::choice::{Bounds, Choice};
use super::data::{Data, Feature};
use super::moments::Moments;
use super::penalty::{Method, Penalised};
use super::problem::{Problem, Term};
use super::random;
use crate::diagnostic::{Result, bail, error};
use crate::limits;
use crate::linalg::{Columns, Matrix, dot, eigen};
use crate::message::{Noun, counted, msg};

/// Far from the streams that simulate data: the knockoffs must not know the noise.
const STREAM: u64 = u64::MAX - 2015;
/// At its limit, s would alias the columns with their knockoffs, and the lasso would not be unique.
const SHARE_OF_LIMIT: f64 = 0.999;
/// Entry points are found to within 2%, down to a millionth of the first.
const GRID_RATIO: f64 = 0.98;
const GRID_VALUES: i32 = 685;

/// The settings of the filter.
#[derive(Clone, Debug)]
pub struct Knockoff {
    pub fdr: f64,
    pub seed: u64,
}

/// How each term fared against its knockoff.
pub struct Trace {
    /// W: the λ at which the first of the two enters, negative if that is the knockoff.
    pub statistics: Vec<f64>,
    /// The least W that is chosen, if any is.
    pub threshold: Option<f64>,
    /// Each column's correlation with its knockoff, 1 − s.
    pub likeness: f64,
}

/// A column and its knockoff, of length 1.
type Pair = [Vec<f64>; 2];

/// The columns, their knockoffs and the response, in an orthonormal basis of 2p vectors. The lasso
/// depends only on their inner products, so it needs no more rows than that.
struct Augmented {
    pairs: Vec<Pair>,
    /// Scaled so that its inner product with a column is in the units of the lasso's λ.
    response: Vec<f64>,
    likeness: f64,
}

impl Knockoff {
    /// Chooses among terms of one column each, and fits them by least squares.
    pub fn run(&self, problem: &Problem) -> Result<Choice<Trace>> {
        check(problem)?;
        let augmented = Augmented::new(problem, self.seed)?;
        let statistics = statistics(&augmented.pairs, &augmented.response)?;
        let threshold = threshold(&statistics, self.fdr);
        let is_chosen = |&term: &usize| threshold.is_some_and(|least| statistics[term] >= least);
        let terms = (0..statistics.len()).filter(is_chosen).collect();
        let trace = Trace {
            statistics,
            threshold,
            likeness: augmented.likeness,
        };
        Choice::fit(problem, terms, trace)
    }

    /// It chooses at least so many terms, or none.
    pub fn fewest_discoveries(&self) -> f64 {
        (1.0 / self.fdr).ceil()
    }
}

fn check(problem: &Problem) -> Result<()> {
    let n = problem.data.n;
    let p = problem.data.p();
    if p == 0 || n <= 2 * p {
        bail!(
            knockoff_needs_rows,
            rows = counted(n, Noun::Row),
            columns = counted(p, Noun::Column)
        );
    }
    limits::check_matrix(
        n,
        2 * p,
        msg!(method_knockoff),
        msg!(memory_least_squares_way_out),
    )?;
    let full = problem.least_squares()?;
    if !full.aliases.is_empty() {
        bail!(knockoff_aliased);
    } else if full.is_exact {
        bail!(knockoff_exact_fit);
    }
    Ok(())
}

impl Augmented {
    /// Equicorrelated knockoffs. With X'X = VΛV', they are X(I − s(X'X)⁻¹) + U(2s − s²/Λ)^½ V', where
    /// U is orthonormal and orthogonal to X.
    fn new(problem: &Problem, seed: u64) -> Result<Self> {
        let p = problem.data.p();
        let moments = Moments::of(&beside_noise(&problem.data, seed))?;
        let cross = &moments.cross;
        let length = |column: usize| cross[(column, column)].sqrt();
        let correlations =
            Matrix::from_fn(2 * p, 2 * p, |a, b| cross[(a, b)] / length(a) / length(b));
        let targets = DVector::from_fn(2 * p, |column, _| {
            cross[(column, 2 * p)] / length(column) / moments.weight.sqrt()
        });
        let (values, vectors) = eigen(&correlations.view((0, 0), (p, p)).into_owned())?;
        // Cholesky's factor orthonormalises the columns in order, which turns the noise into U.
        let coordinates = correlations
            .cholesky()
            .filter(|_| values[0] > 0.0)
            .and_then(|factor| factor.l().solve_lower_triangular(&targets))
            .ok_or_else(|| error!(knockoff_aliased))?;
        let along_x =
            |axis: usize| dot(vectors.col(axis), &targets.as_slice()[..p]) / values[axis].sqrt();
        let along_u = coordinates.iter().skip(p).copied();

        let s = (2.0 * SHARE_OF_LIMIT * values[0]).min(1.0);
        let pair = |column: usize| {
            let mut original = vec![0.0; 2 * p];
            let mut knockoff = vec![0.0; 2 * p];
            for (axis, &value) in values.iter().enumerate() {
                let loading = vectors[(column, axis)];
                original[axis] = value.sqrt() * loading;
                knockoff[axis] = (1.0 - s / value) * original[axis];
                knockoff[p + axis] = (s * (2.0 - s / value)).sqrt() * loading;
            }
            [original, knockoff]
        };
        Ok(Self {
            pairs: (0..p).map(pair).collect(),
            response: (0..p).map(along_x).chain(along_u).collect(),
            likeness: 1.0 - s,
        })
    }
}

/// The data with a column of noise for each of its own. A row that repeats gets fresh noise.
fn beside_noise(data: &Data, seed: u64) -> Data {
    let mut random = random::stream(seed, STREAM);
    let weights = data.weights();
    let noise = (0..data.p()).map(|_| {
        let normals = StandardNormal.sample_iter(&mut random).zip(&weights);
        Vec::from_iter(normals.map(|(normal, weight): (f64, _)| normal / weight.sqrt()))
    });
    let columns = (0..data.p()).map(|column| data.column(column)).chain(noise);
    Data::new(
        columns.map(|column| Arc::new(column).into()).collect(),
        Arc::new(data.response()),
        data.is_weighted().then(|| Arc::new(weights)),
        data.intercept,
    )
}

/// W for each pair. The solver is given first whichever of the two is nearer the response, so it
/// can't tell which is the knockoff: a swap changes that sign of W and not a bit else.
fn statistics(pairs: &[Pair], response: &[f64]) -> Result<Vec<f64>> {
    let pull = |column: &[f64]| dot(column, response).abs();
    let leads = Vec::from_iter(pairs.iter().map(|[a, b]| sign(pull(a) - pull(b))));
    let ordered = pairs.iter().zip(&leads);
    let ordered = ordered.flat_map(|([a, b], &lead)| if lead < 0.0 { [b, a] } else { [a, b] });
    let columns = Vec::from_iter(ordered);
    let first = columns
        .iter()
        .map(|column| pull(column))
        .fold(0.0, f64::max);
    let lambdas = Vec::from_iter((1..=GRID_VALUES).map(|step| first * GRID_RATIO.powi(step)));
    let slopes = lasso_path(&columns, response, &lambdas)?;
    let statistic = |(pair, lead): (usize, &f64)| {
        let size = |member: usize, step: usize| slopes[(2 * pair + member, step)].abs();
        let entry = (0..lambdas.len()).find(|&step| size(0, step) + size(1, step) > 0.0);
        // If both enter within one step, the larger slope wins.
        entry.map_or(0.0, |step| {
            lead * sign(size(0, step) - size(1, step)) * lambdas[step]
        })
    };
    Ok(leads.iter().enumerate().map(statistic).collect())
}

/// Unlike `signum`, 0 at 0.
fn sign(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.signum() }
}

/// The slopes at each λ of ½‖y − Xb‖² + λΣ|b|, for columns of length 1.
fn lasso_path(columns: &[&Vec<f64>], response: &[f64], lambdas: &[f64]) -> Result<Matrix> {
    // The solver's loss is a mean over the rows.
    let root = (response.len() as f64).sqrt();
    let scaled = |values: &[f64]| Arc::new(values.iter().map(|value| value * root).collect());
    let features = columns.iter().map(|column| Feature::from(scaled(column)));
    let data = Data::new(features.collect(), scaled(response), None, false);
    let terms = (0..columns.len()).map(|column| Term {
        columns: column..column + 1,
        parts: Vec::new(),
    });
    let lasso = Penalised {
        method: Method::Lasso,
        lambdas: Some(lambdas.to_vec()),
        by: None,
        bounds: Bounds::default(),
        refit: false,
    };
    let problem = Problem::new(data, Arc::new(terms.collect()), false);
    Ok(lasso.run(&problem)?.trace.fits.slopes)
}

/// The least t at which (1 + #{W ≤ −t}) / #{W ≥ t} is at most `fdr`.
fn threshold(statistics: &[f64], fdr: f64) -> Option<f64> {
    let reaching = |side: f64, t: f64| statistics.iter().filter(|&&w| side * w >= t).count() as f64;
    let sizes = statistics.iter().map(|w| w.abs());
    sizes
        .filter(|&t| t > 0.0 && (1.0 + reaching(-1.0, t)) / reaching(1.0, t) <= fdr)
        .min_by(f64::total_cmp)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Weighted rows whose columns are correlated enough to put s at its limit.
    fn problem(n: usize, p: usize) -> Problem {
        let mut random = random::stream(1, 0);
        let mut normals =
            || -> Vec<f64> { StandardNormal.sample_iter(&mut random).take(n).collect() };
        let common = normals();
        let mut column = || {
            Arc::new(Vec::from_iter(
                normals().iter().zip(&common).map(|(a, b)| a + b),
            ))
        };
        let features = (0..p).map(|_| column().into()).collect();
        let weights = Arc::new((1..=n).map(|row| row as f64).collect());
        Problem::new(
            Data::new(features, column(), Some(weights), true),
            Arc::default(),
            false,
        )
    }

    #[test]
    fn knockoffs_have_the_correlations_of_the_columns() {
        let problem = problem(17, 8);
        let found = Augmented::new(&problem, 3).unwrap();
        let moments = problem.moments().unwrap();
        let length = |at: usize| moments.cross[(at, at)].sqrt();
        for (a, [column, knockoff]) in found.pairs.iter().enumerate() {
            let target = moments.cross[(a, 8)] / length(a) / moments.weight.sqrt();
            assert!((dot(column, &found.response) - target).abs() < 1e-10);
            for (b, [other, its_knockoff]) in found.pairs.iter().enumerate() {
                let correlation = moments.cross[(a, b)] / length(a) / length(b);
                let across = if a == b { found.likeness } else { correlation };
                assert!((dot(column, other) - correlation).abs() < 1e-10);
                assert!((dot(knockoff, its_knockoff) - correlation).abs() < 1e-10);
                assert!((dot(column, its_knockoff) - across).abs() < 1e-10);
            }
        }
        // At n = 2p + 1 the basis spans all of the response.
        let variance = moments.cross[(8, 8)] / moments.weight;
        assert!((dot(&found.response, &found.response) - variance).abs() < 1e-8);
    }

    #[test]
    fn a_swap_changes_one_sign_and_nothing_else() {
        let mut found = Augmented::new(&problem(40, 12), 3).unwrap();
        let mut expected = statistics(&found.pairs, &found.response).unwrap();
        for pair in 0..12 {
            assert_ne!(expected[pair], 0.0);
            found.pairs[pair].swap(0, 1);
            expected[pair] *= -1.0;
            assert_eq!(statistics(&found.pairs, &found.response).unwrap(), expected);
        }
    }

    #[test]
    fn the_threshold_counts_one_more_knockoff_than_it_sees() {
        let statistics = [6.0, 5.0, 4.0, 3.0, -3.0, 2.0, -1.0, 0.0];
        assert_eq!(threshold(&statistics, 0.3), None);
        assert_eq!(threshold(&statistics, 0.35), Some(4.0));
        assert_eq!(threshold(&statistics, 0.4), Some(2.0));
    }
}
