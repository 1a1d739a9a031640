//! The average prediction along one column, at each of a few values of another.

use super::average::{Ask, Query, averages};
use super::lever::{Lever, Setting};
use super::plan::Plan;
use super::wiring::Wiring;
use crate::diagnostic::{Result, bail};
use crate::document::{Chart, Style};

use crate::message::{Message, grouped, msg};
use crate::model::Model;
use crate::model::estimated::Estimated;
use crate::stats::data::Data;
use crate::stats::family::Family;
use crate::stats::random;
use crate::stats::shape::extent;
use crate::table::Column;

const CURVE_POINTS: usize = 61;
const MOST_LEVELS: usize = 60;
/// Of more rows than this, a sample gives the curves' shape.
const MOST_ROWS: usize = 20_000;
/// A number with more values than this has its curves at `SHARES` of the way through its rows.
const FEW_VALUES: usize = 5;
const SHARES: [f64; 3] = [0.1, 0.5, 0.9];

/// The curves of `plot effect`.
pub struct Curves {
    pub positions: Positions,
    pub curves: Vec<Curve>,
    pub notes: Vec<Message>,
}

/// Where along x the points are.
pub enum Positions {
    Numbers(Vec<f64>),
    Levels(Vec<String>),
}

/// A point for each position.
pub struct Curve {
    /// The value of the column after `by`.
    pub group: Option<String>,
    pub points: Vec<Point>,
}

/// An average prediction and its interval. What the model can't tell is missing.
pub struct Point {
    pub fit: f64,
    pub se: f64,
    pub low: f64,
    pub high: f64,
}

/// Every row is given each value of `x` and of `by`, and keeps its other columns.
pub fn curves(
    model: &Model,
    x: &str,
    by: Option<&str>,
    level: f64,
    style: &Style,
) -> Result<Curves> {
    let wiring = &Wiring::new(model)?;
    let x = Lever::named(wiring, x)?;
    let by = by.map(|by| Lever::named(wiring, by)).transpose()?;
    if by.as_ref().is_some_and(|by| by.name == x.name) {
        bail!(effect_by_itself, name = x.name);
    }
    let mut notes = Vec::new();
    let (positions, along) = positions(wiring, &x)?;
    let groups: Vec<Option<Setting>> = match &by {
        Some(by) => groups(wiring, by, style, &mut notes)?
            .into_iter()
            .map(Some)
            .collect(),
        None => vec![None],
    };
    let settings = groups.iter().flat_map(|group| {
        let group = group.iter().map(|group| &group.value);
        along
            .iter()
            .map(move |x| [x].into_iter().chain(group.clone()).cloned().collect())
    });
    let name = x.name.clone();
    let plan = Plan::new(wiring, [x].into_iter().chain(by).collect())?;
    notes.extend(plan.notes());
    let settings: Vec<Vec<Column>> = settings.collect();
    let sample = sample(wiring.data);
    let mut query = Query {
        plan,
        ask: Ask::At(settings.clone()),
    };
    let means = predictions(wiring, &sample, &query)?;
    let critical = match wiring.estimates.covariance {
        Some(_) => model.student().critical(level),
        None => f64::NAN,
    };
    let family = wiring.estimates.family;
    let mut curves = Vec::new();
    let each = means.chunks(along.len()).zip(settings.chunks(along.len()));
    for (group, (means, settings)) in groups.into_iter().zip(each) {
        // A sample's curve is moved to pass through the mean of all the rows at its middle.
        let known = Vec::from_iter((0..means.len()).filter(|&at| !means[at].value.is_nan()));
        let mut shift = 0.0;
        if let Some(&middle) = known.get(known.len() / 2).filter(|_| sample.n < model.n) {
            query.ask = Ask::At(vec![settings[middle].clone()]);
            let of_all = &predictions(wiring, wiring.data, &query)?[0];
            let gap = link(family, of_all) - link(family, &means[middle]);
            shift = if gap.is_finite() || of_all.value.is_nan() {
                gap
            } else {
                0.0
            };
        }
        curves.push(Curve {
            group: group.map(|group| group.label),
            points: means
                .iter()
                .map(|mean| point(family, mean, shift, critical))
                .collect(),
        });
    }
    let points = curves.iter().flat_map(|curve| &curve.points);
    match points.filter(|point| point.fit.is_nan()).count() {
        0 => {}
        missing if missing == means.len() => bail!(effect_has_no_curve, name),
        _ => notes.push(msg!(effect_curve_has_gaps)),
    }
    if sample.n < model.n {
        notes.push(msg!(
            effect_from_sample,
            taken = grouped(sample.n),
            all = grouped(model.n)
        ));
    }
    Ok(Curves {
        positions,
        curves,
        notes,
    })
}

fn positions(wiring: &Wiring, x: &Lever) -> Result<(Positions, Vec<Column>)> {
    let levels = match x.levels(wiring)? {
        Some(levels) => levels,
        None if !x.has_more_values_than(wiring, 2) => x.distinct(wiring),
        None => {
            let (low, high) = extent(x.numbers(wiring).into_iter().flatten());
            let value =
                |at: usize| (low + (high - low) * at as f64 / (CURVE_POINTS - 1) as f64).min(high);
            let values = Vec::from_iter((0..CURVE_POINTS).map(value));
            let columns = values.iter().map(|&value| vec![value].into()).collect();
            return Ok((Positions::Numbers(values), columns));
        }
    };
    check_count(x, &levels, MOST_LEVELS)?;
    let (labels, values) = levels
        .into_iter()
        .map(|level| (level.label, level.value))
        .unzip();
    Ok((Positions::Levels(labels), values))
}

fn groups(
    wiring: &Wiring,
    by: &Lever,
    style: &Style,
    notes: &mut Vec<Message>,
) -> Result<Vec<Setting>> {
    let groups = match by.levels(wiring)? {
        Some(levels) => levels,
        None if !by.has_more_values_than(wiring, FEW_VALUES) => by.distinct(wiring),
        None => {
            let mut values = Vec::from_iter(by.numbers(wiring).into_iter().flatten());
            let percentile = |share: f64| {
                let rank = (share * values.len() as f64).ceil() as usize - 1;
                let (_, value, _) = values.select_nth_unstable_by(rank, f64::total_cmp);
                *value
            };
            let mut chosen = SHARES.map(percentile).to_vec();
            chosen.dedup();
            notes.push(msg!(effect_at_percentiles, name = by.name));
            let setting = |value: f64| Setting {
                label: style.datum(value).text,
                value: vec![value].into(),
            };
            chosen.into_iter().map(setting).collect()
        }
    };
    check_count(by, &groups, Chart::MOST_SERIES)?;
    Ok(groups)
}

fn check_count(lever: &Lever, levels: &[Setting], most: usize) -> Result<()> {
    match levels.len() {
        0 => bail!(effect_has_no_curve, name = lever.name),
        count if count > most => bail!(effect_too_many_levels, name = lever.name, count, most),
        _ => Ok(()),
    }
}

/// The rows that are averaged, the same in every run.
fn sample(all: &Data) -> Data {
    if all.n <= MOST_ROWS {
        return all.clone();
    }
    let (rows, _) = random::partition(all.n, MOST_ROWS, &mut random::stream(0, 0));
    all.take_rows(rows)
}

fn predictions(wiring: &Wiring, data: &Data, query: &Query) -> Result<Vec<Estimated>> {
    let means = averages(wiring, data, std::slice::from_ref(query))?
        .into_iter()
        .flatten();
    let unnamed = means.map(|mean| (String::new(), mean.known()));
    Ok(wiring.estimates.with_errors(unnamed.collect()))
}

fn link(family: Family, mean: &Estimated) -> f64 {
    // Rounding can take a mean of probabilities just past 1.
    family.link(match family.is_binomial() {
        true => mean.value.clamp(0.0, 1.0),
        false => mean.value,
    })
}

/// The interval is made on the link's scale, so that it holds only possible values.
fn point(family: Family, mean: &Estimated, shift: f64, critical: f64) -> Point {
    let link = link(family, mean);
    let error = match link.is_infinite() {
        true => 0.0,
        false => mean.se / family.mean_slope(link),
    };
    let at = |reach: f64| family.mean(link + shift + reach);
    Point {
        fit: at(0.0),
        se: mean.se,
        low: at(-critical * error),
        high: at(critical * error),
    }
}
