//! Models rerun on fresh draws of the simulated table that they were fitted on.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;

use super::Model;
use super::compare::Entry;
use super::replay::Readiness;
use crate::diagnostic::{Result, bail};
use crate::formula::{Basis, Formula, INTERCEPT, Unseen};
use crate::message::{key, msg};
use crate::stats::data::{Data, Feature};
use crate::stats::family::Family;
use crate::stats::judge::{Failures, replicate};
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;
use crate::stats::random;
use crate::stats::simulate::{Draw, Recovery, Truth};
use crate::stats::summary::{Estimate, mean, variance};
use crate::syntax::Frozen;
use crate::table::{Column, Table};

/// The result of `study`: `reps` draws of `n` rows.
pub struct Study {
    pub reps: usize,
    pub n: usize,
    pub rows: Vec<Performance>,
    /// The truth's.
    pub family: Family,
    /// The true family's fit on the important predictors, if there are rows enough.
    pub oracle: Option<Performance>,
}

/// How one method did over the draws.
pub struct Performance {
    pub name: String,
    pub precision: Estimate,
    pub recall: Estimate,
    pub f_measure: Estimate,
    pub exact: Estimate,
    pub size: Estimate,
    /// The expected squared error on a new row.
    pub mse: Estimate,
    /// The true family's expected deviance on a new row, if the method's means are ones it can have.
    pub deviance: Option<Estimate>,
    /// If not, its coefficients estimate something else, and have no bias.
    pub has_true_link: bool,
    pub coefficients: Vec<Accuracy>,
    pub failures: Failures,
}

/// How well one coefficient was estimated over the draws.
pub struct Accuracy {
    pub name: String,
    pub truth: f64,
    pub bias: f64,
    pub variance: f64,
}

/// The table `y, x1 … xp`, and the true line.
pub fn simulated_table(truth: &Arc<Truth>, n: usize, seed: u64) -> Result<(Table, Vec<f64>)> {
    let Draw {
        predictors,
        signal,
        response,
    } = truth.draw(n, seed)?;
    let predictors = predictors
        .into_iter()
        .enumerate()
        .map(|(at, values)| (format!("x{}", at + 1), Column::from(values)));
    Ok((
        Table {
            truth: Some(truth.clone()),
            ..Table::new(
                n,
                std::iter::once(("y".to_string(), response.into())).chain(predictors),
            )
        },
        signal,
    ))
}

/// Which simulated predictor a term is, if it is one of them or a spline of one.
fn predictor(formula: &Formula, term: usize, truth: &Truth) -> Option<usize> {
    let [factor] = formula.terms[term].factors[..] else {
        return None;
    };
    let variable = &formula.variables[factor.variable];
    let (Frozen::Column(name), Basis::Powers { from: 1, to: 1 } | Basis::Spline { .. }) =
        (&variable.source, &variable.basis)
    else {
        return None;
    };
    name.strip_prefix('x')?
        .parse::<usize>()
        .ok()?
        .checked_sub(1)
        .filter(|&at| at < truth.beta.len())
}

fn recovery(formula: &Formula, terms: &[usize], truth: &Truth) -> Recovery {
    let found = terms
        .iter()
        .filter_map(|&term| predictor(formula, term, truth));
    let hits = BTreeSet::from_iter(found.filter(|&at| truth.is_important(at))).len();
    Recovery {
        hits,
        size: terms.len(),
        important: (0..truth.beta.len())
            .filter(|&at| truth.is_important(at))
            .count(),
    }
}

impl Model {
    fn truth(&self) -> Option<&Arc<Truth>> {
        let is_of_y = self.formula.response.source == Frozen::Column("y".into());
        self.origin
            .as_ref()?
            .candidates
            .table
            .truth
            .as_ref()
            .filter(|_| is_of_y)
    }

    /// How its terms match the true ones, if its table was simulated.
    pub fn recovery(&self) -> Option<Recovery> {
        self.truth()
            .map(|truth| recovery(&self.formula, &self.terms, truth))
    }
}

/// Reruns each model's recipe, and the oracle, on the same `reps` draws.
pub fn study(models: &[Entry], reps: usize, seed: u64) -> Result<Study> {
    let (_, first) = &models[0];
    let Some(truth) = first.truth() else {
        bail!(study_needs_models_y);
    };
    if !models.iter().all(|(_, model)| {
        model.truth().is_some_and(|other| Arc::ptr_eq(other, truth)) && model.n == first.n
    }) {
        bail!(models_not_fitted_same);
    }
    let has_ar = |(_, model): &Entry| model.autoregression().is_some();
    if models.iter().any(has_ar) {
        bail!(study_has_no_ar);
    }
    crate::limits::check_matrix(
        reps,
        3 * first.estimates()?.line.columns.len(),
        msg!(draws_coefficients),
        msg!(use_fewer_reps),
    )?;
    let runner = Runner {
        truth,
        n: first.n,
        reps,
        seed,
    };
    let of_model = |(name, model): &Entry| runner.of_model(name, model);
    Ok(Study {
        reps,
        n: first.n,
        family: truth.family,
        rows: models.iter().map(of_model).collect::<Result<_>>()?,
        oracle: runner.oracle()?,
    })
}

/// A coefficient that is to be estimated.
struct Target {
    name: String,
    truth: f64,
}

/// What a method made of one draw.
struct Trial {
    recovery: Recovery,
    mse: f64,
    deviance: f64,
    line: Linear,
}

/// Every method meets the same draws, so that their differences are not the draws'.
struct Runner<'a> {
    truth: &'a Arc<Truth>,
    n: usize,
    reps: usize,
    seed: u64,
}

impl Runner<'_> {
    fn of_model(&self, name: &str, model: &Model) -> Result<Performance> {
        model.refuse_absorbed("study")?;
        let truth = self.truth;
        let fitted = model.fitted()?;
        let formula = &model.formula;
        let every: Vec<usize> = (0..formula.terms.len()).collect();
        let data = |table: &Table| {
            let table = &model.replay(table, Readiness::Raw, &every)?.table;
            if let Some(weights) = formula
                .weights
                .as_ref()
                .filter(|weights| weights.values(table).is_none())
            {
                bail!(fresh_draw_does_not, name = weights.name);
            }
            Ok(formula
                .on(table, &every, Unseen::Missing)?
                .data
                .with_weights(formula.weights.as_ref().and_then(|w| w.values(table))))
        };
        let unimportant = |name: &String| Target {
            name: name.clone(),
            truth: 0.0,
        };
        let mut columns: Vec<Target> = formula.columns.iter().map(unimportant).collect();
        for &term in &every {
            let slope = predictor(formula, term, truth).map_or(0.0, |at| truth.beta[at]);
            let variable = &formula.variables[formula.terms[term].factors[0].variable];
            // A spline's columns share the slope in a way that depends on the knots.
            let is_shared = slope != 0.0 && matches!(variable.basis, Basis::Spline { .. });
            for column in formula.terms[term].columns.clone() {
                columns[column].truth = if is_shared { f64::NAN } else { slope };
            }
        }
        self.run(name, model.family(), columns, data, |data| {
            let choice = fitted.recipe.run(&fitted.candidates.problem.on(data))?;
            Ok((recovery(formula, &choice.terms, truth), choice.line))
        })
    }

    /// `None` if there are too few rows for it.
    fn oracle(&self) -> Result<Option<Performance>> {
        let truth = self.truth;
        let important: Vec<usize> = (0..truth.beta.len())
            .filter(|&at| truth.is_important(at))
            .collect();
        if important.len() >= self.n {
            return Ok(None);
        }
        let family = match truth.family {
            Family::NegativeBinomial(_) => Family::NegativeBinomial(None),
            family => family,
        };
        let data = |table: &Table| {
            let numbers = |at: usize| crate::expr::numbers(&table.columns[at].clone().into());
            Ok(Data::new(
                (1..=truth.beta.len())
                    .map(|at| numbers(at).map(Feature::from))
                    .collect::<Result<_>>()?,
                numbers(0)?,
                None,
                true,
            )
            .with_family(family))
        };
        let columns = truth
            .beta
            .iter()
            .enumerate()
            .map(|(at, &truth)| Target {
                name: format!("x{}", at + 1),
                truth,
            })
            .collect();
        let perfect = Recovery {
            hits: important.len(),
            size: important.len(),
            important: important.len(),
        };
        let fit = |data| {
            let solution = Problem::new(data, Arc::default(), false).fit(&important)?;
            Ok((perfect, solution.line.clone()))
        };
        match self.run("oracle", family, columns, data, fit) {
            // Every draw may separate, where a penalty still has much to show.
            Err(_) if !family.is_gaussian() => crate::watch::check().map(|()| None),
            found => found.map(Some),
        }
    }

    /// The expected squared error and deviance of these links on a new row. Each is the truth's own,
    /// plus that of the fitted mean from the true one.
    fn errors(&self, family: Family, links: &[f64], signal: &[f64], response: &[f64]) -> [f64; 2] {
        let truth = self.truth;
        let true_family = truth.family;
        let square = |row: usize| {
            let true_mean = true_family.mean(signal[row]);
            truth.variance(true_mean) + (family.mean(links[row]) - true_mean).powi(2)
        };
        let deviance = |row: usize| {
            if true_family.is_gaussian() {
                return square(row);
            }
            let link = match family.link_name() == true_family.link_name() {
                true => links[row],
                // Another link's probability may round to 0 or 1.
                false => true_family.link(
                    family
                        .mean(links[row])
                        .clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
                ),
            };
            true_family.unit_deviance(response[row], signal[row])
                + true_family.unit_deviance(true_family.mean(signal[row]), link)
        };
        [
            mean(&Vec::from_iter((0..links.len()).map(square))),
            mean(&Vec::from_iter((0..links.len()).map(deviance))),
        ]
    }

    fn run(
        &self,
        name: &str,
        family: Family,
        columns: Vec<Target>,
        data: impl Fn(&Table) -> Result<Data> + Sync,
        method: impl Fn(Data) -> Result<(Recovery, Linear)> + Sync,
    ) -> Result<Performance> {
        const TEST_ROWS: usize = 100;
        let (results, failures) = replicate(key!(task_simulating), self.reps, |index| {
            let mut random = random::stream(self.seed, index as u64);
            let (train, _) = simulated_table(self.truth, self.n, random.random())?;
            let (recovery, line) = method(data(&train)?)?;
            let (test, signal) = simulated_table(self.truth, TEST_ROWS, random.random())?;
            let test = data(&test)?;
            let [mse, deviance] =
                self.errors(family, &line.links(&test), &signal, &test.observed());
            Ok(Trial {
                recovery,
                mse,
                deviance,
                line,
            })
        })?;
        let true_family = self.truth.family;
        let has_true_link = family.link_name() == true_family.link_name();
        let has_deviance = has_true_link
            || true_family.is_gaussian()
            || (family.is_binomial() && true_family.is_binomial());
        let mut values = vec![Vec::new(); columns.len() + 1];
        for Trial { line, .. } in &results {
            values[0].push(line.intercept());
            line.columns
                .iter()
                .zip(&line.slopes)
                .for_each(|(&column, &slope)| values[column + 1].push(slope));
        }
        let accuracy = |(Target { name, truth }, mut values): (Target, Vec<f64>)| {
            values.resize(if values.is_empty() { 2 } else { results.len() }, 0.0);
            Accuracy {
                name,
                truth,
                bias: if has_true_link {
                    mean(&values) - truth
                } else {
                    f64::NAN
                },
                variance: variance(&values),
            }
        };
        let over = |measure: fn(Recovery) -> f64| {
            results
                .iter()
                .map(|trial| measure(trial.recovery))
                .collect()
        };
        let intercept = Target {
            name: INTERCEPT.to_string(),
            truth: self.truth.intercept,
        };
        Ok(Performance {
            name: name.to_string(),
            precision: over(Recovery::precision),
            recall: over(Recovery::recall),
            f_measure: over(Recovery::f_measure),
            exact: over(|recovery| f64::from(u8::from(recovery.is_exact()))),
            size: over(|recovery| recovery.size as f64),
            mse: results.iter().map(|trial| trial.mse).collect(),
            deviance: has_deviance.then(|| results.iter().map(|trial| trial.deviance).collect()),
            has_true_link,
            coefficients: std::iter::once(intercept)
                .chain(columns)
                .zip(values)
                .map(accuracy)
                .collect(),
            failures,
        })
    }
}
