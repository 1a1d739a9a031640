//! The prediction error of a whole procedure, with its selection redone in each fold.

use super::{Failures, replicate};
use crate::diagnostic::{Result, bail};
use crate::linalg::dot;
use crate::message::key;
use crate::stats::cv::{Cv, Marker, Marks};
use crate::stats::data::Data;
use crate::stats::family::{Family, Link};
use crate::stats::likelihood;
use crate::stats::linear::{Fits, Linear};
use crate::stats::metric::{Metric, Predictions};
use crate::stats::problem::Problem;
use crate::stats::recipe::Recipe;

/// How well a procedure predicts.
pub struct Validation {
    pub figures: Vec<Figure>,
    pub mean_terms: f64,
    pub folds: usize,
    pub failures: Failures,
    /// Whether the intercept alone predicted the folds that failed. Otherwise they are left out.
    pub has_stand_ins: bool,
}

/// One metric's verdict.
#[derive(Clone, Copy)]
pub struct Figure {
    pub metric: Metric,
    pub held_out: f64,
    pub se: f64,
    /// Of predicting by the training rows' mean.
    pub baseline: f64,
    /// On the rows that the model was fitted to.
    pub apparent: f64,
}

impl Validation {
    pub fn figure(&self, metric: Metric) -> Option<Figure> {
        self.figures
            .iter()
            .copied()
            .find(|figure| figure.metric == metric)
    }
}

impl Figure {
    /// The held-out R²: the share of the baseline's error that the model removes.
    pub fn r2(self) -> f64 {
        1.0 - self.held_out / self.baseline
    }
}

/// How a model's predictions are judged.
pub struct Yardstick<'a> {
    /// With the θ at which deviances are taken.
    pub family: Family,
    pub metrics: Vec<Metric>,
    /// The way from the response to the scale of the errors, if that is another.
    pub rescale: Option<Box<dyn Fn(f64) -> f64 + Sync + 'a>>,
}

impl Yardstick<'_> {
    /// From the links of `data`'s rows.
    pub fn predictions(&self, data: &Data, links: Vec<f64>) -> Predictions {
        let predictions = Predictions::new(data, self.family, links);
        match &self.rescale {
            Some(rescale) => predictions.rescaled(rescale),
            None => predictions,
        }
    }

    /// The fit of the intercept alone.
    fn flat_line(&self, train: &Data) -> Result<Linear> {
        if self.family.is_gaussian() {
            let weights = train.weights();
            return Ok(Linear {
                level: dot(&weights, &train.response()) / weights.iter().sum::<f64>(),
                ..Linear::default()
            });
        }
        let mut flat = train.take_columns(&[]).with_family(self.family);
        flat.intercept = true;
        Ok(likelihood::maximise(&flat, None)?.line)
    }

    /// Predictions by the training rows' mean, on the scale of the errors.
    /// Absorbed effects are in every model, so they are in this one, the `flat` line, too.
    fn baseline(&self, flat: &Linear, train: &Data, test: &Data) -> Predictions {
        if train.absorbed().is_some() {
            return self.predictions(test, flat.links(test));
        }
        let known = self.predictions(train, vec![0.0; train.n]);
        let mean = dot(&known.weights, &known.values) / known.weight();
        let mut baseline = self.predictions(test, vec![0.0; test.n]);
        baseline.links.fill(self.family.link(mean));
        baseline
    }
}

/// What one fold found.
struct Fold {
    index: usize,
    /// For each metric: the model's, and then the baseline's.
    marks: Vec<Marks>,
    terms: usize,
}

/// Reruns `recipe` in each fold.
pub fn validate(
    problem: &Problem,
    recipe: &Recipe,
    fitted: &Linear,
    cv: &Cv,
    yardstick: &Yardstick,
) -> Result<Validation> {
    let data = &problem.data;
    // Least squares on a binary response must meet the folds of the binomial models beside it.
    let folds = match yardstick.metrics.contains(&Metric::Auc) {
        true => cv.plan(&data.with_family(Family::Binomial(Link::Logit)))?,
        false => cv.plan(data)?,
    };
    let markers = yardstick
        .metrics
        .iter()
        .map(|&metric| Marker::new(metric, problem, &folds));
    let markers = markers.collect::<Result<Vec<_>>>()?;
    let run = |index: usize, recipe: Option<&Recipe>| {
        let (train, test) = problem.hold_out(&folds[index])?;
        let flat = yardstick.flat_line(&train.data)?;
        let choice = recipe.map(|recipe| recipe.run(&train)).transpose()?;
        let line = choice.as_ref().map_or(&flat, |choice| &choice.line);
        let predictions = yardstick.predictions(&test.data, line.links(&test.data));
        if predictions.links.iter().any(|link| link.is_nan()) {
            bail!(prediction_off_original_scale);
        }
        let baseline = yardstick.baseline(&flat, &train.data, &test.data);
        let mark = |marker: &Marker| match marker.metric {
            Metric::Auc => marker.mark(
                &test,
                &Fits::gather(&[line.clone(), flat.clone()], data.p()),
            ),
            metric => Marks::new(
                predictions.weight(),
                vec![metric.of(&predictions), metric.of(&baseline)],
            ),
        };
        Ok(Fold {
            index,
            marks: markers.iter().map(mark).collect(),
            terms: choice.as_ref().map_or(0, |choice| choice.terms.len()),
        })
    };
    let (mut results, failures) = replicate(key!(task_validating), folds.len(), |index| {
        run(index, Some(recipe))
    })?;
    let mean_terms =
        results.iter().map(|fold| fold.terms as f64).sum::<f64>() / results.len() as f64;
    // Training rows separate when the rows that spoil the pattern are held out. Those are the
    // hardest to predict, so leaving their fold out would flatter the model.
    let has_stand_ins = !data.family.is_gaussian() || yardstick.metrics.contains(&Metric::Auc);
    if has_stand_ins {
        let is_failed = |index: &usize| {
            results
                .binary_search_by_key(index, |fold| fold.index)
                .is_err()
        };
        let stand_ins = (0..folds.len())
            .filter(is_failed)
            .map(|index| run(index, None));
        let stand_ins = stand_ins.collect::<Result<Vec<_>>>()?;
        results.extend(stand_ins);
    }
    let per_repeat = folds.len() / cv.repeats;
    let on_own_rows = yardstick.predictions(data, fitted.links(data));
    let figure = |marker: &Marker| {
        let mut repeats = Vec::from_iter((0..cv.repeats).map(|_| Vec::new()));
        for fold in &mut results {
            repeats[fold.index / per_repeat].push(fold.marks.remove(0));
        }
        repeats.retain(|marks| !marks.is_empty());
        let curve = marker.curve(&Vec::from_iter(repeats.iter().map(Vec::as_slice)));
        Figure {
            metric: marker.metric,
            held_out: curve.mean[0],
            se: curve.se[0],
            baseline: curve.mean[1],
            apparent: marker.metric.of(&on_own_rows),
        }
    };
    Ok(Validation {
        figures: markers.iter().map(figure).collect(),
        mean_terms,
        folds: per_repeat,
        failures,
        has_stand_ins,
    })
}
