//! Takes out of columns their weighted least-squares fit on the effects, and leaves their means.

use rand::RngExt;

use super::cells::Cells;
use super::gradients::{Equations, TOGETHER, Target};
use super::{Effects, Way};
use crate::diagnostic::Result;
use crate::linalg::{dot, parallel};
use crate::stats::data::pieces;
use crate::stats::least_squares::ALIASED;
use crate::stats::random;

/// So many rows stay in the cache while each way reads them.
const BLOCK_ROWS: usize = 2048;
/// A column that keeps less than this share of its length has lost digits, and is swept again.
const CANCELLED: f64 = 1e-3;
/// The share of a column's size that is rounding.
const ROUNDING: f64 = 1e-14;

/// What sweeps any columns on some rows.
pub struct Sweeper<'a> {
    ways: &'a [Way],
    /// `None` if every row has weight 1.
    weights: Option<&'a [f64]>,
    weight: f64,
    cells: Cells,
    components: Vec<u32>,
    equations: Equations,
}

/// A column less its effects. One that they explain is exactly its mean.
pub struct Swept {
    pub values: Vec<f64>,
    /// Their weighted mean over the rows is 0.
    pub effects: Effects,
    pub mean: f64,
    /// About the mean, before the sweep.
    pub squares: f64,
    /// And after it.
    left: f64,
}

/// What the effects depend on in a column.
struct Tally {
    mean: f64,
    squares: f64,
    /// Of the centred column.
    group_means: Vec<f64>,
    /// For each level of the other ways, the sum of the column less its groups' means.
    sums: Vec<f64>,
}

impl<'a> Sweeper<'a> {
    pub fn new(ways: &'a [Way], weights: Option<&'a [f64]>) -> Self {
        let cells = Cells::new(ways, weights);
        Sweeper {
            ways,
            weights,
            weight: cells.group_weights.iter().sum(),
            components: cells.components(),
            equations: Equations::new(&cells),
            cells,
        }
    }

    /// For each way, whether each level has rows.
    pub fn presence(&self) -> Vec<Vec<bool>> {
        let weights = self.by_way(self.cells.group_weights.clone(), &self.cells.level_weights);
        let of_way = |weights: Vec<f64>| weights.iter().map(|&weight| weight > 0.0).collect();
        weights.by_way.into_iter().map(of_way).collect()
    }

    /// The effects' parameters, the constant among them: exact for two ways, and for more never too
    /// few. `copies` says how many levels each level stands for.
    pub fn rank(&self, copies: &[Vec<u32>]) -> usize {
        self.cells.rank(&self.components, copies)
    }

    /// Effects that cancel in every fitted row, and, being random, in no other combination of
    /// levels that the fit leaves open.
    pub fn ambiguity(&self) -> Result<Effects> {
        let mut random = random::stream(0, 0);
        let draw = |way: &Way| (0..way.count).map(|_| random.random::<f64>()).collect();
        let mut effects = Effects {
            by_way: self.ways.iter().map(draw).collect(),
        };
        let mut values = vec![0.0; self.ways[0].codes.len()];
        effects.add_to(1.0, self.ways, 0, &mut values);
        effects.add(-1.0, &self.effects_of(values)?);
        Ok(effects)
    }

    /// The effects that fit a column, with its mean in them.
    pub fn effects_of(&self, values: Vec<f64>) -> Result<Effects> {
        let Swept {
            mut effects, mean, ..
        } = self.sweep(vec![values])?.remove(0);
        (effects.by_way[0].iter_mut()).for_each(|effect| *effect += mean);
        Ok(effects)
    }

    pub fn sweep(&self, columns: Vec<Vec<f64>>) -> Result<Vec<Swept>> {
        let mut swept = self.sweep_once(columns)?;
        let is_explained = |column: &Swept| {
            let rounding = (ROUNDING * column.mean).powi(2) * self.weight;
            column.left <= ALIASED * ALIASED * column.squares + rounding
        };
        let mut rough = Vec::from_iter(swept.iter_mut().filter(|column| {
            !is_explained(column) && column.left < CANCELLED * CANCELLED * column.squares
        }));
        let rests = (rough.iter_mut()).map(|column| std::mem::take(&mut column.values));
        let again = self.sweep_once(rests.collect())?;
        for (column, again) in rough.into_iter().zip(again) {
            column.effects.add(1.0, &again.effects);
            column.values = again.values;
            column.left = again.left;
        }
        for column in swept.iter_mut().filter(|column| is_explained(column)) {
            column.values.fill(column.mean);
        }
        Ok(swept)
    }

    fn sweep_once(&self, columns: Vec<Vec<f64>>) -> Result<Vec<Swept>> {
        let work = 20 * self.ways[0].codes.len();
        let tallies = parallel::map(columns.len(), work, |at| self.tally(&columns[at]));
        let targets = Vec::from_iter(tallies.iter().map(|tally| Target {
            sums: &tally.sums,
            squares: tally.squares,
        }));
        let batches = Vec::from_iter(targets.chunks(TOGETHER));
        let solve = |at: usize| self.equations.solve(&self.cells, batches[at]);
        let solutions = parallel::try_map(batches.len(), work, solve)?.concat();
        let unswept = |(values, tally): (Vec<f64>, &Tally)| Swept {
            values,
            effects: Effects { by_way: Vec::new() },
            mean: tally.mean,
            squares: tally.squares,
            left: 0.0,
        };
        let mut swept = Vec::from_iter(columns.into_iter().zip(&tallies).map(unswept));
        parallel::for_pieces(&mut swept, 1, work, |at, piece| {
            self.subtract(&mut piece[0], &tallies[at], &solutions[at])
        });
        Ok(swept)
    }

    /// Writes the values of the rows from `start` on, less `mean` and times their weights. Returns
    /// their weighted sum of squares.
    fn weigh(&self, values: &[f64], mean: f64, start: usize, out: &mut Vec<f64>) -> f64 {
        out.clear();
        out.extend(values.iter().map(|value| value - mean));
        let Some(weights) = self.weights else {
            return dot(out, out);
        };
        let mut squares = 0.0;
        for (value, weight) in out.iter_mut().zip(&weights[start..]) {
            squares += weight * *value * *value;
            *value *= weight;
        }
        squares
    }

    fn tally(&self, values: &[f64]) -> Tally {
        let cells = &self.cells;
        let mut weighted = Vec::new();
        let mut rise = 0.0;
        let ones = [1.0; BLOCK_ROWS];
        for rows in pieces(0..values.len(), BLOCK_ROWS) {
            self.weigh(&values[rows.clone()], values[0], rows.start, &mut weighted);
            rise += dot(&weighted, &ones[..rows.len()]);
        }
        let mean = values[0] + rise / self.weight;
        let mut squares = 0.0;
        let mut group_means = vec![0.0; cells.group_weights.len()];
        let mut sums = vec![0.0; cells.level_weights.len()];
        for rows in pieces(0..values.len(), BLOCK_ROWS) {
            squares += self.weigh(&values[rows.clone()], mean, rows.start, &mut weighted);
            let add_up = |way: usize, sums: &mut [f64]| {
                for (&level, value) in self.ways[way].codes[rows.clone()].iter().zip(&weighted) {
                    sums[level as usize] += value;
                }
            };
            add_up(cells.longest, &mut group_means);
            for (way, numbers) in &cells.others {
                add_up(*way, &mut sums[numbers.clone()]);
            }
        }
        for (group, mean) in group_means.iter_mut().enumerate() {
            *mean /= cells.group_weights[group].max(f64::MIN_POSITIVE);
            cells.visit(group, |level, weight| sums[level] -= weight * *mean);
        }
        self.balance(&mut sums);
        Tally {
            mean,
            squares,
            group_means,
            sums,
        }
    }

    /// The sums of a connected set cancel but for rounding, which no effects could fit.
    fn balance(&self, sums: &mut [f64]) {
        let weights = &self.cells.level_weights;
        let mut excess = vec![0.0; sums.len()];
        let mut totals = vec![f64::MIN_POSITIVE; sums.len()];
        for (level, &root) in self.components.iter().enumerate() {
            excess[root as usize] += sums[level];
            totals[root as usize] += weights[level];
        }
        for (level, &root) in self.components.iter().enumerate() {
            sums[level] -= excess[root as usize] * (weights[level] / totals[root as usize]);
        }
    }

    /// Takes out the effects, of which `solution` has those of the other ways.
    fn subtract(&self, column: &mut Swept, tally: &Tally, solution: &[f64]) {
        let cells = &self.cells;
        let of_group = |(group, mean): (usize, &f64)| {
            let mut sum = 0.0;
            cells.visit(group, |level, weight| sum += weight * solution[level]);
            mean - sum / cells.group_weights[group].max(f64::MIN_POSITIVE)
        };
        let of_groups = tally.group_means.iter().enumerate().map(of_group);
        column.effects = self.by_way(of_groups.collect(), solution);
        let mut weighted = Vec::new();
        for rows in pieces(0..column.values.len(), BLOCK_ROWS) {
            let values = &mut column.values[rows.clone()];
            column.effects.add_to(-1.0, self.ways, rows.start, values);
            column.left += self.weigh(values, tally.mean, rows.start, &mut weighted);
        }
    }

    fn by_way(&self, of_groups: Vec<f64>, of_others: &[f64]) -> Effects {
        let others = self.cells.others.iter();
        let mut by_way =
            Vec::from_iter(others.map(|(_, numbers)| of_others[numbers.clone()].to_vec()));
        by_way.insert(self.cells.longest, of_groups);
        Effects { by_way }
    }
}
