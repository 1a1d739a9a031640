//! An axis's range and its ticks.

use super::calendar;
use crate::document::{Axis, Chart, Mark, Style};
use crate::stats::shape::extent;

/// Where an axis's values fall.
pub struct Scale {
    low: f64,
    high: f64,
    is_log: bool,
    /// Each tick's share of the axis, and its text.
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// Both axes, with about so many ticks each, for a plot of this width over height.
    pub fn pair(chart: &Chart, (x_ticks, y_ticks): (usize, usize), aspect: f64) -> (Scale, Scale) {
        let points = || chart.layers.iter().flat_map(|layer| &layer.points);
        let mut x = Scale::over(&chart.x, points().map(|&(x, _)| x));
        let mut y = Scale::over(&chart.y, points().map(|&(_, y)| y));
        if chart.is_square {
            let unit = ((x.high - x.low) / aspect).max(y.high - y.low);
            x.widen_to(unit * aspect);
            y.widen_to(unit);
        }
        let is_whole = points().all(|(x, _)| !x.is_finite() || x.fract() == 0.0);
        let has_counts = chart.layers.iter().any(|layer| layer.mark == Mark::Columns);
        x.add_ticks(&chart.x, x_ticks, is_whole);
        y.add_ticks(&chart.y, y_ticks, has_counts);
        (x, y)
    }

    fn over(axis: &Axis, values: impl Iterator<Item = f64>) -> Scale {
        let values = values
            .map(|value| if axis.is_log { value.log10() } else { value })
            .filter(|value| value.is_finite());
        let (low, high) = match (axis.range, extent(values)) {
            _ if !axis.categories.is_empty() => (-0.5, axis.categories.len() as f64 - 0.5),
            (Some((low, high)), _) if high > low => (low, high),
            (_, (low, high)) if low > high => (0.0, 1.0),
            (_, (low, high)) if axis.is_time && low == high => (low - 1.0, high + 1.0),
            (_, (low, high)) => {
                let size = low.abs().max(high.abs());
                let margin = if high - low > 1e-12 * size {
                    0.04 * high - 0.04 * low
                } else if size > 1e-300 {
                    0.1 * size
                } else {
                    1.0
                };
                ((low - margin).max(-8e307), (high + margin).min(8e307))
            }
        };
        Scale {
            low,
            high,
            is_log: axis.is_log,
            ticks: Vec::new(),
        }
    }

    fn widen_to(&mut self, length: f64) {
        let middle = (self.low + self.high) / 2.0;
        self.low = middle - length / 2.0;
        self.high = middle + length / 2.0;
    }

    /// 0 at one end of the axis and 1 at the other.
    pub fn share(&self, value: f64) -> f64 {
        (if self.is_log { value.log10() } else { value } - self.low) / (self.high - self.low)
    }

    fn add_ticks(&mut self, axis: &Axis, wanted: usize, is_whole: bool) {
        let rough = (self.high - self.low) / wanted as f64;
        let count = 3 * wanted + 3;
        let ticks = if !axis.categories.is_empty() {
            let step = if axis.is_time {
                rough.ceil() as usize
            } else {
                1
            };
            let named = axis.categories.iter().enumerate().step_by(step);
            named.map(|(at, name)| (at as f64, name.clone())).collect()
        } else if axis.is_time {
            calendar::ticks(
                self.low,
                if is_whole { rough.max(1.0) } else { rough },
                count,
            )
        } else {
            self.round_numbers(rough, count, is_whole)
        };
        let placed = ticks
            .into_iter()
            .map(|(value, text)| (self.share(value), text));
        self.ticks = placed
            .filter(|(share, _)| (0.0..=1.0).contains(share))
            .collect();
    }

    /// Values about `rough` apart with their text, from the axis's start or before it.
    fn round_numbers(&self, rough: f64, count: usize, is_whole: bool) -> Vec<(f64, String)> {
        let magnitude = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .map(|multiple| multiple * magnitude)
            .into_iter()
            .find(|step| *step >= 0.75 * rough)
            .unwrap_or(rough);
        let step = if is_whole || self.is_log {
            step.max(1.0)
        } else {
            step
        };
        let steps = (0..count).map(|at| ((self.low / step).floor() + at as f64) * step);
        let values: Vec<f64> = match self.is_log {
            true => {
                let multiples: &[f64] = if self.high - self.low < 2.0 {
                    &[1.0, 2.0, 5.0]
                } else {
                    &[1.0]
                };
                steps
                    .flat_map(|power| {
                        multiples
                            .iter()
                            .map(move |multiple| multiple * 10f64.powf(power))
                    })
                    .collect()
            }
            false => steps.collect(),
        };
        let style = Style::terminal(13);
        let text = |value: f64| {
            if value.abs() >= 1e7 && step >= 1e-3 * value.abs() {
                let rounded: f64 = format!("{value:.6e}").parse().unwrap_or(value);
                format!("{rounded:e}")
            } else {
                style.short(value)
            }
        };
        values
            .into_iter()
            .map(|value| (value, text(value)))
            .collect()
    }
}
