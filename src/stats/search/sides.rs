//! With a long factor, every model lies in one of two small problems: the dense columns as they
//! are, or less their levels' means (Frisch and Waugh, 1933).

use std::ops::Range;
use std::sync::Arc;

use super::leaders::Leaders;
use super::subsets::{self, Found, Subset};
use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Columns, Matrix, axpy, dot, parallel};
use crate::message::msg;
use crate::stats::choice::Bounds;
use crate::stats::criterion::most_parameters;
use crate::stats::least_squares::ALIASED;
use crate::stats::linear::Linear;
use crate::stats::long_design::{Groups, LongDesign};
use crate::stats::problem::Problem;
use crate::stats::projection::{EXACT, Projection};

/// The two problems, which have every term but the factor.
pub struct Sides {
    pub without: Problem,
    pub with: Problem,
    pub factor: Factor,
}

/// What leads from the two problems back to the whole.
pub struct Factor {
    pub term: usize,
    /// One less than the number of levels that have rows.
    pub df: usize,
    /// The SSE that every exact fit is given, on either side.
    pub exact_sse: f64,
    design: LongDesign,
    /// Of the dense columns, and last of the response.
    centres: Vec<f64>,
    /// Each level's means about those centres, one column for each centre.
    means: Matrix,
    /// The levels that have rows.
    occupied: Vec<usize>,
    /// The level that has no slope: the reference if it has rows, or else the last that has.
    base: usize,
}

/// The design and its factor's term, if the factor is a term that is part of no other.
fn lone_factor(problem: &Problem) -> Option<(LongDesign, usize)> {
    let design = LongDesign::of(&problem.data)?;
    let terms = &problem.terms;
    let term = (terms.iter()).position(|term| term.columns == design.block.columns)?;
    let is_part = terms.iter().any(|other| other.parts.contains(&term));
    (!is_part).then_some((design, term))
}

/// The degrees of freedom that these rows give the long factor, if a search keeps it apart.
pub fn factor_df(problem: &Problem) -> Option<usize> {
    let (design, _) = lone_factor(problem)?;
    let totals = Groups::new(&problem.data, &design.block).totals;
    Some(totals.iter().filter(|&&total| total > 0.0).count() - 1)
}

impl Sides {
    /// `None` if there is no long factor to keep apart.
    pub fn of(problem: &Problem) -> Result<Option<Sides>> {
        let Some((design, term)) = lone_factor(problem) else {
            return Ok(None);
        };
        let others = Vec::from_iter((0..problem.terms.len()).filter(|&other| other != term));
        let without = problem.take_terms(&others);
        let data = &without.data;
        let p = data.p();
        limits::check_matrix(
            data.n,
            p + 1,
            msg!(memory_design),
            msg!(long_factor_way_out),
        )?;
        let scales = without.scales()?;
        let groups = Groups::new(data, &design.block);
        let sweep = |column: usize| {
            let mut values = vec![0.0; data.n];
            data.fill(column, scales.means[column], 0, &mut values);
            let means = groups.means(&values);
            let mut square = 0.0;
            for ((value, &level), weight) in
                values.iter_mut().zip(&groups.levels).zip(&groups.weights)
            {
                *value -= means[level];
                square += weight * *value * *value;
            }
            // Of a column that the levels explain, only rounding is left.
            let least = if column < p { ALIASED } else { EXACT.sqrt() };
            if square.sqrt() * scales.shrink(column) <= least.max(scales.rounding(column)) {
                values.fill(0.0);
            }
            (means, values)
        };
        let (means, mut swept): (Vec<_>, Vec<_>) =
            parallel::map(p + 1, 8 * data.n, sweep).into_iter().unzip();
        let response = swept.remove(p);
        let swept = data.take_columns(&[]).with_more_columns(swept);
        let with = Problem::new(
            swept.with_response(response),
            without.terms.clone(),
            problem.is_reported,
        );
        let levels = 0..groups.totals.len();
        let occupied = Vec::from_iter(levels.filter(|&level| groups.totals[level] > 0.0));
        let factor = Factor {
            term,
            df: occupied.len() - 1,
            exact_sse: Projection::new(&without)?.sse_of(0.0),
            centres: scales.means.clone(),
            means: Matrix::from_vec(groups.totals.len(), p + 1, means.concat()),
            base: match design.column_of(occupied[0]) {
                None => occupied[0],
                Some(_) => occupied[occupied.len() - 1],
            },
            occupied,
            design,
        };
        Ok(Some(Sides {
            without,
            with,
            factor,
        }))
    }

    /// As `subsets::search` for least squares: the best of both sides' best.
    pub fn search(&self, problem: &Problem, best: Option<usize>, bounds: &Bounds) -> Result<Found> {
        let Factor {
            term,
            df,
            exact_sse,
            ..
        } = self.factor;
        let is_kept = bounds.keep.contains(&term);
        let kept = bounds.keep.iter().filter(|&&kept| kept != term);
        let keep = Vec::from_iter(kept.map(|&kept| kept - usize::from(kept > term)));
        let largest = bounds.largest().min(most_parameters(problem) as usize - 1);
        let on = |side: &Problem, most: usize| -> Result<Vec<Subset>> {
            let bounds = Bounds {
                keep: keep.clone(),
                most: Some(most),
                size: None,
            };
            let mut subsets = subsets::search(side, best, &bounds)?.subsets;
            for subset in &mut subsets {
                (subset.terms.iter_mut()).for_each(|other| *other += usize::from(*other >= term));
                subset.deviance = subset.deviance.max(exact_sse);
            }
            Ok(subsets)
        };
        let mut found = if is_kept {
            Vec::new()
        } else {
            on(&self.without, largest)?
        };
        if is_kept || (1..=largest).contains(&df) {
            let joined = on(&self.with, largest.saturating_sub(df))?
                .into_iter()
                .map(|subset| Subset {
                    terms: super::state::toggled(&subset.terms, term),
                    size: subset.size + df,
                    ..subset
                });
            found.extend(joined.filter(|subset| is_kept || subset.size <= largest));
        }
        let sizes = found.iter().map(|subset| subset.size + 1).max();
        let leaders = Leaders::new(best, &vec![true; sizes.unwrap_or(1)], exact_sse);
        found.into_iter().for_each(|subset| leaders.record(subset));
        Ok(Found {
            subsets: leaders.into_subsets(),
            separated: Vec::new(),
        })
    }
}

/// The side that a search's model is not on, with the same dense columns in it.
#[derive(Clone)]
pub struct OtherSide<'a> {
    pub factor: Arc<Factor>,
    pub projection: Projection<'a>,
}

impl Factor {
    /// Where another term's columns are on either side.
    pub fn places(&self, columns: &Range<usize>) -> Range<usize> {
        let start = self.design.place_of(columns.start);
        start..start + columns.len()
    }

    /// The whole's columns for some of a side's, and all the factor's if it `is_in`.
    pub fn columns(&self, places: &[usize], is_in: bool) -> Vec<usize> {
        let dummies = self.design.block.columns.clone().filter(|_| is_in);
        let dense = places.iter().map(|&place| self.design.dense[place]);
        dense.chain(dummies).collect()
    }

    /// A side's fit, on the whole's columns.
    pub fn line(&self, mut line: Linear, is_in: bool) -> Linear {
        if !is_in {
            return line.renumbered(&self.design.dense);
        }
        let response = self.design.dense.len();
        let mut effects = self.means.col(response).to_vec();
        for (&place, slope) in line.columns.iter().zip(&line.slopes) {
            axpy(-slope, self.means.col(place), &mut effects);
        }
        line.level +=
            self.centres[response] + effects[self.base] - dot(&line.centres, &line.slopes);
        line.centres = line
            .columns
            .iter()
            .map(|&place| self.centres[place])
            .collect();
        let mut line = line.renumbered(&self.design.dense);
        for &level in self.occupied.iter().filter(|&&level| level != self.base) {
            line.columns.extend(self.design.column_of(level));
            line.centres.push(0.0);
            line.slopes.push(effects[level] - effects[self.base]);
        }
        line
    }
}
