//! Histograms and box plots.

use unicode_width::UnicodeWidthStr;

use super::Plot;
use super::data::{Group, Variable, mirrored, split};
use crate::document::{Axis, Chart, Mark, Tone};
use crate::message::msg;
use crate::stats::shape::{Bins, BoxStatistics};
use crate::value::{Value, record};

/// The characters that fit along the horizontal axis.
const ROOM_FOR_NAMES: usize = 62;

/// A panel for each group, all with the same bins and the same height.
pub fn histogram(x: &Variable, groups: &[Group], wanted_bins: Option<usize>) -> Plot {
    let samples: Vec<Vec<f64>> = groups
        .iter()
        .map(|group| x.within(group).collect())
        .collect();
    let all = samples.concat();
    let bins = Bins::over(&all, wanted_bins);
    let breaks = bins.breaks();
    let counts: Vec<Vec<usize>> = samples.iter().map(|sample| bins.counts(sample)).collect();
    let highest = counts.iter().flatten().copied().max().unwrap_or(1);
    let mut panels = Vec::new();
    let mut records = Vec::new();
    for (series, (group, counts)) in groups.iter().zip(counts).enumerate() {
        let mut panel = Chart::new(&group.name, "", "");
        panel.y.range = Some((0.0, 1.05 * highest as f64));
        let corners = |(ends, &count): (&[f64], &usize)| [(ends[0], 0.0), (ends[1], count as f64)];
        let columns = breaks.windows(2).zip(&counts).flat_map(corners);
        panel.add(Mark::Columns, Tone::Series(series), "", columns);
        panels.push(panel);
        records.push(record! { "group" => group.field(), "counts" => Value::list(counts) });
    }
    let chart = Chart::new(
        msg!(chart_histogram, x = x.name()),
        x.name(),
        msg!(chart_count),
    );
    let fields = vec![
        ("breaks", breaks.into()),
        ("counts", Value::list(bins.counts(&all))),
        ("groups", Value::list(records)),
    ];
    Plot::new(split(chart, panels), fields)
}

/// A box for each group. `by` names the columns that make them.
pub fn boxes_of_groups(y: &Variable, groups: &[Group], by: &str) -> Plot {
    let name = |group: &Group| {
        if by.is_empty() {
            " ".to_string()
        } else {
            group.level.clone()
        }
    };
    let axis = Axis {
        label: by.to_string(),
        categories: groups.iter().map(name).collect(),
        ..Axis::default()
    };
    let mut boxes = Boxes::new(y, axis);
    for (at, group) in groups.iter().enumerate() {
        let place = Place {
            category: at,
            series: 0,
            series_count: 1,
        };
        boxes.add(y.within(group).collect(), place, None);
    }
    boxes.finish()
}

/// A box for each level of `x`, with the groups side by side.
pub fn boxes_of_levels(y: &Variable, x: &Variable, groups: &[Group]) -> Plot {
    let mut boxes = Boxes::new(y, x.axis.clone());
    for (series, group) in groups.iter().enumerate() {
        let mut samples = vec![Vec::new(); x.axis.categories.len()];
        for (level, value) in x.within(group).zip(y.within(group)) {
            samples[level as usize].push(value);
        }
        for (category, sample) in samples.into_iter().enumerate() {
            if !sample.is_empty() {
                let place = Place {
                    category,
                    series,
                    series_count: groups.len(),
                };
                boxes.add(sample, place, Some(group));
            }
        }
    }
    boxes.finish()
}

/// Where a box stands: at a category, as one of several side by side.
struct Place {
    category: usize,
    series: usize,
    series_count: usize,
}

/// A box plot in the making.
struct Boxes {
    chart: Chart,
    records: Vec<Value>,
}

impl Boxes {
    fn new(y: &Variable, x: Axis) -> Boxes {
        let title = match x.label.as_str() {
            "" => msg!(chart_box, y = y.name()),
            x => msg!(chart_box_by, y = y.name(), x),
        };
        let chart = Chart {
            title: title.into(),
            x,
            y: y.axis.clone(),
            ..Chart::default()
        };
        Boxes {
            chart,
            records: Vec::new(),
        }
    }

    fn add(&mut self, sample: Vec<f64>, place: Place, group: Option<&Group>) {
        let n = sample.len();
        let BoxStatistics { five, outliers } = BoxStatistics::of(sample);
        let [low, lower, median, upper, high] = five;
        let levels = &self.chart.x.categories;
        let level = (!self.chart.x.label.is_empty()).then(|| levels[place.category].clone());
        let span = if levels.len() * place.series_count == 1 {
            0.4
        } else {
            0.75
        };
        let slot = span / place.series_count as f64;
        let middle = place.category as f64 - span / 2.0 + (place.series as f64 + 0.5) * slot;
        let across = |y: f64, half: f64| [(middle - half * slot, y), (middle + half * slot, y)];
        let corners = [(middle - 0.4 * slot, lower), (middle + 0.4 * slot, upper)];
        let strokes = [
            across(median, 0.4),
            across(low, 0.2),
            across(high, 0.2),
            [(middle, low), (middle, lower)],
            [(middle, upper), (middle, high)],
        ];
        let tone = Tone::Series(place.series);
        let name = group.map_or("", |group| &group.name);
        self.chart.add(Mark::Boxes, tone, name, corners);
        self.chart.add(Mark::Strokes, tone, "", strokes.concat());
        self.chart.add(
            Mark::Points,
            tone,
            "",
            outliers.iter().map(|&y| (middle, y)),
        );
        self.records.push(record! {
            "level" => level,
            "group" => group.map(Group::field),
            "n" => n,
            "stats" => five.to_vec(),
            "outliers" => outliers,
        });
    }

    /// The boxes lie on their sides if their names don't fit under them.
    fn finish(self) -> Plot {
        let names = &self.chart.x.categories;
        let widest = names.iter().map(|name| name.width()).max().unwrap_or(0);
        let fits = names.len() * (widest + 1) <= ROOM_FOR_NAMES;
        let mut chart = self.chart;
        if !fits {
            chart = mirrored(chart);
            let last = chart.y.categories.len() as f64 - 1.0;
            chart.y.categories.reverse();
            for (_, y) in chart.layers.iter_mut().flat_map(|layer| &mut layer.points) {
                *y = last - *y;
            }
        }
        Plot::new(chart, vec![("boxes", Value::list(self.records))])
    }
}
