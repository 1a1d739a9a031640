//! Charts of how a model was chosen, and of how steady that choice is.

use super::band;
use super::fit::largest;
use crate::diagnostic::{Result, bail};
use crate::document::{Chart, Mark, Style, Tone};
use crate::message::{Message, msg};
use crate::model::compare::Entry;
use crate::model::{Fitted, Model};
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::cv::Curve;
use crate::stats::judge::bootstrap::Bootstrap;
use crate::stats::recipe::Trace;

const NAMED_PATHS: usize = 7;
const MOST_PATHS: usize = 120;
const MOST_BARS: usize = 20;

/// What a search or a path ran over: the positions, their name, the choice and its CV curve.
struct Run<'a> {
    x: Vec<f64>,
    /// What the messages select on: `step`, `size`, `components` or `lambda`.
    over: &'static str,
    is_path: bool,
    chosen: usize,
    /// The values of a criterion, and its name.
    values: Vec<f64>,
    measure: Message,
    cv: Option<&'a Curve>,
}

impl<'a> Run<'a> {
    fn of(model: &'a Model) -> Result<Self> {
        let Fitted {
            candidates,
            recipe,
            choice,
            ..
        } = model.fitted()?;
        let by = recipe
            .criterion()
            .cloned()
            .unwrap_or(Criterion::Formula(Formula::Aic));
        let shown = |scores: &[f64]| scores.iter().map(|&score| by.shown(score)).collect();
        let measure = Message::plain(by.name());
        // A quasi-likelihood has no AIC to show.
        let is_quasi = candidates.problem.data.lacks_likelihood();
        Ok(match &choice.trace {
            Trace::Steps(trace) => Run {
                x: (0..=trace.steps.len()).map(|step| step as f64).collect(),
                over: "step",
                is_path: false,
                chosen: trace.chosen,
                values: trace
                    .visits()
                    .map(|visit| {
                        if is_quasi {
                            visit.deviance
                        } else {
                            by.shown(visit.score)
                        }
                    })
                    .collect(),
                measure: if is_quasi {
                    msg!(label_fit_deviance)
                } else {
                    measure
                },
                cv: trace.cv.as_ref(),
            },
            Trace::Subsets(trace) => {
                let x = trace
                    .subsets
                    .iter()
                    .map(|subset| subset.size as f64)
                    .collect();
                Run {
                    x,
                    over: "size",
                    is_path: false,
                    chosen: trace.chosen,
                    values: shown(&trace.scores),
                    measure,
                    cv: trace.cv.as_ref(),
                }
            }
            Trace::Components(_) if recipe.criterion().is_none() => bail!(components_were_given),
            Trace::Components(trace) => Run {
                x: (0..trace.sse.len()).map(|count| count as f64).collect(),
                over: "components",
                is_path: false,
                chosen: trace.chosen,
                values: shown(&trace.scores),
                measure,
                cv: trace.cv.as_ref(),
            },
            Trace::Path(trace) if trace.lambdas.len() > 1 => Run {
                x: trace.lambdas.clone(),
                over: "lambda",
                is_path: true,
                chosen: trace.chosen,
                values: shown(&trace.scores),
                measure,
                cv: trace.cv.as_ref(),
            },
            _ => {
                bail!(plot_needs_model_chosen, method = model.method)
            }
        })
    }

    fn chart(&self, title: impl Into<String>, y: impl Into<String>, style: &Style) -> Chart {
        let mut chart = Chart::new(title, msg!(chart_run_axis, over = self.over), y);
        // A log scale has no place for 0, where a ridge trace starts.
        chart.x.is_log = self.is_path && !self.x.contains(&0.0);
        chart.upright(
            msg!(
                chart_chosen,
                over = self.over,
                value = style.short(self.x[self.chosen])
            ),
            self.x[self.chosen],
        );
        chart
    }
}

/// The criterion at each step, size or λ.
pub fn criteria(model: &Model, style: &Style) -> Result<Chart> {
    let run = Run::of(model)?;
    if run.cv.is_some() {
        return cv(model, style);
    }
    let mut chart = run.chart(
        msg!(chart_criterion, criterion = run.measure, over = run.over),
        &run.measure,
        style,
    );
    let mut points: Vec<(f64, f64)> = run
        .x
        .iter()
        .copied()
        .zip(run.values.iter().copied())
        .collect();
    if !run.is_path {
        chart.add(Mark::Points, Tone::Series(0), "", points.iter().copied());
    }
    points.dedup_by_key(|point| point.0);
    chart.add(Mark::Line, Tone::Series(0), "", points);
    Ok(chart)
}

/// The cross-validation error, with its standard error.
pub fn cv(model: &Model, style: &Style) -> Result<Chart> {
    let run = Run::of(model)?;
    let Some(curve) = run.cv else {
        bail!(model_not_chosen_cv)
    };
    let mut chart = run.chart(msg!(chart_cv, over = run.over), curve.axis(), style);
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
        msg!(chart_one_se),
        band(&x, &edge(-1.0), &edge(1.0)),
    );
    chart.add(
        Mark::Line,
        Tone::Series(0),
        curve.label(),
        x.iter().copied().zip(curve.mean.iter().copied()),
    );
    Ok(chart)
}

/// The standardised coefficients at each λ.
pub fn path(model: &Model, style: &Style) -> Result<Chart> {
    let Trace::Path(trace) = &model.fitted()?.choice.trace else {
        bail!(only_penalised_model_path, method = model.method);
    };
    let run = Run::of(model)?;
    let problem = &model.fitted()?.candidates.problem;
    let scales = problem.scales()?;
    let fits = &trace.fits;
    // A link has no units to divide out.
    let unit = match model.family().is_gaussian() {
        true => scales.sd(problem.data.p()),
        false => 1.0,
    };
    let standardised =
        |row: usize, at: usize| fits.slopes[(row, at)] * scales.sd(fits.columns[row]) / unit;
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
        msg!(chart_largest_paths, count = MOST_PATHS)
    } else {
        msg!(chart_paths)
    };
    let mut chart = run.chart(title, msg!(chart_standardised), style);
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
            msg!(chart_others),
            rows[NAMED_PATHS..]
                .iter()
                .flat_map(|&row| line(row).chain([Chart::GAP])),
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

/// Models with their bootstraps, and the level of the bounds.
pub struct Resampled<'a> {
    pub models: &'a [(Entry, Bootstrap)],
    pub level: f64,
}

/// How often each term is chosen.
pub fn stability<'a>(result: impl Into<Resampled<'a>>) -> Chart {
    let result = result.into();
    let mut chart = Chart::new(msg!(chart_stability), msg!(chart_share_of_resamples), "");
    let mut highest = indexmap::IndexMap::<&String, f64>::new();
    let shares = |at: usize| {
        let ((_, model), found) = &result.models[at];
        let names = model.formula.terms.iter().map(|term| &term.name);
        names.zip(found.frequency.iter().copied())
    };
    (0..result.models.len())
        .flat_map(shares)
        .for_each(|(name, share)| *highest.entry(name).or_default() += share);
    highest.sort_by(|_, a, _, b| b.total_cmp(a));
    highest.truncate(MOST_BARS);
    highest.reverse();
    chart.x.range = Some((0.0, 1.0));
    chart.y.categories = highest.keys().map(|name| name.to_string()).collect();
    for (at, ((name, _), _)) in result.models.iter().enumerate() {
        let bars = shares(at)
            .filter_map(|(term, share)| Some((share, highest.get_index_of(term)? as f64)));
        let name = if result.models.len() > 1 { name } else { "" };
        chart.add(Mark::Bars, Tone::Series(at), name, bars);
    }
    chart
}

/// The model uncertainty curve of each model.
pub fn uncertainty<'a>(result: impl Into<Resampled<'a>>) -> Chart {
    let result = result.into();
    let mut chart = Chart::new(
        msg!(chart_uncertainty),
        msg!(chart_bounds_width),
        msg!(chart_coverage),
    );
    chart.x.range = Some((0.0, 1.0));
    chart.y.range = Some((0.0, 1.03));
    chart.level(msg!(chart_level), result.level);
    for (at, ((name, _), found)) in result.models.iter().enumerate() {
        let curve = &found.bounds.curve;
        let last = curve.len() - 1;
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
