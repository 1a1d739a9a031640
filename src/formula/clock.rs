//! Numbers, dates and the names of periods, as places on a line of time.

use chrono::{Datelike, NaiveDateTime};

use crate::table::Column;
use crate::table::read::moment;

const SECONDS_IN_DAY: f64 = 86_400.0;

/// What a column of times counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Number,
    Day,
    /// Of dates a month, a quarter or a year apart, whose distances in days vary.
    Month,
    /// Of text such as `2020Q1`, `2020-03` or `2020年`.
    Period,
}

/// How a series counts its periods.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub unit: Unit,
    /// The length of a period.
    pub step: f64,
    /// The time of the last row.
    pub last: f64,
}

impl Clock {
    /// The share of a step by which times may be off, as months are in 1990.083 and 1990.167.
    pub const SLACK: f64 = 0.02;

    /// How many periods each time is after the last row's; NaN where it falls on no period.
    pub fn periods_ahead(&self, times: &Column) -> Vec<f64> {
        let ahead = |time: f64| {
            let periods = (time - self.last) / self.step;
            let is_on_period =
                (periods - periods.round()).abs() <= Self::SLACK * periods.abs().clamp(1.0, 10.0);
            if is_on_period {
                periods.round()
            } else {
                f64::NAN
            }
        };
        self.unit.read(times).into_iter().map(ahead).collect()
    }
}

fn day(moment: NaiveDateTime) -> f64 {
    moment.and_utc().timestamp_millis() as f64 / 1000.0 / SECONDS_IN_DAY
}

fn month(moment: NaiveDateTime) -> f64 {
    f64::from(moment.year()) * 12.0 + f64::from(moment.month0())
}

/// A label's only number, or its year and its half, quarter or month as a count of those.
fn period(label: &str) -> Option<f64> {
    let spelled = label.replace('一', "1").replace('二', "2");
    let spelled = spelled.replace('三', "3").replace('四', "4");
    let is_quarter = label.contains(['Q', 'q', '季']);
    let parts = if is_quarter { &spelled } else { label };
    let parts = parts.split(|letter: char| !letter.is_ascii_digit());
    let mut numbers: Vec<u32> = parts.filter_map(|digits| digits.parse().ok()).collect();
    numbers.sort_by_key(|&number| number < 1000);
    let in_year = match label {
        _ if is_quarter => 4,
        _ if label.contains(['H', 'h']) => 2,
        _ => 12,
    };
    match numbers[..] {
        [only] => Some(only.into()),
        [year @ 1000..=9999, part] if (1..=in_year).contains(&part) => {
            Some((year * in_year + part).into())
        }
        _ => None,
    }
}

impl Unit {
    /// The unit in which all of a column can be read.
    pub fn of(column: &Column) -> Option<Unit> {
        let reads_all = |unit: &Unit| unit.read(column).iter().all(|time| time.is_finite());
        let units = [Unit::Number, Unit::Day, Unit::Period];
        let unit = units.into_iter().find(reads_all)?;
        if unit != Unit::Day {
            return Some(unit);
        }
        let mut days = unit.read(column);
        days.sort_by(f64::total_cmp);
        let distances = || days.windows(2).map(|pair| pair[1] - pair[0]);
        let is_monthly = distances().all(|days| days >= 28.0)
            && !distances().all(|days| days % 7.0 == 0.0)
            && !distances().all(|days| days == 30.0);
        Some(if is_monthly { Unit::Month } else { unit })
    }

    /// Each row's time in this unit, or NaN.
    pub fn read(self, column: &Column) -> Vec<f64> {
        let read = |label: &str| match self {
            Unit::Number => None,
            Unit::Day => moment(label).map(day),
            Unit::Month => moment(label).map(month),
            Unit::Period => period(label),
        };
        match column {
            Column::Numbers(values) if self == Unit::Number => values.to_vec(),
            Column::Text(text) | Column::Dates(text) => {
                text.map_to_numbers(|label| read(label).unwrap_or(f64::NAN))
            }
            _ => vec![f64::NAN; column.len()],
        }
    }
}
