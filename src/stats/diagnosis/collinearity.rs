//! Variance inflation factors, generalised to terms of several columns (Fox and Monette, 1992), and
//! the condition number of the design with columns of length 1 (Belsley, Kuh and Welsch, 1980).

use super::proportions::{Dimension, dimensions};
use crate::diagnostic::Result;
use crate::linalg::{Matrix, eigenvalues, gram};
use crate::stats::least_squares::Solution;
use crate::stats::problem::Problem;

/// The customary limit of an inflation factor.
pub const HIGH_VIF: f64 = 10.0;
/// The customary limit of the condition number.
pub const HIGH_CONDITION: f64 = 30.0;

/// How much the other columns inflate the variance of some terms' coefficients.
pub struct Inflation {
    pub terms: Vec<usize>,
    pub vif: f64,
    /// How many of their columns have an estimate.
    pub df: usize,
}

impl Inflation {
    /// The root that puts a term of several columns on the scale of one.
    pub fn per_column(&self) -> f64 {
        self.vif.powf(1.0 / self.df as f64)
    }
}

/// How nearly a fit's columns determine each other.
pub struct Collinearity {
    /// For each of the fit's terms.
    pub of_terms: Vec<Inflation>,
    /// For each of the groups that were asked for, among those groups alone.
    of_groups: Vec<Inflation>,
    pub condition_number: f64,
    /// Empty for a very large model.
    pub dimensions: Vec<Dimension>,
}

/// What the collinearity means for the fit.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Other predictors nearly determine these terms.
    Unstable(Vec<usize>),
    /// These terms are inflated only by powers and products of the same columns.
    Structural(Vec<usize>),
    /// Only the condition number is high, which concerns the intercept alone.
    FarFromZero,
    Harmless,
}

impl Collinearity {
    /// `groups` are sets of terms that are judged together.
    pub fn of(
        problem: &Problem,
        terms: &[usize],
        groups: &[Vec<usize>],
        solution: &Solution,
    ) -> Result<Self> {
        let singles: Vec<Vec<usize>> = terms.iter().map(|&term| vec![term]).collect();
        let mut grouped = groups.concat();
        grouped.sort_unstable();
        let among_groups = if grouped == terms {
            None
        } else {
            Some(problem.fit(&problem.columns_of(&grouped))?)
        };
        let kept = problem.take_columns(&solution.line.columns);
        let (condition_number, dimensions) = match solution.root.bordered() {
            Some(_) => (
                super::long::condition_number(solution, &problem.data)?,
                Vec::new(),
            ),
            None => {
                let scaled = Scaled::of(solution, &kept.moments()?.cross)?;
                (
                    scaled.condition_number()?,
                    dimensions(&scaled.cross, &scaled.inverse)?,
                )
            }
        };
        Ok(Collinearity {
            of_terms: inflations(problem, solution, &singles)?,
            of_groups: inflations(problem, among_groups.as_deref().unwrap_or(solution), groups)?,
            condition_number,
            dimensions,
        })
    }

    /// The gravest verdict that applies.
    pub fn verdict(&self) -> Verdict {
        let inflated = |inflations: &[Inflation]| -> Vec<usize> {
            inflations
                .iter()
                .filter(|inflation| inflation.per_column() > HIGH_VIF)
                .flat_map(|inflation| inflation.terms.iter().copied())
                .collect()
        };
        let as_groups = inflated(&self.of_groups);
        let singly = inflated(&self.of_terms);
        if !as_groups.is_empty() {
            Verdict::Unstable(as_groups)
        } else if !singly.is_empty() {
            Verdict::Structural(singly)
        } else if self.condition_number > HIGH_CONDITION {
            Verdict::FarFromZero
        } else {
            Verdict::Harmless
        }
    }
}

/// The inflation of each group of terms in a fit.
fn inflations(
    problem: &Problem,
    solution: &Solution,
    groups: &[Vec<usize>],
) -> Result<Vec<Inflation>> {
    let kept = problem.take_columns(&solution.line.columns);
    let all = 0..kept.data.p();
    let levels = solution
        .root
        .bordered()
        .map_or(Vec::new(), |root| root.levels());
    let dense = Vec::from_iter(all.clone().filter(|at| levels.binary_search(at).is_err()));
    let without_levels = (!levels.is_empty()).then(|| kept.take_columns(&dense));
    let cross = &without_levels.as_ref().unwrap_or(&kept).moments()?.cross;
    let of_group = |terms: &Vec<usize>| {
        let columns = problem.columns_of(terms);
        let mut positions: Vec<usize> = columns
            .iter()
            .filter_map(|column| solution.line.columns.binary_search(column).ok())
            .collect();
        let df = positions.len();
        // Some columns have the same inflation as all the others, which are fewer than the levels.
        if levels
            .first()
            .is_some_and(|level| positions.contains(level))
        {
            positions.sort_unstable();
            positions = all
                .clone()
                .filter(|at| positions.binary_search(at).is_err())
                .collect();
        }
        let place = |at: &usize| dense.partition_point(|known| known < at);
        let places = Vec::from_iter(positions.iter().map(place));
        let within = cross.select_rows(&places).select_columns(&places);
        let inverse = gram(&solution.root.select_rows(&positions))?;
        Ok(Inflation {
            terms: terms.clone(),
            vif: if df > 0 && positions.is_empty() {
                1.0
            } else {
                determinant_product(within, inverse)
            },
            df,
        })
    };
    groups.iter().map(of_group).collect()
}

/// det(C) · det((C⁻¹) for the same columns), by logarithms.
fn determinant_product(cross: Matrix, inverse: Matrix) -> f64 {
    let ln_determinant = |matrix: Matrix| {
        matrix
            .cholesky()
            .map_or(f64::NAN, |factor| factor.ln_determinant())
    };
    if cross.is_empty() {
        f64::NAN
    } else {
        (ln_determinant(cross) + ln_determinant(inverse)).exp()
    }
}

/// The cross-products of the uncentred design with columns of length 1, and their inverse.
struct Scaled {
    cross: Matrix,
    inverse: Matrix,
}

impl Scaled {
    /// `cross` holds the centred cross-products.
    fn of(solution: &Solution, cross: &Matrix) -> Result<Scaled> {
        let size = solution.parameters();
        let first = usize::from(solution.intercept.is_some());
        let mean = |at: usize| {
            if at < first {
                1.0
            } else {
                solution.line.centres[at - first]
            }
        };
        let uncentred = Matrix::from_fn(size, size, |i, j| {
            solution.weight * mean(i) * mean(j)
                + if i.min(j) < first {
                    0.0
                } else {
                    cross[(i - first, j - first)]
                }
        });
        let length = |at: usize| uncentred[(at, at)].sqrt();
        let of_slopes = solution.root.to_dense();
        let root = Matrix::from_fn(size, size, |i, j| {
            length(i)
                * match (i < first, j < first) {
                    (true, true) => solution.level_variance().sqrt(),
                    (true, false) => -solution.mean_root[j - first],
                    (false, true) => 0.0,
                    (false, false) => of_slopes[(i - first, j - first)],
                }
        });
        Ok(Scaled {
            cross: uncentred.map_with_location(|i, j, value| value / length(i) / length(j)),
            inverse: gram(&root)?,
        })
    }

    /// Belsley's: the ratio of the design's extreme singular values. The smallest comes from the
    /// inverse, where it is the largest and so is accurate.
    fn condition_number(&self) -> Result<f64> {
        let largest = |matrix: &Matrix| {
            eigenvalues(matrix).map(|values| values.last().copied().unwrap_or(f64::NAN))
        };
        Ok((largest(&self.cross)? * largest(&self.inverse)?).sqrt())
    }
}
