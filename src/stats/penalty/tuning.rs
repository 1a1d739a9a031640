//! The choice of λ, and the check that the chosen fit is a solution.

use std::sync::{Arc, OnceLock};

use super::arrow::Table;

use super::shape::Shape;
use super::{End, Penalised, Prepared, TOLERANCE, log_grid, measure};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, parallel};
use crate::message::{Noun, counted};
use crate::stats::choice::Choice;
use crate::stats::criterion::{Criterion, Scorer, most_parameters};
use crate::stats::cv::Curve;
use crate::stats::linear::{Fits, Linear};
use crate::stats::problem::{Problem, cached};
use crate::stats::tuner::{self, Standings};
use crate::watch;

/// The violation that a reported fit may have, as a share of the largest gradient.
const PROMISED: f64 = 1e-7;

/// The path of fits, and which of them was chosen.
pub struct Trace {
    /// Descending.
    pub lambdas: Vec<f64>,
    pub fits: Fits,
    /// By the criterion; missing where a fit doesn't compete.
    pub scores: Vec<f64>,
    pub cv: Option<Curve>,
    pub chosen: usize,
    pub is_locally_convex: bool,
    /// Why `lambdas` stops short of the grid, if it does.
    pub end: Option<End>,
    /// Where α was tuned too.
    pub contest: Option<Box<crate::stats::mixture::Contest>>,
    free: Vec<usize>,
    ridges: Vec<f64>,
    df: OnceLock<Vec<f64>>,
    table: Option<Arc<Table>>,
}

fn nonzero(fits: &Fits, at: usize) -> usize {
    fits.slopes
        .col(at)
        .iter()
        .filter(|&&slope| slope != 0.0)
        .count()
}

impl Trace {
    pub fn nonzero(&self, at: usize) -> usize {
        nonzero(&self.fits, at)
    }

    /// k − 1 at each λ. For the elastic net this takes a factorisation each, so it is done only on
    /// demand.
    pub fn df(&self, problem: &Problem) -> Result<&[f64]> {
        let work = |at: usize| watch::check().and_then(|()| self.df_at(problem, at));
        let size = if self.ridges[0] > 0.0 {
            self.nonzero(self.lambdas.len() - 1)
        } else {
            0
        };
        cached(&self.df, || {
            parallel::try_map(self.lambdas.len(), size.saturating_pow(3) / 8, work)
        })
        .map(Vec::as_slice)
    }

    fn df_at(&self, problem: &Problem, at: usize) -> Result<f64> {
        match self.df.get() {
            Some(known) => Ok(known[at]),
            None => measure::df(
                problem,
                self.table.as_deref(),
                &self.fits.line(at),
                &self.free,
                self.ridges[at],
            ),
        }
    }

    /// The columns in the order in which they first leave zero.
    pub fn entry_order(&self, sd: impl Fn(usize) -> f64) -> Vec<usize> {
        struct Entry {
            step: usize,
            /// The standardised slope's size at that step, which breaks a tie.
            size: f64,
            column: usize,
        }
        let first = |row: usize| {
            let column = self.fits.columns[row];
            let slopes = self.fits.slopes.row(row);
            let step = slopes.iter().position(|&slope| slope != 0.0)?;
            let size = (slopes[step] * sd(column)).abs();
            Some(Entry { step, size, column })
        };
        let mut entries: Vec<_> = (0..self.fits.columns.len()).filter_map(first).collect();
        entries.sort_by(|a, b| a.step.cmp(&b.step).then(b.size.total_cmp(&a.size)));
        entries.into_iter().map(|entry| entry.column).collect()
    }
}

impl Penalised {
    /// The fits along the grid, and their cross-validation. No λ is chosen yet.
    fn trace(&self, prepared: &mut Prepared) -> Result<Trace> {
        let problem = prepared.problem;
        let grid = prepared.default_grid()?;
        let mut lambdas = self.lambdas.clone().unwrap_or_else(|| grid.clone());
        let approach = prepared.approach(&grid, lambdas[0]);
        if let (Some(size), None) = (self.bounds.size, &self.lambdas) {
            self.refine(prepared, &mut lambdas, size)?;
        }
        let path = || prepared.path(&approach, &lambdas);
        let (mut cv, path) = match &self.by {
            Some(Criterion::Cv(cv)) => {
                let in_fold = |train: &Problem| {
                    Prepared::new(train, self.method, &self.bounds.keep, Some(prepared))?
                        .path(&approach, &lambdas)
                        .map(|path| path.fits)
                };
                cv.curve_beside(problem, in_fold, path)
                    .map(|(curve, path)| (Some(curve), path))?
            }
            _ => (None, path()?),
        };
        if path.end == Some(End::Separated) && lambdas[0] == 0.0 {
            bail!(columns_separate);
        }
        let path = path.cut(&mut lambdas)?;
        if let Some(curve) = &mut cv {
            curve.mean.truncate(lambdas.len());
            curve.se.truncate(lambdas.len());
        }
        let ridges: Vec<f64> = lambdas
            .iter()
            .map(|&lambda| prepared.shape(lambda).ridge())
            .collect();
        let df = prepared
            .spectrum
            .as_ref()
            .filter(|_| problem.data.family.is_gaussian())
            .map_or_else(OnceLock::new, |spectrum| {
                ridges
                    .iter()
                    .map(|&ridge| spectrum.df(ridge))
                    .collect::<Vec<_>>()
                    .into()
            });
        let free = prepared.setting.free.clone();
        Ok(Trace {
            lambdas,
            fits: path.fits,
            end: path.end,
            contest: None,
            scores: Vec::new(),
            cv,
            chosen: 0,
            is_locally_convex: true,
            free,
            ridges,
            df,
            table: prepared.table.clone(),
        })
    }

    /// Fits the path, chooses λ, and checks that its fit is a solution.
    pub fn run(&self, problem: &Problem) -> Result<Choice<Trace>> {
        let mut prepared = Prepared::new(problem, self.method, &self.bounds.keep, None)?;
        let mut trace = self.trace(&mut prepared)?;
        (trace.chosen, trace.scores) = self.choose(&prepared, &trace)?;

        let line = trace.fits.line(trace.chosen);
        let shape = prepared.shape(trace.lambdas[trace.chosen]);
        verify(&prepared, &line, shape)?;
        if problem.is_reported {
            trace.is_locally_convex = match &prepared.basis {
                Some(basis) => basis.is_locally_convex(problem, &line, shape.concavity())?,
                None => measure::is_locally_convex(
                    problem,
                    trace.table.as_deref(),
                    &line,
                    &trace.free,
                    shape.concavity(),
                )?,
            };
        }
        let terms = problem.terms_of(&line.columns);
        if self.refit {
            if problem.data.residual_df(problem.columns_of(&terms).len()) == 0 {
                bail!(too_many_columns_to_refit);
            }
            if !problem.data.family.is_gaussian()
                && problem.try_fit(&problem.columns_of(&terms))?.is_none()
            {
                bail!(chosen_terms_separate);
            }
            return Choice::fit(problem, terms, trace);
        }
        let deviance =
            problem.deviances(&Fits::gather(std::slice::from_ref(&line), problem.data.p()))[0];
        let parameters = 1.0 + trace.df_at(problem, trace.chosen)?;
        Ok(Choice {
            terms,
            line,
            deviance,
            family: problem.data.family,
            parameters,
            solution: None,
            trace,
        })
    }

    fn choose(&self, prepared: &Prepared, trace: &Trace) -> Result<(usize, Vec<f64>)> {
        let problem = prepared.problem;
        let count = trace.lambdas.len();

        let size = |at: usize| self.size(problem, &trace.fits, at);
        let mut allowed: Vec<usize> = (0..count)
            .filter(|&at| self.bounds.allows(size(at)))
            .collect();
        if allowed.is_empty() {
            bail!(
                no_lambda_gives_size,
                wanted = counted(self.bounds.largest(), Noun::NonzeroCoefficient),
                first = size(0),
                last = size(count - 1)
            );
        }
        let (by, mut scores) = match (&self.by, &trace.cv) {
            (Some(by), Some(curve)) => {
                let standings = Standings {
                    scores: &curve.mean,
                    curve: Some(curve),
                };
                let chosen = tuner::choose(by, standings, &allowed);
                return Ok((chosen.unwrap_or(allowed[0]), curve.mean.clone()));
            }
            (Some(by), _) => (by, vec![f64::NAN; count]),
            (None, _) => return Ok((allowed[0], vec![f64::NAN; count])),
        };
        let scorer = Scorer::new(problem, Some(by))?;
        let df = trace.df(problem)?;
        let first = allowed[0];
        allowed.retain(|&at| 1.0 + df[at] <= most_parameters(problem));
        let values = match (by, &prepared.spectrum) {
            (Criterion::Formula(formula), _) => {
                let deviances = problem.deviances(&trace.fits);
                allowed
                    .iter()
                    .map(|&at| scorer.score(*formula, deviances[at], 1.0 + df[at]))
                    .collect()
            }
            (_, Some(spectrum)) => spectrum
                .press(&trace.fits, &trace.ridges)
                .map(|press| allowed.iter().map(|&at| press[at]).collect())?,
            _ => parallel::try_map(allowed.len(), problem.data.n * problem.data.p(), |at| {
                watch::check()?;
                measure::approximate_press(
                    problem,
                    trace.table.as_deref(),
                    &trace.fits.line(allowed[at]),
                    &trace.free,
                    trace.ridges[allowed[at]],
                )
            })?,
        };
        allowed
            .iter()
            .zip(values)
            .for_each(|(&at, value)| scores[at] = value);
        let standings = Standings {
            scores: &scores,
            curve: None,
        };
        Ok((
            tuner::choose(by, standings, &allowed).unwrap_or(first),
            scores,
        ))
    }

    /// A refit takes every column of a factor that has any.
    fn size(&self, problem: &Problem, fits: &Fits, at: usize) -> usize {
        if self.refit {
            problem
                .columns_of(&problem.terms_of(&fits.line(at).columns))
                .len()
        } else {
            nonzero(fits, at)
        }
    }

    /// Adds values of λ where the grid steps over the size that is asked for.
    fn refine(&self, prepared: &Prepared, lambdas: &mut Vec<f64>, wanted: usize) -> Result<()> {
        for _ in 0..6 {
            let fits = prepared.path(&[], lambdas)?.fits;
            let size = |at: usize| self.size(prepared.problem, &fits, at);
            let is_met = (0..lambdas.len()).any(|at| size(at) == wanted);
            let Some(after) = (1..lambdas.len()).find(|&at| !is_met && size(at) > wanted) else {
                break;
            };
            lambdas.splice(
                after - 1..=after,
                log_grid(lambdas[after - 1], lambdas[after], 9),
            );
        }
        Ok(())
    }
}

fn verify(prepared: &Prepared, line: &Linear, shape: Shape) -> Result<()> {
    let problem = prepared.problem;
    let setting = &prepared.setting;
    let allowed = setting.tolerance / TOLERANCE * PROMISED;
    if let Some(basis) = &prepared.basis {
        return match basis.is_stationary(problem, line, shape, allowed)? {
            true => Ok(()),
            false => bail!(penalised_fit_not_optimal),
        };
    }
    let scales = problem.scales()?;
    let slopes = line.dense(problem.data.p());
    let gradients = measure::gradients(problem, line)?;
    let is_stationary = |column: usize| {
        let violation = shape
            .times(setting.factors[column])
            .violation(slopes[column] * scales.sd(column), gradients[column]);
        violation <= allowed
    };
    if !(0..slopes.len())
        .filter(|&column| setting.factors[column].is_finite())
        .all(is_stationary)
    {
        bail!(penalised_fit_not_optimal);
    }
    Ok(())
}
