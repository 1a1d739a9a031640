//! Proximal Newton steps (Lee, Sun and Saunders, 2014) on some member columns, for several
//! penalties side by side.
//!
//! Gradients are exact, so the Hessian's age decides only how fast the steps converge. It is
//! renewed when that is cheaper than the steps it would save, and damped if a step from a new one
//! doesn't gain.

use super::mixing::Mixer;
use super::model::Model;
use super::rows::{Point, Rows};
use crate::diagnostic::Result;
use crate::stats::penalty::Setting;
use crate::stats::penalty::shape::Shape;
use crate::watch;

/// The way to the solution under one penalty.
pub struct Track {
    pub shape: Shape,
    pub point: Point,
    /// The point's distance from stationarity, after each step under the present Hessian.
    violations: Vec<f64>,
    mixer: Mixer,
    /// Whether the Hessian is this very point's.
    has_fresh_hessian: bool,
}

impl Track {
    pub fn new(shape: Shape, point: Point) -> Self {
        Self {
            shape,
            point,
            violations: Vec::new(),
            mixer: Mixer::default(),
            has_fresh_hessian: false,
        }
    }

    /// Forgets the last steps, which no longer tell of the next.
    pub fn forget(&mut self) {
        self.violations.clear();
        self.mixer.clear();
    }

    /// How many more steps it will take at the pace of the last two.
    fn steps_to_go(&self, tolerance: f64) -> f64 {
        match self.violations[..] {
            [.., before, _, now] if now >= before => f64::INFINITY,
            [.., before, _, now] => 2.0 * (tolerance / now).ln() / (now / before).ln(),
            _ => 0.0,
        }
    }
}

/// The member columns, and the model of the objective on them.
pub struct Descent<'a> {
    pub rows: Rows<'a>,
    pub setting: &'a Setting,
    /// In the order of a point's slopes.
    pub members: Vec<usize>,
    pub model: Option<Model>,
    /// Passes over the rows since the Hessian was renewed, with its own cost in passes.
    pub spent: usize,
}

impl Descent<'_> {
    fn factors(&self) -> Vec<f64> {
        let members = self.members.iter();
        members
            .map(|&column| self.setting.factors[column])
            .collect()
    }

    /// Each member's penalty, beside its place in a point.
    pub fn penalties(&self, shape: Shape) -> impl Iterator<Item = (usize, Shape)> {
        let of_column = move |&column: &usize| shape.times(self.setting.factors[column]);
        (1..).zip(self.members.iter().map(of_column))
    }

    fn violation(&self, Track { shape, point, .. }: &Track) -> f64 {
        self.penalties(*shape)
            .map(|(at, penalty)| penalty.violation(point.values[at], point.gradient[at]))
            .fold(point.gradient[0].abs(), f64::max)
    }

    /// Whether the objective is no higher at `next`, rounding aside.
    fn gains(&self, Track { shape, point, .. }: &Track, next: &Point) -> bool {
        let mut rise = next.loss - point.loss;
        let mut rounding = 1e-13 * point.loss.abs();
        for (at, penalty) in self.penalties(*shape) {
            let before = penalty.value(point.values[at].abs());
            rise += penalty.value(next.values[at].abs()) - before;
            rounding += 1e-13 * before;
        }
        let moves = point.values.iter().zip(&next.values);
        let length: f64 = moves.map(|(from, to)| (to - from).abs()).sum();
        rise <= rounding + 0.1 * self.setting.tolerance * length.min(1.0)
            && next.gradient.iter().all(|gradient| gradient.is_finite())
    }

    /// About how many passes over the rows a Hessian and its factor cost.
    fn hessian_cost(&self) -> usize {
        2 + self.members.len() / if self.rows.is_streamed() { 100 } else { 16 }
    }

    /// Makes the model anew, under these curvatures of the rows.
    pub fn renew(&mut self, curvatures: Vec<f64>) -> Result<()> {
        let damping = self.model.take().map_or(1.0, |model| model.damping() / 4.0);
        let hessian = self.rows.hessian(&self.members, curvatures)?;
        self.model = Some(Model::new(hessian, &self.factors(), damping.max(1.0)));
        self.spent = self.hessian_cost();
        Ok(())
    }

    fn renew_at(&mut self, tracks: &mut [Track], chosen: usize) -> Result<()> {
        let values = &tracks[chosen].point.values;
        let there = self.rows.derivatives(&self.members, &[values]).remove(0);
        for (at, track) in tracks.iter_mut().enumerate() {
            track.forget();
            track.has_fresh_hessian = at == chosen;
        }
        self.renew(there.curvatures)
    }

    /// Takes a step on each track that isn't stationary. False if all of them are.
    pub fn step(&mut self, tracks: &mut [Track]) -> Result<bool> {
        watch::check()?;
        let tolerance = self.setting.tolerance;
        let violations = Vec::from_iter(tracks.iter().map(|track| self.violation(track)));
        let moving = Vec::from_iter((0..tracks.len()).filter(|&at| violations[at] > tolerance));
        let Some(&middle) = moving.get(moving.len() / 2) else {
            return Ok(false);
        };
        moving
            .iter()
            .for_each(|&at| tracks[at].violations.push(violations[at]));
        self.rows.focus(&self.members);
        let is_slow = tracks[middle].steps_to_go(tolerance) > (self.hessian_cost() + 4) as f64;
        if self.model.is_none() || is_slow {
            self.renew_at(tracks, middle)?;
        }

        let factors = self.factors();
        let model = self.model.as_mut().expect("it has just been made");
        model.extend(&self.rows, &self.members, &factors);
        let mut ends = Vec::new();
        let mut are_mixed = Vec::new();
        for &at in &moving {
            let Track {
                shape,
                point,
                mixer,
                ..
            } = &mut tracks[at];
            let end = model.minimum(point, *shape, (1e-3 * violations[at]).max(tolerance / 8.0))?;
            let mixture = mixer.mix(&point.values, &end);
            are_mixed.push(mixture.is_some());
            ends.push(mixture.unwrap_or(end));
        }
        let starts = moving.iter().map(|&at| Some(&tracks[at].point));
        let reached = self
            .rows
            .evaluate(&self.members, starts.zip(ends).collect());
        self.spent += 1;

        let mut stuck = None;
        for ((&at, next), is_mixed) in moving.iter().zip(reached).zip(are_mixed) {
            let track = &mut tracks[at];
            if self.gains(track, &next) {
                track.point = next;
                track.has_fresh_hessian = false;
            } else {
                track.mixer.clear();
                stuck = stuck.or((!is_mixed).then_some(at));
            }
        }
        match stuck {
            Some(at) if tracks[at].has_fresh_hessian => {
                tracks.iter_mut().for_each(Track::forget);
                self.model = self.model.take().map(|model| model.damped(&factors));
            }
            Some(at) => self.renew_at(tracks, at)?,
            None => {}
        }
        Ok(true)
    }
}
