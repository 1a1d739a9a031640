//! Whether the likelihood has no maximum (Albert and Anderson, 1984), and which terms are why.
//!
//! The lines that fit no row worse are a cone: s x'b ≥ 0 for a row of side s, and x'b = 0 for a row
//! with none. The columns separate if it holds more than b = 0. With orthonormal columns, a unit b
//! in it has c'b = Σ|x'b| ≥ 1, where c = Σ s x. So the cone's nearest point to c is either 0 or at
//! least 1 long, and no threshold has to tell a large estimate from an infinite one.

mod cone;
mod rows;

use cone::Cone;
use rows::Rows;

use crate::diagnostic::{Result, bail};
use crate::limits;
use crate::linalg::parallel;
use crate::message::grouped;
use crate::stats::data::Data;
use crate::stats::least_squares::long;
use crate::stats::linear::Linear;
use crate::stats::problem::Problem;

/// Between the two lengths that the nearest point can have.
const SHORT: f64 = 0.5;
/// A long table is first tried on one row in so many.
const THINNING: usize = 16;

/// Whether some combination of the columns fits some rows ever better and no row worse.
pub fn separates(data: &Data) -> Result<bool> {
    Ok(direction(data)?.is_some())
}

fn sides(data: &Data) -> Vec<f64> {
    let response = data.response().into_iter();
    response.map(|y| data.family.side(y)).collect()
}

/// A line along which the likelihood rises for ever.
fn direction(data: &Data) -> Result<Option<Linear>> {
    if let Some(indicators) = long::indicators(data) {
        if let Some(line) = along_a_level(data, &Vec::from_iter(indicators)) {
            return Ok(Some(line));
        } else if data.p() > limits::LEVELS_AT_ONCE {
            bail!(
                separation_among_many_levels,
                count = grouped(data.p()),
                limit = grouped(limits::LEVELS_AT_ONCE)
            );
        }
    }
    if data.n / THINNING > 20 * (data.p() + 10) {
        // Rows that pin down every column still do so among more rows.
        let sample = data.take_rows((0..data.n as u32).step_by(THINNING).collect());
        let rows = Rows::new(&sample, sides(&sample))?;
        if !rows.has_aliases() && nearest_line(&rows)?.is_none() {
            return Ok(None);
        }
    }
    let sides = sides(data);
    if sides.iter().all(|&side| side == 0.0) {
        return Ok(None);
    }
    nearest_line(&Rows::new(data, sides)?)
}

/// The line that raises or lowers one level of a long factor, whose rows are all on that side.
fn along_a_level(data: &Data, indicators: &[usize]) -> Option<Linear> {
    let groups = long::Groups::new(data, indicators);
    let mut shared = vec![None; groups.totals.len()];
    for (&group, side) in groups.of_rows.iter().zip(sides(data)) {
        let is_shared = shared[group].is_none_or(|known| known == side);
        shared[group] = Some(if is_shared { side } else { 0.0 });
    }
    let (group, side) = shared.into_iter().enumerate().find_map(|(group, side)| {
        let side = side.filter(|&side| side != 0.0 && groups.reciprocal(group) > 0.0)?;
        Some((group, side))
    })?;
    let level = if group == groups.rest() { side } else { 0.0 };
    let slope = |at: usize| if at == group { side } else { -level };
    Some(Linear {
        level,
        columns: indicators.to_vec(),
        centres: vec![0.0; indicators.len()],
        slopes: (0..indicators.len()).map(slope).collect(),
    })
}

/// Each pass over the rows finds a few walls, and only those are whitened.
fn nearest_line(rows: &Rows) -> Result<Option<Linear>> {
    let mut cone = Cone::new(rows.total(), rows.noise());
    while cone.length() >= SHORT {
        if !cone.respect(rows.most_crossed(&cone.point), SHORT)? {
            return Ok(Some(rows.line(&cone.point)));
        }
    }
    Ok(None)
}

/// Of a problem that separates, terms that do so and of which none can be spared: the first that
/// does it alone, if any does.
pub fn culprits(problem: &Problem) -> Result<Vec<usize>> {
    let data = &problem.data;
    let mut terms = Vec::from_iter(0..problem.terms.len());
    let alone = parallel::try_map(terms.len(), 100 * data.n, |term| {
        separates(&data.take_columns(&problem.columns_of(&[term])))
    })?;
    if let Some(term) = alone.iter().position(|&separates| separates) {
        return Ok(vec![term]);
    }
    let slopes = direction(data)?.unwrap_or_default().dense(data.p());
    let lengths = &problem.scales()?.lengths;
    let part = |&term: &usize| {
        let columns = problem.terms[term].columns.clone();
        let parts = columns.map(|column| (slopes[column] * lengths[column]).abs());
        parts.sum::<f64>()
    };
    // The slightest terms go first, in runs that double while they can be spared.
    terms.sort_by(|a, b| part(b).total_cmp(&part(a)));
    let mut needed = Vec::new();
    let mut run = terms.len().div_ceil(2);
    while !terms.is_empty() {
        let rest = terms.len().saturating_sub(run);
        let columns = problem.columns_of(&[&terms[..rest], &needed].concat());
        if separates(&data.take_columns(&columns))? {
            terms.truncate(rest);
            run = (2 * run).min(rest.div_ceil(2));
        } else if run == 1 {
            needed.extend(terms.pop());
        } else {
            run /= 2;
        }
    }
    needed.sort_unstable();
    Ok(needed)
}

/// The levels, of a factor with these codes in the table, whose rows are all on this side.
pub fn one_sided_levels(data: &Data, codes: &[u32], side: f64) -> Vec<usize> {
    let mut is_one_sided = std::collections::BTreeMap::new();
    for (row, row_side) in sides(data).into_iter().enumerate() {
        let level = codes[data.table_row(row)] as usize;
        *is_one_sided.entry(level).or_insert(true) &= row_side == side;
    }
    is_one_sided.retain(|_, is_one_sided| *is_one_sided);
    is_one_sided.into_keys().collect()
}
