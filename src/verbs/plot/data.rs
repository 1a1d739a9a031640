//! Plots of a table's columns.

use super::kinds::PAIRED;
use super::sample::{MOST_LEVELS, Rows, Sample, check_levels, positions};
use super::{Request, refuse_unused};
use crate::diagnostic::{At, Result, bail, error};
use crate::document::Chart;
use crate::message::{Noun, counted, msg};
use crate::present::charts::data::{self, Group, Variable};
use crate::present::charts::series::{self, Correlogram};
use crate::present::charts::{Plot, distribution};
use crate::syntax::{Expr, ExprKind, Op};
use crate::table::Column;
use crate::verbs::{Call, prepare};

const MOST_BINS: usize = 200;
const MOST_LAGS: usize = 400;

/// Draws the rows, and adds how many they are and what was left out.
fn of_rows(rows: Rows, draw: impl FnOnce(Vec<Group>) -> Plot) -> Plot {
    let n: usize = rows.groups.iter().map(|group| group.rows.len()).sum();
    let mut plot = draw(rows.groups);
    plot.fields.insert(0, ("n", n.into()));
    plot.left_out = rows.left_out;
    plot
}

/// How many values are missing in the groups' rows.
fn gaps(variable: &Variable, groups: &[Group]) -> usize {
    let values = groups.iter().flat_map(|group| variable.within(group));
    values.filter(|value| value.is_nan()).count()
}

/// `y ~ x`, with the name of the kind that it turns out to be.
pub fn of_formula(call: &Call, y: &Expr, x: &Expr) -> Result<(&'static str, Plot)> {
    let sample = Sample::of(call)?;
    if let ExprKind::List(items) = &y.bare().kind {
        return Ok((
            "lines",
            sample.captioned(lines(&sample, items, x).at(y.span)?),
        ));
    }
    let up = sample.variable(y)?;
    let across = match sample.column(x)? {
        (name, truths @ Column::Logical(_)) => positions(name, &Column::Text(truths.as_factor()))?,
        _ => sample.variable(x)?,
    };
    check_levels(&up).at(y.span)?;
    check_levels(&across).at(x.span)?;
    let rows = sample.rows(&[&across, &up], Chart::MOST_SERIES)?;
    let is_boxes = up.axis.categories.is_empty() && !across.axis.categories.is_empty();
    let plot = of_rows(rows, |groups| match is_boxes {
        true => distribution::boxes_of_levels(&up, &across, &groups),
        false => data::scatter(&across, &up, &groups).into(),
    });
    Ok((
        if is_boxes { "box" } else { "scatter" },
        sample.captioned(plot),
    ))
}

fn lines(sample: &Sample, items: &[Expr], time: &Expr) -> Result<Plot> {
    if !(1..=Chart::MOST_SERIES).contains(&items.len()) {
        bail!(
            plot_line_count,
            count = items.len(),
            most = Chart::MOST_SERIES
        );
    }
    let ys = items
        .iter()
        .map(|item| sample.numbers(item))
        .collect::<Result<Vec<_>>>()?;
    let time = sample.time(time)?;
    let mut rows = sample.rows(&[&time], Chart::MOST_SERIES)?;
    let n: usize = rows.groups.iter().map(|group| group.rows.len()).sum();
    for y in &ys {
        match gaps(y, &rows.groups) {
            0 => {}
            count if count == n => bail!(plot_no_complete_row),
            count => {
                let note = msg!(
                    plot_line_gaps,
                    name = y.name(),
                    rows = counted(count, Noun::Row)
                );
                rows.left_out.push(note);
            }
        }
    }
    Ok(of_rows(rows, |groups| series::lines(&time, &ys, groups)))
}

pub fn histogram(request: &Request) -> Result<Plot> {
    let sample = Sample::of(request.call)?;
    let x = sample.numbers(request.required("x")?)?;
    let bins = request.count("bins", MOST_BINS)?;
    let rows = sample.rows(&[&x], Chart::MOST_SERIES)?;
    let plot = of_rows(rows, |groups| distribution::histogram(&x, &groups, bins));
    Ok(sample.captioned(plot))
}

pub fn boxes(request: &Request) -> Result<Plot> {
    let sample = Sample::of(request.call)?;
    let y = sample.numbers(request.required("y")?)?;
    let rows = sample.rows(&[&y], MOST_LEVELS)?;

    Ok(of_rows(rows, |groups| {
        distribution::boxes_of_groups(&y, &groups, &sample.by())
    }))
}

pub fn pairs(request: &Request) -> Result<Plot> {
    let sample = Sample::of(request.call)?;
    let mut exprs = Vec::new();
    let span = request.call.required_subject()?.span;
    let named = |name: String| Expr {
        kind: ExprKind::Name(name),
        span,
    };
    for expr in PAIRED
        .iter()
        .filter_map(|param| request.arguments.expr(param.name))
    {
        match &expr.bare().kind {
            ExprKind::List(items) => exprs.extend(items.iter().cloned()),
            _ if expr.as_binary(Op::Colon).is_some() => {
                let names = prepare::columns(request.call, &sample.table, [expr])?;
                exprs.extend(names.into_iter().map(named));
            }
            _ => exprs.push(expr.clone()),
        }
    }
    if exprs.is_empty() {
        for (name, column) in sample.table.columns.iter() {
            let is_numbers = matches!(column, Column::Numbers(_) | Column::Flawed(..));
            if is_numbers && !sample.grouping.keys.columns.contains_key(name) {
                exprs.push(named(name.clone()));
            }
        }
    }
    if !(2..=PAIRED.len()).contains(&exprs.len()) {
        return Err(error!(plot_pairs_count, count = exprs.len(), most = PAIRED.len()).at(span));
    }
    let variables = exprs
        .iter()
        .map(|expr| sample.numbers(expr))
        .collect::<Result<Vec<_>>>()?;
    let rows = sample.rows(&Vec::from_iter(&variables), Chart::MOST_SERIES)?;
    let plot = of_rows(rows, |groups| data::pairs(&variables, &groups));
    Ok(sample.captioned(plot))
}

/// Of a column, or without one, of the model's residuals.
pub fn autocorrelations(request: &Request) -> Result<Plot> {
    let lags = request.count("lags", MOST_LAGS)?;
    let style = &request.style;
    let Some(x) = request.arguments.expr("x") else {
        refuse_unused(request.call, &["from", "level", "lags"])?;
        let model = request.model()?;
        let level = request.call.level(&model)?;
        return Correlogram { lags, level, style }.of_residuals(&model);
    };
    let sample = Sample::of(request.call)?;
    let x = sample.numbers(x)?;
    let level = request
        .options
        .share("level")?
        .unwrap_or(request.call.state.level);
    let Rows {
        groups,
        mut left_out,
    } = sample.rows(&[], Chart::MOST_SERIES)?;
    let plot = Correlogram { lags, level, style }.of_column(&x, &groups)?;
    if let count @ 1.. = gaps(&x, &groups) {
        left_out.push(msg!(
            plot_gaps_keep_places,
            rows = counted(count, Noun::Row)
        ));
    }
    Ok(sample.captioned(Plot { left_out, ..plot }))
}
