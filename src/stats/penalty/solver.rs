//! One solver for every sparse penalty: minimise b'Gb/2 − c'b + Σ P(|bⱼ|), G the columns' correlations.
//!
//! While each coefficient keeps its sign and its piece of the penalty, stationarity is a linear system. Newton
//! steps solve it with a Cholesky factor that is updated as columns enter and leave, so correlated columns cost no
//! more than others. Where the penalty's curvature is not the factor's, the factor preconditions conjugate
//! gradients. For SCAD and MCP, coordinate descent (Breheny and Huang, 2011) finds the pieces and so the basin.

use super::shape::{Piece, Shape};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Cholesky, axpy, dot, vectorised};
use crate::watch;

/// The squared pivot given to a column that is aliased with the active ones. The Newton step along that
/// dependency is then very long, and is cut where a coefficient reaches zero: an exchange.
const SMALLEST_PIVOT: f64 = 1e-9;
/// Curvature under this, for a direction of length 1, may be rounding.
const FLAT: f64 = 1e-13;
const MOST_ROUNDS: usize = 50_000;
const MOST_CONJUGATE_STEPS: usize = 40;
/// A new factor of size k costs about as much as k over this many solves.
const SOLVES_PER_FACTOR: usize = 24;

/// The loss as the solver sees it.
pub trait Correlations {
    fn between(&self, a: usize, b: usize) -> f64;
    /// The negative gradient, c − Gb, at the present coefficients.
    fn gradient(&self, column: usize) -> f64;
    fn shift(&mut self, column: usize, change: f64);

    /// Several shifts at once. `images` is G·changes on those columns, and `beta` already has the changes.
    fn shift_all(&mut self, columns: &[usize], changes: &[f64], _images: &[f64], _beta: &[f64]) {
        columns.iter().zip(changes).for_each(|(&column, &change)| self.shift(column, change));
    }
}

/// Vectors with one entry for each active column.
#[derive(Default)]
struct Scratch {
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
    newcomers: Vec<usize>,
}

pub struct Solver<'a, C> {
    pub loss: C,
    pub beta: Vec<f64>,
    /// The columns that may leave zero.
    pub candidates: Vec<usize>,
    factors: &'a [f64],
    tolerance: f64,
    /// The columns in the Cholesky factor, in its order.
    active: Vec<usize>,
    factor: Cholesky,
    /// By column: 0 if it is not active, else the side of zero that it is on or is heading for.
    signs: Vec<f64>,
    /// By column: what the factor adds to its diagonal entry.
    additions: Vec<f64>,
    /// Solves spent since the factor was last made afresh that a fresh one would have saved.
    wasted_solves: usize,
    /// The columns that coordinate descent visits, ascending.
    visited: Vec<usize>,
    scratch: Scratch,
}

fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| if value.abs() > largest { value.abs() } else { largest })
}

impl<'a, C: Correlations> Solver<'a, C> {
    pub fn new(loss: C, factors: &'a [f64], tolerance: f64, expected_size: usize) -> Self {
        let zeros = vec![0.0; factors.len()];
        Self {
            loss,
            factors,
            tolerance,
            beta: zeros.clone(),
            signs: zeros.clone(),
            additions: zeros,
            candidates: Vec::new(),
            active: Vec::new(),
            factor: Cholesky::with_capacity(expected_size),
            wasted_solves: 0,
            visited: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Moves from the present coefficients to a stationary point under `shape`.
    pub fn solve(&mut self, shape: Shape) -> Result<()> {
        let is_solved = if shape.concavity() > 0.0 { self.descend(shape)? } else { self.follow_active_set(shape)? };
        if !is_solved || self.active.iter().any(|&column| !self.beta[column].is_finite()) {
            bail!("the solver did not converge at λ = {:.4e}", shape.threshold(); "give a larger `lambda`, or drop nearly identical columns");
        }
        Ok(())
    }

    /// Goes back to an earlier solution, which is zero outside the candidates.
    pub fn restart(&mut self, beta: impl Fn(usize) -> f64, shape: Shape) {
        for at in 0..self.candidates.len() {
            self.set(self.candidates[at], beta(self.candidates[at]));
        }
        self.match_factor_to_support(shape);
    }

    /// Forgets the columns that coordinate descent has visited and left at zero.
    pub fn narrow(&mut self) {
        self.candidates.retain(|&column| self.beta[column] != 0.0 || self.signs[column] != 0.0);
        self.visited.retain(|&column| self.beta[column] != 0.0);
    }

    fn follow_active_set(&mut self, shape: Shape) -> Result<bool> {
        if shape.ridge() > 0.0 && self.wasted_solves * SOLVES_PER_FACTOR + SOLVES_PER_FACTOR >= self.active.len() {
            let members = std::mem::take(&mut self.active);
            self.factor.clear();
            self.append(&members, shape, true);
            self.wasted_solves = 0;
        }
        let mut is_set_final = false;
        for _ in 0..MOST_ROUNDS {
            watch::check()?;
            let is_settled = self.measure(shape) <= self.tolerance;
            if is_settled && is_set_final {
                return Ok(true);
            }
            if is_settled || self.newton(shape, is_set_final) {
                is_set_final = !self.admit(shape);
                if is_settled && is_set_final {
                    return Ok(true);
                }
            } else {
                is_set_final = false;
            }
        }
        Ok(false)
    }

    fn descend(&mut self, shape: Shape) -> Result<bool> {
        let mut has_looked = false;
        for round in 1..=MOST_ROUNDS {
            watch::check()?;
            let (mut has_moved, mut has_changed_piece) = (false, false);
            for at in 0..self.visited.len() {
                let column = self.visited[at];
                let (own, old, gradient) =
                    (shape.times(self.factors[column]), self.beta[column], self.loss.gradient(column));
                if own.violation(old, gradient) > self.tolerance {
                    let new = own.minimise(old + gradient);
                    has_changed_piece |= old * new <= 0.0 || own.piece(old.abs()) != own.piece(new.abs());
                    has_moved = true;
                    self.set(column, new);
                }
            }
            if has_moved && (!has_changed_piece || round % 6 == 0) {
                self.match_factor_to_support(shape);
                let is_whole_step =
                    self.measure(shape) <= self.tolerance || self.newton(shape, has_looked && !has_changed_piece);
                // Looking for newcomers now saves settling on a set that is about to change.
                if is_whole_step && !has_looked {
                    has_looked = !self.visit_violators(shape);
                }
            } else if !has_moved {
                if !self.visit_violators(shape) {
                    return Ok(true);
                }
                has_looked = false;
            }
        }
        Ok(false)
    }

    /// Has coordinate descent visit the candidates whose gradient is past their threshold, if there are any.
    fn visit_violators(&mut self, shape: Shape) -> bool {
        let is_violator = |column: &usize| self.beta[*column] == 0.0 && self.excess(*column, shape) > 0.0;
        let violators: Vec<usize> = self.candidates.iter().copied().filter(is_violator).collect();
        self.visit(&violators);
        !violators.is_empty()
    }

    fn visit(&mut self, columns: &[usize]) {
        self.visited.extend(columns);
        self.visited.sort();
        self.visited.dedup();
    }

    #[inline(always)]
    fn excess(&self, column: usize, shape: Shape) -> f64 {
        self.loss.gradient(column).abs() - shape.times(self.factors[column]).threshold() - self.tolerance
    }

    #[inline(always)]
    fn piece(&self, column: usize, shape: Shape) -> Piece {
        shape.times(self.factors[column]).piece(self.beta[column].abs())
    }

    fn set(&mut self, column: usize, value: f64) {
        if value != self.beta[column] {
            self.loss.shift(column, value - self.beta[column]);
            self.beta[column] = value;
        }
    }

    /// Makes active the columns whose gradient is past their threshold, the worst first if there are many.
    fn admit(&mut self, shape: Shape) -> bool {
        let mut newcomers = std::mem::take(&mut self.scratch.newcomers);
        newcomers.clear();
        newcomers.extend(
            self.candidates.iter().filter(|&&column| self.signs[column] == 0.0 && self.excess(column, shape) > 0.0),
        );
        let most = 8 + self.active.len() / 2;
        if newcomers.len() > most {
            newcomers.sort_by_cached_key(|&column| std::cmp::Reverse((self.excess(column, shape) as f32).to_bits()));
            newcomers.truncate(most);
        }
        newcomers.sort_unstable();
        let known = self.active.len();
        self.append(&newcomers, shape, false);
        for &column in &self.active[known..] {
            self.signs[column] = self.loss.gradient(column).signum();
        }
        self.scratch.newcomers = newcomers;
        self.active.len() > known
    }

    /// An aliased newcomer waits if others enter with it: it may be a copy of one, and then is never needed.
    fn append(&mut self, newcomers: &[usize], shape: Shape, takes_all: bool) {
        let (loss, factors, additions) = (&self.loss, self.factors, &mut self.additions);
        let ridge = |column: usize| shape.times(factors[column]).ridge();
        let entry = |a: usize, b: usize| loss.between(a, b) + if a == b { ridge(a) } else { 0.0 };
        self.factor.extend(&mut self.active, newcomers, entry, |column, square| {
            additions[column] = ridge(column) + (SMALLEST_PIVOT - square).max(0.0);
            (takes_all || square >= SMALLEST_PIVOT || column == newcomers[0]).then_some(square.max(SMALLEST_PIVOT))
        });
    }

    fn dismiss(&mut self, is_leaving: impl Fn(&Self, usize) -> bool) {
        for at in (0..self.active.len()).rev() {
            if is_leaving(self, at) {
                self.factor.remove(at);
                self.signs[self.active.remove(at)] = 0.0;
            }
        }
    }

    fn match_factor_to_support(&mut self, shape: Shape) {
        self.dismiss(|solver, at| solver.beta[solver.active[at]] == 0.0);
        let is_new = |column: &usize| self.beta[*column] != 0.0 && self.signs[*column] == 0.0;
        let newcomers: Vec<usize> = self.candidates.iter().copied().filter(is_new).collect();
        self.append(&newcomers, shape, true);
        self.active.iter().for_each(|&column| self.signs[column] = self.beta[column].signum());
        self.visit(&newcomers);
    }

    /// Sets up the Newton system of the active columns, and returns their largest violation.
    fn measure(&mut self, shape: Shape) -> f64 {
        let (mut scratch, mut worst) = (std::mem::take(&mut self.scratch), 0.0);
        let Scratch { gradients, residuals, mismatch, .. } = &mut scratch;
        [&mut *gradients, &mut *residuals, &mut *mismatch]
            .into_iter()
            .for_each(|vector| vector.resize(self.active.len(), 0.0));
        for (((&column, gradient), residual), mismatch) in
            self.active.iter().zip(gradients).zip(residuals).zip(mismatch)
        {
            let piece = self.piece(column, shape);
            *gradient = self.loss.gradient(column);
            *residual = *gradient - self.signs[column] * piece.slope - piece.curvature * self.beta[column];
            *mismatch = piece.curvature - self.additions[column];
            worst = if residual.abs() <= worst { worst } else { residual.abs() };
        }
        self.scratch = scratch;
        worst
    }

    /// Solves for the Newton step, roughly unless `is_final`. Or else finds a way along which the
    /// objective curves down, and returns false.
    fn find_step(&mut self, is_final: bool) -> bool {
        let Scratch { residuals, mismatch, step, image, solved, search, factored_search, .. } = &mut self.scratch;
        step.clone_from(residuals);
        self.factor.solve(step);
        image.clone_from(residuals);
        let mut curves_up = true;
        if mismatch.iter().any(|&gap| gap != 0.0) {
            let goal = (self.tolerance / 2.0).max(if is_final { 0.0 } else { 0.03 * largest(residuals) });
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
                if curvature <= FLAT * dot(search, search) {
                    // Along a dependency with no slope beyond rounding, a long step would only blow the coefficients up.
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
                search.iter_mut().zip(&*solved).for_each(|(value, new)| *value = new + progress / before * *value);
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
        let (piece, size, growth) =
            (self.piece(column, shape), self.beta[column].abs(), self.signs[column] * self.scratch.step[at]);
        let gap = if growth < 0.0 { size - piece.from } else { piece.to - size };
        if self.factors[column] == 0.0 || growth == 0.0 { f64::INFINITY } else { gap / growth.abs() }
    }

    /// How far past zero a step of this length takes an active coefficient, if it does.
    #[inline(always)]
    fn overshoot(&self, at: usize, length: f64) -> Option<f64> {
        let (column, change) = (self.active[at], self.scratch.step[at]);
        let end = self.beta[column] + length * change;
        let has_crossed = self.signs[column] * end <= 4.0 * f64::EPSILON * self.beta[column].abs();
        (self.factors[column] > 0.0 && self.signs[column] * change < 0.0 && has_crossed).then_some(end)
    }

    /// The change in the objective from a step of this length, with coefficients that cross zero left there.
    fn change_after(&self, length: f64, shape: Shape) -> f64 {
        let Scratch { gradients, step, image, .. } = &self.scratch;
        let mut change = length * (0.5 * length * dot(step, image) - dot(gradients, step));
        let mut clamped: Vec<(usize, f64)> = Vec::new();
        for (at, &column) in self.active.iter().enumerate() {
            let (own, old, overshoot) =
                (shape.times(self.factors[column]), self.beta[column], self.overshoot(at, length));
            change += own.value(if overshoot.is_some() { 0.0 } else { (old + length * step[at]).abs() })
                - own.value(old.abs());
            if let Some(excess) = overshoot {
                let with_others: f64 = clamped.iter().map(|&(other, its)| its * self.loss.between(column, other)).sum();
                change += excess * (gradients[at] - length * image[at] + 0.5 * excess + with_others);
                clamped.push((column, excess));
            }
        }
        change
    }

    /// Takes a Newton step. False if it had to stop where the first coefficient left its piece.
    fn newton(&mut self, shape: Shape, is_final: bool) -> bool {
        let curves_up = self.find_step(is_final);
        let safe = (0..self.active.len())
            .map(|at| self.room(at, shape))
            .fold(f64::INFINITY, |least, room| if room < least { room } else { least });
        let bold = match safe {
            f64::INFINITY => Some(1.0),
            1.0.. if curves_up => Some(1.0),
            _ => {
                let lengths =
                    if curves_up { [1.0, 0.5, 0.25, 0.125] } else { [32.0, 8.0, 3.0, 1.5].map(|times| times * safe) };
                // Far beyond the coefficients' own size, rounding would swamp the change in the objective.
                let size =
                    self.active.iter().fold(shape.threshold(), |size, &column| size.max(self.beta[column].abs()));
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
        vectorised!(step.iter_mut().chain(image.iter_mut()).for_each(|value| *value *= length));
        self.active.iter().zip(&*step).for_each(|(&column, change)| self.beta[column] += change);
        self.loss.shift_all(&self.active, step, image, &self.beta);
        if !crossed.is_empty() {
            crossed.iter().for_each(|&at| self.set(self.active[at], 0.0));
            self.dismiss(|_, at| crossed.binary_search(&at).is_ok());
        }
        bold == Some(1.0)
    }
}
