//! From one λ to the next. Tall least squares is one quadratic. Anything else takes Newton steps in
//! the groups that are near to entering, with a Hessian that is kept while it serves.

use super::basis::{Basis, Group, triangular_times};
use super::quadratic::{Place, Quadratic};
use crate::diagnostic::{Result, bail};
use crate::linalg::{Columns, axpy, dot, zeros};
use crate::stats::family::Observed;
use crate::stats::linear::Linear;
use crate::stats::penalty::likelihood::{Solutions, UNEXPLAINED, lets_go};
use crate::stats::penalty::shape::Shape;
use crate::stats::penalty::{End, Prepared};
use crate::stats::problem::Problem;

const MOST_STEPS: usize = 2000;
/// Steps between two looks for separation.
const PATIENCE: usize = 8;
/// A Hessian serves while each step leaves at most this share of the violation.
const SERVES: f64 = 0.2;
/// A group becomes a member once its gradient is this share of its threshold.
const NEAR: f64 = 0.85;

struct Fit {
    level: f64,
    values: Vec<f64>,
}

/// The fit for each shape, of which the first `approach` only lead up to the path.
pub(in crate::stats::penalty) fn path(
    prepared: &Prepared,
    basis: &Basis,
    shapes: &[Shape],
    approach: usize,
) -> Result<Solutions> {
    let problem = prepared.problem;
    let scales = problem.scales()?;
    let tolerance = prepared.setting.tolerance;
    let line = &problem.fit(&prepared.setting.free)?.line;
    let start = Fit {
        level: line.about(&scales.means[..problem.data.p()]).level,
        values: basis.values_of(problem, line),
    };
    let mut fits = Vec::new();
    let mut end = None;
    if problem.data.family.is_gaussian() && !problem.is_wide() {
        fits = by_moments(prepared, basis, shapes, &start)?;
    } else {
        let mut follower = Follower::new(problem, basis, tolerance, &start)?;
        let least_loss = match problem.data.family {
            family if family.is_gaussian() => f64::NEG_INFINITY,
            family => UNEXPLAINED * problem.null_deviance(family)? / (2.0 * scales.weight),
        };
        for &shape in shapes {
            if fits.len() > approach && follower.point.loss <= least_loss {
                end = Some(End::Explained);
                break;
            } else if !follower.settle(shape)? {
                end = Some(End::Separated);
                break;
            }
            fits.push(Fit {
                level: follower.origin + follower.point.level,
                values: follower.point.values.clone(),
            });
        }
    }
    let fit = |at: usize| fits.get(at).or(fits.last()).unwrap_or(&start);
    let is_used = |group: &&Group| (0..shapes.len()).any(|at| group.size(&fit(at).values) > 0.0);
    let used = Vec::from_iter(basis.groups.iter().filter(is_used));
    let columns = Vec::from_iter(used.iter().flat_map(|group| &group.columns).copied());
    let mut slopes = zeros(columns.len(), shapes.len());
    for at in 0..shapes.len() {
        let in_units = used.iter().flat_map(|group| {
            triangular_times(&group.to_slopes, &fit(at).values[group.range.clone()])
        });
        for ((out, slope), &column) in slopes.col_mut(at).iter_mut().zip(in_units).zip(&columns) {
            *out = slope * scales.sd(column);
        }
    }
    Ok(Solutions {
        columns,
        slopes,
        levels: (0..shapes.len()).map(|at| fit(at).level).collect(),
        reached: fits.len(),
        end,
    })
}

/// Least squares, from the cross-products alone.
fn by_moments(
    prepared: &Prepared,
    basis: &Basis,
    shapes: &[Shape],
    start: &Fit,
) -> Result<Vec<Fit>> {
    let design = basis.design(prepared.problem);
    let moments = design.moments()?;
    let groups = Vec::from_iter(&basis.groups);
    let hessian = basis.hessian(prepared.problem, &groups, None)?;
    let quadratic = Quadratic::new(hessian, &groups, true)?;
    let mut place = Place {
        values: vec![0.0; basis.width()],
        gradient: Vec::new(),
    };
    for group in &groups {
        let product = |&column: &usize| moments.cross[(column, design.data.p())] / moments.weight;
        let products = Vec::from_iter(group.working.iter().map(product));
        place.gradient.extend(group.gradient(&products));
    }
    quadratic.shift(&mut place, 0, &start.values);
    let mut fits: Vec<Fit> = Vec::new();
    for &shape in shapes {
        let penalties = Vec::from_iter(groups.iter().map(|group| group.shape(shape)));
        if shape.concavity() == 0.0 {
            quadratic.try_move(
                &mut place,
                &penalties,
                &forecast(basis, shapes, &fits, start),
            );
        }
        quadratic.solve(&mut place, &penalties, prepared.setting.tolerance)?;
        fits.push(Fit {
            level: start.level,
            values: place.values.clone(),
        });
    }
    Ok(fits)
}

/// The next fit, by a polynomial in λ through the last few. A group at zero stays there.
fn forecast(basis: &Basis, shapes: &[Shape], fits: &[Fit], start: &Fit) -> Vec<f64> {
    const POINTS: usize = 4;
    let next = fits.len();
    let last = &fits.last().unwrap_or(start).values;
    let lambda = |at: usize| shapes[at].threshold();
    let mut values = last.clone();
    let known = next.saturating_sub(POINTS)..next;
    for at in known.clone() {
        let others = known.clone().filter(|&other| other != at);
        let ratio = |other| (lambda(next) - lambda(other)) / (lambda(at) - lambda(other));
        let share: f64 = others.map(ratio).product();
        let steps = values.iter_mut().zip(&fits[at].values).zip(last);
        steps.for_each(|((value, known), last)| *value += share * (known - last));
    }
    for group in &basis.groups {
        let range = group.range.clone();
        let agreement = dot(&values[range.clone()], &last[range.clone()]);
        if !(agreement > 0.0 && agreement.is_finite()) {
            values[range.clone()].copy_from_slice(&last[range]);
        }
    }
    values
}

/// Some coefficients, and what the rows make of them.
#[derive(Default)]
struct Point {
    level: f64,
    values: Vec<f64>,
    /// Half the mean deviance.
    loss: f64,
    scores: Vec<f64>,
    curvatures: Vec<f64>,
}

struct Follower<'a> {
    problem: &'a Problem,
    basis: &'a Basis,
    tolerance: f64,
    /// What least squares takes off the response and the level, to keep their digits.
    origin: f64,
    response: Vec<f64>,
    weights: Vec<f64>,
    members: Vec<&'a Group>,
    quadratic: Option<Quadratic>,
    point: Point,
    /// Columns that don't separate, ascending.
    harmless: Vec<usize>,
}

impl<'a> Follower<'a> {
    fn new(problem: &'a Problem, basis: &'a Basis, tolerance: f64, start: &Fit) -> Result<Self> {
        let data = &problem.data;
        let origin = match data.family.is_gaussian() {
            true => start.level,
            false => 0.0,
        };
        let mut follower = Self {
            problem,
            basis,
            tolerance,
            origin,
            response: data.response().iter().map(|y| y - origin).collect(),
            weights: data.weights(),
            members: Vec::from_iter(basis.groups.iter().filter(|group| group.factor == 0.0)),
            quadratic: None,
            point: Point::default(),
            harmless: Vec::new(),
        };
        follower.point = follower.point_at(start.level - origin, start.values.clone())?;
        Ok(follower)
    }

    fn point_at(&self, level: f64, values: Vec<f64>) -> Result<Point> {
        let design = self.basis.design(self.problem);
        let data = &design.data;
        let scales = design.scales()?;
        let line = self.basis.line(scales, level, &values);
        let links = match data.family.is_gaussian() {
            true => line.predict(data),
            false => line.links(data),
        };
        let observed = Observed {
            values: &self.response,
            weights: &self.weights,
        };
        let mut scores = vec![0.0; data.n];
        let mut curvatures = vec![0.0; data.n];
        (data.family).derivatives(observed, &links, &mut scores, &mut curvatures);
        scores.iter_mut().for_each(|score| *score /= scales.weight);
        Ok(Point {
            level,
            values,
            loss: data.family.deviance(observed, &links) / (2.0 * scales.weight),
            scores,
            curvatures,
        })
    }

    /// The negative gradient in all the coordinates, filled in for these groups.
    fn gradient(&self, groups: &[&Group]) -> Result<Vec<f64>> {
        let design = self.basis.design(self.problem);
        let means = &design.scales()?.means;
        let columns = Vec::from_iter(groups.iter().flat_map(|group| &group.working).copied());
        let line = Linear {
            centres: columns.iter().map(|&column| means[column]).collect(),
            columns,
            ..Linear::default()
        };
        let mut products = line.products(&design.data, &self.point.scores).into_iter();
        let mut gradient = vec![0.0; self.basis.width()];
        for group in groups {
            let part = Vec::from_iter(products.by_ref().take(group.range.len()));
            let places = gradient[group.range.clone()].iter_mut();
            (places.zip(group.gradient(&part))).for_each(|(out, value)| *out = value);
        }
        Ok(gradient)
    }

    fn level_gradient(&self) -> f64 {
        match self.problem.data.intercept {
            true => self.point.scores.iter().sum(),
            false => 0.0,
        }
    }

    /// Goes to the solution under `shape`. False if there is none, because columns separate.
    fn settle(&mut self, shape: Shape) -> Result<bool> {
        let is_gaussian = self.problem.data.family.is_gaussian();
        let mut last = f64::INFINITY;
        for step in 1..=MOST_STEPS {
            let gradient = self.gradient(&self.members)?;
            let violation = (self.members.iter())
                .map(|group| group.violation(shape, &self.point.values, &gradient))
                .fold(self.level_gradient().abs(), f64::max);
            let is_settled = violation <= self.tolerance;
            if (is_settled || step % PATIENCE == 0) && self.sees_separation(shape)? {
                return Ok(false);
            } else if is_settled {
                if !self.widen(shape)? {
                    return Ok(true);
                }
                continue;
            }
            if violation > SERVES * last && !is_gaussian {
                self.quadratic = None;
            }
            let slack = if is_gaussian { 0.0 } else { 0.01 * violation };
            self.step(shape, &gradient, slack.max(self.tolerance / 2.0))?;
            last = violation;
        }
        bail!(penalised_fit_not_optimal)
    }

    /// If a group that is no member should enter, takes it and those near to it, and says so.
    fn widen(&mut self, shape: Shape) -> Result<bool> {
        let all = Vec::from_iter(&self.basis.groups);
        let gradient = self.gradient(&all)?;
        let values = &self.point.values;
        let is_stationary = |group: &&Group| {
            group.size(values) > 0.0 || group.violation(shape, values, &gradient) <= self.tolerance
        };
        if all.iter().all(is_stationary) {
            return Ok(false);
        }
        let is_near = |group: &&Group| {
            group.size(values) > 0.0
                || group.size(&gradient) >= NEAR * group.shape(shape).threshold()
        };
        self.members = all.into_iter().filter(is_near).collect();
        self.quadratic = None;
        Ok(true)
    }

    /// Moves to the penalised quadratic's minimum, or stiffens it if the objective is higher there.
    fn step(&mut self, shape: Shape, gradient: &[f64], tolerance: f64) -> Result<()> {
        let mut quadratic = match self.quadratic.take() {
            Some(quadratic) => quadratic,
            None => {
                let is_gaussian = self.problem.data.family.is_gaussian();
                let curvatures = (!is_gaussian).then(|| self.point.curvatures.clone());
                let hessian = (self.basis).hessian(self.problem, &self.members, curvatures)?;
                Quadratic::new(hessian, &self.members, is_gaussian)?
            }
        };
        let coordinates = || self.members.iter().flat_map(|group| group.range.clone());
        let penalties = Vec::from_iter(self.members.iter().map(|group| group.shape(shape)));
        let objective = |point: &Point| {
            let parts = self.members.iter().zip(&penalties);
            let parts = parts.map(|(group, penalty)| penalty.value(group.size(&point.values)));
            point.loss + parts.sum::<f64>()
        };
        let level_gradient = self.level_gradient();
        let mut start = Place {
            values: coordinates().map(|at| self.point.values[at]).collect(),
            gradient: coordinates().map(|at| gradient[at]).collect(),
        };
        axpy(
            -level_gradient,
            &quadratic.hessian.means,
            &mut start.gradient,
        );
        // A deviance is rounded in proportion to the curvature, however small it is itself.
        let current = objective(&self.point);
        let highest = current + 1e-12 * (current.abs() + quadratic.hessian.weight);
        for attempt in 0..40 {
            let mut place = start.clone();
            quadratic.solve(&mut place, &penalties, tolerance)?;
            let mut values = self.point.values.clone();
            let mut level = self.point.level + level_gradient / quadratic.hessian.weight;
            for ((at, value), mean) in coordinates()
                .zip(place.values)
                .zip(&quadratic.hessian.means)
            {
                level -= mean * (value - values[at]);
                values[at] = value;
            }
            let trial = self.point_at(level, values)?;
            if objective(&trial) <= highest {
                self.point = trial;
                self.quadratic = (attempt == 0).then_some(quadratic);
                return Ok(());
            }
            quadratic.stiffen(3.0);
        }
        bail!(penalised_fit_not_optimal)
    }

    /// Whether the groups that the penalty has let go of separate.
    fn sees_separation(&mut self, shape: Shape) -> Result<bool> {
        let family = self.problem.data.family;
        let is_certain = |(score, &y): (&f64, &f64)| {
            score.abs() < 100.0 * self.tolerance && family.side(y) != 0.0
        };
        if !lets_go(shape, self.tolerance)
            || !self.point.scores.iter().zip(&self.response).any(is_certain)
        {
            return Ok(false);
        }
        let loose = self.members.iter().filter(|group| {
            let size = group.size(&self.point.values);
            group.shape(shape).piece(size).to == f64::INFINITY
        });
        let columns = Vec::from_iter(loose.flat_map(|group| &group.columns).copied());
        if (columns.iter()).all(|column| self.harmless.binary_search(column).is_ok()) {
            return Ok(false);
        }
        let separates = self.problem.try_fit(&columns)?.is_none();
        self.harmless = columns;
        Ok(separates)
    }
}
