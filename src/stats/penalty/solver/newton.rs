//! One Newton step on the active columns: its direction, and how far to go.

use super::{Correlations, Solver};
use crate::linalg::{axpy, dot, vectorised};
use crate::stats::penalty::shape::Shape;

/// Curvature under this, for a direction of length 1, may be rounding.
const FLAT: f64 = 1e-13;
const MOST_CONJUGATE_STEPS: usize = 40;

/// Vectors with one entry for each active column.
#[derive(Default)]
pub struct Scratch {
    gradients: Vec<f64>,
    residuals: Vec<f64>,
    /// The Hessian's diagonal less the factor's.
    mismatch: Vec<f64>,
    step: Vec<f64>,
    /// G·step
    image: Vec<f64>,
    solved: Vec<f64>,
    search: Vec<f64>,
    factored_search: Vec<f64>,
}

fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| {
        if value.abs() > largest {
            value.abs()
        } else {
            largest
        }
    })
}

impl<C: Correlations> Solver<C> {
    /// Sets up the Newton system of the active columns, and returns their largest violation.
    pub(super) fn measure(&mut self, shape: Shape) -> f64 {
        let mut scratch = std::mem::take(&mut self.scratch);
        let mut worst = 0.0;
        let Scratch {
            gradients,
            residuals,
            mismatch,
            ..
        } = &mut scratch;
        [&mut *gradients, &mut *residuals, &mut *mismatch]
            .into_iter()
            .for_each(|vector| vector.resize(self.active.len(), 0.0));
        for (((&column, gradient), residual), mismatch) in self
            .active
            .iter()
            .zip(gradients)
            .zip(residuals)
            .zip(mismatch)
        {
            let piece = self.piece(column, shape);
            *gradient = self.loss.gradient(column);
            *residual =
                *gradient - self.signs[column] * piece.slope - piece.curvature * self.beta[column];
            *mismatch = piece.curvature - self.additions[column];
            worst = if residual.abs() <= worst {
                worst
            } else {
                residual.abs()
            };
        }
        self.scratch = scratch;
        worst
    }

    /// Solves for the Newton step, roughly unless `is_final`. Or else finds a way along which the
    /// objective curves down, and returns false.
    fn find_step(&mut self, is_final: bool) -> bool {
        let Scratch {
            residuals,
            mismatch,
            step,
            image,
            solved,
            search,
            factored_search,
            ..
        } = &mut self.scratch;
        step.clone_from(residuals);
        self.factor.solve(step);
        image.clone_from(residuals);
        let mut curves_up = true;
        if mismatch.iter().any(|&gap| gap != 0.0) {
            let goal = (self.tolerance / 2.0).max(if is_final {
                0.0
            } else {
                0.03 * largest(residuals)
            });
            search.clone_from(step);
            factored_search.clone_from(residuals);
            let mut progress = dot(residuals, search);
            for count in 0..MOST_CONJUGATE_STEPS {
                solved.clear();
                solved.extend(
                    factored_search
                        .iter()
                        .zip(&*mismatch)
                        .zip(&*search)
                        .map(|((image, gap), value)| image + gap * value),
                );
                let curvature = dot(search, solved);
                if curvature <= FLAT * self.loss.usual_curvature() * dot(search, search) {
                    // Along a dependency with no slope beyond rounding, a long step would only blow
                    // the coefficients up.
                    if progress > self.tolerance * largest(search) {
                        curves_up = false;
                        step.clone_from(search);
                        image.clone_from(factored_search);
                    }
                    break;
                } else if count == 0 {
                    step.fill(0.0);
                    image.fill(0.0);
                }
                axpy(progress / curvature, search, step);
                axpy(progress / curvature, factored_search, image);
                axpy(-progress / curvature, solved, residuals);
                if largest(residuals) <= goal {
                    break;
                }
                solved.clone_from(residuals);
                self.factor.solve(solved);
                self.wasted_solves += 1;
                let before = std::mem::replace(&mut progress, dot(residuals, solved));
                search
                    .iter_mut()
                    .zip(&*solved)
                    .for_each(|(value, new)| *value = new + progress / before * *value);
                factored_search
                    .iter_mut()
                    .zip(&*residuals)
                    .for_each(|(value, new)| *value = new + progress / before * *value);
            }
        }
        image
            .iter_mut()
            .zip(&*step)
            .zip(&self.active)
            .for_each(|((image, step), &column)| *image -= self.additions[column] * step);
        curves_up
    }

    /// How far the step can go before an active coefficient reaches the end of its piece.
    #[inline(always)]
    fn room(&self, at: usize, shape: Shape) -> f64 {
        let column = self.active[at];
        let piece = self.piece(column, shape);
        let size = self.beta[column].abs();
        let growth = self.signs[column] * self.scratch.step[at];
        let gap = if growth < 0.0 {
            size - piece.from
        } else {
            piece.to - size
        };
        if self.factors[column] == 0.0 || growth == 0.0 {
            f64::INFINITY
        } else {
            gap / growth.abs()
        }
    }

    /// How far past zero a step of this length takes an active coefficient, if it does.
    #[inline(always)]
    fn overshoot(&self, at: usize, length: f64) -> Option<f64> {
        let column = self.active[at];
        let change = self.scratch.step[at];
        let end = self.beta[column] + length * change;
        let has_crossed = self.signs[column] * end <= 4.0 * f64::EPSILON * self.beta[column].abs();
        (self.factors[column] > 0.0 && self.signs[column] * change < 0.0 && has_crossed)
            .then_some(end)
    }

    /// The change in the objective from a step of this length, with coefficients that cross zero
    /// left there.
    fn change_after(&self, length: f64, shape: Shape) -> f64 {
        let Scratch {
            gradients,
            step,
            image,
            ..
        } = &self.scratch;
        let mut change = length * (0.5 * length * dot(step, image) - dot(gradients, step));
        let mut clamped: Vec<(usize, f64)> = Vec::new();
        for (at, &column) in self.active.iter().enumerate() {
            let penalty = shape.times(self.factors[column]);
            let old = self.beta[column];
            let overshoot = self.overshoot(at, length);
            change += penalty.value(if overshoot.is_some() {
                0.0
            } else {
                (old + length * step[at]).abs()
            }) - penalty.value(old.abs());
            if let Some(excess) = overshoot {
                let with_others: f64 = clamped
                    .iter()
                    .map(|&(other, its)| its * self.loss.between(column, other))
                    .sum();
                let alone = 0.5 * excess * self.loss.curvature(column);
                change += excess * (gradients[at] - length * image[at] + alone + with_others);
                clamped.push((column, excess));
            }
        }
        change
    }

    /// Takes a Newton step. False if it had to stop where the first coefficient left its piece.
    pub(super) fn newton(&mut self, shape: Shape, is_final: bool) -> bool {
        let curves_up = self.find_step(is_final);
        let safe = (0..self.active.len()).map(|at| self.room(at, shape)).fold(
            f64::INFINITY,
            |least, room| if room < least { room } else { least },
        );
        let bold = match safe {
            f64::INFINITY => Some(1.0),
            1.0.. if curves_up => Some(1.0),
            _ => {
                let lengths = if curves_up {
                    [1.0, 0.5, 0.25, 0.125]
                } else {
                    [32.0, 8.0, 3.0, 1.5].map(|times| times * safe)
                };
                // Far beyond the coefficients' own size, rounding would swamp the change in the
                // objective.
                let size = self.active.iter().fold(shape.threshold(), |size, &column| {
                    size.max(self.beta[column].abs())
                });
                let longest = 10.0 * size / largest(&self.scratch.step);
                lengths
                    .into_iter()
                    .filter(|&length| length > safe && length <= longest)
                    .find(|&length| self.change_after(length, shape) < 0.0)
            }
        };
        let length = bold.unwrap_or(safe);
        let crossed: Vec<usize> = (0..if length < safe { 0 } else { self.active.len() })
            .filter(|&at| self.overshoot(at, length).is_some())
            .collect();
        let Scratch { step, image, .. } = &mut self.scratch;
        vectorised!(
            step.iter_mut()
                .chain(image.iter_mut())
                .for_each(|value| *value *= length)
        );
        self.active
            .iter()
            .zip(&*step)
            .for_each(|(&column, change)| self.beta[column] += change);
        self.loss.shift_all(&self.active, step, image, &self.beta);
        if !crossed.is_empty() {
            crossed
                .iter()
                .for_each(|&at| self.set(self.active[at], 0.0));
            self.dismiss(|_, at| crossed.binary_search(&at).is_ok());
        }
        bold == Some(1.0)
    }
}
