//! The rows of a time series: their order, with no repeats and no gaps.

use super::clock::{Clock, Unit};
use super::keys::Keys;
use super::outcome::Request;
use super::variable::Evaluated;
use crate::diagnostic::{At, Result, bail, error};
use crate::syntax::quoted;
use crate::table::Table;

/// The period of a row that is not in the series.
const OUTSIDE: u32 = u32::MAX;

/// The used rows in time order, each one period after the one before.
pub struct Series {
    rows: Vec<u32>,
    /// How `time=` counts periods, if it was given.
    pub clock: Option<Clock>,
}

impl Series {
    /// `None` unless the request is for a series.
    pub fn new(
        request: &Request,
        keys: &Keys<Evaluated>,
        table: &Table,
        used: &[u32],
    ) -> Result<Option<Series>> {
        if !request.is_series {
            return match &keys.time {
                Some(time) => Err(error!(time_needs_series).at(time.span)),
                None => Ok(None),
            };
        }
        if let Some(key) = keys.clusters.first() {
            return Err(error!(series_has_no_clusters).at(key.span));
        } else if let Some(key) = keys.effects.first() {
            return Err(error!(series_absorbs_nothing, name = quoted(&key.name)).at(key.span));
        }
        match &keys.time {
            Some(time) => Self::by_time(time, table, used).at(time.span),
            None => Self::by_rows(table, used),
        }
        .map(Some)
    }

    fn by_rows(table: &Table, used: &[u32]) -> Result<Series> {
        if let Some(pair) = used.windows(2).find(|pair| pair[1] > pair[0] + 1) {
            bail!(series_lost_row, row = table.row_name(pair[0] as usize + 1));
        }
        Ok(Series {
            rows: used.to_vec(),
            clock: None,
        })
    }

    fn by_time(time: &Evaluated, table: &Table, used: &[u32]) -> Result<Series> {
        let name = &time.name;
        let unit = Unit::of(&time.column.take(used)).ok_or_else(|| error!(not_times, name))?;
        let moments = unit.read(&time.column);
        let moment = |row: u32| moments[row as usize];
        let shown = |row: u32| time.column.text_at(row as usize).unwrap_or_default();
        let row_name = |row: u32| table.row_name(row as usize);
        let mut rows = used.to_vec();
        rows.sort_by(|&a, &b| moment(a).total_cmp(&moment(b)));
        let distance = |pair: &[u32]| moment(pair[1]) - moment(pair[0]);
        if let Some(pair) = rows.windows(2).find(|pair| distance(pair) == 0.0) {
            bail!(
                series_repeats_time,
                name,
                time = shown(pair[0]),
                first = row_name(pair[0]),
                second = row_name(pair[1])
            );
        }
        let first = moment(rows[0]);
        let last = moment(rows[rows.len() - 1]);
        let is_lost = |&row: &u32| {
            let is_taken = || rows.binary_search_by(|&at| moment(at).total_cmp(&moment(row)));
            used.binary_search(&row).is_err()
                && (first..last).contains(&moment(row))
                && is_taken().is_err()
        };
        if let Some(row) = (0..table.rows as u32).find(is_lost) {
            bail!(series_lost_row, row = row_name(row));
        }
        let least = rows.windows(2).map(distance).fold(f64::INFINITY, f64::min);
        let is_gap = |pair: &&[u32]| distance(pair) > least * (1.0 + Clock::SLACK);
        if let Some(pair) = rows.windows(2).find(is_gap) {
            bail!(
                series_has_gap,
                name,
                from = shown(pair[0]),
                to = shown(pair[1]),
                first = row_name(pair[0]),
                second = row_name(pair[1])
            );
        }
        let step = (last - first) / (rows.len() - 1) as f64;
        Ok(Series {
            rows,
            clock: Some(Clock { unit, step, last }),
        })
    }

    /// Each table row's period, from 0.
    pub fn times(&self, table: &Table) -> Vec<u32> {
        let mut times = vec![OUTSIDE; table.rows];
        for (&row, period) in self.rows.iter().zip(0..) {
            times[row as usize] = period;
        }
        times
    }
}
