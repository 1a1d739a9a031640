//! Natural cubic splines: where the knots go, and the columns that they give.

use crate::diagnostic::{Result, bail, error};
use crate::expr::{Scope, numbers};
use crate::limits;
use crate::message::msg;
use crate::syntax::{Expr, ExprKind, number_text};
use crate::table::Column;

const DEFAULT_DF: usize = 4;

/// How a formula asks for the knots between the least and the greatest value.
pub enum Placement {
    /// At quantiles, so as to give this many columns.
    Df(usize),
    At(Vec<f64>),
}

impl Placement {
    /// Reads the arguments of `spline`.
    pub fn new(df: Option<&Expr>, knots: Option<&Expr>, scope: &Scope) -> Result<Placement> {
        match (df, knots) {
            (None, None) => Ok(Placement::Df(DEFAULT_DF)),
            (Some(_), Some(knots)) => Err(error!(spline_df_and_knots).at(knots.span)),
            (Some(df), None) => {
                let most = limits::SPLINE_DF;
                let count = scope.evaluate(df)?.count(1, most);
                count
                    .map(Placement::Df)
                    .map_err(|_| error!(spline_df_range, most).at(df.span))
            }
            (None, Some(knots)) => {
                let most = limits::SPLINE_DF - 1;
                let are_usable = |at: &[f64]| at.len() <= most && at.iter().all(|x| x.is_finite());
                match numbers(&scope.evaluate(knots)?) {
                    Ok(at) if are_usable(&at) => Ok(Placement::At(at.to_vec())),
                    _ => Err(error!(spline_knots_are_numbers, most).at(knots.span)),
                }
            }
        }
    }

    /// The term's name. A computed `option` shows its value, which may change later in a script.
    pub fn name(&self, call: &Expr, inner: &Expr, option: Option<&Expr>) -> String {
        match self {
            _ if option.is_none_or(|option| matches!(option.kind, ExprKind::Number(_))) => {
                call.to_string()
            }
            Placement::Df(df) => format!("spline({inner}, df={df})"),
            Placement::At(knots) => with_knots(&inner.to_string(), knots),
        }
    }

    /// All the knots, the outer two included. As in R, every value that isn't missing counts, so
    /// the knots don't depend on the rest of the formula.
    pub fn knots(&self, name: &str, column: &Column) -> Result<Vec<f64>> {
        let values = match column {
            Column::Numbers(values) => values,
            Column::Dates(_) => bail!(spline_of_dates, name),
            _ if let Some(doubt) = column.doubt() => return Err(doubt.clone()),
            _ => bail!(spline_needs_numbers, name, kind = column.type_in_words()),
        };
        let mut sorted = Vec::from_iter(values.iter().copied().filter(|x| x.is_finite()));
        sorted.sort_unstable_by(f64::total_cmp);
        let mut distinct = sorted.clone();
        distinct.dedup();
        let df = match self {
            Placement::Df(df) => *df,
            Placement::At(inner) => inner.len() + 1,
        };
        if distinct.len() <= df {
            let found = distinct.len();
            bail!(spline_needs_distinct_values, name, least = df + 1, found);
        }
        match self {
            Placement::Df(_) => at_quantiles(name, &sorted, &distinct, df),
            Placement::At(inner) => between(name, inner, sorted[0], sorted[sorted.len() - 1]),
        }
    }
}

fn with_knots(name: &str, knots: &[f64]) -> String {
    let knots = Vec::from_iter(knots.iter().copied().map(number_text));
    format!("spline({name}, knots=[{}])", knots.join(", "))
}

fn at_quantiles(name: &str, sorted: &[f64], distinct: &[f64], df: usize) -> Result<Vec<f64>> {
    // Places are counted in whole numbers, since rounding would part tied knots by a hair.
    let quantile = |step: usize| {
        let place = step * (sorted.len() - 1);
        let below = sorted[place / df];
        below + (sorted[place.div_ceil(df)] - below) * ((place % df) as f64 / df as f64)
    };
    let knots = Vec::from_iter((0..=df).map(quantile));
    if let Some(tie) = knots.windows(2).find(|pair| pair[0] >= pair[1]) {
        let spread = |step: usize| distinct[(step * (distinct.len() - 1) + df / 2) / df];
        let code = with_knots(name, &Vec::from_iter((1..df).map(spread)));
        bail!(
            spline_quantiles_tie,
            name,
            value = number_text(tie[0]),
            code
        );
    }
    Ok(knots)
}

fn between(name: &str, inner: &[f64], low: f64, high: f64) -> Result<Vec<f64>> {
    if let Some(&knot) = inner.iter().find(|&&knot| knot <= low || knot >= high) {
        let [knot, low, high] = [knot, low, high].map(number_text);
        let error = error!(spline_knot_outside, name, knot, low, high);
        return Err(error.hint(msg!(spline_knots_are_places)));
    }
    let mut knots = [&[low], inner, &[high]].concat();
    knots.sort_unstable_by(f64::total_cmp);
    if let Some(tie) = knots.windows(2).find(|pair| pair[0] == pair[1]) {
        bail!(spline_knot_twice, knot = number_text(tie[0]));
    }
    Ok(knots)
}

/// A column for each knot but the first, where all are zero. They are B-splines, which lie between
/// 0 and 1 however the knots are spaced. The second from each end is shared between its neighbours
/// in the one way that leaves no curvature at that end.
pub fn columns(knots: &[f64], x: &[f64]) -> Vec<Vec<f64>> {
    let last = knots.len() - 1;
    if last == 1 {
        let along = |x: &f64| (x - knots[0]) / (knots[1] - knots[0]);
        return vec![x.iter().map(along).collect()];
    }
    let inner_share = |end: f64, next: f64, third: f64| 1.0 / (1.0 + (third - end) / (next - end));
    let left = inner_share(knots[0], knots[1], knots[2]);
    let right = inner_share(knots[last], knots[last - 1], knots[last - 2]);
    let mut columns = vec![vec![0.0; x.len()]; last];
    for (row, &x) in x.iter().enumerate() {
        if x.is_nan() {
            columns.iter_mut().for_each(|column| column[row] = x);
            continue;
        }
        let piece = knots[1..last].partition_point(|&knot| knot <= x);
        for (spline, value) in (piece..).zip(b_splines(knots, piece, x)) {
            match spline {
                0 => {}
                1 => columns[0][row] += left * value,
                _ if spline == last + 1 => {
                    columns[last - 2][row] += right * value;
                    columns[last - 1][row] += (1.0 - right) * value;
                }
                _ => columns[(spline - 2).min(last - 1)][row] += value,
            }
        }
    }
    columns
}

/// The four cubic B-splines that aren't zero on a piece, by the recurrence of Cox and de Boor.
/// Beyond the outer knots they follow their tangents.
fn b_splines(knots: &[f64], piece: usize, x: f64) -> [f64; 4] {
    let last = knots.len() - 1;
    if x < knots[0] {
        let rise = 3.0 * (x - knots[0]) / (knots[1] - knots[0]);
        return [1.0 - rise, rise, 0.0, 0.0];
    } else if x > knots[last] {
        let rise = 3.0 * (x - knots[last]) / (knots[last] - knots[last - 1]);
        return [0.0, 0.0, -rise, 1.0 + rise];
    }
    let mut values = [1.0, 0.0, 0.0, 0.0];
    for degree in 1..=3 {
        for at in (0..degree).rev() {
            let low = knots[(piece + at + 1).saturating_sub(degree)];
            let high = knots[(piece + at + 1).min(last)];
            values[at + 1] += values[at] * ((x - low) / (high - low));
            values[at] *= (high - x) / (high - low);
        }
    }
    values
}
