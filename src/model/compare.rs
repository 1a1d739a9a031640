//! Models side by side, and their errors on test rows.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Model;
use super::contest::Contest;
use super::predict::Scored;
use super::replay::{self, Readiness};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::formula::Unseen;
use crate::message::{Message, Noun, counted, grouped, msg};
use crate::stats::data::Data;
use crate::stats::metric::Metric;
use crate::stats::serial::Ar;
use crate::table::Table;

/// A model, and what the script calls it.
pub type Entry = (String, Arc<Model>);

pub struct Comparison {
    pub models: Vec<Entry>,
    /// What each has in common with the first.
    pub likeness: Vec<Likeness>,
    /// For each model, its metrics on the test rows, if there are any.
    test_errors: Vec<Vec<(Metric, f64)>>,
    /// Those of them that can be compared.
    pub test_metrics: Vec<Metric>,
    pub left_out: Vec<Message>,
    pub notes: Vec<Message>,
}

/// Held-out rows, and how to score them.
pub struct Test<'a> {
    pub table: &'a Table,
    pub readiness: Readiness,
    pub on_original_scale: bool,
}

/// What two models have in common, and so which figures can be compared. Each implies those before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Nothing,
    /// The values that they explain, and the weights.
    Rows,
    /// Both are probabilities, or both densities: the log-likelihood, AIC and BIC.
    Likelihood,
    /// The family, θ and ρ: the deviance.
    Family,
    /// The offsets, and so the model with no slopes: every R².
    Baseline,
}

fn have_same_rows(ours: &Data, theirs: &Data) -> bool {
    // Taking an offset off and putting it back may round.
    let sizes = |data: &Data| data.offsets_of(0..data.n).into_iter().map(f64::abs);
    let slack = sizes(ours).zip(sizes(theirs)).map(|(a, b)| a + b);
    let mut rows = ours
        .observed()
        .into_iter()
        .zip(theirs.observed())
        .zip(slack);
    ours.n == theirs.n
        && ours.weights() == theirs.weights()
        && ours.trials() == theirs.trials()
        && rows.all(|((a, b), slack)| {
            a == b || (slack > 0.0 && (a - b).abs() <= 1e-14 * (slack + a.abs()))
        })
}

fn likeness(ours: &Model, theirs: &Model) -> Result<Likeness> {
    let ratio = ours.estimates()?.summary.null_deviance / theirs.estimates()?.summary.null_deviance;
    let has_same_rows = match (&ours.origin, &theirs.origin) {
        (Some(ours), Some(theirs)) => {
            Arc::ptr_eq(&ours.candidates, &theirs.candidates)
                || have_same_rows(
                    ours.candidates.untransformed(),
                    theirs.candidates.untransformed(),
                )
        }
        // A saved model has no rows to go by.
        _ => {
            ours.n == theirs.n
                && ours.formula.response == theirs.formula.response
                && (ratio - 1.0).abs() < 1e-9
        }
    };
    let [a, b] = [ours, theirs].map(Model::family);
    // Least squares' weights are precisions, and the other families' count rows.
    let weighs_alike = ours.formula.weights.is_none() || a.is_gaussian() == b.is_gaussian();
    let rho = |model: &Model| model.autoregression().map(|errors| errors.rho);
    // Cochrane–Orcutt's likelihood is given the row that it drops.
    let is_conditional = |model: &Model| {
        let errors = model.autoregression();
        errors.is_some_and(|errors| errors.ar == Ar::Cochrane)
    };
    Ok(if !has_same_rows {
        Likeness::Nothing
    } else if a.has_dispersion() != b.has_dispersion()
        || !weighs_alike
        || is_conditional(ours) != is_conditional(theirs)
    {
        Likeness::Rows
    } else if a.name() != b.name() || a.theta() != b.theta() || rho(ours) != rho(theirs) {
        Likeness::Likelihood
    } else if ours.formula.offsets != theirs.formula.offsets {
        Likeness::Family
    } else {
        Likeness::Baseline
    })
}

/// There must be at least one model.
pub fn compare(models: Vec<Entry>, test: Option<Test>) -> Result<Comparison> {
    let (_, first) = &models[0];
    let to_first = models.iter().map(|(_, model)| likeness(first, model));
    let mut comparison = Comparison {
        likeness: to_first.collect::<Result<_>>()?,
        models,
        test_errors: Vec::new(),
        test_metrics: Vec::new(),
        left_out: Vec::new(),
        notes: Vec::new(),
    };
    if let Some(test) = test {
        comparison.add_test_errors(&test)?;
    }
    Ok(comparison)
}

impl Test<'_> {
    /// A model's values for the rows, and which rows have a response that it can't have. What it
    /// can't score is said in `left_out`.
    pub(super) fn score(
        &self,
        name: &str,
        model: &Model,
        left_out: &mut Vec<Message>,
    ) -> Result<(Scored, Vec<bool>)> {
        check_fair(name, model, self.table)?;
        let scored = model.score(self.table, self.readiness, Unseen::Missing)?;
        if !scored.rows.has_response {
            bail!(test_rows_do_not, name = model.formula.response.name);
        }
        left_out.extend(scored.left_out.iter().map(|note| msg!(said_of, name, note)));
        let is_foreign = model.foreign_responses(&scored)?;
        if let Some(first) = is_foreign.iter().position(|&is_foreign| is_foreign) {
            let count = is_foreign.iter().filter(|&&is_foreign| is_foreign).count();
            let note = msg!(
                test_response_not_of_family,
                rows = counted(count, Noun::TestRow),
                response = model.formula.response.name,
                first = self.table.row_name(first)
            );
            left_out.push(msg!(said_of, name, note));
        }
        Ok((scored, is_foreign))
    }
}

/// A test is fair only if nothing of its rows' responses went into the model.
fn check_fair(name: &str, model: &Model, test: &Table) -> Result<()> {
    let Some(origin) = &model.origin else {
        return Ok(());
    };
    let candidates = &origin.candidates;
    let data = &candidates.source().data;
    let seen = candidates
        .table
        .rows_shared((0..data.n).map(|row| data.table_row(row)), test);
    if seen > 0 {
        bail!(fitted_test_rows_error, name, seen = grouped(seen));
    }
    match &candidates.summary_of_response {
        Some(predictor) if test.history.version(predictor).step.is_some() => {
            bail!(summarises_response_test_rows, predictor, name)
        }
        _ => Ok(()),
    }
}

impl Comparison {
    /// What all the models have in common.
    pub fn shared(&self) -> Likeness {
        self.likeness
            .iter()
            .copied()
            .min()
            .unwrap_or(Likeness::Baseline)
    }

    /// A metric on the test rows, if the model at this position has it.
    pub fn test_error(&self, at: usize, metric: Metric) -> Option<f64> {
        let found = self
            .test_errors
            .get(at)?
            .iter()
            .find(|(known, _)| *known == metric);
        found
            .map(|&(_, value)| value)
            .filter(|value| !value.is_nan())
    }

    /// The coefficients that a name stands for, in any of the models.
    pub fn columns_named(&self, name: &str) -> Result<Vec<&str>> {
        let models = || self.models.iter().map(|(_, model)| model);
        let columns = Vec::from_iter(models().flat_map(|model| model.columns_named(name)));
        if columns.is_empty() {
            let known = models()
                .flat_map(|model| &model.formula.terms)
                .map(|term| &term.name);
            return Err(Diagnostic::unknown(
                msg!(noun_compared_term),
                name,
                IndexSet::<_>::from_iter(known),
            ));
        }
        Ok(columns)
    }

    fn add_test_errors(&mut self, test: &Test) -> Result<()> {
        let contest = Contest::new(&self.models, test.on_original_scale)?;
        let mut preparation = IndexSet::new();
        let mut predictions = Vec::new();
        let mut is_usable = vec![true; test.table.rows];
        for (at, (name, model)) in self.models.iter().enumerate() {
            let (scored, is_foreign) = test.score(name, model, &mut self.left_out)?;
            self.notes
                .extend(model.describe_known_clusters(name, &scored.replayed.table));
            preparation.extend(scored.replayed.applied);
            let made = contest
                .yardstick(at)
                .predictions(&scored.rows.data, scored.fit);
            for (row, is_usable) in is_usable.iter_mut().enumerate() {
                *is_usable &= !is_foreign[row] && (made.values[row] - made.links[row]).is_finite();
            }
            predictions.push(made);
        }
        let rows = Vec::from_iter((0..test.table.rows).filter(|&row| is_usable[row]));
        if rows.is_empty() {
            let error = error!(no_test_row_response);
            return Err(self
                .left_out
                .iter()
                .fold(error, |error, hint| error.hint(hint.clone())));
        }
        let scale = contest.scale();
        self.notes.push(msg!(
            test_errors,
            scale,
            rows = counted(rows.len(), Noun::Row)
        ));
        self.notes.extend(replay::note(&preparation));
        if rows.len() < test.table.rows {
            let lost = counted(test.table.rows - rows.len(), Noun::TestRow);
            self.left_out.insert(0, msg!(left_out_some_model, lost));
        }
        for (at, predictions) in predictions.iter().enumerate() {
            let predictions = predictions.take(&rows);
            let metrics = contest.yardstick(at).metrics.into_iter();
            self.test_errors.push(
                metrics
                    .map(|metric| (metric, metric.of(&predictions)))
                    .collect(),
            );
        }
        self.test_metrics = contest.shared;
        self.notes.extend(contest.notes);
        if self.test_metrics.contains(&Metric::Auc) && self.test_error(0, Metric::Auc).is_none() {
            self.test_metrics.retain(|&metric| metric != Metric::Auc);
            self.notes.push(msg!(test_rows_of_one_class));
        }
        Ok(())
    }
}
