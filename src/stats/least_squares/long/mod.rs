//! Least squares with a long factor, at the cost of its rows (Frisch and Waugh, 1933).
//!
//! The indicators' cross-products are diagonal, so they are eliminated first, by taking each
//! level's mean out of the other columns. The results are those of the columns in their own order.

mod basis;
mod covariance;
mod groups;
mod within;

use std::collections::BTreeMap;
use std::ops::Range;

use super::root::{Bordered, Root};
use super::{Alias, Solution, is_delicate, noise};
use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Columns, axpy, product, zeros};
use crate::stats::data::Data;
use crate::stats::family::Family;
use crate::stats::indicators::LONG;
use crate::stats::linear::Linear;
use crate::stats::lookup::Split;
use crate::stats::moments::Scales;
pub(super) use basis::Differenced;
pub use covariance::LoneLevel;
pub(super) use covariance::covariance;
pub use groups::Groups;
use within::Within;

/// A smaller slope between columns of length 1 is no part of a dependency.
const NO_PART: f64 = 1e-8;

/// The columns of the longest factor, if it is worth eliminating. They may skip some levels.
pub fn indicators(data: &Data) -> Option<Range<usize>> {
    if data.p() < LONG || !data.keys.effects.is_empty() {
        return None;
    }
    let Split { runs, dense } = Split::of(data, 0..data.p());
    let longest = runs
        .into_iter()
        .map(|run| run.positions)
        .max_by_key(Range::len)?;
    let has_room = 8 * data.n * dense.len() <= limits::MATRIX_BYTES;
    let is_worth_it = longest.len() >= LONG && 4 * longest.len() >= data.p();
    (has_room && is_worth_it).then_some(longest)
}

/// A fit with some indicators eliminated.
struct Elimination<'a> {
    scales: &'a Scales,
    levels: Vec<usize>,
    dense: Vec<usize>,
    groups: Groups,
    within: Within,
}

/// Least squares on every column, of which these are a long factor's.
pub fn solve(data: &Data, scales: &Scales, indicators: Range<usize>) -> Result<Solution> {
    let totals = Groups::new(data, &Vec::from_iter(indicators.clone())).totals;
    let (mut levels, absent): (Vec<usize>, Vec<usize>) = indicators
        .clone()
        .partition(|column| totals[column - indicators.start] > 0.0);
    // Without a row of the reference level, the last level takes its place.
    if data.intercept && totals[indicators.len()] == 0.0 {
        levels.pop();
    }
    let eliminate = |levels: Vec<usize>| -> Result<Elimination> {
        let is_dense = |column: &usize| {
            levels.binary_search(column).is_err() && absent.binary_search(column).is_err()
        };
        let dense = Vec::from_iter((0..data.p()).filter(is_dense));
        let groups = Groups::new(data, &levels);
        Ok(Elimination {
            within: Within::of(data, scales, &groups, &dense)?,
            scales,
            levels,
            dense,
            groups,
        })
    };
    let mut elimination = eliminate(levels.clone())?;
    let aliased = elimination.last_of_dependencies(data.p());
    levels.retain(|column| aliased.binary_search(column).is_err());
    if levels != elimination.levels {
        elimination = eliminate(levels)?;
    }
    let mut solution = elimination.solution(data);
    let empty = absent
        .iter()
        .map(|&column| Alias::new(scales, column, &[], &[]));
    solution.aliases.extend(empty);
    solution.aliases.sort_by_key(|alias| alias.column);
    Ok(solution)
}

impl Elimination<'_> {
    /// The slopes, by ascending column, of the dense column at a position or of the response after
    /// them. `within` is its line within the groups.
    fn slopes(&self, position: usize, within: &Linear) -> Vec<(usize, f64)> {
        let gaps = &self.within.gaps;
        let mut of_levels = gaps.col(position).to_vec();
        let mut slopes = Vec::new();
        for (&at, &slope) in within.columns.iter().zip(&within.slopes) {
            axpy(-slope, gaps.col(at), &mut of_levels);
            slopes.push((self.dense[at], slope));
        }
        slopes.extend(self.levels.iter().copied().zip(of_levels));
        slopes.sort_by_key(|&(column, _)| column);
        slopes
    }

    /// The slopes of a column that is aliased within the groups, as if all had length 1.
    fn unit_slopes(&self, alias: &Alias) -> impl Iterator<Item = (usize, f64)> {
        let shrink = self.scales.shrink(self.dense[alias.column]);
        let slopes = self.slopes(alias.column, &alias.line).into_iter();
        slopes.map(move |(on, slope)| (on, slope * self.scales.lengths[on] * shrink))
    }

    /// The columns that depend on earlier ones, ascending: the last of each dependency, once those
    /// are in echelon form.
    fn last_of_dependencies(&self, p: usize) -> Vec<usize> {
        let mut by_last = BTreeMap::<usize, Vec<f64>>::new();
        for alias in &self.within.fit.aliases {
            let mut parts = vec![0.0; p];
            parts[self.dense[alias.column]] = -1.0;
            self.unit_slopes(alias)
                .for_each(|(on, slope)| parts[on] = slope);
            while let Some(last) = parts.iter().rposition(|part| part.abs() > NO_PART) {
                parts.truncate(last + 1);
                let Some(other) = by_last.get_mut(&last) else {
                    by_last.insert(last, parts);
                    break;
                };
                // The larger entry is the pivot, so that rounding doesn't grow.
                if other[last].abs() < parts[last].abs() {
                    std::mem::swap(other, &mut parts);
                }
                axpy(-parts[last] / other[last], other, &mut parts);
                parts.pop();
            }
        }
        by_last.into_keys().collect()
    }

    /// A level's slope is its mean less that of the rest, less the dense slopes times the gaps.
    /// Those means have the covariance diag(1/w) + 11'/w₀, whose root is the diagonal's plus one
    /// more column of each border.
    fn root(&self, columns: &[usize], intercept: bool) -> Root {
        let place = |column: usize| columns.partition_point(|&known| known < column);
        let kept = &self.within.fit.line.columns;
        let width = kept.len();
        let dense_root = self.within.fit.root.to_dense();
        let pulls = product(&self.within.gaps.select_columns(kept), &dense_root);
        let mut diagonal = vec![0.0; columns.len()];
        let mut left = zeros(columns.len(), width + 1);
        let mut right = zeros(columns.len(), width + 1);
        let of_levels = Vec::from_iter(self.levels.iter().map(|&column| place(column)));
        let of_dense = Vec::from_iter(kept.iter().map(|&at| place(self.dense[at])));
        for at in 0..width {
            let border = left.col_mut(at);
            of_levels
                .iter()
                .zip(pulls.col(at))
                .for_each(|(&row, pull)| border[row] = -pull);
            of_dense
                .iter()
                .zip(dense_root.col(at))
                .for_each(|(&row, &entry)| border[row] = entry);
            right[(of_dense[at], at)] = 1.0;
        }
        let rest = self.groups.totals[self.groups.rest()].sqrt();
        for (&row, total) in of_levels.iter().zip(&self.groups.totals) {
            diagonal[row] = total.sqrt().recip();
            if intercept {
                left[(row, width)] = 1.0;
                right[(row, width)] = total.sqrt() / (rest * (rest + self.scales.weight.sqrt()));
            }
        }
        Root::Bordered(Bordered {
            diagonal,
            left,
            right,
        })
    }

    fn solution(&self, data: &Data) -> Solution {
        let scales = self.scales;
        let fit = &self.within.fit;
        let p = data.p();
        let (columns, slopes): (Vec<usize>, Vec<f64>) =
            self.slopes(self.dense.len(), &fit.line).into_iter().unzip();
        let alias = |alias: &Alias| {
            let column = self.dense[alias.column];
            let parts = self.unit_slopes(alias);
            let (on, slopes): (Vec<usize>, Vec<f64>) = parts
                .filter(|&(on, slope)| on < column || slope.abs() > NO_PART)
                .unzip();
            Alias::new(scales, column, &on, &slopes)
        };
        let root = self.root(&columns, data.intercept);
        let lengths = || columns.iter().map(|&column| scales.lengths[column]);
        let unit_slopes = lengths()
            .zip(&slopes)
            .map(|(length, slope)| slope * length * scales.shrink(p));
        let unit_slopes = Vec::from_iter(unit_slopes);
        let inflations = lengths()
            .zip(root.variances())
            .map(|(length, variance)| variance * length * length);
        let is_saturated = columns.len() + usize::from(data.intercept) >= data.n;
        let sse = if is_saturated { 0.0 } else { fit.deviance };
        let unexplained = sse * scales.shrink(p).powi(2);
        let is_delicate = is_delicate(inflations.fold(1.0, f64::max), &unit_slopes, unexplained);
        let line = Linear {
            level: scales.means[p],
            centres: columns.iter().map(|&column| scales.means[column]).collect(),
            columns,
            slopes,
        };
        Solution {
            intercept: data.intercept.then(|| line.intercept()),
            aliases: fit.aliases.iter().map(alias).collect(),
            deviance: sse,
            family: Family::Gaussian,
            sst: scales.sst(),
            weight: scales.weight,
            mean_root: root.transposed_times(&line.centres),
            compressed: zeros(0, 0),
            is_delicate,
            is_exact: unexplained.sqrt() <= noise(scales, p, &line.columns, &unit_slopes).min(1e-6),
            root,
            line,
        }
    }
}
