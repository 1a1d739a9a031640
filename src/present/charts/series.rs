//! Charts of values in order: lines, and autocorrelations.

use super::Plot;
use super::data::{Group, Variable, split};
use super::fit::weighted_residuals;
use crate::diagnostic::{Result, bail};
use crate::document::{Axis, Chart, Mark, Style, Tone};
use crate::message::{Message, Noun, counted, listed, msg};
use crate::model::{Fitted, Model};
use crate::stats::distribution::NORMAL;
use crate::stats::shape::autocorrelations;
use crate::value::{Value, record};

/// A longer line keeps only the lowest and the highest point in each of this many slices.
const SLICES: usize = 500;

/// Each of `ys` in the order of `t`. With several of them and groups too, each has a panel.
pub fn lines(t: &Variable, ys: &[Variable], mut groups: Vec<Group>) -> Plot {
    let time = |row: &u32| t.values[*row as usize];
    for group in &mut groups {
        let mut timed: Vec<(f64, u32)> = group.rows.iter().map(|row| (time(row), *row)).collect();
        timed.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        group.rows = timed.into_iter().map(|(_, row)| row).collect();
    }
    let is_grouped = !groups[0].name.is_empty();
    let new_panel = |title: &str| Chart {
        x: Axis {
            is_time: t.axis.is_time || !t.axis.categories.is_empty(),
            ..t.axis.clone()
        },
        ..Chart::new(title, "", "")
    };
    let line = |y: &Variable, group: &Group| t.within(group).zip(y.within(group)).collect();
    let mut panels = Vec::new();
    if is_grouped {
        for y in ys {
            let mut panel = new_panel(if ys.len() > 1 { y.name() } else { "" });
            for (series, group) in groups.iter().enumerate() {
                add_line(&mut panel, series, &group.name, line(y, group));
            }
            panels.push(panel);
        }
    } else {
        let mut panel = new_panel("");
        for (series, y) in ys.iter().enumerate() {
            let name = if ys.len() > 1 { y.name() } else { "" };
            add_line(&mut panel, series, name, line(y, &groups[0]));
        }
        panels.push(panel);
    }
    let names: Vec<&str> = ys.iter().map(Variable::name).collect();
    let title = msg!(chart_lines, y = listed(&names), x = t.name());
    let chart = Chart::new(
        title,
        t.name(),
        if let [only] = names[..] { only } else { "" },
    );
    let mut plot = Plot::new(split(chart, panels), vec![("columns", Value::list(names))]);
    let repeats = |group: &Group| {
        group
            .rows
            .windows(2)
            .any(|two| time(&two[0]) == time(&two[1]))
    };
    if groups.iter().any(repeats) {
        plot.notes.push(msg!(plot_time_repeats, name = t.name()));
    }
    plot
}

/// A value between two gaps has no line to lie on, so it is a point.
fn add_line(chart: &mut Chart, series: usize, name: &str, points: Vec<(f64, f64)>) {
    let points = if points.len() > 4 * SLICES {
        outline(&points)
    } else {
        points
    };
    let runs = points.split(|(_, y)| y.is_nan());
    let alone: Vec<(f64, f64)> = runs
        .filter(|run| run.len() == 1)
        .map(|run| run[0])
        .collect();
    chart.add(Mark::Line, Tone::Series(series), name, points);
    chart.add(Mark::Points, Tone::Series(series), "", alone);
}

/// The extremes of each slice, which look the same as the whole line.
fn outline(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let (start, _) = points[0];
    let (end, _) = points[points.len() - 1];
    let slice = |&(x, _): &(f64, f64)| ((x - start) / (end - start) * SLICES as f64) as usize;
    let extremes = |part: &[(f64, f64)]| {
        let present = || part.iter().copied().filter(|(_, y)| !y.is_nan());
        let by_height = |(_, a): &(f64, f64), (_, b): &(f64, f64)| a.total_cmp(b);
        let lowest = present().min_by(by_height).unwrap_or(Chart::GAP);
        let highest = present().max_by(by_height).unwrap_or(Chart::GAP);
        if lowest <= highest {
            [lowest, highest]
        } else {
            [highest, lowest]
        }
    };
    points
        .chunk_by(|a, b| slice(a) == slice(b))
        .flat_map(extremes)
        .collect()
}

/// How autocorrelations are drawn.
pub struct Correlogram<'a> {
    /// Otherwise 10 log₁₀ n.
    pub lags: Option<usize>,
    pub level: f64,
    pub style: &'a Style,
}

impl Correlogram<'_> {
    /// Of a column, with a panel for each group.
    pub fn of_column(&self, x: &Variable, groups: &[Group]) -> Result<Plot> {
        let series = groups
            .iter()
            .map(|group| (Some(group), x.within(group).collect()));
        self.plot(msg!(chart_acf, x = x.name()), series.collect())
    }

    /// Of a model's residuals, in the order of time or of its table. Rows that it left out stay as gaps.
    pub fn of_residuals(&self, model: &Model) -> Result<Plot> {
        let Fitted {
            candidates, choice, ..
        } = model.fitted()?;
        if choice
            .solution
            .as_ref()
            .is_some_and(|solution| solution.is_exact)
        {
            bail!(plot_acf_constant);
        }
        let data = &candidates.problem.data;
        let place = |row: usize| match &data.keys.times {
            Some(times) => times[data.table_row(row)] as usize,
            None => data.table_row(row),
        };
        let first = (0..data.n).map(place).min().unwrap_or(0);
        let last = (0..data.n).map(place).max().unwrap_or(0);
        let mut series = vec![f64::NAN; last - first + 1];
        for (row, residual) in weighted_residuals(model)?.into_iter().enumerate() {
            series[place(row) - first] = residual;
        }
        let gaps = series.len() - data.n;
        let mut plot = self.plot(msg!(chart_acf_residuals), vec![(None, series)])?;
        if gaps > 0 {
            plot.left_out
                .push(msg!(plot_gaps_keep_places, rows = counted(gaps, Noun::Row)));
        }
        Ok(plot)
    }

    fn plot(&self, title: Message, all: Vec<(Option<&Group>, Vec<f64>)>) -> Result<Plot> {
        let band_name = msg!(chart_acf_band, level = self.style.percent(self.level));
        let mut panels = Vec::new();
        let mut records = Vec::new();
        for (group, series) in all {
            let name = group.map_or("", |group| &group.name);
            let most = series.len() - 1;
            let usual = (10.0 * (series.len() as f64).log10()) as usize;
            let lags = self.lags.unwrap_or(usual.min(most));
            let Some(found) = autocorrelations(&series, lags) else {
                match name {
                    "" => bail!(plot_acf_constant),
                    group => bail!(plot_acf_constant_in, group),
                }
            };
            if lags > most {
                bail!(plot_too_many_lags, lags, most);
            }
            let n = series.iter().filter(|value| !value.is_nan()).count();
            let band = NORMAL.critical(self.level) / (n as f64).sqrt();
            let mut panel = Chart::new(name, "", "");
            panel.add(
                Mark::Level,
                Tone::Series(1),
                &band_name,
                [(f64::NAN, -band), (f64::NAN, band)],
            );
            panel.add(
                Mark::Line,
                Tone::Muted,
                "",
                [(0.0, 0.0), (lags as f64 + 1.0, 0.0)],
            );
            let spike = |(lag, &height): (u32, &f64)| [(lag.into(), 0.0), (lag.into(), height)];
            panel.add(
                Mark::Strokes,
                Tone::Series(0),
                "",
                (1..).zip(&found).flat_map(spike),
            );
            panels.push(panel);
            records.push(record! {
                "group" => group.map(Group::field),
                "n" => n,
                "acf" => found,
                "band" => band,
            });
        }
        let fields = match &records[..] {
            [only] if panels[0].title.is_empty() => {
                let field = |name| Ok((name, only.field(name)?));
                ["n", "acf", "band"]
                    .into_iter()
                    .map(field)
                    .collect::<Result<_>>()?
            }
            _ => vec![("groups", Value::list(records))],
        };
        let chart = Chart::new(title, msg!(chart_lag), msg!(chart_autocorrelation));
        Ok(Plot::new(split(chart, panels), fields))
    }
}
