//! A selection redone on resamples: which terms it picks, and how much its coefficients move.
//!
//! The intervals are Efron's percentile intervals.

use indexmap::IndexMap;
use rand::RngExt;

use super::bounds::{self, ModelBounds};
use super::meaning::Meanings;
use super::units::Units;
use super::{Failures, replicate};
use crate::diagnostic::{Result, bail};
use crate::message::{key, msg};
use crate::stats::data::Data;
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;
use crate::stats::random::{self, Random};
use crate::stats::recipe::{Choice, Recipe};
use crate::stats::summary::{mean, quantile};

/// What is resampled: whole rows, residuals, or half the rows without replacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Pairs,
    Residual,
    Subsample,
}

/// The settings of a bootstrap.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub scheme: Scheme,
    pub reps: usize,
    pub level: f64,
    pub seed: u64,
}

/// What the resamples chose.
pub struct Bootstrap {
    /// For each term, the share of resamples that chose it.
    pub frequency: Vec<f64>,
    /// Every model that was chosen, with its share, the commonest first.
    pub models: Vec<(Vec<usize>, f64)>,
    /// Percentile intervals for each column, and last for the intercept. A column that isn't chosen
    /// counts as 0.
    pub intervals: Vec<(f64, f64)>,
    /// How many resamples each interval is from: those in which its coefficient means the same.
    pub used: Vec<usize>,
    pub instability: f64,
    pub bounds: ModelBounds,
    pub failures: Failures,
}

/// What one resample chose.
struct Replicate {
    terms: Vec<usize>,
    line: Linear,
    /// The columns whose coefficients mean something else in it, ascending.
    lost: Vec<usize>,
}

/// Reruns `recipe` on each resample, and sets its choices beside the `original` one.
pub fn bootstrap(
    problem: &Problem,
    recipe: &Recipe,
    original: &Choice,
    plan: Plan,
) -> Result<Bootstrap> {
    let data = &problem.data;
    if plan.scheme == Scheme::Residual && !data.family.is_gaussian() {
        bail!(residual_scheme_needs_squares, family = data.family.name());
    }
    crate::limits::check_matrix(
        plan.reps,
        3 * original.line.columns.len(),
        msg!(memory_resamples),
        msg!(use_fewer_reps),
    )?;
    let residual_scheme = (plan.scheme == Scheme::Residual).then(|| Residuals::new(data, original));
    let meanings = Meanings::of(problem)?;
    let units = Units::of(data);
    let (results, failures) = replicate(key!(task_resampling), plan.reps, |index| {
        let mut random = random::stream(plan.seed, index as u64);
        let resample = match &residual_scheme {
            Some(residuals) => data.with_response(residuals.draw(units.as_ref(), &mut random)),
            None if let Some(units) = &units => data.take_rows(match plan.scheme {
                Scheme::Pairs => units.with_replacement(&mut random),
                _ => units.half(&mut random),
            }),
            None if plan.scheme == Scheme::Pairs => {
                data.take_rows(with_replacement(data.n, &mut random))
            }
            None => {
                let (half, _) = random::partition(data.n, (data.n / 2).max(1), &mut random);
                data.take_rows(half)
            }
        };
        let resample = problem.on(resample.swept_afresh()?);
        let choice = recipe.run(&resample)?;
        Ok(Replicate {
            lost: meanings.lost(&resample, &choice)?,
            terms: choice.terms,
            line: choice.line,
        })
    })?;
    Ok(Bootstrap {
        failures,
        ..summarise(problem, results, &original.terms, plan.level)
    })
}

fn summarise(
    problem: &Problem,
    results: Vec<Replicate>,
    original: &[usize],
    level: f64,
) -> Bootstrap {
    let p = problem.data.p();
    let count = results.len();
    let mut models = IndexMap::<Vec<usize>, usize>::new();
    let mut values = vec![Vec::new(); p + 1];
    let mut used = vec![count; p + 1];
    for Replicate { terms, line, lost } in results {
        *models.entry(terms).or_default() += 1;
        lost.iter().for_each(|&column| used[column] -= 1);
        let intercept = (p, line.intercept());
        let coefficients = line.columns.into_iter().zip(line.slopes).chain([intercept]);
        coefficients
            .filter(|(column, _)| lost.binary_search(column).is_err())
            .for_each(|(column, value)| values[column].push(value));
    }
    models.sort_by(|a_terms, a, b_terms, b| b.cmp(a).then(a_terms.cmp(b_terms)));
    let models: Vec<(Vec<usize>, usize)> = models.into_iter().collect();
    let mut picks = vec![0; problem.terms.len()];
    models
        .iter()
        .for_each(|(terms, times)| terms.iter().for_each(|&term| picks[term] += times));
    let share = |times: usize| times as f64 / count as f64;
    let differences = |term: usize| {
        if original.binary_search(&term).is_ok() {
            count - picks[term]
        } else {
            picks[term]
        }
    };
    let interval = |(mut values, &used): (Vec<f64>, &usize)| {
        values.resize(if values.is_empty() { used.min(1) } else { used }, 0.0);
        (
            quantile(&mut values, (1.0 - level) / 2.0),
            quantile(&mut values, (1.0 + level) / 2.0),
        )
    };
    Bootstrap {
        frequency: picks.iter().copied().map(share).collect(),
        instability: share((0..picks.len()).map(differences).sum()),
        intervals: values.into_iter().zip(&used).map(interval).collect(),
        used,
        bounds: bounds::find(&models, &picks, level),
        models: models
            .into_iter()
            .map(|(terms, times)| (terms, share(times)))
            .collect(),
        failures: Failures::default(),
    }
}

/// Ascending, so that copies are side by side.
fn with_replacement(n: usize, random: &mut Random) -> Vec<u32> {
    let mut copies = vec![0u32; n];
    (0..n).for_each(|_| copies[random.random_range(0..n as u32) as usize] += 1);
    // Each row is written once ahead of need, and kept as many times as it was drawn; that avoids a
    // branch.
    let mut rows = vec![0; n + 4];
    let mut filled = 0;
    for (row, copies) in copies.into_iter().enumerate() {
        rows[filled..filled + (copies as usize).max(4)].fill(row as u32);
        filled += copies as usize;
    }
    rows.truncate(n);
    rows
}

/// The chosen model's fit, and its residuals centred and at weight 1.
struct Residuals {
    fitted: Vec<f64>,
    pool: Vec<f64>,
    roots: Vec<f64>,
}

impl Residuals {
    fn new(data: &Data, choice: &Choice) -> Self {
        let roots = data.root_weights();
        let pool: Vec<f64> = choice
            .line
            .residuals(data)
            .iter()
            .zip(&roots)
            .map(|(residual, root)| residual * root)
            .collect();
        // Residuals are smaller than errors, by the degrees of freedom that the fit used.
        let centre = mean(&pool);
        let df = data.residual_df(0) as f64 - choice.parameters;
        let stretch = (data.n as f64 / df.max(1.0)).sqrt();
        Self {
            fitted: choice.line.predict(data),
            pool: pool
                .iter()
                .map(|residual| (residual - centre) * stretch)
                .collect(),
            roots,
        }
    }

    fn draw(&self, units: Option<&Units>, random: &mut Random) -> Vec<f64> {
        let rows = self.fitted.iter().zip(&self.roots);
        if let Some(units) = units {
            let rows = rows.zip(units.errors(&self.pool, random));
            return rows
                .map(|((fitted, root), error)| fitted + error / root)
                .collect();
        }
        rows.map(|(fitted, root)| {
            fitted + self.pool[random.random_range(0..self.pool.len() as u32) as usize] / root
        })
        .collect()
    }
}
