//! Following a path: which candidates the steps work on, and where the path ends.

use super::End;
use super::descent::{Descent, Track};
use super::rows::{Derivatives, Point, Rows};
use super::runaway::{Lookout, lets_go};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, Matrix, axpy, dot};
use crate::stats::penalty::Setting;
use crate::stats::penalty::shape::Shape;
use crate::stats::penalty::sifting::{Sparse, WorkingSet};
use crate::stats::problem::Problem;

const MOST_STEPS: usize = 2000;
/// Steps between two looks for separation.
const PATIENCE: usize = 8;
/// How many penalties share each pass over a long table.
const TOGETHER: usize = 16;
/// The share of the null deviance at which a path ends.
pub const UNEXPLAINED: f64 = 1e-3;

/// A candidate that is no member, and its gradient at the last solution.
#[derive(Clone, Copy)]
struct Outsider {
    column: usize,
    gradient: f64,
}

/// The last solution, and all that carries over to the next.
pub struct Follower<'a> {
    problem: &'a Problem,
    descent: Descent<'a>,
    start: Sparse,
    last: Point,
    last_scores: Vec<f64>,
    last_threshold: f64,
    /// The last solution less the one before.
    drift: Vec<f64>,
    candidates: Vec<usize>,
    outsiders: Vec<Outsider>,
    /// How many rounds the Hessian has served, and the passes that the last of them took.
    age: usize,
    last_passes: usize,
    least_loss: f64,
    /// So many solutions only lead up to the path, and don't end it.
    approach: usize,
    lookout: Lookout,
    pub end: Option<End>,
}

impl<'a> Follower<'a> {
    /// `start` is the fit on the free columns.
    pub fn new(
        problem: &'a Problem,
        rows: Rows<'a>,
        setting: &'a Setting,
        start: Sparse,
        approach: usize,
    ) -> Result<Self> {
        let weight: f64 = problem.data.weights().iter().sum();
        let null_loss = problem.null_deviance(problem.data.family)? / (2.0 * weight);
        let mut follower = Self {
            problem,
            descent: Descent {
                rows,
                setting,
                members: Vec::new(),
                model: None,
                spent: 0,
            },
            candidates: start.slopes.iter().map(|&(column, _)| column).collect(),
            start: start.clone(),
            last: Point::default(),
            last_scores: Vec::new(),
            last_threshold: 0.0,
            drift: Vec::new(),
            outsiders: Vec::new(),
            age: 0,
            last_passes: 0,
            least_loss: UNEXPLAINED * null_loss,
            approach,
            lookout: Lookout::default(),
            end: None,
        };
        follower.go_to(&start);
        Ok(follower)
    }

    fn go_to(&mut self, solution: &Sparse) {
        let Descent { rows, members, .. } = &mut self.descent;
        self.outsiders
            .retain(|outsider| solution.slope(outsider.column) == 0.0);
        let used = solution.slopes.iter().map(|&(column, _)| column);
        let missing = Vec::from_iter(used.filter(|column| !members.contains(column)));
        members.extend(missing);
        let slopes = members.iter().map(|&column| solution.slope(column));
        let values = Vec::from_iter([solution.level].into_iter().chain(slopes));
        self.last_scores = rows.derivatives(members, &[&values]).remove(0).scores;
        self.last = rows.evaluate(members, vec![(None, values)]).remove(0);
        self.end = None;
        let outsiders = self.outside();
        self.outsiders.clear();
        self.add_outsiders(&outsiders);
    }

    fn outside(&self) -> Vec<usize> {
        self.outsiders
            .iter()
            .map(|outsider| outsider.column)
            .collect()
    }

    fn add_outsiders(&mut self, columns: &[usize]) {
        let gradients = self.descent.rows.products(columns, &[&self.last_scores]);
        let pairs = columns.iter().zip(gradients.col(0));
        self.outsiders
            .extend(pairs.map(|(&column, &gradient)| Outsider { column, gradient }));
    }

    /// Makes members of the outsiders that may well enter by `shape`, much as the strong rule of
    /// Tibshirani and others (2012) does, and renews the Hessian if that is due.
    fn prepare(&mut self, shape: Shape) -> Result<()> {
        let descent = &mut self.descent;
        let factors = &descent.setting.factors;
        let threshold = shape.threshold();
        let share = if threshold < self.last_threshold {
            threshold / self.last_threshold
        } else {
            1.0
        };
        let bar = threshold * share.max(0.8);
        let passes =
            |bar: f64, column: usize, gradient: f64| gradient.abs() >= bar * factors[column];
        let is_wide = self.problem.is_wide();
        let is_streamed = descent.rows.is_streamed();

        // A round that cost more than the mean, the Hessian's cost included, will raise that mean.
        let is_due = self.age > 0 && self.last_passes * self.age >= descent.spent;
        let mut curvatures = None;
        if is_due && !is_streamed {
            // The Hessian is taken a little way down the path, where it will be used.
            let mut ahead = self.last.values.clone();
            if shape.concavity() == 0.0 {
                let reach =
                    0.1 * (dot(&ahead[1..], &ahead[1..]) / dot(&self.drift, &self.drift)).sqrt();
                let rounds = reach.min((1 + self.age.min(8)) as f64 / 2.0);
                self.drift.resize(ahead.len(), 0.0);
                axpy(rounds, &self.drift, &mut ahead);
            }
            curvatures = Some(
                descent
                    .rows
                    .derivatives(&descent.members, &[&ahead])
                    .remove(0)
                    .curvatures,
            );
            let Point {
                values, gradient, ..
            } = &mut self.last;
            for at in (1..values.len()).rev().filter(|_| is_wide) {
                if values[at] == 0.0 && !passes(bar, descent.members[at - 1], gradient[at]) {
                    values.swap_remove(at);
                    self.outsiders.push(Outsider {
                        column: descent.members.swap_remove(at - 1),
                        gradient: gradient.swap_remove(at),
                    });
                }
            }
        }
        let known = descent.members.len();
        let is_past =
            |bar: f64, outsider: &Outsider| passes(bar, outsider.column, outsider.gradient);
        let newcomers = self
            .outsiders
            .iter()
            .filter(|outsider| is_past(bar, outsider))
            .count();
        // Enlarging the Hessian is dear, so where most columns will come they do so in crowds.
        let bar = if is_wide || newcomers == 0 {
            bar
        } else if 3 * (known + newcomers) > 2 * self.candidates.len() {
            0.0
        } else {
            0.7 * bar
        };
        for near in self
            .outsiders
            .extract_if(.., |outsider| is_past(bar, outsider))
        {
            descent.members.push(near.column);
            self.last.values.push(0.0);
            self.last.gradient.push(near.gradient);
        }
        if is_due || (is_streamed && descent.members.len() > known + 8) {
            descent.model = None;
            self.age = 0;
        }
        curvatures.map_or(Ok(()), |curvatures| descent.renew(curvatures))
    }

    fn derivatives(&self, tracks: &[Track]) -> Vec<Derivatives> {
        let points = Vec::from_iter(tracks.iter().map(|track| track.point.values.as_slice()));
        self.descent
            .rows
            .derivatives(&self.descent.members, &points)
    }

    /// Makes members of the outsiders that should enter on some track, and says whether there were
    /// any. The others get their gradients on the last track.
    fn admit(&mut self, tracks: &mut [Track], scores: &[Vec<f64>]) -> bool {
        let Setting {
            factors, tolerance, ..
        } = self.descent.setting;
        let scores = Vec::from_iter(scores.iter().map(Vec::as_slice));
        let columns = self.outside();
        let gradients = self.descent.rows.products(&columns, &scores);
        self.outsiders.clear();
        for (gradients, &column) in gradients.row_iter().zip(&columns) {
            let violates = |(track, &gradient): (&Track, &f64)| {
                track.shape.times(factors[column]).violation(0.0, gradient) > *tolerance
            };
            if tracks.iter().zip(&gradients).any(violates) {
                self.descent.members.push(column);
                for (track, &gradient) in tracks.iter_mut().zip(&gradients) {
                    track.forget();
                    track.point.values.push(0.0);
                    track.point.gradient.push(gradient);
                }
            } else {
                let gradient = gradients[tracks.len() - 1];
                self.outsiders.push(Outsider { column, gradient });
            }
        }
        self.outsiders.len() < columns.len()
    }

    /// Takes the tracks to their solutions, and gives the rows' scores there. `None` if there is no
    /// finite solution.
    fn settle(&mut self, tracks: &mut [Track]) -> Result<Option<Vec<Vec<f64>>>> {
        let shape = tracks[tracks.len() - 1].shape;
        let may_run_away = lets_go(shape, self.descent.setting.tolerance);
        self.last_passes = 0;
        for _ in 0..MOST_STEPS {
            let has_moved = self.descent.step(tracks)?;
            self.last_passes += usize::from(has_moved);
            if self.last_passes == 0 && tracks.len() == 1 {
                return Ok(Some(vec![self.last_scores.clone()]));
            } else if has_moved && !(may_run_away && self.last_passes.is_multiple_of(PATIENCE)) {
                continue;
            } else if !may_run_away
                && self.descent.members.len() == self.problem.data.p()
                && !self.problem.is_wide()
            {
                // No column is left that would need them.
                return Ok(Some(vec![Vec::new(); tracks.len()]));
            }
            let scores = Vec::from_iter(self.derivatives(tracks).into_iter().map(|at| at.scores));
            let lookout = &mut self.lookout;
            if may_run_away
                && lookout.sees_separation(self.problem, &self.descent, &tracks[0], &scores[0])?
            {
                return Ok(None);
            } else if !has_moved && !self.admit(tracks, &scores) {
                return Ok(Some(scores));
            }
        }
        let threshold = format!("{:.4e}", shape.threshold().max(shape.ridge()));
        bail!(solver_did_not_converge, threshold)
    }

    /// Adds each shape's solution on the candidates until the path ends, and shows `visit` the rows'
    /// scores at each, if a wide design needs them.
    pub fn follow(
        &mut self,
        mut shapes: &[Shape],
        solutions: &mut Vec<Sparse>,
        mut visit: impl FnMut(&[f64]),
    ) -> Result<()> {
        while !shapes.is_empty() && self.end.is_none() {
            // Where there may be several minima or none, each solution must start from the last.
            let most = if self.descent.rows.is_streamed() {
                TOGETHER
            } else {
                1
            };
            let together = shapes
                .iter()
                .take(most)
                .take_while(|&&shape| !lets_go(shape, self.descent.setting.tolerance));
            let (round, rest) = shapes.split_at(together.count().max(1));
            shapes = rest;
            self.prepare(round[round.len() - 1])?;
            let mut tracks = Vec::from_iter(
                round
                    .iter()
                    .map(|&shape| Track::new(shape, self.last.clone())),
            );
            let spent = self.descent.spent;
            let Some(scores) = self.settle(&mut tracks)? else {
                self.end = Some(End::Separated);
                break;
            };
            let is_renewed = self.descent.spent != spent + self.last_passes;
            self.age = if is_renewed {
                1
            } else {
                self.age + usize::from(self.last_passes > 0)
            };
            if is_renewed {
                self.last_passes = 0;
            }
            for (Track { shape, point, .. }, scores) in tracks.into_iter().zip(scores) {
                solutions.push(self.sparse(&point));
                visit(&scores);
                self.drift.clone_from(&point.values);
                axpy(-1.0, &self.last.values, &mut self.drift);
                self.last = point;
                self.last_scores = scores;
                self.last_threshold = shape.threshold();
                if solutions.len() > self.approach && self.last.loss <= self.least_loss {
                    self.end = Some(End::Explained);
                    break;
                }
            }
        }
        Ok(())
    }

    fn sparse(&self, point: &Point) -> Sparse {
        let members = self.descent.members.iter().copied();
        let all = members.zip(point.values[1..].iter().copied());
        let mut slopes = Vec::from_iter(all.filter(|&(_, slope)| slope != 0.0));
        slopes.sort_unstable_by_key(|&(column, _)| column);
        Sparse {
            level: point.values[0],
            slopes,
        }
    }
}

/// Scores in the form that the screen takes.
fn residuals<'a>(scores: &'a [f64], weights: &'a [f64]) -> impl Iterator<Item = f64> {
    scores
        .iter()
        .zip(weights)
        .map(|(score, weight)| score / weight.sqrt())
}

impl WorkingSet for Follower<'_> {
    fn candidates(&self) -> &[usize] {
        &self.candidates
    }

    fn narrow(&mut self) {
        self.outsiders.clear();
        self.candidates.clone_from(&self.descent.members);
        self.candidates.sort_unstable();
    }

    fn widen(&mut self, columns: Vec<usize>) {
        self.add_outsiders(&columns);
        self.candidates.extend(columns);
        self.candidates.sort_unstable();
    }

    fn residuals(&self) -> Matrix {
        let weights = &self.descent.rows.weights;
        Matrix::from_iterator(weights.len(), 1, residuals(&self.last_scores, weights))
    }

    fn solve_each(&mut self, shapes: &[Shape], solutions: &mut Vec<Sparse>) -> Result<Matrix> {
        let weights = self.descent.rows.weights.clone();
        let mut all = Vec::new();
        self.follow(shapes, solutions, |scores| {
            all.extend(residuals(scores, &weights))
        })?;
        Ok(Matrix::from_vec(
            weights.len(),
            all.len() / weights.len(),
            all,
        ))
    }

    fn restart(&mut self, from: Option<&Sparse>, _: Shape) {
        self.go_to(&from.unwrap_or(&self.start).clone());
    }

    fn has_ended(&self) -> bool {
        self.end.is_some()
    }
}
