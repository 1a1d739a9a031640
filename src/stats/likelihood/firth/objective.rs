//! Minimise the deviance less ln det X'WX, with some combinations of the coefficients held.
//!
//! The gradient is the score of data in which each row of leverage h has h/2 more events and h/2
//! more others. That data's information is near the Hessian, and a few secant pairs (L-BFGS)
//! supply the rest, which would take np³ operations to work out.

use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, Matrix, axpy, dot, orthogonalise, zeros};
use crate::stats::data::Data;
use crate::stats::family::Observed;
use crate::stats::least_squares::{self, Solution};
use crate::stats::linear::Linear;
use crate::stats::moments::{Moments, Scales};

const MOST_STEPS: usize = 500;
const MOST_HALVINGS: usize = 60;
const MOST_SECANTS: usize = 8;
/// The square of a step, in standard errors, at which the search ends.
const SETTLED: f64 = 1e-19;
/// Under this, steps that get no shorter are rounding.
const STALLED: f64 = 1e-10;
/// Under this, a step's gain may be lost in the rounding of the objective.
const SLIGHT: f64 = 1e-4;

/// The penalised deviance of columns that aren't aliased.
pub struct Objective {
    pub data: Data,
    pub centres: Vec<f64>,
}

/// The objective at some coefficients.
#[derive(Clone)]
pub struct Point {
    /// The level at the centres, then the slopes.
    pub coefficients: Vec<f64>,
    pub value: f64,
    pub deviance: f64,
    /// Half the negative gradient.
    pub score: Vec<f64>,
    /// The factor of X'WX.
    pub information: Solution,
    /// The same, with each row's leverage added to its weight.
    pub augmented: Solution,
    /// A root of the inverse of `augmented`, for `coefficients`.
    root: Matrix,
}

/// A step, and the fall in the score along it.
struct Secant {
    step: Vec<f64>,
    fall: Vec<f64>,
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

fn factor(weighted: &Data) -> Result<Solution> {
    least_squares::solve(weighted, &Moments::of(weighted)?, false)
}

impl Objective {
    pub fn new(data: Data) -> Objective {
        let centres = Scales::of(&data).means[..data.p()].to_vec();
        Objective { data, centres }
    }

    pub fn line(&self, coefficients: &[f64]) -> Linear {
        Linear {
            level: coefficients[0],
            columns: (0..self.centres.len()).collect(),
            centres: self.centres.clone(),
            slopes: coefficients[1..].to_vec(),
        }
    }

    /// `None` if the objective is above `ceiling`, or too far out to have a value.
    pub fn at(&self, coefficients: Vec<f64>, ceiling: f64) -> Result<Option<Point>> {
        let data = &self.data;
        let links = self.line(&coefficients).links(data);
        let values = data.response();
        let mut weights = data.weights();
        let observed = Observed {
            values: &values,
            weights: &weights,
        };
        let deviance = data.family.deviance(observed, &links);
        if !deviance.is_finite() {
            return Ok(None);
        }
        let mut scores = vec![0.0; data.n];
        let mut curvatures = vec![0.0; data.n];
        data.family
            .derivatives(observed, &links, &mut scores, &mut curvatures);
        let weighted = data.reweighted(curvatures);
        let information = factor(&weighted)?;
        let value = deviance - ln_determinant(&information);
        if !(information.aliases.is_empty() && value.is_finite() && value <= ceiling) {
            return Ok(None);
        }
        for (row, leverage) in information.leverages(&weighted).into_iter().enumerate() {
            scores[row] += leverage * (0.5 - data.family.mean(links[row]));
            weights[row] += leverage;
        }
        let augmented = factor(&data.reweighted(data.family.information(&weights, &links)))?;
        if !augmented.aliases.is_empty() {
            return Ok(None);
        }
        let mut score = vec![scores.iter().sum()];
        let mut centred = links;
        for (column, &centre) in self.centres.iter().enumerate() {
            data.fill(column, centre, 0, &mut centred);
            score.push(dot(&centred, &scores));
        }
        Ok(Some(Point {
            root: self.root(&augmented),
            coefficients,
            value,
            deviance,
            score,
            information,
            augmented,
        }))
    }

    /// Moves a factor's level from its weighted means to the centres.
    fn root(&self, factor: &Solution) -> Matrix {
        let p = self.centres.len();
        let shifts = difference(&self.centres, &factor.line.centres);
        let mut root = zeros(p + 1, p + 1);
        root[(0, 0)] = factor.level_variance().sqrt();
        let of_slopes = factor.root.to_dense();
        for at in 0..p {
            let column = root.col_mut(at + 1);
            column[0] = dot(&shifts, of_slopes.col(at));
            column[1..].copy_from_slice(of_slopes.col(at));
        }
        root
    }

    /// The minimum among the coefficients that agree with `point`'s in each combination `held`.
    pub fn minimise(&self, mut point: Point, held: &[Vec<f64>]) -> Result<Point> {
        let mut secants: Vec<Secant> = Vec::new();
        let mut least_gain = f64::INFINITY;
        let mut stalls = 0;
        for _ in 0..MOST_STEPS {
            let step = point.step(&secants, held);
            let gain = dot(&step, &point.score);
            stalls = if gain < least_gain { 0 } else { stalls + 1 };
            least_gain = least_gain.min(gain);
            if gain <= SETTLED || (gain <= STALLED && stalls >= 3) {
                return Ok(point);
            }
            let Some(next) = self.along(&point, &step, gain)? else {
                if gain <= STALLED {
                    return Ok(point);
                }
                break;
            };
            let secant = Secant {
                step: difference(&next.coefficients, &point.coefficients),
                fall: difference(&point.score, &next.score),
            };
            // Far out, the curvature changes too fast to be remembered.
            if gain < 0.1 && dot(&secant.step, &secant.fall) > 1e-3 * gain {
                secants.insert(0, secant);
                secants.truncate(MOST_SECANTS);
            } else {
                secants.clear();
            }
            point = next;
        }
        bail!(likelihood_did_not_converge)
    }

    /// The first of the step, its half, its quarter and so on that gains.
    fn along(&self, from: &Point, step: &[f64], gain: f64) -> Result<Option<Point>> {
        let mut length = 1.0;
        for _ in 0..MOST_HALVINGS {
            let mut coefficients = from.coefficients.clone();
            axpy(length, step, &mut coefficients);
            let is_slight = gain < SLIGHT;
            let allowed = if is_slight {
                SLIGHT
            } else {
                -0.1 * length * gain
            };
            let next = self.at(coefficients, from.value + allowed)?;
            let overshoots = |next: &Point| is_slight && dot(step, &next.score) < -0.8 * gain;
            if let Some(next) = next.filter(|next| !overshoots(next)) {
                return Ok(Some(next));
            }
            length /= 2.0;
        }
        Ok(None)
    }
}

/// The root is triangular, and the level is independent of the slopes.
fn ln_determinant(factor: &Solution) -> f64 {
    let of_root: f64 = factor
        .root
        .to_dense()
        .diagonal()
        .iter()
        .map(|x| x.abs().ln())
        .sum();
    factor.intercept.map_or(0.0, |_| factor.weight.ln()) - 2.0 * of_root
}

impl Point {
    fn whitened(&self, form: &[f64]) -> Vec<f64> {
        let columns = 0..self.root.ncols();
        columns.map(|at| dot(self.root.col(at), form)).collect()
    }

    /// The inverse information times `form`, among the changes that leave `held` alone.
    pub fn response_to(&self, form: &[f64], held: &[Vec<f64>]) -> Vec<f64> {
        let mut basis = Vec::new();
        for combination in held {
            let mut normal = self.whitened(combination);
            orthogonalise(&basis, &mut normal);
            let length = dot(&normal, &normal).sqrt();
            basis.extend(normal.iter().map(|value| value / length));
        }
        let mut free = self.whitened(form);
        orthogonalise(&basis, &mut free);
        let mut change = vec![0.0; form.len()];
        for (at, along) in free.into_iter().enumerate() {
            axpy(along, self.root.col(at), &mut change);
        }
        change
    }

    /// The two loops of L-BFGS. The newest secant is first.
    fn step(&self, secants: &[Secant], held: &[Vec<f64>]) -> Vec<f64> {
        let mut score = self.score.clone();
        let mut shares = Vec::new();
        for Secant { step, fall } in secants {
            let share = dot(step, &score) / dot(step, fall);
            axpy(-share, fall, &mut score);
            shares.push(share);
        }
        let mut change = self.response_to(&score, held);
        for (Secant { step, fall }, share) in secants.iter().zip(shares).rev() {
            let back = dot(fall, &change) / dot(step, fall);
            axpy(share - back, step, &mut change);
        }
        change
    }
}
