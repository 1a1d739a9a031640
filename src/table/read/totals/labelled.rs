//! Rows labelled as totals or means, tried against the rows that they could sum up.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::labels::Claim;
use super::{is_sum, last_place};
use crate::table::Column;

/// How many groups a total of subtotals may span, short of the whole table.
const MOST_GROUPS: usize = 40;

/// The rows that bear one label, such as "Total".
pub struct Labelled {
    pub label: String,
    pub claim: Claim,
    pub rows: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Moments {
    fn of(value: f64) -> Self {
        if value.is_nan() {
            Self::default()
        } else {
            Self {
                count: 1.0,
                mean: value,
                squares: 0.0,
            }
        }
    }

    fn and(self, other: Self) -> Self {
        let count = self.count + other.count;
        let share = other.count / count.max(1.0);
        let step = other.mean - self.mean;
        let squares = self.squares + other.squares + step * step * self.count * share;
        Self {
            count,
            mean: self.mean + step * share,
            squares,
        }
    }

    fn bear_out(self, claim: Claim, value: f64) -> bool {
        // A whole number near the mean is too easily chance.
        let rounding = if value.fract() == 0.0 {
            (0.005 * value.abs()).min(0.5)
        } else {
            0.5001 * last_place(value)
        };
        let rounds_to = |exact: f64| {
            self.squares > 0.0 && (exact - value).abs() <= rounding.max(1e-9 * value.abs())
        };
        match claim {
            Claim::Sum => {
                let sum = self.mean * self.count;
                is_sum(value, sum, self.count, 1e-2)
                    || (value != 0.0 && (sum - value).abs() <= 1e-3 * value.abs())
            }
            Claim::Mean => rounds_to(self.mean),
            Claim::Deviation => [self.count, self.count - 1.0]
                .iter()
                .any(|n| rounds_to((self.squares / n).sqrt())),
        }
    }
}

/// One column without the rows in `cuts`: in the runs between them, and in the groups of each key.
struct Groups<'a> {
    cuts: &'a [usize],
    runs: Vec<Moments>,
    whole: Moments,
    keyed: Vec<(&'a [u32], HashMap<u32, Moments>)>,
}

impl<'a> Groups<'a> {
    fn new(values: &[f64], cuts: &'a [usize], keys: &'a [Vec<u32>]) -> Self {
        let mut runs = vec![Moments::default(); cuts.len() + 1];
        let wanted = |key: &[u32]| {
            cuts.iter()
                .map(|&row| (key[row], Moments::default()))
                .collect()
        };
        let mut keyed: Vec<(&[u32], HashMap<u32, Moments>)> =
            keys.iter().map(|key| (&key[..], wanted(key))).collect();
        let mut run = 0;
        for (row, &value) in values.iter().enumerate() {
            if cuts.get(run) == Some(&row) {
                run += 1;
                continue;
            }
            runs[run] = runs[run].and(Moments::of(value));
            for group in keyed
                .iter_mut()
                .filter_map(|(key, groups)| groups.get_mut(&key[row]))
            {
                *group = group.and(Moments::of(value));
            }
        }
        Self {
            cuts,
            whole: runs.iter().copied().fold(Moments::default(), Moments::and),
            runs,
            keyed,
        }
    }

    /// The sets of rows that `row` could sum up.
    fn around(&self, row: usize) -> impl Iterator<Item = Moments> {
        let (above, below) = self
            .runs
            .split_at(self.cuts.partition_point(|&cut| cut <= row));
        let growing = |all: &mut Moments, run: &Moments| {
            *all = all.and(*run);
            Some(*all)
        };
        let above = above
            .iter()
            .rev()
            .take(MOST_GROUPS)
            .scan(Moments::default(), growing);
        let below = below
            .iter()
            .take(MOST_GROUPS)
            .scan(Moments::default(), growing);
        above.chain(below).chain([self.whole]).chain(
            self.keyed
                .iter()
                .map(move |(key, groups)| groups[&key[row]]),
        )
    }
}

/// The labelled rows that some column bears out. `known` are totals already; `keys` group a panel's
/// rows.
pub fn borne_out(
    labelled: &[Labelled],
    numbers: &[&[f64]],
    keys: &[&Column],
    known: &BTreeSet<usize>,
) -> Vec<usize> {
    let cuts: BTreeSet<usize> = labelled
        .iter()
        .flat_map(|label| &label.rows)
        .chain(known)
        .copied()
        .collect();
    let cuts = Vec::from_iter(cuts);
    let keys: Vec<Vec<u32>> = keys
        .iter()
        .map(|key| key.as_factor().codes.to_vec())
        .collect();
    let mut found = Vec::new();
    // A group of one row bears out its subtotal only by equalling it in every column.
    let mut repeats = BTreeMap::<usize, usize>::new();
    for values in numbers {
        let groups = Groups::new(values, &cuts, &keys);
        for Labelled { claim, rows, .. } in labelled {
            let holds = |&&row: &&usize| {
                groups
                    .around(row)
                    .any(|group| group.count > 1.0 && group.bear_out(*claim, values[row]))
            };
            let held: Vec<usize> = rows.iter().filter(holds).copied().collect();
            // A level such as "Average" fits here and there by chance.
            let needed = if *claim == Claim::Sum { 0.5 } else { 0.7 };
            if held.len() as f64 >= needed * rows.len() as f64 {
                found.extend(held);
                for &row in rows
                    .iter()
                    .filter(|&&row| row > 0 && values[row] == values[row - 1])
                {
                    *repeats.entry(row).or_default() += 1;
                }
            }
        }
    }
    found.extend(
        repeats
            .into_iter()
            .filter(|&(_, columns)| columns == numbers.len())
            .map(|(row, _)| row),
    );
    found
}
