//! One solver for every sparse penalty: minimise b'Gb/2 − c'b + Σ P(|bⱼ|), G the columns'
//! correlations, or a likelihood's Hessian.
//!
//! While each coefficient keeps its sign and its piece of the penalty, stationarity is a linear
//! system. Newton steps solve it with a Cholesky factor that is updated as columns enter and leave,
//! so correlated columns cost no more than others. Where the penalty's curvature is not the
//! factor's, the factor preconditions conjugate gradients. For SCAD and MCP, coordinate descent
//! (Breheny and Huang, 2011) finds the pieces and so the basin.

mod newton;

use self::newton::Scratch;
use super::shape::{Piece, Shape};
use crate::diagnostic::{Result, bail};
use crate::linalg::Cholesky;
use crate::watch;

/// The squared pivot given to a column that is aliased with the active ones. The Newton step along
/// that dependency is then very long, and is cut where a coefficient reaches zero: an exchange.
const SMALLEST_PIVOT: f64 = 1e-9;
const MOST_ROUNDS: usize = 50_000;
/// A new factor of size k costs about as much as k over this many solves.
const SOLVES_PER_FACTOR: usize = 24;

/// The loss as the solver sees it.
pub trait Correlations {
    fn between(&self, a: usize, b: usize) -> f64;
    /// The negative gradient, c − Gb, at the present coefficients.
    fn gradient(&self, column: usize) -> f64;
    fn shift(&mut self, column: usize, change: f64);

    /// G's diagonal entry.
    #[inline(always)]
    fn curvature(&self, _column: usize) -> f64 {
        1.0
    }

    /// The size of G's diagonal entries.
    #[inline(always)]
    fn usual_curvature(&self) -> f64 {
        1.0
    }

    /// Several shifts at once. `images` is G·changes on those columns, and `beta` already has the
    /// changes.
    fn shift_all(&mut self, columns: &[usize], changes: &[f64], _images: &[f64], _beta: &[f64]) {
        columns
            .iter()
            .zip(changes)
            .for_each(|(&column, &change)| self.shift(column, change));
    }
}

/// The coefficients and the factor, which carry over from one λ to the next.
pub struct Solver<C> {
    pub loss: C,
    pub beta: Vec<f64>,
    /// The columns that may leave zero.
    pub candidates: Vec<usize>,
    factors: Vec<f64>,
    pub tolerance: f64,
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
    /// Kept only for its room.
    newcomers: Vec<usize>,
}

impl<C: Correlations> Solver<C> {
    pub fn new(loss: C, factors: &[f64], tolerance: f64, expected_size: usize) -> Self {
        let zeros = vec![0.0; factors.len()];
        Self {
            loss,
            factors: factors.to_vec(),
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
            newcomers: Vec::new(),
        }
    }

    /// Moves from the present coefficients to a stationary point under `shape`.
    pub fn solve(&mut self, shape: Shape) -> Result<()> {
        if !self.advance(shape, MOST_ROUNDS)?
            || self
                .active
                .iter()
                .any(|&column| !self.beta[column].is_finite())
        {
            bail!(
                solver_did_not_converge,
                threshold = format!("{:.4e}", shape.threshold())
            );
        }
        Ok(())
    }

    /// Goes downhill for at most so many rounds, and says whether it came to rest.
    pub fn advance(&mut self, shape: Shape, rounds: usize) -> Result<bool> {
        if shape.concavity() > 0.0 {
            self.descend(shape, rounds)
        } else {
            self.follow_active_set(shape, rounds)
        }
    }

    /// Goes back to an earlier solution, which is zero outside the candidates.
    pub fn restart(&mut self, beta: impl Fn(usize) -> f64, shape: Shape) {
        for at in 0..self.candidates.len() {
            self.set(self.candidates[at], beta(self.candidates[at]));
        }
        self.match_factor_to_support(shape);
    }

    /// Moves to coefficients at which the loss already has its gradients.
    pub fn place(&mut self, beta: &[f64], shape: Shape) {
        self.beta.copy_from_slice(beta);
        self.match_factor_to_support(shape);
    }

    /// Adds candidates with these factors, numbered after the others.
    pub fn grow(&mut self, factors: impl IntoIterator<Item = f64>) {
        self.factors.extend(factors);
        self.candidates.extend(self.beta.len()..self.factors.len());
        for by_column in [&mut self.beta, &mut self.signs, &mut self.additions] {
            by_column.resize(self.factors.len(), 0.0);
        }
    }

    /// Forgets the columns that coordinate descent has visited and left at zero.
    pub fn narrow(&mut self) {
        self.candidates
            .retain(|&column| self.beta[column] != 0.0 || self.signs[column] != 0.0);
        self.visited.retain(|&column| self.beta[column] != 0.0);
    }

    fn follow_active_set(&mut self, shape: Shape, rounds: usize) -> Result<bool> {
        if shape.ridge() > 0.0
            && self.wasted_solves * SOLVES_PER_FACTOR + SOLVES_PER_FACTOR >= self.active.len()
        {
            let members = std::mem::take(&mut self.active);
            self.factor.clear();
            self.append(&members, shape, true);
            self.wasted_solves = 0;
        }
        let mut is_set_final = false;
        for _ in 0..rounds {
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

    fn descend(&mut self, shape: Shape, rounds: usize) -> Result<bool> {
        let mut has_looked = false;
        for round in 1..=rounds {
            watch::check()?;
            let mut has_moved = false;
            let mut has_changed_piece = false;
            for at in 0..self.visited.len() {
                let column = self.visited[at];
                let penalty = shape.times(self.factors[column]);
                let old = self.beta[column];
                let gradient = self.loss.gradient(column);
                if penalty.violation(old, gradient) > self.tolerance {
                    let new = penalty.descend(old, gradient, self.loss.curvature(column));
                    has_changed_piece |=
                        old * new <= 0.0 || penalty.piece(old.abs()) != penalty.piece(new.abs());
                    has_moved = true;
                    self.set(column, new);
                }
            }
            if has_moved && (!has_changed_piece || round % 6 == 0) {
                self.match_factor_to_support(shape);
                let is_whole_step = self.measure(shape) <= self.tolerance
                    || self.newton(shape, has_looked && !has_changed_piece);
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

    /// Has coordinate descent visit the candidates whose gradient is past their threshold, if there
    /// are any.
    fn visit_violators(&mut self, shape: Shape) -> bool {
        let is_violator =
            |column: &usize| self.beta[*column] == 0.0 && self.excess(*column, shape) > 0.0;
        let violators: Vec<usize> = self
            .candidates
            .iter()
            .copied()
            .filter(is_violator)
            .collect();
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
        self.loss.gradient(column).abs()
            - shape.times(self.factors[column]).threshold()
            - self.tolerance
    }

    #[inline(always)]
    fn piece(&self, column: usize, shape: Shape) -> Piece {
        shape
            .times(self.factors[column])
            .piece(self.beta[column].abs())
    }

    fn set(&mut self, column: usize, value: f64) {
        if value != self.beta[column] {
            self.loss.shift(column, value - self.beta[column]);
            self.beta[column] = value;
        }
    }

    /// Makes active the columns whose gradient is past their threshold, the worst first if there
    /// are many.
    fn admit(&mut self, shape: Shape) -> bool {
        let mut newcomers = std::mem::take(&mut self.newcomers);
        newcomers.clear();
        newcomers.extend(
            self.candidates
                .iter()
                .filter(|&&column| self.signs[column] == 0.0 && self.excess(column, shape) > 0.0),
        );
        let most = 8 + self.active.len() / 2;
        if newcomers.len() > most {
            newcomers.sort_by_cached_key(|&column| {
                std::cmp::Reverse((self.excess(column, shape) as f32).to_bits())
            });
            newcomers.truncate(most);
        }
        newcomers.sort_unstable();
        let known = self.active.len();
        self.append(&newcomers, shape, false);
        for &column in &self.active[known..] {
            self.signs[column] = self.loss.gradient(column).signum();
        }
        self.newcomers = newcomers;
        self.active.len() > known
    }

    /// An aliased newcomer waits if others enter with it: it may be a copy of one, and then is
    /// never needed.
    fn append(&mut self, newcomers: &[usize], shape: Shape, takes_all: bool) {
        let loss = &self.loss;
        let factors = &self.factors;
        let additions = &mut self.additions;
        let ridge = |column: usize| shape.times(factors[column]).ridge();
        let entry = |a: usize, b: usize| loss.between(a, b) + if a == b { ridge(a) } else { 0.0 };
        self.factor
            .extend(&mut self.active, newcomers, entry, |column, square| {
                let smallest = SMALLEST_PIVOT * loss.curvature(column);
                additions[column] = ridge(column) + (smallest - square).max(0.0);
                (takes_all || square >= smallest || column == newcomers[0])
                    .then_some(square.max(smallest))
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
        self.active
            .iter()
            .for_each(|&column| self.signs[column] = self.beta[column].signum());
        self.visit(&newcomers);
    }
}
