//! Charts of a model's coefficients.

use indexmap::IndexSet;

use super::fit::{LABELLED_ROWS, label_rows, largest};
use super::{Plot, points};
use crate::diagnostic::{Result, bail};
use crate::document::{Chart, Mark, Style, Tone};
use crate::formula::INTERCEPT;
use crate::message::{listed, msg};
use crate::model::{Coefficient, Inference, Model};
use crate::stats::added::Added;
use crate::stats::shape::extent;
use crate::value::{Value, record};

const MOST_COEFFICIENTS: usize = 60;

/// The coefficient of this name, or else those of the term of this name.
fn named<'a>(
    model: &'a Model,
    all: &[Coefficient<'a>],
    name: &str,
) -> Result<Vec<Coefficient<'a>>> {
    let columns: IndexSet<&str> = model.columns_named(name).into_iter().collect();
    let is_of_term = |known: &Coefficient| columns.contains(known.name);
    let found: Vec<Coefficient> = all.iter().copied().filter(is_of_term).collect();
    if found.is_empty() {
        let names: Vec<&str> = all.iter().map(|known| known.name).collect();
        bail!(plot_no_such_coefficient, name, names = listed(&names));
    }
    Ok(found)
}

/// Estimates with their intervals: those of `terms`, or else every slope that isn't zero.
pub fn coefficients(model: &Model, terms: &[String], level: f64, style: &Style) -> Result<Plot> {
    let estimates = model.estimates()?;
    let all = model.coefficients();
    let mut shown = Vec::new();
    for name in terms {
        shown.extend(named(model, &all, name)?);
    }
    if terms.is_empty() {
        shown = model.coefficients_in_use();
        shown.retain(|known| known.name != INTERCEPT);
        shown.sort_by_key(|known| known.levels);
    }
    if shown.is_empty() {
        bail!(plot_no_slopes);
    } else if shown.len() > MOST_COEFFICIENTS {
        bail!(
            plot_too_many_coefficients,
            count = shown.len(),
            most = MOST_COEFFICIENTS
        );
    }
    let has_intervals = estimates.covariance.is_some();
    let interval = model.intervals(level)?;
    let title = match has_intervals {
        true => msg!(chart_coefficients_intervals, level = style.percent(level)),
        false => msg!(chart_coefficients),
    };
    let across = match model.family() {
        family if family.is_gaussian() => msg!(chart_estimate),
        family => msg!(chart_estimate_link, link = family.link_name()),
    };
    let mut chart = Chart::new(title, across, "");
    chart.y.categories = shown
        .iter()
        .rev()
        .map(|of| crate::present::column_label(of.name).text)
        .collect();
    let placed = || {
        shown
            .iter()
            .rev()
            .enumerate()
            .map(|(at, of)| (of, at as f64))
    };
    chart.add(Mark::Upright, Tone::Muted, "", [(0.0, f64::NAN)]);
    let ends = placed().flat_map(|(of, y)| interval(of).map(|end| (end, y)));
    chart.add(Mark::Strokes, Tone::Series(0), "", ends);
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        placed().map(|(of, y)| (of.estimate, y)),
    );
    let row = |of: &Coefficient| {
        let [low, high] = interval(of);
        record! { "name" => of.name, "estimate" => of.estimate, "ci_low" => low, "ci_high" => high }
    };
    let mut plot = Plot::new(
        chart,
        vec![("coefficients", Value::list(shown.iter().map(row)))],
    );
    if !has_intervals {
        plot.notes.push(msg!(plot_no_intervals));
    }
    Ok(plot)
}

/// The added-variable plot of one coefficient. Outside least squares it is of the working response,
/// under the working weights (Wang, 1985).
pub fn added(model: &Model, name: &str, style: &Style) -> Result<Plot> {
    let (candidates, solution) = model.unpenalised("plot added")?;
    if model.estimates()?.inference != Inference::Wald {
        bail!(plot_added_needs_likelihood);
    }
    let mut slopes = model.coefficients();
    slopes.retain(|known| known.name != INTERCEPT);
    if slopes.is_empty() {
        bail!(plot_no_slopes);
    }
    let found: Vec<&str> = named(model, &slopes, name)?
        .iter()
        .map(|of| of.name)
        .collect();
    let [x] = found[..] else {
        bail!(
            plot_added_one_column,
            name,
            names = listed(&found),
            first = found[0]
        );
    };
    let columns = &solution.line.columns;
    let at = columns
        .iter()
        .find(|&&column| model.formula.columns[column] == x);
    let at = *at.expect("a slope has a column");
    let working = solution.working(&candidates.problem.data);
    let Added {
        mut column,
        mut response,
        slope,
    } = Added::of(&working, columns, at)?;
    if !model.family().is_gaussian() {
        // Otherwise the rows that weigh least would lie furthest out.
        for (row, root) in working.root_weights().into_iter().enumerate() {
            column[row] *= root;
            response[row] *= root;
        }
    }
    let formula = &model.formula;
    let up = match model.family().is_gaussian() {
        true if formula.offsets.is_empty() => {
            msg!(chart_given_others, name = formula.response.name)
        }
        true => msg!(chart_given_offset, name = formula.response.name),
        false => msg!(chart_working_given_others),
    };
    let mut chart = Chart::new(msg!(chart_added, x), msg!(chart_given_others, name = x), up);
    chart.add(
        Mark::Points,
        Tone::Series(0),
        "",
        points(&column, &response),
    );
    let (low, high) = extent(column.iter().copied());
    let legend = msg!(chart_slope, slope = style.text(slope));
    chart.add(
        Mark::Line,
        Tone::Series(1),
        legend,
        [low, high].map(|x| (x, slope * x)),
    );
    let residuals: Vec<f64> = points(&column, &response)
        .map(|(x, y)| y - slope * x)
        .collect();
    let furthest = largest(&residuals, LABELLED_ROWS);
    label_rows(&mut chart, model, furthest, |row| {
        (column[row], response[row])
    })?;
    Ok(Plot::new(
        chart,
        vec![("term", x.into()), ("slope", slope.into())],
    ))
}
