//! A quadratic plus a penalty on each block's length, minimised by block coordinate descent. Where
//! that is slow, a Newton step on the nonzero blocks takes over.

use std::ops::Range;

use super::basis::{Group, Hessian};
use super::{length, violation};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Cholesky, Columns, axpy, dot, eigenvalues, vectorised};
use crate::stats::penalty::shape::Shape;
use crate::watch;

const MOST_SWEEPS: usize = 100_000;
const MOST_HALVINGS: usize = 12;

/// Some coordinates, and the quadratic's negative gradient there.
#[derive(Clone)]
pub struct Place {
    pub values: Vec<f64>,
    pub gradient: Vec<f64>,
}

struct Block {
    range: Range<usize>,
    /// No direction within the block has more.
    curvature: f64,
}

/// A Hessian, cut into blocks. Its methods take a penalty for each.
pub struct Quadratic {
    pub hessian: Hessian,
    blocks: Vec<Block>,
}

impl Quadratic {
    /// Under the prior weights, each group `is_orthonormal`.
    pub fn new(hessian: Hessian, groups: &[&Group], is_orthonormal: bool) -> Result<Self> {
        let mut blocks = Vec::new();
        let mut first = 0;
        for group in groups {
            let rank = group.range.len();
            let curvature = if is_orthonormal {
                1.0
            } else {
                let within = hessian.cross.view((first, first), (rank, rank));
                eigenvalues(&within.into_owned())?[rank - 1].max(1e-12 * hessian.weight)
            };
            let range = first..first + rank;
            blocks.push(Block { range, curvature });
            first += rank;
        }
        Ok(Self { hessian, blocks })
    }

    /// Multiplies every curvature, which shortens the steps.
    pub fn stiffen(&mut self, factor: f64) {
        self.hessian.cross *= factor;
        self.hessian.weight *= factor;
        (self.blocks.iter_mut()).for_each(|block| block.curvature *= factor);
    }

    /// Sets the coordinates from `first` on.
    pub fn shift(&self, place: &mut Place, first: usize, values: &[f64]) {
        vectorised!(for (at, &value) in (first..).zip(values) {
            if value != place.values[at] {
                let column = self.hessian.cross.col(at);
                axpy(place.values[at] - value, column, &mut place.gradient);
                place.values[at] = value;
            }
        })
    }

    /// Goes to `values` unless the objective is higher there, and says whether it did.
    pub fn try_move(&self, place: &mut Place, shapes: &[Shape], values: &[f64]) -> bool {
        let penalty = |values: &[f64]| -> f64 {
            let parts = self.blocks.iter().zip(shapes);
            let parts =
                parts.map(|(block, shape)| shape.value(length(&values[block.range.clone()])));
            parts.sum()
        };
        let mut trial = place.clone();
        self.shift(&mut trial, 0, values);
        let mut step = values.to_vec();
        axpy(-1.0, &place.values, &mut step);
        let gain = (dot(&step, &place.gradient) + dot(&step, &trial.gradient)) / 2.0;
        let is_lower = penalty(values) - gain <= penalty(&place.values) * (1.0 + 1e-14);
        if is_lower {
            *place = trial;
        }
        is_lower
    }

    /// Descends until no block is further than `tolerance` from stationarity.
    pub fn solve(&self, place: &mut Place, shapes: &[Shape], tolerance: f64) -> Result<()> {
        let mut since_newton = 0;
        for _ in 0..MOST_SWEEPS {
            watch::check()?;
            if !self.sweep(place, shapes, tolerance) {
                return Ok(());
            }
            since_newton += 1;
            // By then the sweeps have cost about as much as a factorisation.
            let nonzero = place.values.iter().filter(|&&value| value != 0.0).count();
            if since_newton > 8 + nonzero / 20 {
                self.newton(place, shapes);
                since_newton = 0;
            }
        }
        bail!(penalised_fit_not_optimal)
    }

    /// Steps in each block that isn't stationary, and says whether there was one.
    fn sweep(&self, place: &mut Place, shapes: &[Shape], tolerance: f64) -> bool {
        let mut has_moved = false;
        let mut target = Vec::new();
        for (Block { range, curvature }, &shape) in self.blocks.iter().zip(shapes) {
            let values = &place.values[range.clone()];
            let gradient = &place.gradient[range.clone()];
            if violation(shape, values, gradient) <= tolerance {
                continue;
            }
            target.clear();
            target.extend(values.iter().zip(gradient).map(|(b, g)| curvature * b + g));
            let pull = length(&target);
            let size = length(values);
            let rest = shape.descend(size, pull - curvature * size, *curvature);
            let scale = if pull > 0.0 { rest / pull } else { 0.0 };
            target.iter_mut().for_each(|value| *value *= scale);
            self.shift(place, range.start, &target);
            has_moved = true;
        }
        has_moved
    }

    /// Newton's step in the nonzero blocks. It holds still any coordinate without curvature.
    fn direction(&self, place: &Place, shapes: &[Shape]) -> Vec<f64> {
        /// The penalty's Hessian in a block is `across`·I + `along`·bb'.
        #[derive(Clone, Copy, Default)]
        struct Bend {
            block: usize,
            across: f64,
            along: f64,
        }
        let values = &place.values;
        let mut bends = vec![Bend::default(); values.len()];
        let mut active = Vec::new();
        for (block, (Block { range, .. }, shape)) in self.blocks.iter().zip(shapes).enumerate() {
            let size = length(&values[range.clone()]);
            if size > 0.0 {
                let piece = shape.piece(size);
                bends[range.clone()].fill(Bend {
                    block,
                    across: piece.slope / size + piece.curvature,
                    along: -piece.slope / size.powi(3),
                });
                active.extend(range.clone());
            }
        }
        let cross = &self.hessian.cross;
        let entry = |i: usize, j: usize| match bends[i] {
            Bend { block, .. } if block != bends[j].block => cross[(i, j)],
            Bend { across, along, .. } => {
                cross[(i, j)] + along * values[i] * values[j] + if i == j { across } else { 0.0 }
            }
        };
        let mut factor = Cholesky::default();
        let mut members = Vec::new();
        factor.extend(&mut members, &active, entry, |at, square| {
            (square > 1e-13 * cross[(at, at)]).then_some(square)
        });
        let pull = |&at: &usize| place.gradient[at] - bends[at].across * values[at];
        let mut steps = Vec::from_iter(members.iter().map(pull));
        factor.solve(&mut steps);
        let mut direction = vec![0.0; values.len()];
        (members.iter().zip(steps)).for_each(|(&at, step)| direction[at] = step);
        direction
    }

    /// Goes some way along `direction`. A penalised block that would pass zero stops there.
    fn newton(&self, place: &mut Place, shapes: &[Shape]) {
        let direction = self.direction(place, shapes);
        let crossing = |(Block { range, .. }, shape): (&Block, &Shape)| {
            let values = &place.values[range.clone()];
            let approach = -dot(values, &direction[range.clone()]);
            match approach > 0.0 && shape.threshold() > 0.0 {
                true => dot(values, values) / approach,
                false => f64::INFINITY,
            }
        };
        let crossings = Vec::from_iter(self.blocks.iter().zip(shapes).map(crossing));
        let first = crossings.iter().copied().fold(0.5, f64::min);
        let shorter = std::iter::successors(Some(first), |share| Some(share / 2.0));
        for share in [1.0].into_iter().chain(shorter.take(MOST_HALVINGS)) {
            let mut values = place.values.clone();
            axpy(share, &direction, &mut values);
            for (block, &crossing) in self.blocks.iter().zip(&crossings) {
                if crossing <= share {
                    values[block.range.clone()].fill(0.0);
                }
            }
            if self.try_move(place, shapes, &values) {
                return;
            }
        }
    }
}
