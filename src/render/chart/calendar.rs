//! Ticks for an axis of time.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime};

const DAY: f64 = 86_400.0;
const MONTH: f64 = 30.44;
const MONTH_STEPS: [i32; 13] = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 12_000];
const MINUTE_STEPS: [i32; 12] = [1, 5, 15, 30, 60, 180, 360, 720, 1440, 2880, 7200, 14_400];

fn moment(days: f64) -> Option<NaiveDateTime> {
    DateTime::from_timestamp((days * DAY).round() as i64, 0).map(|moment| moment.naive_utc())
}

/// Round moments about `rough` days apart, as days since 1970 with their text. The first is at or
/// before `low`.
pub fn ticks(low: f64, rough: f64, count: usize) -> Vec<(f64, String)> {
    let is_enough = |days: f64| days >= 0.75 * rough;
    let tick = |days: f64, format: &str| Some((days, moment(days)?.format(format).to_string()));
    let mut short_steps = MINUTE_STEPS
        .iter()
        .map(|&minutes| f64::from(minutes) / 1440.0);
    if let Some(step) = short_steps.find(|&step| is_enough(step)) {
        let format = if step < 1.0 {
            "%m-%d %H:%M"
        } else {
            "%Y-%m-%d"
        };
        let days = (0..count).map(|at| ((low / step).floor() + at as f64) * step);
        return days.filter_map(|days| tick(days, format)).collect();
    }
    let Some(start) = moment(low) else {
        return Vec::new();
    };
    let step = MONTH_STEPS
        .into_iter()
        .find(|&months| is_enough(f64::from(months) * MONTH));
    let step = step.unwrap_or(24_000);
    let first = (12 * start.year() + start.month0() as i32) / step;
    let of_months = |months: i32| {
        let date = NaiveDate::from_ymd_opt(months / 12, (months % 12 + 1) as u32, 1)?;
        let days = (date - DateTime::UNIX_EPOCH.date_naive()).num_days();
        tick(days as f64, if step < 12 { "%Y-%m" } else { "%Y" })
    };
    (first..)
        .take(count)
        .filter_map(|at| of_months(at * step))
        .collect()
}
