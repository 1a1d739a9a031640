//! A least-squares model that columns can enter and leave, by Householder reflections.
//!
//! It holds every column and the response at length 1, in coordinates of which the first `rank`
//! span the model. With more rows than columns these come from the Cholesky factor, so no step
//! costs anything in n. Each column in the model has a dual vector, at right angles to the others;
//! its product with the response is the slope.

use std::borrow::Cow;
use std::ops::Range;

use super::least_squares::ALIASED;
use super::linear::Linear;
use super::moments::Scales;
use super::problem::Problem;
use crate::diagnostic::Result;
use crate::limits;
use crate::linalg::{Columns, Matrix, dot, orthogonalise, parallel, reflect, vectorised, zeros};
use crate::message::msg;

/// An SSE under this share of SST is an exact fit.
pub const EXACT: f64 = 1e-22;
/// When the duals shrink by this factor, their rounding is no longer small beside them.
const STALE_DUALS: f64 = 1e3;

/// A model, and every column's parts within and outside its span.
#[derive(Clone)]
pub struct Projection<'a> {
    scales: Cow<'a, Scales>,
    columns: Matrix,
    basis: Vec<usize>,
    duals: Vec<Vec<f64>>,
    /// Columns in the model that are aliased with the basis.
    dormant: Vec<usize>,
    longest_dual: f64,
    /// The share of SST at and under which a fit is exact.
    pub exact_share: f64,
}

/// What a move would do.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// The change in rank.
    pub df: usize,
    pub sse: f64,
}

/// A vector of length 1, as a combination of unit columns.
pub struct Direction {
    /// On the columns of the basis.
    pub slopes: Vec<f64>,
    /// A column outside the model, and the slope on it.
    pub newcomer: Option<(usize, f64)>,
    /// Its product with the response.
    pub response: f64,
}

/// Every column and the response, of length 1, in as few coordinates as are at hand.
pub fn compress(problem: &Problem) -> Result<Matrix> {
    if !problem.is_wide() {
        let fit = problem.least_squares()?;
        return Ok(match fit.root.bordered() {
            Some(_) => {
                super::least_squares::solve(&problem.data, problem.moments()?, false)?.compressed
            }
            None => fit.compressed.clone(),
        });
    }
    let data = &problem.data;
    let scales = problem.scales()?;
    limits::check_matrix(
        data.n,
        data.p() + 1,
        msg!(memory_design),
        msg!(memory_design_way_out),
    )?;
    let mut columns = zeros(data.n, data.p() + 1);
    let roots = data.root_weights();
    parallel::for_pieces(columns.as_mut_slice(), data.n, 4 * data.n, |column, out| {
        scales.fill_unit(data, column, &roots, out)
    });
    Ok(columns)
}

/// An orthonormal basis, end to end, of those vectors that add more than their tolerance; and its
/// size.
fn span<V: AsRef<[f64]>>(vectors: impl Iterator<Item = (V, f64)>) -> (Vec<f64>, usize) {
    let mut basis = Vec::new();
    let mut size = 0;
    for (vector, tolerance) in vectors {
        let mut vector = vector.as_ref().to_vec();
        vectorised!(orthogonalise(&basis, &mut vector));
        let length = dot(&vector, &vector).sqrt();
        if length > tolerance {
            basis.extend(vector.iter().map(|value| value / length));
            size += 1;
        }
    }
    (basis, size)
}

/// The unit normal of the reflection that turns `vector` onto the coordinate `axis`.
fn normal_to(axis: usize, vector: &[f64]) -> Vec<f64> {
    let mut normal = vector.to_vec();
    normal[axis] += dot(vector, vector).sqrt().copysign(vector[axis]);
    let shrink = 1.0 / dot(&normal, &normal).sqrt();
    normal.iter_mut().for_each(|value| *value *= shrink);
    normal
}

impl<'a> Projection<'a> {
    /// The model with the intercept alone.
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let scales = problem.scales()?;
        let columns = compress(problem)?;
        let exact_share = EXACT.max(scales.rounding(problem.data.p()).powi(2));
        Ok(Self {
            scales: Cow::Borrowed(scales),
            columns,
            basis: Vec::new(),
            duals: Vec::new(),
            dormant: Vec::new(),
            longest_dual: 0.0,
            exact_share,
        })
    }

    /// The same, free to outlive its problem.
    pub fn into_owned(self) -> Projection<'static> {
        Projection {
            scales: Cow::Owned(self.scales.into_owned()),
            columns: self.columns,
            basis: self.basis,
            duals: self.duals,
            dormant: self.dormant,
            longest_dual: self.longest_dual,
            exact_share: self.exact_share,
        }
    }

    /// The number of independent columns in the model.
    pub fn rank(&self) -> usize {
        self.basis.len()
    }

    /// The model's columns that aren't aliased.
    pub fn basis(&self) -> &[usize] {
        &self.basis
    }

    /// The index of the response.
    pub fn response(&self) -> usize {
        self.columns.ncols() - 1
    }

    #[inline(always)]
    fn head(&self, column: usize) -> &[f64] {
        &self.columns.col(column)[..self.rank()]
    }

    /// The part of a column that the model doesn't explain.
    #[inline(always)]
    pub fn tail(&self, column: usize) -> &[f64] {
        &self.columns.col(column)[self.rank()..]
    }

    /// Every column's tail, as a matrix.
    pub fn into_tails(self) -> Matrix {
        self.columns.remove_rows(0, self.basis.len())
    }

    fn tolerance(&self, column: usize) -> f64 {
        ALIASED.max(self.scales.rounding(column))
    }

    /// SSE from a share of SST. All exact fits get the same small value, so that the smallest of
    /// them wins.
    #[inline]
    pub fn sse_of(&self, share: f64) -> f64 {
        share.max(self.exact_share) * self.scales.sst().max(f64::MIN_POSITIVE / EXACT)
    }

    /// The share of SST that the model leaves.
    pub fn unexplained(&self) -> f64 {
        dot(self.tail(self.response()), self.tail(self.response()))
    }

    pub fn sse(&self) -> f64 {
        self.sse_of(self.unexplained())
    }

    pub fn is_exact(&self, sse: f64) -> bool {
        sse <= self.sse_of(0.0)
    }

    /// The unit slopes of any column on the model's columns.
    pub fn slopes_of(&self, column: usize) -> impl Iterator<Item = (usize, f64)> {
        self.basis
            .iter()
            .zip(&self.duals)
            .map(move |(&member, dual)| (member, dot(dual, self.head(column))))
    }

    /// The model's fit, in the columns' own units.
    pub fn line(&self) -> Linear {
        self.scales.line(self.slopes_of(self.response()))
    }

    /// `unexplained` is the present one, which callers have at hand.
    pub fn try_adding(&self, columns: Range<usize>, unexplained: f64) -> Effect {
        let response = self.tail(self.response());
        if columns.len() == 1 {
            let tail = self.tail(columns.start);
            let (square, along) = vectorised!((dot(tail, tail), dot(tail, response)));
            if square <= self.tolerance(columns.start).powi(2) {
                return Effect {
                    df: 0,
                    sse: self.sse_of(unexplained),
                };
            }
            let left = unexplained - along * along / square;
            if left > 1e-4 * unexplained {
                return Effect {
                    df: 1,
                    sse: self.sse_of(left),
                };
            }
        }
        let (basis, df) = span(columns.map(|column| (self.tail(column), self.tolerance(column))));
        let mut left = response.to_vec();
        orthogonalise(&basis, &mut left);
        Effect {
            df,
            sse: self.sse_of(dot(&left, &left)),
        }
    }

    /// Gives what removing some columns would do.
    pub fn try_removing(&self) -> impl Fn(Range<usize>) -> Effect {
        let response = self.head(self.response());
        let unexplained = self.unexplained();
        let mut losses = vec![None; self.response()];
        vectorised!(for (&member, dual) in self.basis.iter().zip(&self.duals) {
            losses[member] = Some(dot(dual, response).powi(2) / dot(dual, dual));
        });
        move |columns| match losses[columns.clone()] {
            [Some(lost)] if self.dormant.is_empty() => Effect {
                df: 1,
                sse: self.sse_of(unexplained + lost),
            },
            _ => self.try_removing_together(columns, unexplained),
        }
    }

    fn try_removing_together(&self, columns: Range<usize>, unexplained: f64) -> Effect {
        let duals = self
            .basis
            .iter()
            .zip(&self.duals)
            .filter(|(member, _)| columns.contains(member))
            .map(|(_, dual)| dual);
        // The duals span what the model would lose; dormant columns of other terms may win some of
        // it back.
        let (lost, size) = span(duals.map(|dual| (dual, 0.0)));
        let within = |head: &[f64]| {
            lost.chunks(self.rank().max(1))
                .map(|unit| dot(unit, head))
                .collect::<Vec<f64>>()
        };
        let stand_ins = self
            .dormant
            .iter()
            .filter(|column| !columns.contains(column));
        let (regained, regained_size) =
            span(stand_ins.map(|&column| (within(self.head(column)), self.tolerance(column))));
        let mut left = within(self.head(self.response()));
        orthogonalise(&regained, &mut left);
        Effect {
            df: size - regained_size,
            sse: self.sse_of(unexplained + dot(&left, &left)),
        }
    }

    /// What the span gains or loses when a lone column moves. `None` for several, or if any is
    /// aliased.
    pub fn direction(&self, columns: Range<usize>) -> Option<Direction> {
        let column = (columns.len() == 1 && self.dormant.is_empty()).then_some(columns.start)?;
        let dual = self
            .basis
            .iter()
            .position(|&member| member == column)
            .map(|at| self.duals[at].as_slice());
        let (along, response) = match dual {
            Some(dual) => (dual, self.head(self.response())),
            None => (self.tail(column), self.tail(self.response())),
        };
        let shrink = 1.0 / dot(along, along).sqrt();
        let (within, scale) = dual.map_or((self.head(column), -shrink), |dual| (dual, shrink));
        Some(Direction {
            slopes: self
                .duals
                .iter()
                .map(|other| scale * dot(other, within))
                .collect(),
            newcomer: dual.is_none().then_some((column, shrink)),
            response: shrink * dot(along, response),
        })
    }

    pub fn add(&mut self, columns: impl IntoIterator<Item = usize>) {
        for column in columns {
            let rank = self.rank();
            let tail = self.tail(column);
            if dot(tail, tail) <= self.tolerance(column).powi(2) {
                self.dormant.push(column);
                continue;
            }
            // A Cholesky factor's columns end in zeros, which need no work.
            let length = tail
                .iter()
                .rposition(|&value| value != 0.0)
                .map_or(0, |last| last + 1);
            if length > 1 {
                self.reflect_all(&normal_to(0, &tail[..length]), rank);
            }
            let head = &self.columns.col(column)[..rank];
            let shrink = 1.0 / self.columns[(rank, column)];
            vectorised!(for dual in &mut self.duals {
                let entry = -dot(dual, head) * shrink;
                self.longest_dual = self.longest_dual.max(entry.abs());
                dual.push(entry);
            });
            let mut dual = Vec::with_capacity((rank + 1).max(32));
            dual.resize(rank, 0.0);
            dual.push(shrink);
            self.longest_dual = self.longest_dual.max(shrink.abs());
            self.duals.push(dual);
            self.basis.push(column);
        }
    }

    pub fn remove(&mut self, columns: Range<usize>) {
        while let Some(at) = self
            .basis
            .iter()
            .position(|member| columns.contains(member))
        {
            let normal = normal_to(self.rank() - 1, &self.duals.remove(at));
            self.basis.remove(at);
            self.reflect_all(&normal, 0);
            vectorised!(for dual in &mut self.duals {
                reflect(&normal, dual);
                dual.pop();
            });
        }
        let mut waiting = std::mem::take(&mut self.dormant);
        waiting.retain(|column| !columns.contains(column));
        let longest = || {
            self.duals
                .iter()
                .flatten()
                .fold(1.0, |longest: f64, value| longest.max(value.abs()))
        };
        if self.longest_dual > STALE_DUALS && self.longest_dual > STALE_DUALS * longest() {
            waiting.splice(0..0, self.basis.drain(..));
            self.duals = Vec::new();
            self.longest_dual = 0.0;
        }
        self.add(waiting);
    }

    fn reflect_all(&mut self, normal: &[f64], from: usize) {
        const TOGETHER: usize = 64;
        let length = self.columns.nrows();
        parallel::for_pieces(
            self.columns.as_mut_slice(),
            TOGETHER * length,
            TOGETHER * normal.len(),
            |_, columns| {
                vectorised!(for column in columns.chunks_exact_mut(length) {
                    reflect(normal, &mut column[from..]);
                })
            },
        );
    }
}
