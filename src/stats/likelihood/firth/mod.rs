//! Firth's (1993) logit: the likelihood times Jeffreys' prior, whose maximum is always finite.
//!
//! Its tests and intervals profile that penalised likelihood (Heinze and Schemper, 2002). A
//! restricted fit keeps the penalty of all the columns.

mod objective;

use objective::{Objective, Point};

use crate::diagnostic::{Result, bail, error};
use crate::linalg::{axpy, dot, parallel};
use crate::stats::data::Data;
use crate::stats::distribution::Student;
use crate::stats::least_squares::Solution;
use crate::stats::least_squares::covariance::{Covariance, Errors};
use crate::stats::least_squares::root::Root;
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;
use crate::stats::significance::{JointTest, Scale};

const MOST_PROBES: usize = 200;

/// The penalised likelihood at its maximum. Its coefficients are numbered from 0 for the intercept,
/// whether or not there is one, and then 1 for the first slope that isn't aliased.
pub struct Firth {
    objective: Objective,
    best: Point,
}

/// What the profiles say of a fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Profiles {
    /// Of the intervals.
    pub level: f64,
    /// The χ² that every slope is zero.
    pub overall: f64,
    /// The intercept's, if there is one, and then each slope's.
    pub coefficients: Vec<Profile>,
}

/// What its profile says of one coefficient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// The χ² that it is zero.
    pub chi_square: f64,
    pub interval: [f64; 2],
}

impl Profile {
    /// The p-value.
    pub fn p(&self) -> f64 {
        JointTest::partial(self.chi_square, 1, Scale::KNOWN).p()
    }
}

/// Whether a long factor would make the profiles take too long. Each is many dense fits.
pub fn has_too_many_levels(data: &Data) -> bool {
    let work = data.n as f64 * (data.p() as f64).powi(3);
    work > crate::limits::FIRTH_WORK
        && crate::stats::least_squares::long::indicators(data).is_some()
}

/// The fit on every column that isn't aliased.
pub fn solve(problem: &Problem) -> Result<Solution> {
    if problem.is_wide() {
        bail!(firth_needs_rows);
    } else if has_too_many_levels(&problem.data) {
        bail!(firth_too_many_levels);
    }
    let design = problem.least_squares()?;
    let Firth { objective, best } = Firth::new(&problem.data, &design.line.columns)?;
    let line = objective.line(&best.coefficients);
    let line = line.about(&best.information.line.centres);
    let solution = Solution {
        intercept: problem.data.intercept.then(|| line.intercept()),
        line,
        deviance: best.deviance,
        family: problem.data.family,
        is_exact: false,
        ..best.information
    };
    Ok(Solution {
        aliases: design.aliases.clone(),
        ..solution.renumbered(&design.line.columns)
    })
}

/// The test that a problem's columns from `first` on add nothing to those before.
pub fn test_of_last(problem: &Problem, first: usize) -> Result<JointTest> {
    let columns = &problem.least_squares()?.line.columns;
    let earlier = columns.partition_point(|&column| column < first);
    let tested = Vec::from_iter(earlier + 1..=columns.len());
    let chi_square = Firth::new(&problem.data, columns)?.chi_square(&tested)?;
    Ok(JointTest::partial(chi_square, tested.len(), Scale::KNOWN))
}

impl Firth {
    fn new(data: &Data, columns: &[usize]) -> Result<Firth> {
        let objective = Objective::new(data.take_columns(columns));
        let mut start = vec![0.0; columns.len() + 1];
        if let Some(offsets) = data.offsets().filter(|_| data.intercept) {
            start[0] = -crate::stats::summary::mean(&offsets);
        }
        Firth::from_start(objective, start)
    }

    /// From the line that `solve` found for these rows.
    pub fn at(data: &Data, line: &Linear) -> Result<Firth> {
        let objective = Objective::new(data.take_columns(&line.columns));
        let renumbered = Linear {
            columns: (0..line.columns.len()).collect(),
            ..line.clone()
        };
        let line = renumbered.about(&objective.centres);
        Firth::from_start(objective, [vec![line.level], line.slopes].concat())
    }

    fn from_start(objective: Objective, start: Vec<f64>) -> Result<Firth> {
        let start = objective.at(start, f64::INFINITY)?;
        let start = start.ok_or_else(|| error!(likelihood_did_not_converge))?;
        let best = objective.minimise(start, &[])?;
        Ok(Firth { objective, best })
    }

    /// As logistf's: from the information with each row's leverage added to its weight. It is of
    /// the slopes and of the level at `centres`.
    pub fn covariance(&self, centres: &[f64]) -> Result<Option<Covariance>> {
        let factor = &self.best.augmented;
        let mut covariance = Covariance::of(factor, &self.objective.data, Errors::Classical)?;
        if let Some(Covariance {
            spread: Root::Dense(spread),
            ..
        }) = &mut covariance
        {
            for (at, (centre, mean)) in centres.iter().zip(&factor.line.centres).enumerate() {
                let level = spread.row(0) + spread.row(at + 1) * (centre - mean);
                spread.set_row(0, &level);
            }
        }
        Ok(covariance)
    }

    /// Every coefficient's test and interval.
    pub fn profiles(&self, level: f64) -> Result<Profiles> {
        let data = &self.objective.data;
        let first = usize::from(!data.intercept);
        let work = 100 * data.n * (data.p() + 1).pow(2);
        let coefficients = parallel::try_map(data.p() + 1 - first, work, |at| {
            Ok(Profile {
                chi_square: self.chi_square(&[first + at])?,
                interval: self.interval(first + at, level)?,
            })
        })?;
        Ok(Profiles {
            level,
            overall: self.chi_square(&Vec::from_iter(1..=data.p()))?,
            coefficients,
        })
    }

    /// A coefficient, as weights on the level and the slopes.
    fn form(&self, coefficient: usize) -> Vec<f64> {
        let centres = &self.objective.centres;
        let mut form = vec![0.0; centres.len() + 1];
        form[coefficient] = 1.0;
        if coefficient == 0 {
            axpy(-1.0, centres, &mut form[1..]);
        }
        form
    }

    /// The penalised likelihood ratio for these coefficients being zero.
    fn chi_square(&self, coefficients: &[usize]) -> Result<f64> {
        let held = Vec::from_iter(coefficients.iter().map(|&at| self.form(at)));
        let mut foreseen = self.best.coefficients.clone();
        for (at, form) in held.iter().enumerate() {
            let change = self.best.response_to(form, &held[..at]);
            let length = -dot(form, &foreseen) / dot(form, &change);
            axpy(length, &change, &mut foreseen);
        }
        // The objective isn't convex, so the descent starts both from what the information foresees
        // and from no coefficients at all.
        let mut least = Err(error!(likelihood_did_not_converge));
        for start in [vec![0.0; foreseen.len()], foreseen] {
            if let Some(start) = self.objective.at(start, f64::INFINITY)? {
                let found = self.objective.minimise(start, &held);
                least = match (least, found.map(|point| point.value)) {
                    (Ok(least), Ok(found)) => Ok(found.min(least)),
                    (least, found) => least.or(found),
                };
            }
        }
        Ok((least? - self.best.value).max(0.0))
    }

    /// The values of a coefficient that its test doesn't reject.
    pub fn interval(&self, coefficient: usize, level: f64) -> Result<[f64; 2]> {
        let critical = Student(f64::INFINITY).critical(level);
        let form = self.form(coefficient);
        let opposite = form.iter().map(|weight| -weight).collect();
        Ok([
            -self.upper_end(opposite, critical)?,
            self.upper_end(form, critical)?,
        ])
    }

    /// Newton's method on the root of the profile's rise, which is nearly straight.
    fn upper_end(&self, form: Vec<f64>, critical: f64) -> Result<f64> {
        let held = std::slice::from_ref(&form);
        let estimate = dot(&form, &self.best.coefficients);
        let mut point = self.best.clone();
        // All are distances above the estimate.
        let mut reached = 0.0;
        let mut inside = 0.0;
        let mut outside = f64::INFINITY;
        let mut next = critical * dot(&form, &point.response_to(&form, &[])).sqrt();
        for _ in 0..MOST_PROBES {
            let mut change = point.response_to(&form, &[]);
            let variance = dot(&form, &change);
            change.iter_mut().for_each(|value| *value /= variance);
            let mut start = point.coefficients.clone();
            axpy(next - reached, &change, &mut start);
            // A start far above the profile could lead to another valley.
            let ceiling = point.value + 4.0 * critical * critical + 1.0;
            let Some(start) = self.objective.at(start, ceiling)? else {
                next = reached.midpoint(next);
                continue;
            };
            point = self.objective.minimise(start, held)?;
            reached = next;
            let root = (point.value - self.best.value).max(0.0).sqrt();
            if root < critical {
                inside = reached;
            } else {
                outside = reached;
            }
            next += (root - critical) * root / dot(&point.score, &change);
            if root > 0.0 && (next - reached).abs() <= 1e-6 * reached {
                return Ok(estimate + next);
            } else if outside - inside <= 1e-9 * reached {
                return Ok(estimate + reached);
            } else if !(inside < next && next < outside.min(3.0 * reached)) {
                next = inside.midpoint(outside).min(3.0 * reached);
            }
        }
        bail!(likelihood_did_not_converge)
    }
}
