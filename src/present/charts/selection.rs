//! Charts of how a model was chosen, and of how steady that choice is.

use super::band;
use super::fit::largest;
use crate::diagnostic::{Result, bail};
use crate::document::{Chart, Mark, Style, Tone};
use crate::model::{Fitted, Model};
use crate::present::resampling::Bootstraps;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::cv::Curve;
use crate::stats::recipe::{Recipe, Trace};

const NAMED_PATHS: usize = 7;
const MOST_PATHS: usize = 120;
const MOST_BARS: usize = 20;

/// What a search or a path ran over: the positions, their name, the choice and its CV curve.
struct Run<'a> {
    x: Vec<f64>,
    axis: &'static str,
    is_path: bool,
    chosen: usize,
    scores: Vec<f64>,
    by: Criterion,
    cv: Option<&'a Curve>,
}

impl<'a> Run<'a> {
    fn of(model: &'a Model) -> Result<Self> {
        let (Fitted { recipe, choice, .. }, aic) =
            (model.fitted()?, Criterion::Formula(Formula::Aic));
        Ok(match (recipe, &choice.trace) {
            (Recipe::Stepwise(search), Trace::Steps(trace)) => Run {
                x: (0..=trace.steps.len()).map(|step| step as f64).collect(),
                axis: "Step",
                is_path: false,
                chosen: trace.chosen,
                scores: trace.visits().map(|visit| visit.score).collect(),
                by: search.by.clone().unwrap_or(aic),
                cv: trace.cv.as_ref(),
            },
            (Recipe::Subsets(search), Trace::Subsets(trace)) => {
                let x = trace
                    .subsets
                    .iter()
                    .map(|subset| subset.size as f64)
                    .collect();
                Run {
                    x,
                    axis: "Size",
                    is_path: false,
                    chosen: trace.chosen,
                    scores: trace.scores.clone(),
                    by: search.by.clone(),
                    cv: trace.cv.as_ref(),
                }
            }
            (Recipe::Penalised(method), Trace::Path(trace)) if trace.lambdas.len() > 1 => Run {
                x: trace.lambdas.clone(),
                axis: "λ",
                is_path: true,
                chosen: trace.chosen,
                scores: trace.scores.clone(),
                by: method.by.clone().unwrap_or(aic),
                cv: trace.cv.as_ref(),
            },
            _ => {
                bail!(plot_needs_model_chosen, method = model.method)
            }
        })
    }

    fn chart(&self, title: String, y: &str, style: &Style) -> Chart {
        let mut chart = Chart::new(title, self.axis, y);
        // A log scale has no place for 0, where a ridge trace starts.
        chart.x.is_log = self.is_path && !self.x.contains(&0.0);
        chart.upright(
            format!(
                "chosen: {} {}",
                self.axis.to_lowercase(),
                style.short(self.x[self.chosen])
            ),
            self.x[self.chosen],
        );
        chart
    }
}

pub fn criteria(model: &Model, style: &Style) -> Result<Chart> {
    let run = Run::of(model)?;
    if run.cv.is_some() {
        return cv(model, style);
    }
    let mut chart = run.chart(
        format!("{} by {}", run.by.name(), run.axis.to_lowercase()),
        run.by.name(),
        style,
    );
    let mut points: Vec<(f64, f64)> = run
        .x
        .iter()
        .zip(&run.scores)
        .map(|(&x, &score)| (x, run.by.shown(score)))
        .collect();
    if !run.is_path {
        chart.add(Mark::Points, Tone::Series(0), "", points.iter().copied());
    }
    points.dedup_by_key(|point| point.0);
    chart.add(Mark::Line, Tone::Series(0), "", points);
    Ok(chart)
}

pub fn cv(model: &Model, style: &Style) -> Result<Chart> {
    let run = Run::of(model)?;
    let Some(curve) = run.cv else {
        bail!(model_not_chosen_cv)
    };
    let mut chart = run.chart(
        format!("Cross-validation error by {}", run.axis.to_lowercase()),
        "Mean squared error",
        style,
    );
    let x: Vec<f64> = if run.is_path {
        run.x
    } else {
        (0..curve.mean.len()).map(|at| at as f64).collect()
    };
    let edge = |side: f64| {
        curve
            .mean
            .iter()
            .zip(&curve.se)
            .map(|(mean, se)| mean + side * se)
            .collect::<Vec<f64>>()
    };
    chart.add(
        Mark::Area,
        Tone::Series(0),
        "±1 standard error",
        band(&x, &edge(-1.0), &edge(1.0)),
    );
    chart.add(
        Mark::Line,
        Tone::Series(0),
        "CV error",
        x.iter().copied().zip(curve.mean.iter().copied()),
    );
    Ok(chart)
}

pub fn path(model: &Model, style: &Style) -> Result<Chart> {
    let Trace::Path(trace) = &model.fitted()?.choice.trace else {
        bail!(only_penalised_model_path, method = model.method);
    };
    let (run, problem) = (Run::of(model)?, &model.fitted()?.candidates.problem);
    let (scales, fits) = (problem.scales()?, &trace.fits);
    let standardised = |row: usize, at: usize| {
        fits.slopes[(row, at)] * scales.sd(fits.columns[row]) / scales.sd(problem.data.p())
    };
    let sizes: Vec<f64> = (0..fits.columns.len())
        .map(|row| {
            standardised(row, run.chosen).abs() + 1e-3 * standardised(row, run.x.len() - 1).abs()
        })
        .collect();
    let rows: Vec<usize> = largest(&sizes, MOST_PATHS)
        .into_iter()
        .filter(|&row| sizes[row] > 0.0)
        .collect();
    let title = if rows.len() == MOST_PATHS {
        format!("Paths of the {MOST_PATHS} largest coefficients")
    } else {
        "Coefficient paths".to_string()
    };
    let mut chart = run.chart(title, "Standardised coefficient", style);
    let line = |row: usize| {
        run.x
            .iter()
            .enumerate()
            .map(move |(at, &lambda)| (lambda, standardised(row, at)))
    };
    if rows.len() > NAMED_PATHS {
        chart.add(
            Mark::Line,
            Tone::Muted,
            "others",
            rows[NAMED_PATHS..]
                .iter()
                .flat_map(|&row| line(row).chain([(f64::NAN, f64::NAN)])),
        );
    }
    for (series, &row) in rows.iter().take(NAMED_PATHS).enumerate() {
        chart.add(
            Mark::Line,
            Tone::Series(series),
            &model.formula.columns[fits.columns[row]],
            line(row),
        );
    }
    chart.layers[0].tone = Tone::Muted;
    Ok(chart)
}

pub fn stability(result: &Bootstraps) -> Chart {
    let mut chart = Chart::new("How often each term is chosen", "Share of resamples", "");
    let mut highest = indexmap::IndexMap::<&String, f64>::new();
    let shares = |at: usize| {
        result.models[at]
            .0
            .1
            .formula
            .terms
            .iter()
            .map(|term| &term.name)
            .zip(result.models[at].1.frequency.iter().copied())
    };
    (0..result.models.len())
        .flat_map(shares)
        .for_each(|(name, share)| *highest.entry(name).or_default() += share);
    highest.sort_by(|_, a, _, b| b.total_cmp(a));
    highest.truncate(MOST_BARS);
    highest.reverse();
    (chart.x.range, chart.y.categories) = (
        Some((0.0, 1.0)),
        highest.keys().map(|name| name.to_string()).collect(),
    );
    for (at, ((name, _), _)) in result.models.iter().enumerate() {
        let bars = shares(at)
            .filter_map(|(term, share)| Some((share, highest.get_index_of(term)? as f64)));
        chart.add(
            Mark::Bars,
            Tone::Series(at),
            if result.models.len() > 1 { name } else { "" },
            bars,
        );
    }
    chart
}

pub fn uncertainty(result: &Bootstraps) -> Chart {
    let mut chart = Chart::new(
        "Model uncertainty; a higher curve is a steadier choice",
        "Width of the bounds, as a share of the terms",
        "Coverage",
    );
    (chart.x.range, chart.y.range) = (Some((0.0, 1.0)), Some((0.0, 1.03)));
    chart.level("level", result.plan.level);
    for (at, ((name, _), found)) in result.models.iter().enumerate() {
        let (curve, last) = (&found.bounds.curve, found.bounds.curve.len() - 1);
        let corners = (0..=last).filter(|&w| w == 0 || w == last || curve[w - 1] != curve[w + 1]);
        chart.add(
            Mark::Line,
            Tone::Series(at),
            name,
            corners.map(|width| (width as f64 / last.max(1) as f64, curve[width])),
        );
    }
    chart
}
