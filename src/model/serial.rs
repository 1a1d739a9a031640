//! Models with AR(1) errors. Their candidates' problem is the transformed one, so that tests,
//! searches and diagnostics take it as they take any other.

use std::sync::Arc;

use super::{Candidates, Estimates, Model, Origin};
use crate::diagnostic::{Result, bail};
use crate::formula::Clock;
use crate::message::{Message, msg};
use crate::stats::data::Data;
use crate::stats::problem::Problem;
use crate::stats::recipe::{Choice, Trace};
use crate::stats::serial::{self, Ar, Serial, Settled};

/// What the candidates' problem was made from, and how.
#[derive(Clone)]
pub struct Transformation {
    pub ar: Ar,
    pub rho: f64,
    /// Every row, as it was.
    series: Arc<Problem>,
    /// Those of them that the transformation keeps.
    kept: Data,
    clock: Option<Clock>,
}

/// What a model knows of its errors, which is all that a forecast needs.
#[derive(Clone, Debug)]
pub struct Autoregression {
    pub ar: Ar,
    pub rho: f64,
    /// Of least squares on the same columns.
    pub durbin_watson_before: f64,
    pub last_residual: f64,
    /// The line's columns in the last period.
    pub last_row: Vec<f64>,
    pub clock: Option<Clock>,
}

impl Ar {
    /// The method's name in a title or a table.
    pub fn label(self) -> Message {
        match self {
            Ar::Prais => msg!(ar_prais),
            Ar::Cochrane => msg!(ar_cochrane),
        }
    }
}

impl Candidates {
    /// The same series, with AR(1) errors.
    pub fn with_ar(&self, ar: Ar, clock: Option<Clock>) -> Result<Candidates> {
        let mut data = self.problem.data.clone();
        let kept = data.take_rows(ar.kept_rows(&data));
        data.serial = Serial::Correlated(ar);
        let series = Arc::new(Problem::new(data, self.problem.terms.clone(), true));
        let Settled { problem, rho } = ar.settle(&series)?;
        let transformation = Transformation {
            ar,
            rho,
            series,
            kept,
            clock,
        };
        let mut candidates = self.transformed(problem, transformation);
        if ar == Ar::Cochrane {
            let data = &self.problem.data;
            let first = data.table_row(data.time_order()[0] as usize);
            let note = msg!(cochrane_drops_first_row, row = self.table.row_name(first));
            candidates.notes.push(note);
        }
        Ok(candidates)
    }

    /// What a recipe is rerun on in folds and resamples: with `ar`, the rows before any ρ.
    pub fn source(&self) -> &Problem {
        match &self.transformation {
            Some(transformation) => &transformation.series,
            None => &self.problem,
        }
    }

    /// The problem's rows, with the values that the table gives them.
    pub fn untransformed(&self) -> &Data {
        match &self.transformation {
            Some(transformation) => &transformation.kept,
            None => &self.problem.data,
        }
    }

    fn at(&self, transformation: &Transformation, settled: Settled) -> Arc<Candidates> {
        let transformation = Transformation {
            rho: settled.rho,
            ..transformation.clone()
        };
        Arc::new(self.transformed(settled.problem, transformation))
    }

    /// A choice as it is reported, and the candidates at its ρ if that is not theirs.
    pub(super) fn refit(&self, choice: Choice) -> Result<(Choice, Option<Arc<Candidates>>)> {
        let Some(transformation) = &self.transformation else {
            return Ok((choice, None));
        };
        let (choice, settled) = transformation.ar.refit(&transformation.series, choice)?;
        Ok((
            choice,
            settled.map(|settled| self.at(transformation, settled)),
        ))
    }
}

impl Origin {
    /// The candidates as the estimates saw them: with `ar`, at the model's ρ.
    pub fn as_estimated(&self) -> &Arc<Candidates> {
        self.refitted.as_ref().unwrap_or(&self.candidates)
    }
}

impl Autoregression {
    /// `None` without `ar`.
    pub(super) fn of(candidates: &Candidates, choice: &Choice) -> Result<Option<Self>> {
        let Some(transformation) = &candidates.transformation else {
            return Ok(None);
        };
        let series = &transformation.series;
        let columns = &choice.line.columns;
        let last = series.data.time_order()[series.data.n - 1] as usize;
        let last = series.data.take_rows(vec![last as u32]);
        Ok(Some(Autoregression {
            ar: transformation.ar,
            rho: transformation.rho,
            durbin_watson_before: serial::durbin_watson_of(
                &series.fit(columns)?.line,
                &series.data,
            ),
            last_residual: choice.line.residuals(&last)[0],
            last_row: columns.iter().map(|&at| last.column(at)[0]).collect(),
            clock: transformation.clock,
        }))
    }
}

impl Model {
    pub fn autoregression(&self) -> Option<&Autoregression> {
        self.estimates.as_ref()?.autoregression.as_ref()
    }

    /// Its terms fitted at the ρ of a larger model, so that their sums of squares compare. `None`
    /// if they do already.
    pub(super) fn at_rho_of(&self, larger: &Model, verb: &str) -> Result<Option<Model>> {
        let (candidates, _) = self.unpenalised(verb)?;
        let (other, _) = larger.unpenalised(verb)?;
        let periods = |candidates: &Candidates| candidates.source().data.time_order();
        let (ours, rho) = match (&candidates.transformation, &other.transformation) {
            (None, None) => return Ok(None),
            (Some(ours), Some(theirs)) if ours.ar == theirs.ar => (ours, theirs.rho),
            _ => bail!(ar_differs_between_models, verb),
        };
        if ours.rho == rho {
            return Ok(None);
        } else if self.n == larger.n && periods(candidates) != periods(other) {
            bail!(ar_differs_between_models, verb);
        }
        let problem = ours.ar.at(&ours.series, rho);
        let candidates = candidates.at(ours, Settled { problem, rho });
        let choice = Choice::fit(&candidates.problem, self.terms.clone(), Trace::None)?;
        Ok(Some(Model {
            formula: self.formula.clone(),
            history: self.history.clone(),
            provenance: self.provenance.clone(),
            method: self.method.clone(),
            terms: self.terms.clone(),
            notes: Vec::new(),
            estimates: Some(Estimates::new(&candidates, &choice)?),
            origin: Some(Origin {
                candidates,
                recipe: self.origin()?.recipe.clone(),
                choice: Some(choice),
                refitted: None,
            }),
            ..*self
        }))
    }
}
