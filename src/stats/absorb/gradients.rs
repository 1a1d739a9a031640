//! The effects of the other ways once the longest is eliminated, by conjugate gradients (Hestenes
//! and Stiefel, 1952) with the diagonal as preconditioner.
//!
//! A group of one cell drops out of these equations, so a panel with few movers has few left.

use std::array::from_fn;

use super::cells::Cells;
use crate::diagnostic::{Result, bail};
use crate::linalg::{parallel, vectorised};
use crate::watch;

/// So many columns share each pass over the cells. None changes a digit of another.
pub const TOGETHER: usize = 8;
/// The share of a column's length that its effects may leave unsettled.
const TOLERANCE: f64 = 1e-12;
const MOST_STEPS: usize = 100_000;
/// From so many cells on, a pass is split in two.
const MANY_CELLS: usize = 100_000;

/// A number for each column, in one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([f64; TOGETHER]);

impl Lanes {
    fn all(value: f64) -> Lanes {
        Lanes([value; TOGETHER])
    }

    /// `self + a b`
    #[inline(always)]
    fn plus(self, Lanes(a): Lanes, Lanes(b): Lanes) -> Lanes {
        let Lanes(mut sums) = self;
        for lane in 0..TOGETHER {
            sums[lane] += a[lane] * b[lane];
        }
        Lanes(sums)
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Lanes {
        let Lanes(values) = self;
        Lanes(values.map(|value| value * factor))
    }

    fn at(&self, lane: usize) -> f64 {
        let Lanes(values) = self;
        values[lane]
    }
}

/// One column's right side, and its sum of squares.
pub struct Target<'a> {
    pub sums: &'a [f64],
    pub squares: f64,
}

/// The normal equations of the other ways' dummies, each less its groups' means.
pub struct Equations {
    /// The groups of several cells.
    movers: Vec<u32>,
    /// The reciprocals of the diagonal; 0 for a level that the groups explain.
    reciprocals: Vec<f64>,
}

impl Equations {
    pub fn new(cells: &Cells) -> Equations {
        let groups = 0..cells.group_weights.len() as u32;
        let movers = Vec::from_iter(groups.filter(|&group| cells.of(group as usize).len() > 1));
        let mut diagonal = vec![0.0; cells.level_weights.len()];
        let mut shared = vec![0.0; diagonal.len()];
        for group in movers.iter().map(|&group| group as usize) {
            let total: f64 = cells.weights[cells.of(group)].iter().sum();
            let share = total.recip();
            cells.visit(group, |level, weight| shared[level] += weight);
            cells.visit(group, |level, _| {
                let weight = std::mem::take(&mut shared[level]);
                diagonal[level] += weight * share * (total - weight);
            });
        }
        // A level that is barely connected must not magnify its rounding.
        let reciprocal = |(entry, weight): (f64, &f64)| match entry > 0.0 {
            true => entry.max(1e-6 * weight).recip(),
            false => 0.0,
        };
        let entries = diagonal.into_iter().zip(&cells.level_weights);
        Equations {
            movers,
            reciprocals: entries.map(reciprocal).collect(),
        }
    }

    /// The matrix times `effects`.
    fn apply(&self, cells: &Cells, effects: &[Lanes]) -> Vec<Lanes> {
        let is_long =
            cells.weights.len() - cells.group_weights.len().min(cells.weights.len()) > MANY_CELLS;
        let length = self.movers.len().div_ceil(1 + usize::from(is_long));
        let parts = Vec::from_iter(self.movers.chunks(length.max(1)));
        let sums = parallel::map(parts.len(), usize::MAX, |part| {
            let mut sums = vec![Lanes::default(); effects.len()];
            vectorised!(match cells.others.len() {
                1 => add_products(cells, 1, parts[part], effects, &mut sums),
                width => add_products(cells, width, parts[part], effects, &mut sums),
            });
            sums
        });
        let add = |mut total: Vec<Lanes>, part: Vec<Lanes>| {
            (total.iter_mut().zip(part))
                .for_each(|(total, part)| *total = total.plus(Lanes::all(1.0), part));
            total
        };
        sums.into_iter().reduce(add).unwrap_or_default()
    }

    /// The effects for each of at most `TOGETHER` columns.
    pub fn solve(&self, cells: &Cells, targets: &[Target]) -> Result<Vec<Vec<f64>>> {
        let count = self.reciprocals.len();
        let of_level = |level: usize| {
            Lanes(from_fn(|lane| {
                targets.get(lane).map_or(0.0, |target| target.sums[level])
            }))
        };
        let size_of = |residuals: &[Lanes]| {
            let levels = residuals.iter().zip(&self.reciprocals);
            levels.fold(Lanes::default(), |sum, (&residual, &reciprocal)| {
                sum.plus(residual, residual.times(reciprocal))
            })
        };
        let mut residuals = Vec::from_iter((0..count).map(of_level));
        let mut effects = vec![Lanes::default(); count];
        let mut direction = effects.clone();
        let mut size = size_of(&residuals);
        let mut carried = Lanes::default();
        for _ in 0..MOST_STEPS.min(1000 + 20 * count) {
            let is_open: [bool; TOGETHER] = from_fn(|lane| {
                let is_settled =
                    |target: &Target| size.at(lane) <= TOLERANCE * TOLERANCE * target.squares;
                !targets.get(lane).is_none_or(is_settled)
            });
            if !is_open.contains(&true) {
                let column = |lane| effects.iter().map(|effect| effect.at(lane)).collect();
                return Ok((0..targets.len()).map(column).collect());
            } else if (0..TOGETHER).any(|lane| !size.at(lane).is_finite()) {
                break;
            }
            watch::check()?;
            let ratio = |above: Lanes, below: Lanes| {
                Lanes(from_fn(|lane| match is_open[lane] {
                    true => above.at(lane) / below.at(lane),
                    false => 0.0,
                }))
            };
            for level in 0..count {
                let descent = residuals[level].times(self.reciprocals[level]);
                direction[level] = descent.plus(carried, direction[level]);
            }
            let image = self.apply(cells, &direction);
            let curvature = (direction.iter().zip(&image))
                .fold(Lanes::default(), |sum, (&a, &b)| sum.plus(a, b));
            let length = ratio(size, curvature);
            for level in 0..count {
                effects[level] = effects[level].plus(length, direction[level]);
                residuals[level] = residuals[level].plus(length.times(-1.0), image[level]);
            }
            let before = std::mem::replace(&mut size, size_of(&residuals));
            carried = ratio(size, before);
        }
        bail!(absorbed_did_not_converge)
    }
}

/// Adds to each level's sum its cells' weighted effects, each less its group's mean.
#[inline(always)]
fn add_products(
    cells: &Cells,
    width: usize,
    groups: &[u32],
    effects: &[Lanes],
    sums: &mut [Lanes],
) {
    let one = Lanes::all(1.0);
    for &group in groups {
        let range = cells.of(group as usize);
        let levels = &cells.levels[range.start * width..range.end * width];
        let weights = &cells.weights[range];
        let mut total = Lanes::default();
        for (levels, &weight) in levels.chunks_exact(width).zip(weights) {
            for &level in levels {
                total = total.plus(Lanes::all(weight), effects[level as usize]);
            }
        }
        let less_mean = total.times(-1.0 / cells.group_weights[group as usize]);
        for (levels, &weight) in levels.chunks_exact(width).zip(weights) {
            let mut value = less_mean;
            for &level in levels {
                value = value.plus(one, effects[level as usize]);
            }
            for &level in levels {
                sums[level as usize] = sums[level as usize].plus(Lanes::all(weight), value);
            }
        }
    }
}
