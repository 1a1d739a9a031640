//! The nearest point of a cone {b: a'b ≥ 0 for each of some unit normals a}, by Lawson and Hanson's
//! non-negative least squares: that point is the target plus the shortest Σ λa with λ ≥ 0.

use crate::diagnostic::{Result, bail};
use crate::linalg::{axpy, dot, orthogonalise, vectorised};
use crate::watch;

/// A target, pushed onto the walls that it has met so far.
pub struct Cone {
    target: Vec<f64>,
    /// The rounding error of a normal.
    noise: f64,
    /// Q of the walls' normals = QR, column after column.
    basis: Vec<f64>,
    /// The columns of R, down to the diagonal.
    triangle: Vec<Vec<f64>>,
    /// λ for each wall.
    pushes: Vec<f64>,
    moves_left: usize,
    /// It only gets shorter, and is never shorter than the cone's nearest point.
    pub point: Vec<f64>,
}

impl Cone {
    /// With no walls yet.
    pub fn new(target: Vec<f64>, noise: f64) -> Cone {
        Cone {
            point: target.clone(),
            moves_left: 1000 * (target.len() + 10),
            target,
            noise,
            basis: Vec::new(),
            triangle: Vec::new(),
            pushes: Vec::new(),
        }
    }

    /// The point's length.
    pub fn length(&self) -> f64 {
        dot(&self.point, &self.point).sqrt()
    }

    /// Moves the point until it crosses none of these walls, or is shorter than `enough`. Returns
    /// whether it moved.
    pub fn respect(&mut self, mut normals: Vec<Vec<f64>>, enough: f64) -> Result<bool> {
        let mut has_moved = false;
        while self.length() >= enough {
            watch::check()?;
            let margins = normals.iter().map(|normal| dot(normal, &self.point));
            let worst = vectorised!(margins.enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b)));
            let Some((at, _)) = worst.filter(|&(_, margin)| margin < -self.noise * self.length())
            else {
                break;
            };
            if !self.add(&normals[at]) {
                normals.swap_remove(at);
                continue;
            }
            if self.moves_left == 0 {
                bail!(likelihood_did_not_converge);
            }
            self.moves_left -= 1;
            self.settle();
            has_moved = true;
        }
        Ok(has_moved)
    }

    /// Adds a wall, unless the point crosses it only by the rounding of the walls that nearly span
    /// it.
    fn add(&mut self, normal: &[f64]) -> bool {
        let mut new = normal.to_vec();
        let mut column = vectorised!(orthogonalise(&self.basis, &mut new));
        let shares = self.solve(column.clone());
        let noise = self.noise * (1.0 + dot(&shares, &shares)).sqrt();
        if dot(&new, &self.point) >= -noise * self.length() {
            return false;
        }
        let length = dot(&new, &new).sqrt();
        self.basis.extend(new.iter().map(|value| value / length));
        column.push(length);
        self.triangle.push(column);
        self.pushes.push(0.0);
        true
    }

    /// Projects the target onto all the walls, letting go of those that would have to pull.
    fn settle(&mut self) {
        loop {
            self.point.copy_from_slice(&self.target);
            let along = vectorised!(orthogonalise(&self.basis, &mut self.point));
            let wanted = self.solve(along.iter().map(|part| -part).collect());
            let first_to_vanish = (0..wanted.len())
                .filter(|&at| wanted[at] < 0.0)
                .map(|at| (at, self.pushes[at] / (self.pushes[at] - wanted[at])))
                .min_by(|(_, a), (_, b)| a.total_cmp(b));
            let Some((wall, share)) = first_to_vanish else {
                self.pushes = wanted;
                return;
            };
            for (push, wanted) in self.pushes.iter_mut().zip(wanted) {
                *push = (*push + share * (wanted - *push)).max(0.0);
            }
            self.remove(wall);
        }
    }

    /// R⁻¹ `values`
    fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (at, column) in self.triangle.iter().enumerate().rev() {
            values[at] /= column[at];
            axpy(-values[at], &column[..at], &mut values);
        }
        values
    }

    /// Givens rotations make R triangular again.
    fn remove(&mut self, wall: usize) {
        let size = self.target.len();
        self.pushes.remove(wall);
        self.triangle.remove(wall);
        for at in wall..self.triangle.len() {
            let length = self.triangle[at][at].hypot(self.triangle[at][at + 1]);
            let cos = self.triangle[at][at] / length;
            let sin = self.triangle[at][at + 1] / length;
            let rotated = |a: f64, b: f64| (cos * a + sin * b, cos * b - sin * a);
            for column in &mut self.triangle[at..] {
                (column[at], column[at + 1]) = rotated(column[at], column[at + 1]);
            }
            self.triangle[at].pop();
            let (first, second) = self.basis[at * size..].split_at_mut(size);
            for (a, b) in first.iter_mut().zip(second) {
                (*a, *b) = rotated(*a, *b);
            }
        }
        self.basis.truncate(self.triangle.len() * size);
    }
}
