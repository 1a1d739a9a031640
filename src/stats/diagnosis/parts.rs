//! Tests that set one part of the rows against another: of the coefficients (Chow, 1960), and of
//! the variance (Goldfeld and Quandt, 1965).

use std::collections::HashSet;
use std::sync::Arc;

use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::message::{grouped, msg};
use crate::stats::criterion::Scorer;
use crate::stats::data::Data;
use crate::stats::least_squares::Solution;
use crate::stats::least_squares::covariance::{Errors, test_of_last};
use crate::stats::likelihood::firth;
use crate::stats::problem::Problem;
use crate::stats::significance::{JointTest, Scale};

/// A fit's columns, and then each again on one part of the rows alone.
pub struct Chow<'a> {
    solution: &'a Solution,
    apart: Problem,
}

impl<'a> Chow<'a> {
    /// `inside` is 1 or 0 for each row.
    pub fn new(solution: &'a Solution, data: &Data, inside: &[f64]) -> Result<Self> {
        let line = &solution.line;
        limits::check_matrix(
            data.n,
            solution.parameters(),
            msg!(memory_chow),
            msg!(memory_chow_way_out),
        )?;
        let copy = |(&column, &centre): (&usize, &f64)| {
            let values = data.column(column).into_iter().zip(inside);
            Vec::from_iter(values.map(|(value, inside)| (value - centre) * inside))
        };
        let shift = data.intercept.then(|| inside.to_vec());
        let copies = line.columns.iter().zip(&line.centres).map(copy);
        let both = data
            .take_columns(&line.columns)
            .with_more_columns(shift.into_iter().chain(copies).collect());
        let apart = Problem::new(both, Arc::default(), true);
        let parameters = apart.least_squares()?.parameters();
        if parameters == solution.parameters() {
            bail!(chow_already_apart);
        } else if parameters >= data.n && data.has_dispersion() {
            bail!(chow_no_residuals, parameters, n = data.n);
        }
        let mut fewest_clusters = usize::MAX;
        for way in data.clusters() {
            for part in [0.0, 1.0] {
                let rows = way
                    .of_rows
                    .iter()
                    .zip(inside)
                    .filter(|&(_, &inside)| inside == part);
                let clusters = HashSet::<_>::from_iter(rows.map(|(cluster, _)| cluster));
                fewest_clusters = fewest_clusters.min(clusters.len());
            }
        }
        // A part's scores sum to zero, so it takes more clusters than coefficients to vary them all.
        if fewest_clusters <= solution.parameters() {
            bail!(chow_no_robust_test);
        }
        Ok(Chow { solution, apart })
    }

    /// That the copies add nothing to the `pooled` rows' fit. Aliased ones aren't counted, so a part
    /// with too few rows gives Chow's predictive test.
    pub fn test(&self, pooled: &Problem, errors: Errors) -> Result<JointTest> {
        let Chow { solution, apart } = self;
        let Some(fit) = apart.full_fit()? else {
            bail!(chow_separates);
        };
        let first = solution.line.columns.len();
        let test = test_of_last(fit, &apart.data, errors, first, solution.deviance)?;
        if errors.is_robust() && test.f.is_nan() {
            bail!(chow_no_robust_test);
        } else if errors.is_robust() || fit.family.theta().is_none() {
            return Ok(test);
        }
        // Each fit has its own θ, and so its own scale of deviance.
        let loglik = |problem, fit: &Solution| {
            Scorer::under(problem, fit.family).map(|scorer| scorer.loglik(fit.deviance))
        };
        let gain = loglik(apart, fit)? - loglik(pooled, solution)?;
        Ok(JointTest::partial(2.0 * gain, test.df1, Scale::KNOWN))
    }

    /// The same by Firth's penalised likelihood.
    pub fn penalised_test(&self) -> Result<JointTest> {
        firth::test_of_last(&self.apart, self.solution.line.columns.len())
    }
}

/// The residual variance of the rows with the highest keys, over that of the lowest.
pub struct GoldfeldQuandt {
    pub test: JointTest,
    /// In each part.
    pub rows: usize,
    /// Whether a part ends among equal keys, which keep the order of their rows.
    pub cuts_ties: bool,
}

impl GoldfeldQuandt {
    /// `drop` is the share of the rows, in the middle, that is in neither part.
    pub fn of(solution: &Solution, data: &Data, keys: &[f64], drop: f64) -> Result<Self> {
        let n = data.n;
        // A count that is whole on paper must not round down.
        let rows = (n as f64 * (1.0 - drop) / 2.0 * (1.0 + 1e-14)) as usize;
        let parameters = solution.parameters();
        if rows <= parameters {
            bail!(goldfeld_too_few_rows, rows = grouped(rows), parameters);
        }
        let mut order = Vec::from_iter(0..n as u32);
        // Adding 0 makes −0 tie with 0.
        let key = |row: u32| keys[row as usize] + 0.0;
        order.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
        let kept = data.take_columns(&solution.line.columns);
        let scale = |part: &[u32]| {
            let mut part = part.to_vec();
            part.sort_unstable();
            let part = Problem::new(kept.take_rows(part), Arc::default(), true);
            let fit = part.least_squares()?;
            if fit.is_exact || fit.deviance == 0.0 {
                bail!(goldfeld_exact_part);
            }
            Ok(fit.scale(&part.data))
        };
        let low = scale(&order[..rows])?;
        let high = scale(&order[n - rows..])?;
        let is_tie_at = |cut: usize| key(order[cut - 1]) == key(order[cut]);
        Ok(GoldfeldQuandt {
            test: JointTest {
                f: high.dispersion / low.dispersion,
                df1: high.df as usize,
                df2: low.df,
            },
            rows,
            cuts_ties: is_tie_at(rows) || is_tie_at(n - rows),
        })
    }
}
